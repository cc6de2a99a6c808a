//! Arguments for [`Context::call`], which own whatever they point to and know what that is.
#![allow(unsafe_code)]

use super::object::{Kind, Object};
use crate::cl::call::{CallError, note_release_error, raw};
use crate::cl::{Buffer, Context, Device, Event, HostMemory, Kernel, Platform, Program, Sampler, UserEvent};
use std::any::Any;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::rc::Rc;

/// The size of an entry of a list.
pub(super) const WORD: usize = size_of::<usize>();

/// One argument of any entry point: a number, an object, memory or a function. The default is 0, or NULL.
#[derive(Clone)]
pub struct Value(pub(super) Content);

#[derive(Clone)]
pub(super) enum Content {
    /// Zero also stands for NULL.
    Number(i64),
    Function,
    Object(Rc<Object>),
    /// Host memory, and for a list its entries. Where one of those is a number, the memory has its present value.
    Memory(HostMemory, Rc<[Value]>),
    /// Shared virtual memory of a size, which the host does not look into.
    Svm(Rc<Address>, usize),
    /// A mapping's pointer. Any call may unmap it, so it does not count as memory.
    Mapping(Rc<Address>),
}

pub(super) struct Address {
    pointer: *mut c_void,
    _owner: Box<dyn Any>,
}

/// Releases something that has no wrapper.
struct Release<F: Fn() -> Result<(), CallError>>(F);

impl<F: Fn() -> Result<(), CallError>> Drop for Release<F> {
    fn drop(&mut self) {
        self.0().unwrap_or_else(note_release_error);
    }
}

/// The caller of a C function clears its arguments away, so this serves as any callback.
extern "C" fn do_nothing() {}

impl Value {
    /// A number. Zero is also NULL.
    pub fn number(number: i64) -> Self {
        Self(Content::Number(number))
    }

    /// A callback that does nothing.
    pub fn function() -> Self {
        Self(Content::Function)
    }

    /// A pointer to a copy of `bytes`.
    pub fn bytes(bytes: &[u8]) -> Self {
        Self(Content::Memory(HostMemory::new(bytes, 0), Rc::default()))
    }

    /// A pointer to an array whose entries have the size of a pointer: sizes, handles or pointers.
    pub fn list(entries: Vec<Self>) -> Self {
        let word = |entry: &Self| match entry.0 {
            Content::Number(number) => number as usize,
            _ => entry.pointer().expose_provenance(),
        };
        let memory = HostMemory::new(bytemuck::cast_slice(&entries.iter().map(word).collect::<Vec<_>>()), 0);
        Self(Content::Memory(memory, entries.into()))
    }

    /// The context's own handle.
    pub fn context(context: &Context) -> Result<Self, CallError> {
        Ok(Self::owning(Kind::Context, context.context.get(), context.bare()?))
    }

    /// The context's ordinary queue.
    pub fn queue(context: &Context) -> Result<Self, CallError> {
        Ok(Self::owning(Kind::Queue, context.queue().handle(), context.queue().retain()?))
    }

    /// A pointer from `clSVMAlloc`.
    pub fn svm(context: &Context, size: usize) -> Result<Self, CallError> {
        let (handle, reference) = (context.context.get(), context.bare()?);
        let pointer = raw!(clSVMAlloc(handle, opencl_sys::CL_MEM_READ_WRITE, size, 0))?;
        if pointer.is_null() {
            return Err(CallError::malformed("clSVMAlloc", "it returned NULL"));
        }
        let free = Release(move || raw!(clSVMFree(handle, pointer)));
        Ok(Self(Content::Svm(Rc::new(Address { pointer, _owner: Box::new((free, reference)) }), size)))
    }

    /// An object that a call has made, with the one reference that it comes with.
    pub(super) fn created(kind: Kind, handle: *mut c_void) -> Self {
        Self::owning(kind, handle, Release(move || kind.release(handle)))
    }

    pub(super) fn mapping(pointer: *mut c_void, unmap: impl Fn() -> Result<(), CallError> + 'static) -> Self {
        Self(Content::Mapping(Rc::new(Address { pointer, _owner: Box::new(Release(unmap)) })))
    }

    fn owning(kind: Kind, handle: *mut c_void, owner: impl Any) -> Self {
        Self(Content::Object(Rc::new(Object::new(kind, handle, owner))))
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.0, Content::Number(0))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.0, Content::Number(_))
    }

    pub(super) fn object(&self) -> Option<&Object> {
        if let Content::Object(object) = &self.0 { Some(object) } else { None }
    }

    /// The bytes that it points to and owns.
    pub(super) fn size(&self) -> Option<usize> {
        match &self.0 {
            Content::Memory(memory, _) => Some(memory.size()),
            Content::Svm(_, size) => Some(*size),
            _ => None,
        }
    }

    /// No number but zero becomes a pointer.
    pub(super) fn pointer(&self) -> *mut c_void {
        match &self.0 {
            Content::Number(0) => null_mut(),
            Content::Object(object) => object.handle,
            Content::Memory(memory, _) => memory.pointer(),
            Content::Svm(address, _) | Content::Mapping(address) => address.pointer,
            Content::Number(_) | Content::Function => panic!("a parameter takes an object or memory"),
        }
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::number(0)
    }
}

macro_rules! from_objects {
    ($($object:ident: $type:ty => $kind:ident($handle:expr)),* $(,)?) => {$(
        impl From<$type> for Value {
            fn from($object: $type) -> Self {
                Self::owning(Kind::$kind, $handle, $object)
            }
        }
    )*};
}

from_objects! {
    platform: Platform => Platform(platform.0),
    device: Device => Device(device.id),
    buffer: Buffer => Mem(buffer.mem),
    sampler: Sampler => Sampler(sampler.sampler),
    program: Program => Program(program.handle()),
    kernel: Kernel => Kernel(kernel.kernel.get()),
    event: Event => Event(event.handle()),
    event: UserEvent => Event(event.handle()),
}

/// The type of a parameter that has no relation.
pub(super) trait Number {
    fn truncated(number: i64) -> Self;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn truncated(number: i64) -> Self {
                number as Self
            }
        }

        impl From<$type> for Value {
            fn from(number: $type) -> Self {
                Self::number(number as i64)
            }
        }
    )*};
}

numbers!(i32, u32, u64, usize);

/// The type of a parameter that has a relation.
pub(super) trait Pointer {
    fn of(value: &Value) -> Self;
}

impl<T> Pointer for *mut T {
    fn of(value: &Value) -> Self {
        value.pointer().cast()
    }
}

impl<T> Pointer for *const T {
    fn of(value: &Value) -> Self {
        value.pointer().cast_const().cast()
    }
}

impl<F> Pointer for Option<F> {
    fn of(value: &Value) -> Self {
        const { assert!(size_of::<Self>() == size_of::<extern "C" fn()>()) };
        // SAFETY: an entry point's only optional parameters are C functions that return nothing.
        (!value.is_null()).then(|| unsafe { std::mem::transmute_copy(&(do_nothing as extern "C" fn())) })
    }
}
