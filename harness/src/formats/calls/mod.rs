//! A reproducer for a failure of the host API: the calls of the sub-case that failed, as a C program.

mod statements;
mod steps;

use super::Heading;
use super::c_program::{DEVICE, comment, quoted};
use crate::cl::code_name;
use crate::cl::journal::Entry;
use crate::{Failure, Kind};
use regex::Regex;
use statements::{Sight, Statement, code, statements};
use std::collections::BTreeSet;
use std::sync::LazyLock;
use steps::{Action, Scope, Step};

const MAX_PROGRAM: usize = 16 << 20;

const PREAMBLE: &str = "#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#pragma GCC diagnostic ignored \"-Wunused-variable\"
";

static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bCL_\w+").expect("the pattern is valid"));
/// As `expect_bytes` words a difference.
static BYTES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"expected \[([\da-f ]+)\] at byte (\d+), got \[([\da-f ]+)\]").expect("the pattern is valid")
});

/// How the program tells right from wrong.
enum Oracle {
    /// It must only end.
    End,
    /// This condition must hold after the step with this index, which is the last.
    Condition(usize, String),
    /// Not all that these steps saw may be as it was.
    Change(Vec<(usize, Sight)>),
}

/// The call whose code is none of those that the failure expects.
fn wrong_code(steps: &[Step<'_>], failure: &Failure) -> Option<Oracle> {
    let is_code = |name: &&str| (-72..=0).any(|own| code_name(own) == *name);
    let codes = Vec::from_iter(failure.expected.split(" or "));
    let is_it = |step: &Step<'_>| {
        let Action::Call(call) = &step.action else { return false };
        let gave = call
            .status
            .map(code_name)
            .filter(|gave| failure.actual.starts_with(gave) && !codes.contains(&gave.as_str()));
        let is_named =
            |text: &str| call.asked().is_none_or(|asked| text.contains(asked) || !text.contains(": CL_"));
        step.scope == Scope::Within
            && gave.is_some()
            && failure.suspects.first().is_some_and(|own| own == call.name)
            && is_named(&failure.actual)
    };
    // The same entry point may be called again, to clean up after an invalid call.
    let is_mark =
        |step: &Step<'_>| step.scope == Scope::Within && matches!(step.action, Action::Other(Entry::Invalid));
    let marked = steps.iter().rposition(is_mark).filter(|_| failure.kind == Kind::WrongError);
    let at = marked
        .and_then(|mark| (mark..steps.len()).find(|&at| is_it(&steps[at])))
        .or(steps.iter().rposition(is_it));
    let at = at.filter(|_| codes.iter().all(is_code))?;
    Some(Oracle::Condition(
        at,
        Vec::from_iter(codes.iter().map(|name| format!("status == {name}"))).join(" || "),
    ))
}

/// The last memory that was seen to have the wrong bytes which the failure names.
fn wrong_bytes(sights: &[(usize, Sight)], failure: &Failure) -> Option<Oracle> {
    let text = failure.to_string();
    let found = BYTES.captures(&text)?;
    let [right, wrong] = [1, 3].map(|group| hex::decode(found[group].replace(' ', "")).ok());
    let (right, wrong, offset) = (right?, wrong?, found[2].parse::<usize>().ok()?);
    sights.iter().rev().find_map(|(at, sight)| {
        let (pointer, _) = sight
            .memory
            .as_ref()
            .filter(|(_, bytes)| bytes.get(offset..).is_some_and(|own| own.starts_with(&wrong)))?;
        Some(Oracle::Condition(
            *at,
            format!("!memcmp((char *)({pointer}) + {offset}, {}, {})", quoted(&right), right.len()),
        ))
    })
}

fn oracle(
    steps: &[Step<'_>],
    all: &[Statement],
    of_callbacks: Vec<(usize, Sight)>,
    failure: &Failure,
) -> Oracle {
    let text = failure.to_string();
    let named = BTreeSet::from_iter(NAME.find_iter(&text).map(|name| name.as_str()));
    let asks = |step: &Step<'_>| matches!(&step.action, Action::Call(call) if call.asked().is_some_and(|asked| named.contains(asked)));
    let is_open = |at: &usize| steps[*at].scope != Scope::Past;
    // A wrong fact that names its queries rests on those alone.
    let mut seeing = Vec::from_iter(
        (0..steps.len()).filter(|at| failure.kind == Kind::WrongFact && is_open(at) && asks(&steps[*at])),
    );
    if seeing.is_empty() {
        seeing.extend((0..steps.len()).filter(|&at| steps[at].scope == Scope::Within));
    }
    let mut sights = Vec::from_iter(
        seeing.into_iter().flat_map(|at| all[at].sights.iter().map(move |sight| (at, sight.clone()))),
    );
    match failure.kind {
        Kind::Crash => Oracle::End,
        _ => wrong_code(steps, failure).or_else(|| wrong_bytes(&sights, failure)).unwrap_or_else(|| {
            // What the program requires anyway is no news.
            sights.retain(|(at, sight)| {
                all[*at].requirement.is_none()
                    || !(sight.condition == format!("status == {}", code(0))
                        || sight.condition.ends_with("!= NULL"))
            });
            sights.extend(
                of_callbacks
                    .into_iter()
                    .filter(|(made, _)| is_open(made))
                    .map(|(_, sight)| (steps.len(), sight)),
            );
            Oracle::Change(sights)
        }),
    }
}

/// The steps that the program needs, up to `end`: the calls that change something, and whatever those and `sighted` use.
fn needed(steps: &[Step<'_>], all: &[Statement], end: usize, sighted: &BTreeSet<usize>) -> BTreeSet<usize> {
    let is_effect = |&at: &usize| match &steps[at].action {
        _ if steps[at].scope == Scope::Past => false,
        Action::Call(call) => {
            !call.is_query() || !call.has_returned || (sighted.is_empty() && steps[at].scope == Scope::Within)
        }
        Action::Other(entry) => matches!(entry, Entry::Pause | Entry::Callback { .. }),
    };
    let mut kept = BTreeSet::from_iter((0..end).filter(is_effect).chain(sighted.iter().copied()));
    loop {
        let used = kept.iter().flat_map(|&at| all[at].uses.iter().copied());
        let changing = (0..end).filter(|&at| all[at].changes.is_some_and(|made| kept.contains(&made)));
        let more = Vec::from_iter(used.chain(changing).filter(|at| !kept.contains(at)));
        if more.is_empty() {
            return kept;
        }
        kept.extend(more);
    }
}

pub(crate) fn calls_program(
    journal: &[Entry],
    failure: &Failure,
    heading: &Heading,
) -> Result<String, String> {
    let steps =
        steps::steps(journal, failure).ok_or("the failure did not come back when its calls were noted")?;
    let (all, of_callbacks) = statements(&steps);
    let oracle = oracle(&steps, &all, of_callbacks, failure);
    let (end, sighted, method) = match &oracle {
        Oracle::End => (steps.len(), BTreeSet::new(), "The calls must end, whatever they return."),
        &Oracle::Condition(at, _) => (at + 1, [at].into(), "The last line says what must hold."),
        Oracle::Change(sights) if sights.is_empty() => {
            return Err("no call's result shows this failure".into());
        }
        Oracle::Change(sights) => (
            steps.len(),
            sights.iter().map(|&(at, _)| at).filter(|&at| at < steps.len()).collect(),
            "The result is wrong for as long as all that the test saw is as it was. Any other result counts as right.",
        ),
    };
    let mut lines = Vec::new();
    let seen_at = |at: usize| {
        let sights = if let Oracle::Change(sights) = &oracle { &sights[..] } else { &[] };
        let own = sights.iter().filter(move |(own, _)| *own == at);
        own.map(|(_, sight)| format!("as_before({}, {});", sight.condition, quoted(&sight.what)))
    };
    for at in needed(&steps, &all, end, &sighted) {
        let statement = &all[at];
        statement.obstacle.clone().map_or(Ok(()), Err)?;
        // A driver may well refuse the invalid call whose acceptance led to the failure.
        let requirement = statement
            .requirement
            .as_ref()
            .filter(|_| at + 1 < end || !matches!(oracle, Oracle::Condition(..)));
        let is_in_question = steps[at].scope == Scope::Within
            && failure.harm == Some(crate::Harm::InvalidCall)
            && !matches!(oracle, Oracle::Condition(..));
        let requirement = requirement.map(|line| {
            if is_in_question { line.replacen("require(", "pass_unless(", 1) } else { line.clone() }
        });
        lines.extend(statement.lines.iter().cloned().chain(requirement).chain(seen_at(at)));
    }
    lines.extend(seen_at(steps.len()));
    lines.push(match &oracle {
        Oracle::End => "quit(0, \"the calls have ended\");".to_owned(),
        Oracle::Condition(_, condition) => format!("judge({condition}, {});", quoted(&failure.expected)),
        Oracle::Change(_) => "quit(!differences, differences ? \"the results have changed\" : \"the results are as wrong as they were\");".into(),
    });
    let remarks = [heading.lines(), vec![method.into()]].concat();
    let program = format!(
        "{}{PREAMBLE}\nstatic const char *const device_name = {};\n\n{DEVICE}\n{}\nint main(int argc, char **argv)\n{{\n    start(argc, argv);\n{}}}\n",
        comment(&heading.stem, &remarks),
        quoted(&heading.device),
        include_str!("helpers.c"),
        String::from_iter(lines.iter().map(|line| format!("    {line}\n"))),
    );
    if program.len() > MAX_PROGRAM { Err("its calls take too much data".into()) } else { Ok(program) }
}
