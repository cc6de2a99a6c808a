//! The outcome of a query, kept so that a refusal fails only the tests that depend on the answer.

use super::interned::{Name, deserialize_name};
use crate::cl::CallError;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Queried<T> {
    Answered(T),
    /// The fields of a [`CallError`].
    Refused {
        #[serde(deserialize_with = "deserialize_name")]
        call: Name,
        code: i32,
        detail: String,
    },
}

impl<T> Queried<T> {
    pub fn as_ref(&self) -> Result<&T, CallError> {
        match self {
            Self::Answered(value) => Ok(value),
            Self::Refused { call, code, detail } => {
                Err(CallError { call, code: *code, detail: detail.clone(), gave_no_success: false })
            }
        }
    }

    pub fn get(&self) -> Result<T, CallError>
    where
        T: Copy,
    {
        self.as_ref().copied()
    }
}

impl<T> From<Result<T, CallError>> for Queried<T> {
    fn from(result: Result<T, CallError>) -> Self {
        result.map_or_else(
            |CallError { call, code, detail, .. }| Self::Refused { call, code, detail },
            Self::Answered,
        )
    }
}

/// Unit tests start from a device that refuses every query.
#[cfg(test)]
impl<T> Default for Queried<T> {
    fn default() -> Self {
        Self::Refused { call: "clGetDeviceInfo", code: opencl_sys::CL_INVALID_VALUE, detail: String::new() }
    }
}
