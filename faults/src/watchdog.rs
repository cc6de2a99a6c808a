//! The watchdog of a GPU that drives a display.

use std::collections::BTreeMap;
use std::ptr::null_mut;
use std::sync::{Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use opencl_sys::*;

use crate::abi::callbacks::Divert;
use crate::abi::calls::*;
use crate::abi::host::{load, processor_time};
use crate::commands::own;

const LIMIT: Duration = Duration::from_secs(2);

/// When each running launch started, by the clock and by the process's time on a processor.
static RUNNING: Mutex<BTreeMap<usize, (Instant, Duration)>> = Mutex::new(BTreeMap::new());

/// Makes a launch. If it runs for too long, the process dies, as it may after a reset of the GPU.
pub fn launch(call: Launch) -> Outcome {
    let mut unasked = null_mut();
    let place = if call.event.is_null() { &raw mut unasked } else { call.event };
    Launch { event: place, ..call }.forward()?;
    let event = load(place).expect("it is not null");
    let at = |status, then| OnStatus { event, status, callback: None, user_data: null_mut() }.divert(then);
    // PoCL calls back at once for a status that has been reached, so the two come in this order.
    at(CL_RUNNING, started).and(at(CL_COMPLETE, ended))?;
    if call.event.is_null() {
        own(ReleaseEvent { event });
    }
    Ok(())
}

fn started(call: OnStatus) {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| drop(thread::spawn(watch)));
    RUNNING.lock().unwrap().insert(call.event.addr(), (Instant::now(), processor_time()));
}

fn ended(call: OnStatus) {
    RUNNING.lock().unwrap().remove(&call.event.addr());
}

fn watch() {
    // A launch that waits for a busy host's cores would not have waited on a GPU.
    let is_over = |&(start, used): &(Instant, Duration)| start.elapsed().min(processor_time() - used) > LIMIT;
    while !RUNNING.lock().unwrap().values().any(is_over) {
        thread::sleep(LIMIT / 20);
    }
    eprintln!("the watchdog ended a launch after {LIMIT:?}");
    std::process::abort();
}
