//! Finding the values that differ from the expected ones, and putting them in words.

use super::kept::Outputs;
use super::model::Case;
use super::number::show;
use super::object::{Object, ObjectKind, POISON};
use super::signature::unreadable;
use super::tolerance::{Span, show_spans};
use super::values::{POINTER, Part, Values};
use super::{Execution, Scalar};
use crate::device::ImageType;
use crate::{Check, Failure, Kind};

/// The first wrong value in a part of an object.
pub(crate) struct Wrong<'a> {
    /// The object's.
    pub index: usize,
    object: &'a Object,
    pub part: &'a Part,
    pub component: usize,
    pub expected: Vec<Span>,
    pub actual: u64,
    /// How many of the part's values are wrong.
    count: usize,
}

/// Which differences count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rigour {
    Full,
    /// Any number will do where a NaN or an infinity is expected. `cl-program-tester` has it so, and
    /// some of its files expect wrong values there.
    Piglit,
}

impl Rigour {
    fn overlooks(self, scalar: Scalar, expected: &[Span], actual: u64) -> bool {
        self == Self::Piglit
            && scalar.is_float()
            && !scalar.real(actual).is_nan()
            && expected.iter().any(|&(low, _)| !scalar.real(low).is_finite())
    }
}

/// Holds a part against what each of its components may be.
fn first_wrong<'a, S: AsRef<[Span]>>(
    case: &'a Case,
    (index, part): (usize, &'a Part),
    expected: impl Iterator<Item = S>,
    outputs: &Outputs,
    rigour: Rigour,
) -> Option<Wrong<'a>> {
    let (object, scalar) = (&case.objects[index], part.of.scalar);
    let tolerance = object.contents.tolerance_of(part);
    let is_wrong = |(_, (spans, actual)): &(usize, (S, u64))| {
        !tolerance.accepts(scalar, spans.as_ref(), *actual)
            && !rigour.overlooks(scalar, spans.as_ref(), *actual)
    };
    let mut wrong = expected.zip(part.values_in(&outputs.bytes[index])).enumerate().filter(is_wrong);
    let (component, (spans, actual)) = wrong.next()?;
    let expected = spans.as_ref().to_vec();
    Some(Wrong { index, object, part, component, expected, actual, count: 1 + wrong.count() })
}

/// The first wrong value of each part whose values the test states. Only its `execution` knows an address.
pub(crate) fn against_stated<'a>(
    case: &'a Case,
    outputs: &Outputs,
    execution: Option<&Execution<'_>>,
    rigour: Rigour,
) -> Check<Vec<Wrong<'a>>> {
    let mut wrong = Vec::new();
    for expectation @ (index, part) in case.expectations() {
        wrong.extend(match &part.values {
            Values::Same => None,
            Values::Address { .. } if execution.is_none() => None,
            Values::Choices(choices) => {
                first_wrong(case, expectation, choices.iter().cycle(), outputs, rigour)
            }
            _ => {
                let known = part.target().and(execution).map(|execution| execution.resolved(part));
                let values = known.as_ref().unwrap_or(part).stream();
                let values = values.map_err(|cause| unreadable(&case.objects[index].place, cause))?;
                first_wrong(case, expectation, values.map(|bits| [(bits, bits)]), outputs, rigour)
            }
        });
    }
    Ok(wrong)
}

/// One span, or none for any value.
struct Allowed(Option<Span>);

impl AsRef<[Span]> for Allowed {
    fn as_ref(&self) -> &[Span] {
        self.0.as_slice()
    }
}

/// The first value of each compared part that differs from that in `others`. Pointers into shared
/// memory are others in each run, and are left out.
pub(crate) fn against_others<'a>(
    case: &'a Case,
    outputs: &Outputs,
    execution: Option<&Execution<'_>>,
    others: &Outputs,
) -> Vec<Wrong<'a>> {
    let execution = execution.filter(|_| case.has_shared_memory());
    let differs = |expectation @ (index, part): (usize, &'a Part)| {
        let theirs = part.values_in(&others.bytes[index]).enumerate().map(|(component, bits)| {
            let word = part.offset(component) / POINTER.size() * POINTER.size();
            let is_address =
                execution.is_some_and(|own| own.pointer(word, &outputs.bytes[index][word..]).is_some());
            Allowed((!is_address).then_some((bits, bits)))
        });
        first_wrong(case, expectation, theirs, outputs, Rigour::Full)
    };
    case.expectations().filter(|(_, part)| part.values == Values::Same).filter_map(differs).collect()
}

impl Wrong<'_> {
    /// `source` says where the expected value is from, if not from the test.
    pub fn failure(&self, outputs: &Outputs, source: &str) -> Failure {
        let Self { object, part, actual, count, .. } = *self;
        let (scalar, tolerance) = (part.of.scalar, object.contents.tolerance_of(part));
        let expected = format!("{}{}{source}", show_spans(scalar, &self.expected), tolerance.words());
        let mut remarks = Vec::new();
        if let [(low, high)] = self.expected[..]
            && low == high
            && scalar.is_float()
        {
            let error = (scalar.real(actual) - scalar.real(low)).abs() / scalar.ulp(scalar.real(low));
            remarks.extend((error > 0.0 && error < 1e6).then(|| format!("{error:.1} ULP off")));
        }
        if actual == scalar.load(&[POISON; 8]) && object.contents.data.is_empty() {
            remarks.push("as before the launch".into());
        }
        remarks.push(format!("{count} of {} values differ", part.components()));
        Failure::new(Kind::WrongData, expected, format!("{} ({})", show(scalar, actual), remarks.join("; ")))
            .input(format_args!("{}{}", outputs.names[self.index], self.position()))
            .input(&object.place)
    }

    /// Such as `y[3] is 5 here, and 7 is expected (1 of 4 values differ)`. `source` follows the other value.
    pub fn words(&self, outputs: &Outputs, source: &str) -> String {
        let (scalar, name, total) = (self.part.of.scalar, &outputs.names[self.index], self.part.components());
        let (own, other) = (show(scalar, self.actual), show_spans(scalar, &self.expected));
        format!(
            "{name}{} is {own} here, and {other} {source} ({} of {total} values differ)",
            self.position(),
            self.count
        )
    }

    /// Where it is in its object: `[3].s1`, `[2].mass`, or an image's `(4, 1).s0`.
    fn position(&self) -> String {
        let Self { object, part, component, .. } = *self;
        let (width, element) = (part.of.width, component / part.of.width);
        let lane = if width > 1 { format!(".s{:x}", component % width) } else { String::new() };
        let (at, is_own_type) = (part.start / part.of.size() + element, part.of == object.contents.of);
        match (&part.member, object.kind) {
            (Some(member), _) => {
                let within =
                    if member.length > 1 { format!("[{}]", element % member.length) } else { String::new() };
                format!("[{}]{}{within}{lane}", element / member.length, member.path)
            }
            (None, ObjectKind::Image(shape)) if is_own_type => {
                let [width, height, _] = shape.extent;
                let coordinates =
                    [at % width, at / width % height, at / width / height].map(|at| at.to_string());
                format!("({}){lane}", coordinates[..ImageType::of(shape.kind).limits.len()].join(", "))
            }
            _ if is_own_type => format!("[{at}]{lane}"),
            _ if part.start.is_multiple_of(part.of.size()) => format!("[{at}]{lane} as {}", part.of),
            _ => format!(", the {} at byte {}", part.of.scalar.name(), part.offset(component)),
        }
    }

    /// The one value as a part of its own.
    pub fn alone(&self, values: Values) -> Part {
        Part::single(self.part.of.scalar, self.part.offset(self.component), values)
    }
}
