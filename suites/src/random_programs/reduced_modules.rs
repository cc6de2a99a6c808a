//! The tests of the group `reduced` that only SPIR-V shows. Their kernels are in `reduced.spvasm`.

use super::SPIRV_RULE;
use crate::support::spirv::Since;
use clproof_harness::engine::{NdRange, Source};
use clproof_harness::{Need, Test};
use clproof_kernels::spirv::{assemble, section};
use clproof_reference::types::Scalar::U32;

const UNOPTIMISED: &str = "-cl-opt-disable";

pub fn tests() -> [Test; 5] {
    [
        test("untaken_return_unoptimised", UNOPTIMISED, &[1, 1]),
        test("sub_group_scans_unoptimised", UNOPTIMISED, &[1, 1]).needs(Need::SubGroups),
        test("sub_group_broadcast_unoptimised", UNOPTIMISED, &[1, 1]).needs(Need::SubGroups),
        test("struct_passed_as_a_value", "", &[0, 1, 2, 3, 0]),
        // The array's first element grows by one in each of seven rounds, and the last is written before it.
        test("private_pointer_through_a_phi", "", &[2, 2, 17, 17, 17, 17, 17, 17]),
    ]
}

/// One work-group, in which each work-item writes its word of `expected`.
fn test(name: &'static str, options: &'static str, expected: &'static [u64]) -> Test {
    let test = Test::new(format!("reduced::{name}"), SPIRV_RULE, move |cx| {
        let target = Since(0).pick(cx)?;
        let module = assemble(section(name).expect("there is such a section"), target);
        cx.case(format!("{name}, {target}"), || {
            let built = Source::spirv(module, options).build(cx)?;
            let launch = built.launch(name)?.output("data", U32, expected.len());
            let outputs = launch.run(&NdRange::of_groups(&[1], &[expected.len()]))?;
            outputs["data"].expect(U32, 0, expected, |at| format!("work-item {at}"))
        });
        Ok(())
    });
    Since(0).needed_by(test).needs(Need::WorkGroupSize(expected.len()))
}
