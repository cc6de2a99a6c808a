//! Kernels whose data ends at the end of a page, with an inaccessible page after it.
//!
//! The buffers use the host's memory. A driver that copies it elsewhere shows only that the results are right.

use crate::support::kernel_test::test;
use clproof_harness::cl::HostMemory;
use clproof_harness::engine::{Built, Execution, Handle, NdRange, Object, POISON, Scalar, Source, isolated};
use clproof_harness::{Check, Level, Test, TestContext};
use clproof_kernels::capacity::{PAGE_END_COPIES, PAGE_END_VECTORS};
use clproof_kernels::execution::PRELUDE;
use clproof_reference::types::Vector;
use opencl_sys::{CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_USE_HOST_PTR};

const VECTORS: &str =
    "OpenCL C, Vector Data Load and Store Functions: n elements are read or written, and no more";
const COPIES: &str =
    "OpenCL API, CL_MEM_USE_HOST_PTR: a kernel that keeps within a buffer needs no memory after it";

/// The size of each buffer. Its start is so well aligned that a driver has no reason to copy it.
const SIZE: usize = 4096;
/// The `offset` of each load and store.
const OFFSET: usize = 5;

/// `quick` takes every width of the first, and vectors of three of the others.
const QUICK_TYPES: [Scalar; 4] = [Scalar::U8, Scalar::I16, Scalar::F32, Scalar::F64];

/// A kernel of `page_end_copies.cl`.
struct Copier {
    name: &'static str,
    level: Level,
    /// The distance between the elements that it copies.
    stride: usize,
    /// Whether each work-item copies its own element. If not, one work-group does it all.
    is_per_item: bool,
}

const COPIERS: &[Copier] = &[
    Copier { name: "guarded", level: Level::Quick, stride: 1, is_per_item: true },
    Copier { name: "every_third", level: Level::Quick, stride: 3, is_per_item: true },
    Copier { name: "triples", level: Level::Quick, stride: 1, is_per_item: true },
    Copier { name: "every_third_looped", level: Level::Quick, stride: 3, is_per_item: false },
    Copier { name: "looped", level: Level::Full, stride: 1, is_per_item: false },
    Copier { name: "until_zero", level: Level::Full, stride: 1, is_per_item: false },
];
const ASYNC_COPIERS: &[Copier] = &[
    Copier { name: "async", level: Level::Quick, stride: 1, is_per_item: false },
    Copier { name: "every_third_async", level: Level::Full, stride: 3, is_per_item: false },
];
/// Each is one more than a multiple of three. The last two copy 32 and 64 elements at that stride, and so fill whole vectors.
const COUNTS: [usize; 5] = [1, 7, 61, 94, 190];
const MAX_COUNT: usize = 192;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Load,
    Store,
}

/// One call of a load or store function.
struct Access {
    direction: Direction,
    space: &'static str,
    /// The type of the elements in the buffer.
    stored: Scalar,
    /// The vector that the function takes or gives.
    held: Vector,
}

impl Access {
    fn function(&self) -> String {
        let verb = if self.direction == Direction::Load { "vload" } else { "vstore" };
        let half = if self.stored == self.held.scalar { "" } else { "_half" };
        let width = if self.held.width == 1 { String::new() } else { self.held.width.to_string() };
        format!("{verb}{half}{width}")
    }

    fn statement(&self) -> String {
        let Self { space, stored, held, .. } = self;
        let (function, last) = (self.function(), format!("offset, LAST({space}, {stored}, {})", held.width));
        match self.direction {
            Direction::Load => format!("HELD({held}) = {function}({last})"),
            Direction::Store => format!("{function}(HELD({held}), {last})"),
        }
    }
}

pub(super) fn tests() -> Vec<Test> {
    let tests = [
        test("page_end::vload", VECTORS, |cx| vectors(cx, Direction::Load, &plain_types(cx)?)),
        test("page_end::vstore", VECTORS, |cx| vectors(cx, Direction::Store, &plain_types(cx)?)),
        test("page_end::vload_half", VECTORS, |cx| vectors(cx, Direction::Load, &half_types())),
        test("page_end::vstore_half", VECTORS, |cx| vectors(cx, Direction::Store, &half_types())),
        test("page_end::copies", COPIES, |cx| copies(cx, COPIERS, "")),
        test("page_end::async_copies", COPIES, |cx| copies(cx, ASYNC_COPIERS, "-D ASYNC")),
    ];
    tests.map(Test::hazardous).into()
}

fn plain_types(cx: &TestContext<'_>) -> Check<Vec<(Scalar, Vector)>> {
    let is_quick =
        |of: &Vector| of.scalar == QUICK_TYPES[0] || (QUICK_TYPES.contains(&of.scalar) && of.width == 3);
    let all = cx
        .capabilities()
        .types()?
        .into_iter()
        .flat_map(|scalar| Vector::WIDTHS.map(|width| scalar.vector(width)));
    Ok(all.filter(|of| cx.level() > Level::Quick || is_quick(of)).map(|of| (of.scalar, of)).collect())
}

fn half_types() -> Vec<(Scalar, Vector)> {
    [1].into_iter().chain(Vector::WIDTHS).map(|width| (Scalar::F16, Scalar::F32.vector(width))).collect()
}

fn vectors(cx: &TestContext<'_>, direction: Direction, types: &[(Scalar, Vector)]) -> Check {
    let spaces: &[_] = if direction == Direction::Load { &["global", "constant"] } else { &["global"] };
    let in_each =
        |&(stored, held): &_| spaces.iter().map(move |&space| Access { direction, space, stored, held });
    let accesses: Vec<_> = types.iter().flat_map(in_each).collect();
    let part = |(slot, access): (usize, &Access)| format!(" \\\n    PART({slot}, {})", access.statement());
    let parts: String = accesses.iter().enumerate().map(part).collect();
    cx.doing("the build");
    let built =
        Source::new(format!("{PRELUDE}\n#define PARTS{parts}\n\n{PAGE_END_VECTORS}"), "").build(cx)?;
    for (slot, access) in accesses.iter().enumerate() {
        let input = format!("{} of {} {}", access.function(), access.space, access.stored);
        isolated(cx, input, || vector(cx, &built, slot, access));
    }
    Ok(())
}

fn vector(cx: &TestContext<'_>, built: &Built<'_>, slot: usize, access: &Access) -> Check {
    // An embedded device may have less constant memory than a page.
    let size = SIZE.min(cx.capabilities().max_constant_buffer_size()?.max(1024) as usize / 1024 * 1024);
    let numbers =
        |scalar: Scalar| (1..=access.held.width as i64).map(|it| scalar.from_whole(it)).collect::<Vec<_>>();
    let (stored, held) = (numbers(access.stored), numbers(access.held.scalar));
    let filled = ending_in(size, access.stored, stored.iter().copied().map(Some));
    let (execution, is_load) = (Execution::new(cx), access.direction == Direction::Load);
    let start = if is_load { filled.clone() } else { vec![POISON; size] };
    let in_global = fenced(cx, &execution, CL_MEM_READ_WRITE, &start)?;
    let in_constant = fenced(cx, &execution, CL_MEM_READ_ONLY, &start)?;
    let launch = execution.launch(&built.kernel("last_vector")?).object(&in_global).object(&in_constant);
    let launch = match access.direction {
        Direction::Load => launch.with(Object::buffer(access.held.size()).named("held")),
        // The last component stands in for the fourth of a vector of three.
        Direction::Store => launch.input(access.held.scalar, &[&held[..], &held[held.len() - 1..]].concat()),
    };
    let outcome = launch.uint(slot).uint(size).uint(OFFSET).run(&NdRange::free(&[1]))?;
    if is_load {
        outcome["held"].expect(access.held.scalar, 0, &held, |at| format!("component {at}"))?;
    }
    execution.read(&in_global)?.expect_bytes("the buffer", &filled)
}

fn copies(cx: &TestContext<'_>, copiers: &[Copier], options: &str) -> Check {
    let types =
        if cx.level() == Level::Quick { &[Scalar::U32][..] } else { &[Scalar::U32, Scalar::U8, Scalar::U16] };
    for &scalar in types {
        cx.doing("the build");
        let built = Source::new(PAGE_END_COPIES, format!("-D T={scalar} -D MAX_COUNT={MAX_COUNT} {options}"))
            .build(cx)?;
        for copier in copiers.iter().filter(|copier| copier.level <= cx.level()) {
            isolated(cx, format_args!("the copy {} of {scalar}", copier.name), || {
                for count in COUNTS {
                    cx.case(format_args!("{count} elements"), || copy(cx, &built, copier, scalar, count));
                }
                Ok(())
            });
        }
    }
    Ok(())
}

fn copy(cx: &TestContext<'_>, built: &Built<'_>, copier: &Copier, scalar: Scalar, count: usize) -> Check {
    // The elements count down to 0.
    let every =
        |stride: usize| (0..count).map(move |at| (at % stride == 0).then_some((count - 1 - at) as u64));
    let execution = Execution::new(cx);
    let from = fenced(cx, &execution, CL_MEM_READ_ONLY, &ending_in(SIZE, scalar, every(1)))?;
    let to = fenced(cx, &execution, CL_MEM_READ_WRITE, &[POISON; SIZE])?;
    let launch = execution.launch(&built.kernel(copier.name)?);
    let local = launch.fit(&[64], 0)?;
    let groups = if copier.is_per_item { MAX_COUNT.div_ceil(local[0]) } else { 1 };
    let launch = launch.object(&from).object(&to).uint(SIZE / scalar.size() - count).uint(count);
    launch.enqueue(&NdRange::of_groups(&[groups], &local))?;
    execution.read(&to)?.expect_bytes("the target", &ending_in(SIZE, scalar, every(copier.stride)))
}

/// So many bytes of poison, whose last elements are these. `None` leaves one as poison.
fn ending_in(size: usize, scalar: Scalar, elements: impl DoubleEndedIterator<Item = Option<u64>>) -> Vec<u8> {
    let mut bytes = vec![POISON; size];
    for (place, element) in bytes.rchunks_mut(scalar.size()).zip(elements.rev()) {
        element.into_iter().for_each(|bits| scalar.store(bits, place));
    }
    bytes
}

fn fenced<'a>(
    cx: &TestContext<'_>,
    execution: &Execution<'a>,
    flags: u64,
    bytes: &[u8],
) -> Check<Handle<'a>> {
    let host = HostMemory::at_page_end(bytes);
    execution.adopt(&cx.create_buffer(flags | CL_MEM_USE_HOST_PTR, bytes.len(), Some(&host))?)
}
