//! The most that a device does: arithmetic, memory and launches. Each row is a test of the `peak` suite,
//! and a part of `clproof peak`.

mod arithmetic;
mod chains;
mod launch;
mod limits;
mod memory;
mod mix;

use crate::support::speed::{Bench, Findings};
use clproof_cpu::Mix;
use clproof_harness::cl::Context;
use clproof_harness::{Check, Error, Job, Level, Need, Session, Stop, Suite, Test};
use mix::Term;
use serde::{Deserialize, Serialize};

const WORK_IS_DONE: &str =
    "OpenCL API, clEnqueueNDRangeKernel: every launch runs the whole kernel for every work-item";
const NANOSECONDS: &str = "OpenCL API, clGetEventProfilingInfo: timestamps count nanoseconds";

/// Its flag says whether to take every vector width, or only the device's own.
type Body = Box<dyn Fn(&Bench<'_>, bool) -> Check + Send + Sync>;

struct Row {
    name: String,
    level: Level,
    rule: &'static str,
    need: Option<Need>,
    body: Body,
}

fn row(
    name: impl Into<String>,
    level: Level,
    body: impl Fn(&Bench<'_>, bool) -> Check + Send + Sync + 'static,
) -> Row {
    Row { name: name.into(), level, rule: WORK_IS_DONE, need: None, body: Box::new(body) }
}

fn rows() -> Vec<Row> {
    use Level::{Full, Quick};
    let mut rows =
        vec![Row { rule: NANOSECONDS, ..row("timer::nanoseconds", Quick, |bench, _| launch::timer(bench)) }];
    for term in Term::scalars().filter(|term| term.operation.name.starts_with("mad")) {
        let name = if term.operation.name == "mad24" { "i24".to_owned() } else { term.type_name() };
        let level = if ["f16", "f32", "f64", "i32"].contains(&name.as_str()) { Quick } else { Full };
        let row = row(format!("compute::{name}"), level, move |bench, every| {
            arithmetic::widths(bench, term, every)
        });
        rows.push(Row { need: Some(term.need()), ..row });
    }
    rows.extend([
        row("memory::global_read", Quick, memory::global_read),
        row("memory::global_write", Full, |bench, _| memory::global_write(bench)),
        row("memory::local", Full, |bench, _| memory::local(bench)),
        row("memory::constant", Full, |bench, _| memory::constant(bench)),
        row("launch::latency", Quick, |bench, _| launch::latency(bench)),
        row("caches::bandwidth", Full, |bench, _| memory::cache_bandwidth(bench)),
        row("caches::latency", Full, |bench, _| memory::cache_latency(bench)),
    ]);
    rows.extend(Term::scalars().map(|term| {
        let name = format!("operation::{}::{}", term.operation.name, term.type_name());
        Row { need: Some(term.need()), ..row(name, Full, move |bench, _| arithmetic::operation(bench, term)) }
    }));
    rows
}

pub(crate) fn suite() -> Suite {
    let tests = rows().into_iter().map(|Row { name, level, rule, need, body }| {
        let test =
            Test::new(name, rule, move |cx| Bench::test(cx, |bench| body(bench, cx.level() > Level::Quick)));
        need.into_iter().fold(test.needs(Need::Compiler), Test::needs).level(level).alone()
    });
    Suite::new("peak", tests).known_defects(include_str!("known_defects.yaml")).job(&JOB)
}

const JOB: Job<Measurement, Findings> = Job::new("peak", |context, measurement| measurement.serve(context));

/// A row, or a mix that the user has named.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Measurement {
    id: String,
    mix: Option<String>,
}

impl Measurement {
    /// Every row.
    pub fn all() -> Vec<Self> {
        rows().into_iter().map(|row| Self { id: format!("peak::{}", row.name), mix: None }).collect()
    }

    /// Refuses a mix that no device could run.
    pub fn of_mix(mix: &Mix) -> Result<Self, Error> {
        mix::resolve(mix).map_err(|cause| Error::Usage(format!("--mix {mix}: {cause}")))?;
        Ok(Self { id: format!("peak::mix::{mix}"), mix: Some(mix.to_string()) })
    }

    /// The names that a mix may use. All but atomics also take `x2`, `x4`, `x8` or `x16` at their end.
    pub fn operations() -> Vec<String> {
        Term::scalars().map(|term| term.to_string()).collect()
    }

    /// Its id in a results file; that of a row is its test's.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Measures it.
    pub fn run(&self, session: &mut Session<'_>) -> Result<Findings, Error> {
        session.run(&JOB, self)
    }

    fn serve(&self, context: &Context) -> Check<Findings> {
        Bench::run(context, 2, |bench| match &self.mix {
            Some(text) => {
                let mix = text.parse::<Mix>().map_err(|error| Stop::Skip(error.to_string()))?;
                arithmetic::mix(bench, &mix::resolve(&mix).map_err(Stop::Skip)?)
            }
            None => {
                let row = rows().into_iter().find(|row| self.id.strip_prefix("peak::") == Some(&row.name));
                (row.ok_or_else(|| Stop::Skip(format!("there is no row {}", self.id)))?.body)(bench, true)
            }
        })
    }
}
