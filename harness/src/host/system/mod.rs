//! What differs between Linux, macOS and Windows. `unix/` and `windows/` offer the same names, and Android counts as Linux.

mod fenced_pages;
pub(crate) use fenced_pages::FencedPages;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub(crate) use windows::*;

/// Whether `/proc` and `/sys` tell of processes and devices.
pub(crate) const IS_LINUX: bool = cfg!(any(target_os = "linux", target_os = "android"));

/// How a worker is kept to one driver.
#[derive(PartialEq, Eq)]
#[allow(dead_code, reason = "each system has one")]
pub(crate) enum DriverChoice {
    /// The loader reads a folder of `.icd` files in place of its own.
    Folder,
    /// The loader takes one more driver beside those that are registered, and the worker passes over the others.
    Filter,
    /// There is no loader, only the system's own OpenCL.
    None,
}

/// Only Linux says which processors are next to a device.
#[cfg(not(any(target_os = "linux", target_os = "android")))]
pub(crate) enum Affinity {}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
impl Affinity {
    pub fn near(_pci_address: &str) -> Option<Self> {
        None
    }
}
