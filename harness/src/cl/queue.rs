//! A queue, the ways to wait for its commands, and kernel launches.

use super::call::{CallError, call};
use super::context::QueueState;
use super::event::WaitList;
use super::query::answer;
use super::{Answer, Arg, Ask, Event, HostMemory, Kernel, Query};
use opencl_sys::{cl_bool, cl_command_queue, cl_event};
use std::cell::Cell;
use std::ptr::{null, null_mut};

/// Enqueues a command whose last three parameters are the wait list and the event.
macro_rules! enqueue {
    ($queue:expr, $name:ident($($arg:expr),* $(,)?)) => {
        $queue.submit(stringify!($name), |event| {
            let list = $queue.wait_list();
            $crate::cl::call::call!($name($queue.handle(), $($arg,)* list.count(), list.pointer(), event))
        })
    };
}

pub(super) use enqueue;

/// How a command is waited for. Drivers take other paths for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// A read, write or map blocks. Other commands stay in the queue.
    Blocking,
    /// Not blocking: the command gives an event, and that is waited for.
    Event,
    /// Not blocking, with no event: `clFinish` follows.
    Finish,
    /// Not blocking, and left in the queue. A read or map, whose result is needed, is followed by `clFinish`.
    Later,
}

impl Wait {
    /// Every way.
    pub const ALL: &[Self] = &[Self::Blocking, Self::Event, Self::Finish, Self::Later];
}

/// A queue, and the way that its commands are waited for: [`Wait::Blocking`] unless changed.
/// It answers `clGetCommandQueueInfo` through [`Query`].
#[derive(Clone, Copy)]
pub struct Queue<'a> {
    pub(super) state: &'a QueueState,
    pub(super) wait: Wait,
    /// The wait list of every command.
    after: &'a [&'a Event],
    /// Where the latest command's event is kept, if it is wanted.
    kept: Option<&'a Cell<Option<Event>>>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(state: &'a QueueState) -> Self {
        Self { state, wait: Wait::Blocking, after: &[], kept: None }
    }

    /// The same queue, with another way to wait.
    pub fn waiting(self, wait: Wait) -> Self {
        Self { wait, ..self }
    }

    /// The same queue, whose commands have `events` as their wait list.
    pub fn after(self, events: &'a [&'a Event]) -> Self {
        Self { after: events, ..self }
    }

    /// The event of the last command that `enqueue` gives to the queue that it is handed, which
    /// waits in the way of [`Wait::Later`].
    ///
    /// # Panics
    /// If it gives none.
    pub fn event_of(
        &self,
        enqueue: impl FnOnce(Queue<'_>) -> Result<(), CallError>,
    ) -> Result<Event, CallError> {
        let kept = Cell::new(None);
        enqueue(Queue { wait: Wait::Later, kept: Some(&kept), ..*self })?;
        Ok(kept.take().expect("a command was enqueued"))
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.handle().addr()
    }

    /// `clFlush`.
    pub fn flush(&self) -> Result<(), CallError> {
        call!(clFlush(self.handle()))
    }

    /// `clFinish`.
    pub fn finish(&self) -> Result<(), CallError> {
        let finished = call!(clFinish(self.handle()));
        let lent = (self.state.lent.take(), self.state.held.take());
        if finished.is_err() {
            // The commands may yet run.
            std::mem::forget(lent);
        }
        finished
    }

    /// Sets a kernel's arguments and launches it. With no `local` size the driver chooses.
    pub fn launch(
        &self,
        kernel: &Kernel,
        args: &[Arg<'_>],
        global: &[usize],
        local: Option<&[usize]>,
    ) -> Result<(), CallError> {
        self.launch_at(kernel, args, None, global, local)
    }

    /// As [`launch`](Self::launch), with a `global_work_offset`.
    pub fn launch_at(
        &self,
        kernel: &Kernel,
        args: &[Arg<'_>],
        offset: Option<&[usize]>,
        global: &[usize],
        local: Option<&[usize]>,
    ) -> Result<(), CallError> {
        let pointer = |sizes: Option<&[usize]>| {
            assert!(sizes.is_none_or(|sizes| sizes.len() == global.len()), "sizes of unequal dimensions");
            sizes.map_or(null(), <[_]>::as_ptr)
        };
        kernel.set_args(args)?;
        let (kernel, dimensions) = (kernel.kernel.get(), global.len() as u32);
        enqueue!(
            self,
            clEnqueueNDRangeKernel(kernel, dimensions, pointer(offset), global.as_ptr(), pointer(local))
        )
    }

    /// Launches a kernel whose arguments are set, and gives its event without waiting.
    pub fn launch_event(
        &self,
        kernel: &Kernel,
        global: &[usize],
        local: Option<&[usize]>,
    ) -> Result<Event, CallError> {
        self.event_of(|queue| queue.launch(kernel, &[], global, local))
    }

    /// Sets a kernel's arguments and launches one work-item of it, by `clEnqueueTask`.
    pub fn task(&self, kernel: &Kernel, args: &[Arg<'_>]) -> Result<(), CallError> {
        kernel.set_args(args)?;
        enqueue!(self, clEnqueueTask(kernel.kernel.get()))
    }

    /// An event that completes once all commands before it have. The 1.0 entry point serves every version.
    pub fn marker(&self) -> Result<Event, CallError> {
        let mut event = null_mut();
        call!(clEnqueueMarker(self.handle(), &raw mut event))?;
        Event::new("clEnqueueMarker", event)
    }

    /// `clEnqueueMarkerWithWaitList`.
    pub fn marker_with_wait_list(&self) -> Result<(), CallError> {
        enqueue!(self, clEnqueueMarkerWithWaitList())
    }

    /// `clEnqueueBarrier`, of OpenCL 1.0.
    pub fn barrier(&self) -> Result<(), CallError> {
        call!(clEnqueueBarrier(self.handle()))
    }

    /// `clEnqueueBarrierWithWaitList`.
    pub fn barrier_with_wait_list(&self) -> Result<(), CallError> {
        enqueue!(self, clEnqueueBarrierWithWaitList())
    }

    /// `clEnqueueWaitForEvents`, of OpenCL 1.0.
    pub fn wait_for_events(&self, events: &[&Event]) -> Result<(), CallError> {
        let list = WaitList::new(events);
        call!(clEnqueueWaitForEvents(self.handle(), list.count(), list.pointer().cast_mut()))
    }

    pub(super) fn wait_list(&self) -> WaitList {
        WaitList::new(self.after)
    }

    /// Keeps host memory alive until the queue is next finished.
    pub(super) fn hold(&self, memory: &HostMemory) {
        self.state.held.borrow_mut().push(memory.share());
    }

    pub(super) fn handle(&self) -> cl_command_queue {
        self.state.queue.get()
    }

    pub(super) fn blocking(&self) -> cl_bool {
        (self.wait == Wait::Blocking).into()
    }

    /// The way to wait for a command whose result the caller needs on return.
    pub(super) fn needing_result(self) -> Self {
        if self.wait == Wait::Later { self.waiting(Wait::Finish) } else { self }
    }

    /// Enqueues a command, given where to put its event, and waits in this queue's way.
    pub(super) fn submit<T>(
        &self,
        call: &'static str,
        enqueue: impl FnOnce(*mut cl_event) -> Result<T, CallError>,
    ) -> Result<T, CallError> {
        let mut event = null_mut();
        let wants_event = self.wait == Wait::Event || self.kept.is_some();
        let value = enqueue(if wants_event { &raw mut event } else { null_mut() })?;
        self.wait_after(call, wants_event.then_some(event))?;
        Ok(value)
    }

    fn wait_after(&self, call: &'static str, event: Option<cl_event>) -> Result<(), CallError> {
        let event = event.map(|event| Event::new(call, event)).transpose();
        let waited = event.and_then(|event| match &event {
            Some(own) if self.wait == Wait::Event => own.wait().map(|()| event),
            _ => Ok(event),
        });
        if waited.is_err() && self.wait != Wait::Later {
            // The command may still hold the caller's memory. The first error is the one to report.
            let _ = self.finish();
        }
        let event = waited?;
        if self.wait == Wait::Finish {
            self.finish()?;
        }
        if let Some(kept) = self.kept {
            kept.set(event);
        }
        Ok(())
    }
}

impl Query for Queue<'_> {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetCommandQueueInfo(self.handle(), name))
    }
}
