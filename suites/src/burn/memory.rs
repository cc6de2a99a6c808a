//! The classic patterns, over all the memory that is free.

use super::load::sustain;
use super::sweep::{Form, GRAIN, Pattern, Sweeper, wrong_word};
use clproof_harness::cl::Buffer;
use clproof_harness::{
    Check, Failure, Kind, Metric, Sensors, Stop, TestContext, byte_size, free_host_memory,
};
use rand::Rng;

/// A launch over so much stays well inside a display's watchdog.
const MAX_BUFFER: u64 = 1 << 30;
/// Memory comes in at least so many buffers, so that little is out of the patterns while one rests.
const MIN_BUFFERS: u64 = 16;
/// The rounds of all steps for which a buffer rests: about a minute.
const RESTING_ROUNDS: usize = 8;

/// Each is followed by its inverse. A word that is not given is drawn anew each time.
const PATTERNS: [(Form, Option<u32>); 8] = [
    (Form::OwnAddress, Some(0)),
    (Form::Constant, Some(0)),
    (Form::Random, None),
    (Form::WalkingBit, None),
    (Form::Constant, Some(0x5555_5555)),
    (Form::BeforeMove, None),
    (Form::Modulo20, None),
    (Form::Constant, None),
];

pub struct Memory {
    sweeper: Sweeper,
    /// Each with what it holds.
    buffers: Vec<(Buffer, Pattern)>,
    /// The bytes that were free, as far as that is known.
    free: u64,
    /// How many have been written. The buffers start with the first.
    patterns: usize,
    rounds: usize,
}

impl Memory {
    pub fn new(cx: &TestContext<'_>) -> Check<Self> {
        let (device, sweeper) = (cx.device(), Sweeper::new(cx, wrong_word)?);
        // A card that shares the host's memory counts only the little that is set aside for it.
        let shares_host_memory = device.shares_host_memory()?;
        let known =
            Sensors::of(device).filter(|_| !shares_host_memory).and_then(|sensors| sensors.free_memory());
        let free = device.global_mem_size(1)?.min(known.unwrap_or(u64::MAX));
        // The driver needs some of it. One that is asked for more than is free may move buffers to the host, and say nothing.
        let spared = if known.is_some() { (free / 100).max(128 << 20) } else { free / 8 };
        // Several devices may be taking the host's memory at once, and together they leave it half.
        let hosts_share = if shares_host_memory { free_host_memory() / 2 } else { 0 };
        let room = || if hosts_share > 0 { free_host_memory().saturating_sub(hosts_share) } else { u64::MAX };
        let wanted = free.saturating_sub(spared).min(room()) / cx.memory_divisor();
        let largest = device.max_alloc_size(1)?.min(MAX_BUFFER).min(wanted / MIN_BUFFERS).max(GRAIN as u64);

        let mut memory = Self { sweeper, buffers: Vec::new(), free, patterns: 1, rounds: 0 };
        loop {
            let size = (wanted - memory.size()).min(largest).min(room()) as usize / GRAIN * GRAIN;
            match (size > 0).then(|| memory.add(cx, size)) {
                None => break,
                Some(Err(Stop::Fail(failure)))
                    if failure.is_out_of_memory() && !memory.buffers.is_empty() =>
                {
                    // The last one goes too, so that the driver has room to work.
                    memory.buffers.truncate((memory.buffers.len() - 1).max(1));
                    memory.sweeper = Sweeper::new(cx, wrong_word)?;
                    cx.warn(format_args!(
                        "only {} of {} could be had: {}",
                        byte_size(memory.size()),
                        byte_size(wanted),
                        failure.actual
                    ));
                    break;
                }
                Some(outcome) => outcome?,
            }
        }
        let none = || Failure::new(Kind::Harness, "a mebibyte of memory to test", byte_size(wanted)).into();
        if memory.buffers.is_empty() { Err(none()) } else { Ok(memory) }
    }

    /// A driver may commit a buffer only when it is first used.
    fn add(&mut self, cx: &TestContext<'_>, size: usize) -> Check {
        let (buffer, first) = (cx.buffer(0, size)?, Pattern::new(Form::OwnAddress, 0));
        self.sweeper.enqueue(cx, &buffer, self.buffers.len(), Pattern::NOTHING, first)?;
        self.sweeper.log.check(cx)?;
        self.buffers.push((buffer, first));
        Ok(())
    }

    fn size(&self) -> u64 {
        self.buffers.iter().map(|(buffer, _)| buffer.size() as u64).sum()
    }

    /// The buffer that keeps its pattern through several rounds. None does in the first.
    fn resting(&self) -> Option<usize> {
        Some(self.rounds.checked_sub(1)? / RESTING_ROUNDS % self.buffers.len())
            .filter(|_| self.buffers.len() > 1)
    }

    pub fn patterns(&mut self, cx: &TestContext<'_>, rng: &mut impl Rng) -> Check {
        cx.record(Metric::new("covered", "B", self.size() as f64).limited(Some(self.free as f64)));
        let (resting, Self { sweeper, buffers, patterns, .. }) = (self.resting(), self);
        sustain(cx, &sweeper.log, Some("GB/s"), || {
            let (form, word) = PATTERNS[*patterns % PATTERNS.len()];
            *patterns += 1;
            let pattern = Pattern::new(form, word.unwrap_or_else(|| rng.next_u32()));
            let mut busy =
                Vec::from_iter(buffers.iter_mut().enumerate().filter(|&(number, _)| Some(number) != resting));
            let mut bytes = 0;
            for next in [pattern, Pattern { is_inverted: true, ..pattern }] {
                for (number, (buffer, held)) in &mut busy {
                    sweeper.enqueue(cx, buffer, *number, *held, next)?;
                    (*held, bytes) = (next, bytes + 2 * buffer.size());
                    if form == Form::BeforeMove {
                        let half = buffer.size() / 2;
                        cx.queue().copy(buffer, 0, buffer, half, half)?;
                        (held.form, bytes) = (Form::AfterMove, bytes + buffer.size());
                    }
                }
                busy.reverse();
            }
            Ok(bytes as f64 / 1e9)
        })
    }

    /// Checks what has been left alone during the other steps.
    pub fn retention(&mut self, cx: &TestContext<'_>) -> Check {
        let resting = self.resting();
        self.rounds += 1;
        for (number, (buffer, held)) in self.buffers.iter().enumerate() {
            // The others are written again, so that a flip is counted once.
            let next = if Some(number) == resting { Pattern::NOTHING } else { *held };
            self.sweeper.enqueue(cx, buffer, number, *held, next)?;
        }
        self.sweeper.log.check(cx)
    }
}
