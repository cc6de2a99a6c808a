//! A call's arguments, and what each of them points to, for `--trace` and the journal.

use super::any_call::all_parameters_of;
use super::names::{DEVICE_TYPES, MAP_FLAGS, MEMORY_FLAGS, MIGRATION_FLAGS, Names, QUEUE_PROPERTIES};
use clproof_extensions::Argument;

pub(crate) const WORD: usize = size_of::<usize>();

/// What a parameter takes.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Plain,
    Enumeration,
    Bits(&'static Names),
    Text,
    /// Sizes, as many as this parameter says.
    Sizes(&'static str),
    ThreeSizes,
    /// Handles, as many as this parameter says.
    Handles(&'static str),
    /// A value with as many bytes as this parameter says.
    Bytes(&'static str),
    ImageFormat,
    /// So many bytes.
    Struct(usize),
    /// A list of properties, which ends with a zero.
    Properties,
    /// Pointers to strings or binaries, as many as this parameter says.
    Strings(&'static str),
    /// Room for the call to fill: as many items as this parameter says, or one, of so many bytes each.
    Output(Option<&'static str>, usize),
    /// The host's memory, which the driver may go on using after the call.
    Memory,
}

/// The form of a pointer. A number has one only if it has a name.
pub(super) fn form(call: &str, parameter: &str) -> Form {
    match (call, parameter) {
        ("clEnqueueSVMMap", "flags") | (_, "map_flags") => Form::Bits(&MAP_FLAGS),
        ("clEnqueueMigrateMemObjects" | "clEnqueueSVMMigrateMem", "flags") => Form::Bits(&MIGRATION_FLAGS),
        ("clCreateCommandQueue" | "clSetCommandQueueProperty", "properties") => Form::Bits(&QUEUE_PROPERTIES),
        (_, "flags") => Form::Bits(&MEMORY_FLAGS),
        (_, "device_type") => Form::Bits(&DEVICE_TYPES),
        (_, "param_name" | "addressing_mode" | "filter_mode" | "buffer_create_type" | "image_type") => {
            Form::Enumeration
        }
        (_, "options" | "kernel_name" | "kernel_names" | "func_name") => Form::Text,
        (_, "global_work_offset" | "global_work_size" | "local_work_size") => Form::Sizes("work_dim"),
        (_, "origin" | "src_origin" | "dst_origin" | "buffer_origin" | "host_origin" | "region") => {
            Form::ThreeSizes
        }
        (_, "event_wait_list") => Form::Handles("num_events_in_wait_list"),
        (_, "event_list") => Form::Handles("num_events"),
        (_, "mem_objects") => Form::Handles("num_mem_objects"),
        (_, "input_programs") => Form::Handles("num_input_programs"),
        ("clCreateContext", "devices") | (_, "device_list") => Form::Handles("num_devices"),
        ("clSetKernelArg", "arg_value") => Form::Bytes("arg_size"),
        (_, "pattern") => Form::Bytes("pattern_size"),
        (_, "image_format") => Form::ImageFormat,
        (_, "image_desc") => Form::Struct(size_of::<opencl_sys::cl_image_desc>()),
        (_, "buffer_create_info") => Form::Struct(2 * WORD),
        (_, "fill_color") => Form::Struct(16),
        (_, "properties" | "sampler_properties") => Form::Properties,
        (_, "il") => Form::Bytes("length"),
        (_, "input_value") => Form::Bytes("input_value_size"),
        (_, "spec_value") => Form::Bytes("spec_size"),
        (_, "input_headers") => Form::Handles("num_input_headers"),
        (_, "mem_list") => Form::Handles("num_mem_objects"),
        (_, "svm_pointers") => Form::Handles("num_svm_pointers"),
        (_, "args_mem_loc") => Form::Handles("num_mem_objects"),
        (_, "sizes") => Form::Sizes("num_svm_pointers"),
        ("clCreateProgramWithSource", "lengths") => Form::Sizes("count"),
        (_, "lengths") => Form::Sizes("num_devices"),
        (_, "strings") => Form::Strings("count"),
        (_, "binaries") => Form::Strings("num_devices"),
        (_, "header_include_names") => Form::Strings("num_input_headers"),
        ("clSetKernelExecInfo", "param_value") => Form::Bytes("param_value_size"),
        (_, "param_value") => Form::Output(Some("param_value_size"), 1),
        (_, "devices" | "platforms") => Form::Output(Some("num_entries"), WORD),
        (_, "image_formats") => Form::Output(Some("num_entries"), 8),
        (_, "out_devices") => Form::Output(Some("num_devices"), WORD),
        (_, "binary_status") => Form::Output(Some("num_devices"), 4),
        (_, "kernels") => Form::Output(Some("num_kernels"), WORD),
        (_, "suggested_local_work_size") => Form::Output(Some("work_dim"), WORD),
        (_, "param_value_size_ret" | "image_row_pitch" | "image_slice_pitch") => Form::Output(None, WORD),
        (_, "event") if call.starts_with("clEnqueue") => Form::Output(None, WORD),
        (_, "device_timestamp" | "host_timestamp") => Form::Output(None, 8),
        (_, "old_properties") => Form::Output(None, 8),
        (_, "errcode_ret") => Form::Output(None, 4),
        (_, count) if count.starts_with("num_") => Form::Output(None, 4),
        (_, "host_ptr" | "ptr" | "src_ptr" | "dst_ptr" | "svm_ptr" | "args") => Form::Memory,
        _ => Form::Plain,
    }
}

/// The parameters of an entry point. Those that have no error code have no row in the table of entry points.
fn parameters(call: &str) -> Vec<&'static str> {
    match call {
        "clSVMAlloc" => vec!["context", "flags", "size", "alignment"],
        "clSVMFree" => vec!["context", "svm_pointer"],
        "clGetExtensionFunctionAddressForPlatform" => vec!["platform", "func_name"],
        _ => all_parameters_of(call),
    }
}

pub(super) struct Call {
    pub name: &'static str,
    /// Those of its parameters.
    pub names: Vec<&'static str>,
    pub arguments: Vec<Argument>,
}

impl Call {
    pub fn new(name: &'static str, names: Option<&[&'static str]>) -> Self {
        Self { name, names: names.map_or_else(|| parameters(name), <[_]>::to_vec), arguments: Vec::new() }
    }

    pub fn get(&self, parameter: &str) -> Option<Argument> {
        self.arguments.get(self.names.iter().position(|name| *name == parameter)?).copied()
    }

    pub fn number(&self, parameter: &str) -> Option<usize> {
        let Argument::Number(number) = self.get(parameter)? else { return None };
        number.try_into().ok()
    }

    pub fn address(&self, parameter: &str) -> Option<usize> {
        let Argument::Address(address) = self.get(parameter)? else { return None };
        Some(address)
    }

    pub fn output<const BYTES: usize>(&self, parameter: &str) -> Option<[u8; BYTES]> {
        read(self.address(parameter)?, BYTES)?.try_into().ok()
    }
}

/// Tests make invalid calls, so memory is read through the kernel, where a bad address is only an error.
pub(super) fn read(address: usize, length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    (address != 0 && crate::host::system::read_own_memory(address, &mut bytes)).then_some(bytes)
}
