//! Putting wrong values and worst errors on a test's record.

use super::Compiler;
use clproof_harness::engine::POISON;
use clproof_harness::{Failure, Harm, Kind, Metric, Reproducer, TestContext};
use clproof_kernels::language::{Call, ENTRY};
use clproof_reference::language::{Findings, Operation, RESULT_NAMES, Wrong};
use std::collections::BTreeMap;

/// A wrong value with all that is needed to see it again.
pub(super) struct Counterexample<'a> {
    /// The call, cut down to the one work-item that went wrong. `Layout::new` makes a stand-alone
    /// kernel and its input from it, and its operation can judge that kernel's results.
    pub call: Call<'a>,
    /// The component of the vector, which is also the row of `call`.
    pub lane: usize,
    /// How the program was made.
    pub compiler: &'a Compiler,
    /// Which result it is, what it may be, and what it was.
    pub wrong: Wrong,
}

impl Counterexample<'_> {
    fn reproducer(&self) -> Reproducer {
        let Self { call, lane, compiler, wrong } = self;
        let (layout, results) = (compiler.layout(std::slice::from_ref(call), 1), &call.operation.results);
        let (result, slot) =
            wrong.slot.checked_sub(results[0].lanes).map_or((0, wrong.slot), |slot| (1, slot));
        let component = lane * results[result].lanes + slot;
        let offset = layout.results[0][result].start + component * results[result].scalar.size();
        let answers = call.operation.answers(call.rows.row(*lane), wrong);
        let mut reproducer = Reproducer::of_source(compiler.source(&layout))
            .launch(ENTRY, None, &[1], Some(&[1]))
            .buffer(layout.input.len().max(1), &[]);
        for (place, scalar) in &layout.arrays {
            reproducer = reproducer.holding(place.start, scalar.name(), &layout.input[place.clone()]);
        }
        reproducer.buffer(layout.output_size, &[]).expecting(1, offset, answers.scalar.name(), &answers.spans)
    }

    fn failure(&self) -> Failure {
        let Self { call, lane, compiler, wrong } = self;
        let mut input = vec![call.describe(Some(call.rows.row(*lane)))];
        let first_lanes = call.operation.results[0].lanes;
        let (name, component) = if wrong.slot < first_lanes { (0, lane + wrong.slot) } else { (1, *lane) };
        input.extend(Some(compiler.describe()).filter(|words| !words.is_empty()));
        let component = if call.width * first_lanes > 1 { format!(".s{component:x}") } else { String::new() };
        input.push(format!("{} {}{component}", call.result_type(name), RESULT_NAMES[name]));

        let size = call.operation.results[name].scalar.size();
        let poison = wrong.bits == u64::from_ne_bytes([POISON; 8]) >> (64 - 8 * size);
        let mut actual = vec![if poison {
            format!("{}, the output's poison", wrong.actual)
        } else {
            wrong.actual.clone()
        }];
        let error = wrong.error.filter(|error| error.is_finite() && *error > 0.0 && !poison);
        actual.extend(error.map(|error| {
            if error < 1e6 { format!("{error:.2} ULP off") } else { format!("{error:.1e} ULP off") }
        }));
        actual.extend((wrong.count > 1).then(|| format!("and {} more like it", wrong.count - 1)));
        // Another component may be the cause.
        actual.extend(call.describe_vectors().map(|vectors| format!("where {vectors}")));
        let failure =
            Failure::new(Kind::WrongData, &wrong.expected, actual.join(", ")).input(input.join(", "));
        if wrong.is_edge_case { failure.with_harm(Harm::EdgeCase) } else { failure }
    }
}

/// Counts one check, and reports each wrong result with the `remark`. `cut` gives the call and lane of a result's index.
pub(super) fn report_wrong<'a>(
    cx: &TestContext<'_>,
    compiler: &'a Compiler,
    wrong: Vec<Wrong>,
    remark: Option<&str>,
    cut: impl Fn(usize) -> (Call<'a>, usize),
) {
    cx.expect_none(wrong.into_iter().map(|wrong| {
        let (call, lane) = cut(wrong.at);
        let example = Counterexample { call, lane, compiler, wrong };
        let mut failure = example.failure();
        failure.actual.extend(remark.map(|remark| format!(", {remark}")));
        cx.reproducible(failure, || example.reproducer())
    }));
}

/// The findings of each subject, with the arguments of its worst error in words.
#[derive(Default)]
pub(super) struct Errors(BTreeMap<String, Measured>);

#[derive(Default)]
struct Measured {
    findings: Findings,
    input: String,
    /// The error at which less than four bits of a result are right.
    gross: f64,
}

impl Errors {
    /// Lets `judge` add to a subject's findings, and gives the wrong results that it found.
    pub fn judge(
        &mut self,
        name: &str,
        operation: &Operation,
        judge: impl FnOnce(&mut Findings),
    ) -> Vec<Wrong> {
        let measured = self.0.entry(name.to_owned()).or_default();
        let before = measured.findings.worst().cloned();
        judge(&mut measured.findings);
        if let Some(worst) = measured.findings.worst().filter(|&worst| Some(worst) != before.as_ref()) {
            measured.input = operation.show_row(&worst.row);
            measured.gross = 1.0 / (16.0 * operation.results[0].scalar.epsilon());
        }
        measured.findings.take_wrong()
    }

    pub fn record(&self, cx: &TestContext<'_>) {
        for (name, Measured { findings, input, gross }) in &self.0 {
            let Some(worst) = findings.worst() else { continue };
            cx.record(Metric::new(name, "ULP", worst.error).limited(Some(worst.bound)).at(input));
            if worst.bound.is_infinite() && worst.error > *gross {
                cx.warn(format_args!(
                    "{name} is {:.1e} ULP off at {input}; its accuracy is implementation-defined",
                    worst.error
                ));
            }
        }
    }
}
