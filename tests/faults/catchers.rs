//! The part of the catalogue that `--record` writes: the test that catches each fault.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use clproof_faults::{Entry, Kind, catalogue};
use libtest_mimic::Failed;

use crate::run::Record;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/faults/catalogue/caught_by.yaml");
const HEADER: &str = "# Written by `cargo test --features self-test --test faults -- --record`.\n";

/// For each fault's name: a test's id and, unless that is a wrong result, its harm.
pub struct Catchers(BTreeMap<String, String>);

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(catalogue);

fn is_fault(name: &str) -> bool {
    CATALOGUE.iter().any(|entry| entry.name == name && matches!(entry.kind, Kind::Suite(_)))
}

impl Catchers {
    pub fn load() -> Self {
        let yaml = fs::read_to_string(PATH).unwrap_or_else(|error| panic!("{PATH}: {error}"));
        Self(serde_yaml::from_str(&yaml).unwrap_or_else(|error| panic!("{PATH}: {error}")))
    }

    pub fn save(mut self) {
        self.0.retain(|name, _| is_fault(name));
        let yaml = serde_yaml::to_string(&self.0).expect("a map of strings is YAML");
        fs::write(PATH, format!("{HEADER}{yaml}")).unwrap_or_else(|error| panic!("{PATH}: {error}"));
    }

    pub fn of(&self, fault: &str) -> Option<&str> {
        self.0.get(fault)?.split(' ').next()
    }

    /// The tests that catch the faults which are played on top of an oddity.
    pub fn on_top_of(&self, oddity: &str) -> Vec<String> {
        let faults = CATALOGUE.iter().filter(|entry| entry.driver.oddity() == Some(oddity));
        faults.filter_map(|fault| self.of(&fault.name)).map(str::to_owned).collect()
    }

    pub fn harm(&self, fault: &str) -> Option<&str> {
        self.0.get(fault)?.split(' ').nth(1)
    }

    pub fn set(&mut self, fault: &str, catch: &Record) {
        let harm = catch
            .harm()
            .filter(|&harm| harm != "wrong_result")
            .map(|harm| format!(" {harm}"))
            .unwrap_or_default();
        self.0.insert(fault.into(), format!("{}{harm}", catch.id));
    }

    pub fn check_names(&self) -> Result<(), Failed> {
        match self.0.keys().find(|name| !is_fault(name)) {
            Some(name) => Err(format!("{PATH}: {name} is no fault").into()),
            None => Ok(()),
        }
    }
}
