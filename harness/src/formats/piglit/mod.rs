//! piglit's program tests: a `.program_test` file, or the same between `/*!` and `!*/` in a `.cl` file.

mod argument;
mod image;
#[cfg(test)]
mod tests;

use super::{Mistake, beside, place, read_binary, read_text};
use crate::Need;
use crate::cl::Version;
use crate::engine::model::{Case, Dispatch, KernelTest, Piglit, Step};
use crate::engine::source::Code;
use crate::engine::{NdRange, Source};
use crate::text::shortened;
use argument::{Arguments, c_integer};
use regex::Regex;
use std::path::Path;

/// The configuration in a `.cl` file, and the line on which it starts.
fn comment(source: &str) -> Option<(usize, &str)> {
    let (before, rest) = source.split_once("/*!")?;
    Some((before.matches('\n').count() + 1, rest.rsplit_once("!*/").map_or(rest, |(config, _)| config)))
}

/// Documentation comments start with `/*!` too.
pub(super) fn has_config(source: &str) -> bool {
    let is_config = |line| section(without_comment(line)).is_some_and(|name| name == "config");
    comment(source).is_some_and(|(_, config)| config.lines().any(is_config))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_end()
}

fn section(line: &str) -> Option<String> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    name.chars().all(|c| c.is_ascii_alphanumeric() || " _".contains(c)).then(|| name.to_ascii_lowercase())
}

/// The keys that `[config]` gives to each `[test]`, which may give its own.
#[derive(Clone)]
struct Settings {
    kernel: Option<String>,
    dimensions: usize,
    global: Vec<usize>,
    local: Option<Vec<usize>>,
    offset: Option<Vec<usize>>,
    must_differ: bool,
}

/// A `[test]` section.
struct Section {
    line: usize,
    name: Option<String>,
    settings: Settings,
    arguments: Arguments,
}

struct Reader<'a> {
    path: &'a Path,
    test: KernelTest,
    programs: Vec<Code>,
    options: String,
    /// Those of `[config]`, once it has begun.
    defaults: Option<Settings>,
    sections: Vec<Section>,
}

/// A `.cl` file is its own source, and without a configuration it must only build.
pub(super) fn read(path: &Path, text: &str, is_source: bool) -> Result<KernelTest, Mistake> {
    let test = KernelTest { place: place(path, 1), piglit: Some(Piglit::default()), ..KernelTest::default() };
    let mut reader = Reader {
        path,
        test,
        programs: Vec::new(),
        options: String::new(),
        defaults: None,
        sections: Vec::new(),
    };
    if is_source {
        reader.programs.push(Code::Text(text.to_owned()));
    }
    match comment(text) {
        _ if !is_source => reader.lines(1, text)?,
        Some((line, _)) if has_config(text) && !text.contains("!*/") => {
            return Err(Mistake::new(line, "the configuration is not closed by !*/"));
        }
        Some((line, config)) if has_config(text) => reader.lines(line, config)?,
        _ => {}
    }
    reader.finish()
}

impl Reader<'_> {
    fn lines(&mut self, first: usize, text: &str) -> Result<(), Mistake> {
        let mut lines = (first..).zip(text.lines()).peekable();
        while let Some((number, line)) = lines.next() {
            let mut line = without_comment(line).to_owned();
            while line.ends_with('\\') {
                line.pop();
                line += lines.next().map_or("", |(_, next)| without_comment(next));
            }
            let outcome = match section(&line).as_deref() {
                Some(name @ ("program source" | "program binary")) => {
                    let content = std::iter::from_fn(|| lines.next_if(|(_, line)| section(line).is_none()));
                    let content: String = content.map(|(_, line)| format!("{line}\n")).collect();
                    let is_binary = name == "program binary";
                    self.programs.push(if is_binary {
                        Code::Binary(content.into())
                    } else {
                        Code::Text(content)
                    });
                    Ok(())
                }
                Some(name) => self.begin(name, number),
                None if line.trim().is_empty() => Ok(()),
                None => self.entry(&line, number),
            };
            outcome.map_err(|cause| Mistake::new(number, cause))?;
        }
        self.defaults.as_ref().map(|_| ()).ok_or(Mistake::new(first, "there is no [config] section"))
    }

    fn begin(&mut self, name: &str, line: usize) -> Result<(), String> {
        match (name, &self.defaults) {
            ("config", None) => self.defaults = Some(Settings::default()),
            ("config", Some(_)) => return Err("there is a [config] section already".into()),
            ("test", None) => return Err("[config] must come before any [test]".into()),
            ("test", _) if self.test.build_error.is_some() => {
                return Err("no [test] can run, since expect_build_fail is set".into());
            }
            ("test", Some(defaults)) => {
                let (settings, arguments) = (defaults.clone(), Arguments::default());
                self.sections.push(Section { line, name: None, settings, arguments });
            }
            _ => {
                return Err(format!(
                    "unknown section [{name}], expected config, test, program source or program binary"
                ));
            }
        }
        Ok(())
    }

    fn entry(&mut self, line: &str, number: usize) -> Result<(), String> {
        let (key, value) = line.split_once(':').ok_or_else(|| {
            format!("expected `key: value` or a [section], got {:?}", shortened(line.trim(), 40))
        })?;
        let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
        if value.is_empty() {
            return Err(format!("`{key}` has no value"));
        }
        let Some(section) = self.sections.last_mut() else { return self.configure(&key, value) };
        match key.as_str() {
            "name" => section.name = Some(value.to_owned()),
            "arg_in" | "arg_out" => {
                section.arguments.add(value, key == "arg_out", place(self.path, number))?
            }
            _ => section.settings.set(&key, value, "[test]")?,
        }
        Ok(())
    }

    fn configure(&mut self, key: &str, value: &str) -> Result<(), String> {
        let defaults = self.defaults.as_mut().ok_or("this stands before the [config] section")?;
        let KernelTest { needs, piglit, build_error, .. } = &mut self.test;
        let names = |variant| value.split_whitespace().map(move |name| Need::named(variant, name));
        let pattern = || Regex::new(value).map(|_| value).map_err(|error| error.to_string());
        match key {
            "name" => {}
            "clc_version_min" => piglit.get_or_insert_default().least = version(value)?,
            "clc_version_max" => piglit.get_or_insert_default().most = version(value)?,
            "platform_regex" => needs.push(Need::named(Need::PlatformName, pattern()?)),
            "device_regex" => needs.push(Need::named(Need::DeviceName, pattern()?)),
            "require_platform_extensions" => needs.extend(names(Need::PlatformExtension)),
            "require_device_extensions" => needs.extend(names(Need::Extension)),
            "require_device_features" => needs.extend(names(Need::Feature)),
            "need_image_support" => needs.extend(truth(value)?.then_some(Need::Images)),
            "build_options" => self.options = value.to_owned(),
            "expect_build_fail" => *build_error = truth(value)?.then(String::new),
            "program_source_file" => self.programs.push(Code::Text(read_text(&beside(self.path, value))?)),
            "program_binary_file" => {
                self.programs.push(Code::Binary(read_binary(&beside(self.path, value))?))
            }
            _ => defaults.set(key, value, "[config]")?,
        }
        Ok(())
    }

    fn finish(mut self) -> Result<KernelTest, Mistake> {
        let is_empty = |code: &Code| [Code::Text(String::new()), Code::Binary(Vec::new())].contains(code);
        let Some(code) = self.programs.pop().filter(|code| self.programs.is_empty() && !is_empty(code))
        else {
            let forms = "a .cl file, program_source_file, [program source] or their binary forms";
            return Err(Mistake::new(1, format!("expected exactly one program that is not empty: {forms}")));
        };
        self.test.sources.push(Source { options: self.options, ..Source::of(code) });
        for (number, section) in (1..).zip(self.sections) {
            let line = section.line;
            self.test.cases.push(section.case(self.path, number).map_err(|cause| Mistake::new(line, cause))?);
        }
        Ok(self.test)
    }
}

impl Section {
    fn case(self, path: &Path, number: usize) -> Result<Case, String> {
        let Settings { kernel, dimensions, global, local, offset, must_differ } = self.settings;
        let used = |key: &str, sizes: Vec<usize>, least: usize| {
            let used = sizes.get(..dimensions).filter(|sizes| sizes.iter().all(|&size| size >= least));
            used.map(<[_]>::to_vec)
                .ok_or(format!("{key} needs a number from {least} up for each of {dimensions} dimensions"))
        };
        let kernel = kernel.ok_or("neither this [test] nor [config] gives a kernel_name")?;
        let range = NdRange {
            global: used("global_size", global, 1)?,
            local: local.map(|sizes| used("local_size", sizes, 1)).transpose()?,
            offset: offset.map(|sizes| used("global_offset", sizes, 0)).transpose()?,
        };
        let name = self.name.unwrap_or_else(|| format!("test {number}"));
        let mut case = Case { place: place(path, self.line), name, must_differ, ..Case::default() };
        let arguments = self.arguments.finish(&mut case)?;
        let dispatch =
            Dispatch { place: case.place.clone(), arguments, ..Dispatch::new(Some(kernel), range) };
        dispatch.items()?;
        case.steps.push(Step::Launch(dispatch));
        case.check_size().map(|()| case)
    }
}

impl Default for Settings {
    /// As `cl-program-tester` has them: the local size is 1, not NULL.
    fn default() -> Self {
        let one = vec![1; 3];
        Self {
            kernel: None,
            dimensions: 1,
            global: one.clone(),
            local: Some(one),
            offset: None,
            must_differ: false,
        }
    }
}

impl Settings {
    fn set(&mut self, key: &str, value: &str, section: &str) -> Result<(), String> {
        let given = (!value.eq_ignore_ascii_case("null")).then_some(value);
        match key {
            "kernel_name" => self.kernel = given.map(str::to_owned),
            "expect_test_fail" => self.must_differ = truth(value)?,
            "dimensions" => {
                let count = size(value).ok().filter(|count| (1..=3).contains(count));
                self.dimensions = count.ok_or(format!("dimensions is 1, 2 or 3, not {value}"))?;
            }
            "global_size" => self.global = sizes(value)?,
            "local_size" => self.local = given.map(sizes).transpose()?,
            "global_offset" => self.offset = given.map(sizes).transpose()?,
            _ => return Err(format!("unknown key `{key}` in {section}")),
        }
        Ok(())
    }
}

fn truth(word: &str) -> Result<bool, String> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(format!("{word:?} is neither true nor false")),
    }
}

fn size(word: &str) -> Result<usize, String> {
    usize::try_from(c_integer(word)?).map_err(|_| format!("{word} is out of range for a size"))
}

fn sizes(value: &str) -> Result<Vec<usize>, String> {
    let sizes = value.split_whitespace().map(size).collect::<Result<Vec<_>, _>>()?;
    if sizes.len() > 3 { Err(format!("expected three numbers, got {}", sizes.len())) } else { Ok(sizes) }
}

/// 12 stands for 1.2, and 0 for no bound.
fn version(word: &str) -> Result<Option<Version>, String> {
    match size(word) {
        Ok(0) => Ok(None),
        Ok(number @ 10..100) => Ok(Some(Version(number as u32 / 10, number as u32 % 10))),
        _ => Err(format!("{word:?} is no version such as 12, for 1.2")),
    }
}
