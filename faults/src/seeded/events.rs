//! Commands that do not wait, and events that tell the wrong story.

use std::sync::Mutex;

use opencl_sys::*;

use crate::abi::callbacks::{Divert, Notifies};
use crate::abi::calls::*;
use crate::abi::host::load;
use crate::abi::query::Query;
use crate::commands::{Command, own};
use crate::objects::{command_type, number, status};
use crate::rules::{Fault, Table};

pub fn add(t: &mut Table) {
    order(t);
    statuses(t);
    callbacks(t);
    profiling(t);
}

impl Fault {
    /// Commands of one kind wait for only the first `count` events of their lists.
    pub(super) fn cut_wait_list<C: Call + Command>(&mut self, count: cl_uint) -> &mut Self {
        self.instead(move |c: &C| c.marker().waits > count, move |c| c.waiting_for(count).forward())
    }
}

fn order(t: &mut Table) {
    t.add("fill_ignores_its_wait_list").cut_wait_list::<Fill>(0);
    t.add("rectangle_copy_ignores_its_wait_list").cut_wait_list::<CopyRect>(0);
    t.add("unmap_ignores_its_wait_list").cut_wait_list::<Unmap>(0);
    t.add("image_write_ignores_its_wait_list").cut_wait_list::<WriteImage>(0);
    t.add("svm_fill_ignores_its_wait_list").cut_wait_list::<SvmFill>(0);
    t.add("launch_waits_for_one_event").cut_wait_list::<Launch>(1);
    t.add("wait_returns_after_one_event").edit(|c: &Wait| c.count > 1, |c| c.count = 1);
    // The markers' events still claim to be barriers', and are kept so that no other event gets their handles.
    static BARRIERS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    t.add("barrier_holds_nothing_back")
        .instead(
            |_: &Barrier| true,
            |Barrier { queue, waits, wait_list, event }| {
                Marker { queue, waits, wait_list, event }.forward()?;
                BARRIERS
                    .lock()
                    .unwrap()
                    .extend(load(event).inspect(|&event| own(RetainEvent { event })).map(|it| it.addr()));
                Ok(())
            },
        )
        .instead(
            |query: &EventInfo| {
                query.param == CL_EVENT_COMMAND_TYPE
                    && BARRIERS.lock().unwrap().contains(&query.object.addr())
            },
            |query| query.destination().reply(&CL_COMMAND_BARRIER.to_ne_bytes()),
        );
    t.add("in_order_queue_reorders").queue_properties(|bits| bits | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    t.add("finish_only_flushes").instead(|_: &Finish| true, |c| Flush { queue: c.queue }.forward());
}

fn statuses(t: &mut Table) {
    t.add("rectangle_read_has_wrong_type").instead(
        |query: &EventInfo| {
            query.param == CL_EVENT_COMMAND_TYPE && command_type(query.object) == CL_COMMAND_READ_BUFFER_RECT
        },
        |query| query.destination().reply(&CL_COMMAND_READ_BUFFER.to_ne_bytes()),
    );
    t.add("user_event_starts_queued").instead(
        |query: &EventInfo| {
            query.param == CL_EVENT_COMMAND_EXECUTION_STATUS
                && command_type(query.object) == CL_COMMAND_USER
                && status(query.object) == CL_SUBMITTED
        },
        |query| query.destination().reply(&CL_QUEUED.to_ne_bytes()),
    );
    t.add("wait_hides_a_failure").on_error(
        |_: &Wait| true,
        CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
        |_| Ok(()),
    );
}

fn callbacks(t: &mut Table) {
    t.add("running_callback_dropped")
        .instead(|c: &OnStatus| c.callback.is_some() && c.status == CL_RUNNING, |c| c.divert(drop));
    t.add("callback_on_finished_event_dropped")
        .instead(|c: &OnStatus| c.callback.is_some() && status(c.event) == CL_COMPLETE, |c| c.divert(drop));
    t.add("completion_callback_comes_early").instead(
        |c: &OnStatus| c.callback.is_some() && c.status == CL_COMPLETE && status(c.event) > CL_COMPLETE,
        |c| {
            c.deliver();
            Ok(())
        },
    );
}

fn profiling(t: &mut Table) {
    t.add("submit_precedes_queued").instead(
        |query: &ProfilingInfo| query.param == CL_PROFILING_COMMAND_SUBMIT,
        |query| {
            let queued = number(&ProfilingInfo { param: CL_PROFILING_COMMAND_QUEUED, ..query }.fetch()?);
            query.destination().reply(&queued.saturating_sub(1000).to_ne_bytes())
        },
    );
    t.add("marker_is_stamped_when_queued").edit(
        |query: &ProfilingInfo| {
            (CL_PROFILING_COMMAND_SUBMIT..=CL_PROFILING_COMMAND_COMPLETE).contains(&query.param)
                && command_type(query.object) == CL_COMMAND_MARKER
        },
        |query| query.param = CL_PROFILING_COMMAND_QUEUED,
    );
    t.add("profiling_in_microseconds").timestamps(|_| true, |time| time / 1000);
}
