//! BufferBandwidth's loop: the host writes an input, a kernel reads it, a kernel writes an output, and the
//! host reads that. Every step is waited for and timed on the host's clock; every loop moves new data.

use super::flags::Flags;
use super::host;
use crate::support::footprint::allocated;
use crate::support::speed::stream::{Pass, Space, Stream};
use crate::support::speed::{Bench, Class, LaunchCounter, core_rate};
use clproof_harness::cl::{Buffer, Mapping, Version};
use clproof_harness::{Check, stopwatch};
use clproof_reference::speed::ramp::{self, Walk};
use memmap2::MmapMut;
use opencl_sys::{CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION};

const WRITE: &str = "write buffer";
const READ: &str = "read buffer";

/// How data goes between the host and the kernels' buffers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Transfer {
    Map,
    ReadWrite,
    /// By `clEnqueueCopyBuffer`, through a third buffer that is mapped each time.
    Copy,
    /// By reads and writes, from a third buffer that stays mapped.
    Pinned,
}

impl Transfer {
    /// In the order of BufferBandwidth's numbers.
    pub const ALL: [Self; 4] = [Self::Map, Self::ReadWrite, Self::Copy, Self::Pinned];

    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::ReadWrite => "read_write",
            Self::Copy => "copy",
            Self::Pinned => "pinned",
        }
    }

    pub fn maps_in_each_loop(self) -> bool {
        matches!(self, Self::Map | Self::Copy)
    }

    pub fn has_third_buffer(self) -> bool {
        matches!(self, Self::Copy | Self::Pinned)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub transfer: Transfer,
    pub input: Flags,
    pub output: Flags,
    pub third: Flags,
    /// The size of the buffers and of their maps.
    pub bytes: usize,
    /// The bytes that hold data: all, except when only the maps are of interest.
    pub live: usize,
    pub loops: u32,
    pub repeats: u32,
    /// How often each kernel, and each copy between buffers, is enqueued in a repeat. Its time is that of one.
    pub burst: u32,
    /// The further loops with next to no data, which time the maps that copy nothing. 0 leaves those to this run.
    pub zero_copy_loops: u32,
    /// Whether a plain copy on the host is timed before each half of a loop.
    pub has_control: bool,
    pub kernel_loops: u32,
    pub threads: usize,
    pub map_read_write: bool,
}

impl Plan {
    pub fn new(transfer: Transfer, bytes: usize, loops: u32) -> Self {
        let [input, output, third] = [&[0][..], &[1], &[2, 5]].map(Flags::numbered);
        let (repeats, kernel_loops, threads, map_read_write) = (1, 1, 1, false);
        Self {
            transfer,
            input,
            output,
            third,
            bytes,
            live: bytes,
            loops,
            repeats,
            burst: 1,
            zero_copy_loops: 0,
            has_control: false,
            kernel_loops,
            threads,
            map_read_write,
        }
    }
}

/// Who does a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Host,
    /// A map or an unmap, which may copy nothing.
    Map,
    Command,
}

/// A step, and its time in each loop.
#[derive(Debug, Clone)]
pub(super) struct Step {
    pub name: &'static str,
    pub role: Role,
    pub to_device: bool,
    pub bytes: f64,
    pub seconds: Vec<f64>,
    /// How fast the host was in each loop, in GB/s: its core for a map, and otherwise the plan's control, or 0.
    pub host_rates: Vec<f64>,
}

impl Step {
    /// Whether the driver moves the bytes of an ordinary array in it.
    pub fn is_pageable(&self, plan: &Plan) -> bool {
        plan.transfer == Transfer::ReadWrite && [WRITE, READ].contains(&self.name)
    }
}

/// Told that the old bytes do not matter, a driver need not fetch them.
fn map_for_writing(bench: &Bench<'_>) -> Check<u64> {
    let discards = bench.capabilities.version()? >= Version(1, 2);
    Ok(if discards { CL_MAP_WRITE_INVALIDATE_REGION } else { CL_MAP_WRITE })
}

/// Tiny commands of each kind. A large copy empties the host's caches, and the call after it would take two or
/// three times as long as any other, and another time in each run.
struct WarmUp<'a> {
    counter: LaunchCounter<'a>,
    copied: Buffer,
}

impl<'a> WarmUp<'a> {
    const ROUNDS: usize = 8;

    fn new(stream: &Stream<'a>) -> Check<Self> {
        Ok(Self { counter: LaunchCounter::new(stream)?, copied: stream.bench.zeros(1)? })
    }

    fn run(&self, bench: &Bench<'_>) -> Check {
        let (Self { counter, copied }, queue) = (self, bench.queue());
        for _ in 0..Self::ROUNDS {
            counter.launch(queue)?;
            queue.copy(&counter.count, 0, copied, 0, 4)?;
            queue.map(copied, CL_MAP_READ, 0, 4)?.unmap()?;
            queue.map(copied, map_for_writing(bench)?, 0, 4)?.unmap()?;
            queue.finish()?;
        }
        Ok(())
    }
}

struct Cycle<'a> {
    stream: &'a Stream<'a>,
    plan: &'a Plan,
    steps: Vec<Step>,
    warm_up: Option<WarmUp<'a>>,
    control: Option<host::Control>,
    /// The loop now running, which half of it, and the control's rate before that half.
    turn: usize,
    to_device: bool,
    control_rate: f64,
}

pub(super) fn run(stream: &Stream<'_>, plan: &Plan) -> Check<Vec<Step>> {
    let bench = stream.bench;
    let buffers = if plan.transfer.has_third_buffer() { 3 } else { 2 };
    // A driver may keep a copy of each on the host.
    bench.require_room(plan.bytes, buffers * plan.bytes, buffers * plan.bytes + 2 * plan.live)?;
    let (input, output) = (plan.input.buffer(bench, plan.bytes)?, plan.output.buffer(bench, plan.bytes)?);
    let third = plan.transfer.has_third_buffer().then(|| plan.third.buffer(bench, plan.bytes)).transpose()?;
    let mut pinned = match &third {
        Some(third) if plan.transfer == Transfer::Pinned => {
            Some(allocated(bench.queue().map(third, CL_MAP_READ | CL_MAP_WRITE, 0, plan.bytes))?)
        }
        _ => None,
    };
    let mut array = host::array(plan.live, 0)?;
    let control = plan.has_control.then(|| host::Control::new(plan.live, plan.threads)).transpose()?;
    let warm_up = (bench.class == Class::Gpu).then(|| WarmUp::new(stream)).transpose()?;
    let mut cycle = Cycle {
        stream,
        plan,
        steps: Vec::new(),
        warm_up,
        control,
        turn: 0,
        to_device: true,
        control_rate: 0.0,
    };
    for turn in 0..plan.loops {
        let (sent, returned) = (2 * turn + 1, 2 * turn + 2);
        ramp::fill(&mut array, sent);
        cycle.start_half(turn, true, &array)?;
        for _ in 0..plan.repeats {
            cycle.send(&array, &input, third.as_ref(), pinned.as_mut())?;
        }
        cycle.kernel_read(&input, sent)?;
        cycle.start_half(turn, false, &array)?;
        cycle
            .launch("kernel write", &stream.writer(&output, plan.live, returned, plan.kernel_loops)?)?
            .verify()?;
        for _ in 0..plan.repeats {
            cycle.fetch(&mut array, &output, third.as_ref(), pinned.as_mut())?;
        }
        host::expect(bench, &format!("the output of loop {turn}"), &array, returned)?;
    }
    drop(pinned);
    bench.queue().finish()?;
    Ok(cycle.steps)
}

impl Cycle<'_> {
    fn start_half(&mut self, turn: u32, to_device: bool, array: &[u8]) -> Check {
        (self.turn, self.to_device) = (turn as usize, to_device);
        self.control_rate = self.control.as_mut().map_or(Ok(0.0), |control| control.rate(array))?;
        Ok(())
    }

    fn send(
        &mut self,
        array: &MmapMut,
        input: &Buffer,
        third: Option<&Buffer>,
        pinned: Option<&mut Mapping<'_>>,
    ) -> Check {
        let (queue, plan) = (self.stream.bench.queue(), self.plan);
        let write = |bytes: &[u8]| allocated(queue.write(input, 0, bytes));
        match (third, pinned) {
            (_, Some(pinned)) => {
                self.host_copy("host write", pinned.bytes(), array)?;
                self.step(WRITE, Role::Command, || write(pinned.bytes()))
            }
            (Some(third), None) => {
                self.write_mapped(third, array)?;
                self.in_burst("copy to input", || allocated(queue.copy(third, 0, input, 0, plan.live)))
            }
            _ if plan.transfer == Transfer::Map => self.write_mapped(input, array),
            _ => self.step(WRITE, Role::Command, || write(array)),
        }
    }

    fn fetch(
        &mut self,
        array: &mut MmapMut,
        output: &Buffer,
        third: Option<&Buffer>,
        pinned: Option<&mut Mapping<'_>>,
    ) -> Check {
        let (queue, plan) = (self.stream.bench.queue(), self.plan);
        let read = |bytes: &mut [u8]| allocated(queue.read(output, 0, bytes));
        match (third, pinned) {
            (_, Some(pinned)) => {
                self.step(READ, Role::Command, || read(pinned.bytes()))?;
                self.host_copy("host read", array, pinned.bytes())
            }
            (Some(third), None) => {
                self.in_burst("copy from output", || allocated(queue.copy(output, 0, third, 0, plan.live)))?;
                self.read_mapped(third, array)
            }
            _ if plan.transfer == Transfer::Map => self.read_mapped(output, array),
            _ => self.step(READ, Role::Command, || read(array)),
        }
    }

    fn write_mapped(&mut self, buffer: &Buffer, array: &[u8]) -> Check {
        let flags = map_for_writing(self.stream.bench)?;
        let names = ["map for writing", "unmap after writing"];
        self.mapped(buffer, flags, names, |cycle, bytes| cycle.host_copy("host write", bytes, array))
    }

    fn read_mapped(&mut self, buffer: &Buffer, array: &mut [u8]) -> Check {
        let names = ["map for reading", "unmap after reading"];
        self.mapped(buffer, CL_MAP_READ, names, |cycle, bytes| cycle.host_copy("host read", array, bytes))
    }

    fn mapped(
        &mut self,
        buffer: &Buffer,
        flags: u64,
        [map, unmap]: [&'static str; 2],
        body: impl FnOnce(&mut Self, &mut [u8]) -> Check,
    ) -> Check {
        let (queue, plan) = (self.stream.bench.queue(), self.plan);
        let flags = if plan.map_read_write { CL_MAP_READ | CL_MAP_WRITE } else { flags };
        let mut mapping = self.step(map, Role::Map, || allocated(queue.map(buffer, flags, 0, plan.bytes)))?;
        body(self, &mut mapping.bytes()[..plan.live])?;
        self.step(unmap, Role::Map, || allocated(mapping.unmap()))
    }

    fn host_copy(&mut self, name: &'static str, to: &mut [u8], from: &[u8]) -> Check {
        let threads = self.plan.threads;
        self.step(name, Role::Host, || {
            host::copy(to, from, threads);
            Ok(())
        })
    }

    fn kernel_read(&mut self, input: &Buffer, salt: u32) -> Check {
        let (stream, plan) = (self.stream, self.plan);
        let once = stream.walk(plan.live, Space::Global);
        let further =
            (u64::from(once.blocks()) * u64::from(plan.kernel_loops - 1)).div_ceil(once.groups.into());
        let walk = Walk { further: further.min(u32::MAX as u64 / 2) as u32, ..once };
        let reader = stream.reader(input, salt, Space::Global, walk)?;
        self.launch("kernel read", &reader)?;
        stream.expect(&format!("the input of loop {}", self.turn), input, plan.live, salt)?;
        reader.verify()
    }

    /// The repeats of a kernel follow each other with no wait.
    fn launch<'p>(&mut self, name: &'static str, pass: &'p Pass<'p>) -> Check<&'p Pass<'p>> {
        let (queue, repeats) = (self.stream.bench.queue(), self.plan.repeats);
        self.in_burst(name, || (0..repeats).try_for_each(|_| pass.launch(queue)))?;
        self.entry(name, Role::Command).bytes = pass.bytes;
        Ok(pass)
    }

    fn in_burst(&mut self, name: &'static str, enqueue: impl Fn() -> Check) -> Check {
        let (turn, burst) = (self.turn, self.plan.burst);
        let before = self.entry(name, Role::Command).seconds[turn];
        self.step(name, Role::Command, || (0..burst).try_for_each(|_| enqueue()))?;
        let seconds = &mut self.entry(name, Role::Command).seconds[turn];
        *seconds = before + (*seconds - before) / f64::from(burst);
        Ok(())
    }

    /// Adds one repeat's share to the step's time in this loop.
    fn step<T>(&mut self, name: &'static str, role: Role, work: impl FnOnce() -> Check<T>) -> Check<T> {
        let queue = self.stream.bench.queue();
        self.warm_up
            .iter()
            .filter(|_| role != Role::Host)
            .try_for_each(|warm_up| warm_up.run(self.stream.bench))?;
        let (seconds, result) = stopwatch(|| {
            let result = work()?;
            if role != Role::Host {
                allocated(queue.finish())?;
            }
            Ok(result)
        })?;
        let (turn, repeats) = (self.turn, f64::from(self.plan.repeats));
        let host_rate = if role == Role::Map { core_rate()? } else { self.control_rate };
        let step = self.entry(name, role);
        step.seconds[turn] += seconds / repeats;
        step.host_rates[turn] = host_rate;
        Ok(result)
    }

    fn entry(&mut self, name: &'static str, role: Role) -> &mut Step {
        let at = self.steps.iter().position(|step| step.name == name).unwrap_or(self.steps.len());
        if at == self.steps.len() {
            let (bytes, seconds) = (self.plan.bytes as f64, vec![0.0; self.plan.loops as usize]);
            let host_rates = seconds.clone();
            self.steps.push(Step { name, role, to_device: self.to_device, bytes, seconds, host_rates });
        }
        &mut self.steps[at]
    }
}
