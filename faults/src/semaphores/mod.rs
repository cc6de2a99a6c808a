//! A conforming `cl_khr_semaphore`, with opaque file descriptors that hold within one process.
//!
//! A signal is a marker, and a wait is a marker that waits for the signal's event.

mod commands;
mod descriptors;
mod payload;
mod properties;

use std::collections::BTreeMap;
use std::ptr::without_provenance_mut;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use clproof_extensions::*;
use opencl_sys::*;

use self::payload::{HeldEvent, Payload};
use self::properties::Properties;
use crate::abi::calls::*;
use crate::abi::query::{Destination, Query};
use crate::commands::own;
use crate::objects::device;
use crate::rules::Fault;

const EXTENSIONS: &[&str] =
    &["cl_khr_semaphore", "cl_khr_external_semaphore", "cl_khr_external_semaphore_opaque_fd"];

struct Semaphore {
    /// A completed user event, which keeps the context alive.
    anchor: HeldEvent,
    device: usize,
    properties: Properties,
    payload: Arc<Payload>,
}

/// Each live semaphore and its reference count, by handle.
static SEMAPHORES: Mutex<BTreeMap<usize, (Arc<Semaphore>, cl_uint)>> = Mutex::new(BTreeMap::new());

/// Adds the extensions' queries and functions, for [`Fault::emulate`].
pub fn emulation(fault: &mut Fault) {
    let (binary, opaque_fd) =
        (CL_SEMAPHORE_TYPE_BINARY_KHR.to_ne_bytes(), CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR.to_ne_bytes());
    fault
        .supply_extensions(EXTENSIONS)
        .invent::<PlatformInfo>(CL_PLATFORM_SEMAPHORE_TYPES_KHR, &binary)
        .invent::<PlatformInfo>(CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, &opaque_fd)
        .invent::<PlatformInfo>(CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, &opaque_fd)
        .invent::<DeviceInfo>(CL_DEVICE_SEMAPHORE_TYPES_KHR, &binary)
        .invent::<DeviceInfo>(CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, &opaque_fd)
        .invent::<DeviceInfo>(CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, &opaque_fd)
        .rule(|c| Some(create(c)))
        .rule(|c: RetainSemaphore| Some(add_references(c.sema_object, 1)))
        .rule(|c: ReleaseSemaphore| Some(add_references(c.sema_object, -1)))
        .rule(|c| Some(query(c)))
        .rule(|c| Some(export(c)));
    commands::add(fault);
}

/// Whether a signal or a wait of the semaphore has been enqueued and has not ended.
pub fn is_in_use(semaphore: cl_semaphore_khr) -> bool {
    find(semaphore).is_ok_and(|(semaphore, _)| semaphore.payload.is_in_use())
}

/// Whether a signal has been enqueued, and no wait for it.
pub fn has_unclaimed_signal(semaphore: cl_semaphore_khr) -> bool {
    find(semaphore).is_ok_and(|(semaphore, _)| semaphore.payload.has_unclaimed_signal())
}

pub use commands::{enqueue_as, type_of};

fn find(handle: cl_semaphore_khr) -> Outcome<(Arc<Semaphore>, cl_uint)> {
    SEMAPHORES.lock().unwrap().get(&handle.addr()).cloned().ok_or(CL_INVALID_SEMAPHORE_KHR)
}

fn create(call: CreateSemaphoreWithProperties) -> Outcome<cl_semaphore_khr> {
    static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(0x5e00_0000);

    let context = call.context;
    let anchor = HeldEvent::adopt(CreateUserEvent { context }.forward()?);
    own(SetUserEvent { event: anchor.event(), status: CL_COMPLETE });
    let properties = Properties::read(context, call.sema_props)?;
    let payload = properties.import.map_or_else(|| Ok(Arc::default()), descriptors::import)?;
    let device = properties.device.unwrap_or_else(|| device(context).addr());
    let handle = NEXT_HANDLE.fetch_add(size_of::<usize>(), Ordering::Relaxed);
    SEMAPHORES
        .lock()
        .unwrap()
        .insert(handle, (Arc::new(Semaphore { anchor, device, properties, payload }), 1));
    Ok(without_provenance_mut(handle))
}

fn add_references(handle: cl_semaphore_khr, change: i32) -> Outcome {
    let mut semaphores = SEMAPHORES.lock().unwrap();
    let (_, references) = semaphores.get_mut(&handle.addr()).ok_or(CL_INVALID_SEMAPHORE_KHR)?;
    *references = references.saturating_add_signed(change);
    let deleted = (*references == 0).then(|| semaphores.remove(&handle.addr()));
    // Deleting it may delete the context, whose callbacks must not run under the lock.
    drop(semaphores);
    drop(deleted);
    Ok(())
}

fn query(query: GetSemaphoreInfo) -> Outcome {
    const EXPORT_HANDLE_TYPES: cl_uint = CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR as cl_uint;

    let (semaphore, references) = find(query.sema_object)?;
    let Properties { list, exportable, .. } = &semaphore.properties;
    let answer: Vec<u8> = match query.param_name {
        CL_SEMAPHORE_CONTEXT_KHR => semaphore.anchor.context().addr().to_ne_bytes().into(),
        CL_SEMAPHORE_REFERENCE_COUNT_KHR => references.to_ne_bytes().into(),
        CL_SEMAPHORE_PROPERTIES_KHR => list.iter().flat_map(|word| word.to_ne_bytes()).collect(),
        CL_SEMAPHORE_TYPE_KHR => CL_SEMAPHORE_TYPE_BINARY_KHR.to_ne_bytes().into(),
        CL_SEMAPHORE_PAYLOAD_KHR => u64::from(semaphore.payload.is_signaled()).to_ne_bytes().into(),
        CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR => semaphore.device.to_ne_bytes().into(),
        EXPORT_HANDLE_TYPES if *exportable => CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR.to_ne_bytes().into(),
        EXPORT_HANDLE_TYPES => vec![],
        CL_SEMAPHORE_EXPORTABLE_KHR => cl_bool::from(*exportable).to_ne_bytes().into(),
        _ => return Err(CL_INVALID_VALUE),
    };
    query.destination().reply(&answer)
}

fn export(call: GetSemaphoreHandleForType) -> Outcome {
    let (semaphore, _) = find(call.sema_object)?;
    if call.device.addr() != semaphore.device {
        return Err(CL_INVALID_DEVICE);
    }
    if !semaphore.properties.exportable || call.handle_type != CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR {
        return Err(CL_INVALID_VALUE);
    }
    let to = Destination { size: call.handle_size, value: call.handle_ptr, size_ret: call.handle_size_ret };
    // A call that has no room for a descriptor must not open one.
    let has_room = !to.value.is_null() && to.size >= size_of::<i32>();
    let descriptor = if has_room { descriptors::export(&semaphore.payload)? } else { -1 };
    to.reply(&descriptor.to_ne_bytes())
}
