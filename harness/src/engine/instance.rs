//! The OpenCL objects behind a test's objects: creating them with poison and guards, and reaching their bytes.

use super::SharedMemory;
use super::object::{ImageShape, Object, ObjectKind, POISON};
use super::signature::unreadable;
use super::values::Part;
use crate::cl::{Arg, Buffer, CallError, Context, HostMemory, Image, ImageCall, ImageSpec, Kernel, Sampler};
use crate::device::ImageType;
use crate::{Capabilities, Check, Failure, Kind, Need};
use opencl_sys::{CL_MEM_COPY_HOST_PTR, CL_MEM_OBJECT_IMAGE1D_BUFFER};
use std::rc::Rc;

/// Bytes of poison after each buffer that a kernel may write.
pub(super) const GUARD: usize = 256;

pub(super) enum Instance<'a> {
    /// Any memory object that a kernel takes by its handle alone.
    Buffer(Buffer),
    Image {
        image: Image,
        extent: [usize; 3],
        size: usize,
        /// That of a 1D image buffer.
        _storage: Option<Buffer>,
    },
    /// With its size, the guard included.
    Shared(SharedMemory<'a>, usize),
    Sampler(Sampler),
}

impl<'a> Instance<'a> {
    /// `earlier` are the objects before it in its case.
    pub fn new(
        context: &'a Context,
        device: &Capabilities,
        object: &Object,
        is_unguarded: bool,
        earlier: &[Rc<Self>],
    ) -> Check<Self> {
        let Object { kind, flags, ref contents, ref place, .. } = *object;
        let start = |guard| contents.start_with_guard(guard).map_err(|cause| unreadable(place, cause));
        Ok(match kind {
            ObjectKind::Buffer => {
                let guard = if is_unguarded { 0 } else { guard_of(context, device, object) };
                Self::Buffer(context.buffer_from(flags, &start(guard)?)?)
            }
            ObjectKind::Unfilled => Self::Buffer(context.buffer(flags, contents.size())?),
            ObjectKind::SubBuffer { parent, origin } => {
                Self::Buffer(earlier[parent].buffer().sub_buffer(0, origin, contents.size())?)
            }
            ObjectKind::Image(shape) => image(context, device, object, shape, &start(0)?)?,
            ObjectKind::Shared(sharing) => {
                let bytes = start(guard_of(context, device, object))?;
                Self::Shared(SharedMemory::new(context, sharing, &bytes)?, bytes.len())
            }
            ObjectKind::Pipe { packet_size, packets } => {
                Self::Buffer(context.pipe(0, packet_size, packets, &[])?)
            }
            ObjectKind::Sampler { normalized, addressing, filter } => {
                Self::Sampler(context.sampler(normalized, addressing, filter)?)
            }
            ObjectKind::Adopted => unreachable!("it exists already"),
        })
    }

    pub fn buffer(&self) -> &Buffer {
        let Self::Buffer(buffer) = self else { panic!("the object is no buffer") };
        buffer
    }

    pub fn shared(&self) -> Option<&SharedMemory<'a>> {
        if let Self::Shared(memory, _) = self { Some(memory) } else { None }
    }

    /// The offset of an address that lies in it.
    pub fn offset_of(&self, address: usize) -> Option<usize> {
        let Self::Shared(memory, size) = self else { return None };
        address.checked_sub(memory.at(0).address()).filter(|offset| offset < size)
    }

    pub fn set_as_argument(&self, kernel: &Kernel, index: u32, offset: usize) -> Result<(), CallError> {
        match self {
            Self::Buffer(buffer) => kernel.set_arg(index, &buffer.into()),
            Self::Image { image, .. } => kernel.set_arg(index, &image.into()),
            Self::Shared(memory, _) => memory.set_as_argument(kernel, index, offset),
            Self::Sampler(sampler) => kernel.set_arg(index, &Arg::Sampler(sampler)),
        }
    }

    /// What it holds, and then any guard bytes.
    pub fn read(&self, context: &Context) -> Check<Vec<u8>> {
        match self {
            Self::Buffer(buffer) => Ok(context.queue().read_all(buffer)?),
            Self::Image { image, extent, size, .. } => {
                // The guard is on the host, where a read that goes too far would land.
                let host = HostMemory::new(&vec![POISON; size + GUARD], 0);
                context.queue().read_image(image, [0; 3], *extent, [0; 2], &host)?;
                match host.guards_intact() {
                    true => Ok(host.read(0..host.size())),
                    false => {
                        Err(Failure::new(Kind::WrongData, "no write outside the host's memory", "one").into())
                    }
                }
            }
            Self::Shared(memory, size) => memory.read(0..*size),
            Self::Sampler(_) => panic!("a sampler holds no bytes"),
        }
    }

    /// Stores parts whose values are known, and leaves the bytes between them as they are.
    pub fn write(&self, context: &Context, parts: &[Part], place: &str) -> Check {
        let ends = parts.iter().map(|part| (part.start, part.end()));
        let Some((start, end)) = ends.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))) else {
            return Ok(());
        };
        let mut bytes = self.read(context)?;
        parts.iter().try_for_each(|part| part.write(&mut bytes)).map_err(|cause| unreadable(place, cause))?;
        match self {
            Self::Buffer(buffer) => Ok(context.queue().write(buffer, start, &bytes[start..end])?),
            Self::Image { image, extent, .. } => Ok(context.queue().write_image(
                image,
                [0; 3],
                *extent,
                [0; 2],
                &HostMemory::new(&bytes, 0),
            )?),
            Self::Shared(memory, _) => memory.write(start, &bytes[start..end]),
            Self::Sampler(_) => unreachable!("it cannot be read"),
        }
    }
}

/// An object has no guard where that would take it past a limit of the device.
fn guard_of(context: &Context, device: &Capabilities, object: &Object) -> usize {
    let size = object.contents.size() as u64;
    let limits = [device.max_constant_buffer_size(), context.device().max_alloc_size(1)];
    let is_at_limit = limits.iter().flatten().any(|limit| (size..size + GUARD as u64).contains(limit));
    if is_at_limit || !object.is_writable() { 0 } else { GUARD }
}

fn image<'a>(
    context: &Context,
    device: &Capabilities,
    object: &Object,
    shape: ImageShape,
    start: &[u8],
) -> Check<Instance<'a>> {
    let (size, array_size) = ImageType::of(shape.kind).sizes(shape.extent);
    let storage =
        (shape.kind == CL_MEM_OBJECT_IMAGE1D_BUFFER).then(|| context.buffer_from(0, start)).transpose()?;
    let host = storage.is_none().then(|| HostMemory::new(start, 0));
    let spec = ImageSpec {
        flags: object.flags | if host.is_some() { CL_MEM_COPY_HOST_PTR } else { 0 },
        format: shape.format,
        element_size: start.len() / shape.extent.iter().product::<usize>(),
        kind: shape.kind,
        size,
        array_size,
        memory: storage.as_ref(),
        host: host.as_ref(),
        ..ImageSpec::default()
    };
    let is_old = !device.has(Need::Version(1, 2))?;
    let image = context.image(&spec, if is_old { ImageCall::Legacy } else { ImageCall::Plain })?;
    // The driver must have taken its copy by now.
    host.iter().for_each(|host| host.write(0, &vec![POISON; start.len()]));
    Ok(Instance::Image { image, extent: shape.extent, size: start.len(), _storage: storage })
}
