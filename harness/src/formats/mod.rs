//! Kernel tests in files: reading YAML and piglit's format into the engine's data, and writing reproducers.

mod built_in;
mod c_program;
mod calls;
mod find;
mod includes;
mod piglit;
mod reproducer;
mod sampler;
mod yaml;

pub(crate) use built_in::as_test;
pub use built_in::yaml_tests;
pub(crate) use calls::calls_program;
pub(crate) use find::{Found, USERS_SUITES, is_recorded_launch, load};
pub(crate) use includes::{included_files, with_include_folders, with_macro_folders};
pub(crate) use reproducer::{Heading, with_own_headers, write_reproducer};
pub(crate) use yaml::write as write_yaml;

use crate::engine::model::Case;
use crate::engine::object::{BYTE, Object, Typing};
use crate::text::typed_file::{self, Mistake};
use clproof_reference::types::Vector;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

/// The same on every machine and in every release.
pub(crate) fn digest(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// Reads the name of a scalar or vector type. `bytes` is like `uchar`, but suits a parameter of any type.
fn parse_type(text: &str) -> Result<(Vector, Typing), String> {
    if text.trim().eq_ignore_ascii_case("bytes") {
        return Ok((BYTE, Typing::Bytes));
    }
    Vector::parse(text).map(|of| (of, Typing::Exact))
}

/// The value that a table gives for a keyword, in any letter case and with or without `CL_` in front.
fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Result<T, String> {
    let lower = word.trim().to_ascii_lowercase();
    let prefixes = ["cl_address_", "clk_address_", "cl_filter_", "clk_filter_", "cl_mem_", "cl_", ""];
    let stem = prefixes.iter().find_map(|prefix| lower.strip_prefix(prefix)).unwrap_or_default();
    let names = || table.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let found = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(stem));
    found.map(|(_, value)| *value).ok_or_else(|| format!("{word:?} is none of {}", names()))
}

/// A name for each object of a case that no other has, and that YAML and C both take.
fn identifiers(case: &Case) -> Vec<String> {
    let name = |(index, object): (usize, &Object)| {
        let letters = object.name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let stem: String =
            letters.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).chars().take(32).collect();
        format!("{}_{index}", if stem.is_empty() { "object" } else { &stem })
    };
    case.objects.iter().enumerate().map(name).collect()
}

/// The reverse of [`look_up`].
fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, own)| *own == value).expect("the table has every value").0
}

fn place(path: &Path, line: usize) -> String {
    format!("{}:{line}", path.display())
}

/// A file's text, however its lines end.
fn read_text(path: &Path) -> Result<String, String> {
    typed_file::plain(&read_with(path, typed_file::read)?)
        .map_err(|Mistake { line, cause }| format!("{}: {cause}", place(path, line)))
}

fn read_binary(path: &Path) -> Result<Vec<u8>, String> {
    read_with(path, typed_file::read_binary_file)
}

fn read_with<T>(path: &Path, read: fn(&Path) -> Result<T, String>) -> Result<T, String> {
    typed_file::check_is_file(path)
        .and_then(|()| read(path))
        .map_err(|cause| format!("{}: {cause}", path.display()))
}

/// A file that another names.
fn beside(path: &Path, name: &str) -> PathBuf {
    path.parent().unwrap_or(path).join(name)
}

/// A directive that makes the next line count as `line` of `path`.
fn line_directive(path: &Path, line: usize) -> String {
    let name = path.display().to_string().replace(|c: char| c.is_control() || "\"\\?".contains(c), "_");
    format!("#line {line} \"{name}\"\n")
}
