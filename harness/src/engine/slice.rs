//! Leaving out of a case the steps, objects and programs that cannot change what is in question.

use super::Source;
use super::model::{Case, Given, Step};
use super::object::{Contents, Object, ObjectKind};
use super::values::{Part, Values};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// The steps `wanted`, and the earlier ones that they or the object in `focus` depend on, with their
/// objects and programs. Only the part in `focus` is expected to have a value.
pub(super) fn slice(
    sources: &[Rc<Source>],
    case: &Case,
    wanted: Range<usize>,
    focus: Option<(usize, Option<Part>)>,
) -> (Vec<Source>, Case) {
    // Through a stored pointer, any kernel may reach any shared memory.
    let has_pointers = case.parts().any(|part| part.target().is_some());
    let mut objects = BTreeSet::from_iter(focus.iter().map(|(index, _)| *index));
    objects.extend(0..if has_pointers { case.objects.len() } else { 0 });
    objects.extend(focus.iter().filter_map(|(_, part)| part.as_ref()?.target()));
    let (mut programs, mut steps) = (BTreeSet::new(), Vec::new());
    for (at, step) in case.steps[..wanted.end].iter().enumerate().rev() {
        let is_needed = |index| objects.iter().any(|&own| case.storage_of(own).0 == case.storage_of(index).0);
        let matters = match step {
            Step::Write(index, _) => is_needed(*index),
            Step::Launch(dispatch) => {
                dispatch.objects().any(|(_, index)| case.objects[index].is_writable() && is_needed(index))
                    || (programs.contains(&dispatch.source) && sources[dispatch.source].may_keep_state())
            }
        };
        if matters || has_pointers || wanted.contains(&at) {
            match step {
                Step::Write(index, _) => objects.extend([*index]),
                Step::Launch(dispatch) => {
                    objects.extend(dispatch.objects().map(|(_, index)| index));
                    programs.insert(dispatch.source);
                }
            }
            steps.push(step.clone());
        }
    }
    objects.extend(objects.clone().into_iter().map(|index| case.storage_of(index).0));
    let kept = |index: usize| {
        let Object { contents, .. } = &case.objects[index];
        let checked = focus.as_ref().and_then(|(own, part)| Some((*own, part.clone()?)));
        let (expect, tolerance) = match checked {
            Some((own, part)) if own == index => (vec![part], contents.tolerance),
            None if case.objects[index].has_elements() => {
                (vec![contents.whole(Values::any())], Default::default())
            }
            _ => Default::default(),
        };
        Object { contents: Contents { expect, tolerance, ..contents.clone() }, ..case.objects[index].clone() }
    };
    steps.reverse();
    let mut sliced = Case { objects: objects.iter().copied().map(kept).collect(), steps, ..Case::default() };
    renumber(&mut sliced, &objects, &programs);
    (programs.iter().map(|&index| Source::clone(&sources[index])).collect(), sliced)
}

/// Gives each object and program its place among those that are kept.
fn renumber(case: &mut Case, objects: &BTreeSet<usize>, programs: &BTreeSet<usize>) {
    let renumbered = |index: &mut usize| *index = objects.range(..*index).count();
    let in_part = |part: &mut Part| {
        if let Values::Address { object, .. } = &mut part.values {
            renumbered(object);
        }
    };
    for Object { kind, contents, .. } in &mut case.objects {
        contents.data.iter_mut().chain(&mut contents.expect).for_each(in_part);
        if let ObjectKind::SubBuffer { parent, .. } = kind {
            renumbered(parent);
        }
    }
    for step in &mut case.steps {
        match step {
            Step::Write(index, parts) => {
                renumbered(index);
                parts.iter_mut().for_each(in_part);
            }
            Step::Launch(dispatch) => {
                dispatch.source = programs.range(..dispatch.source).count();
                for argument in &mut dispatch.arguments {
                    if let Given::Object { index, .. } = &mut argument.given {
                        renumbered(index);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::NdRange;
    use crate::engine::model::Dispatch;
    use opencl_sys::CL_MEM_READ_ONLY;

    /// Each launch as its kernel's name and those of its objects, in the slice for the object `focus`.
    fn kept(options: &str, focus: usize) -> Vec<String> {
        let buffer = |name| Object::buffer(8).named(name);
        let window =
            Object { kind: ObjectKind::SubBuffer { parent: 1, origin: 4 }, ..Object::buffer(4).named("w") };
        let objects =
            vec![buffer("t").flags(CL_MEM_READ_ONLY), buffer("a"), buffer("b"), buffer("c"), window];
        let launch = |(name, objects): (&str, [usize; 2])| {
            let arguments = objects.map(|index| Given::Object { index, offset: 0 }.into()).into();
            Step::Launch(Dispatch { arguments, ..Dispatch::new(Some(name.into()), NdRange::free(&[1])) })
        };
        let steps = [("one", [0, 4]), ("two", [0, 2]), ("three", [1, 3])].map(launch).into();
        let (sources, case) =
            ([Rc::new(Source::new("", options))], Case { objects, steps, ..Case::default() });
        let (_, case) = slice(&sources, &case, 3..3, Some((focus, None)));
        let words = |dispatch: &Dispatch| {
            let names: String = dispatch.objects().map(|(_, index)| &*case.objects[index].name).collect();
            format!("{} {names}", dispatch.kernel.as_ref().unwrap())
        };
        case.dispatches().map(words).collect()
    }

    #[test]
    fn a_step_stays_only_if_it_can_change_the_object() {
        assert_eq!(kept("", 2), ["two tb"]);
        assert_eq!(kept("-cl-std=CL1.2", 3), ["one tw", "three ac"]);
    }

    #[test]
    fn earlier_launches_stay_where_a_program_can_keep_state() {
        assert_eq!(kept("-cl-std=CL3.0", 2), ["one tw", "two tb"]);
    }
}
