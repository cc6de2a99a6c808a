//! Giving a recorded launch the names and types of its kernel's parameters, and its results their tolerance.

use crate::engine::element_types::Described;
use crate::engine::model::{Case, Given, Step};
use crate::engine::object::{Contents, Object, ObjectKind, Typing};
use crate::engine::tolerance::Tolerance;
use crate::engine::values::{POINTER, Part, Values};
use clproof_reference::images::Format;
use clproof_reference::types::Vector;
use std::path::Path;

/// The case has one launch, and its files are in `folder`. An error says why no test can stand for the launch.
pub(super) fn give_types(case: &mut Case, parameters: &[Described], folder: &Path) -> Result<(), String> {
    let storage = Vec::from_iter((0..case.objects.len()).map(|index| case.storage_of(index).0));
    let Case { objects, steps, .. } = case;
    let [Step::Launch(dispatch)] = &mut steps[..] else { unreachable!("it has one launch") };
    let mut types = vec![Vec::new(); objects.len()];
    for (argument, parameter) in dispatch.arguments.iter_mut().zip(parameters) {
        match &mut argument.given {
            Given::Null if parameter.is_local => {
                argument.given = Given::Local(Contents::untyped(POINTER.size()))
            }
            Given::Value(value) if parameter.is_opaque => {
                match value.start()?.iter().all(|&byte| byte == 0) {
                    true => argument.given = Given::Null,
                    false => return Err("it takes a queue, or an object that an extension made".into()),
                }
            }
            Given::Value(value) => parameter
                .element
                .filter(|of| of.size() == value.size())
                .into_iter()
                .for_each(|of| retype(value, of)),
            &mut Given::Object { index, .. } => {
                objects[index].name = parameter.name.clone();
                types[storage[index]].push(parameter.element);
            }
            _ => {}
        }
    }
    for index in 0..objects.len() {
        // A sub-buffer has its parent's type.
        let (own, size) = (&types[storage[index]], objects[storage[index]].contents.size());
        let is_whole = |of: &Vector| {
            let mut family = (0..objects.len()).filter(|&other| storage[other] == storage[index]);
            size.is_multiple_of(of.size())
                && family.all(|other| objects[other].contents.size().is_multiple_of(of.size()))
        };
        let agreed = own.first().copied().flatten().filter(|first| own.iter().all(|of| *of == Some(*first)));
        let of = agreed.into_iter().flat_map(|of| [of, of.scalar.into()]).find(is_whole);
        if let (Some(of), ObjectKind::Buffer | ObjectKind::SubBuffer { .. }) = (of, objects[index].kind) {
            retype(&mut objects[index].contents, of);
            allow_rounding(&mut objects[index], folder)?;
        }
    }
    Ok(())
}

/// Makes bytes, in parts whose sizes suit the type, elements of it.
pub(super) fn retype(contents: &mut Contents, of: Vector) {
    for part in contents.data.iter_mut().chain(&mut contents.expect) {
        let typed = Part { start: 0, ..Part::whole(of, part.count / of.size(), Values::Same) };
        let values = match &part.values {
            Values::List(byte) => Values::List(vec![of.scalar.load(&[byte[0] as u8; 8])]),
            Values::Bytes(bytes) => Values::List(typed.values_in(bytes).collect()),
            other => other.clone(),
        };
        *part = Part { start: part.start, values, ..typed };
    }
    (contents.count, contents.of, contents.typing) = (contents.size() / of.size(), of, Typing::Exact);
}

/// Gives what the launch has changed the room that another right driver needs.
pub(super) fn allow_rounding(object: &mut Object, folder: &Path) -> Result<(), String> {
    let Object { kind, contents, .. } = object;
    let is_normalized = matches!(kind, ObjectKind::Image(shape) if Format::from_codes(shape.format).is_some_and(|format| !format.is_integer()));
    if contents.data == contents.expect || contents.expect.iter().all(|part| part.values == Values::any()) {
        return Ok(());
    } else if !contents.of.scalar.is_float() {
        contents.tolerance.absolute = is_normalized.then_some(1.0);
        return Ok(());
    }
    let bytes_of = |parts: &[Part]| {
        let in_folder = |part: &Part| Part {
            values: part.file().map_or(part.values.clone(), |file| Values::Raw(folder.join(file))),
            ..part.clone()
        };
        Contents { data: parts.iter().map(in_folder).collect(), ..Contents::new(contents.of, contents.count) }
            .start()
    };
    let (before, after, whole) =
        (bytes_of(&contents.data)?, bytes_of(&contents.expect)?, contents.whole(Values::Same));
    let changed =
        whole.values_in(&before).zip(whole.values_in(&after)).filter(|(before, after)| before != after);
    contents.tolerance = Tolerance::for_rounding(contents.of.scalar, changed.map(|(_, after)| after));
    Ok(())
}
