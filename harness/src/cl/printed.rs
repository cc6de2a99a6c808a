//! What kernels print.
#![allow(unsafe_code)]

use crate::host::system::Redirection;
use std::io::{self, Read, Seek};

unsafe extern "C" {
    fn fflush(stream: *mut std::ffi::c_void) -> i32;
}

fn flush_c_streams() {
    // SAFETY: NULL stands for every open stream.
    unsafe { fflush(std::ptr::null_mut()) };
}

/// Takes the process's standard output until it is dropped.
pub struct Printed {
    file: std::fs::File,
    _redirection: Redirection,
}

impl Printed {
    /// Starts to take it.
    pub fn capture() -> io::Result<Self> {
        let file = tempfile::tempfile()?;
        flush_c_streams();
        Ok(Self { _redirection: Redirection::to(&file)?, file })
    }

    /// All that has been printed so far.
    pub fn text(&mut self) -> io::Result<String> {
        flush_c_streams();
        let mut bytes = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Drop for Printed {
    fn drop(&mut self) {
        flush_c_streams();
    }
}
