//! The block reads and writes of Intel's sub-group extensions.

use crate::support::collectives::teams;
use crate::support::kernel_test::{Dialect, Part, Template, random_values, test};
use crate::support::runtime::revision::Revision;
use clproof_harness::engine::{Built, Object, POISON};
use clproof_harness::{Capabilities, Check, Level, Need, Test, TestContext};
use clproof_kernels::execution::BLOCK_IO;
use clproof_reference::execution::NdRange;
use clproof_reference::images::Format;
use clproof_reference::types::Scalar;
use opencl_sys::{CL_MEM_OBJECT_IMAGE2D, CL_RGBA, CL_UNSIGNED_INT8};

/// The most components that a work-item moves, as in `block_io.cl`.
const MOST: usize = 16;
const GROUPS: usize = 3;
/// Blocks of `ushort16`.
const SIXTEEN_SHORTS: Revision = Revision("cl_intel_subgroups_short", (1, 1, 0));

/// Each type, its extension, and the suffix of its functions.
const TYPES: [(Scalar, &str, &str); 4] = [
    (Scalar::U8, "cl_intel_subgroups_char", "_uc"),
    (Scalar::U16, "cl_intel_subgroups_short", "_us"),
    (Scalar::U32, "cl_intel_subgroups", ""),
    (Scalar::U64, "cl_intel_subgroups_long", "_ul"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    Global,
    Local,
    Image,
}

/// Each kind of memory, its name, and what it needs beside its type's extension.
const MEMORIES: [(Memory, &str, Need); 3] = [
    (Memory::Global, "global", Need::SubGroupFunctions),
    (Memory::Local, "local", Need::Extension("cl_intel_subgroup_local_block_io")),
    (Memory::Image, "image", Need::Images),
];

#[derive(Clone, Copy)]
struct Call {
    is_write: bool,
    width: usize,
}

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for (memory, name, need) in MEMORIES {
        tests.extend(TYPES.map(|(scalar, extension, suffix)| {
            let rule = format!("{extension}, Sub-group Read and Write Functions");
            let body = move |cx: &TestContext<'_>| {
                check(cx, scalar, memory, &calls(cx.capabilities(), scalar, suffix, name)?)
            };
            let test = test(format!("sub_group::block_io::{name}::{scalar}"), &rule, body);
            test.needs(Need::Extension(extension))
                .needs(need)
                .needs(Need::Type(scalar))
                .needs(Need::SubGroupFunctions)
        }));
    }
    tests
}

fn calls(device: &Capabilities, scalar: Scalar, suffix: &str, memory: &str) -> Check<Vec<Part<Call>>> {
    let has_16 = match scalar {
        Scalar::U8 => true,
        Scalar::U16 => SIXTEEN_SHORTS.holds(device)?,
        _ => false,
    };
    let mut suffixes = vec![suffix];
    // Each extension for another type also gives those of `uint` a suffix.
    for (_, extension, _) in TYPES.into_iter().filter(|(other, ..)| scalar == Scalar::U32 && *other != scalar)
    {
        if suffixes.len() == 1 && device.has(Need::Extension(extension))? {
            suffixes.push("_ui");
        }
    }
    let mut parts = Vec::new();
    for (is_write, verb) in [(false, "read"), (true, "write")] {
        for width in [1, 2, 4, 8, 16].into_iter().filter(|&width| width < 16 || has_16) {
            parts.extend(suffixes.iter().map(|suffix| {
                let count = if width == 1 { String::new() } else { width.to_string() };
                let label = format!("intel_sub_group_block_{verb}{suffix}{count}");
                let text = format!(
                    "{}({}, {label})",
                    format!("{verb}_{memory}").to_uppercase(),
                    scalar.vector(width)
                );
                Part { label, text, model: Call { is_write, width } }
            }));
        }
    }
    Ok(parts)
}

fn check(cx: &TestContext<'_>, scalar: Scalar, memory: Memory, parts: &[Part<Call>]) -> Check {
    let dialects = Dialect::newest(cx)?;
    for &dialect in &dialects[..if cx.level() > Level::Quick { 2 } else { 1 }] {
        let template = Template::new(BLOCK_IO, dialect).define("T", scalar);
        let template = if memory == Memory::Image { template.define("IMAGES", 1) } else { template };
        template.run_parts(cx, parts, |built, parts| {
            // A work-group of a power of two has whole sub-groups on the usual devices.
            let fitting = built.launch("block_io")?.fit(&[64], MOST * scalar.size())?[0];
            judge(cx, built, scalar, memory, 1 << fitting.ilog2(), parts)
        });
    }
    Ok(())
}

fn judge(
    cx: &TestContext<'_>,
    built: &Built<'_>,
    scalar: Scalar,
    memory: Memory,
    group: usize,
    parts: &[Part<Call>],
) -> Check {
    let (range, items, mut rng) = (NdRange::of_groups(&[GROUPS], &[group]), GROUPS * group, cx.rng());
    // Values in a word, in a part's stretch of `out`, in a row of the images, and in a part's rows.
    let (word, stretch) = (4_usize.div_ceil(scalar.size()), (items + 1) * MOST);
    let row = (group + 2 * word).next_multiple_of(word);
    let area = GROUPS * MOST * row;
    let (input, picture) = (random_values(&mut rng, scalar, stretch), random_values(&mut rng, scalar, area));
    let mut launch = built
        .launch("block_io")?
        .input(scalar, &input)
        .output("out", scalar, parts.len() * stretch)
        .output("places", Scalar::U32, 8 * items)
        .local(group * MOST * scalar.size());
    if memory == Memory::Image {
        let format = Format::from_codes([CL_RGBA, CL_UNSIGNED_INT8]).expect("it is a format");
        let image = |bytes: &[u8]| {
            let extent = [row * scalar.size() / 4, bytes.len() / scalar.size() / row, 1];
            Object::image(CL_MEM_OBJECT_IMAGE2D, &format, extent, bytes)
        };
        let blank = vec![POISON; parts.len() * area * scalar.size()];
        launch = launch.with(image(&scalar.pack(&picture))).with(image(&blank).named("target"));
    }
    let outcome = launch.run(&range)?;
    let mut rosters = teams::sub_groups(cx, &outcome, &range)?;
    rosters.retain(|it| {
        it.items.len() == it.widest && (memory != Memory::Image || it.widest.is_multiple_of(word))
    });
    if rosters.is_empty() {
        cx.warn("no sub-group was whole and wide enough, so no block was moved");
    }
    for (slot, part) in parts.iter().enumerate() {
        let Call { is_write, width } = part.model;
        let (name, count) =
            if is_write && memory == Memory::Image { ("target", area) } else { ("out", stretch) };
        let mut expected = vec![scalar.load(&[POISON; 8][..scalar.size()]); count];
        for of_group in rosters.chunk_by(|one, next| one.items[0] / group == next.items[0] / group) {
            for (id, roster) in of_group.iter().enumerate() {
                let (number, first) = (roster.items[0] / group, id * roster.widest);
                let block = (number * group + first) * MOST;
                // Where the block starts, and how far apart a work-item's components lie in it.
                let (start, stride) = match memory {
                    Memory::Global => {
                        (block + if is_write { 16 / scalar.size() } else { word }, roster.widest)
                    }
                    Memory::Local => (block, roster.widest),
                    Memory::Image => (number * MOST * row + word + first, row),
                };
                let source = if memory == Memory::Image { &picture } else { &input };
                for (lane, item) in roster.items.iter().enumerate() {
                    for (own, shared) in (0..width).map(|at| (item * MOST + at, start + lane + at * stride)) {
                        if is_write { expected[shared] = input[own] } else { expected[own] = source[shared] }
                    }
                }
            }
        }
        let place = |at: usize| match is_write {
            true => format!("element {at} of the memory"),
            false => format!("work-item {}, component {}", at / MOST, at % MOST),
        };
        cx.case(&part.label, || outcome[name].expect(scalar, slot * count, &expected, place));
    }
    Ok(())
}
