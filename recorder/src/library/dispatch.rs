//! The driver's entry points, by their places in the dispatch table of `cl_khr_icd`.
#![allow(unsafe_code, non_snake_case, clippy::too_many_arguments)]

use super::Handle;
use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

/// The entries of OpenCL 3.0.
pub const ENTRIES: usize = 149;

/// The addresses of the entry points beneath the recorder. Those that the driver lacks are 0.
pub struct Driver(pub [usize; ENTRIES]);

pub type Pointer = *const c_void;
pub type Text = *const c_char;
pub type Sizes = *const usize;
pub type Handles = *const Handle;
pub type Status = *mut i32;
pub type EventCallback = extern "C" fn(Handle, i32, *mut c_void);

/// What a call gives where the driver lacks it.
trait Lacking {
    const RESULT: Self;
}

impl Lacking for i32 {
    const RESULT: Self = CL_INVALID_OPERATION;
}

impl Lacking for Handle {
    const RESULT: Self = 0;
}

macro_rules! entry_points {
    ($($place:literal $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        /// The place of each entry point.
        #[allow(dead_code, non_upper_case_globals)]
        pub mod place {
            $(pub const $name: usize = $place;)*
        }

        impl Driver {$(
            /// # Safety
            /// The arguments must be as OpenCL demands.
            pub unsafe fn $name(&self, $($argument: $type),*) -> $result {
                // SAFETY: the entry is null or has this signature.
                let entry: Option<extern "C" fn($($type),*) -> $result> = unsafe { std::mem::transmute(self.0[$place]) };
                entry.map_or(Lacking::RESULT, |entry| entry($($argument),*))
            }
        )*}

        #[test]
        fn the_places_are_those_of_the_headers() {
            use opencl_sys::cl_icd::cl_icd_dispatch;
            $(assert_eq!(std::mem::offset_of!(cl_icd_dispatch, $name), $place * size_of::<usize>(), stringify!($name));)*
        }
    };
}

entry_points! {
    1 clGetPlatformInfo(platform: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    3 clGetDeviceInfo(device: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    12 clGetCommandQueueInfo(queue: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    14 clCreateBuffer(context: Handle, flags: u64, size: usize, host: Pointer, status: Status) -> Handle;
    15 clCreateImage2D(context: Handle, flags: u64, format: Pointer, width: usize, height: usize, pitch: usize, host: Pointer, status: Status) -> Handle;
    16 clCreateImage3D(context: Handle, flags: u64, format: Pointer, width: usize, height: usize, depth: usize, row: usize, slice: usize, host: Pointer, status: Status) -> Handle;
    17 clRetainMemObject(memory: Handle) -> i32;
    18 clReleaseMemObject(memory: Handle) -> i32;
    20 clGetMemObjectInfo(memory: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    21 clGetImageInfo(image: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    22 clCreateSampler(context: Handle, normalized: u32, addressing: u32, filter: u32, status: Status) -> Handle;
    23 clRetainSampler(sampler: Handle) -> i32;
    24 clReleaseSampler(sampler: Handle) -> i32;
    25 clGetSamplerInfo(sampler: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    27 clCreateProgramWithBinary(context: Handle, count: u32, devices: Handles, sizes: Sizes, binaries: *const *const u8, each: Status, status: Status) -> Handle;
    30 clBuildProgram(program: Handle, count: u32, devices: Handles, options: Text, notify: Pointer, data: Pointer) -> i32;
    32 clGetProgramInfo(program: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    33 clGetProgramBuildInfo(program: Handle, device: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    34 clCreateKernel(program: Handle, name: Text, status: Status) -> Handle;
    35 clCreateKernelsInProgram(program: Handle, room: u32, kernels: *mut Handle, count: *mut u32) -> i32;
    38 clSetKernelArg(kernel: Handle, index: u32, size: usize, value: *const u8) -> i32;
    39 clGetKernelInfo(kernel: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    41 clWaitForEvents(count: u32, events: Handles) -> i32;
    42 clGetEventInfo(event: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    43 clRetainEvent(event: Handle) -> i32;
    44 clReleaseEvent(event: Handle) -> i32;
    45 clGetEventProfilingInfo(event: Handle, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32;
    46 clFlush(queue: Handle) -> i32;
    48 clEnqueueReadBuffer(queue: Handle, buffer: Handle, blocks: u32, offset: usize, size: usize, to: *mut u8, count: u32, waits: Handles, event: *mut Handle) -> i32;
    50 clEnqueueCopyBuffer(queue: Handle, from: Handle, to: Handle, from_offset: usize, to_offset: usize, size: usize, count: u32, waits: Handles, event: *mut Handle) -> i32;
    51 clEnqueueReadImage(queue: Handle, image: Handle, blocks: u32, origin: Sizes, region: Sizes, row: usize, slice: usize, to: *mut u8, count: u32, waits: Handles, event: *mut Handle) -> i32;
    54 clEnqueueCopyImageToBuffer(queue: Handle, image: Handle, to: Handle, origin: Sizes, region: Sizes, offset: usize, count: u32, waits: Handles, event: *mut Handle) -> i32;
    59 clEnqueueNDRangeKernel(queue: Handle, kernel: Handle, dimensions: u32, offset: Sizes, global: Sizes, local: Sizes, count: u32, waits: Handles, event: *mut Handle) -> i32;
    60 clEnqueueTask(queue: Handle, kernel: Handle, count: u32, waits: Handles, event: *mut Handle) -> i32;
    66 clCreateFromGLBuffer(context: Handle, flags: u64, buffer: u32, status: Status) -> Handle;
    81 clSetEventCallback(event: Handle, when: i32, callback: Option<EventCallback>, data: *mut c_void) -> i32;
    82 clCreateSubBuffer(buffer: Handle, flags: u64, kind: u32, region: Pointer, status: Status) -> Handle;
    84 clCreateUserEvent(context: Handle, status: Status) -> Handle;
    85 clSetUserEventStatus(event: Handle, status: i32) -> i32;
    96 clCreateImage(context: Handle, flags: u64, format: Pointer, description: Pointer, host: Pointer, status: Status) -> Handle;
    98 clCompileProgram(program: Handle, count: u32, devices: Handles, options: Text, header_count: u32, headers: Handles, names: *const Text, notify: Pointer, data: Pointer) -> i32;
    99 clLinkProgram(context: Handle, count: u32, devices: Handles, options: Text, input_count: u32, inputs: Handles, notify: Pointer, data: Pointer, status: Status) -> Handle;
    108 clCreateFromGLTexture(context: Handle, flags: u64, target: u32, level: i32, texture: u32, status: Status) -> Handle;
    124 clCreatePipe(context: Handle, flags: u64, packet_size: u32, packets: u32, properties: Pointer, status: Status) -> Handle;
    133 clCreateSamplerWithProperties(context: Handle, properties: Pointer, status: Status) -> Handle;
    134 clSetKernelArgSVMPointer(kernel: Handle, index: u32, pointer: Pointer) -> i32;
    135 clSetKernelExecInfo(kernel: Handle, name: u32, size: usize, value: Pointer) -> i32;
    137 clCloneKernel(kernel: Handle, status: Status) -> Handle;
    145 clSetProgramSpecializationConstant(program: Handle, id: u32, size: usize, value: Pointer) -> i32;
    146 clCreateBufferWithProperties(context: Handle, properties: Pointer, flags: u64, size: usize, host: Pointer, status: Status) -> Handle;
    147 clCreateImageWithProperties(context: Handle, properties: Pointer, flags: u64, format: Pointer, description: Pointer, host: Pointer, status: Status) -> Handle;
}

macro_rules! constants {
    ($($type:ty: $($name:ident = $value:expr),*;)*) => {
        $($(pub const $name: $type = $value;)*)*

        #[test]
        fn the_constants_are_those_of_the_headers() {
            $($(assert_eq!($name, opencl_sys::$name, stringify!($name));)*)*
        }
    };
}

constants! {
    i32: CL_SUCCESS = 0, CL_COMPLETE = 0, CL_INVALID_VALUE = -30, CL_INVALID_OPERATION = -59;
    u64: CL_MEM_HOST_WRITE_ONLY = 1 << 7, CL_MEM_HOST_NO_ACCESS = 1 << 9;
    u32: CL_PLATFORM_VERSION = 0x0901, CL_DEVICE_NAME = 0x102b, CL_DRIVER_VERSION = 0x102d, CL_QUEUE_DEVICE = 0x1091;
    u32: CL_MEM_OBJECT_BUFFER = 0x10f0, CL_MEM_OBJECT_IMAGE2D_ARRAY = 0x10f3, CL_MEM_OBJECT_IMAGE1D_ARRAY = 0x10f5;
    u32: CL_MEM_OBJECT_PIPE = 0x10f7, CL_MEM_TYPE = 0x1100, CL_MEM_FLAGS = 0x1101;
    u32: CL_MEM_SIZE = 0x1102, CL_MEM_CONTEXT = 0x1106, CL_MEM_ASSOCIATED_MEMOBJECT = 0x1107, CL_MEM_OFFSET = 0x1108;
    u32: CL_IMAGE_FORMAT = 0x1110, CL_IMAGE_ELEMENT_SIZE = 0x1111, CL_IMAGE_WIDTH = 0x1114, CL_IMAGE_HEIGHT = 0x1115;
    u32: CL_IMAGE_DEPTH = 0x1116, CL_IMAGE_ARRAY_SIZE = 0x1117;
    u32: CL_SAMPLER_NORMALIZED_COORDS = 0x1152, CL_SAMPLER_ADDRESSING_MODE = 0x1153, CL_SAMPLER_FILTER_MODE = 0x1154;
    u32: CL_PROGRAM_SOURCE = 0x1164, CL_PROGRAM_BINARY_SIZES = 0x1165, CL_PROGRAM_BINARIES = 0x1166, CL_PROGRAM_IL = 0x1169;
    u32: CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE = 0x1185;
    u32: CL_KERNEL_FUNCTION_NAME = 0x1190, CL_KERNEL_NUM_ARGS = 0x1191, CL_KERNEL_PROGRAM = 0x1194;
    u32: CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11b6, CL_EVENT_COMMAND_TYPE = 0x11d1, CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11d3;
}

/// One of the `clGet…Info` calls that take just an object.
type Query = unsafe fn(&Driver, Handle, u32, usize, *mut u8, *mut usize) -> i32;

/// Types of which any bytes are a value.
pub trait Plain: Copy + Default {}
impl Plain for i32 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl Plain for usize {}
impl Plain for u8 {}

impl Driver {
    /// Empty where the query is refused.
    pub fn array<T: Plain>(&self, query: Query, object: Handle, name: u32) -> Vec<T> {
        let mut size = 0;
        // SAFETY: the object is live, and only its size is asked for.
        let status = unsafe { query(self, object, name, 0, null_mut(), &raw mut size) };
        let mut values = vec![T::default(); if status == CL_SUCCESS { size / size_of::<T>() } else { 0 }];
        // SAFETY: the vector has the room that is stated.
        let ask = |values: &mut [T]| unsafe {
            query(self, object, name, size_of_val(values), values.as_mut_ptr().cast(), null_mut())
        };
        if values.is_empty() || ask(&mut values) == CL_SUCCESS { values } else { Vec::new() }
    }

    /// 0 where the query is refused.
    pub fn scalar<T: Plain>(&self, query: Query, object: Handle, name: u32) -> T {
        let mut value = T::default();
        // SAFETY: the object is live, and the value has the room that is stated.
        unsafe { query(self, object, name, size_of::<T>(), (&raw mut value).cast(), null_mut()) };
        value
    }

    pub fn text(&self, query: Query, object: Handle, name: u32) -> String {
        String::from_utf8_lossy(&self.array(query, object, name)).trim_end_matches('\0').to_owned()
    }

    /// The bytes that a program's variables take in global memory. Before OpenCL 2.0 it has none.
    pub fn size_of_variables(&self, program: Handle, device: Handle) -> usize {
        let (name, mut size) = (CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 0_usize);
        // SAFETY: both objects are live, and the size has the room that is stated.
        unsafe {
            self.clGetProgramBuildInfo(
                program,
                device,
                name,
                size_of::<usize>(),
                (&raw mut size).cast(),
                null_mut(),
            )
        };
        size
    }

    /// A program's binary for the first device that has one.
    pub fn binary(&self, program: Handle) -> Vec<u8> {
        let sizes = self.array::<usize>(Self::clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
        let mut binaries = Vec::from_iter(sizes.into_iter().map(|size| vec![0_u8; size]));
        let mut pointers = Vec::from_iter(binaries.iter_mut().map(Vec::as_mut_ptr));
        let (size, value) = (size_of_val(&pointers[..]), pointers.as_mut_ptr().cast());
        // SAFETY: each pointer has the room that the driver asked for.
        let status = unsafe { self.clGetProgramInfo(program, CL_PROGRAM_BINARIES, size, value, null_mut()) };
        binaries.into_iter().find(|binary| status == CL_SUCCESS && !binary.is_empty()).unwrap_or_default()
    }
}
