//! An installed clFFT library, loaded at run time.
#![allow(unsafe_code)]

use super::{Buffer, CallError, Context, Queue};
use crate::host::system::CLFFT as LIBRARY;
use dlopen2::raw::Library;
use opencl_sys::{CL_SUCCESS, cl_command_queue, cl_context, cl_event, cl_mem};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

/// Calls a function of the library, given its parameters' types as `clFFT.h` declares them.
macro_rules! clfft {
    ($library:expr, $name:ident($($arg:expr => $type:ty),* $(,)?)) => {{
        let name = stringify!($name);
        // SAFETY: the types are the header's, the library stays loaded, and pointers outlive the call.
        let function = unsafe { $library.symbol::<extern "C" fn($($type),*) -> i32>(name) };
        match function.map(|function| function($($arg),*)) {
            Ok(CL_SUCCESS) => Ok(()),
            Ok(code) => Err(CallError { detail: own_error(code).into(), ..CallError::new(name, code) }),
            Err(error) => Err(CallError::malformed(name, error.to_string())),
        }
    }};
}

fn own_error(code: i32) -> &'static str {
    match code {
        4097 => "CLFFT_NOTIMPLEMENTED",
        4103 => "CLFFT_DEVICE_NO_DOUBLE",
        _ => "",
    }
}

/// A transform in clFFT's terms. Arrays are for the input and the output.
#[derive(Debug, Clone)]
pub struct ClfftProblem {
    /// One to three lengths.
    pub lengths: Vec<usize>,
    /// The number of transforms.
    pub batch: usize,
    /// Whether it is in double precision.
    pub double: bool,
    /// Whether it is a backward transform.
    pub backward: bool,
    /// Whether it is in place.
    pub in_place: bool,
    /// Values of `clfftLayout`.
    pub layouts: [i32; 2],
    /// The strides of x, y and z, and the distance between transforms.
    pub strides: [[usize; 4]; 2],
}

/// A baked clFFT plan.
pub struct ClfftPlan {
    library: &'static Library,
    handle: usize,
    backward: bool,
}

impl ClfftPlan {
    /// Plans and compiles. The error says why the library is missing or what it refused.
    pub fn new(context: &Context, problem: &ClfftProblem) -> Result<Self, String> {
        static LOADED: OnceLock<Result<Library, String>> = OnceLock::new();
        let library = LOADED.get_or_init(|| {
            let library = Library::open(LIBRARY)
                .map_err(|error| format!("cannot load {LIBRARY} (Debian's is in libclfft2): {error}"))?;
            clfft!(library, clfftSetup(null() => *const c_void)).map_err(|error| error.to_string())?;
            Ok(library)
        });
        Self::bake(library.as_ref()?, context, problem)
            .map_err(|error| format!("clFFT refuses this: {error}"))
    }

    fn bake(library: &'static Library, context: &Context, problem: &ClfftProblem) -> Result<Self, CallError> {
        assert!((1..=3).contains(&problem.lengths.len()), "clFFT has one to three dimensions");
        let (mut handle, dimensions) = (0, problem.lengths.len() as i32);
        clfft!(library, clfftCreateDefaultPlan(
            &raw mut handle => *mut usize,
            context.context.get() => cl_context,
            dimensions => i32,
            problem.lengths.as_ptr() => *const usize,
        ))?;
        let plan = Self { library, handle, backward: problem.backward };
        let ([input, output], [from, to]) = (&problem.strides, problem.layouts);
        clfft!(library, clfftSetPlanPrecision(handle => usize, if problem.double { 2 } else { 1 } => i32))?;
        clfft!(library, clfftSetResultLocation(handle => usize, if problem.in_place { 1 } else { 2 } => i32))?;
        clfft!(library, clfftSetLayout(handle => usize, from => i32, to => i32))?;
        clfft!(library, clfftSetPlanBatchSize(handle => usize, problem.batch => usize))?;
        clfft!(library, clfftSetPlanInStride(handle => usize, dimensions => i32, input.as_ptr() => *const usize))?;
        clfft!(library, clfftSetPlanOutStride(handle => usize, dimensions => i32, output.as_ptr() => *const usize))?;
        clfft!(library, clfftSetPlanDistance(handle => usize, input[3] => usize, output[3] => usize))?;
        let mut queue = context.queue().handle();
        clfft!(library, clfftBakePlan(
            handle => usize,
            1 => u32,
            &raw mut queue => *mut cl_command_queue,
            null() => *const c_void,
            null() => *const c_void,
        ))?;
        Ok(plan)
    }

    /// Enqueues the transform, with a buffer for each plane of each side.
    pub fn enqueue(&self, queue: Queue<'_>, input: &[Buffer], output: &[Buffer]) -> Result<(), CallError> {
        // The library reads as many handles as the layout has planes, so there are always two.
        let handles =
            |planes: &[Buffer]| [0, 1].map(|at| planes.get(at).map_or(null_mut(), |plane| plane.mem));
        let (mut queue, mut input, mut output) = (queue.handle(), handles(input), handles(output));
        clfft!(self.library, clfftEnqueueTransform(
            self.handle => usize,
            if self.backward { 1 } else { -1 } => i32,
            1 => u32,
            &raw mut queue => *mut cl_command_queue,
            0 => u32,
            null() => *const cl_event,
            null_mut() => *mut cl_event,
            input.as_mut_ptr() => *mut cl_mem,
            output.as_mut_ptr() => *mut cl_mem,
            null_mut() => cl_mem,
        ))
    }
}

impl Drop for ClfftPlan {
    fn drop(&mut self) {
        clfft!(self.library, clfftDestroyPlan(&raw mut self.handle => *mut usize))
            .unwrap_or_else(super::call::note_release_error);
    }
}
