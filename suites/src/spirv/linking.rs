//! Modules import what others export.

use super::{named, test};
use crate::support::spirv::Since;
use clproof_harness::cl::Program;
use clproof_harness::engine::{BuiltKernel, Execution, NdRange};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::spirv::{Target, assemble};
use clproof_reference::types::Scalar::U32;

const RULE: &str = "SPIR-V, Linkage; OpenCL API, clLinkProgram";

pub(super) fn tests() -> Vec<Test> {
    let tests = [
        test("linking::objects", RULE, Since(0), objects),
        test("linking::library", RULE, Since(0), library),
        test("linking::once", RULE, Since(0), once).needs(Need::Extension("cl_khr_spirv_linkonce_odr")),
    ];
    tests.map(|test| test.needs(Need::Linker)).into()
}

fn object(cx: &TestContext<'_>, sections: &[&str], target: Target) -> Check<Program> {
    let assembly = Vec::from_iter(sections.iter().map(|name| named(name))).join("\n");
    let program = cx.program_from_il(&assemble(&assembly, target))?;
    program.compile("", &[])?;
    Ok(program)
}

fn expect_linked(cx: &TestContext<'_>, inputs: &[&Program]) -> Check {
    let kernel = BuiltKernel::adopt(cx.link("", inputs)?.kernel("importer")?);
    let outcome =
        Execution::new(cx).launch(&kernel).output("out", U32, 1).uint(20).run(&NdRange::free(&[1]))?;
    outcome["out"].expect(U32, 0, &[1000 + 3 * (20 + 1_u64)], |_| "offsets[1] + scale(20 + 1)")
}

fn objects(cx: &TestContext<'_>, target: Target) -> Check {
    let (importer, exporter) = (object(cx, &["importer"], target)?, object(cx, &["exporter"], target)?);
    cx.case("the importer first", || expect_linked(cx, &[&importer, &exporter]));
    cx.case("the exporter first", || expect_linked(cx, &[&exporter, &importer]));
    Ok(())
}

fn library(cx: &TestContext<'_>, target: Target) -> Check {
    let library = cx.link("-create-library", &[&object(cx, &["exporter"], target)?])?;
    expect_linked(cx, &[&object(cx, &["importer"], target)?, &library])
}

fn once(cx: &TestContext<'_>, target: Target) -> Check {
    let with_shared = |name| object(cx, &[name, "linked_once"], target);
    let linked = cx.link("", &[&with_shared("caller_of_linked_once")?, &with_shared("exporter")?])?;
    let launch = Execution::new(cx).launch(&BuiltKernel::adopt(linked.kernel("caller")?));
    let outcome = launch.output("out", U32, 1).uint(20).run(&NdRange::free(&[1]))?;
    outcome["out"].expect(U32, 0, &[3 * 20_u64], |_| "what the function of both modules gives for 20")
}
