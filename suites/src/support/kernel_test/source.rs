//! Programs made of a template and parts, built so that one part's failure hides no other.

use super::{Dialect, Launch};
use clproof_harness::cl::Program;
use clproof_harness::{Check, Failure, Reproducer, TestContext, skip};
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
pub struct Source {
    template: &'static str,
    dialect: Dialect,
    head: String,
}

/// A program, with the text and options that made it.
pub struct Built<'a> {
    pub(super) cx: &'a TestContext<'a>,
    pub(super) program: Program,
    pub(super) text: String,
    pub(super) options: String,
}

impl Source {
    pub fn new(template: &'static str, dialect: Dialect) -> Self {
        Self { template, dialect, head: String::new() }
    }

    pub fn define(self, name: &str, value: impl Display) -> Self {
        self.line(format_args!("#define {name} {value}"))
    }

    pub fn line(mut self, line: impl Display) -> Self {
        self.head += &format!("{line}\n");
        self
    }

    /// Builds a template that has no parts, and runs `body` as a sub-case.
    pub fn run(&self, cx: &TestContext<'_>, body: impl Fn(&Built<'_>) -> Check) {
        self.case(cx, || body(&self.build::<()>(cx, &[])?));
    }

    /// Builds the parts and runs `body` as a sub-case. It is given the parts in its program, in the
    /// order of their slots: all of them, unless some do not compile.
    pub fn run_parts<M>(
        &self,
        cx: &TestContext<'_>,
        parts: &[Part<M>],
        body: impl Fn(&Built<'_>, &[Part<M>]) -> Check,
    ) {
        self.case(cx, || {
            match self.build(cx, parts) {
                Ok(built) => return body(&built, parts),
                // Where the template alone fails, so would each part.
                Err(failure) if self.build::<M>(cx, &[]).is_err() => return Err(failure.into()),
                Err(failure) => self.divide(cx, parts, failure, &body),
            }
            Ok(())
        });
    }

    /// Once a kernel has ruined the context, every later one would fail for no fault of its own.
    fn case(&self, cx: &TestContext<'_>, body: impl FnOnce() -> Check) {
        cx.case(self.dialect, || if cx.has_failed() && !cx.takes_commands() { skip(RUINED) } else { body() });
    }

    /// Finds the parts that made a build fail, and runs the others.
    fn divide<M>(
        &self,
        cx: &TestContext<'_>,
        parts: &[Part<M>],
        failure: Failure,
        body: &impl Fn(&Built<'_>, &[Part<M>]) -> Check,
    ) {
        if let [part] = parts {
            return cx.report(failure.input(&part.label));
        }
        let mut explained = false;
        for some in parts.chunks(if parts.len() > 4 { parts.len().div_ceil(2) } else { 1 }) {
            match self.build(cx, some) {
                Ok(built) => drop(cx.case("some of the parts", || body(&built, some))),
                Err(failure) => {
                    explained = true;
                    self.divide(cx, some, failure, body);
                }
            }
        }
        if !explained {
            cx.report(failure.input(format_args!("{} parts together", parts.len())));
        }
    }

    fn build<'a, M>(&self, cx: &'a TestContext<'a>, parts: &[Part<M>]) -> Result<Built<'a>, Failure> {
        let entry = |(slot, part): (usize, &Part<M>)| format!(" \\\n    PART({slot}, {})", part.text);
        let list: String = parts.iter().enumerate().map(entry).collect();
        let text = format!("{PRELUDE}\n{}#define PARTS{list}\n\n{}", self.head, self.template);
        let options = self.dialect.options();
        let reproducer = || Reproducer::new(&text, &options);
        let program = cx.suspecting(reproducer, || cx.build(&text, &options));
        Ok(Built {
            cx,
            program: program.map_err(|error| cx.reproducible(error.into(), reproducer))?,
            text,
            options,
        })
    }
}

impl Built<'_> {
    /// Starts a launch of one of its kernels.
    pub fn launch(&self, kernel: &str) -> Check<Launch<'_>> {
        Launch::new(self, kernel)
    }
}
