//! Times a transform and a plain copy, and checks the output of every timed run.

use super::checker::{Enqueue, ProblemBuffers, download, planes, upload};
use crate::support::footprint::allocated;
use clproof_harness::cl::{Arg, Buffer, Context, Queue};
use clproof_harness::{Check, Failure, Kind, Timing, measure};
use clproof_reference::fft::{Image, Problem, Side};
use opencl_sys::CL_MEM_READ_WRITE;
use std::num::NonZeroUsize;

/// The sizes of the buffers that timing takes besides the problem's own.
pub(super) fn extra_buffers(problem: &Problem) -> Vec<usize> {
    vec![Image::plane_bytes(problem, Side::Output); 2 * problem.output.layout.planes()]
}

/// 5 N log2 N for each transform, as clFFT-client counts.
pub(super) fn operations(problem: &Problem) -> f64 {
    let points = problem.points() as f64;
    5.0 * points * points.log2() * problem.batch as f64
}

/// The times of a transform and of a copy of as many bytes as its output's elements take.
pub(super) struct Timed {
    pub transform: Timing,
    pub copy: Timing,
    pub failure: Option<Failure>,
}

/// `buffers` has just turned `input` into `verified`. Each run starts from the same bytes as that one,
/// and is compared with it on the device; the last is compared on the host too.
pub(super) fn time(
    context: &Context,
    problem: &Problem,
    (buffers, enqueue): (&ProblemBuffers<'_>, Enqueue<'_>),
    (input, verified): (&Image, &Image),
    samples: NonZeroUsize,
) -> Check<Timed> {
    let (start, right) = (planes(context, problem, Side::Output)?, planes(context, problem, Side::Output)?);
    let poison = (!problem.in_place).then(|| Image::poisoned(problem, Side::Output));
    upload(context.queue(), poison.as_ref().unwrap_or(input), &start)?;
    drop(poison);
    upload(context.queue(), verified, &right)?;
    let differs = allocated(context.buffer_from(CL_MEM_READ_WRITE, &[0; 4]))?;
    context.queue().finish()?;

    let program = context.program(clproof_kernels::fft::RESET, "")?;
    let reset = program.kernel("fft_reset")?;
    let prepare = |queue: Queue<'_>| -> Check {
        for ((output, right), start) in buffers.output().iter().zip(&right).zip(&start) {
            let words = output.size() / 4;
            let args =
                [output.into(), right.into(), start.into(), (&differs).into(), Arg::value(words as u64)];
            queue.launch(&reset, &args, &[words.next_multiple_of(1024)], None)?;
        }
        Ok(())
    };
    let transform =
        measure(context, samples, prepare, |queue| enqueue(queue, &buffers.input, buffers.output()))?;
    let changed = download(context.queue(), buffers.output())?.first_difference(verified).is_some()
        || context.queue().read_all(&differs)? != [0; 4];
    let unsteady = changed
        .then(|| Failure::new(Kind::WrongData, "the bytes of the first run", "others").input("a timed run"));
    let failure = unsteady.or(buffers.changed_input(input)?);

    let elements: usize = problem.counts(Side::Output).iter().product();
    let bytes = elements * problem.output.layout.width() * problem.precision.bytes();
    let copy = |queue: Queue<'_>, from: &[Buffer], to: &[Buffer]| -> Check {
        Ok(from.iter().zip(to).try_for_each(|(from, to)| queue.copy(from, 0, to, 0, bytes))?)
    };
    let copy = measure(
        context,
        samples,
        |queue| copy(queue, &start, buffers.output()),
        |queue| copy(queue, buffers.output(), &right),
    )?;
    Ok(Timed { transform, copy, failure })
}
