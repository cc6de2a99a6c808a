//! Specialization constants take the values that the host sets, and otherwise keep their defaults.

use super::{named, test};
use crate::support::kernel_test::random_values;
use crate::support::spirv::Since;
use clproof_harness::engine::{BuiltKernel, Execution, NdRange, Outcome};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::spirv::generated::{self, CELL};
use clproof_kernels::spirv::{Target, assemble};
use clproof_reference::types::Scalar::{U8, U32};

const RULE: &str = "SPIR-V, Specialization; OpenCL API, clSetProgramSpecializationConstant";

pub(super) fn tests() -> Vec<Test> {
    let tests = [
        test("specialization::each_type", RULE, Since(0), each_type),
        test("specialization::uses", RULE, Since(0), uses),
    ];
    tests.map(|test| test.needs(Need::Version(2, 2))).into()
}

/// Runs a kernel whose only argument is an output of so many bytes.
fn run<'a>(
    cx: &'a TestContext<'a>,
    module: &[u8],
    name: &str,
    values: &[(u32, Vec<u8>)],
    size: usize,
) -> Check<Outcome<'a>> {
    let program = cx.program_from_il(module)?;
    values.iter().try_for_each(|(id, value)| program.specialize(*id, value))?;
    program.build("")?;
    let launch = Execution::new(cx).launch(&BuiltKernel::adopt(program.kernel(name)?));
    launch.output("out", U8, size).run(&NdRange::free(&[1]))
}

/// One program sets the constants in even places, and another those in odd ones.
fn each_type(cx: &TestContext<'_>, target: Target) -> Check {
    let (types, mut rng) = (cx.capabilities().types()?, cx.rng());
    let module = assemble(&generated::constants(&types), target);
    let values: Vec<_> = types.iter().map(|&of| random_values(&mut rng, of, 1)[0]).collect();
    for parity in [0, 1] {
        let set =
            (parity..types.len()).step_by(2).map(|slot| (slot as u32, types[slot].pack(&[values[slot]])));
        let outcome = run(cx, &module, "constants", &Vec::from_iter(set), types.len() * CELL)?;
        for (slot, &of) in types.iter().enumerate() {
            let (value, which) =
                if slot % 2 == parity { (values[slot], "set") } else { (of.from_whole(7), "not set") };
            let place = |_| format!("a {of} that was {which}");
            cx.case("", || outcome["out"].expect(of, slot * CELL / of.size(), &[value], place));
        }
    }
    Ok(())
}

/// A Boolean is set with one byte, and is true unless that is 0.
fn uses(cx: &TestContext<'_>, target: Target) -> Check {
    const PLACES: [&str; 4] =
        ["OpSpecConstantTrue", "OpSpecConstantFalse", "OpSpecConstantComposite", "OpSpecConstantOp"];
    let module = assemble(named("specialized_uses"), target);
    let set = [(1, vec![0]), (2, vec![0x40]), (4_000_000_000, U32.pack(&[5]))];
    for (what, values, expected) in
        [("defaults", &[][..], [1_u64, 0, 3, 9]), ("all set", &set, [0, 1, 5, 25])]
    {
        cx.case(what, || {
            let out = &run(cx, &module, "specialized_uses", values, 64)?["out"];
            cx.case("", || out.expect(U32, 0, &expected, |at| PLACES[at]));
            out.expect(U32, 4 + expected[2] as usize, &[77_u64], |_| "the word after an array of that length")
        });
    }
    Ok(())
}
