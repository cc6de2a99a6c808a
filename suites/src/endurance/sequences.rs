//! Long seeded sequences of valid calls against the model of buffers, on several queues, threads and devices.

use super::fixture::by_level;
use crate::support::buffers::command::{Step, enqueue};
use crate::support::buffers::fixture::noise;
use crate::support::buffers::random::{Mix, random_step};
use crate::support::buffers::shrink::shrink;
use crate::support::runtime::pairs::{pair, require_two_parts};
use crate::support::runtime::threads::all_at_once;
use clproof_harness::cl::{
    BareContext, Buffer, CallError, Context, Device, HostMemory, Mapping, OwnQueue, Program, Queue, Wait,
};
use clproof_harness::{Check, Need, Stop, Test, TestContext};
use clproof_kernels::memory::SOURCE;
use clproof_reference::buffers::{MapFlags, MemFlags, Model, Object, Op};
use opencl_sys::CL_MAP_FAILURE;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use std::cell::Cell;
use std::fmt;

const RULE: &str = "OpenCL API, Execution Model and Multiple Host Threads: commands that queues and events put in order act as if each ran to its end before the next";
/// The runs that a reduction may take. A race makes few of them fail, and would never be reduced to the end.
const MAX_TRIES: usize = 300;
/// The calls that a failure lists.
const MAX_SHOWN: usize = 40;

pub fn tests() -> Vec<Test> {
    let test = |name: &str, body: fn(&TestContext) -> Check| {
        Test::new(format!("sequence::{name}"), RULE, body).needs(Need::Version(1, 1)).chatty().hazardous()
    };
    vec![
        test("one_queue", |cx| on_own_device(cx, 1, 1, None)),
        test("three_queues", |cx| on_own_device(cx, 1, 3, None)),
        test("threads", |cx| on_own_device(cx, 4, 2, None)),
        test("threads_on_one_queue", |cx| on_own_device(cx, 4, 1, Some(&cx.create_queue(0)?))),
        test("two_devices", |cx| on_pair(cx, true, sequences)).needs(Need::SecondDevice),
        test("two_sub_devices", |cx| on_pair(cx, false, sequences)).needs_that(require_two_parts),
        test("reduced::parent_after_sub_buffer", |cx| on_pair(cx, false, parent_after_sub_buffer))
            .needs_that(require_two_parts),
    ]
}

fn on_own_device(cx: &TestContext, threads: usize, queues: usize, common: Option<&OwnQueue>) -> Check {
    let stage = Stage { context: &cx.bare()?, devices: &[*cx.device()], threads, queues, common };
    sequences(cx, &stage)
}

fn on_pair(cx: &TestContext, root: bool, body: fn(&TestContext, &Stage) -> Check) -> Check {
    let (devices, _parts) = pair(cx, root)?;
    let context = BareContext::new(&devices, Some(&cx.device().platform().as_property()))?;
    body(cx, &Stage { context: &context, devices: &devices, threads: 1, queues: 2, common: None })
}

/// Where a sequence runs. Each thread has buffers of its own, so the order among threads changes no result.
struct Stage<'a> {
    context: &'a BareContext,
    /// The queues of a thread take these in turn.
    devices: &'a [Device],
    threads: usize,
    queues: usize,
    /// The one queue of all threads, if they have none of their own.
    common: Option<&'a OwnQueue>,
}

#[derive(Clone, Copy)]
enum Action {
    Command(Step),
    /// Releases an object, with its commands still in the queue, for a new one with the same bytes.
    Renew(Object),
}

#[derive(Clone, Copy)]
struct Call {
    thread: usize,
    queue: usize,
    action: Action,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "thread {}, queue {}: ", self.thread, self.queue)?;
        match self.action {
            Action::Command(step) => write!(f, "{step}"),
            Action::Renew(object) => write!(f, "{object} is replaced by a new object with its bytes"),
        }
    }
}

/// Four buffers, and two sub-buffers of the first that overlap.
fn random_model(rng: &mut ChaCha8Rng, alignment: usize) -> Model {
    let (mut model, none) = (Model::default(), MemFlags::empty());
    let parent = model.buffer(none, noise(rng.random(), 3 * alignment + 2000));
    for flags in [none, MemFlags::ALLOC_HOST_PTR, MemFlags::USE_HOST_PTR] {
        model.buffer(flags, noise(rng.random(), rng.random_range(300..5000)));
    }
    for origin in [alignment, 2 * alignment] {
        model.sub_buffer(parent, none, origin..origin + alignment + rng.random_range(300..2000));
    }
    model
}

fn describe(model: &Model) -> String {
    let line = |object| match model.root(object) {
        root if root == object => {
            format!("\n{object} has the flags {} and {} bytes", model.flags(object), model.size(object))
        }
        root => format!("\n{object} is {} bytes from {} of {root}", model.size(object), model.origin(object)),
    };
    model.objects().map(line).collect()
}

fn random_calls(
    cx: &TestContext,
    rng: &mut ChaCha8Rng,
    model: &Model,
    stage: &Stage,
    count: usize,
) -> Check<Vec<Call>> {
    let mut queues = vec![0; stage.threads];
    let call = |_| {
        let thread = rng.random_range(0..stage.threads);
        if rng.random_ratio(1, 4) {
            queues[thread] = rng.random_range(0..stage.queues);
        }
        let action = if rng.random_ratio(1, 16) {
            // The parent stays.
            Action::Renew(Object(rng.random_range(1..model.objects().count())))
        } else {
            // Most are left in the queue, which is what lets a driver reorder them.
            let step = random_step(cx, rng, model, Mix::SubBuffers)?;
            Action::Command(if rng.random_ratio(2, 3) { Step { wait: Wait::Later, ..step } } else { step })
        };
        Ok(Call { thread, queue: queues[thread], action })
    };
    (0..count).map(call).collect()
}

fn sequences(cx: &TestContext, stage: &Stage) -> Check {
    let (mut rng, (sequences, length)) = (cx.rng(), by_level(cx, (1, 2000), (3, 10_000)));
    let alignments = stage.devices.iter().map(Device::base_alignment).collect::<Result<Vec<_>, _>>()?;
    // One for each device, built once: a reduction has hundreds of runs.
    let devices = if cx.has(Need::Compiler)? { stage.devices } else { &[] };
    let programs = devices.iter().map(|&device| stage.context.open(device)?.build(SOURCE, ""));
    let programs = programs.collect::<Result<Vec<_>, _>>()?;
    for number in 0..sequences {
        let model = random_model(&mut rng, alignments.iter().copied().fold(1, usize::max));
        let calls = random_calls(cx, &mut rng, &model, stage, length)?;
        cx.case(format_args!("sequence {number}"), || {
            let Err(found) = run(cx, stage, &programs, &model, &calls) else { return Ok(()) };
            let tries = Cell::new(0);
            let again = |calls: &[Call]| {
                if tries.replace(tries.get() + 1) < MAX_TRIES {
                    run(cx, stage, &programs, &model, calls)
                } else {
                    Ok(())
                }
            };
            let (calls, stop) = shrink(calls, found, again);
            let shown = &calls[calls.len().saturating_sub(MAX_SHOWN)..];
            let list: String = shown.iter().map(|call| format!("\n{call}")).collect();
            let cut = if shown.len() < calls.len() { "\n..." } else { "" };
            Err(stop.after(format_args!(
                "shrunk to {} of {length} calls:{}{cut}{list}",
                calls.len(),
                describe(&model)
            )))
        });
    }
    Ok(())
}

/// What a random sequence once found only now and then: a map of a parent misses a write to its sub-buffer.
fn parent_after_sub_buffer(cx: &TestContext, stage: &Stage) -> Check {
    let model = random_model(&mut cx.rng(), cx.device().base_alignment()?);
    let (parent, part) = (Object(0), Object(5));
    let ops = [
        (0, Op::Map { at: (parent, model.origin(part)), size: 2, flags: MapFlags::WRITE }),
        (1, Op::Write { at: (part, 100), size: 100 }),
        (
            1,
            Op::Map {
                at: (parent, model.origin(part) + 50),
                size: 200,
                flags: MapFlags::READ | MapFlags::WRITE,
            },
        ),
    ];
    (0..20).try_for_each(|salt| {
        let calls = ops.map(|(queue, op)| Call {
            thread: 0,
            queue,
            action: Action::Command(Step { op, wait: Wait::Later, salt }),
        });
        run(cx, stage, &[], &model, &calls).map_err(|(ran, stop)| stop.after(calls[ran.max(1) - 1]))
    })
}

/// What a thread has met, for the test's own thread to report.
enum Trouble {
    Refused(CallError),
    Differs { what: String, expected: Vec<u8>, actual: Vec<u8> },
}

impl From<CallError> for Trouble {
    fn from(error: CallError) -> Self {
        Self::Refused(error)
    }
}

fn compare(what: impl fmt::Display, expected: &[u8], actual: &[u8]) -> Result<(), Trouble> {
    let differs =
        || Trouble::Differs { what: what.to_string(), expected: expected.to_vec(), actual: actual.to_vec() };
    if expected == actual { Ok(()) } else { Err(differs()) }
}

/// Runs the calls on fresh buffers. An error gives how many of them it took.
fn run(
    cx: &TestContext,
    stage: &Stage,
    programs: &[Program],
    model: &Model,
    calls: &[Call],
) -> Result<(), (usize, Stop)> {
    let common = (0..stage.threads).map(|_| stage.common.map(|own| own.queue().retain()).transpose());
    let common = common.collect::<Result<Vec<_>, _>>().map_err(|error| (0, error.into()))?;
    let (context, devices, queues) = (stage.context, stage.devices, stage.queues);
    let outcomes = all_at_once(common, |thread, common| {
        let mut player =
            Player::new(context, devices, queues, common, model.clone()).map_err(|trouble| (0, trouble))?;
        for (at, call) in calls.iter().enumerate().filter(|(_, call)| call.thread == thread as usize) {
            player.play(call, programs).map_err(|trouble| (at + 1, trouble))?;
        }
        player.verify().map_err(|trouble| (calls.len(), trouble))
    });
    let (ran, checked) = match outcomes.into_iter().filter_map(Result::err).min_by_key(|(ran, _)| *ran) {
        None => {
            cx.expect_none([]);
            return Ok(());
        }
        Some((ran, Trouble::Refused(error))) => (ran, Err(error.into())),
        Some((ran, Trouble::Differs { what, expected, actual })) => {
            (ran, cx.expect_bytes(what, &expected, &actual))
        }
    };
    checked.map_err(|stop| (ran, stop))
}

/// One thread's queues and buffers, beside their model.
struct Player {
    model: Model,
    buffers: Vec<Buffer>,
    queues: Vec<OwnQueue>,
    /// One for each device.
    sides: Vec<Context>,
    /// The queue of the latest command.
    current: usize,
}

/// Sub-buffers go before their parent, and after their commands. The other orders have tests of their own.
impl Drop for Player {
    fn drop(&mut self) {
        self.queues.clear();
        self.buffers.drain(..).rev().for_each(drop);
    }
}

impl Player {
    fn new(
        context: &BareContext,
        devices: &[Device],
        queues: usize,
        common: Option<OwnQueue>,
        model: Model,
    ) -> Result<Self, Trouble> {
        let sides = devices.iter().map(|&device| context.open(device)).collect::<Result<Vec<_>, _>>()?;
        let queues = match common {
            Some(common) => vec![common],
            None => sides
                .iter()
                .cycle()
                .take(queues)
                .map(|side| side.create_queue(0))
                .collect::<Result<_, _>>()?,
        };
        let mut player = Self { model, buffers: Vec::new(), queues, sides, current: 0 };
        for object in player.model.objects() {
            player.buffers.push(player.create(object, player.model.bytes(object))?);
        }
        Ok(player)
    }

    fn create(&self, object: Object, bytes: &[u8]) -> Result<Buffer, CallError> {
        let (root, flags) = (self.model.root(object), self.model.flags(object));
        if root != object {
            self.buffers[root.0].sub_buffer(0, self.model.origin(object), bytes.len())
        } else if flags.contains(MemFlags::USE_HOST_PTR) {
            self.sides[0].create_buffer(flags.bits(), bytes.len(), Some(&HostMemory::new(bytes, 0)))
        } else {
            self.sides[0].buffer_from(flags.bits(), bytes)
        }
    }

    fn queue(&self) -> Queue<'_> {
        self.queues[self.current].queue()
    }

    /// Only an event keeps a command behind those of another queue.
    fn play(&mut self, call: &Call, programs: &[Program]) -> Result<(), Trouble> {
        let mut earlier = None;
        if call.queue != self.current {
            earlier = Some(self.queue().marker()?);
            self.queue().flush()?;
            self.current = call.queue;
        }
        let list = Vec::from_iter(&earlier);
        let queue = self.queues[self.current].queue().after(&list);
        let Step { op, wait, salt } = match call.action {
            Action::Command(step) => step,
            Action::Renew(object) => {
                let new = self.create(object, &vec![0; self.model.size(object)])?;
                if self.model.root(object) == object {
                    queue.copy(&self.buffers[object.0], 0, &new, 0, new.size())?;
                } else {
                    earlier.iter().try_for_each(|event| event.wait())?;
                }
                self.buffers[object.0] = new;
                return Ok(());
            }
        };
        let mut expected = noise(salt, op.host_size());
        let device = self.current % self.sides.len();
        let (mut host, side) = (expected.clone(), &self.sides[device]);
        let look = |(object, offset), flags, mapping: &Mapping| {
            if flags == MapFlags::WRITE_INVALIDATE_REGION {
                return Ok(());
            }
            let bytes = mapping.as_slice();
            compare("the mapped bytes", &self.model.bytes(object)[offset..][..bytes.len()], bytes)
        };
        match (
            enqueue(side, programs.get(device), queue.waiting(wait), &self.buffers, &op, &mut host, look),
            op,
        ) {
            // Legal where the bytes are not the host's already.
            (Err(error), Op::Map { at, .. })
                if error.code == CL_MAP_FAILURE && self.model.flags(at.0).is_empty() =>
            {
                return Ok(earlier.iter().try_for_each(|event| event.wait())?);
            }
            (enqueued, _) => enqueued??,
        }
        self.model.apply(&op, &mut expected);
        compare("the host's memory", &expected, &host)
    }

    fn verify(&self) -> Result<(), Trouble> {
        self.model.objects().try_for_each(|object| {
            let actual = self.queue().read_all(&self.buffers[object.0])?;
            compare(format_args!("then the contents of {object}"), self.model.bytes(object), &actual)
        })
    }
}
