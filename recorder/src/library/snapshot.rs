//! Reading a launch's objects through the application's own queue, without ever waiting for the application.
#![allow(unsafe_code)]

use super::Handle;
use super::connection::send;
use super::dispatch::*;
use super::events::may_not_wait;
use crate::message::{Memory, Message, Moment};
use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// How long the application is held up. A command may wait for one in a queue that it has yet to flush.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long its exit is held up for snapshots that are on their way.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(2);

static ON_THEIR_WAY: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
}

/// A list as OpenCL takes it.
pub fn pointer_to<T>(list: &[T]) -> *const T {
    if list.is_empty() { null() } else { list.as_ptr() }
}

/// One reference to an event.
pub struct Event(&'static Driver, Handle);

impl Event {
    /// That of the command which `enqueue` makes.
    pub fn of(driver: &'static Driver, enqueue: impl FnOnce(*mut Handle) -> i32) -> Result<Self, i32> {
        let mut event = 0;
        match enqueue(&raw mut event) {
            CL_SUCCESS => Ok(Self(driver, event)),
            status => Err(status),
        }
    }

    pub fn as_list(&self) -> &[Handle] {
        std::slice::from_ref(&self.1)
    }

    pub fn into_handle(self) -> Handle {
        std::mem::ManuallyDrop::new(self).1
    }

    /// A query that is refused gives an error too.
    fn status(&self) -> i32 {
        let statuses = self.0.array(Driver::clGetEventInfo, self.1, CL_EVENT_COMMAND_EXECUTION_STATUS);
        statuses.first().copied().unwrap_or(CL_INVALID_VALUE)
    }
}

impl Clone for Event {
    fn clone(&self) -> Self {
        // SAFETY: this reference keeps the event alive.
        unsafe { self.0.clRetainEvent(self.1) };
        Self(self.0, self.1)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this gives up its own reference.
        unsafe { self.0.clReleaseEvent(self.1) };
    }
}

/// Reads that follow each other, in any kind of queue.
pub struct Snapshot {
    driver: &'static Driver,
    queue: Handle,
    launch: u64,
    moment: Moment,
    /// The driver writes these until `last` has ended.
    bytes: Vec<Vec<u8>>,
    last: Option<Event>,
}

impl Snapshot {
    pub fn start(
        driver: &'static Driver,
        queue: Handle,
        memories: &[(Handle, Memory)],
        waits: &[Handle],
        launch: u64,
        moment: Moment,
    ) -> Result<Self, &'static str> {
        let mut snapshot = Self { driver, queue, launch, moment, bytes: Vec::new(), last: None };
        for (handle, memory) in memories {
            let mut bytes = vec![0; memory.size];
            let read = snapshot.read(
                *handle,
                memory,
                &mut bytes,
                snapshot.last.as_ref().map_or(waits, Event::as_list),
            );
            snapshot.bytes.push(bytes);
            let Ok(read) = read else {
                // The earlier reads may still be under way.
                std::mem::forget(snapshot.bytes);
                return Err("the driver refused to read one of its objects");
            };
            snapshot.last = Some(read);
        }
        Ok(snapshot)
    }

    fn read(&self, handle: Handle, memory: &Memory, to: &mut [u8], waits: &[Handle]) -> Result<Event, i32> {
        let Self { driver, queue, .. } = *self;
        let (to, size, count, list) = (to.as_mut_ptr(), to.len(), waits.len() as u32, pointer_to(waits));
        let (is_buffer, origin, region) = (memory.extent.is_empty(), [0; 3], memory.extent.as_ptr());
        // SAFETY: the objects are live, the sizes are theirs, and the snapshot keeps `to` until the read has ended.
        unsafe {
            if memory.flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS) == 0 {
                return Event::of(driver, |event| match is_buffer {
                    true => driver.clEnqueueReadBuffer(queue, handle, 0, 0, size, to, count, list, event),
                    false => driver.clEnqueueReadImage(
                        queue,
                        handle,
                        0,
                        origin.as_ptr(),
                        region,
                        0,
                        0,
                        to,
                        count,
                        list,
                        event,
                    ),
                });
            }
            let context = driver.scalar(Driver::clGetMemObjectInfo, handle, CL_MEM_CONTEXT);
            let copy = Some(driver.clCreateBuffer(context, 0, size, null(), null_mut()))
                .filter(|&copy| copy != 0)
                .ok_or(CL_INVALID_VALUE)?;
            let copied = Event::of(driver, |event| match is_buffer {
                true => driver.clEnqueueCopyBuffer(queue, handle, copy, 0, 0, size, count, list, event),
                false => driver.clEnqueueCopyImageToBuffer(
                    queue,
                    handle,
                    copy,
                    origin.as_ptr(),
                    region,
                    0,
                    count,
                    list,
                    event,
                ),
            });
            let read = copied.and_then(|copied| {
                Event::of(driver, |event| {
                    driver.clEnqueueReadBuffer(queue, copy, 0, 0, size, to, 1, &raw const copied.1, event)
                })
            });
            driver.clReleaseMemObject(copy);
            read
        }
    }

    pub fn last_event(&self) -> Option<Event> {
        self.last.clone()
    }

    /// Makes one of no objects wait for this event too.
    pub fn following(mut self, event: Event) -> Self {
        self.last.get_or_insert(event);
        self
    }

    /// Sends the bytes, now or once they are read, and says whether it was now.
    pub fn deliver(self) -> bool {
        let Some(last) = self.last_event() else {
            self.send(CL_COMPLETE);
            return true;
        };
        if let Some(status) = self.wait_for(&last) {
            self.send(status);
            return true;
        }
        static AT_EXIT: Once = Once::new();
        AT_EXIT.call_once(|| _ = atexit(wait_for_the_rest));
        ON_THEIR_WAY.fetch_add(1, SeqCst);
        // SAFETY: the callback takes the box back. If it never runs, the bytes stay for the driver to write.
        unsafe {
            last.0.clSetEventCallback(
                last.1,
                CL_COMPLETE,
                Some(on_read),
                Box::into_raw(Box::new(self)).cast(),
            )
        };
        false
    }

    /// The event's last status, unless waiting for that might never end.
    fn wait_for(&self, event: &Event) -> Option<i32> {
        let start = Instant::now();
        // SAFETY: the queue has just taken a command.
        (!may_not_wait()).then(|| unsafe { self.driver.clFlush(self.queue) })?;
        while event.status() > CL_COMPLETE {
            if may_not_wait() || start.elapsed() > PATIENCE {
                return None;
            }
            std::thread::sleep((start.elapsed() / 8).min(Duration::from_millis(5)));
        }
        // SAFETY: the event is live. Only a wait makes the bytes visible, by the specification.
        Some(unsafe { self.driver.clWaitForEvents(1, &raw const event.1) }.min(event.status()))
    }

    fn send(self, status: i32) {
        let Self { launch, moment, bytes, .. } = self;
        if status == CL_COMPLETE {
            send(&Message::Contents { launch, moment, bytes });
        } else {
            // An earlier read may not have failed.
            std::mem::forget(bytes);
        }
    }
}

extern "C" fn on_read(_: Handle, status: i32, snapshot: *mut c_void) {
    // SAFETY: `deliver` made the box, and a callback runs once.
    unsafe { Box::from_raw(snapshot.cast::<Snapshot>()) }.send(status);
    ON_THEIR_WAY.fetch_sub(1, SeqCst);
}

extern "C" fn wait_for_the_rest() {
    let start = Instant::now();
    while ON_THEIR_WAY.load(SeqCst) > 0 && start.elapsed() < PATIENCE_AT_EXIT {
        std::thread::sleep(Duration::from_millis(1));
    }
}
