//! The files in which Linux gives the sensors of AMD's and Intel's cards.

use super::Reading;
use crate::host::number_in;
use std::path::Path;

/// `card` is its folder among the PCI devices.
pub(super) fn read(card: &Path) -> Option<Reading> {
    let number = |path: &Path, key| number_in(&std::fs::read_to_string(path).ok()?, key, 10);
    let own = |name, key| number(&card.join(name), key);
    let hwmon = card.join("hwmon").read_dir().ok().and_then(|mut all| all.next()?.ok());
    let sensor =
        |name, per_unit: f64| Some(number(&hwmon.as_ref()?.path().join(name), "")? as f64 / per_unit);
    let memory = own("mem_info_vram_total", "").zip(own("mem_info_vram_used", ""));
    let reading = Reading {
        celsius: sensor("temp1_input", 1e3).or_else(|| sensor("temp2_input", 1e3)),
        watts: sensor("power1_average", 1e6).or_else(|| sensor("power1_input", 1e6)),
        megahertz: sensor("freq1_input", 1e6),
        throttled_by: None,
        corrected: own("ras/umc_err_count", "ce:"),
        uncorrected: own("ras/umc_err_count", "ue:"),
        free_bytes: memory.map(|(total, used)| total.saturating_sub(used)),
    };
    (reading != Reading::default()).then_some(reading)
}
