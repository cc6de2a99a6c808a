//! `cl_ext_buffer_device_address`: buffers that kernels can reach through plain addresses.

use super::Extension;
use crate::cl::call::create;
use crate::cl::{Buffer, CallError, Kernel, Svm};
use clproof_extensions::SetKernelArgDevicePointer;
use opencl_sys::{CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_MEM_USE_HOST_PTR, CL_TRUE};

impl Buffer {
    /// The properties of a buffer that has a fixed address on the device.
    pub const WITH_DEVICE_ADDRESS: &'static [u64] = &[CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE as u64];
}

impl Kernel {
    /// `clSetKernelArgDevicePointerEXT`. Any address is valid until a kernel follows it.
    pub fn set_device_address_arg(&self, index: u32, address: u64) -> Result<(), CallError> {
        let call =
            SetKernelArgDevicePointer { kernel: self.kernel.get(), arg_index: index, arg_value: address };
        // SAFETY: the kernel is live, and the call only keeps the address.
        unsafe { Extension::of::<SetKernelArgDevicePointer>(&self.device)?.call(call) }
    }

    /// The same call with a NULL kernel.
    #[doc(hidden)]
    pub fn set_device_address_arg_of_null(&self) -> Result<(), CallError> {
        // SAFETY: the extension gives an error for a kernel that is not valid.
        unsafe {
            Extension::of::<SetKernelArgDevicePointer>(&self.device)?
                .call(SetKernelArgDevicePointer::default())
        }
    }
}

impl Svm<'_> {
    /// As [`as_buffer`](Self::as_buffer), for a buffer with a device address.
    pub fn as_addressed_buffer<T>(&self, body: impl FnOnce(&Buffer) -> T) -> Result<T, CallError> {
        let (context, properties) =
            (self.context.context.get(), [Buffer::WITH_DEVICE_ADDRESS, &[0]].concat());
        let mem = create!(clCreateBufferWithProperties(
            context,
            properties.as_ptr(),
            CL_MEM_USE_HOST_PTR,
            self.size,
            self.pointer
        ))?;
        Ok(body(&Buffer::holding(mem, 0, self.size, None)))
    }
}
