//! `printf` in kernels. `printf.cl` gives the text that each call must print.

use crate::support::runtime::{Convention, expect_that};
use clproof_harness::engine::{Execution, NdRange, Object, Source, printed_by};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext, skip};
use clproof_kernels::runtime::PRINTF;

/// Each kernel, and what it needs. Only the full profile must have `long`, infinities and NaN.
const KERNELS: [(&str, Option<Need>); 9] = [
    ("integers", None),
    ("floats", None),
    ("text", None),
    ("vectors", None),
    ("longs", Some(Need::FullProfile)),
    ("special_values", Some(Need::FullProfile)),
    ("halves", Some(Need::Fp16)),
    ("doubles", Some(Need::Fp64)),
    ("pointers", None),
];
/// The address spaces of the kernel `pointers`, in its order.
const SPACES: [&str; 4] = ["global", "constant", "local", "private"];

pub fn tests() -> Vec<Test> {
    let format = "OpenCL C, printf Format String";
    let flushed =
        "OpenCL C, printf Output Synchronization: all output is flushed when the kernel's event is complete";
    let each = KERNELS.map(|(name, need)| {
        let test = Test::new(format!("printf::{name}"), format, move |cx| formats(cx, name));
        need.into_iter().fold(test, Test::needs)
    });
    let tests = each.into_iter().chain([Test::new("printf::every_item", flushed, every_item)]);
    tests.map(|test| test.needs(Need::Version(1, 2)).contained()).collect()
}

/// One `SHOW` of `printf.cl`.
#[derive(Debug, PartialEq)]
struct Shown {
    line: usize,
    format: &'static str,
    texts: &'static str,
}

fn shown_by(kernel: &str) -> Vec<Shown> {
    let start = format!("KERNEL({kernel})");
    let body = (1..).zip(PRINTF.lines()).skip_while(|(_, text)| *text != start).skip(1);
    let shown = |(line, text): (usize, &'static str)| {
        Some(Shown { line, format: text.split('"').nth(1)?, texts: text.split_once(" // ")?.1 })
    };
    body.take_while(|(_, text)| *text != "END").filter_map(shown).collect()
}

/// Whether a text is as allowed, where `*` stands for any characters.
fn is_like(allowed: &str, text: &str) -> bool {
    match allowed.split_once('*') {
        Some((start, end)) => text.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => allowed == text,
    }
}

/// What the `SHOW` in a line has printed, each time.
fn texts_of(printed: &str, line: usize) -> Vec<&str> {
    let start = format!("clproof {line} ");
    printed.lines().filter_map(|text| text.strip_prefix(&start)).collect()
}

/// Equal pointers print alike, and others differently. The specification defines no text for them.
fn compare_pointers(cx: &TestContext, printed: &str) {
    let distinct = Convention::new("the text of a pointer is implementation-defined");
    for (space, shown) in SPACES.into_iter().zip(shown_by("pointers").chunks(3)) {
        let [first, same, other] = [0, 1, 2].map(|at| texts_of(printed, shown[at].line));
        let expected =
            format!("one text for equal pointers to {space} memory, and another for a different one");
        distinct.check(cx, || {
            expect_that(
                cx,
                first == same && first != other,
                expected,
                [&first[..], &same, &other].concat().join(" "),
            )
        });
    }
}

/// The stream is the driver's choice, so silence is no failure.
fn silent(cx: &TestContext) -> Check {
    cx.warn("nothing reached standard output, so the text was not checked");
    Ok(())
}

fn formats(cx: &TestContext, name: &str) -> Check {
    let guard = format!("WITH_{name}");
    let options = if PRINTF.contains(&guard) { format!("-D{guard}") } else { String::new() };
    let (execution, kernel) =
        (Execution::new(cx), Source::new(PRINTF, options).build_once(cx)?.kernel(name)?);
    let failures = execution.add(Object::buffer(4).named("the count"))?;
    let launch = execution.launch(&kernel).object(&failures).uint(1);
    let [_, printed] = printed_by(cx, || launch.enqueue(&NdRange::free(&[1])))?;
    cx.case("the results", || {
        let count = execution.read(&failures)?;
        count.expect_bytes("the number of calls that did not return 0", &[0; 4]).harms(Harm::WrongFact)
    });
    if printed.is_empty() {
        return silent(cx);
    }
    let excerpt = || printed.chars().take(200).collect::<String>();
    for Shown { line, format, texts } in shown_by(name) {
        cx.case(format, || {
            let found = texts_of(&printed, line);
            let right =
                matches!(found[..], [text] if texts.split(" or ").any(|allowed| is_like(allowed, text)));
            expect_that(
                cx,
                right,
                texts,
                if found.is_empty() {
                    format!("no such line in {:?}", excerpt())
                } else {
                    found.join(" and ")
                },
            )
            .harms(Harm::WrongResult)
        });
    }
    if name == "pointers" {
        compare_pointers(cx, &printed);
    }
    Ok(())
}

/// The second launch must not print the first one's output again.
fn every_item(cx: &TestContext) -> Check {
    let kernel = cx.program(PRINTF, "")?.kernel("items")?;
    let sorted = |text: &str| {
        let mut letters: Vec<_> = text.trim().chars().collect();
        letters.sort_unstable();
        String::from_iter(letters)
    };
    for items in [26, 5] {
        let [at_event, at_finish] =
            printed_by(cx, || Ok(cx.queue().launch_event(&kernel, &[items], Some(&[1]))?.wait()?))?;
        let expected: String = ('A'..='Z').take(items).collect();
        if at_finish.is_empty() && items == 26 {
            return skip("nothing reaches standard output, and the stream is the driver's choice");
        }
        cx.expect_eq("the letters after clFinish, sorted", &expected, &sorted(&at_finish))
            .harms(Harm::WrongResult)?;
        cx.expect_eq("the letters once the event is complete, sorted", &expected, &sorted(&at_event))
            .harms(Harm::WrongResult)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_call_has_its_text() {
        let all: Vec<_> = KERNELS.into_iter().flat_map(|(name, _)| shown_by(name)).collect();
        assert_eq!(all.len(), PRINTF.lines().filter(|line| line.trim_start().starts_with("SHOW(")).count());
        assert_eq!(all[0], Shown { line: 11, format: "%d", texts: "[-42]" });
    }
}
