//! `--driver` under a loader that always lists the registered drivers too.
#![allow(unsafe_code)]

use super::{CallError, Platform};
use crate::host::system::{DRIVER_CHOICE, DriverChoice};
use dlopen2::raw::Library;
use opencl_sys::{CL_SUCCESS, cl_platform_id};
use std::ffi::{OsStr, c_char};
use std::mem::ManuallyDrop;
use std::ptr::null_mut;

/// The variable by which the parent names the library.
pub(crate) const NAMED_DRIVER: &str = "CLPROOF_NAMED_DRIVER";

const MAX_PLATFORMS: usize = 64;

type PlatformIds = unsafe extern "C" fn(u32, *mut cl_platform_id, *mut u32) -> i32;
type FunctionAddress = unsafe extern "C" fn(*const c_char) -> Option<PlatformIds>;

impl Platform {
    /// Those that this worker is meant to use.
    pub(crate) fn chosen() -> Result<Vec<Self>, CallError> {
        let mut platforms = Self::all()?;
        if let Some(library) =
            std::env::var_os(NAMED_DRIVER).filter(|_| DRIVER_CHOICE == DriverChoice::Filter)
        {
            let own = platforms_of(&library).unwrap_or([null_mut(); _]);
            platforms.retain(|platform| own.contains(&platform.0));
        }
        Ok(platforms)
    }
}

/// Asks the driver as a loader does, by `cl_khr_icd`. The places after its last platform are NULL.
fn platforms_of(library: &OsStr) -> Option<[cl_platform_id; MAX_PLATFORMS]> {
    let (library, mut own) = (ManuallyDrop::new(Library::open(library).ok()?), [null_mut(); _]);
    // SAFETY: the types are the specification's, the library stays loaded, and the list has the room that is given.
    let code = unsafe {
        let address_of = library.symbol::<FunctionAddress>("clGetExtensionFunctionAddress").ok()?;
        address_of(c"clIcdGetPlatformIDsKHR".as_ptr())?(MAX_PLATFORMS as u32, own.as_mut_ptr(), null_mut())
    };
    (code == CL_SUCCESS).then_some(own)
}
