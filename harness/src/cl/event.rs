//! Events, their timestamps, and the user events that hold commands back.

use super::call::{CallError, Owned, call, create, list_pointer, note_release_error};
use super::callback::on_event;
use super::query::{Family, answer};
use super::{Answer, Ask, Callback, Context, Query};
use opencl_sys::{CL_COMPLETE, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_event};
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};

/// The event of an enqueued command. It answers `clGetEventInfo` through [`Query`].
pub struct Event(Owned<opencl3::event::Event>);

/// When a command passed each stage, in nanoseconds of the device's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timestamps {
    /// `CL_PROFILING_COMMAND_QUEUED`.
    pub queued: u64,
    /// `CL_PROFILING_COMMAND_SUBMIT`.
    pub submit: u64,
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

    pub(super) fn handle(&self) -> cl_event {
        self.0.get()
    }

    /// The handle as a number, to compare with what a callback was given.
    pub fn address(&self) -> usize {
        self.handle().addr()
    }

    /// Another reference to the same event, by `clRetainEvent`.
    pub fn retain(&self) -> Result<Self, CallError> {
        call!(clRetainEvent(self.handle()))?;
        Self::new("clRetainEvent", self.handle())
    }

    /// Waits until the command is complete.
    pub fn wait(&self) -> Result<(), CallError> {
        Self::wait_all(&[self])
    }

    /// One `clWaitForEvents` for them all.
    pub fn wait_all(events: &[&Self]) -> Result<(), CallError> {
        let list = WaitList::new(events);
        call!(clWaitForEvents(list.count(), list.pointer()))
    }

    /// `CL_EVENT_COMMAND_EXECUTION_STATUS`.
    pub fn status(&self) -> Result<i32, CallError> {
        self.scalar(CL_EVENT_COMMAND_EXECUTION_STATUS)
    }

    /// `clSetEventCallback`.
    pub fn on_status(&self, status: i32, callback: Callback) -> Result<(), CallError> {
        call!(clSetEventCallback(self.handle(), status, Some(on_event), callback.user_data()))
    }

    /// Answers `clGetEventProfilingInfo`.
    pub fn profiling(&self) -> impl Query {
        Family(|name, ask: Ask| answer!(ask, clGetEventProfilingInfo(self.handle(), name)))
    }

    /// Waits for a command of a profiling queue, and gives its timestamps.
    pub fn timestamps(&self) -> Result<Timestamps, CallError> {
        self.wait()?;
        let stamp = |name| {
            let mut stamp = 0_u64;
            let (size, value) = (size_of_val(&stamp), (&raw mut stamp).cast());
            call!(clGetEventProfilingInfo(self.handle(), name, size, value, std::ptr::null_mut()))
                .map(|()| stamp)
        };
        Ok(Timestamps {
            queued: stamp(opencl_sys::CL_PROFILING_COMMAND_QUEUED)?,
            submit: stamp(opencl_sys::CL_PROFILING_COMMAND_SUBMIT)?,
            start: stamp(opencl_sys::CL_PROFILING_COMMAND_START)?,
            end: stamp(opencl_sys::CL_PROFILING_COMMAND_END)?,
        })
    }
}

impl Query for Event {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetEventInfo(self.handle(), name))
    }
}

/// An event whose status the host sets. Dropping it completes it, so that no command waits for ever.
pub struct UserEvent {
    event: Event,
    ended: AtomicBool,
}

impl Context {
    /// `clCreateUserEvent`.
    pub fn user_event(&self) -> Result<UserEvent, CallError> {
        let event = Event::new("clCreateUserEvent", create!(clCreateUserEvent(self.context.get()))?)?;
        Ok(UserEvent { event, ended: AtomicBool::new(false) })
    }
}

impl UserEvent {
    /// `clSetUserEventStatus`.
    pub fn set(&self, status: i32) -> Result<(), CallError> {
        call!(clSetUserEventStatus(self.handle(), status))?;
        self.ended.fetch_or(status <= CL_COMPLETE, Ordering::Relaxed);
        Ok(())
    }

    /// Sets it to `CL_COMPLETE`.
    pub fn complete(&self) -> Result<(), CallError> {
        self.set(CL_COMPLETE)
    }
}

impl Deref for UserEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

impl Drop for UserEvent {
    fn drop(&mut self) {
        if !*self.ended.get_mut() {
            self.complete().unwrap_or_else(note_release_error);
        }
    }
}

/// Events as an entry point takes them.
pub(super) struct WaitList(Vec<cl_event>);

impl WaitList {
    pub(super) fn new(events: &[&Event]) -> Self {
        Self(events.iter().map(|event| event.handle()).collect())
    }

    pub(super) fn handles(self) -> impl Iterator<Item = cl_event> {
        self.0.into_iter()
    }

    pub(super) fn count(&self) -> u32 {
        self.0.len() as u32
    }

    pub(super) fn pointer(&self) -> *const cl_event {
        list_pointer(&self.0)
    }
}
