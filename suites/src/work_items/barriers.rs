//! Barriers order a work-group's memory, whatever control flow surrounds them.

use crate::support::kernel_test::{Dialect, Part, Template, random_values, test};
use clproof_harness::engine::Built;
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::execution::BARRIERS;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;

const RULE: &str =
    "OpenCL C, Synchronization Functions: a barrier orders the work-group's accesses before and after it";
/// The length of the local array that a kernel declares.
const ARRAY_SIZE: usize = 128;
const LOCAL_SIZES: [&[usize]; 4] = [&[usize::MAX], &[5, 7], &[97], &[4, 3, 5]];

/// A flow of `barriers.cl`, and numbers of rounds that it can take. Work-groups take them in turn.
type Flow = (&'static str, &'static [usize]);

const FLOWS: [Flow; 9] = [
    ("STRAIGHT", &[3]),
    ("LOOP", &[5, 0, 1, 40]),
    ("BRANCHES", &[2, 0, 1]),
    ("CALL", &[3, 1]),
    ("EARLY_RETURN", &[1, 2]),
    ("NESTED_LOOPS", &[5, 4, 0]),
    ("DIVERGENT", &[3, 2]),
    ("PRIVATE_ARRAY", &[6, 1]),
    ("KEPT_LOAD", &[1]),
];

/// A memory of the kernel, and a call that must order it. Flows take them in turn.
type Fenced = (&'static str, &'static str);

const LOCAL: &[Fenced] = &[
    ("local_argument", "barrier(CLK_LOCAL_MEM_FENCE)"),
    ("local_array", "barrier(CLK_LOCAL_MEM_FENCE)"),
    ("local_argument", "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"),
];
const GLOBAL: &[Fenced] = &[
    ("global_buffer", "barrier(CLK_GLOBAL_MEM_FENCE)"),
    ("global_buffer", "barrier(CLK_GLOBAL_MEM_FENCE)"),
    ("global_buffer", "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"),
];
/// The last needs the scope of a device.
const WORK_GROUP_BARRIER: &[Fenced] = &[
    ("local_argument", "work_group_barrier(CLK_LOCAL_MEM_FENCE)"),
    ("global_buffer", "work_group_barrier(CLK_GLOBAL_MEM_FENCE)"),
    ("local_array", "work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group)"),
    ("global_buffer", "work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group)"),
    ("global_buffer", "work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device)"),
];

struct Exchange {
    rounds: &'static [usize],
    local_size: &'static [usize],
    /// The most work-items that its memory has room for.
    room: usize,
}

pub fn tests() -> Vec<Test> {
    vec![
        test("barrier::local", RULE, |cx| check(cx, &Dialect::both(cx)?, LOCAL, false)),
        test("barrier::global", RULE, |cx| check(cx, &Dialect::both(cx)?, GLOBAL, false)),
        test("barrier::work_group_barrier", RULE, work_group_barrier).needs(Need::OpenClCOrLater(2, 0)),
        test("barrier::non_uniform", RULE, |cx| {
            check(cx, &Dialect::newest(cx)?, &WORK_GROUP_BARRIER[..2], true)
        })
        .needs(Need::NonUniformWorkGroups),
        test("smoke::barriers", RULE, |cx| {
            check_flows(cx, Dialect::DEFAULT[0], &FLOWS[1..3], &[LOCAL[0], GLOBAL[0]], false)
        }),
    ]
}

fn work_group_barrier(cx: &TestContext<'_>) -> Check {
    let forms =
        WORK_GROUP_BARRIER.len() - usize::from(!cx.has(Need::Feature("__opencl_c_atomic_scope_device"))?);
    check(cx, &Dialect::newest(cx)?, &WORK_GROUP_BARRIER[..forms], false)
}

fn check(cx: &TestContext<'_>, dialects: &[Dialect], forms: &[Fenced], non_uniform: bool) -> Check {
    for &dialect in dialects {
        let flows = match (cx.level(), dialect.optimised) {
            (Level::Quick, false) => &FLOWS[..2],
            (Level::Quick, true) if forms != LOCAL => &FLOWS[..5],
            _ => &FLOWS[..],
        };
        check_flows(cx, dialect, flows, forms, non_uniform)?;
    }
    Ok(())
}

fn check_flows(
    cx: &TestContext<'_>,
    dialect: Dialect,
    flows: &[Flow],
    forms: &[Fenced],
    non_uniform: bool,
) -> Check {
    // Each kernel is compiled again for its local size by some drivers, so `quick` takes no product.
    let turns = if cx.level() == Level::Quick { 1 } else { forms.len().max(LOCAL_SIZES.len()) };
    let mut parts = Vec::new();
    for (at, &(flow, rounds)) in flows.iter().enumerate() {
        for turn in at..at + turns {
            let (memory, call) = forms[turn % forms.len()];
            let space = if memory.starts_with("local") { "local" } else { "global" };
            let room = if memory == "local_array" { ARRAY_SIZE } else { usize::MAX };
            let model = Exchange { rounds, local_size: LOCAL_SIZES[turn % LOCAL_SIZES.len()], room };
            let label = format!("{call} on a {memory} in the flow {flow}");
            parts.push(Part { label, text: format!("{flow}, {space}, {memory}, {call}"), model });
        }
    }
    Template::new(BARRIERS, dialect).define("ARRAY_SIZE", ARRAY_SIZE).run_parts(
        cx,
        &parts,
        |built, parts| {
            for (slot, part) in parts.iter().enumerate() {
                cx.case(&part.label, || judge(cx, built, slot, &part.model, non_uniform));
            }
            Ok(())
        },
    );
    Ok(())
}

fn judge(
    cx: &TestContext<'_>,
    built: &Built<'_>,
    slot: usize,
    exchange: &Exchange,
    non_uniform: bool,
) -> Check {
    let launch = built.launch(&format!("exchange_{slot}"))?;
    let wanted: Vec<_> = exchange.local_size.iter().map(|&size| size.min(exchange.room)).collect();
    let range = NdRange::of_groups(&[4, 2], &launch.fit(&wanted, 4)?);
    let range = if non_uniform { range.non_uniform() } else { range };
    let (groups, room) = (range.groups().count(), range.local_size().iter().product::<usize>());
    let values = random_values(&mut cx.rng(), Scalar::U32, groups * room);
    let rounds = || exchange.rounds.iter().copied().cycle().take(groups);
    let mut expected = Vec::new();
    for ((group, values), rounds) in range.groups().zip(values.chunks(room)).zip(rounds()) {
        expected.extend(exchanged(&values[..group.items()], rounds).into_iter().map(Some));
        expected.resize(expected.len().next_multiple_of(room), None);
    }
    launch
        .input(Scalar::U32, &values)
        .words(rounds())
        .output("scratch", Scalar::U32, values.len())
        .local(4 * room)
        .output("out", Scalar::U32, values.len())
        .uint(room)
        .run(&range)?["out"]
        .expect(Scalar::U32, 0, &expected, |at| {
            format!("{range}, work-group {}, work-item {}", at / room, at % room)
        })
}

/// A work-group's values after so many rounds.
fn exchanged(values: &[u64], rounds: usize) -> Vec<u64> {
    let size = values.len();
    (0..rounds).fold(values.to_vec(), |values, round| {
        let peer = |me: usize| if round % 2 == 1 { size - 1 - me } else { (me + 1 + round * 7) % size };
        (0..size).map(|me| (values[me] * 31 + values[peer(me)]) & Scalar::U32.mask()).collect()
    })
}
