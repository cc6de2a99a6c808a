//! What kernels print.

use super::model::Dispatch;
use super::{NdRange, Source};
use crate::cl::Printed;
use crate::text::shortened;
use crate::{Check, Failure, Kind, TestContext, skip};

const PROBE: &str = r#"kernel void probe(void) { printf("clproof\n"); }"#;
/// How much of a line a failure shows.
const SHOWN_CHARACTERS: usize = 200;

/// What is on standard output after `body`, and then after `clFinish`.
pub fn printed_by(cx: &TestContext<'_>, body: impl FnOnce() -> Check) -> Check<[String; 2]> {
    let unreadable = |error| Failure::new(Kind::Harness, "standard output in a temporary file", error);
    let mut printed = Printed::capture().map_err(unreadable)?;
    body()?;
    let after_body = printed.text().map_err(unreadable)?;
    cx.queue().finish()?;
    Ok([after_body, printed.text().map_err(unreadable)?])
}

/// Skips if no kernel's text reaches standard output. The stream is the driver's choice, so that is no failure.
pub fn require_standard_output(cx: &TestContext<'_>) -> Check {
    let launch = Source::new(PROBE, "").build_once(cx)?.launch("probe")?;
    let [_, printed] = printed_by(cx, || launch.enqueue(&NdRange::free(&[1])))?;
    if printed.is_empty() { skip("needs a driver that prints to standard output") } else { Ok(()) }
}

/// How the text of a launch differs from that which it must print. The lines of several work-items
/// come in any order. `formats/c_program/printf.c` has the same rules.
pub(super) fn text_difference(dispatch: &Dispatch, expected: &str, actual: &str) -> Option<Failure> {
    let [mut expected, mut actual] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let is_ordered = dispatch.items() == Ok(1);
    if !is_ordered {
        expected.sort_unstable();
        actual.sort_unstable();
    }
    let at = (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at))?;
    let show = |lines: &[&str]| match lines.get(at) {
        Some(line) => format!("{:?}", shortened(line, SHOWN_CHARACTERS)),
        None => "no more lines".to_owned(),
    };
    let line = format!("line {} of what printf gave{}", at + 1, if is_ordered { "" } else { ", sorted" });
    Some(Failure::new(Kind::WrongData, show(&expected), show(&actual)).input(line).input(&dispatch.place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_work_item_prints_in_order() {
        let difference = |items, actual| {
            let dispatch = Dispatch::new(None, NdRange::free(&[items]));
            text_difference(&dispatch, "a\nb", actual).map(|failure| failure.to_string())
        };
        assert_eq!([difference(1, "a\nb\n"), difference(2, "b\na\n")], [None, None]);
        assert_eq!(difference(1, "b\na\n").unwrap(), r#"line 1 of what printf gave: expected "a", got "b""#);
        assert!(difference(2, "a\nb\nb\n").unwrap().ends_with(r#"expected no more lines, got "b""#));
    }
}
