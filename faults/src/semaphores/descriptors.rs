//! Opaque file descriptors. Each is a pipe of its own, so its inode names the payload through any `dup`.

use std::collections::BTreeMap;
use std::os::fd::{IntoRawFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use opencl_sys::{CL_INVALID_PROPERTY, CL_OUT_OF_HOST_MEMORY};

use super::payload::Payload;
use crate::abi::calls::Outcome;
use crate::abi::host::close;

/// The payloads by device and inode. They stay, since the layer cannot see the last descriptor close.
static EXPORTED: Mutex<BTreeMap<(u64, u64), Arc<Payload>>> = Mutex::new(BTreeMap::new());

fn identity(descriptor: RawFd) -> Option<(u64, u64)> {
    fs::metadata(format!("/proc/self/fd/{descriptor}")).ok().map(|file| (file.dev(), file.ino()))
}

/// A new descriptor, which the application owns.
pub fn export(payload: &Arc<Payload>) -> Outcome<RawFd> {
    let descriptor = io::pipe().or(Err(CL_OUT_OF_HOST_MEMORY))?.0.into_raw_fd();
    EXPORTED.lock().unwrap().insert(identity(descriptor).ok_or(CL_OUT_OF_HOST_MEMORY)?, Arc::clone(payload));
    Ok(descriptor)
}

/// The payload that a descriptor refers to. A successful import takes the descriptor over.
pub fn import(descriptor: RawFd) -> Outcome<Arc<Payload>> {
    let payload = identity(descriptor).and_then(|file| EXPORTED.lock().unwrap().get(&file).cloned());
    payload.inspect(|_| close(descriptor)).ok_or(CL_INVALID_PROPERTY)
}
