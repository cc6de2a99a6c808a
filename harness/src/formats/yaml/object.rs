//! One object: a buffer, a sub-buffer, an image, a sampler or a pipe.

use super::data::{DataReader, count};
use super::structure::{STRUCT_KEYS, Structure};
use super::whole_number;
use crate::device::ImageType;
use crate::engine::Sharing;
use crate::engine::object::{Contents, ImageShape, Object, ObjectKind, Typing, checked_count, element_type};
use crate::engine::values::{Part, Values};
use crate::formats::sampler::{ADDRESSING, FILTERS};
use crate::formats::{Mistake, look_up, parse_type, place};
use crate::text::tree::{Fields, Node};
use clproof_reference::images::Format;
use opencl_sys::*;

/// The keys that say what an object is.
pub(super) const KINDS: [&str; 5] = ["buffer", "sub_buffer", "image", "sampler", "pipe"];
pub(super) const BUFFER_KEYS: [&str; 7] = ["buffer", "count", "data", "expect", "tolerance", "access", "svm"];
pub(super) const SUB_BUFFER_KEYS: [&str; 5] = ["sub_buffer", "at", "count", "expect", "tolerance"];
pub(super) const IMAGE_KEYS: [&str; 5] = ["image", "data", "expect", "tolerance", "access"];
pub(super) const SHAPE_KEYS: [&str; 4] = ["type", "order", "channel", "size"];
pub(super) const SAMPLER_KEYS: [&str; 3] = ["normalized", "addressing", "filter"];
pub(super) const PIPE_KEYS: [&str; 2] = ["packet_size", "packets"];
pub(super) const ACCESSES: [(&str, u64); 3] =
    [("read_write", CL_MEM_READ_WRITE), ("read_only", CL_MEM_READ_ONLY), ("write_only", CL_MEM_WRITE_ONLY)];

/// An object, and the parts of it to compare if the test expects no values.
pub(super) struct Declared {
    pub object: Object,
    pub compared: Vec<Part>,
}

/// Reads the objects of one test.
pub(super) struct ObjectReader<'a> {
    pub data: &'a DataReader<'a>,
    /// The objects before this one.
    pub earlier: &'a [Object],
    /// The count of a buffer that gives none: the work-items of the launch that it belongs to.
    pub items: Option<usize>,
    /// What tells its random numbers from those of other objects.
    pub stream: u64,
}

impl ObjectReader<'_> {
    pub fn read(&self, node: &Node) -> Result<Declared, Mistake> {
        let fields = node.fields()?.only(&object_keys())?;
        let (kind, description) = fields.one_of(&KINDS).map(|(kind, node)| (kind, node.clone()))?;
        let mut compared = None;
        let object = match kind {
            "buffer" => self.buffer(&fields.only(&BUFFER_KEYS)?, &description, &mut compared)?,
            "sub_buffer" => self.sub_buffer(&fields.only(&SUB_BUFFER_KEYS)?, &description)?,
            "image" => self.image(&fields.only(&IMAGE_KEYS)?, &description.fields()?.only(&SHAPE_KEYS)?)?,
            "sampler" => {
                fields.only(&[kind]).and_then(|_| sampler(&description.fields()?.only(&SAMPLER_KEYS)?))?
            }
            _ => fields.only(&[kind]).and_then(|_| pipe(&description.fields()?.only(&PIPE_KEYS)?))?,
        };
        // A sub-buffer is compared as a part of its parent.
        let has_own_bytes = object.has_elements() && kind != "sub_buffer";
        let whole = || Vec::from_iter(has_own_bytes.then(|| object.contents.whole(Values::Same)));
        let compared = compared.unwrap_or_else(whole);
        Ok(Declared { object: Object { place: place(self.data.path, node.line), ..object }, compared })
    }

    fn buffer(
        &self,
        fields: &Fields,
        element: &Node,
        compared: &mut Option<Vec<Part>>,
    ) -> Result<Object, Mistake> {
        let missing =
            || Mistake::new(fields.line, "`count` is missing, and no list of values or launch gives it");
        let contents = if element.is_map() {
            if let Some(entry) = fields.entry("data").or(fields.entry("expect")) {
                return Err(Mistake::new(
                    entry.line,
                    format!("give `{}` for each member of the struct", entry.key),
                ));
            }
            let structure = Structure::read(&element.fields()?.only(&STRUCT_KEYS)?, &["data", "expect"])?;
            let count = fields
                .get("count")
                .map_or_else(|| self.items.ok_or_else(missing), |node| whole_number(node, 1))?;
            let array = structure.array(self.data, count, self.stream)?;
            *compared = Some(structure.compared(count));
            Contents { tolerance: self.data.tolerance_in(fields, true)?, ..array }
        } else {
            let typed @ (of, _) = element.read(parse_type)?;
            self.data.contents(typed, fields, self.stream, |implied| match fields.get("count") {
                Some(node) => count(of, node),
                None => checked_count(of, implied.or(self.items).ok_or_else(missing)?)
                    .map_err(|cause| Mistake::new(fields.line, cause)),
            })?
        };
        match (fields.read("svm", |word| look_up(&Sharing::NAMES, word))?, fields.entry("access")) {
            (Some(_), Some(access)) => Err(Mistake::new(access.line, "shared memory takes no `access`")),
            (Some(sharing), None) => Ok(Object::new(ObjectKind::Shared(sharing), contents)),
            (None, _) => Ok(Object::new(ObjectKind::Buffer, contents).flags(access(fields)?)),
        }
    }

    /// `at` and `count` are in its parent's elements.
    fn sub_buffer(&self, fields: &Fields, name: &Node) -> Result<Object, Mistake> {
        let parent = self.data.object(name)?;
        let Some(Object { contents: whole, flags, .. }) =
            self.earlier.get(parent).filter(|object| object.kind == ObjectKind::Buffer)
        else {
            return Err(
                name.mistake(format!("{:?} is no plain buffer, so it has no sub-buffers", name.text()?))
            );
        };
        if let (Some(entry), None) = (fields.entry("tolerance"), fields.get("expect")) {
            return Err(Mistake::new(
                entry.line,
                "without `expect` a sub-buffer is checked as a part of its parent, with the parent's tolerance",
            ));
        }
        let each = if let Typing::Struct(size) = whole.typing { size } else { whole.of.size() };
        let (room, at) = (whole.size() / each, fields.get("at").map_or(Ok(0), |node| whole_number(node, 0))?);
        let contents = self.data.contents((whole.of, whole.typing), fields, self.stream, |implied| {
            let implied = implied.map(|count| count * whole.of.size() / each);
            let count = fields.get("count").map(|node| whole_number(node, 1)).transpose()?.or(implied);
            match count.unwrap_or(room.saturating_sub(at)) {
                count if count > 0 && at.saturating_add(count) <= room => Ok(count * each / whole.of.size()),
                _ => Err(Mistake::new(
                    fields.line,
                    format!("this goes past the end of its parent, which has {room} elements"),
                )),
            }
        })?;
        Ok(Object::new(ObjectKind::SubBuffer { parent, origin: at * each }, contents).flags(*flags))
    }

    fn image(&self, fields: &Fields, shape: &Fields) -> Result<Object, Mistake> {
        let types = ImageType::ALL.map(|kind| (kind.name, kind));
        let kind = shape.require("type")?.read(|word| look_up(&types, word))?;
        let (format, size) = (format(shape)?, shape.require("size")?);
        let sizes = size.items().iter().map(|node| whole_number(node, 1)).collect::<Result<Vec<_>, _>>()?;
        if sizes.len() != kind.limits.len() {
            let layers = if kind.layered { ", the last for its layers" } else { "" };
            return Err(size.mistake(format!(
                "a {} image has {} in `size`{layers}",
                kind.name,
                ["one number", "two numbers", "three numbers"][kind.limits.len() - 1]
            )));
        }
        let (of, extent) =
            (element_type(&format), std::array::from_fn(|axis| *sizes.get(axis).unwrap_or(&1)));
        let count = checked_count(of, sizes.into_iter().fold(1, usize::saturating_mul));
        let count = count.map_err(|cause| size.mistake(cause))?;
        let contents = self.data.contents((of, Typing::Exact), fields, self.stream, |_| Ok(count))?;
        let shape = ImageShape { kind: kind.code, format: format.codes, extent };
        Ok(Object::new(ObjectKind::Image(shape), contents).flags(access(fields)?))
    }
}

/// The keys that any object may have.
pub(super) fn object_keys() -> Vec<&'static str> {
    let mut keys = [&KINDS[..], &BUFFER_KEYS, &SUB_BUFFER_KEYS, &IMAGE_KEYS].concat();
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn access(fields: &Fields) -> Result<u64, Mistake> {
    Ok(fields.read("access", |word| look_up(&ACCESSES, word))?.unwrap_or(CL_MEM_READ_WRITE))
}

fn format(shape: &Fields) -> Result<Format, Mistake> {
    let code = |key, name: fn(&Format) -> &'static str, at: usize| {
        let mut table: Vec<_> = Format::all().map(|format| (name(&format), format.codes[at])).collect();
        table.sort_unstable_by_key(|&(_, code)| code);
        table.dedup();
        shape.require(key)?.read(|word| look_up(&table, word))
    };
    let codes = [code("order", |format| format.order, 0)?, code("channel", |format| format.data_type, 1)?];
    Format::from_codes(codes)
        .ok_or(Mistake::new(shape.line, "OpenCL has no format of this `order` and `channel`"))
}

/// What it leaves out is as `clCreateSamplerWithProperties` has it.
fn sampler(fields: &Fields) -> Result<Object, Mistake> {
    let normalized = fields.get("normalized").map_or(Ok(true), Node::truth)?;
    let addressing =
        fields.read("addressing", |word| look_up(&ADDRESSING, word))?.unwrap_or(CL_ADDRESS_CLAMP);
    let filter = fields.read("filter", |word| look_up(&FILTERS, word))?.unwrap_or(CL_FILTER_NEAREST);
    if !normalized && [CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT].contains(&addressing) {
        return Err(Mistake::new(fields.line, "a sampler that repeats needs `normalized: true`"));
    }
    Ok(Object::sampler(normalized, addressing, filter))
}

fn pipe(fields: &Fields) -> Result<Object, Mistake> {
    let [packet_size, packets] = PIPE_KEYS.map(|key| {
        let node = fields.require(key)?;
        u32::try_from(whole_number(node, 1)?)
            .map_err(|_| node.mistake(format!("`{key}` is more than a uint holds")))
    });
    Ok(Object::pipe(packet_size?, packets?))
}
