//! Queues on the device, and kernels that enqueue kernels.

mod children;
mod queues;

use clproof_harness::cl::{CallError, Context, DeviceQueue, Query};
use clproof_harness::{Check, Need, Suite, Test, TestContext};
use opencl_sys::*;

const ON_DEVICE: u64 = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
const DEFAULT: u64 = ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;

pub(crate) fn suite() -> Suite {
    Suite::new("device_enqueue", children::tests().into_iter().chain(queues::tests()))
        .known_defects(include_str!("known_defects.yaml"))
}

/// A test that needs queues on the device. It gets a context of its own, which keeps its default queue.
fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext<'_>, &Context) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, move |cx| body(cx, &Context::new(*cx.device())?))
        .needs(Need::Version(2, 0))
        .needs(Need::DeviceEnqueue)
}

fn device_queue(context: &Context, properties: u64) -> Result<DeviceQueue, CallError> {
    context.device_queue(&[CL_QUEUE_PROPERTIES.into(), properties])
}

fn has_two_queues(cx: &TestContext<'_>) -> Check<bool> {
    Ok(cx.device().scalar::<u32>(CL_DEVICE_MAX_ON_DEVICE_QUEUES)? >= 2)
}
