//! `cl_mem_flags`: the valid sets, and what a sub-buffer may have and inherits.

use super::Refusal::{InvalidHostPtr, InvalidValue};
use super::Ruling;
use std::fmt;

bitflags::bitflags! {
    /// The nine core flags of a buffer.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct MemFlags: u64 {
        /// Kernels read and write it; the default.
        const READ_WRITE = 1 << 0;
        /// Kernels only write it.
        const WRITE_ONLY = 1 << 1;
        /// Kernels only read it.
        const READ_ONLY = 1 << 2;
        /// The application's memory is its storage.
        const USE_HOST_PTR = 1 << 3;
        /// It lies in memory that the host can reach.
        const ALLOC_HOST_PTR = 1 << 4;
        /// It starts as a copy of the application's memory.
        const COPY_HOST_PTR = 1 << 5;
        /// The host only writes it.
        const HOST_WRITE_ONLY = 1 << 7;
        /// The host only reads it.
        const HOST_READ_ONLY = 1 << 8;
        /// The host neither reads nor writes it.
        const HOST_NO_ACCESS = 1 << 9;
    }
}

impl MemFlags {
    /// The flags that limit kernels.
    pub const KERNEL_ACCESS: Self = Self::READ_WRITE.union(Self::WRITE_ONLY).union(Self::READ_ONLY);
    /// The flags that say where the bytes lie and come from.
    pub const PLACEMENT: Self = Self::USE_HOST_PTR.union(Self::ALLOC_HOST_PTR).union(Self::COPY_HOST_PTR);
    /// The flags that limit the host, from OpenCL 1.2 on.
    pub const HOST_ACCESS: Self =
        Self::HOST_WRITE_ONLY.union(Self::HOST_READ_ONLY).union(Self::HOST_NO_ACCESS);

    /// All 512 sets.
    pub fn every_set() -> impl Iterator<Item = Self> {
        (0..=Self::all().bits()).filter_map(Self::from_bits)
    }

    /// Whether no two of its flags exclude each other.
    pub fn is_valid(self) -> bool {
        let at_most_one = |group: Self| (self & group).bits().count_ones() <= 1;
        at_most_one(Self::KERNEL_ACCESS)
            && at_most_one(Self::HOST_ACCESS)
            && at_most_one(Self::USE_HOST_PTR | Self::ALLOC_HOST_PTR)
            && at_most_one(Self::USE_HOST_PTR | Self::COPY_HOST_PTR)
    }

    /// Whether `host_ptr` must be given.
    pub fn takes_host_ptr(self) -> bool {
        self.intersects(Self::USE_HOST_PTR | Self::COPY_HOST_PTR)
    }

    /// Whether the host may read or map for reading.
    pub fn host_reads(self) -> bool {
        !self.intersects(Self::HOST_WRITE_ONLY | Self::HOST_NO_ACCESS)
    }

    /// Whether the host may write or map for writing.
    pub fn host_writes(self) -> bool {
        !self.intersects(Self::HOST_READ_ONLY | Self::HOST_NO_ACCESS)
    }

    /// Whether a kernel may read.
    pub fn kernel_reads(self) -> bool {
        !self.contains(Self::WRITE_ONLY)
    }

    /// Whether a kernel may write.
    pub fn kernel_writes(self) -> bool {
        !self.contains(Self::READ_ONLY)
    }

    /// `clCreateBuffer` with these flags and a valid size.
    pub fn creation(self, host_ptr: bool) -> Ruling {
        Ruling::unless([
            (!self.is_valid(), InvalidValue),
            (self.takes_host_ptr() != host_ptr, InvalidHostPtr),
        ])
    }

    /// `clCreateSubBuffer` with `asked` and a valid region, on a buffer that has these flags.
    pub fn sub_buffer_creation(self, asked: Self) -> Ruling {
        let forbidden = [
            (Self::WRITE_ONLY, Self::READ_WRITE | Self::READ_ONLY),
            (Self::READ_ONLY, Self::READ_WRITE | Self::WRITE_ONLY),
            (Self::HOST_WRITE_ONLY, Self::HOST_READ_ONLY),
            (Self::HOST_READ_ONLY, Self::HOST_WRITE_ONLY),
            (Self::HOST_NO_ACCESS, Self::HOST_READ_ONLY | Self::HOST_WRITE_ONLY),
            (Self::empty(), Self::PLACEMENT),
        ];
        match Ruling::unless(
            forbidden.map(|(parent, child)| (self.contains(parent) && asked.intersects(child), InvalidValue)),
        ) {
            // Unlike clCreateBuffer, it lists no error for flags that exclude each other.
            Ruling::Valid if !asked.is_valid() => Ruling::Undefined,
            ruling => ruling,
        }
    }

    /// The flags of a sub-buffer made with `asked`: each group that it leaves out is inherited.
    pub fn inherited_by(self, asked: Self) -> Self {
        let groups = [Self::KERNEL_ACCESS, Self::PLACEMENT, Self::HOST_ACCESS];
        groups
            .into_iter()
            .filter(|&group| !asked.intersects(group))
            .fold(asked, |flags, group| flags | (self & group))
    }

    /// Whether `CL_MEM_FLAGS` may answer `reported`: the default kernel access may be spelled out.
    pub fn may_be_reported_as(self, reported: Self) -> bool {
        reported == self || (!self.intersects(Self::KERNEL_ACCESS) && reported == self | Self::READ_WRITE)
    }
}

impl fmt::Display for MemFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { f.write_str("0") } else { bitflags::parser::to_writer(self, f) }
    }
}

#[cfg(test)]
mod tests {
    use super::MemFlags as F;
    use super::*;

    fn valid() -> impl Iterator<Item = F> {
        F::every_set().filter(|flags| flags.is_valid())
    }

    #[test]
    fn eighty_of_512_sets_are_valid_and_twenty_before_1_2() {
        assert_eq!(F::every_set().count(), 512);
        assert_eq!(valid().count(), 80);
        assert_eq!(valid().filter(|flags| !flags.intersects(F::HOST_ACCESS)).count(), 20);
    }

    #[test]
    fn creation_gives_every_error_that_applies() {
        assert_eq!((F::ALLOC_HOST_PTR | F::COPY_HOST_PTR).creation(true), Ruling::Valid);
        assert_eq!(F::ALLOC_HOST_PTR.creation(true), Ruling::Refused(vec![InvalidHostPtr]));
        assert_eq!((F::USE_HOST_PTR | F::COPY_HOST_PTR).creation(true), Ruling::Refused(vec![InvalidValue]));
        assert_eq!(F::all().creation(false), Ruling::Refused(vec![InvalidValue, InvalidHostPtr]));
    }

    #[test]
    fn a_sub_buffer_is_valid_exactly_where_it_gains_no_access() {
        let rights =
            |flags: F| [flags.host_reads(), flags.host_writes(), flags.kernel_reads(), flags.kernel_writes()];
        for parent in valid() {
            for asked in valid().filter(|asked| !asked.intersects(F::PLACEMENT)) {
                let child = parent.inherited_by(asked);
                let gains = rights(child).iter().zip(rights(parent)).any(|(&child, parent)| child && !parent);
                assert_eq!(parent.sub_buffer_creation(asked) == Ruling::Valid, !gains, "{parent}, {asked}");
                assert!(child.is_valid() && child & F::PLACEMENT == parent & F::PLACEMENT);
            }
        }
        assert_eq!(F::empty().sub_buffer_creation(F::READ_ONLY | F::WRITE_ONLY), Ruling::Undefined);
        assert_eq!(F::USE_HOST_PTR.sub_buffer_creation(F::USE_HOST_PTR), Ruling::Refused(vec![InvalidValue]));
    }

    #[test]
    fn flags_read_as_in_the_specification() {
        assert_eq!((F::READ_WRITE | F::HOST_NO_ACCESS).to_string(), "READ_WRITE | HOST_NO_ACCESS");
        assert_eq!(F::empty().to_string(), "0");
    }
}
