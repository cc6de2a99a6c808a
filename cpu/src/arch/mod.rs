//! Each architecture's table of instructions, and the assembler that wraps a loop round a plan.
//!
//! Every assembler makes a C function of `(&mut Registers, passes)`:
//!
//! ```text
//!         load the registers
//! pass:   load `rounds`, `from` and `to`
//! round:  the plan's steps
//!         from += stride;  if --rounds != 0 goto round
//!         if --passes != 0 goto pass
//!         store the registers
//! ```

#[cfg(any(test, target_arch = "aarch64"))]
pub(crate) mod arm64;
#[cfg(any(test, target_arch = "arm"))]
pub(crate) mod armv7;
mod feature;
#[cfg(any(test, target_arch = "aarch64", target_arch = "arm"))]
mod words;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86_64;

pub(crate) use feature::Feature;

use crate::plan::Plan;
use crate::{Error, Instruction};

pub(crate) struct Architecture {
    pub instructions: Vec<Instruction>,
    /// The mixes that are measured unasked.
    pub mixes: &'static [&'static str],
    /// An instruction whose latency is one cycle on every processor.
    pub clock: &'static str,
    /// The loads for reading through memory, best first.
    pub stream: &'static [&'static str],
    pub assemble: fn(&Plan) -> Vec<u8>,
}

/// The architecture that this program was built for.
#[allow(unreachable_code, reason = "only other architectures reach the end")]
pub(crate) fn host() -> Result<&'static Architecture, Error> {
    #[cfg(target_arch = "x86_64")]
    return Ok(&x86_64::ARCHITECTURE);
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    return Ok(&arm64::ARCHITECTURE);
    #[cfg(all(target_arch = "arm", target_endian = "little"))]
    return Ok(&armv7::ARCHITECTURE);
    Err(Error::Architecture)
}
