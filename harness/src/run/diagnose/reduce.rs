//! Making a program smaller, by whole statements, while Oclgrind still finds it valid and the driver still gets it wrong.

use crate::Error;
use std::ops::Range;
use std::time::Instant;

/// The lines of each statement and block, the largest first.
fn pieces(lines: &[&str]) -> Vec<Range<usize>> {
    let (mut pieces, mut open) = (Vec::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let (opened, closed) = (line.matches('{').count(), line.matches('}').count());
        for _ in opened..closed {
            pieces.extend(open.pop().map(|start| start..at + 1));
        }
        open.extend(std::iter::repeat_n(at, opened.saturating_sub(closed)));
        pieces.extend((opened == closed).then_some(at..at + 1));
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse((piece.len(), piece.start)));
    pieces
}

/// The least text that `fails` holds for, of those that there is time to try.
pub(super) fn smallest(
    text: &str,
    deadline: Instant,
    mut fails: impl FnMut(&str) -> Result<bool, Error>,
) -> Result<String, Error> {
    let lines = Vec::from_iter(text.lines());
    let is_idle =
        |line: &str| line.trim().is_empty() || (line.trim().starts_with("//") && !line.ends_with('\\'));
    let mut is_kept = Vec::from_iter(lines.iter().map(|line| !is_idle(line)));
    let joined = |is_kept: &[bool]| {
        String::from_iter(
            lines.iter().zip(is_kept).filter(|(_, kept)| **kept).flat_map(|(line, _)| [*line, "\n"]),
        )
    };
    let (pieces, mut smallest) = (pieces(&lines), text.to_owned());
    loop {
        let before = smallest.len();
        for piece in pieces.iter().take_while(|_| Instant::now() < deadline) {
            let mut fewer = is_kept.clone();
            fewer[piece.clone()].fill(false);
            if fewer != is_kept && fails(&joined(&fewer))? {
                (smallest, is_kept) = (joined(&fewer), fewer);
            }
        }
        if smallest.len() == before {
            return Ok(smallest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn whole_blocks_and_statements_go_and_the_fault_stays() {
        let text = "int idle() {\n  return 1;\n}\n\nkernel void k() {\n  // why\n  a();\n  if (b) {\n    c();\n    fault();\n  }\n}\n";
        let fails = |text: &str| Ok(text.contains("fault") && text.contains("kernel"));
        let small = smallest(text, Instant::now() + Duration::from_secs(3600), fails).unwrap();
        assert_eq!(small, "kernel void k() {\n  if (b) {\n    fault();\n  }\n}\n");
        assert_eq!(smallest(text, Instant::now(), fails).unwrap(), text);
    }
}
