//! A query's answer, decoded.

use clproof_harness::cl::Version;
use clproof_harness::printable;
use serde_json::json;
use std::fmt::{self, Display};

/// A `cl_version`: ten bits of major version, ten of minor and twelve of patch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(pub u32);

impl Packed {
    pub fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self((major & 0x3ff) << 22 | (minor & 0x3ff) << 12 | patch & 0xfff)
    }

    /// Reads `1.2` or `0.9.6`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>()?[..] {
            [major, minor] => Some(Self::new(major, minor, 0)),
            [major, minor, patch] => Some(Self::new(major, minor, patch)),
            _ => None,
        }
    }

    pub fn release(self) -> Version {
        Version(self.0 >> 22, self.0 >> 12 & 0x3ff)
    }

    /// What rules compare: the version without its patch, which version strings lack.
    pub fn rank(self) -> u64 {
        (self.0 & !0xfff).into()
    }
}

impl Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.release(), self.0 & 0xfff)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Number(u64),
    Bool(bool),
    Handle(u64),
    Version(Packed),
    Text(String),
    /// A `cl_name_version`.
    Named(String, Packed),
    /// A member of an enumeration, and its name.
    Choice(u64, String),
    /// A bit-field, and the names of its set bits.
    Flags(u64, Vec<String>),
    Record(Vec<(String, Value)>),
    List(Vec<Value>),
}

impl Value {
    /// The elements of a list; anything else is its own only element.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::List(elements) => elements,
            single => std::slice::from_ref(single),
        }
    }

    pub fn version(&self) -> Option<Packed> {
        match self {
            Self::Version(version) | Self::Named(_, version) => Some(*version),
            Self::Text(text) => {
                Version::parse(text).map(|Version(major, minor)| Packed::new(major, minor, 0))
            }
            _ => None,
        }
    }

    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Number(raw) | Self::Handle(raw) | Self::Choice(raw, _) | Self::Flags(raw, _) => Some(*raw),
            Self::Bool(truth) => Some((*truth).into()),
            other => other.version().map(Packed::rank),
        }
    }

    /// Whether it is anything but zero, false, NULL or empty.
    pub fn is_set(&self) -> bool {
        match self {
            Self::Text(text) | Self::Named(text, _) => !text.is_empty(),
            Self::List(elements) => elements.iter().any(Self::is_set),
            Self::Record(fields) => fields.iter().any(|(_, field)| field.is_set()),
            other => other.number() != Some(0),
        }
    }

    /// The names that it holds. With `versioned`, a name and version read `SPIR-V_1.2`.
    pub fn names(&self, versioned: bool) -> Vec<String> {
        match self {
            Self::Named(name, version) if versioned => vec![format!("{name}_{}", version.release())],
            Self::Text(name) | Self::Named(name, _) | Self::Choice(_, name) => vec![name.clone()],
            Self::Flags(_, names) => names.clone(),
            Self::List(elements) => elements.iter().flat_map(|element| element.names(versioned)).collect(),
            other => vec![other.to_string()],
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Number(number) => json!(number),
            Self::Bool(truth) => json!(truth),
            Self::Handle(0) => json!(null),
            Self::Named(name, version) => json!({"name": printable(name), "version": version.to_string()}),
            Self::Flags(_, names) => json!(names),
            Self::Record(fields) => fields.iter().map(|(name, field)| (name, field.to_json())).collect(),
            Self::List(elements) => elements.iter().map(Self::to_json).collect(),
            other => json!(other.to_string()),
        }
    }
}

/// One line, with the driver's control characters spelled out.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Bool(truth) => f.write_str(if *truth { "CL_TRUE" } else { "CL_FALSE" }),
            Self::Handle(0) => f.write_str("NULL"),
            Self::Handle(address) => write!(f, "{address:#x}"),
            Self::Version(version) => version.fmt(f),
            Self::Text(text) => f.write_str(&printable(text)),
            Self::Named(name, version) => write!(f, "{} {version}", printable(name)),
            Self::Choice(_, name) => f.write_str(name),
            Self::Flags(0, _) => f.write_str("0"),
            Self::Flags(_, names) => f.write_str(&names.join(" | ")),
            Self::Record(fields) => {
                let fields: Vec<_> = fields.iter().map(|(name, field)| format!("{name} {field}")).collect();
                write!(f, "{{{}}}", fields.join(", "))
            }
            Self::List(elements) => {
                write!(f, "[{}]", elements.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
