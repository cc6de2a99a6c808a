//! Files' names, locks and room.
#![allow(unsafe_code)]

use super::{checked, wide};
use same_file::Handle;
use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{GetDiskFreeSpaceExW, LockFile};

pub(crate) fn os_string(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub(crate) fn permissions(_mode: u32) -> Option<Permissions> {
    None
}

/// A new file takes its rights from its folder.
pub(crate) fn copy_owner(_old: &Metadata, _: &File) {}

/// Nobody else can read the bytes that are locked, so the lock is on one far beyond the end.
pub(crate) fn is_held_or_lock(file: &File) -> bool {
    // SAFETY: the handle is open.
    let locked = checked(unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) });
    locked.is_err_and(|error| error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32))
}

pub(crate) fn holder_of(_: &File) -> Option<String> {
    None
}

pub(crate) fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?)
}

/// Nothing can be renamed over a file that is open.
pub(crate) fn keep_while_replaced(_: File) -> Option<File> {
    None
}

pub(crate) fn has_less_room(folder: &Path, bytes: u64) -> bool {
    let (folder, mut room) = (wide(folder), 0);
    // SAFETY: the name is terminated, and `room` is live.
    unsafe {
        GetDiskFreeSpaceExW(folder.as_ptr(), &raw mut room, null_mut(), null_mut()) != 0 && room < bytes
    }
}
