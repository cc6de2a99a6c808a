//! Drawing the inputs of work-group and sub-group calls and judging their results, in OpenCL C and in SPIR-V.

pub mod teams;

use super::kernel_test::{Part, random_values};
use clproof_harness::engine::Built;
use clproof_harness::{Check, TestContext};
use clproof_reference::execution::NdRange;
use clproof_reference::execution::collective::{Collective, Member, Operator, Team};
use clproof_reference::types::{Scalar, ScalarKind, Vector};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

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

/// Which work-items make a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    All,
    /// Those that the host chose.
    Active,
    /// The same, if a sub-group can hold a cluster of this size.
    Cluster(usize),
    /// All, in a range of so many dimensions.
    Dimensions(usize),
    /// All, if the team has a member with this id. The call names it in the place of the team's pick.
    Member(usize),
}

/// What the host knows of a call.
#[derive(Debug, Clone, Copy)]
pub struct Call {
    pub function: Collective,
    pub guard: Guard,
    pub argument: Vector,
    pub result: Vector,
    /// Whether it also takes `OTHER`.
    pub has_two_sources: bool,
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
                Guard::Member(id) => roster.items.len() > id,
            };
            let member = |&item: &usize| Member {
                value: &values[item * width..][..width],
                pick: picks[item][0],
                active: active(item),
            };
            let team = Team {
                members: roster.items.iter().map(member).collect(),
                pick: if let Guard::Member(id) = guard { id } else { picks[roster.items[0]][1] },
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
