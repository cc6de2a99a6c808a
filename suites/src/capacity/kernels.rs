//! Programs of many kernels, and of kernels whose names are easily mistaken.

use super::refusal::Refusal;
use crate::support::kernel_test::test;
use crate::support::runtime::expect_that;
use clproof_harness::cl::Query;
use clproof_harness::engine::{Built, NdRange, Scalar, Source, isolated, together};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::capacity::{NAMED_KERNELS, step};
use opencl_sys::{CL_KERNEL_FUNCTION_NAME, CL_PROGRAM_KERNEL_NAMES, CL_PROGRAM_NUM_KERNELS};

const EVERY: &str =
    "OpenCL API, clCreateKernelsInProgram and clCreateKernel: each kernel of a program can be created";
const OWN: &str = "C99 5.2.4.1 and 6.4.2.1: names that differ in their first 31 characters are distinct, and any may be used \
                   that is neither a keyword nor reserved";
const VALUE: u32 = 12_345;

/// Names that a driver may confuse, as files or as symbols that it derives from them.
const SIMILAR: &[&[&str]] = &[
    &["scale", "Scale"],
    &["thirty_one_characters_in_all__a", "thirty_one_characters_in_all__b"],
    &["blur", "blur_workgroup", "blur_kernel", "blur_wrapper", "blur_param_0"],
];

/// Names that mean something to the host's libraries, to an assembler or in C++, but not in C99 or OpenCL C.
const FOREIGN: &[&str] =
    &["write", "rax", "entry", "open", "mmap", "new", "this", "i32", "s0", "ret", "WARP_SZ"];

pub(super) fn tests() -> Vec<Test> {
    vec![
        test("many::kernels", EVERY, many),
        test("names::similar", OWN, similar),
        test("names::foreign", OWN, foreign).hazardous(),
    ]
}

/// The key of each kernel is its index.
fn build<'a>(cx: &'a TestContext<'a>, names: &[impl AsRef<str>]) -> Check<Built<'a>> {
    let list: String =
        names.iter().enumerate().map(|(key, name)| format!("KERNEL({}, {key})\n", name.as_ref())).collect();
    Source::new(format!("{NAMED_KERNELS}{list}"), "").build(cx)
}

fn expect_runs(built: &Built<'_>, name: &str, key: usize) -> Check {
    let launch = built.launch(name)?.output("out", Scalar::U32, 1).uint(VALUE as usize);
    let expected = u64::from(step(VALUE, key as u32));
    launch.run(&NdRange::free(&[1]))?["out"]
        .expect(Scalar::U32, 0, &[expected], |_| format!("the kernel {name}"))
}

fn all_run(cx: &TestContext<'_>, names: &[&str]) -> Check {
    let built = build(cx, names)?;
    names.iter().enumerate().try_for_each(|(key, name)| expect_runs(&built, name, key))
}

fn similar(cx: &TestContext<'_>) -> Check {
    let sets: Vec<_> =
        SIMILAR.iter().map(|set| if cx.level() == Level::Quick { &set[..2] } else { set }).collect();
    together(cx, &sets, |set| set.join(", "), |some| all_run(cx, &some.concat()));
    Ok(())
}

fn foreign(cx: &TestContext<'_>) -> Check {
    let names = if cx.level() == Level::Quick { &FOREIGN[..3] } else { FOREIGN };
    together(cx, names, |name| format!("a kernel named {name}"), |some| all_run(cx, some));
    Ok(())
}

fn many(cx: &TestContext<'_>) -> Check {
    for &count in if cx.level() == Level::Quick { &[130][..] } else { &[130, 1100] } {
        let names: Vec<_> = (0..count).map(|at| format!("one_of_many_{at}")).collect();
        let check = || {
            let built = build(cx, &names)?;
            let created =
                built.kernels()?.into_iter().map(|kernel| kernel.info().string(CL_KERNEL_FUNCTION_NAME));
            expect_all(cx, "clCreateKernelsInProgram", &names, created.collect::<Result<_, _>>()?)?;
            if cx.has(Need::Version(1, 2))? {
                cx.expect_eq("CL_PROGRAM_NUM_KERNELS", count, built.info().scalar(CL_PROGRAM_NUM_KERNELS)?)?;
                let listed = built.info().string(CL_PROGRAM_KERNEL_NAMES)?;
                expect_all(
                    cx,
                    "CL_PROGRAM_KERNEL_NAMES",
                    &names,
                    listed.split(';').map(str::to_owned).collect(),
                )?;
            }
            // The name of the second is the start of many others.
            [1, count / 2, count - 1].into_iter().try_for_each(|key| expect_runs(&built, &names[key], key))
        };
        isolated(cx, format_args!("{count} kernels"), || Refusal::OF_PROGRAM.allow(cx, check()));
    }
    Ok(())
}

fn expect_all(cx: &TestContext<'_>, what: &str, declared: &[String], found: Vec<String>) -> Check {
    let missing = declared.iter().filter(|name| !found.contains(name)).count();
    let actual = format!("{} names, with {missing} missing", found.len());
    expect_that(
        cx,
        missing == 0 && found.len() == declared.len(),
        format!("{} names from {what}", declared.len()),
        actual,
    )
}
