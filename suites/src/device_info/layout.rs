//! The C types that queries return, and how their bytes are decoded.

use super::value::{Packed, Value};
use bytemuck::pod_read_unaligned;
use clproof_harness::{Failure, Kind};
use serde::Deserialize;
use std::collections::BTreeMap;

/// `CL_NAME_VERSION_MAX_NAME_SIZE`.
const NAME_SIZE: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Base {
    Bool,
    U32,
    U64,
    Size,
    Handle,
    Version,
    NameVersion,
    /// A string in an array of 64 characters.
    Name,
    Uuid,
    Luid,
    String,
    /// An array of `const char *`. It is decoded from the strings pointed to, each with its terminator.
    StringPointers,
}

#[derive(Debug, Clone)]
pub enum Layout {
    Plain(Base),
    /// An enumeration or, with `bits`, a bit-field whose members are bit positions.
    Symbolic {
        base: Base,
        members: BTreeMap<String, u64>,
        bits: bool,
        open: bool,
    },
    Struct(Vec<(String, Layout)>),
    Array(Box<Layout>),
    /// A string that is a list.
    Separated(char),
}

/// A decoded answer, and the ways in which its bytes are not a legal value of the type.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decoded {
    pub value: Value,
    pub flaws: Vec<Failure>,
}

impl Base {
    fn size_and_alignment(self) -> Option<(usize, usize)> {
        Some(match self {
            Self::Bool | Self::U32 | Self::Version => (4, 4),
            Self::U64 => (8, 8),
            Self::Size | Self::Handle => (size_of::<usize>(), align_of::<usize>()),
            Self::NameVersion => (4 + NAME_SIZE, 4),
            Self::Name => (NAME_SIZE, 1),
            Self::Uuid => (16, 1),
            Self::Luid => (8, 1),
            Self::String | Self::StringPointers => return None,
        })
    }

    fn read(self, bytes: &[u8], flaws: &mut Vec<Failure>) -> Value {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        match self {
            Self::Bool => {
                if integer(bytes) > 1 {
                    flaws.push(flaw("CL_TRUE or CL_FALSE", format!("{:#x}", integer(bytes))));
                }
                Value::Bool(integer(bytes) != 0)
            }
            Self::U32 | Self::U64 | Self::Size => Value::Number(integer(bytes)),
            Self::Handle => Value::Handle(integer(bytes)),
            Self::Version => Value::Version(Packed(pod_read_unaligned(bytes))),
            Self::NameVersion => {
                Value::Named(text(&bytes[4..], flaws), Packed(pod_read_unaligned(&bytes[..4])))
            }
            Self::Name => Value::Text(text(bytes, flaws)),
            Self::Uuid => {
                Value::Text([0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part])).join("-"))
            }
            Self::Luid => Value::Text(hex(bytes)),
            Self::String => Value::Text(whole_text(bytes, flaws)),
            Self::StringPointers => Value::List(
                bytes.split_inclusive(|&byte| byte == 0).map(|one| Value::Text(text(one, flaws))).collect(),
            ),
        }
    }
}

impl Layout {
    /// The size of the type, unless that depends on the answer.
    pub fn size(&self) -> Option<usize> {
        self.size_and_alignment().map(|(size, _)| size)
    }

    fn size_and_alignment(&self) -> Option<(usize, usize)> {
        match self {
            Self::Plain(base) | Self::Symbolic { base, .. } => base.size_and_alignment(),
            Self::Struct(fields) => {
                let (mut end, mut widest) = (0usize, 1);
                for (_, field) in fields {
                    let (size, alignment) = field.size_and_alignment()?;
                    (end, widest) = (end.next_multiple_of(alignment) + size, widest.max(alignment));
                }
                Some((end.next_multiple_of(widest), widest))
            }
            Self::Array(_) | Self::Separated(_) => None,
        }
    }

    /// The members of an enumeration or a bit-field, or of an array of them.
    pub fn members(&self) -> Option<&BTreeMap<String, u64>> {
        match self {
            Self::Symbolic { members, .. } => Some(members),
            Self::Array(element) => element.members(),
            _ => None,
        }
    }

    /// Fails only where the number of bytes does not fit the type. An integer of the wrong width is
    /// flawed but still read, so that the rules which rest on it stay in force.
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded, Failure> {
        let wrong_size = |expected: String| flaw(expected, format!("{} bytes", bytes.len()));
        let mut flaws = Vec::new();
        if let Some(size) = self.size().filter(|&size| size != bytes.len()) {
            let integral = matches!(
                self,
                Self::Symbolic { .. } | Self::Plain(Base::Bool | Base::U32 | Base::U64 | Base::Size)
            );
            let failure = wrong_size(format!("a size of {size} bytes"));
            if !integral || ![4, 8].contains(&bytes.len()) {
                return Err(failure);
            }
            flaws.push(failure);
        }
        if let Self::Array(element) = self
            && let Some(each) = element.size().filter(|&each| !bytes.len().is_multiple_of(each))
        {
            return Err(wrong_size(format!("a size that is a multiple of {each} bytes")));
        }
        Ok(Decoded { value: self.read(bytes, &mut flaws), flaws })
    }

    fn read(&self, bytes: &[u8], flaws: &mut Vec<Failure>) -> Value {
        const SIZED: &str = "the table admits only sized types as fields and elements";
        match self {
            Self::Plain(base) => base.read(bytes, flaws),
            Self::Symbolic { members, bits, open, .. } => {
                let raw = integer(bytes);
                let mut name =
                    |member: u64, shown: u64| match members.iter().find(|(_, value)| **value == member) {
                        Some((name, _)) => name.clone(),
                        None => {
                            if !open {
                                let what = if *bits { "only bits" } else { "a value" };
                                flaws.push(flaw(
                                    format!("{what} that the specification defines"),
                                    format!("{shown:#x}"),
                                ));
                            }
                            format!("{shown:#x}")
                        }
                    };
                if *bits {
                    Value::Flags(
                        raw,
                        (0..64).filter(|bit| raw >> bit & 1 == 1).map(|bit| name(bit, 1 << bit)).collect(),
                    )
                } else {
                    Value::Choice(raw, name(raw, raw))
                }
            }
            Self::Struct(fields) => {
                let mut end = 0usize;
                let fields = fields.iter().map(|(name, field)| {
                    let (size, alignment) = field.size_and_alignment().expect(SIZED);
                    end = end.next_multiple_of(alignment) + size;
                    (name.clone(), field.read(&bytes[end - size..end], flaws))
                });
                Value::Record(fields.collect())
            }
            Self::Array(element) => Value::List(
                bytes.chunks(element.size().expect(SIZED)).map(|one| element.read(one, flaws)).collect(),
            ),
            Self::Separated(separator) => {
                let list = whole_text(bytes, flaws);
                let entries = list.split(*separator).map(|entry| entry.trim_matches(' '));
                Value::List(
                    entries
                        .filter(|entry| !entry.is_empty())
                        .map(|entry| Value::Text(entry.into()))
                        .collect(),
                )
            }
        }
    }
}

fn flaw(expected: impl std::fmt::Display, actual: String) -> Failure {
    Failure::new(Kind::WrongFact, expected, actual)
}

fn integer(bytes: &[u8]) -> u64 {
    if bytes.len() == 4 { pod_read_unaligned::<u32>(bytes).into() } else { pod_read_unaligned(bytes) }
}

/// A string with any bytes after its terminator.
fn text(bytes: &[u8], flaws: &mut Vec<Failure>) -> String {
    let end = bytes.iter().position(|&byte| byte == 0);
    if end.is_none() {
        flaws.push(flaw("a null-terminated string", format!("{} bytes with no terminator", bytes.len())));
    }
    String::from_utf8_lossy(&bytes[..end.unwrap_or(bytes.len())]).into_owned()
}

/// A string whose terminator is its last byte.
fn whole_text(bytes: &[u8], flaws: &mut Vec<Failure>) -> String {
    if let Some(end) = bytes.iter().position(|&byte| byte == 0).filter(|end| end + 1 < bytes.len()) {
        let expected = format!("a size of {} bytes, that of the string and its terminator", end + 1);
        flaws.push(flaw(expected, format!("{} bytes", bytes.len())));
    }
    text(bytes, flaws)
}
