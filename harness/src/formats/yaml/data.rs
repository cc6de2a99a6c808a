//! `value`, `data` and `expect`: the forms that give values, and where in an object they go.

use super::whole_number;
use crate::engine::number::{integer, parse, show};
use crate::engine::object::{Contents, Typing, checked_count};
use crate::engine::tolerance::{Tolerance, parse_spans};
use crate::engine::values::{POINTER, Part, Values, nth};
use crate::engine::{Scalar, npy};
use crate::formats::{Mistake, beside, digest, parse_type};
use crate::text::tree::{Fields, Node, Shape};
use crate::text::typed_file::{check_is_file, folded, ungrouped};
use clproof_reference::types::Vector;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub(super) const FORMS: [&str; 8] = ["values", "repeat", "range", "random", "npy", "raw", "hex", "address"];
pub(super) const PLACING_KEYS: [&str; 4] = ["at", "byte", "type", "count"];
pub(super) const TOLERANCE_KEYS: [&str; 3] = ["ulp", "absolute", "relative"];
pub(super) const ADDRESS_KEYS: [&str; 2] = ["object", "byte"];

/// What the data of one test shares.
pub(super) struct DataReader<'a> {
    pub path: &'a Path,
    /// For the floating-point objects that give none.
    pub tolerance: Tolerance,
    pub seed: u64,
    /// The index of each object that has a name.
    pub names: HashMap<String, usize>,
    /// The line, object and offset of each address so far, to be checked once all objects are read.
    pub addresses: RefCell<Vec<(usize, usize, usize)>>,
}

/// A part as it was typed, before the size of its object is known.
pub(super) struct Draft<'a> {
    node: &'a Node,
    of: Vector,
    /// In bytes. Without it, the part is the whole object.
    start: Option<usize>,
    count: Option<usize>,
    values: Values,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Data,
    Expected,
}

pub(super) fn tolerance(node: &Node) -> Result<Tolerance, Mistake> {
    if node.is("exact") {
        return Ok(Tolerance::default());
    } else if !node.is_map() {
        return Err(node
            .mistake("a tolerance is `exact`, or like { ulp: 4 }, { absolute: 1e-6 }, { relative: 1e-5 }"));
    }
    let fields = node.fields()?.only(&TOLERANCE_KEYS)?;
    let bound = |text: &str| {
        let bound =
            ungrouped(text.trim()).parse::<f64>().ok().filter(|bound| bound.is_finite() && *bound >= 0.0);
        bound.ok_or(format!("{text:?} is not a number from 0 up"))
    };
    let [ulp, absolute, relative] = TOLERANCE_KEYS.map(|key| fields.read(key, bound));
    Ok(Tolerance { ulp: ulp?, absolute: absolute?, relative: relative? })
}

impl DataReader<'_> {
    /// The index of the object that a node names.
    pub fn object(&self, node: &Node) -> Result<usize, Mistake> {
        node.read(|name| {
            self.names.get(&folded(name)).copied().ok_or_else(|| {
                let mut known: Vec<_> = self.names.keys().map(String::as_str).collect();
                known.sort_unstable();
                match known[..] {
                    [] => format!("there is no object {name:?}: the test has no `objects`"),
                    _ => format!("there is no object {name:?}; the objects are {}", known.join(", ")),
                }
            })
        })
    }

    /// A scalar, a vector, or so many `bytes` as are given.
    pub fn value(
        &self,
        (of, typing): (Vector, Typing),
        node: &Node,
        stream: u64,
    ) -> Result<Contents, Mistake> {
        let given = self.draft(of, node, Role::Data, stream)?.count.filter(|_| typing == Typing::Bytes);
        let contents = Contents { typing, ..Contents::new(of, given.unwrap_or(1)) };
        Ok(Contents { data: vec![self.whole(of, contents.count, node, Role::Data, stream)?], ..contents })
    }

    /// Values for exactly `count` elements.
    pub fn whole(
        &self,
        of: Vector,
        count: usize,
        node: &Node,
        role: Role,
        stream: u64,
    ) -> Result<Part, Mistake> {
        let draft = self.draft(of, node, role, stream)?;
        if draft.of != of || draft.start.is_some() {
            return Err(node.mistake("a value has no parts"));
        }
        draft.fit(count * of.size())
    }

    /// The parts that a key gives.
    pub fn drafts<'n>(
        &self,
        of: Vector,
        node: Option<&'n Node>,
        role: Role,
        stream: u64,
    ) -> Result<Vec<Draft<'n>>, Mistake> {
        let nodes = match node {
            Some(node) if node.items().iter().any(Node::is_map) => node.items(),
            Some(node) => std::slice::from_ref(node),
            None => &[],
        };
        let draft = |(number, node): (u64, _)| self.draft(of, node, role, stream.wrapping_add(number << 16));
        (0..).zip(nodes).map(draft).collect()
    }

    /// The `data`, `expect` and `tolerance` of an object. `count` is given the count that its values imply.
    pub fn contents(
        &self,
        (of, typing): (Vector, Typing),
        fields: &Fields,
        stream: u64,
        count: impl FnOnce(Option<usize>) -> Result<usize, Mistake>,
    ) -> Result<Contents, Mistake> {
        let data = self.drafts(of, fields.get("data"), Role::Data, stream)?;
        let expect = self.drafts(of, fields.get("expect"), Role::Expected, stream)?;
        let whole = data.iter().chain(&expect).filter(|draft| draft.start.is_none());
        let count = count(whole.filter_map(|draft| Some(draft.count? * draft.of.size() / of.size())).next())?;
        let (size, tolerance) = (count * of.size(), self.tolerance_in(fields, of.scalar.is_float())?);
        Ok(Contents {
            of,
            typing,
            count,
            data: fit_all(data, size)?,
            expect: fit_all(expect, size)?,
            tolerance,
        })
    }

    /// An object's own tolerance, or else the test's if it holds floating-point values.
    pub fn tolerance_in(&self, fields: &Fields, is_float: bool) -> Result<Tolerance, Mistake> {
        fields
            .get("tolerance")
            .map_or(Ok(if is_float { self.tolerance } else { Tolerance::default() }), tolerance)
    }

    fn address(&self, node: &Node) -> Result<Values, Mistake> {
        let (object, offset) = if node.is_map() {
            let fields = node.fields()?.only(&ADDRESS_KEYS)?;
            let offset = fields.get("byte").map_or(Ok(0), |node| whole_number(node, 0))?;
            (self.object(fields.require("object")?)?, offset)
        } else {
            (self.object(node)?, 0)
        };
        self.addresses.borrow_mut().push((node.line, object, offset));
        Ok(Values::Address { object, offset })
    }

    /// `stream` tells this part's random numbers from those of the test's others.
    fn draft<'n>(&self, of: Vector, node: &'n Node, role: Role, stream: u64) -> Result<Draft<'n>, Mistake> {
        if !node.is_map() {
            let (values, length) = literal(of.scalar, node, role)?;
            return Ok(Draft { node, of, start: None, count: elements(of, length, node)?, values });
        }
        let fields = node.fields()?.only(&[&FORMS[..], &PLACING_KEYS].concat())?;
        let (form, content) = fields.one_of(&FORMS)?;
        let of = fields.read("type", parse_type)?.map_or(of, |(of, _)| of);
        let of = if form == "address" { POINTER } else { of };
        let (values, length) = match form {
            "values" => literal(of.scalar, content, role)?,
            "repeat" => (literal(of.scalar, content, role)?.0, None),
            "range" => (range(of.scalar, content)?, None),
            "random" => (random(of.scalar, content, digest(&format!("{} {stream}", self.seed)))?, None),
            "address" => (self.address(content)?, Some(1)),
            "raw" => content.read(|name| raw(of, beside(self.path, name)))?,
            "hex" => content.read(|digits| packed(of.scalar, digits))?,
            _ => {
                let path = beside(self.path, content.text()?);
                let length = npy::count(&path, of.scalar).map_err(|cause| content.mistake(cause))?;
                (Values::Npy(path), Some(length))
            }
        };
        let (own, stated) =
            (elements(of, length, content)?, fields.get("count").map(|node| count(of, node)).transpose()?);
        if own.zip(stated).is_some_and(|(own, stated)| own != stated) {
            return Err(content.mistake("`count` is not the number of elements given"));
        }
        let start = match (fields.get("at"), fields.get("byte")) {
            (Some(_), Some(byte)) => return Err(byte.mistake("give `at` or `byte`, not both")),
            (Some(at), None) => Some(whole_number(at, 0)?.saturating_mul(of.size())),
            (None, byte) => byte.map(|node| whole_number(node, 0)).transpose()?,
        };
        Ok(Draft { node, of, start, count: own.or(stated), values })
    }
}

/// The parts, in an object of `size` bytes.
pub(super) fn fit_all(drafts: Vec<Draft<'_>>, size: usize) -> Result<Vec<Part>, Mistake> {
    drafts.into_iter().map(|draft| draft.fit(size)).collect()
}

impl Draft<'_> {
    fn fit(self, size: usize) -> Result<Part, Mistake> {
        let Self { node, of, start, count, values } = self;
        let (room, left) = (size / of.size(), size.saturating_sub(start.unwrap_or(0)) / of.size());
        let part = Part { start: start.unwrap_or(0), ..Part::whole(of, count.unwrap_or(left), values) };
        if start.is_none() && part.end() != size {
            let (wanted, given) = (room * of.width, part.components());
            return Err(node.mistake(format!("expected {wanted} values for {room} of {of}, got {given}")));
        } else if part.count == 0 || part.count > left {
            return Err(
                node.mistake(format!("this goes past the end of the buffer, which holds {room} of {of}"))
            );
        } else if let Values::Range { start, step } = part.values
            && !stays_in_range(of.scalar, start, step, part.components() as u64 - 1)
        {
            return Err(node.mistake(format!(
                "over {} values this goes out of range for {}",
                part.components(),
                of.scalar.name()
            )));
        }
        Ok(part)
    }
}

fn stays_in_range(scalar: Scalar, start: u64, step: u64, last: u64) -> bool {
    if scalar.is_float() {
        return [0, last].iter().all(|&at| scalar.real(nth(scalar, start, step, at)).is_finite());
    }
    let (least, greatest) = scalar.bounds();
    (least..=greatest).contains(&(scalar.integer(start) + i128::from(step as i64) * i128::from(last)))
}

pub(super) fn count(of: Vector, node: &Node) -> Result<usize, Mistake> {
    checked_count(of, whole_number(node, 1)?).map_err(|cause| node.mistake(cause))
}

/// How many elements so many values make.
fn elements(of: Vector, values: Option<usize>, node: &Node) -> Result<Option<usize>, Mistake> {
    let whole = |values: usize| match values.is_multiple_of(of.width) {
        true => checked_count(of, values / of.width),
        false => Err(format!("expected {} values for each {of}, got {values} in all", of.width)),
    };
    values.map(whole).transpose().map_err(|cause| node.mistake(cause))
}

/// A list, with its length, or one value for every component.
fn literal(scalar: Scalar, node: &Node, role: Role) -> Result<(Values, Option<usize>), Mistake> {
    fn flatten<'a>(node: &'a Node, leaves: &mut Vec<&'a Node>) {
        match &node.shape {
            Shape::List(nodes) => nodes.iter().for_each(|node| flatten(node, leaves)),
            _ => leaves.push(node),
        }
    }
    if role == Role::Expected && node.is("same") {
        return Ok((Values::Same, None));
    }
    let mut leaves = Vec::new();
    flatten(node, &mut leaves);
    let length = matches!(node.shape, Shape::List(_)).then_some(leaves.len());
    let values = match leaves.iter().map(|leaf| leaf.read(|text| parse(scalar, text))).collect() {
        _ if leaves.is_empty() => return Err(node.mistake("the list is empty")),
        Ok(list) => Values::List(list),
        Err(mistake) if role == Role::Data => return Err(mistake),
        Err(_) => {
            let choices = leaves.iter().map(|leaf| leaf.read(|text| parse_spans(scalar, text)));
            Values::Choices(choices.collect::<Result<_, _>>()?)
        }
    };
    Ok((values, length))
}

fn packed(scalar: Scalar, digits: &str) -> Result<(Values, Option<usize>), String> {
    let digits: String = digits.split_whitespace().collect();
    let bytes =
        hex::decode(&digits).map_err(|error| format!("`hex` takes two digits for each byte: {error}"))?;
    let length = bytes.len();
    if !length.is_multiple_of(scalar.size()) {
        return Err(format!("{length} bytes are no whole number of {}", scalar.name()));
    }
    Ok((Values::Bytes(bytes), Some(length / scalar.size())))
}

fn raw(of: Vector, path: PathBuf) -> Result<(Values, Option<usize>), String> {
    let size = check_is_file(&path).and_then(|()| path.metadata().map_err(|error| error.to_string()));
    let size = size.map_err(|cause| format!("{}: {cause}", path.display()))?.len();
    match usize::try_from(size) {
        Ok(size) if size.is_multiple_of(of.size()) => {
            Ok((Values::Raw(path), Some(size / of.size() * of.width)))
        }
        _ => Err(format!("{}: {size} bytes are no whole number of {of}", path.display())),
    }
}

fn range(scalar: Scalar, node: &Node) -> Result<Values, Mistake> {
    let fields = node.fields()?.only(&["start", "step"])?;
    let held_as = if scalar.is_float() { Scalar::F64 } else { scalar };
    let step = |text: &str| match scalar.is_float() {
        true => parse(held_as, text),
        false => parse(Scalar::I64, text),
    };
    let start = fields.read("start", |text| parse(held_as, text))?.unwrap_or(0);
    let one = if scalar.is_float() { 1f64.to_bits() } else { 1 };
    Ok(Values::Range { start, step: fields.read("step", step)?.unwrap_or(one) })
}

fn random(scalar: Scalar, node: &Node, seed: u64) -> Result<Values, Mistake> {
    let fields = node.fields()?.only(&["min", "max", "seed"])?;
    let (least, greatest) = match scalar.is_float() {
        true => (scalar.nearest(-1.0), scalar.nearest(1.0)),
        false => (scalar.wrap(scalar.bounds().0), scalar.wrap(scalar.bounds().1)),
    };
    let bound =
        |key, default| fields.read(key, |text| parse(scalar, text)).map(|bits| bits.unwrap_or(default));
    let (min, max) = (bound("min", least)?, bound("max", greatest)?);
    if !scalar.in_order(min, max) || !scalar.real(min).is_finite() || !scalar.real(max).is_finite() {
        let (min, max) = (show(scalar, min), show(scalar, max));
        return Err(node.mistake(format!("no values can be drawn from `min` {min} to `max` {max}")));
    }
    let own = |text: &str| {
        integer(text.trim())
            .and_then(|seed| u64::try_from(seed).ok())
            .ok_or(format!("{text:?} is no seed from 0 up"))
    };
    Ok(Values::Random { min, max, seed: fields.read("seed", own)?.unwrap_or(seed) })
}
