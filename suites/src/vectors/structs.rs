//! Structs and unions have the host's layout, and keep their members on every way through a kernel.

use crate::support::kernel_test::{Dialect, Part, Template, counting_literal, test};
use clproof_harness::engine::Built;
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::execution::STRUCTS;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Type::{Array, Packed, Struct, Union, Vector};
use clproof_reference::types::{Field, Scalar, Type};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const RULE: &str =
    "OpenCL C, Alignment of Types, and Specifying Attributes of Types; C99, 6.5.16 and 6.7.2.1";
/// The room for each field in a flat copy.
const CELL: usize = 128;
/// Bounds on a random struct, which must fit among a kernel's parameters and compile quickly.
const MAX_SIZE: usize = 512;
const MAX_FIELDS: usize = 12;

/// Which struct a route delivers.
#[derive(Clone, Copy)]
enum Origin {
    Item,
    /// That of the work-item at the other end of the work-group.
    Mirrored,
    Argument,
    Initialiser,
}

/// Each route's name, statement and origin. One that does not flatten leaves a whole struct.
const ROUTES: [(&str, &str, Origin); 10] = [
    ("members in global memory", "FLATTEN(in_global[item])", Origin::Item),
    ("members in constant memory", "FLATTEN(in_constant[item])", Origin::Item),
    ("members of an argument", "FLATTEN(argument)", Origin::Argument),
    ("members of an initialised constant", "FLATTEN(initialised)", Origin::Initialiser),
    (
        "passed to a function and returned",
        "S s = second(argument, in_global[item], one); FLATTEN(s)",
        Origin::Item,
    ),
    (
        "in a private array",
        "S s[2]; s[one] = in_global[item]; s[1 - one] = argument; FLATTEN(s[1])",
        Origin::Item,
    ),
    (
        "through local memory",
        "FILL(in_local[get_local_id(0)]) barrier(CLK_LOCAL_MEM_FENCE); *whole = in_local[mirrored]",
        Origin::Mirrored,
    ),
    ("members written to global memory", "FILL(*whole)", Origin::Item),
    ("members written to private memory", "S s; FILL(s) *whole = s", Origin::Item),
    ("assigned from constant memory", "*whole = in_constant[item]", Origin::Item),
];

pub fn tests() -> Vec<Test> {
    let [char, short, int, float] = [Scalar::I8, Scalar::I16, Scalar::I32, Scalar::F32];
    let padded = Struct(vec![Vector(char.vector(1)), Vector(int.vector(1)), Vector(short.vector(1))]);
    let either = Union(vec![Vector(short.vector(3)), Array(Box::new(Vector(char.vector(1))), 11)]);
    let shapes = [
        ("small", Struct(vec![Vector(float.vector(1)), Vector(char.vector(1)), Vector(short.vector(1))])),
        (
            "vectors",
            Struct(vec![
                Vector(char.vector(3)),
                Vector(float.vector(3)),
                Vector(char.vector(1)),
                Vector(int.vector(16)),
                Vector(short.vector(2)),
            ]),
        ),
        (
            "nested",
            Struct(vec![
                Vector(char.vector(1)),
                Array(Box::new(padded.clone()), 2),
                either,
                Vector(char.vector(1)),
            ]),
        ),
        (
            "packed",
            Packed(vec![
                Vector(char.vector(1)),
                Vector(int.vector(1)),
                Vector(float.vector(4)),
                padded,
                Vector(short.vector(1)),
            ]),
        ),
    ];
    let fixed = shapes.map(|(name, shape)| {
        let need = parameters(&shape);
        test(format!("structs::{name}"), RULE, move |cx| {
            optimised_first(cx)?.into_iter().try_for_each(|dialect| check(cx, dialect, &shape))
        })
        .needs(need)
    });
    let padding =
        [("union", over_padding()), ("vector_of_three", three_at_the_end()), ("array", array_of_padded())]
            .map(|(name, shape)| {
                test(format!("structs::{name}"), RULE, move |cx| each(cx, std::slice::from_ref(&shape)))
                    .needs(Need::Type(Scalar::U64))
            });
    fixed.into_iter().chain(padding).chain([test("structs::random", RULE, random)]).collect()
}

/// A union whose first member has bytes where its most aligned one has padding.
fn over_padding() -> Type {
    let padded = Struct(vec![Vector(Scalar::U16.vector(3)), Vector(Scalar::U8.vector(1))]);
    Struct(vec![Vector(Scalar::I8.vector(1)), Union(vec![Vector(Scalar::U64.vector(1)), padded])])
}

/// A vector of three whose padding is the last thing before a more aligned member.
fn three_at_the_end() -> Type {
    let members = [Scalar::I16.vector(2), Scalar::U8.vector(3), Scalar::U64.vector(1), Scalar::U64.vector(2)];
    Struct(members.map(Vector).into())
}

/// An array of structs that have padding between their members.
fn array_of_padded() -> Type {
    let [float, int, ulong] = [Scalar::F32, Scalar::I32, Scalar::U64].map(|scalar| Vector(scalar.vector(1)));
    let array = Array(Box::new(Struct(vec![float.clone(), ulong])), 3);
    Struct(vec![float, int, array, Vector(Scalar::I8.vector(4))])
}

fn random(cx: &TestContext<'_>) -> Check {
    let (mut rng, types) = (cx.rng(), cx.capabilities().types()?);
    let shapes =
        std::iter::repeat_with(|| Struct((0..4).map(|_| random_shape(&mut rng, &types, 2)).collect()));
    let count = if cx.level() == Level::Quick { 1 } else { 24 };
    let small = |shape: &Type| shape.size() <= MAX_SIZE && shape.fields().len() <= MAX_FIELDS;
    each(cx, &Vec::from_iter(shapes.filter(small).take(count)))
}

fn each(cx: &TestContext<'_>, shapes: &[Type]) -> Check {
    for dialect in optimised_first(cx)? {
        for shape in shapes {
            cx.case(shape.declare("S"), || {
                cx.require(parameters(shape)).and_then(|()| check(cx, dialect, shape))
            });
        }
    }
    Ok(())
}

/// Without optimisation a struct can ruin the context, and that must not hide the usual builds.
fn optimised_first(cx: &TestContext<'_>) -> Check<Vec<Dialect>> {
    let mut dialects = Dialect::both(cx)?;
    dialects.sort_by_key(|dialect| !dialect.optimised);
    Ok(dialects)
}

fn random_shape(rng: &mut ChaCha8Rng, types: &[Scalar], depth: usize) -> Type {
    let members = |rng: &mut ChaCha8Rng| (0..2).map(|_| random_shape(rng, types, depth - 1)).collect();
    match rng.random_range(0..8) {
        0 if depth > 0 => Struct(members(rng)),
        1 if depth > 0 => Union(members(rng)),
        2 if depth > 0 => Array(Box::new(random_shape(rng, types, depth - 1)), 3),
        _ => {
            let width = *[1, 1, 1, 2, 3, 4, 8, 16].choose(rng).expect("there are widths");
            Vector(types.choose(rng).expect("there are types").vector(width))
        }
    }
}

fn parameters(shape: &Type) -> Need {
    Need::ParameterSize(shape.alignment() + shape.size() + 64)
}

fn check(cx: &TestContext<'_>, dialect: Dialect, shape: &Type) -> Check {
    let fields = shape.fields();
    let entry = |(index, field): (usize, &Field)| {
        format!("action(object, {index}, {}, {})", field.vector, field.path)
    };
    let list: Vec<_> = fields.iter().enumerate().map(entry).collect();
    let parts =
        ROUTES.map(|(label, text, model)| Part { label: label.to_owned(), text: text.to_owned(), model });
    Template::new(STRUCTS, dialect)
        .line(format_args!("typedef {};", shape.declare("S")))
        .define("FIELDS(action, object)", list.join(" "))
        .define("FIELD_COUNT", fields.len())
        .define("INITIALISER", initialiser(shape, &mut 0))
        .run_parts(cx, &parts, |built, parts| {
            for (slot, part) in parts.iter().enumerate() {
                cx.case(&part.label, || judge(cx, built, shape, slot, part));
            }
            Ok(())
        });
    Ok(())
}

/// The components of each field count up from the field's own number.
fn initialiser(shape: &Type, field: &mut usize) -> String {
    let members: Vec<&Type> = match shape {
        Vector(vector) => {
            *field += 1;
            return counting_literal(vector.scalar, vector.width, *field);
        }
        Array(each, count) => vec![each; *count],
        Struct(members) | Packed(members) => members.iter().collect(),
        Union(members) => vec![&members[0]],
    };
    format!(
        "{{ {} }}",
        members.iter().map(|member| initialiser(member, field)).collect::<Vec<_>>().join(", ")
    )
}

/// A struct's value as bytes, laid out and flat. Padding is `None`.
struct Value {
    whole: Vec<Option<u64>>,
    flat: Vec<Option<u64>>,
}

impl Value {
    /// `component` is given a field's number, its type and a lane.
    fn new(shape: &Type, mut component: impl FnMut(usize, Scalar, usize) -> u64) -> Self {
        let fields = shape.fields();
        let mut value = Self { whole: vec![None; shape.size()], flat: vec![None; fields.len() * CELL] };
        for (index, Field { vector, offset, .. }) in fields.into_iter().enumerate() {
            let scalar = vector.scalar;
            let components = (0..vector.width).map(|lane| component(index, scalar, lane));
            let bytes =
                components.flat_map(|bits| (0..scalar.size()).map(move |byte| bits >> (8 * byte) & 0xff));
            for (at, byte) in bytes.enumerate() {
                value.whole[offset + at] = Some(byte);
                value.flat[index * CELL + at] = Some(byte);
            }
        }
        value
    }
}

fn filled<'a>(bytes: impl IntoIterator<Item = &'a Option<u64>>) -> Vec<u64> {
    bytes.into_iter().map(|byte| byte.unwrap_or(0xcc)).collect()
}

fn judge(cx: &TestContext<'_>, built: &Built<'_>, shape: &Type, slot: usize, part: &Part<Origin>) -> Check {
    let (mut rng, byte, fields) = (cx.rng(), Scalar::U8, shape.fields());
    let launch = built.launch("structs")?;
    let group = launch.fit(&[4], shape.size())?[0];
    let mut random = || Value::new(shape, |_, scalar, _| scalar.ordinary(rng.next_u64()));
    let argument = random();
    let items: Vec<_> = (0..group).map(|_| random()).collect();
    let initialised = Value::new(shape, |index, scalar, lane| scalar.from_whole((index + 1 + lane) as i64));
    let array = filled(items.iter().flat_map(|item| &item.whole));
    let outcome = launch
        .value(byte, &[0xee])
        .value(byte, &filled(&argument.whole))
        .uint(1)
        .input(byte, &array)
        .input(byte, &array)
        .input(byte, &filled(items.iter().flat_map(|item| &item.flat)))
        .local(array.len())
        .output("flat_out", byte, group * argument.flat.len())
        .output("whole_out", byte, array.len())
        .uint(slot)
        .run(&NdRange::of_groups(&[1], &[group]))?;
    let flat = part.text.contains("FLATTEN");
    for item in 0..group {
        let value = match part.model {
            Origin::Item => &items[item],
            Origin::Mirrored => &items[group - 1 - item],
            Origin::Argument => &argument,
            Origin::Initialiser => &initialised,
        };
        let (output, expected) = if flat { ("flat_out", &value.flat) } else { ("whole_out", &value.whole) };
        outcome[output].expect(byte, item * expected.len(), expected, |at| {
            let index = if flat { at / CELL } else { fields.partition_point(|field| field.offset <= at) - 1 };
            format!("work-item {item}, a byte of {}", fields[index].path)
        })?;
    }
    Ok(())
}
