//! The two functions by which the loader takes on a layer (`cl_loader_layers`).

use std::ffi::c_void;
use std::sync::OnceLock;

use opencl_sys::cl_icd::cl_icd_dispatch;
use opencl_sys::cl_layer::{CL_LAYER_API_VERSION, CL_LAYER_API_VERSION_100, CL_LAYER_NAME};
use opencl_sys::{CL_INVALID_VALUE, CL_SUCCESS, cl_int, cl_uint};

use super::query::Destination;
use super::{calls, host};
use crate::selection;

const ENTRIES: usize = size_of::<cl_icd_dispatch>() / size_of::<usize>();

struct Dispatch(cl_icd_dispatch);
// SAFETY: the table holds only addresses of functions, and never changes.
unsafe impl Send for Dispatch {}
// SAFETY: as for `Send`.
unsafe impl Sync for Dispatch {}

static DRIVER: OnceLock<Dispatch> = OnceLock::new();
static LAYER: OnceLock<Dispatch> = OnceLock::new();

/// The entry points beneath this layer.
pub fn driver() -> &'static cl_icd_dispatch {
    &DRIVER.get().expect("the loader calls clInitLayer first").0
}

#[unsafe(no_mangle)]
extern "C" fn clGetLayerInfo(
    param: cl_uint,
    size: usize,
    value: *mut c_void,
    size_ret: *mut usize,
) -> cl_int {
    let to = Destination { size, value, size_ret };
    let result = match param {
        CL_LAYER_API_VERSION => to.reply(&CL_LAYER_API_VERSION_100.to_ne_bytes()),
        CL_LAYER_NAME => to.reply(b"clproof-faults\0"),
        _ => Err(CL_INVALID_VALUE),
    };
    result.err().unwrap_or(CL_SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn clInitLayer(
    entries: cl_uint,
    target: *const cl_icd_dispatch,
    entries_ret: *mut cl_uint,
    layer_ret: *mut *const cl_icd_dispatch,
) -> cl_int {
    if target.is_null() || entries_ret.is_null() || layer_ret.is_null() {
        return CL_INVALID_VALUE;
    }
    selection::read_environment();
    let entries = ENTRIES.min(entries as usize);
    let mut words = host::load_all(target.cast::<usize>(), entries);
    words.resize(ENTRIES, 0);
    // SAFETY: the table is `ENTRIES` optional function pointers, and those that an older loader lacks are null.
    let mut table = unsafe { words.as_ptr().cast::<cl_icd_dispatch>().read() };
    DRIVER.get_or_init(|| Dispatch(table));
    calls::install(&mut table);
    host::store(entries_ret, entries as cl_uint);
    host::store(layer_ret, &raw const LAYER.get_or_init(|| Dispatch(table)).0);
    CL_SUCCESS
}
