//! Checking an object's answer to a query, in every way that the query can be made.

use super::expect_that;
use super::names::Names;
use crate::support::runtime::names::expect_named;
use bytemuck::Pod;
use clproof_harness::cl::{Ask, Query, code_name};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, TestContext};
use opencl_sys::{CL_INVALID_VALUE, CL_SUCCESS};
use std::fmt::Debug;

/// A query's name and number.
pub type Named = (&'static str, u32);

/// Makes a [`Named`] of a constant.
macro_rules! named {
    ($name:ident) => {
        (stringify!($name), opencl_sys::$name)
    };
}

pub(crate) use named;

/// Each check is a sub-case, so one wrong answer hides no other.
pub struct Answers<'a, Q> {
    cx: &'a TestContext<'a>,
    object: &'a Q,
}

impl<'a, Q: Query> Answers<'a, Q> {
    pub fn of(cx: &'a TestContext<'a>, object: &'a Q) -> Self {
        Self { cx, object }
    }

    pub fn value<T: Pod + PartialEq + Debug>(&self, query: Named, expected: T) {
        self.judged(query, |id| self.cx.expect_eq("", expected, self.object.scalar(id)?));
    }

    /// A value that has a name among `names`.
    pub fn named<T: Pod + Into<i128>>(&self, query: Named, names: Names, expected: T) {
        self.judged(query, |id| expect_named(self.cx, names, "", expected, self.object.scalar(id)?));
    }

    pub fn array<T: Pod + PartialEq + Debug>(&self, query: Named, expected: &[T]) {
        self.judged(query, |id| self.cx.expect_eq("", expected, &self.object.array(id)?));
    }

    /// Handles differ from run to run, so a failure names what was expected instead.
    pub fn handles(&self, query: Named, what: &str, expected: &[usize]) {
        self.judged(query, |id| {
            let (mut expected, mut actual) = (expected.to_vec(), self.object.array::<usize>(id)?);
            expected.sort_unstable();
            actual.sort_unstable();
            let nulls = actual.iter().filter(|&&handle| handle == 0).count();
            let found = format!("other handles ({} in all, {nulls} NULL)", actual.len());
            expect_that(self.cx, expected == actual, what, found)
        });
    }

    pub fn text(&self, query: Named, expected: &str) {
        self.text_judged(query, |actual| self.cx.expect_eq("", expected, actual));
    }

    /// A string that `judge` checks. It must end with its only terminator.
    pub fn text_judged(&self, query: Named, judge: impl FnOnce(&str) -> Check) {
        self.judged(query, |id| {
            let (size, text) = (self.object.bytes(id)?.len(), self.object.string(id)?);
            judge(&text)?;
            self.cx.expect_eq("the size with the terminator", text.len() + 1, size)
        });
    }

    /// An answer that `judge` checks, given the query's number.
    pub fn judged(&self, (name, id): Named, judge: impl FnOnce(u32) -> Check) {
        self.cx.case(name, || {
            judge(id)?;
            self.every_way(id)
        });
    }

    fn every_way(&self, id: u32) -> Check {
        let (cx, usual) = (self.cx, self.object.bytes(id)?);
        let size = usual.len();
        let larger = Ask { poison: 0x5a, ..Ask::value(size + 24) };
        let ways = [
            ("a larger buffer", larger),
            ("a NULL param_value_size_ret", Ask { size_ret: false, ..larger }),
            ("a NULL param_value with a size of 1", Ask { size: 1, ..Ask::SIZE }),
        ];
        for (way, ask) in ways {
            cx.case(way, || {
                let answer = self.object.ask(id, ask);
                cx.ensure(answer.code == CL_SUCCESS, || {
                    Failure::new(Kind::Refused, "CL_SUCCESS", code_name(answer.code))
                        .with_harm(Harm::WrongFact)
                })?;
                cx.expect_eq("the size", ask.size_ret.then_some(size), answer.size)?;
                let same = !answer.overran && (!ask.value || answer.bytes[..size] == usual);
                expect_that(cx, same, "the same answer", "other bytes")
            });
        }
        if size > 1 {
            cx.case("a buffer one byte short", || {
                let answer = self.object.ask(id, Ask::value(size - 1));
                cx.ensure(answer.code == CL_INVALID_VALUE, || {
                    Failure::new(Kind::WrongError, "CL_INVALID_VALUE", code_name(answer.code))
                })?;
                expect_that(cx, !answer.overran, "nothing written past it", "bytes written there")
                    .harms(Harm::WrongResult)
            });
        }
        Ok(())
    }
}
