//! The events of a queue on the device.

use super::{named, test};
use crate::support::spirv::Since;
use clproof_harness::cl::Context;
use clproof_harness::engine::{BuiltKernel, Execution, NdRange};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::spirv::{Target, assemble};
use clproof_reference::types::Scalar::U32;
use opencl_sys::*;

pub(super) fn tests() -> Vec<Test> {
    let rule = "SPIR-V, Device-Side Enqueue Instructions";
    vec![test("device_enqueue::events", rule, Since(0), events).needs(Need::DeviceEnqueue)]
}

fn events(cx: &TestContext<'_>, target: Target) -> Check {
    const PLACES: [&str; 3] =
        ["OpIsValidEvent of a user event", "OpEnqueueMarker", "OpIsValidEvent of the marker"];
    // A context keeps its default queue, so the test has one of its own.
    let context = Context::new(*cx.device())?;
    let properties = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    let _queue = context.device_queue(&[CL_QUEUE_PROPERTIES.into(), properties])?;
    let program = context.program_from_il(&assemble(named("device_events"), target))?;
    program.build("")?;
    let launch =
        Execution::in_context(cx, &context).launch(&BuiltKernel::adopt(program.kernel("device_events")?));
    launch.output("out", U32, 3).run(&NdRange::free(&[1]))?["out"]
        .expect(U32, 0, &[1_u64, 0, 1], |at| PLACES[at])
}
