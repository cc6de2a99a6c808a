//! Building and running calls, and handing their results to the reference.

use super::plan::{self, Breadth};
use super::report::{Errors, report_wrong};
use super::{Build, Subject};
use clproof_harness::cl::{CallError, Query};
use clproof_harness::{Check, Failure, Kind, Reproducer, TestContext};
use clproof_kernels::language::{Call, ENTRY, Layout};
use clproof_reference::language::Rows;
use opencl_sys::{CL_DEVICE_LOCAL_MEM_SIZE, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE};
use std::ops::Range;
use std::rc::Rc;

/// What output buffers start as.
pub(super) const POISON: u8 = 0xa5;

/// Compilers take more than twice as long over twice as large a kernel.
const MAX_CALLS: usize = 200;
/// For llvmpipe, which unrolls each vector and whose time grows with the square of a kernel's size.
const MAX_UNROLLED_COMPONENTS: usize = 100;
/// A component of a long function counts as this many.
const HEAVY_WEIGHT: usize = 12;
const MAX_BYTES: u64 = 64 << 20;
const MAX_ITEMS: u64 = 16;

/// A test's operations on its device, and how to build them.
pub(super) struct Setup {
    pub subjects: Vec<Subject>,
    pub options: String,
    pub build: Build,
    pub measured: bool,
}

/// Calls that are to share a program, each with the name of its subject.
#[derive(Default)]
struct Batch<'a> {
    calls: Vec<Call<'a>>,
    names: Vec<&'a str>,
    bytes: u64,
    components: usize,
}

struct Runner<'a> {
    cx: &'a TestContext<'a>,
    options: &'a str,
    /// The most items in a work-group.
    group: usize,
    errors: Errors,
}

/// Tries every operation on samples of its inputs.
pub(super) fn samples(cx: &TestContext<'_>, setup: &Setup) -> Check {
    let breadth = Breadth::new(cx.level(), setup.build, setup.measured, cx.device().is_simulator()?);
    let most_bytes = cx.device().max_alloc_size(2)?.min(MAX_BYTES);
    // An item's spare local memory, in every width of two types, is under 512 bytes.
    let group = (cx.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)? / 512).clamp(1, MAX_ITEMS) as usize;
    let most_components =
        if cx.device().name()?.starts_with("llvmpipe") { MAX_UNROLLED_COMPONENTS } else { usize::MAX };
    let mut runner = Runner { cx, options: &setup.options, group, errors: Errors::default() };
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
                runner.run(&batch.calls, &batch.names);
                batch = Batch::default();
            }
            batch.calls.push(call);
            batch.names.push(name);
            batch.bytes += bytes;
            batch.components += components;
        }
    }
    runner.run(&batch.calls, &batch.names);
    if setup.measured {
        runner.errors.record(cx);
    }
    Ok(())
}

impl Runner<'_> {
    /// If the driver refuses the program, each half is tried apart, so that one call cannot hide the others.
    fn run(&mut self, calls: &[Call<'_>], names: &[&str]) {
        let Some(first) = calls.first() else { return };
        let others =
            if calls.len() > 1 { format!(" and {} more calls", calls.len() - 1) } else { String::new() };
        let what = [format!("{}{others}", first.describe(None)), self.options.to_owned()].join(" ");
        self.cx.doing(what.trim_end());
        let layout = Layout::new(calls, self.group);
        let items = calls.iter().map(Call::items).max().unwrap_or(1);
        let reproducer = || self.reproducer(&layout, items);
        match self.cx.suspecting(reproducer, || self.execute(&layout, items)) {
            Ok(output) => {
                if let Some((at, failure)) = stray_store(&layout, &output, what.trim_end()) {
                    let untouched = [(POISON.into(), POISON.into())];
                    self.cx.report(
                        self.cx.reproducible(failure, || reproducer().expecting(1, at, "uchar", &untouched)),
                    );
                }
                self.judge(calls, names, &layout, &output);
            }
            Err(_) if calls.len() > 1 && self.cx.takes_commands() => {
                let middle = calls.len() / 2;
                self.run(&calls[..middle], &names[..middle]);
                self.run(&calls[middle..], &names[middle..]);
            }
            Err(error) => {
                self.cx.report(self.cx.reproducible(Failure::from(error).input(what.trim_end()), reproducer))
            }
        }
    }

    /// The whole launch, which expects only to end.
    fn reproducer(&self, layout: &Layout, items: usize) -> Reproducer {
        Reproducer::new(&layout.source, self.options)
            .launch(ENTRY, None, &[items.next_multiple_of(self.group)], Some(&[self.group]))
            .buffer(layout.input.len().max(1), &layout.input)
            .buffer(layout.output_size, &[])
    }

    fn execute(&self, layout: &Layout, items: usize) -> Result<Vec<u8>, CallError> {
        let cx = self.cx;

        let kernel = cx.build(&layout.source, self.options)?.kernel(ENTRY)?;
        let input =
            cx.buffer_from(CL_MEM_READ_ONLY, if layout.input.is_empty() { &[0] } else { &layout.input })?;
        let output = cx.buffer_from(CL_MEM_READ_WRITE, &vec![POISON; layout.output_size])?;
        let group = self.group.min(kernel.work_group_size()?).max(1);
        let arguments = [(&input).into(), (&output).into()];
        cx.queue().launch(&kernel, &arguments, &[items.next_multiple_of(group)], Some(&[group]))?;
        cx.queue().read_all(&output)
    }

    fn judge(&mut self, calls: &[Call<'_>], names: &[&str], layout: &Layout, output: &[u8]) {
        // The widths of an operation share their rows, and most often give the same results.
        let mut accepted: Option<(&Call<'_>, Rows)> = None;
        for ((call, name), places) in calls.iter().zip(names).zip(&layout.results) {
            let results = results_of(call, places, output);
            let known = accepted.as_ref().filter(|(earlier, _)| Rc::ptr_eq(&earlier.rows, &call.rows));
            let wrong = self.errors.judge(name, call.operation, |findings| {
                call.operation.judge(&call.rows, &results, known.map(|(_, results)| results), findings);
            });
            if wrong.is_empty() {
                accepted = Some((call, results));
            }
            report_wrong(self.cx, self.options, wrong, |at| (call.only(at), at % call.width));
        }
    }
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
