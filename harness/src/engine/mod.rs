//! The one engine for kernel tests.
//!
//! A kernel test is data: programs, objects, steps and an oracle. The engine builds the programs,
//! poisons and guards the objects, runs the steps and judges the results. It keeps what it has done
//! as data too, so any failure can be reduced and written as a reproducer.
//!
//! A suite whose oracle is a reference on the host hands over one step at a time:
//!
//! ```
//! use clproof_harness::engine::{NdRange, Scalar, Source};
//! use clproof_harness::{Check, TestContext};
//!
//! const TWICE: &str = "kernel void twice(global const int *x, global int *y) {
//!     y[get_global_id(0)] = 2 * x[get_global_id(0)];
//! }";
//!
//! fn doubles(cx: &TestContext) -> Check {
//!     let launch = Source::new(TWICE, "").build(cx)?.launch("twice")?;
//!     let launch = launch.input(Scalar::I32, &[1, 2, 3]).output("y", Scalar::I32, 3);
//!     launch.run(&NdRange::free(&[3]))?["y"].expect(Scalar::I32, 0, &[2, 4, 6], |at| format!("y[{at}]"))
//! }
//! ```
//!
//! Launches that share objects, such as images, pipes or shared memory, belong to one [`Execution`].
//! [`in_parts`] keeps one part of a large program from hiding the others.

pub(crate) mod difference;
pub(crate) mod element_types;
mod execution;
mod generated;
mod instance;
mod isolation;
pub(crate) mod kept;
mod launch;
pub(crate) mod model;
pub(crate) mod npy;
pub(crate) mod number;
pub(crate) mod object;
mod output;
mod parts;
mod printing;
mod reduce;
mod reproducer;
mod runner;
mod shared_memory;
pub(crate) mod sharing;
mod signature;
mod slice;
pub(crate) mod source;
pub(crate) mod spirv;
pub(crate) mod tolerance;
pub(crate) mod values;
mod verdict;

pub use clproof_reference::execution::NdRange;
pub use clproof_reference::types::Scalar;
pub use execution::{Execution, Handle};
#[doc(hidden)]
pub use generated::Generated;
#[doc(hidden)]
pub use isolation::{isolated, together};
pub use launch::Launch;
#[doc(hidden)]
pub use npy::npy_header;
pub use object::{Object, POISON};
pub use output::{Outcome, Output};
pub use parts::in_parts;
pub use printing::{printed_by, require_standard_output};
pub use reproducer::Reproducer;
pub(crate) use runner::{UNOPTIMISED, sources_on};
pub use shared_memory::SharedMemory;
pub use sharing::Sharing;
pub use source::{Built, BuiltKernel, Source};

use crate::{Check, TestContext};
use model::KernelTest;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// A device's outputs, kept for the others to compare theirs with.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Peer {
    pub device: String,
    /// With a file for each object, named by its index.
    pub folder: PathBuf,
}

/// What a worker is to do with a kernel test.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Give the verdict, with these other devices' outputs at hand.
    Judge(Vec<Peer>),
    /// Give the verdict, and stay for more whatever it is.
    Hint,
    /// Leave its outputs in this folder.
    Keep(PathBuf),
    /// Run a reproducer, and if it fails, report that with a smaller one.
    Reduce,
    /// Write into this file what the parameters of these kernels of its program are.
    Describe(Vec<String>, PathBuf),
}

/// A kernel test on its way to a worker, which does not have it built in.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Task {
    pub test: KernelTest,
    pub action: Action,
}

impl Task {
    pub fn run(&self, cx: &TestContext<'_>) -> Check {
        match &self.action {
            Action::Judge(peers) => verdict::judge(cx, &self.test, peers),
            Action::Hint => verdict::judge(cx, &self.test, &[]),
            Action::Keep(folder) => kept::keep(cx, &self.test, folder),
            Action::Describe(kernels, file) => {
                element_types::describe(cx, &self.test.sources[0], kernels, file)
            }
            Action::Reduce => reduce::judge_smallest(cx, &self.test),
        }
    }
}
