//! `--config`: a run's options in a YAML file. Each key becomes an argument, so every option has one.

use super::TestOptions;
use super::floors::Floor;
use crate::Error;
use crate::text::tree::{self, Field, Node, Syntax};
use crate::text::typed_file::{self, Mistake, ungrouped};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, Parser};
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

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
    let words = [OsString::from("test")].into_iter().chain(arguments);
    TestOptions::try_parse_from(words).map_err(|error| super::command::cause_of(&error))
}

/// The file's values, by the id of their option.
fn values(yaml: &str) -> Result<HashMap<String, Vec<String>>, String> {
    let file = tree::parse(yaml, Syntax::Settings)?.ok_or("the file is empty")?;
    let options = options();
    let keys = ["version"].into_iter().chain(options.iter().map(|option| option.get_id().as_str()));
    let mut values = HashMap::new();
    for Field { key, value, .. } in file.fields()?.only(&Vec::from_iter(keys))?.entries {
        match options.iter().find(|option| *option.get_id() == key) {
            Some(option) => drop(values.insert(key, values_of(option, &value)?)),
            None => {
                value.read(|text| (text == FORMAT).then_some(()).ok_or(format!("{text} is not {FORMAT}")))?
            }
        }
    }
    Ok(values)
}

/// Each value is tried by itself here, where an error gets its line.
fn values_of(option: &Arg, node: &Node) -> Result<Vec<String>, Mistake> {
    let tried = |value: &str| parse(argument(option, value.as_ref())?).map(|_| value.to_owned());
    let checked = |node: &Node| match option.get_id().as_str() {
        "floors" => Ok(node.deserialize::<Floor>()?.to_string()),
        _ => node.read(|value| tried(value).or_else(|cause| tried(&ungrouped(value)).map_err(|_| cause))),
    };
    match option.get_action() {
        ArgAction::Append => node.items_or_nothing().iter().map(checked).collect(),
        _ => Ok(vec![checked(node)?]),
    }
}

/// The path that a file gives an option, whatever mistakes it has elsewhere.
pub(super) fn path_in(config: &Path, id: &str) -> Option<PathBuf> {
    let text = typed_file::plain(&typed_file::read(config).ok()?).ok()?;
    let path = |yaml: &str| {
        Some(tree::parse(yaml, Syntax::Settings).ok()??.fields().ok()?.get(id)?.text().ok()?.into())
    };
    let unindented = || text.lines().filter(|line| !line.starts_with([' ', '\t']));
    path(&text)
        .or_else(|| unindented().filter(|line| typed_file::folded(line).starts_with(id)).find_map(path))
}

impl Given {
    /// Whether the option with this id has more than its default.
    pub fn has(&self, id: &str) -> bool {
        self.0.value_source(id).is_some_and(|source| source != ValueSource::DefaultValue)
    }

    /// Whether it is on the command line itself.
    pub fn is_typed(&self, id: &str) -> bool {
        self.0.value_source(id) == Some(ValueSource::CommandLine)
    }

    /// The options of the file, with those given here in the place of its own.
    pub fn over(&self, path: &Path) -> Result<TestOptions, Error> {
        typed_file::read(path)
            .and_then(|yaml| self.over_text(&yaml, path.parent().unwrap_or(path)))
            .map_err(|cause| Error::Usage(format!("--config {}: {cause}", path.display())))
    }

    fn over_text(&self, yaml: &str, folder: &Path) -> Result<TestOptions, String> {
        let config = values(yaml)?;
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
                    let own = config.get(id).into_iter().flatten();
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
            ("floors: [{ test: a, least: 4 us }]", "unknown key `least`"),
        ] {
            let error = configured(&[], &format!("seed: 1\n\n{third}\n")).unwrap_err();
            assert!(error.contains(cause) && error.contains("at line 3"), "{error}");
        }
    }
}
