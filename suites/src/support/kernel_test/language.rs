//! What a device's OpenCL C has, and the ways to compile for it.

use clproof_harness::cl::{Query, Version};
use clproof_harness::{Check, Level, TestContext, skip};
use clproof_reference::types::Scalar;
use opencl_sys::*;
use std::fmt;

/// The size of a `cl_name_version`: a packed version, then 64 bytes of name.
const NAME_VERSION_SIZE: usize = 68;

/// The features of OpenCL C 3.0 that every compiler of 2.0 has.
const FEATURES_OF_2_0: [&str; 9] = [
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_device_enqueue",
    "__opencl_c_generic_address_space",
    "__opencl_c_pipes",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_work_group_collective_functions",
];

/// What a device claims of the kernel language.
pub struct Language {
    /// The newest OpenCL C that it compiles.
    pub newest: Version,
    /// `sizeof(size_t)`.
    pub address_size: usize,
    level: Level,
    int64: bool,
    /// Extensions, and the features of the newest language.
    claims: Vec<String>,
}

/// One way to compile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    /// The version for `-cl-std`. Without one, the language is the device's newest of 1.x.
    pub standard: Option<Version>,
    pub optimised: bool,
}

impl Language {
    pub fn of(cx: &TestContext<'_>) -> Check<Self> {
        let device = cx.device();
        let mut claims = device.extensions()?;
        let mut newest = Version::parse(&device.string(CL_DEVICE_OPENCL_C_VERSION)?).unwrap_or(Version(1, 1));
        if device.version()? >= Version(3, 0) {
            for entry in device.bytes(CL_DEVICE_OPENCL_C_ALL_VERSIONS)?.chunks_exact(NAME_VERSION_SIZE) {
                let packed: u32 = bytemuck::pod_read_unaligned(&entry[..4]);
                newest = newest.max(Version(packed >> 22, (packed >> 12) & 0x3ff));
            }
            for entry in device.bytes(CL_DEVICE_OPENCL_C_FEATURES)?.chunks_exact(NAME_VERSION_SIZE) {
                claims
                    .push(String::from_utf8_lossy(&entry[4..]).chars().take_while(|&c| c != '\0').collect());
            }
        } else if newest >= Version(2, 0) {
            claims.extend(FEATURES_OF_2_0.map(str::to_owned));
        }
        let int64 = device.string(CL_DEVICE_PROFILE)? == "FULL_PROFILE"
            || claims.iter().any(|name| name == "cles_khr_int64");
        let address_size = device.scalar::<u32>(CL_DEVICE_ADDRESS_BITS)? as usize / 8;
        Ok(Self { newest, address_size, level: cx.level(), int64, claims })
    }

    /// Whether the device claims an extension, or a feature of its newest language.
    pub fn has(&self, name: &str) -> bool {
        self.claims.iter().any(|claim| claim == name)
    }

    /// Skips unless the device claims `name`.
    pub fn require(&self, name: &str) -> Check {
        if self.has(name) { Ok(()) } else { skip(format!("needs {name}")) }
    }

    /// Skips unless the device compiles OpenCL C 2.0 or later.
    pub fn require_2_0(&self) -> Check {
        if self.newest >= Version(2, 0) { Ok(()) } else { skip("needs OpenCL C 2.0 or later") }
    }

    /// Skips unless the device has the type.
    pub fn require_type(&self, scalar: Scalar) -> Check {
        match scalar {
            Scalar::F16 => self.require("cl_khr_fp16"),
            Scalar::F64 => self.require("cl_khr_fp64"),
            Scalar::I64 | Scalar::U64 if !self.int64 => skip("needs 64-bit integers"),
            _ => Ok(()),
        }
    }

    /// The types that it has.
    pub fn types(&self) -> Vec<Scalar> {
        Scalar::ALL.iter().copied().filter(|&scalar| self.require_type(scalar).is_ok()).collect()
    }

    pub fn has_sub_groups(&self) -> bool {
        self.newest >= Version(2, 0) && (self.has("__opencl_c_subgroups") || self.has("cl_khr_subgroups"))
    }

    /// The default language, with and without optimisation.
    pub fn default_dialects(&self) -> [Dialect; 2] {
        [true, false].map(|optimised| Dialect { standard: None, optimised })
    }

    /// The newest language, with and without optimisation.
    pub fn newest_dialects(&self) -> [Dialect; 2] {
        let standard = Some(self.newest).filter(|&newest| newest >= Version(2, 0));
        [true, false].map(|optimised| Dialect { standard, optimised })
    }

    /// For code that is valid in both languages. `quick` takes each language and each setting once.
    pub fn dialects(&self) -> Vec<Dialect> {
        let (default, newest) = (self.default_dialects(), self.newest_dialects());
        if self.level == Level::Quick || default == newest {
            vec![default[0], newest[1]]
        } else {
            [default, newest].concat()
        }
    }

    /// The dialects in which to try a type. Of several, `quick` tries `int` and `float` in all,
    /// and other types in the first.
    pub fn sample(&self, dialects: &[Dialect], scalar: Scalar) -> Vec<Dialect> {
        let all = self.level > Level::Quick || [Scalar::I32, Scalar::F32].contains(&scalar);
        dialects[..if all { dialects.len() } else { 1 }].to_vec()
    }
}

impl Dialect {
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
