//! Structs, as values and as the elements of buffers. They are laid out by OpenCL C's rules.

use super::data::{DataReader, Role, count};
use crate::engine::object::{Contents, MAX_BYTES, Typing};
use crate::engine::values::{Member, Part, Values};
use crate::formats::{Mistake, digest, parse_type};
use crate::text::tree::{Fields, Node};
use clproof_reference::types::{Type, Vector};

pub(super) const STRUCT_KEYS: [&str; 2] = ["struct", "packed"];
/// Those of a member, beside the ones that give its values.
pub(super) const MEMBER_KEYS: [&str; 3] = ["name", "type", "count"];
/// The most scalars and vectors in one struct.
const MAX_ELEMENTS: usize = 1 << 16;

/// A member that is a scalar or a vector, or an array of them.
struct Leaf {
    fields: Fields,
    of: Vector,
    path: String,
    length: usize,
}

pub(super) struct Structure {
    line: usize,
    size: usize,
    /// Each with its offset.
    leaves: Vec<(usize, Leaf)>,
}

impl Structure {
    /// `fields` has the key `struct`. Its members give their values under `value_keys`.
    pub fn read(fields: &Fields, value_keys: &[&str]) -> Result<Self, Mistake> {
        let mut leaves = Vec::new();
        let layout = read_members(fields, "", &[&MEMBER_KEYS[..], value_keys].concat(), &mut leaves)?;
        if leaves.iter().map(|leaf| leaf.length as u64).sum::<u64>() > MAX_ELEMENTS as u64 {
            return Err(Mistake::new(
                fields.line,
                format!("the struct has more than {MAX_ELEMENTS} elements"),
            ));
        }
        let (elements, mut next) = (layout.fields(), 0);
        let placed = |leaf: Leaf| {
            let offset = elements[next].offset;
            next += leaf.length;
            (offset, leaf)
        };
        Ok(Self { line: fields.line, size: layout.size(), leaves: leaves.into_iter().map(placed).collect() })
    }

    /// One struct, from each member's `value`.
    pub fn value(&self, reader: &DataReader<'_>, stream: u64) -> Result<Contents, Mistake> {
        for (_, leaf) in &self.leaves {
            leaf.fields.require("value")?;
        }
        Ok(Contents { data: self.parts(reader, "value", Role::Data, 1, stream)?, ..self.empty(1)? })
    }

    /// `count` structs, from each member's `data` and `expect`.
    pub fn array(&self, reader: &DataReader<'_>, count: usize, stream: u64) -> Result<Contents, Mistake> {
        let empty = self.empty(count)?;
        let data = self.parts(reader, "data", Role::Data, count, stream)?;
        Ok(Contents { data, expect: self.parts(reader, "expect", Role::Expected, count, stream)?, ..empty })
    }

    /// Every member of `count` structs as a part to compare, which leaves the padding out.
    pub fn compared(&self, count: usize) -> Vec<Part> {
        let part = |(offset, leaf): &(usize, Leaf)| {
            self.placed(*offset, leaf, Part::whole(leaf.of, count * leaf.length, Values::Same))
        };
        self.leaves.iter().map(part).collect()
    }

    fn empty(&self, count: usize) -> Result<Contents, Mistake> {
        let size = self.size.checked_mul(count).filter(|&size| size <= MAX_BYTES).ok_or_else(|| {
            Mistake::new(self.line, format!("{count} such structs take more than {} GiB", MAX_BYTES >> 30))
        })?;
        Ok(Contents { typing: Typing::Struct(self.size), ..Contents::untyped(size) })
    }

    fn parts(
        &self,
        reader: &DataReader<'_>,
        key: &str,
        role: Role,
        count: usize,
        stream: u64,
    ) -> Result<Vec<Part>, Mistake> {
        let part = |(offset, leaf): &(usize, Leaf)| {
            let stream = digest(&format!("{stream} {offset}"));
            let part = reader.whole(leaf.of, count * leaf.length, leaf.fields.get(key)?, role, stream);
            Some(part.map(|part| self.placed(*offset, leaf, part)))
        };
        self.leaves.iter().filter_map(part).collect()
    }

    fn placed(&self, start: usize, leaf: &Leaf, part: Part) -> Part {
        let member = Member { path: leaf.path.clone(), length: leaf.length, stride: self.size };
        Part { start, member: Some(member), ..part }
    }
}

fn read_members(fields: &Fields, path: &str, keys: &[&str], leaves: &mut Vec<Leaf>) -> Result<Type, Mistake> {
    let (list, mut members) = (fields.require("struct")?, Vec::new());
    for (at, node) in list.items().iter().enumerate() {
        let fields = node.fields()?;
        let name =
            fields.get("name").map(Node::text).transpose()?.map_or_else(|| format!("m{at}"), str::to_owned);
        let path = format!("{path}.{name}");
        members.push(if fields.entry("struct").is_some() {
            read_members(&fields.only(&[&STRUCT_KEYS[..], &["name"]].concat())?, &path, keys, leaves)?
        } else {
            let fields = fields.only(keys)?;
            let (of, _) = fields.require("type")?.read(parse_type)?;
            let length = fields.get("count").map_or(Ok(1), |node| count(of, node))?;
            leaves.push(Leaf { fields, of, path, length });
            Type::Array(Box::new(Type::Vector(of)), length)
        });
    }
    match fields.get("packed").map(Node::truth).transpose()? {
        _ if members.is_empty() => Err(list.mistake("a struct needs at least one member")),
        Some(true) => Ok(Type::Packed(members)),
        _ => Ok(Type::Struct(members)),
    }
}
