//! Each relation takes the most that fits, and refuses one step more. Tests that need objects use PoCL.

use super::entry_points::*;
use super::*;
use crate::cl::{Platform, Query, take_release_errors};
use opencl_sys::*;
use proptest::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use value::WORD;

/// A typed call, whose arguments are whatever converts to a [`Value`].
macro_rules! args {
    ($name:ident { $($parameter:ident: $value:expr),* $(,)? }) => {{
        let mut call = $name::default();
        $(call.$parameter = $value.into();)*
        call
    }};
}

macro_rules! list {
    ($($entry:expr),*) => { Value::list(vec![$($entry.into()),*]) };
}

fn memory(size: usize) -> Value {
    Value::bytes(&vec![0; size])
}

fn ints(ints: &[u32]) -> Value {
    Value::bytes(bytemuck::cast_slice(ints))
}

fn longs(longs: &[u64]) -> Value {
    Value::bytes(bytemuck::cast_slice(longs))
}

/// Why the call would not be made, if so. It is not made either way.
fn refusal<E: EntryPoint>(call: E) -> Option<String> {
    let values = call.into_values();
    let checked =
        catch_unwind(AssertUnwindSafe(|| drop(Arguments::checked(E::NAME, &values, Outputs::Given))));
    checked.err().map(|panic| crate::text::panic_text(&*panic))
}

#[track_caller]
fn accepts(call: impl EntryPoint) {
    assert_eq!(refusal(call), None);
}

#[track_caller]
fn refuses(call: impl EntryPoint, words: &str) {
    let refusal = refusal(call);
    assert!(refusal.as_ref().is_some_and(|why| why.contains(words)), "{refusal:?}");
}

/// The call is accepted with memory of `size` bytes, and refused with a byte less.
#[track_caller]
fn needs<E: EntryPoint>(size: usize, call: impl Fn(Value) -> E) {
    accepts(call(memory(size)));
    refuses(call(memory(size - 1)), &format!("has {} bytes, and the driver may use {size}", size - 1));
}

fn pocl() -> Context {
    // One thread starts the drivers, while the others wait.
    static PLATFORM: LazyLock<usize> = LazyLock::new(|| {
        let is_pocl = |platform: &Platform| platform.string(CL_PLATFORM_NAME).unwrap().contains("Portable");
        let platforms = Platform::all().unwrap();
        let at = platforms.iter().position(is_pocl).expect("PoCL is installed");
        platforms[at].devices(CL_DEVICE_TYPE_ALL).map(|_| at).unwrap()
    });
    let at = *PLATFORM;
    Context::new(Platform::all().unwrap()[at].devices(CL_DEVICE_TYPE_ALL).unwrap()[0]).unwrap()
}

fn made(context: &Context, call: impl EntryPoint) -> Value {
    context.invoke(call, Outputs::Given).unwrap().unwrap()
}

fn host_memory(value: &Value) -> &crate::cl::HostMemory {
    let Content::Memory(memory, _) = &value.0 else { panic!("it is no memory") };
    memory
}

#[test]
fn null_goes_with_any_size() {
    for row in ROWS {
        Arguments::checked(row.name, &[], Outputs::Given);
    }
    accepts(args!(clEnqueueReadBuffer { size: usize::MAX, num_events_in_wait_list: 9 }));
}

#[test]
fn a_refused_call_does_not_reach_the_driver() {
    let (context, ptr) = (pocl(), memory(16));
    let (queue, buffer) = (Value::queue(&context).unwrap(), context.buffer_from(0, &[1; 64]).unwrap());
    let call =
        args!(clEnqueueReadBuffer { command_queue: queue, buffer: buffer, size: 17, ptr: ptr.clone() });
    assert!(catch_unwind(AssertUnwindSafe(|| context.invoke(call.clone(), Outputs::Given))).is_err());
    assert_eq!(host_memory(&ptr).read(0..16), [0; 16]);
    context.invoke(clEnqueueReadBuffer { size: 16.into(), ..call }, Outputs::Given).unwrap();
    assert_eq!(host_memory(&ptr).read(0..16), [1; 16]);
}

#[test]
fn sizes_and_counts_fit_their_memory() {
    needs(16, |ptr| args!(clEnqueueWriteBuffer { size: 16, ptr: ptr }));
    needs(16, |ptr| args!(clGetDeviceInfo { param_value_size: 16, param_value: ptr }));
    needs(WORD, |ptr| args!(clGetDeviceInfo { param_value_size_ret: ptr }));
    needs(3 * WORD, |ptr| args!(clGetPlatformIDs { num_entries: 3, platforms: ptr }));
    needs(24, |ptr| args!(clGetSupportedImageFormats { num_entries: 3, image_formats: ptr }));
    needs(2 * WORD, |ptr| args!(clEnqueueNDRangeKernel { work_dim: 2, local_work_size: ptr }));
    needs(3 * WORD, |ptr| args!(clEnqueueCopyImage { region: ptr }));
    needs(2 * WORD, |ptr| args!(clWaitForEvents { num_events: 2, event_list: ptr }));
    refuses(args!(clEnqueueReadBuffer { size: -1, ptr: memory(16) }), "ptr has 16 bytes");
    refuses(
        args!(clGetPlatformIDs { num_entries: usize::MAX / WORD + 2, platforms: memory(16) }),
        "16 bytes",
    );
}

#[test]
fn nothing_passes_for_another_kind() {
    let context = pocl();
    let buffer = || context.buffer(0, 4).unwrap();
    refuses(args!(clFinish { command_queue: 0x1000 }), "kind Queue");
    refuses(args!(clFinish { command_queue: memory(64) }), "kind Queue");
    refuses(args!(clFinish { command_queue: buffer() }), "kind Queue");
    refuses(args!(clEnqueueReadBuffer { ptr: buffer() }), "ptr takes memory");
    refuses(args!(clEnqueueReadBuffer { ptr: 0x1000 }), "ptr takes memory");
    refuses(args!(clEnqueueReadBuffer { size: memory(4) }), "size takes a number");
    refuses(args!(clSetEventCallback { pfn_notify: memory(4) }), "takes a function");
    refuses(args!(clSetEventCallback { user_data: 1 }), "takes an object or memory");

    let migrate = |list: Value| args!(clEnqueueMigrateMemObjects { num_mem_objects: 2, mem_objects: list });
    accepts(migrate(list![buffer(), 0, 0x1000]));
    refuses(migrate(list![buffer(), 0x1000]), "kind Mem");
    refuses(migrate(list![buffer(), *context.device()]), "kind Mem");
    refuses(migrate(Value::bytes(&[1; 16])), "kind Mem");
}

#[test]
fn a_list_is_judged_by_what_a_call_has_written_there() {
    let list = list![0];
    host_memory(&list).write(0, &[1]);
    refuses(args!(clWaitForEvents { num_events: 1, event_list: list }), "kind Event");
    refuses(args!(clEnqueueReadBuffer { size: 1, ptr: list![memory(1)] }), "cannot be a list of pointers");
}

#[test]
fn strings_end_within_their_memory() {
    let (ended, open) = (|| Value::bytes(b"abc\0"), || Value::bytes(b"abc"));
    accepts(args!(clCreateKernel { kernel_name: ended() }));
    refuses(args!(clCreateKernel { kernel_name: open() }), "no terminator");
    let headers =
        |names: Value| args!(clCompileProgram { num_input_headers: 2, header_include_names: names });
    accepts(headers(list![ended(), ended()]));
    refuses(headers(list![ended(), open()]), "no terminator");

    let source = |lengths: Value| {
        args!(clCreateProgramWithSource { count: 2, strings: list![ended(), open()], lengths: lengths })
    };
    accepts(source(list![0, 3]));
    refuses(source(list![0, 4]), "strings has 3 bytes");
    refuses(source(list![4, 0]), "no terminator");
    refuses(source(Value::default()), "no terminator");
    needs(9, |ptr| {
        args!(clCreateProgramWithBinary { num_devices: 1, lengths: list![9], binaries: list![ptr] })
    });
}

#[test]
fn properties_end_within_their_memory() {
    let queue = |list: &[u64]| args!(clCreateCommandQueueWithProperties { properties: longs(list) });
    accepts(queue(&[CL_QUEUE_PROPERTIES.into(), 0, 0]));
    refuses(queue(&[CL_QUEUE_PROPERTIES.into(), 0]), "no terminator");
    refuses(args!(clCreatePipe { properties: memory(0) }), "no terminator");

    let partition = |list: Value| args!(clCreateSubDevices { properties: list });
    let (equally, by_counts) = (CL_DEVICE_PARTITION_EQUALLY as usize, CL_DEVICE_PARTITION_BY_COUNTS as usize);
    accepts(partition(list![equally, 0, 0]));
    refuses(partition(list![equally, 0]), "no terminator");
    accepts(partition(list![by_counts, 1, 0, 0]));
    refuses(partition(list![by_counts, 1, 0]), "no terminator");
    accepts(partition(list![CL_DEVICE_PARTITION_BY_NAMES_EXT, 1, 0, -1, 0]));
    refuses(partition(list![CL_DEVICE_PARTITION_BY_NAMES_EXT, 1, 0, 0]), "no terminator");
}

#[test]
fn no_property_makes_an_address_of_a_number() {
    let context = |list: Value| args!(clCreateContext { properties: list });
    accepts(context(list![CL_CONTEXT_PLATFORM as usize, pocl().device().platform(), 0x0fff, 1, 0]));
    refuses(context(list![CL_CONTEXT_PLATFORM as usize, 0x1000, 0]), "kind Platform");
    // `CL_GL_CONTEXT_KHR`, and `CL_MEM_DEVICE_HANDLE_LIST_KHR`.
    refuses(context(list![0x2008, 0x1000, 0]), "as an address");
    refuses(
        args!(clCreateBufferWithProperties { properties: longs(&[0x2051, 0x1000, 0, 0]) }),
        "as an address",
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_rectangle_needs_its_last_byte(
        origin in prop::array::uniform3(0..4usize),
        region in prop::array::uniform3(1..5usize),
        gaps in prop::array::uniform2(prop::option::of(0..4usize)),
    ) {
        let row = region[0] + gaps[0].unwrap_or(0);
        let slice = row * (region[1] + gaps[1].unwrap_or(0));
        let [x, y, z] = [0, 1, 2].map(|axis| origin[axis] + region[axis] - 1);
        needs(z * slice + y * row + x + 1, |ptr| args!(clEnqueueReadBufferRect {
            host_origin: list![origin[0], origin[1], origin[2]],
            region: list![region[0], region[1], region[2]],
            host_row_pitch: gaps[0].map_or(0, |_| row),
            host_slice_pitch: gaps[1].map_or(0, |_| slice),
            ptr: ptr,
        }));
    }
}

#[test]
fn a_rectangle_does_not_wrap_around() {
    let (region, pitch) = (list![1, 3, 1], usize::MAX / 2 + 1);
    let call = args!(clEnqueueWriteBufferRect { region: region, host_row_pitch: pitch, ptr: memory(64) });
    refuses(call, &format!("may use {}", usize::MAX));
}

/// A `cl_image_desc` of 4 by 3 by 2 elements or 5 layers.
fn description(kind: u32, object: impl Into<Value>) -> Value {
    let mut words: Vec<Value> = [kind as usize, 4, 3, 2, 5].map(Value::from).into();
    words.resize(size_of::<cl_image_desc>() / WORD - 1, Value::default());
    words.push(object.into());
    Value::list(words)
}

#[test]
fn a_new_image_needs_all_its_elements() {
    let format = || ints(&[CL_RG, CL_UNORM_INT8]);
    let create = |format: Value, description: Value, ptr: Value| {
        args!(clCreateImage { image_format: format, image_desc: description, host_ptr: ptr })
    };
    for (kind, elements) in [
        (CL_MEM_OBJECT_IMAGE1D, 4),
        (CL_MEM_OBJECT_IMAGE1D_ARRAY, 4 * 5),
        (CL_MEM_OBJECT_IMAGE2D, 4 * 3),
        (CL_MEM_OBJECT_IMAGE2D_ARRAY, 4 * 3 * 5),
        (CL_MEM_OBJECT_IMAGE3D, 4 * 3 * 2),
    ] {
        needs(2 * elements, |ptr| create(format(), description(kind, 0), ptr));
    }
    needs(16 * 4, |ptr| create(ints(&[0x0fff, 0x0fff]), description(CL_MEM_OBJECT_IMAGE1D, 0), ptr));
    refuses(create(format(), description(CL_MEM_OBJECT_IMAGE1D_BUFFER, 0x1000), 0.into()), "kind Mem");
    let pitched = args!(clCreateImage3D {
        image_format: format(),
        image_width: 4,
        image_height: 3,
        image_depth: 2,
        image_row_pitch: 10
    });
    needs(60, |host_ptr| clCreateImage3D { host_ptr, ..pitched.clone() });
    needs(80, |host_ptr| clCreateImage3D { host_ptr, image_slice_pitch: 40.into(), ..pitched.clone() });
}

#[test]
fn a_region_of_an_image_is_measured_in_its_elements() {
    let context = pocl();
    let read = |kind| {
        let (own, format) = (Value::context(&context).unwrap(), ints(&[CL_RGBA, CL_UNORM_INT8]));
        let create =
            args!(clCreateImage { context: own, image_format: format, image_desc: description(kind, 0) });
        args!(clEnqueueReadImage { image: made(&context, create), region: list![4, 3, 1] })
    };
    let (flat, layers) = (read(CL_MEM_OBJECT_IMAGE2D), read(CL_MEM_OBJECT_IMAGE1D_ARRAY));
    needs(48, |ptr| clEnqueueReadImage { ptr, ..flat.clone() });
    needs(56, |ptr| clEnqueueReadImage { ptr, row_pitch: 20.into(), ..flat.clone() });
    needs(216, |ptr| clEnqueueReadImage { ptr, slice_pitch: 100.into(), ..layers.clone() });
}

#[test]
fn shared_memory_has_a_size_and_one_owner() {
    let context = pocl();
    let svm = || Value::svm(&context, 16).unwrap();
    accepts(args!(clEnqueueSVMMemcpy { dst_ptr: svm(), src_ptr: memory(17), size: 16 }));
    refuses(args!(clEnqueueSVMMemcpy { dst_ptr: svm(), src_ptr: memory(17), size: 17 }), "dst_ptr has 16");
    let migrate =
        args!(clEnqueueSVMMigrateMem { num_svm_pointers: 1, svm_pointers: list![svm()], sizes: list![17] });
    refuses(migrate, "svm_pointers has 16");
    let free = args!(clEnqueueSVMFree { num_svm_pointers: 1, svm_pointers: list![svm()] });
    accepts(clEnqueueSVMFree { pfn_free_func: Value::function(), ..free.clone() });
    refuses(free, "freed twice");
}

#[test]
fn a_native_kernel_has_its_places_in_its_arguments() {
    let own = memory(WORD);
    let launch = |size: usize, place: Value| {
        args!(clEnqueueNativeKernel {
            args: own.clone(),
            cb_args: size,
            num_mem_objects: 1,
            args_mem_loc: list![place]
        })
    };
    accepts(launch(WORD, own.clone()));
    for call in [launch(WORD - 1, own.clone()), launch(WORD, memory(WORD)), launch(WORD, 0.into())] {
        refuses(call, "must point into args");
    }
}

#[test]
fn kernels_and_binaries_take_no_number_for_an_address() {
    let context = pocl();
    let source = "kernel void k(global int *p, sampler_t s, long n) {}";
    let program = context.build(source, "-cl-kernel-arg-info").unwrap();
    let kernel = Value::from(program.kernel("k").unwrap());
    let set = |index: u32, value: Value| {
        args!(clSetKernelArg { kernel: kernel.clone(), arg_index: index, arg_size: WORD, arg_value: value })
    };
    refuses(set(0, list![0x1000]), "taken for a handle");
    refuses(set(1, list![0x1000]), "taken for a handle");
    accepts(set(2, list![0x1000]));

    let buffer = context.buffer(0, 4).unwrap();
    context.invoke(set(0, list![buffer.retain().unwrap()]), Outputs::Given).unwrap();
    let while_set = buffer.scalar::<u32>(CL_MEM_REFERENCE_COUNT).unwrap();
    drop(kernel);
    assert!(
        buffer.scalar::<u32>(CL_MEM_REFERENCE_COUNT).unwrap() < while_set,
        "the kernel keeps its argument"
    );

    let binaries = |place: Value| {
        args!(clGetProgramInfo {
            program: program.retain().unwrap(),
            param_name: CL_PROGRAM_BINARIES,
            param_value_size: WORD,
            param_value: list![place],
        })
    };
    needs(program.binary().unwrap().len(), binaries);
    refuses(binaries(0x1000.into()), "takes memory");
}

#[test]
fn lent_memory_lives_as_long_as_its_buffer() {
    let (context, host) = (pocl(), memory(64));
    let allocation = Arc::downgrade(&host_memory(&host).share());
    let own = Value::context(&context).unwrap();
    let create = args!(clCreateBuffer { context: own, flags: CL_MEM_USE_HOST_PTR, size: 64, host_ptr: host });
    let buffer = made(&context, create);
    assert_eq!(allocation.strong_count(), 1);
    drop(buffer);
    assert_eq!(allocation.strong_count(), 0);
}

#[test]
fn a_release_leaves_the_value_its_own_reference() {
    let context = pocl();
    let buffer = context.buffer(0, 4).unwrap();
    let value = Value::from(buffer.retain().unwrap());
    let counts =
        ["clReleaseMemObject", "clRetainMemObject", "clReleaseMemObject", "clReleaseMemObject"].map(|name| {
            context.call(name, &[("memobj", value.clone())], Outputs::Given).unwrap();
            buffer.scalar::<u32>(CL_MEM_REFERENCE_COUNT).unwrap()
        });
    assert_eq!(counts, [2, 3, 2, 2]);
    drop((value, buffer));
    assert_eq!(take_release_errors(), [""; 0]);
}

#[test]
fn a_command_of_another_queue_ends_before_its_memory_can() {
    let context = pocl();
    let own = Value::context(&context).unwrap();
    let queue = made(&context, args!(clCreateCommandQueue { context: own, device: *context.device() }));
    let (gate, ptr) = (context.user_event().unwrap(), memory(4));
    let read = args!(clEnqueueReadBuffer {
        command_queue: queue.clone(),
        buffer: context.buffer_from(0, &[1; 4]).unwrap(),
        size: 4,
        ptr: ptr.clone(),
        num_events_in_wait_list: 1,
        event_wait_list: list![gate.retain().unwrap()],
    });
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            gate.complete().unwrap();
        });
        context.invoke(read, Outputs::Given).unwrap();
        assert_eq!(host_memory(&ptr).read(0..4), [1; 4]);
    });
}
