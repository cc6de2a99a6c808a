//! Many parts in one program, tried so that one part's failure hides no other.

use crate::suite::Checkpoint;
use crate::{Check, Failure, Stop, TestContext};
use std::ops::Range;

/// So few refused parts are tried one by one, and more in halves.
const MAX_TRIED_SINGLY: usize = 4;

/// Has `attempt` build and run all of `parts` together, since drivers are slow to start on a program.
///
/// If it fails or skips, the parts are tried again in smaller sets, and what stops a part alone is
/// reported. So `attempt` reports wrong results itself, and returns only what kept it from getting any.
/// The failures that no part shows alone are returned.
///
/// If the driver crashes, a new worker runs the test again, leaves out what has been tried, and goes
/// on from here. It divides the parts until the crash costs only one sub-case: one run of parts for
/// which `same_case` holds. So the test must make the same calls of this function each time, and
/// must not depend on what `attempt` leaves behind.
pub fn in_parts<P>(
    cx: &TestContext<'_>,
    parts: &[P],
    same_case: impl Fn(&P, &P) -> bool,
    mut attempt: impl FnMut(&[P]) -> Check,
) -> Vec<Failure> {
    let is_start = |at: usize| !same_case(&parts[at - 1], &parts[at]);
    in_ranges(cx, parts.len(), &is_start, &mut |range| attempt(&parts[range]))
}

/// The same by the parts' indices. `is_start` says whether a part after the first starts a sub-case.
fn in_ranges(
    cx: &TestContext<'_>,
    count: usize,
    is_start: &dyn Fn(usize) -> bool,
    attempt: &mut dyn FnMut(Range<usize>) -> Check,
) -> Vec<Failure> {
    let (call, mut pending) = cx.next_resumable(0..count);
    let mut refusals: Vec<(Range<usize>, Failure)> = Vec::new();
    while let Some(range) = pending.pop() {
        let after_crash = [&pending[..], &by_case(&range, is_start)].concat();
        let checkpoint = call.map(|call| Checkpoint { call, running: range.clone(), pending: after_crash });
        let Err(stop) = cx.resumable(checkpoint, || attempt(range.clone())) else { continue };
        refusals.retain(|(whole, _)| !whole.contains(&range.start));
        // Once a kernel has ruined the context, every part would fail for no fault of its own.
        if range.len() <= 1 || !cx.takes_commands() {
            cx.case("", || Err(stop));
            continue;
        }
        let size = if range.len() > MAX_TRIED_SINGLY { range.len().div_ceil(2) } else { 1 };
        pending.extend(range.clone().step_by(size).rev().map(|start| start..range.end.min(start + size)));
        if let Stop::Fail(failure) = stop {
            refusals.push((range, *failure));
        }
    }
    refusals.into_iter().map(|(_, failure)| failure).collect()
}

/// The two halves of a range that has several sub-cases, the later one first.
fn by_case(range: &Range<usize>, is_start: &dyn Fn(usize) -> bool) -> Vec<Range<usize>> {
    let starts: Vec<_> = range.clone().skip(1).filter(|&at| is_start(at)).collect();
    let middle = starts.get(starts.len() / 2);
    middle.map_or_else(Vec::new, |&middle| vec![middle..range.end, range.start..middle])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_divides_between_sub_cases_and_never_within_one() {
        let cases = b"aabbbcd";
        let divide = |range| by_case(&range, &|at| cases[at - 1] != cases[at]);
        assert_eq!(divide(0..7), [5..7, 0..5]);
        assert_eq!(divide(0..5), [2..5, 0..2]);
        assert!(divide(2..5).is_empty() && divide(0..0).is_empty());
    }
}
