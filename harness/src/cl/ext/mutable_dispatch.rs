//! `cl_khr_command_buffer_mutable_dispatch`: changing a recorded launch.

use super::command_buffer::Reference;
use super::flaw::operand;
use super::lent::Lent;
use super::{CommandBuffer, Extension, Flaw, List};
use crate::cl::{Answer, Arg, Ask, CallError, Query, SvmPointer};
use clproof_extensions::{Function, GetMutableCommandInfo, UpdateMutableCommands};
use opencl_sys::{
    CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR, cl_mutable_command_khr, cl_mutable_dispatch_arg_khr,
    cl_mutable_dispatch_config_khr, cl_mutable_dispatch_exec_info_khr,
};
use std::ptr::{from_ref, null, null_mut};
use std::rc::Rc;

/// A `cl_command_buffer_update_type_khr` that the registry gives to nobody.
const UNKNOWN_TYPE: u32 = 0x7fff_0001;

/// The handle of a recorded command. It keeps its command buffer alive, and answers
/// `clGetMutableCommandInfoKHR` through [`Query`].
pub struct MutableCommand {
    handle: cl_mutable_command_khr,
    owner: Rc<Reference>,
}

/// A `cl_mutable_dispatch_config_khr`. An empty list or `None` leaves that part of the launch as it is.
/// The objects and memory of new arguments must outlive the runs.
#[derive(Clone, Default)]
pub struct Update<'u> {
    /// Arguments by their index, as for `clSetKernelArg`.
    pub args: Vec<(u32, Arg<'u>)>,
    /// Arguments by their index, as for `clSetKernelArgSVMPointer`.
    pub svm_args: Vec<(u32, SvmPointer<'u>)>,
    /// Names and values, as for `clSetKernelExecInfo`.
    pub exec_infos: Vec<(u32, Vec<u8>)>,
    /// `work_dim`, up to 3.
    pub dimensions: u32,
    /// `global_work_offset`.
    pub offset: Option<[usize; 3]>,
    /// `global_work_size`.
    pub global: Option<[usize; 3]>,
    /// `local_work_size`.
    pub local: Option<[usize; 3]>,
}

impl MutableCommand {
    pub(super) fn new(handle: cl_mutable_command_khr, owner: &CommandBuffer<'_>) -> Self {
        Self { handle, owner: Rc::clone(&owner.reference) }
    }

    /// A handle that is NULL, for invalid calls.
    #[doc(hidden)]
    pub fn null(owner: &CommandBuffer<'_>) -> Self {
        Self::new(null_mut(), owner)
    }
}

impl Query for MutableCommand {
    fn ask(&self, param_name: u32, ask: Ask) -> Answer {
        let command = self.handle;
        match Extension::of::<GetMutableCommandInfo>(&self.owner.device) {
            // SAFETY: the handle is NULL, or lives as long as its owner.
            Ok(extension) => unsafe {
                extension.ask(ask, |param_value_size, param_value, param_value_size_ret| {
                    GetMutableCommandInfo {
                        command,
                        param_name,
                        param_value_size,
                        param_value,
                        param_value_size_ret,
                    }
                })
            },
            Err(error) => Answer::of(GetMutableCommandInfo::SIGNATURE.name, ask, |_, _, _| Err(error)),
        }
    }
}

/// The arrays that one config points to.
struct Lists {
    args: Vec<cl_mutable_dispatch_arg_khr>,
    svm_args: Vec<cl_mutable_dispatch_arg_khr>,
    exec_infos: Vec<cl_mutable_dispatch_exec_info_khr>,
}

impl Lists {
    fn of(update: &Update<'_>, lent: &Lent) -> Self {
        let arg = |&(arg_index, ref arg): &(u32, Arg<'_>)| {
            let (arg_size, value) = arg.size_and_value();
            // SAFETY: a value that is not NULL has that size, and lies in `arg` or in an object that it borrows.
            let bytes = (!value.is_null())
                .then(|| unsafe { std::slice::from_raw_parts(value.cast::<u8>(), arg_size) });
            let arg_value = bytes.map_or(null(), |bytes| lent.array(bytes).cast());
            cl_mutable_dispatch_arg_khr { arg_index, arg_size, arg_value }
        };
        let svm_arg = |&(arg_index, pointer): &(u32, SvmPointer<'_>)| cl_mutable_dispatch_arg_khr {
            arg_index,
            arg_size: 0,
            arg_value: pointer.spanning(0),
        };
        let exec_info = |(name, value): &(u32, Vec<u8>)| cl_mutable_dispatch_exec_info_khr {
            param_name: *name,
            param_value_size: value.len(),
            param_value: lent.array(value).cast(),
        };
        Self {
            args: update.args.iter().map(arg).collect(),
            svm_args: update.svm_args.iter().map(svm_arg).collect(),
            exec_infos: update.exec_infos.iter().map(exec_info).collect(),
        }
    }
}

impl CommandBuffer<'_> {
    /// One call of `clUpdateMutableCommandsKHR`. The values that it was given are zeroed when it returns.
    pub fn update(
        &self,
        updates: &[(&MutableCommand, Update<'_>)],
        flaw: Option<Flaw>,
    ) -> Result<(), CallError> {
        let Reference { handle, device, lent, .. } = &*self.reference;
        let extension = Extension::of::<UpdateMutableCommands>(device)?;
        let lists: Vec<_> = updates.iter().map(|(_, update)| Lists::of(update, lent)).collect();
        let config = |((command, update), lists): (&(&MutableCommand, Update<'_>), &Lists)| {
            assert!(update.dimensions <= 3, "the sizes have three dimensions");
            let sizes = |sizes: Option<[usize; 3]>| sizes.map_or(null(), |sizes| lent.array(&sizes));
            let (num_args, arg_list) = List::Args.pass(&lists.args, flaw);
            let (num_svm_args, arg_svm_list) = List::SvmArgs.pass(&lists.svm_args, flaw);
            let (num_exec_infos, exec_info_list) = List::ExecInfos.pass(&lists.exec_infos, flaw);
            cl_mutable_dispatch_config_khr {
                command: operand(command.handle, flaw),
                num_args,
                num_svm_args,
                num_exec_infos,
                work_dim: update.dimensions,
                arg_list,
                arg_svm_list,
                exec_info_list,
                global_work_offset: sizes(update.offset),
                global_work_size: sizes(update.global),
                local_work_size: sizes(update.local),
            }
        };
        let configs: Vec<_> = updates.iter().zip(&lists).map(config).collect();
        let pointers = configs.iter().map(|config| from_ref(config).cast_mut().cast());
        let pointers = List::Configs.handles(pointers, flaw);
        let mut types = vec![CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR; configs.len()];
        if let Some(last) = types.last_mut().filter(|_| flaw == Some(Flaw::UnknownEntry(List::ConfigTypes))) {
            *last = UNKNOWN_TYPE;
        }
        let (num_configs, list) = List::Configs.pass(&pointers, flaw);
        let call = UpdateMutableCommands {
            command_buffer: *handle,
            num_configs,
            config_types: List::ConfigTypes.pass(&types, flaw).1,
            configs: list.cast_mut().cast(),
        };
        // SAFETY: each handle is live or NULL, and each count is within a list that outlives the call.
        let updated = unsafe { extension.call(call) };
        lent.take_back();
        updated
    }
}
