//! The ways to make one recorded command wait for another.
//!
//! A slow kernel starts a relay in which each command takes the result of the one before. A command
//! that does not wait runs while the kernel is still busy, and passes on stale bytes.

use super::kinds::packed;
use super::scene::{PIXEL, Scene, pixels};
use super::{flagged, needs, queue_with, run, test};
use crate::support::buffers::command::Step;
use clproof_harness::cl::{Arg, Command, CommandBuffer, Kernel, Recording, SyncPoint};
use clproof_harness::{Capabilities, Check, Need, Test, TestContext};
use clproof_kernels::command_buffers::SOURCE;
use clproof_reference::buffers::{Object, Op, Side};
use opencl_sys::{CL_MEM_OBJECT_IMAGE2D, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};

const IMAGE: [usize; 3] = [16, 16, 1];
const REGION: [usize; 3] = [PIXEL * IMAGE[0], IMAGE[1], 1];
const SIZE: usize = REGION[0] * REGION[1];

/// What makes a command wait.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    InOrderQueue,
    SyncPoints,
    Barrier,
    BarrierWithList,
    /// The queue that was recorded to is in order, and the one that runs the commands is not.
    InOrderRecording,
}

#[rustfmt::skip]
const LINKS: [(&str, Link, &str); 5] = [
    ("in_order", Link::InOrderQueue, "Command-Buffers: a command recorded to an in-order queue follows the one before"),
    ("sync_points", Link::SyncPoints, "Command-Buffers: a command follows each of its sync-points, and a run ends when all its commands have"),
    ("barrier", Link::Barrier, "clCommandBarrierWithWaitListKHR: with no list, it holds later commands until all earlier ones are complete"),
    ("barrier_with_list", Link::BarrierWithList, "clCommandBarrierWithWaitListKHR: it holds later commands until its sync-points are complete"),
    ("substituted_queue", Link::InOrderRecording, "Command-Buffers: the queue of the recording orders the commands, whichever queue runs them"),
];

/// Adds the commands that take their input from an object.
type Relay = fn(&mut Scene, Object) -> Check<Vec<Op>>;

const RELAYS: [(&str, Relay, needs::Needs); 3] = [
    ("buffers", through_buffers, |_| Ok(())),
    ("images", through_images, |device| device.require(Need::Images)),
    ("svm", through_svm, needs::svm_commands),
];

impl Link {
    pub fn needs(self, device: &Capabilities) -> Check {
        match self {
            Self::InOrderQueue => needs::in_order(device),
            Self::InOrderRecording => {
                needs::ANY_SUBSTITUTE.require(device)?;
                needs::in_order(device).and_then(|()| needs::out_of_order(device))
            }
            _ => needs::out_of_order(device),
        }
    }

    /// The properties of the queue that is recorded to.
    pub fn queue_properties(self) -> u64 {
        match self {
            Self::InOrderQueue | Self::InOrderRecording => 0,
            _ => CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        }
    }

    /// Records a step so that it follows `earlier`.
    pub fn record<'s>(
        self,
        scene: &'s Scene,
        commands: &mut CommandBuffer<'s>,
        step: Step,
        earlier: &[SyncPoint],
    ) -> Check<SyncPoint> {
        if matches!(self, Self::Barrier | Self::BarrierWithList) && !earlier.is_empty() {
            let after = if self == Self::Barrier { &[] } else { earlier };
            commands.record_unnamed(Command::Barrier, Recording { after, ..Default::default() })?;
        }
        scene.record(commands, step, if self == Self::SyncPoints { earlier } else { &[] })
    }
}

pub fn tests() -> Vec<Test> {
    let each = |(name, link, rule): (&'static str, Link, &'static str)| {
        RELAYS.map(|(memory, relay, needs)| {
            let rule = format!("cl_khr_command_buffer, {rule}");
            test(format!("order::{name}::{memory}"), &rule, move |cx| keeps_order(cx, link, relay))
                .needs(Need::Compiler)
                .needs_that(needs)
                .needs_that(move |device| link.needs(device))
        })
    };
    LINKS.into_iter().flat_map(each).collect()
}

fn copy(from: Object, to: Object) -> Op {
    Op::Copy { at: (from, 0), to: (to, 0), size: SIZE }
}

fn invert(from: Object, to: Object) -> Op {
    Op::Kernel { at: (from, 0), to: (to, 0), size: SIZE, constant: false }
}

/// A fill that comes too early is overwritten.
fn fill(object: Object) -> Op {
    Op::Fill { at: (object, 64), size: 32, pattern: 4 }
}

fn through_buffers(scene: &mut Scene, start: Object) -> Check<Vec<Op>> {
    let (a, b, c) = (scene.buffer(SIZE)?, scene.buffer(SIZE)?, scene.buffer(SIZE)?);
    let rect = Op::CopyRect { at: packed(a, 0), to: packed(b, 0), region: REGION };
    Ok(vec![copy(start, a), rect, invert(b, c), fill(c), copy(c, scene.buffer(SIZE)?)])
}

fn through_images(scene: &mut Scene, start: Object) -> Check<Vec<Op>> {
    let mut image = || scene.image(CL_MEM_OBJECT_IMAGE2D, IMAGE).map(|image| (image, pixels(IMAGE, [0; 3])));
    let (a, b, end) = (image()?, image()?, scene.buffer(SIZE)?);
    let whole = |at, to| Op::CopyRect { at, to, region: REGION };
    let fill_image = Op::WriteRect { at: a, host: Side::default(), region: [3 * PIXEL, 2, 1] };
    Ok(vec![whole(packed(start, 0), a), fill_image, whole(a, b), whole(b, packed(end, 0)), fill(end)])
}

fn through_svm(scene: &mut Scene, start: Object) -> Check<Vec<Op>> {
    let (a, b, end) = (scene.svm(SIZE)?, scene.svm(SIZE)?, scene.buffer(SIZE)?);
    Ok(vec![invert(start, a), fill(a), copy(a, b), invert(b, end)])
}

/// The kernel `late`, set to invert `from` into `to` after a few milliseconds.
fn slow_kernel(cx: &TestContext, scene: &Scene, from: Object, to: Object) -> Check<Kernel> {
    let steps: u32 = if cx.has(Need::NativeSpeed)? { 2_000_000 } else { 1000 };
    let (kernel, fixture) = (cx.program(SOURCE, "")?.kernel("late")?, scene.fixture.borrow());
    let [size, steps, zero] = [SIZE as u32, steps, 0].map(Arg::value);
    kernel.set_args(&[fixture.real(from).into(), fixture.real(to).into(), size, steps, zero])?;
    Ok(kernel)
}

fn keeps_order(cx: &TestContext, link: Link, relay: Relay) -> Check {
    let (mut scene, queue) = (Scene::new(cx), queue_with(cx, link.queue_properties())?);
    let substitute =
        (link == Link::InOrderRecording).then(|| queue_with(cx, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    let substitute = substitute.transpose()?;
    let (input, start) = (scene.buffer(SIZE)?, scene.buffer(SIZE)?);
    let relay = relay(&mut scene, start)?;
    let spares = [scene.buffer(SIZE)?, scene.buffer(SIZE)?, scene.buffer(SIZE)?];
    let asides = spares.map(|spare| scene.step(fill(spare)));
    let relay: Vec<_> = relay.into_iter().map(|op| scene.step(op)).collect();
    let kernel = slow_kernel(cx, &scene, input, start)?;

    // Each place in a list takes its turn to hold the sync-point that matters.
    for place in 0..3 {
        let mut commands = flagged(cx, &queue, 0)?;
        let first = scene.record(&mut commands, asides[0], &[])?;
        let launch = Command::Launch { kernel: &kernel, offset: None, global: &[1], local: Some(&[1]) };
        let mut last = commands.record(launch, Recording::default())?;
        let second = scene.record(&mut commands, asides[1], &[])?;
        for &step in &relay {
            let mut earlier = vec![first, second];
            earlier.insert(place, last);
            last = link.record(&scene, &mut commands, step, &earlier)?;
        }
        // Out of order, the command that is recorded last is not the last to end.
        scene.record(&mut commands, asides[2], &[])?;
        commands.finalize()?;
        for turn in 1..=2 {
            scene.refresh()?;
            run(substitute.as_ref().unwrap_or(&queue), &commands, turn)?;
            scene.apply(&[&[scene.step(invert(input, start))], &relay[..], &asides].concat());
            scene.verify(format_args!(
                "a slow kernel writes {start}, and the commands after it pass that on; run {turn}"
            ))?;
        }
    }
    Ok(())
}
