use super::case::{LOCAL_KEYS, VALUE_KEYS, WRITE_KEYS};
use super::data::{ADDRESS_KEYS, FORMS, PLACING_KEYS, TOLERANCE_KEYS};
use super::object::{BUFFER_KEYS, IMAGE_KEYS, PIPE_KEYS, SAMPLER_KEYS, SHAPE_KEYS, SUB_BUFFER_KEYS};
use super::structure::{MEMBER_KEYS, STRUCT_KEYS};
use super::*;
use crate::engine::NdRange;
use crate::engine::model::{Case, Dispatch, Step};
use crate::engine::object::{Object, Typing};
use crate::engine::tolerance::Tolerance;
use crate::engine::values::{Part, Values};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn tests_in(text: &str) -> Result<Vec<(Vec<String>, KernelTest)>, Mistake> {
    read(Path::new("t.yaml"), text, 1)
}

fn case_in(text: &str) -> Case {
    tests_in(&format!("source: k\n{text}")).unwrap().remove(0).1.cases.remove(0)
}

fn launch_of(args: &str) -> Case {
    case_in(&format!("global: 4\nargs: {args}"))
}

/// What each object holds before the first step.
fn starts(case: &Case) -> Vec<Vec<u8>> {
    (0..case.objects.len()).map(|index| case.unlaunched(index).unwrap()).collect()
}

fn written(test: &KernelTest) -> String {
    write(test, &|_| None)
}

#[test]
fn each_form_of_data_gives_its_bytes() {
    for (buffer, bytes) in [
        ("buffer: char", &[0xa5; 4][..]),
        ("buffer: char, data: -1", &[0xff; 4]),
        ("buffer: short2, data: [[1, 2]]", &[1, 0, 2, 0]),
        ("buffer: char3, count: 1, data: { repeat: [1, 2] }", &[1, 2, 1, 0xa5]),
        ("buffer: uchar, data: { range: { start: 9, step: -3 } }", &[9, 6, 3, 0]),
        ("buffer: half, count: 2, data: { range: { step: 0.5 } }", &[0, 0, 0, 0x38]),
        ("buffer: bytes, data: { hex: 00 fF }", &[0, 0xff]),
        (
            "buffer: bytes, data: [{ at: 1, type: short, values: [-2] }, { at: 0, count: 1, values: 7 }]",
            &[7, 0xa5, 0xfe, 0xff],
        ),
    ] {
        assert_eq!(starts(&launch_of(&format!("[{{ {buffer} }}]"))), [bytes], "{buffer}");
    }
}

#[test]
fn random_data_follows_the_run_unless_it_has_a_seed() {
    let random = |seed: &str| format!("{{ buffer: long, data: {{ random: {{ {seed} }} }} }}");
    let text = format!("source: k\nglobal: 4\nargs: [{}, {}, {}]", random(""), random(""), random("seed: 5"));
    let [one, two] = [1, 2].map(|seed| starts(&read(Path::new("t"), &text, seed).unwrap()[0].1.cases[0]));
    assert!(one[0] != one[1] && one[0] != two[0] && one[2] == two[2]);
}

#[test]
fn buffers_are_compared_only_where_no_values_are_expected() {
    assert!(launch_of("[{ buffer: int }, { buffer: int, expect: any }]").compares());
    assert!(!launch_of("[{ buffer: int }, { buffer: int, expect: 1 }]").compares());
    assert!(launch_of("[{ buffer: int, expect: same }, { buffer: int, expect: 1 }]").compares());
}

#[test]
fn a_matrix_multiplies_and_tests_inherit() {
    let text = "source: $(T)_$n\nglobal: $size\nmatrix: { n: ['', 2], case: [{ t: a, size: [2, 3] }] }\n\
                tests: [{ name: x }, { source: b, matrix: ~, global: 1 }]";
    let tests = tests_in(text).unwrap();
    let seen = tests.iter().map(|(names, test)| {
        (
            names.join("/"),
            test.sources[0].text(),
            &test.cases[0].dispatches().next().unwrap().range.global[..],
        )
    });
    let expected = [("x//a", "a_", &[2, 3][..]), ("x/2/a", "a_2", &[2, 3]), ("2", "b", &[1])];
    assert!(seen.eq(expected.map(|(name, source, global)| (name.to_owned(), source, global))));
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    let argument = |text: &str| format!("args: [{{ {text} }}]");
    for (third, cause) in [
        ("globl: 4".into(), "unknown key `globl`"),
        ("Global: 4".into(), "`global` is repeated from line 2"),
        ("version: 2".into(), "version 2 is not known"),
        ("local: [1, 1]".into(), "as many numbers as `global`"),
        ("local: 0".into(), "from 1 up"),
        ("needs: fp64".into(), "not like cl_khr_fp64"),
        ("tolerance: 0.1".into(), "like { ulp: 4 }"),
        ("tolerance: { ulp: -1 }".into(), "from 0 up"),
        ("matrix: { t: [] }".into(), "no test would run"),
        ("tests: []".into(), "lists no test"),
        ("tests: [{ source_file: absent.cl }]".into(), "absent.cl: No such file"),
        ("tests: [{ matrix: { a: 1 }, options: $b }]".into(), "the matrix has no `b`"),
        ("options: \"\\0\"".into(), "NUL"),
        ("options: a: b".into(), "not YAML"),
        ("options:\u{a0}a: b: c".into(), "non-breaking space"),
        (argument("buffer: flaot"), "no scalar or vector type"),
        (argument("buffer: int, value: 1"), "unknown key `value`"),
        (argument("buffer: int, local: int"), "exactly one of"),
        (argument("type: int"), "`value` is missing"),
        (argument("type: uchar, value: 256"), "uchar holds 0 to 255"),
        (argument("type: int4, value: [1, 2, 3]"), "4 values for each int4"),
        (argument("type: int, value: [1, 2]"), "expected 1 values"),
        (argument("buffer: int, data: [1, 2], expect: [1, 2, 3]"), "expected 2 values for 2 of int, got 3"),
        (argument("buffer: int, expect: { at: 4, values: [1] }"), "past the end"),
        (argument("buffer: int, expect: 2..1"), "the lesser comes first"),
        (argument("buffer: char, data: { range: { start: 125 } }"), "out of range for char"),
        (argument("buffer: int, data: { random: { min: 2, max: 1 } }"), "no values can be drawn"),
        (argument("buffer: int, data: { npy: absent.npy }"), "absent.npy: No such file"),
        (argument("buffer: int, count: 1e9"), "more than 1 GiB"),
        ("timeout: 0".into(), "seconds above 0"),
        ("allow_error: CL_OUT_OF_LUCK".into(), "nor an error code"),
        ("tests: [{ il_file: Cargo.toml }]".into(), "no whole SPIR-V module"),
        ("program: other".into(), "`programs` has no \"other\""),
        ("steps: []".into(), "launches no kernel"),
        ("steps: [{ kernel: k, glob: 1 }]".into(), "unknown key `glob`"),
        ("steps: [{ write: x, data: 1 }]".into(), "the test has no `objects`"),
        ("args: [x]".into(), "there is no object \"x\""),
        ("objects: { x: { buffer: int, expect: 1 } }".into(), "none of the test's own launches takes"),
        ("args: [{ buffer: int, expect: 1 }]\nsteps: [{ args: [] }]".into(), "is never checked"),
        ("reference: {}\nargs: [{ buffer: int }]".into(), "the same launches"),
        (
            "reference: r\nargs: [x]\nobjects: { x: { buffer: int } }\nsteps: [{ write: x, data: 1 }, k]"
                .into(),
            "its own `write` of x",
        ),
        ("reference: slow".into(), "nothing is compared with the reference"),
        ("objects: { x: { type: int, value: 1 } }".into(), "unknown key `type`"),
        (
            "objects: { x: { buffer: int }, y: { sub_buffer: x, at: 3, count: 2 } }".into(),
            "past the end of its parent",
        ),
        ("objects: { y: { sub_buffer: y } }".into(), "no plain buffer"),
        ("objects: { x: { buffer: long, data: { address: x } } }".into(), "only shared memory has addresses"),
        (
            "objects: { x: { buffer: long, svm: fine, data: { address: { object: x, byte: 9 } } } }".into(),
            "past the end of x",
        ),
        (argument("buffer: int, svm: medium"), "is none of coarse, fine"),
        (argument("image: { type: 2d, order: RGBA, channel: UNORM_INT8, size: 4 }"), "two numbers in `size`"),
        (argument("image: { type: 2d, order: RGB, channel: FLOAT, size: [1, 1] }"), "no format of this"),
        (argument("image: { type: 1d, order: RGBA, channel: UNORM8, size: 1 }"), "is none of SNORM_INT8"),
        (
            argument("image: { type: 1d, order: RG, channel: UNORM_INT8, size: 1 }, data: [1, 256]"),
            "uchar holds",
        ),
        (argument("image: { type: 3d, order: R, channel: FLOAT, size: [1e9, 1e9, 1e9] }"), "more than 1 GiB"),
        (argument("sampler: { normalized: false, addressing: REPEAT }"), "needs `normalized: true`"),
        (argument("struct: []"), "at least one member"),
        (argument("struct: [{ type: int }]"), "`value` is missing"),
        (argument("struct: [{ type: int, count: 1e6, value: 0 }]"), "more than 65536 elements"),
        (argument("buffer: { struct: [{ type: int }] }, data: 1"), "for each member"),
    ] {
        let mistake = tests_in(&format!("source: k\nglobal: 4\n{third}\n")).unwrap_err();
        assert!(mistake.line == 3 && mistake.cause.contains(cause), "{third}: {mistake:?}");
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    let doubling: String =
        (0..30).map(|at| format!("k{}: &a{} [*a{at}, *a{at}]\n", at + 1, at + 1)).collect();
    let axes: String = (0..14).map(|axis| format!("a{axis}: [0, 1], ")).collect();
    for (text, cause) in [
        (format!("source: {}", "[".repeat(1 << 20)), "more than 32 deep"),
        ("- ".repeat(1 << 16), "more than 32 deep"),
        (format!("k0: &a0 x\n{doubling}"), "over 64 MiB"),
        (format!("source: k\nmatrix: {{ {axes} }}"), "more than 10000 tests"),
    ] {
        assert!(tests_in(&text).unwrap_err().cause.contains(cause), "{cause}");
    }
}

#[test]
fn the_schema_has_the_keys_that_are_read() {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/own-tests.schema.json"));
    let schema: serde_json::Value = serde_json::from_str(&text.unwrap()).unwrap();
    for (pointer, keys) in [
        ("keys", test_keys()),
        ("value", VALUE_KEYS.into()),
        ("buffer", BUFFER_KEYS.into()),
        ("local", LOCAL_KEYS.into()),
        ("program", program_keys()),
        ("launch", LAUNCH_KEYS.into()),
        ("write", WRITE_KEYS.into()),
        ("sub_buffer", SUB_BUFFER_KEYS.into()),
        ("image", IMAGE_KEYS.into()),
        ("image/properties/image", SHAPE_KEYS.into()),
        ("sampler/properties/sampler", SAMPLER_KEYS.into()),
        ("pipe/properties/pipe", PIPE_KEYS.into()),
        ("pointer", ADDRESS_KEYS.into()),
        ("struct", [&STRUCT_KEYS[..], &["name"]].concat()),
        ("member", [&MEMBER_KEYS[..], &["value", "data", "expect"]].concat()),
        ("part", [&FORMS[..], &PLACING_KEYS].concat()),
        ("tolerance/anyOf/2", TOLERANCE_KEYS.into()),
    ] {
        let listed =
            schema.pointer(&format!("/definitions/{pointer}/properties")).unwrap().as_object().unwrap();
        assert_eq!(listed.keys().map(String::as_str).collect::<BTreeSet<_>>(), keys.into_iter().collect());
    }
    let allowed = schema.pointer("/definitions/key/enum").unwrap().as_array().unwrap();
    assert_eq!(
        BTreeSet::from_iter(allowed.iter().map(|key| key.as_str().unwrap())),
        BTreeSet::from_iter(test_keys())
    );
}

#[test]
fn a_struct_is_laid_out_by_the_rules_of_opencl_c() {
    const P: u8 = 0xa5;
    let value = |members: &str| {
        let case = launch_of(&format!("[{{ struct: {members} }}]"));
        let Given::Value(value) = &case.dispatches().next().unwrap().arguments[0].given else { panic!() };
        value.start().unwrap()
    };
    let (one, three) = ("{ type: char, value: 1 }", "{ type: char3, value: [2, 3, 4] }");
    assert_eq!(value(&format!("[{one}, {three}, {one}]")), [1, P, P, P, 2, 3, 4, P, 1, P, P, P]);
    assert_eq!(value(&format!("[{one}, {three}], packed: true")), [1, 2, 3, 4, P]);
    let array = "{ type: short, count: 2, value: [5, 6] }";
    assert_eq!(value(&format!("[{one}, {{ struct: [{one}, {array}] }}]")), [1, P, 1, P, 5, 0, 6, 0]);
    let members = "[{ type: char, data: [1, 2] }, { type: short, data: { range: { start: 7 } } }]";
    let case = launch_of(&format!("[{{ buffer: {{ struct: {members} }}, count: 2 }}]"));
    assert_eq!(starts(&case), [[1, P, 7, 0, 2, P, 8, 0]]);
    assert_eq!(case.expectations().map(|(_, part)| part.offset(1)).collect::<Vec<_>>(), [4, 6]);
}

#[test]
fn a_reference_takes_the_tests_launch_and_is_compared_in_what_they_share() {
    let case = case_in(
        "kernel: fast\nreference: slow\nglobal: 4\nlocal: 2\nargs: [{ buffer: int, expect: any }, { buffer: int }]",
    );
    let [fast, slow] = case.dispatches().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (&fast.arguments, &fast.range, slow.kernel.as_deref()),
        (&slow.arguments, &slow.range, Some("slow"))
    );
    let compared = |case: &Case| {
        Vec::from_iter(case.expectations().filter(|it| it.1.values == Values::Same).map(|it| it.0))
    };
    assert_eq!(compared(&case), [1]);
    let case = case_in(
        "objects: { scratch: { buffer: int, count: 1 }, sum: { buffer: int, count: 1 } }\nglobal: 4\nlocal: 2\n\
         steps: [{ args: [scratch] }, { args: [Scratch, sum] }]\nreference: { global: 1, args: [sum, { buffer: int }] }",
    );
    assert_eq!((compared(&case), &case.dispatches().last().unwrap().range), (vec![1], &NdRange::free(&[1])));
}

#[test]
fn objects_and_steps_imply_what_the_device_needs() {
    let text = "source: k\nglobal: 1\nprintf: a\nargs: [{ sampler: {} }, { struct: [{ type: double, value: 1 }] }, \
                { pipe: { packet_size: 4, packets: 1 } }, { buffer: half, svm: coarse }]";
    let needs = Vec::from_iter(tests_in(text).unwrap()[0].1.needs.iter().map(Need::to_string));
    assert_eq!(needs, ["images", "pipes", "coarse-grained SVM buffers", "OpenCL 1.2", "cl_khr_fp64"]);
}

/// Every kind of object, argument and step.
const WORKLOAD: &str = "source: k\noptions: -DA\nprograms: { b: { options: '' } }\ntimeout: 2\nallow_error: true\nobjects:\n\
    \x20 x: { buffer: int2, count: 8, data: { random: {} }, access: read_only }\n\
    \x20 s: { buffer: long, count: 2, svm: fine, expect: [{ at: 1, address: { object: s, byte: 8 } }] }\n\
    \x20 i: { image: { type: 2d_array, order: RG, channel: HALF_FLOAT, size: [1, 2, 2] }, data: 1, expect: any }\n\
    \x20 e: { sampler: { normalized: false, addressing: CLAMP_TO_EDGE, filter: LINEAR } }\n\
    \x20 p: { pipe: { packet_size: 4, packets: 9 } }\n\
    \x20 w: { sub_buffer: x, at: 4, expect: [{ byte: 1, type: short, values: [3] }] }\nsteps:\n\
    - { kernel: a, global: 2, printf: \"b\\n\", args: [x, w, i, e, p, { object: s, byte: 8 }, { buffer: int, data: null }] }\n\
    - { write: s, data: [{ at: 0, address: s }] }\n\
    - { kernel: c, program: b, global: 1, args: [{ buffer: int, svm: coarse, data: null }, { type: bytes, value: [1, 2] }] }\n";

/// The test without what a reproducer leaves out.
fn without_places(mut test: KernelTest) -> KernelTest {
    test.sources.iter_mut().for_each(|source| *source = Source::new(source.text().trim(), &source.options));
    let case = &mut test.cases[0];
    case.objects.iter_mut().for_each(|object| (object.name, object.place) = Default::default());
    for step in &mut case.steps {
        if let Step::Launch(dispatch) = step {
            dispatch.place.clear();
            dispatch.arguments.iter_mut().for_each(|argument| argument.place.clear());
        }
    }
    case.place.clear();
    KernelTest { place: String::new(), ..test }
}

#[test]
fn every_kind_of_object_and_step_is_written_as_it_was_read() {
    let mut test = tests_in(WORKLOAD).unwrap().remove(0).1;
    let needs = std::mem::take(&mut test.needs);
    let again = tests_in(&written(&test)).unwrap().remove(0).1;
    assert_eq!(without_places(again), without_places(KernelTest { needs, ..test }));
}

fn contents() -> impl Strategy<Value = Contents> {
    let width = prop::sample::select(vec![1, 2, 3, 4, 8, 16]);
    let parts =
        (prop::sample::select(Scalar::ALL), width, 1..4_usize, prop::collection::vec(any::<u64>(), 1..4));
    (parts, prop::option::of(0.0..9.0), any::<bool>()).prop_map(
        |((scalar, width, count, bits), ulp, is_typed)| {
            let list = Values::List(bits.iter().map(|&bits| scalar.wrap(bits.into())).collect());
            let mut contents = Contents::new(scalar.vector(width), count);
            contents.expect.push(Part::single(scalar, count - 1, list.clone()));
            contents.data.push(contents.whole(list));
            if !is_typed {
                contents.forget_type();
            }
            Contents { tolerance: Tolerance { ulp, ..Tolerance::default() }, ..contents }
        },
    )
}

const SAMPLE: &str = "name: $t\nsource: k\nmatrix: { t: [int, float3] }\nglobal: [2, 2]\nlocal: [1, 2]\nargs:\n\
    - { type: $t, value: 1 }\n- { local: $t, count: 2 }\n- { buffer: $t, data: { range: { start: 1 } }, expect: 1..2 }\n\
    - { buffer: bytes, count: 8, data: { random: { min: 3 } }, expect: [{ at: 1, type: short, hex: '0102' }] }\n";

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn what_is_written_reads_back(
        all in prop::collection::vec(contents(), 1..3), source in "[ -~\t\né]{0,40}x\n", options in "-[ -~]{0,9}x",
    ) {
        let mut case = Case::default();
        let arguments = all.into_iter().map(|contents| case.add(Object::new(ObjectKind::Buffer, contents)).into()).collect();
        case.steps.push(Step::Launch(Dispatch { arguments, ..Dispatch::new(None, NdRange::free(&[1])) }));
        let test = KernelTest { sources: vec![Source::new(&source, &options)], cases: vec![case], ..KernelTest::default() };
        let again = tests_in(&written(&test)).unwrap().remove(0).1;
        prop_assert_eq!((again.sources[0].text(), &again.sources[0].options), (source.as_str(), &options));
        prop_assert_eq!(starts(&again.cases[0]), starts(&test.cases[0]));
        let expected = |case: &Case| -> Vec<(Typing, _, _, _)> {
            let each = |(index, part): (usize, &Part)| {
                let Contents { typing, tolerance, .. } = case.objects[index].contents;
                (typing, tolerance, part.offset(0), part.stream().unwrap().next())
            };
            case.expectations().map(each).collect()
        };
        prop_assert_eq!(expected(&again.cases[0]), expected(&test.cases[0]));
    }

    #[test]
    fn damage_gives_a_mistake_or_a_test_that_can_run(
        sample in prop::sample::select(vec![SAMPLE, WORKLOAD]), at: prop::sample::Index, cut in 0..3_usize, text in "[-0-9a-z:,$&* \n\\[\\]{}]{0,3}|9{5,25}",
    ) {
        let at = at.index(sample.len());
        let damaged = format!("{}{text}{}", &sample[..at], sample.get(at + cut..).unwrap_or_default());
        match tests_in(&damaged) {
            Err(mistake) => prop_assert!((1..=damaged.lines().count() + 1).contains(&mistake.line)),
            Ok(tests) => for object in tests.iter().flat_map(|(_, test)| &test.cases).flat_map(|case| &case.objects) {
                let memory = &object.contents;
                prop_assert!(memory.data.iter().chain(&memory.expect).all(|part| part.end() <= memory.size()));
            },
        }
    }
}

#[test]
fn letter_case_changes_nothing() {
    let [mut loud, plain] = [&SAMPLE.to_uppercase(), SAMPLE].map(|text| tests_in(text).unwrap().remove(1).1);
    // Its random data follows its name.
    loud.cases[0].objects[1] = plain.cases[0].objects[1].clone();
    assert_eq!(loud.cases, plain.cases);
}
