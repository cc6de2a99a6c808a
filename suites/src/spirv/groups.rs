//! The group and non-uniform instructions. They get the same inputs and judge as the functions of OpenCL C.

use super::{build, test};
use crate::support::collectives::{Call, Guard, PATTERNS, Scope, judge};
use crate::support::kernel_test::Part;
use crate::support::spirv::Since;
use clproof_harness::engine::{NdRange, in_parts};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::spirv::generated::{self, GroupCall};
use clproof_kernels::spirv::{SUB_GROUP, Target, WORK_GROUP};
use clproof_reference::execution::collective::{Collective, Operator};
use clproof_reference::types::Scalar::{self, F32, I32, U32};
use clproof_reference::types::{ScalarKind, Vector};
use std::cmp::Ordering::{Equal, Greater, Less};

const RULE: &str = "SPIR-V, Group and Subgroup Instructions and Non-Uniform Instructions";
/// `x` as a Boolean.
const TRUTH: &str = "(OpINotEqual bool x uint:0)";
const BALLOT: Vector = U32.vector(4);

/// Some instructions that a device has all or none of.
pub(super) struct Group {
    name: &'static str,
    scope: Scope,
    pub since: Since,
    need: Need,
    /// Whether they take integers of 8 and 16 bits.
    narrow: bool,
    pub calls: fn(Scalar) -> Vec<Part<Call>>,
}

const fn extension(
    name: &'static str,
    extension: &'static str,
    calls: fn(Scalar) -> Vec<Part<Call>>,
) -> Group {
    Group {
        name,
        scope: Scope::SubGroup,
        since: Since(3),
        need: Need::Extension(extension),
        narrow: true,
        calls,
    }
}

pub(super) const GROUPS: [Group; 11] = [
    Group {
        name: "work_group",
        scope: Scope::WorkGroup,
        since: Since(0),
        need: Need::Feature("__opencl_c_work_group_collective_functions"),
        narrow: false,
        calls: |t| uniform(t, WORK_GROUP, Guard::Dimensions(1)),
    },
    Group {
        name: "work_group_arithmetic",
        scope: Scope::WorkGroup,
        since: Since(0),
        need: Need::Extension("cl_khr_work_group_uniform_arithmetic"),
        narrow: false,
        calls: |t| scans(t, &FURTHER, |name| format!("OpGroup{name}KHR"), WORK_GROUP, Guard::All),
    },
    Group {
        name: "sub_group",
        scope: Scope::SubGroup,
        since: Since(0),
        need: Need::SubGroups,
        narrow: false,
        calls: |t| uniform(t, SUB_GROUP, Guard::All),
    },
    extension("vote", "cl_khr_subgroup_non_uniform_vote", votes),
    extension("ballot", "cl_khr_subgroup_ballot", ballots),
    Group {
        since: Since(5),
        ..extension("dynamic_broadcast", "cl_khr_subgroup_ballot", |t| {
            vec![broadcast(t, "common", Guard::All)]
        })
    },
    extension("arithmetic", "cl_khr_subgroup_non_uniform_arithmetic", |t| {
        scans(t, &[&BASIC[..], &FURTHER].concat(), non_uniform, SUB_GROUP, Guard::Active)
    }),
    extension("clustered", "cl_khr_subgroup_clustered_reduce", clustered),
    extension("shuffle", "cl_khr_subgroup_shuffle", |t| {
        vec![
            moving(t, "Shuffle", "own", Collective::Shuffle),
            moving(t, "ShuffleXor", "own", Collective::ShuffleXor),
        ]
    }),
    extension("shuffle_relative", "cl_khr_subgroup_shuffle_relative", |t| {
        vec![
            moving(t, "ShuffleUp", "own", Collective::ShuffleUp),
            moving(t, "ShuffleDown", "own", Collective::ShuffleDown),
        ]
    }),
    extension("rotate", "cl_khr_subgroup_rotate", |t| {
        let code = format!("OpGroupNonUniformRotateKHR {t} {SUB_GROUP} x common uint:4");
        vec![
            moving(t, "RotateKHR", "common", Collective::Rotate(None)),
            same(code, t, Collective::Rotate(Some(4)), Guard::Cluster(4)),
        ]
    }),
];

const BASIC: [Operator; 3] = [Operator::Add, Operator::Min, Operator::Max];
const FURTHER: [Operator; 7] = [
    Operator::Mul,
    Operator::And,
    Operator::Or,
    Operator::Xor,
    Operator::LogicalAnd,
    Operator::LogicalOr,
    Operator::LogicalXor,
];

pub(super) fn tests() -> Vec<Test> {
    let of = |group: &'static Group| {
        let body = move |cx: &TestContext<'_>, target| check(cx, target, group);
        test(format!("groups::{}", group.name), RULE, group.since, body).needs(group.need)
    };
    GROUPS.iter().map(of).collect()
}

fn same(code: String, t: Scalar, function: Collective, guard: Guard) -> Part<Call> {
    Part::new(
        code,
        Call { function, guard, argument: t.vector(1), result: t.vector(1), has_two_sources: false },
    )
}

/// An instruction that gives a Boolean.
fn truth(code: String, argument: Vector, function: Collective, guard: Guard) -> Part<Call> {
    let model = Call { function, guard, argument, result: I32.vector(1), has_two_sources: false };
    Part {
        text: format!("OpSelect uint ({code}) uint:1 uint:0"),
        label: format!("{code} of {argument}"),
        model,
    }
}

fn non_uniform(name: &str) -> String {
    format!("OpGroupNonUniform{name}")
}

fn moving(t: Scalar, name: &str, by: &str, function: Collective) -> Part<Call> {
    same(format!("{} {t} {SUB_GROUP} x {by}", non_uniform(name)), t, function, Guard::All)
}

/// What an operator is called in the instructions for a type, if that is the one of its kind to try.
fn spelled(operator: Operator, t: Scalar) -> Option<String> {
    let (sign, arithmetic) = match t.kind() {
        ScalarKind::Float => ("F", Some("F")),
        ScalarKind::Signed => ("S", None),
        _ => ("U", Some("I")),
    };
    let prefix = match operator {
        Operator::Add | Operator::Mul => arithmetic?,
        Operator::Min | Operator::Max => sign,
        Operator::And | Operator::Or | Operator::Xor => (sign == "U").then_some("Bitwise")?,
        _ => (t == I32).then_some("")?,
    };
    Some(format!("{prefix}{operator:?}"))
}

/// `operands` has the scope and the group operation, and `last` what follows the value.
fn combining(
    instruction: &str,
    t: Scalar,
    operands: &str,
    last: &str,
    function: Collective,
    guard: Guard,
) -> Part<Call> {
    if instruction.contains("Logical") {
        truth(format!("{instruction} bool {operands} {TRUTH}{last}"), t.vector(1), function, guard)
    } else {
        same(format!("{instruction} {t} {operands} x{last}"), t, function, guard)
    }
}

fn scans(
    t: Scalar,
    operators: &[Operator],
    instruction: fn(&str) -> String,
    scope: &str,
    guard: Guard,
) -> Vec<Part<Call>> {
    let mut parts = Vec::new();
    for (operator, name) in operators.iter().filter_map(|&operator| Some((operator, spelled(operator, t)?))) {
        let kinds = [
            ("Reduce", Collective::Reduce(operator)),
            ("InclusiveScan", Collective::Inclusive(operator)),
            ("ExclusiveScan", Collective::Exclusive(operator)),
        ];
        parts.extend(kinds.map(|(kind, function)| {
            combining(&instruction(&name), t, &format!("{scope} {kind}"), "", function, guard)
        }));
    }
    parts
}

fn clustered(t: Scalar) -> Vec<Part<Call>> {
    let part = |(&operator, size): (&Operator, usize)| {
        let (instruction, operands) =
            (non_uniform(&spelled(operator, t)?), format!("{SUB_GROUP} ClusteredReduce"));
        Some(combining(
            &instruction,
            t,
            &operands,
            &format!(" uint:{size}"),
            Collective::Clustered(operator, size),
            Guard::Cluster(size),
        ))
    };
    BASIC.iter().chain(&FURTHER).zip([4, 2, 8].into_iter().cycle()).filter_map(part).collect()
}

fn all_and_any(prefix: &str, scope: &str, guard: Guard) -> [Part<Call>; 2] {
    [("All", Operator::LogicalAnd), ("Any", Operator::LogicalOr)].map(|(name, operator)| {
        truth(
            format!("{prefix}{name} bool {scope} {TRUTH}"),
            I32.vector(1),
            Collective::Reduce(operator),
            guard,
        )
    })
}

fn uniform(t: Scalar, scope: &str, broadcasts: Guard) -> Vec<Part<Call>> {
    let mut parts = scans(t, &BASIC, |name| format!("OpGroup{name}"), scope, Guard::All);
    let id = if scope == WORK_GROUP { "(OpUConvert size (OpUConvert ushort common))" } else { "common" };
    parts.push(same(format!("OpGroupBroadcast {t} {scope} x {id}"), t, Collective::Broadcast, broadcasts));
    parts.extend(all_and_any("OpGroup", scope, Guard::All).into_iter().filter(|_| t == I32));
    parts
}

fn votes(t: Scalar) -> Vec<Part<Call>> {
    let vote = |code: &str, function| truth(non_uniform(code), t.vector(1), function, Guard::Active);
    let mut parts = vec![vote("AllEqual bool uint:3 x", Collective::AllEqual)];
    if t == I32 {
        parts.push(vote("Elect bool uint:3", Collective::Elect));
        parts.extend(all_and_any("OpGroupNonUniform", SUB_GROUP, Guard::Active));
    }
    parts
}

fn broadcast(t: Scalar, id: &str, guard: Guard) -> Part<Call> {
    same(format!("OpGroupNonUniformBroadcast {t} {SUB_GROUP} x {id}"), t, Collective::Broadcast, guard)
}

fn ballots(t: Scalar) -> Vec<Part<Call>> {
    // Before SPIR-V 1.5 the id of a broadcast is a constant.
    let mut parts = Vec::from([0, 1, 3, 21].map(|id| broadcast(t, &format!("uint:{id}"), Guard::Member(id))));
    let first = format!("OpGroupNonUniformBroadcastFirst {t} {SUB_GROUP} x");
    parts.push(same(first, t, Collective::BroadcastFirst, Guard::Active));
    if t != I32 {
        return parts;
    }
    let call = |function, argument, result| Call {
        function,
        guard: Guard::Active,
        argument,
        result,
        has_two_sources: false,
    };
    let code = format!("OpGroupNonUniformBallot uint4 {SUB_GROUP} {TRUTH}");
    parts.push(Part::new(code, call(Collective::Ballot, t.vector(1), BALLOT)));
    let bits = [
        ("InverseBallot bool uint:3 x", Collective::InverseBallot),
        ("BallotBitExtract bool uint:3 x own", Collective::BitExtract),
    ];
    parts.extend(bits.map(|(code, function)| truth(non_uniform(code), BALLOT, function, Guard::Active)));
    let counts = [
        ("BallotBitCount uint uint:3 Reduce x", Collective::BitCount),
        ("BallotBitCount uint uint:3 InclusiveScan x", Collective::BitsInclusive),
        ("BallotBitCount uint uint:3 ExclusiveScan x", Collective::BitsExclusive),
        ("BallotFindLSB uint uint:3 x", Collective::LowestBit),
        ("BallotFindMSB uint uint:3 x", Collective::HighestBit),
    ];
    parts.extend(
        counts.map(|(code, function)| Part::new(non_uniform(code), call(function, BALLOT, U32.vector(1)))),
    );
    let masks = [
        ("Eq", &[Equal][..]),
        ("Ge", &[Greater, Equal]),
        ("Gt", &[Greater]),
        ("Le", &[Less, Equal]),
        ("Lt", &[Less]),
    ];
    let mask = |(name, orders)| {
        Part::new(
            format!("OpCopyObject uint4 Subgroup{name}Mask"),
            call(Collective::Mask(orders), t.vector(1), BALLOT),
        )
    };
    parts.extend(masks.map(mask));
    parts
}

pub(super) fn assembly(group: &Group, parts: &[Part<Call>]) -> String {
    let guard = |part: &Part<Call>| match part.model.guard {
        Guard::All => "bool:true".to_owned(),
        Guard::Active => "active".to_owned(),
        Guard::Cluster(size) => {
            format!("(OpLogicalAnd bool active (OpUGreaterThanEqual bool widest uint:{size}))")
        }
        Guard::Dimensions(count) => format!("(OpIEqual bool WorkDim uint:{count})"),
        Guard::Member(id) => format!("(OpUGreaterThan bool members uint:{id})"),
    };
    let guards: Vec<_> = parts.iter().map(guard).collect();
    let calls = parts.iter().zip(&guards).map(|(part, guard)| GroupCall {
        argument: part.model.argument,
        result: part.model.result,
        guard,
        code: &part.text,
    });
    generated::collectives(&Vec::from_iter(calls), BALLOT.size(), group.scope == Scope::SubGroup)
}

fn check(cx: &TestContext<'_>, target: Target, group: &Group) -> Check {
    let is_tried = |t: &Scalar| match cx.level() {
        Level::Quick => [I32, U32, F32].contains(t),
        _ => group.narrow || t.size() >= 4 || t.is_float(),
    };
    let parts: Vec<_> =
        cx.capabilities().types()?.into_iter().filter(is_tried).flat_map(group.calls).collect();
    let attempt = |some: &[Part<Call>]| {
        let what = if let [only] = some {
            only.label.clone()
        } else {
            format!("{} and {} more", some[0].label, some.len() - 1)
        };
        cx.doing(&what);
        let built = build(cx, &assembly(group, some), target).map_err(|stop| stop.after(&what))?;
        for wanted in
            group.scope.local_sizes().into_iter().take(if cx.level() > Level::Quick { 3 } else { 1 })
        {
            let range = NdRange::of_groups(&[2 * PATTERNS], &built.launch("collectives")?.fit(wanted, 8)?);
            cx.case(&range, || judge(cx, &built, group.scope, BALLOT.size(), &range, some).map(drop));
        }
        Ok(())
    };
    // Compilers are slow over a kernel with many barriers.
    for parts in parts.chunks(48) {
        let unexplained = in_parts(cx, parts, |one, next| one.model.argument == next.model.argument, attempt);
        unexplained.into_iter().for_each(|failure| cx.report(failure));
    }
    Ok(())
}
