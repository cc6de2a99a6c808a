//! What any device can show of a kernel's mistakes, where Oclgrind has not checked it.
//!
//! Each experiment uses the unoptimised build, so that the optimiser's defects stay out of it.

use super::comparison::Comparison;
use super::observe::observe;
use super::variants::{self, GUARD, Text};
use crate::Error;
use crate::engine::kept::Outputs;
use crate::engine::model::KernelTest;
use crate::engine::object::ObjectKind;
use crate::run::task_runner::TaskRunner;

/// As numbers of any type, they are far apart.
const POISONS: [u8; 2] = [0x00, 0x5a];
const REPEATS: usize = 3;

/// A sign that the kernel is at fault.
pub(super) struct Sign {
    pub sentence: String,
    /// Whether a defect of one driver is too unlikely a cause to ask a second.
    pub is_enough: bool,
}

pub(super) fn sign_of_a_mistake(
    device: &mut TaskRunner,
    test: &KernelTest,
    text: &Text,
) -> Result<Option<Sign>, Error> {
    let Some(case) = test.cases.first() else { return Ok(None) };
    let test = variants::unoptimised(test);
    let mut outputs = |test: &KernelTest| Ok::<_, Error>(observe(device, test)?.outputs().cloned());
    let sign = |sentence, is_enough| Ok(Some(Sign { sentence, is_enough }));

    let mut surrounded = Vec::new();
    let [low, high] = POISONS;
    for (poison, unset) in
        [(low, low), (high, low), (low, high)].into_iter().filter(|_| !case.has_shared_memory())
    {
        let Some(all) = outputs(&variants::surrounded(&test, poison, unset))? else { break };
        if let Some(sentence) = stray_write(&test, &all, poison) {
            return sign(sentence, true);
        }
        surrounded.push(all);
    }
    let Some(first) = outputs(&test)? else { return Ok(None) };
    let comparison = Comparison::of_all(&test);
    if !text.has_atomics() {
        for _ in 0..REPEATS {
            if let Some(difference) =
                outputs(&test)?.and_then(|again| comparison.difference(&first, &again, "in the next run"))
            {
                return sign(
                    format!("Its results change from run to run, as those of a race do: {difference}."),
                    false,
                );
            }
        }
        if let [plain, around, within] = &surrounded[..] {
            if let Some(name) = first_changed(plain, around, |_| false) {
                return sign(
                    format!(
                        "What it writes to {name} depends on the bytes around its buffers, so it reads out of bounds."
                    ),
                    true,
                );
            } else if let Some(name) = first_changed(plain, within, |pair| pair == POISONS) {
                return sign(
                    format!("What it writes to {name} depends on bytes of a buffer that were never written."),
                    true,
                );
            }
        }
        let reversed =
            variants::reversed(&test, text).map(|reversed| outputs(&reversed)).transpose()?.flatten();
        if let Some(difference) =
            reversed.and_then(|other| comparison.difference(&first, &other, "in reverse order"))
        {
            return sign(
                format!(
                    "Its results depend on the order of its work-items, as those of a race do: {difference}."
                ),
                false,
            );
        }
    }
    if case.dispatches().any(|dispatch| dispatch.range.local.is_none()) && !text.has_atomics() {
        for most in [1, 64] {
            let other = outputs(&variants::in_groups_up_to(&test, most))?;
            if let Some(difference) =
                other.and_then(|other| comparison.difference(&first, &other, "with another size"))
            {
                return sign(
                    format!(
                        "Its results depend on the size of its work-groups, which the launch leaves to the driver: {difference}."
                    ),
                    false,
                );
            }
        }
    }
    Ok(None)
}

fn buffers(test: &KernelTest) -> impl Iterator<Item = usize> {
    let objects = &test.cases[0].objects;
    (0..objects.len()).filter(|&index| objects[index].kind == ObjectKind::Buffer)
}

fn stray_write(test: &KernelTest, outputs: &Outputs, poison: u8) -> Option<String> {
    buffers(test).find_map(|index| {
        let (bytes, name) = (&outputs.bytes[index], &outputs.names[test.cases[0].objects.len() + index]);
        let before = bytes[..GUARD]
            .iter()
            .position(|&byte| byte != poison)
            .map(|at| format!("{} bytes before the start", GUARD - at));
        let after = bytes[bytes.len() - GUARD..]
            .iter()
            .rposition(|&byte| byte != poison)
            .map(|at| format!("{} bytes past the end", at + 1));
        before.or(after).map(|place| format!("It writes up to {place} of {name}."))
    })
}

/// The name of the first of the test's own objects that differs between two surroundings, but for bytes that were left alone.
fn first_changed<'a>(
    one: &'a Outputs,
    other: &Outputs,
    is_left_alone: fn([u8; 2]) -> bool,
) -> Option<&'a str> {
    let differs = |&index: &usize| {
        let mut pairs = one.bytes[index].iter().zip(&other.bytes[index]);
        pairs.any(|(&one, &other)| one != other && !is_left_alone([one, other]))
    };
    (one.bytes.len() / 2..one.bytes.len()).find(differs).map(|index| one.names[index].as_str())
}
