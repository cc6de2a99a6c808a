//! Which handles are memory objects and samplers, since an argument's bytes do not say; and what each one is.

use super::dispatch::*;
use super::{ByHandle, Handle, by_handle, locked};
use crate::message::{Argument, Memory};
use std::sync::Mutex;

/// Objects of one kind, with the application's references to each.
pub struct Live(Mutex<ByHandle<usize>>);

pub static MEMORIES: Live = Live(by_handle());
pub static SAMPLERS: Live = Live(by_handle());

impl Live {
    pub fn add(&self, object: Handle) -> Handle {
        locked(&self.0).extend((object != 0).then_some((object, 1)));
        object
    }

    pub fn retain(&self, object: Handle) {
        *locked(&self.0).entry(object).or_default() += 1;
    }

    pub fn release(&self, object: Handle) {
        let mut all = locked(&self.0);
        let left = all.remove(&object).filter(|&count| count > 1);
        all.extend(left.map(|count| (object, count - 1)));
    }

    pub fn has(&self, object: Handle) -> bool {
        locked(&self.0).contains_key(&object)
    }
}

pub fn sampler(driver: &Driver, sampler: Handle) -> Argument {
    let names = [CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE];
    let [normalized, addressing, filter] =
        names.map(|name| driver.scalar(Driver::clGetSamplerInfo, sampler, name));
    Argument::Sampler { normalized, addressing, filter }
}

pub fn memory(driver: &Driver, object: Handle) -> Result<Memory, &'static str> {
    let number = |object, name| driver.scalar::<usize>(Driver::clGetMemObjectInfo, object, name);
    let mut memory = Memory {
        kind: driver.scalar(Driver::clGetMemObjectInfo, object, CL_MEM_TYPE),
        flags: driver.scalar(Driver::clGetMemObjectInfo, object, CL_MEM_FLAGS),
        storage: object,
        size: number(object, CL_MEM_SIZE),
        ..Memory::default()
    };
    // An image may be made of an image of a sub-buffer.
    for _ in 0..3 {
        if let parent @ 1.. = number(memory.storage, CL_MEM_ASSOCIATED_MEMOBJECT) {
            (memory.storage, memory.origin) = (parent, memory.origin + number(memory.storage, CL_MEM_OFFSET));
        }
    }
    match memory.kind {
        CL_MEM_OBJECT_PIPE => return Err("it takes a pipe, which the host cannot read"),
        CL_MEM_OBJECT_BUFFER => {}
        _ => {
            let size = |name| driver.scalar::<usize>(Driver::clGetImageInfo, object, name);
            let sizes = [CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH, CL_IMAGE_ARRAY_SIZE].map(size);
            let coordinates = match memory.kind {
                CL_MEM_OBJECT_IMAGE1D_ARRAY => [sizes[0], sizes[3], 1],
                CL_MEM_OBJECT_IMAGE2D_ARRAY => [sizes[0], sizes[1], sizes[3]],
                _ => [sizes[0], sizes[1].max(1), sizes[2].max(1)],
            };
            memory.size = size(CL_IMAGE_ELEMENT_SIZE) * coordinates.iter().product::<usize>();
            (memory.format, memory.extent) =
                (driver.array(Driver::clGetImageInfo, object, CL_IMAGE_FORMAT), coordinates.into());
        }
    }
    if memory.size == 0 { Err("the driver does not give the size of one of its objects") } else { Ok(memory) }
}
