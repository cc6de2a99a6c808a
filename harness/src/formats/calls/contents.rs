//! Which objects' contents a command may change, so that a program keeps the commands that made its data.

use super::steps::Call;
use std::collections::{BTreeSet, HashMap};

/// The parameters through which a command writes, unless it is a read.
const WRITTEN: [&str; 7] = ["buffer", "image", "dst_buffer", "dst_image", "memobj", "svm_ptr", "dst_ptr"];

/// Objects are named by the steps that made them.
#[derive(Default)]
pub(super) struct Contents {
    /// For an object that has no bytes of its own, as a sub-buffer or a mapping, the one that has them.
    owners: HashMap<usize, usize>,
    /// For each kernel, the objects in each of its arguments.
    arguments: HashMap<usize, HashMap<Option<u64>, BTreeSet<usize>>>,
    /// For each queue, the commands that the host has not waited for.
    pending: HashMap<usize, BTreeSet<usize>>,
}

impl Contents {
    pub fn owner(&self, object: usize) -> usize {
        self.owners.get(&object).copied().unwrap_or(object)
    }

    /// Takes in a call that succeeded. `uses` gives the objects in one of its parameters. Gives the owners of
    /// what it may write, and the commands that it waits for.
    pub fn follow(
        &mut self,
        step: usize,
        call: &Call<'_>,
        uses: impl Fn(&str) -> BTreeSet<usize>,
    ) -> BTreeSet<usize> {
        let first = |parameter| uses(parameter).first().copied();
        let is_lent = call.number("flags").is_some_and(|flags| flags & opencl_sys::CL_MEM_USE_HOST_PTR != 0);
        let owner = match call.name {
            "clCreateSubBuffer" | "clEnqueueMapBuffer" => first("buffer"),
            "clEnqueueMapImage" => first("image"),
            _ => first("image_desc").or(first("host_ptr").filter(|_| is_lent)),
        };
        self.owners.extend(owner.map(|owner| (step, self.owner(owner))));

        let mut written = BTreeSet::new();
        match (call.name, first("kernel").or(first("source_kernel"))) {
            ("clCloneKernel", Some(kernel)) => {
                self.arguments.insert(step, self.arguments.get(&kernel).cloned().unwrap_or_default());
            }
            ("clSetKernelArg" | "clSetKernelArgSVMPointer" | "clSetKernelExecInfo", Some(kernel)) => {
                let objects = &uses("arg_value") | &uses("param_value");
                self.arguments.entry(kernel).or_default().insert(call.number("arg_index"), objects);
            }
            ("clEnqueueNDRangeKernel" | "clEnqueueTask", Some(kernel)) => {
                written.extend(self.arguments.get(&kernel).into_iter().flat_map(HashMap::values).flatten());
            }
            (name, _) if name.starts_with("clEnqueueRead") => written = uses("ptr"),
            (name, _) if name.starts_with("clEnqueue") => written.extend(WRITTEN.into_iter().flat_map(&uses)),
            ("clWaitForEvents", _) => return uses("event_list"),
            _ => {}
        }
        let mut all = BTreeSet::from_iter(written.into_iter().map(|object| self.owner(object)));
        if let Some(queue) = first("command_queue") {
            let pending = self.pending.entry(queue).or_default();
            let mut blocking = call.arguments.iter().filter(|(name, _)| name.starts_with("blocking"));
            if call.name == "clFinish" || blocking.any(|(name, _)| call.number(name) != Some(0)) {
                all.append(pending);
            } else if call.name.starts_with("clEnqueue") {
                pending.insert(step);
            }
        }
        all
    }
}
