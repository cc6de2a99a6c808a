//! The `clGet*Info` family.

use super::call::{CallError, status};
use bytemuck::Pod;
use std::ffi::c_void;
use std::ptr::null_mut;

/// Room after a value in which to see a driver write too much.
const GUARD: usize = 4096;
/// No honest answer is larger; a larger size is not allocated.
const MAX_ANSWER: usize = 64 << 20;
const UNWRITTEN: usize = usize::MAX - 0x5a;

/// How to make one query call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ask {
    /// `param_value_size`.
    pub size: usize,
    /// Whether `param_value` is given, or NULL.
    pub value: bool,
    /// Whether `param_value_size_ret` is given, or NULL.
    pub size_ret: bool,
    /// The byte that fills `param_value` before the call.
    pub poison: u8,
}

impl Ask {
    /// Asks for the size alone.
    pub const SIZE: Self = Self { size: 0, value: false, size_ret: true, poison: 0xa5 };

    /// Asks for the value and its size, offering `size` bytes.
    pub const fn value(size: usize) -> Self {
        Self { size, value: true, ..Self::SIZE }
    }
}

/// All that one query call did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The entry point.
    pub call: &'static str,
    /// What it returned.
    pub code: i32,
    /// `param_value_size_ret`, if it was written.
    pub size: Option<usize>,
    /// The bytes offered, as the call left them.
    pub bytes: Vec<u8>,
    /// Whether the call wrote beyond the bytes offered.
    pub overran: bool,
}

impl Answer {
    /// Makes the call through `get(param_value_size, param_value, param_value_size_ret)`.
    pub(super) fn of(
        call: &'static str,
        ask: Ask,
        get: impl FnOnce(usize, *mut c_void, *mut usize) -> Result<i32, CallError>,
    ) -> Self {
        let offered = if ask.value { ask.size } else { 0 };
        // Words, since a driver may store a value with its natural alignment.
        let mut words = vec![u64::from_ne_bytes([ask.poison; 8]); (offered + GUARD).div_ceil(8)];
        let mut size = UNWRITTEN;
        let value = if ask.value { words.as_mut_ptr().cast() } else { null_mut() };
        let size_ret = if ask.size_ret { &raw mut size } else { null_mut() };
        let code = get(ask.size, value, size_ret).unwrap_or_else(|error| error.code);
        let (bytes, guard) = bytemuck::cast_slice::<_, u8>(&words).split_at(offered);
        Self {
            call,
            code,
            size: (size != UNWRITTEN).then_some(size),
            bytes: bytes.to_vec(),
            overran: guard.iter().any(|&byte| byte != ask.poison),
        }
    }

    /// The returned size, or the error.
    fn returned_size(&self, name: u32) -> Result<usize, CallError> {
        status(self.call, self.code).map_err(|error| CallError { detail: query_words(name), ..error })?;
        match self.size {
            _ if self.overran => Err(self.malformed(name, "wrote past the size given")),
            None => Err(self.malformed(name, "left the size unwritten")),
            Some(size) if size > MAX_ANSWER => Err(self.malformed(name, &format!("claims {size} bytes"))),
            Some(size) => Ok(size),
        }
    }

    fn malformed(&self, name: u32, how: &str) -> CallError {
        CallError::malformed(self.call, format!("{} {how}", query_words(name)))
    }

    fn whole(object: &(impl Query + ?Sized), name: u32) -> Result<Self, CallError> {
        let first = object.ask(name, Ask::SIZE);
        let size = first.returned_size(name)?;
        if size == 0 {
            return Ok(first);
        }
        let second = object.ask(name, Ask::value(size));
        match second.returned_size(name)? {
            again if again == size => Ok(second),
            again => Err(second.malformed(name, &format!("gave the size {size}, then {again}"))),
        }
    }
}

/// An object that answers queries. The typed forms refuse an answer of the wrong size.
pub trait Query {
    /// Makes exactly one call, and reports what it did.
    fn ask(&self, name: u32, ask: Ask) -> Answer;

    /// The whole value.
    fn bytes(&self, name: u32) -> Result<Vec<u8>, CallError> {
        Answer::whole(self, name).map(|answer| answer.bytes)
    }

    /// A string, up to its terminator.
    fn string(&self, name: u32) -> Result<String, CallError> {
        let bytes = self.bytes(name)?;
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(String::from_utf8_lossy(text).into_owned())
    }

    /// One value of type `T`. Handles are read as `usize`.
    fn scalar<T: Pod>(&self, name: u32) -> Result<T, CallError>
    where
        Self: Sized,
    {
        let answer = Answer::whole(self, name)?;
        bytemuck::try_pod_read_unaligned(&answer.bytes).map_err(|_| {
            answer.malformed(name, &format!("has {} bytes, not {}", answer.bytes.len(), size_of::<T>()))
        })
    }

    /// Any number of values of type `T`.
    fn array<T: Pod>(&self, name: u32) -> Result<Vec<T>, CallError>
    where
        Self: Sized,
    {
        let answer = Answer::whole(self, name)?;
        let (length, each) = (answer.bytes.len(), size_of::<T>());
        if !length.is_multiple_of(each) {
            return Err(answer.malformed(name, &format!("has {length} bytes, no multiple of {each}")));
        }
        Ok(answer.bytes.chunks(each).map(bytemuck::pod_read_unaligned).collect())
    }
}

/// An object's further family of queries, such as an event's profiling.
pub(super) struct Family<F>(pub(super) F);

impl<F: Fn(u32, Ask) -> Answer> Query for Family<F> {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        self.0(name, ask)
    }
}

/// The body of [`Query::ask`] for an entry point and its leading arguments.
macro_rules! answer {
    ($ask:expr, $call:ident($($arg:expr),*)) => {
        $crate::cl::Answer::of(stringify!($call), $ask, |size, value, size_ret| {
            $crate::cl::call::raw!($call($($arg),*, size, value, size_ret))
        })
    };
}

pub(super) use answer;

/// The number stands last, where expectations look for it.
fn query_words(name: u32) -> String {
    let known = Some(super::names::ENUMERATIONS.of(name)).filter(|known| known.starts_with("CL_"));
    format!("{}query {name:#x}", known.map(|known| format!("{known}: ")).unwrap_or_default())
}
