//! Which values are right, and how far from them a result may be. `formats/c_program/base.c` has the same rules.

use super::Scalar;
use super::number::{parse, show};
use serde::{Deserialize, Serialize};

/// A result must be within any one of these. With none it must have the same bits, or be a NaN for a NaN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tolerance {
    pub ulp: Option<f64>,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// The values from one to another, both included.
pub(crate) type Span = (u64, u64);

impl Tolerance {
    /// Each bound that is given, by its key in YAML.
    pub fn bounds(self) -> impl Iterator<Item = (&'static str, f64)> {
        let all = [("ulp", self.ulp), ("absolute", self.absolute), ("relative", self.relative)];
        all.into_iter().filter_map(|(name, bound)| Some((name, bound?)))
    }

    /// Room for the rounding that differs between right drivers, around results such as these: the last
    /// quarter of a `double`'s digits, nearly half of a `float`'s. What cancels is measured by the median result.
    pub fn for_rounding(scalar: Scalar, results: impl Iterator<Item = u64>) -> Self {
        let share = 2f64.powi(match scalar {
            Scalar::F16 => -7,
            Scalar::F32 => -13,
            Scalar::F64 => -40,
            _ => return Self::default(),
        });
        let mut sizes =
            Vec::from_iter(results.map(|bits| scalar.real(bits).abs()).filter(|size| size.is_normal()));
        let middle = sizes.len() / 2;
        let median =
            if sizes.is_empty() { 0.0 } else { *sizes.select_nth_unstable_by(middle, f64::total_cmp).1 };
        // A device may flush what is smaller to zero.
        Self { ulp: None, absolute: Some((median * share).max(scalar.min_normal())), relative: Some(share) }
    }

    /// No span at all stands for any value.
    pub fn accepts(self, scalar: Scalar, spans: &[Span], actual: u64) -> bool {
        let within = |&(low, high): &Span| {
            (low != high && scalar.in_order(low, actual) && scalar.in_order(actual, high))
                || self.is_near(scalar, low, actual)
                || self.is_near(scalar, high, actual)
        };
        spans.is_empty() || spans.iter().any(within)
    }

    pub fn is_near(self, scalar: Scalar, expected: u64, actual: u64) -> bool {
        if expected == actual {
            return true;
        }
        let (wanted, got) = (scalar.real(expected), scalar.real(actual));
        if !wanted.is_finite() || !got.is_finite() {
            return wanted.is_nan() && got.is_nan();
        }
        let (distance, unit) = match scalar.is_float() {
            true => ((wanted - got).abs(), scalar.ulp(wanted)),
            false => ((scalar.integer(expected) - scalar.integer(actual)).abs() as f64, 0.0),
        };
        let bounds = [(self.ulp, unit), (self.absolute, 1.0), (self.relative, wanted.abs())];
        bounds.iter().any(|(bound, unit)| bound.is_some_and(|bound| distance <= bound * unit))
    }

    /// Such as ` within 4 ULP`, to follow a value.
    pub fn words(self) -> String {
        let word = |(name, bound): (_, f64)| match name {
            "ulp" => format!("{bound} ULP"),
            "absolute" => format!("{bound:?}"),
            _ => format!("a relative error of {bound:?}"),
        };
        let words: Vec<_> = self.bounds().filter(|(_, bound)| *bound > 0.0).map(word).collect();
        if words.is_empty() { String::new() } else { format!(" within {}", words.join(" or ")) }
    }
}

/// Reads `1.5`, `1..2`, `0 or 1..2` or `any`.
pub(crate) fn parse_spans(scalar: Scalar, text: &str) -> Result<Vec<Span>, String> {
    let text = text.to_ascii_lowercase();
    let span = |text: &str| {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let (low, high) = (parse(scalar, low)?, parse(scalar, high)?);
        let is_sound = low == high || scalar.in_order(low, high);
        is_sound.then_some((low, high)).ok_or(format!("{text} holds no value: the lesser comes first"))
    };
    if text.trim() == "any" { Ok(Vec::new()) } else { text.split(" or ").map(span).collect() }
}

/// As [`parse_spans`] reads them.
pub(crate) fn show_spans(scalar: Scalar, spans: &[Span]) -> String {
    let span = |&(low, high): &Span| match low == high {
        true => show(scalar, low),
        false => format!("{}..{}", show(scalar, low), show(scalar, high)),
    };
    if spans.is_empty() { "any".into() } else { spans.iter().map(span).collect::<Vec<_>>().join(" or ") }
}

#[cfg(test)]
mod tests {
    use super::Scalar::*;
    use super::*;

    #[test]
    fn each_bound_holds_to_its_edge_and_no_further() {
        let exact = Tolerance::default();
        let ulp = |bound| Tolerance { ulp: Some(bound), ..exact };
        let absolute = |bound| Tolerance { absolute: Some(bound), ..exact };
        let relative = |bound| Tolerance { relative: Some(bound), ..exact };
        for (tolerance, scalar, expected, right, wrong) in [
            (exact, F32, "0", "0", "-0"),
            (ulp(0.0), F32, "0", "-0", "1e-45"),
            (exact, F16, "nan", "nan(0xfe01)", "inf"),
            (ulp(2.0), F32, "1", "0x1.000004p0", "0x1.000006p0"),
            (ulp(1.0), F64, "0", "5e-324", "1e-323"),
            (ulp(1e30), F32, "inf", "inf", "3e38"),
            (absolute(1e300), F32, "1", "3e38", "nan"),
            (ulp(9.0), I32, "5", "5", "6"),
            (absolute(1.0), U64, "0xffffffffffffffff", "0xfffffffffffffffe", "0xfffffffffffffffd"),
            (absolute(1.0), I8, "-128", "-127", "127"),
            (relative(0.25), F32, "-8", "-10", "-10.001"),
            (exact, I32, "-3..2 or 7", "-1", "3"),
            (exact, F32, "0..1 or nan", "-0", "-1e-45"),
        ] {
            let spans = parse_spans(scalar, expected).unwrap();
            let accepts = |text| tolerance.accepts(scalar, &spans, parse(scalar, text).unwrap());
            assert_eq!((accepts(right), accepts(wrong)), (true, false), "{expected}, {tolerance:?}");
        }
    }
}
