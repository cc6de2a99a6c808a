//! Writing a reproducer's files, which need nothing but each other.

use super::c_program::c_program;
use super::includes::include_folders;
use super::{digest, read_text, yaml};
use crate::engine::model::{Case, Given, KernelTest, Step};
use crate::engine::object::{BYTE, Contents, ObjectKind, Typing};
use crate::engine::source::Code;
use crate::engine::values::{Part, Values};
use crate::engine::{Source, npy, spirv};
use crate::printable;
use std::io;
use std::path::{Path, PathBuf};

/// Data of more bytes than this goes into a file of its own.
const MAX_INLINE: usize = 128 << 10;
/// Headers are copied in until the source is this long.
const MAX_SOURCE: usize = 2 << 20;
const MAX_INCLUDE_DEPTH: usize = 32;

/// What a reproducer says of itself.
pub(crate) struct Heading {
    /// The files' name, without an extension.
    pub stem: String,
    /// `CL_DEVICE_NAME`.
    pub device: String,
    pub remarks: Vec<String>,
}

impl Heading {
    pub(super) fn lines(&self) -> Vec<String> {
        self.remarks.iter().flat_map(|remark| remark.lines().take(20)).map(printable).collect()
    }
}

/// Writes `STEM.yaml`, `STEM.c`, any large data and any SPIR-V with its disassembly, and gives the path of the first.
pub(crate) fn write_reproducer(
    folder: &Path,
    heading: &Heading,
    mut test: KernelTest,
) -> io::Result<PathBuf> {
    let module_name = |index: usize| format!("{}.{index}.spv", heading.stem);
    for (index, source) in test.sources.iter_mut().enumerate() {
        match &source.code {
            Code::Text(_) => *source = with_own_headers(source),
            Code::Il(module) => {
                let path = folder.join(module_name(index));
                std::fs::write(path.with_extension("spvasm"), spirv::disassembly(module))?;
                std::fs::write(path, module)?;
            }
            Code::Binary(_) | Code::Unknown => unreachable!("no reproducer has one"),
        }
    }
    let mut files = Vec::new();
    for case in &mut test.cases {
        settle_steps(case, folder, &heading.stem)?;
        for (index, object) in case.objects.iter_mut().enumerate() {
            let contents = &mut object.contents;
            // Its bytes are its parent's.
            if let (ObjectKind::SubBuffer { .. }, Typing::Struct(_)) = (object.kind, contents.typing) {
                contents.forget_type();
            }
            if settle_data(contents).map_err(io::Error::other)? {
                let name = format!("{}.{index}.npy", heading.stem);
                npy::write(&folder.join(&name), &contents.start().map_err(io::Error::other)?)?;
                if !contents.data.iter().all(is_recipe) {
                    contents.data =
                        vec![Part::whole(BYTE, contents.size(), Values::Npy(name.clone().into()))];
                }
                files.push((index, name));
            }
        }
    }
    let remarks = heading.lines();
    let path = |extension: &str| folder.join(format!("{}.{extension}", heading.stem));
    std::fs::write(path("c"), c_program(&test, heading, &remarks, &files).map_err(io::Error::other)?)?;
    let file_of = |index: usize| matches!(test.sources[index].code, Code::Il(_)).then(|| module_name(index));
    let usage = format!("Run it with: clproof test --from {}.yaml", heading.stem);
    let comment: String = remarks.iter().chain([&usage]).map(|line| format!("# {line}\n")).collect();
    std::fs::write(path("yaml"), comment + &yaml::write(&test, &file_of))?;
    Ok(path("yaml"))
}

/// Whether YAML states it in a few words.
fn is_recipe(part: &Part) -> bool {
    matches!(part.values, Values::Range { .. } | Values::Random { .. })
}

/// Makes plain bytes of structs, spells out the data of small files, and says whether the
/// object needs a file of its own.
fn settle_data(contents: &mut Contents) -> Result<bool, String> {
    if let Typing::Struct(_) = contents.typing {
        contents.data = vec![Part::from_bytes(0, &contents.start()?)];
        contents.forget_type();
    }
    if contents.data.iter().map(spelled_size).sum::<usize>() > MAX_INLINE {
        return Ok(true);
    }
    spell_out(&mut contents.data).map(|()| false)
}

fn spell_out(parts: &mut [Part]) -> Result<(), String> {
    for part in parts.iter_mut().filter(|part| part.file().is_some()) {
        let list = part.stream()?.collect();
        part.values = Values::List(list);
    }
    Ok(())
}

/// The bytes of the values that C must list.
fn spelled_size(part: &Part) -> usize {
    if let Values::List(list) = &part.values {
        list.len() * part.of.size()
    } else {
        part.count * part.of.size()
    }
}

/// Makes each value one part of its own type or of bytes, and gives each large write of the host a file.
fn settle_steps(case: &mut Case, folder: &Path, stem: &str) -> io::Result<()> {
    for (number, step) in case.steps.iter_mut().enumerate() {
        match step {
            Step::Write(_, parts) => {
                for (at, part) in parts.iter_mut().enumerate() {
                    settle_written(part, folder, format!("{stem}.step{number}.{at}.npy"))?;
                }
            }
            Step::Launch(dispatch) => {
                dispatch
                    .arguments
                    .iter_mut()
                    .try_for_each(|it| settle_value(&mut it.given))
                    .map_err(io::Error::other)?;
            }
        }
    }
    Ok(())
}

fn settle_written(part: &mut Part, folder: &Path, name: String) -> io::Result<()> {
    if spelled_size(part) <= MAX_INLINE {
        return spell_out(std::slice::from_mut(part)).map_err(io::Error::other);
    }
    let (start, size) = (part.start, part.end() - part.start);
    let alone = Contents { data: vec![Part { start: 0, ..part.clone() }], ..Contents::untyped(size) };
    *part = Part { start, ..Part::whole(BYTE, size, Values::Npy(name.clone().into())) };
    npy::write(&folder.join(name), &alone.start().map_err(io::Error::other)?)
}

fn settle_value(given: &mut Given) -> Result<(), String> {
    match given {
        Given::Value(value) if value.typing != Typing::Exact => {
            *value = Contents::from_bytes(&value.start()?)
        }
        Given::Value(value) => spell_out(&mut value.data)?,
        _ => {}
    }
    Ok(())
}

/// OpenCL C with the headers that can be found copied in.
pub(crate) fn with_own_headers(source: &Source) -> Source {
    source.with_text(with_headers(source.text(), &include_folders(source), &mut Vec::new()))
}

/// The source with each header that can be found in the place of its `#include`. `open` are those being copied.
fn with_headers(source: &str, folders: &[PathBuf], open: &mut Vec<PathBuf>) -> String {
    let mut whole = String::new();
    for line in source.lines() {
        let directive = line.trim_start().strip_prefix('#').map(str::trim).unwrap_or_default();
        let name = directive.strip_prefix("include").and_then(|rest| rest.split(['"', '<', '>']).nth(1));
        let own_folder = open.last().and_then(|path| path.parent()).map(Path::to_owned);
        let found = name.and_then(|name| {
            own_folder.iter().chain(folders).find_map(|folder| folder.join(name).canonicalize().ok())
        });
        let has_room = whole.len() < MAX_SOURCE >> open.len().min(3) && open.len() < MAX_INCLUDE_DEPTH;
        match found.filter(|_| has_room).and_then(|path| Some((read_text(&path).ok()?, path))) {
            // Its guard would leave nothing of it.
            Some((_, path)) if open.contains(&path) => {}
            Some((text, path)) => {
                let guard = format!("ONCE_{:X}", digest(&text));
                open.push(path);
                let text = with_headers(&text, folders, open);
                open.pop();
                whole += &match text.contains("#pragma once") {
                    true => format!(
                        "#ifndef {guard}\n#define {guard}\n{}#endif\n",
                        text.replace("#pragma once", "")
                    ),
                    false => text,
                };
            }
            None => whole += &format!("{line}\n"),
        }
    }
    whole
}
