//! A card's temperature, power, clocks and counts of errors, from NVML or from the kernel's files.

#[cfg(target_os = "linux")]
mod nvml;
mod sysfs;

use crate::cl::Device;
use crate::{Failure, Kind, TestContext};
use std::cell::OnceCell;
use std::path::Path;

/// What is known of a card at one moment.
#[derive(Debug, Clone, Default, PartialEq)]
struct Reading {
    celsius: Option<f64>,
    watts: Option<f64>,
    megahertz: Option<f64>,
    /// Why it holds its clock down, other than to stay within its set power.
    throttled_by: Option<&'static str>,
    /// Errors of memory since the driver was loaded.
    corrected: Option<u64>,
    uncorrected: Option<u64>,
    free_bytes: Option<u64>,
}

/// The sensors of a device. Internal to clproof's own crates.
#[doc(hidden)]
pub struct Sensors {
    pci: String,
}

thread_local! {
    /// A worker has one device.
    static FIRST: OnceCell<Option<Reading>> = const { OnceCell::new() };
}

impl Sensors {
    /// `None` where the system has none for it.
    pub fn of(device: &Device) -> Option<Self> {
        let sensors = Self { pci: device.pci_address()? };
        FIRST.with(|first| first.get_or_init(|| sensors.read()).is_some()).then_some(sensors)
    }

    fn read(&self) -> Option<Reading> {
        #[cfg(target_os = "linux")]
        if let Some(reading) = nvml::read(&self.pci) {
            return Some(reading);
        }
        sysfs::read(&Path::new("/sys/bus/pci/devices").join(&self.pci))
    }

    /// The bytes of the card's memory that no process holds.
    pub fn free_memory(&self) -> Option<u64> {
        self.read()?.free_bytes
    }

    /// Puts the readings on a test's record. Errors of memory count from the worker's first reading.
    pub fn record(&self, cx: &TestContext<'_>) {
        if let Some((now, first)) = self.read().zip(FIRST.with(|first| first.get().cloned().flatten())) {
            now.record(&first, cx);
        }
    }
}

impl Reading {
    fn record(&self, first: &Self, cx: &TestContext<'_>) {
        let since = |count: fn(&Self) -> Option<u64>| Some(count(self)?.saturating_sub(count(first)?));
        let (corrected, uncorrected) = (since(|own| own.corrected), since(|own| own.uncorrected));
        let values = [
            ("temperature", "°C", self.celsius),
            ("power", "W", self.watts),
            ("clock", "MHz", self.megahertz),
            ("corrected", "ECC errors", corrected.map(|count| count as f64)),
        ];
        for (name, unit, value) in values {
            value.into_iter().for_each(|value| cx.metric(name, unit, value, None));
        }
        self.throttled_by
            .into_iter()
            .for_each(|cause| cx.warn(format_args!("the card is throttled by {cause}")));
        if corrected > Some(0) {
            cx.warn("the card has corrected errors of its memory");
        }
        if let Some(count @ 1..) = uncorrected {
            cx.report(
                Failure::new(Kind::WrongData, "no error of memory that ECC could not correct", count)
                    .input("the card's own count"),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cards_files_give_its_reading() {
        let folder = crate::host::folder_of(&[
            ("hwmon/hwmon3/temp1_input", "71500\n"),
            ("hwmon/hwmon3/power1_average", "250000000\n"),
            ("hwmon/hwmon3/freq1_input", "1800000000\n"),
            ("mem_info_vram_total", "1000\n"),
            ("mem_info_vram_used", "300\n"),
            ("ras/umc_err_count", "ue: 1\nce: 12\n"),
        ]);
        let expected = Reading {
            celsius: Some(71.5),
            watts: Some(250.0),
            megahertz: Some(1800.0),
            throttled_by: None,
            corrected: Some(12),
            uncorrected: Some(1),
            free_bytes: Some(700),
        };
        assert_eq!(sysfs::read(folder.path()), Some(expected));
        assert_eq!(sysfs::read(&folder.path().join("ras")), None);
    }
}
