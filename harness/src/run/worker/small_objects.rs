//! Memory objects that a worker on a GPU keeps while it lives.
//!
//! NVIDIA's driver puts small buffers, their mappings and small images in blocks, and hands a block back to the system
//! with its last object. For that, and for the next block, a test would wait behind every worker that is starting.

use crate::cl::{Buffer, CallError, Context, HostMemory, Image, ImageCall, ImageSpec};
use crate::{Capabilities, Need};
use opencl_sys::{CL_MAP_READ, CL_MEM_OBJECT_IMAGE2D, CL_RGBA, CL_UNORM_INT8};

pub(super) fn create(context: &Context, device: &Capabilities) -> Result<(Buffer, Option<Image>), CallError> {
    let (queue, buffer) = (context.queue(), context.buffer(0, 4)?);
    queue.write(&buffer, 0, &[0; 4])?;
    queue.map(&buffer, CL_MAP_READ, 0, 4)?.unmap()?;
    let image = || {
        let (kind, format, size) = (CL_MEM_OBJECT_IMAGE2D, [CL_RGBA, CL_UNORM_INT8], [1; 3]);
        let image = context.image(
            &ImageSpec { kind, format, element_size: 4, size, ..Default::default() },
            ImageCall::Legacy,
        )?;
        queue.write_image(&image, [0; 3], size, [0; 2], &HostMemory::new(&[0; 4], 0)).map(|()| image)
    };
    let image = device.has(Need::Images).unwrap_or(false).then(image).transpose()?;
    context.finish().map(|()| (buffer, image))
}
