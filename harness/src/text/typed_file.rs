//! The one way in for users' files: their size is limited, and how they were saved makes no difference.

use super::limits::{MAX_BINARY_MIB, MAX_TEXT_MIB};
use serde::de::DeserializeOwned;
use serde::de::value::StrDeserializer;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// What is wrong in a user's file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause} at line {line}")]
pub(crate) struct Mistake {
    pub line: usize,
    pub cause: String,
}

impl Mistake {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

impl From<Mistake> for String {
    fn from(mistake: Mistake) -> Self {
        mistake.to_string()
    }
}

fn read_at_most(path: &Path, mib: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((mib << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() as u64 > mib << 20 {
        return Err(format!("the file is larger than {mib} MiB"));
    }
    Ok(bytes)
}

/// The bytes of a user's binary file, or why not.
pub fn read_binary_file(path: &Path) -> Result<Vec<u8>, String> {
    read_at_most(path, MAX_BINARY_MIB)
}

/// The file's text as it was saved, with its byte order mark if it has one.
pub(crate) fn read(path: &Path) -> Result<String, String> {
    String::from_utf8(read_at_most(path, MAX_TEXT_MIB)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        format!("line {} is not UTF-8; save the file as UTF-8", valid.split(|&byte| byte == b'\n').count())
    })
}

/// The text of a small UTF-8 file, without its byte order mark; or why not, with the line where there is one.
pub fn read_typed_file(path: &Path) -> Result<String, String> {
    read(path).map(|text| without_mark(&text).to_owned())
}

pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The text without its byte order mark, and with `\n` however its lines end.
pub(crate) fn plain(text: &str) -> Result<String, Mistake> {
    let text = without_mark(text).replace("\r\n", "\n").replace('\r', "\n");
    match text.lines().position(|line| line.contains('\0')) {
        Some(at) => Err(Mistake::new(at + 1, "there is a NUL; save the file as UTF-8")),
        None => Ok(text),
    }
}

/// Refuses a pipe or a device that another file names, since opening it may never end.
pub(crate) fn check_is_file(path: &Path) -> Result<(), String> {
    let is_file = path.metadata().map_err(|error| error.to_string())?.is_file();
    is_file.then_some(()).ok_or_else(|| "this is not a plain file".to_owned())
}

/// Keys and keywords are read in lower case, with `_` for `-`.
pub(crate) fn folded(word: &str) -> String {
    word.trim().to_lowercase().replace('-', "_")
}

/// The variant that a keyword names.
pub(crate) fn keyword<T: DeserializeOwned>(word: &str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<serde::de::value::Error>::new(&folded(word)))
        .map_err(|error| error.to_string())
}

/// A number without the `_` that YAML allows between its digits.
pub(crate) fn ungrouped(number: &str) -> String {
    let radix = if number.contains(['x', 'X']) { 16 } else { 10 };
    let is_digit = |side: Option<char>| side.is_some_and(|side| side.is_digit(radix));
    let is_grouping =
        |at: usize| is_digit(number[..at].chars().next_back()) && is_digit(number[at + 1..].chars().next());
    number.char_indices().filter(|&(at, own)| own != '_' || !is_grouping(at)).map(|(_, own)| own).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_too_large_or_no_text_is_refused() {
        assert!(read(Path::new("/dev/zero")).unwrap_err().contains("larger than 4 MiB"));
        assert!(read_binary_file(Path::new("/dev/zero")).unwrap_err().contains("larger than 64 MiB"));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"a: b\nc: \xe9\n").unwrap();
        assert!(read(file.path()).unwrap_err().contains("line 2 is not UTF-8"));
        assert_eq!(plain("a\r\nb\rc\0").unwrap_err().line, 3);
    }

    #[test]
    fn an_underscore_groups_only_digits() {
        for (typed, number) in [("1_000", "1000"), ("0xff_ff", "0xffff"), ("1_0.0_1e1_0", "10.01e10")] {
            assert_eq!(ungrouped(typed), number);
        }
        ["_1", "1_", "1__0", "1_e3", "a_b"].into_iter().for_each(|kept| assert_eq!(ungrouped(kept), kept));
    }
}
