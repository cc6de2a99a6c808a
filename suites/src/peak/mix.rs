//! Operations by the names that users give them, such as `fma.f32x4`.

use crate::support::speed::Bench;
use clproof_harness::cl::Query;
use clproof_harness::{Capabilities, Check, Need, skip};
use clproof_reference::speed::Operation;
use clproof_reference::types::Scalar;
use opencl_sys::*;
use std::fmt;

pub(super) const WIDTHS: [u32; 5] = [1, 2, 4, 8, 16];
/// Each count is a chain, and more would fit no device's registers.
const MAX_IN_A_MIX: u32 = 32;

/// An operation on one type and width.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub operation: &'static Operation,
    pub scalar: Scalar,
    pub width: u32,
}

impl Term {
    /// Every operation on every scalar type that it has.
    pub fn scalars() -> impl Iterator<Item = Self> {
        Operation::ALL.iter().flat_map(|operation| {
            operation.scalars.iter().map(move |&scalar| Self { operation, scalar, width: 1 })
        })
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let all = || Self::scalars().flat_map(Self::at_every_width);
        all().find(|term| term.to_string() == name).ok_or_else(|| {
            let close = clproof_cpu::suggestion(name, all().map(|term| term.to_string()));
            let hint = close.map_or(String::new(), |close| format!("; did you mean {close}?"));
            format!("a device has no operation {name} (--list names them){hint}")
        })
    }

    pub fn at_every_width(self) -> impl Iterator<Item = Self> {
        WIDTHS
            .into_iter()
            .filter(move |&width| width == 1 || !self.is_atomic())
            .map(move |width| Self { width, ..self })
    }

    /// Its scalar as users write it. Integers have one name for either sign.
    pub fn type_name(self) -> String {
        self.scalar.id().replace('u', "i")
    }

    pub fn is_atomic(self) -> bool {
        self.operation.name.ends_with("atomic_add")
    }

    /// The same operation at the width that the device's instructions have.
    pub fn at_native_width(self, bench: &Bench<'_>) -> Check<Self> {
        let query = match self.scalar {
            Scalar::F16 => CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
            Scalar::F32 => CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
            Scalar::F64 => CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
            Scalar::U8 => CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
            Scalar::U16 => CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
            Scalar::U32 => CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
            _ => CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG,
        };
        let native = if bench.capabilities.has(Need::Version(1, 1))? {
            bench.device().scalar::<u32>(query)?
        } else {
            1
        };
        Ok(self.at_every_width().take_while(|term| term.width <= native).last().unwrap_or(self))
    }

    pub fn need(self) -> Need {
        match self.operation.name {
            "atomic_add" => Need::Extension("cl_khr_global_int32_base_atomics"),
            "local_atomic_add" => Need::Extension("cl_khr_local_int32_base_atomics"),
            _ => Need::Type(self.scalar),
        }
    }

    /// Skips an operation that the device lacks.
    pub fn require(self, device: &Capabilities) -> Check {
        if device.has(self.need())? {
            Ok(())
        } else {
            skip(format!("{} needs {}", self.type_name(), self.need()))
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.operation.name, self.type_name())?;
        if self.width > 1 { write!(f, "x{}", self.width) } else { Ok(()) }
    }
}

/// The terms of a mix, with their counts.
pub(super) fn resolve(mix: &clproof_cpu::Mix) -> Result<Vec<(Term, u32)>, String> {
    if mix.terms().map(|(_, count)| count).sum::<u32>() > MAX_IN_A_MIX {
        return Err(format!("the counts of a device's mix add up to at most {MAX_IN_A_MIX}"));
    }
    mix.terms().map(|(name, count)| Ok((Term::named(name)?, count))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_term_is_found_by_its_own_name() {
        for term in Term::scalars().flat_map(Term::at_every_width) {
            let found = Term::named(&term.to_string()).unwrap();
            assert_eq!(
                (found.operation.name, found.scalar, found.width),
                (term.operation.name, term.scalar, term.width)
            );
        }
    }

    #[test]
    fn what_no_device_has_is_refused() {
        let error = |text: &str| resolve(&text.parse().unwrap()).unwrap_err();
        assert!(error("fmaa.f32").ends_with("did you mean fma.f32?"));
        for text in ["fma.i32", "add.f32x3", "atomic_add.i32x2"] {
            assert!(error(text).contains("no operation"), "{text}");
        }
        assert!(error("add.f32*16 + mul.f32*16 + fma.f32").contains("at most 32"));
    }
}
