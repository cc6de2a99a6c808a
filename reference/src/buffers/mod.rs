//! The specification's rules for buffers: which calls are valid, and which bytes they move.

mod flags;
mod model;
mod op;
mod rect;

pub use flags::MemFlags;
pub use model::Model;
pub use op::{MapFlags, Object, Op};
pub use rect::Side;

/// An error that the specification prescribes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
#[non_exhaustive]
pub enum Refusal {
    /// `CL_MEM_COPY_OVERLAP`.
    CopyOverlap = -8,
    /// `CL_INVALID_VALUE`.
    InvalidValue = -30,
    /// `CL_INVALID_HOST_PTR`.
    InvalidHostPtr = -37,
    /// `CL_INVALID_OPERATION`.
    InvalidOperation = -59,
}

/// What the specification says of a call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ruling {
    /// It must succeed.
    Valid,
    /// It must be refused, with any of these errors.
    Refused(Vec<Refusal>),
    /// The specification leaves it open, so it must not be tested.
    Undefined,
}

impl Ruling {
    /// Valid, unless some of the conditions hold.
    fn unless(conditions: impl IntoIterator<Item = (bool, Refusal)>) -> Self {
        let mut refusals: Vec<Refusal> =
            conditions.into_iter().filter_map(|(holds, refusal)| holds.then_some(refusal)).collect();
        refusals.dedup();
        if refusals.is_empty() { Self::Valid } else { Self::Refused(refusals) }
    }
}
