//! Maps that copy, as on a device with memory of its own. A CPU driver maps in place, which hides
//! every mistake in when the bytes move.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut as pointer;
use std::sync::Mutex;

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host;
use crate::abi::query::Query;
use crate::commands::own;
use crate::objects::{flags, has, number, origin, parent};
use crate::rules::Fault;
use crate::selection::fire;

/// How many bytes a map moves, given its call.
#[derive(Clone, Copy)]
pub struct Traffic {
    /// To the host, when it is mapped.
    pub out: fn(&Map) -> usize,
    /// Back to the device, when it is unmapped.
    pub back: fn(&Map) -> usize,
}

impl Traffic {
    /// No more than the specification demands.
    pub const LEAST: Self = Self {
        out: |map| if has(map.flags, CL_MAP_WRITE_INVALIDATE_REGION) { 0 } else { map.size },
        back: |map| if map.flags == CL_MAP_READ { 0 } else { map.size },
    };
}

struct Mapped {
    buffer: usize,
    /// The address that the application has.
    shown: usize,
    /// The address that the driver gave.
    real: usize,
    back: usize,
    _staging: Vec<u8>,
}

static MAPPED: Mutex<Vec<Mapped>> = Mutex::new(Vec::new());
/// The host array of each `CL_MEM_USE_HOST_PTR` buffer that the device holds a copy of.
static ARRAYS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

/// The part of a cached host array that a buffer or sub-buffer stands for.
fn array(buffer: cl_mem) -> Option<*mut c_void> {
    let root = parent(buffer).unwrap_or(buffer);
    let start = *ARRAYS.lock().unwrap().get(&root.addr())?;
    Some(pointer(start + origin(buffer)))
}

/// Maps to `place`, or else to new memory full of junk. It fires, and moves `traffic`, if `when` holds.
fn map(
    call: Map,
    place: Option<*mut c_void>,
    when: fn(&Map) -> bool,
    traffic: Traffic,
) -> Outcome<*mut c_void> {
    const ALIGNMENT: usize = 4096;
    let real = Map { blocking: CL_TRUE, ..call }.forward()?;
    let traffic = if when(&call) {
        fire();
        traffic
    } else {
        Traffic::LEAST
    };
    let mut staging = vec![0xa7_u8; if place.is_some() { 0 } else { call.size + ALIGNMENT }];
    let padding = real.addr().wrapping_sub(staging.as_ptr().addr()) % ALIGNMENT;
    let shown = place.unwrap_or(staging.as_mut_ptr().wrapping_add(padding).cast());
    host::copy(real, shown, (traffic.out)(&call));
    MAPPED.lock().unwrap().push(Mapped {
        buffer: call.buffer.addr(),
        shown: shown.expose_provenance(),
        real: real.expose_provenance(),
        back: (traffic.back)(&call),
        _staging: staging,
    });
    Ok(shown)
}

fn unmap(call: Unmap) -> Option<Outcome> {
    let mapped = {
        let mut all = MAPPED.lock().unwrap();
        let index =
            all.iter().rposition(|it| it.buffer == call.buffer.addr() && it.shown == call.ptr.addr())?;
        all.remove(index)
    };
    let real = pointer(mapped.real);
    host::copy(call.ptr, real, mapped.back);
    Some(Unmap { ptr: real, ..call }.forward().inspect_err(|_| MAPPED.lock().unwrap().push(mapped)))
}

fn create_cached(
    flags: cl_mem_flags,
    ptr: *mut c_void,
    create: impl Fn(cl_mem_flags) -> Outcome<cl_mem>,
) -> Outcome<cl_mem> {
    let placement = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    let mut buffer = create(flags)?;
    // Shared virtual memory is the buffer's storage, and never a copy's source.
    let is_svm = || number(&MemInfo::ask(buffer, CL_MEM_USES_SVM_POINTER)) != 0;
    let cached = placement == CL_MEM_USE_HOST_PTR && !is_svm();
    if cached {
        own(Release { buffer });
        buffer = create(flags ^ placement ^ CL_MEM_COPY_HOST_PTR)?;
    }
    let mut arrays = ARRAYS.lock().unwrap();
    // The handle may be that of a buffer which is gone.
    arrays.remove(&buffer.addr());
    arrays.extend(cached.then_some((buffer.addr(), ptr.expose_provenance())));
    Ok(buffer)
}

fn describe_cached(query: MemInfo) -> Option<Outcome> {
    let array = array(query.object)?;
    let to = query.destination();
    match query.param {
        CL_MEM_HOST_PTR => Some(to.reply(&array.addr().to_ne_bytes())),
        CL_MEM_FLAGS => {
            Some(to.reply(&(flags(query.object) & !CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR).to_ne_bytes()))
        }
        _ => None,
    }
}

impl Fault {
    /// Maps of buffers without `CL_MEM_USE_HOST_PTR` go through memory of their own.
    pub fn stage_maps(&mut self, when: fn(&Map) -> bool, traffic: Traffic) -> &mut Self {
        self.rule(unmap).rule(move |call: Map| {
            (!has(flags(call.buffer), CL_MEM_USE_HOST_PTR)).then(|| map(call, None, when, traffic))
        })
    }

    /// The device keeps a copy of `CL_MEM_USE_HOST_PTR` memory, and only maps reconcile the two.
    pub fn cache_host_arrays(&mut self, when: fn(&Map) -> bool, traffic: Traffic) -> &mut Self {
        self.rule(|c: Create| Some(create_cached(c.flags, c.ptr, |flags| Create { flags, ..c }.forward())))
            .rule(|c: CreateWithProperties| {
                Some(create_cached(c.flags, c.ptr, |flags| CreateWithProperties { flags, ..c }.forward()))
            })
            .rule(describe_cached)
            .rule(unmap)
            .rule(move |call: Map| {
                let place = array(call.buffer)?.wrapping_byte_add(call.offset);
                Some(map(call, Some(place), when, traffic))
            })
    }

    /// Maps of `CL_MEM_USE_HOST_PTR` buffers hold the right bytes, but outside the host array.
    pub fn map_outside_host_arrays(&mut self, when: fn(&Map) -> bool) -> &mut Self {
        self.rule(unmap).rule(move |call: Map| {
            (when(&call) && has(flags(call.buffer), CL_MEM_USE_HOST_PTR))
                .then(|| map(call, None, when, Traffic::LEAST))
        })
    }
}
