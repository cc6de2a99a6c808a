//! The byte-wise kernels that the two memory suites share.

use clproof_harness::cl::{Arg, Buffer, CallError, Context, Kernel, Program, Query, Queue};
use clproof_harness::{Check, Need, TestContext};
use clproof_kernels::memory::SOURCE;
use opencl_sys::CL_DEVICE_MAX_WORK_ITEM_SIZES;

/// Some drivers compile a kernel again for each work-group size, so there is only one.
const GROUP: usize = 64;
/// The most bytes that a byte-wise kernel covers on an interpreter.
const SIMULATED_BYTES: usize = 1 << 17;

/// Whether [`invert`] can run over so many bytes. It needs a compiler, and stores of single bytes.
pub(crate) fn can_invert(cx: &TestContext<'_>, size: usize) -> Check<bool> {
    Ok(cx.has(Need::Compiler)?
        && (cx.has(Need::Version(1, 1))? || cx.has(Need::Extension("cl_khr_byte_addressable_store"))?)
        && (size <= SIMULATED_BYTES || cx.has(Need::NativeSpeed)?))
}

/// A kernel of the memory program, and the work-group size to launch it with.
pub(crate) fn kernel(context: &Context, name: &str) -> Result<(Kernel, usize), CallError> {
    kernel_of(&*context.program(SOURCE, "")?, context, name)
}

fn kernel_of(program: &Program, context: &Context, name: &str) -> Result<(Kernel, usize), CallError> {
    let kernel = program.kernel(name)?;
    let group = largest_group(context, &kernel, GROUP)?;
    Ok((kernel, group))
}

/// The largest one-dimensional work-group, up to `wanted`, that a kernel can have.
pub(crate) fn largest_group(context: &Context, kernel: &Kernel, wanted: usize) -> Result<usize, CallError> {
    let widest =
        context.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?.first().copied().unwrap_or(1);
    Ok(wanted.min(kernel.work_group_size()?).min(widest).max(1))
}

/// Has a kernel store at `to` the complement of the bytes `at`, which it loads through a `constant` pointer or a `global` one.
pub(crate) fn invert(
    context: &Context,
    queue: Queue<'_>,
    at: (&Buffer, usize),
    to: (&Buffer, usize),
    size: usize,
    constant: bool,
) -> Result<(), CallError> {
    invert_with(context, None, queue, [at, to], size, constant)
}

/// As [`invert`], with the memory program if it was `built` for the context's device elsewhere, such as in another thread.
pub(crate) fn invert_with(
    context: &Context,
    built: Option<&Program>,
    queue: Queue<'_>,
    [at, to]: [(&Buffer, usize); 2],
    size: usize,
    constant: bool,
) -> Result<(), CallError> {
    let number =
        |value: usize| Arg::value(u32::try_from(value).expect("byte-wise kernels take small buffers"));
    let (name, args) = if at.0.address() == to.0.address() {
        ("invert_in_place", vec![at.0.into(), number(at.1), number(size)])
    } else {
        (
            if constant { "invert_constant" } else { "invert" },
            vec![at.0.into(), number(at.1), to.0.into(), number(to.1), number(size)],
        )
    };
    let (kernel, group) =
        built.map_or_else(|| kernel(context, name), |built| kernel_of(built, context, name))?;
    queue.launch(&kernel, &args, &[size.next_multiple_of(group)], Some(&[group]))
}
