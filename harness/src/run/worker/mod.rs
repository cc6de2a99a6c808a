//! Worker processes: they load the drivers, so that a crash or a hang costs one test.
//!
//! A worker is this same program, started with [`FLAG`]. Its channel
//! carries JSON lines both ways, which leaves standard output and error to the driver.

mod aside;
mod crash;
#[cfg_attr(not(any(target_os = "linux", target_os = "android")), path = "crash_notice.rs")]
mod crash_handler;
mod handle;
mod serve;
mod small_objects;
mod wrapper;

pub(crate) use handle::{End, Worker};
pub use serve::serve_if_worker;
pub(crate) use wrapper::Wrapper;

use crate::device::{Capabilities, PlatformFacts};
use crate::engine::Task;
use crate::suite::{Checkpoint, Note, Settings};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::time::Duration;

const FLAG: &str = "--clproof-worker";

/// The time allowed for loading drivers: a short time-out for tests must not cut that short.
pub(crate) fn start_time(timeout: Duration) -> Duration {
    timeout.max(Duration::from_secs(20))
}

/// How the user watches a worker.
#[derive(Clone, Copy, Default)]
pub(crate) struct Watch<'a> {
    /// Whether what the driver prints is passed on.
    pub echo: bool,
    /// Whether each OpenCL call is printed.
    pub trace: bool,
    pub wrapper: Option<&'a Wrapper>,
    /// Variables for its environment, beyond this process's own.
    pub variables: Option<&'a BTreeMap<String, String>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    /// The `avoided` queries count as refused, since they crashed an earlier worker.
    List {
        avoided: Vec<u32>,
    },
    Open {
        place: [usize; 2],
        name: String,
        capabilities: Box<Capabilities>,
        trace: bool,
    },
    KeepSmallObjects,
    /// Shows that the context still works.
    TakeCommands,
    Test {
        id: String,
        settings: Settings,
        task: Option<Box<Task>>,
        resume: Option<Checkpoint>,
    },
    Job {
        name: String,
        input: Value,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// Any number of these come before the reply that ends a request.
    Note(Note),
    Listed(Vec<PlatformFacts>),
    Opened {
        responds: bool,
    },
    /// `reusable` is false where the test may have left the driver damaged.
    Tested {
        checks: u64,
        skip: Option<String>,
        reusable: bool,
    },
    Output(Value),
    Done,
    Error(String),
}

fn send(mut channel: impl std::io::Write, message: &impl Serialize) -> std::io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    channel.write_all(&line)
}
