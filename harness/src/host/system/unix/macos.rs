//! What macOS does in its own way.
#![allow(unsafe_code)]

use crate::host::system::DriverChoice;
use std::fs::File;
use std::io;
use std::path::PathBuf;

pub(crate) const LOADER: &str = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
pub(crate) const LOADER_ADVICE: &str = "it is a framework of macOS itself";
pub(crate) const DRIVER_ADVICE: &str =
    "The OpenCL of macOS is part of the system, and a virtual machine may have no device for it";
pub(crate) const DRIVER_CHOICE: DriverChoice = DriverChoice::None;
pub(crate) const CLFFT: &str = "libclFFT.2.dylib";
pub(super) const DESCRIPTORS: &str = "/dev/fd";

unsafe extern "C" {
    static mach_task_self_: u32;
    fn mach_vm_read_overwrite(task: u32, address: u64, size: u64, to: u64, read: *mut u64) -> i32;
}

/// The drivers that are registered elsewhere than in `.icd` files.
pub(crate) fn registered_drivers() -> Vec<PathBuf> {
    vec![LOADER.into()]
}

/// The system does not say who holds a lock.
pub(crate) fn holder_of(_: &File) -> Option<String> {
    None
}

pub(crate) fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Only a debugger may ask this of another process.
pub(crate) fn libraries_of(_process: u32) -> Vec<PathBuf> {
    Vec::new()
}

pub(crate) fn thread_unless_main() -> Option<u64> {
    let mut id = 0;
    // SAFETY: both ask of the calling thread, and `id` is live.
    unsafe { (libc::pthread_main_np() == 0 && libc::pthread_threadid_np(0, &raw mut id) == 0).then_some(id) }
}

pub(crate) fn read_own_memory(address: usize, bytes: &mut [u8]) -> bool {
    let (to, size, mut read) = (bytes.as_mut_ptr().expose_provenance() as u64, bytes.len() as u64, 0);
    // SAFETY: the kernel checks the address, and writes no more than `bytes` holds.
    unsafe { mach_vm_read_overwrite(mach_task_self_, address as u64, size, to, &raw mut read) == 0 }
}

pub(super) fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid value of the struct, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// The parent learns of a crash from the exit status alone.
pub(crate) fn on_crash(_tell: fn(i32)) {}
