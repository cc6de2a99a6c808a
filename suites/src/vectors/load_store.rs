//! `vloadn` and `vstoren` in each address space, at every alignment.

use crate::support::kernel_test::{
    Dialect, Part, Template, counting_literal, random_values, test_each, wide,
};
use clproof_harness::engine::Built;
use clproof_harness::{Check, Need, Test, TestContext, skip};
use clproof_kernels::execution::{FAR_LOAD_STORE, LOAD_STORE};
use clproof_reference::execution::NdRange;
use clproof_reference::types::{Scalar, Vector};
use rand::RngExt;

const RULE: &str = "OpenCL C, Vector Data Load and Store Functions";
/// The elements that a work-item has in each address space.
const WINDOW: usize = 64;
/// Each part is tried at so many distances from an aligned address.
const SKEWS: usize = 16;
/// The windows in a work-item's output, in order, and then the one that cannot be written.
const SPACES: [&str; 4] = ["global", "local", "private", "constant"];
/// A work-item's output: the vector that it loaded, and three windows.
const OUTPUT: usize = 16 + 3 * WINDOW;

#[derive(Clone, Copy)]
struct Access {
    store: bool,
    space: usize,
    width: usize,
    /// Whether the offset and skew are the literal 1, and the data is a literal too.
    literal: bool,
}

pub fn tests() -> Vec<Test> {
    let generic = test_each("load_store::generic", RULE, Scalar::ALL, generic_space);
    let groups = [
        test_each("load_store", RULE, Scalar::ALL, named_spaces),
        generic
            .into_iter()
            .map(|test| test.needs(Need::Feature("__opencl_c_generic_address_space")))
            .collect(),
        test_each("load_store::far", RULE, &[Scalar::U8, Scalar::F32], far),
    ];
    groups.into_iter().flatten().collect()
}

fn named_spaces(cx: &TestContext<'_>, scalar: Scalar) -> Check {
    let parts: Vec<_> = accesses().map(|access| part(scalar, access, "")).collect();
    for dialect in Dialect::sample(cx, &Dialect::both(cx)?, scalar) {
        let source = Template::new(LOAD_STORE, dialect).define("T", scalar).define("WINDOW", WINDOW);
        source.run_parts(cx, &parts, |built, parts| judge(cx, built, scalar, parts));
    }
    Ok(())
}

fn generic_space(cx: &TestContext<'_>, scalar: Scalar) -> Check {
    let generic = accesses().filter(|access| SPACES[access.space] != "constant" && !access.literal);
    let parts: Vec<_> = generic.map(|access| part(scalar, access, &format!("({scalar} *)"))).collect();
    for dialect in Dialect::sample(cx, &Dialect::newest(cx)?, scalar) {
        let source = Template::new(LOAD_STORE, dialect).define("T", scalar).define("WINDOW", WINDOW);
        source.run_parts(cx, &parts, |built, parts| judge(cx, built, scalar, parts));
    }
    Ok(())
}

fn accesses() -> impl Iterator<Item = Access> {
    let forms = [(false, false), (false, true), (true, false), (true, true)];
    (0..SPACES.len())
        .flat_map(|space| Vector::WIDTHS.map(|width| (space, width)))
        .flat_map(move |(space, width)| forms.map(|(store, literal)| Access { store, space, width, literal }))
        .filter(|access| !access.store || SPACES[access.space] != "constant")
}

// covers: vload2 vload3 vload4 vload8 vload16 vstore2 vstore3 vstore4 vstore8 vstore16
fn part(scalar: Scalar, access: Access, cast: &str) -> Part<Access> {
    let Access { store, space, width, literal } = access;
    let vector = scalar.vector(width);
    let (offset, skew) = if literal { ("1", "1") } else { ("offset", "skew") };
    let place = format!("{offset}, {cast}in_{} + {skew}", SPACES[space]);
    let statement = match (store, literal) {
        (false, _) => format!("LOADED({vector}) = vload{width}({place})"),
        (true, false) => format!("vstore{width}(DATA({vector}), {place})"),
        (true, true) => format!("vstore{width}({}, {place})", counting_literal(scalar, width, 1)),
    };
    Part::new(statement, access)
}

fn judge(cx: &TestContext<'_>, built: &Built<'_>, scalar: Scalar, parts: &[Part<Access>]) -> Check {
    let mut rng = cx.rng();
    let data = random_values(&mut rng, scalar, 16);
    let start = random_values(&mut rng, scalar, OUTPUT + WINDOW);
    let window = |space: usize| 16 + space * WINDOW;
    let mut jobs = Vec::new();
    for (slot, Part { model, .. }) in parts.iter().enumerate() {
        let offsets = (WINDOW - SKEWS) / model.width;
        let job = |skew| {
            if model.literal { [slot, 1, 1, 0] } else { [slot, skew, rng.random_range(0..offsets), 0] }
        };
        jobs.extend((0..SKEWS).map(job));
    }
    // The local and private windows reach the output only through the kernel.
    let mut before = start[..window(1)].to_vec();
    before.resize(OUTPUT, 0);

    let launch = built.launch("load_store")?;
    let group = 1 << launch.fit(&[SKEWS], WINDOW * scalar.size())?[0].ilog2();
    let outcome = launch
        .words(jobs.concat())
        .input(scalar, &data)
        .input(scalar, &start[window(1)..window(3)])
        .input(scalar, &start[window(3)..])
        .local(group * WINDOW * scalar.size())
        .memory("out", scalar, &before.repeat(jobs.len()))
        .uint(WINDOW)
        .run(&NdRange::of_groups(&[jobs.len() / group], &[group]))?;

    let after = |&[slot, skew, offset, _]: &[usize; 4]| {
        let Access { store, space, width, literal } = parts[slot].model;
        let first = window(space) + skew + offset * width;
        let mut values: Vec<_> = start[..OUTPUT].iter().copied().map(Some).collect();
        for lane in 0..width {
            match (store, literal) {
                (false, _) => values[lane] = Some(start[first + lane]),
                (true, false) => values[first + lane] = Some(data[lane]),
                (true, true) => values[first + lane] = Some(scalar.from_whole(lane as i64 + 1)),
            }
        }
        if !store {
            values[width..width.next_power_of_two()].fill(None);
        }
        values
    };
    for (slot, (part, jobs)) in parts.iter().zip(jobs.chunks(SKEWS)).enumerate() {
        let expected: Vec<_> = jobs.iter().flat_map(after).collect();
        let place = |at: usize| {
            let [_, skew, offset, _] = jobs[at / OUTPUT];
            match (at % OUTPUT).checked_sub(16) {
                None => format!("offset {offset}, skew {skew}, component {}", at % OUTPUT),
                Some(at) => {
                    format!("offset {offset}, skew {skew}, in_{}[{}]", SPACES[at / WINDOW], at % WINDOW)
                }
            }
        };
        cx.case(&part.label, || outcome["out"].expect(scalar, slot * SKEWS * OUTPUT, &expected, place));
    }
    Ok(())
}

/// Offsets whose product with the vector's size is past 32 bits, or past 31 on a smaller device.
fn far(cx: &TestContext<'_>, scalar: Scalar) -> Check {
    const MARGIN: usize = 4096;
    let room = cx.device().max_alloc_size(cx.memory_divisor())?;
    let fits = |&bytes: &usize| (bytes + MARGIN) as u64 <= room;
    let Some(boundary) = [32, 31].into_iter().filter_map(|bits| 1_usize.checked_shl(bits)).find(fits) else {
        return skip("needs a buffer of more than 2 GiB");
    };
    let parts = Vector::WIDTHS.map(|width| {
        Part::new(format!("{}, {width}, vload{width}, vstore{width}", scalar.vector(width)), width)
    });
    let data = random_values(&mut cx.rng(), scalar, 32);
    let source = Template::new(FAR_LOAD_STORE, Dialect::DEFAULT[0]).define("T", scalar);
    source.run_parts(cx, &parts, |built, parts| {
        let offset = |width: usize| boundary / scalar.size() / width + 20;
        let outcome = built
            .launch("far_load_store")?
            .words(wide(parts.iter().flat_map(|part| [offset(part.model), offset(part.model) * part.model])))
            .input(scalar, &data)
            .large(boundary + MARGIN)
            .output("out", scalar, parts.len() * 32)
            .run(&NdRange::of_groups(&[1], &[1]))?;
        for (slot, &Part { model: width, .. }) in parts.iter().enumerate() {
            for (function, first) in [("vload", 0), ("vstore", 16)] {
                cx.case(format_args!("{function}{width} at the offset {}", offset(width)), || {
                    let place = |lane| format!("component {lane}");
                    outcome["out"].expect(scalar, slot * 32 + first, &data[first..][..width], place)
                });
            }
        }
        Ok(())
    });
    Ok(())
}
