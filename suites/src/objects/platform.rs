//! The list of platforms, and the addresses of extension functions.

use crate::support::runtime::expect_that;
use clproof_harness::cl::Platform;
use clproof_harness::{Check, Need, Test, TestContext};

/// A function of each Khronos extension that adds any and needs no other API.
const FUNCTIONS: [(&str, &str); 8] = [
    ("cl_khr_command_buffer", "clCreateCommandBufferKHR"),
    ("cl_khr_create_command_queue", "clCreateCommandQueueWithPropertiesKHR"),
    ("cl_khr_external_memory", "clEnqueueAcquireExternalMemObjectsKHR"),
    ("cl_khr_il_program", "clCreateProgramWithILKHR"),
    ("cl_khr_semaphore", "clCreateSemaphoreWithPropertiesKHR"),
    ("cl_khr_subgroups", "clGetKernelSubGroupInfoKHR"),
    ("cl_khr_suggested_local_work_size", "clGetKernelSuggestedLocalWorkSizeKHR"),
    ("cl_khr_terminate_context", "clTerminateContextKHR"),
];

const UNKNOWN: &str = "clNoSuchFunctionCLPROOF";

pub fn tests() -> Vec<Test> {
    let rule =
        "OpenCL API, clGetExtensionFunctionAddressForPlatform: NULL means that the function does not exist";
    vec![
        Test::new(
            "platform::listed",
            "OpenCL API, clGetPlatformIDs: it lists the available platforms",
            listed,
        ),
        Test::new("platform::extension_functions", rule, extension_functions).needs(Need::Version(1, 2)),
        Test::new("platform::unknown_function", rule, |cx| {
            cx.expect_eq(
                format_args!("{UNKNOWN} has an address"),
                false,
                Platform::any_has_function(UNKNOWN)?,
            )
        }),
    ]
}

fn listed(cx: &TestContext) -> Check {
    let own = Platform::all()?.into_iter().filter(|&platform| platform == cx.device().platform());
    cx.expect_eq("how often the device's platform is listed", 1, own.count())
}

fn extension_functions(cx: &TestContext) -> Check {
    let platform = cx.device().platform();
    for (extension, function) in FUNCTIONS {
        if cx.has(Need::Extension(extension))? {
            cx.case(extension, || {
                expect_that(
                    cx,
                    platform.has_function(function)?,
                    format!("an address for {function}"),
                    "NULL",
                )
            });
        }
    }
    cx.expect_eq(format_args!("{UNKNOWN} has an address"), false, platform.has_function(UNKNOWN)?)
}
