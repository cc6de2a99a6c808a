//! Windows.

mod channel;
mod descriptors;
mod drivers;
mod files;
mod memory;
mod processes;
mod signals;

pub(crate) use {channel::*, descriptors::*, drivers::*, files::*, memory::*, processes::*, signals::*};

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;

/// The outcome of a call that gives 0 for an error.
fn checked(outcome: i32) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// As UTF-16 with a NUL at the end.
fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}
