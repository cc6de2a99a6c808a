//! What kernels say of themselves, their parameters and their work-groups.

use crate::support::kernel_test::Dialect;
use crate::support::output::{expect_stored, output, output_of, stored};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::names::{ARGUMENT_QUALIFIERS, TYPE_QUALIFIERS};
use clproof_harness::cl::code_name;
use clproof_harness::cl::{Arg, Ask, CallError, Kernel, Program, Query};
use clproof_harness::engine::{Built, Execution, NdRange, Source};
use clproof_harness::{Check, Need, Test, TestContext, skip};
use clproof_kernels::runtime::{IDLE_IMAGES, PARAMETERS, SIGNATURES, SUB_GROUPS};
use opencl_sys::*;

/// Each kernel of `signatures.cl` in the order of names, its parameters, and its attributes.
const KERNELS: [(&str, u32, &[&str]); 4] = [
    ("bare", 0, &[]),
    ("hinted", 1, &["work_group_size_hint(4,1,1)", "vec_type_hint(float4)"]),
    ("locals", 4, &[]),
    ("required", 1, &["reqd_work_group_size(2,3,4)"]),
];

const GLOBAL: u32 = CL_KERNEL_ARG_ADDRESS_GLOBAL;
const PRIVATE: u32 = CL_KERNEL_ARG_ADDRESS_PRIVATE;
const CONST: u64 = CL_KERNEL_ARG_TYPE_CONST as u64;
const RESTRICT: u64 = CL_KERNEL_ARG_TYPE_RESTRICT as u64;
const VOLATILE: u64 = CL_KERNEL_ARG_TYPE_VOLATILE as u64;

/// The name, type, address space and qualifiers of each parameter of `parameters`.
const DECLARED: [(&str, &str, u32, u64); 12] = [
    ("plain", "int*", GLOBAL, 0),
    ("constant_data", "float4*", GLOBAL, CONST),
    ("changing", "uint*", GLOBAL, VOLATILE),
    ("alone", "char*", GLOBAL, RESTRICT),
    ("fixed", "int*", GLOBAL, 0),
    ("table", "short*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CONST),
    ("scratch", "uint*", CL_KERNEL_ARG_ADDRESS_LOCAL, 0),
    ("small", "uchar", PRIVATE, 0),
    ("number", "int", PRIVATE, 0),
    ("wide", "float8", PRIVATE, 0),
    ("whole", "record", PRIVATE, 0),
    ("everything", "record*", GLOBAL, CONST | VOLATILE | RESTRICT),
];

pub fn tests() -> Vec<Test> {
    let arg_info =
        "OpenCL API, clGetKernelArgInfo: with -cl-kernel-arg-info it describes each parameter as declared";
    let local = "OpenCL API, CL_KERNEL_LOCAL_MEM_SIZE: it includes local variables, and local arguments at the size set";
    let required = "OpenCL C, reqd_work_group_size and work_group_size_hint: the first is required, the second only a hint";
    let suggested = "OpenCL API, clGetKernelSuggestedLocalWorkSize: it gives a size that a launch can have";
    vec![
        Test::new(
            "kernel::info",
            "OpenCL API, clCreateKernelsInProgram and clGetKernelInfo: a kernel for each __kernel function",
            info,
        ),
        Test::new("kernel::arg_info", arg_info, parameters).needs(Need::Version(1, 2)),
        Test::new("kernel::arg_info_among_others", arg_info, among_others).needs(Need::Version(1, 2)),
        Test::new("kernel::image_arg_info", arg_info, image_parameters)
            .needs(Need::Version(1, 2))
            .needs(Need::Images),
        Test::new("kernel::work_group_info", "OpenCL API, clGetKernelWorkGroupInfo", work_group_info),
        Test::new("kernel::local_mem_size", local, local_mem_size),
        Test::new("kernel::required_size", required, required_size),
        Test::new(
            "kernel::sub_group_info",
            "OpenCL API, clGetKernelSubGroupInfo: it gives the sub-groups that a launch has",
            sub_group_info,
        )
        .needs(Need::SubGroups),
        Test::new("kernel::suggested_size", suggested, |cx| {
            suggestions(cx, |kernel, global| cx.queue().suggested_local_size(kernel, global))
        })
        .needs(Need::Version(3, 1)),
        Test::new("kernel::suggested_size_khr", suggested, |cx| {
            suggestions(cx, |kernel, global| cx.queue().suggested_local_size_khr(kernel, global))
        })
        .needs(Need::Functions("cl_khr_suggested_local_work_size")),
    ]
}

pub fn signatures<'a>(cx: &'a TestContext<'a>) -> Check<Built<'a>> {
    Source::new(SIGNATURES, "").build_once(cx)
}

fn info(cx: &TestContext) -> Check {
    let (program, names): (&Program, _) = (&*signatures(cx)?, KERNELS.map(|kernel| kernel.0));
    let mut kernels = Vec::new();
    for kernel in program.kernels()? {
        let name = kernel.info().string(CL_KERNEL_FUNCTION_NAME)?;
        kernels.push((name, kernel));
    }
    kernels.sort_by(|a, b| a.0.cmp(&b.0));
    cx.expect_eq(
        "the kernels",
        &names[..],
        &kernels.iter().map(|kernel| kernel.0.as_str()).collect::<Vec<_>>(),
    )?;
    let has_1_2 = cx.has(Need::Version(1, 2))?;
    for ((name, parameters, attributes), (_, kernel)) in KERNELS.into_iter().zip(&kernels) {
        cx.case(name, || {
            let info = kernel.info();
            let answers = Answers::of(cx, &info);
            answers.text(named!(CL_KERNEL_FUNCTION_NAME), name);
            answers.value(named!(CL_KERNEL_NUM_ARGS), parameters);
            answers.handles(named!(CL_KERNEL_CONTEXT), "its context", &[cx.address()]);
            answers.handles(named!(CL_KERNEL_PROGRAM), "its program", &[program.address()]);
            if has_1_2 {
                answers.text_judged(named!(CL_KERNEL_ATTRIBUTES), |text| {
                    let packed: String = text.split_whitespace().collect();
                    let all = attributes.iter().all(|attribute| packed.contains(attribute));
                    expect_that(cx, all, attributes.join(" "), format!("{text:?}"))
                });
            }
            Ok(())
        });
    }
    if has_1_2 {
        let info = program.info();
        let answers = Answers::of(cx, &info);
        answers.value(named!(CL_PROGRAM_NUM_KERNELS), KERNELS.len());
        answers.text_judged(named!(CL_PROGRAM_KERNEL_NAMES), |text| {
            let mut listed: Vec<_> = text.split(';').collect();
            listed.sort_unstable();
            cx.expect_eq("", &names[..], &listed)
        });
    }
    cx.case("a function that is no kernel", || {
        cx.expect_refusal(|| program.kernel("no_kernel"), &[CL_INVALID_KERNEL_NAME])
    });
    Ok(())
}

fn expect_parameter(
    cx: &TestContext,
    kernel: &Kernel,
    index: u32,
    parameter: (&str, &str, u32, u64),
    access: u32,
) {
    let (name, type_name, space, qualifiers) = parameter;
    cx.case(name, || {
        let info = kernel.arg_info(index);
        let answers = Answers::of(cx, &info);
        answers.text(named!(CL_KERNEL_ARG_NAME), name);
        answers.text(named!(CL_KERNEL_ARG_TYPE_NAME), type_name);
        answers.named(named!(CL_KERNEL_ARG_ADDRESS_QUALIFIER), ARGUMENT_QUALIFIERS, space);
        answers.named(named!(CL_KERNEL_ARG_ACCESS_QUALIFIER), ARGUMENT_QUALIFIERS, access);
        // OpenCL 1.2 leaves open whether a parameter that is itself const counts.
        if cx.has(Need::Version(2, 0))? || !["fixed", "number"].contains(&name) {
            answers.named(named!(CL_KERNEL_ARG_TYPE_QUALIFIER), TYPE_QUALIFIERS, qualifiers);
        }
        Ok(())
    });
}

fn parameters(cx: &TestContext) -> Check {
    let kernel = cx.program(PARAMETERS, "-cl-kernel-arg-info")?.kernel("parameters")?;
    for (index, parameter) in (0..).zip(DECLARED) {
        expect_parameter(cx, &kernel, index, parameter, CL_KERNEL_ARG_ACCESS_NONE);
    }
    Ok(())
}

/// The program also has kernels with attributes, and one with no parameters.
fn among_others(cx: &TestContext) -> Check {
    let kernel = cx.build(SIGNATURES, "-cl-kernel-arg-info")?.kernel("locals")?;
    expect_parameter(cx, &kernel, 3, ("last", "uint", PRIVATE, 0), CL_KERNEL_ARG_ACCESS_NONE);
    Ok(())
}

fn image_parameters(cx: &TestContext) -> Check {
    let kernel = cx.program(IDLE_IMAGES, "-cl-kernel-arg-info")?.kernel("idle_images")?;
    expect_parameter(cx, &kernel, 0, ("from", "image2d_t", GLOBAL, 0), CL_KERNEL_ARG_ACCESS_READ_ONLY);
    expect_parameter(cx, &kernel, 1, ("to", "image2d_t", GLOBAL, 0), CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
    expect_parameter(cx, &kernel, 2, ("sampler", "sampler_t", PRIVATE, 0), CL_KERNEL_ARG_ACCESS_NONE);
    Ok(())
}

fn work_group_info(cx: &TestContext) -> Check {
    let most: usize = cx.device().scalar(CL_DEVICE_MAX_WORK_GROUP_SIZE)?;
    for (name, required) in [("hinted", [0usize; 3]), ("required", [2, 3, 4])] {
        cx.case(name, || {
            let kernel = signatures(cx)?.kernel(name)?;
            let answers = Answers::of(cx, &*kernel);
            answers.array(named!(CL_KERNEL_COMPILE_WORK_GROUP_SIZE), &required);
            answers.judged(named!(CL_KERNEL_WORK_GROUP_SIZE), |id| {
                let size: usize = kernel.scalar(id)?;
                expect_that(cx, (1..=most).contains(&size), format!("1 to {most}"), size)
            });
            answers.judged(named!(CL_KERNEL_LOCAL_MEM_SIZE), |id| Ok(kernel.scalar::<u64>(id).map(drop)?));
            if cx.has(Need::Version(1, 1))? {
                answers.judged(named!(CL_KERNEL_PRIVATE_MEM_SIZE), |id| {
                    Ok(kernel.scalar::<u64>(id).map(drop)?)
                });
                answers.judged(named!(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), |id| {
                    if kernel.scalar::<usize>(id)? == 0 {
                        cx.warn("a multiple of 0 is no use as a hint");
                    }
                    Ok(())
                });
            }
            Ok(())
        });
    }
    Ok(())
}

fn local_mem_size(cx: &TestContext) -> Check {
    let kernel = signatures(cx)?.kernel("locals")?;
    let expect = |name: &str, least: u64| {
        cx.case(name, || {
            let size = kernel.local_mem_size()?;
            expect_that(cx, size >= least, format!("{least} bytes or more"), size)
        })
    };
    expect("a local array", 128);
    kernel.set_arg(1, &Arg::Local(256))?;
    expect("and an argument", 128 + 256);
    kernel.set_arg(2, &Arg::Local(512))?;
    expect("and two arguments", 128 + 256 + 512);
    let with_both = kernel.local_mem_size()?;
    kernel.set_arg(2, &Arg::Local(16))?;
    let smaller = kernel.local_mem_size()?;
    expect_that(
        cx,
        smaller <= with_both,
        format!("at most {with_both} bytes with a smaller argument"),
        smaller,
    )
}

fn required_size(cx: &TestContext) -> Check {
    let program = signatures(cx)?;
    cx.case("a hint of 4, launched in groups of 1", || {
        expect_stored(program.launch("hinted")?.with(output(4)), &NdRange::of_groups(&[4], &[1]), &[2; 4])
    });
    cx.case("2 x 3 x 4 required", || {
        let (kernel, most) =
            (program.kernel("required")?, cx.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?);
        if kernel.work_group_size()? < 24 || most.iter().zip([2, 3, 4]).any(|(&most, needed)| most < needed) {
            return skip("needs work-groups of 2 x 3 x 4");
        }
        let launch = Execution::new(cx).launch(&kernel).with(output(3));
        expect_stored(launch, &NdRange::of_groups(&[2, 2, 1], &[2, 3, 4]), &[2, 3, 4])
    });
    Ok(())
}

fn sub_group_info(cx: &TestContext) -> Check {
    let kernel =
        Source::new(SUB_GROUPS, Dialect::newest(cx)?[0].options()).build_once(cx)?.kernel("sub_groups")?;
    let widths = cx.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
    let most = kernel.work_group_size()?.min(widths[0]);
    let launched = |local: &[usize]| {
        stored(Execution::new(cx).launch(&kernel).with(output(2)), &NdRange::of_groups(&[], local))
    };
    for local in [vec![most.min(64)], vec![(most / 2).clamp(1, 24), most.min(widths[1]).min(2)]] {
        cx.case(format_args!("a work-group of {local:?}"), || {
            let (seen, info) = (launched(&local)?, kernel.sub_group_info(&local));
            let answers = Answers::of(cx, &info);
            answers.value(named!(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), seen[0] as usize);
            answers.value(named!(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), seen[1] as usize);
            Ok(())
        });
    }
    let info = kernel.sub_group_info(&[]);
    let answers = Answers::of(cx, &info);
    answers.value(named!(CL_KERNEL_COMPILE_NUM_SUB_GROUPS), 0usize);
    answers.judged(named!(CL_KERNEL_MAX_NUM_SUB_GROUPS), |id| {
        let count: usize = info.scalar(id)?;
        expect_that(cx, count >= 1, "1 or more", count)
    });
    cx.case("CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT of 1", || {
        let ask = Ask::value(size_of::<[usize; 3]>());
        let answer = kernel.sub_group_info(&[1]).ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, ask);
        expect_that(cx, answer.code == CL_SUCCESS, "CL_SUCCESS", code_name(answer.code))
            .map_err(|stop| stop.after("the code"))?;
        let local: [usize; 3] = bytemuck::pod_read_unaligned(&answer.bytes);
        expect_that(
            cx,
            (1..=most).contains(&local[0]) && local[1..] == [1, 1],
            "one dimension",
            format!("{local:?}"),
        )?;
        cx.expect_eq("the sub-groups of such a launch", 1, launched(&local[..1])?[1])
    });
    Ok(())
}

fn suggestions(
    cx: &TestContext,
    suggest: impl Fn(&Kernel, &[usize]) -> Result<Vec<usize>, CallError>,
) -> Check {
    let kernel = signatures(cx)?.kernel("hinted")?;
    kernel.set_args(&[Arg::Null])?;
    if let Err(error) = suggest(&kernel, &[1])
        && error.is_unknown_to_loader()
    {
        return skip(format!("the OpenCL loader has no {}", error.call));
    }
    for global in [64, 97, 6000] {
        cx.case(format_args!("{global} work-items"), || {
            let mut suggested = Ok(Vec::new());
            let seen = output_of(cx, global, |out| {
                kernel.set_args(&[out.into()])?;
                suggested = suggest(&kernel, &[global]);
                cx.queue().launch(&kernel, &[], &[global], None)
            })?;
            let local = suggested?[0];
            // The kernel stores its local size plus one.
            if local + 1 != seen[0] as usize {
                cx.warn(format_args!(
                    "{local} is suggested, and a launch with no local size has {}",
                    seen[0] - 1
                ));
            }
            let fits = local <= kernel.work_group_size()? && global.is_multiple_of(local);
            expect_that(cx, fits, "a work-group size that divides the global size", local)
        });
    }
    Ok(())
}
