//! What the two memory suites share: the byte-wise kernels, and the limits that decide what can be asked.

use clproof_harness::cl::{Arg, Buffer, CallError, Context, Kernel, Query, Queue, Version};
use opencl_sys::{CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_MAX_WORK_ITEM_SIZES, CL_DEVICE_PROFILE};

/// Some drivers compile a kernel again for each work-group size, so there is only one.
const GROUP: usize = 64;
/// The most bytes that a byte-wise kernel covers on an interpreter.
const SIMULATED_BYTES: usize = 1 << 17;

pub(crate) struct Limits {
    pub version: Version,
    pub has_64_bit_types: bool,
    pub constant_size: u64,
    /// Whether a kernel can be built that stores single bytes.
    stores_bytes: bool,
    simulator: bool,
}

impl Limits {
    pub fn of(context: &Context) -> Result<Self, CallError> {
        let device = context.device();
        let version = device.version()?;
        Ok(Self {
            version,
            has_64_bit_types: device.string(CL_DEVICE_PROFILE)? == "FULL_PROFILE"
                || device.has_extension("cles_khr_int64")?,
            constant_size: device.max_constant_buffer_size(1)?,
            stores_bytes: device.scalar::<u32>(CL_DEVICE_COMPILER_AVAILABLE)? != 0
                && (version >= Version(1, 1) || device.has_extension("cl_khr_byte_addressable_store")?),
            simulator: device.is_simulator()?,
        })
    }

    /// Whether [`invert`] can run over so many bytes.
    pub fn runs_kernel_over(&self, size: usize) -> bool {
        self.stores_bytes && !(self.simulator && size > SIMULATED_BYTES)
    }
}

/// A kernel of the memory program, and the work-group size to launch it with.
pub(crate) fn kernel(context: &Context, name: &str) -> Result<(Kernel, usize), CallError> {
    let kernel = context.program(clproof_kernels::memory::SOURCE, "")?.kernel(name)?;
    let widest =
        context.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?.first().copied().unwrap_or(1);
    let group = GROUP.min(kernel.work_group_size()?).min(widest).max(1);
    Ok((kernel, group))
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
    let (kernel, group) = kernel(context, name)?;
    queue.launch(&kernel, &args, &[size.next_multiple_of(group)], Some(&[group]))
}
