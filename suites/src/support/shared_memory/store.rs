//! Memory that knows what it must hold.

use clproof_harness::cl::{Svm, SvmPointer};
use clproof_harness::engine::{SharedMemory, Sharing};
use clproof_harness::{Check, TestContext};
use rand::Rng;

pub fn random_bytes(size: usize, rng: &mut impl Rng) -> Vec<u8> {
    let mut bytes = vec![0; size];
    rng.fill_bytes(&mut bytes);
    bytes
}

/// Shared memory, and what it must hold.
pub struct Store<'a> {
    cx: &'a TestContext<'a>,
    pub memory: SharedMemory<'a>,
    pub expected: Vec<u8>,
}

impl<'a> Store<'a> {
    pub fn random(cx: &'a TestContext<'a>, grain: Sharing, size: usize, rng: &mut impl Rng) -> Check<Self> {
        let expected = random_bytes(size, rng);
        Ok(Self { cx, memory: SharedMemory::new(cx, grain, &expected)?, expected })
    }

    pub fn at(&self, offset: usize) -> SvmPointer<'_> {
        self.memory.at(offset)
    }

    /// The allocation, which must not be the system's.
    pub fn svm(&self) -> &Svm<'a> {
        self.memory.svm().expect("the memory is the driver's")
    }

    /// Stores bytes as the host, once the queue is idle.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) -> Check {
        self.expect(offset, bytes);
        self.memory.write(offset, bytes)
    }

    /// Notes what a command will have stored.
    pub fn expect(&mut self, offset: usize, bytes: &[u8]) {
        self.expected[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Checks every byte as the host, once the queue is idle.
    pub fn verify(&self, what: &str) -> Check {
        self.cx.expect_bytes(what, &self.expected, &self.memory.read(0..self.expected.len())?)
    }
}
