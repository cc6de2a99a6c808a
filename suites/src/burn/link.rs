//! Checked transfers to the device and back.

use super::load::sustain;
use super::sweep::{Form, GRAIN, Pattern, Sweeper, wrong_word};
use clproof_harness::cl::Buffer;
use clproof_harness::{BURN_ERRORS, Check, TestContext};
use clproof_reference::address_pattern;
use rand::Rng;

const MAX_SIZE: u64 = 32 << 20;

pub struct Link {
    sweeper: Sweeper,
    buffer: Buffer,
    /// Three take turns, so that whatever a transfer leaves out is wrong.
    contents: [(Pattern, Vec<u8>); 3],
    received: Vec<u8>,
}

impl Link {
    pub fn new(cx: &TestContext<'_>, rng: &mut impl Rng) -> Check<Self> {
        let size = (cx.device().max_alloc_size(16)?.min(MAX_SIZE) as usize).next_multiple_of(GRAIN);
        let contents = [(); 3].map(|()| rng.next_u32());
        Ok(Self {
            sweeper: Sweeper::new(cx, |entry| wrong_word(entry).input("to the device"))?,
            buffer: cx
                .buffer(0, size)
                .and_then(|buffer| cx.queue().write(&buffer, 0, &vec![0; size]).map(|()| buffer))?,
            contents: contents
                .map(|key| (Pattern::new(Form::Random, key), address_pattern::bytes(key, 0..size as u64))),
            received: vec![0; size],
        })
    }

    /// A kernel checks what arrives and makes what goes back, so an error tells its direction.
    pub fn both_ways(&mut self, cx: &TestContext<'_>) -> Check {
        let Self { sweeper, buffer, contents, received } = self;
        sustain(cx, &sweeper.log, Some("GB/s"), || {
            contents.rotate_left(2);
            let [(sent, bytes), (returned, expected), _] = &*contents;
            cx.queue().write(buffer, 0, bytes)?;
            sweeper.enqueue(cx, buffer, 0, *sent, *returned)?;
            cx.queue().read(buffer, 0, received)?;
            cx.expect_bytes("from the device", expected, received).inspect_err(|_| {
                let wrong = expected.chunks(16).zip(received.chunks(16)).filter(|(one, other)| one != other);
                cx.metric(BURN_ERRORS, BURN_ERRORS, wrong.count() as f64, None);
            })?;
            Ok(2.0 * bytes.len() as f64 / 1e9)
        })
    }
}
