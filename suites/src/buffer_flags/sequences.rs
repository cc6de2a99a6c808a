//! Seeded random sequences of commands against the model, shrunk when one fails.

use super::fixture::{BufferFixture, Step};
use super::{PLACEMENTS, known_sets, sets_placed, valid_sets};
use clproof_harness::cl::Wait;
use clproof_harness::{Check, Level, Need, Stop, Test, TestContext};
use clproof_reference::buffers::{MapFlags, MemFlags, Model, Object, Op, Ruling, Side};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use std::fmt;
use std::ops::Range;

const RULE: &str = "OpenCL API, Execution Model and Buffer Objects: commands of an in-order queue act as if each ran to its end before the next";
const STEPS: usize = 60;

/// What a test's sequences hold. Some drivers crash on the last two, and must still get the rest.
#[derive(Clone, Copy, PartialEq)]
enum Mix {
    /// No sub-buffer, and every command.
    WholeBuffers,
    /// Sub-buffers, and all commands but those below.
    SubBuffers,
    /// Also rectangular copies of sub-buffers.
    Rects,
    /// Also migrations of sub-buffers and their parent.
    Migrations,
}

impl Mix {
    fn allows(self, op: &Op, model: &Model) -> bool {
        let is_part = |object| model.root(object) != object;
        // Some drivers refuse these, which `rect_bounds` reports.
        let cut_short = |(object, side): (Object, Side), region| side.padded_end(region) > model.size(object);
        match *op {
            Op::ReadRect { at, region, .. } | Op::WriteRect { at, region, .. } if cut_short(at, region) => {
                false
            }
            Op::CopyRect { at, to, region } if cut_short(at, region) || cut_short(to, region) => false,
            Op::CopyRect { at, to, .. } if is_part(at.0) || is_part(to.0) => self == Self::Rects,
            Op::Migrate { object, .. } if model.root(object) == Object(0) => {
                matches!(self, Self::WholeBuffers | Self::Migrations)
            }
            _ => true,
        }
    }
}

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
            let steps = random_steps(&mut rng, &scene.build(cx)?, mix)?;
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

/// Drops runs of steps, long ones first, for as long as what is left still fails.
fn shrink<T: Copy, E>(
    mut steps: Vec<T>,
    (ran, mut error): (usize, E),
    run: impl Fn(&[T]) -> Result<(), (usize, E)>,
) -> (Vec<T>, E) {
    steps.truncate(ran);
    let mut length = steps.len().div_ceil(2);
    while length > 0 {
        let (mut start, before) = (0, steps.len());
        while start < steps.len() {
            let fewer = [&steps[..start], &steps[(start + length).min(steps.len())..]].concat();
            match run(&fewer) {
                Err((ran, still)) => (steps, error) = (fewer[..ran].to_vec(), still),
                Ok(()) => start += length,
            }
        }
        if length > 1 || steps.len() == before {
            length /= 2;
        }
    }
    (steps, error)
}

/// Only valid commands: a wrong error code, which other tests find, would end a sequence early.
fn random_steps(rng: &mut ChaCha8Rng, fixture: &BufferFixture, mix: Mix) -> Check<Vec<Step>> {
    let mut steps = Vec::new();
    while steps.len() < STEPS {
        let op = random_op(rng, &fixture.model);
        if fixture.model.rule(&op) == Ruling::Valid
            && mix.allows(&op, &fixture.model)
            && fixture.can_test(&op)?
        {
            steps.push(Step {
                op,
                wait: *Wait::ALL.choose(rng).expect("there are ways to wait"),
                salt: rng.random(),
            });
        }
    }
    Ok(steps)
}

/// Any command, valid or not.
fn random_op(rng: &mut ChaCha8Rng, model: &Model) -> Op {
    let objects: Vec<Object> = model.objects().collect();
    let [one, other] = [(); 2].map(|()| *objects.choose(rng).expect("the scene has objects"));
    let room = model.size(one).min(model.size(other));
    let size = [rng.random_range(1..=16), rng.random_range(1..=room), room][rng.random_range(0..5) / 2];
    let [at, to] = [one, other].map(|object| (object, rng.random_range(0..=model.size(object) - size)));
    let region = [rng.random_range(1..24), rng.random_range(1..6), rng.random_range(1..4)];
    let [near, far] = [(); 2].map(|()| {
        let row = region[0] + rng.random_range(0..9);
        let pitches =
            [[0, 0], [row, 0], [row, row * (region[1] + rng.random_range(0..3))]][rng.random_range(0..3)];
        Side { origin: [rng.random_range(0..9), rng.random_range(0..4), rng.random_range(0..3)], pitches }
    });
    let pattern = 1 << rng.random_range(0..8);
    match rng.random_range(0..13) {
        0 => Op::Read { at, size },
        1 => Op::Write { at, size },
        2 => Op::ReadRect { at: (one, near), host: far, region },
        3 => Op::WriteRect { at: (one, near), host: far, region },
        4 => Op::Copy { at, to, size },
        // The specification's test for overlap within one buffer is cautious, so drivers may refuse more than the model.
        5 if model.root(one) != model.root(other) => {
            Op::CopyRect { at: (one, near), to: (other, far), region }
        }
        6 => Op::Fill { at: (one, at.1 / pattern * pattern), size: size / pattern * pattern, pattern },
        7 | 8 => Op::Map { at, size, flags: MapFlags::from_bits_retain(rng.random_range(1..=4)) },
        9 => Op::Migrate { object: one, to_host: rng.random() },
        10 => Op::Kernel { at, to: at, size, constant: false },
        _ => Op::Kernel { at, to, size, constant: rng.random_ratio(1, 4) },
    }
}

#[cfg(test)]
mod tests {
    use super::shrink;

    #[test]
    fn shrinking_keeps_only_the_steps_that_fail_together() {
        for needed in [&[7][..], &[0, 59], &[3, 20, 21, 48]] {
            let run = |steps: &[usize]| {
                if needed.iter().all(|step| steps.contains(step)) {
                    Err((steps.len(), steps.len()))
                } else {
                    Ok(())
                }
            };
            assert_eq!(shrink((0..60).collect(), (60, 60), run), (needed.to_vec(), needed.len()));
        }
    }
}
