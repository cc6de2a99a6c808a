//! Taking turns on a device, among threads and processes alike: nextest starts a process a test.

use super::interruption;
use crate::DeviceFacts;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

/// The right to use a device, alone or among others, until it is dropped.
pub(crate) struct Turn(File);

impl Turn {
    /// Waits for a turn. Devices that use the host's memory take turns with each other.
    pub fn take(device: &DeviceFacts, alone: bool) -> io::Result<Self> {
        let own = device.pci.as_ref().or(device.uuid.as_ref()).unwrap_or(&device.name);
        let key: String = if device.shares_host_memory { "host" } else { own }
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(64)
            .collect();
        Self::at(&std::env::temp_dir().join(format!("clproof-{key}")), alone)
    }

    fn at(stem: &Path, alone: bool) -> io::Result<Self> {
        // Whoever waits holds the gate, so that a stream of sharers cannot starve one who waits to be alone.
        let _gate = Self::lock(&stem.with_extension("gate"), true)?;
        Self::lock(&stem.with_extension("lock"), alone)
    }

    fn lock(path: &Path, exclusive: bool) -> io::Result<Self> {
        // Reading is enough to lock a file that another user made.
        let file = File::open(path).or_else(|_| File::create(path)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot open the lock {}: {error}", path.display()))
        })?;
        loop {
            match if exclusive { file.try_lock() } else { file.try_lock_shared() } {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if interruption().is_some() => {
                    return Err(io::Error::other("the run was interrupted"));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        // Closing is not enough while a worker between fork and exec holds a copy.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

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
