//! An argument or a result of any OpenCL function, without its C type.

/// What a trace of calls can say of a value before it looks at the parameter's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    /// An integer, an enumeration or a bit field.
    Number(i128),
    /// A pointer or a handle.
    Address(usize),
    /// A callback that is not NULL.
    Callback,
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Argument {
            fn from(number: $type) -> Self {
                Self::Number(number as i128)
            }
        }
    )*};
}

numbers!(i32, u32, u64, usize);

impl<T> From<*const T> for Argument {
    fn from(pointer: *const T) -> Self {
        Self::Address(pointer.expose_provenance())
    }
}

impl<T> From<*mut T> for Argument {
    fn from(pointer: *mut T) -> Self {
        pointer.cast_const().into()
    }
}

/// The only optional parameters are C functions.
impl<F> From<Option<F>> for Argument {
    fn from(callback: Option<F>) -> Self {
        callback.map_or(Self::Address(0), |_| Self::Callback)
    }
}
