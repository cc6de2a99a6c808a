//! Makes an assembled loop executable, and calls it.
#![allow(unsafe_code)]

use crate::instruction::Lane;
use crate::plan::{Plan, WINDOW};
use crate::{Error, arch, combination};
use memmap2::{Mmap, MmapMut};
use std::mem::offset_of;

/// What a loop loads its registers from, and stores them to at its end.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Registers {
    pub vectors: [[u8; 64]; Self::VECTORS],
    pub general: [u64; 16],
    rounds: u64,
    from: u64,
    to: u64,
}

impl Registers {
    pub const VECTORS: usize = 32;
    pub const ROUNDS: usize = offset_of!(Self, rounds);
    pub const FROM: usize = offset_of!(Self, from);
    pub const TO: usize = offset_of!(Self, to);

    pub fn seeded(seeds: &[u64]) -> Self {
        let mut vectors = [[0; 64]; Self::VECTORS];
        for (vector, seed) in vectors.iter_mut().zip(seeds) {
            vector.copy_from_slice(&seed.to_le_bytes().repeat(8));
        }
        Self { vectors, general: [Lane::I64.seed(); 16], rounds: 0, from: 0, to: 0 }
    }

    pub fn vector_offset(register: usize) -> usize {
        offset_of!(Self, vectors) + 64 * register
    }

    pub fn general_offset(register: usize) -> usize {
        offset_of!(Self, general) + 8 * register
    }
}

/// Memory for a loop's loads or stores, which never straddle a cache line.
#[derive(Clone)]
#[repr(C, align(512))]
pub(crate) struct Window(pub [u8; WINDOW]);

/// The assembler for x86-64 follows the convention of System V, on Windows too.
#[cfg(target_arch = "x86_64")]
type Function = extern "sysv64" fn(*mut Registers, usize);
#[cfg(not(target_arch = "x86_64"))]
type Function = extern "C" fn(*mut Registers, usize);

/// A loop that this processor can run.
pub(crate) struct Code {
    pages: Mmap,
    stride: usize,
}

impl Code {
    pub fn new(plan: &Plan) -> Result<Self, Error> {
        plan.steps.iter().try_for_each(|step| combination::check(step.instruction))?;
        let bytes = (arch::host()?.assemble)(plan);
        let mut pages = MmapMut::map_anon(bytes.len()).map_err(Error::system("allocate pages for code"))?;
        pages.copy_from_slice(&bytes);
        // This takes away the right to write as it gives the right to execute.
        let pages = pages.make_exec().map_err(Error::system("make generated code executable"))?;
        synchronize_caches(&pages);
        Ok(Self { pages, stride: plan.stride })
    }

    /// Runs the body `rounds` times, and all that `passes` times, each from the start of `from`.
    pub fn run(&self, registers: &mut Registers, from: &[u8], to: &mut Window, rounds: usize, passes: usize) {
        assert!(rounds > 0 && passes > 0, "the loops test their counts at the end");
        assert!(from.len() >= self.stride.saturating_mul(rounds).max(WINDOW), "the loads would leave `from`");
        registers.rounds = rounds as u64;
        registers.from = from.as_ptr().expose_provenance() as u64;
        registers.to = to.0.as_mut_ptr().expose_provenance() as u64;
        // SAFETY: the pages hold a whole function of this signature, made by this architecture's assembler
        // from instructions that the processor has. It keeps the registers that the C convention preserves,
        // and touches only `registers`, `to` and as much of `from` as was checked above.
        unsafe {
            let function: Function = std::mem::transmute(self.pages.as_ptr());
            function(registers, passes);
        }
    }

    #[cfg(test)]
    pub fn address(&self) -> usize {
        self.pages.as_ptr().addr()
    }
}

/// ARM's instruction cache does not see stores. `__clear_cache` would do, but Rust does not link it on Android.
#[cfg(target_arch = "aarch64")]
fn synchronize_caches(code: &[u8]) {
    for word in code.chunks(4) {
        // SAFETY: these only write back and drop the cache lines of a mapped address.
        unsafe {
            std::arch::asm!("dc cvau, {0}", "dsb ish", "ic ivau, {0}", "dsb ish", "isb", in(reg) word.as_ptr());
        }
    }
}

#[cfg(target_arch = "arm")]
fn synchronize_caches(code: &[u8]) {
    const ARM_NR_CACHEFLUSH: libc::c_long = 0xf_0002;
    let range = code.as_ptr_range();
    // SAFETY: the call only writes back and drops the cache lines of a mapped range.
    unsafe { libc::syscall(ARM_NR_CACHEFLUSH, range.start, range.end, 0) };
}

#[cfg(not(any(target_arch = "aarch64", target_arch = "arm")))]
fn synchronize_caches(_: &[u8]) {}

#[cfg(target_arch = "arm")]
unsafe extern "C" {
    /// An entry of the kernel's auxiliary vector, or 0. The `libc` crate lacks it on 32-bit Android.
    pub(crate) safe fn getauxval(entry: libc::c_ulong) -> libc::c_ulong;
}
