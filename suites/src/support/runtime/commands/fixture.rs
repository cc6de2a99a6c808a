//! One command, with what it does to a source, a target and host memory.

use super::store::{ORIGIN, ROW, Store};
use super::{Command, Kind};
use crate::support::runtime::words::{Churn, FACTOR, SIZE, WORDS, advance_kernel, advanced, noise};
use bytemuck::cast_slice;
use clproof_harness::cl::{
    Arg, CallError, Context, Event, HostMemory, ImageMapping, Kernel, Mapping, Pending, Queue, RectSide, Wait,
};
use clproof_harness::{Check, Harm, Harms, TestContext};
use opencl_sys::{CL_MAP_READ, CL_MAP_WRITE, CL_MEM_READ_WRITE};

const SALT: u32 = 0x4d4d_4d4d;
const REGION: [usize; 3] = [SIZE / 4, 2, 2];
// The salts of the data.
const SOURCE: u32 = 1;
const TARGET: u32 = 2;
const HOST: u32 = 3;
const STALE: u32 = 4;

/// The memory of one command. The source and the target hold stale words until [`CommandFixture::produce`] has run.
pub struct CommandFixture<'a> {
    kind: Kind,
    context: &'a Context,
    source: Store<'a>,
    target: Store<'a>,
    host: HostMemory,
    kernel: Option<Kernel>,
    delay: Option<&'a Churn>,
}

/// A command that has been enqueued.
pub struct Sent<'a> {
    pub event: Event,
    fixture: &'a CommandFixture<'a>,
    mapped: Mapped<'a>,
}

enum Mapped<'a> {
    Nothing,
    Buffer(Pending<Mapping<'a>>),
    Image(Pending<ImageMapping<'a>>),
}

impl<'a> CommandFixture<'a> {
    pub fn new(context: &'a Context, Command { kind, .. }: Command) -> Check<Self> {
        let kernel = kind.has_kernel().then(|| advance_kernel(context)).transpose()?;
        let source = Store::new(context, kind.media()[0], &noise(STALE))?;
        let target = Store::new(context, kind.media()[1], &noise(STALE + 1))?;
        Ok(Self {
            kind,
            context,
            source,
            target,
            host: HostMemory::new(cast_slice(&noise(HOST)), 0),
            kernel,
            delay: None,
        })
    }

    /// Puts a slow kernel before the writes of [`produce`](Self::produce).
    pub fn delayed_by(self, delay: Option<&'a Churn>) -> Self {
        Self { delay, ..self }
    }

    /// Maps the target for an unmap. It blocks, so it comes before anything is held back.
    pub fn prepare(&'a self, queue: Queue<'a>) -> Check<Option<Mapping<'a>>> {
        if self.kind == Kind::SvmUnmap {
            queue.svm_map(self.target.svm(), CL_MAP_WRITE, SIZE)?;
            self.target.svm().write(cast_slice(&noise(HOST)));
        } else if self.kind == Kind::Unmap {
            let mut mapping = queue.map(self.target.buffer(), CL_MAP_WRITE, 0, SIZE)?;
            mapping.write(0, cast_slice(&noise(HOST)));
            return Ok(Some(mapping));
        }
        Ok(None)
    }

    /// Enqueues the writes that the command must come after, and gives the last one's event.
    pub fn produce(&self, queue: Queue) -> Result<Event, CallError> {
        let delay = self.delay.map(|churn| queue.event_of(|queue| churn.launch(queue))).transpose()?;
        let list = Vec::from_iter(&delay);
        let start = if list.is_empty() { queue } else { queue.after(&list) };
        let first = start.event_of(|queue| self.source.write(queue, &noise(SOURCE)))?;
        if matches!(self.kind, Kind::Unmap | Kind::SvmUnmap) {
            return Ok(first);
        }
        queue.after(&[&first]).event_of(|queue| self.target.write(queue, &noise(TARGET)))
    }

    /// Enqueues the command, given what [`prepare`](Self::prepare) gave.
    pub fn send(&'a self, queue: Queue<'a>, prepared: Option<Mapping>) -> Check<Sent<'a>> {
        let (event, mapped) = match self.kind {
            Kind::Map => {
                let pending = queue.map_later(self.source.buffer(), CL_MAP_READ, 0, SIZE)?;
                (pending.event().retain()?, Mapped::Buffer(pending))
            }
            Kind::MapImage => {
                let pending = queue.map_image_later(self.source.image(), CL_MAP_READ, ORIGIN, ROW)?;
                (pending.event().retain()?, Mapped::Image(pending))
            }
            _ => (queue.event_of(|queue| self.enqueue(queue, prepared))?, Mapped::Nothing),
        };
        Ok(Sent { event, fixture: self, mapped })
    }

    fn enqueue(&self, queue: Queue, prepared: Option<Mapping>) -> Result<(), CallError> {
        let (Self { source, target, host, .. }, side) = (self, RectSide::default());
        let args = || [source.buffer().into(), target.buffer().into(), Arg::value(SALT)];
        let kernel = || self.kernel.as_ref().expect("a launch has a kernel");
        match self.kind {
            Kind::Read => queue.read_into(source.buffer(), 0, host),
            Kind::ReadRect => queue.read_rect_into(source.buffer(), side, host, side, REGION),
            Kind::Write => queue.write_from(target.buffer(), 0, host),
            Kind::WriteRect => {
                queue.write_rect(cast_slice(&noise(HOST)), side, target.buffer(), side, REGION)
            }
            Kind::Copy => queue.copy(source.buffer(), 0, target.buffer(), 0, SIZE),
            Kind::CopyRect => queue.copy_rect(source.buffer(), side, target.buffer(), side, REGION),
            Kind::Fill => queue.fill(target.buffer(), &SALT.to_ne_bytes(), 0, SIZE),
            Kind::Map | Kind::MapImage => unreachable!("`send` enqueues those"),
            Kind::Unmap => prepared.expect("an unmap is prepared").unmap_on(queue),
            Kind::Migrate => queue.migrate(&[source.buffer(), target.buffer()], 0),
            Kind::Kernel => queue.launch(kernel(), &args(), &[WORDS], None),
            Kind::EmptyKernel => queue.launch(kernel(), &args(), &[0], None),
            Kind::Task => queue.task(kernel(), &args()),
            Kind::Native => queue.native_copy(source.buffer(), target.buffer(), SIZE),
            Kind::Marker => queue.marker_with_wait_list(),
            Kind::Barrier => queue.barrier_with_wait_list(),
            Kind::ReadImage => queue.read_image_into(source.image(), ORIGIN, ROW, [0; 2], host),
            Kind::WriteImage => queue.write_image(target.image(), ORIGIN, ROW, [0; 2], host),
            Kind::CopyImage => queue.copy_image(source.image(), ORIGIN, target.image(), ORIGIN, ROW),
            Kind::FillImage => queue.fill_image(target.image(), [SALT & 0xff; 4], ORIGIN, ROW),
            Kind::ImageToBuffer => {
                queue.copy_image_to_buffer(source.image(), ORIGIN, ROW, target.buffer(), 0)
            }
            Kind::BufferToImage => {
                queue.copy_buffer_to_image(source.buffer(), 0, target.image(), ORIGIN, ROW)
            }
            Kind::SvmCopy => queue.svm_copy(target.svm(), source.svm(), SIZE),
            Kind::SvmFill => queue.svm_fill(target.svm(), &SALT.to_ne_bytes(), SIZE),
            Kind::SvmMap => queue.svm_map_later(source.svm(), CL_MAP_READ, SIZE),
            Kind::SvmUnmap => queue.svm_unmap(target.svm()),
            Kind::SvmMigrate => queue.svm_migrate(&[source.svm(), target.svm()], &[SIZE; 2], 0),
            Kind::SvmFree => {
                queue.svm_free(self.context.svm(CL_MEM_READ_WRITE, SIZE, 0)?.into_iter().collect())
            }
        }
    }

    /// Checks host memory, which needs no call of the driver.
    pub fn expect_host(&self, cx: &TestContext, has_run: bool) -> Check {
        let reads = matches!(self.kind, Kind::Read | Kind::ReadRect | Kind::ReadImage);
        let expected = noise(if reads && has_run { SOURCE } else { HOST });
        cx.expect_bytes("the host's memory", cast_slice(&expected), &self.host.read(0..SIZE))?;
        cx.expect_eq("the guards of the host's memory are intact", true, self.host.guards_intact())
            .harms(Harm::WrongResult)
    }
}

impl Sent<'_> {
    /// Checks that the command, which is complete, worked on what [`CommandFixture::produce`] left.
    pub fn verify(self, cx: &TestContext) -> Check {
        let CommandFixture { kind, source, target, .. } = self.fixture;
        self.fixture.expect_host(cx, true)?;
        let mapped = match self.mapped {
            Mapped::Buffer(pending) => Some(pending.wait()?.read()),
            Mapped::Image(pending) => Some(pending.wait()?.read()),
            Mapped::Nothing if *kind == Kind::SvmMap => {
                let bytes = source.svm().read(SIZE);
                cx.queue().waiting(Wait::Finish).svm_unmap(source.svm())?;
                Some(bytes)
            }
            Mapped::Nothing => None,
        };
        if let Some(bytes) = mapped {
            cx.expect_bytes("the mapped bytes", cast_slice(&noise(SOURCE)), &bytes)?;
        }
        let stepped = advanced(&noise(SOURCE), FACTOR, SALT);
        let expected = match kind {
            Kind::Write | Kind::WriteRect | Kind::WriteImage | Kind::Unmap | Kind::SvmUnmap => noise(HOST),
            Kind::Copy | Kind::CopyRect | Kind::Native | Kind::SvmCopy => noise(SOURCE),
            Kind::CopyImage | Kind::ImageToBuffer | Kind::BufferToImage => noise(SOURCE),
            Kind::Fill | Kind::FillImage | Kind::SvmFill => vec![SALT; WORDS],
            Kind::Kernel => stepped,
            Kind::Task => [&stepped[..1], &noise(TARGET)[1..]].concat(),
            _ => noise(TARGET),
        };
        target.expect(cx, "the target", &expected)
    }
}
