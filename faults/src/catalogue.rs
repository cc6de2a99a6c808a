//! The catalogue: what each fault does, which rule that breaks, and who should notice.

use serde::Deserialize;
use std::ffi::OsString;
use std::path::Path;

/// The faults are written for PoCL's CPU device.
const SYSTEM_POCL: &str = "libpocl.so.2";
/// The variable that names the ICD file of PoCL 7.1.
const CURRENT_POCL: &str = "CURRENT_POCL_ICD";

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../catalogue/", $name, ".yaml")))),*] };
}

const FILES: &[(&str, &str)] = files![
    "device_info",
    "alloc_limits",
    "buffer_flags",
    "fft",
    "bandwidth",
    "peak",
    "math",
    "conversions",
    "integer",
    "relational",
    "vectors",
    "work_items",
    "atomics",
    "api_errors",
    "objects",
    "events",
    "command_buffers",
    "programs",
    "images",
    "svm",
    "usm",
    "semaphores",
    "pipes",
    "device_enqueue",
    "random_programs",
    "spirv",
    "algorithms",
    "capacity",
    "endurance",
    "memory_model",
    "hardware",
    "runner",
    "oddities",
    "odd_kernels_and_runtimes"
];

/// What an entry demands of clproof.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// It breaks a rule: a test of this suite must fail.
    Suite(String),
    /// It is legal: no test that these filters match may fail.
    Touches(Vec<String>),
    /// It stops tests from running: the runner must do as this says.
    Runner(String),
}

/// The good driver that an entry is played on.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Driver {
    /// The PoCL that the system's packages install.
    #[default]
    SystemPocl,
    /// PoCL 7.1, for the features that the system's lacks.
    CurrentPocl,
    /// The system's PoCL with the layer's semaphores, which no CPU driver has.
    EmulatedSemaphores,
}

impl Driver {
    /// The oddity that stands for this driver in a run without a fault, if it needs the layer.
    pub fn oddity(self) -> Option<&'static str> {
        (self == Self::EmulatedSemaphores).then_some("emulated_semaphores")
    }

    /// Its value for `--driver`, or how to install it.
    pub fn locate(self) -> Result<OsString, String> {
        if self != Self::CurrentPocl {
            return Ok(SYSTEM_POCL.into());
        }
        let problem = match std::env::var_os(CURRENT_POCL) {
            Some(file) if Path::new(&file).is_file() => {
                return std::path::absolute(file).map(Into::into).map_err(|error| error.to_string());
            }
            Some(file) => format!("{CURRENT_POCL}={} is not a file", file.display()),
            None => format!("{CURRENT_POCL} is not set"),
        };
        Err(format!(
            "PoCL 7.1 is needed, and {problem}: run `micromamba create --prefix DIR --channel conda-forge pocl-cpu=7.1`, \
         and set it to DIR/etc/OpenCL/vendors/pocl.icd"
        ))
    }
}

/// One fault or legal oddity.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The value of `CLPROOF_FAULT` that chooses it.
    pub name: String,
    /// What the driver does.
    pub does: String,
    /// The clause that it breaks or, for an oddity, that allows it.
    pub clause: String,
    /// The public bug report that it is modelled on, as a GitHub repository and a number.
    pub report: Option<String>,
    /// The driver that it needs.
    #[serde(default)]
    pub driver: Driver,
    /// What it demands of clproof.
    #[serde(flatten)]
    pub kind: Kind,
}

/// Every fault and legal oddity that the layer knows.
pub fn catalogue() -> Vec<Entry> {
    let parse = |(file, yaml): &(&str, &str)| {
        serde_yaml::from_str::<Vec<Entry>>(yaml)
            .unwrap_or_else(|error| panic!("faults/catalogue/{file}.yaml: {error}"))
    };
    FILES.iter().flat_map(parse).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_entry_has_one_behaviour_and_each_behaviour_one_entry() {
        let mut listed: Vec<_> = super::catalogue().into_iter().map(|entry| entry.name).collect();
        listed.sort();
        assert_eq!(listed, crate::seeded::table().0.into_keys().collect::<Vec<_>>());
    }
}
