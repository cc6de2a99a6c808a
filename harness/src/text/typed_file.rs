//! Files that people type: YAML in which keys and keywords have any letter case, and mistakes name their line.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

const MAX_MIB: u64 = 4;
/// The YAML scanner's time grows with the square of the depth of brackets.
const MAX_DEPTH: usize = 200;

/// The file's text, with its byte order mark if it has one.
pub(crate) fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_MIB << 20 {
        return Err(format!("the file is larger than {MAX_MIB} MiB"));
    }
    String::from_utf8(bytes).map_err(|error| {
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

/// Reads a YAML map.
pub(crate) fn parse<T: DeserializeOwned>(yaml: &str) -> Result<T, String> {
    check_depth(yaml)?;
    match serde_yaml::from_str(without_mark(yaml)) {
        Ok(Keyed(value)) => Ok(value),
        // serde_yaml leaves out the place where it is the very start.
        Err(error) if error.location().is_some_and(|place| place.index() == 0) => {
            Err(format!("{error} at line 1"))
        }
        Err(error) => Err(error.to_string()),
    }
}

fn check_depth(yaml: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    for (number, line) in (1..).zip(yaml.lines()) {
        let mut previous = b' ';
        for byte in line.bytes() {
            match byte {
                // As in a regular expression.
                _ if previous == b'\\' => {}
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            previous = byte;
            if depth > MAX_DEPTH {
                return Err(format!("brackets are nested more than {MAX_DEPTH} deep at line {number}"));
            }
        }
    }
    Ok(())
}

/// Keys and keywords are read in lower case, with `_` for `-`.
pub(crate) fn folded(word: &str) -> String {
    word.trim().to_lowercase().replace('-', "_")
}

/// A map whose keys are folded, and may not repeat.
#[derive(Default)]
pub(crate) struct Keyed<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Keyed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Map<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Map<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("keys with their values")
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<T, M::Error> {
                T::deserialize(MapAccessDeserializer::new(FoldedKeys { map, seen: HashSet::new() }))
            }
        }
        deserializer.deserialize_map(Map(PhantomData)).map(Self)
    }
}

struct FoldedKeys<M> {
    map: M,
    seen: HashSet<String>,
}

impl<'de, M: MapAccess<'de>> MapAccess<'de> for FoldedKeys<M> {
    type Error = M::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, M::Error> {
        let seen = &mut self.seen;
        self.map.next_key_seed(Scalar(|key: &str| {
            let key = folded(key);
            if !seen.insert(key.clone()) {
                return Err(format!("the key `{key}` is repeated"));
            }
            from_word(&key, seed)
        }))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, M::Error> {
        self.map.next_value_seed(seed)
    }
}

fn from_word<'de, S: DeserializeSeed<'de>>(word: &str, seed: S) -> Result<S::Value, String> {
    seed.deserialize(StrDeserializer::<serde::de::value::Error>::new(word)).map_err(|error| error.to_string())
}

/// Reads a scalar's text with a function. Its error arises while the scalar is read, so it gets that line.
pub(crate) struct Scalar<F>(pub F);

impl<'de, T, F: FnOnce(&str) -> Result<T, String>> DeserializeSeed<'de> for Scalar<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Scalar<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one value")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.0)(text).map_err(E::custom)
    }
}

/// Reads one scalar, or a list of them, each with a function.
pub(crate) struct Scalars<F>(pub F);

impl<'de, T, F: Fn(&str) -> Result<T, String>> DeserializeSeed<'de> for Scalars<F> {
    type Value = Vec<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<T>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T, F: Fn(&str) -> Result<T, String>> Visitor<'de> for Scalars<F> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or a list of values")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
        Ok(vec![(self.0)(text).map_err(E::custom)?])
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Vec<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Vec<T>, S::Error> {
        std::iter::from_fn(|| list.next_element_seed(Scalar(&self.0)).transpose()).collect()
    }
}

/// The variant that a keyword names.
pub(crate) fn keyword<T: DeserializeOwned>(word: &str) -> Result<T, String> {
    from_word(&folded(word), PhantomData)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        fail_fast: bool,
        name: String,
    }

    #[test]
    fn an_unknown_or_repeated_key_names_its_own_line() {
        for (yaml, cause) in [
            ("fail_fast: true\nname: a\n\nNAME: b\n", "the key `name` is repeated at line 4"),
            ("fail_fast: true\nnmae: a\n", "unknown field `nmae`, expected `fail_fast` or `name` at line 2"),
            ("nmae: a\n", "at line 1"),
        ] {
            let error = parse::<Sample>(yaml).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn files_past_the_limits_are_refused() {
        let deep = format!("name: a\nfail_fast: {}", "[".repeat(1 << 20));
        assert!(parse::<Sample>(&deep).unwrap_err().contains("200 deep at line 2"));
        assert!(read(Path::new("/dev/zero")).unwrap_err().contains("larger than 4 MiB"));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"a: b\nc: \xe9\n").unwrap();
        assert!(read(file.path()).unwrap_err().contains("line 2 is not UTF-8"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn every_way_of_saving_reads_alike(
            mark in "\u{feff}?", key in "[fF]ai[lL][-_][fF]as[tT]", end in "(\r?\n){1,3}", name in "[a-zA-Z]{1,8}",
        ) {
            let yaml = format!("{mark}{key}: true{end}Name: {name}{end}");
            prop_assert_eq!(parse(&yaml), Ok(Sample { fail_fast: true, name }));
        }
    }
}
