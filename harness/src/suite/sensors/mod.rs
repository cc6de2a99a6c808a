//! A card's temperature, power, clocks and counts of errors, from NVML or from the kernel's files.

#[cfg(target_os = "linux")]
mod nvml;
mod sysfs;

use crate::cl::Device;
use crate::{Failure, Kind, TestContext};
use std::cell::{Cell, RefCell};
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
    /// Of a worker's one device: the reading from which errors are counted.
    static COUNTED: RefCell<Option<Reading>> = const { RefCell::new(None) };
    /// A card also holds its clock down for a moment while it changes it, so one reading says little.
    static WAS_THROTTLED: Cell<bool> = const { Cell::new(false) };
}

impl Sensors {
    /// `None` where the system has none for it.
    pub fn of(device: &Device) -> Option<Self> {
        let sensors = Self { pci: device.pci_address()? };
        COUNTED.with_borrow_mut(|counted| {
            *counted = counted.take().or_else(|| sensors.read());
            counted.is_some().then_some(sensors)
        })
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

    /// Puts the temperature, the power and the clock on a test's record.
    pub fn record(&self, cx: &TestContext<'_>) {
        let Reading { celsius, watts, megahertz, throttled_by, .. } = self.read().unwrap_or_default();
        for (name, unit, value) in
            [("temperature", "°C", celsius), ("power", "W", watts), ("clock", "MHz", megahertz)]
        {
            value.into_iter().for_each(|value| cx.metric(name, unit, value, None));
        }
        if let (true, Some(cause)) = (WAS_THROTTLED.replace(throttled_by.is_some()), throttled_by) {
            cx.warn(format_args!("the card is throttled by {cause}"));
        }
    }

    /// Reports the errors of memory that the card has counted since the last call, or since it was first read.
    pub fn count_errors(&self, cx: &TestContext<'_>) {
        let Some(now) = self.read() else { return };
        let before = COUNTED.replace(Some(now.clone())).unwrap_or_default();
        let since = |count: fn(&Reading) -> Option<u64>| Some(count(&now)?.saturating_sub(count(&before)?));
        if let Some(count) = since(|own| own.corrected) {
            cx.metric("corrected", "ECC errors", count as f64, None);
            if count > 0 {
                cx.warn("the card has corrected errors of its memory");
            }
        }
        if let Some(count @ 1..) = since(|own| own.uncorrected) {
            let failure =
                Failure::new(Kind::WrongData, "no error of memory that ECC could not correct", count);
            cx.report(
                failure
                    .input("the card's own count")
                    .rule("OpenCL API, Memory Objects: a buffer keeps what was last written to it"),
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
