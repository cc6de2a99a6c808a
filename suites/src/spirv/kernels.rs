//! What only a whole kernel shows: built-in variables, barriers, execution modes and lasting state.

use super::{build, named, test};
use crate::support::kernel_test::random_values;
use crate::support::runtime::Convention;
use crate::support::spirv::Since;
use clproof_harness::cl::Query;
use clproof_harness::engine::{
    Built, Execution, NdRange, Object, POISON, printed_by, require_standard_output,
};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_kernels::spirv::Target;
use clproof_reference::types::Scalar::{self, U32, U64};
use opencl_sys::*;

const GROUPS: usize = 5;

pub(super) fn tests() -> Vec<Test> {
    // Each of these builds the section that its id ends with.
    let of = |id: &'static str, rule, since, body: fn(&TestContext<'_>, &Built<'_>) -> Check| {
        let section = named(id.rsplit("::").next().unwrap_or(id));
        test(id, rule, since, move |cx, target| body(cx, &build(cx, section, target)?))
    };
    let versions = "OpenCL SPIR-V Environment, Supported SPIR-V Versions";
    vec![
        of("kernels::built_ins", "OpenCL SPIR-V Environment, Built-in Variables", Since(0), built_ins),
        of("kernels::barriers", "SPIR-V, Barrier Instructions", Since(0), barriers),
        of("kernels::async_copies", "SPIR-V, OpGroupAsyncCopy", Since(0), async_copies),
        of("kernels::entry_points", "OpenCL SPIR-V Environment, Kernels", Since(0), entry_points),
        of("kernels::renamed_entry_point", "SPIR-V, OpEntryPoint and OpName", Since(0), |_, built| {
            writes(built, "renamed_entry_point", 1)
        }),
        of(
            "kernels::unknown_source",
            "OpenCL SPIR-V Environment, Source Language Encoding",
            Since(0),
            |_, built| writes(built, "unknown_source", 1),
        ),
        of(
            "decorations::aligned_variables",
            "OpenCL SPIR-V Environment, Alignment of Types",
            Since(0),
            aligned_variables,
        ),
        of("kernels::printing", "OpenCL SPIR-V Environment, Printf Operands", Since(0), printing),
        of("kernels::pipes", "SPIR-V, Pipe Instructions", Since(0), pipes).needs(Need::Pipes),
        of("memory::program_variables", "SPIR-V, OpVariable", Since(0), program_variables)
            .needs(Need::GlobalVariables),
        of("atomics::contention", "SPIR-V, Atomic Instructions", Since(0), contention)
            .needs(Need::Feature("__opencl_c_atomic_scope_device")),
        of("modes::local_size", "SPIR-V, Execution Mode: LocalSize", Since(0), local_size)
            .needs(Need::WorkGroupSize(6)),
        of("modes::local_size_by_id", "SPIR-V, Execution Mode: LocalSizeId", Since(2), local_size)
            .needs(Need::WorkGroupSize(6)),
        Since(0).needed_by(Test::new("versions::each", versions, each_version)),
    ]
}

fn one() -> NdRange {
    NdRange::of_groups(&[1], &[1])
}

fn word(at: usize) -> String {
    format!("word {at}")
}

fn size_t(cx: &TestContext<'_>) -> Check<Scalar> {
    Ok(if cx.capabilities().address_bits()? == 32 { U32 } else { U64 })
}

/// Other tests are made in one version each, and in none after 1.5.
fn each_version(cx: &TestContext<'_>) -> Check {
    for version in cx.capabilities().spirv_versions()?.into_iter().filter(|version| version.0 == 1) {
        let target = Target { address_bits: cx.capabilities().address_bits()?, minor: version.1 as u8 };
        cx.case(target, || barriers(cx, &build(cx, named("barriers"), target)?));
    }
    Ok(())
}

fn built_ins(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    const VECTORS: [&str; 8] = [
        "GlobalInvocationId",
        "GlobalSize",
        "GlobalOffset",
        "LocalInvocationId",
        "WorkgroupSize",
        "EnqueuedWorkgroupSize",
        "WorkgroupId",
        "NumWorkgroups",
    ];
    const SCALARS: [&str; 3] = ["GlobalLinearId", "LocalInvocationIndex", "WorkDim"];
    for dimensions in 1..=3 {
        let launch = built.launch("built_ins")?;
        let range = NdRange::of_groups(&[3, 2, 5][..dimensions], &launch.fit(&[4, 3, 2][..dimensions], 0)?);
        let range = NdRange { offset: Some([7, 11, 13][..dimensions].to_vec()), ..range };
        let (global, local, offset) = (range.global_size(), range.local_size(), range.global_offset());
        let linear = |id: [usize; 3], size: [usize; 3]| id[0] + size[0] * (id[1] + size[1] * id[2]);
        let mut expected = vec![None; 32 * range.items()];
        for (group, id) in range.groups().flat_map(|group| group.local_ids().map(move |id| (group, id))) {
            let position = [0, 1, 2].map(|at| group.id[at] * local[at] + id[at]);
            let own = [0, 1, 2].map(|at| position[at] + offset[at]);
            let scalars = [linear(position, global), linear(id, local), dimensions];
            let values = [own, global, offset, id, local, local, group.id, range.group_counts(), scalars];
            expected[32 * scalars[0]..]
                .iter_mut()
                .zip(values.concat())
                .for_each(|(slot, value)| *slot = Some(value as u64));
        }
        let place = |at: usize| match VECTORS.get(at % 32 / 3) {
            Some(name) => format!("{name}.{} of work-item {}", at % 32 % 3, at / 32),
            None => format!("{} of work-item {}", SCALARS[at % 32 % 3], at / 32),
        };
        let size_t = size_t(cx)?;
        cx.case(&range, || {
            launch.output("out", size_t, expected.len()).run(&range)?["out"]
                .expect(size_t, 0, &expected, place)
        });
    }
    Ok(())
}

fn barriers(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let launch = built.launch("barriers")?;
    let size = launch.fit(&[96], 4)?[0];
    let values = random_values(&mut cx.rng(), U32, GROUPS * size);
    let expected: Vec<_> =
        (0..values.len()).map(|at| values[at - at % size + (size - at % size) % size]).collect();
    let launch = launch
        .output("out", U32, values.len())
        .output("between", U32, values.len())
        .input(U32, &values)
        .local(4 * size);
    launch.run(&NdRange::of_groups(&[GROUPS], &[size]))?["out"].expect(U32, 0, &expected, word)
}

fn async_copies(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let launch = built.launch("async_copies")?;
    let size = launch.fit(&[24], 4)?[0];
    let (values, poison) = (random_values(&mut cx.rng(), U32, 2 * GROUPS * size), U32.load(&[POISON; 4]));
    let copied = |item: usize| [(values[2 * item] + (item % size) as u64) & U32.mask(), poison, poison];
    let expected: Vec<_> = (0..GROUPS * size).flat_map(copied).collect();
    let launch = launch.output("out", U32, expected.len()).input(U32, &values).local(4 * size);
    launch.run(&NdRange::of_groups(&[GROUPS], &[size]))?["out"].expect(U32, 0, &expected, word)
}

fn contention(_: &TestContext<'_>, built: &Built<'_>) -> Check {
    const ITEMS: u64 = 1 << 14;
    let launch = built.launch("contention")?.memory("cells", U32, &[0; 4]).memory(
        "tickets",
        U32,
        &vec![0; ITEMS as usize],
    );
    let outcome = launch.run(&NdRange::free(&[ITEMS as usize]))?;
    let instructions = ["OpAtomicIIncrement", "OpAtomicIAdd", "OpAtomicUMax", "OpAtomicCompareExchange"];
    outcome["cells"]
        .expect(U32, 0, &[ITEMS, ITEMS * (ITEMS - 1) / 2, ITEMS - 1, 3 * ITEMS], |at| instructions[at])?;
    outcome["tickets"].expect(U32, 0, &vec![1_u64; ITEMS as usize], |at| {
        format!("how often OpAtomicIIncrement returned {at}")
    })
}

fn writes(built: &Built<'_>, kernel: &str, value: u64) -> Check {
    let outcome = built.launch(kernel)?.output("out", U32, 1).run(&one())?;
    outcome["out"].expect(U32, 0, &[value], |_| format!("the kernel {kernel}"))
}

fn entry_points(_: &TestContext<'_>, built: &Built<'_>) -> Check {
    ["entry_points", "second", "entry"]
        .into_iter()
        .zip(1..)
        .try_for_each(|(name, value)| writes(built, name, value))
}

fn aligned_variables(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let convention =
        Convention::new("the decoration only declares an alignment, but compilers ask for one with it");
    let size_t = size_t(cx)?;
    let addresses =
        built.launch("aligned_variables")?.output("out", size_t, 3).run(&one())?["out"].values(size_t, 0, 3);
    for (class, address) in ["Function", "Workgroup", "UniformConstant"].into_iter().zip(addresses) {
        let what = format!("the address modulo 128 of a {class} variable with Alignment 128");
        convention.check(cx, || cx.expect_eq(what, 0, address % 128));
    }
    Ok(())
}

fn program_variables(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let (execution, kernel) = (Execution::new(cx), built.kernel("program_variables")?);
    for expected in [[0_u64, 41], [41, 42]] {
        execution.launch(&kernel).output("out", U32, 2).run(&one())?["out"]
            .expect(U32, 0, &expected, word)?;
    }
    Ok(())
}

fn printing(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let launch = built.launch("printing")?.output("out", U32, 1).uint(255);
    let run = || {
        let outcome = launch.run(&one())?;
        cx.case("", || outcome["out"].expect(U32, 0, &[0_u64], |_| "what printf returned"));
        Ok(())
    };
    let [_, printed] = printed_by(cx, run)?;
    // The stream is the driver's choice, but it is the same as for OpenCL C.
    if printed.is_empty() {
        require_standard_output(cx)?;
    }
    cx.expect_eq("what printf gave", "-255 0xff 1.50 3,-4\n", &printed).harms(Harm::WrongResult)
}

fn pipes(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let execution = Execution::new(cx);
    let pipe = execution.add(Object::pipe(4, 6))?;
    for (name, expected) in [("pipes", &[0_u64, 1][..]), ("take", &[1, 2, 3, 4, 4, 6])] {
        let launch = execution.launch(&built.kernel(name)?).object(&pipe).output("out", U32, expected.len());
        launch.run(&one())?["out"]
            .expect(U32, 0, expected, |at| format!("word {at} of the kernel {name}"))?;
    }
    Ok(())
}

/// A required size is reported, and a hint is not.
fn local_size(cx: &TestContext<'_>, built: &Built<'_>) -> Check {
    let size_t = size_t(cx)?;
    for (name, required, local) in [("local_size", [2, 1, 3], [2, 1, 3]), ("hinted", [0; 3], [1; 3])] {
        let launch = built.launch(name)?.output("out", size_t, 3);
        let reported = launch.kernel().array::<usize>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE)?;
        cx.case(name, || cx.expect_eq("CL_KERNEL_COMPILE_WORK_GROUP_SIZE", &required[..], &reported));
        let outcome = launch.run(&NdRange::of_groups(&[1; 3], &local))?;
        outcome["out"].expect(size_t, 0, &local.map(|size| size as u64), |at| {
            format!("WorkgroupSize.{at} of {name}")
        })?;
    }
    Ok(())
}
