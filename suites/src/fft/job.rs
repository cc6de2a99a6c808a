//! What `clproof fft` has a worker do: verify one problem, then time it.

use super::checker::{Enqueue, ProblemBuffers};
use super::engine::{Generated, require_room};
use super::signal::Signal;
use super::{Engine, Kernels, Request, npy, timing};
use clproof_harness::cl::{ClfftPlan, ClfftProblem, Context};
use clproof_harness::{Check, Error, Job, Stop, Target, Timing};
use clproof_kernels::fft::Plan;
use clproof_reference::fft::{Direction, Image, Precision, Problem};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::Path;
use std::time::Duration;

/// A skip travels as the inner error: the request is at fault then, not the device.
pub(super) const JOB: Job<Request, Result<Report, String>> =
    Job::new("fft", |context, request| match request.serve(context) {
        Err(Stop::Skip(reason)) => Ok(Err(reason)),
        report => report.map(Ok),
    });

/// What a measurement found.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The options that give the problem.
    pub problem: String,
    /// Whose transform ran.
    pub engine: Engine,
    /// The kind of generated kernel.
    pub kernels: Option<Kernels>,
    /// The trips that they make through global memory.
    pub passes: Option<usize>,
    /// The relative L2 error, unless the output holds a NaN or an infinity.
    pub error: Option<f64>,
    /// What the error of each transform may be.
    pub bound: f64,
    /// What was wrong, if anything.
    pub failure: Option<String>,
    /// 5 N log2 N for each transform, as clFFT-client counts, real ones too.
    pub operations: f64,
    /// The time of the whole batch. A wrong transform is not timed.
    pub time: Option<Timing>,
    /// The time of a copy of the output's elements.
    pub copy_time: Option<Timing>,
}

impl Request {
    /// Refuses options that no device could run.
    pub fn check(&self) -> Result<(), Error> {
        if self.engine != Engine::Clproof && (self.kernels.is_some() || self.dump_kernels) {
            return Err(Error::Usage("--kernels and --dumpKernels apply only to --engine clproof".into()));
        }
        // The request travels to its worker as JSON.
        if let Some(path) = self.files().into_iter().find(|path| path.to_str().is_none()) {
            return Err(Error::Usage(format!(
                "--input and --output need names in UTF-8: {}",
                path.display()
            )));
        }
        self.problem.problem().map(drop).map_err(Error::Usage)
    }

    /// Those of `--input` and `--output`.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<&Path> {
        self.input.iter().chain(&self.output).map(|path| path.as_path()).collect()
    }

    /// Verifies and times the transform on a device.
    pub fn run(&self, target: &Target, timeout: Duration) -> Result<Report, Error> {
        target.run(&JOB, self, timeout)?.map_err(Error::Usage)
    }

    fn serve(&self, context: &Context) -> Check<Report> {
        let problem = &self.problem.problem().map_err(Stop::Skip)?;
        require_room(context.device(), problem, &timing::extra_buffers(problem))?;
        let input = match &self.input {
            Some(path) => npy::read(path, problem).map_err(Stop::Skip)?,
            None => Signal::Random.image(problem, &mut ChaCha8Rng::seed_from_u64(self.seed)),
        };
        if let Some(path) = &self.output {
            // Appending finds out early whether it can be written, and spoils nothing if the run fails.
            File::options().append(true).create(true).open(path).map_err(unwritable("--output", path))?;
        }
        if self.engine == Engine::Clfft {
            let plan = ClfftPlan::new(context, &for_clfft(problem))
                .map_err(|cause| Stop::Skip(format!("--engine clfft: {cause}")))?;
            return self
                .measure(context, problem, &input, &|queue, from, to| Ok(plan.enqueue(queue, from, to)?));
        }
        let kernels = self.kernels.map_or_else(|| Kernels::suiting(context.device()), Ok)?;
        let mut target = kernels.target(context.device())?;
        // A user's transforms may differ in magnitude by any amount.
        target.pair_batches = self.input.is_none();
        let dump = |plan: &Plan| match Path::new("clproof-fft.cl") {
            path if self.dump_kernels => {
                std::fs::write(path, &plan.source).map_err(unwritable("--dumpKernels", path))
            }
            _ => Ok(()),
        };
        let generated = Generated::new(context, problem, target, dump)?;
        let report =
            self.measure(context, problem, &input, &|queue, from, to| generated.enqueue(queue, from, to))?;
        Ok(Report { kernels: Some(kernels), passes: Some(generated.plan.launches.len()), ..report })
    }

    fn measure(
        &self,
        context: &Context,
        problem: &Problem,
        input: &Image,
        enqueue: Enqueue<'_>,
    ) -> Check<Report> {
        let buffers = ProblemBuffers::new(context, problem)?;
        let first = buffers.run(enqueue, input)?;
        if let Some(path) = &self.output {
            let written = File::create(path).and_then(|file| npy::write(file, problem, &first.output));
            written.map_err(unwritable("--output", path))?;
        }
        let (mut failure, mut time, mut copy_time) = (first.failure, None, None);
        if failure.is_none() {
            let timed =
                timing::time(context, problem, (&buffers, enqueue), (input, &first.output), self.profile)?;
            failure = timed.failure;
            (time, copy_time) = failure.is_none().then_some((timed.transform, timed.copy)).unzip();
        }

        Ok(Report {
            problem: problem.to_string(),
            engine: self.engine,
            kernels: None,
            passes: None,
            error: Some(first.error).filter(|error| error.is_finite()),
            bound: buffers.bound,
            failure: failure.map(|failure| failure.to_string()),
            operations: timing::operations(problem),
            time,
            copy_time,
        })
    }
}

fn unwritable(option: &str, path: &Path) -> impl Fn(std::io::Error) -> Stop {
    move |error| Stop::Skip(format!("{option}: cannot write {}: {error}", path.display()))
}

fn for_clfft(problem: &Problem) -> ClfftProblem {
    let dimensions = problem.lengths.iter().rposition(|&length| length > 1).unwrap_or(0) + 1;
    ClfftProblem {
        lengths: problem.lengths[..dimensions].to_vec(),
        batch: problem.batch,
        double: problem.precision == Precision::Double,
        backward: problem.direction == Direction::Backward,
        in_place: problem.in_place,
        layouts: [problem.input.layout as i32, problem.output.layout as i32],
        strides: [problem.input.strides, problem.output.strides],
    }
}
