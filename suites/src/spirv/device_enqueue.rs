//! Kernels that enqueue commands.

use super::{named, test};
use crate::support::spirv::Since;
use clproof_harness::cl::Context;
use clproof_harness::engine::{BuiltKernel, Execution, NdRange};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::spirv::{Target, assemble};
use clproof_reference::types::Scalar::U32;
use opencl_sys::*;

const RULE: &str = "SPIR-V, Device-Side Enqueue Instructions";

/// Each test's name, its kernel, and the words that the kernel and its children write.
const KERNELS: [(&str, &str, &[u64]); 2] =
    [("events", "device_events", &[1, 0, 1]), ("kernel", "device_enqueue", &[0, 1, 1, 1, 1, 1, 1])];

pub(super) fn tests() -> Vec<Test> {
    let of = |(name, kernel, expected)| {
        let body = move |cx: &TestContext<'_>, target| check(cx, target, kernel, expected);
        test(format!("device_enqueue::{name}"), RULE, Since(0), body).needs(Need::DeviceEnqueue)
    };
    KERNELS.map(of).into()
}

fn check(cx: &TestContext<'_>, target: Target, name: &str, expected: &[u64]) -> Check {
    // A context keeps its default queue, so the test has one of its own.
    let context = Context::new(*cx.device())?;
    let properties = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    let _queue = context.device_queue(&[CL_QUEUE_PROPERTIES.into(), properties])?;
    let program = context.program_from_il(&assemble(named(name), target))?;
    program.build("")?;
    let launch = Execution::in_context(cx, &context).launch(&BuiltKernel::adopt(program.kernel(name)?));
    let outcome = launch.output("out", U32, expected.len()).run(&NdRange::free(&[1]))?;
    outcome["out"].expect(U32, 0, expected, |at| format!("word {at}"))
}
