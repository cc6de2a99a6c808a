//! Memory of each kind that commands work on, holding words and a guard.

use crate::support::runtime::words::{SIZE, WORDS, guarded, with_guard};
use bytemuck::cast_slice;
use clproof_harness::cl::{
    Buffer, CallError, Context, HostMemory, Image, ImageCall, ImageSpec, Queue, Svm, SvmPointer, Wait,
};
use clproof_harness::{Check, TestContext, skip};
use opencl_sys::*;

pub const ORIGIN: [usize; 3] = [0; 3];
/// The words of an image, which has one row.
pub const ROW: [usize; 3] = [WORDS, 1, 1];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Buffer,
    Image,
    Svm,
}

pub enum Store<'a> {
    Buffer(Buffer),
    Image(Image),
    Svm(Svm<'a>),
}

impl<'a> Store<'a> {
    pub fn new(context: &'a Context, medium: Medium, words: &[u32]) -> Check<Self> {
        let host = HostMemory::new(&with_guard(words), 0);
        Ok(match medium {
            Medium::Buffer => Self::Buffer(guarded(context, words)?),
            Medium::Image => {
                let spec = ImageSpec {
                    flags: CL_MEM_COPY_HOST_PTR,
                    format: [CL_RGBA, CL_UNSIGNED_INT8],
                    element_size: 4,
                    kind: CL_MEM_OBJECT_IMAGE2D,
                    size: [host.size() / 4, 1, 1],
                    host: Some(&host),
                    ..ImageSpec::default()
                };
                Self::Image(context.image(&spec, ImageCall::Legacy)?)
            }
            Medium::Svm => {
                let Some(svm) = context.svm(CL_MEM_READ_WRITE, host.size(), 0)? else {
                    return skip("no SVM is left");
                };
                context.queue().waiting(Wait::Finish).svm_copy(svm.start(), (&host).into(), host.size())?;
                Self::Svm(svm)
            }
        })
    }

    pub fn write(&self, queue: Queue, words: &[u32]) -> Result<(), CallError> {
        let host = HostMemory::new(cast_slice(words), 0);
        match self {
            Self::Buffer(buffer) => queue.write_from(buffer, 0, &host),
            Self::Image(image) => queue.write_image(image, ORIGIN, ROW, [0; 2], &host),
            Self::Svm(svm) => queue.svm_copy(svm.start(), (&host).into(), SIZE),
        }
    }

    pub fn expect(&self, cx: &TestContext, what: &str, words: &[u32]) -> Check {
        let (expected, queue) = (with_guard(words), cx.queue());
        let (size, host) = (expected.len(), HostMemory::new(&vec![0xa5; expected.len()], 0));
        match self {
            Self::Buffer(buffer) => queue.read_into(buffer, 0, &host)?,
            Self::Image(image) => queue.read_image(image, ORIGIN, [size / 4, 1, 1], [0; 2], &host)?,
            Self::Svm(svm) => queue.svm_copy((&host).into(), svm.start(), size)?,
        }
        cx.expect_bytes(what, &expected, &host.read(0..size))
    }

    pub fn buffer(&self) -> &Buffer {
        let Self::Buffer(buffer) = self else { unreachable!("the command's table gives it a buffer") };
        buffer
    }

    pub fn image(&self) -> &Image {
        let Self::Image(image) = self else { unreachable!("the command's table gives it an image") };
        image
    }

    pub fn svm(&self) -> SvmPointer<'_> {
        let Self::Svm(svm) = self else { unreachable!("the command's table gives it SVM") };
        svm.start()
    }
}
