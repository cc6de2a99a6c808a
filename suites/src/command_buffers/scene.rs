//! Memory beside its model, and the recorded command that carries out each operation of the model.
//!
//! The model knows only buffers. An image or a piece of shared virtual memory stands in for one of
//! them: an image as its tightly packed pixels, so that its commands are rectangular copies and writes.

use crate::support::buffers::command::Step;
use crate::support::buffers::fixture::{BufferFixture, noise};
use crate::support::memory_kernels;
use clproof_harness::cl::{
    Arg, CallError, Command, CommandBuffer, HostMemory, Image, ImageCall, ImageSpec, Kernel, Recording,
    RectSide, Svm, SyncPoint, Wait,
};
use clproof_harness::{Check, Failure, ImageType, Kind, TestContext};
use clproof_reference::buffers::{MemFlags, Model, Object, Op, Side};
use opencl_sys::{CL_MEM_READ_WRITE, CL_RGBA, CL_UNSIGNED_INT8};
use std::cell::{Cell, Ref, RefCell};

/// The bytes of a pixel. Every device with images has four unsigned 8-bit channels.
pub const PIXEL: usize = 4;

enum StandIn<'a> {
    /// With its size in each coordinate.
    Image(Image, [usize; 3]),
    Svm(Svm<'a>),
}

pub struct Scene<'a> {
    cx: &'a TestContext<'a>,
    pub fixture: RefCell<BufferFixture<'a>>,
    stand_ins: Vec<(Object, StandIn<'a>)>,
    /// Each launch has a kernel of its own. Shared and released kernels have their own tests.
    kernels: RefCell<Vec<Kernel>>,
    salt: Cell<u32>,
}

/// An image of `size` in the coordinates that its type has.
pub fn image(cx: &TestContext, kind: u32, size: [usize; 3]) -> Result<Image, CallError> {
    let ImageType { layered, limits, .. } = ImageType::of(kind);
    let mut spec =
        ImageSpec { format: [CL_RGBA, CL_UNSIGNED_INT8], element_size: PIXEL, kind, ..Default::default() };
    spec.size[..limits.len()].copy_from_slice(&size[..limits.len()]);
    if layered {
        spec.array_size = std::mem::take(&mut spec.size[limits.len() - 1]);
    }
    cx.image(&spec, ImageCall::Plain)
}

/// Coarse-grained shared virtual memory that holds `bytes`.
pub fn svm<'a>(cx: &'a TestContext, bytes: &[u8]) -> Check<Svm<'a>> {
    let refused = || Failure::new(Kind::Refused, "memory from clSVMAlloc", "NULL");
    let svm = cx.svm(CL_MEM_READ_WRITE, bytes.len(), 0)?.ok_or_else(refused)?;
    cx.queue().svm_copy(svm.start(), (&HostMemory::new(bytes, 0)).into(), bytes.len())?;
    Ok(svm)
}

/// The model's side for a place in an image of `size`.
pub fn pixels(size: [usize; 3], [x, y, z]: [usize; 3]) -> Side {
    Side { origin: [PIXEL * x, y, z], pitches: [PIXEL * size[0], PIXEL * size[0] * size[1]] }
}

/// The pattern of a fill, or the colour of each pixel that is filled.
fn host_data(Step { op, salt, .. }: Step) -> Vec<u8> {
    match op {
        Op::WriteRect { .. } => noise(salt, PIXEL).repeat(op.host_size() / PIXEL),
        _ => noise(salt, op.host_size()),
    }
}

/// An operation's places and sizes, without the name of the core function that the model knows it by.
pub fn operands(op: Op) -> String {
    let text = op.to_string();
    text.split_once(" of ").map_or(text.as_str(), |(_, operands)| operands).to_owned()
}

impl<'a> Scene<'a> {
    pub fn new(cx: &'a TestContext<'a>) -> Self {
        let fixture = RefCell::new(BufferFixture::new(cx, 0));
        Self { cx, fixture, stand_ins: Vec::new(), kernels: RefCell::default(), salt: Cell::new(1000) }
    }

    pub fn model(&self) -> Ref<'_, Model> {
        Ref::map(self.fixture.borrow(), |fixture| &fixture.model)
    }

    pub fn buffer(&mut self, size: usize) -> Check<Object> {
        self.fixture.get_mut().buffer(MemFlags::empty(), size)
    }

    /// A sub-buffer in the middle of a new buffer.
    pub fn sub_buffer(&mut self, size: usize) -> Check<Object> {
        let origin = self.cx.device().base_alignment()?;
        let (parent, range) = (self.buffer(2 * origin + size)?, origin..origin + size);
        self.fixture.get_mut().sub_buffer(parent, MemFlags::empty(), range)
    }

    pub fn image(&mut self, kind: u32, size: [usize; 3]) -> Check<Object> {
        let object = self.buffer(PIXEL * size.iter().product::<usize>())?;
        self.stand_ins.push((object, StandIn::Image(image(self.cx, kind, size)?, size)));
        self.upload(object).map(|()| object)
    }

    pub fn svm(&mut self, size: usize) -> Check<Object> {
        let object = self.buffer(size)?;
        let svm = svm(self.cx, self.model().bytes(object))?;
        self.stand_ins.push((object, StandIn::Svm(svm)));
        Ok(object)
    }

    fn stand_in(&self, object: Object) -> Option<&StandIn<'a>> {
        self.stand_ins.iter().find(|(own, _)| *own == object).map(|(_, stand_in)| stand_in)
    }

    /// The operation with fresh data.
    pub fn step(&self, op: Op) -> Step {
        Step { op, wait: Wait::Blocking, salt: self.salt.replace(self.salt.get() + 1) }
    }

    /// Records a step that waits for `after`.
    pub fn record<'s>(
        &'s self,
        commands: &mut CommandBuffer<'s>,
        step: Step,
        after: &[SyncPoint],
    ) -> Check<SyncPoint> {
        Ok(self.with_command(step, |command| {
            commands.record(command, Recording { after, ..Default::default() })
        })??)
    }

    /// Hands `record` the command for a step. The outer result is that of preparing it.
    pub fn with_command<'s, T>(&'s self, step: Step, record: impl FnOnce(Command<'_, 's>) -> T) -> Check<T> {
        let (fixture, data) = (self.fixture.borrow(), host_data(step));
        let buffer = |(object, offset): (Object, usize)| (fixture.real(object), offset);
        let rect = |(object, Side { origin, pitches: [row_pitch, slice_pitch] }): (Object, Side)| {
            (fixture.real(object), RectSide { origin, row_pitch, slice_pitch })
        };
        let in_pixels = |[bytes, rows, slices]: [usize; 3]| [bytes / PIXEL, rows, slices];
        let image = |(object, side): (Object, Side)| match self.stand_in(object) {
            Some(StandIn::Image(image, _)) => Some((image, in_pixels(side.origin))),
            _ => None,
        };
        let shared = |(object, offset): (Object, usize)| match self.stand_in(object) {
            Some(StandIn::Svm(svm)) => Some(svm.start().plus(offset)),
            _ => None,
        };
        let command = match step.op {
            Op::Copy { at, to, size } => match shared(at).zip(shared(to)) {
                Some((from, to)) => Command::SvmCopy { from, to, size },
                None => Command::Copy { from: buffer(at), to: buffer(to), size },
            },
            Op::Fill { at, size, .. } => match shared(at) {
                Some(to) => Command::SvmFill { to, pattern: &data, size },
                None => Command::Fill { to: buffer(at), pattern: &data, size },
            },
            Op::CopyRect { at, to: target, region: bytes } => {
                match (image(at), image(target), in_pixels(bytes)) {
                    (Some(from), Some(to), region) => Command::CopyImage { from, to, region },
                    (Some(from), None, region) => {
                        Command::ImageToBuffer { from, to: buffer((target.0, target.1.origin[0])), region }
                    }
                    (None, Some(to), region) => {
                        Command::BufferToImage { from: buffer((at.0, at.1.origin[0])), to, region }
                    }
                    (None, None, _) => Command::CopyRect { from: rect(at), to: rect(target), region: bytes },
                }
            }
            Op::WriteRect { at, region, .. } => Command::FillImage {
                to: image(at).expect("only images have rectangular fills"),
                colour: std::array::from_fn(|channel| data[channel].into()),
                region: in_pixels(region),
            },
            Op::Kernel { at, to, size, constant } => {
                let (kernel, group) =
                    memory_kernels::kernel(self.cx, if constant { "invert_constant" } else { "invert" })?;
                for (index, (object, offset)) in [(0, at), (2, to)] {
                    match shared((object, 0)) {
                        Some(start) => kernel.set_svm_arg(index, start)?,
                        None => kernel.set_arg(index, &fixture.real(object).into())?,
                    }
                    kernel.set_arg(index + 1, &Arg::value(offset as u32))?;
                }
                kernel.set_arg(4, &Arg::value(size as u32))?;
                let global = &[size.next_multiple_of(group)];
                let recorded =
                    record(Command::Launch { kernel: &kernel, offset: None, global, local: Some(&[group]) });
                self.kernels.borrow_mut().push(kernel);
                return Ok(recorded);
            }
            op => unreachable!("no command records {op}"),
        };
        Ok(record(command))
    }

    /// Carries out the steps in the model.
    pub fn apply(&self, steps: &[Step]) {
        steps.iter().for_each(|&step| self.fixture.borrow_mut().model.apply(&step.op, &mut host_data(step)));
    }

    fn roots(&self) -> Vec<Object> {
        let model = self.model();
        model.objects().filter(|&object| model.root(object) == object).collect()
    }

    /// Gives new contents to all memory, so that a run must both read and write it again.
    pub fn refresh(&self) -> Check {
        for object in self.roots() {
            let write = Op::Write { at: (object, 0), size: self.model().size(object) };
            if self.model().flags(object).host_writes() {
                self.apply(&[self.step(write)]);
            }
            self.upload(object)?;
        }
        Ok(self.cx.queue().finish()?)
    }

    fn upload(&self, object: Object) -> Check {
        let (queue, host) = (self.cx.queue(), HostMemory::new(self.model().bytes(object), 0));
        match self.stand_in(object) {
            Some(StandIn::Image(image, size)) => Ok(queue.write_image(image, [0; 3], *size, [0; 2], &host)?),
            Some(StandIn::Svm(svm)) => Ok(queue.svm_copy(svm.start(), (&host).into(), host.size())?),
            None => self.fixture.borrow().restore(object),
        }
    }

    /// Checks all memory against the model.
    pub fn verify(&self, when: impl std::fmt::Display) -> Check {
        self.roots()
            .into_iter()
            .try_for_each(|object| self.verify_one(object))
            .map_err(|stop| stop.after(when))
    }

    fn verify_one(&self, object: Object) -> Check {
        let (queue, model) = (self.cx.queue(), self.model());
        let host = HostMemory::new(&vec![0; model.size(object)], 0);
        match self.stand_in(object) {
            Some(StandIn::Image(image, size)) => queue.read_image(image, [0; 3], *size, [0; 2], &host)?,
            Some(StandIn::Svm(svm)) => queue.svm_copy((&host).into(), svm.start(), host.size())?,
            None => return self.fixture.borrow().verify(object),
        }
        self.cx.expect_bytes(
            format_args!("then the contents of {object}"),
            model.bytes(object),
            &host.read(0..host.size()),
        )
    }
}
