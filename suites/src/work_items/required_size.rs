//! `cl_intel_required_subgroup_size`: a kernel has the sub-groups that it asks for.

use super::collective_table::Calls;
use crate::support::collectives::{Scope, judge};
use crate::support::kernel_test::{Dialect, Template, test};
use crate::support::runtime::answers::{Answers, named};
use clproof_harness::cl::Query;
use clproof_harness::engine::Built;
use clproof_harness::{Check, Harm, Harms, Level, Need, Stop, Test, TestContext, skip};
use clproof_kernels::execution::COLLECTIVES;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use opencl_sys::*;

const EXTENSION: &str = "cl_intel_required_subgroup_size";
/// A device may list thousands of sizes.
const MAX_SIZES: usize = 12;

pub fn tests() -> Vec<Test> {
    let rule = "cl_intel_required_subgroup_size: get_max_sub_group_size() and the kernel's queries give the size of the attribute";
    let test = test("sub_group::required_size", rule, sizes);
    vec![test.needs(Need::Extension(EXTENSION)).needs(Need::SubGroupFunctions).needs(Need::Version(2, 1))]
}

/// The powers of two come first. `quick` takes the least and the greatest of those, one between, and one other size.
fn chosen(listed: &[usize], level: Level) -> Vec<usize> {
    // `device_info` reports a size of 0.
    let usable = listed.iter().copied().filter(|size| (1..=128).contains(size));
    let (mut powers, others): (Vec<_>, Vec<_>) = usable.partition(|size| size.is_power_of_two());
    powers.sort_unstable();
    if level > Level::Quick || powers.len() < 3 {
        return powers.into_iter().chain(others).take(MAX_SIZES).collect();
    }
    [0, powers.len() / 2, powers.len() - 1]
        .map(|at| powers[at])
        .into_iter()
        .chain(others.first().copied())
        .collect()
}

fn sizes(cx: &TestContext<'_>) -> Check {
    let mut calls = Calls::new(cx.capabilities(), Scalar::U32, false);
    calls.sub_group()?;
    calls.parts.retain(|part| part.model.argument.width == 1);
    let template = || {
        Ok::<_, Stop>(
            Template::new(COLLECTIVES, Dialect::newest(cx)?[0]).define("CELL", 4).define("SUB_GROUPS", 1),
        )
    };
    cx.case("no attribute", || expect_queries(cx, &template()?.source::<()>(&[]).build(cx)?, 0));
    for size in chosen(&cx.device().array(CL_DEVICE_SUB_GROUP_SIZES_INTEL)?, cx.level()) {
        cx.case(format_args!("the size {size}"), || {
            let attribute = format!("__attribute__((intel_reqd_sub_group_size({size})))");
            let built = match template()?.define("ATTRIBUTES", attribute).source(&calls.parts).build(cx) {
                Err(Stop::Fail(failure)) if failure.is_refusal_with(&[CL_BUILD_PROGRAM_FAILURE]) => {
                    cx.warn(format_args!(
                        "a kernel does not compile with the listed size {size}, which the extension allows"
                    ));
                    return skip("the kernel does not compile with this size");
                }
                built => built?,
            };
            expect_queries(cx, &built, size)?;
            for wanted in [2 * size, 2 * size + size.div_ceil(2)] {
                let range = NdRange::of_groups(&[12], &built.launch("collectives")?.fit(&[wanted], 8)?);
                cx.case(&range, || {
                    let widest = judge(cx, &built, Scope::SubGroup, 4, &range, &calls.parts)?;
                    cx.expect_eq("get_max_sub_group_size()", size, widest).harms(Harm::WrongResult)
                });
            }
            Ok(())
        });
    }
    Ok(())
}

/// `size` is that of the attribute, or 0.
fn expect_queries(cx: &TestContext<'_>, built: &Built<'_>, size: usize) -> Check {
    let kernel = built.kernel("collectives")?;
    Answers::of(cx, &kernel.sub_group_info(&[])).value(named!(CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL), size);
    if size == 0 {
        // Any amount is right.
        Answers::of(cx, &*kernel)
            .judged(named!(CL_KERNEL_SPILL_MEM_SIZE_INTEL), |id| Ok(kernel.scalar::<u64>(id).map(drop)?));
    } else if 2 * size <= kernel.work_group_size()? {
        Answers::of(cx, &kernel.sub_group_info(&[2 * size]))
            .value(named!(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), size);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_of_many_sizes_are_tried() {
        assert_eq!(chosen(&Vec::from_iter(0..4096), Level::Quick), [1, 16, 128, 3]);
        assert_eq!(chosen(&Vec::from_iter(0..4096), Level::Full).len(), MAX_SIZES);
        assert_eq!(chosen(&[32, 16], Level::Quick), [16, 32]);
    }
}
