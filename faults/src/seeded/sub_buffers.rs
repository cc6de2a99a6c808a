//! Sub-buffers that lose their origin, their parent's flags or their bounds.

use std::sync::Mutex;

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::load;
use crate::abi::query::Query;
use crate::commands::{pretend, spare_queue, tamper};
use crate::kernels::space;
use crate::ledger;
use crate::objects::{flags, handle, has, origin, parent, size};
use crate::rules::Table;
use crate::selection::fire;

const KERNEL_ACCESS: cl_mem_flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
const HOST_ACCESS: cl_mem_flags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;

pub fn add(t: &mut Table) {
    creation(t);
    use_and_queries(t);
}

/// The origin and size that a call asks for.
fn region(c: &CreateSub) -> [usize; 2] {
    load(c.region.cast()).unwrap_or_default()
}

fn create_at(c: CreateSub, region: [usize; 2]) -> Outcome<cl_mem> {
    CreateSub { region: region.as_ptr().cast(), ..c }.forward()
}

fn creation(t: &mut Table) {
    t.add("sub_buffer_widens_kernel_access").edit(
        |c: &CreateSub| {
            c.flags & KERNEL_ACCESS == CL_MEM_READ_WRITE && has(flags(c.parent), CL_MEM_WRITE_ONLY)
        },
        |c| c.flags &= !CL_MEM_READ_WRITE,
    );
    t.add("sub_buffer_widens_host_access").edit(
        |c: &CreateSub| {
            c.flags & HOST_ACCESS == CL_MEM_HOST_READ_ONLY && has(flags(c.parent), CL_MEM_HOST_NO_ACCESS)
        },
        |c| c.flags &= !CL_MEM_HOST_READ_ONLY,
    );
    t.add("sub_buffer_cannot_narrow_host_access").refuse(
        |c: &CreateSub| has(c.flags, CL_MEM_HOST_NO_ACCESS) && has(flags(c.parent), CL_MEM_HOST_WRITE_ONLY),
        CL_INVALID_VALUE,
    );
    t.add("sub_buffer_accepts_placement_flag")
        .edit(|c: &CreateSub| has(c.flags, CL_MEM_ALLOC_HOST_PTR), |c| c.flags &= !CL_MEM_ALLOC_HOST_PTR);
    t.add("misaligned_sub_buffer_accepted").on_error(
        |_: &CreateSub| true,
        CL_MISALIGNED_SUB_BUFFER_OFFSET,
        |c| create_at(c, [0, region(&c)[1]]),
    );
    t.add("sub_buffer_past_the_end_accepted").instead(
        |c: &CreateSub| {
            let [start, length] = region(c);
            start > 0 && start < size(c.parent) && length <= size(c.parent) && start + length > size(c.parent)
        },
        |c| create_at(c, [region(&c)[0], size(c.parent) - region(&c)[0]]),
    );
    t.add("sub_buffer_of_sub_buffer_accepted").edit(
        |c: &CreateSub| parent(c.parent).is_some(),
        |c| c.parent = parent(c.parent).unwrap_or_default(),
    );
}

fn use_and_queries(t: &mut Table) {
    /// The sub-buffers that the application has not released.
    static HELD: Mutex<Vec<usize>> = Mutex::new(Vec::new());

    t.add("write_ignores_sub_buffer_origin").instead(
        |c: &Write| origin(c.buffer) > 0 && flags(c.buffer) & HOST_ACCESS == 0,
        |c| Write { buffer: parent(c.buffer).unwrap_or_default(), ..c }.forward(),
    );
    t.add("fill_ignores_sub_buffer_origin")
        .edit(|c: &Fill| origin(c.buffer) > 0, |c| c.buffer = parent(c.buffer).unwrap_or_default());
    t.add("kernel_ignores_sub_buffer_origin").track_arguments().rule(|c: SetArg| {
        let global =
            space(c.kernel, c.index) == CL_KERNEL_ARG_ADDRESS_GLOBAL && c.size == size_of::<cl_mem>();
        let buffer = if global { load(c.value.cast::<cl_mem>())? } else { return None };
        let parent = parent(buffer).filter(|_| origin(buffer) > 0)?;
        fire();
        Some(SetArg { value: (&raw const parent).cast(), ..c }.forward())
    });
    // The ledger holds the sub-buffers that were given no host flag of their own.
    t.add("host_flags_not_inherited")
        .rule(|c: CreateSub| {
            (c.flags & HOST_ACCESS == 0).then(|| c.forward().inspect(|&sub| ledger::enter(sub)))
        })
        .on_error(|c: &Read| ledger::holds(c.buffer), CL_INVALID_OPERATION, pretend);
    t.add("parent_release_frees_sub_buffer")
        .rule(|c: CreateSub| {
            Some(c.forward().inspect(|sub| HELD.lock().unwrap().push(sub.expose_provenance())))
        })
        .rule(|c: Release| {
            let mut held = HELD.lock().unwrap();
            held.retain(|&sub| sub != c.buffer.addr());
            let subs = held.iter().map(|&sub| std::ptr::with_exposed_provenance_mut(sub));
            for sub in subs.filter(|&sub| parent(sub) == Some(c.buffer)) {
                fire();
                tamper(spare_queue(sub), sub, 0..usize::MAX, |bytes| bytes.fill(0xdd));
            }
            None
        });
    t.add("sub_buffer_flags_query_omits_inherited").instead(
        |q: &MemInfo| {
            q.param == CL_MEM_FLAGS && parent(q.object).is_some_and(|it| has(flags(it), CL_MEM_READ_ONLY))
        },
        |q| q.destination().reply(&(flags(q.object) & !CL_MEM_READ_ONLY).to_ne_bytes()),
    );
    t.add("sub_buffer_host_pointer_omits_origin").instead(
        |q: &MemInfo| {
            q.param == CL_MEM_HOST_PTR && origin(q.object) > 0 && has(flags(q.object), CL_MEM_USE_HOST_PTR)
        },
        |q| {
            let start = handle(&MemInfo::ask(parent(q.object).unwrap_or_default(), CL_MEM_HOST_PTR));
            q.destination().reply(&start.addr().to_ne_bytes())
        },
    );
}
