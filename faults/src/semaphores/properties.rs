//! The property list of `clCreateSemaphoreWithPropertiesKHR`, and its errors.

use std::collections::BTreeMap;
use std::os::fd::RawFd;

use opencl_sys::*;

use crate::abi::calls::{ContextInfo, Outcome};
use crate::abi::host::load;
use crate::objects::handle;

const TYPE: u64 = CL_SEMAPHORE_TYPE_KHR as u64;
const DEVICES: u64 = CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR as u64;
const EXPORT_TYPES: u64 = CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR;
const OPAQUE_FD: u64 = CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR as u64;

/// A valid list.
pub struct Properties {
    /// As the application gave it, with its closing zero.
    pub list: Vec<u64>,
    pub device: Option<usize>,
    pub exportable: bool,
    pub import: Option<RawFd>,
}

impl Properties {
    /// Reads and checks the list at `from`.
    pub fn read(context: cl_context, from: *const cl_semaphore_properties_khr) -> Outcome<Self> {
        let mut list = vec![];
        let mut next = || load(from.wrapping_add(list.len())).inspect(|&word| list.push(word));
        let mut values = BTreeMap::new();
        while let Some(name) = next().filter(|&name| name != 0) {
            let value = match name {
                TYPE | OPAQUE_FD => Vec::from_iter(next()),
                DEVICES | EXPORT_TYPES => {
                    std::iter::from_fn(&mut next).take_while(|&word| word != 0).collect()
                }
                _ => return Err(CL_INVALID_PROPERTY),
            };
            if values.insert(name, value).is_some() {
                return Err(CL_INVALID_PROPERTY);
            }
        }
        let value = |name| values.get(&name).map(Vec::as_slice);

        if value(TYPE).ok_or(CL_INVALID_VALUE)? != [CL_SEMAPHORE_TYPE_BINARY_KHR.into()] {
            return Err(CL_INVALID_PROPERTY);
        }
        let devices = ContextInfo::ask(context, CL_CONTEXT_DEVICES);
        let devices = Vec::from_iter(devices.chunks(size_of::<usize>()).map(|device| handle(device).addr()));
        let device = match value(DEVICES) {
            None if devices.len() > 1 => return Err(CL_INVALID_PROPERTY),
            None => None,
            Some(&[device]) if devices.contains(&(device as usize)) => Some(device as usize),
            Some(_) => return Err(CL_INVALID_DEVICE),
        };
        let import = value(OPAQUE_FD).map(|descriptor| descriptor[0] as RawFd);
        let exportable = match value(EXPORT_TYPES) {
            Some(_) if import.is_some() => return Err(CL_INVALID_OPERATION),
            None | Some([]) => false,
            Some([OPAQUE_FD]) => true,
            Some([_]) => return Err(CL_INVALID_PROPERTY),
            Some(_) => return Err(CL_INVALID_VALUE),
        };
        Ok(Self { list, device, exportable, import })
    }
}
