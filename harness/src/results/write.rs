//! Writing a results file: JSON Lines, each written whole as soon as it is known.

use super::lines::DeviceLine;
use super::{EndLine, Results};
use crate::results::record::Record;
use serde::Serialize;
use std::io::{self, Write};

pub(crate) struct ResultsFile<W>(pub W);

#[derive(Serialize)]
struct Line<T> {
    r#type: &'static str,
    #[serde(flatten)]
    body: T,
}

impl<W: Write> ResultsFile<W> {
    /// Writes all that is known so far.
    pub fn start(&mut self, results: &Results) -> io::Result<()> {
        self.write("run", &results.run)?;
        for device in &results.devices {
            let (facts, hosts) = (device.facts.clone(), device.hosts.clone());
            self.write(
                "device",
                DeviceLine { facts, device: device.name.clone(), hosts, unfiltered: device.is_unfiltered },
            )?;
        }
        results.expectations.iter().try_for_each(|line| self.write("expectation", line))?;
        results.records().try_for_each(|record| self.add(record))
    }

    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        self.write("test", record)
    }

    pub fn end(&mut self, end: &EndLine) -> io::Result<()> {
        self.write("end", end)
    }

    fn write(&mut self, r#type: &'static str, body: impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(&Line { r#type, body })?;
        line.push(b'\n');
        self.0.write_all(&line)
    }
}
