//! NVIDIA's management library, which is opened only if it is installed.

use super::Reading;
use nvml_wrapper::Nvml;
use nvml_wrapper::bitmasks::device::ThrottleReasons;
use nvml_wrapper::enum_wrappers::device::{Clock, EccCounter, MemoryError, TemperatureSensor};
use std::sync::LazyLock;

static NVML: LazyLock<Option<Nvml>> =
    LazyLock::new(|| Nvml::builder().lib_path("libnvidia-ml.so.1".as_ref()).init().ok());

const CAUSES: [(ThrottleReasons, &str); 3] = [
    (ThrottleReasons::SW_THERMAL_SLOWDOWN.union(ThrottleReasons::HW_THERMAL_SLOWDOWN), "heat"),
    (ThrottleReasons::HW_POWER_BRAKE_SLOWDOWN, "its power supply"),
    (ThrottleReasons::HW_SLOWDOWN, "its hardware's protection"),
];

pub(super) fn read(pci: &str) -> Option<Reading> {
    let card = NVML.as_ref()?.device_by_pci_bus_id(pci).ok()?;
    let reasons = card.current_throttle_reasons().unwrap_or(ThrottleReasons::empty());
    let errors = |kind| card.total_ecc_errors(kind, EccCounter::Volatile).ok();
    Some(Reading {
        celsius: card.temperature(TemperatureSensor::Gpu).ok().map(f64::from),
        watts: card.power_usage().ok().map(|milliwatts| f64::from(milliwatts) / 1e3),
        megahertz: card.clock_info(Clock::SM).ok().map(f64::from),
        throttled_by: CAUSES.into_iter().find(|(own, _)| reasons.intersects(*own)).map(|(_, cause)| cause),
        corrected: errors(MemoryError::Corrected),
        uncorrected: errors(MemoryError::Uncorrected),
        free_bytes: card.memory_info().ok().map(|memory| memory.free),
    })
}
