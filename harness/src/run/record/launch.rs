//! A launch that the recorder tells of, as a case whose objects are yet to be filled.

use crate::engine::model::{Case, Dispatch, Given, Step};
use crate::engine::object::{Contents, ImageShape, Object, ObjectKind, POISON, Typing, element_type};
use crate::engine::{NdRange, values::POINTER};
use clproof_recorder::message::{Argument, Launch, Memory};
use clproof_reference::images::Format;
use opencl_sys::{CL_MEM_OBJECT_BUFFER, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY};
use std::borrow::Cow;

/// For each of the launch's memory objects, the case's object that has its bytes, and where they start in that.
pub(super) struct Layout(Vec<(usize, usize)>);

fn overlap(one: &Memory, other: &Memory) -> bool {
    one.storage == other.storage
        && one.origin < other.origin + other.size
        && other.origin < one.origin + one.size
}

pub(super) fn case_of(launch: &Launch) -> Result<(Case, Layout), String> {
    let (mut case, mut layout, mut objects) = (Case::default(), Vec::<(usize, usize)>::new(), Vec::new());
    for (at, memory) in launch.memories.iter().enumerate() {
        let family = Vec::from_iter(launch.memories.iter().filter(|other| other.storage == memory.storage));
        let has_aliases =
            (0..family.len()).any(|one| (0..one).any(|other| overlap(family[one], family[other])));
        if !has_aliases {
            layout.push((case.objects.len(), 0));
            objects.push(case.add(object_of(memory)?));
            continue;
        } else if family.iter().any(|member| member.kind != CL_MEM_OBJECT_BUFFER) {
            return Err("it takes an image that shares its memory with another argument".into());
        }
        // Buffers that share bytes become sub-buffers of one that spans them.
        let start = family.iter().map(|member| member.origin).min().unwrap_or_default();
        let size = family.iter().map(|member| member.origin + member.size - start).max().unwrap_or_default();
        let earlier = launch.memories[..at].iter().position(|other| other.storage == memory.storage);
        let parent = earlier.map_or(case.objects.len(), |earlier| layout[earlier].0);
        if earlier.is_none() {
            case.add(Object::buffer(size).named("shared"));
        }
        let origin = memory.origin - start;
        layout.push((parent, origin));
        objects.push(match memory.size == size {
            true => Given::Object { index: parent, offset: 0 },
            false => case
                .add(Object::new(ObjectKind::SubBuffer { parent, origin }, Contents::untyped(memory.size))),
        });
    }
    let given = |sizes: &Vec<usize>| (!sizes.is_empty()).then(|| sizes.clone());
    let range =
        NdRange { global: launch.global.clone(), local: given(&launch.local), offset: given(&launch.offset) };
    let mut dispatch = Dispatch::new(Some(launch.kernel.clone()), range);
    for argument in &launch.arguments {
        let given = match *argument {
            Argument::Value { ref bytes } => Given::Value(Contents::from_bytes(bytes)),
            // The parameter's type tells them apart later. Until then, the likelier one stands.
            Argument::Size { size } if size == POINTER.size() => Given::Null,
            Argument::Size { size } => Given::Local(Contents::untyped(size)),
            Argument::Memory { index } => objects[index].clone(),
            Argument::Sampler { normalized, addressing, filter } => {
                case.add(Object::sampler(normalized != 0, addressing, filter))
            }
        };
        dispatch.arguments.push(given.into());
    }
    dispatch.items().and_then(|_| case.check_size())?;
    case.steps.push(Step::Launch(dispatch));
    Ok((case, Layout(layout)))
}

fn object_of(memory: &Memory) -> Result<Object, String> {
    let access = memory.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    let flags = if access == 0 { CL_MEM_READ_WRITE } else { access };
    if memory.kind == CL_MEM_OBJECT_BUFFER {
        return Ok(Object::buffer(memory.size).flags(flags));
    }
    let format = memory.format[..].try_into().ok().and_then(Format::from_codes);
    let extent = <[usize; 3]>::try_from(&memory.extent[..]).ok();
    let fits = |(format, extent): &(Format, [usize; 3])| {
        format.size * extent.iter().product::<usize>() == memory.size
    };
    let (format, extent) =
        format.zip(extent).filter(fits).ok_or("it takes an image in a format of an extension")?;
    let contents =
        Contents { typing: Typing::Exact, ..Contents::new(element_type(&format), extent.iter().product()) };
    Ok(Object::new(
        ObjectKind::Image(ImageShape { kind: memory.kind, format: format.codes, extent }),
        contents,
    )
    .flags(flags))
}

impl Layout {
    /// What an object of `size` bytes holds, if it has bytes of its own. `memories` are the recorder's.
    pub fn bytes_of<'a>(&self, object: usize, size: usize, memories: &'a [Vec<u8>]) -> Option<Cow<'a, [u8]>> {
        let own = self.0.iter().zip(memories).filter(|((index, _), _)| *index == object);
        match Vec::from_iter(own)[..] {
            [] => None,
            [(_, whole)] => Some(whole.into()),
            ref pieces => {
                let mut bytes = vec![POISON; size];
                pieces
                    .iter()
                    .for_each(|((_, origin), piece)| bytes[*origin..][..piece.len()].copy_from_slice(piece));
                Some(bytes.into())
            }
        }
    }
}
