//! Events and their timestamps.

use super::call::{CallError, Owned};
use opencl_sys::cl_event;

/// The event of an enqueued command.
pub struct Event(Owned<opencl3::event::Event>);

/// When a command passed each stage, in nanoseconds of the device's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timestamps {
    /// `CL_PROFILING_COMMAND_QUEUED`.
    pub queued: u64,
    /// `CL_PROFILING_COMMAND_START`.
    pub start: u64,
    /// `CL_PROFILING_COMMAND_END`.
    pub end: u64,
}

impl Event {
    pub(super) fn new(call: &'static str, event: cl_event) -> Result<Self, CallError> {
        if event.is_null() {
            return Err(CallError::malformed(call, "it returned no event"));
        }
        Ok(Self(Owned::new(opencl3::event::Event::new(event))))
    }

    /// Waits until the command is complete.
    pub fn wait(&self) -> Result<(), CallError> {
        self.0.wait().map_err(|error| CallError::new("clWaitForEvents", error.0))
    }

    /// Waits for a command of the profiling queue, and gives its timestamps.
    pub fn timestamps(&self) -> Result<Timestamps, CallError> {
        self.wait()?;
        let stamp = |stamp: opencl3::Result<u64>| {
            stamp.map_err(|error| CallError::new("clGetEventProfilingInfo", error.0))
        };
        Ok(Timestamps {
            queued: stamp(self.0.profiling_command_queued())?,
            start: stamp(self.0.profiling_command_start())?,
            end: stamp(self.0.profiling_command_end())?,
        })
    }
}
