//! Work-items: who they are, and what they do together.

mod async_copy;
mod barriers;
mod census;
mod collective_table;
mod collectives;
mod early_return;
mod ids;
mod local_memory;
mod teams;

use crate::support::kernel_test::Language;
use clproof_harness::cl::{Query, Version};
use clproof_harness::{Check, Suite, TestContext, skip};
use opencl_sys::CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT;

pub(crate) fn suite() -> Suite {
    let groups = [
        census::tests(),
        ids::tests(),
        early_return::tests(),
        barriers::tests(),
        local_memory::tests(),
        async_copy::tests(),
        collectives::tests(),
    ];
    Suite::new("work_items", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}

/// Whether programs in the device's newest language may have non-uniform work-groups.
fn has_non_uniform_groups(cx: &TestContext<'_>, language: &Language) -> Check<bool> {
    let optional = cx.device().version()? >= Version(3, 0);
    Ok(language.newest >= Version(2, 0)
        && (!optional || cx.device().scalar::<u32>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT)? != 0))
}

fn require_non_uniform_groups(cx: &TestContext<'_>, language: &Language) -> Check {
    if has_non_uniform_groups(cx, language)? { Ok(()) } else { skip("needs non-uniform work-groups") }
}
