//! The results of one run or of many, and the file that holds them. Every report is made from these.

pub(crate) mod basis;
pub(crate) mod causes;
pub(crate) mod compare;
pub(crate) mod expectations;
pub(crate) mod night;
pub(crate) mod record;
pub(crate) mod report;

mod lines;
mod merge;
mod read;
mod replacement;
mod shard;
mod transform;
mod write;

pub(crate) use lines::{EndLine, ExpectationLine, RunLine};
pub(crate) use merge::{files_in, merge};
pub(crate) use read::{Stored, is_id_character};
pub(crate) use replacement::{Replacement, keep_a_copy};
pub(crate) use shard::Shard;
pub(crate) use write::ResultsFile;

use crate::results::record::Record;
use crate::{DeviceFacts, printable};
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Results {
    /// Of merged files: what they all agree on, and the earliest start.
    pub run: RunLine,
    pub devices: Vec<Device>,
    pub expectations: Vec<ExpectationLine>,
    /// Summed over merged files.
    pub seconds: f64,
}

/// One device, and its tests.
#[derive(Default)]
pub(crate) struct Device {
    /// The `DEVICE` of `ID@DEVICE`: its label, after a runner's or host's name and a `/` where there is one.
    pub name: String,
    pub facts: DeviceFacts,
    pub hosts: BTreeSet<String>,
    /// Whether its run was of all suites, but for what `--skip` and the level leave out.
    pub is_unfiltered: bool,
    /// In the order of their ids, once the results are whole.
    pub records: Vec<Record>,
}

impl Results {
    pub fn records(&self) -> impl Iterator<Item = &Record> + Clone {
        self.devices.iter().flat_map(|device| &device.records)
    }

    /// Those that a device claims, and of which no test ran. A run of a few chosen tests, or one shard, leaves out
    /// nearly all, and nobody needs to be told.
    pub fn untested_extensions<'a>(&self, device: &'a Device) -> BTreeSet<&'a str> {
        let is_told = device.is_unfiltered && self.run.shard.is_none();
        let claimed = device.facts.extensions.iter().filter(|_| is_told);
        let tested: BTreeSet<_> = device.records.iter().flat_map(|record| &record.extensions).collect();
        claimed.filter(|name| !tested.contains(name)).map(String::as_str).collect()
    }

    pub fn sort(&mut self) {
        for device in &mut self.devices {
            device.records.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        }
    }
}

impl Device {
    /// The name in reports of the device with this label.
    pub fn name_of(runner: Option<&str>, label: &str) -> String {
        runner.map_or_else(|| label.to_owned(), |runner| format!("{runner}/{label}"))
    }

    pub fn label(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Its name as far as the index: `0`, or `RUNNER/0`.
    pub fn number(&self) -> &str {
        let words = self.label().find('-').map_or(0, |at| self.label().len() - at);
        &self.name[..self.name.len() - words]
    }

    /// `[0] NAME, driver VERSION`.
    pub fn title(&self) -> String {
        printable(&format!("[{}] {}, driver {}", self.number(), self.facts.name, self.facts.driver_version))
    }

    pub fn record(&self, id: &str) -> Option<&Record> {
        let at = self.records.binary_search_by(|record| record.id.as_str().cmp(id));
        at.ok().map(|at| &self.records[at])
    }

    /// Its records, a suite at a time.
    pub fn suites(&self) -> impl Iterator<Item = &[Record]> {
        self.records.chunk_by(|a, b| a.suite() == b.suite())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::results::record::Status;
    use crate::{Failure, Kind};

    pub fn passed(id: &str) -> Record {
        Record::new(id, "0-acme", Status::Pass)
    }

    pub fn failed(id: &str) -> Record {
        let failures = vec![Failure::new(Kind::WrongError, "CL_INVALID_VALUE", "CL_SUCCESS")];
        Record { failures, failure_count: 1, ..Record::new(id, "0-acme", Status::Fail) }
    }

    pub fn device(name: &str, records: impl IntoIterator<Item = Record>) -> Device {
        let facts = DeviceFacts { kind: "gpu".into(), ..crate::results::expectations::tests::acme("3.1") };
        Device { name: name.into(), facts, records: records.into_iter().collect(), ..Device::default() }
    }

    pub fn fleet(devices: impl IntoIterator<Item = Device>) -> Results {
        let mut results = Results { devices: devices.into_iter().collect(), ..Results::default() };
        results.sort();
        results
    }

    pub fn night(records: impl IntoIterator<Item = Record>) -> Results {
        fleet([device("0-acme", records)])
    }
}
