//! What Linux and macOS share. `linux.rs` and `macos.rs` have the rest.

#[cfg(not(target_os = "macos"))]
mod affinity;
mod descriptors;
mod files;
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod own;
mod pages;
mod processes;

#[cfg(not(target_os = "macos"))]
pub(crate) use affinity::*;
pub(crate) use {descriptors::*, files::*, own::*, pages::*, processes::*};
