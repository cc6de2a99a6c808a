//! Finding reads of memory that was never written, by running the kernel with other bytes there.
//!
//! Oclgrind's own check of this blames kernels that copy a struct or read an image.

use super::finding::{Finding, NO_RETURN, READS_PRIVATE, READS_UNWRITTEN};
use super::{Pass, REPORT, reads};
use crate::Error;
use crate::engine::kept::Outputs;
use crate::engine::model::{Argument, Dispatch, Given, KernelTest};
use crate::engine::object::{ObjectKind, Typing};
use crate::engine::values::Values;
use crate::run::diagnose::comparison::Comparison;

/// What `unwritten.cl` looks for in what is read.
const SOUGHT: u8 = 0xaa;
/// Large and positive in every type, where the other is negative or tiny.
const LARGE: u8 = 0x5a;

/// The test with `poison` in all unwritten memory. Any but the sought one differs from buffer to buffer, so that a copy shows.
fn poisoned(test: &KernelTest, poison: u8, marks_reads: bool) -> KernelTest {
    let mut own = test.clone();
    for (index, source) in own.sources.iter_mut().enumerate() {
        let local_sizes = |kernel: &str| {
            let is_its = |own: &&Dispatch| {
                own.source == index && own.kernel.as_deref().is_none_or(|own| own == kernel)
            };
            let size = |argument: &Argument| {
                if let Given::Local(contents) = &argument.given { Some(contents.size()) } else { None }
            };
            let each = test.cases[0]
                .dispatches()
                .filter(is_its)
                .map(|own| Vec::from_iter(own.arguments.iter().map(size)));
            each.reduce(|one, other| one.into_iter().zip(other).map(|(one, other)| one.min(other)).collect())
                .unwrap_or_default()
        };
        let prelude = format!("#define CLPROOF_POISON {poison}\n{REPORT}{}", include_str!("unwritten.cl"));
        let pattern = if poison == 0 { "" } else { "-ftrivial-auto-var-init=pattern" };
        *source = source
            .with_text(reads::marked(source.text(), marks_reads, local_sizes))
            .with_prelude(&prelude)
            .with_option(pattern);
    }
    let has_own_bytes = |kind| matches!(kind, ObjectKind::Buffer | ObjectKind::Image(_));
    for (index, object) in
        own.cases[0].objects.iter_mut().enumerate().filter(|(_, object)| has_own_bytes(object.kind))
    {
        let (contents, byte) =
            (&mut object.contents, if poison == LARGE { LARGE + (index % 16) as u8 } else { poison });
        contents.data.insert(0, contents.whole(Values::List(vec![contents.of.scalar.load(&[byte; 8])])));
    }
    own
}

/// The first object with a result that the poison has changed. What the kernel has left alone is no result.
fn changed(test: &KernelTest, plain: &Outputs, poisoned: &KernelTest, outputs: &Outputs) -> Option<usize> {
    let unlaunched = |test: &KernelTest| Outputs {
        bytes: (0..plain.bytes.len())
            .map(|index| test.cases[0].unlaunched(index).unwrap_or_else(|_| plain.bytes[index].clone()))
            .collect(),
        names: Vec::new(),
    };
    let (before, poisoned_before) = (unlaunched(test), unlaunched(poisoned));
    let comparison = Comparison::of_all(test);
    let mut mismatches = comparison.mismatches(outputs, plain);
    mismatches
        .find(|own| own.ours != own.value_in(&poisoned_before) || own.theirs != own.value_in(&before))
        .map(|own| own.object)
}

/// `plain` is what the test gives with Oclgrind's own zeros in private and local memory. An error says why nothing is known.
pub(super) fn find(
    pass: &mut Pass,
    test: &KernelTest,
    plain: &Outputs,
) -> Result<Result<Vec<Finding>, String>, Error> {
    // A kernel may well go out of bounds, or never end, on such values.
    let mut run = |poison, marks_reads| {
        let own = poisoned(test, poison, marks_reads);
        let (ending, findings, trouble) = pass.run(&own)?;
        let (reads, others): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(|own| [READS_UNWRITTEN, READS_PRIVATE].contains(&&*own.what));
        let result = ending.outputs().and_then(|outputs| changed(test, plain, &own, outputs));
        let (marked, strays): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|own| own.what == NO_RETURN || own.is_unspecified());
        Ok::<_, Error>((ending, trouble, reads, result, !strays.is_empty(), marked))
    };
    let (ending, trouble, _, large, large_strays, _) = run(LARGE, false)?;
    let (_, _, mut reads, sought, sought_strays, marked) = run(SOUGHT, true)?;
    let (control, _, alike, zero, zero_strays, _) = run(0, !reads.is_empty())?;
    let (result, strays) = (large.or(sought).or(zero), large_strays || sought_strays || zero_strays);
    // Data that looks like the poison is there without it too.
    reads.retain(|read| control.outputs().is_some() && alike.iter().all(|other| other.lines != read.lines));
    // Many kernels load unwritten local or global memory, and drop the value. An indeterminate private one is never safe.
    reads.retain(|read| result.is_some() || strays || read.what == READS_PRIVATE);
    // In plain bytes, a struct's padding cannot be told from its members.
    let result = result.filter(|&index| test.cases[0].objects[index].contents.typing != Typing::Bytes);
    let what = result
        .map(|index| format!("what it writes to {}", plain.names[index]))
        .or(strays.then(|| "an address that it uses".to_owned()));
    Ok(match (what, trouble.or_else(|| super::obstacle(&ending))) {
        _ if !reads.is_empty() => Ok([reads, marked].concat()),
        (Some(what), _) => {
            Ok(vec![Finding::anywhere(format!("{what} depends on memory that was never written"))])
        }
        (None, Some(cause)) if marked.is_empty() => Err(cause),
        (None, _) => Ok(marked),
    })
}
