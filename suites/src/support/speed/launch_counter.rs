//! The smallest launch that can be verified: one work-item that counts its launches.

use super::Bench;
use super::stream::Stream;
use clproof_harness::cl::{Buffer, Event, Kernel, Queue};
use clproof_harness::{Check, Failure, Kind};
use std::cell::Cell;

pub struct LaunchCounter<'a> {
    bench: &'a Bench<'a>,
    kernel: Kernel,
    pub count: Buffer,
    launches: Cell<u32>,
}

impl<'a> LaunchCounter<'a> {
    pub fn new(stream: &Stream<'a>) -> Check<Self> {
        let bench = stream.bench;
        let (kernel, count) = (stream.program.kernel("count_launch")?, bench.zeros(1)?);
        kernel.set_args(&[(&count).into()])?;
        Ok(Self { bench, kernel, count, launches: Cell::new(0) })
    }

    pub fn launch(&self, queue: Queue<'_>) -> Check {
        self.launches.set(self.launches.get() + 1);
        Ok(queue.launch(&self.kernel, &[], &[1], Some(&[1]))?)
    }

    pub fn launch_event(&self, queue: Queue<'_>) -> Check<Event> {
        self.launches.set(self.launches.get() + 1);
        Ok(queue.launch_event(&self.kernel, &[1], Some(&[1]))?)
    }

    pub fn verify(&self) -> Check {
        let (launches, found) = (self.launches.get(), self.bench.words_of(&self.count)?[0]);
        let failure = || Failure::new(Kind::WrongData, format!("a count of {launches} launches"), found);
        self.bench.verify(4, (found != launches).then(failure))
    }
}
