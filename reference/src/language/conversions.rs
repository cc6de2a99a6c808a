//! Conversions between every pair of types, reinterpretation, and loads and stores of `half`.

use super::Profile;
use super::Scalar::{self, F16, F32, F64, I32};
use super::expected::Expected;
use super::operation::{Entry, Operation, SCALAR, family};
use crate::types::float::Rounding;
use rand::RngExt;

/// An entry for each type to convert from, named after it, whose types are those to convert to.
pub fn entries() -> Vec<Entry> {
    let from = |&source: &Scalar| {
        let entry = Entry::new(source.id(), Scalar::ALL, move |target, profile| {
            if profile.types.contains(&source) { pair(source, target, profile) } else { Vec::new() }
        });
        family(source.id(), "Conversions and Type Casting", vec![entry])
    };
    Scalar::ALL.iter().flat_map(from).collect()
}

/// The result of a conversion that rounds in any of `modes`.
fn convert(source: Scalar, target: Scalar, saturates: bool, modes: &[Rounding], bits: u64) -> Expected {
    if target.is_float() && source.is_float() {
        return target.rounded(source.real(bits), modes);
    } else if target.is_float() {
        let value = source.integer(bits);
        let round = |&mode| target.real(target.round_parts(value < 0, value.unsigned_abs() as u64, 0, mode));
        return Expected::Rounded(modes.iter().map(round).collect());
    }
    // The cast saturates, and takes NaN to zero.
    let value =
        if source.is_float() { modes[0].to_integer(source.real(bits)) as i128 } else { source.integer(bits) };
    let in_range = target.holds(value) && !source.real(bits).is_nan();
    if saturates {
        Expected::integer(target, target.saturate(value))
    } else if in_range || !(source.is_float() || target.is_signed()) {
        Expected::integer(target, value)
    } else {
        // C99 6.3.1.3 and OpenCL C leave this to the implementation.
        Expected::Any
    }
}

pub(super) fn conversion(
    code: String,
    source: Scalar,
    target: Scalar,
    saturates: bool,
    modes: &[Rounding],
) -> Operation {
    let (modes, is_to_nearest) = (modes.to_vec(), modes == [Rounding::NearestEven]);
    let expect = move |row: &[u64], _| convert(source, target, saturates, &modes, row[0]);
    let mut operation = Operation::new(code, &[source], &[target], expect).partial();
    if target.is_float() {
        // Rounding these away from zero carries out of every bit.
        operation.cases.extend(
            (source.size() >= 4 && !source.is_float()).then(|| vec![source.wrap(source.greatest() - 1)]),
        );
        operation.cases.extend((source == I32).then(|| vec![source.wrap(source.least() + 1)]));
        return operation;
    }
    if saturates && source.is_float() {
        // In a vector these are neighbours, and the NaN must not take the other's result.
        operation = operation.case(&[f64::NAN]).case(&[-0.375]);
    }
    // Only its last bit keeps this from being a tie.
    if source == F64 && is_to_nearest {
        operation = operation.case(&[0.5_f64.next_up()]);
        // Adding one half to this is a tie, which goes to its even neighbour.
        if target.bits() == 64 {
            operation = operation.case(&[2_f64.powi(52) + 1.0]);
        }
    }
    let range = target.least() as f64 - 2.0..target.greatest() as f64 + 2.0;
    operation.focus(move |rng| vec![rng.random_range(range.clone())])
}

fn pair(source: Scalar, target: Scalar, profile: &Profile) -> Vec<Operation> {
    let name = target.name();
    let default = if target.is_float() { profile.default_modes(target) } else { &[Rounding::TowardZero] };
    let mut operations = Vec::new();
    for saturation in if target.is_float() { &[""][..] } else { &["", "_sat"] } {
        let explicit = Rounding::SUFFIXES.iter().map(|(suffix, mode)| (*suffix, std::slice::from_ref(mode)));
        for (suffix, modes) in [("", default)].into_iter().chain(explicit) {
            let code = format!("r = convert_{name}{{n}}{saturation}{suffix}({{a}})");
            // A mode means nothing where no value needs rounding.
            let exact = !source.is_float() && (!target.is_float() || source.size() < target.size());
            let operation = conversion(code, source, target, !saturation.is_empty(), modes);
            operations.push(operation.minor(exact && !suffix.is_empty()));
        }
    }
    let cast = conversion(format!("r = ({name}{{n}}){{a}}"), source, target, false, default);
    operations.push(cast.widths(&[1, 3]).scalars("a").minor(!source.is_float() && !target.is_float()));
    operations
        .push(conversion("r = {a}".to_owned(), source, target, false, default).widths(SCALAR).minor(true));
    if target == I32 {
        let expect = move |row: &[u64], _| Expected::Bits((source.real(row[0]) != 0.0).into());
        operations.push(Operation::new("r = (bool){a}", &[source], &[I32], expect).widths(SCALAR));
    }
    if source.size() == target.size() {
        operations.extend(reinterpretations(source, target));
    }
    operations
}

/// Between other numbers of components the result is implementation-defined.
fn reinterpretations(source: Scalar, target: Scalar) -> [Operation; 2] {
    let of = |width: &str| {
        let code = format!("r = as_{}{width}({{a}})", target.name());
        Operation::new(code, &[source], &[target], |row, slot| Expected::Bits(row[slot])).bitwise()
    };
    [of("{n}"), of("3").lanes(&[4], 3)]
}

/// The `vload_half` and `vstore_half` functions, which need no `cl_khr_fp16`.
pub fn half_storage() -> Vec<Entry> {
    let entries = vec![
        Entry::new("vload_half", &[F32], |_, profile| storage(profile, loads("vload_half"))),
        Entry::new("vloada_half", &[F32], |_, profile| storage(profile, loads("vloada_half"))),
        Entry::new("vstore_half", &[F32, F64], |t, profile| {
            storage(profile, stores("vstore_half", t, profile))
        }),
        Entry::new("vstorea_half", &[F32, F64], |t, profile| {
            storage(profile, stores("vstorea_half", t, profile))
        }),
    ];
    family("half_storage", "Vector Data Load and Store Functions", entries)
}

/// Only the embedded profile may flush a stored `half`, whatever the device does when it computes with one.
pub(super) fn storage(profile: &Profile, operations: Vec<Operation>) -> Vec<Operation> {
    let mut flushed: Vec<_> = profile.flushed.iter().copied().filter(|&scalar| scalar != F16).collect();
    flushed.extend(profile.embedded.then_some(F16));
    operations.into_iter().map(|operation| operation.flushing(flushed.clone())).collect()
}

/// The aligned forms have no scalar, and step over four values for three.
const ALIGNED_WIDTHS: &[usize] = &[2, 4, 8, 16];

fn is_aligned(function: &str) -> bool {
    function.ends_with("a_half")
}

fn loads(function: &str) -> Vec<Operation> {
    let load = |width: &str, array: &str| {
        let code = format!("r = {function}{width}(i, {array})");
        Operation::new(code, &[F16], &[F32], |row, slot| Expected::Exactly(F16.real(row[slot])))
    };
    let from = |array| {
        if is_aligned(function) {
            vec![load("{n}", array).widths(ALIGNED_WIDTHS), load("3", array).lanes(&[4], 3)]
        } else {
            vec![load("{n}", array)]
        }
    };
    ["{from}", "{constant}"].into_iter().flat_map(from).collect()
}

fn stores(function: &str, source: Scalar, profile: &Profile) -> Vec<Operation> {
    // A store with no suffix rounds in the mode of the type that it stores from.
    let default = profile.default_modes(source).to_vec();
    let explicit = Rounding::SUFFIXES.map(|(suffix, mode)| (suffix, vec![mode]));
    let mut operations = Vec::new();
    for (suffix, modes) in [("", default)].into_iter().chain(explicit) {
        let store = |code: String, result: Scalar| {
            let modes = modes.clone();
            let expect = move |row: &[u64], slot: usize| {
                row.get(slot).map_or(Expected::Any, |&bits| F16.rounded(source.real(bits), &modes))
            };
            Operation::new(code, &[source], &[result], expect)
        };
        let mut forms = vec![store(format!("{function}{{n}}{suffix}({{a}}, i, {{to}})"), F16)];
        // In other spaces it is loaded back. That is exact, unless the embedded profile flushes it.
        let load = function.replace("store", "load");
        let back =
            |pointer: &str| format!("{pointer}; {function}{{n}}{suffix}({{a}}, 0, p); r = {load}{{n}}(0, p)");
        if suffix.is_empty() && !profile.embedded {
            forms.push(store(back("local half *p = (local half *){local}"), F32).minor(true));
            forms.push(store(back("ushort16 room; half *p = (half *)&room"), F32).minor(true));
        }
        if is_aligned(function) {
            forms = forms.into_iter().map(|form| form.widths(ALIGNED_WIDTHS)).collect();
            forms.push(store(format!("{function}3{suffix}({{a}}, i, {{to}})"), F16).lanes(&[3], 4));
        }
        operations.extend(forms);
    }
    operations
}
