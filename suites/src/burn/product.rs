//! Products of matrices at full power, whose answers the host has worked out.

use super::load::sustain;
use super::log::{Entry, Log, bits};
use crate::support::memory_kernels::largest_group;
use clproof_harness::cl::{Arg, Buffer, Kernel, Query};
use clproof_harness::{Check, Failure, Kind, TestContext, settle, size_for, skip, stopwatch};
use clproof_kernels::burn::PRODUCT;
use clproof_reference::types::Scalar;
use opencl_sys::{CL_DEVICE_LOCAL_MEM_SIZE, CL_FP_FMA, CL_FP_ROUND_TO_NEAREST};
use rand::{Rng, RngExt};

const TERMS: usize = 1024;
/// The copies of the operands take so much, which is more than any cache holds.
const MAX_BYTES: u64 = 256 << 20;
/// The share of its speed that the arithmetic must keep while it reads them.
const MIN_SPEED: f64 = 0.9;
const LAUNCH_SECONDS: f64 = 0.025;
const LAUNCHES_PER_BATCH: usize = 4;

pub struct Product {
    scalar: Scalar,
    kernel: Kernel,
    /// The work-items along each side of a group.
    side: usize,
    operands: Buffer,
    answers: Buffer,
    copies: usize,
    /// Of each eight work-groups, those that read from memory and not from a cache.
    streams: u32,
    groups: usize,
    log: Log,
}

/// The bits of `a * b + c`, rounded once.
fn multiply_add(scalar: Scalar, a: u64, b: u64, c: u64) -> u64 {
    let single = |bits| f32::from_bits(bits as u32);
    match scalar {
        Scalar::F32 => single(a).mul_add(single(b), single(c)).to_bits().into(),
        Scalar::F64 => f64::from_bits(a).mul_add(f64::from_bits(b), f64::from_bits(c)).to_bits(),
        _ => (a as u32).wrapping_mul(b as u32).wrapping_add(c as u32).into(),
    }
}

/// Every bit varies, which draws the most power. Without a fused `fma` they are small whole numbers, whose sums are exact.
fn operand(scalar: Scalar, is_fused: bool, rng: &mut impl Rng) -> u64 {
    let sign = if rng.random() { 1.0 } else { -1.0 };
    let value: f64 =
        sign * if is_fused { rng.random_range(0.5..2.0) } else { rng.random_range(1..100).into() };
    match scalar {
        Scalar::F32 => (value as f32).to_bits().into(),
        Scalar::F64 => value.to_bits(),
        _ => rng.next_u32().into(),
    }
}

/// The row and the column of the answer at this place. A work-item has four of each from either half of the matrix.
fn position(side: usize, at: usize) -> [usize; 2] {
    let (item, row, column) = (at / 64, at / 8 % 8, at % 8);
    [(item / side, row), (item % side, column)].map(|(item, own)| own / 4 * 4 * side + item * 4 + own % 4)
}

fn wrong_sum(side: usize, &[[group, at, ..], expected, actual]: &Entry) -> Failure {
    let [expected, actual] = [expected, actual].map(|[low, high, ..]| u64::from(high) << 32 | u64::from(low));
    let [row, column] = position(side, at as usize);
    Failure::new(
        Kind::WrongData,
        format!("{expected:#x}"),
        format!("{actual:#x}, wrong in {}", bits(expected ^ actual)),
    )
    .input(format_args!("work-group {group}, work-item {}, row {row}, column {column}", at / 64))
    .suspecting("the device's arithmetic, or the memory of its operands")
}

/// The kernel with the largest square of work-items that the device can run.
fn kernel(cx: &TestContext<'_>, scalar: Scalar, is_fused: bool) -> Check<(Kernel, usize)> {
    let step = if is_fused { "fma(a, b, c)" } else { "(a * b + c)" };
    let bits = if scalar == Scalar::F64 { "as_uint2(x)" } else { "(uint2)(as_uint(x), 0)" };
    let local_bytes = cx.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)? as usize;
    let most = cx
        .device()
        .scalar::<usize>(opencl_sys::CL_DEVICE_MAX_WORK_GROUP_SIZE)?
        .min(local_bytes / (32 * scalar.size()));
    for side in [8, 4, 2].into_iter().filter(|side| side * side <= most) {
        let head = format!("#define MULTIPLY_ADD(a, b, c) {step}\n#define BITS(x) {bits}\n");
        let options = format!("-DT={} -DSIDE={side} -DTERMS={TERMS}", scalar.vector(1));
        let kernel = match cx.program(&(head + PRODUCT), &options) {
            // A compiler may have too few registers for so large a group.
            Err(_) if side > 2 => continue,
            program => program?.kernel("multiply")?,
        };
        if largest_group(cx, &kernel, side * side)? == side * side {
            return Ok((kernel, side));
        }
    }
    skip("needs work-groups of four work-items")
}

impl Product {
    pub fn new(cx: &TestContext<'_>, scalar: Scalar, rng: &mut impl Rng) -> Check<Self> {
        let wanted = CL_FP_FMA | CL_FP_ROUND_TO_NEAREST;
        let is_fused = scalar.is_float() && cx.capabilities().fp_config(scalar)? & wanted == wanted;
        let (kernel, side) = kernel(cx, scalar, is_fused)?;
        let values = Vec::from_iter((0..TERMS * 16 * side).map(|_| operand(scalar, is_fused, rng)));
        let answer = |at| {
            let [row, column] = position(side, at);
            values
                .chunks(16 * side)
                .fold(0, |sum, term| multiply_add(scalar, term[row], term[8 * side + column], sum))
        };
        let (one, answers) =
            (scalar.pack(&values), scalar.pack(&Vec::from_iter((0..64 * side * side).map(answer))));
        let room = if cx.device().shares_host_memory()? {
            0
        } else {
            cx.device().max_alloc_size(16)?.min(MAX_BYTES)
        };
        let copies = (room as usize / one.len()).max(1);
        let (operands, answers) = (cx.buffer_from(0, &one.repeat(copies))?, cx.buffer_from(0, &answers)?);
        let log = Log::new(cx, move |entry| wrong_sum(side, entry))?;
        let product = Self { scalar, kernel, side, operands, answers, copies, streams: 0, groups: 0, log };
        // The first launch may also compile the kernel, and bring the operands to the device.
        product.launch(cx, 1)?;
        cx.queue().finish()?;
        let groups = size_for(cx, LAUNCH_SECONDS, 1 << 22, |_, groups| product.launch(cx, groups as usize))?;
        let units = cx.device().scalar::<u32>(opencl_sys::CL_DEVICE_MAX_COMPUTE_UNITS)?.max(1);
        Self { groups: groups.next_multiple_of(units) as usize, ..product }.with_streams(cx)
    }

    /// A card draws most when its memory is busy too, but not so busy that the arithmetic waits for it.
    fn with_streams(mut self, cx: &TestContext<'_>) -> Check<Self> {
        let seconds = |own: &Self| {
            stopwatch(|| own.launches(cx, 2).and_then(|_| Ok(cx.queue().finish()?)))
                .map(|(seconds, ())| seconds)
        };
        if self.copies > 1 {
            let from_cache = seconds(&self)?;
            self.streams = 8;
            while self.streams > 1 && seconds(&self)? * MIN_SPEED > from_cache {
                self.streams -= 1;
            }
        }
        Ok(self)
    }

    fn launch(&self, cx: &TestContext<'_>, groups: usize) -> Check {
        let args = [
            (&self.operands).into(),
            (&self.answers).into(),
            (&self.log.buffer).into(),
            Arg::value(self.copies as u32),
            Arg::value(self.streams),
        ];
        self.log.launch(cx, &self.kernel, &args, groups, self.side * self.side)
    }

    /// Gives their operations, in billions.
    fn launches(&self, cx: &TestContext<'_>, count: usize) -> Check<f64> {
        (0..count).try_for_each(|_| self.launch(cx, self.groups))?;
        Ok((count * self.groups) as f64 * (2 * 64 * self.side * self.side * TERMS) as f64 / 1e9)
    }

    pub fn steady(&self, cx: &TestContext<'_>) -> Check {
        let unit = if self.scalar.is_float() { "GFLOPS" } else { "GOPS" };
        sustain(cx, &self.log, Some(unit), || self.launches(cx, LAUNCHES_PER_BATCH))
    }

    /// Full power and none take turns at uneven times, which is hardest on the supply.
    pub fn pulses(&self, cx: &TestContext<'_>, rng: &mut impl Rng) -> Check {
        sustain(cx, &self.log, None, || {
            (0..rng.random_range(1..8)).for_each(|_| settle());
            self.launches(cx, rng.random_range(1..=LAUNCHES_PER_BATCH))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_work_items_share_out_the_whole_matrix() {
        for side in [2, 4, 8] {
            let mut all = Vec::from_iter((0..64 * side * side).map(|at| position(side, at)));
            all.sort_unstable();
            assert!(all.into_iter().eq((0..64 * side * side).map(|at| [at / (8 * side), at % (8 * side)])));
        }
    }
}
