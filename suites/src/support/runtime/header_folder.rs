//! A temporary folder of headers, for `-I`.

use clproof_harness::{Check, Failure, Kind, skip};
use std::fs::File;
use std::io::Write;
use std::time::SystemTime;
use tempfile::TempDir;

pub struct HeaderFolder {
    folder: TempDir,
    /// It needs no quotes in an option.
    pub path: String,
    made: SystemTime,
}

fn unwritable(error: std::io::Error) -> Failure {
    Failure::new(Kind::Harness, "a temporary header", error)
}

impl HeaderFolder {
    pub fn new() -> Check<Self> {
        let folder = tempfile::tempdir().map_err(unwritable)?;
        let path = folder.path().to_string_lossy().into_owned();
        if !path.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
            return skip("the temporary folder's name would need quoting");
        }
        Ok(Self { folder, path, made: SystemTime::now() })
    }

    pub fn write(&self, name: &str, text: &str) -> Check {
        Ok(std::fs::write(self.folder.path().join(name), text).map_err(unwritable)?)
    }

    /// Gives the file the same time as ever, as a package manager or `cp -p` may.
    pub fn write_keeping_time(&self, name: &str, text: &str) -> Check {
        let written = File::create(self.folder.path().join(name)).and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            file.set_modified(self.made)
        });
        Ok(written.map_err(unwritable)?)
    }

    pub fn remove(&self, name: &str) -> Check {
        Ok(std::fs::remove_file(self.folder.path().join(name)).map_err(unwritable)?)
    }
}
