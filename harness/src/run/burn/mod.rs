//! `clproof burn`: on every device at once, one worker takes a suite's tests in turn until the time is up.

mod history;
mod options;

pub use history::BURN_ERRORS;
pub use options::BurnOptions;

use super::attempt::Attempt;
use super::plan::Planned;
use super::pool::Work;
use super::{Run, Turn, judge, trial};
use crate::host::in_parallel;
use crate::results::compare::default_tolerance;
use crate::results::expectations::Subject;
use crate::results::record::{Record, Status};
use crate::text::{figure, shell_word};
use crate::{Kind, printable};
use history::History;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// A step is left out once it has broken off so often.
const MAX_BREAKS: usize = 2;

struct Step {
    planned: Planned,
    history: History,
}

/// What the devices' threads share.
struct Burn<'a> {
    run: &'a Run,
    start: Instant,
    duration: Duration,
    steps: Mutex<Vec<Step>>,
    /// The latest words of each device.
    progress: Mutex<Vec<String>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it counts")
}

impl Run {
    pub(super) fn burn(&self, planned: Vec<Planned>, duration: Duration) {
        let turns = Turn::take_all(self.targets.iter().map(|target| target.facts()));
        let burn = Burn {
            run: self,
            start: Instant::now(),
            duration,
            steps: Mutex::new(
                planned.into_iter().map(|planned| Step { planned, history: History::unstarted() }).collect(),
            ),
            progress: Mutex::new(vec![String::new(); self.targets.len()]),
        };
        self.console().count_time(duration);
        in_parallel(self.targets.len(), |target| {
            let ended = turns.as_ref().map_err(ToString::to_string).and_then(|_| burn.load(target));
            for step in locked(&burn.steps).iter_mut().filter(|step| step.planned.target == target) {
                step.history.cut_short = ended.clone().err();
            }
        });
        let steps = std::mem::take(&mut *locked(&burn.steps));
        let mut records =
            Vec::from_iter(steps.into_iter().map(|step| (step.planned.target, burn.record(step))));
        self.warn_of_laggards(&mut records);
        self.console().print(&history::table(&records, &self.targets));
        records.into_iter().for_each(|(target, record)| self.add(target, record));
    }

    /// Devices are alike if they have the same name and platform.
    fn warn_of_laggards(&self, records: &mut [(usize, Record)]) {
        let speeds = Vec::from_iter(records.iter().map(|(target, record)| {
            let facts = self.targets[*target].facts();
            (
                (&facts.name, &facts.platform, record.id.clone()),
                history::speed_of(record).map(|speed| speed.value),
            )
        }));
        for ((target, record), (like, _)) in records.iter_mut().zip(&speeds) {
            let best = speeds
                .iter()
                .filter(|(other, _)| other == like)
                .filter_map(|(_, speed)| *speed)
                .fold(0.0, f64::max);
            let tolerance = 1.0 + default_tolerance(self.targets[*target].facts());
            if let Some(own) = history::speed_of(record).filter(|own| own.value * tolerance < best) {
                record.warnings.push(format!(
                    "it lags: {} {} against {} on a like device",
                    figure(own.value),
                    own.unit,
                    figure(best)
                ));
                record.status = record.status.max(Status::Warn);
            }
        }
    }
}

impl Burn<'_> {
    /// Gives the reason if the device's work was cut short by anything but its own errors.
    fn load(&self, target: usize) -> Result<(), String> {
        let Run { options, targets, pools, failed, .. } = self.run;
        let is_own = |planned: &Planned| planned.target == target && !planned.is_skipped(targets);
        let own = Vec::from_iter(
            locked(&self.steps)
                .iter()
                .map(|step| step.planned.clone())
                .enumerate()
                .filter(|(_, own)| is_own(own)),
        );
        let (mut worker, mut breaks) = (None, vec![0; own.len()]);
        for (count, (at, planned)) in own.iter().cycle().enumerate() {
            if (count >= own.len() && self.start.elapsed() >= self.duration)
                || breaks.iter().all(|&own| own == MAX_BREAKS)
            {
                break;
            } else if breaks[count % own.len()] == MAX_BREAKS {
                continue;
            }
            let work = Work { test: &planned.test, task: None };
            let attempt =
                pools[target]
                    .run_in_own_turn(&mut worker, work, &targets[target], options, || self.run.stopped())?;
            if let Some(cause) = trial::shortage_in(&attempt.failures, &attempt.output, attempt.strain) {
                return Err(cause);
            }
            let kinds = Vec::from_iter(attempt.failures.iter().map(|failure| failure.kind));
            breaks[count % own.len()] +=
                usize::from(attempt.skip.is_some() || kinds.iter().any(|&kind| kind != Kind::WrongData));
            failed.fetch_or(!kinds.is_empty(), Ordering::Relaxed);
            self.show(target, planned, &attempt);
            let news = locked(&self.steps)[*at].history.add(self.start.elapsed().as_secs_f64(), attempt);
            for (status, text) in news.iter().filter(|(status, _)| status.is_failure() || !options.quiet) {
                let word = if status.is_failure() { "ERROR" } else { status.word() };
                self.run.console().print(&format!(
                    "{word} {}   {}\n  {}\n",
                    planned.id(),
                    targets[target],
                    printable(text)
                ));
            }
            if kinds.contains(&Kind::Timeout) {
                return Err("the device hung in another step".into());
            }
        }
        Ok(())
    }

    /// Names the devices with errors first, since a terminal may cut the line.
    fn show(&self, target: usize, planned: &Planned, attempt: &Attempt) {
        let steps = locked(&self.steps);
        let faulty = steps.iter().filter(|step| step.history.has_failed()).map(|step| step.planned.target);
        let faulty = BTreeSet::from_iter(faulty.chain((!attempt.failures.is_empty()).then_some(target)));
        let number = |target: usize| format!("[{}]", self.run.targets[target].index());
        let state = match Vec::from_iter(faulty.into_iter().map(number)).join(" ") {
            numbers if numbers.is_empty() => "no errors".to_owned(),
            numbers => format!("ERRORS on {numbers}"),
        };
        let shown = attempt
            .metrics
            .iter()
            .filter(|metric| metric.better.is_some() || ["°C", "W", "MHz"].contains(&metric.unit.as_str()));
        let figures =
            String::from_iter(shown.map(|metric| format!(" {} {}", figure(metric.value), metric.unit)));
        let mut progress = locked(&self.progress);
        progress[target] =
            format!("; {} {}{figures}", number(target), planned.id().rsplit("::").next().unwrap_or_default());
        self.run.console().progress(self.start.elapsed(), &(state + &progress.concat()));
    }

    fn record(&self, Step { planned, history }: Step) -> Record {
        let Run { options, targets, inputs, .. } = self.run;
        let (target, test) = (&targets[planned.target], &planned.test);
        let subject = Subject { id: &test.id, device: &options.name_of(target), facts: target.facts() };
        if let Some(reason) = test.unmet_need(target.capabilities()) {
            return Record::unrun(subject.id, subject.device, Status::Skip, &reason);
        }
        let cut_short = history.cut_short.clone().filter(|_| !history.has_failed());
        let attempt = history.into_attempt(1.0 + default_tolerance(target.facts()));
        let mut record = judge::judge(attempt, test, subject, &inputs.expectations.about(subject), false);
        if let Some(cause) = cut_short {
            // What was measured stays, but a step that did not last is no pass.
            let Record { seconds, checks, metrics, warnings, .. } = record;
            return Record {
                seconds,
                checks,
                metrics,
                warnings,
                ..Record::unrun(subject.id, subject.device, Status::NotRun, &cause)
            };
        }
        if record.status.is_failure() {
            let program = std::env::args_os().next().unwrap_or_else(|| "clproof".into());
            let settings = format!(
                "--duration {} --seed {} --memory-divisor {}",
                self.duration.as_secs_f64(),
                options.seed,
                options.memory_divisor
            );
            let words =
                [program, "burn".into()].into_iter().chain(options.filters.iter().map(OsString::from));
            let words = Vec::from_iter(
                words.chain(options.selection.arguments_for(target)).map(|word| shell_word(&word)),
            );
            let timeout = options.timeout.map(|timeout| format!(" --timeout {}", timeout.as_secs_f64()));
            record.repeat = format!("{} {settings}{}", words.join(" "), timeout.unwrap_or_default());
        }
        record
    }
}
