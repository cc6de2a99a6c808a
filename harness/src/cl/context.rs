//! A context on one device, with its in-order queues and the programs built in it.

use super::call::{CallError, Owned, create};
use super::journal::{self, Entry};
use super::{Device, Program, Queue};
use opencl_sys::{CL_QUEUE_PROFILING_ENABLE, cl_command_queue, cl_context};
use opencl3::command_queue::CommandQueue;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// A command queue, and the host memory that its unfinished commands may still read.
pub(super) struct QueueState {
    pub(super) queue: Owned<CommandQueue>,
    pub(super) lent: RefCell<Vec<Vec<u8>>>,
    pub(super) held: RefCell<Vec<Arc<dyn Send + Sync>>>,
}

impl QueueState {
    pub(super) fn new(queue: cl_command_queue) -> Self {
        let queue = Owned::new(CommandQueue::new(queue, 3));
        Self { queue, lent: RefCell::default(), held: RefCell::default() }
    }

    /// The 1.0 entry point serves every version.
    pub(super) fn create(context: cl_context, device: Device, properties: u64) -> Result<Self, CallError> {
        create!(clCreateCommandQueue(context, device.id, properties)).map(Self::new)
    }
}

/// An OpenCL context with one device.
pub struct Context {
    programs: RefCell<HashMap<(String, String), Rc<Program>>>,
    queue: QueueState,
    profiling_queue: OnceCell<QueueState>,
    other: OnceCell<Box<Self>>,
    pub(super) context: Owned<opencl3::context::Context>,
    device: Device,
}

impl Context {
    /// Creates a context and a queue.
    pub fn new(device: Device) -> Result<Self, CallError> {
        let properties = [opencl_sys::CL_CONTEXT_PLATFORM, device.platform.address() as isize, 0];
        let (properties, devices) = (properties.as_ptr(), &raw const device.id);
        let context = create!(clCreateContext(properties, 1, devices, None, std::ptr::null_mut()))?;
        Self::with_queue(Owned::new(opencl3::context::Context::new(context, &[device.id])), device)
    }

    pub(super) fn with_queue(
        context: Owned<opencl3::context::Context>,
        device: Device,
    ) -> Result<Self, CallError> {
        let queue = QueueState::create(context.get(), device, 0)?;
        let (profiling_queue, other) = Default::default();
        Ok(Self { programs: RefCell::default(), queue, profiling_queue, other, context, device })
    }

    /// A second context on the same device, made once: on a GPU each takes tenths of a second.
    pub fn other_context(&self) -> Result<&Self, CallError> {
        if let Some(other) = self.other.get() {
            return Ok(other);
        }
        let other = Box::new(Self::new(self.device)?);
        Ok(self.other.get_or_init(|| other))
    }

    /// Its device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.context.get().addr()
    }

    /// The ordinary in-order queue.
    pub fn queue(&self) -> Queue<'_> {
        Queue::new(&self.queue)
    }

    /// A second in-order queue, whose events carry timestamps.
    pub fn profiling_queue(&self) -> Result<Queue<'_>, CallError> {
        if let Some(state) = self.profiling_queue.get() {
            return Ok(Queue::new(state));
        }
        let state = QueueState::create(self.context.get(), self.device, CL_QUEUE_PROFILING_ENABLE)?;
        Ok(Queue::new(self.profiling_queue.get_or_init(|| state)))
    }

    /// Builds a program once for the life of the context: compiling is most of a run's cost.
    pub fn program(&self, source: &str, options: &str) -> Result<Rc<Program>, CallError> {
        let key = (source.to_owned(), options.to_owned());
        if let Some(program) = self.programs.borrow().get(&key) {
            return Ok(Rc::clone(program));
        }
        let program = Rc::new(self.build(source, options)?);
        self.programs.borrow_mut().insert(key, Rc::clone(&program));
        Ok(program)
    }

    /// Whether the device still takes commands. Whether it gets them right is for tests to say.
    pub fn takes_commands(&self) -> bool {
        let probe = || {
            let buffer = self.buffer(0, 64)?;
            self.queue().write(&buffer, 0, &[0; 64])?;
            self.finish()
        };
        // As a sub-case that has ended, it stays out of reproducers.
        journal::note(|| Entry::Enter);
        let takes_them = probe().is_ok();
        journal::note(|| Entry::Leave);
        takes_them
    }

    /// Waits for every queue.
    pub(crate) fn finish(&self) -> Result<(), CallError> {
        self.queue().finish()?;
        self.profiling_queue.get().map_or(Ok(()), |state| Queue::new(state).finish())
    }
}
