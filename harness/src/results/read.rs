//! Reading one results file, whole or as a killed run left it.

use super::lines::{DeviceLine, FORMAT};
use super::transform::Transform;
use super::{Device, EndLine, Results};
use crate::results::record::{Record, Status};
use crate::text::limits::MAX_LINE_MIB;
use serde::Deserialize;
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// What a file holds.
#[derive(Default)]
pub(crate) struct Stored {
    pub results: Results,
    pub end: Option<EndLine>,
    /// What is wrong with the first line that could not be read. The others are kept.
    pub damage: Option<String>,
    /// Each device's place, by its name.
    places: HashMap<String, usize>,
}

#[derive(Deserialize)]
struct Typed<'a> {
    r#type: &'a str,
}

/// Devices' names go unquoted into CSV and command lines.
pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-.:/".contains(character)
}

fn check_name(name: &str) -> Result<(), String> {
    if !name.is_empty() && name.chars().all(is_name_character) {
        Ok(())
    } else {
        Err(format!("{name:?} is no name of a device"))
    }
}

pub(crate) fn is_id_character(character: char) -> bool {
    matches!(character, ' '..='~') && !",\"@".contains(character)
}

/// So do ids. That of a measurement may spell out a mix of operations.
fn check_id(id: &str) -> Result<(), String> {
    if id.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
        && id.contains("::")
        && id.chars().all(is_id_character)
    {
        Ok(())
    } else {
        Err(format!("{id:?} is no name of a test"))
    }
}

fn parse<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|error| error.to_string().replace(" at line 1 column", " at column"))
}

/// A test whose line has a word that is not known, as its status or the kind of a failure, is never taken for a pass.
fn of_a_later_release(line: &[u8], cause: String) -> Result<Record, String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
        device: String,
    }
    let word = cause.strip_prefix("unknown variant ").and_then(|rest| rest.split(", expected").next());
    let reason =
        format!("a result has the word {}, which this clproof does not know", word.ok_or(cause.clone())?);
    parse(line).map(|Named { id, device }| Record::unrun(&id, &device, Status::NotRun, &reason))
}

impl Stored {
    /// `None` if not even the first line was written.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        Self::from_lines(BufReader::with_capacity(
            1 << 16,
            File::open(path).map_err(|error| error.to_string())?,
        ))
    }

    fn from_lines(mut reader: impl BufRead) -> Result<Option<Self>, String> {
        let (mut stored, mut bytes) = (None::<Self>, Vec::new());
        for number in 1.. {
            bytes.clear();
            let mut limited = reader.by_ref().take(MAX_LINE_MIB << 20);
            match limited.read_until(b'\n', &mut bytes).map_err(|error| error.to_string())? {
                0 => break,
                _ if limited.limit() == 0 => {
                    return Err(format!("line {number} is longer than {MAX_LINE_MIB} MiB"));
                }
                _ => {}
            }
            let line = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            // A kill, a full disk or a power cut can leave part of a last line.
            let may_be_torn = !bytes.ends_with(b"\n");
            match &mut stored {
                _ if line.is_empty() => {}
                Some(stored) => {
                    if let Some(cause) = stored.add(line).err().filter(|_| !may_be_torn) {
                        stored.damage.get_or_insert(format!("line {number}: {cause}"));
                    }
                }
                None => match Self::start(line) {
                    Err(_) if may_be_torn && starts_a_run(line) && parse::<Typed<'_>>(line).is_err() => {}
                    started => stored = Some(started.map_err(|cause| format!("line {number}: {cause}"))?),
                },
            }
        }
        stored.iter_mut().for_each(Self::finish);
        Ok(stored)
    }

    fn start(line: &[u8]) -> Result<Self, String> {
        let (results, end) = match (parse::<Typed<'_>>(line), parse::<Transform>(line)) {
            (Ok(Typed { r#type: "run" }), _) => (Results { run: parse(line)?, ..Results::default() }, None),
            (Err(_), Ok(transform)) => transform.into_run(),
            _ => return Err("this is no results file, such as `clproof test --json` writes".into()),
        };
        if results.run.format != FORMAT {
            return Err(format!("its format is {}, and this clproof reads {FORMAT}", results.run.format));
        }
        results.devices.iter().try_for_each(|device| check_name(&device.name))?;
        Ok(Self { results, end, ..Self::default() })
    }

    fn add(&mut self, line: &[u8]) -> Result<(), String> {
        // Nearly every line starts so, and is then parsed only once.
        let kind =
            if line.starts_with(br#"{"type":"test","#) { "test" } else { parse::<Typed<'_>>(line)?.r#type };
        match kind {
            "test" => {
                let record = parse::<Record>(line).or_else(|cause| of_a_later_release(line, cause))?;
                check_id(&record.id)?;
                let place = self.places.get(&record.device).ok_or("its device has no line before it")?;
                self.results.devices[*place].records.push(record);
            }
            "device" => {
                let DeviceLine { facts, device: name, hosts, unfiltered } = parse(line)?;
                check_name(&name)?;
                self.places.entry(name.clone()).or_insert_with(|| {
                    self.results.devices.push(Device {
                        name,
                        facts,
                        hosts,
                        is_unfiltered: unfiltered,
                        records: Vec::new(),
                    });
                    self.results.devices.len() - 1
                });
            }
            "expectation" => self.results.expectations.push(parse(line)?),
            "end" => self.end = Some(parse(line)?),
            "run" => return Err("a second run starts here; give each run's file by itself".into()),
            // A later release may add types.
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.results.seconds = self.end.as_ref().map_or(0.0, |end| end.seconds);
        self.results.sort();
        for device in &mut self.results.devices {
            if let Some([twice, _]) = device.records.windows(2).find(|pair| pair[0].id == pair[1].id) {
                self.damage.get_or_insert(format!("it has {}@{} twice", twice.id, device.name));
            }
            device.records.shrink_to_fit();
        }
    }
}

/// Whether this is how a file that we write begins, as far as it goes.
fn starts_a_run(line: &[u8]) -> bool {
    line.iter().zip(br#"{"type":"run","#).all(|(one, other)| one == other)
}

#[cfg(test)]
mod tests {
    use super::super::tests::{failed, night, passed};
    use super::super::{ResultsFile, RunLine};
    use super::*;

    fn text() -> String {
        let results = Results { run: RunLine::now(), ..night([passed("s::g::a"), failed("s::g::b")]) };
        let mut file = ResultsFile(Vec::new());
        file.start(&results).unwrap();
        String::from_utf8(file.0).unwrap()
    }

    fn read(text: &str) -> Result<(usize, Option<String>), String> {
        let stored = Stored::from_lines(text.as_bytes())?.unwrap_or_default();
        Ok((stored.results.records().count(), stored.damage))
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_lines() {
        let text = text();
        for length in 0..=text.len() {
            let whole = text[..(length + 1).min(text.len())].matches('\n').count().saturating_sub(2);
            assert_eq!(read(&text[..length]), Ok((whole, None)), "{length}");
        }
        assert_eq!(read(&format!("{text}\0\0\0\0")), Ok((2, None)));
    }

    #[test]
    fn later_additions_and_other_ways_of_saving_are_passed_over() {
        let later = text().replace(r#"{"type""#, r#"{"new":[1],"type""#) + "{\"type\":\"new\"}\n";
        assert_eq!(read(&format!("\u{feff}{}", later.replace('\n', "\r\n\r\n"))), Ok((2, None)));
    }

    #[test]
    fn damage_names_its_line_and_costs_no_other() {
        let damage =
            |from, to| read(&text().replacen(from, to, 1)).map(|(count, damage)| (count, damage.unwrap()));
        let (count, cause) = damage("\"checks\":0", "\"checks\":[]").unwrap();
        assert!(count == 1 && cause.starts_with("line 3: invalid type"), "{cause}");
        assert!(damage("s::g::a", "=a,b").unwrap().1.contains("no name of a test"));
        assert!(damage("s::g::a", "s::g::b").unwrap().1.contains("s::g::b@0-acme twice"));
        assert!(damage("\"format\":1", "\"format\":2").unwrap_err().contains("its format is 2"));
        assert!(read("<?xml").unwrap_err().contains("no results file"));
    }
}
