//! The two device queries that answer with pointers to strings.
#![allow(unsafe_code)]

use super::{CallError, Device, Query};
use std::ffi::{CStr, CString};

/// `CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS` and `CL_DEVICE_SPIRV_EXTENSIONS`.
const QUERIES: [u32; 2] = [0x12b9, 0x12ba];

impl Device {
    /// The strings of `CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS` or `CL_DEVICE_SPIRV_EXTENSIONS`.
    ///
    /// # Panics
    /// If `name` is any other query.
    pub fn spirv_names(&self, name: u32) -> Result<Vec<CString>, CallError> {
        assert!(QUERIES.contains(&name), "query {name:#x} does not answer with pointers to strings");
        let string = |address: usize| {
            if address == 0 {
                return Err(CallError::malformed(
                    "clGetDeviceInfo",
                    format!("query {name:#x} lists a NULL string"),
                ));
            }
            // SAFETY: both queries give pointers to null-terminated strings that the driver keeps.
            Ok(unsafe { CStr::from_ptr(std::ptr::with_exposed_provenance(address)) }.to_owned())
        };
        self.array::<usize>(name)?.into_iter().map(string).collect()
    }
}
