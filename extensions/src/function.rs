//! Turns each row of the table into a struct of arguments, a way to call it, and a way to wrap it.

use crate::{Argument, Signature};
use std::ffi::c_void;
use std::ptr::NonNull;

/// The arguments of one call of an extension function, in one of its signatures.
pub trait Function: Copy + 'static {
    /// What the function returns besides its error code: `()` or a pointer.
    type Made: Default;
    /// Its name, and the versions that take these arguments.
    const SIGNATURE: Signature;
    /// Its parameters' names, without `errcode_ret`.
    const PARAMETERS: &'static [&'static str];

    /// The arguments for those parameters.
    fn arguments(self) -> impl AsRef<[Argument]>;

    /// Calls the function at `address`. Its error code goes to `code`, unless it fails to give one.
    ///
    /// # Safety
    /// The address is a platform's for this name, in a version that [`Self::SIGNATURE`] covers, and
    /// the pointers among the arguments are valid as the extension demands.
    unsafe fn call(self, address: NonNull<c_void>, code: &mut i32) -> Self::Made;
}

/// What stands between an application and a driver's extension functions.
pub trait Layer {
    /// Handles a call, and gives what it made or its error code.
    fn handle<F: Function>(call: F) -> Result<F::Made, i32>;
}

/// Each block reads `"extension", versions [RANGES] { ROWS }`, and each row
/// `Struct = function(parameters) -> FORM;`. The form is `status` for a function that returns its
/// error code, and `object` for one that stores it through a last parameter, which is left out.
macro_rules! functions {
    ($($extension:literal, versions $versions:tt {
        $($call:ident = $name:ident($($parameter:ident: $type:ty),*) -> $form:ident;)*
    })*) => {
        $($(
            #[doc = concat!("A call of `", stringify!($name), "`, in the versions `", stringify!($versions), "`.")]
            #[derive(Clone, Copy, Default)]
            #[allow(missing_docs)]
            pub struct $call { $(pub $parameter: $type),* }

            #[allow(unsafe_code)]
            impl $crate::Function for $call {
                type Made = functions!(@made $form);
                const SIGNATURE: $crate::Signature =
                    $crate::Signature { name: stringify!($name), extension: $extension, versions: &$versions };
                const PARAMETERS: &'static [&'static str] = &[$(stringify!($parameter)),*];

                fn arguments(self) -> impl AsRef<[$crate::Argument]> {
                    [$($crate::Argument::from(self.$parameter)),*]
                }

                unsafe fn call(self, address: std::ptr::NonNull<c_void>, code: &mut i32) -> Self::Made {
                    type Pointer = functions!(@pointer $form($($type),*));
                    // SAFETY: the caller vouches that the function has this row's type, and for the arguments.
                    unsafe {
                        let function = std::mem::transmute::<*mut c_void, Pointer>(address.as_ptr());
                        functions!(@call $form function($(self.$parameter),*), code)
                    }
                }
            }
        )*)*

        /// Every row.
        pub const SIGNATURES: &[$crate::Signature] = &[$($(<$call as $crate::Function>::SIGNATURE,)*)*];

        /// Every row, with the address of a C function of its type that hands each call to the layer.
        #[allow(unsafe_code)]
        pub fn wrappers<L: $crate::Layer>() -> Vec<($crate::Signature, *mut c_void)> {
            vec![$($((
                <$call as $crate::Function>::SIGNATURE,
                functions!(@wrapper $form $call($($parameter: $type),*)),
            ),)*)*]
        }
    };
    (@made status) => { () };
    (@made object) => { *mut c_void };
    (@pointer status($($type:ty),*)) => { unsafe extern "C" fn($($type),*) -> i32 };
    (@pointer object($($type:ty),*)) => { unsafe extern "C" fn($($type,)* *mut i32) -> *mut c_void };
    (@call status $function:ident($($argument:expr),*), $code:ident) => { *$code = $function($($argument),*) };
    (@call object $function:ident($($argument:expr),*), $code:ident) => { $function($($argument,)* $code) };
    (@wrapper status $call:ident($($parameter:ident: $type:ty),*)) => {{
        extern "C" fn wrapper<L: $crate::Layer>($($parameter: $type),*) -> i32 {
            L::handle($call { $($parameter),* }).err().unwrap_or(opencl_sys::CL_SUCCESS)
        }
        wrapper::<L> as *mut c_void
    }};
    (@wrapper object $call:ident($($parameter:ident: $type:ty),*)) => {{
        unsafe extern "C" fn wrapper<L: $crate::Layer>($($parameter: $type,)* code: *mut i32) -> *mut c_void {
            let outcome = L::handle($call { $($parameter),* });
            // SAFETY: the application vouches for an `errcode_ret` that is not NULL.
            if let Some(code) = unsafe { code.as_mut() } {
                *code = outcome.err().unwrap_or(opencl_sys::CL_SUCCESS);
            }
            outcome.unwrap_or_default()
        }
        wrapper::<L> as *mut c_void
    }};
}

pub(crate) use functions;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CommandCopyBuffer, CommandCopyBufferBefore095, CreateCommandBuffer, wrappers};
    use std::any::Any;

    /// Refuses each call with a code that shows one of its arguments.
    struct Echo;

    impl Layer for Echo {
        fn handle<F: Function>(call: F) -> Result<F::Made, i32> {
            let call: &dyn Any = &call;
            let shown = (call.downcast_ref().map(|copy: &CommandCopyBuffer| copy.size))
                .or(call.downcast_ref().map(|copy: &CommandCopyBufferBefore095| copy.src_offset))
                .or(call.downcast_ref().map(|create: &CreateCommandBuffer| create.num_queues as usize));
            Err(-(shown.unwrap() as i32))
        }
    }

    fn code_of<F: Function>(call: F) -> i32 {
        let (_, address) = wrappers::<Echo>().into_iter().find(|row| row.0 == F::SIGNATURE).unwrap();
        let mut code = 0;
        // SAFETY: the wrapper has the row's type, and follows no pointer but `code`.
        unsafe { call.call(NonNull::new(address).unwrap(), &mut code) };
        code
    }

    #[test]
    fn a_call_reaches_the_layer_through_its_wrapper() {
        assert_eq!(code_of(CommandCopyBuffer { size: 7, ..Default::default() }), -7);
        assert_eq!(code_of(CommandCopyBufferBefore095 { src_offset: 5, ..Default::default() }), -5);
        assert_eq!(code_of(CreateCommandBuffer { num_queues: 3, ..Default::default() }), -3);
    }
}
