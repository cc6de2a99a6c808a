//! Seeded random sequences of commands against the model, shrunk when one fails.

use super::{PLACEMENTS, known_sets, sets_placed, valid_sets};
use crate::support::buffers::command::Step;
use crate::support::buffers::fixture::BufferFixture;
use crate::support::buffers::random::{Mix, random_step};
use crate::support::buffers::shrink::shrink;
use clproof_harness::{Check, Level, Need, Stop, Test, TestContext};
use clproof_reference::buffers::{MemFlags, Object, Ruling};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::fmt;
use std::ops::Range;

const RULE: &str = "OpenCL API, Execution Model and Buffer Objects: commands of an in-order queue act as if each ran to its end before the next";
const STEPS: usize = 60;

pub fn tests() -> Vec<Test> {
    let test = |name: &str, placement, mix| {
        Test::new(format!("sequence::{name}"), RULE, move |cx| sequences(cx, placement, mix))
            .needs(Need::Version(1, 1))
    };
    let mut tests = vec![
        test("sub_buffer_migrations", None, Mix::Migrations).needs(Need::Version(1, 2)).hazardous(),
        test("sub_buffer_rects", Some(MemFlags::empty()), Mix::Rects).chatty(),
        test("whole_buffers", None, Mix::WholeBuffers).chatty(),
    ];
    tests.extend(PLACEMENTS.map(|(name, placement)| test(name, Some(placement), Mix::SubBuffers).chatty()));
    tests
}

/// Three buffers, A to C, and any sub-buffers of A, from D on.
struct Scene {
    buffers: [(MemFlags, usize); 3],
    parts: Vec<(MemFlags, Range<usize>)>,
    salt: u32,
}

impl Scene {
    fn build<'a>(&self, cx: &'a TestContext<'a>) -> Check<BufferFixture<'a>> {
        let mut fixture = BufferFixture::new(cx, self.salt);
        for (flags, size) in self.buffers {
            fixture.buffer(flags, size)?;
        }
        for (flags, range) in &self.parts {
            fixture.sub_buffer(Object(0), *flags, range.clone())?;
        }
        Ok(fixture)
    }

    /// Runs steps on fresh buffers, which are looked at only at the end. An error gives how many steps ran.
    fn run(&self, cx: &TestContext, steps: &[Step]) -> Result<(), (usize, Stop)> {
        let mut fixture = self.build(cx).map_err(|stop| (0, stop))?;
        for (done, &step) in steps.iter().enumerate() {
            cx.doing(step);
            fixture.perform(step).map_err(|stop| (done + 1, stop))?;
        }
        fixture.verify_all().map_err(|stop| (steps.len(), stop))
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buffers = self.buffers.iter().map(|(flags, size)| format!("{flags} and of {size} bytes"));
        let parts =
            self.parts.iter().map(|(flags, range)| format!("bytes {range:?} of A with flags {flags}"));
        let lines: Vec<String> =
            buffers.chain(parts).enumerate().map(|(at, text)| format!("{} is {text}", Object(at))).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// A takes each set with the placement in turn; with none, sets spread over all placements.
fn sequences(cx: &TestContext, placement: Option<MemFlags>, mix: Mix) -> Check {
    let (mut rng, alignment) = (cx.rng(), cx.device().base_alignment()?);
    let (any, children) = (valid_sets(cx)?, known_sets(cx)?);
    let own = match placement {
        Some(placement) => sets_placed(cx, placement)?,
        None => any.sample(&mut rng, any.len() / PLACEMENTS.len()).copied().collect(),
    };
    let count = match cx.level() {
        Level::Quick => own.len(),
        Level::Full => 20 * own.len(),
        _ => 200 * own.len(),
    };
    for (number, &flags) in own.iter().cycle().take(count).enumerate() {
        let allowed: Vec<_> = children
            .iter()
            .copied()
            .filter(|&asked| flags.sub_buffer_creation(asked) == Ruling::Valid)
            .collect();
        let size = 3 * alignment + rng.random_range(600..3000);
        let mut part = || {
            let origin = alignment * rng.random_range(0..4);
            (
                *allowed.choose(&mut rng).expect("a child may always inherit"),
                origin..rng.random_range(origin + 300..=size),
            )
        };
        let parts = if mix == Mix::WholeBuffers { Vec::new() } else { vec![part(), part()] };
        let stranger = (*any.choose(&mut rng).expect("some set is valid"), rng.random_range(300..5000));
        let scene = Scene {
            buffers: [(flags, size), stranger, (MemFlags::empty(), 2048)],
            parts,
            salt: rng.random(),
        };
        cx.case(format_args!("sequence {number}"), || {
            let model = scene.build(cx)?.model.clone();
            let steps =
                (0..STEPS).map(|_| random_step(cx, &mut rng, &model, mix)).collect::<Check<Vec<_>>>()?;
            let Err(found) = scene.run(cx, &steps) else { return Ok(()) };
            match shrink(steps, found, |steps| scene.run(cx, steps)) {
                (steps, Stop::Fail(failure)) => {
                    let list: String = steps.iter().map(|step| format!("\n{step}")).collect();
                    Err(failure
                        .input(format_args!("shrunk to {} of {STEPS} commands:\n{scene}{list}", steps.len()))
                        .into())
                }
                (_, skip) => Err(skip),
            }
        });
    }
    Ok(())
}
