//! Writing a reproducer's files, which need nothing but each other.

use super::c_program::c_program;
use super::{digest, read_text, yaml};
use crate::engine::model::{Case, Given, KernelTest, Step};
use crate::engine::object::{BYTE, Contents, Typing};
use crate::engine::source::Code;
use crate::engine::values::{Part, Values};
use crate::engine::{Source, npy};
use crate::printable;
use std::io;
use std::path::{Path, PathBuf};

/// Data of more bytes than this goes into a file of its own.
const LARGEST_INLINE: usize = 128 << 10;
/// Headers are copied in until the source is this long.
const LONGEST_SOURCE: usize = 2 << 20;
const DEEPEST_INCLUDE: usize = 32;

/// What a reproducer says of itself.
pub(crate) struct Heading {
    /// The files' name, without an extension.
    pub stem: String,
    /// `CL_DEVICE_NAME`.
    pub device: String,
    pub remarks: Vec<String>,
}

/// Writes `STEM.yaml`, `STEM.c`, any large data and any SPIR-V, and gives the path of the first.
pub(crate) fn write_reproducer(
    folder: &Path,
    heading: &Heading,
    mut test: KernelTest,
) -> io::Result<PathBuf> {
    let module_name = |index: usize| format!("{}.{index}.spv", heading.stem);
    for (index, source) in test.sources.iter_mut().enumerate() {
        let folders = include_folders(source);
        match &mut source.code {
            Code::Text(text) => *text = with_headers(text, &folders, &mut Vec::new()),
            Code::Il(module) => std::fs::write(folder.join(module_name(index)), module)?,
            Code::Binary(_) | Code::Unknown => unreachable!("no reproducer has one"),
        }
    }
    let mut files = Vec::new();
    for case in &mut test.cases {
        settle_steps(case).map_err(io::Error::other)?;
        for (index, object) in case.objects.iter_mut().enumerate() {
            let contents = &mut object.contents;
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
    let remarks: Vec<_> =
        heading.remarks.iter().flat_map(|remark| remark.lines().take(20)).map(printable).collect();
    let path = |extension: &str| folder.join(format!("{}.{extension}", heading.stem));
    std::fs::write(path("c"), c_program(&test, heading, &remarks, &files).map_err(io::Error::other)?)?;
    let usage = format!("Run it with: clproof test --from {}.yaml", heading.stem);
    let comment: String = remarks.iter().chain([&usage]).map(|line| format!("# {line}\n")).collect();
    std::fs::write(path("yaml"), comment + &yaml::write(&test, &module_name))?;
    Ok(path("yaml"))
}

/// Whether YAML states it in a few words.
fn is_recipe(part: &Part) -> bool {
    matches!(part.values, Values::Range { .. } | Values::Random { .. })
}

/// Makes plain bytes of structs, spells out the data of small `.npy` files, and says whether the
/// object needs a file of its own.
fn settle_data(contents: &mut Contents) -> Result<bool, String> {
    if let Typing::Struct(_) = contents.typing {
        contents.data = vec![Part::from_bytes(0, &contents.start()?)];
        contents.forget_type();
    }
    let size = |part: &Part| match &part.values {
        Values::List(list) => list.len() * part.of.size(),
        _ => part.count * part.of.size(),
    };
    if contents.data.iter().map(size).sum::<usize>() > LARGEST_INLINE {
        return Ok(true);
    }
    spell_out(&mut contents.data).map(|()| false)
}

fn spell_out(parts: &mut [Part]) -> Result<(), String> {
    for part in parts.iter_mut().filter(|part| matches!(part.values, Values::Npy(_))) {
        let list = part.stream()?.collect();
        part.values = Values::List(list);
    }
    Ok(())
}

/// Makes each value one part of its own type or of bytes, and spells out what the host writes.
fn settle_steps(case: &mut Case) -> Result<(), String> {
    for step in &mut case.steps {
        let arguments = match step {
            Step::Write(_, parts) => {
                spell_out(parts)?;
                continue;
            }
            Step::Launch(dispatch) => &mut dispatch.arguments,
        };
        for argument in arguments {
            match &mut argument.given {
                Given::Value(value) if value.typing != Typing::Exact => {
                    *value = Contents::from_bytes(&value.start()?)
                }
                Given::Value(value) => spell_out(&mut value.data)?,
                _ => {}
            }
        }
    }
    Ok(())
}

fn include_folders(source: &Source) -> Vec<PathBuf> {
    let words = shlex::split(&source.options).unwrap_or_default();
    let named = words.iter().enumerate().filter_map(|(at, word)| match word.strip_prefix("-I")? {
        "" => words.get(at + 1).map(PathBuf::from),
        folder => Some(folder.into()),
    });
    named.chain(source.folder.clone()).collect()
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
        let has_room = whole.len() < LONGEST_SOURCE >> open.len().min(3) && open.len() < DEEPEST_INCLUDE;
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
