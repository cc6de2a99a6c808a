//! Kernels that any kind of shared memory must run rightly.

use super::random_bytes;
use crate::support::kernel_test::Dialect;
use clproof_harness::engine::{BuiltKernel, Execution, NdRange, Object, Scalar, Sharing, Source};
use clproof_harness::{Check, Failure, Kind, TestContext};
use clproof_kernels::svm::SOURCE;

const WORD: usize = size_of::<usize>();
/// A node of `shared.cl`: the next one, the one before, and a value.
const NODE: usize = 3 * WORD;
/// How many lists `walk` follows.
pub const LISTS: usize = 64;
/// The size of an allocation that has one node of each list.
pub const NODES: usize = LISTS * NODE;

pub fn kernel(cx: &TestContext<'_>, name: &str) -> Check<BuiltKernel> {
    let mut options = Dialect::newest(cx)?[0].options();
    if name == "take_tickets" {
        options += " -DSCOPE=memory_scope_all_svm_devices";
    }
    Source::new(SOURCE, options).build_once(cx)?.kernel(name)
}

/// Pointers into the middle of allocations.
pub fn arguments(cx: &TestContext<'_>, grain: Sharing) -> Check {
    let (mut rng, execution, kernel) = (cx.rng(), Execution::new(cx), kernel(cx, "invert")?);
    let [mut input, mut output] = [(); 2].map(|()| random_bytes(9000, &mut rng));
    let source = execution.add(Object::shared(grain, &input).named("from"))?;
    let target = execution.add(Object::shared(grain, &output).named("to"))?;
    for (to, from) in [(0, 0), (4099, 131), (77, 4001)] {
        cx.case(format_args!("to the offset {to} from {from}"), || {
            // The kernel must see what the host has written since the last launch.
            input[500..600].fill(to as u8);
            execution.write(&source, 500, &input[500..600])?;
            let launch = execution.launch(&kernel).pointer(Some((&target, to)));
            launch.pointer(Some((&source, from))).enqueue(&NdRange::free(&[4096]))?;
            (0..4096).for_each(|at| output[to + at] = !input[from + at]);
            execution.read(&target)?.expect_bytes("the kernel's output", &output)
        });
    }
    execution.read(&source)?.expect_bytes("the kernel's input", &input)
}

/// The bytes of each allocation before and after `walk`, given where the allocations start.
/// A list has one node in each allocation, at another place in each.
pub fn lists(starts: &[usize]) -> Vec<[Vec<u8>; 2]> {
    let offset = |list: usize, step: usize| (list + 7 * step) % LISTS * NODE;
    let address = |list, step: usize| starts.get(step).map_or(0, |start| start + offset(list, step));
    let nodes = |step: usize| {
        let (mut before, mut after) = (vec![0; 3 * LISTS], vec![0; 3 * LISTS]);
        for list in 0..LISTS {
            let (at, next, previous) =
                (offset(list, step) / WORD, address(list, step + 1), address(list, step.wrapping_sub(1)));
            before[at..at + 3].copy_from_slice(&[next, 1, list + 1]);
            after[at..at + 3].copy_from_slice(&[next, previous, (list + 1) * (step + 1)]);
        }
        [before, after].map(|words| bytemuck::cast_slice(&words).to_vec())
    };
    (0..starts.len()).map(nodes).collect()
}

/// Lists whose nodes lie in allocations that are no argument of the kernel.
pub fn linked_lists(cx: &TestContext<'_>, grain: Sharing) -> Check {
    lists_across(cx, &[grain; 4])
}

/// The same, with one allocation of each of `grains`.
pub fn lists_across(cx: &TestContext<'_>, grains: &[Sharing]) -> Check {
    let (mut rng, execution, kernel) = (cx.rng(), Execution::new(cx), kernel(cx, "walk")?);
    let allocation =
        |&grain| execution.add(Object::shared(grain, &random_bytes(NODES, &mut rng)).named("nodes"));
    let allocations = grains.iter().map(allocation).collect::<Check<Vec<_>>>()?;
    let lists = lists(&Vec::from_iter(allocations.iter().map(|nodes| nodes.shared().at(0).address())));
    allocations.iter().zip(&lists).try_for_each(|(nodes, [before, _])| execution.write(nodes, 0, before))?;
    execution.launch(&kernel).object(&allocations[0]).enqueue(&NdRange::free(&[LISTS]))?;
    allocations.iter().zip(&lists).enumerate().try_for_each(|(step, (nodes, [_, after]))| {
        execution.read(nodes)?.expect_bytes(format_args!("the nodes of allocation {step}"), after)
    })
}

/// The host and a kernel take tickets from one counter at once. Neither waits for the other.
pub fn atomics(cx: &TestContext<'_>, grain: Sharing) -> Check {
    const EACH: usize = 1 << 18;
    let (execution, kernel) = (Execution::new(cx), kernel(cx, "take_tickets")?);
    let mut bytes = random_bytes(64, &mut cx.rng());
    let counter = execution.add(Object::shared(grain, &bytes).named("counter"))?;
    let taken = execution.add(Object::buffer(4 * EACH).named("tickets"))?;
    let launch =
        || execution.launch(&kernel).object(&counter).object(&taken).enqueue(&NdRange::free(&[EACH]));
    // The first launch may have to compile.
    launch()?;
    execution.write(&counter, 0, &[0; 4])?;
    launch()?;
    cx.queue().flush()?;
    let mut tickets: Vec<u64> = (0..EACH).map(|_| counter.shared().at(0).fetch_add(1).into()).collect();
    tickets.extend(execution.read(&taken)?.values(Scalar::U32, 0, EACH));
    tickets.sort_unstable();
    let stray = (0..).zip(tickets).find(|(place, ticket)| place != ticket);
    cx.ensure(stray.is_none(), || {
        let (place, ticket) = stray.unwrap_or_default();
        Failure::new(Kind::WrongData, format!("each ticket once, and so {place} next"), ticket)
    })?;
    bytes[..4].copy_from_slice(&(2 * EACH as u32).to_ne_bytes());
    // No reproducer can take the host's tickets.
    cx.expect_bytes("the counter", &bytes, execution.read(&counter)?.bytes())
}
