//! Kernels that read, write and check a ramp in a buffer.

use super::{Bench, Class};
use crate::support::footprint::allocated;
use clproof_harness::cl::{Arg, Buffer, Kernel, Program, Queue};
use clproof_harness::{Check, Failure, Kind};
use clproof_reference::speed::ramp::Walk;
use opencl_sys::CL_MEM_READ_WRITE;
use std::cell::Cell;
use std::rc::Rc;

/// The program, and the shape of its launches.
#[derive(Clone)]
pub(crate) struct Stream<'a> {
    pub bench: &'a Bench<'a>,
    pub program: Rc<Program>,
    pub lanes: u32,
    pub groups: u32,
    pub group_size: u32,
}

/// The memory that a kernel reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Space {
    Global,
    Local,
    Constant,
}

impl<'a> Stream<'a> {
    /// The vector width that moves memory fastest.
    pub fn best_lanes(class: Class) -> u32 {
        if class == Class::Cpu { 16 } else { 4 }
    }

    /// The options that the source needs.
    pub fn options(class: Class, lanes: u32) -> String {
        let width = if lanes == 1 { String::new() } else { lanes.to_string() };
        // A GPU splits the widest loads, and with many in flight it drops lines before their last part is read.
        let rows = if class == Class::Gpu && lanes == 16 { 1 } else { 8 };
        format!("-DLANES={lanes} -DVECTOR=uint{width} -DROWS_AT_ONCE={rows}")
    }

    pub fn new(bench: &'a Bench<'a>) -> Check<Self> {
        Self::with_lanes(bench, Self::best_lanes(bench.class))
    }

    pub fn with_lanes(bench: &'a Bench<'a>, lanes: u32) -> Check<Self> {
        Self::of(
            bench,
            bench.program(clproof_kernels::speed::STREAM, &Self::options(bench.class, lanes))?,
            lanes,
        )
    }

    pub fn of(bench: &'a Bench<'a>, program: Rc<Program>, lanes: u32) -> Check<Self> {
        // A processor's thread runs a group's work-items one after another, so one is the plain loop.
        let (each_unit, mut group_size) = match bench.class {
            Class::Gpu => (32, 256),
            Class::Cpu => (4, 1),
            Class::Simulator => (2, 4),
        };
        let names = ["read_global", "read_local", "read_constant", "write_global", "copy_global"];
        for name in names.into_iter().chain(["ramp_fill", "ramp_count_right", "chase_link"]) {
            group_size = group_size.min(program.kernel(name)?.work_group_size()?);
        }
        let group_size = 1 << group_size.max(1).ilog2();
        Ok(Self { bench, program, lanes, groups: each_unit * bench.units, group_size })
    }

    pub fn items(&self) -> usize {
        (self.groups * self.group_size) as usize
    }

    pub fn launch(&self, queue: Queue<'_>, kernel: &Kernel, args: &[Arg<'_>]) -> Check {
        allocated(queue.launch(kernel, args, &[self.items()], Some(&[self.group_size as usize])))
    }

    /// A new buffer that holds the ramp.
    pub fn ramp(&self, bytes: usize, salt: u32) -> Check<Buffer> {
        let buffer = allocated(self.bench.buffer(CL_MEM_READ_WRITE, bytes))?;
        self.fill(&buffer, salt)?;
        Ok(buffer)
    }

    pub fn fill(&self, buffer: &Buffer, salt: u32) -> Check {
        let (queue, words) = (self.bench.queue(), (buffer.size() / 4) as u32);
        let args =
            [buffer.into(), Arg::value(words), Arg::value(words.div_ceil(self.groups)), Arg::value(salt)];
        self.launch(queue, &self.program.kernel("ramp_fill")?, &args)?;
        allocated(queue.finish())
    }

    /// Checks, on the device, every word of the first `bytes`.
    pub fn expect(&self, what: &str, buffer: &Buffer, bytes: usize, salt: u32) -> Check {
        // The host goes through a count for each work-item.
        let few = Self { groups: self.groups.min(4 * self.bench.units), ..self.clone() };
        let (words, counts) = ((bytes / 4) as u32, self.bench.zeros(few.items())?);
        let [words_arg, each, salt] = [words, words.div_ceil(few.groups), salt].map(Arg::value);
        let args = [buffer.into(), words_arg, each, salt, (&counts).into()];
        few.launch(self.bench.queue(), &self.program.kernel("ramp_count_right")?, &args)?;
        let right = self.bench.words_of(&counts)?.into_iter().fold(0, u32::wrapping_add);
        self.bench.verify(bytes, (right != words).then(|| wrong_words(what, words as usize, right as usize)))
    }

    /// The walk that reads the first `bytes` of a buffer once.
    pub fn walk(&self, bytes: usize, space: Space) -> Walk {
        let (lanes, groups, group_size) = (self.lanes, self.groups, self.group_size);
        let broadcast = space == Space::Constant;
        Walk { words: (bytes / 4) as u32, lanes, groups, group_size, broadcast, further: 0, leap: 0 }
    }

    pub fn reader(&self, data: &'a Buffer, salt: u32, space: Space, walk: Walk) -> Check<Pass<'a>> {
        let mut args = vec![Arg::value(walk.further), Arg::value(walk.leap), data.into()];
        let name = match space {
            Space::Global => "read_global",
            Space::Constant => "read_constant",
            Space::Local => {
                args.push(Arg::Local(4 * walk.words as usize));
                "read_local"
            }
        };
        self.pass(name, walk, args, Some(salt), walk.bytes_read())
    }

    pub fn writer(&self, data: &'a Buffer, bytes: usize, salt: u32, passes: u32) -> Check<Pass<'a>> {
        let args = vec![Arg::value(passes), data.into(), Arg::value(salt), Arg::value(0u32)];
        self.pass(
            "write_global",
            self.walk(bytes, Space::Global),
            args,
            None,
            bytes as f64 * f64::from(passes),
        )
    }

    /// It counts the bytes read and those written.
    pub fn copier(&self, from: &'a Buffer, to: &'a Buffer) -> Check<Pass<'a>> {
        let walk = self.walk(to.size(), Space::Global);
        self.pass("copy_global", walk, vec![from.into(), to.into()], None, 2.0 * to.size() as f64)
    }

    fn pass(
        &self,
        name: &'static str,
        walk: Walk,
        own: Vec<Arg<'a>>,
        salt: Option<u32>,
        bytes: f64,
    ) -> Check<Pass<'a>> {
        let (kernel, sums) = (self.program.kernel(name)?, self.bench.zeros(self.items())?);
        kernel.set_args(&[&extent(&sums, walk)[..], &own].concat())?;
        Ok(Pass { stream: self.clone(), name, kernel, sums, walk, salt, launches: Cell::new(0), bytes })
    }
}

/// The arguments that every kernel of a pass starts with.
fn extent(sums: &Buffer, walk: Walk) -> [Arg<'_>; 5] {
    let blocks = walk.blocks();
    let [words, blocks, share, spare] =
        [walk.words, blocks, blocks / walk.groups, blocks % walk.groups].map(Arg::value);
    [sums.into(), words, blocks, share, spare]
}

pub(crate) fn wrong_words(what: &str, words: usize, right: usize) -> Failure {
    Failure::new(Kind::WrongData, format!("{words} right words"), right).input(what)
}

/// A kernel with its arguments set, whose output shows what every launch did.
pub(crate) struct Pass<'a> {
    stream: Stream<'a>,
    name: &'static str,
    kernel: Kernel,
    sums: Buffer,
    walk: Walk,
    /// That of the ramp that it sums. Other kernels only count their launches.
    salt: Option<u32>,
    launches: Cell<u32>,
    /// What one launch moves.
    pub bytes: f64,
}

impl Pass<'_> {
    pub fn launch(&self, queue: Queue<'_>) -> Check {
        self.launches.set(self.launches.get() + 1);
        self.stream.launch(queue, &self.kernel, &[])
    }

    /// Launches a reader with another count of further blocks, to see how long that takes. It cannot be
    /// verified afterwards.
    pub fn try_further(&self, queue: Queue<'_>, further: u32) -> Check {
        self.kernel.set_args(&[&extent(&self.sums, self.walk)[..], &[Arg::value(further)]].concat())?;
        self.launch(queue)
    }

    /// Checks all launches so far.
    pub fn verify(&self) -> Check {
        let (found, launches) = (self.stream.bench.words_of(&self.sums)?, self.launches.get());
        let each = self.salt.map_or_else(|| vec![1; found.len()], |salt| self.walk.sums(salt));
        let expected = each.into_iter().map(|sum| sum.wrapping_mul(launches));
        let wrong = expected.zip(&found).enumerate().find(|(_, (expected, found))| expected != *found);
        let failure = wrong.map(|(item, (expected, found))| {
            Failure::new(Kind::WrongData, format!("the sum {expected}"), found)
                .input(format_args!("work-item {item} after {launches} launches of {}", self.name))
        });
        self.stream.bench.verify(self.sums.size(), failure)
    }
}
