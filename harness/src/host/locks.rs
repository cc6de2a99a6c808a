//! Who holds the lock on a file.

use std::fs::File;
use std::os::unix::fs::MetadataExt;

/// How much of a command line names its process.
const SHOWN: usize = 100;

/// Another process that has the file locked, as `process 12 of user 1000 (clproof test)`.
pub(crate) fn holder_of(file: &File) -> Option<String> {
    let inode = format!(":{}", file.metadata().ok()?.ino());
    let holder = |line: &str| match Vec::from_iter(line.split_whitespace())[..] {
        [_, "FLOCK", _, _, process, file, ..] if file.ends_with(&inode) => {
            process.parse::<u32>().ok().filter(|&process| process != std::process::id())
        }
        _ => None,
    };
    let process = std::fs::read_to_string("/proc/locks").ok()?.lines().find_map(holder)?;
    let user = std::fs::metadata(format!("/proc/{process}")).ok()?.uid();
    let line = std::fs::read(format!("/proc/{process}/cmdline")).ok()?;
    let line = crate::text::shortened(String::from_utf8_lossy(&line).replace('\0', " ").trim(), SHOWN);
    Some(format!("process {process} of user {user} ({line})"))
}
