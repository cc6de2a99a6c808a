//! The most that a device can do, where that follows from its facts.

use super::mix::Term;
use crate::support::speed::Bench;
use clproof_harness::cl::Query;
use clproof_harness::{Check, Need};
use clproof_reference::types::Scalar;
use opencl_sys::*;

/// NVIDIA's compute capability: major and minor.
type Capability = (u32, u32);

/// Results a clock cycle of one NVIDIA multiprocessor, by compute capability: f32 and f64 multiply-adds,
/// and 32-bit integer ones where those are one instruction.
const NVIDIA: &[(Capability, u32, u32, Option<u32>)] = &[
    ((5, 0), 128, 4, None),
    ((5, 2), 128, 4, None),
    ((6, 0), 64, 32, None),
    ((6, 1), 128, 4, None),
    ((7, 0), 64, 32, Some(64)),
    ((7, 5), 64, 2, Some(64)),
    ((8, 0), 64, 32, Some(64)),
    ((8, 6), 128, 2, Some(64)),
    ((8, 9), 128, 2, Some(64)),
    ((9, 0), 128, 64, Some(64)),
    ((10, 0), 128, 64, Some(64)),
    ((12, 0), 128, 2, Some(64)),
];

/// The local memory of each has 32 banks of 4 bytes.
const NVIDIA_LOCAL_BYTES: f64 = 128.0;

pub(super) struct Limits {
    /// Billions of cycles a second, over all compute units.
    cycles: f64,
    single: u32,
    double: u32,
    integer: Option<u32>,
}

impl Limits {
    pub fn of(bench: &Bench<'_>) -> Check<Option<Self>> {
        let device = bench.device();
        if !bench.capabilities.has(Need::Extension("cl_nv_device_attribute_query"))? {
            return Ok(None);
        }
        let number = |name| device.scalar::<u32>(name);
        let capability =
            (number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)?, number(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV)?);
        Ok(Self::nvidia(capability, bench.units, number(CL_DEVICE_MAX_CLOCK_FREQUENCY)?))
    }

    fn nvidia(capability: Capability, units: u32, megahertz: u32) -> Option<Self> {
        let &(_, single, double, integer) = NVIDIA.iter().find(|row| row.0 == capability)?;
        Some(Self { cycles: f64::from(units) * f64::from(megahertz) * 1e-3, single, double, integer })
    }

    /// In billions a second.
    pub fn operations(&self, term: Term) -> Option<f64> {
        let results = match (term.operation.name, term.scalar) {
            ("add" | "mul" | "mad" | "fma", Scalar::F32) => self.single,
            ("add" | "mul" | "mad" | "fma", Scalar::F64) => self.double,
            ("mul" | "mad", Scalar::U32) => self.integer?,
            _ => return None,
        };
        Some(self.cycles * f64::from(results * term.operation.weight))
    }

    /// In GB/s.
    pub fn local_bandwidth(&self) -> f64 {
        self.cycles * NVIDIA_LOCAL_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_h200_has_its_published_peaks() {
        let h200 = Limits::nvidia((9, 0), 132, 1980).unwrap();
        let limit = |name| h200.operations(Term::named(name).unwrap()).map(f64::round);
        assert_eq!(limit("fma.f32x4"), Some(66908.0));
        assert_eq!(limit("mad.f64"), Some(33454.0));
        assert_eq!(limit("add.f32"), Some(33454.0));
        assert_eq!(limit("sin.f32"), None);
        assert!(Limits::nvidia((99, 0), 132, 1980).is_none());
    }
}
