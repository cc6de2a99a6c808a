//! What `clproof bandwidth` has a worker do.

use super::cycle::{Plan, Transfer};
use super::flags::{Flags, Uses};
use super::link::{self, Mode};
use super::{figures, host};
use crate::compat::bandwidth_options::{MIN_BYTES_A_THREAD, Memory, Request};
use crate::support::speed::stream::Stream;
use crate::support::speed::{Bench, Class, Findings};
use clproof_harness::cl::{Context, Program};
use clproof_harness::{Check, Error, Job, NearDevice, Session, byte_size, skip, stopwatch};
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use std::rc::Rc;

/// The work-items of one of AMD's wavefronts.
const WAVEFRONT: u32 = 64;

pub(super) const JOB: Job<(Request, Code, Part), Findings> =
    Job::new("bandwidth", |context, (request, code, part)| request.serve(context, &code, part));

/// The seconds that a build took, and the binary.
type Built = (f64, Vec<u8>);

/// A build that fails travels as the inner error: the user's file is at fault then, not the device.
pub(super) const BUILD: Job<(Code, bool), Result<Built, String>> =
    Job::new("bandwidth_build", |context, (code, wants_binary)| match stopwatch(|| code.build(context)) {
        Ok((seconds, program)) => {
            Ok(Ok((seconds, if wants_binary { program.binary()? } else { Vec::new() })))
        }
        Err(stop) if code.binary.is_some() || !code.options.is_empty() => Ok(Err(stop.to_string())),
        Err(stop) => Err(stop),
    });

/// Where the kernels come from.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Code {
    options: String,
    binary: Option<Vec<u8>>,
}

/// One group of measurements.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    /// The host's memory alone.
    Host,
    /// The loop.
    Cycle,
    /// The link alone.
    Link,
    /// The link against the size of a transfer.
    Sweep,
    /// The loop with each placement and call. Its metrics are named `direction, placement, call`, with
    /// `, in place` after those that leave out the host's own copy.
    Fastest,
}

impl Code {
    /// The source with further compiler options, or a saved binary.
    pub fn new(options: String, binary: Option<Vec<u8>>) -> Self {
        Self { options, binary }
    }

    /// Builds it, and gives the seconds that took and, if wanted, the binary. What the driver will not build
    /// of the user's is [`Error::Usage`].
    pub fn prepare(&self, session: &mut Session<'_>, wants_binary: bool) -> Result<(f64, Vec<u8>), Error> {
        session.run(&BUILD, &(self.clone(), wants_binary))?.map_err(Error::Usage)
    }

    fn build(&self, context: &Context) -> Check<Rc<Program>> {
        let Some(binary) = &self.binary else {
            let class = Class::of(context.device())?;
            let options = format!("{} {}", Stream::options(class, Stream::best_lanes(class)), self.options);
            return context.program(clproof_kernels::speed::STREAM, options.trim_end()).or_else(|error| {
                if self.options.is_empty() { Err(error.into()) } else { skip(error.to_string()) }
            });
        };
        let loaded = context.program_from_binary(binary).and_then(|program| {
            program.build(self.options.as_str())?;
            program.kernel("ramp_fill")?;
            Ok(Rc::new(program))
        });
        loaded.or_else(|error| skip(error.to_string()))
    }
}

impl Request {
    /// Refuses options that no device could run.
    pub fn check(&self) -> Result<(), Error> {
        let (plan, threads) = (self.plan(), u64::from(self.threads));
        if self.bytes < MIN_BYTES_A_THREAD * threads {
            let least = MIN_BYTES_A_THREAD * threads;
            return Err(Error::Usage(format!(
                "-nb {}: {threads} host threads need at least {least} bytes",
                self.bytes
            )));
        } else if self.skipped() >= self.loops as usize {
            return Err(Error::Usage(format!(
                "-s {}: that leaves none of the {} loops",
                self.skipped(),
                self.loops
            )));
        }
        let (direct, both) =
            (plan.transfer != Transfer::Copy, plan.transfer == Transfer::Map && self.map_read_write);
        let third = plan.transfer.has_third_buffer();
        let none = Uses::default();
        for (option, flags, uses) in [
            ("-if", plan.input, Uses { kernel_reads: true, host_writes: direct, host_reads: both, ..none }),
            ("-of", plan.output, Uses { kernel_writes: true, host_reads: direct, host_writes: both, ..none }),
            ("-cf", plan.third, Uses { host_reads: third, host_writes: third, ..none }),
        ] {
            if let Some(objection) = flags.objection(uses) {
                return Err(Error::Usage(format!("{option} {flags}: {objection}")));
            }
        }
        Ok(())
    }

    /// What the options ask for, in order.
    pub fn parts(&self) -> Vec<Part> {
        let link = self.link || self.back_to_back || self.duplex;
        let asked = [
            (self.host == 1, Part::Host),
            (!(link || self.sweep || self.fastest), Part::Cycle),
            (link, Part::Link),
            (self.sweep, Part::Sweep),
            (self.fastest, Part::Fastest),
        ];
        asked.into_iter().filter_map(|(asked, part)| asked.then_some(part)).collect()
    }

    /// A part's id in a results file.
    pub fn id(&self, part: Part) -> String {
        match part {
            Part::Host => "bandwidth::host::baseline".to_owned(),
            Part::Cycle => format!("bandwidth::loop::{}", self.plan().transfer.name()),
            Part::Link => "bandwidth::link::chosen".to_owned(),
            Part::Sweep => "bandwidth::link::sweep".to_owned(),
            Part::Fastest => "bandwidth::ways::fastest".to_owned(),
        }
    }

    /// The settings that a part's figures depend on.
    pub fn describe(&self, part: Part) -> String {
        let (plan, size) = (self.plan(), byte_size(self.plan().bytes as u64));
        let loops = format!("{} of {} loops", plan.loops as usize - self.skipped(), plan.loops);
        match part {
            Part::Host => size,
            Part::Link if self.back_to_back || self.duplex => format!("{size}, {} at a time", self.in_flight),
            Part::Link => size,
            Part::Sweep => format!("blocking, up to {size}"),
            Part::Fastest => format!("{size}, {loops}"),
            Part::Cycle => {
                let third = if plan.transfer.has_third_buffer() {
                    format!(", third {}", plan.third)
                } else {
                    String::new()
                };
                format!("{size}, {loops}, input {}, output {}{third}", plan.input, plan.output)
            }
        }
    }

    /// Measures a part.
    pub fn run(&self, session: &mut Session<'_>, code: &Code, part: Part) -> Result<Findings, Error> {
        session.run(&JOB, &(self.clone(), code.clone(), part))
    }

    fn skipped(&self) -> usize {
        self.skipped.unwrap_or(u32::from(self.loops > 1)) as usize
    }

    fn plan(&self) -> Plan {
        Plan {
            input: Flags::numbered(&self.input),
            output: Flags::numbered(&self.output),
            third: Flags::numbered(&self.third),
            repeats: self.repeats,
            kernel_loops: self.kernel_loops,
            threads: self.threads.into(),
            map_read_write: self.map_read_write,
            ..Plan::new(Transfer::ALL[usize::from(self.transfer)], self.bytes as usize / 4 * 4, self.loops)
        }
    }

    fn serve(&self, context: &Context, code: &Code, part: Part) -> Check<Findings> {
        let _near = NearDevice::stay(context.device());
        Bench::run(context, 1, |bench| {
            let (plan, lanes) = (self.plan(), Stream::best_lanes(bench.class));
            let stream = Stream::of(bench, code.build(context)?, lanes)?;
            let (groups, group_size) = (self.wavefronts * bench.units, stream.group_size.min(WAVEFRONT));
            let stream = Stream { groups, group_size, ..stream };
            let samples =
                NonZeroUsize::new(plan.loops as usize - self.skipped()).unwrap_or(NonZeroUsize::MIN);
            match part {
                Part::Host => host::baseline(bench, plan.bytes, plan.threads),
                Part::Cycle => figures::steps(&stream, &plan, self.skipped()),
                Part::Fastest => figures::ways(&stream, &plan, self.skipped()),
                Part::Sweep => link::sweep(&stream, &self.memories(), plan.bytes, samples),
                Part::Link => self.memories().into_iter().try_for_each(|memory| {
                    link::measure(&stream, memory, &self.modes(), plan.bytes, samples)
                }),
            }
        })
    }

    fn memories(&self) -> Vec<Memory> {
        Memory::ALL.into_iter().filter(|memory| self.memory.contains(memory)).collect()
    }

    fn modes(&self) -> Vec<Mode> {
        let count = usize::from(self.in_flight);
        let asked = [
            (self.link, Mode::Blocking),
            (self.back_to_back, Mode::BackToBack(count)),
            (self.duplex, Mode::BothWays(count)),
        ];
        asked.into_iter().filter_map(|(asked, mode)| asked.then_some(mode)).collect()
    }
}
