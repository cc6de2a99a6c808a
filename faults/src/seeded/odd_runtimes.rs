//! Legal runtimes that call back late, lack an option, keep pools, or lay images out in their own way.

use std::collections::VecDeque;
use std::ffi::c_void;
use std::ptr::{null_mut, with_exposed_provenance_mut as pointer};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use opencl_sys::*;

use super::endurance::{resident, start_idle_thread};
use crate::abi::callbacks::{Divert, Notifies, later};
use crate::abi::calls::*;
use crate::abi::host::{self, load};
use crate::abi::query::Query;
use crate::commands::{own, triple};
use crate::objects::{device_limit, flags, has, number, object_type, size};
use crate::queues::queue_bits;
use crate::rules::Table;
use crate::selection::fire;

const OUT_OF_ORDER: u64 = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

pub fn add(t: &mut Table) {
    late_callbacks(t);
    other_answers(t);
    fewer_options(t);
    pools(t);
    t.add("image_maps_are_padded").rule(unmap_padded).instead(
        |c: &MapImage| c.blocking != CL_FALSE && !has(flags(c.image), CL_MEM_USE_HOST_PTR),
        map_padded,
    );
}

fn late_callbacks(t: &mut Table) {
    t.add("late_event_callbacks").instead(
        |c: &OnStatus| c.callback.is_some(),
        |c| {
            RetainEvent { event: c.event }.forward()?;
            let outcome = c.divert(|c| {
                later(c, |c| {
                    c.deliver();
                    own(ReleaseEvent { event: c.event });
                });
            });
            outcome.inspect_err(|_| own(ReleaseEvent { event: c.event }))
        },
    );
    t.add("late_destructor_callbacks")
        .instead(|c: &OnDestruction| c.callback.is_some(), |c| c.divert(|c| later(c, Notifies::deliver)))
        .instead(
            |c: &OnContextDestruction| c.callback.is_some(),
            |c| c.divert(|c| later(c, Notifies::deliver)),
        );
    t.add("late_build_callbacks").instead(
        |c: &Build| c.callback.is_some(),
        |c| match (Build { callback: None, user_data: null_mut(), ..c }).forward() {
            // The call returns before the build's outcome is known.
            Ok(()) | Err(CL_BUILD_PROGRAM_FAILURE) => {
                own(RetainProgram { program: c.program });
                later(c, |c| {
                    c.deliver();
                    own(ReleaseProgram { program: c.program });
                });
                Ok(())
            }
            refusal => refusal,
        },
    );
}

fn other_answers(t: &mut Table) {
    t.add("other_launch_error_code")
        .refuse(|c: &Launch| (c.waits == 0) != c.wait_list.is_null(), CL_INVALID_EVENT_WAIT_LIST)
        .on_error(
            |c: &Launch| {
                let widest = device_limit(c.queue, CL_DEVICE_MAX_WORK_ITEM_SIZES);
                c.local_size().first().is_some_and(|&width| width > widest)
            },
            CL_INVALID_WORK_GROUP_SIZE,
            |_| Err(CL_INVALID_WORK_ITEM_SIZE),
        );
    t.add("out_of_order_keeps_order").queue_properties(|bits| bits & !OUT_OF_ORDER);
    t.add("never_seen_running").number::<EventInfo>(CL_EVENT_COMMAND_EXECUTION_STATUS, |status| {
        if status as cl_int == CL_RUNNING { CL_SUBMITTED as u64 } else { status }
    });
    let succeeded = |query: &BuildInfo| {
        BuildInfo::ask(query.object, query.device, CL_PROGRAM_BUILD_STATUS) == CL_BUILD_SUCCESS.to_ne_bytes()
    };
    t.add("chatty_build_logs").instead(
        move |query: &BuildInfo| query.param == CL_PROGRAM_BUILD_LOG && succeeded(query),
        |query| query.destination().reply(b"0 errors, 0 warnings\n\0"),
    );
}

fn is_common(order: cl_channel_order, data_type: cl_channel_type) -> bool {
    let wanted = [CL_UNORM_INT8, CL_UNORM_INT16].contains(&data_type)
        || (CL_SIGNED_INT8..=CL_FLOAT).contains(&data_type);
    [CL_R, CL_RGBA].contains(&order) && wanted || (order, data_type) == (CL_BGRA, CL_UNORM_INT8)
}

fn fewer_options(t: &mut Table) {
    t.add("no_out_of_order_queues")
        .number::<DeviceInfo>(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, |bits| bits & !OUT_OF_ORDER)
        .number::<DeviceInfo>(CL_DEVICE_EXECUTION_CAPABILITIES, |_| CL_EXEC_KERNEL)
        .refuse(|c: &CreateQueue| has(c.properties, OUT_OF_ORDER), CL_INVALID_QUEUE_PROPERTIES)
        .refuse(
            |c: &CreateQueueWithProperties| has(queue_bits(c.properties), OUT_OF_ORDER),
            CL_INVALID_QUEUE_PROPERTIES,
        )
        .refuse(|_: &LaunchNative| true, CL_INVALID_OPERATION);
    t.add("few_image_formats").list_formats(is_common).rule(|c: CreateImage| {
        let [order, data_type] = load(c.format.cast())?;
        (!is_common(order, data_type)).then(|| {
            own(Release { buffer: c.forward()? });
            Err(CL_IMAGE_FORMAT_NOT_SUPPORTED)
        })
    });
    t.add("coarse_svm_only")
        .number::<DeviceInfo>(CL_DEVICE_SVM_CAPABILITIES, |_| CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)
        .refuse(|c: &SvmAlloc| has(c.flags, CL_MEM_SVM_FINE_GRAIN_BUFFER), CL_INVALID_VALUE);
}

/// Keeps the memory of a released object, and frees the oldest beyond `most` bytes. It does not keep the
/// object itself, which would delay destructors and keep its context alive.
fn pool(bytes: usize, most: usize) {
    static POOL: Mutex<(usize, VecDeque<Vec<u8>>)> = Mutex::new((0, VecDeque::new()));
    fire();
    let (total, blocks) = &mut *POOL.lock().unwrap();
    *total += bytes;
    while *total > most {
        *total -= blocks.pop_front().expect("a block fits in the pool").len();
    }
    blocks.push_back(resident(bytes));
}

fn pools(t: &mut Table) {
    t.add("pools_released_buffers").rule(|c: Release| {
        let is_last = number(&MemInfo::ask(c.buffer, CL_MEM_REFERENCE_COUNT)) == 1;
        if is_last && size(c.buffer) <= 1 << 20 {
            pool(size(c.buffer).next_multiple_of(4096), 16 << 20);
        }
        None
    });
    t.add("pools_released_events").after(|_: &ReleaseEvent| true, |_| pool(512, 4096 * 512));
    let commands = AtomicUsize::new(0);
    t.add("starts_its_threads_lazily").before_commands(move |_| {
        if commands.fetch_add(1, Ordering::Relaxed).is_multiple_of(256) && start_idle_thread(8) {
            fire();
        }
        Ok(())
    });
}

struct PaddedMap {
    /// The address that the driver gave.
    real: usize,
    staging: Vec<u8>,
    /// Where each row starts in the driver's memory and in `staging`.
    rows: Vec<(usize, usize)>,
    row_bytes: usize,
    writable: bool,
}

static PADDED: Mutex<Vec<PaddedMap>> = Mutex::new(Vec::new());

fn map_padded(c: MapImage) -> Outcome<*mut c_void> {
    let real = c.forward()?;
    let (real_row, real_slice) =
        (load(c.row_pitch).unwrap_or_default(), load(c.slice_pitch).unwrap_or_default());
    let (width, height, depth) = match triple(c.region) {
        [width, layers, _] if object_type(c.image) == CL_MEM_OBJECT_IMAGE1D_ARRAY => (width, 1, layers),
        region => region.into(),
    };
    let row_bytes = width * number(&ImageInfo::ask(c.image, CL_IMAGE_ELEMENT_SIZE)) as usize;
    let row = (row_bytes + 1).next_multiple_of(256);
    let slice = row * (height + 1);
    let starts = |i| (i / height * real_slice + i % height * real_row, i / height * slice + i % height * row);
    let rows: Vec<_> = (0..height * depth).map(starts).collect();
    let mut staging = vec![0xa7_u8; slice * depth];
    for &(from, to) in &rows {
        host::copy(real.wrapping_byte_add(from), staging[to..].as_mut_ptr(), row_bytes);
    }
    host::store(c.row_pitch, row);
    let sliced = [CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D];
    host::store(c.slice_pitch, if sliced.contains(&object_type(c.image)) { slice } else { 0 });
    let shown = staging.as_mut_ptr().cast();
    let writable = c.flags != CL_MAP_READ;
    PADDED.lock().unwrap().push(PaddedMap {
        real: real.expose_provenance(),
        staging,
        rows,
        row_bytes,
        writable,
    });
    Ok(shown)
}

fn unmap_padded(c: Unmap) -> Option<Outcome> {
    let map =
        PADDED.lock().unwrap().extract_if(.., |it| it.staging.as_ptr().addr() == c.ptr.addr()).next()?;
    for &(to, from) in map.rows.iter().filter(|_| map.writable) {
        host::copy(map.staging[from..].as_ptr(), pointer::<u8>(map.real + to), map.row_bytes);
    }
    Some(Unmap { ptr: pointer(map.real), ..c }.forward())
}
