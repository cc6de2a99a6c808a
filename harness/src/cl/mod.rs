//! Safe OpenCL calls that hide nothing: every error code and returned size reaches the test.
//!
//! Constants such as `CL_INVALID_VALUE` come from the `opencl-sys` crate. Apart from a worker's
//! crash handler and the calls of libyaml and `mallinfo`, this is the only part of the harness with `unsafe` code.

mod any_call;
mod bare_context;
mod buffer;
mod by_address;
mod call;
mod call_log;
mod callback;
mod clfft;
mod context;
mod device;
mod device_list;
mod device_queue;
mod event;
mod ext;
mod host_memory;
mod image;
mod image_transfer;
pub(crate) mod journal;
mod kernel;
mod mapping;
mod named_driver;
#[doc(hidden)]
pub mod names;
mod native;
mod outline;
mod overlap;
mod own_queue;
mod parameters;
mod pipe;
mod platform;
mod printed;
mod program;
mod query;
mod queue;
mod running;
mod sampler;
mod spirv_names;
mod sub_device;
mod svm;
mod threads;
mod trace;
mod transfer;
mod usage;
mod version;

pub use any_call::{EntryPoint, Outputs, Value, entry_points, parameters_of};
pub use bare_context::BareContext;
pub use buffer::Buffer;
pub use call::{CallError, code_name};
pub(crate) use call::{OUT_OF_MEMORY, loader, take_release_errors};
pub(crate) use call_log::logging_calls;
pub use callback::{Callback, Called};
pub use clfft::{ClfftPlan, ClfftProblem};
pub use context::Context;
pub use device::Device;
pub(crate) use device::filtering_queries;
pub use device_list::DeviceList;
pub use device_queue::DeviceQueue;
pub use event::{Event, Timestamps, UserEvent};
pub use ext::{
    Command, CommandBuffer, Flaw, List, MutableCommand, Recording, Semaphore, SemaphoreFd, SyncPoint, Update,
};
pub use ext::{UnifiedMemory, Usm, UsmKind};
pub use host_memory::HostMemory;
pub use image::{Image, ImageCall, ImageSpec};
pub use image_transfer::ImageMapping;
pub use kernel::{Arg, Kernel};
pub use mapping::{Mapping, Pending, PendingMapping};
pub(crate) use named_driver::NAMED_DRIVER;
pub(crate) use outline::words_for;
pub use own_queue::OwnQueue;
pub(crate) use parameters::WORD;
pub use platform::Platform;
pub use printed::Printed;
pub use program::{Build, Program};
pub use query::{Answer, Ask, Query};
pub use queue::{Queue, Wait};
pub(crate) use running::running_call;
pub use sampler::Sampler;
pub use sub_device::HeldDevice;
pub use svm::{FreeCall, Svm, SvmPointer};
pub(crate) use trace::{start_trace, trace_heading};
pub use transfer::RectSide;
pub(crate) use usage::{last_call, note_use, telling_uses, watching_call};
pub use version::Version;
