//! A kernel's parameters as the driver describes them, and whether a test's arguments suit them.

use super::model::{Dispatch, Given};
use super::object::{Contents, Object, ObjectKind, Typing};
use crate::cl::{CallError, Kernel, Query};
use crate::device::ImageType;
use crate::text::counted;
use crate::{Check, Failure, Kind, Stop};
use clproof_reference::types::Vector;
use opencl_sys::*;
use std::fmt::{self, Display};

/// A failure for which the test is to blame, not the driver.
pub(super) fn mistake(place: &str, expected: impl Display, actual: impl Display) -> Stop {
    Failure::new(Kind::Harness, expected, actual).input(format_args!("a mistake at {place}")).into()
}

/// A file of data has changed since the test was read.
pub(super) fn unreadable(place: &str, cause: String) -> Stop {
    mistake(place, "data that can be read", cause)
}

#[derive(Debug, Clone)]
pub(super) struct Parameter {
    pub name: String,
    /// With a `*` for a pointer.
    type_name: String,
    address_space: u32,
    /// That of an image or a pipe, if the driver gives it.
    access: Option<u32>,
}

impl Parameter {
    pub fn all(kernel: &Kernel) -> Result<Vec<Self>, CallError> {
        let of = |index| {
            let info = kernel.arg_info(index);
            Ok(Self {
                name: info.string(CL_KERNEL_ARG_NAME)?,
                type_name: info.string(CL_KERNEL_ARG_TYPE_NAME)?,
                address_space: info.scalar(CL_KERNEL_ARG_ADDRESS_QUALIFIER)?,
                access: info
                    .scalar(CL_KERNEL_ARG_ACCESS_QUALIFIER)
                    .ok()
                    .filter(|&it| it != CL_KERNEL_ARG_ACCESS_NONE),
            })
        };
        (0..kernel.info().scalar::<u32>(CL_KERNEL_NUM_ARGS)?).map(of).collect()
    }

    /// The name of its type, or of the one that it points to.
    pub fn element_name(&self) -> &str {
        self.type_name.trim_end_matches(['*', ' '])
    }

    /// That type. A struct or a `typedef` has none that is known here.
    pub fn element(&self) -> Option<Vector> {
        Vector::parse(self.element_name()).ok()
    }

    /// Memory may be seen in vectors of any width. `objects` are those of the argument's case.
    pub fn takes(&self, given: &Given, objects: &[Object]) -> bool {
        let (is_pointer, is_local) = (self.is_pointer(), self.is_local());
        let holds = |contents: &Contents| {
            contents.typing != Typing::Exact
                || self.element().is_none_or(|own| own.scalar == contents.of.scalar)
        };
        match given {
            Given::Value(value) => {
                let fits = |own: Vector| match value.typing {
                    Typing::Exact => own == value.of,
                    Typing::Bytes => own.size() == value.size(),
                    Typing::Struct(_) => false,
                };
                let is_null =
                    || value.typing == Typing::Bytes && value.start() == Ok(vec![0; size_of::<usize>()]);
                if is_pointer {
                    !is_local && is_null()
                } else {
                    !self.is_opaque() && self.element().is_none_or(fits)
                }
            }
            &Given::Object { index, .. } => match objects[index].kind {
                ObjectKind::Image(shape) => {
                    let name = self.type_name.rsplit(' ').next().unwrap_or_default().replace("_depth", "");
                    let is_it = name == format!("image{}_t", ImageType::of(shape.kind).name);
                    // Behind a `typedef` the name says nothing.
                    let is_hidden = self.is_opaque() && !self.is_image() && !self.is_sampler();
                    !is_pointer && (is_it || is_hidden) && self.allows(objects[index].flags)
                }
                ObjectKind::Sampler { .. } => !is_pointer && !self.is_image() && self.element().is_none(),
                ObjectKind::Pipe { packet_size, .. } => {
                    self.is_pipe() && self.element().is_none_or(|own| own.size() == packet_size as usize)
                }
                _ => is_pointer && !is_local && holds(&objects[index].contents),
            },
            Given::Local(contents) => is_local && holds(contents),
            Given::Null | Given::NullShared => is_pointer,
        }
    }

    pub fn is_pointer(&self) -> bool {
        self.type_name.contains('*')
    }

    pub fn is_local(&self) -> bool {
        self.address_space == CL_KERNEL_ARG_ADDRESS_LOCAL
    }

    /// Whether it takes an image with these memory flags.
    fn allows(&self, flags: u64) -> bool {
        let other_than = |access| self.access.is_some_and(|own| own != access);
        !(flags & CL_MEM_READ_ONLY != 0 && other_than(CL_KERNEL_ARG_ACCESS_READ_ONLY)
            || flags & CL_MEM_WRITE_ONLY != 0 && other_than(CL_KERNEL_ARG_ACCESS_WRITE_ONLY))
    }

    pub fn reads_and_writes_image(&self) -> bool {
        self.access == Some(CL_KERNEL_ARG_ACCESS_READ_WRITE)
    }

    fn is_image(&self) -> bool {
        self.type_name.ends_with("_t")
            && ["image1d", "image2d", "image3d"].iter().any(|name| self.type_name.contains(name))
    }

    /// Only images and pipes have an access.
    fn is_pipe(&self) -> bool {
        self.access.is_some() && !self.is_image()
    }

    fn is_sampler(&self) -> bool {
        self.type_name == "sampler_t"
    }

    /// Whether it takes a handle, for which a driver would follow any bytes that it is given.
    pub fn is_opaque(&self) -> bool {
        self.address_space != CL_KERNEL_ARG_ADDRESS_PRIVATE
            || ["sampler_t", "queue_t"].contains(&&*self.type_name)
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = match self.address_space {
            _ if !self.is_pointer() => match self.access {
                Some(CL_KERNEL_ARG_ACCESS_READ_ONLY) => "read_only ",
                Some(CL_KERNEL_ARG_ACCESS_WRITE_ONLY) => "write_only ",
                Some(CL_KERNEL_ARG_ACCESS_READ_WRITE) => "read_write ",
                _ => "",
            },
            CL_KERNEL_ARG_ADDRESS_LOCAL => "local ",
            CL_KERNEL_ARG_ADDRESS_CONSTANT => "constant ",
            _ => "global ",
        };
        write!(f, "{space}{}{} {}", if self.is_pipe() { "pipe " } else { "" }, self.type_name, self.name)
    }
}

pub(super) fn check_count(kernel: &Kernel, name: &str, dispatch: &Dispatch) -> Check {
    let count = kernel.info().scalar::<u32>(CL_KERNEL_NUM_ARGS)? as usize;
    if count == dispatch.arguments.len() {
        return Ok(());
    }
    let expected = format!("{} for the kernel {name}", counted(count, "argument"));
    Err(mistake(&dispatch.place, expected, dispatch.arguments.len()))
}

pub(super) fn check_types(parameters: &[Parameter], dispatch: &Dispatch, objects: &[Object]) -> Check {
    let mut pairs = parameters.iter().zip(&dispatch.arguments);
    let Some((parameter, argument)) = pairs.find(|(own, argument)| !own.takes(&argument.given, objects))
    else {
        return Ok(());
    };
    let given = match &argument.given {
        Given::Value(Contents { typing: Typing::Struct(_), .. }) => "a struct".into(),
        Given::Value(value) => format!("a value of {}", value.type_name()),
        &Given::Object { index, .. } => match objects[index].kind {
            ObjectKind::Image(shape) => {
                let access = match objects[index].flags {
                    CL_MEM_READ_ONLY => " that is read_only",
                    CL_MEM_WRITE_ONLY => " that is write_only",
                    _ => "",
                };
                format!("a {} image{access}", ImageType::of(shape.kind).name)
            }
            ObjectKind::Sampler { .. } => "a sampler".into(),
            ObjectKind::Pipe { packet_size, .. } => format!("a pipe with packets of {packet_size} bytes"),
            _ => format!("a buffer of {}", objects[index].contents.type_name()),
        },
        Given::Local(contents) => format!("local memory of {}", contents.type_name()),
        Given::Null | Given::NullShared => "a null pointer".into(),
    };
    Err(mistake(&argument.place, format!("an argument for `{parameter}`"), given))
}
