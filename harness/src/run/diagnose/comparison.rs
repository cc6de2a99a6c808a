//! Holding one run's outputs against another's, or against the values that the test states.

use crate::engine::difference::{Rigour, against_others, against_stated};
use crate::engine::kept::Outputs;
use crate::engine::model::{Case, KernelTest};
use crate::engine::tolerance::Tolerance;
use crate::engine::values::{Part, Values};

/// One value that two runs do not agree on.
pub(super) struct Mismatch<'a> {
    pub object: usize,
    pub part: &'a Part,
    pub component: usize,
    pub ours: u64,
    pub theirs: u64,
}

impl Mismatch<'_> {
    /// The same value in another run.
    pub fn value_in(&self, outputs: &Outputs) -> u64 {
        self.part.of.scalar.load(&outputs.bytes[self.object][self.part.offset(self.component)..])
    }
}

pub(super) struct Comparison {
    stated: Case,
    rigour: Rigour,
    /// The same case, which expects `Same` of the parts that are in question.
    compared: Case,
}

impl Comparison {
    /// A part whose stated values `outputs` meet is not in question, unless they are only those of a recording.
    pub fn new(test: &KernelTest, outputs: &Outputs) -> Self {
        let all = Self::of_all(test);
        let wrong = against_stated(&all.stated, outputs, None, all.rigour).unwrap_or_default();
        let is_wrong =
            |index, part: &Part| wrong.iter().any(|wrong| wrong.index == index && wrong.part == part);
        Self::of_those(test, |index, part| {
            test.recorded_on.is_some() || part.values == Values::Same || is_wrong(index, part)
        })
    }

    pub fn of_all(test: &KernelTest) -> Self {
        Self::of_those(test, |_, _| true)
    }

    fn of_those(test: &KernelTest, is_in_question: impl Fn(usize, &Part) -> bool) -> Self {
        let stated = test.cases.first().cloned().unwrap_or_default();
        let (rigour, mut compared) =
            (if test.piglit.is_some() { Rigour::Piglit } else { Rigour::Full }, stated.clone());
        for (index, object) in compared.objects.iter_mut().enumerate() {
            object.contents.expect.retain(|part| part.values != Values::any() && is_in_question(index, part));
            object.contents.expect.iter_mut().for_each(|part| part.values = Values::Same);
        }
        Self { stated, rigour, compared }
    }

    /// Whether the test states a value for some result.
    pub fn has_stated(&self) -> bool {
        self.stated
            .expectations()
            .any(|(_, part)| part.values != Values::Same && part.values != Values::any())
    }

    /// The first value that is not as stated, in words.
    pub fn unmet(&self, outputs: &Outputs) -> Option<String> {
        let wrong = against_stated(&self.stated, outputs, None, self.rigour).unwrap_or_default();
        wrong.first().map(|wrong| wrong.words(outputs, "is expected"))
    }

    /// The first value that differs, in words. `source` follows the other's value, as `on Oclgrind` does.
    pub fn difference(&self, ours: &Outputs, theirs: &Outputs, source: &str) -> Option<String> {
        against_others(&self.compared, ours, None, theirs).first().map(|wrong| wrong.words(ours, source))
    }

    pub fn agree(&self, ours: &Outputs, theirs: &Outputs) -> bool {
        self.mismatches(ours, theirs).next().is_none()
    }

    pub fn mismatches<'a>(
        &'a self,
        ours: &'a Outputs,
        theirs: &'a Outputs,
    ) -> impl Iterator<Item = Mismatch<'a>> {
        self.compared.expectations().flat_map(move |(object, part)| {
            let tolerance = self.compared.objects[object].contents.tolerance_of(part);
            let pairs =
                part.values_in(&ours.bytes[object]).zip(part.values_in(&theirs.bytes[object])).enumerate();
            let differing =
                pairs.filter(move |&(_, (ours, theirs))| !tolerance.is_near(part.of.scalar, theirs, ours));
            differing.map(move |(component, (ours, theirs))| Mismatch {
                object,
                part,
                component,
                ours,
                theirs,
            })
        })
    }

    /// Gives a test of whether a mismatch is no more than rounding might make, beside results such as `theirs`.
    pub fn rounding(&self, theirs: &Outputs) -> impl Fn(&Mismatch<'_>) -> bool + use<> {
        let of = |(object, part): (usize, &Part)| {
            (
                (object, part.start),
                Tolerance::for_rounding(part.of.scalar, part.values_in(&theirs.bytes[object])),
            )
        };
        let all = std::collections::HashMap::<_, _>::from_iter(self.compared.expectations().map(of));
        move |own| all[&(own.object, own.part.start)].is_near(own.part.of.scalar, own.theirs, own.ours)
    }

    pub fn agree_but_for_rounding(&self, ours: &Outputs, theirs: &Outputs) -> bool {
        let is_rounding = self.rounding(theirs);
        self.mismatches(ours, theirs).all(|own| is_rounding(&own))
    }

    /// Whether the values that differ are the same ones in other places.
    pub fn is_shuffle(&self, ours: &Outputs, theirs: &Outputs) -> bool {
        let pairs =
            self.mismatches(ours, theirs).map(|own| ((own.object, own.ours), (own.object, own.theirs)));
        let (mut ours, mut theirs): (Vec<_>, Vec<_>) = pairs.unzip();
        ours.sort_unstable();
        theirs.sort_unstable();
        ours == theirs
    }

    /// Whether the test states every value that it checks, and `outputs` have them.
    pub fn is_met(&self, outputs: &Outputs) -> bool {
        self.has_stated() && !self.stated.compares() && self.unmet(outputs).is_none()
    }

    /// The outputs that meet the stated values, and are nearest to `ours`.
    pub fn stated_near(&self, ours: &Outputs) -> Outputs {
        let mut outputs = ours.clone();
        for (object, part) in self.stated.expectations() {
            let (bytes, scalar) = (&mut outputs.bytes[object], part.of.scalar);
            match &part.values {
                Values::Same | Values::Address { .. } => {}
                Values::Choices(choices) => {
                    for (component, spans) in (0..part.components()).zip(choices.iter().cycle()) {
                        let place = &mut bytes[part.offset(component)..];
                        let own = scalar.load(place);
                        let distance = |&end: &u64| (scalar.real(end) - scalar.real(own)).abs();
                        let ends = spans.iter().flat_map(|&(low, high)| [low, high]);
                        let nearest = ends.min_by(|one, other| distance(one).total_cmp(&distance(other)));
                        scalar.store(
                            nearest
                                .filter(|_| !Tolerance::default().accepts(scalar, spans, own))
                                .unwrap_or(own),
                            place,
                        );
                    }
                }
                // A file that has gone since leaves the part as it is.
                _ => drop(part.write(bytes)),
            }
        }
        outputs
    }

    /// The test, with `outputs` as the values that it states for the parts in question.
    pub fn stating(&self, test: &KernelTest, outputs: &Outputs) -> KernelTest {
        let mut test = self.comparing(test);
        test.cases.iter_mut().for_each(|case| state(case, outputs));
        test
    }

    /// The test, which states no values and compares the parts in question.
    pub fn comparing(&self, test: &KernelTest) -> KernelTest {
        let cases = Vec::from_iter(test.cases.first().map(|_| self.compared.clone()));
        KernelTest { cases, recorded_on: None, ..test.clone() }
    }
}

/// Makes each part that is to be the same as in another run expect what `outputs` have.
pub(super) fn state(case: &mut Case, outputs: &Outputs) {
    for (object, bytes) in case.objects.iter_mut().zip(&outputs.bytes) {
        for part in object.contents.expect.iter_mut().filter(|part| part.values == Values::Same) {
            part.values = Values::List(part.values_in(bytes).collect());
        }
    }
}
