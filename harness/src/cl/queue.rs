//! A queue, the ways to wait for its commands, and kernel launches.

use super::call::{CallError, call};
use super::context::QueueState;
use super::{Arg, Event, Kernel};
use opencl_sys::{cl_bool, cl_command_queue, cl_event};
use std::ptr::{null, null_mut};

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

/// An in-order queue, and the way that its commands are waited for: [`Wait::Blocking`] unless changed.
#[derive(Clone, Copy)]
pub struct Queue<'a> {
    pub(super) state: &'a QueueState,
    pub(super) wait: Wait,
}

impl<'a> Queue<'a> {
    pub(super) fn new(state: &'a QueueState) -> Self {
        Self { state, wait: Wait::Blocking }
    }

    /// The same queue, with another way to wait.
    pub fn waiting(self, wait: Wait) -> Self {
        Self { wait, ..self }
    }

    /// `clFinish`.
    pub fn finish(&self) -> Result<(), CallError> {
        let finished = call!(clFinish(self.handle()));
        let lent = self.state.lent.take();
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
        kernel.set_args(args)?;
        self.submit("clEnqueueNDRangeKernel", |event| self.enqueue_kernel(kernel, global, local, event))
    }

    /// Launches a kernel whose arguments are set, and gives its event without waiting.
    pub fn launch_event(
        &self,
        kernel: &Kernel,
        global: &[usize],
        local: Option<&[usize]>,
    ) -> Result<Event, CallError> {
        let mut event = null_mut();
        self.enqueue_kernel(kernel, global, local, &raw mut event)?;
        Event::new("clEnqueueNDRangeKernel", event)
    }

    /// An event that completes once all commands before it have. The 1.0 entry point serves every version.
    pub(crate) fn marker(&self) -> Result<Event, CallError> {
        let mut event = null_mut();
        call!(clEnqueueMarker(self.handle(), &raw mut event))?;
        Event::new("clEnqueueMarker", event)
    }

    fn enqueue_kernel(
        &self,
        kernel: &Kernel,
        global: &[usize],
        local: Option<&[usize]>,
        event: *mut cl_event,
    ) -> Result<(), CallError> {
        assert!(local.is_none_or(|local| local.len() == global.len()), "sizes of unequal dimensions");
        let (kernel, dimensions, local) =
            (kernel.kernel.get(), global.len() as u32, local.map_or(null(), <[_]>::as_ptr));
        call!(clEnqueueNDRangeKernel(
            self.handle(),
            kernel,
            dimensions,
            null(),
            global.as_ptr(),
            local,
            0,
            null(),
            event
        ))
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
        let value = enqueue(if self.wait == Wait::Event { &raw mut event } else { null_mut() })?;
        match self.wait {
            Wait::Blocking | Wait::Later => {}
            Wait::Finish => self.finish()?,
            Wait::Event => Event::new(call, event).and_then(|event| event.wait()).inspect_err(|_| {
                // The command may still hold the caller's memory. The first error is the one to report.
                let _ = self.finish();
            })?,
        }
        Ok(value)
    }
}

/// Enqueues a command whose last three parameters are the wait list and the event.
macro_rules! enqueue {
    ($queue:expr, $name:ident($($arg:expr),* $(,)?)) => {
        $queue.submit(stringify!($name), |event| {
            $crate::cl::call::call!($name($queue.handle(), $($arg),*, 0, std::ptr::null(), event))
        })
    };
}

pub(super) use enqueue;
