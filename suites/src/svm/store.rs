//! Shared memory of each grain, and how the host reaches it.

use clproof_harness::cl::{HostMemory, Svm, SvmPointer};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use opencl_sys::*;
use rand::Rng;

/// A level of sharing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grain {
    pub name: &'static str,
    capabilities: u64,
    /// Those of `clSVMAlloc`, or `None` for the system's own memory.
    pub flags: Option<u64>,
}

impl Grain {
    pub const COARSE: Self =
        Self { name: "coarse", capabilities: CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, flags: Some(0) };
    pub const FINE: Self = Self {
        name: "fine",
        capabilities: CL_DEVICE_SVM_FINE_GRAIN_BUFFER,
        flags: Some(CL_MEM_SVM_FINE_GRAIN_BUFFER),
    };
    pub const SYSTEM: Self =
        Self { name: "system", capabilities: CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, flags: None };
    /// Those of `clSVMAlloc` come first.
    pub const ALL: [Self; 3] = [Self::COARSE, Self::FINE, Self::SYSTEM];

    pub fn with_atomics(self) -> Self {
        let flags = self.flags.map(|flags| flags | CL_MEM_SVM_ATOMICS);
        Self { capabilities: self.capabilities | CL_DEVICE_SVM_ATOMICS, flags, ..self }
    }

    pub fn need(self) -> Need {
        Need::SvmCapabilities(self.capabilities)
    }
}

/// A test that needs a grain.
pub fn test(
    name: String,
    rule: &str,
    grain: Grain,
    body: impl Fn(&TestContext<'_>, Grain) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, move |cx| body(cx, grain)).needs(Need::Version(2, 0)).needs(grain.need())
}

/// A test `group::GRAIN` for each of `grains`.
pub fn test_each(
    group: &str,
    rule: &str,
    grains: &[Grain],
    body: fn(&TestContext<'_>, Grain) -> Check,
) -> Vec<Test> {
    grains.iter().map(|&grain| test(format!("{group}::{}", grain.name), rule, grain, body)).collect()
}

pub fn allocate<'a>(cx: &'a TestContext<'_>, flags: u64, size: usize, alignment: u32) -> Check<Svm<'a>> {
    let refused = || Failure::new(Kind::Refused, format!("{size} bytes from clSVMAlloc"), "NULL").into();
    cx.svm(flags, size, alignment)?.ok_or_else(refused)
}

enum Memory<'a> {
    Allocated(Svm<'a>),
    System(HostMemory),
}

/// Shared memory, and what it must hold.
pub struct Store<'a> {
    cx: &'a TestContext<'a>,
    memory: Memory<'a>,
    coarse: bool,
    pub expected: Vec<u8>,
}

impl<'a> Store<'a> {
    pub fn random(cx: &'a TestContext<'a>, grain: Grain, size: usize, rng: &mut impl Rng) -> Check<Self> {
        let mut bytes = vec![0; size];
        rng.fill_bytes(&mut bytes);
        let memory = match grain.flags {
            Some(flags) => Memory::Allocated(allocate(cx, flags | CL_MEM_READ_WRITE, size, 0)?),
            None => Memory::System(HostMemory::new(&bytes, 0)),
        };
        let mut store = Self { cx, memory, coarse: grain == Grain::COARSE, expected: bytes.clone() };
        store.write(0, &bytes)?;
        Ok(store)
    }

    pub fn at(&self, offset: usize) -> SvmPointer<'_> {
        match &self.memory {
            Memory::Allocated(svm) => svm.start().plus(offset),
            Memory::System(host) => SvmPointer::from(host).plus(offset),
        }
    }

    /// The allocation, unless it is the system's.
    pub fn svm(&self) -> &Svm<'a> {
        let Memory::Allocated(svm) = &self.memory else { panic!("the memory is the system's") };
        svm
    }

    /// Stores bytes as the host, once the queue is idle.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) -> Check {
        self.expect(offset, bytes);
        self.visit(CL_MAP_WRITE, offset, bytes.len(), |at| at.write(bytes))
    }

    /// Notes what a command will have stored.
    pub fn expect(&mut self, offset: usize, bytes: &[u8]) {
        self.expected[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Checks every byte as the host, once the queue is idle.
    pub fn verify(&self, what: &str) -> Check {
        let size = self.expected.len();
        self.cx.expect_bytes(what, &self.expected, &self.visit(CL_MAP_READ, 0, size, |at| at.read(size))?)
    }

    /// Only coarse-grained memory is mapped.
    fn visit<T>(
        &self,
        flags: u64,
        offset: usize,
        size: usize,
        body: impl FnOnce(SvmPointer<'_>) -> T,
    ) -> Check<T> {
        let (queue, at) = (self.cx.queue(), self.at(offset));
        if !self.coarse {
            queue.finish()?;
            return Ok(body(at));
        }
        queue.svm_map(at, flags, size)?;
        let result = body(at);
        queue.svm_unmap(at)?;
        Ok(result)
    }
}

impl Drop for Store<'_> {
    /// A kernel may still be using the system's memory. The worker reports a queue that fails.
    fn drop(&mut self) {
        let _ = self.cx.queue().finish();
    }
}
