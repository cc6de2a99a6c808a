//! Platforms and the devices that they list.

use super::call::{CallError, call};
use super::query::answer;
use super::{Answer, Ask, Device, Query};
use opencl_sys::{CL_DEVICE_NOT_FOUND, CL_PLATFORM_NOT_FOUND_KHR, cl_platform_id};
use std::ffi::c_void;
use std::ptr::null_mut;

/// A count above this is garbage, and is not allocated.
const MAX_HANDLES: u32 = 4096;

/// An OpenCL platform: one driver.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Platform(pub(super) cl_platform_id);

impl Platform {
    /// Every platform that the loader knows.
    pub fn all() -> Result<Vec<Self>, CallError> {
        let list = |room, list, count| call!(clGetPlatformIDs(room, list, count));
        Ok(handles(CL_PLATFORM_NOT_FOUND_KHR, list)?.into_iter().map(Self).collect())
    }

    /// The devices of a `CL_DEVICE_TYPE_*`. `CL_DEVICE_NOT_FOUND` gives an empty list.
    pub fn devices(&self, kind: u64) -> Result<Vec<Device>, CallError> {
        let list = |room, list, count| call!(clGetDeviceIDs(self.0, kind, room, list, count));
        Ok(handles(CL_DEVICE_NOT_FOUND, list)?.into_iter().map(|id| Device { id, platform: *self }).collect())
    }

    /// `clUnloadPlatformCompiler`.
    pub fn unload_compiler(&self) -> Result<(), CallError> {
        call!(clUnloadPlatformCompiler(self.0))
    }

    /// `clUnloadCompiler`, of OpenCL 1.0.
    pub fn unload_any_compiler() -> Result<(), CallError> {
        call!(clUnloadCompiler())
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.0.addr()
    }
}

impl Query for Platform {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetPlatformInfo(self.0, name))
    }
}

fn handles(
    none: i32,
    list: impl Fn(u32, *mut *mut c_void, *mut u32) -> Result<(), CallError>,
) -> Result<Vec<*mut c_void>, CallError> {
    let mut count = 0;
    match list(0, null_mut(), &raw mut count) {
        Err(error) if error.code == none => return Ok(Vec::new()),
        other => other?,
    }
    let mut handles = vec![null_mut(); count.min(MAX_HANDLES) as usize];
    if !handles.is_empty() {
        list(handles.len() as u32, handles.as_mut_ptr(), null_mut())?;
    }
    handles.retain(|handle| !handle.is_null());
    Ok(handles)
}
