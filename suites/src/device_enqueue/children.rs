//! Child kernels run over the right range, with the right values, and at the right time.

use super::{DEFAULT, ON_DEVICE, device_queue, has_two_queues, test};
use crate::support::kernel_test::Dialect;
use clproof_harness::cl::{Arg, Context};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Need, Test, TestContext};
use clproof_kernels::device_enqueue::SOURCE;
use opencl_sys::CL_QUEUE_PROFILING_ENABLE;

const RULE: &str = "OpenCL C, Enqueuing Kernels";
/// More words than any kernel writes.
const WORDS: usize = 64;

/// For each form of `ndrange_1D`, `2D` and `3D`: the work-items, the sum of their ids, the
/// dimensions and the local size, as `survey` in `children.cl` counts them.
#[rustfmt::skip]
const RANGES: &[i32] = &[
    4, 6, 1, 0,         4, 6, 1, 112,         4, 10, 1, 112,
    12, 1218, 2, 0,     12, 1218, 2, 112,     12, 3630, 2, 112,
    24, 122_436, 3, 0,  24, 122_436, 3, 212,  24, 847_260, 3, 212,
];

/// Each kernel, its work-items, and the words that it and its children leave.
const PARENTS: [(&str, usize, &[i32]); 9] = [
    ("ranges", 1, RANGES),
    ("captures", 4, &[4, 12, 20, 28]),
    ("waits", 4, &[1, 2, 3, 4, 4, 3, 2, 1, 1, 1, 1, 1]),
    ("local_memory", 1, &[11, 10, 13, 12]),
    ("events", 1, &[123, 1, 3]),
    ("generations", 1, &[1, 2, 4, 8, 8]),
    ("given_queue", 1, &[7, 7, 7]),
    ("queries", 1, &[1, 0]),
    ("sub_group_queries", 1, &[0, 0, 1]),
];

pub fn tests() -> Vec<Test> {
    let parents = PARENTS.map(|(name, items, expected)| {
        let test = test(format!("children::{name}"), RULE, move |cx, context| {
            let mut expected = expected.to_vec();
            expected.resize(WORDS, 0);
            let words = run(cx, context, name, items)?;
            let wrong = expected.iter().zip(&words).position(|(expected, actual)| expected != actual);
            cx.ensure(wrong.is_none(), || {
                let at = wrong.unwrap_or_default();
                Failure::new(Kind::WrongData, expected[at], words[at])
                    .input(format_args!("the kernel {name}, word {at}"))
            })
        });
        if name.starts_with("sub_group") { test.needs(Need::SubGroupFunctions) } else { test }
    });
    parents
        .into_iter()
        .chain([test("children::profiling", RULE, profiling)])
        .map(|test| test.needs(Need::Compiler))
        .collect()
}

/// Runs a parent until it is complete, and gives its words.
fn run(cx: &TestContext<'_>, context: &Context, name: &str, items: usize) -> Check<Vec<i32>> {
    let options = format!("{} -D{}", Dialect::newest(cx)?[0].options(), name.to_uppercase());
    let kernel = context.build(SOURCE, &options)?.kernel(name)?;
    let default =
        device_queue(context, DEFAULT | if name == "profiling" { CL_QUEUE_PROFILING_ENABLE } else { 0 })?;
    let other = has_two_queues(cx)?.then(|| device_queue(context, ON_DEVICE)).transpose()?;
    let out = context.buffer_from(0, &[0; 4 * (1 + WORDS)])?;
    let args = [(&out).into(), Arg::value(other.as_ref().unwrap_or(&default).queue().address())];
    context.queue().launch(&kernel, &args, &[items], None)?;
    let mut words: Vec<i32> =
        context.queue().read_all(&out)?.chunks(4).map(bytemuck::pod_read_unaligned).collect();
    let failures = words.remove(0);
    cx.ensure(failures == 0, || {
        Failure::new(Kind::Refused, "CLK_SUCCESS from each enqueue", format!("{failures} failures"))
    })?;
    Ok(words)
}

fn profiling(cx: &TestContext<'_>, context: &Context) -> Check {
    let words = run(cx, context, "profiling", 1)?;
    let [ended, completed]: [u64; 2] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[1..5]));
    cx.expect_eq("runs of the child", 1, words[0]).harms(Harm::WrongResult)?;
    cx.ensure(ended <= completed && completed != u64::MAX, || {
        Failure::new(
            Kind::WrongFact,
            "the times to a child's end and to its completion, in order",
            format!("{ended} and {completed}"),
        )
    })
}
