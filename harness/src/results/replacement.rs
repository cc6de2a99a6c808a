//! Keeping a file from other runs, and replacing it in one step, so that a kill or a full disk leaves the old one whole.

use crate::host::system;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Takes the file at `path` for this process alone, until it is closed.
pub(crate) fn lock(file: &File, path: &Path) -> io::Result<()> {
    // A file system without locks leaves the file unguarded.
    let is_held = system::is_held_or_lock(file);
    // Its holder may have replaced it in the meantime.
    if is_held || !system::is_at(file, path)? {
        let holder = crate::host::holder_of(file).unwrap_or_else(|| "another run".into());
        return Err(io::Error::other(format!("{holder} is writing it; give each run its own file")));
    }
    Ok(())
}

/// Copies results that are about to be replaced to `FILE.old` or, if that is taken, to `FILE.2.old` and so on.
pub(crate) fn keep_a_copy(path: &Path) -> Result<(), crate::Error> {
    let name =
        |count| path.with_added_extension(if count == 1 { "old".into() } else { format!("{count}.old") });
    let copy = (1..)
        .map(name)
        .find(|copy| copy.symlink_metadata().is_err())
        .expect("there are more names than files");
    let (shown, said) = (copy.display(), format!("the earlier results in {}", path.display()));
    std::fs::copy(path, &copy)
        .map_err(|error| crate::Error::Usage(format!("cannot keep {said} as {shown}: {error}")))?;
    crate::host::streams::warn(&format!("{said} are kept as {shown}"));
    Ok(())
}

/// A new file that takes the place of another once it is committed.
pub(crate) struct Replacement {
    file: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    pub fn of(path: &Path) -> io::Result<Self> {
        // Through a link, it is the linked file that is replaced, or made.
        let linked = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
        let path = std::iter::successors(Some(std::path::absolute(path)?), linked).take(MAX_LINKS).last();
        let path = path.expect("the first is there");
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        std::fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        if let Some(usual) = system::permissions(0o666) {
            builder.permissions(usual);
        }
        let file = builder.prefix(".clproof-").tempfile_in(folder)?;
        if let Ok(old) = path.metadata() {
            system::copy_owner(&old, file.as_file());
            file.as_file().set_permissions(old.permissions())?;
        }
        lock(file.as_file(), file.path())?;
        Ok(Self { file, path })
    }

    /// Gives the file, still locked and open for writing at its end.
    pub fn commit(self) -> io::Result<File> {
        self.file.as_file().sync_data()?;
        Ok(self.file.persist(self.path)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file().flush()
    }
}
