//! Each kind of command that moves data, next to a signal or a wait. A device may run transfers on
//! another engine than its kernels, and its semaphores must order those too.

use super::{binary, signal, test, wait};
use crate::support::runtime::commands::fixture::CommandFixture;
use crate::support::runtime::commands::{COMMANDS, Command, Kind};
use crate::support::runtime::gate::open_during;
use clproof_harness::cl::Queue;
use clproof_harness::{Check, Test, TestContext};

const RULE: &str = "cl_khr_semaphore, Waiting On and Signaling Semaphores: on an in-order queue, a wait holds back the next command, and a signal follows the one before";

pub fn tests() -> Vec<Test> {
    let is_transfer = |kind: Kind| !kind.is_idle() && !kind.has_kernel() && kind != Kind::Native;
    let transfers = COMMANDS.into_iter().filter(|command| is_transfer(command.kind));
    let each = |command: Command| {
        command
            .needed_by(test(format!("transfer::{}", command.name), RULE, move |cx| is_ordered(cx, command)))
            .chatty()
    };
    transfers.map(each).collect()
}

type Order = fn(&TestContext, &CommandFixture, Queue, Queue) -> Check;

fn is_ordered(cx: &TestContext, command: Command) -> Check {
    let (own, other) = (cx.create_queue(0)?, cx.create_queue(0)?);
    for (name, order) in [("behind a wait", follows_a_wait as Order), ("before a signal", precedes_a_signal)]
    {
        cx.case(name, || {
            let fixture = CommandFixture::new(cx, command)?;
            let checked = order(cx, &fixture, own.queue(), other.queue());
            other.queue().finish()?;
            own.queue().finish()?;
            checked
        });
    }
    Ok(())
}

/// Only the semaphore links the command to the writes that it must come after.
fn follows_a_wait(cx: &TestContext, fixture: &CommandFixture, queue: Queue, other: Queue) -> Check {
    let (prepared, semaphore, gate) = (fixture.prepare(queue)?, binary(cx)?, cx.user_event()?);
    fixture.produce(other.after(&[&gate]))?;
    let sent = open_during(cx, &gate, &[], || {
        signal(other, &[&semaphore])?;
        wait(queue, &[&semaphore])?;
        let sent = fixture.send(queue, prepared)?;
        sent.event.wait()?;
        Ok(sent)
    })?;
    sent.verify(cx)
}

fn precedes_a_signal(cx: &TestContext, fixture: &CommandFixture, queue: Queue, other: Queue) -> Check {
    let (prepared, semaphore, gate) = (fixture.prepare(queue)?, binary(cx)?, cx.user_event()?);
    fixture.produce(queue)?;
    let list = [&*gate];
    let sent = fixture.send(queue.after(&list), prepared)?;
    open_during(cx, &gate, &[&sent.event], || {
        signal(queue, &[&semaphore])?;
        Ok(other.event_of(|other| wait(other, &[&semaphore]))?.wait()?)
    })?;
    sent.event.wait()?;
    sent.verify(cx)
}
