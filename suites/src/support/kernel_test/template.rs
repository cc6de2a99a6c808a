//! Programs made of a template and parts, built so that one part's failure hides no other.

use super::Dialect;
use clproof_harness::engine::{Built, Source, in_parts};
use clproof_harness::{Check, TestContext, skip};
use clproof_kernels::execution::PRELUDE;
use std::fmt::Display;

const RUINED: &str = "an earlier failure ruined the context";

/// One thing that a template tries.
pub struct Part<M> {
    /// What a failure calls it.
    pub label: String,
    /// The arguments of the template's `PART`, after the slot.
    pub text: String,
    /// What the host needs to know to judge it.
    pub model: M,
}

impl<M> Part<M> {
    /// A part that its own text names well enough.
    pub fn new(text: String, model: M) -> Self {
        Self { label: text.clone(), text, model }
    }
}

/// A template of `clproof_kernels::execution`, and what goes in front of it.
pub struct Template {
    template: &'static str,
    dialect: Dialect,
    head: String,
    has_cases: bool,
}

impl Template {
    pub fn new(template: &'static str, dialect: Dialect) -> Self {
        Self { template, dialect, head: String::new(), has_cases: false }
    }

    /// Has each part's text stand as a `case` in the place of `PARTS`, for parts that are whole statements.
    pub fn with_cases(self) -> Self {
        Self { has_cases: true, ..self }
    }

    pub fn define(self, name: &str, value: impl Display) -> Self {
        self.line(format_args!("#define {name} {value}"))
    }

    pub fn line(mut self, line: impl Display) -> Self {
        self.head += &format!("{line}\n");
        self
    }

    /// Builds a template that has no parts, and runs `body` as a sub-case.
    pub fn run<'a>(&self, cx: &'a TestContext<'a>, body: impl Fn(&Built<'a>) -> Check) {
        self.run_parts::<()>(cx, &[], |built, _| body(built));
    }

    /// Builds the parts and runs `body` as a sub-case, which is also what a crash costs. It is given
    /// the parts in its program, in the order of their slots: all of them, unless some do not compile.
    pub fn run_parts<'a, M>(
        &self,
        cx: &'a TestContext<'a>,
        parts: &[Part<M>],
        body: impl Fn(&Built<'a>, &[Part<M>]) -> Check,
    ) {
        let attempt = |some: &[Part<M>]| {
            let is_all = some.len() == parts.len();
            cx.doing("");
            match self.source(some).build(cx) {
                Ok(built) => {
                    _ = cx.case(if is_all { "" } else { "some of the parts" }, || body(&built, some))
                }
                // Where the template alone fails, so would each part.
                Err(stop) if is_all && (some.is_empty() || self.source::<M>(&[]).build(cx).is_err()) => {
                    cx.case("", || Err(stop));
                }
                Err(stop) if some.len() == 1 => return Err(stop.after(&some[0].label)),
                Err(stop) => return Err(stop.after(format_args!("{} parts together", some.len()))),
            }
            Ok(())
        };
        cx.case(self.dialect, || {
            // Once a kernel has ruined the context, every later one would fail for no fault of its own.
            let is_ruined = cx.has_failed() && !cx.takes_commands();
            let unexplained =
                in_parts(cx, parts, |_, _| true, |some| if is_ruined { skip(RUINED) } else { attempt(some) });
            unexplained.into_iter().for_each(|failure| cx.report(failure));
            Ok(())
        });
    }

    /// The program with these parts, for a test that builds it itself.
    pub fn source<M>(&self, parts: &[Part<M>]) -> Source {
        if self.has_cases {
            let case = |(slot, part): (usize, &Part<M>)| format!("case {slot}:\n{}\nbreak;\n", part.text);
            let body = self.template.replace("PARTS", &String::from_iter(parts.iter().enumerate().map(case)));
            return Source::new(format!("{PRELUDE}\n{}\n{body}", self.head), self.dialect.options());
        }
        let entry = |(slot, part): (usize, &Part<M>)| format!(" \\\n    PART({slot}, {})", part.text);
        let list: String = parts.iter().enumerate().map(entry).collect();
        Source::new(
            format!("{PRELUDE}\n{}#define PARTS{list}\n\n{}", self.head, self.template),
            self.dialect.options(),
        )
    }
}
