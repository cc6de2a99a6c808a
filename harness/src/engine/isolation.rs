//! Sub-cases that a test outlives, even if they crash the driver. Internal to clproof's own crates.

use super::in_parts;
use crate::{Check, TestContext, skip};
use std::fmt::Display;

/// Runs a sub-case. After a crash in it, a new worker goes on with the next one, so a test must come to
/// the same sub-cases each time.
pub fn isolated(cx: &TestContext<'_>, input: impl Display, body: impl Fn() -> Check) {
    together(cx, &[()], |_| input.to_string(), |_| body());
}

/// Tries all of `parts` as one sub-case, and smaller sets of them after a failure or a crash.
pub fn together<P>(
    cx: &TestContext<'_>,
    parts: &[P],
    label: impl Fn(&P) -> String,
    body: impl Fn(&[P]) -> Check,
) {
    let attempt = |some: &[P]| {
        if cx.has_failed() && !cx.takes_commands() {
            return skip("an earlier failure ruined the context");
        }
        let input = some.iter().map(&label).collect::<Vec<_>>().join(" and ");
        let mut result = Ok(());
        // The sub-case names a crash or a warning. A failure is for `in_parts` to narrow down first.
        cx.case(&input, || {
            result = body(some);
            Ok(())
        });
        result.map_err(|stop| stop.after(input))
    };
    in_parts(cx, parts, |_, _| false, attempt).into_iter().for_each(|failure| cx.report(failure));
}
