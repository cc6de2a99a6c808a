//! A test with one thing changed, to see what its results depend on.

use crate::engine::model::{Case, Given, KernelTest, Step};
use crate::engine::object::{BYTE, Contents, Object, ObjectKind};
use crate::engine::values::{Part, Values};
use crate::engine::{Source, UNOPTIMISED};
use crate::formats::included_files;
use crate::text::typed_file::read_binary_file;
use clproof_reference::types::Vector;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// The bytes on each side of a buffer. It is a multiple of any device's alignment.
pub(super) const GUARD: usize = 4096;

static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)/\*.*?\*/|//[^\n]*").expect("the pattern is valid"));

static LOOP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\bdo|\bwhile\s*\([^;]*\)|\bfor\s*\([^;]*;[^;]*;[^;]*\))\s*\{$")
        .expect("the pattern is valid")
});

/// The text of a test's programs, headers and options, without comments.
pub(super) struct Text {
    whole: String,
    words: BTreeSet<String>,
}

impl Text {
    pub fn of(test: &KernelTest) -> Self {
        let of_source = |source: &Source| {
            let headers = included_files(source).into_iter().filter_map(|path| read_binary_file(&path).ok());
            let all = headers
                .fold(source.text().to_owned(), |all, header| all + "\n" + &String::from_utf8_lossy(&header));
            format!("{}\n{}\n", COMMENT.replace_all(&all, " "), source.options)
        };
        let whole: String = test.sources.iter().map(of_source).collect();
        Self {
            words: whole.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned).collect(),
            whole,
        }
    }

    pub fn whole(&self) -> &str {
        &self.whole
    }

    /// Whether a `*` stands after an operand, and not after the name of a type.
    pub fn multiplies(&self) -> bool {
        let is_operand = |before: &str| {
            let word = before
                .trim_end()
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .unwrap_or_default();
            let is_type = Vector::parse(word).is_ok() || ["void", "const"].contains(&word);
            before.trim_end().ends_with([')', ']', '.']) || (!word.is_empty() && !is_type)
        };
        self.whole.split('*').rev().skip(1).any(is_operand)
    }

    pub fn holds(&self, text: &str) -> bool {
        self.whole.contains(text)
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Its words that start with any of these.
    pub fn words_from<'a>(&'a self, starts: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.words
            .iter()
            .map(String::as_str)
            .filter(|word| starts.iter().any(|start| word.starts_with(start)))
    }

    pub fn has_word_from(&self, starts: &[&str]) -> bool {
        self.words_from(starts).next().is_some()
    }

    /// Whether a barrier stands within the braces of a loop.
    pub fn has_barrier_in_a_loop(&self) -> bool {
        let mut loops = Vec::new();
        self.whole.split_inclusive(['{', '}']).any(|piece| {
            let is_found = piece.contains("barrier") && loops.contains(&true);
            if piece.ends_with('{') {
                loops.push(LOOP.is_match(piece));
            } else {
                loops.pop();
            }
            is_found
        })
    }

    pub fn has_atomics(&self) -> bool {
        self.has_word_from(&["atomic_", "atom_"])
    }
}

pub(super) fn with_sources(test: &KernelTest, change: impl Fn(&Source) -> Source) -> KernelTest {
    KernelTest { sources: test.sources.iter().map(change).collect(), ..test.clone() }
}

pub(super) fn with_prelude(test: &KernelTest, prelude: &str) -> KernelTest {
    with_sources(test, |source| source.with_prelude(prelude))
}

pub(super) fn unoptimised(test: &KernelTest) -> KernelTest {
    with_sources(test, |source| source.with_option(UNOPTIMISED))
}

pub(super) fn without_options(source: &Source, is_unwanted: impl Fn(&str) -> bool) -> Source {
    let kept = Vec::from_iter(source.options.split(' ').filter(|word| !is_unwanted(word)));
    Source { options: kept.join(" "), ..source.clone() }
}

fn with_case(test: &KernelTest, change: impl FnOnce(&mut Case)) -> KernelTest {
    let mut test = test.clone();
    test.cases.first_mut().map(change);
    test
}

/// The work-items and the groups have each other's ids, in reverse. A right kernel gives the same
/// results, but for the order of its atomics. `None` where built-ins would still see the real ids.
pub(super) fn reversed(test: &KernelTest, text: &Text) -> Option<KernelTest> {
    let sees_ids = text.has_word_from(&[
        "sub_group",
        "get_sub_group",
        "intel_sub_group",
        "work_group_scan",
        "work_group_broadcast",
    ]);
    let is_uneven = test.cases.iter().flat_map(Case::dispatches).any(|dispatch| dispatch.is_uneven());
    let is_text = test.sources.iter().all(|source| !source.text().is_empty());
    (is_text && !sees_ids && !is_uneven && !text.holds("_linear_id"))
        .then(|| with_prelude(test, include_str!("reversed.cl")))
}

/// Launches that leave the size of their groups to the driver get the largest up to `most` that divides them.
pub(super) fn in_groups_up_to(test: &KernelTest, most: usize) -> KernelTest {
    with_case(test, |case| {
        for step in &mut case.steps {
            if let Step::Launch(dispatch) = step {
                let global = &dispatch.range.global;
                let size = |at: usize| {
                    (1..=if at == 0 { most } else { 1 })
                        .rfind(|&size| global[at].is_multiple_of(size))
                        .unwrap_or(1)
                };
                dispatch.range.local =
                    dispatch.range.local.take().or_else(|| Some((0..global.len()).map(size).collect()));
            }
        }
    })
}

/// Each sub-buffer that shares no byte with another argument is a buffer of its own, so that its ends are seen. `None` if there is no such one.
pub(super) fn with_sub_buffers_apart(test: &KernelTest) -> Option<KernelTest> {
    let case = test.cases.first().filter(|case| case.steps.iter().all(|step| step.dispatch().is_some()))?;
    let taken = BTreeSet::from_iter(
        case.dispatches().flat_map(|dispatch| dispatch.objects()).map(|(_, index)| index),
    );
    let is_apart = |&&index: &&usize| {
        case.storage_of(index).0 != index
            && taken.iter().all(|&other| other == index || !case.overlap(index, other))
    };
    let apart = taken
        .iter()
        .filter(is_apart)
        .map(|&index| Some((index, case.unlaunched(index).ok()?)))
        .collect::<Option<Vec<_>>>()?;
    (!apart.is_empty()).then(|| {
        with_case(test, |case| {
            for (index, bytes) in apart {
                (case.objects[index].kind, case.objects[index].contents.data) =
                    (ObjectKind::Buffer, vec![Part::from_bytes(0, &bytes)]);
            }
        })
    })
}

/// Samplers that leave the edge undefined have this addressing mode instead.
pub(super) fn with_addressing(test: &KernelTest, name: &str, mode: u32) -> KernelTest {
    with_case(
        &with_prelude(test, &format!("#undef CLK_ADDRESS_NONE\n#define CLK_ADDRESS_NONE {name}")),
        |case| {
            for object in &mut case.objects {
                if let ObjectKind::Sampler { addressing: addressing @ opencl_sys::CL_ADDRESS_NONE, .. } =
                    &mut object.kind
                {
                    *addressing = mode;
                }
            }
        },
    )
}

/// Each floating-point input is one ULP larger or smaller, as the seed has it.
pub(super) fn with_inputs_nudged(test: &KernelTest, seed: u64) -> KernelTest {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut nudge = |part: &mut Part| {
        let scalar = part.of.scalar;
        let Some(Ok(values)) = scalar.is_float().then(|| part.stream()) else { return };
        let nudged = |bits: u64| {
            let other = if rng.bool() { bits.wrapping_add(1) } else { bits.wrapping_sub(1) } & scalar.mask();
            if scalar.real(bits).is_normal() && scalar.real(other).is_normal() { other } else { bits }
        };
        part.values = Values::List(values.map(nudged).collect());
    };
    with_case(test, |case| {
        case.objects.iter_mut().flat_map(|object| &mut object.contents.data).for_each(&mut nudge);
        for step in &mut case.steps {
            match step {
                Step::Write(_, parts) => parts.iter_mut().for_each(&mut nudge),
                Step::Launch(dispatch) => {
                    for argument in &mut dispatch.arguments {
                        if let Given::Value(value) = &mut argument.given {
                            value.data.iter_mut().for_each(&mut nudge);
                        }
                    }
                }
            }
        }
    })
}

/// Each buffer lies within a larger one, which holds `poison` around it, and `unset` where the test gives it no data. The
/// larger ones come first, one for each object of the test: that of an object which is no buffer is idle.
pub(super) fn surrounded(test: &KernelTest, poison: u8, unset: u8) -> KernelTest {
    with_case(test, |case| {
        let count = case.objects.len();
        let mut around = Vec::new();
        for (index, object) in case.objects.iter_mut().enumerate() {
            let size = if object.kind == ObjectKind::Buffer { object.contents.size() + 2 * GUARD } else { 1 };
            let mut contents = Contents::untyped(size);
            contents.data.push(contents.whole(Values::List(vec![poison.into()])));
            match object.kind {
                ObjectKind::Buffer => {
                    contents.data.push(Part {
                        start: GUARD,
                        ..Part::whole(BYTE, object.contents.size(), Values::List(vec![unset.into()]))
                    });
                    contents.data.extend(
                        object.contents.data.drain(..).map(|part| Part { start: GUARD + part.start, ..part }),
                    );
                    object.kind = ObjectKind::SubBuffer { parent: index, origin: GUARD };
                }
                ObjectKind::SubBuffer { parent, origin } => {
                    object.kind = ObjectKind::SubBuffer { parent, origin: GUARD + origin }
                }
                _ => {}
            }
            around.push(Object::new(ObjectKind::Buffer, contents).named("the surroundings of a buffer"));
        }
        case.objects.splice(..0, around);
        for step in &mut case.steps {
            match step {
                Step::Write(index, _) => *index += count,
                Step::Launch(dispatch) => {
                    for argument in &mut dispatch.arguments {
                        if let Given::Object { index, .. } = &mut argument.given {
                            *index += count;
                        }
                    }
                }
            }
        }
    })
}
