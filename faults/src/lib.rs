//! An OpenCL loader layer that breaks one rule at a time in an otherwise good driver.
//!
//! | variable | meaning |
//! |---|---|
//! | `OPENCL_LAYERS` | the path of this library: see [`layer_path`] |
//! | `CLPROOF_FAULT` | a name from the [`catalogue()`]; an unknown one aborts the process |
//! | `CLPROOF_FAULT_LOG` | a file that gets a line from each process in which the fault fires |
//! | `CLPROOF_FAULT_PLATFORM` | part of a platform's name; other platforms are left alone |

#[allow(unsafe_code)]
mod abi;
mod built_ins;
mod catalogue;
mod commands;
mod compiler;
mod il;
mod kernels;
mod ledger;
mod maps;
mod objects;
mod queues;
mod rules;
mod seeded;
mod selection;
mod semaphores;
mod syntax;
mod watchdog;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io;
use std::path::PathBuf;

pub use catalogue::{Driver, Entry, Kind, catalogue};

/// The layer that Cargo built beside the running test program, for `OPENCL_LAYERS`.
///
/// # Errors
/// When it is not there: the loader would ignore a wrong path in silence.
pub fn layer_path() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name(format!("{DLL_PREFIX}clproof_faults{DLL_SUFFIX}"));
    if path.is_file() {
        Ok(path)
    } else {
        Err(io::Error::new(io::ErrorKind::NotFound, format!("no fault layer at {}", path.display())))
    }
}
