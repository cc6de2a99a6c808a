//! Kernel tests in YAML. `docs/own-tests.md` describes the format, and `docs/own-tests.schema.json` follows it.

mod case;
mod data;
mod matrix;
mod object;
mod structure;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use write::write;

use super::includes::with_include_folders;
use super::{Mistake, beside, digest, line_directive, place, read_binary, read_text};
use crate::Need;
use crate::cl::{OUT_OF_MEMORY, code_name};
use crate::engine::model::{Given, KernelTest};
use crate::engine::number::{integer, real};
use crate::engine::object::{Contents, ObjectKind};
use crate::engine::source::Code;
use crate::engine::{Scalar, Source, spirv};
use crate::text::limits::{MAX_TESTS, MAX_WEIGHT};
use crate::text::tree::{self, Fields, Node, Shape, Style, Syntax, too_heavy};
use case::{CASE_KEYS, LAUNCH_KEYS};
use matrix::{Combination, too_many};
use std::path::Path;
use std::time::Duration;

const FORMAT: &str = "1";
const SOURCE_KEYS: [&str; 4] = ["source", "source_file", "il_file", "binary_file"];
const OTHER_KEYS: [&str; 10] = [
    "name",
    "options",
    "programs",
    "needs",
    "matrix",
    "tolerance",
    "build_error",
    "allow_error",
    "timeout",
    "recorded_on",
];
/// The specification's error codes run from -1 to this.
const LAST_ERROR: i32 = -72;

fn test_keys() -> Vec<&'static str> {
    [&SOURCE_KEYS[..], &LAUNCH_KEYS, &CASE_KEYS, &OTHER_KEYS].concat()
}

fn program_keys() -> Vec<&'static str> {
    [&SOURCE_KEYS[..], &["options"]].concat()
}

/// Each test of a file, with the parts that it adds to the file's id.
pub(super) fn read(path: &Path, text: &str, seed: u64) -> Result<Vec<(Vec<String>, KernelTest)>, Mistake> {
    let (mut tests, mut weight) = (Vec::new(), 0);
    let file = tree::parse(text, Syntax::Tests)?.ok_or(Mistake::new(1, "the file holds no test"))?;
    for (number, fields) in (1..).zip(listed(&file)?) {
        let fields = fields?;
        let plain = || Ok(vec![Combination::default()]);
        for combination in fields.get("matrix").map_or_else(plain, matrix::combinations)? {
            let fields = combination.apply(&fields)?;
            let name = fields.get("name").or(fields.get("kernel")).map(Node::text).transpose()?;
            let name = name.map_or_else(|| format!("{number}"), str::to_owned);
            let test = read_test(path, &fields, digest(&format!("{seed} {name}")))?;
            weight += test.sources.iter().map(Source::size).sum::<usize>()
                + fields.entries.iter().map(|entry| entry.value.weight).sum::<usize>();
            tests.push(([vec![name], combination.labels].concat(), test));
            if tests.len() > MAX_TESTS {
                return Err(too_many(fields.line));
            } else if weight > MAX_WEIGHT {
                return Err(too_heavy(fields.line));
            }
        }
    }
    Ok(tests)
}

/// The keys of each test. Those beside `tests` hold for every test that does not give its own.
fn listed(file: &Node) -> Result<Vec<Result<Fields, Mistake>>, Mistake> {
    let mut shared = file.fields()?;
    let known = |text: &str| match text.trim() {
        FORMAT => Ok(()),
        other => Err(format!("version {other} is not known; this release reads version {FORMAT}")),
    };
    shared.read("version", known)?;
    shared = shared.only(&[&["version", "tests"][..], &test_keys()].concat())?;
    let Some(list) = shared.entry("tests").cloned() else { return Ok(vec![Ok(shared)]) };
    let items = shared.get("tests").map(|_| list.value.items()).unwrap_or_default();
    if items.is_empty() {
        return Err(Mistake::new(list.line, "`tests` lists no test"));
    } else if items.len() > MAX_TESTS {
        return Err(too_many(list.line));
    }
    shared.entries.retain(|entry| entry.key != "tests");
    let merged = |item: &Node| {
        let mut own = item.fields()?.only(&test_keys())?;
        let has_source = SOURCE_KEYS.iter().any(|key| own.entry(key).is_some());
        let is_wanted = |key: &str| own.entry(key).is_none() && !(has_source && SOURCE_KEYS.contains(&key));
        let inherited: Vec<_> =
            shared.entries.iter().filter(|entry| is_wanted(&entry.key)).cloned().collect();
        own.entries.extend(inherited);
        Ok(own)
    };
    Ok(items.iter().map(merged).collect())
}

fn read_test(path: &Path, fields: &Fields, seed: u64) -> Result<KernelTest, Mistake> {
    let mut test = KernelTest { place: place(path, fields.line), ..KernelTest::default() };
    let main = Source {
        options: read_options(path, fields, fields.get("recorded_on").is_some())?.unwrap_or_default(),
        ..read_source(path, fields)?
    };
    let (names, others) = read_programs(path, fields, &main)?;
    test.sources = [vec![main], others].concat();
    let needs = fields.get("needs").map(Node::items).unwrap_or_default();
    test.needs = needs.iter().map(|node| node.read(Need::parse)).collect::<Result<_, _>>()?;
    test.recorded_on = fields.read("recorded_on", |text| Ok(text.trim().to_owned()))?;
    test.is_trusted = test.recorded_on.is_some();
    test.timeout = fields.read("timeout", seconds)?;
    test.allowed_errors = fields.get("allow_error").map_or(Ok(Vec::new()), allowed_errors)?;
    test.build_error = match fields.get("build_error") {
        Some(node) if node.truth() == Ok(true) => Some(String::new()),
        Some(node) if node.truth().is_err() => Some(node.text()?.to_owned()),
        _ => None,
    };
    if test.build_error.is_none() {
        test.cases.extend(case::read(path, fields, &names, seed)?);
    }
    for need in implied_needs(&test) {
        if !test.needs.contains(&need) {
            test.needs.push(need);
        }
    }
    Ok(test)
}

fn read_options(path: &Path, fields: &Fields, is_recorded: bool) -> Result<Option<String>, Mistake> {
    let Some(node) = fields.get("options") else { return Ok(None) };
    let options: Vec<_> = node.items().iter().map(Node::text).collect::<Result<_, _>>()?;
    let options = options.join(" ").replace('\n', " ").trim().to_owned();
    // A compiler looks from the working folder, which for a recording may have another's headers.
    let found =
        |folder: &Path| std::path::absolute(beside(path, "").join(folder)).ok().filter(|it| it.is_dir());
    let is_elsewhere = |folder: &Path| is_recorded || !folder.is_dir();
    Ok(Some(with_include_folders(&options, |folder| found(folder).filter(|_| is_elsewhere(folder)))))
}

/// The names and sources of `programs`. Each takes what it does not give from the test's own.
fn read_programs(path: &Path, fields: &Fields, main: &Source) -> Result<(Vec<String>, Vec<Source>), Mistake> {
    let entries = fields.get("programs").map(Node::fields).transpose()?.map(|fields| fields.entries);
    let (mut names, mut sources, mut size) = (Vec::new(), Vec::new(), 0);
    for entry in entries.unwrap_or_default() {
        let own = entry.value.fields()?.only(&program_keys())?;
        let has_source = SOURCE_KEYS.iter().any(|key| own.entry(key).is_some());
        let source = if has_source { read_source(path, &own)? } else { main.clone() };
        size += source.size();
        if size > MAX_WEIGHT {
            return Err(too_heavy(entry.line));
        }
        sources.push(Source {
            options: read_options(path, &own, false)?.unwrap_or_else(|| main.options.clone()),
            ..source
        });
        names.push(entry.key);
    }
    Ok((names, sources))
}

fn read_source(path: &Path, fields: &Fields) -> Result<Source, Mistake> {
    let (key, node) = fields.one_of(&SOURCE_KEYS)?;
    let (text, file, line) = match key {
        "source" => {
            // A block starts on the line after its key.
            let is_block = matches!(node.shape, Shape::Text(_, Style::Block));
            let line = fields.entry(key).filter(|_| is_block).map_or(node.line, |entry| entry.line + 1);
            (node.text()?.to_owned(), path.to_owned(), line)
        }
        "source_file" => {
            let file = beside(path, node.text()?);
            let advice = if file.extension().is_some_and(|it| it == "spv") {
                "; give SPIR-V as `il_file`"
            } else {
                ""
            };
            (read_text(&file).map_err(|cause| node.mistake(cause + advice))?, file, 1)
        }
        "binary_file" => {
            return node.read(|name| read_binary(&beside(path, name)).map(Code::Binary).map(Source::of));
        }
        _ => return node.read(|name| read_module(&beside(path, name))),
    };
    if text.trim().is_empty() {
        return Err(node.mistake("the source is empty"));
    }
    // A driver's compiler may work in another folder.
    let folder = text.contains("include").then(|| std::path::absolute(beside(&file, ".")).ok()).flatten();
    if folder.as_ref().is_some_and(|folder| folder.to_str().is_none()) {
        return Err(node.mistake("to include files, its folder's name must be UTF-8, as build options are"));
    }
    Ok(Source { origin: line_directive(&file, line), folder, ..Source::new(text, "") })
}

fn read_module(file: &Path) -> Result<Source, String> {
    let module = read_binary(file)?;
    if !spirv::is_whole(&module) {
        return Err(format!(
            "{}: this is no whole SPIR-V module; spirv-as makes one from assembly",
            file.display()
        ));
    }
    Ok(Source::of(Code::Il(module)))
}

fn seconds(text: &str) -> Result<Duration, String> {
    let duration =
        real(&text.trim().to_ascii_lowercase()).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or(format!("{text:?} is not a number of seconds above 0"))
}

fn allowed_errors(node: &Node) -> Result<Vec<i32>, Mistake> {
    if let Ok(allows) = node.truth() {
        return Ok(if allows { OUT_OF_MEMORY.into() } else { Vec::new() });
    }
    let code = |name: &str| {
        let found = (LAST_ERROR..0).find(|&code| code_name(code).eq_ignore_ascii_case(name.trim()));
        found.ok_or(format!("{name:?} is neither true, false nor an error code such as CL_OUT_OF_RESOURCES"))
    };
    node.items().iter().map(|item| item.read(code)).collect()
}

/// Reads a count or a size of at least `least`.
fn whole_number(node: &Node, least: usize) -> Result<usize, Mistake> {
    node.read(|text| {
        let number =
            integer(&text.trim().to_ascii_lowercase()).and_then(|number| usize::try_from(number).ok());
        number
            .filter(|&number| number >= least)
            .ok_or(format!("{text:?} is not a whole number from {least} up"))
    })
}

/// What the programs, objects and arguments need. A buffer of `half` needs nothing: `vload_half` reads it.
fn implied_needs(test: &KernelTest) -> Vec<Need> {
    let mut needs = Vec::new();
    let has = |contents: &Contents, scalar: Scalar| {
        let mut members = contents.data.iter().chain(&contents.expect).filter(|part| part.member.is_some());
        contents.of.scalar == scalar || members.any(|part| part.of.scalar == scalar)
    };
    let has_longs = |values: &Contents| has(values, Scalar::I64) || has(values, Scalar::U64);
    for source in &test.sources {
        if let Code::Il(module) = &source.code {
            let (major, minor) = spirv::version(module);
            needs.extend([Need::SpirVVersion(major, minor), Need::Il]);
        }
    }
    for case in &test.cases {
        for object in &case.objects {
            needs.extend(has(&object.contents, Scalar::F64).then_some(Need::Extension("cl_khr_fp64")));
            needs.extend(has_longs(&object.contents).then_some(Need::Type(Scalar::U64)));
            match object.kind {
                ObjectKind::Image(shape) => needs.extend([Need::Images, Need::ImageType(shape.kind)]),
                ObjectKind::Sampler { .. } => needs.push(Need::Images),
                ObjectKind::SubBuffer { .. } => needs.push(Need::Version(1, 1)),
                ObjectKind::Shared(sharing) => needs.push(sharing.need()),
                ObjectKind::Pipe { .. } => needs.push(Need::Pipes),
                _ => {}
            }
        }
        for dispatch in case.dispatches() {
            needs.extend(dispatch.printf.as_ref().map(|_| Need::Version(1, 2)));
            for argument in &dispatch.arguments {
                match &argument.given {
                    Given::Value(value) if has(value, Scalar::F64) => {
                        needs.push(Need::Extension("cl_khr_fp64"))
                    }
                    Given::Value(value) if has(value, Scalar::F16) => needs.push(Need::Fp16),
                    Given::Value(value) if has_longs(value) => needs.push(Need::Type(Scalar::U64)),
                    Given::NullShared => needs.push(Need::Svm),
                    _ => {}
                }
            }
        }
    }
    needs
}
