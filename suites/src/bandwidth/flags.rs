//! The flags of the loop's buffers, by BufferBandwidth's numbers, and the sets that cannot work.

use crate::support::footprint::allocated;
use crate::support::speed::Bench;
use clproof_harness::cl::{Buffer, HostMemory, Version};
use clproof_harness::{Check, Need, skip};
use clproof_reference::buffers::MemFlags;
use std::fmt;

/// `CL_MEM_USE_PERSISTENT_MEM_AMD`, and the extension that has it.
const PERSISTENT: u64 = 1 << 6;
pub(super) const PERSISTENT_EXTENSION: &str = "cl_amd_device_memory_flags";

const BY_NUMBER: [u64; 10] = [
    MemFlags::READ_ONLY.bits(),
    MemFlags::WRITE_ONLY.bits(),
    MemFlags::READ_WRITE.bits(),
    MemFlags::USE_HOST_PTR.bits(),
    MemFlags::COPY_HOST_PTR.bits(),
    MemFlags::ALLOC_HOST_PTR.bits(),
    PERSISTENT,
    MemFlags::HOST_WRITE_ONLY.bits(),
    MemFlags::HOST_READ_ONLY.bits(),
    MemFlags::HOST_NO_ACCESS.bits(),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Flags(u64);

/// What the loop does with a buffer.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Uses {
    pub kernel_reads: bool,
    pub kernel_writes: bool,
    pub host_reads: bool,
    pub host_writes: bool,
}

impl Flags {
    /// Each number is from 0 to 9.
    pub fn numbered(numbers: &[u8]) -> Self {
        Self(numbers.iter().fold(0, |bits, &number| bits | BY_NUMBER[usize::from(number)]))
    }

    fn core(self) -> MemFlags {
        MemFlags::from_bits_truncate(self.0)
    }

    /// Why a buffer with these flags cannot serve, on any device.
    pub fn objection(self, uses: Uses) -> Option<&'static str> {
        let core = self.core();
        let several = |group: MemFlags| (core & group).bits().count_ones() > 1;
        let placed = core.intersects(MemFlags::USE_HOST_PTR | MemFlags::ALLOC_HOST_PTR);
        let objections = [
            (several(MemFlags::KERNEL_ACCESS), "READ_ONLY, WRITE_ONLY and READ_WRITE exclude each other"),
            (
                several(MemFlags::HOST_ACCESS),
                "HOST_WRITE_ONLY, HOST_READ_ONLY and HOST_NO_ACCESS exclude each other",
            ),
            (!core.is_valid(), "USE_HOST_PTR excludes ALLOC_HOST_PTR and COPY_HOST_PTR"),
            (
                self.0 & PERSISTENT != 0 && placed,
                "USE_PERSISTENT_MEM_AMD excludes USE_HOST_PTR and ALLOC_HOST_PTR",
            ),
            (
                uses.kernel_reads && !core.kernel_reads(),
                "a kernel reads this buffer, which WRITE_ONLY forbids",
            ),
            (
                uses.kernel_writes && !core.kernel_writes(),
                "a kernel writes this buffer, which READ_ONLY forbids",
            ),
            (
                uses.host_reads && !core.host_reads(),
                "the host reads this buffer, or maps it for reading, which its flags forbid",
            ),
            (
                uses.host_writes && !core.host_writes(),
                "the host writes this buffer, or maps it for writing, which its flags forbid",
            ),
        ];
        objections.into_iter().find(|(holds, _)| *holds).map(|(_, objection)| objection)
    }

    /// A buffer with these flags; a skip if the device lacks one of them.
    pub fn buffer(self, bench: &Bench<'_>, bytes: usize) -> Check<Buffer> {
        let device = bench.capabilities;
        if self.0 & PERSISTENT != 0 && !device.has(Need::Extension(PERSISTENT_EXTENSION))? {
            return skip(format!(
                "USE_PERSISTENT_MEM_AMD needs {PERSISTENT_EXTENSION}, which the device lacks"
            ));
        } else if self.core().intersects(MemFlags::HOST_ACCESS) && device.version()? < Version(1, 2) {
            return skip(format!("{} needs OpenCL 1.2", self.core() & MemFlags::HOST_ACCESS));
        }
        // It starts on a page, since drivers copy from memory that does not.
        let host = self.core().takes_host_ptr().then(|| HostMemory::new(&vec![0xa5; bytes], 0));
        allocated(bench.create_buffer(self.0, bytes, host.as_ref()))
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 & PERSISTENT != 0, self.core()) {
            (false, core) => write!(f, "{core}"),
            (true, core) if core.is_empty() => write!(f, "USE_PERSISTENT_MEM_AMD"),
            (true, core) => write!(f, "{core} | USE_PERSISTENT_MEM_AMD"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_mean_what_they_do_in_buffer_bandwidth() {
        let names: Vec<_> = (0..10).map(|number| Flags::numbered(&[number]).to_string()).collect();
        assert_eq!(
            names.join(" "),
            "READ_ONLY WRITE_ONLY READ_WRITE USE_HOST_PTR COPY_HOST_PTR ALLOC_HOST_PTR USE_PERSISTENT_MEM_AMD \
             HOST_WRITE_ONLY HOST_READ_ONLY HOST_NO_ACCESS"
        );
    }

    #[test]
    fn an_unused_buffer_may_have_exactly_the_valid_sets() {
        for flags in MemFlags::every_set() {
            assert_eq!(Flags(flags.bits()).objection(Uses::default()).is_none(), flags.is_valid(), "{flags}");
        }
    }
}
