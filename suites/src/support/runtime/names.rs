//! The specification's names for the values that calls take and give.

use clproof_harness::cl::code_name;
use clproof_harness::{Check, Failure, Kind, TestContext};
use std::fmt::Display;

/// The values of an enumeration, or the bits of a bit-field.
#[derive(Clone, Copy)]
pub struct Names {
    names: &'static [(&'static str, i128)],
    are_bits: bool,
}

macro_rules! names {
    ($($table:ident: $are_bits:ident [$($name:ident)*])*) => {$(
        pub const $table: Names =
            Names { names: &[$((stringify!($name), opencl_sys::$name as i128)),*], are_bits: $are_bits };
    )*};
}

const VALUES: bool = false;
const BITS: bool = true;

names! {
    BOOLEANS: VALUES [CL_FALSE CL_TRUE]
    STATUSES: VALUES [CL_QUEUED CL_SUBMITTED CL_RUNNING CL_COMPLETE]
    COMMAND_TYPES: VALUES [
        CL_COMMAND_NDRANGE_KERNEL CL_COMMAND_TASK CL_COMMAND_NATIVE_KERNEL CL_COMMAND_READ_BUFFER
        CL_COMMAND_WRITE_BUFFER CL_COMMAND_COPY_BUFFER CL_COMMAND_READ_IMAGE CL_COMMAND_WRITE_IMAGE
        CL_COMMAND_COPY_IMAGE CL_COMMAND_COPY_IMAGE_TO_BUFFER CL_COMMAND_COPY_BUFFER_TO_IMAGE
        CL_COMMAND_MAP_BUFFER CL_COMMAND_MAP_IMAGE CL_COMMAND_UNMAP_MEM_OBJECT CL_COMMAND_MARKER
        CL_COMMAND_READ_BUFFER_RECT CL_COMMAND_WRITE_BUFFER_RECT CL_COMMAND_COPY_BUFFER_RECT CL_COMMAND_USER
        CL_COMMAND_BARRIER CL_COMMAND_MIGRATE_MEM_OBJECTS CL_COMMAND_FILL_BUFFER CL_COMMAND_FILL_IMAGE
        CL_COMMAND_SVM_FREE CL_COMMAND_SVM_MEMCPY CL_COMMAND_SVM_MEMFILL CL_COMMAND_SVM_MAP
        CL_COMMAND_SVM_UNMAP CL_COMMAND_SVM_MIGRATE_MEM
    ]
    QUEUE_PROPERTIES: BITS [
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE CL_QUEUE_PROFILING_ENABLE CL_QUEUE_ON_DEVICE
        CL_QUEUE_ON_DEVICE_DEFAULT
    ]
    AFFINITY_DOMAINS: BITS [
        CL_DEVICE_AFFINITY_DOMAIN_NUMA CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE
        CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE
        CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE
    ]
    MEMORY_TYPES: VALUES [
        CL_MEM_OBJECT_BUFFER CL_MEM_OBJECT_IMAGE1D CL_MEM_OBJECT_IMAGE1D_ARRAY CL_MEM_OBJECT_IMAGE1D_BUFFER
        CL_MEM_OBJECT_IMAGE2D CL_MEM_OBJECT_IMAGE2D_ARRAY CL_MEM_OBJECT_IMAGE3D CL_MEM_OBJECT_PIPE
    ]
    MAP_FLAGS: BITS [CL_MAP_READ CL_MAP_WRITE CL_MAP_WRITE_INVALIDATE_REGION]
    MIGRATION_FLAGS: BITS [CL_MIGRATE_MEM_OBJECT_HOST CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED]
    SAMPLER_MODES: VALUES [
        CL_ADDRESS_NONE CL_ADDRESS_CLAMP_TO_EDGE CL_ADDRESS_CLAMP CL_ADDRESS_REPEAT CL_ADDRESS_MIRRORED_REPEAT
        CL_FILTER_NEAREST CL_FILTER_LINEAR
    ]
    SAMPLER_PROPERTIES: VALUES [CL_SAMPLER_NORMALIZED_COORDS CL_SAMPLER_ADDRESSING_MODE CL_SAMPLER_FILTER_MODE]
    BUILD_STATUSES: VALUES [CL_BUILD_SUCCESS CL_BUILD_NONE CL_BUILD_ERROR CL_BUILD_IN_PROGRESS]
    BINARY_TYPES: VALUES [
        CL_PROGRAM_BINARY_TYPE_NONE CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT CL_PROGRAM_BINARY_TYPE_LIBRARY
        CL_PROGRAM_BINARY_TYPE_EXECUTABLE
    ]
    ARGUMENT_QUALIFIERS: VALUES [
        CL_KERNEL_ARG_ADDRESS_GLOBAL CL_KERNEL_ARG_ADDRESS_LOCAL CL_KERNEL_ARG_ADDRESS_CONSTANT
        CL_KERNEL_ARG_ADDRESS_PRIVATE CL_KERNEL_ARG_ACCESS_READ_ONLY CL_KERNEL_ARG_ACCESS_WRITE_ONLY
        CL_KERNEL_ARG_ACCESS_READ_WRITE CL_KERNEL_ARG_ACCESS_NONE
    ]
    TYPE_QUALIFIERS: BITS [
        CL_KERNEL_ARG_TYPE_CONST CL_KERNEL_ARG_TYPE_RESTRICT CL_KERNEL_ARG_TYPE_VOLATILE CL_KERNEL_ARG_TYPE_PIPE
    ]
}

impl Names {
    /// A value's name, or the names of its bits. What has no name stays a number.
    pub fn of(self, value: impl Into<i128>) -> String {
        let value = value.into();
        let is_in = |own: i128| if self.are_bits { value & own != 0 } else { value == own };
        let named: Vec<_> = self.names.iter().filter(|(_, own)| is_in(*own)).collect();
        let mut words: Vec<_> = named.iter().map(|(name, _)| (*name).to_owned()).collect();
        match named.iter().fold(value, |rest, (_, own)| rest & !own) {
            0 if !words.is_empty() => {}
            rest @ ..=0 => words.push(rest.to_string()),
            rest => words.push(format!("{rest:#x}")),
        }
        words.join(" | ")
    }

    /// As `TestContext::expect_eq`, with names in a failure.
    pub fn expect<T: Into<i128>>(
        self,
        cx: &TestContext,
        what: impl Display,
        expected: T,
        actual: T,
    ) -> Check {
        let (expected, actual) = (expected.into(), actual.into());
        cx.ensure(expected == actual, || {
            Failure::new(Kind::WrongFact, self.of(expected), self.of(actual)).input(what)
        })
    }
}

/// An event's status, which is an error code if its command was terminated.
pub fn status_name(status: i32) -> String {
    if status < 0 { format!("the status {status} ({})", code_name(status)) } else { STATUSES.of(status) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_name_stays_a_number() {
        assert_eq!(COMMAND_TYPES.of(4593), "CL_COMMAND_TASK");
        assert_eq!([BUILD_STATUSES.of(0), BUILD_STATUSES.of(-2)], ["CL_BUILD_SUCCESS", "CL_BUILD_ERROR"]);
        assert_eq!([BUILD_STATUSES.of(-9), COMMAND_TYPES.of(0x4000)], ["-9", "0x4000"]);
        assert_eq!([MAP_FLAGS.of(0), MAP_FLAGS.of(0x103)], ["0", "CL_MAP_READ | CL_MAP_WRITE | 0x100"]);
        assert_eq!(status_name(-5), "the status -5 (CL_OUT_OF_RESOURCES)");
    }
}
