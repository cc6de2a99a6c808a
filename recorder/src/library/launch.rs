//! A chosen launch, between two snapshots of its objects.
#![allow(unsafe_code)]

use super::connection::{choice, send};
use super::dispatch::*;
use super::events;
use super::kernels::{Given, Kernel};
use super::objects::{self, MEMORIES, SAMPLERS};
use super::snapshot::{Event, Snapshot, pointer_to};
use super::{Handle, locked};
use crate::message::{Argument, Launch, Message, Moment};
use std::sync::Mutex;

const SHARED: &str = "it uses shared virtual memory";

/// Chosen launches take turns, so that none changes an object between another's snapshots.
static TURN: Mutex<()> = Mutex::new(());

/// The arguments of `clEnqueueNDRangeKernel`. A list that is not given is empty.
pub struct Call<'a> {
    pub driver: &'static Driver,
    pub queue: Handle,
    pub kernel: Handle,
    pub offset: &'a [usize],
    pub global: &'a [usize],
    pub local: &'a [usize],
    pub waits: &'a [Handle],
    pub event: Option<&'a mut Handle>,
}

impl Call<'_> {
    /// Makes the launch and gives its status, unless it cannot be recorded.
    pub fn record(self, (number, kernel): (u64, Kernel)) -> Option<i32> {
        let _turn = locked(&TURN);
        let tell = |cause: &str| {
            send(&Message::Unrecorded {
                launch: number,
                kernel: kernel.function.name.clone(),
                cause: cause.into(),
            });
        };
        let (launch, handles) = self.describe(number, &kernel).map_err(tell).ok()?;
        let memories = Vec::from_iter(handles.into_iter().zip(launch.memories.clone()));
        send(&Message::Launching { launch }).then_some(())?;
        let Self { driver, queue, .. } = self;
        let snapshot =
            |moment, waits: &[Handle]| Snapshot::start(driver, queue, &memories, waits, number, moment);

        let inputs = snapshot(Moment::Before {}, self.waits).map_err(tell).ok()?;
        let read = inputs.last_event();
        inputs.deliver();
        let launched = match self.enqueue(read.as_ref().map_or(self.waits, Event::as_list)) {
            Ok(event) => event,
            Err(status) => {
                send(&Message::Refused { launch: number, status });
                return Some(status);
            }
        };
        let mut stand_in = None;
        if let Ok(outputs) = snapshot(Moment::After {}, launched.as_list()) {
            let (last, is_delivered) = (outputs.last_event(), outputs.following(launched.clone()).deliver());
            // While the snapshot is still to be taken, what waits for the launch must wait for that too.
            stand_in = last.filter(|_| !is_delivered);
        }
        if let Some(event) = self.event {
            *event = stand_in.map_or_else(
                || launched.clone().into_handle(),
                |last| events::stand_in(last, launched.clone()),
            );
        }
        Some(CL_SUCCESS)
    }

    fn enqueue(&self, waits: &[Handle]) -> Result<Event, i32> {
        let Self { driver, queue, kernel, .. } = *self;
        let [offset, global, local, list] = [self.offset, self.global, self.local, waits].map(pointer_to);
        let (dimensions, count) = (self.global.len() as u32, waits.len() as u32);
        // SAFETY: these are the application's arguments, and a wait list that is as long as it says.
        Event::of(driver, |event| unsafe {
            driver
                .clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, list, event)
        })
    }

    /// With the handles of its memory objects.
    fn describe(&self, number: u64, kernel: &Kernel) -> Result<(Launch, Vec<Handle>), &'static str> {
        let driver = self.driver;
        let device = driver.scalar(Driver::clGetCommandQueueInfo, self.queue, CL_QUEUE_DEVICE);
        let program = driver.scalar(Driver::clGetKernelInfo, self.kernel, CL_KERNEL_PROGRAM);
        if device == 0 || self.global.contains(&0) || self.local.contains(&0) {
            return Err("it has no work-items, or no valid queue");
        } else if kernel.follows_pointers {
            return Err(SHARED);
        }
        let mut handles = Vec::new();
        let count = driver.scalar::<u32>(Driver::clGetKernelInfo, self.kernel, CL_KERNEL_NUM_ARGS) as usize;
        let argument = |at: usize| match kernel.arguments.get(at).unwrap_or(&Given::Unseen) {
            Given::Unseen => Err("an argument was set through an extension, or not at all"),
            Given::Shared => Err(SHARED),
            &Given::Size(size) => Ok(Argument::Size { size }),
            Given::Value(bytes) => Ok(match bytes[..].try_into().map(Handle::from_ne_bytes) {
                Ok(handle) if SAMPLERS.has(handle) => objects::sampler(driver, handle),
                Ok(handle) if MEMORIES.has(handle) => {
                    handles.extend((!handles.contains(&handle)).then_some(handle));
                    Argument::Memory { index: handles.iter().take_while(|&&own| own != handle).count() }
                }
                _ => Argument::Value { bytes: bytes.clone() },
            }),
        };
        let arguments = (0..count).map(argument).collect::<Result<_, _>>()?;
        let memories =
            handles.iter().map(|&handle| objects::memory(driver, handle)).collect::<Result<Vec<_>, _>>()?;
        if choice()
            .is_none_or(|choice| memories.iter().map(|memory| memory.size).sum::<usize>() > choice.bytes)
        {
            return Err("its objects are larger than a test may have");
        }
        let launch = Launch {
            number,
            program,
            size_of_variables: driver.size_of_variables(program, device),
            kernel: kernel.function.name.clone(),
            device: driver.text(Driver::clGetDeviceInfo, device, CL_DEVICE_NAME),
            driver_version: driver.text(Driver::clGetDeviceInfo, device, CL_DRIVER_VERSION),
            global: self.global.to_vec(),
            local: self.local.to_vec(),
            offset: self.offset.to_vec(),
            arguments,
            memories,
        };
        Ok((launch, handles))
    }
}
