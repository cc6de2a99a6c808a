//! Job objects, and what can be asked of processes and threads.
#![allow(unsafe_code)]

use super::{Channel, SIGKILL, checked};
use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32EnumProcessModules, K32GetModuleFileNameExW};
use windows_sys::Win32::System::Threading::*;

pub(crate) const TEMPORARY_FOLDER: &[&str] = &["TMP", "TEMP"];

const MAX_LIBRARIES: usize = 1024;
const MAX_PATH_UNITS: usize = 1 << 15;

/// A job object. The system ends its processes when its one handle is closed, as it is when this process is killed.
#[derive(Debug, Clone)]
pub(crate) struct Group(Arc<OwnedHandle>);

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self, Channel)> {
        let (group, (far_end, requests)) = (Self::new()?, io::pipe()?);
        let mut child = command.stdin(far_end).creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // The worker waits for its channel, so it starts nothing before it is in the job.
        // SAFETY: both handles are open.
        let joined = checked(unsafe { AssignProcessToJobObject(group.handle(), child.as_raw_handle()) });
        let channel = joined.and_then(|()| Channel::to_worker(&child, requests));
        let channel = channel.inspect_err(|_| drop(child.kill()))?;
        Ok((child, group, channel))
    }

    fn new() -> io::Result<Self> {
        // SAFETY: a job needs no attributes and no name, and its handle is ours.
        let job = Self(Arc::new(unsafe { owned(CreateJobObjectW(null(), null())) }?));
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second keeps a crash of any of its processes from opening a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the struct is that of the class, and has this size.
        checked(unsafe { SetInformationJobObject(job.handle(), class, (&raw const limits).cast(), size) })?;
        Ok(job)
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), SIGKILL as u32) };
    }

    pub fn is_running(&self) -> bool {
        let mut counts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&counts) as u32);
        // SAFETY: the struct is that of the class, and has this size.
        unsafe {
            QueryInformationJobObject(self.handle(), class, (&raw mut counts).cast(), size, null_mut())
        };
        counts.ActiveProcesses > 0
    }

    /// The job ends the others.
    pub fn kill_own() {
        terminate(SIGKILL);
    }
}

/// Ends this process, and runs no code of a driver's on the way.
pub(super) fn terminate(code: i32) {
    // SAFETY: the handle stands for this process.
    unsafe { TerminateProcess(GetCurrentProcess(), code as u32) };
}

/// # Safety
/// The handle is NULL, or has just been opened.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller vouches for it.
    unsafe { HandleOrNull::from_raw_handle(handle) }.try_into().map_err(|_| io::Error::last_os_error())
}

pub(crate) fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn libraries_of(process: u32) -> Vec<PathBuf> {
    // SAFETY: the call takes any number, and the handle is ours.
    let opened = unsafe { owned(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, process)) };
    let Ok(opened) = opened else { return Vec::new() };
    let (process, mut modules, mut bytes) = (opened.as_raw_handle(), [null_mut(); MAX_LIBRARIES], 0);
    // SAFETY: the array has the size that is given.
    unsafe {
        K32EnumProcessModules(process, modules.as_mut_ptr(), size_of_val(&modules) as u32, &raw mut bytes)
    };
    let mut name = vec![0; MAX_PATH_UNITS];
    let path = |&module| {
        // SAFETY: the name has the room that is given.
        let length =
            unsafe { K32GetModuleFileNameExW(process, module, name.as_mut_ptr(), name.len() as u32) };
        PathBuf::from(OsString::from_wide(&name[..length as usize]))
    };
    // The first is the program.
    modules.iter().take(bytes as usize / size_of::<HANDLE>()).skip(1).map(path).collect()
}

pub(crate) fn thread_unless_main() -> Option<u64> {
    // SAFETY: it has no preconditions.
    (std::thread::current().name() != Some("main")).then(|| unsafe { GetCurrentThreadId() }.into())
}

/// What `ulimit` limits elsewhere.
#[derive(Clone, Copy)]
pub(crate) enum Resource {
    As,
    Cpu,
    Data,
    Fsize,
    Nofile,
    Nproc,
}

pub(crate) fn limit(_: Resource) -> Option<u64> {
    None
}

pub(crate) fn errno(error: &io::Error) -> Option<i32> {
    (error.kind() == io::ErrorKind::OutOfMemory).then_some(libc::ENOMEM)
}
