//! Whether a difference is one that the specification allows, and which.
//!
//! A freedom that can be taken away, such as contraction, is the cause if the results agree without it.
//! The others are played on the checker, to see how far they can move each result.

use super::checker::Checker;
use super::comparison::{Comparison, Mismatch};
use super::observe::observe;
use super::variants::{self, Text, with_prelude, with_sources, without_options};
use crate::Error;
use crate::engine::kept::Outputs;
use crate::engine::model::{Case, KernelTest};
use crate::engine::object::{ObjectKind, Typing};
use crate::engine::{Scalar, Source};
use crate::run::task_runner::TaskRunner;
use crate::text::listed;
use clproof_reference::images::Format;
use clproof_reference::language::math::ulp_bounds;
use opencl_sys::{CL_FILTER_LINEAR, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, CL_FP_DENORM};

const RELAXING: [&str; 6] = [
    "-cl-fast-relaxed-math",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-denorms-are-zero",
];
const UNCONTRACTED: &str = "#pragma OPENCL FP_CONTRACT OFF";
/// The functions that have `native_` and `half_` forms, beside `divide` and `recip`.
const FAST: [&str; 12] =
    ["cos", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt", "sin", "sqrt", "tan"];
/// The bound of the `half_` functions, which stands for that of the `native_` and `fast_` ones too.
const HALF_ULPS: f64 = 8192.0;
/// Functions whose error is bounded by the size of their operands, or not at all.
const LOOSE: [&str; 9] =
    ["dot", "cross", "length", "distance", "normalize", "mix", "smoothstep", "sincos", "lgamma"];
/// Functions whose results jump, so that one ULP in an operand may change them by any amount.
const JUMPING: [&str; 7] = ["fract", "floor", "ceil", "fmod", "round", "rint", "step"];
/// Functions that may give either zero for 0 and -0.
const EITHER_ZERO: [&str; 5] = ["fmin", "fmax", "min", "max", "clamp"];
const LOOSE_ULPS: f64 = 8.0;
/// At most one value in so many lies next to a threshold.
const RARE: usize = 20;
/// Both sides may be off. And a kernel rounds many times for each input that is nudged once.
const BOTH_SIDES: f64 = 2.0;
const ROUNDINGS: f64 = 16.0;
/// What the roundings after a built-in add, in ULP of the result.
const LAST_ULPS: f64 = 4.0;

/// A freedom of the driver that a change of the program takes away.
#[derive(Clone, Copy, PartialEq)]
enum Freedom {
    Options,
    Contraction,
    Mad,
    Native,
    Division,
}

impl Freedom {
    fn take_from(self, source: &Source) -> Source {
        match self {
            Self::Options => without_options(source, |word| RELAXING.contains(&word)),
            Self::Contraction => source.with_prelude(UNCONTRACTED),
            Self::Mad => source
                .with_prelude(&format!("{UNCONTRACTED}\n#undef mad\n#define mad(a, b, c) ((a) * (b) + (c))")),
            Self::Native => {
                let plain = FAST.map(|name| (name, "(...)", format!("{name}(__VA_ARGS__)")));
                let quotients =
                    [("divide", "(a, b)", "((a) / (b))".into()), ("recip", "(a)", "(1.0f / (a))".into())];
                let define = |(name, list, body): (_, _, String)| {
                    ["native", "half"]
                        .map(|form| format!("#undef {form}_{name}\n#define {form}_{name}{list} {body}\n"))
                };
                source.with_prelude(&String::from_iter(plain.into_iter().chain(quotients).flat_map(define)))
            }
            Self::Division => source.with_option("-cl-fp32-correctly-rounded-divide-sqrt"),
        }
    }
}

/// What a device's outputs are held against.
#[derive(Clone, Copy)]
pub(super) enum Against<'a> {
    Checker(&'a Outputs),
    /// Whatever gave these may have used any freedom.
    Stated,
}

pub(super) struct Explanation {
    cause: String,
    /// Whether the difference is one that the cause is known to make. If not, it may be a defect all the same.
    pub is_certain: bool,
}

impl Explanation {
    /// `seen` is the sentence that says what differs.
    pub fn after(&self, seen: &str) -> String {
        match self.is_certain {
            true => format!("{seen} The specification allows that, through {}.", self.cause),
            false => format!(
                "{seen} That may come of {}, but no bound shows it. A kernel without that freedom would settle it.",
                self.cause
            ),
        }
    }
}

pub(super) struct Latitude<'a> {
    pub test: &'a KernelTest,
    pub text: &'a Text,
    pub comparison: &'a Comparison,
    pub device: &'a mut TaskRunner,
    /// With what it gives for the test.
    pub checker: Option<(&'a mut Checker, &'a Outputs)>,
}

impl Latitude<'_> {
    /// What lets `ours` differ as they do.
    pub fn explain(&mut self, ours: &Outputs, against: Against<'_>) -> Result<Option<Explanation>, Error> {
        let theirs = match against {
            Against::Checker(outputs) => outputs.clone(),
            Against::Stated => self.comparison.stated_near(ours),
        };
        let order = self.order(ours, &theirs)?;
        if order.as_ref().is_some_and(|order| order.is_certain) || !self.has_floats() {
            return Ok(order);
        }
        let explained = |names: Vec<String>, is_certain| {
            Ok(Some(Explanation { cause: listed(names, usize::MAX), is_certain }))
        };
        let freedoms = self.freedoms();
        let sets =
            freedoms.iter().map(std::slice::from_ref).chain((freedoms.len() > 1).then_some(&freedoms[..]));
        let mut strictest = None;
        for set in sets {
            let Some((own, other)) = self.without(set, against)? else { continue };
            // A defect, too, may go away with a freedom, so the difference must be one that rounding can make.
            if self.comparison.agree(&own, &other) {
                let is_unbounded = set.iter().any(|own| matches!(own, Freedom::Options | Freedom::Native));
                let is_certain = self.is_within(ours, &theirs, true)?;
                let is_possible = is_certain || is_unbounded || self.may_have_jumped(ours, &theirs);
                return if is_possible {
                    explained(set.iter().map(|&own| self.name(own)).collect(), is_certain)
                } else {
                    Ok(order)
                };
            }
            strictest = Some((own, other)).filter(|_| set.len() == freedoms.len());
        }
        let has_zeros = self
            .comparison
            .mismatches(ours, &theirs)
            .any(|own| distance(own.part.of.scalar, own.ours, own.theirs) == 0.0);
        let mut names = Vec::from_iter(
            self.bounded(has_zeros && EITHER_ZERO.iter().any(|name| self.text.has_word(name))),
        );
        let (own, other, rounds) = match (against, strictest) {
            (Against::Checker(_), Some((own, other))) => (own, other, self.rounds_freely()),
            (Against::Checker(_), None) => {
                (ours.clone(), theirs, self.rounds_freely() || !freedoms.is_empty())
            }
            (Against::Stated, _) => (ours.clone(), theirs, true),
        };
        let has_mattered = |freedom: &&Freedom| rounds || own != *ours || **freedom == Freedom::Native;
        names.extend(freedoms.iter().filter(has_mattered).map(|&own| self.name(own)));
        let adds = matches!(against, Against::Stated) && (self.text.holds("+") || self.text.holds("-"));
        names.extend((names.is_empty() && adds).then(|| "the rounding of each operation".to_owned()));
        if names.is_empty() {
            Ok(order)
        } else if self.is_within(&own, &other, rounds)? {
            explained(names, true)
        } else if order.is_none() && self.may_hide_rounding(&own, &other) {
            explained(names, false)
        } else {
            Ok(order)
        }
    }

    /// Whether rounding may have tipped a comparison: then few values differ grossly, unless a function jumps.
    fn may_have_jumped(&self, ours: &Outputs, theirs: &Outputs) -> bool {
        let is_rounding = self.comparison.rounding(theirs);
        let gross = Vec::from_iter(self.comparison.mismatches(ours, theirs).filter(|own| !is_rounding(own)));
        gross.iter().all(|own| gross.len() <= own.part.components().div_ceil(RARE))
            || JUMPING.iter().any(|name| self.text.has_word(name))
            || self.may_hide_rounding(ours, theirs)
    }

    /// Whether the values that differ may be rounded ones in a form in which no bound shows.
    fn may_hide_rounding(&self, ours: &Outputs, theirs: &Outputs) -> bool {
        let is_untyped = |own: Mismatch<'_>| self.case().objects[own.object].contents.typing == Typing::Bytes;
        let jumps =
            !self.inexact_functions().is_empty() && JUMPING.iter().any(|name| self.text.has_word(name));
        jumps || self.comparison.mismatches(ours, theirs).all(is_untyped)
    }

    fn case(&self) -> &Case {
        &self.test.cases[0]
    }

    fn has_floats(&self) -> bool {
        self.text.has_word_from(&["float", "double", "half", "read_imagef"])
            || self.case().parts().any(|part| part.of.scalar.is_float())
    }

    fn supports(&self, bit: u64) -> bool {
        self.device.target.capabilities().fp_config(Scalar::F32).is_ok_and(|config| config & bit != 0)
    }

    fn divides(&self) -> bool {
        self.text.holds("/") || self.text.has_word("sqrt")
    }

    fn freedoms(&self) -> Vec<Freedom> {
        let all = [
            (Freedom::Options, RELAXING.iter().any(|option| self.text.holds(option))),
            (Freedom::Contraction, self.text.multiplies() && !self.text.holds("FP_CONTRACT OFF")),
            (Freedom::Mad, self.text.has_word("mad")),
            (Freedom::Native, self.fast_functions().next().is_some()),
            (Freedom::Division, self.divides() && self.supports(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)),
        ];
        let is_text = self.test.sources.iter().all(|source| !source.text().is_empty());
        all.into_iter().filter(|&(_, applies)| applies && is_text).map(|(freedom, _)| freedom).collect()
    }

    fn fast_functions(&self) -> impl Iterator<Item = &str> {
        let is_known = |word: &&str| {
            word.split_once('_')
                .is_some_and(|(_, name)| FAST.contains(&name) || ["divide", "recip"].contains(&name))
        };
        self.text.words_from(&["native_", "half_"]).filter(is_known)
    }

    fn name(&self, freedom: Freedom) -> String {
        match freedom {
            Freedom::Options => listed(RELAXING.iter().filter(|option| self.text.holds(option)), usize::MAX),
            Freedom::Contraction => "the contraction of a product and a sum into one operation".into(),
            Freedom::Mad => "the freedom of mad to round or not".into(),
            Freedom::Native => {
                format!("the accuracy of {}, which the driver chooses", listed(self.fast_functions(), 4))
            }
            Freedom::Division => "the ULP bounds of division and sqrt".into(),
        }
    }

    /// Both sides' outputs once these freedoms are taken away.
    fn without(
        &mut self,
        set: &[Freedom],
        against: Against<'_>,
    ) -> Result<Option<(Outputs, Outputs)>, Error> {
        let strict = with_sources(self.test, |source| {
            set.iter().fold(source.clone(), |source, own| own.take_from(&source))
        });
        let Some(own) = observe(self.device, &strict)?.outputs().cloned() else { return Ok(None) };
        let other = match (against, &mut self.checker) {
            (Against::Checker(_), Some((checker, _))) => checker.outputs(&strict)?,
            _ => Some(self.comparison.stated_near(&own)),
        };
        Ok(other.map(|other| (own, other)))
    }

    /// The order of work-items or the size of groups, if that changes each object in which the two differ.
    fn order(&mut self, ours: &Outputs, theirs: &Outputs) -> Result<Option<Explanation>, Error> {
        let Some((checker, plain)) = &mut self.checker else { return Ok(None) };
        let is_free = self.test.cases[0].dispatches().any(|dispatch| dispatch.range.local.is_none());
        let sees_groups =
            is_free && self.text.has_word_from(&["get_local_", "get_group_id", "get_num_groups"]);
        let variants = [
            (
                "the order of atomic operations",
                variants::reversed(self.test, self.text).filter(|_| self.text.has_atomics()),
            ),
            (
                "the size of work-groups, which the launch leaves to the driver",
                sees_groups.then(|| variants::in_groups_up_to(self.test, 64)),
            ),
        ];
        for (name, variant) in variants {
            let Some(Some(other)) = variant.map(|variant| checker.outputs(&variant)).transpose()? else {
                continue;
            };
            let moves = Vec::from_iter(other.bytes.iter().zip(&plain.bytes).map(|(one, other)| one != other));
            if self.comparison.mismatches(ours, theirs).all(|own| moves[own.object]) {
                let comparison = self.comparison;
                let is_certain =
                    comparison.is_shuffle(ours, theirs) || comparison.agree_but_for_rounding(ours, theirs);
                return Ok(Some(Explanation { cause: name.into(), is_certain }));
            }
        }
        Ok(None)
    }

    /// The built-ins that may be some ULP off, with their bounds for `float` and `double`.
    fn inexact_functions(&self) -> Vec<(String, [f64; 2])> {
        let tabled =
            ulp_bounds().into_iter().map(|(name, bounds)| (name, bounds.map(|bound| bound.min(HALF_ULPS))));
        let all = tabled
            .chain(LOOSE.map(|name| (name, [LOOSE_ULPS; 2])))
            .filter(|(name, _)| self.text.has_word(name));
        let fast = self.fast_functions().chain(self.text.words_from(&[
            "fast_length",
            "fast_distance",
            "fast_normalize",
        ]));
        let all = all
            .chain(fast.map(|name| (name, [HALF_ULPS; 2])))
            .map(|(name, bounds)| (name.to_owned(), bounds));
        Vec::from_iter(std::collections::BTreeMap::from_iter(all))
    }

    fn filters_linearly(&self) -> bool {
        let is_linear = |kind| matches!(kind, ObjectKind::Sampler { filter: CL_FILTER_LINEAR, .. });
        self.text.has_word("CLK_FILTER_LINEAR")
            || self.case().objects.iter().any(|object| is_linear(object.kind))
    }

    fn is_normalized_image(&self, object: usize) -> bool {
        let ObjectKind::Image(shape) = self.case().objects[object].kind else { return false };
        Format::from_codes(shape.format)
            .is_some_and(|format| !format.is_integer() && !format.stored_as().is_float())
    }

    /// Whether some operations round in a way that can be neither taken away nor played.
    fn rounds_freely(&self) -> bool {
        (self.divides() && !self.supports(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
            || LOOSE.iter().any(|name| self.text.has_word(name))
            || self.text.has_word_from(&["read_imagef", "write_imagef"])
    }

    /// The freedoms that cannot be taken away, in words.
    fn bounded(&self, has_zeros: bool) -> impl Iterator<Item = String> + use<> {
        let functions = self.inexact_functions().into_iter().map(|(name, _)| name);
        let functions =
            Vec::from_iter(functions.filter(|name| self.fast_functions().all(|fast| fast != name)));
        let all = [
            (!functions.is_empty(), format!("the ULP bound of {}", listed(&functions, 6))),
            (
                self.divides() && !self.supports(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
                self.name(Freedom::Division),
            ),
            (self.filters_linearly(), "linear filtering, whose precision the driver chooses".into()),
            (
                self.text.has_word_from(&["read_imagef", "write_imagef"]),
                "the rounding of an image's channels".into(),
            ),
            (!self.supports(CL_FP_DENORM), "this device's flushing of denormals to zero".into()),
        ];
        let zeros = (has_zeros, "the sign of a zero from fmin, fmax and their like".into());
        all.into_iter().chain([zeros]).filter(|(applies, _)| *applies).map(|(_, name)| name)
    }

    /// Whether each difference is as small as the built-ins' bounds can make, and with `rounds`, any rounding too.
    fn is_within(&mut self, ours: &Outputs, theirs: &Outputs, rounds: bool) -> Result<bool, Error> {
        let is_rounding = self.comparison.rounding(theirs);
        let mismatches = Vec::from_iter(
            self.comparison.mismatches(ours, theirs).filter(|own| !(rounds && is_rounding(own))),
        );
        let mut reach = vec![0.0; mismatches.len()];
        let nudged = |(name, [single, double]): (String, [f64; 2])| {
            let call = format!("clproof_nudged({name}(__VA_ARGS__), {}, {})", single.ceil(), double.ceil());
            let prelude = |way| {
                format!(
                    "#define CLPROOF_WAY {way}\n{}\n#undef {name}\n#define {name}(...) {call}",
                    include_str!("nudged.cl")
                )
            };
            (BOTH_SIDES, [1, -1, 0].map(|way| with_prelude(self.test, &prelude(way))))
        };
        let inputs =
            rounds.then(|| (ROUNDINGS, [1, 2, 3].map(|seed| variants::with_inputs_nudged(self.test, seed))));
        let plays = Vec::from_iter(self.inexact_functions().into_iter().map(nudged).chain(inputs));
        let (flushes, filters) = (!self.supports(CL_FP_DENORM), self.filters_linearly());
        let is_channel =
            Vec::from_iter((0..self.case().objects.len()).map(|object| self.is_normalized_image(object)));
        let count = mismatches.len();
        let has_either_zero = EITHER_ZERO.iter().any(|name| self.text.has_word(name));
        let is_allowed = |(own, &reach): (&Mismatch<'_>, &f64)| {
            let (scalar, distance) = (own.part.of.scalar, distance(own.part.of.scalar, own.ours, own.theirs));
            let (size, is_rare) =
                (scalar.real(own.theirs).abs(), count <= own.part.components().div_ceil(RARE));
            let more = match scalar.is_float() {
                true if filters => size.max(1.0) / 64.0,
                true if flushes && size < scalar.min_normal() => scalar.min_normal(),
                true if reach > 0.0 => LAST_ULPS * scalar.ulp(size),
                // A number that is converted to an integer may lie next to a threshold.
                false
                    if is_channel[own.object]
                        || (rounds && is_rare && reach == 0.0 && scalar.size() <= 2) =>
                {
                    1.0 + f64::from(u8::from(filters))
                }
                _ => 0.0,
            };
            distance <= reach + more && (distance > 0.0 || reach > 0.0 || has_either_zero)
        };
        for (weight, variants) in plays {
            let Some((checker, plain)) =
                self.checker.as_mut().filter(|_| !mismatches.iter().zip(&reach).all(is_allowed))
            else {
                break;
            };
            let outputs =
                variants.iter().map(|variant| checker.outputs(variant)).collect::<Result<Vec<_>, _>>()?;
            for (own, reach) in mismatches.iter().zip(&mut reach) {
                let moved = outputs
                    .iter()
                    .flatten()
                    .map(|other| distance(own.part.of.scalar, own.value_in(other), own.value_in(plain)));
                *reach += moved.filter(|moved| moved.is_finite()).fold(0.0, f64::max)
                    * if own.part.of.scalar.is_float() { weight } else { 1.0 };
            }
        }
        Ok(mismatches.iter().zip(&reach).all(is_allowed))
    }
}

fn distance(scalar: Scalar, one: u64, other: u64) -> f64 {
    if scalar.is_float() {
        (scalar.real(one) - scalar.real(other)).abs()
    } else {
        (scalar.integer(one) - scalar.integer(other)).abs() as f64
    }
}
