//! The units of measurements, in any letter case.

const FRACTIONS: &[(&str, f64)] =
    &[("n", 1e-9), ("u", 1e-6), ("µ", 1e-6), ("μ", 1e-6), ("m", 1e-3), ("", 1.0)];
const MULTIPLES: &[(&str, f64)] = &[
    ("", 1.0),
    ("k", 1e3),
    ("m", 1e6),
    ("g", 1e9),
    ("t", 1e12),
    ("ki", (1u64 << 10) as f64),
    ("mi", (1u64 << 20) as f64),
    ("gi", (1u64 << 30) as f64),
    ("ti", (1u64 << 40) as f64),
];

/// Each quantity's unit, with the prefixes that it takes.
const QUANTITIES: [(&str, &[(&str, f64)]); 7] = [
    ("s", FRACTIONS),
    ("b/s", MULTIPLES),
    ("b", MULTIPLES),
    ("flops", MULTIPLES),
    ("iops", MULTIPLES),
    ("ops", MULTIPLES),
    ("hz", MULTIPLES),
];

/// A unit's quantity, and its size in that quantity's own unit.
fn scale(unit: &str) -> Option<(&'static str, f64)> {
    let unit = unit.to_lowercase().replace("bytes", "b");
    QUANTITIES.iter().find_map(|&(quantity, prefixes)| {
        let prefix = unit.strip_suffix(quantity)?;
        prefixes.iter().find(|(own, _)| *own == prefix).map(|&(_, size)| (quantity, size))
    })
}

/// The value in another unit, if that measures the same quantity.
pub(crate) fn convert(value: f64, from: &str, to: &str) -> Option<f64> {
    if from.eq_ignore_ascii_case(to) {
        return Some(value);
    }
    let ((quantity, from), (other, to)) = (scale(from)?, scale(to)?);
    (quantity == other).then(|| value * from / to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_units_of_one_quantity_convert() {
        for (from, to, expected) in [
            ("us", "ms", Some(0.002)),
            ("us", "µs", Some(2.0)),
            ("GB/s", "mb/s", Some(2000.0)),
            ("GFLOPS", "TFLOPS", Some(0.002)),
            ("KiB", "bytes", Some(2048.0)),
            ("cycles", "Cycles", Some(2.0)),
            ("GIOPS", "GOPS", None),
            ("GB/s", "s", None),
        ] {
            assert_eq!(convert(2.0, from, to).map(|value| value as f32), expected, "{from} {to}");
        }
    }
}
