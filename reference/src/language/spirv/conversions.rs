//! The conversion instructions, with each rounding mode and with saturation.

use super::{UNSIGNED, wide};
use crate::language::conversions::conversion;
use crate::language::expected::Expected;
use crate::language::operation::{EVERY_WIDTH, family};
use crate::language::{Entry, Operation, Profile, Scalar};
use crate::types::float::Rounding;

const SECTION: &str =
    "SPIR-V, Conversion Instructions; OpenCL SPIR-V Environment, Rounding Modes for Conversions";

pub(super) fn entries() -> Vec<Entry> {
    let from = |sources: &[Scalar], targets| {
        let entry = |&source: &Scalar| {
            Entry::new(source.id(), targets, move |target, profile| {
                if profile.types.contains(&source) { pair(source, target, profile) } else { Vec::new() }
            })
        };
        sources.iter().map(entry).collect()
    };
    let families = [
        family("conversions::integers", SECTION, from(Scalar::INTEGERS, Scalar::INTEGERS)),
        family("conversions::integer_to_float", SECTION, from(Scalar::INTEGERS, Scalar::FLOATS)),
        family("conversions::float_to_integer", SECTION, from(Scalar::FLOATS, Scalar::INTEGERS)),
        family("conversions::floats", SECTION, from(Scalar::FLOATS, Scalar::FLOATS)),
        family("conversions::bitcast", "SPIR-V, OpBitcast", vec![between_kinds(), between_widths()]),
    ];
    families.into_iter().flatten().collect()
}

/// The name of a mode in `FPRoundingMode`, from its suffix in OpenCL C.
pub(super) fn mode_name(suffix: &str) -> String {
    suffix.trim_start_matches('_').to_uppercase()
}

fn sign(scalar: Scalar) -> char {
    match () {
        () if scalar.is_float() => 'F',
        () if scalar.is_signed() => 'S',
        () => 'U',
    }
}

fn pair(source: Scalar, target: Scalar, profile: &Profile) -> Vec<Operation> {
    const SATURATED: &str = "; OpDecorate r SaturatedConversion";
    let (from, to) = (sign(source), sign(target));
    let with = |name: &str, decorations: &str, saturates, modes: &[Rounding]| {
        conversion(
            format!("r = {name} {} {{a}}{decorations}", wide(target)),
            source,
            target,
            saturates,
            modes,
        )
    };
    let (resize, truncating) = (format!("Op{from}Convert"), &[Rounding::TowardZero][..]);
    if !source.is_float() && !target.is_float() {
        // The bits of an unsaturated result do not depend on its sign, and are defined for the unsigned type.
        let resizes = source.size() != target.size();
        let forms = [
            (resizes && to == 'U').then(|| with(&resize, "", false, truncating)),
            (resizes && from == to)
                .then(|| with(&resize, SATURATED, true, truncating).minor(target.size() > source.size())),
            (from != to).then(|| with(&format!("OpSatConvert{from}To{to}"), "", true, truncating)),
        ];
        return forms.into_iter().flatten().collect();
    } else if source == target {
        return Vec::new();
    }
    let name = if from == to { resize } else { format!("OpConvert{from}To{to}") };
    let default = if target.is_float() { profile.default_modes(target) } else { truncating };
    let mut operations = Vec::new();
    for saturation in if target.is_float() { &[""][..] } else { &["", SATURATED] } {
        operations.push(with(&name, saturation, !saturation.is_empty(), default));
        for (suffix, mode) in Rounding::SUFFIXES {
            let decorations = format!("{saturation}; OpDecorate r FPRoundingMode {}", mode_name(suffix));
            operations.push(with(&name, &decorations, !saturation.is_empty(), &[mode]).minor(true));
        }
    }
    operations
}

fn between_kinds() -> Entry {
    Entry::new("OpBitcast", Scalar::FLOATS, |t, profile| {
        let cast = |from: Scalar, to: Scalar| {
            // A signalling NaN may be made quiet.
            let expect = move |row: &[u64], _| {
                if t.quieted(row[0]) == row[0] { Expected::Bits(row[0]) } else { Expected::Any }
            };
            Operation::new(format!("r = OpBitcast {} {{a}}", wide(to)), &[from], &[to], expect).bitwise()
        };
        if profile.types.contains(&t.unsigned()) {
            vec![cast(t, t.unsigned()), cast(t.unsigned(), t)]
        } else {
            Vec::new()
        }
    })
}

/// Unlike OpenCL C, SPIR-V defines these: the first of the narrow components has the lowest bits.
fn between_widths() -> Entry {
    Entry::new("OpBitcast", UNSIGNED, |from, profile| {
        let mut operations = Vec::new();
        for &to in UNSIGNED.iter().filter(|&&to| to != from && profile.types.contains(&to)) {
            for &lanes in EVERY_WIDTH {
                let size = lanes * from.size();
                if !size.is_multiple_of(to.size()) || !EVERY_WIDTH.contains(&(size / to.size())) {
                    continue;
                }
                let expect = move |row: &[u64], slot: usize| {
                    let byte = |at: usize| row[at / from.size()] >> (8 * (at % from.size())) & 0xff;
                    Expected::Bits((0..to.size()).map(|at| byte(slot * to.size() + at) << (8 * at)).sum())
                };
                let code = format!("r = OpBitcast {} {{a}}", to.vector_name(size / to.size()));
                operations
                    .push(Operation::new(code, &[from], &[to], expect).lanes(&[lanes], size / to.size()));
            }
        }
        operations
    })
}
