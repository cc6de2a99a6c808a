//! The work-group and sub-group functions, and what a device must claim to have each.

use crate::support::collectives::{Call, Guard};
use crate::support::kernel_test::Part;
use clproof_harness::{Capabilities, Check, Need};
use clproof_reference::execution::collective::{Collective, Operator};
use clproof_reference::types::{Scalar, Vector};
use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeSet;

const INT: Vector = Scalar::I32.vector(1);
const UINT: Vector = Scalar::U32.vector(1);
const BALLOT: Vector = Scalar::U32.vector(4);

type Operators = &'static [(&'static str, Operator)];
const BASIC: Operators = &[("add", Operator::Add), ("min", Operator::Min), ("max", Operator::Max)];
const PRODUCT: Operators = &[("mul", Operator::Mul)];
const BITWISE: Operators = &[("and", Operator::And), ("or", Operator::Or), ("xor", Operator::Xor)];
const LOGICAL: Operators = &[
    ("logical_and", Operator::LogicalAnd),
    ("logical_or", Operator::LogicalOr),
    ("logical_xor", Operator::LogicalXor),
];

const CORE_IN_3_1: [&str; 4] = [
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
];

/// Calls that move a value of any type, after the extension that has them.
const MOVES: [(&str, &str, Collective); 7] = [
    ("cl_khr_subgroup_ballot", "sub_group_non_uniform_broadcast(x, common)", Collective::Broadcast),
    ("cl_khr_subgroup_ballot", "sub_group_broadcast_first(x)", Collective::BroadcastFirst),
    ("cl_khr_subgroup_shuffle", "sub_group_shuffle(x, own)", Collective::Shuffle),
    ("cl_khr_subgroup_shuffle", "sub_group_shuffle_xor(x, own)", Collective::ShuffleXor),
    ("cl_khr_subgroup_shuffle_relative", "sub_group_shuffle_up(x, own)", Collective::ShuffleUp),
    ("cl_khr_subgroup_shuffle_relative", "sub_group_shuffle_down(x, own)", Collective::ShuffleDown),
    ("cl_khr_subgroup_rotate", "sub_group_rotate(x, (int)common)", Collective::Rotate(None)),
];

/// The shuffles of `cl_intel_subgroups`, and whether each has a second source, whose type is `T`.
const INTEL_SHUFFLES: [(&str, Collective, bool); 4] = [
    ("intel_sub_group_shuffle(x, own)", Collective::Shuffle, false),
    ("intel_sub_group_shuffle_xor(x, own)", Collective::ShuffleXor, false),
    ("intel_sub_group_shuffle_down(x, OTHER(T), delta)", Collective::ShuffleDown, true),
    ("intel_sub_group_shuffle_up(OTHER(T), x, delta)", Collective::ShuffleUp, true),
];

/// The extension that has Intel's shuffles of a type.
pub fn intel_extension(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I8 | Scalar::U8 => "cl_intel_subgroups_char",
        Scalar::I16 | Scalar::U16 => "cl_intel_subgroups_short",
        _ => "cl_intel_subgroups",
    }
}

const BALLOTS: [(&str, Collective, Vector, Vector); 13] = [
    ("sub_group_ballot(x)", Collective::Ballot, INT, BALLOT),
    ("sub_group_inverse_ballot(x) != 0", Collective::InverseBallot, BALLOT, INT),
    ("sub_group_ballot_bit_extract(x, own) != 0", Collective::BitExtract, BALLOT, INT),
    ("sub_group_ballot_bit_count(x)", Collective::BitCount, BALLOT, UINT),
    ("sub_group_ballot_inclusive_scan(x)", Collective::BitsInclusive, BALLOT, UINT),
    ("sub_group_ballot_exclusive_scan(x)", Collective::BitsExclusive, BALLOT, UINT),
    ("sub_group_ballot_find_lsb(x)", Collective::LowestBit, BALLOT, UINT),
    ("sub_group_ballot_find_msb(x)", Collective::HighestBit, BALLOT, UINT),
    ("get_sub_group_eq_mask()", Collective::Mask(&[Equal]), INT, BALLOT),
    ("get_sub_group_ge_mask()", Collective::Mask(&[Greater, Equal]), INT, BALLOT),
    ("get_sub_group_gt_mask()", Collective::Mask(&[Greater]), INT, BALLOT),
    ("get_sub_group_le_mask()", Collective::Mask(&[Less, Equal]), INT, BALLOT),
    ("get_sub_group_lt_mask()", Collective::Mask(&[Less]), INT, BALLOT),
];

const BARRIERS: [&str; 3] = [
    "THROUGH(in_local, sub_group_barrier(CLK_LOCAL_MEM_FENCE))",
    "THROUGH(in_global, sub_group_barrier(CLK_GLOBAL_MEM_FENCE))",
    "THROUGH(in_global, sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group))",
];

/// A list of calls for one type.
pub struct Calls<'a> {
    device: &'a Capabilities,
    scalar: Scalar,
    /// Whether to take every width, and every function in each way.
    thorough: bool,
    pub parts: Vec<Part<Call>>,
}

impl<'a> Calls<'a> {
    pub fn new(device: &'a Capabilities, scalar: Scalar, thorough: bool) -> Self {
        Self { device, scalar, thorough, parts: Vec::new() }
    }

    pub fn work_group(&mut self) -> Check {
        self.scans("work_group", BASIC, Guard::All);
        let ids = [
            "common",
            "common % width, common / width",
            "common % width, common / width % height, common / width / height",
        ];
        for (dimensions, id) in (1..).zip(ids) {
            self.same(
                &format!("work_group_broadcast(x, {id})"),
                Collective::Broadcast,
                Guard::Dimensions(dimensions),
                1,
            );
        }
        self.votes("work_group", Guard::All);
        if self.has("cl_khr_work_group_uniform_arithmetic")? {
            self.further_operators()
                .into_iter()
                .for_each(|operators| self.scans("work_group", operators, Guard::All));
        }
        Ok(())
    }

    /// The functions that every work-item of a sub-group must call.
    pub fn sub_group(&mut self) -> Check {
        let extended = self.has("cl_khr_subgroup_extended_types")?;
        if extended || self.scalar.size() >= 4 || self.scalar == Scalar::F16 {
            self.scans("sub_group", BASIC, Guard::All);
            self.same("sub_group_broadcast(x, common)", Collective::Broadcast, Guard::All, 1);
        }
        for width in self.widths().into_iter().filter(|_| extended) {
            self.same("sub_group_broadcast(x, common)", Collective::Broadcast, Guard::All, width);
        }
        self.votes("sub_group", Guard::All);
        if self.scalar == Scalar::I32 {
            BARRIERS.into_iter().for_each(|call| self.same(call, Collective::Shuffle, Guard::All, 1));
        }
        Ok(())
    }

    /// The functions that move values, which some of a sub-group may call.
    pub fn exchanges(&mut self, guard: Guard) -> Check {
        for (extension, call, function) in MOVES {
            if self.has(extension)? {
                self.same(call, function, guard, 1);
            }
        }
        if self.has("cl_khr_subgroup_ballot")? {
            for width in self.widths() {
                self.same("sub_group_non_uniform_broadcast(x, common)", Collective::Broadcast, guard, width);
            }
        }
        Ok(())
    }

    /// Every function that some of a sub-group may call.
    pub fn divergent(&mut self) -> Check {
        if self.thorough || self.scalar == Scalar::F32 {
            self.exchanges(Guard::Active)?;
        }
        if self.has("cl_khr_subgroup_ballot")? && self.scalar == Scalar::I32 {
            for (call, function, argument, result) in BALLOTS {
                self.add(
                    call,
                    Call { function, guard: Guard::Active, argument, result, has_two_sources: false },
                );
            }
        }
        if self.has("cl_khr_subgroup_rotate")? {
            let call = "sub_group_clustered_rotate(x, (int)common, 4)";
            self.same(call, Collective::Rotate(Some(4)), Guard::Cluster(4), 1);
        }
        if self.has("cl_khr_subgroup_non_uniform_vote")? {
            self.truth("sub_group_non_uniform_all_equal(x)", Collective::AllEqual, Guard::Active);
            self.votes("sub_group_non_uniform", Guard::Active);
            if self.scalar == Scalar::I32 {
                self.truth("sub_group_elect()", Collective::Elect, Guard::Active);
            }
        }
        for operators in [BASIC].into_iter().chain(self.further_operators()) {
            if self.has("cl_khr_subgroup_non_uniform_arithmetic")? {
                self.scans("sub_group_non_uniform", operators, Guard::Active);
            }
            if self.has("cl_khr_subgroup_clustered_reduce")? {
                self.clustered(operators);
            }
        }
        Ok(())
    }

    /// The functions of [`intel_extension`], called by every work-item of a sub-group.
    pub fn intel(&mut self) -> Check {
        // Vectors of three came with a later revision, which a device does not report.
        let has_vectors = self.scalar.size() < 8 && self.scalar != Scalar::F16;
        let widths = self.widths().into_iter().map(|width| if width == 3 { 16 } else { width });
        for width in BTreeSet::from_iter(widths.filter(|_| has_vectors).chain([1])) {
            self.intel_shuffles(Guard::All, width);
        }
        if self.scalar.size() < 4 && !self.scalar.is_float() {
            self.scans("intel_sub_group", BASIC, Guard::All);
            self.same("intel_sub_group_broadcast(x, common)", Collective::Broadcast, Guard::All, 1);
        }
        Ok(())
    }

    /// Those of them that some of a sub-group may call.
    pub fn intel_divergent(&mut self) -> Check {
        self.intel_shuffles(Guard::Active, 1);
        Ok(())
    }

    fn intel_shuffles(&mut self, guard: Guard, width: usize) {
        let argument = self.scalar.vector(width);
        for (call, function, has_two_sources) in INTEL_SHUFFLES {
            let model = Call { function, guard, argument, result: argument, has_two_sources };
            self.add(&call.replace("(T)", &format!("({argument})")), model);
        }
    }

    /// Unless thorough, the types share the widths among them.
    fn widths(&self) -> Vec<usize> {
        let turn = Scalar::ALL.iter().position(|&scalar| scalar == self.scalar).unwrap_or(0);
        if self.thorough {
            Vector::WIDTHS.to_vec()
        } else {
            vec![Vector::WIDTHS[turn % Vector::WIDTHS.len()]]
        }
    }

    fn has(&self, extension: &'static str) -> Check<bool> {
        Ok(self.device.has(Need::Extension(extension))?
            || CORE_IN_3_1.contains(&extension) && self.device.has(Need::OpenClCOrLater(3, 1))?)
    }

    fn further_operators(&self) -> Vec<Operators> {
        let bitwise = (!self.scalar.is_float()).then_some(BITWISE);
        let logical = (self.scalar == Scalar::I32).then_some(LOGICAL);
        [PRODUCT].into_iter().chain(bitwise).chain(logical).collect()
    }

    // covers: work_group_reduce_* work_group_scan_* sub_group_reduce_* sub_group_scan_*
    // covers: sub_group_non_uniform_reduce_* sub_group_non_uniform_scan_*
    fn scans(&mut self, prefix: &str, operators: Operators, guard: Guard) {
        for &(name, operator) in operators {
            let kinds = [
                ("reduce", Collective::Reduce(operator)),
                ("scan_inclusive", Collective::Inclusive(operator)),
                ("scan_exclusive", Collective::Exclusive(operator)),
            ];
            for (kind, function) in kinds {
                self.combining(name, &format!("{prefix}_{kind}_{name}(x)"), function, guard);
            }
        }
    }

    // covers: sub_group_clustered_reduce_*
    fn clustered(&mut self, operators: Operators) {
        for &(name, operator) in operators {
            let size = [2, 4, 8, 1][self.parts.len() % 4];
            let call = format!("sub_group_clustered_reduce_{name}(x, {size})");
            self.combining(name, &call, Collective::Clustered(operator, size), Guard::Cluster(size));
        }
    }

    // covers: work_group_all work_group_any sub_group_all sub_group_any
    // covers: sub_group_non_uniform_all sub_group_non_uniform_any
    fn votes(&mut self, prefix: &str, guard: Guard) {
        if self.scalar == Scalar::I32 {
            self.truth(&format!("{prefix}_all(x)"), Collective::Reduce(Operator::LogicalAnd), guard);
            self.truth(&format!("{prefix}_any(x)"), Collective::Reduce(Operator::LogicalOr), guard);
        }
    }

    fn combining(&mut self, operator: &str, call: &str, function: Collective, guard: Guard) {
        if operator.starts_with("logical") {
            self.truth(call, function, guard)
        } else {
            self.same(call, function, guard, 1)
        }
    }

    /// A call that returns any non-zero `int` for true.
    fn truth(&mut self, call: &str, function: Collective, guard: Guard) {
        self.add(
            &format!("{call} != 0"),
            Call { function, guard, argument: self.scalar.vector(1), result: INT, has_two_sources: false },
        );
    }

    /// A call that returns the type of its argument.
    fn same(&mut self, call: &str, function: Collective, guard: Guard, width: usize) {
        self.add(
            call,
            Call {
                function,
                guard,
                argument: self.scalar.vector(width),
                result: self.scalar.vector(width),
                has_two_sources: false,
            },
        );
    }

    fn add(&mut self, call: &str, model: Call) {
        let Call { argument, result, .. } = model;
        let guard = match model.guard {
            Guard::All => "true".to_owned(),
            Guard::Active => "active".to_owned(),
            Guard::Cluster(size) => format!("active && widest >= {size}"),
            Guard::Dimensions(count) => format!("get_work_dim() == {count}"),
            Guard::Member(id) => format!("size > {id}"),
        };
        let label = format!("{call} of {argument}");
        self.parts.push(Part { label, text: format!("{argument}, {result}, {guard}, {call}"), model });
    }
}
