//! The ways to compile for a device.

use clproof_harness::cl::Version;
use clproof_harness::{Check, Level, TestContext};
use clproof_reference::types::Scalar;
use std::fmt;

/// One way to compile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    /// The version for `-cl-std`. Without one, the language is the device's newest of 1.x.
    pub standard: Option<Version>,
    pub optimised: bool,
}

impl Dialect {
    /// The default language, with and without optimisation.
    pub const DEFAULT: [Self; 2] =
        [Self { standard: None, optimised: true }, Self { standard: None, optimised: false }];

    /// The newest language, with and without optimisation.
    pub fn newest(cx: &TestContext<'_>) -> Check<[Self; 2]> {
        let standard = Some(cx.capabilities().newest_opencl_c()?).filter(|&newest| newest >= Version(2, 0));
        Ok([true, false].map(|optimised| Self { standard, optimised }))
    }

    /// For code that is valid in both languages. `quick` takes each language and each setting once.
    pub fn both(cx: &TestContext<'_>) -> Check<Vec<Self>> {
        let (default, newest) = (Self::DEFAULT, Self::newest(cx)?);
        Ok(if cx.level() == Level::Quick || default == newest {
            vec![default[0], newest[1]]
        } else {
            [default, newest].concat()
        })
    }

    /// The dialects in which to try a type. Of several, `quick` tries `int` and `float` in all,
    /// and other types in the first.
    pub fn sample(cx: &TestContext<'_>, dialects: &[Self], scalar: Scalar) -> Vec<Self> {
        let all = cx.level() > Level::Quick || [Scalar::I32, Scalar::F32].contains(&scalar);
        dialects[..if all { dialects.len() } else { 1 }].to_vec()
    }

    /// Whether it is of this version of the language, 2.0 or a later one, or is newer still.
    pub fn since(self, major: u32, minor: u32) -> bool {
        self.standard >= Some(Version(major, minor))
    }

    pub fn options(self) -> String {
        let standard = self.standard.map(|version| format!("-cl-std=CL{version}"));
        let optimisation = (!self.optimised).then(|| "-cl-opt-disable".to_owned());
        standard.into_iter().chain(optimisation).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.options().as_str() {
            "" => f.pad("no options"),
            options => f.pad(options),
        }
    }
}
