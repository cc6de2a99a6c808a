//! Each parser of users' files with what follows it, for the fuzzer in `fuzz/`.

use super::TestOptions;
use super::floors::Floor;
use crate::engine::tolerance::parse_spans;
use crate::engine::{Scalar, npy, number};
use crate::results::expectations::{Expectations, Subject, update};
use crate::results::report::{CompareOptions, ReportOptions};
use crate::results::{Device, Results};
use crate::{DeviceFacts, Failure, Kind, Need};
use clap::{Args, FromArgMatches};
use std::path::{Path, PathBuf};

/// Hands `input` to the parser of this name, by way of files in the working folder.
pub fn parse_as(parser: &str, input: &[u8]) {
    let saved = |name: &str| {
        std::fs::write(name, input).expect("the folder is writable");
        PathBuf::from(name)
    };
    let text = String::from_utf8_lossy(input);
    match parser {
        "yaml" => kernel_tests(&saved("input.yaml")),
        "piglit" => kernel_tests(&saved(if text.contains("/*") { "input.cl" } else { "input.program_test" })),
        "values" => values(&text),
        "npy" => array(&saved("input.npy")),
        "expectations" => {
            ["input.yaml", "fails.txt", "flakes.txt"].map(saved).iter().for_each(|path| expectations(path))
        }
        "configs" => {
            let _ = (text.parse::<Floor>(), TestOptions::plain().given.over(&saved("input.yaml")));
        }
        "results" => results(&saved("input.jsonl")),
        _ => panic!("there is no parser {parser}"),
    }
}

/// What is read must also give its values.
fn kernel_tests(path: &Path) {
    let (found, _) = crate::formats::load(&[path.to_owned()], 1).unwrap_or_default();
    for case in found.iter().take(8).flat_map(|found| &found.test.cases) {
        for object in case.objects.iter().filter(|object| object.contents.size() < 1 << 16) {
            let _ = object.contents.start();
        }
    }
}

fn values(text: &str) {
    let _ = (Need::parse(text), clproof_reference::types::Vector::parse(text), crate::text::duration(text));
    for &scalar in Scalar::ALL {
        let _ = parse_spans(scalar, text);
        if let Ok(bits) = number::parse(scalar, text) {
            assert_eq!(number::parse(scalar, &number::show(scalar, bits)), Ok(bits));
        }
    }
}

fn array(path: &Path) {
    for scalar in [Scalar::U8, Scalar::I16, Scalar::F64] {
        if let Ok(count) = npy::count(path, scalar) {
            npy::read(path, scalar, count).expect("the values that were counted are there");
        }
    }
}

fn expectations(path: &Path) {
    let facts = DeviceFacts { driver_version: "3.1".into(), ..DeviceFacts::default() };
    let subject = Subject { id: "yaml::values::list", device: "0-acme", facts: &facts };
    let mut all = Expectations::of(&[]).expect("there are no suites");
    if all.read(path).is_ok() {
        let failures = vec![Failure::new(Kind::WrongData, "1", "2")];
        all.about(subject).listed(subject, &failures);
        let failed =
            crate::results::record::Record::new(subject.id, "", crate::results::record::Status::Fail);
        let records = vec![crate::results::record::Record { failures, failure_count: 1, ..failed }];
        let devices = vec![Device { facts, records, ..Device::default() }];
        let _ = update(path, &Results { devices, ..Results::default() });
    }
}

fn results(path: &Path) {
    fn options<T: Args + FromArgMatches>(line: &str) -> T {
        let command = T::augment_args(clap::Command::new("")).no_binary_name(true);
        T::from_arg_matches(&command.get_matches_from(line.split(' '))).expect("the options are valid")
    }
    let path = path.display();
    let _ = std::fs::remove_file("updated.yaml");
    let reports = "--junit r.xml --csv r.csv --json r.jsonl --update-expect updated.yaml";
    let _ = options::<ReportOptions>(&format!("{path} {reports}")).run();
    let _ = options::<CompareOptions>(&format!("{path} r.jsonl --html r.html --markdown r.md")).run();
}
