//! An account of the memory that live buffers hold.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Mutex;

use opencl_sys::cl_mem;

use crate::abi::calls::OnDestruction;
use crate::commands::own;
use crate::objects::size;

static SIZES: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

extern "C" fn strike_out(buffer: cl_mem, _: *mut c_void) {
    SIZES.lock().unwrap().remove(&buffer.addr());
}

/// Counts a buffer until it is destroyed.
pub fn enter(buffer: cl_mem) {
    let size = size(buffer);
    if SIZES.lock().unwrap().insert(buffer.addr(), size).is_none() {
        own(OnDestruction { buffer, callback: Some(strike_out), user_data: null_mut() });
    }
}

/// Whether a buffer is counted.
pub fn holds(buffer: cl_mem) -> bool {
    SIZES.lock().unwrap().contains_key(&buffer.addr())
}

/// The bytes of all counted buffers.
pub fn total() -> usize {
    SIZES.lock().unwrap().values().sum()
}
