//! What may make a result differ on a right driver, though no check finds it and no bound holds for it.

use super::comparison::Comparison;
use super::observe::observe;
use super::variants::{Text, with_prelude};
use crate::Error;
use crate::engine::kept::Outputs;
use crate::engine::model::{Case, KernelTest};
use crate::engine::object::Typing;
use crate::run::task_runner::TaskRunner;
use crate::text::listed;
use regex::Regex;
use std::sync::LazyLock;

const UNRESTRICTED: &str = "#define restrict\n#define __restrict\n#define __restrict__";
/// The types that can be renamed, since no other word combines with them.
const RENAMED: [&str; 5] = ["float", "double", "ushort", "uint", "ulong"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// An atomic function whose result is taken, or that stores whatever comes last.
static ORDERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:[=(,\[?<>+*&|^!-]|\breturn)\s*(?:\(\w+\)\s*)?atom(?:ic)?_|\batom(?:ic)?_(?:xchg|cmpxchg|exchange|compare|store)",
    )
});
static CAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"\(\s*\w[\w\s]*\*\s*\)|\bvoid\s*\*"));
static CONDITION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*#\s*(?:if|elif).*"));
/// The macros that drivers define, each in its own way.
static PREDEFINED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:__[A-Za-z]\w+|cl_\w+|FP_FAST_FMA\w*)"));

/// A device's outputs, which are not Oclgrind's.
pub(super) struct Difference<'a> {
    pub test: &'a KernelTest,
    pub text: &'a Text,
    pub comparison: &'a Comparison,
    pub ours: &'a Outputs,
    pub right: &'a Outputs,
}

impl Difference<'_> {
    /// A sentence, where the kernel gives one buffer to parameters that it says are apart.
    pub fn broken_promise(&self, device: &mut TaskRunner) -> Result<Option<String>, Error> {
        let case = &self.test.cases[0];
        let is_shared = case.dispatches().any(|dispatch| {
            let taken = Vec::from_iter(dispatch.objects().map(|(_, index)| index));
            (0..taken.len()).any(|at| taken[..at].iter().any(|&other| case.overlap(taken[at], other)))
        });
        let is_it = is_shared && self.text.holds("restrict") && self.is_right_with(device, UNRESTRICTED)?;
        Ok(is_it.then(|| "One buffer is given to two parameters, and the result is right without `restrict`, which promises that they are apart.".into()))
    }

    /// Sentences that say why the driver cannot be blamed. `is_right_unoptimised` rules out what both builds share.
    pub fn doubt(
        &self,
        device: &mut TaskRunner,
        is_right_unoptimised: bool,
    ) -> Result<Option<String>, Error> {
        let conditions =
            CONDITION.find_iter(self.text.whole()).flat_map(|line| PREDEFINED.find_iter(line.as_str()));
        let macros = std::collections::BTreeSet::from_iter(
            conditions.map(|name| name.as_str()).chain(self.text.words_from(&["__OPENCL_"])),
        );
        let aliasing = |name| {
            ["", "2", "3", "4", "8", "16"].map(|width| format!("typedef {name}{width} __attribute__((may_alias)) clproof_{name}{width};\n#define {name}{width} clproof_{name}{width}\n"))
        };
        let may_alias = String::from_iter(
            RENAMED.into_iter().filter(|name| self.text.has_word_from(&[name])).flat_map(aliasing),
        );
        Ok(Some(if ORDERED.is_match(self.text.whole()) {
            "It uses what atomic operations return, so their order may be the cause. A kernel that does not, and shows the same, would settle it.".into()
        } else if self.may_be_padding() {
            "Only bytes that may be a struct's padding differ, and those may hold anything. Give the buffer its members, as docs/workloads.md shows, to settle it.".into()
        } else if !is_right_unoptimised && !macros.is_empty() {
            format!(
                "Its source depends on {}, which drivers define differently. Take one branch for all to settle it.",
                listed(macros, 4)
            )
        } else if self.text.holds("restrict") && self.is_right_with(device, UNRESTRICTED)? {
            "It is right without `restrict`. If no two such pointers reach the same memory, which nothing here checks, the driver is at fault.".into()
        } else if CAST.is_match(self.text.whole())
            && !may_alias.is_empty()
            && self.is_right_with(device, &may_alias)?
        {
            "It is right once pointers of different types may alias. Memory that is written as one type and read as another is undefined in C: use as_type or a union. If the kernel does no such thing, the driver is at fault.".into()
        } else {
            return Ok(None);
        }))
    }

    fn is_right_with(&self, device: &mut TaskRunner, prelude: &str) -> Result<bool, Error> {
        let ending = observe(device, &with_prelude(self.test, prelude))?;
        Ok(ending.outputs().is_some_and(|own| self.comparison.agree(own, self.right)))
    }

    /// Oclgrind's padding is zero or stays as it was, and so may a device's.
    fn may_be_padding(&self) -> bool {
        let case: &Case = &self.test.cases[0];
        let bytes = (0..case.objects.len())
            .map(|index| case.unlaunched(index).unwrap_or_else(|_| self.right.bytes[index].clone()));
        let before = Outputs { bytes: bytes.collect(), names: Vec::new() };
        (self.text.has_word("struct") || self.text.has_word("union"))
            && self.comparison.mismatches(self.ours, self.right).all(|own| {
                let is_idle = own.theirs == 0 || [own.ours, own.theirs].contains(&own.value_in(&before));
                is_idle && case.objects[own.object].contents.typing == Typing::Bytes
            })
    }
}
