//! Files' names, locks, owners and room.

use rustix::fs::{StatVfsMountFlags, statvfs};
use std::ffi::{OsStr, OsString};
use std::fs::{File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// From the bytes that `as_encoded_bytes` gives.
pub(crate) fn os_string(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).to_owned()
}

/// `None` on a system without modes.
pub(crate) fn permissions(mode: u32) -> Option<Permissions> {
    Some(Permissions::from_mode(mode))
}

pub(crate) fn copy_owner(old: &Metadata, file: &File) {
    // Only root may give a file away, and only a member may give it to a group.
    let _ = (fchown(file, None, Some(old.gid())), fchown(file, Some(old.uid()), None));
}

/// Locks a file until it is closed, and says whether another has it already. Anyone may still read it.
pub(crate) fn is_held_or_lock(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Whether the path still leads to the open file.
pub(crate) fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(file.metadata()?.ino() == path.metadata()?.ino())
}

/// Keeps a file open, and so locked, where another can be renamed over it all the same.
pub(crate) fn keep_while_replaced(file: File) -> Option<File> {
    Some(file)
}

/// Whether a folder's disk could be written, but has room for less than this.
pub(crate) fn has_less_room(folder: &Path, bytes: u64) -> bool {
    statvfs(folder).is_ok_and(|disk| {
        let has_no_blocks = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes;
        !disk.f_flag.contains(StatVfsMountFlags::RDONLY)
            && (has_no_blocks || (disk.f_files > 0 && disk.f_favail == 0))
    })
}
