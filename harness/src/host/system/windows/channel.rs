//! A worker's connection: a pipe each way, since a read that waits holds up every write to the same handle.
//!
//! The requests are the worker's standard input. The parent puts the other pipe's handle straight into the worker,
//! and sends its number first, so that no other process can inherit it.
#![allow(unsafe_code)]

use super::checked;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::net::Shutdown;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, IntoRawHandle};
use std::path::Path;
use std::process::Child;
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{
    DUPLICATE_SAME_ACCESS, DuplicateHandle, HANDLE_FLAG_INHERIT, SetHandleInformation,
};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

pub(crate) const HAS_LISTENERS: bool = false;

/// Such pipes cannot be waited for, so they are looked at this often.
const GLANCE: Duration = Duration::from_micros(500);

#[derive(Debug)]
pub(crate) struct Channel {
    from: PipeReader,
    to: PipeWriter,
}

impl Channel {
    /// `to` leads to the worker's standard input. The worker does nothing until this is called.
    pub(super) fn to_worker(worker: &Child, mut to: PipeWriter) -> io::Result<Self> {
        let ((from, far_end), mut given) = (io::pipe()?, null_mut());
        let (own, worker) = (far_end.as_raw_handle(), worker.as_raw_handle());
        // SAFETY: the handles are open, and `given` is live.
        checked(unsafe {
            DuplicateHandle(GetCurrentProcess(), own, worker, &raw mut given, 0, 0, DUPLICATE_SAME_ACCESS)
        })?;
        to.write_all(&given.addr().to_ne_bytes())?;
        Ok(Self { from, to })
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { from: self.from.try_clone()?, to: self.to.try_clone()? })
    }

    /// Only a channel from a [`Listener`] is ever shut down.
    pub fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Read for &Channel {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        (&self.from).read(bytes)
    }
}

impl Read for Channel {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.from.read(bytes)
    }
}

impl Write for &Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&self.to).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn channel_to_parent(path: Option<&OsStr>) -> io::Result<Channel> {
    if path.is_some() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let mut from = PipeReader::from(io::stdin().as_handle().try_clone_to_owned()?);
    let mut number = [0; size_of::<usize>()];
    from.read_exact(&mut number)?;
    let empty = File::open("NUL")?.into_raw_handle();
    // SAFETY: the first only changes a flag of an open handle, and `empty` is never closed.
    unsafe {
        SetHandleInformation(io::stdin().as_raw_handle(), HANDLE_FLAG_INHERIT, 0);
        SetStdHandle(STD_INPUT_HANDLE, empty);
    }
    // SAFETY: the parent has made this handle for us, and nothing else here knows it.
    let to = unsafe { PipeWriter::from_raw_handle(usize::from_ne_bytes(number) as _) };
    Ok(Channel { from, to })
}

pub(crate) fn readable(channel: &Channel, pipe: Option<&PipeReader>, time: Duration) -> [bool; 2] {
    let start = Instant::now();
    loop {
        // The channel comes first, so that what was printed before a reply is seen with it.
        let ready = [is_readable(&channel.from), pipe.is_some_and(is_readable)];
        if ready.contains(&true) || start.elapsed() >= time {
            return ready;
        }
        std::thread::sleep(GLANCE);
    }
}

/// It has bytes, or is closed.
fn is_readable(pipe: &PipeReader) -> bool {
    let mut count = 0;
    // SAFETY: the handle is open, no bytes are asked for, and `count` is live.
    let outcome =
        unsafe { PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &raw mut count, null_mut()) };
    outcome == 0 || count > 0
}

/// There is none.
#[derive(Debug)]
pub(crate) enum Listener {}

impl Listener {
    pub fn bind(_: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        match *self {}
    }
}

pub(crate) fn accept(listener: &Listener) -> io::Result<Channel> {
    match *listener {}
}
