//! The order of commands: in-order queues, markers, barriers, and graphs over several queues.

use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::words::{
    Churn, FACTOR, SIZE, advance, advance_kernel, advanced, expect_words, guarded, noise,
};
use bytemuck::cast_slice;
use clproof_harness::cl::{Buffer, CallError, Event, HostMemory, Kernel, OwnQueue, Queue, Wait};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use opencl_sys::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE as OUT_OF_ORDER;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

/// Enqueues a marker or a barrier, given the held command, and gives its event if it has one.
type Fence = fn(Queue, &Event) -> Result<Option<Event>, CallError>;

/// Each fence's name, entry point and minor version, and whether it holds back later commands.
const FENCES: [(&str, &str, u32, bool, Fence); 7] = [
    ("marker::plain", "clEnqueueMarker", 1, false, |queue, _| queue.marker().map(Some)),
    ("marker::empty_list", "clEnqueueMarkerWithWaitList", 2, false, |queue, _| {
        queue.event_of(|queue| queue.marker_with_wait_list()).map(Some)
    }),
    ("barrier::plain", "clEnqueueBarrier", 1, true, |queue, _| queue.barrier().map(|()| None)),
    ("barrier::empty_list", "clEnqueueBarrierWithWaitList", 2, true, |queue, _| {
        queue.event_of(|queue| queue.barrier_with_wait_list()).map(Some)
    }),
    ("barrier::no_event", "clEnqueueBarrierWithWaitList", 2, true, |queue, _| {
        queue.barrier_with_wait_list().map(|()| None)
    }),
    ("barrier::wait_list", "clEnqueueBarrierWithWaitList", 2, true, |queue, held| {
        queue.after(&[held]).barrier_with_wait_list().map(|()| None)
    }),
    ("barrier::wait_for_events", "clEnqueueWaitForEvents", 1, true, |queue, held| {
        queue.wait_for_events(&[held]).map(|()| None)
    }),
];

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for (name, call, minor, blocks, fence) in FENCES {
        let rule = if blocks {
            "later commands wait for those that it waits for"
        } else {
            "it completes after all earlier commands"
        };
        let listed = name.contains("::wait_");
        let test = Test::new(name, format!("OpenCL API, {call}: {rule}"), move |cx| {
            fenced(cx, fence, blocks, listed)
        });
        tests.push(test.needs(Need::Version(1, minor)).chatty());
    }
    let in_order = "OpenCL API, Out-of-Order Execution: the commands of an in-order queue run in order";
    let graph = "OpenCL API, Event Objects: a command runs only once its wait list is complete";
    let more = [
        Test::new("order::in_order", in_order, |cx| in_order_queue(cx, false)),
        Test::new("order::in_order_held", in_order, |cx| in_order_queue(cx, true)),
        Test::new("order::several_queues", graph, |cx| graphs(cx, &[0, 0, 0])),
        Test::new("order::out_of_order", graph, |cx| graphs(cx, &[OUT_OF_ORDER])).needs(Need::OutOfOrder),
        Test::new("order::mixed_queues", graph, |cx| graphs(cx, &[OUT_OF_ORDER, 0, OUT_OF_ORDER]))
            .needs(Need::OutOfOrder),
    ];
    tests.extend(more.map(|test| test.needs(Need::Version(1, 1)).needs(Need::Compiler).chatty()));
    tests
}

/// `listed` says that the fence names the held command, which can then lie in another queue.
fn fenced(cx: &TestContext, fence: Fence, blocks: bool, listed: bool) -> Check {
    let mut modes = vec![("in order", 0)];
    if cx.has(Need::OutOfOrder)? {
        modes.push(("out of order", OUT_OF_ORDER));
    }
    for (mode, properties) in modes {
        cx.case(mode, || {
            let [a, b, c, spare] = [1, 2, 3, 4].map(|salt| guarded(cx, &noise(salt)));
            let (a, b, c, spare) = (a?, b?, c?, spare?);
            let (own, other) = (cx.create_queue(properties)?, cx.create_queue(0)?);
            let (queue, gate) = (own.queue(), cx.user_event()?);
            let first = if listed { other.queue() } else { queue };
            let held = first.after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
            // The fence must wait for more than the latest command.
            queue.waiting(Wait::Later).write(&spare, 0, &[0; 4])?;
            let own_event = fence(queue, &held)?;
            let list: Vec<_> = own_event.iter().filter(|_| !blocks).collect();
            let later = queue.after(&list).event_of(|queue| queue.copy(&b, 0, &c, 0, SIZE))?;
            let waiting: Vec<_> = own_event.iter().chain([&later]).collect();
            open_during(cx, &gate, &waiting, || {
                first.flush()?;
                Ok(queue.finish()?)
            })?;
            waiting.iter().try_for_each(|event| expect_complete(cx, "after clFinish", event))?;
            expect_words(cx, "a copy of what the held command wrote", &noise(1), &c)
        });
    }
    Ok(())
}

/// Buffers, what they should hold, and random commands on them.
struct Model {
    buffers: Vec<Buffer>,
    words: Vec<Vec<u32>>,
    /// Each read's memory, and what it should get.
    reads: Vec<(HostMemory, Vec<u32>)>,
    kernel: Kernel,
}

const BUFFERS: usize = 5;

impl Model {
    fn new(cx: &TestContext) -> Check<Self> {
        let words: Vec<_> = (0..BUFFERS as u32).map(noise).collect();
        let buffers = words.iter().map(|words| guarded(cx, words)).collect::<Result<_, _>>()?;
        Ok(Self { buffers, words, reads: Vec::new(), kernel: advance_kernel(cx)? })
    }

    /// Enqueues a command that uses no buffers but `from` and `to`.
    fn step(&mut self, queue: Queue, [from, to]: [usize; 2], rng: &mut ChaCha8Rng) -> Result<(), CallError> {
        let (source, target, salt) = (&self.buffers[from], &self.buffers[to], rng.random_range(10..1 << 20));
        match rng.random_range(0..8) {
            0 => {
                self.words[to] = noise(salt);
                queue.write(target, 0, cast_slice(&self.words[to]))
            }
            1 | 2 => {
                let host = HostMemory::new(&[0xa5; SIZE], 0);
                self.reads.push((host.clone(), self.words[from].clone()));
                queue.read_into(source, 0, &host)
            }
            3 | 4 if from != to => {
                self.words[to] = self.words[from].clone();
                queue.copy(source, 0, target, 0, SIZE)
            }
            _ => {
                self.words[to] = advanced(&self.words[from], FACTOR, salt);
                advance(queue, &self.kernel, source, target, salt)
            }
        }
    }

    fn verify(&self, cx: &TestContext) -> Check {
        for (at, (host, expected)) in self.reads.iter().enumerate() {
            cx.expect_bytes(format_args!("read {at}"), cast_slice(expected), &host.read(0..SIZE))?;
        }
        let mut pairs = self.words.iter().zip(&self.buffers).enumerate();
        pairs.try_for_each(|(at, (words, buffer))| {
            expect_words(cx, format_args!("buffer {at}"), words, buffer)
        })
    }
}

fn two_buffers(rng: &mut ChaCha8Rng) -> [usize; 2] {
    [rng.random_range(0..BUFFERS), rng.random_range(0..BUFFERS)]
}

/// Commands with neither events nor wait lists, behind a slow one.
fn in_order_queue(cx: &TestContext, held: bool) -> Check {
    let (mut model, churn, mut rng) = (Model::new(cx)?, Churn::new(cx)?, cx.rng());
    let own = cx.create_queue(0)?;
    let (queue, gate) = (own.queue().waiting(Wait::Later), cx.user_event()?);
    if !held {
        gate.complete()?;
    }
    churn.launch(queue.after(&[&gate]))?;
    // A driver may block once it has no room for more commands, so few are held.
    for _ in 0..if held { 60 } else { 1100 } {
        model.step(queue, two_buffers(&mut rng), &mut rng)?;
    }
    if held {
        open_during(cx, &gate, &[], || Ok(queue.finish()?))?
    } else {
        queue.finish()?
    }
    model.verify(cx)
}

/// Each command goes to a random queue, and waits for the last commands that used its buffers.
fn graphs(cx: &TestContext, properties: &[u64]) -> Check {
    let mut rng = cx.rng();
    for round in 0..if cx.level() == Level::Quick { 4 } else { 100 } {
        cx.case(format_args!("graph {round}"), || {
            let mut model = Model::new(cx)?;
            let queues =
                properties.iter().map(|&bits| cx.create_queue(bits)).collect::<Result<Vec<_>, _>>()?;
            let gate = cx.user_event()?;
            // Only the commands that follow from the first buffer are held.
            let mut last: [Option<Event>; BUFFERS] = Default::default();
            last[0] = Some(gate.retain()?);
            for step in 0..60 {
                let used = if step == 0 { [0, 0] } else { two_buffers(&mut rng) };
                let queue = queues[rng.random_range(0..queues.len())].queue();
                let list: Vec<_> = used.iter().filter_map(|&at| last[at].as_ref()).collect();
                let event = queue.after(&list).event_of(|queue| model.step(queue, used, &mut rng))?;
                last[used[0]] = Some(event.retain()?);
                last[used[1]] = Some(event);
            }
            open_during(cx, &gate, &[], || {
                queues.iter().map(OwnQueue::queue).try_for_each(|queue| queue.flush())?;
                Ok(Event::wait_all(&last.iter().flatten().collect::<Vec<_>>())?)
            })?;
            model.verify(cx)
        });
    }
    Ok(())
}
