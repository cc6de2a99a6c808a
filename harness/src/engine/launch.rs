//! Giving a kernel its arguments one by one, and launching it.

use super::model::{Dispatch, Given};
use super::object::{Contents, Object, ObjectKind};
use super::{BuiltKernel, Execution, Handle, NdRange, Outcome, Scalar};
use crate::cl::Query;
use crate::{Check, Stop, skip};
use opencl_sys::{CL_DEVICE_LOCAL_MEM_SIZE, CL_DEVICE_MAX_WORK_ITEM_SIZES, CL_MEM_READ_ONLY};

enum Parameter {
    Given(Given),
    /// An object of this launch alone. One with a name is read afterwards.
    Own(Object),
}

/// A kernel and its arguments, which are added in the order of its parameters. A value of a
/// [`Scalar`] is its bits, in the low end of a `u64`.
#[must_use]
pub struct Launch<'a> {
    execution: Execution<'a>,
    kernel: BuiltKernel,
    parameters: Vec<Parameter>,
    may_run_out: bool,
}

impl<'a> Launch<'a> {
    pub(super) fn new(execution: Execution<'a>, kernel: BuiltKernel) -> Self {
        Self { execution, kernel, parameters: Vec::new(), may_run_out: false }
    }

    /// The kernel, to ask about.
    pub fn kernel(&self) -> &BuiltKernel {
        &self.kernel
    }

    /// The work-group nearest to `wanted` that the kernel may run with, given the bytes of local
    /// memory that each work-item takes.
    pub fn fit(&self, wanted: &[usize], local_bytes: usize) -> Check<Vec<usize>> {
        let device = self.execution.context().device();
        let free =
            device.scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)?.saturating_sub(self.kernel.local_mem_size()?);
        // Half of it leaves room for whatever padding the driver puts between arguments.
        let fitting = (free as usize / 2).checked_div(local_bytes).unwrap_or(usize::MAX);
        let mut room = self.kernel.work_group_size()?.min(fitting);
        let limits = device.array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
        let fitted = wanted.iter().zip(limits).map(|(&wanted, limit)| {
            let size = wanted.min(limit).min(room).max(1);
            room /= size;
            size
        });
        Ok(fitted.collect())
    }

    /// Adds an object of this launch alone. If it is [named](Object::named), the [`Outcome`] has it.
    pub fn with(mut self, object: Object) -> Self {
        self.parameters.push(Parameter::Own(object));
        self
    }

    /// Adds an object of the launch's [`Execution`].
    pub fn object(self, object: &Handle<'a>) -> Self {
        self.given(Given::Object { index: object.index, offset: 0 })
    }

    /// Adds a pointer so many bytes into shared memory, or a null pointer to shared memory.
    pub fn pointer(self, place: Option<(&Handle<'a>, usize)>) -> Self {
        self.given(
            place.map_or(Given::NullShared, |(object, offset)| Given::Object { index: object.index, offset }),
        )
    }

    /// Adds a null pointer.
    pub fn null(self) -> Self {
        self.given(Given::Null)
    }

    /// Adds a buffer that the kernel only reads.
    pub fn input(self, scalar: Scalar, values: &[u64]) -> Self {
        self.with(Object::buffer_from(&scalar.pack(values)).flags(CL_MEM_READ_ONLY))
    }

    /// Adds an input of `uint`.
    pub fn words(self, words: impl IntoIterator<Item = usize>) -> Self {
        self.input(Scalar::U32, &words.into_iter().map(|word| word as u64).collect::<Vec<_>>())
    }

    /// Adds an output of `count` values that starts poisoned.
    pub fn output(self, name: &str, scalar: Scalar, count: usize) -> Self {
        self.with(Object::buffer(count * scalar.size()).named(name))
    }

    /// Adds an output that starts as `values`.
    pub fn memory(self, name: &str, scalar: Scalar, values: &[u64]) -> Self {
        self.with(Object::buffer_from(&scalar.pack(values)).named(name))
    }

    /// Adds a buffer too large to fill or read, for which the device [may run out](Self::may_run_out) of memory.
    pub fn large(self, size: usize) -> Self {
        self.with(Object::new(ObjectKind::Unfilled, Contents::untyped(size))).may_run_out()
    }

    /// Adds a scalar, vector or struct by its components.
    pub fn value(self, scalar: Scalar, values: &[u64]) -> Self {
        self.bytes(&scalar.pack(values))
    }

    /// Adds a scalar, vector or struct by its bytes.
    pub fn bytes(self, bytes: &[u8]) -> Self {
        self.given(Given::Value(Contents::from_bytes(bytes)))
    }

    /// Adds a `uint`.
    pub fn uint(self, value: usize) -> Self {
        self.value(Scalar::U32, &[value as u64])
    }

    /// Adds so many bytes of local memory.
    pub fn local(self, bytes: usize) -> Self {
        self.given(Given::Local(Contents::untyped(bytes)))
    }

    /// Says that the launch is so large that running out of resources is no defect:
    /// [`run`](Self::run) then skips.
    pub fn may_run_out(self) -> Self {
        Self { may_run_out: true, ..self }
    }

    fn given(mut self, given: Given) -> Self {
        self.parameters.push(Parameter::Given(given));
        self
    }

    /// Runs the kernel, reads the launch's named objects, and checks their guards. It skips if the
    /// device has too little local memory.
    pub fn run(self, range: &NdRange) -> Check<Outcome<'a>> {
        let (execution, may_run_out) = (self.execution.clone(), self.may_run_out);
        let outputs = self.submit(range).and_then(|named| {
            if named.is_empty() {
                execution.finish()?;
            }
            named.into_iter().map(|(name, object)| Ok((name, execution.read(&object)?))).collect()
        });
        match outputs {
            Err(Stop::Fail(failure)) if may_run_out && failure.is_out_of_memory() => {
                skip(format!("{range}: {}", failure.actual))
            }
            outputs => outputs.map(Outcome),
        }
    }

    /// Leaves the launch in the queue. [`Execution::read`] gives its results.
    pub fn enqueue(self, range: &NdRange) -> Check {
        self.submit(range).map(drop)
    }

    fn submit(self, range: &NdRange) -> Check<Vec<(String, Handle<'a>)>> {
        let Self { execution, kernel, parameters, .. } = self;
        let (mut dispatch, mut named) = (Dispatch::new(None, range.clone()), Vec::new());
        for parameter in parameters {
            let given = match parameter {
                Parameter::Given(given) => given,
                Parameter::Own(object) => {
                    let (name, object) = (object.name.clone(), execution.add(object)?);
                    let given = Given::Object { index: object.index, offset: 0 };
                    named.extend((!name.is_empty()).then_some((name, object)));
                    given
                }
            };
            dispatch.arguments.push(given.into());
        }
        kernel.require_local_memory(execution.context(), &dispatch)?;
        execution.enqueue(&kernel, dispatch).map(|()| named)
    }
}
