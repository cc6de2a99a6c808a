//! From a program that fails to the smallest one that does.

use super::{Language, launch, options};
use clproof_harness::{Care, Failure, Kind, Search};
use clproof_kernels::random::{Listing, Reduction, shape};
use clproof_reference::program::{Buffers, Program};
use std::cell::RefCell;

/// How often a failure may stay away before it is called a flake.
const TRIES: usize = 3;

/// A program, what its buffers must hold, and how it failed.
#[derive(Clone)]
pub struct Find {
    pub program: Program,
    pub buffers: Buffers,
    pub language: Language,
    pub failure: Failure,
}

/// How far a program is reduced. A failure shows only as much of the shape as is settled, since a
/// whole program has nearly every word and would match known defects that it has nothing to do with.
#[derive(Clone, Copy)]
enum Stage {
    /// With the words that say why.
    Unreduced(&'static str),
    Statements,
    /// With whether the same program is right as OpenCL C.
    Full {
        is_only_in_spirv: bool,
    },
}

const UNREDUCED: Stage = Stage::Unreduced("a program that is not fully reduced");

impl Find {
    /// Reduces and reports it. Unless the device `may_hang` again, a hang is reported as it is.
    pub fn investigate(self, search: &Search<'_>, may_hang: bool) {
        let hangs = self.failure.kind == Kind::Timeout;
        // What the driver printed may be enough to know the defect.
        if search.is_known(&self.failure) || !search.reduces() || (hangs && !may_hang) {
            return self.report(search, UNREDUCED, false);
        }
        let mut inquiry = Inquiry { search, language: self.language, kinds: vec![self.failure.kind] };
        // A hang has been tried again already.
        if !hangs {
            let again =
                |_| search.run(launch(&self.program, &self.buffers, self.language), Care::Verdict).ok()?;
            match (0..TRIES).find_map(again) {
                Some(failure) => {
                    inquiry.kinds.extend(Some(failure.kind).filter(|&kind| kind != Kind::Timeout))
                }
                None if search.may_go_on() => {
                    return self.report(search, Stage::Unreduced("a failure that did not come back"), true);
                }
                None => return self.report(search, UNREDUCED, false),
            }
        }
        let (find, stage, is_flaky) = inquiry.smallest(self);
        find.report(search, stage, is_flaky);
    }

    fn report(&self, search: &Search<'_>, stage: Stage, is_flaky: bool) {
        let (failure, suspects) = self.described(stage);
        search.report(failure, &suspects, is_flaky);
    }

    /// Whether the defect lies on the way that only modules take through the driver.
    fn is_only_in_spirv(&self, search: &Search<'_>) -> bool {
        let run = || search.run(launch(&self.program, &self.buffers, Language::OpenClC), Care::Verdict);
        self.language != Language::OpenClC && matches!(run(), Ok(None))
    }

    /// The failure under the program's shape, text and launch, and the words that it is put down to.
    fn described(&self, stage: Stage) -> (Failure, Vec<&'static str>) {
        let Self { program, language, failure, .. } = self;
        let form = match language {
            Language::OpenClC => String::new(),
            Language::Spirv(target) => format!("as {target}"),
        };
        let launch = [program.range.to_string(), options(program, *language), failure.input.clone(), form];
        let launch: Vec<_> = launch.into_iter().filter(|words| !words.is_empty()).collect();
        let (shape, Listing { source, kernel, .. }) = (shape(program), Listing::of(program));
        let (heading, suspects) = match stage {
            Stage::Unreduced(words) => (words.to_owned(), Vec::new()),
            Stage::Statements => {
                let suspects = shape.suspects();
                (format!("a program with {}\nshape: {}", suspects.join(", "), shape.control()), suspects)
            }
            Stage::Full { is_only_in_spirv } => {
                // The other label keeps the known defects of OpenCL C from matching.
                let (label, suspects) = match is_only_in_spirv {
                    true => ("shape, wrong only as SPIR-V", [vec!["SPIR-V"], shape.suspects()].concat()),
                    false => ("shape", shape.suspects()),
                };
                let words = suspects.join(", ");
                (format!("a program with {words}\n{label}: {} {}", shape.control(), shape.data()), suspects)
            }
        };
        let mut described = failure.clone();
        // Finds are grouped by what the driver prints, and each kernel has another name.
        described.actual = failure.actual.replace(&kernel, "generated_*");
        described.input = format!("{heading}\n{source}{}", launch.join(", "));
        (described, suspects)
    }
}

struct Inquiry<'a> {
    search: &'a Search<'a>,
    language: Language,
    /// The ways in which the first program has failed. A miscompiled kernel may crash once and give wrong
    /// data the next time, but any other kind of failure is probably another defect.
    kinds: Vec<Kind>,
}

impl Inquiry<'_> {
    /// The smallest program, how far it is reduced, and whether its failure comes and goes.
    fn smallest(&self, first: Find) -> (Find, Stage, bool) {
        let (mut steps, stage) = self.reduced(&first, Care::Hint);
        let smallest = steps.pop().unwrap_or_else(|| first.clone());
        if self.search.is_known(&smallest.described(stage).0) {
            return (smallest, stage, false);
        }
        if let Some((find, is_flaky)) = self.confirmed(&smallest) {
            return (find, stage, is_flaky);
        }
        // The steps had a worker that may have been damaged, and little time. Go on from the last sound one.
        steps.truncate(steps.partition_point(|step| self.confirmed(step).is_some()));
        let sound = steps.pop().unwrap_or(first);
        let (mut steps, stage) = self.reduced(&sound, Care::Verdict);
        steps.pop().map_or((sound, UNREDUCED, false), |find| (find, stage, false))
    }

    fn again(&self, program: &Program, buffers: &Buffers, care: Care) -> Option<Find> {
        let failure = self.search.run(launch(program, buffers, self.language), care).ok()??;
        self.kinds.contains(&failure.kind).then(|| Find {
            program: program.clone(),
            buffers: buffers.clone(),
            language: self.language,
            failure,
        })
    }

    /// A find as a sound worker shows it, and whether that took several tries.
    fn confirmed(&self, Find { program, buffers, .. }: &Find) -> Option<(Find, bool)> {
        (0..TRIES).find_map(|count| Some((self.again(program, buffers, Care::Verdict)?, count > 0)))
    }

    /// Each smaller find in turn. It stops early where the control flow alone is that of a known defect.
    fn reduced(&self, first: &Find, care: Care) -> (Vec<Find>, Stage) {
        let steps = RefCell::new(Vec::<Find>::new());
        let mut reduction = Reduction::new(first.program.clone(), |program, buffers| {
            let fails =
                || self.again(program, buffers, care).map(|find| steps.borrow_mut().push(find)).is_some();
            self.search.may_go_on().then(fails)
        });
        let is_known = || {
            let control_of = |find: &Find| {
                let mut failure = find.failure.clone();
                failure.input = format!("shape: {}", shape(&find.program).control());
                failure
            };
            let is_known =
                |find: &Find| self.search.is_known(&control_of(find)) && !find.is_only_in_spirv(self.search);
            steps.borrow().last().is_some_and(is_known)
        };
        let stage = match () {
            () if reduction.reduce_statements() && is_known() => Stage::Statements,
            () if reduction.reduce_fully() => steps.borrow().last().map_or(UNREDUCED, |find| Stage::Full {
                is_only_in_spirv: find.is_only_in_spirv(self.search),
            }),
            () => UNREDUCED,
        };
        drop(reduction);
        (steps.into_inner(), stage)
    }
}
