//! Builds a plan within the device's limits, and enqueues it.

use super::Kernels;
use crate::support::footprint::{Footprint, allocated};
use clproof_harness::cl::{Arg, Buffer, Context, Device, Kernel, Query, Queue};
use clproof_harness::{Check, Failure, Kind, skip};
use clproof_kernels::fft::{self, Plan, Style, Target};
use clproof_reference::fft::{Image, Precision, Problem, Side, judging_bytes};
use opencl_sys::*;

/// More would leave a GPU too few groups at a time; and a CPU then runs the plans that GPUs do.
const MAX_SHARED_BYTES: usize = 48 << 10;
/// Some compilers take a few bytes of local memory for themselves.
const RESERVED_LOCAL_BYTES: usize = 64;
/// A slice and its scratch stay in a processor's last cache.
const CPU_SLICE_BYTES: usize = 2 << 20;
/// On a GPU, slices just bound the scratch memory: small ones lose more between launches than the
/// cache gives back.
const GPU_SLICE_BYTES: usize = 1 << 30;

impl Kernels {
    /// The faster kind for a device.
    pub(super) fn suiting(device: &Device) -> Check<Self> {
        let has_vectors = native_vector_bytes(device) >= 16;
        Ok(if device.is_cpu()? && has_vectors { Self::Vectors } else { Self::Groups })
    }

    /// All that the device offers kernels of this kind.
    pub(super) fn target(self, device: &Device) -> Check<Target> {
        let sizes = device.bytes(CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
        let along_x = sizes.first_chunk().map_or(1, |&first| usize::from_ne_bytes(first));
        let local = usize::try_from(device.scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)?).unwrap_or(usize::MAX);
        if local < Target::LEAST_LOCAL_BYTES {
            return skip(format!("needs 1 KiB of local memory; the device has {local} bytes"));
        }
        let (style, local) = match self {
            Self::Groups => (Style::Groups, local.min(MAX_SHARED_BYTES)),
            Self::Vectors => (
                Style::Vectors { bytes: native_vector_bytes(device).clamp(16, 64).next_power_of_two() },
                local,
            ),
        };
        Ok(Target {
            style,
            group_size: device.scalar::<usize>(CL_DEVICE_MAX_WORK_GROUP_SIZE)?.min(along_x).max(1),
            local_bytes: (local - RESERVED_LOCAL_BYTES).max(Target::LEAST_LOCAL_BYTES),
            slice_bytes: if device.is_cpu()? { CPU_SLICE_BYTES } else { GPU_SLICE_BYTES },
            pair_batches: true,
        })
    }
}

/// OpenCL 1.0 lacks the query.
fn native_vector_bytes(device: &Device) -> usize {
    device.scalar::<u32>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT).map_or(0, |width| 4 * width as usize)
}

/// Skips a problem that the device cannot take, before any memory is spent on it. `extra` are the
/// sizes of further buffers.
pub(super) fn require_room(device: &Device, problem: &Problem, extra: &[usize]) -> Check {
    if problem.precision == Precision::Double && !device.has_extension("cl_khr_fp64")? {
        return skip("--double needs cl_khr_fp64, which the device lacks");
    }
    let planes = |side| vec![Image::plane_bytes(problem, side); problem.storage(side).layout.planes()];
    let data =
        [planes(Side::Input), if problem.in_place { Vec::new() } else { planes(Side::Output) }].concat();
    let total = |sizes: &[usize]| sizes.iter().map(|&size| size as u64).sum::<u64>();
    let room = Footprint {
        largest_buffer: data.iter().chain(extra).max().map_or(0, |&size| size as u64),
        on_device: total(&data) + total(extra),
        on_host: 2 * total(&data) + judging_bytes(problem),
    };
    room.lack(device)?
        .map_or(Ok(()), |lack| skip(format!("{problem} {lack}; lower the lengths, strides or --batchSize")))
}

/// Our own kernels for one problem.
pub(super) struct Generated {
    pub plan: Plan,
    kernels: Vec<Kernel>,
    table: Buffer,
    scratch: Vec<Buffer>,
}

impl Generated {
    /// A built kernel may allow less than its device does; the problem is then planned again.
    /// `inspect` sees each plan before it is built.
    pub fn new(
        context: &Context,
        problem: &Problem,
        mut target: Target,
        mut inspect: impl FnMut(&Plan) -> Check,
    ) -> Check<Self> {
        let local_limit = context.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)?;
        loop {
            let plan = Plan::new(problem, &target);
            require_room(
                context.device(),
                problem,
                &[&plan.scratch_bytes[..], &[plan.table.len()]].concat(),
            )?;
            inspect(&plan)?;
            let program = context.build(&plan.source, "")?;
            let (mut kernels, mut allowed) = (Vec::new(), target);
            for launch in &plan.launches {
                let kernel = program.kernel(&launch.kernel)?;
                let (group_size, local) = (kernel.work_group_size()?.max(1), kernel.local_mem_size()?);
                if group_size < launch.group_size {
                    allowed.group_size = allowed.group_size.min(group_size);
                }
                if local > local_limit {
                    allowed.local_bytes = allowed.local_bytes.min(launch.local_bytes * 3 / 4);
                }
                if allowed.local_bytes < Target::LEAST_LOCAL_BYTES {
                    let expected = format!("a CL_KERNEL_LOCAL_MEM_SIZE within the device's {local_limit}");
                    let input =
                        format!("a kernel that declares {} bytes of local memory", launch.local_bytes);
                    return Err(Failure::new(Kind::WrongFact, expected, local).input(input).into());
                }
                kernels.push(kernel);
            }
            if allowed == target {
                let table = allocated(context.buffer_from(CL_MEM_READ_ONLY, &plan.table))?;
                let scratch =
                    plan.scratch_bytes.iter().map(|&size| allocated(context.buffer(CL_MEM_READ_WRITE, size)));
                return Ok(Self { scratch: scratch.collect::<Check<_>>()?, plan, kernels, table });
            }
            target = allowed;
        }
    }

    pub fn enqueue(&self, queue: Queue<'_>, input: &[Buffer], output: &[Buffer]) -> Check {
        for slice in 0..self.plan.slices as u32 {
            for (launch, kernel) in self.plan.launches.iter().zip(&self.kernels) {
                let buffers = launch.buffers.iter().map(|&buffer| match buffer {
                    fft::Buffer::Input(plane) => &input[plane],
                    fft::Buffer::Output(plane) => &output[plane],
                    fft::Buffer::Scratch(index) => &self.scratch[index],
                    fft::Buffer::Table => &self.table,
                });
                let args: Vec<_> = buffers.map(Arg::from).chain([Arg::value(slice)]).collect();
                queue.launch(
                    kernel,
                    &args,
                    &[launch.groups * launch.group_size],
                    Some(&[launch.group_size]),
                )?;
            }
        }
        Ok(())
    }
}
