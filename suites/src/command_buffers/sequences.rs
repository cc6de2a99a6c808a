//! Random sequences of commands, held against the model of buffers.

use super::order::Link;
use super::scene::Scene;
use super::{flagged, queue_with, run, test};
use crate::support::buffers::command::Step;
use crate::support::buffers::random::{Mix, random_step};
use crate::support::buffers::shrink::shrink;
use clproof_harness::{Check, Level, Stop, Test, TestContext};
use clproof_reference::buffers::{MemFlags, Model, Object, Op};

const RULE: &str = "cl_khr_command_buffer, Command-Buffers: each run has the effect of the recorded commands, in an order that their dependencies allow";
const LENGTH: usize = 40;

pub fn tests() -> Vec<Test> {
    let links =
        [("in_order", Link::InOrderQueue), ("sync_points", Link::SyncPoints), ("barriers", Link::Barrier)];
    let each = |(name, link): (&'static str, Link)| {
        [("buffers", Mix::WholeBuffers), ("sub_buffers", Mix::SubBuffers)].map(|(memory, mix)| {
            test(format!("sequence::{name}::{memory}"), RULE, move |cx| agree_with_the_model(cx, link, mix))
                .needs_that(move |device| link.needs(device))
        })
    };
    links.into_iter().flat_map(each).collect()
}

/// Copies and fills ignore the access flags, so some buffers have them.
fn scene<'a>(cx: &'a TestContext, mix: Mix) -> Check<Scene<'a>> {
    let mut scene = Scene::new(cx);
    let flags = [
        MemFlags::USE_HOST_PTR,
        MemFlags::ALLOC_HOST_PTR | MemFlags::HOST_NO_ACCESS,
        MemFlags::READ_ONLY,
        MemFlags::WRITE_ONLY,
    ];
    for (flags, size) in flags.into_iter().zip([1500, 2048, 999, 4100]) {
        scene.fixture.get_mut().buffer(flags, size)?;
    }
    for size in [3001, 1024] {
        if mix == Mix::WholeBuffers {
            scene.buffer(size)?
        } else {
            scene.sub_buffer(size)?
        };
    }
    Ok(scene)
}

/// The buffer that a command reads, if any, and the one that it writes. `None` if it cannot be recorded.
fn accesses(model: &Model, op: Op) -> Option<(Option<Object>, Object)> {
    let (read, written) = match op {
        Op::Copy { at, to, .. } | Op::Kernel { at, to, .. } => (Some(at.0), to.0),
        Op::CopyRect { at, to, .. } => (Some(at.0), to.0),
        Op::Fill { at, .. } => (None, at.0),
        _ => return None,
    };
    Some((read.map(|read| model.root(read)), model.root(written)))
}

fn conflict(model: &Model, one: Op, other: Op) -> bool {
    accesses(model, one)
        .zip(accesses(model, other))
        .is_some_and(|(one, other)| one.1 == other.1 || one.0 == Some(other.1) || other.0 == Some(one.1))
}

fn play(cx: &TestContext, link: Link, mix: Mix, steps: &[Step]) -> Check {
    let (scene, queue) = (scene(cx, mix)?, queue_with(cx, link.queue_properties())?);
    let (mut commands, mut recorded) = (flagged(cx, &queue, 0)?, Vec::new());
    for &step in steps {
        let conflicting = recorded.iter().filter(|&&(op, _)| conflict(&scene.model(), op, step.op));
        let earlier: Vec<_> = conflicting.map(|&(_, point)| point).collect();
        let point = link.record(&scene, &mut commands, step, &earlier)?;
        if link == Link::Barrier && !earlier.is_empty() {
            recorded.clear();
        }
        recorded.push((step.op, point));
    }
    commands.finalize()?;
    (1..=3).try_for_each(|turn| {
        // The second run starts from what the first has left.
        if turn != 2 {
            scene.refresh()?;
        }
        run(&queue, &commands, turn)?;
        scene.apply(steps);
        scene.verify(format_args!("run {turn}"))
    })
}

fn agree_with_the_model(cx: &TestContext, link: Link, mix: Mix) -> Check {
    let (mut rng, model) = (cx.rng(), scene(cx, mix)?.model().clone());
    let sequences = match cx.level() {
        Level::Quick => 4,
        Level::Full => 100,
        _ => 1000,
    };
    for _ in 0..sequences {
        let mut steps = Vec::new();
        while steps.len() < LENGTH {
            let step = random_step(cx, &mut rng, &model, mix)?;
            steps.extend(accesses(&model, step.op).map(|_| step));
        }
        let attempt = |steps: &[Step]| play(cx, link, mix, steps).map_err(|stop: Stop| (steps.len(), stop));
        if let Err(failed) = attempt(&steps) {
            let (steps, stop) = shrink(steps, failed, attempt);
            let ops: Vec<_> =
                steps.iter().map(|step| step.op.to_string().replace("clEnqueue", "clCommand")).collect();
            return Err(stop.after(format_args!("recording {}", ops.join(", then "))));
        }
    }
    Ok(())
}
