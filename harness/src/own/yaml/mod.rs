//! Kernel tests in YAML. `docs/own-tests.md` describes the format, and `docs/own-tests.schema.json` follows it.

mod argument;
mod matrix;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub(super) use write::write;

use super::find::{beside, line_directive, place, read_text};
use super::model::{Given, KernelTest, Launch};
use super::needs::Requirement;
use super::number::{Scalar, integer};
use super::values::{Part, Values};
use super::{Mistake, digest};
use argument::Arguments;
use matrix::{Combination, MAX_TESTS, too_many};
use saphyr_parser::ScalarStyle;
use std::path::Path;
use tree::{Fields, HEAVIEST, Node, Shape, too_heavy};

const FORMAT: &str = "1";
const SOURCE_KEYS: [&str; 2] = ["source", "source_file"];
const LAUNCH_KEYS: [&str; 5] = ["kernel", "global", "local", "offset", "args"];
const OTHER_KEYS: [&str; 6] = ["name", "options", "needs", "matrix", "tolerance", "build_error"];

fn test_keys() -> Vec<&'static str> {
    [&SOURCE_KEYS[..], &LAUNCH_KEYS, &OTHER_KEYS].concat()
}

/// Each test of a file, with the parts that it adds to the file's id.
pub(super) fn read(path: &Path, text: &str, seed: u64) -> Result<Vec<(Vec<String>, KernelTest)>, Mistake> {
    let (mut tests, mut weight) = (Vec::new(), 0);
    for (number, fields) in (1..).zip(listed(&tree::parse(text)?)?) {
        let fields = fields?;
        let plain = || Ok(vec![Combination::default()]);
        for combination in fields.get("matrix").map_or_else(plain, matrix::combinations)? {
            let fields = combination.apply(&fields)?;
            let name = fields.get("name").or(fields.get("kernel")).map(Node::text).transpose()?;
            let name = name.map_or_else(|| format!("{number}"), str::to_owned);
            let test = read_test(path, &fields, digest(&format!("{seed} {name}")))?;
            weight +=
                test.source.len() + fields.entries.iter().map(|entry| entry.value.weight).sum::<usize>();
            tests.push(([vec![name], combination.labels].concat(), test));
            if tests.len() > MAX_TESTS {
                return Err(too_many(fields.line));
            } else if weight > HEAVIEST {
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
    let mut test = KernelTest { place: place(path, fields.line), ..read_source(path, fields)? };
    let list = |key| fields.get(key).map(Node::items).unwrap_or_default().iter();
    let options: Vec<_> = list("options").map(Node::text).collect::<Result<_, _>>()?;
    test.options = options.join(" ").replace('\n', " ").trim().to_owned();
    test.needs = list("needs").map(|node| node.read(Requirement::parse)).collect::<Result<_, _>>()?;
    test.build_error = match fields.get("build_error") {
        Some(node) if node.is("true") || node.is("yes") => Some(String::new()),
        Some(node) if !node.is("false") && !node.is("no") => Some(node.text()?.to_owned()),
        _ => None,
    };
    if test.build_error.is_none() && LAUNCH_KEYS.iter().any(|key| fields.get(key).is_some()) {
        let launch = read_launch(path, fields, seed)?;
        test.needs
            .extend(implied_needs(&launch).filter(|need| !test.needs.contains(need)).collect::<Vec<_>>());
        test.launches.push(launch);
    }
    Ok(test)
}

fn read_source(path: &Path, fields: &Fields) -> Result<KernelTest, Mistake> {
    let (key, node) = fields.one_of(&SOURCE_KEYS)?;
    let (source, file, line) = if key == "source" {
        // A block starts on the line after its key.
        let is_block = matches!(node.shape, Shape::Text(_, ScalarStyle::Literal | ScalarStyle::Folded));
        let line = fields.entry(key).filter(|_| is_block).map_or(node.line, |entry| entry.line + 1);
        (node.text()?.to_owned(), path.to_owned(), line)
    } else {
        let file = beside(path, node.text()?);
        (read_text(&file).map_err(|cause| node.mistake(cause))?, file, 1)
    };
    if source.trim().is_empty() {
        return Err(node.mistake("the source is empty"));
    }
    // A driver's compiler may work in another folder.
    let folder = source.contains("include").then(|| std::path::absolute(beside(&file, ".")).ok()).flatten();
    Ok(KernelTest { source, origin: line_directive(&file, line), folder, ..KernelTest::default() })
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

fn read_launch(path: &Path, fields: &Fields, seed: u64) -> Result<Launch, Mistake> {
    let dimensions = fields.require("global")?.items().len();
    let sizes = |key: &str, least| {
        let read = |node: &Node| match node.items().len() {
            0 | 4.. => Err(node.mistake(format!("`{key}` takes one to three numbers"))),
            count if count != dimensions => {
                Err(node.mistake(format!("`{key}` needs as many numbers as `global`")))
            }
            _ => node.items().iter().map(|item| whole_number(item, least)).collect::<Result<Vec<_>, _>>(),
        };
        fields.get(key).map(read).transpose()
    };
    let mut launch = Launch {
        place: place(path, fields.entry("args").map_or(fields.line, |entry| entry.line)),
        kernel: fields.read("kernel", |name| Ok(name.trim().to_owned()))?,
        global: sizes("global", 1)?.unwrap_or_default(),
        local: sizes("local", 1)?,
        offset: sizes("offset", 0)?,
        ..Launch::default()
    };
    let oversized =
        |cause| Mistake::new(fields.entry("global").map_or(fields.line, |entry| entry.line), cause);
    launch.check_size().map_err(oversized)?;
    let tolerance = fields.get("tolerance").map(argument::tolerance).transpose()?.unwrap_or_default();
    let reader = Arguments { path, items: launch.global.iter().product(), tolerance, seed };
    for (index, node) in fields.get("args").map(Node::items).unwrap_or_default().iter().enumerate() {
        launch.arguments.push(reader.read(index, node)?);
        if let Some(Given::Memory(_)) = launch.arguments.last().map(|argument| &argument.given) {
            launch.check_size().map_err(|cause| node.mistake(cause))?;
        }
    }
    if launch.expectations().all(|(_, _, part)| part.values == Values::any()) {
        for (_, memory) in launch.memories_mut().filter(|(_, memory)| memory.expect.is_empty()) {
            memory.expect.push(Part::whole(memory.of, memory.count, Values::Same));
        }
    }
    Ok(launch)
}

/// What the types of the arguments need. A buffer of `half` needs nothing: `vload_half` reads it.
fn implied_needs(launch: &Launch) -> impl Iterator<Item = Requirement> {
    let has = |scalar: Scalar, in_memory: bool| {
        launch.arguments.iter().any(|argument| match &argument.given {
            Given::Value(part) => part.of.scalar == scalar,
            Given::Memory(memory) => in_memory && memory.of.scalar == scalar,
            _ => false,
        })
    };
    let extensions = [("cl_khr_fp64", has(Scalar::Double, true)), ("cl_khr_fp16", has(Scalar::Half, false))];
    extensions.into_iter().filter(|(_, used)| *used).map(|(name, _)| Requirement::Extension(name.into()))
}
