//! A reproducer in C: `base.c` with the test's facts in the place of its marker, the functions for
//! the kinds of object that the test has, and the test itself as one function.

mod steps;

use super::{Heading, identifiers};
use crate::engine::model::{Case, Given, KernelTest};
use crate::engine::object::ObjectKind;
use crate::engine::sharing::Origin;
use crate::engine::source::Code;
use crate::engine::tolerance::show_spans;
use crate::engine::values::{Part, Values};
use crate::engine::{Source, npy};
use steps::Body;

const BASE: &str = include_str!("base.c");
/// Choosing the device, and ending.
pub(super) const DEVICE: &str = include_str!("device.c");
const MARKER: &str = "/* THE FACTS */\n";
/// The most bytes in one line of a string constant.
const MAX_LINE: usize = 200;

/// A string constant. A `?` could start a trigraph.
pub(super) fn quoted(text: impl AsRef<[u8]>) -> String {
    let escaped = text.as_ref().iter().copied().map(|byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b'\n' => "\\n".into(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>().replace("??", "?\\?").replace("??", "?\\?"))
}

/// The same in lines, for a long text.
pub(super) fn literal(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').flat_map(|line| line.chunks(MAX_LINE));
    if bytes.is_empty() { quoted("") } else { Vec::from_iter(lines.map(quoted)).join("\n        ") }
}

pub(super) fn commented(text: &str) -> String {
    text.replace("*/", "* /").replace("/*", "/ *").replace("??/", "?? /")
}

/// The comment that a program starts with.
pub(super) fn comment(stem: &str, remarks: &[String]) -> String {
    let usage = [
        String::new(),
        format!("cc {stem}.c -lOpenCL -lm && ./a.out [PLATFORM DEVICE]"),
        "The exit code is 0 if the result is right, 1 if it is wrong, and 2 if the test cannot be run."
            .into(),
    ];
    let line = |line: &String| format!(" * {}", commented(line)).trim_end().to_owned() + "\n";
    format!("/*\n{} */\n", String::from_iter(remarks.iter().chain(&usage).map(line)))
}

/// `files` names the file that holds all of an object, by the object's index.
pub(super) fn c_program(
    test: &KernelTest,
    heading: &Heading,
    remarks: &[String],
    files: &[(usize, String)],
) -> Result<String, String> {
    let needs: Vec<_> = test.needs.iter().map(ToString::to_string).collect();
    let needs = (!needs.is_empty()).then(|| format!("It needs a device with: {}.", needs.join(", ")));
    let comment = comment(&heading.stem, &[remarks, needs.as_slice()].concat());
    let no_case = Case::default();
    let case = test.cases.first().unwrap_or(&no_case);
    let names = identifiers(case);
    let allowed: String = test.allowed_errors.iter().map(|code| format!("{code}, ")).collect();
    let facts = [
        format!("static const char *const device_name = {};", quoted(&heading.device)),
        format!(
            "static const char *const build_error = {};",
            test.build_error.as_deref().map_or("NULL".into(), quoted)
        ),
        format!("static const cl_int allowed_errors[] = {{{allowed}0}};"),
        expectation(case, &names),
    ];
    let (version, extras) = extras(test, case);
    let mut sections =
        vec![BASE.replacen("/* THE DEVICE */\n", DEVICE, 1).replacen(MARKER, &(facts.join("\n") + "\n"), 1)];
    sections.extend(extras.into_iter().map(str::to_owned));
    sections.extend(test.sources.iter().enumerate().map(code));
    sections.push(Body::write(test, case, &names, files)?);
    Ok(format!("{comment}#define CL_TARGET_OPENCL_VERSION {version}\n{}", sections.join("\n")))
}

/// The functions that the test needs beside those of `base.c`, and the oldest headers that declare their calls.
fn extras(test: &KernelTest, case: &Case) -> (u32, Vec<&'static str>) {
    let has = |is_it: fn(&ObjectKind) -> bool| case.objects.iter().any(|object| is_it(&object.kind));
    let mut arguments = case.dispatches().flat_map(|dispatch| &dispatch.arguments);
    let has_shared = has(|kind| matches!(kind, ObjectKind::Shared(_)))
        || arguments.any(|it| it.given == Given::NullShared);
    let has_unified =
        has(|kind| matches!(kind, ObjectKind::Shared(it) if matches!(it.origin(), Origin::Usm(..))));
    let has_addressed = has(|kind| matches!(kind, ObjectKind::Shared(it) if it.origin() == Origin::Buffer));
    let all = [
        (case.dispatches().any(|dispatch| dispatch.printf.is_some()), 110, include_str!("printf.c")),
        (
            has(|kind| matches!(kind, ObjectKind::Image(_) | ObjectKind::Sampler { .. })),
            120,
            include_str!("images.c"),
        ),
        (has_shared, 200, include_str!("shared.c")),
        (has_unified || has_addressed, 120, include_str!("extension.c")),
        (has_unified, 200, include_str!("unified.c")),
        (has_addressed, 300, include_str!("addressed.c")),
        (has(|kind| matches!(kind, ObjectKind::Pipe { .. })), 200, include_str!("pipes.c")),
        (test.sources.iter().any(|source| matches!(source.code, Code::Il(_))), 210, include_str!("spirv.c")),
    ];
    let used = || all.iter().filter(|(is_used, ..)| *is_used);
    (used().map(|&(_, version, _)| version).fold(110, u32::max), used().map(|&(.., text)| text).collect())
}

/// The array `codeINDEX`.
fn code((index, source): (usize, &Source)) -> String {
    let Code::Il(module) = &source.code else {
        return format!(
            "static const char code{index}[] =\n        {};\n",
            literal(source.text().as_bytes())
        );
    };
    let words: Vec<_> =
        module.chunks(4).map(|word| format!("{:#010x}", bytemuck::pod_read_unaligned::<u32>(word))).collect();
    let lines: Vec<_> = words.chunks(8).map(|line| line.join(", ")).collect();
    format!("static const uint32_t code{index}[] = {{\n    {}}};\n", lines.join(",\n    "))
}

/// The one value that a reproducer checks, if it checks any, with its object's index.
fn checked(case: &Case) -> Option<(usize, &Part)> {
    case.expectations().find(|(_, part)| part.values != Values::any())
}

fn expectation(case: &Case, names: &[String]) -> String {
    let Some((index, part)) = checked(case) else {
        return "static const struct expected expected = {0};".into();
    };
    let (scalar, tolerance) = (part.of.scalar, case.objects[index].contents.tolerance);
    let (words, spans) = match &part.values {
        Values::Choices(choices) => (show_spans(scalar, &choices[0]), choices[0].clone()),
        Values::List(list) => (show_spans(scalar, &[(list[0], list[0])]), vec![(list[0], list[0])]),
        // The test gives the pointer's distance from the right one.
        Values::Address { object, offset } => {
            (format!("a pointer at a distance of 0 from byte {offset} of {}", names[*object]), vec![(0, 0)])
        }
        _ => ("the value of the unoptimised build".into(), Vec::new()),
    };
    let rows: Vec<_> = spans.iter().map(|(low, high)| format!("{{{low:#x}, {high:#x}}}")).collect();
    let rows =
        if rows.is_empty() { "NULL".into() } else { format!("(const struct span[]){{{}}}", rows.join(", ")) };
    let [ulp, absolute, relative] =
        [tolerance.ulp, tolerance.absolute, tolerance.relative].map(|bound| bound.unwrap_or(-1.0));
    format!(
        "static const struct expected expected = {{\n    {}, {}, '{}',\n    {}, {rows},\n    {ulp:?}, {absolute:?}, {relative:?},\n}};",
        quoted(format!("{}, byte {}: expected {words}{}", names[index], part.start, tolerance.words())),
        scalar.size(),
        npy::letter(scalar),
        spans.len(),
    )
}
