//! Every work-item function, in every work-item of small ranges.

use crate::support::kernel_test::{Dialect, Part, Template, test, wide};
use clproof_harness::cl::Query;
use clproof_harness::engine::{Launch, Outcome};
use clproof_harness::{Check, Failure, Kind, Level, Need, Test, TestContext, skip};
use clproof_kernels::execution::IDS;
use clproof_reference::execution::{Group, NdRange};
use clproof_reference::types::Scalar;
use opencl_sys::CL_DEVICE_MAX_WORK_GROUP_SIZE;
use std::array::from_fn;
use std::ops::Range;

const RULE: &str = "OpenCL C, Work-Item Functions; OpenCL API, Mapping Work-items Onto an ND-range";
/// The arguments of the functions, each tried as a literal and loaded from memory.
const DIMENSIONS: [usize; 5] = [0, 1, 2, 3, u32::MAX as usize];
/// Which of them a range can have, and which none has.
const POSSIBLE: Range<usize> = 0..3;
const IMPOSSIBLE: Range<usize> = 3..5;
const MAX_SIZE: usize = usize::MAX;

/// One work-item of a range whose local size is known.
struct Item<'a> {
    range: &'a NdRange,
    group: Group,
    local: [usize; 3],
}

impl Item<'_> {
    /// Its global id less the offset.
    fn position(&self) -> [usize; 3] {
        from_fn(|at| self.group.id[at] * self.range.local_size()[at] + self.local[at])
    }

    fn index(&self) -> usize {
        linear(self.position(), self.range.global_size())
    }
}

fn linear([x, y, z]: [usize; 3], [width, height, _]: [usize; 3]) -> usize {
    (z * height + y) * width + x
}

#[derive(Clone, Copy)]
enum Function {
    Plain(fn(&Item<'_>) -> usize),
    /// Its value in each dimension, and in those that do not exist.
    ByDimension(fn(&Item<'_>) -> [usize; 3], usize),
}

/// Each function, and whether it came with OpenCL C 2.0.
const FUNCTIONS: [(&str, bool, Function); 11] = [
    ("get_work_dim", false, Function::Plain(|item| item.range.global.len())),
    ("get_global_size", false, Function::ByDimension(|item| item.range.global_size(), 1)),
    ("get_global_offset", false, Function::ByDimension(|item| item.range.global_offset(), 0)),
    (
        "get_global_id",
        false,
        Function::ByDimension(|item| from_fn(|at| item.range.global_offset()[at] + item.position()[at]), 0),
    ),
    ("get_local_size", false, Function::ByDimension(|item| item.group.size, 1)),
    ("get_local_id", false, Function::ByDimension(|item| item.local, 0)),
    ("get_num_groups", false, Function::ByDimension(|item| item.range.group_counts(), 1)),
    ("get_group_id", false, Function::ByDimension(|item| item.group.id, 0)),
    ("get_enqueued_local_size", true, Function::ByDimension(|item| item.range.local_size(), 1)),
    ("get_global_linear_id", true, Function::Plain(|item| item.index())),
    ("get_local_linear_id", true, Function::Plain(|item| linear(item.local, item.group.size))),
];

/// The argument of a function.
#[derive(Clone, Copy)]
enum Dimension {
    Fixed(usize),
    /// The work-item's index modulo 3.
    OfItem,
}

/// A function and its argument.
type Call = Part<(Function, Dimension)>;

/// A way to compute a dimension: its name, the argument, and the end of the loop over `d` if there is one.
type Computed = (&'static str, &'static str, Option<&'static str>);

/// Unlike a loaded dimension, most of these are known to be less than 3, so a compiler drops its check of that.
const COMPUTED: [Computed; 3] = [
    ("remainder", "index % 3", None),
    ("loop_to_three", "d", Some("3")),
    ("loop_to_work_dim", "d", Some("get_work_dim()")),
];

/// A range before it is fitted to the kernel.
#[derive(Clone, Copy)]
enum Sizes {
    /// So many work-groups of this size.
    Groups(&'static [usize], &'static [usize]),
    /// The same, with smaller ones after them.
    NonUniform(&'static [usize], &'static [usize]),
    /// This global size, in work-groups that the driver chooses.
    Free(&'static [usize]),
}

/// Sizes, and an offset if it is not empty.
type Case = (Sizes, &'static [u64]);

const ONE: &[Case] = &[
    (Sizes::Groups(&[7], &[13]), &[1_000_003]),
    (Sizes::Groups(&[2], &[MAX_SIZE]), &[]),
    (Sizes::Free(&[1009]), &[]),
    (Sizes::Free(&[960]), &[17]),
    (Sizes::Groups(&[1], &[1]), &[0]),
];
const TWO: &[Case] = &[
    (Sizes::Groups(&[3, 4], &[5, 2]), &[7, 100]),
    (Sizes::Groups(&[3, 2], &[1, MAX_SIZE]), &[]),
    (Sizes::Free(&[24, 35]), &[0, 3]),
];
const THREE: &[Case] = &[
    (Sizes::Groups(&[4, 5, 2], &[2, 3, 7]), &[11, 200, 3000]),
    (Sizes::Groups(&[1, 2, 3], &[1, 1, MAX_SIZE]), &[]),
    (Sizes::Free(&[6, 10, 14]), &[]),
];
/// A dimension of the size 1 still counts.
const FLAT: &[Case] = &[
    (Sizes::Groups(&[5, 1], &[1, 1]), &[]),
    (Sizes::Groups(&[5, 1], &[1, 1]), &[2, 9]),
    (Sizes::Groups(&[1, 5], &[1, 1]), &[0, 0]),
    (Sizes::Groups(&[3, 2, 1], &[1, 1, 1]), &[]),
    (Sizes::Groups(&[3, 2, 1], &[1, 1, 1]), &[0, 0, 4]),
    (Sizes::Groups(&[3, 1, 2], &[1, 1, 1]), &[0, 6, 0]),
    (Sizes::Groups(&[1, 3, 2], &[1, 1, 1]), &[]),
    (Sizes::Groups(&[1, 1, 1], &[4, 1, 1]), &[0, 0, 0]),
    (Sizes::Free(&[1, 1, 1]), &[]),
];
const PAST_31_BITS: &[Case] =
    &[(Sizes::Groups(&[2, 2, 2], &[4, 3, 2]), &[(1 << 31) - 3, (1 << 31) - 1, 3 << 30])];
const PAST_32_BITS: &[Case] =
    &[(Sizes::Groups(&[2, 2, 2], &[4, 3, 2]), &[(1 << 32) - 3, 1 << 40, (1 << 63) + 5])];
const NON_UNIFORM: &[Case] = &[
    (Sizes::NonUniform(&[3], &[16]), &[5]),
    (Sizes::NonUniform(&[2, 3], &[8, 3]), &[]),
    (Sizes::NonUniform(&[2, 1, 2], &[4, 3, 5]), &[9, 8, 7]),
    (Sizes::NonUniform(&[0], &[16]), &[]),
];

type Dialects = fn(&TestContext<'_>) -> Check<Vec<Dialect>>;

pub fn tests() -> Vec<Test> {
    // Each with the dialects that `quick` takes.
    let groups: [(&str, &[Case], Dialects); 6] = [
        ("1d", ONE, Dialect::both),
        ("2d", TWO, |cx| Ok(Dialect::newest(cx)?[..1].to_vec())),
        ("3d", THREE, Dialect::both),
        ("flat", FLAT, |cx| Ok(Dialect::both(cx)?[..1].to_vec())),
        ("offsets_past_31_bits", PAST_31_BITS, |cx| Ok(Dialect::newest(cx)?[..1].to_vec())),
        ("offsets_past_32_bits", PAST_32_BITS, |cx| Ok(Dialect::newest(cx)?[..1].to_vec())),
    ];
    let uniform = groups.map(|(name, cases, quick)| {
        let test = test(format!("ids::{name}"), RULE, move |cx| {
            let dialects = if cx.level() == Level::Quick { quick(cx)? } else { Dialect::both(cx)? };
            check(cx, &dialects, cases, POSSIBLE)
        });
        let is_far = cases.iter().any(|(_, offset)| offset.iter().any(|&offset| offset >> 32 != 0));
        if is_far { test.needs(Need::AddressBits(64)) } else { test }
    });
    let non_uniform =
        test("ids::non_uniform", RULE, |cx| check(cx, &Dialect::newest(cx)?, NON_UNIFORM, POSSIBLE))
            .needs(Need::NonUniformWorkGroups);
    let beyond = test("ids::beyond_three_dimensions", RULE, |cx| {
        check(cx, &Dialect::newest(cx)?, &THREE[..1], IMPOSSIBLE)
    });
    let computed = COMPUTED.map(|way @ (name, ..)| {
        test(format!("ids::computed_dimension::{name}"), RULE, move |cx| check_computed(cx, way))
    });
    let smoke = test("smoke::ids", RULE, |cx| check(cx, &Dialect::newest(cx)?[..1], &THREE[..1], POSSIBLE));
    uniform.into_iter().chain([non_uniform, beyond, smoke]).chain(computed).collect()
}

fn check_computed(cx: &TestContext<'_>, (_, argument, loop_end): Computed) -> Check {
    let dialects =
        if cx.level() == Level::Quick { Dialect::newest(cx)?[..1].to_vec() } else { Dialect::both(cx)? };
    for dialect in dialects {
        let calls: Vec<_> = functions(dialect)
            .filter(|(_, function)| matches!(function, Function::ByDimension(..)))
            .map(|(name, function)| Part::new(format!("{name}({argument})"), (function, Dimension::OfItem)))
            .collect();
        let template = Template::new(IDS, dialect);
        let template = if let Some(end) = loop_end { template.define("LOOP_END", end) } else { template };
        template.run_parts(cx, &calls, |built, calls| {
            let launch = built.launch("ids")?;
            let range = fitted(&launch, THREE[0])?;
            cx.case(&range, || judge(cx, launch, calls, range.clone(), false));
            Ok(())
        });
    }
    Ok(())
}

fn check(cx: &TestContext<'_>, dialects: &[Dialect], cases: &[Case], arguments: Range<usize>) -> Check {
    for &dialect in dialects {
        let may_be_non_uniform = dialect.since(2, 0) && cx.has(Need::NonUniformWorkGroups)?;
        // Some drivers compile again for each local size.
        let count = if dialect.optimised || cx.level() > Level::Quick { cases.len() } else { 1 };
        Template::new(IDS, dialect).run_parts(cx, &calls(dialect, arguments.clone()), |built, calls| {
            for &case in &cases[..count] {
                let launch = built.launch("ids")?;
                let range = fitted(&launch, case)?;
                cx.case(&range, || judge(cx, launch, calls, range.clone(), may_be_non_uniform));
            }
            Ok(())
        });
    }
    Ok(())
}

fn functions(dialect: Dialect) -> impl Iterator<Item = (&'static str, Function)> {
    let known = FUNCTIONS.into_iter().filter(move |(_, newer, _)| !newer || dialect.since(2, 0));
    known.map(|(name, _, function)| (name, function))
}

fn calls(dialect: Dialect, arguments: Range<usize>) -> Vec<Call> {
    let mut calls = Vec::new();
    for (name, function) in functions(dialect) {
        if let Function::Plain(_) = function {
            calls.push(Part::new(format!("{name}()"), (function, Dimension::Fixed(0))));
            continue;
        }
        for at in arguments.clone() {
            let model = (function, Dimension::Fixed(DIMENSIONS[at]));
            let label = format!("{name}(a loaded {})", DIMENSIONS[at]);
            calls.push(Part::new(format!("{name}({})", DIMENSIONS[at]), model));
            calls.push(Part { label, text: format!("{name}(dimensions[{at}])"), model });
        }
    }
    calls
}

fn fitted(launch: &Launch<'_>, (sizes, offset): Case) -> Check<NdRange> {
    let range = match sizes {
        Sizes::Groups(groups, local) => NdRange::of_groups(groups, &launch.fit(local, 0)?),
        Sizes::NonUniform(groups, local) => NdRange::of_groups(groups, &launch.fit(local, 0)?).non_uniform(),
        Sizes::Free(global) => NdRange::free(global),
    };
    if range.items() == 0 {
        return skip("needs work-groups of more than one work-item");
    }
    let offset = (!offset.is_empty()).then(|| offset.iter().map(|&offset| offset as usize).collect());
    Ok(NdRange { offset, ..range })
}

fn judge(
    cx: &TestContext<'_>,
    launch: Launch<'_>,
    calls: &[Call],
    mut range: NdRange,
    may_be_non_uniform: bool,
) -> Check {
    let (count, limit) = (range.items(), cx.device().scalar(CL_DEVICE_MAX_WORK_GROUP_SIZE)?);
    let outcome = launch
        .words(wide(range.global_offset().into_iter().chain(range.global_size())))
        .words(DIMENSIONS)
        .memory("visits", Scalar::U32, &vec![0; count + 1])
        .output("out", Scalar::U64, calls.len() * count)
        .run(&range)?;
    outcome["visits"].expect(
        Scalar::U32,
        count,
        &[0],
        |_| "work-items with a global id outside the range",
    )?;
    outcome["visits"].expect(Scalar::U32, 0, &vec![1; count], |at| format!("runs of work-item {at}"))?;
    if range.local.is_none() {
        range.local = Some(chosen_size(cx, &outcome, calls, &range, limit, may_be_non_uniform)?);
    }
    let range = &range;
    let mut items: Vec<_> = range
        .groups()
        .flat_map(|group| group.local_ids().map(move |local| Item { range, group, local }))
        .collect();
    items.sort_by_cached_key(Item::index);
    for (slot, call) in calls.iter().enumerate() {
        let value = |item: &Item<'_>| match call.model {
            (Function::Plain(value), _) => value(item) as u64,
            (Function::ByDimension(values, beyond), dimension) => {
                let at = match dimension {
                    Dimension::Fixed(at) => at,
                    Dimension::OfItem => item.index() % 3,
                };
                *values(item).get(at).unwrap_or(&beyond) as u64
            }
        };
        let expected: Vec<_> = items.iter().map(value).collect();
        let place = |at: usize| format!("work-item {:?}", items[at].position());
        cx.case(&call.label, || outcome["out"].expect(Scalar::U64, slot * count, &expected, place));
    }
    Ok(())
}

/// The local size that the driver chose, as the first work-item saw it, which must be a valid one.
fn chosen_size(
    cx: &TestContext<'_>,
    outcome: &Outcome<'_>,
    calls: &[Call],
    range: &NdRange,
    limit: usize,
    may_be_non_uniform: bool,
) -> Check<Vec<usize>> {
    let function = if may_be_non_uniform { "get_enqueued_local_size" } else { "get_local_size" };
    let mut local = Vec::new();
    for dimension in 0..range.global.len() {
        let Some(slot) = calls.iter().position(|call| call.text == format!("{function}({dimension})")) else {
            return skip(format!("needs {function} in the same program"));
        };
        local.push(outcome["out"].values(Scalar::U64, slot * range.items(), 1)[0] as usize);
    }
    let divides = local.iter().zip(&range.global).all(|(&local, global)| global.is_multiple_of(local));
    let items = local.iter().fold(1_usize, |items, &size| items.saturating_mul(size));
    cx.ensure((1..=limit).contains(&items) && (divides || may_be_non_uniform), || {
        Failure::new(
            Kind::WrongData,
            format!("a local size that suits the range, of at most {limit} work-items"),
            format!("{local:?}"),
        )
    })?;
    Ok(local)
}
