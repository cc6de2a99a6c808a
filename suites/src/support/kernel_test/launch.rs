//! A kernel's arguments as data, and running it.

use super::{Built, Outcome};
use clproof_harness::cl::{Arg, Buffer, CallError, Kernel, Query};
use clproof_harness::{Check, Reproducer, skip};
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use opencl_sys::*;

/// What output starts as. In every floating-point type it is a normal number.
pub(super) const POISON: u8 = 0xa5;
/// Bytes of poison after each buffer that a kernel may write.
pub(super) const GUARD: usize = 256;

pub(super) enum Argument {
    /// A buffer that the kernel only reads.
    Input(Vec<u8>),
    /// A buffer that it may write, by the name that the verdict uses, and what it holds before.
    Output(&'static str, Vec<u8>),
    /// A buffer of this size that is too large to fill or read.
    Large(usize),
    Value(Vec<u8>),
    Local(usize),
}

/// A kernel and its arguments, which are added in the order of its parameters.
pub struct Launch<'a> {
    pub(super) built: &'a Built<'a>,
    pub(super) name: String,
    pub(super) arguments: Vec<Argument>,
    kernel: Kernel,
    may_run_out: bool,
}

impl<'a> Launch<'a> {
    pub(super) fn new(built: &'a Built<'a>, name: &str) -> Check<Self> {
        let kernel = built.program.kernel(name)?;
        Ok(Self { built, name: name.to_owned(), arguments: Vec::new(), kernel, may_run_out: false })
    }

    /// The work-group nearest to `wanted` that the kernel may run with, given the bytes of local
    /// memory that each work-item takes.
    pub fn fit(&self, wanted: &[usize], local_bytes: usize) -> Check<Vec<usize>> {
        let device = self.built.cx.device();
        let free =
            device.scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)?.saturating_sub(self.kernel.local_mem_size()?);
        // Half of it leaves room for whatever padding the driver puts between arguments.
        let mut room = self
            .kernel
            .work_group_size()?
            .min((free as usize / 2).checked_div(local_bytes).unwrap_or(usize::MAX));
        let limits = device.array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
        let fitted = wanted.iter().zip(limits).map(|(&wanted, limit)| {
            let size = wanted.min(limit).min(room).max(1);
            room /= size;
            size
        });
        Ok(fitted.collect())
    }

    pub fn input(self, scalar: Scalar, values: &[u64]) -> Self {
        self.with(Argument::Input(pack(scalar, values)))
    }

    /// An input of `uint`.
    pub fn words(self, words: impl IntoIterator<Item = usize>) -> Self {
        self.input(Scalar::U32, &words.into_iter().map(|word| word as u64).collect::<Vec<_>>())
    }

    /// An input that the kernel reads with `WIDE`.
    pub fn sizes(self, sizes: impl IntoIterator<Item = usize>) -> Self {
        self.words(sizes.into_iter().flat_map(|size| [size & 0xffff_ffff, size >> 16 >> 16]))
    }

    /// An output of `count` values that starts poisoned.
    pub fn output(self, name: &'static str, scalar: Scalar, count: usize) -> Self {
        self.with(Argument::Output(name, vec![POISON; count * scalar.size()]))
    }

    /// An output that starts as `values`.
    pub fn memory(self, name: &'static str, scalar: Scalar, values: &[u64]) -> Self {
        self.with(Argument::Output(name, pack(scalar, values)))
    }

    /// A buffer too large to fill or read.
    pub fn large(self, size: usize) -> Self {
        self.with(Argument::Large(size)).may_run_out()
    }

    /// A scalar, vector or struct.
    pub fn value(self, scalar: Scalar, values: &[u64]) -> Self {
        self.with(Argument::Value(pack(scalar, values)))
    }

    pub fn uint(self, value: usize) -> Self {
        self.value(Scalar::U32, &[value as u64])
    }

    pub fn local(self, bytes: usize) -> Self {
        self.with(Argument::Local(bytes))
    }

    /// Says that the launch is so large that running out of resources is no defect.
    pub fn may_run_out(self) -> Self {
        Self { may_run_out: true, ..self }
    }

    fn with(mut self, argument: Argument) -> Self {
        self.arguments.push(argument);
        self
    }

    /// Runs the kernel, reads every output, and checks the guard bytes.
    pub fn run(self, range: &NdRange) -> Check<Outcome<'a>> {
        let local = self.arguments.iter().map(|argument| match argument {
            Argument::Local(bytes) => *bytes as u64,
            _ => 0,
        });
        let needed = self.kernel.local_mem_size()? + local.sum::<u64>();
        if needed > self.built.cx.device().scalar(CL_DEVICE_LOCAL_MEM_SIZE)? {
            return skip(format!("needs {needed} bytes of local memory"));
        }
        let (cx, reproducer) = (self.built.cx, || self.reproducer(range));
        match cx.suspecting(reproducer, || self.execute(range)) {
            Err(error) if self.may_run_out && error.is_out_of_memory() => skip(format!("{range}: {error}")),
            Err(error) => Err(cx.reproducible(error.into(), reproducer).into()),
            Ok(outputs) => Outcome::new(self, range.clone(), outputs),
        }
    }

    /// The launch as a test of its own, which expects only to end.
    pub(super) fn reproducer(&self, range: &NdRange) -> Reproducer {
        let NdRange { offset, global, local, .. } = range;
        let program = Reproducer::new(&self.built.text, &self.built.options);
        let launch = program.launch(&self.name, offset.as_deref(), global, local.as_deref());
        self.arguments.iter().fold(launch, |launch, argument| match argument {
            Argument::Input(bytes) | Argument::Output(_, bytes) => launch.buffer(bytes.len(), bytes),
            Argument::Large(size) => launch.buffer(*size, &[]),
            Argument::Value(bytes) => launch.value(bytes),
            Argument::Local(size) => launch.local(*size),
        })
    }

    /// The place of an output among the arguments.
    pub(super) fn index_of(&self, output: &str) -> usize {
        let is_it = |argument: &Argument| matches!(argument, Argument::Output(name, _) if *name == output);
        self.arguments.iter().position(is_it).expect("the launch has that output")
    }

    fn execute(&self, range: &NdRange) -> Result<Vec<(&'static str, Vec<u8>)>, CallError> {
        let queue = self.built.cx.queue();
        let buffers: Vec<_> =
            self.arguments.iter().map(|argument| self.buffer(argument)).collect::<Result<_, _>>()?;
        let bound = || self.arguments.iter().zip(&buffers);
        let args: Vec<_> = bound()
            .map(|(argument, buffer)| match argument {
                Argument::Value(bytes) => Arg::Bytes(bytes.clone()),
                Argument::Local(bytes) => Arg::Local(*bytes),
                _ => Arg::Buffer(buffer.as_ref().expect("the other kinds have buffers")),
            })
            .collect();
        queue.launch_at(
            &self.kernel,
            &args,
            range.offset.as_deref(),
            &range.global,
            range.local.as_deref(),
        )?;
        let outputs = bound().filter_map(|bound| match bound {
            (Argument::Output(name, _), Some(buffer)) => {
                Some(queue.read_all(buffer).map(|bytes| (*name, bytes)))
            }
            _ => None,
        });
        outputs.collect()
    }

    fn buffer(&self, argument: &Argument) -> Result<Option<Buffer>, CallError> {
        let cx = self.built.cx;
        match argument {
            Argument::Input(bytes) => cx.buffer_from(CL_MEM_READ_ONLY, bytes).map(Some),
            Argument::Output(_, bytes) => {
                cx.buffer_from(CL_MEM_READ_WRITE, &[bytes, &[POISON; GUARD][..]].concat()).map(Some)
            }
            Argument::Large(size) => cx.buffer(CL_MEM_READ_WRITE, *size).map(Some),
            Argument::Value(_) | Argument::Local(_) => Ok(None),
        }
    }
}

fn pack(scalar: Scalar, values: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len() * scalar.size());
    for value in values {
        bytes.extend_from_slice(&value.to_le_bytes()[..scalar.size()]);
    }
    bytes
}
