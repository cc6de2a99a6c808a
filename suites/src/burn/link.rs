//! Checked transfers to the device and back.

use super::load::sustain;
use super::log::Entry;
use super::sweep::{Form, GRAIN, Pattern, Sweeper, wrong_word};
use clproof_harness::cl::Buffer;
use clproof_harness::{BURN_ERRORS, Check, Failure, NearDevice, TestContext};
use clproof_reference::address_pattern;
use opencl_sys::{CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR};
use rand::Rng;

const MAX_SIZE: u64 = 32 << 20;

pub struct Link {
    sweeper: Sweeper,
    buffer: Buffer,
    /// Three take turns, so that whatever a transfer leaves out is wrong.
    contents: [(Pattern, Vec<u8>); 3],
    /// The host's side, for what is sent and what comes back. It is pinned, or the link would wait for the driver's copies.
    pinned: Buffer,
}

fn wrong_transfer(entry: &Entry, direction: &str) -> Failure {
    wrong_word(entry).input(direction).suspecting("the link to the device, or the memory at either end")
}

impl Link {
    pub fn new(cx: &TestContext<'_>, rng: &mut impl Rng) -> Check<Self> {
        let _near = NearDevice::stay(cx.device());
        let size = (cx.device().max_alloc_size(16)?.min(MAX_SIZE) as usize).next_multiple_of(GRAIN);
        let contents = [(); 3].map(|()| rng.next_u32());
        Ok(Self {
            sweeper: Sweeper::new(cx, |entry| wrong_transfer(entry, "to the device"))?,
            buffer: cx
                .buffer(0, size)
                .and_then(|buffer| cx.queue().write(&buffer, 0, &vec![0; size]).map(|()| buffer))?,
            contents: contents
                .map(|key| (Pattern::new(Form::Random, key), address_pattern::bytes(key, 0..size as u64))),
            pinned: cx.buffer(CL_MEM_ALLOC_HOST_PTR, 4 * size)?,
        })
    }

    /// A kernel checks what arrives and makes what goes back, so an error tells its direction.
    pub fn both_ways(&self, cx: &TestContext<'_>) -> Check {
        let _near = NearDevice::stay(cx.device());
        let Self { sweeper, buffer, contents, pinned } = self;
        let mut mapping = cx.queue().map(pinned, CL_MAP_READ | CL_MAP_WRITE, 0, pinned.size())?;
        let (received, others) = mapping.bytes().split_at_mut(buffer.size());
        let mut turns = Vec::from_iter(contents.iter().zip(others.chunks_mut(buffer.size())));
        turns.iter_mut().for_each(|((_, bytes), own)| own.copy_from_slice(bytes));
        sustain(cx, &sweeper.log, Some("GB/s"), || {
            turns.rotate_left(2);
            let (((sent, _), bytes), ((returned, expected), _)) = (&turns[0], &turns[1]);
            cx.queue().write(buffer, 0, bytes)?;
            sweeper.enqueue(cx, buffer, 0, *sent, *returned)?;
            cx.queue().read(buffer, 0, received)?;
            cx.ensure(expected[..] == *received, || {
                let blocks = expected.as_chunks::<16>().0.iter().zip(received.as_chunks().0);
                let mut wrong = (0..).zip(blocks).filter(|(_, (expected, actual))| expected != actual);
                cx.metric(BURN_ERRORS, BURN_ERRORS, wrong.clone().count() as f64, None);
                let (block, (&expected, &actual)) = wrong.next().expect("a block differs");
                let place = [0, block, Form::Random as u32, 0];
                wrong_transfer(&[place, bytemuck::cast(expected), bytemuck::cast(actual)], "from the device")
            })?;
            Ok(2.0 * bytes.len() as f64 / 1e9)
        })
    }
}
