//! What must not outlive a command: its workers, and the one folder for its temporary files and theirs.

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpid};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PREFIX: &str = "clproof-run-";

/// The folder lasts as long as any of these.
pub(crate) type Scratch = Arc<TempDir>;

struct Leftovers {
    workers: Vec<Pid>,
    scratch: Weak<TempDir>,
}

fn leftovers() -> MutexGuard<'static, Leftovers> {
    static ALL: Mutex<Leftovers> = Mutex::new(Leftovers { workers: Vec::new(), scratch: Weak::new() });
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn scratch() -> io::Result<Scratch> {
    let mut all = leftovers();
    let scratch = match all.scratch.upgrade() {
        Some(scratch) => scratch,
        None => Arc::new(tempfile::Builder::new().prefix(PREFIX).tempdir()?),
    };
    all.scratch = Arc::downgrade(&scratch);
    Ok(scratch)
}

/// Starts a worker in a process group of its own. That keeps a terminal's Ctrl-C from it, and lets us end
/// the compilers that it starts. Its temporary files go into the folder, if one can be made.
pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Option<Scratch>)> {
    let scratch = scratch().ok();
    command.envs(scratch.iter().map(|scratch| ("TMPDIR", scratch.path())));
    let mut all = leftovers();
    let child = command.process_group(0).spawn()?;
    all.workers.push(Pid::from_child(&child));
    Ok((child, scratch))
}

/// Takes note that a worker has been waited for.
pub(crate) fn forget(child: &Child) {
    leftovers().workers.retain(|&worker| worker != Pid::from_child(child));
}

/// For a process that is about to exit without unwinding. No worker can start after it.
pub(crate) fn remove_all() {
    let (all, start) = (leftovers(), Instant::now());
    all.workers.iter().for_each(|&worker| _ = kill_process_group(worker, Signal::KILL));
    // One that is stuck in a kernel driver cannot be killed.
    for &worker in &all.workers {
        while matches!(waitpid(Some(worker), WaitOptions::NOHANG), Ok(None)) && start.elapsed().as_secs() < 2
        {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    all.scratch.upgrade().inspect(|scratch| drop(std::fs::remove_dir_all(scratch.path())));
    std::mem::forget(all);
}

/// For a worker whose parent was killed.
pub(crate) fn remove_inherited_scratch() {
    let folder = std::env::temp_dir();
    if folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes())) {
        let _ = std::fs::remove_dir_all(folder);
    }
}
