//! Taking turns on a device, among threads and processes alike: nextest starts a process a test.

use crate::DeviceFacts;
use crate::host::shortage::explain;
use crate::host::{INTERRUPTED, holder_of, interruption, streams, system};
use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// How long a wait is kept quiet.
const PATIENCE: Duration = Duration::from_secs(1);

/// The turns that this process has.
static HELD: AtomicUsize = AtomicUsize::new(0);

/// The right to use a device, alone or among others, until it is dropped.
pub(crate) struct Turn {
    _lock: Lock,
}

struct Lock(File);

impl Turn {
    /// Waits for a turn. Devices that use the host's memory take turns with each other.
    pub fn take(device: &DeviceFacts, alone: bool) -> io::Result<Self> {
        Self::at(&Self::stem(device), alone)
    }

    /// Waits until it has them all alone. Every process takes them in the same order, so no two wait for each other.
    pub fn take_all<'a>(devices: impl Iterator<Item = &'a DeviceFacts>) -> io::Result<Vec<Self>> {
        BTreeSet::from_iter(devices.map(Self::stem)).iter().map(|stem| Self::at(stem, true)).collect()
    }

    fn stem(device: &DeviceFacts) -> PathBuf {
        let own = device.pci.as_ref().or(device.uuid.as_ref()).unwrap_or(&device.name);
        let key: String = if device.shares_host_memory { "host" } else { own }
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(64)
            .collect();
        std::env::temp_dir().join(format!("clproof-{key}"))
    }

    fn at(stem: &Path, alone: bool) -> io::Result<Self> {
        // Whoever waits holds the gate, so that a stream of sharers cannot starve one who waits to be alone.
        let _gate = Lock::take(&stem.with_extension("gate"), true)?;
        let lock = Lock::take(&stem.with_extension("lock"), alone)?;
        HELD.fetch_add(1, SeqCst);
        Ok(Self { _lock: lock })
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        HELD.fetch_sub(1, SeqCst);
    }
}

/// Opens a lock, or makes one that every user can open, whatever the umask. Reading is enough to lock a file.
fn open(path: &Path) -> io::Result<File> {
    if path.symlink_metadata().is_err() {
        let new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        system::permissions(0o644).map_or(Ok(()), |readable| new.as_file().set_permissions(readable))?;
        // Another process may be first.
        let _ = new.persist_noclobber(path);
    }
    File::open(path)
}

/// Says a thing once, however many tests meet it.
fn say(text: String) {
    static SAID: Mutex<Vec<String>> = Mutex::new(Vec::new());
    if let Some(mut said) = SAID.lock().ok().filter(|said| !said.contains(&text)) {
        streams::print_error(format!("{}\n", crate::printable(&text)));
        said.push(text);
    }
}

impl Lock {
    fn take(path: &Path, exclusive: bool) -> io::Result<Self> {
        let file = open(path).or_else(|error| {
            let shared = open(&path.with_added_extension("shared")).map_err(|_| error)?;
            say(format!(
                "warning: {} is closed to you, so its owner's runs will not wait for yours",
                path.display()
            ));
            Ok(shared)
        });
        let file = file.map_err(|error: io::Error| {
            io::Error::other(format!("cannot open the lock {}: {}", path.display(), explain(&error)))
        })?;
        let mut quiet_since = Instant::now();
        loop {
            match if exclusive { file.try_lock() } else { file.try_lock_shared() } {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if interruption().is_some() => {
                    return Err(io::Error::other(INTERRUPTED));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
            if quiet_since.elapsed() > PATIENCE {
                // A process in another container is not listed.
                let unseen = || {
                    (HELD.load(SeqCst) == 0 && path.extension() != Some("gate".as_ref()))
                        .then(|| "another process".to_owned())
                };
                if let Some(holder) = holder_of(&file).or_else(unseen) {
                    say(format!("waiting for {holder}, which has the device's lock {}", path.display()));
                }
                quiet_since = Instant::now();
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a worker between fork and exec holds a copy.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sharers_overlap_and_one_alone_has_no_company() {
        let folder = tempfile::tempdir().unwrap();
        let stem = folder.path().join("device");
        drop((Turn::at(&stem, false).unwrap(), Turn::at(&stem, false).unwrap()));
        let present = AtomicUsize::new(0);
        let visit = |alone: bool| {
            for _ in 0..20 {
                let _turn = Turn::at(&stem, alone).unwrap();
                let before = present.fetch_add(1, SeqCst);
                std::thread::sleep(Duration::from_millis(1));
                let after = present.fetch_sub(1, SeqCst);
                assert!(!alone || (before, after) == (0, 1));
            }
        };
        std::thread::scope(|scope| {
            for alone in [true, false, true, false] {
                scope.spawn(move || visit(alone));
            }
        });
    }
}
