//! Large private arrays. A driver may refuse them, or allow only small work-groups, but what it accepts must run.

use super::refusal::Refusal;
use crate::support::kernel_test::test;
use clproof_harness::cl::Context;
use clproof_harness::engine::{BuiltKernel, Execution, Launch, NdRange, Scalar, Source, isolated};
use clproof_harness::{Check, Failure, Kind, Level, Need, Stop, Test, TestContext, byte_size, skip};
use clproof_kernels::capacity::{PRIVATE_ARRAY, step};

const RULE: &str = "OpenCL API, CL_KERNEL_WORK_GROUP_SIZE and clEnqueueNDRangeKernel: a kernel runs with any \
                    work-group that it allows, or the call is CL_OUT_OF_RESOURCES";
/// How many words of its array a work-item uses.
const USED: usize = 8;
const MAX_ITEMS: usize = 8192;
/// The most private memory of all work-items together, in bytes.
const MAX_TOTAL: usize = 256 << 20;
const SMALL_GROUP: usize = 16;

#[derive(Clone, Copy)]
enum Group {
    /// The driver's choice.
    Free,
    /// `CL_KERNEL_WORK_GROUP_SIZE`.
    Largest,
    Small,
    /// A small one, which the source names.
    Required,
    Single,
}

/// A test's name, its level, the macros of `private_array.cl`, its work-group, and its arrays in bytes.
type Case = (&'static str, Level, &'static str, Group, &'static [usize]);

const LARGE: &[usize] = &[16 << 10];
const HUGE: &[usize] = &[64 << 10, 1 << 20, 16 << 20];

const CASES: &[Case] = &[
    ("barrier::free_group", Level::Quick, "-D BARRIER", Group::Free, LARGE),
    ("barrier::largest_group", Level::Quick, "-D BARRIER", Group::Largest, LARGE),
    ("barrier::small_group", Level::Quick, "-D BARRIER", Group::Small, LARGE),
    ("barrier::required_group", Level::Full, "-D BARRIER", Group::Required, LARGE),
    ("barrier::callee", Level::Full, "-D BARRIER -D CALLEE", Group::Small, LARGE),
    ("barrier::huge", Level::Full, "-D BARRIER", Group::Small, HUGE),
    ("plain::free_group", Level::Quick, "", Group::Free, LARGE),
    ("plain::largest_group", Level::Quick, "", Group::Largest, LARGE),
    ("plain::by_value", Level::Quick, "-D BY_VALUE -D CALLEE", Group::Small, &[4 << 10]),
    ("plain::initialised", Level::Full, "-D INITIALISED", Group::Small, LARGE),
    ("plain::unoptimised", Level::Full, "-cl-opt-disable", Group::Largest, LARGE),
    ("plain::huge", Level::Full, "", Group::Free, HUGE),
    ("plain::huge_alone", Level::Full, "", Group::Single, HUGE),
];

pub(super) fn tests() -> Vec<Test> {
    let of = |&(name, level, options, group, sizes): &Case| {
        let body = move |cx: &TestContext<'_>| {
            for &bytes in sizes {
                let input = format!("a private array of {}", byte_size(bytes as u64));
                isolated(cx, input, || Refusal::OF_PROGRAM.allow(cx, check(cx, options, group, bytes)));
            }
            Ok(())
        };
        let test = test(format!("private::{name}"), RULE, body).level(level).hazardous();
        match group {
            Group::Required => test.needs(Need::WorkGroupSize(SMALL_GROUP)),
            _ if sizes == HUGE => test.alone(),
            _ => test,
        }
    };
    CASES.iter().map(of).collect()
}

fn check(cx: &TestContext<'_>, options: &str, group: Group, bytes: usize) -> Check {
    let mut options = format!("-D WORDS={} {options}", bytes / 4);
    if let Group::Required = group {
        options += &format!(" -D REQUIRED={SMALL_GROUP}");
    }
    if cx.has(Need::SharedHostMemory)? {
        return judge(cx, Source::new(PRIVATE_ARRAY, options).build(cx)?.launch("recall")?, group, bytes);
    }
    // A GPU may set aside an array for every work-item that it could ever run at once, and keep those
    // gigabytes for the life of the context. Later tests need them.
    let context = Context::new(*cx.device())?;
    let kernel = BuiltKernel::adopt(context.build(PRIVATE_ARRAY, &options)?.kernel("recall")?);
    judge(cx, Execution::in_context(cx, &context).launch(&kernel), group, bytes)
        .map_err(|stop| unless_clean(stop, &context))
}

/// An error that has ruined the context is no refusal.
fn unless_clean(stop: Stop, context: &Context) -> Stop {
    match stop {
        Stop::Fail(failure) if failure.kind == Kind::Refused && !context.takes_commands() => {
            Failure::new(Kind::Crash, "a result or a clean error", failure.actual)
                .input("it ruined the context")
                .into()
        }
        stop => stop,
    }
}

fn judge(cx: &TestContext<'_>, launch: Launch<'_>, group: Group, bytes: usize) -> Check {
    let most = MAX_ITEMS.min(MAX_TOTAL / bytes);
    let range = match group {
        Group::Free => NdRange::free(&[most]),
        Group::Largest => NdRange::of_groups(&[2], &launch.fit(&[most], 0)?),
        Group::Small => NdRange::of_groups(&[2], &launch.fit(&[SMALL_GROUP.min(most / 2)], 0)?),
        Group::Required if launch.kernel().work_group_size()? < SMALL_GROUP => {
            return skip("the kernel allows no work-group as large as it requires");
        }
        Group::Required => NdRange::of_groups(&[2], &[SMALL_GROUP]),
        Group::Single => NdRange::of_groups(&[1], &[1]),
    };
    let recalled = |id: usize| (0..USED).rev().map(|at| (id * USED + at) as u32).fold(0, step);
    let expected: Vec<_> = (0..range.items()).map(|id| u64::from(recalled(id))).collect();
    cx.doing(&range);
    let launch =
        launch.output("out", Scalar::U32, range.items()).uint(USED).uint((bytes / 4 - 1) / (USED - 1));
    launch.run(&range)?["out"].expect(Scalar::U32, 0, &expected, |id| format!("{range}, work-item {id}"))
}
