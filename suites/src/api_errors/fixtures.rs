//! The objects and numbers that `calls.yaml` names. Each mention makes a new object.

use super::argument::Argument;
use clproof_harness::cl::entry_points::{
    clCreateImage2D, clEnqueueMapBuffer, clEnqueueSVMMap, clEnqueueSVMUnmap,
};
use clproof_harness::cl::{Arg, Context, Event, Kernel, Outputs, Program, Query, Queue, Value};
use clproof_harness::{Check, Failure, Kind, Need, TestContext, skip};
use clproof_kernels::runtime::{ADVANCE, BROKEN, IDLE, IDLE_IMAGES, spirv};
use opencl_sys::*;
use serde::{Deserialize, Serialize};
use std::cell::{OnceCell, RefCell};
use std::fmt;

/// The size of buffers and of memory.
const SIZE: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fixture {
    /// Zeroed bytes.
    Memory,
    Function,
    HandleSize,
    TooManyDimensions,
    TooManyUnits,
    DeviceType,
    AbsentDeviceType,
    Platform,
    Device,
    /// A device of the platform that is not in the context.
    StrangerDevice,
    Context,
    Queue,
    Buffer,
    MappedBuffer,
    MappedPointer,
    Image,
    ReadOnlyImage,
    WriteOnlyImage,
    Sampler,
    Svm,
    MappedSvm,
    Binary,
    BinarySize,
    Il,
    IlSize,
    Program,
    IdleProgram,
    SourceProgram,
    BinaryProgram,
    IlProgram,
    CompiledProgram,
    LinkedProgram,
    FailedProgram,
    ProgramWithKernel,
    /// `idle`, with its arguments set.
    Kernel,
    UnsetKernel,
    PartlySetKernel,
    /// Built with `-cl-kernel-arg-info`.
    DescribedKernel,
    LocalKernel,
    PairsKernel,
    ImageKernel,
    /// That of a complete command.
    Event,
    ProfiledEvent,
    UserEvent,
    CompleteUserEvent,
}

impl fmt::Display for Fixture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Fixture {
    /// What a call returns if it is given NULL in the place of this object.
    pub fn code_if_invalid(self) -> Option<i32> {
        Some(match self {
            Self::Platform => CL_INVALID_PLATFORM,
            Self::Device => CL_INVALID_DEVICE,
            Self::Context => CL_INVALID_CONTEXT,
            Self::Queue => CL_INVALID_COMMAND_QUEUE,
            Self::Buffer | Self::Image => CL_INVALID_MEM_OBJECT,
            Self::Sampler => CL_INVALID_SAMPLER,
            Self::Program | Self::IdleProgram | Self::SourceProgram | Self::IlProgram => CL_INVALID_PROGRAM,
            Self::Kernel | Self::DescribedKernel => CL_INVALID_KERNEL,
            Self::Event | Self::ProfiledEvent | Self::UserEvent => CL_INVALID_EVENT,
            _ => return None,
        })
    }

    /// The optional feature that it belongs to. A device without it may refuse the call for that, whatever is passed.
    pub fn feature(self) -> Option<Need> {
        match self {
            Self::Image | Self::Sampler => Some(Need::Images),
            Self::IlProgram => Some(Need::Il),
            _ => None,
        }
    }

    /// What the device must have for it to be made.
    pub fn needs(self) -> &'static [Need] {
        match self {
            Self::StrangerDevice => &[Need::SecondDevice],
            Self::Image | Self::ReadOnlyImage | Self::WriteOnlyImage | Self::Sampler => &[Need::Images],
            Self::Binary
            | Self::BinarySize
            | Self::Program
            | Self::IdleProgram
            | Self::BinaryProgram
            | Self::FailedProgram
            | Self::ProgramWithKernel
            | Self::Kernel
            | Self::UnsetKernel
            | Self::PartlySetKernel
            | Self::DescribedKernel
            | Self::LocalKernel => &[Need::Compiler],
            Self::CompiledProgram | Self::LinkedProgram => &[Need::Linker],
            Self::PairsKernel => &[Need::WorkGroupSize(2), Need::Compiler],
            Self::ImageKernel => &[Need::Images, Need::Compiler],
            Self::UserEvent | Self::CompleteUserEvent => &[Need::Version(1, 1)],
            _ => &[],
        }
    }

    pub fn has_context(self) -> bool {
        !matches!(self, Self::Platform | Self::Device)
    }
}

/// Makes the arguments of one call, and keeps what they depend on.
pub struct Fixtures<'a> {
    cx: &'a TestContext<'a>,
    kept: RefCell<Vec<Value>>,
    /// A pointer, and the buffer that it maps.
    mapped: OnceCell<(Value, Value)>,
    mapped_svm: OnceCell<Value>,
}

impl<'a> Fixtures<'a> {
    pub fn new(cx: &'a TestContext<'a>) -> Self {
        Self { cx, kept: RefCell::default(), mapped: OnceCell::new(), mapped_svm: OnceCell::new() }
    }

    pub fn value(&self, argument: &Argument) -> Check<Value> {
        Ok(match argument {
            Argument::Null(()) => Value::number(0),
            Argument::Number(number) => Value::number(*number),
            Argument::Constant(constant) => Value::number(constant.value),
            Argument::Fixture(fixture) => self.make(*fixture, self.cx)?,
            Argument::Foreign { foreign } => self.make(*foreign, self.cx.other_context()?)?,
            Argument::List(entries) => {
                Value::list(entries.iter().map(|entry| self.value(entry)).collect::<Check<_>>()?)
            }
            Argument::Text { text } => Value::bytes(&[text.as_bytes(), &[0]].concat()),
            Argument::Ints { ints } => {
                self::ints(&ints.iter().map(|int| int.value as u32).collect::<Vec<_>>())
            }
        })
    }

    fn make(&self, fixture: Fixture, context: &Context) -> Check<Value> {
        let device = *self.cx.device();
        let one_more = |query| device.scalar::<u32>(query).map(|most| Value::from(most as usize + 1));
        Ok(match fixture {
            Fixture::Memory => Value::bytes(&[0; SIZE]),
            Fixture::Function => Value::function(),
            Fixture::HandleSize => Value::from(size_of::<usize>()),
            Fixture::TooManyDimensions => one_more(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS)?,
            Fixture::TooManyUnits => one_more(CL_DEVICE_MAX_COMPUTE_UNITS)?,
            Fixture::DeviceType => {
                Value::number((device.scalar::<u64>(CL_DEVICE_TYPE)? & !CL_DEVICE_TYPE_DEFAULT) as i64)
            }
            Fixture::AbsentDeviceType => self.absent_device_type()?,
            Fixture::Platform => device.platform().into(),
            Fixture::Device => device.into(),
            Fixture::StrangerDevice => {
                let stranger =
                    device.platform().devices(CL_DEVICE_TYPE_ALL)?.into_iter().find(|&other| other != device);
                stranger
                    .ok_or_else(|| {
                        Failure::new(Kind::WrongFact, "the second device that was listed before", "none")
                    })?
                    .into()
            }
            Fixture::Context => Value::context(context)?,
            Fixture::Queue => Value::queue(context)?,
            Fixture::Buffer => context.buffer_from(0, &[0; SIZE])?.into(),
            Fixture::MappedPointer => self.mapped()?.0.clone(),
            Fixture::MappedBuffer => self.mapped()?.1.clone(),
            Fixture::Image => self.image(context, CL_MEM_READ_WRITE)?,
            Fixture::ReadOnlyImage => self.image(context, CL_MEM_READ_ONLY)?,
            Fixture::WriteOnlyImage => self.image(context, CL_MEM_WRITE_ONLY)?,
            Fixture::Sampler => context.sampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)?.into(),
            Fixture::Svm => Value::svm(context, SIZE)?,
            Fixture::MappedSvm => self.mapped_svm()?,
            Fixture::Binary => Value::bytes(&self.binary()?),
            Fixture::BinarySize => Value::from(self.binary()?.len()),
            Fixture::Il => Value::bytes(&self.il()?),
            Fixture::IlSize => Value::from(self.il()?.len()),
            Fixture::Program => self.built(context, ADVANCE, "")?.into(),
            Fixture::IdleProgram => self.built(context, IDLE, "")?.into(),
            Fixture::SourceProgram => context.program_from_source(ADVANCE)?.into(),
            Fixture::BinaryProgram => context.program_from_binary(&self.binary()?)?.into(),
            Fixture::IlProgram => context.program_from_il(&self.il()?)?.into(),
            Fixture::CompiledProgram => self.compiled(context)?.into(),
            Fixture::LinkedProgram => context.link("", &[&self.compiled(context)?])?.into(),
            Fixture::FailedProgram => self.failed()?.into(),
            Fixture::ProgramWithKernel => {
                let program = context.build(ADVANCE, "")?;
                self.kept.borrow_mut().push(program.kernel("advance")?.into());
                program.into()
            }
            Fixture::Kernel => self.kernel(context, "idle", 2)?.into(),
            Fixture::PartlySetKernel => self.kernel(context, "idle", 1)?.into(),
            Fixture::UnsetKernel => self.kernel(context, "idle", 0)?.into(),
            Fixture::LocalKernel => self.kernel(context, "idle_local", 0)?.into(),
            Fixture::PairsKernel => self.kernel(context, "idle_pairs", 2)?.into(),
            Fixture::DescribedKernel => {
                self.built(context, IDLE, "-cl-kernel-arg-info")?.kernel("idle")?.into()
            }
            Fixture::ImageKernel => self.built(context, IDLE_IMAGES, "")?.kernel("idle_images")?.into(),
            Fixture::Event => complete_event(context, context.queue())?.into(),
            Fixture::ProfiledEvent => complete_event(context, context.profiling_queue()?)?.into(),
            Fixture::UserEvent | Fixture::CompleteUserEvent => {
                let event = context.user_event()?;
                if fixture == Fixture::CompleteUserEvent {
                    event.complete()?;
                }
                event.into()
            }
        })
    }

    fn absent_device_type(&self) -> Check<Value> {
        for kind in [CL_DEVICE_TYPE_ACCELERATOR, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU] {
            if self.cx.device().platform().devices(kind)?.is_empty() {
                return Ok(Value::number(kind as i64));
            }
        }
        skip("the platform has devices of every type")
    }

    fn mapped(&self) -> Check<&(Value, Value)> {
        if let Some(mapped) = self.mapped.get() {
            return Ok(mapped);
        }
        let buffer = self.make(Fixture::Buffer, self.cx)?;
        let map = clEnqueueMapBuffer {
            command_queue: Value::queue(self.cx)?,
            buffer: buffer.clone(),
            map_flags: CL_MAP_READ.into(),
            size: SIZE.into(),
            ..Default::default()
        };
        let pointer = self.cx.invoke(map, Outputs::Given)?.expect("it makes a mapping");
        Ok(self.mapped.get_or_init(|| (pointer, buffer)))
    }

    fn mapped_svm(&self) -> Check<Value> {
        let pointer = Value::svm(self.cx, SIZE)?;
        let map = clEnqueueSVMMap {
            command_queue: Value::queue(self.cx)?,
            svm_ptr: pointer.clone(),
            flags: CL_MAP_READ.into(),
            size: SIZE.into(),
            ..Default::default()
        };
        self.cx.invoke(map, Outputs::Given)?;
        Ok(self.mapped_svm.get_or_init(|| pointer).clone())
    }

    fn image(&self, context: &Context, flags: u64) -> Check<Value> {
        let create = clCreateImage2D {
            context: Value::context(context)?,
            flags: flags.into(),
            image_format: ints(&[CL_RGBA, CL_UNORM_INT8]),
            image_width: 8.into(),
            image_height: 8.into(),
            ..Default::default()
        };
        Ok(context.invoke(create, Outputs::Given)?.expect("it makes an object"))
    }

    fn built(&self, context: &Context, source: &str, options: &str) -> Check<Program> {
        Ok(context.program(source, options)?.retain()?)
    }

    fn binary(&self) -> Check<Vec<u8>> {
        Ok(self.built(self.cx, ADVANCE, "")?.binary()?)
    }

    fn il(&self) -> Check<Vec<u8>> {
        let device = self.cx.capabilities();
        // A device with no intermediate language must refuse any module.
        if device.has(Need::Il)? {
            device.require(Need::SpirV)?;
        }
        let minor = device.spirv_versions()?.first().map_or(0, |version| version.1 as u8);
        Ok(spirv::advance(device.address_bits()?, minor))
    }

    fn compiled(&self, context: &Context) -> Check<Program> {
        let program = context.program_from_source(ADVANCE)?;
        program.compile("", &[])?;
        Ok(program)
    }

    fn failed(&self) -> Check<Program> {
        let program = self.cx.program_from_source(BROKEN)?;
        match program.build("") {
            Ok(()) => Err(Failure::new(Kind::WrongError, "an #error to fail the build", "CL_SUCCESS").into()),
            Err(_) => Ok(program),
        }
    }

    /// A kernel of `idle.cl` with so many of its arguments set.
    fn kernel(&self, context: &Context, name: &str, set: usize) -> Check<Kernel> {
        let (kernel, buffer) = (self.built(context, IDLE, "")?.kernel(name)?, context.buffer(0, SIZE)?);
        // A foreign buffer would be a second error in a call with a foreign kernel.
        let pointer = if context.address() == self.cx.address() { (&buffer).into() } else { Arg::Null };
        kernel.set_args(&[pointer, Arg::value(0u32)][..set])?;
        self.kept.borrow_mut().push(buffer.into());
        Ok(kernel)
    }
}

impl Drop for Fixtures<'_> {
    fn drop(&mut self) {
        if let (Some(svm_ptr), Ok(command_queue)) = (self.mapped_svm.take(), Value::queue(self.cx)) {
            let unmap = clEnqueueSVMUnmap { command_queue, svm_ptr, ..Default::default() };
            // A refusal here means that the call under test has unmapped it, which that test reports.
            let _ = self.cx.invoke(unmap, Outputs::Null);
        }
    }
}

fn ints(ints: &[u32]) -> Value {
    Value::bytes(bytemuck::cast_slice(ints))
}

fn complete_event(context: &Context, queue: Queue) -> Check<Event> {
    let buffer = context.buffer(0, 4)?;
    let event = queue.event_of(|queue| queue.write(&buffer, 0, &[0; 4]))?;
    event.wait()?;
    queue.finish()?;
    Ok(event)
}
