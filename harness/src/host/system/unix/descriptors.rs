//! File descriptors: standard output's, and those that a driver hands over.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};

/// Sends standard output to a file until it is dropped.
pub(crate) struct Redirection(OwnedFd);

impl Redirection {
    pub fn to(file: &File) -> io::Result<Self> {
        let usual = io::stdout().as_fd().try_clone_to_owned()?;
        rustix::stdio::dup2_stdout(file)?;
        Ok(Self(usual))
    }
}

impl Drop for Redirection {
    fn drop(&mut self) {
        // If this fails, later output goes to a file that nobody reads, which harms no test.
        let _ = rustix::stdio::dup2_stdout(&self.0);
    }
}

/// A path by which this process can open the pipe again.
pub(crate) fn path_of(pipe: &PipeWriter) -> Option<String> {
    Some(format!("{}/{}", super::DESCRIPTORS, pipe.as_raw_fd()))
}

#[derive(Debug)]
pub(crate) struct Descriptor(OwnedFd);

impl Descriptor {
    pub const EXISTS: bool = true;

    /// `None` unless it is open.
    ///
    /// # Safety
    /// Nothing else closes it.
    pub unsafe fn adopt(number: i32) -> Option<Self> {
        // SAFETY: it is open, and the caller vouches that it is ours.
        Self::is_open(number).then(|| Self(unsafe { OwnedFd::from_raw_fd(number) }))
    }

    pub fn is_open(number: i32) -> bool {
        // SAFETY: `F_GETFD` takes any number, and changes nothing.
        unsafe { libc::fcntl(number, libc::F_GETFD) != -1 }
    }

    pub fn number(&self) -> i32 {
        self.0.as_raw_fd()
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }
}
