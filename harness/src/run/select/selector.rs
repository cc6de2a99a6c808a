//! The forms of `--device`.

use crate::DeviceFacts;
use std::str::FromStr;

#[derive(Debug, Clone, PartialEq, Eq)]
enum Criterion {
    All,
    Indices(Vec<usize>),
    Kind(String),
    Name(String),
    Uuid(String),
    Pci(Pci),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Pci {
    domain: Option<u32>,
    bus: u32,
    slot: u32,
    function: u32,
}

impl Pci {
    fn parse(text: &str) -> Option<Self> {
        let hex = |part| u32::from_str_radix(part, 16).ok();
        let (rest, function) = text.split_once('.').unwrap_or((text, "0"));
        let (domain, bus, slot) = match rest.split(':').collect::<Vec<_>>()[..] {
            [bus, slot] => (None, bus, slot),
            [domain, bus, slot] => (Some(hex(domain)?), bus, slot),
            _ => return None,
        };
        Some(Self { domain, bus: hex(bus)?, slot: hex(slot)?, function: hex(function)? })
    }
}

/// One `--device` value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Selector {
    pub text: String,
    form: Criterion,
}

impl FromStr for Selector {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        // nvidia-smi prints a UUID with this prefix.
        let digits = lower.trim_start_matches("gpu-").replace('-', "");
        let form = if lower.is_empty() || lower == "name:" {
            return Err("give an index, gpu, cpu, accelerator, all, part of a name, a UUID or a PCI address");
        } else if let Some(name) = lower.strip_prefix("name:") {
            Criterion::Name(name.to_owned())
        } else if digits.len() == 32 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            Criterion::Uuid(digits)
        } else if let Ok(indices) = lower.split(',').map(|index| index.trim().parse()).collect() {
            Criterion::Indices(indices)
        } else if let Some(pci) = Pci::parse(&lower) {
            Criterion::Pci(pci)
        } else {
            match lower.as_str() {
                "all" => Criterion::All,
                "gpu" | "cpu" | "accelerator" => Criterion::Kind(lower),
                _ => Criterion::Name(lower),
            }
        };
        Ok(Self { text: text.to_owned(), form })
    }
}

impl Selector {
    /// The places in `devices` that it names, or what is wrong with it.
    pub fn pick(&self, devices: &[&DeviceFacts]) -> Result<Vec<usize>, &'static str> {
        let matches = |&place: &usize| {
            let device = devices[place];
            match &self.form {
                Criterion::All => true,
                Criterion::Indices(indices) => indices.contains(&place),
                Criterion::Kind(kind) => device.kind == *kind,
                Criterion::Name(part) => device.name.to_lowercase().contains(part),
                Criterion::Uuid(uuid) => device.uuid.as_ref() == Some(uuid),
                Criterion::Pci(asked) => device
                    .pci
                    .as_deref()
                    .and_then(Pci::parse)
                    .is_some_and(|own| own == Pci { domain: asked.domain.or(own.domain), ..*asked }),
            }
        };
        let picked: Vec<usize> = (0..devices.len()).filter(matches).collect();
        match &self.form {
            Criterion::Indices(indices) if indices.iter().any(|&index| index >= devices.len()) => {
                Err("no device has that index")
            }
            _ if picked.is_empty() => Err("no such device"),
            Criterion::Pci(Pci { domain: None, .. }) if picked.len() > 1 => {
                Err("several devices have that address; add the PCI domain")
            }
            _ => Ok(picked),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn pick(text: &str) -> Result<Vec<usize>, &'static str> {
        let device = |name: &str, kind: &str, pci: Option<&str>| DeviceFacts {
            name: name.into(),
            kind: kind.into(),
            pci: pci.map(Into::into),
            ..DeviceFacts::default()
        };
        let uuid = Some("00112233445566778899aabbccddeeff".into());
        let devices = [
            DeviceFacts { uuid, ..device("Acme 4090", "gpu", Some("0000:1a:00.0")) },
            device("Acme 100", "gpu", Some("0001:1a:00.0")),
            device("Some CPU with gpu in its name", "cpu", None),
        ];
        text.parse::<Selector>()?.pick(&devices.each_ref())
    }

    #[test]
    fn every_form_picks_its_devices() {
        for (text, expected) in [
            ("1", &[1][..]),
            ("0, 2", &[0, 2]),
            ("ALL", &[0, 1, 2]),
            ("GPU", &[0, 1]),
            ("name:gpu", &[2]),
            ("name:4090", &[0]),
            ("acme", &[0, 1]),
            ("GPU-00112233-4455-6677-8899-AABBCCDDEEFF", &[0]),
            ("00000001:1A:00.0", &[1]),
        ] {
            assert_eq!(pick(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_miss_or_an_ambiguous_address_is_an_error() {
        for (text, cause) in [
            ("3", "index"),
            ("0,3", "index"),
            ("accelerator", "no such"),
            ("1a:00.0", "domain"),
            (" ", "give an"),
        ] {
            assert!(pick(text).unwrap_err().contains(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_text_selects_nothing_silently(text in "[0-9a-fA-F:., \\-]{0,12}|\\PC{0,12}") {
            prop_assert_ne!(pick(&text), Ok(Vec::new()));
        }
    }
}
