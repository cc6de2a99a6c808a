//! Numbers as test files and failures spell them.

use super::Scalar;
use crate::text::typed_file::ungrouped;

/// Reads a value that the type can hold.
pub(crate) fn parse(scalar: Scalar, text: &str) -> Result<u64, String> {
    let lower = ungrouped(text.trim()).to_ascii_lowercase();
    if scalar.is_float() {
        return parse_float(scalar, &lower).map_err(|cause| format!("{text:?} {cause}"));
    }
    let (least, greatest) = scalar.bounds();
    match integer(&lower) {
        Some(value) if (least..=greatest).contains(&value) => Ok(scalar.wrap(value)),
        Some(_) => Err(format!("{text} is out of range: {} holds {least} to {greatest}", scalar.name())),
        None => Err(format!("{text:?} is not an integer")),
    }
}

fn parse_float(scalar: Scalar, text: &str) -> Result<u64, String> {
    if let Some(bits) = text.strip_prefix("nan(").and_then(|rest| rest.strip_suffix(')')) {
        let bits = integer(bits).filter(|&bits| bits == scalar.wrap(bits).into()).map(|bits| bits as u64);
        return bits
            .filter(|&bits| scalar.real(bits).is_nan())
            .ok_or(format!("does not give the bits of a NaN in {}", scalar.name()));
    }
    // YAML spells them with a point, and C gives decimal constants a suffix.
    let text = text.replace(".inf", "inf").replace(".nan", "nan");
    let text = text.strip_suffix('f').filter(|rest| !rest.contains(['x', 'n'])).unwrap_or(&text);
    let value = real(text).ok_or("is not a number")?;
    let bits = match text.parse::<f32>() {
        // Rounding twice could miss the nearest.
        Ok(single) if scalar == Scalar::F32 => single.to_bits().into(),
        _ => scalar.nearest(value),
    };
    if scalar.real(bits).is_infinite() && !text.contains("inf") {
        return Err(format!("is out of range for {}", scalar.name()));
    }
    Ok(bits)
}

/// A value as [`parse`] reads it back.
pub(crate) fn show(scalar: Scalar, bits: u64) -> String {
    let value = scalar.real(bits);
    match scalar {
        _ if !scalar.is_float() => scalar.integer(bits).to_string(),
        _ if bits == scalar.nearest(f64::NAN) => "nan".into(),
        _ if value.is_nan() => format!("nan({bits:#x})"),
        Scalar::F64 => format!("{value:?}"),
        _ => format!("{:?}", value as f32),
    }
}

fn without_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// A decimal or hexadecimal integer in lower case. `2.0` and `1e3` count.
pub(crate) fn integer(text: &str) -> Option<i128> {
    let text = &ungrouped(text);
    let (negative, digits) = without_sign(text);
    let exact = |value: &f64| value.fract() == 0.0 && *value < 2f64.powi(f64::MANTISSA_DIGITS as i32);
    let magnitude = match digits.strip_prefix("0x") {
        _ if digits.contains(['-', '+']) && !digits.contains("e+") || digits.starts_with(['-', '+']) => None,
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => digits.parse().ok().or_else(|| digits.parse().ok().filter(exact).map(|value| value as i128)),
    };
    magnitude.map(|magnitude| if negative { -magnitude } else { magnitude })
}

/// A decimal or hexadecimal number in lower case, as C's `strtod` reads it.
pub(crate) fn real(text: &str) -> Option<f64> {
    let text = &ungrouped(text);
    let (negative, digits) = without_sign(text);
    let Some(digits) = digits.strip_prefix("0x") else { return text.parse().ok() };
    let (digits, exponent) = digits.split_once('p').unwrap_or((digits, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    // In two steps, since the whole power of two may be no `f64`.
    let exponent = exponent.clamp(-2000, 2000) as i32;
    let magnitude = mantissa as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    Some(if negative { -magnitude } else { magnitude })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Scalar::*;
    use proptest::prelude::*;

    #[test]
    fn numbers_are_read_as_c_and_yaml_spell_them() {
        for (scalar, text, bits) in [
            (I8, "-128", 0x80),
            (U64, "0XFFFFFFFFFFFFFFFF", u64::MAX),
            (I32, "1e3", 1000),
            (I32, "1_000", 1000),
            (F32, "1_024.0", 0x4480_0000),
            (F16, "65504", 0x7bff),
            (F32, "1.5f", 0x3fc0_0000),
            (F32, "-.INF", 0xff80_0000),
            (F32, "0x1.8p-148", 3),
            (F32, "0x1f", 0x41f8_0000),
            (F32, "1.00000005960464477539062500001", 0x3f80_0001),
            (F64, "0x1p-1074", 1),
            (F64, "-0", 1 << 63),
        ] {
            assert_eq!(parse(scalar, text), Ok(bits), "{text}");
        }
        for (scalar, text) in [(I8, "128"), (U32, "-1"), (F16, "65520"), (F64, "0x1p1024")] {
            assert!(parse(scalar, text).unwrap_err().contains("out of range"), "{text}");
        }
        for (scalar, text) in [(I32, "1.5"), (I32, "--1"), (I32, "0x-1"), (F32, "1,5"), (F32, "nan(1)")] {
            assert!(parse(scalar, text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn what_is_shown_reads_back(scalar in prop::sample::select(Scalar::ALL), bits: u64) {
            let bits = scalar.wrap(bits.into());
            prop_assert_eq!(parse(scalar, &show(scalar, bits)), Ok(bits));
        }

        #[test]
        fn a_unit_reaches_the_next_value(bits in 0..0x7f7f_ffff_u32) {
            let value = f32::from_bits(bits);
            prop_assert_eq!(F32.ulp(value.into()), f64::from(value.next_up() - value));
        }
    }
}
