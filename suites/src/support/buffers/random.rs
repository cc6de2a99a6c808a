//! Drawing valid commands at random.

use super::command::{Step, can_test};
use clproof_harness::cl::Wait;
use clproof_harness::{Check, TestContext};
use clproof_reference::buffers::{MapFlags, Model, Object, Op, Ruling, Side};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// What a test's sequences hold. Some drivers crash on the last two, and must still get the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Mix {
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

/// Only a valid command: a wrong error code, which other tests find, would end a sequence early.
pub fn random_step(cx: &TestContext, rng: &mut ChaCha8Rng, model: &Model, mix: Mix) -> Check<Step> {
    loop {
        let op = random_op(rng, model);
        if model.rule(&op) == Ruling::Valid && mix.allows(&op, model) && can_test(cx, model, &op)? {
            let wait = *Wait::ALL.choose(rng).expect("there are ways to wait");
            return Ok(Step { op, wait, salt: rng.random() });
        }
    }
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
