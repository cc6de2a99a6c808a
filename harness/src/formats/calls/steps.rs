//! The part of a journal that leads to one failure, as steps.

use crate::cl::journal::{Bytes, Entry, Passed};
use crate::{Failure, Kind};
use opencl_sys::{CL_PROGRAM_BINARIES, CL_SUCCESS};
use std::collections::HashMap;

/// A call, with what it gave if it returned.
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub arguments: &'a [(String, Passed)],
    pub is_from_main_thread: bool,
    /// Whether the test has said that it is to be refused.
    pub is_invalid: bool,
    pub has_returned: bool,
    pub status: Option<i32>,
    pub made: Option<usize>,
    pub outputs: &'a [(usize, Bytes)],
}

pub(super) enum Action<'a> {
    Call(Call<'a>),
    Other(&'a Entry),
}

/// How much a step has to do with the failure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// It is in a sub-case that has ended.
    Past,
    /// It is in the test, or in a sub-case around the one that failed.
    Around,
    Within,
}

pub(super) struct Step<'a> {
    pub action: Action<'a>,
    pub scope: Scope,
}

impl<'a> Call<'a> {
    pub fn argument(&self, name: &str) -> Option<&'a Passed> {
        self.arguments.iter().find(|(own, _)| own == name).map(|(_, passed)| passed)
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        if let Passed::Number(number, _) = self.argument(name)? { Some(*number) } else { None }
    }

    pub fn address(&self, name: &str) -> Option<usize> {
        match *self.argument(name)? {
            Passed::Address(address) | Passed::Memory(address, _) => Some(address),
            _ => None,
        }
    }

    /// A list of handles or of pointers.
    pub fn list(&self, name: &str) -> &'a [usize] {
        if let Some(Passed::Words(words)) = self.argument(name) { words } else { &[] }
    }

    pub fn has_succeeded(&self) -> bool {
        self.has_returned && self.status.is_none_or(|status| status == CL_SUCCESS)
    }

    pub fn asks_for_binaries(&self) -> bool {
        self.name == "clGetProgramInfo" && self.number("param_name") == Some(CL_PROGRAM_BINARIES.into())
    }

    pub fn is_query(&self) -> bool {
        self.name.starts_with("clGet")
    }

    /// The name of what a query asks for.
    pub fn asked(&self) -> Option<&'a str> {
        if let Passed::Number(_, name) = self.argument("param_name")? { name.as_deref() } else { None }
    }
}

/// The entries of the worker that had the failure, from its start up to that.
fn up_to<'a>(journal: &'a [Entry], failure: &Failure) -> Option<&'a [Entry]> {
    let is_it = |entry: &Entry| matches!(entry, Entry::Failed { input, expected } if *input == failure.input && *expected == failure.expected);
    let doing =
        |entry: &'a Entry| if let Entry::Doing { input } = entry { Some(input.as_str()) } else { None };
    let workers = journal.chunk_by(|_, next| !matches!(next, Entry::Opened { .. }));
    let mut workers = workers.filter(|own| matches!(own[0], Entry::Opened { .. }));
    if failure.kind == Kind::Crash {
        workers.find(|own| {
            !own.contains(&Entry::Ended)
                && own.iter().rev().find_map(doing).unwrap_or_default() == failure.input
        })
    } else {
        workers.find_map(|own| Some(&own[..own.iter().position(is_it)?]))
    }
}

pub(super) fn steps<'a>(journal: &'a [Entry], failure: &Failure) -> Option<Vec<Step<'a>>> {
    let (mut steps, mut open, mut calls) = (Vec::<Step<'a>>::new(), Vec::new(), HashMap::new());
    let mut is_invalid = false;
    for entry in up_to(journal, failure)? {
        let action = match entry {
            Entry::Enter => {
                open.push(steps.len());
                continue;
            }
            Entry::Invalid => {
                is_invalid = true;
                Action::Other(entry)
            }
            Entry::Leave => {
                is_invalid = false;
                steps[open.pop()?..].iter_mut().for_each(|step| step.scope = Scope::Past);
                continue;
            }
            Entry::Returned { number, status, made, outputs } => {
                if let Some(Action::Call(call)) = calls.get(number).map(|&at: &usize| &mut steps[at].action) {
                    (call.has_returned, call.status, call.made, call.outputs) =
                        (true, *status, *made, outputs);
                }
                continue;
            }
            Entry::Call { number, name, is_from_main_thread, arguments } => {
                calls.insert(number, steps.len());
                Action::Call(Call {
                    name,
                    arguments,
                    is_from_main_thread: *is_from_main_thread,
                    // A command's queue is retained on the way to it.
                    is_invalid: name != "clRetainCommandQueue" && std::mem::take(&mut is_invalid),
                    has_returned: false,
                    status: None,
                    made: None,
                    outputs: &[],
                })
            }
            other => Action::Other(other),
        };
        steps.push(Step { action, scope: Scope::Around });
    }
    // A sub-case may only judge what was gathered before it.
    let has_calls = |&start: &usize| {
        steps[start..].iter().any(|step| step.scope != Scope::Past && matches!(step.action, Action::Call(_)))
    };
    let start = open.into_iter().rfind(has_calls).unwrap_or(0);
    steps[start..]
        .iter_mut()
        .filter(|step| step.scope == Scope::Around)
        .for_each(|step| step.scope = Scope::Within);
    Some(steps)
}
