//! Runs a transform once and checks everything that it left behind.

use crate::support::footprint::allocated;
use approx::abs_diff_eq;
use clproof_harness::cl::{Buffer, Context, Query, Queue};
use clproof_harness::{Check, Failure, Kind};
use clproof_reference::fft::{Complex64, Element, Image, Precision, Problem, Side, error_bound, judge};
use opencl_sys::{CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST, CL_MEM_READ_WRITE};

/// An element may be off by this many times the bound, relative to its transform's largest.
const ELEMENT_ALLOWANCE: f64 = 2.0;
/// Rounding toward zero, which the embedded profile allows, makes errors add up instead of cancel.
const TRUNCATION_ALLOWANCE: f64 = 4.0;

/// Enqueues a transform from the planes of the input to those of the output.
pub(super) type Enqueue<'a> = &'a dyn Fn(Queue<'_>, &[Buffer], &[Buffer]) -> Check;

/// The buffers of a problem.
pub(super) struct ProblemBuffers<'a> {
    context: &'a Context,
    problem: &'a Problem,
    pub input: Vec<Buffer>,
    separate_output: Option<Vec<Buffer>>,
    /// The largest relative L2 error that this device may make.
    pub bound: f64,
}

/// What a run produced.
pub(super) struct Outcome {
    pub output: Image,
    /// The relative L2 error.
    pub error: f64,
    pub failure: Option<Failure>,
}

impl<'a> ProblemBuffers<'a> {
    pub fn new(context: &'a Context, problem: &'a Problem) -> Check<Self> {
        let truncates = problem.precision == Precision::Single
            && context.device().scalar::<u64>(CL_DEVICE_SINGLE_FP_CONFIG)? & CL_FP_ROUND_TO_NEAREST == 0;
        Ok(Self {
            context,
            problem,
            input: planes(context, problem, Side::Input)?,
            separate_output: (!problem.in_place)
                .then(|| planes(context, problem, Side::Output))
                .transpose()?,
            bound: error_bound(problem) * if truncates { TRUNCATION_ALLOWANCE } else { 1.0 },
        })
    }

    pub fn output(&self) -> &[Buffer] {
        self.separate_output.as_ref().unwrap_or(&self.input)
    }

    pub fn run(&self, enqueue: Enqueue<'_>, input: &Image) -> Check<Outcome> {
        let (problem, queue) = (self.problem, self.context.queue());
        let poison = (!problem.in_place).then(|| Image::poisoned(problem, Side::Output));
        let before = poison.as_ref().unwrap_or(input);
        upload(queue, input, &self.input)?;
        if let Some(poison) = &poison {
            upload(queue, poison, self.output())?;
        }
        enqueue(queue, &self.input, self.output())?;
        let output = download(queue, self.output())?;
        let stray = output.stray_write(before, problem).map(|(plane, byte)| {
            let found = format!("a write at byte {byte} of output buffer {plane}");
            Failure::new(Kind::WrongData, "the bytes between and after the elements untouched", found)
        });
        drop(poison);
        let verdict = judge(problem, input, &output);
        let (batch, error) = verdict.worst_batch;
        let inexact = (error > self.bound).then(|| {
            let expected = format!("a relative L2 error of at most {:.2e}", self.bound);
            Failure::new(Kind::WrongData, expected, format!("{error:.2e}")).input(format!("batch {batch}"))
        });
        let failure = self.wrong_element(&verdict.worst_element).or(inexact).or(stray);
        Ok(Outcome { output, error: verdict.error, failure: failure.or(self.changed_input(input)?) })
    }

    fn wrong_element(&self, element: &Element) -> Option<Failure> {
        let Element { at: [x, y, z, batch], expected, actual, peak, .. } = *element;
        let tolerance = ELEMENT_ALLOWANCE * self.bound * peak;
        let close = abs_diff_eq!(expected.re, actual.re, epsilon = tolerance)
            && abs_diff_eq!(expected.im, actual.im, epsilon = tolerance);
        let digits = if self.problem.precision == Precision::Single { 8 } else { 16 };
        let show = |value: Complex64| format!("({:.digits$e}, {:.digits$e})", value.re, value.im);
        (!close).then(|| {
            Failure::new(Kind::WrongData, format!("{} within {tolerance:.1e}", show(expected)), show(actual))
                .input(format!("batch {batch}, element ({x}, {y}, {z})"))
        })
    }

    /// Out of place, the input's buffers must be as they were.
    pub fn changed_input(&self, input: &Image) -> Check<Option<Failure>> {
        if self.problem.in_place {
            return Ok(None);
        }
        Ok(download(self.context.queue(), &self.input)?.first_difference(input).map(|(plane, byte)| {
            let found = format!("a write at byte {byte} of input buffer {plane}");
            Failure::new(Kind::WrongData, "the input untouched", found)
        }))
    }
}

/// A new buffer for each plane of a side.
pub(super) fn planes(context: &Context, problem: &Problem, side: Side) -> Check<Vec<Buffer>> {
    let plane = |_| allocated(context.buffer(CL_MEM_READ_WRITE, Image::plane_bytes(problem, side)));
    (0..problem.storage(side).layout.planes()).map(plane).collect()
}

pub(super) fn upload(queue: Queue<'_>, image: &Image, buffers: &[Buffer]) -> Check {
    Ok(buffers.iter().zip(&image.planes).try_for_each(|(buffer, plane)| queue.write(buffer, 0, plane))?)
}

pub(super) fn download(queue: Queue<'_>, buffers: &[Buffer]) -> Check<Image> {
    Ok(Image { planes: buffers.iter().map(|buffer| queue.read_all(buffer)).collect::<Result<_, _>>()? })
}
