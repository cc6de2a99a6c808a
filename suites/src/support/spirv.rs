//! Choosing the version of a SPIR-V module.

use clproof_harness::{Capabilities, Check, Need, Test, TestContext, skip};
use clproof_kernels::spirv::Target;
use rand::Rng;
use rand::seq::IndexedRandom;

/// SPIR-V 1.6 drops an instruction that the modules have, and only one test is made in it.
const NEWEST: u8 = 5;

/// The minor number of the first version of SPIR-V that has all of a module's instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Since(pub u8);

impl Since {
    fn minors(self, device: &Capabilities) -> Check<Vec<u8>> {
        let versions = device.spirv_versions()?;
        let is_claimed =
            |&minor: &u8| versions.iter().any(|version| (version.0, version.1) == (1, minor.into()));
        let minors: Vec<_> = (self.0..=NEWEST).filter(is_claimed).collect();
        if minors.is_empty() {
            skip(format!("needs a version of SPIR-V from 1.{} to 1.{NEWEST}", self.0))
        } else {
            Ok(minors)
        }
    }

    /// The test, with the needs of such a module.
    pub fn needed_by(self, test: Test) -> Test {
        test.needs(Need::Il).needs(Need::Compiler).needs_that(move |device| self.minors(device).map(drop))
    }

    /// One of the versions that the device claims, which the seed picks.
    pub fn pick(self, cx: &TestContext<'_>) -> Check<Target> {
        self.pick_with(cx.capabilities(), &mut cx.rng())
    }

    /// The same for a search, which has no context.
    pub fn pick_with(self, device: &Capabilities, rng: &mut impl Rng) -> Check<Target> {
        let minor = *self.minors(device)?.choose(rng).expect("there is one");
        Ok(Target { address_bits: device.address_bits()?, minor })
    }
}

/// What `spirv-val` has against a module, if anything. One that `is_core` uses no extension of OpenCL but `cl_khr_fp64`.
#[cfg(test)]
pub fn validate(module: &[u8], target: Target, is_core: bool) -> Result<(), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, module).unwrap();
    let mut command = std::process::Command::new("spirv-val");
    // Its rules of OpenCL go no further than SPIR-V 1.2, and know no extension.
    let environment =
        if is_core && target.minor <= 2 { "opencl2.2".to_owned() } else { format!("spv1.{}", target.minor) };
    command.args(["--target-env", &environment]).arg(file.path());
    let output = command.output().expect("Debian's spirv-tools is installed");
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}
