//! The entry points that take the place of the driver's. They turn pointers into values for the other modules.
#![allow(unsafe_code, non_snake_case)]

use super::dispatch::*;
use super::entry::driver_of;
use super::kernels::{self, Given};
use super::launch::Call;
use super::objects::{MEMORIES, SAMPLERS};
use super::{Handle, events, programs};
use std::ffi::{CStr, c_void};

/// A list that the application has given. A null pointer gives an empty one, which the driver may refuse.
///
/// # Safety
/// Any other pointer must have so many items.
unsafe fn list<'a, T>(items: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller vouches for it.
    if items.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(items, count) } }
}

/// # Safety
/// The pointer must be null, or that of a C string.
unsafe fn text(text: Text) -> String {
    // SAFETY: the caller vouches for it.
    let own = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    own.unwrap_or_default().to_string_lossy().into_owned()
}

/// Each line defines a hook. Its body has the driver, and a closure that passes the call on.
macro_rules! hooks {
    ($($name:ident($object:ident $(, $argument:ident: $type:ty)*) -> $result:ty = |$driver:pat_param, $call:ident| $body:expr;)*) => {
        $(unsafe extern "C" fn $name($object: Handle $(, $argument: $type)*) -> $result {
            let driver = driver_of($object);
            // SAFETY: the arguments are the application's own. The body reads only what the call itself reads or writes.
            unsafe {
                let ($driver, $call) = (driver, || driver.$name($object $(, $argument)*));
                $body
            }
        })*

        /// The place and the address of each.
        pub fn all() -> Vec<(usize, usize)> {
            vec![$((place::$name, $name as *const () as usize)),*]
        }
    };
}

/// Passes on a status, and runs `body` if it is success.
fn after(status: i32, body: impl FnOnce()) -> i32 {
    if status == CL_SUCCESS {
        body();
    }
    status
}

/// Passes on what a call has made, and gives it to `body` if it is an object.
fn made(object: Handle, body: impl FnOnce(Handle)) -> Handle {
    if object != 0 {
        body(object);
    }
    object
}

hooks! {
    clCreateBuffer(context, a: u64, b: usize, c: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateBufferWithProperties(context, a: Pointer, b: u64, c: usize, d: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateSubBuffer(buffer, a: u64, b: u32, c: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateImage(context, a: u64, b: Pointer, c: Pointer, d: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateImageWithProperties(context, a: Pointer, b: u64, c: Pointer, d: Pointer, e: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateImage2D(context, a: u64, b: Pointer, c: usize, d: usize, e: usize, f: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateImage3D(context, a: u64, b: Pointer, c: usize, d: usize, e: usize, f: usize, g: usize, h: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateFromGLBuffer(context, a: u64, b: u32, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreateFromGLTexture(context, a: u64, b: u32, c: i32, d: u32, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clCreatePipe(context, a: u64, b: u32, c: u32, d: Pointer, status: Status) -> Handle = |_, call| MEMORIES.add(call());
    clRetainMemObject(memory) -> i32 = |_, call| after(call(), || MEMORIES.retain(memory));
    // Once it is released, another thread may be given the same handle.
    clReleaseMemObject(memory) -> i32 = |_, call| { MEMORIES.release(memory); call() };

    clCreateSampler(context, a: u32, b: u32, c: u32, status: Status) -> Handle = |_, call| SAMPLERS.add(call());
    clCreateSamplerWithProperties(context, a: Pointer, status: Status) -> Handle = |_, call| SAMPLERS.add(call());
    clRetainSampler(sampler) -> i32 = |_, call| after(call(), || SAMPLERS.retain(sampler));
    clReleaseSampler(sampler) -> i32 = |_, call| { SAMPLERS.release(sampler); call() };

    clCreateUserEvent(context, status: Status) -> Handle = |_, call| made(call(), events::opened);
    clSetUserEventStatus(event, status: i32) -> i32 = |_, call| after(call(), || events::closed(event));
    clRetainEvent(event) -> i32 = |_, call| after(call(), || events::retain(event));
    clReleaseEvent(event) -> i32 = |_, call| { events::release(event); call() };
    clGetEventInfo(event, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32 = |driver, call| match name {
        CL_EVENT_COMMAND_TYPE => driver.clGetEventInfo(events::behind(event), name, size, value, size_ret),
        _ => call(),
    };
    clGetEventProfilingInfo(event, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32 =
        |driver, _call| driver.clGetEventProfilingInfo(events::behind(event), name, size, value, size_ret);
    clSetEventCallback(event, when: i32, callback: Option<EventCallback>, data: *mut c_void) -> i32 = |driver, call| {
        let Some((callback, data)) = callback.map(|callback| events::wrapped(callback, data)) else { return call() };
        driver.clSetEventCallback(event, when, Some(callback), data)
    };

    clCreateProgramWithBinary(context, count: u32, devices: Handles, sizes: Sizes, binaries: *const *const u8, each: Status, status: Status) -> Handle =
        |_, call| made(call(), |program| programs::loaded(program, list(*binaries, *sizes)));
    clSetProgramSpecializationConstant(program, id: u32, size: usize, value: Pointer) -> i32 =
        |_, call| after(call(), || programs::specialized(program));
    clBuildProgram(program, count: u32, devices: Handles, options: Text, notify: Pointer, data: Pointer) -> i32 =
        |driver, call| programs::build(driver, program, text(options), &[], call);
    clCompileProgram(program, count: u32, devices: Handles, options: Text, header_count: u32, headers: Handles, names: *const Text, notify: Pointer, data: Pointer) -> i32 = |driver, call| {
        let (names, headers) = (list(names, header_count as usize), list(headers, header_count as usize));
        let headers = Vec::from_iter(names.iter().map(|&name| text(name)).zip(headers.iter().copied()));
        programs::build(driver, program, text(options), &headers, call)
    };
    clLinkProgram(context, count: u32, devices: Handles, options: Text, input_count: u32, inputs: Handles, notify: Pointer, data: Pointer, status: Status) -> Handle =
        |driver, call| made(call(), |program| programs::linked(driver, program, list(inputs, input_count as usize)));
    clGetProgramInfo(program, name: u32, size: usize, value: *mut u8, size_ret: *mut usize) -> i32 = |driver, call| after(call(), || {
        if name == CL_PROGRAM_BINARIES && !value.is_null() {
            let sizes = driver.array(Driver::clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
            let binaries = list(value.cast::<*const u8>(), size / size_of::<usize>());
            binaries.iter().zip(sizes).for_each(|(&binary, size)| programs::exported(program, list(binary, size)));
        }
    });

    clCreateKernel(program, name: Text, status: Status) -> Handle = |_, call| made(call(), |kernel| kernels::add(kernel, &text(name)));
    clCreateKernelsInProgram(program, room: u32, created: *mut Handle, count: *mut u32) -> i32 = |driver, call| after(call(), || {
        let mut count = 0;
        driver.clCreateKernelsInProgram(program, 0, std::ptr::null_mut(), &raw mut count);
        for &kernel in list(created, count.min(room) as usize) {
            kernels::add(kernel, &driver.text(Driver::clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME));
        }
    });
    clCloneKernel(kernel, status: Status) -> Handle = |_, call| made(call(), |clone| kernels::clone(kernel, clone));
    clSetKernelArg(kernel, index: u32, size: usize, value: *const u8) -> i32 = |_, call| after(call(), || {
        kernels::set(kernel, index, if value.is_null() { Given::Size(size) } else { Given::Value(list(value, size)) })
    });
    clSetKernelArgSVMPointer(kernel, index: u32, pointer: Pointer) -> i32 = |_, call| after(call(), || kernels::set(kernel, index, Given::Shared));
    clSetKernelExecInfo(kernel, name: u32, size: usize, value: Pointer) -> i32 = |_, call| after(call(), || {
        if name == CL_KERNEL_EXEC_INFO_SVM_PTRS {
            kernels::follows_pointers(kernel);
        }
    });

    clEnqueueNDRangeKernel(queue, kernel: Handle, dimensions: u32, offset: Sizes, global: Sizes, local: Sizes, count: u32, waits: Handles, event: *mut Handle) -> i32 = |driver, call| {
        let is_sound = (1..=3).contains(&dimensions) && !global.is_null() && waits.is_null() == (count == 0);
        let Some(chosen) = kernels::choose(kernel).filter(|_| is_sound) else { return call() };
        let [offset, global, local] = [offset, global, local].map(|sizes| list(sizes, dimensions as usize));
        let waits = list(waits, count as usize);
        Call { driver, queue, kernel, offset, global, local, waits, event: event.as_mut() }.record(chosen).unwrap_or_else(call)
    };
    clEnqueueTask(queue, kernel: Handle, count: u32, waits: Handles, event: *mut Handle) -> i32 = |driver, call| {
        let Some(chosen) = kernels::choose(kernel).filter(|_| waits.is_null() == (count == 0)) else { return call() };
        let (waits, event) = (list(waits, count as usize), event.as_mut());
        Call { driver, queue, kernel, offset: &[], global: &[1], local: &[1], waits, event }.record(chosen).unwrap_or_else(call)
    };
}
