//! What must not outlive a command: its workers, and the one folder for its temporary files and theirs.

use super::system::{Channel, Group, TEMPORARY_FOLDER};
use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PREFIX: &str = "clproof-run-";

/// The folder lasts as long as any of these.
pub(crate) type Scratch = Arc<TempDir>;

struct Leftovers {
    /// Each with its number.
    workers: Vec<(u32, Group)>,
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

/// Starts a worker in a group of its own. That keeps a terminal's Ctrl-C from it, and lets us end
/// the compilers that it starts. Its temporary files go into the folder, if one can be made.
pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Group, Channel, Option<Scratch>)> {
    let scratch = scratch().ok();
    if let Some(scratch) = &scratch {
        command.envs(TEMPORARY_FOLDER.iter().map(|name| (name, scratch.path())));
    }
    let mut all = leftovers();
    let (child, group, channel) = Group::spawn(command)?;
    all.workers.push((child.id(), group.clone()));
    Ok((child, group, channel, scratch))
}

/// Takes note that a worker has been waited for.
pub(crate) fn forget(child: &Child) {
    leftovers().workers.retain(|(worker, _)| *worker != child.id());
}

/// For a process that is about to exit without unwinding. No worker can start after it.
pub(crate) fn remove_all() {
    let (all, start) = (leftovers(), Instant::now());
    all.workers.iter().for_each(|(_, group)| group.kill());
    // One that is stuck in a kernel driver cannot be killed.
    for (_, group) in &all.workers {
        while group.is_running() && start.elapsed().as_secs() < 2 {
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
