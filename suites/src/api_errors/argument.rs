//! An argument as `calls.yaml` writes it.

use super::fixtures::Fixture;
use clproof_harness::Need;
use serde::Deserialize;
use std::fmt::{self, Display};

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Null(()),
    Number(i64),
    Fixture(Fixture),
    Constant(Constant),
    List(Vec<Self>),
    Text {
        text: String,
    },
    /// An array of 32-bit numbers.
    Ints {
        ints: Vec<Constant>,
    },
    /// An object of another context.
    Foreign {
        foreign: Fixture,
    },
}

impl Argument {
    /// What the device must have for it to be made.
    pub fn needs(&self) -> Vec<Need> {
        match self {
            Self::Fixture(fixture) | Self::Foreign { foreign: fixture } => fixture.needs().to_vec(),
            Self::List(entries) => entries.iter().flat_map(Self::needs).collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_foreign(&self) -> bool {
        match self {
            Self::List(entries) => entries.iter().any(Self::is_foreign),
            other => matches!(other, Self::Foreign { .. }),
        }
    }
}

impl Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |entries: Vec<String>| format!("[{}]", entries.join(", "));
        f.write_str(&match self {
            Self::Null(()) => "NULL".to_owned(),
            Self::Number(number @ 0x0fff..) => format!("{number:#x}"),
            Self::Number(number) => number.to_string(),
            Self::Fixture(fixture) => format!("<{fixture}>"),
            Self::Constant(constant) => constant.name.clone(),
            Self::List(entries) => list(entries.iter().map(Self::to_string).collect()),
            Self::Text { text } => format!("{text:?}"),
            Self::Ints { ints } => list(ints.iter().map(|constant| constant.name.clone()).collect()),
            Self::Foreign { foreign } => format!("<{foreign} of another context>"),
        })
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Constant {
    name: String,
    pub value: i64,
}

macro_rules! constants {
    ($($name:ident)*) => {
        const CONSTANTS: &[(&str, i64)] = &[$((stringify!($name), opencl_sys::$name as i64)),*];
    };
}

constants! {
    CL_ADDRESS_CLAMP CL_BUFFER_CREATE_TYPE_REGION CL_CONTEXT_DEVICES CL_CONTEXT_PLATFORM
    CL_DEVICE_PARTITION_BY_COUNTS CL_DEVICE_PARTITION_EQUALLY CL_DEVICE_TYPE CL_EVENT_COMMAND_TYPE
    CL_FILTER_NEAREST CL_IMAGE_WIDTH CL_KERNEL_ARG_ADDRESS_QUALIFIER CL_KERNEL_CONTEXT
    CL_KERNEL_GLOBAL_WORK_SIZE CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE CL_KERNEL_WORK_GROUP_SIZE CL_MAP_READ
    CL_MEM_OBJECT_IMAGE2D CL_MEM_READ_ONLY CL_MEM_SIZE CL_PROFILING_COMMAND_END CL_PROGRAM_BUILD_STATUS
    CL_PROGRAM_CONTEXT CL_PROGRAM_KERNEL_NAMES CL_PROGRAM_NUM_KERNELS CL_QUEUED CL_QUEUE_CONTEXT
    CL_QUEUE_ON_DEVICE CL_QUEUE_ON_DEVICE_DEFAULT CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE CL_QUEUE_PROPERTIES
    CL_QUEUE_SIZE CL_RGBA CL_RUNNING CL_SAMPLER_ADDRESSING_MODE CL_SAMPLER_CONTEXT CL_SAMPLER_FILTER_MODE
    CL_SUBMITTED CL_UNORM_INT8
}

impl TryFrom<String> for Constant {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match CONSTANTS.iter().find(|constant| constant.0 == name) {
            Some(&(_, value)) => Ok(Self { name, value }),
            None => Err(format!("no constant {name}")),
        }
    }
}
