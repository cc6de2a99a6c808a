//! The values of `arg_in` and `arg_out`.

use super::image::{image, sampler};
use super::size;
use crate::engine::Scalar;
use crate::engine::model::{Argument, Case, Given};
use crate::engine::number::{integer, real};
use crate::engine::object::{BYTE, Contents, Object, ObjectKind, checked_count};
use crate::engine::tolerance::Tolerance;
use crate::engine::values::{Part, Values};
use crate::formats::parse_type;
use clproof_reference::types::Vector;
use opencl_sys::{CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
use std::collections::BTreeMap;

enum Typed {
    Plain(Given),
    Object(Object),
}

/// The arguments of one `[test]`, by index, each with its place.
#[derive(Default)]
pub(super) struct Arguments {
    inputs: BTreeMap<usize, (String, Typed)>,
    outputs: BTreeMap<usize, (String, Object)>,
}

impl Arguments {
    pub fn add(&mut self, text: &str, is_output: bool, place: String) -> Result<(), String> {
        let text = text.to_ascii_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let (index, typed) = match words[..] {
            [index, "buffer", shape, ref rest @ ..] => (size(index)?, buffer(shape, rest, is_output)?),
            [index, "image", name, ref rest @ ..] => {
                let (empty, rest) = image(parse_type(name)?.0, rest)?;
                let empty = empty.flags(if is_output { CL_MEM_WRITE_ONLY } else { CL_MEM_READ_ONLY });
                (size(index)?, filled(empty, &rest, is_output)?)
            }
            [index, "sampler", ref rest @ ..] => (size(index)?, Typed::Object(sampler(rest)?)),
            [index, name, ref rest @ ..] => (size(index)?, Typed::Plain(value(parse_type(name)?.0, rest)?)),
            _ => return Err("expected an index, a type and values".into()),
        };
        let is_repeated = match typed {
            Typed::Object(object) if is_output && object.has_elements() => {
                self.outputs.insert(index, (place, object)).is_some()
            }
            _ if is_output => return Err("arg_out takes a buffer or an image, with its values".into()),
            typed => self.inputs.insert(index, (place, typed)).is_some(),
        };
        if is_repeated { Err(format!("argument {index} is given twice")) } else { Ok(()) }
    }

    /// In order, with each buffer that goes both ways as one. Their objects are added to `case`.
    pub fn finish(mut self, case: &mut Case) -> Result<Vec<Argument>, String> {
        for (index, (place, mut object)) in self.outputs {
            match self.inputs.remove(&index) {
                None => {}
                Some((_, Typed::Object(input)))
                    if input.contents.size() == object.contents.size()
                        && [input.kind, object.kind] == [ObjectKind::Buffer; 2] =>
                {
                    object.contents.data = input.contents.data
                }
                Some(_) => {
                    return Err(format!("arg_in and arg_out differ in kind or size for argument {index}"));
                }
            }
            self.inputs.insert(index, (place, Typed::Object(object)));
        }
        if let Some((missing, _)) = (0..).zip(self.inputs.keys()).find(|(expected, index)| expected != *index)
        {
            return Err(format!("argument {missing} is missing"));
        }
        let argument = |(place, typed): (String, Typed)| {
            let given = match typed {
                Typed::Plain(given) => given,
                Typed::Object(object) => case.add(Object { place: place.clone(), ..object }),
            };
            Argument { place, given }
        };
        Ok(self.inputs.into_values().map(argument).collect())
    }
}

/// With NULL it is local memory of the type's size.
fn value(of: Vector, words: &[&str]) -> Result<Given, String> {
    let empty = Contents::new(of, 1);
    match words {
        ["null"] => Ok(Given::Local(empty)),
        _ => Ok(Given::Value(Contents { data: vec![empty.whole(listed(of, 1, words)?)], ..empty })),
    }
}

fn buffer(shape: &str, words: &[&str], is_output: bool) -> Result<Typed, String> {
    let shaped = shape.strip_suffix(']').and_then(|shape| shape.split_once('['));
    let (name, count) = shaped.ok_or(format!("expected a type and a count such as int[4], got {shape}"))?;
    let (of, _) = parse_type(name)?;
    if words == ["null"] {
        return Ok(Typed::Plain(Given::Null));
    }
    filled(
        Object::new(ObjectKind::Buffer, Contents::new(of, checked_count(of, size(count)?)?)),
        words,
        is_output,
    )
}

/// Gives an object its values, and the tolerance that may follow them.
fn filled(mut object: Object, words: &[&str], is_output: bool) -> Result<Typed, String> {
    let contents = &mut object.contents;
    let Contents { of, count, .. } = *contents;
    let (words, bound) =
        words.split_at(words.iter().position(|&word| word == "tolerance").unwrap_or(words.len()));
    let values = match words {
        ["random"] if is_output => return Err("random values cannot be expected".into()),
        ["random"] => {
            contents.data.push(Part::whole(
                BYTE,
                contents.size(),
                Values::Random { min: 0, max: 255, seed: 0 },
            ));
            return Ok(Typed::Object(object));
        }
        ["repeat", rest @ ..] if !rest.is_empty() => Values::List(numbers(of.scalar, rest)?),
        _ => listed(of, count, words)?,
    };
    if is_output {
        contents.tolerance = tolerance(of.scalar, bound)?;
        // So many ULP are piglit's way to say that any value will do.
        let is_any = contents.tolerance.ulp.is_some_and(|ulp| ulp >= 2.0 / of.scalar.ulp(1.0));
        contents.expect.push(contents.whole(if is_any { Values::any() } else { values }));
    } else if bound.is_empty() {
        contents.data.push(contents.whole(values));
    } else {
        return Err("arg_in takes no tolerance".into());
    }
    Ok(Typed::Object(object))
}

/// Even with none, the two zeros are equal.
fn tolerance(scalar: Scalar, words: &[&str]) -> Result<Tolerance, String> {
    let bound = |word: &str| {
        let bound = real(word).filter(|bound| bound.is_finite() && *bound >= 0.0);
        bound.map(Some).ok_or(format!("{word:?} is no tolerance from 0 up"))
    };
    let exact = Tolerance::default();
    match words {
        [] => Ok(Tolerance { ulp: scalar.is_float().then_some(0.0), ..exact }),
        [_, word] => Ok(Tolerance { absolute: bound(word)?, ..exact }),
        [_, word, "ulp"] if scalar.is_float() => Ok(Tolerance { ulp: bound(word)?, ..exact }),
        _ => Err("expected `tolerance NUMBER`, or for a floating-point type `tolerance NUMBER ulp`".into()),
    }
}

fn listed(of: Vector, count: usize, words: &[&str]) -> Result<Values, String> {
    let list = numbers(of.scalar, words)?;
    if list.len() != count * of.width {
        return Err(format!("expected {} values for {count} of {of}, got {}", count * of.width, list.len()));
    }
    Ok(Values::List(list))
}

/// As C converts them: integers wrap, and floats may overflow. Files rely on both.
fn numbers(scalar: Scalar, words: &[&str]) -> Result<Vec<u64>, String> {
    let number = |word: &&str| match scalar.is_float() {
        true => real(word).map(|value| scalar.nearest(value)).ok_or(format!("{word:?} is not a number")),
        false => c_integer(word).map(|value| scalar.wrap(value)),
    };
    words.iter().map(number).collect()
}

/// An integer of at most 64 bits, where a leading 0 means octal.
pub(super) fn c_integer(word: &str) -> Result<i128, String> {
    let word = word.to_ascii_lowercase();
    let digits = word.trim_start_matches(['+', '-']);
    let value = match () {
        () if digits.starts_with("0x") => integer(&word),
        () if digits.starts_with('0') => i128::from_str_radix(&word, 8).ok(),
        () => word.parse().ok(),
    };
    match value {
        Some(value) if (i128::from(i64::MIN)..=u64::MAX.into()).contains(&value) => Ok(value),
        Some(_) => Err(format!("{word} is out of range: it has more than 64 bits")),
        None => Err(format!("{word:?} is not an integer")),
    }
}
