//! A buffer's flags: which are accepted, what they forbid, and what queries say.

use std::ptr::null_mut;

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::query::Query;
use crate::commands::{invert, pretend, spare_queue, tamper};
use crate::ledger;
use crate::objects::{flags, has, parent, size};
use crate::rules::Table;
use crate::selection::fire;

pub fn add(t: &mut Table) {
    validation(t);
    contents(t);
    host_access(t);
    queries(t);
}

fn validation(t: &mut Table) {
    for (name, pair, ignored) in [
        ("read_only_with_write_only_accepted", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY),
        ("use_with_alloc_accepted", CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, CL_MEM_ALLOC_HOST_PTR),
        (
            "host_read_with_no_access_accepted",
            CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
            CL_MEM_HOST_READ_ONLY,
        ),
    ] {
        t.add(name).edit(move |c: &Create| has(c.flags, pair), move |c| c.flags &= !ignored);
    }
    t.add("one_valid_flag_set_refused").refuse(
        |c: &Create| {
            c.flags
                == CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_READ_ONLY
        },
        CL_INVALID_VALUE,
    );
    t.add("stray_host_pointer_accepted").edit(
        |c: &Create| c.flags == CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR && !c.ptr.is_null(),
        |c| c.ptr = null_mut(),
    );
    t.add("missing_host_pointer_wrong_code").on_error(
        |c: &Create| has(c.flags, CL_MEM_COPY_HOST_PTR),
        CL_INVALID_HOST_PTR,
        |_| Err(CL_INVALID_VALUE),
    );
    t.add("unaligned_host_pointer_refused").refuse(
        |c: &Create| has(c.flags, CL_MEM_USE_HOST_PTR) && !c.ptr.addr().is_multiple_of(64),
        CL_INVALID_HOST_PTR,
    );
    t.add("properties_form_drops_host_flags").edit(
        |c: &CreateWithProperties| has(c.flags, CL_MEM_HOST_NO_ACCESS),
        |c| c.flags &= !CL_MEM_HOST_NO_ACCESS,
    );
}

fn contents(t: &mut Table) {
    const COPIED: cl_mem_flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    const ALIASED: cl_mem_flags = CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR;

    let spoil = |c: Create, from: usize| {
        c.forward().inspect(|&buffer| {
            fire();
            tamper(spare_queue(buffer), buffer, from..c.size, invert);
        })
    };
    t.add("alloc_with_copy_does_not_copy").rule(move |c: Create| {
        has(c.flags, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR).then(|| spoil(c, 0))
    });
    t.add("initial_copy_drops_odd_tail").rule(move |c: Create| {
        (has(c.flags, CL_MEM_COPY_HOST_PTR) && !c.size.is_multiple_of(4)).then(|| spoil(c, c.size / 4 * 4))
    });
    t.add("initial_copy_is_an_alias")
        .rule(|c: Create| {
            let alias = c.flags == COPIED;
            let made = Create { flags: if alias { ALIASED } else { c.flags }, ..c }.forward();
            Some(made.inspect(|&buffer| {
                if alias {
                    fire();
                    ledger::enter(buffer);
                }
            }))
        })
        .rule(|q: MemInfo| match q.param {
            _ if !ledger::holds(parent(q.object).unwrap_or(q.object)) => None,
            CL_MEM_FLAGS => Some(q.destination().reply(&(flags(q.object) ^ ALIASED ^ COPIED).to_ne_bytes())),
            CL_MEM_HOST_PTR => Some(q.destination().reply(&0_usize.to_ne_bytes())),
            _ => None,
        });
}

fn host_access(t: &mut Table) {
    t.add("rect_read_ignores_host_write_only").on_error(
        |c: &ReadRect| has(flags(c.buffer), CL_MEM_HOST_WRITE_ONLY),
        CL_INVALID_OPERATION,
        pretend,
    );
    t.add("write_ignores_host_read_only_when_pinned").on_error(
        |c: &Write| has(flags(c.buffer), CL_MEM_HOST_READ_ONLY | CL_MEM_ALLOC_HOST_PTR),
        CL_INVALID_OPERATION,
        pretend,
    );
    t.add("invalidating_map_ignores_host_read_only").edit(
        |c: &Map| c.flags == CL_MAP_WRITE_INVALIDATE_REGION && has(flags(c.buffer), CL_MEM_HOST_READ_ONLY),
        |c| c.flags = CL_MAP_READ,
    );
    t.add("forbidden_rect_write_wrong_code").on_error(
        |_: &WriteRect| true,
        CL_INVALID_OPERATION,
        |_| Err(CL_INVALID_MEM_OBJECT),
    );
    t.add("copy_refused_without_host_access")
        .refuse(|c: &CopyRect| has(flags(c.to), CL_MEM_HOST_NO_ACCESS), CL_INVALID_OPERATION);
    t.add("fill_refused_on_read_only")
        .refuse(|c: &Fill| has(flags(c.buffer), CL_MEM_READ_ONLY) && c.offset > 0, CL_INVALID_OPERATION);
}

fn queries(t: &mut Table) {
    t.add("flags_query_drops_host_write_only").instead(
        |q: &MemInfo| q.param == CL_MEM_FLAGS && has(flags(q.object), CL_MEM_HOST_WRITE_ONLY),
        |q| q.destination().reply(&(flags(q.object) & !CL_MEM_HOST_WRITE_ONLY).to_ne_bytes()),
    );
    t.add("size_query_rounds_up").instead(
        |q: &MemInfo| q.param == CL_MEM_SIZE && !size(q.object).is_multiple_of(4),
        |q| q.destination().reply(&size(q.object).next_multiple_of(4).to_ne_bytes()),
    );
    t.add("host_pointer_query_leaks_pinned_memory").instead(
        |q: &MemInfo| q.param == CL_MEM_HOST_PTR && has(flags(q.object), CL_MEM_ALLOC_HOST_PTR),
        |q| q.destination().reply(&q.object.addr().to_ne_bytes()),
    );
    t.add("buffer_query_ignores_short_buffer").on_error(
        |q: &MemInfo| q.param == CL_MEM_TYPE,
        CL_INVALID_VALUE,
        |_| Ok(()),
    );
}
