//! Standard output, as the C library has it. No other file descriptor passes between us and a driver.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::windows::io::IntoRawHandle;

const OUTPUT: i32 = 1;

/// The C library changes the process's handle for standard output too.
pub(crate) struct Redirection(i32);

impl Redirection {
    pub fn to(file: &File) -> io::Result<Self> {
        let valid = |number| match number {
            -1 => Err(io::Error::other("the C library cannot redirect standard output")),
            number => Ok(number),
        };
        // SAFETY: standard output is open.
        let usual = Self(valid(unsafe { libc::dup(OUTPUT) })?);
        let handle = file.try_clone()?.into_raw_handle();
        // SAFETY: the handle is ours to give away, and its descriptor is closed once.
        unsafe {
            let own = valid(libc::open_osfhandle(handle as isize, 0))?;
            let outcome = libc::dup2(own, OUTPUT);
            libc::close(own);
            valid(outcome).map(|_| usual)
        }
    }
}

impl Drop for Redirection {
    fn drop(&mut self) {
        // SAFETY: the descriptor is ours, and is closed once.
        unsafe {
            libc::dup2(self.0, OUTPUT);
            libc::close(self.0);
        }
    }
}

pub(crate) fn path_of(_: &PipeWriter) -> Option<String> {
    None
}

/// There is none.
#[derive(Debug)]
pub(crate) enum Descriptor {}

impl Descriptor {
    pub const EXISTS: bool = false;

    /// # Safety
    /// As on other systems, though here it does nothing.
    pub unsafe fn adopt(_number: i32) -> Option<Self> {
        None
    }

    pub fn is_open(_number: i32) -> bool {
        false
    }

    pub fn number(&self) -> i32 {
        match *self {}
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        match *self {}
    }
}

/// Its users drop and forget it as they do elsewhere.
impl Drop for Descriptor {
    fn drop(&mut self) {}
}
