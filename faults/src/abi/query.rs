//! The protocol that all `clGet...Info` entry points share.

use std::ffi::c_void;
use std::ptr::null_mut;

use clproof_extensions::{GetCommandBufferInfo, GetMemAllocInfo, GetMutableCommandInfo, GetSemaphoreInfo};
use opencl_sys::{CL_INVALID_VALUE, cl_uint};

use super::calls::*;
use super::host;

/// Where the caller of a query wants its answer.
#[derive(Clone, Copy)]
pub struct Destination {
    pub size: usize,
    pub value: *mut c_void,
    pub size_ret: *mut usize,
}

impl Destination {
    /// Nowhere: for a query of the layer's own, to be answered by [`Query::fetch`].
    pub const NONE: Self = Self { size: 0, value: null_mut(), size_ret: null_mut() };

    /// Gives `answer` as a conforming driver would.
    pub fn reply(self, answer: &[u8]) -> Outcome {
        if !self.value.is_null() && self.size < answer.len() {
            return Err(CL_INVALID_VALUE);
        }
        host::copy(answer.as_ptr(), self.value, answer.len());
        host::store(self.size_ret, answer.len());
        Ok(())
    }
}

/// A call of a `clGet...Info` entry point.
pub trait Query: Call<Made = ()> {
    fn param(&self) -> cl_uint;
    fn destination(&self) -> Destination;
    /// The same question, answered somewhere else.
    fn redirect(self, to: Destination) -> Self;

    /// The driver's whole answer.
    fn fetch(self) -> Outcome<Vec<u8>> {
        let mut size = 0;
        self.redirect(Destination { size_ret: &raw mut size, ..Destination::NONE }).forward()?;
        let mut answer = vec![0; size];
        if size > 0 {
            self.redirect(Destination { size, value: answer.as_mut_ptr().cast(), ..Destination::NONE })
                .forward()?;
        }
        Ok(answer)
    }
}

macro_rules! queries {
    ($($call:ident $(($extra:ident: $ty:ty))?),*) => {$(
        impl $call {
            /// The driver's answer to a query of the layer's own; empty if it is refused.
            #[allow(dead_code)]
            pub fn ask(object: *mut c_void, $($extra: $ty,)? param: cl_uint) -> Vec<u8> {
                let Destination { size, value, size_ret } = Destination::NONE;
                Self { object, $($extra,)? param, size, value, size_ret }.fetch().unwrap_or_default()
            }
        }

        impl Query for $call {
            fn param(&self) -> cl_uint {
                self.param
            }

            fn destination(&self) -> Destination {
                Destination { size: self.size, value: self.value, size_ret: self.size_ret }
            }

            fn redirect(self, Destination { size, value, size_ret }: Destination) -> Self {
                Self { size, value, size_ret, ..self }
            }
        }
    )*};
}

queries!(
    PlatformInfo,
    DeviceInfo,
    ContextInfo,
    QueueInfo,
    MemInfo,
    EventInfo,
    ProgramInfo,
    KernelInfo, ProfilingInfo, SamplerInfo, ImageInfo, PipeInfo, BuildInfo(device: *mut c_void), WorkGroupInfo(device: *mut c_void),
    ArgInfo(index: cl_uint)
);

/// The queries of extensions have the registry's names for their parameters.
macro_rules! extension_queries {
    ($($call:ident),*) => {$(
        impl Query for $call {
            fn param(&self) -> cl_uint {
                self.param_name
            }

            fn destination(&self) -> Destination {
                Destination { size: self.param_value_size, value: self.param_value, size_ret: self.param_value_size_ret }
            }

            fn redirect(self, to: Destination) -> Self {
                Self { param_value_size: to.size, param_value: to.value, param_value_size_ret: to.size_ret, ..self }
            }
        }
    )*};
}

extension_queries!(GetCommandBufferInfo, GetMemAllocInfo, GetMutableCommandInfo, GetSemaphoreInfo);
