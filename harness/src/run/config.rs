//! `--config`: a run's options in a YAML file. Each key becomes an argument, so every option has one.

use super::TestOptions;
use super::floors::Floor;
use crate::Error;
use crate::text::typed_file::{self, Keyed, Scalar, Scalars};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, Parser};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;

const FORMAT: &str = "1";
/// The options whose files are found from the folder of the configuration.
const BESIDE_THE_FILE: [&str; 2] = ["expect", "from"];

/// What the command line and the environment gave, which outranks the file.
#[derive(Debug, Clone)]
pub(super) struct Given(ArgMatches);

impl clap::FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}

impl clap::Args for Given {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

/// The options that a file can give. A key is an option's id.
fn options() -> Vec<Arg> {
    let is_key = |option: &&Arg| option.get_id() != "config" && !option.is_hide_set();
    TestOptions::command().get_arguments().filter(is_key).cloned().collect()
}

fn is_flag(option: &Arg) -> bool {
    matches!(option.get_action(), ArgAction::SetTrue)
}

fn truth(word: &str) -> Result<bool, String> {
    match word.to_lowercase().as_str() {
        "true" | "yes" | "on" | "y" | "t" | "1" => Ok(true),
        "false" | "no" | "off" | "n" | "f" | "0" => Ok(false),
        _ => Err(format!("{word:?} is neither true nor false")),
    }
}

/// The argument that gives an option a value; none for a flag that is off.
fn argument(option: &Arg, value: &OsStr) -> Result<Option<OsString>, String> {
    Ok(match option.get_long() {
        Some(long) if is_flag(option) => truth(&value.to_string_lossy())?.then(|| format!("--{long}").into()),
        Some(long) => Some([format!("--{long}=").as_ref(), value].into_iter().collect()),
        None => Some(value.to_owned()),
    })
}

fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<TestOptions, String> {
    TestOptions::try_parse_from([OsString::from("test")].into_iter().chain(arguments)).map_err(|error| {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        cause.split_whitespace().collect::<Vec<_>>().join(" ")
    })
}

/// The file's values, by option.
struct Config(Vec<(Arg, Vec<String>)>);

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Config {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("options with their values")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        let options = options();
        let find = |key: &str| match options.iter().find(|option| option.get_id() == key) {
            None if key != "version" => {
                let keys: Vec<_> = options.iter().map(|option| option.get_id().as_str()).collect();
                Err(format!("unknown key `{key}`, expected one of version, {}", keys.join(", ")))
            }
            found => Ok(found),
        };
        while let Some(found) = map.next_key_seed(Scalar(find))? {
            let Some(option) = found else {
                let check =
                    |text: &str| (text == FORMAT).then_some(()).ok_or(format!("{text} is not {FORMAT}"));
                map.next_value_seed(Scalar(check))?;
                continue;
            };
            // Each value is tried by itself here, where an error gets its line.
            let checked = |value: &str| parse(argument(option, value.as_ref())?).map(|_| value.to_owned());
            let values = if option.get_id() == "floors" {
                map.next_value::<Vec<Keyed<Floor>>>()?.iter().map(|Keyed(floor)| floor.to_string()).collect()
            } else if matches!(option.get_action(), ArgAction::Append) {
                map.next_value_seed(Scalars(checked))?
            } else {
                vec![map.next_value_seed(Scalar(checked))?]
            };
            self.0.push((option.clone(), values));
        }
        Ok(self)
    }
}

impl Given {
    /// Whether the option with this id has more than its default.
    pub fn has(&self, id: &str) -> bool {
        self.0.value_source(id).is_some_and(|source| source != ValueSource::DefaultValue)
    }

    /// The options of the file, with those given here in the place of its own.
    pub fn over(&self, path: &Path) -> Result<TestOptions, Error> {
        typed_file::read(path)
            .and_then(|yaml| self.over_text(&yaml, path.parent().unwrap_or(path)))
            .map_err(|cause| Error::Usage(format!("--config {}: {cause}", path.display())))
    }

    fn over_text(&self, yaml: &str, folder: &Path) -> Result<TestOptions, String> {
        if typed_file::without_mark(yaml).trim().is_empty() {
            return Err("the file is empty".into());
        }
        let Config(config) = typed_file::parse(yaml)?;
        let mut arguments = Vec::new();
        for option in options() {
            let id = option.get_id().as_str();
            let values: Vec<OsString> = match self.0.value_source(id) {
                Some(ValueSource::CommandLine) => {
                    self.0.get_raw(id).into_iter().flatten().map(Into::into).collect()
                }
                // The variable is read again.
                Some(ValueSource::EnvVariable) => continue,
                _ => {
                    let own =
                        config.iter().filter(|(key, _)| key.get_id() == id).flat_map(|(_, values)| values);
                    let folder = if BESIDE_THE_FILE.contains(&id) { folder } else { Path::new("") };
                    own.map(|value| folder.join(value).into()).collect()
                }
            };
            for value in values {
                arguments.extend(argument(&option, &value)?);
            }
        }
        parse(arguments)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    fn configured(arguments: &[&str], yaml: &str) -> Result<TestOptions, String> {
        parse(arguments.iter().map(Into::into))?.given.over_text(yaml, Path::new("fleet"))
    }

    #[test]
    fn the_command_line_outranks_the_file_even_with_a_default_value() {
        let yaml = "version: 1\nLevel: FULL\nseed: 7\nfail-fast: Yes\nstrict: false\nfilters: [a, b]\nskip: c\n\
                    device: 0\nexpect: [own.yaml]\njson: r.jsonl\nfloors:\n- { test: a, at_least: 1 GB/s }\n";
        let options = configured(&[], yaml).unwrap();
        assert_eq!(
            (options.level, options.settings().seed, options.fail_fast, options.strict),
            (Level::Full, 7, true, false)
        );
        assert_eq!(
            (options.filters, options.skip, options.floors.len()),
            (vec!["a".into(), "b".into()], vec!["c".into()], 1)
        );
        assert_eq!((options.expect, options.json), (vec!["fleet/own.yaml".into()], Some("r.jsonl".into())));
        assert!(!options.selection.is_default());

        let options = configured(&["z", "--level", "quick", "--strict", "--expect", "x.yaml"], yaml).unwrap();
        assert_eq!((options.level, options.settings().seed, options.strict), (Level::Quick, 7, true));
        assert_eq!((options.filters, options.expect), (vec!["z".into()], vec!["x.yaml".into()]));
    }

    #[test]
    fn a_mistake_names_its_line() {
        assert_eq!(configured(&[], "\n").unwrap_err(), "the file is empty");
        for (third, cause) in [
            ("levle: full", "unknown key `levle`"),
            ("Seed: 2", "the key `seed` is repeated"),
            ("level: most", "quick, full, exhaustive"),
            ("jobs: 0", "--jobs"),
            ("shard: 3/2", "K from 1 to N"),
            ("strict: perhaps", "neither true nor false"),
            ("timeout: [1, 2]", "one value"),
            ("config: other.yaml", "unknown key"),
            ("version: 2", "2 is not 1"),
            ("floors: [{ test: a, at_least: 4 }]", "a number and a unit"),
            ("floors: [{ test: a, least: 4 us }]", "unknown field `least`"),
        ] {
            let error = configured(&[], &format!("seed: 1\n\n{third}\n")).unwrap_err();
            assert!(error.contains(cause) && error.contains("at line 3"), "{error}");
        }
    }
}
