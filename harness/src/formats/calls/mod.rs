//! A reproducer for a failure of the host API: the calls of the sub-case that failed, as a C program.

mod contents;
mod statements;
mod steps;
#[cfg(test)]
mod tests;

use super::Heading;
use super::c_program::{DEVICE, comment, quoted};
use crate::cl::code_name;
use crate::cl::journal::Entry;
use crate::{Failure, Harm, Kind};
use regex::Regex;
use statements::{Sight, Statement, statements};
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
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#pragma GCC diagnostic ignored \"-Wunused-variable\"
";

static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bCL_\w+").expect("the pattern is valid"));
/// As `expect_bytes` words a difference.
static BYTES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"expected \[([\da-f ]+)\] at byte (\d+), got \[([\da-f ]+)\] \(\d+ of (\d+) bytes")
        .expect("the pattern is valid")
});

/// How the program tells right from wrong.
enum Oracle {
    /// It must only end.
    End,
    /// The call of the step with this index, which is the last, must give one of these codes.
    Code(usize, Vec<String>),
    /// This condition on memory must hold after the step with this index, which is the last.
    Bytes(usize, String),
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
    Some(Oracle::Code(at, codes.into_iter().map(str::to_owned).collect()))
}

/// The memory that has the size and the wrong bytes which the failure names, unless other memory has them too.
fn wrong_bytes(sights: &[(usize, Sight)], failure: &Failure) -> Option<Oracle> {
    let text = failure.to_string();
    let found = BYTES.captures(&text)?;
    let [right, wrong] = [1, 3].map(|group| hex::decode(found[group].replace(' ', "")).ok());
    let (right, wrong, offset) = (right?, wrong?, found[2].parse::<usize>().ok()?);
    let size = found[4].parse::<usize>().ok()?;
    let has_them =
        |bytes: &[u8]| bytes.len() == size && bytes.get(offset..).is_some_and(|own| own.starts_with(&wrong));
    let mut alike = sights.iter().rev().filter_map(|(at, sight)| {
        sight.memory.as_ref().filter(|(_, bytes)| has_them(bytes)).map(|(pointer, _)| (*at, pointer))
    });
    let (at, pointer) = alike.next()?;
    let condition = format!("!memcmp((char *)({pointer}) + {offset}, {}, {})", quoted(&right), right.len());
    alike.all(|(_, other)| other == pointer).then_some(Oracle::Bytes(at, condition))
}

fn oracle(
    steps: &[Step<'_>],
    all: &[Statement],
    of_callbacks: Vec<(usize, Sight)>,
    failure: &Failure,
) -> Result<Oracle, String> {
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
        seeing.iter().flat_map(|&at| all[at].sights.iter().map(move |sight| (at, sight.clone()))),
    );
    if failure.kind == Kind::Crash {
        return Ok(Oracle::End);
    } else if let Some(oracle) = wrong_code(steps, failure).or_else(|| wrong_bytes(&sights, failure)) {
        return Ok(oracle);
    } else if let Some(unseen) = seeing.iter().find_map(|&at| all[at].unseen) {
        // All the rest may be right, and so the same on a good driver.
        return Err(format!("the failure may lie in {unseen}, which a program cannot compare"));
    }
    sights.retain(|(_, sight)| !sight.is_required);
    sights.extend(
        of_callbacks.into_iter().filter(|(made, _)| is_open(made)).map(|(_, sight)| (steps.len(), sight)),
    );
    Ok(Oracle::Change(sights))
}

/// The steps that the program needs, up to `end`: the calls that change something, and whatever those and `sighted` use.
/// Where `has_data`, the contents of those objects matter too, and so do the commands of ended sub-cases that wrote them.
fn needed(
    steps: &[Step<'_>],
    all: &[Statement],
    end: usize,
    sighted: &BTreeSet<usize>,
    has_data: bool,
) -> BTreeSet<usize> {
    let is_effect = |&at: &usize| match &steps[at].action {
        _ if steps[at].scope == Scope::Past => false,
        Action::Call(call) => {
            !call.is_query() || !call.has_returned || (sighted.is_empty() && steps[at].scope == Scope::Within)
        }
        // Nothing says what a store to an unknown place has changed.
        Action::Other(Entry::Stored { .. }) => all[at].changes.is_none(),
        Action::Other(entry) => matches!(entry, Entry::Pause | Entry::Wait | Entry::Callback { .. }),
    };
    let mut kept = BTreeSet::from_iter((0..end).filter(is_effect).chain(sighted.iter().copied()));
    loop {
        let used = kept.iter().flat_map(|&at| all[at].uses.iter().copied());
        let changing = (0..end).filter(|&at| {
            all[at].changes.is_some_and(|made| kept.contains(&made))
                || (has_data && !all[at].writes.is_disjoint(&kept))
        });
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
    let oracle = oracle(&steps, &all, of_callbacks, failure)?;
    let (end, sighted, method) = match &oracle {
        Oracle::End => (steps.len(), BTreeSet::new(), "The calls must end, whatever they return."),
        &(Oracle::Code(at, _) | Oracle::Bytes(at, _)) => {
            (at + 1, [at].into(), "The last line says what must hold.")
        }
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
    let is_last_judged = matches!(oracle, Oracle::Code(..) | Oracle::Bytes(..));
    // A driver may well refuse the invalid call whose acceptance led to the failure, or what follows from it.
    let is_invalid = |step: &Step<'_>| {
        step.scope != Scope::Past && matches!(&step.action, Action::Call(call) if call.is_invalid)
    };
    let last_invalid = steps
        .iter()
        .rposition(is_invalid)
        .filter(|_| failure.harm == Some(Harm::InvalidCall) && !is_last_judged);
    for at in needed(&steps, &all, end, &sighted, !matches!(oracle, Oracle::Code(..))) {
        let statement = &all[at];
        statement.obstacle.clone().map_or(Ok(()), Err)?;
        lines.extend(statement.lines.iter().cloned());
        let requirement =
            statement.requirement.as_ref().filter(|_| at + 1 < end || !matches!(oracle, Oracle::Code(..)));
        if let (Some(condition), Action::Call(call)) = (requirement, &steps[at].action) {
            let is_in_question = last_invalid.is_some_and(|last| at >= last || is_invalid(&steps[at]));
            let function = if is_in_question { "pass_unless" } else { "require" };
            lines.push(format!("{function}({condition}, {});", quoted(call.name)));
        }
        lines.extend(seen_at(at));
    }
    lines.extend(seen_at(steps.len()));
    lines.push(match &oracle {
        Oracle::End => "quit(0, \"the calls have ended\");".to_owned(),
        Oracle::Code(_, codes) => {
            let is_right = Vec::from_iter(codes.iter().map(|name| format!("status == {name}"))).join(" || ");
            let all = Vec::from_iter(codes.iter().map(|name| format!("is_of_limits({name})"))).join(" || ");
            format!("judge_code({is_right}, {all}, {});", quoted(&failure.expected))
        }
        Oracle::Bytes(_, condition) => format!("judge({condition}, {});", quoted(&failure.expected)),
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
