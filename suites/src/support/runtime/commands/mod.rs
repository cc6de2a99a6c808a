//! Every kind of command.

pub mod fixture;
pub mod store;

use self::store::Medium;
use clproof_harness::{Check, Need, Test, TestContext};
use opencl_sys::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    ReadRect,
    Write,
    WriteRect,
    Copy,
    CopyRect,
    Fill,
    Map,
    Unmap,
    Migrate,
    Kernel,
    EmptyKernel,
    Task,
    Native,
    Marker,
    Barrier,
    ReadImage,
    WriteImage,
    CopyImage,
    FillImage,
    ImageToBuffer,
    BufferToImage,
    MapImage,
    SvmCopy,
    SvmFill,
    SvmMap,
    SvmUnmap,
    SvmMigrate,
    SvmFree,
}

#[derive(Clone, Copy)]
pub struct Command {
    pub kind: Kind,
    pub name: &'static str,
    pub call: &'static str,
    pub command_type: u32,
    since: (u32, u32),
}

const fn command(
    kind: Kind,
    name: &'static str,
    call: &'static str,
    command_type: u32,
    since: (u32, u32),
) -> Command {
    Command { kind, name, call, command_type, since }
}

/// User events need OpenCL 1.1. Before 3.0, an SVM migration may have any type, and a free no timestamps.
pub const COMMANDS: [Command; 29] = [
    command(Kind::Read, "read", "clEnqueueReadBuffer", CL_COMMAND_READ_BUFFER, (1, 1)),
    command(Kind::ReadRect, "read_rect", "clEnqueueReadBufferRect", CL_COMMAND_READ_BUFFER_RECT, (1, 1)),
    command(Kind::Write, "write", "clEnqueueWriteBuffer", CL_COMMAND_WRITE_BUFFER, (1, 1)),
    command(Kind::WriteRect, "write_rect", "clEnqueueWriteBufferRect", CL_COMMAND_WRITE_BUFFER_RECT, (1, 1)),
    command(Kind::Copy, "copy", "clEnqueueCopyBuffer", CL_COMMAND_COPY_BUFFER, (1, 1)),
    command(Kind::CopyRect, "copy_rect", "clEnqueueCopyBufferRect", CL_COMMAND_COPY_BUFFER_RECT, (1, 1)),
    command(Kind::Fill, "fill", "clEnqueueFillBuffer", CL_COMMAND_FILL_BUFFER, (1, 2)),
    command(Kind::Map, "map", "clEnqueueMapBuffer", CL_COMMAND_MAP_BUFFER, (1, 1)),
    command(Kind::Unmap, "unmap", "clEnqueueUnmapMemObject", CL_COMMAND_UNMAP_MEM_OBJECT, (1, 1)),
    command(Kind::Migrate, "migrate", "clEnqueueMigrateMemObjects", CL_COMMAND_MIGRATE_MEM_OBJECTS, (1, 2)),
    command(Kind::Kernel, "kernel", "clEnqueueNDRangeKernel", CL_COMMAND_NDRANGE_KERNEL, (1, 1)),
    command(Kind::EmptyKernel, "empty_kernel", "clEnqueueNDRangeKernel", CL_COMMAND_NDRANGE_KERNEL, (2, 1)),
    command(Kind::Task, "task", "clEnqueueTask", CL_COMMAND_TASK, (1, 1)),
    command(Kind::Native, "native_kernel", "clEnqueueNativeKernel", CL_COMMAND_NATIVE_KERNEL, (1, 1)),
    command(Kind::Marker, "marker", "clEnqueueMarkerWithWaitList", CL_COMMAND_MARKER, (1, 2)),
    command(Kind::Barrier, "barrier", "clEnqueueBarrierWithWaitList", CL_COMMAND_BARRIER, (1, 2)),
    command(Kind::ReadImage, "read_image", "clEnqueueReadImage", CL_COMMAND_READ_IMAGE, (1, 1)),
    command(Kind::WriteImage, "write_image", "clEnqueueWriteImage", CL_COMMAND_WRITE_IMAGE, (1, 1)),
    command(Kind::CopyImage, "copy_image", "clEnqueueCopyImage", CL_COMMAND_COPY_IMAGE, (1, 1)),
    command(Kind::FillImage, "fill_image", "clEnqueueFillImage", CL_COMMAND_FILL_IMAGE, (1, 2)),
    command(
        Kind::ImageToBuffer,
        "image_to_buffer",
        "clEnqueueCopyImageToBuffer",
        CL_COMMAND_COPY_IMAGE_TO_BUFFER,
        (1, 1),
    ),
    command(
        Kind::BufferToImage,
        "buffer_to_image",
        "clEnqueueCopyBufferToImage",
        CL_COMMAND_COPY_BUFFER_TO_IMAGE,
        (1, 1),
    ),
    command(Kind::MapImage, "map_image", "clEnqueueMapImage", CL_COMMAND_MAP_IMAGE, (1, 1)),
    command(Kind::SvmCopy, "svm_copy", "clEnqueueSVMMemcpy", CL_COMMAND_SVM_MEMCPY, (2, 0)),
    command(Kind::SvmFill, "svm_fill", "clEnqueueSVMMemFill", CL_COMMAND_SVM_MEMFILL, (2, 0)),
    command(Kind::SvmMap, "svm_map", "clEnqueueSVMMap", CL_COMMAND_SVM_MAP, (2, 0)),
    command(Kind::SvmUnmap, "svm_unmap", "clEnqueueSVMUnmap", CL_COMMAND_SVM_UNMAP, (2, 0)),
    command(Kind::SvmMigrate, "svm_migrate", "clEnqueueSVMMigrateMem", CL_COMMAND_SVM_MIGRATE_MEM, (3, 0)),
    command(Kind::SvmFree, "svm_free", "clEnqueueSVMFree", CL_COMMAND_SVM_FREE, (3, 0)),
];

impl Command {
    /// The test `group::NAME`.
    pub fn test(self, group: &str, rule: &str, body: fn(&TestContext, Self) -> Check) -> Test {
        let rule = format!("OpenCL API, {}: {rule}", self.call);
        self.needed_by(Test::new(format!("{group}::{}", self.name), rule, move |cx| body(cx, self)))
    }

    /// The same test, only for devices that have the command.
    pub fn needed_by(self, test: Test) -> Test {
        self.kind.need().into_iter().fold(test.needs(Need::Version(self.since.0, self.since.1)), Test::needs)
    }
}

impl Kind {
    pub fn has_kernel(self) -> bool {
        matches!(self, Self::Kernel | Self::EmptyKernel | Self::Task)
    }

    /// Whether it neither reads nor writes data, so that a driver may be tempted to complete it at once.
    pub fn is_idle(self) -> bool {
        matches!(
            self,
            Self::Migrate
                | Self::EmptyKernel
                | Self::Marker
                | Self::Barrier
                | Self::SvmMigrate
                | Self::SvmFree
        )
    }

    /// The optional feature that it belongs to.
    fn need(self) -> Option<Need> {
        match self {
            Self::Native => Some(Need::NativeKernels),
            _ if self.has_kernel() => Some(Need::Compiler),
            _ if self.media().contains(&Medium::Image) => Some(Need::Images),
            _ if self.media().contains(&Medium::Svm) => Some(Need::Svm),
            _ => None,
        }
    }

    /// What its source and its target lie in.
    pub fn media(self) -> [Medium; 2] {
        match self {
            Self::ReadImage | Self::WriteImage | Self::CopyImage | Self::FillImage | Self::MapImage => {
                [Medium::Image; 2]
            }
            Self::ImageToBuffer => [Medium::Image, Medium::Buffer],
            Self::BufferToImage => [Medium::Buffer, Medium::Image],
            Self::SvmCopy
            | Self::SvmFill
            | Self::SvmMap
            | Self::SvmUnmap
            | Self::SvmMigrate
            | Self::SvmFree => [Medium::Svm; 2],
            _ => [Medium::Buffer; 2],
        }
    }
}
