//! Calling any core entry point with any arguments, valid or not, but never with too little memory.

pub mod entry_points;
mod extent;
mod object;
mod relation;
mod row;
#[cfg(test)]
mod tests;
mod value;

pub use value::Value;

use super::call::{CallError, UNSET, call, created};
use super::{Buffer, Context, Event};
use object::Kind;
use opencl_sys::{CL_MEM_USE_HOST_PTR, CL_SUCCESS, cl_event};
use relation::Argument;
use row::Row;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use value::Content;

/// Whether a call's optional last parameters, `errcode_ret` and `event`, are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outputs {
    /// Both are, and what the call leaves in them must agree with its result.
    Given,
    /// Both are NULL. A call that then returns NULL gives an error that has no code of OpenCL's.
    Null,
}

/// The arguments of an entry point: one of the structs in [`entry_points`].
pub trait EntryPoint {
    /// The entry point's name.
    const NAME: &'static str;

    /// Each argument, with its parameter's name.
    fn into_values(self) -> Vec<(&'static str, Value)>;
}

fn row(name: &str) -> Option<&'static Row> {
    entry_points::ROWS.iter().find(|row| row.name == name)
}

/// The parameters that [`Context::call`] takes for an entry point, if it knows that one.
pub fn parameters_of(name: &str) -> Option<&'static [&'static str]> {
    row(name).map(|row| row.parameters)
}

/// Those, and `event` and `errcode_ret` where it has them.
pub(super) fn all_parameters_of(name: &str) -> Vec<&'static str> {
    row(name).map_or_else(Vec::new, |row| [row.parameters, row.outputs].concat())
}

impl Context {
    /// Calls an entry point with exactly these arguments, valid or not. Gives the object or mapping that it
    /// made, and waits for the commands of [`Context::queue`] and of the queue that it enqueued to.
    ///
    /// ```
    /// # use clproof_harness::cl::{Outputs, Value, entry_points::clEnqueueFillBuffer};
    /// # use clproof_harness::{Check, TestContext};
    /// fn null_pattern(cx: &TestContext) -> Check {
    ///     let call = clEnqueueFillBuffer {
    ///         command_queue: Value::queue(cx)?,
    ///         buffer: cx.buffer(0, 16)?.into(),
    ///         pattern_size: 4.into(),
    ///         size: 16.into(),
    ///         ..Default::default()
    ///     };
    ///     cx.expect_refusal(|| cx.invoke(call, Outputs::Given), &[opencl_sys::CL_INVALID_VALUE])
    /// }
    /// ```
    ///
    /// Memory that is lent with `CL_MEM_USE_HOST_PTR` lives as long as its object, and a kernel's value keeps
    /// its arguments alive. A `clRelease...` never takes the reference that a value itself holds.
    ///
    /// # Panics
    /// Before the call is made, if it would let a conforming driver touch host memory that the arguments do
    /// not own: a size, count, region or pitch exceeds its memory, a string or list has no terminator, or an
    /// argument is not of its parameter's kind. That is the test's mistake, and must not pass for the
    /// driver's refusal. NULL may stand for any pointer.
    pub fn invoke<E: EntryPoint>(&self, call: E, outputs: Outputs) -> Result<Option<Value>, CallError> {
        self.call(E::NAME, &call.into_values(), outputs)
    }

    /// As [`invoke`](Self::invoke), for a call that is read from a table. Arguments left out are 0 or NULL.
    ///
    /// # Panics
    /// As `invoke` does, and if a name is unknown.
    pub fn call(
        &self,
        name: &str,
        values: &[(&str, Value)],
        outputs: Outputs,
    ) -> Result<Option<Value>, CallError> {
        let arguments = Arguments::checked(name, values, outputs);
        let result = (arguments.row.call)(&arguments);
        let queue = arguments.get("command_queue").value.pointer();
        let elsewhere = name.starts_with("clEnqueue") && !queue.is_null() && queue != self.queue().handle();
        let finished = if elsewhere { call!(clFinish(queue)) } else { Ok(()) };
        if let Err(error) = finished.and(self.queue().finish()) {
            // A command may yet use their memory.
            std::mem::forget(values.to_vec());
            return result.and(Err(error));
        }
        result
    }
}

/// The arguments of a call for which every relation holds.
struct Arguments<'a> {
    row: &'static Row,
    values: &'a [(&'a str, Value)],
    outputs: Outputs,
    null: Value,
}

impl<'a> Arguments<'a> {
    fn checked(name: &str, values: &'a [(&'a str, Value)], outputs: Outputs) -> Self {
        let row = row(name).unwrap_or_else(|| panic!("no entry point {name}"));
        for (parameter, _) in values {
            assert!(row.parameters.contains(parameter), "{name} has no parameter {parameter}");
        }
        let arguments = Self { row, values, outputs, null: Value::default() };
        (row.check)(&arguments);
        arguments
    }

    fn get(&self, name: &'static str) -> Argument<'_> {
        let found = self.values.iter().find(|(parameter, _)| *parameter == name);
        Argument { call: self.row.name, name, value: found.map_or(&self.null, |(_, value)| value) }
    }

    fn output<T>(&self, place: &mut T) -> *mut T {
        if self.outputs == Outputs::Given { place } else { null_mut() }
    }

    /// Makes a call whose last parameter is `event`.
    fn enqueue<T>(&self, call: impl FnOnce(*mut cl_event) -> Result<T, CallError>) -> Result<T, CallError> {
        let mut event = null_mut();
        match call(self.output(&mut event)) {
            Ok(made) if self.outputs == Outputs::Given => Event::new(self.row.name, event).map(|_| made),
            Err(error) if !event.is_null() => Err(CallError::malformed_refusal(
                self.row.name,
                format!("it gave an event with {}", super::code_name(error.code)),
            )),
            result => result,
        }
    }

    /// Makes a call whose last parameter is `errcode_ret`.
    fn create(
        &self,
        call: impl FnOnce(*mut i32) -> Result<*mut c_void, CallError>,
    ) -> Result<*mut c_void, CallError> {
        let mut code = UNSET;
        let made = call(self.output(&mut code))?;
        created(self.row.name, made, if self.outputs == Outputs::Given { code } else { CL_SUCCESS })
    }

    /// The object that the call has made, which keeps alive what the driver goes on referring to.
    fn object(&self, kind: Kind, handle: *mut c_void) -> Value {
        let (flags, host) = (self.get("flags").number() as u64, self.get("host_ptr").value);
        match &host.0 {
            Content::Memory(memory, _) => return Buffer::holding(handle, flags, 0, Some(memory)).into(),
            // The object may outlive its value, and a destructor callback must not free shared memory.
            Content::Svm(..) if flags & CL_MEM_USE_HOST_PTR != 0 => std::mem::forget(host.clone()),
            _ => {}
        }
        let made = Value::created(kind, handle);
        if let (Some(source), Some(clone)) = (self.get("source_kernel").value.object(), made.object()) {
            clone.kept.replace(source.kept.borrow().clone());
        }
        made
    }

    /// A mapping of a memory object, which is unmapped when dropped.
    fn mapping(&self, object: &Value, pointer: *mut c_void) -> Value {
        let (queue, object) = (self.get("command_queue").value.clone(), object.clone());
        Value::mapping(pointer, move || {
            call!(clEnqueueUnmapMemObject(
                queue.pointer(),
                object.pointer(),
                pointer,
                0,
                null(),
                null_mut()
            ))?;
            call!(clFinish(queue.pointer()))
        })
    }
}
