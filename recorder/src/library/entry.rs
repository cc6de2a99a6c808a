//! The two ways into an application, neither of which depends on how it finds its loader.
//!
//! A loader with `cl_loader_layers` takes the library as a layer. Any other, such as CUDA's, takes it as a driver,
//! which has no platform but puts its hooks into the dispatch tables of the real ones.
#![allow(unsafe_code, non_snake_case)]

use super::dispatch::{CL_INVALID_VALUE, CL_PLATFORM_VERSION, CL_SUCCESS, Driver, ENTRIES, Text};
use super::{Handle, hooks};
use crate::message::DRIVERS;
use std::ffi::{CStr, CString, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::OnceLock;

const CL_LAYER_API_VERSION: u32 = 0x4240;
const CL_LAYER_API_VERSION_100: u32 = 100;
const CL_PLATFORM_NOT_FOUND_KHR: i32 = -1001;
const LIST_PLATFORMS: &CStr = c"clIcdGetPlatformIDsKHR";

/// How many entries the table of each version has at least.
const LENGTHS: [(&str, usize); 6] =
    [("1.0", 75), ("1.1", 89), ("1.2", 109), ("2.0", 136), ("2.1", 144), ("2.2", 146)];

const RTLD_NOW: c_int = 2;
const PROT_READ_WRITE: c_int = 3;

unsafe extern "C" {
    fn dlopen(path: Text, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: Text) -> *mut c_void;
    fn mprotect(start: usize, length: usize, access: c_int) -> c_int;
    safe fn getpagesize() -> c_int;
}

/// A driver's table, and what it held.
struct Patched {
    table: usize,
    original: Driver,
}

static BELOW_LAYER: OnceLock<Driver> = OnceLock::new();
static PATCHED: OnceLock<Vec<Patched>> = OnceLock::new();

/// The entry points to pass a call about this object on to.
pub fn driver_of(object: Handle) -> &'static Driver {
    BELOW_LAYER.get().unwrap_or_else(|| {
        // SAFETY: the loader has just read the same word, to find the hook.
        let table = unsafe { (object as *const usize).read() };
        let all = PATCHED.get().expect("the hooks are put in afterwards");
        &all.iter().find(|patched| patched.table == table).unwrap_or(&all[0]).original
    })
}

/// # Safety
/// The table must have so many entries.
unsafe fn copy_of(table: *const usize, length: usize) -> Driver {
    // SAFETY: the caller vouches for the length.
    Driver(std::array::from_fn(|at| if at < length { unsafe { table.add(at).read() } } else { 0 }))
}

#[cfg_attr(as_library, unsafe(no_mangle))]
unsafe extern "C" fn clGetLayerInfo(name: u32, size: usize, value: *mut u32, size_ret: *mut usize) -> i32 {
    if name != CL_LAYER_API_VERSION || (!value.is_null() && size < size_of::<u32>()) {
        return CL_INVALID_VALUE;
    }
    // SAFETY: each pointer is null or has room.
    unsafe {
        value.as_mut().into_iter().for_each(|value| *value = CL_LAYER_API_VERSION_100);
        size_ret.as_mut().into_iter().for_each(|size| *size = size_of::<u32>());
    }
    CL_SUCCESS
}

#[cfg_attr(as_library, unsafe(no_mangle))]
unsafe extern "C" fn clInitLayer(
    length: u32,
    below: *const usize,
    length_ret: *mut u32,
    own: *mut *const usize,
) -> i32 {
    // A process may have two loaders, such as Python's and the system's. The first has the layer.
    // SAFETY: the loader gives its table's length.
    if BELOW_LAYER.set(unsafe { copy_of(below, length as usize) }).is_err() {
        return CL_INVALID_VALUE;
    }
    PATCHED.get().into_iter().flatten().for_each(|patched| patched.fill(|original, _| original));
    // The loader takes an entry that is null from below.
    let table = Box::leak(Box::new([0; ENTRIES]));
    hooks::all().into_iter().for_each(|(place, hook)| table[place] = hook);
    // SAFETY: the loader gives room for both.
    unsafe { (*length_ret, *own) = (length.min(ENTRIES as u32), table.as_ptr()) };
    CL_SUCCESS
}

/// Newer loaders take only a layer that has this and [`clDeinitLayer`].
#[cfg_attr(as_library, unsafe(no_mangle))]
unsafe extern "C" fn clInitLayerWithProperties(
    length: u32,
    below: *const usize,
    length_ret: *mut u32,
    own: *mut *const usize,
    _: *const u64,
) -> i32 {
    // SAFETY: the arguments mean the same.
    unsafe { clInitLayer(length, below, length_ret, own) }
}

#[cfg_attr(as_library, unsafe(no_mangle))]
extern "C" fn clDeinitLayer() -> i32 {
    CL_SUCCESS
}

#[cfg_attr(as_library, unsafe(no_mangle))]
unsafe extern "C" fn clGetExtensionFunctionAddress(name: Text) -> *const c_void {
    // SAFETY: the loader gives a name.
    if unsafe { CStr::from_ptr(name) } == LIST_PLATFORMS {
        no_platforms as *const c_void
    } else {
        std::ptr::null()
    }
}

unsafe extern "C" fn no_platforms(_: u32, _: *mut Handle, count: *mut u32) -> i32 {
    if BELOW_LAYER.get().is_none() && PATCHED.get().is_none() {
        let libraries = std::env::var_os(DRIVERS).unwrap_or_default();
        let mut all = Vec::<Patched>::new();
        for found in std::env::split_paths(&libraries).filter_map(platforms_of).flatten().map(Patched::of) {
            all.extend(Some(found).filter(|found| all.iter().all(|other| other.table != found.table)));
        }
        PATCHED.get_or_init(|| all).iter().for_each(|patched| patched.fill(|_, hook| hook));
    }
    // SAFETY: the pointer is null or has room.
    unsafe { count.as_mut() }.into_iter().for_each(|count| *count = 0);
    CL_PLATFORM_NOT_FOUND_KHR
}

/// Opens a driver as the loader does.
fn platforms_of(library: PathBuf) -> Option<Vec<Handle>> {
    type Find = extern "C" fn(Text) -> Option<extern "C" fn(u32, *mut Handle, *mut u32) -> i32>;
    let path = CString::new(library.into_os_string().into_vec()).ok().filter(|path| !path.is_empty())?;
    // SAFETY: the loader runs the same library's code, and `cl_khr_icd` gives the function this signature.
    let find: Option<Find> = unsafe {
        let library = Some(dlopen(path.as_ptr(), RTLD_NOW)).filter(|library| !library.is_null())?;
        std::mem::transmute(dlsym(library, c"clGetExtensionFunctionAddress".as_ptr()))
    };
    let (list, mut count) = (find?(LIST_PLATFORMS.as_ptr())?, 0);
    list(0, null_mut(), &raw mut count);
    let mut platforms = vec![0; count as usize];
    (count > 0 && list(count, platforms.as_mut_ptr(), null_mut()) == CL_SUCCESS).then_some(platforms)
}

impl Patched {
    fn of(platform: Handle) -> Self {
        // SAFETY: an object of `cl_khr_icd` starts with the address of its table.
        let table = unsafe { (platform as *const *const usize).read() };
        // SAFETY: every table has the entries of OpenCL 1.0.
        let oldest = unsafe { copy_of(table, LENGTHS[0].1) };
        let version = oldest.text(Driver::clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
        let length = LENGTHS.iter().find(|(own, _)| version.starts_with(&format!("OpenCL {own}")));
        // SAFETY: it has those of its own version.
        let original = unsafe { copy_of(table, length.map_or(ENTRIES, |&(_, length)| length)) };
        Self { table: table.addr(), original }
    }

    /// Sets each entry that has a hook to what `pick` makes of the original and the hook.
    fn fill(&self, pick: fn(usize, usize) -> usize) {
        let page = getpagesize() as usize;
        for (place, hook) in hooks::all().into_iter().filter(|&(place, _)| self.original.0[place] != 0) {
            let entry = self.table + place * size_of::<usize>();
            // SAFETY: the table has this entry, and no call is made while the loader starts. Its page holds data.
            unsafe {
                if mprotect(entry / page * page, page, PROT_READ_WRITE) == 0 {
                    (entry as *mut usize).write(pick(self.original.0[place], hook));
                }
            }
        }
    }
}
