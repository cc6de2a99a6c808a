//! `cl_khr_suggested_local_work_size`.

use super::Extension;
use crate::cl::{CallError, Kernel, Queue};
use clproof_extensions::GetKernelSuggestedLocalWorkSize;

impl Queue<'_> {
    /// `clGetKernelSuggestedLocalWorkSizeKHR`.
    pub fn suggested_local_size_khr(
        &self,
        kernel: &Kernel,
        global: &[usize],
    ) -> Result<Vec<usize>, CallError> {
        let extension = Extension::of::<GetKernelSuggestedLocalWorkSize>(&kernel.device)?;
        let mut local = vec![0; global.len()];
        let call = GetKernelSuggestedLocalWorkSize {
            command_queue: self.handle(),
            kernel: kernel.kernel.get(),
            work_dim: global.len() as u32,
            global_work_size: global.as_ptr(),
            suggested_local_work_size: local.as_mut_ptr(),
            ..Default::default()
        };
        // SAFETY: the objects are live, and both arrays have `work_dim` entries.
        unsafe { extension.call(call) }.map(|()| local)
    }
}
