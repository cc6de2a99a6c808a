//! Building and running calls, and handing their results to the reference.

use super::plan::{self, Breadth};
use super::report::{Errors, report_wrong};
use super::{Build, Compiler, Subject};
use clproof_harness::cl::Query;
use clproof_harness::engine::{NdRange, Object, POISON, Scalar, in_parts};
use clproof_harness::{Check, Failure, Kind, Level, TestContext};
use clproof_kernels::language::{Call, ENTRY, Layout};
use clproof_reference::language::{Operation, Rows};
use opencl_sys::{CL_DEVICE_LOCAL_MEM_SIZE, CL_MEM_READ_ONLY};
use std::ops::Range;
use std::rc::Rc;

/// Compilers take more than twice as long over twice as large a kernel.
const MAX_CALLS: usize = 200;
/// For llvmpipe, which unrolls each vector and whose time grows with the square of a kernel's size.
const MAX_UNROLLED_COMPONENTS: usize = 100;
/// A component of a long function counts as this many.
const HEAVY_WEIGHT: usize = 12;
const MAX_BYTES: u64 = 64 << 20;
const MAX_ITEMS: u64 = 16;
/// How many calls a message names.
const MAX_NAMED: usize = 8;

/// A test's operations on its device, and how to build them.
pub(super) struct Setup {
    pub subjects: Vec<Subject>,
    pub compiler: Compiler,
    pub build: Build,
    pub measured: bool,
    pub is_narrow: bool,
}

/// Calls that are to share a program, each with the name of its subject.
#[derive(Default)]
struct Batch<'a> {
    calls: Vec<(Call<'a>, &'a str)>,
    bytes: u64,
    components: usize,
}

struct BatchRunner<'a> {
    cx: &'a TestContext<'a>,
    compiler: &'a Compiler,
    /// The most items in a work-group.
    group: usize,
    errors: Errors,
    /// The operations of which the driver has refused a call, if their other calls are then left out.
    refused: Option<Vec<*const Operation>>,
}

/// Tries every operation on samples of its inputs.
pub(super) fn samples(cx: &TestContext<'_>, setup: &Setup) -> Check {
    let breadth = Breadth::new(cx.level(), setup.build, setup.measured, cx.device().is_simulator()?);
    let breadth = if setup.compiler.target.is_some() { breadth.in_spirv(cx.level()) } else { breadth };
    let breadth = if setup.is_narrow { breadth.narrow() } else { breadth };
    let most_bytes = cx.device().max_alloc_size(2)?.min(MAX_BYTES);
    // An item's spare local memory, in every width of two types, is under 512 bytes.
    let group = (cx.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)? / 512).clamp(1, MAX_ITEMS) as usize;
    let most_components =
        if cx.device().name()?.starts_with("llvmpipe") { MAX_UNROLLED_COMPONENTS } else { usize::MAX };
    // Drivers lack whole instructions, and finding each refused call of those would take most of a quick run.
    let refused = (setup.compiler.target.is_some() && cx.level() == Level::Quick).then(Vec::new);
    let mut runner = BatchRunner { cx, compiler: &setup.compiler, group, errors: Errors::default(), refused };
    let (mut rng, mut batch) = (cx.rng(), Batch::default());
    for Subject { operation, name } in &setup.subjects {
        let operands = operation.arguments.iter().chain(&operation.results);
        let row_bytes: usize = operands.map(|operand| operand.lanes * operand.scalar.size()).sum();
        for call in plan::calls(operation, breadth, &mut rng) {
            let bytes = (call.rows.count() * row_bytes) as u64;
            let components =
                call.width * operation.results[0].lanes * if operation.heavy { HEAVY_WEIGHT } else { 1 };
            if batch.calls.len() == MAX_CALLS
                || batch.bytes + bytes > most_bytes
                || batch.components + components > most_components
            {
                runner.run(&batch.calls);
                batch = Batch::default();
            }
            batch.calls.push((call, name));
            batch.bytes += bytes;
            batch.components += components;
        }
    }
    runner.run(&batch.calls);
    if setup.measured {
        runner.errors.record(cx);
    }
    Ok(())
}

impl BatchRunner<'_> {
    /// A refused program is divided down to single calls, and one that crashes down to one subject.
    fn run(&mut self, calls: &[(Call<'_>, &str)]) {
        if calls.is_empty() {
            return;
        }
        let cx = self.cx;
        for failure in in_parts(cx, calls, |one, next| one.1 == next.1, |some| self.attempt(some)) {
            match failure.kind {
                // A program of many calls may pass a limit of the device that none of them does.
                Kind::Refused => {
                    cx.warn(format_args!("calls that run apart are refused together: {failure}"))
                }
                _ => cx.report(failure),
            }
        }
    }

    fn attempt(&mut self, named: &[(Call<'_>, &str)]) -> Check {
        let is_refused =
            |call: &Call<'_>| self.refused.iter().flatten().any(|&own| std::ptr::eq(own, call.operation));
        let (calls, names): (Vec<_>, Vec<_>) =
            named.iter().filter(|(call, _)| !is_refused(call)).cloned().unzip();
        if calls.is_empty() {
            return Ok(());
        }
        let others =
            if calls.len() > 1 { format!(" and {} more calls", calls.len() - 1) } else { String::new() };
        let what = [format!("{}{others}", calls[0].describe(None)), self.compiler.describe()].join(" ");
        let (what, layout) = (what.trim_end(), self.compiler.layout(&calls, self.group));
        self.cx.doing(what);
        let launch = || {
            let launch = self.compiler.source(&layout).build(self.cx)?.launch(ENTRY)?;
            let group = self.group.min(launch.kernel().work_group_size()?).max(1);
            let items = calls.iter().map(Call::items).max().unwrap_or(1);
            let input = Object::buffer_from(if layout.input.is_empty() { &[0] } else { &layout.input });
            let launch =
                launch.with(input.flags(CL_MEM_READ_ONLY)).output("out", Scalar::U8, layout.output_size);
            launch.run(&NdRange::of_groups(&[items.div_ceil(group)], &[group]))
        };
        let outcome = launch();
        if let (Err(_), [(call, _)], Some(refused)) = (&outcome, named, &mut self.refused) {
            refused.push(call.operation);
        }
        let output = &outcome.map_err(|stop| stop.after(what))?["out"];
        if let Some((at, failure)) = stray_store(&layout, output.bytes(), what) {
            self.cx.report(output.reproducible(failure, Scalar::U8, at, &[(POISON.into(), POISON.into())]));
        }
        self.judge(&calls, &names, &layout, output.bytes());
        Ok(())
    }

    fn judge(&mut self, calls: &[Call<'_>], names: &[&str], layout: &Layout, output: &[u8]) {
        // The widths of an operation share their rows, and most often give the same results.
        let mut accepted: Option<(&Call<'_>, Rows)> = None;
        let is_lost = |places: &[Range<usize>]| output[places[0].clone()].iter().all(|&byte| byte == POISON);
        let lost = calls.iter().zip(&layout.results).filter(|(_, places)| is_lost(places));
        let company = lost_together(&Vec::from_iter(lost.map(|(call, _)| call)));
        for ((call, name), places) in calls.iter().zip(names).zip(&layout.results) {
            let results = results_of(call, places, output);
            let known = accepted.as_ref().filter(|(earlier, _)| Rc::ptr_eq(&earlier.rows, &call.rows));
            let wrong = self.errors.judge(name, call.operation, |findings| {
                call.operation.judge(&call.rows, &results, known.map(|(_, results)| results), findings);
            });
            if wrong.is_empty() {
                accepted = Some((call, results));
            }
            let remark = company.as_deref().filter(|_| is_lost(places));
            report_wrong(self.cx, self.compiler, wrong, remark, |at| (call.only(at), at % call.width));
        }
    }
}

/// Names the calls of a kernel that have stored nothing, if there are several. A compiler that takes one of them
/// for unreachable drops its neighbours too, which may well be right alone.
fn lost_together(calls: &[&Call<'_>]) -> Option<String> {
    let words = |call: &&Call<'_>| {
        let first = call.only(0);
        let vectors = first.describe_vectors().map(|vectors| format!(" ({vectors})"));
        first.describe(Some(first.rows.row(0))) + &vectors.unwrap_or_default()
    };
    let named = Vec::from_iter(calls.iter().rev().take(MAX_NAMED).rev().map(words)).join("; ");
    (calls.len() > 1)
        .then(|| format!("one of {} calls in its kernel that store nothing, such as {named}", calls.len()))
}

fn results_of(call: &Call<'_>, places: &[Range<usize>], output: &[u8]) -> Rows {
    let stride = call.operation.results.iter().map(|result| result.lanes).sum();
    let (mut results, mut start) = (Rows::new(stride, vec![0; stride * call.rows.count()]), 0);
    for (result, place) in call.operation.results.iter().zip(places) {
        results.set_column(start..start + result.lanes, result.scalar, &output[place.clone()]);
        start += result.lanes;
    }
    results
}

/// The first byte outside the results that was written, and the failure that says so.
pub(super) fn stray_store(layout: &Layout, output: &[u8], what: &str) -> Option<(usize, Failure)> {
    let at = layout.guards.iter().flat_map(Range::clone).find(|&at| output[at] != POISON)?;
    let after = layout.results.iter().filter(|places| places[0].start <= at).count();
    let actual = format!("one at byte {at}, after the results of call {after}");
    Some((at, Failure::new(Kind::WrongData, "no store outside the results", actual).input(what)))
}
