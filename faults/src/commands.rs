//! What enqueued commands have in common, and commands of the layer's own.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ops::Range;
use std::ptr::{null, null_mut, with_exposed_provenance_mut};
use std::sync::{Arc, Mutex};

use clproof_extensions::{EnqueueSignalSemaphores, EnqueueWaitSemaphores};
use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::{load, load_all};
use crate::kernels;
use crate::objects::{device, handle, size};
use crate::rules::{Fault, Shared};

/// A call that enqueues work.
pub trait Command {
    /// A command with the same queue, wait list and event, that does nothing.
    fn marker(&self) -> Marker;
    /// Whether the call waits for the work.
    fn blocks(&self) -> bool;
    /// The buffers that it uses. A launch knows them only under [`Fault::track_arguments`].
    fn buffers(&self) -> Vec<cl_mem>;
    /// The same command, waiting for only the first `count` events of its list.
    fn waiting_for(self, count: cl_uint) -> Self
    where
        Self: Sized;
}

macro_rules! commands {
    ($($call:ident: |$c:ident| $blocks:expr, $buffers:expr;)*) => {
        $(impl Command for $call {
            fn marker(&self) -> Marker {
                Marker { queue: self.queue, waits: self.waits, wait_list: self.wait_list, event: self.event }
            }

            #[allow(unused_variables)]
            fn blocks(&self) -> bool {
                let $c = self;
                $blocks != CL_FALSE
            }

            #[allow(unused_variables)]
            fn buffers(&self) -> Vec<cl_mem> {
                let $c = self;
                $buffers
            }

            fn waiting_for(self, count: cl_uint) -> Self {
                Self { waits: count, wait_list: if count == 0 { null() } else { self.wait_list }, ..self }
            }
        })*

        impl Fault {
            /// Runs `check` ahead of every command, which it may refuse.
            pub fn before_commands(&mut self, check: impl Fn(&dyn Command) -> Outcome + Shared) -> &mut Self {
                let check = Arc::new(check);
                $(
                    let shared = Arc::clone(&check);
                    self.rule(move |call: $call| shared(&call).err().map(Err));
                )*
                self
            }
        }
    };
}

commands! {
    Read: |c| c.blocking, vec![c.buffer];
    Write: |c| c.blocking, vec![c.buffer];
    ReadRect: |c| c.blocking, vec![c.buffer];
    WriteRect: |c| c.blocking, vec![c.buffer];
    Map: |c| c.blocking, vec![c.buffer];
    Unmap: |c| CL_FALSE, vec![c.buffer];
    Fill: |c| CL_FALSE, vec![c.buffer];
    CopyBuffer: |c| CL_FALSE, vec![c.from, c.to];
    CopyRect: |c| CL_FALSE, vec![c.from, c.to];
    Migrate: |c| CL_FALSE, load_all(c.buffers, c.count as usize);
    ReadImage: |c| c.blocking, vec![];
    WriteImage: |c| c.blocking, vec![];
    MapImage: |c| c.blocking, vec![];
    CopyImage: |c| CL_FALSE, vec![];
    FillImage: |c| CL_FALSE, vec![];
    ImageToBuffer: |c| CL_FALSE, vec![c.buffer];
    BufferToImage: |c| CL_FALSE, vec![c.buffer];
    SvmCopy: |c| c.blocking, vec![];
    SvmMap: |c| c.blocking, vec![];
    SvmFill: |c| CL_FALSE, vec![];
    SvmUnmap: |c| CL_FALSE, vec![];
    SvmFreeLater: |c| CL_FALSE, vec![];
    Launch: |c| CL_FALSE, kernels::buffers(c.kernel).iter().map(|argument| argument.buffer).collect();
}

/// The commands of extensions have the registry's names for their parameters.
macro_rules! extension_commands {
    ($($call:ident),*) => {$(
        impl Command for $call {
            fn marker(&self) -> Marker {
                let (waits, wait_list) = (self.num_events_in_wait_list, self.event_wait_list);
                Marker { queue: self.command_queue, waits, wait_list, event: self.event }
            }

            fn blocks(&self) -> bool {
                false
            }

            fn buffers(&self) -> Vec<cl_mem> {
                vec![]
            }

            fn waiting_for(self, count: cl_uint) -> Self {
                let event_wait_list = if count == 0 { null() } else { self.event_wait_list };
                Self { num_events_in_wait_list: count, event_wait_list, ..self }
            }
        }
    )*};
}

extension_commands!(EnqueueSignalSemaphores, EnqueueWaitSemaphores);

/// Reports success for a command and does nothing.
pub fn pretend(command: impl Command) -> Outcome {
    command.marker().forward()
}

/// An origin or a region; zeros if the pointer is null.
pub fn triple(from: *const usize) -> [usize; 3] {
    load(from.cast()).unwrap_or_default()
}

/// A queue of the layer's own in the buffer's context. It is never released: PoCL 3.1 may still be
/// using a queue when `clFinish` returns.
pub fn spare_queue(buffer: cl_mem) -> cl_command_queue {
    static QUEUES: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

    let context = handle(&MemInfo::ask(buffer, CL_MEM_CONTEXT));
    let create = || own(CreateQueue { context, device: device(context), properties: 0 }).expose_provenance();
    with_exposed_provenance_mut(*QUEUES.lock().unwrap().entry(context.addr()).or_insert_with(create))
}

/// Waits for the queue and changes the part of `range` that lies in the buffer. It goes through a
/// second buffer, since the first one's flags may forbid host access.
pub fn tamper(queue: cl_command_queue, buffer: cl_mem, range: Range<usize>, change: impl FnOnce(&mut [u8])) {
    let (offset, size) = (range.start, range.end.min(size(buffer)).saturating_sub(range.start));
    if size == 0 {
        return;
    }
    let context = handle(&MemInfo::ask(buffer, CL_MEM_CONTEXT));
    let spare = own(Create { context, flags: CL_MEM_READ_WRITE, size, ptr: null_mut() });
    let (blocking, waits, wait_list, event) = (CL_TRUE, 0, null(), null_mut());
    let copy = |from, from_offset, to, to_offset| {
        own(CopyBuffer { queue, from, to, from_offset, to_offset, size, waits, wait_list, event });
        own(Finish { queue });
    };
    let mut bytes = vec![0_u8; size];
    own(Finish { queue });
    copy(buffer, offset, spare, 0);
    let ptr: *mut c_void = bytes.as_mut_ptr().cast();
    own(Read { queue, buffer: spare, blocking, offset: 0, size, ptr, waits, wait_list, event });
    change(&mut bytes);
    own(Write {
        queue,
        buffer: spare,
        blocking,
        offset: 0,
        size,
        ptr: bytes.as_ptr().cast(),
        waits,
        wait_list,
        event,
    });
    copy(spare, 0, buffer, offset);
    own(Release { buffer: spare });
}

/// Inverts every bit of `bytes`, so that none is right by chance.
pub fn invert(bytes: &mut [u8]) {
    bytes.iter_mut().for_each(|byte| *byte = !*byte);
}

/// Makes a call of the layer's own. If the driver refuses it, the fault would not be what it claims to be.
pub fn own<C: Call>(call: C) -> C::Made {
    call.forward().unwrap_or_else(|code| panic!("the driver refused the layer's own {}: {code}", C::NAME))
}
