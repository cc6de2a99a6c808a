//! What Linux does in its own way, mostly through `/proc`.

use crate::host::number_in;
use crate::host::system::DriverChoice;
use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::sync::LazyLock;

/// The name by which `cl3` opens the loader.
pub(crate) const LOADER: &str = "libOpenCL.so.1";
pub(crate) const LOADER_ADVICE: &str = "Debian's is in ocl-icd-libopencl1";
pub(crate) const DRIVER_ADVICE: &str =
    "To get a driver, install your GPU's, or PoCL for the processor: apt-get install pocl-opencl-icd";
pub(crate) const DRIVER_CHOICE: DriverChoice = DriverChoice::Folder;
pub(crate) const CLFFT: &str = "libclFFT.so.2";
pub(super) const DESCRIPTORS: &str = "/proc/self/fd";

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

/// The drivers that are registered elsewhere than in `.icd` files.
pub(crate) fn registered_drivers() -> Vec<PathBuf> {
    Vec::new()
}

/// A path to this program's file, even if another has taken its place.
pub(crate) fn own_program() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// The shared libraries that a process has loaded.
pub(crate) fn libraries_of(process: u32) -> Vec<PathBuf> {
    let maps = std::fs::read_to_string(format!("/proc/{process}/maps")).unwrap_or_default();
    let paths = BTreeSet::from_iter(maps.lines().filter_map(|line| Some(&line[line.find('/')?..])));
    let is_library = |path: &&str| path.rsplit('/').next().is_some_and(|name| name.contains(".so"));
    paths.into_iter().filter(is_library).map(PathBuf::from).collect()
}

/// The number by which a debugger knows the calling thread.
pub(crate) fn thread_unless_main() -> Option<u64> {
    let thread = rustix::thread::gettid();
    (thread != rustix::process::getpid()).then(|| thread.as_raw_nonzero().get() as u64)
}

/// Reads through the kernel, where a bad address only gives false.
pub(crate) fn read_own_memory(address: usize, bytes: &mut [u8]) -> bool {
    static MEMORY: LazyLock<Option<File>> = LazyLock::new(|| File::open("/proc/self/mem").ok());
    MEMORY.as_ref().is_some_and(|memory| memory.read_exact_at(bytes, address as u64).is_ok())
}

pub(super) fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    number_in(&status, "SigIgn:", 16).unwrap_or(0) >> (signal - 1) & 1 == 1
}
