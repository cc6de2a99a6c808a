//! Launches of the kernel `report`, which writes down its sizes and arguments.

use super::{queue_with, run, test};
use crate::support::runtime::words::{guarded, mark};
use bytemuck::pod_read_unaligned;
use clproof_harness::cl::{
    Arg, Buffer, CallError, Command, CommandBuffer, Kernel, MutableCommand, OwnQueue, Recording, Update,
};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use clproof_kernels::command_buffers::SOURCE;
use std::cell::Cell;
use std::fmt::Display;

/// What the kernel reports, and the words that each takes.
const REPORT: [(&str, usize); 11] = [
    ("the number of work-items", 1),
    ("the sum of their global ids", 1),
    ("get_work_dim", 1),
    ("get_global_offset", 3),
    ("get_global_size", 3),
    (LOCAL_SIZE, 3),
    ("the uint argument", 1),
    ("the word behind the input pointer", 1),
    ("the uint4 argument", 4),
    ("the uchar argument", 1),
    ("the sum over both local arguments", 1),
];
const LOCAL_SIZE: &str = "get_local_size";
const WORDS: usize = 20;
/// The index of the kernel's `input`.
pub const INPUT: u32 = 2;

/// One launch. Sizes beyond its dimensions are not passed.
#[derive(Clone, Copy, PartialEq)]
pub struct Dispatch {
    /// Which of the bench's two outputs it writes.
    pub out: usize,
    /// Gives the values of its scalar and vector arguments.
    pub salt: u32,
    /// Which of the bench's two inputs it reads, unless the pointer is NULL.
    pub input: Option<usize>,
    /// The words of each local argument.
    pub room: u32,
    pub dimensions: usize,
    pub offset: Option<[usize; 3]>,
    pub global: [usize; 3],
    pub local: Option<[usize; 3]>,
}

/// Two launches that differ in everything but their dimensions. Each local size divides both global sizes.
pub const FIRST: Dispatch = Dispatch {
    out: 0,
    salt: 1,
    input: Some(0),
    room: 2,
    dimensions: 3,
    offset: Some([3, 5, 7]),
    global: [8, 4, 2],
    local: Some([2, 2, 1]),
};
pub const SECOND: Dispatch = Dispatch {
    out: 1,
    salt: 2,
    input: Some(1),
    room: 96,
    dimensions: 3,
    offset: Some([1, 0, 9]),
    global: [12, 6, 4],
    local: Some([4, 1, 2]),
};

/// A test that launches `report`.
pub fn launch_test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&Bench) -> Check + Send + Sync + 'static,
) -> Test {
    test(name, rule, move |cx| body(&Bench::new(cx)?)).needs(Need::Compiler).needs(Need::WorkGroupSize(8))
}

/// The word that an input holds.
pub fn input_word(input: usize) -> u32 {
    mark(100 + input)
}

impl Dispatch {
    fn values(self) -> (u32, [u32; 4], u8) {
        let word = |at| mark(8 * self.salt as usize + at);
        (word(0), [1, 2, 3, 4].map(word), word(5) as u8)
    }

    fn report(self) -> Vec<u32> {
        let cut = |sizes: [usize; 3], rest| -> [u32; 3] {
            std::array::from_fn(|axis| if axis < self.dimensions { sizes[axis] as u32 } else { rest })
        };
        let (offset, global) = (cut(self.offset.unwrap_or_default(), 0), cut(self.global, 1));
        let items: u32 = global.iter().product();
        let ids =
            |axis: usize| (offset[axis]..offset[axis] + global[axis]).sum::<u32>() * (items / global[axis]);
        let (scalar, vector, small) = self.values();
        [
            &[items, ids(0) + 100 * ids(1) + 10000 * ids(2), self.dimensions as u32][..],
            &offset,
            &global,
            &cut(self.local.unwrap_or_default(), 1),
            &[scalar, self.input.map_or(0, input_word)],
            &vector,
            &[small.into(), 1001 * self.room],
        ]
        .concat()
    }

    /// Its command, for a kernel whose arguments are set.
    pub fn command<'o, 'a>(&'o self, kernel: &'o Kernel) -> Command<'o, 'a> {
        let cut = |sizes: &'o [usize; 3]| &sizes[..self.dimensions];
        Command::Launch {
            kernel,
            offset: self.offset.as_ref().map(cut),
            global: cut(&self.global),
            local: self.local.as_ref().map(cut),
        }
    }
}

/// The kernel, its buffers and a queue.
pub struct Bench<'a> {
    pub cx: &'a TestContext<'a>,
    pub queue: OwnQueue,
    pub kernel: Kernel,
    outs: [Buffer; 2],
    inputs: [Buffer; 2],
    turn: Cell<u32>,
}

impl<'a> Bench<'a> {
    fn new(cx: &'a TestContext<'a>) -> Check<Self> {
        Ok(Self {
            cx,
            queue: queue_with(cx, 0)?,
            kernel: Self::new_kernel(cx)?,
            outs: [guarded(cx, &[0; WORDS])?, guarded(cx, &[0; WORDS])?],
            inputs: [guarded(cx, &[input_word(0)])?, guarded(cx, &[input_word(1)])?],
            turn: Cell::new(0),
        })
    }

    /// Another `report`, with no arguments set.
    pub fn new_kernel(cx: &TestContext) -> Result<Kernel, CallError> {
        cx.program(SOURCE, "")?.kernel("report")
    }

    pub fn args(&self, dispatch: Dispatch) -> [Arg<'_>; 8] {
        let ((scalar, vector, small), room) = (dispatch.values(), Arg::Local(4 * dispatch.room as usize));
        let input = dispatch.input.map_or(Arg::Null, |input| (&self.inputs[input]).into());
        let out = (&self.outs[dispatch.out]).into();
        [
            out,
            Arg::value(scalar),
            input,
            Arg::value(vector),
            Arg::value(small),
            room.clone(),
            room,
            Arg::value(dispatch.room),
        ]
    }

    pub fn record(&self, commands: &mut CommandBuffer<'_>, dispatch: Dispatch) -> Result<(), CallError> {
        self.kernel.set_args(&self.args(dispatch))?;
        commands.record_unnamed(dispatch.command(&self.kernel), Recording::default())
    }

    pub fn record_mutable(
        &self,
        commands: &mut CommandBuffer<'_>,
        dispatch: Dispatch,
        properties: Option<&[u64]>,
    ) -> Result<MutableCommand, CallError> {
        self.kernel.set_args(&self.args(dispatch))?;
        commands
            .record_mutable(dispatch.command(&self.kernel), Recording { properties, ..Default::default() })
    }

    /// The update from one launch to another, which names only what differs.
    pub fn update(&self, old: Dispatch, new: Dispatch) -> Update<'_> {
        let (salt, room) = (old.salt != new.salt, old.room != new.room);
        let differs = [old.out != new.out, salt, old.input != new.input, salt, salt, room, room, room];
        // In falling order, so that an argument's place in the list is not its index.
        let args = (0..8).zip(self.args(new)).rev().filter(|(index, _)| differs[*index as usize]);
        Update {
            args: args.collect(),
            dimensions: new.dimensions as u32,
            offset: new.offset.filter(|_| old.offset != new.offset),
            global: (old.global != new.global).then_some(new.global),
            local: new.local.filter(|_| old.local != new.local),
            ..Default::default()
        }
    }

    pub fn clear(&self) -> Result<(), CallError> {
        self.outs.iter().try_for_each(|out| self.cx.queue().write(out, 0, &[0; 4 * WORDS]))?;
        self.cx.queue().finish()
    }

    /// Runs the command buffer, and checks that it made these launches and wrote nothing else.
    pub fn expect_run(
        &self,
        when: impl Display,
        commands: &CommandBuffer<'_>,
        launches: &[Dispatch],
    ) -> Check {
        self.clear()?;
        run(&self.queue, commands, self.turn.replace(self.turn.get() + 1))?;
        self.expect_reports(when, launches)
    }

    /// Enqueues the kernel with the arguments that it has, which must be those of `dispatch`.
    pub fn expect_ordinary_launch(&self, when: &str, dispatch: Dispatch) -> Check {
        let Dispatch { offset, global, local, .. } = &dispatch;
        let (offset, local) =
            (offset.as_ref().map(|sizes| &sizes[..]), local.as_ref().map(|sizes| &sizes[..]));
        self.clear()?;
        self.cx.queue().launch_at(&self.kernel, &[], offset, global, local)?;
        self.expect_reports(when, &[dispatch])
    }

    pub fn expect_reports(&self, when: impl Display, launches: &[Dispatch]) -> Check {
        for (index, out) in self.outs.iter().enumerate() {
            let launch = launches.iter().find(|launch| launch.out == index);
            let expected = launch.map_or(vec![0; WORDS], |launch| launch.report());
            let actual: Vec<u32> = self.cx.queue().read_all(out)?.chunks(4).map(pod_read_unaligned).collect();
            let mut start = 0;
            for (name, words) in REPORT {
                let (expected, actual) = (&expected[start..][..words], &actual[start..][..words]);
                let is_free = name == LOCAL_SIZE && launch.is_some_and(|launch| launch.local.is_none());
                self.cx.ensure(is_free || expected == actual, || {
                    Failure::new(Kind::WrongData, format!("{expected:?}"), format!("{actual:?}"))
                        .input(format_args!("{when}: {name} in output {index}"))
                })?;
                start += words;
            }
        }
        Ok(())
    }
}
