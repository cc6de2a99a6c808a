//! Work-group and sub-group functions.

use super::collective_table::{Call, Calls, Guard, intel_extension};
use super::teams;
use crate::support::kernel_test::{Dialect, Part, Template, random_values, test, test_each};
use clproof_harness::engine::Built;
use clproof_harness::{Capabilities, Check, Level, Need, Test, TestContext, skip};
use clproof_kernels::execution::COLLECTIVES;
use clproof_reference::execution::NdRange;
use clproof_reference::execution::collective::{Collective, Member, Operator, Team};
use clproof_reference::types::{Scalar, ScalarKind, Vector};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

const WORK_GROUP_TYPES: [Scalar; 7] =
    [Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64, Scalar::F16, Scalar::F32, Scalar::F64];
/// Predicates and activity follow one of so many patterns, which work-groups take in turn.
pub const PATTERNS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    WorkGroup,
    SubGroup,
}

impl Scope {
    /// A sub-group may be a whole work-group, and a ballot has 128 bits.
    pub fn local_sizes(self) -> [&'static [usize]; 3] {
        match self {
            Self::WorkGroup => [&[300], &[7, 5], &[4, 3, 5]],
            Self::SubGroup => [&[64], &[37], &[8, 3, 2]],
        }
    }
}

/// Adds the calls of one group of tests.
type List = fn(&mut Calls<'_>) -> Check;

pub fn tests() -> Vec<Test> {
    let groups: [(&str, Scope, List); 4] = [
        ("work_group", Scope::WorkGroup, |calls| calls.work_group()),
        ("sub_group::uniform", Scope::SubGroup, |calls| calls.sub_group()),
        ("sub_group::exchange", Scope::SubGroup, |calls| calls.exchanges(Guard::All)),
        ("sub_group::divergent", Scope::SubGroup, |calls| calls.divergent()),
    ];
    let standard = groups.into_iter().flat_map(|(group, scope, list)| tests_of(group, scope, list));
    standard.chain(Scalar::ALL.iter().flat_map(|&scalar| intel_tests(scalar))).collect()
}

/// `quick` calls the shuffles from a branch in only one type.
fn intel_tests(scalar: Scalar) -> [Test; 2] {
    let extension = intel_extension(scalar);
    let of = |group: &str, list: List| {
        let rule = format!("{extension}, New OpenCL C Functions");
        test(format!("sub_group::intel::{group}::{scalar}"), &rule, move |cx| {
            check(cx, scalar, Scope::SubGroup, list)
        })
        .needs(Need::Extension(extension))
        .needs(Need::Type(scalar))
        .needs(Need::SubGroupFunctions)
    };
    let level = if scalar == Scalar::U32 { Level::Quick } else { Level::Full };
    [of("uniform", |calls| calls.intel()), of("divergent", |calls| calls.intel_divergent()).level(level)]
}

fn tests_of(group: &str, scope: Scope, list: List) -> impl Iterator<Item = Test> {
    let (rule, types, need) = match scope {
        Scope::WorkGroup => (
            "OpenCL C, Work-group Collective Functions",
            &WORK_GROUP_TYPES[..],
            Need::Feature("__opencl_c_work_group_collective_functions"),
        ),
        Scope::SubGroup => ("OpenCL C, Sub-Group Functions", Scalar::ALL, Need::SubGroupFunctions),
    };
    let tests = test_each(group, rule, types, move |cx, scalar| check(cx, scalar, scope, list));
    tests.into_iter().zip(types).map(move |(test, &scalar)| {
        test.needs(need).needs_that(move |device| calls(device, scalar, true, list).map(drop))
    })
}

/// The calls that the device has, or a skip if there are none.
fn calls(device: &Capabilities, scalar: Scalar, thorough: bool, list: List) -> Check<Calls<'_>> {
    let mut calls = Calls::new(device, scalar, thorough);
    list(&mut calls)?;
    if calls.parts.is_empty() { skip("needs an extension that has such functions") } else { Ok(calls) }
}

fn check(cx: &TestContext<'_>, scalar: Scalar, scope: Scope, list: List) -> Check {
    let calls = calls(cx.capabilities(), scalar, cx.level() > Level::Quick, list)?;
    let types = calls.parts.iter().flat_map(|part| [part.model.argument, part.model.result]);
    let cell = types.map(Vector::size).fold(1, usize::max);
    let non_uniform = cx.has(Need::NonUniformWorkGroups)?;
    let thorough = cx.level() > Level::Quick || scalar == Scalar::I32;
    let divergent = calls.parts.iter().any(|part| part.model.guard == Guard::Active);
    let unoptimised = cx.level() > Level::Quick || thorough && !divergent;
    for dialect in Dialect::newest(cx)?.into_iter().filter(|dialect| dialect.optimised || unoptimised) {
        let source = Template::new(COLLECTIVES, dialect).define("CELL", cell);
        let source = if scope == Scope::SubGroup { source.define("SUB_GROUPS", 1) } else { source };
        source.run_parts(cx, &calls.parts, |built, parts| {
            let shapes = scope.local_sizes();
            for (at, wanted) in shapes.into_iter().enumerate().filter(|&(at, _)| at < 2 || thorough) {
                let range =
                    NdRange::of_groups(&[2 * PATTERNS], &built.launch("collectives")?.fit(wanted, 8)?);
                let range = if non_uniform && at > 0 { range.non_uniform() } else { range };
                cx.case(&range, || judge(cx, built, scope, cell, &range, parts).map(drop));
            }
            Ok(())
        });
    }
    Ok(())
}

/// Launches the parts and judges each as a sub-case. It gives the size of the largest team.
pub fn judge(
    cx: &TestContext<'_>,
    built: &Built<'_>,
    scope: Scope,
    cell: usize,
    range: &NdRange,
    parts: &[Part<Call>],
) -> Check<usize> {
    let mut rng = cx.rng();
    let (groups, room) = (range.groups().count(), range.local_size().iter().product::<usize>());
    let items = groups * room;
    let picks: Vec<[usize; 4]> = (0..groups).flat_map(|group| picks(&mut rng, group, room)).collect();
    let mut draw = |call| (0..groups).flat_map(|group| arguments(&mut rng, call, group, room)).collect();
    let arguments: Vec<Vec<u64>> = parts.iter().map(|part| draw(part.model)).collect();
    let mut bytes = Vec::new();
    for (part, values) in parts.iter().zip(&arguments) {
        let Vector { scalar, width } = part.model.argument;
        for value in values.chunks(width) {
            bytes
                .extend(value.iter().flat_map(|lane| (0..scalar.size()).map(move |byte| lane >> (8 * byte))));
            bytes.resize(bytes.len().next_multiple_of(cell), 0);
        }
    }

    let outcome = built
        .launch("collectives")?
        .input(Scalar::U8, &bytes)
        .words(picks.concat())
        .output("out", Scalar::U8, bytes.len())
        .output("places", Scalar::U32, 8 * items)
        .output("scratch", Scalar::I32, 2 * items)
        .local(8 * room)
        .uint(room)
        .run(range)?;
    let rosters = if scope == Scope::SubGroup {
        teams::sub_groups(cx, &outcome, range)?
    } else {
        teams::work_groups(range)
    };

    for (slot, (part, values)) in parts.iter().zip(&arguments).enumerate() {
        let Call {
            function,
            guard,
            argument: Vector { scalar, width },
            result: Vector { scalar: result, .. },
            has_two_sources,
        } = part.model;
        let lanes = cell / result.size();
        let mut expected = vec![None; items * lanes];
        for roster in &rosters {
            let active = |item: usize| match guard {
                Guard::All => true,
                Guard::Active => picks[item][2] != 0,
                Guard::Cluster(size) => picks[item][2] != 0 && roster.widest >= size,
                Guard::Dimensions(count) => range.global.len() == count,
            };
            let member = |&item: &usize| Member {
                value: &values[item * width..][..width],
                pick: picks[item][0],
                active: active(item),
            };
            let team = Team {
                members: roster.items.iter().map(member).collect(),
                pick: picks[roster.items[0]][1],
                widest: roster.widest,
            };
            let other = |&item: &usize| &values[(items - 1 - item) * width..][..width];
            let results = match has_two_sources {
                true => {
                    function.returns_of_two(scalar, &team, &Vec::from_iter(roster.items.iter().map(other)))
                }
                false => function.returns(scalar, &team),
            };
            for (item, value) in roster.items.iter().zip(results) {
                for (lane, bits) in value.into_iter().flatten().enumerate() {
                    expected[item * lanes + lane] = Some(bits);
                }
            }
        }
        let place = |at: usize| {
            format!(
                "work-group {}, work-item {}, component {}",
                at / lanes / room,
                at / lanes % room,
                at % lanes
            )
        };
        cx.case(&part.label, || outcome["out"].expect(result, slot * items * lanes, &expected, place));
    }
    Ok(rosters[0].widest)
}

/// Each work-item's own pick, its work-group's, and whether it is active. Most picks are small, so
/// that a shuffle by a distance finds a work-item there.
fn picks(rng: &mut ChaCha8Rng, group: usize, room: usize) -> Vec<[usize; 4]> {
    let common = rng.random_range(0..4 * room);
    let reach = if group.is_multiple_of(2) { 4 } else { 4 * room };
    let share = if group < PATTERNS { 1.0 } else { 0.7 };
    (0..room).map(|_| [rng.random_range(0..reach), common, rng.random_bool(share).into(), 0]).collect()
}

/// A work-group's arguments for a call. Sums and products neither overflow a signed type nor round.
fn arguments(rng: &mut ChaCha8Rng, call: Call, group: usize, room: usize) -> Vec<u64> {
    let Vector { scalar, width } = call.argument;
    let operator = match call.function {
        Collective::Reduce(operator)
        | Collective::Inclusive(operator)
        | Collective::Exclusive(operator)
        | Collective::Clustered(operator, _) => Some(operator),
        _ => None,
    };
    let random = random_values(rng, scalar, room * width);
    let truths = truths(rng, group, room);
    let choose = |yes: &dyn Fn(usize) -> u64, no: u64| {
        (0..room).map(|at| if truths[at] { yes(at) } else { no }).collect()
    };
    match (call.function, operator, scalar.kind()) {
        (_, Some(Operator::Add), ScalarKind::Signed | ScalarKind::Float) => {
            let exact =
                if scalar.is_float() { 1 << (scalar.precision() - 1) } else { scalar.greatest_bits() };
            let most = (exact / room as u64) as i64;
            (0..room).map(|_| scalar.from_whole(rng.random_range(-most..=most))).collect()
        }
        (_, Some(Operator::Mul), ScalarKind::Unsigned) => random.iter().map(|value| value | 1).collect(),
        (_, Some(Operator::Mul), _) => {
            let mut factors: Vec<i64> =
                (0..room).map(|_| *[1, -1].choose(rng).expect("there are two")).collect();
            [2, 3, 3, 5].into_iter().for_each(|factor| factors[rng.random_range(0..room)] *= factor);
            factors.into_iter().map(|factor| scalar.from_whole(factor)).collect()
        }
        // Random bits would soon leave nothing to see.
        (_, Some(Operator::And), _) => {
            random.iter().map(|value| !(1 << (value % 251 % 64)) & scalar.mask()).collect()
        }
        (_, Some(Operator::Or), _) => {
            random.iter().map(|value| 1 << (value % 251 % 64) & scalar.mask()).collect()
        }
        (Collective::Ballot, ..)
        | (_, Some(Operator::LogicalAnd | Operator::LogicalOr | Operator::LogicalXor), _) => {
            choose(&|at| 1 << (random[at] % 32), 0)
        }
        (Collective::AllEqual, ..) => {
            choose(&|_| random[0], random[0] ^ if group < PATTERNS { 1 } else { scalar.top_bit() })
        }
        (Collective::InverseBallot, ..) => random[..width].repeat(room),
        _ => random,
    }
}

/// All, none, all but one, only one, all but the last, or a random half.
fn truths(rng: &mut ChaCha8Rng, group: usize, room: usize) -> Vec<bool> {
    let odd_one = rng.random_range(0..room);
    let truth = |at: usize| match group % PATTERNS {
        0 => true,
        1 => false,
        2 => at != odd_one,
        3 => at == odd_one,
        4 => at != room - 1,
        _ => rng.random(),
    };
    (0..room).map(truth).collect()
}
