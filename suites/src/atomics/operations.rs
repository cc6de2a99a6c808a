//! Every atomic function stores and returns the right values, alone and under contention.

use super::floating;
use super::table::{self, Action, Call};
use crate::support::kernel_test::{Dialect, Part, Reach, Template, random_values, test, test_each};
use clproof_harness::engine::{Built, Outcome};
use clproof_harness::{Capabilities, Check, Failure, Kind, Level, Need, Test, TestContext, skip};
use clproof_kernels::execution::ATOMIC_OPERATIONS;
use clproof_reference::execution::NdRange;
use clproof_reference::execution::atomic::{Operation, Step, check_history};
use clproof_reference::types::{Scalar, ScalarKind};
use opencl_sys::CL_FP_INF_NAN;
use rand::RngExt;

const LEGACY: &str = "OpenCL C, OpenCL C 1.x Legacy Atomics, and Legacy 64-Bit Atomic Extensions";
const C11: &str = "OpenCL C, Operations on Atomic Types";
const INTEGERS: [Scalar; 4] = [Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64];
/// The types whose size is that of an address.
const ADDRESS_TYPES: [(&str, ScalarKind); 4] = [
    ("intptr_t", ScalarKind::Signed),
    ("uintptr_t", ScalarKind::Unsigned),
    ("size_t", ScalarKind::Unsigned),
    ("ptrdiff_t", ScalarKind::Signed),
];

pub fn tests() -> Vec<Test> {
    let mut tests = test_each("legacy", LEGACY, &[Scalar::I32, Scalar::U32, Scalar::F32], |cx, scalar| {
        legacy(cx, "atomic", scalar)
    });
    tests.extend(test_each("smoke", LEGACY, &[Scalar::I32, Scalar::U32], |cx, scalar| {
        let mut parts = table::legacy(cx.capabilities(), "atomic", scalar)?;
        parts.retain(|part| {
            matches!(part.model.action, Action::Returning(_) | Action::CompareExchange { .. })
        });
        check(cx, &Dialect::DEFAULT[..1], scalar.name(), scalar, &parts)
    }));
    let atom = test_each("atom", LEGACY, &INTEGERS, |cx, scalar| legacy(cx, "atom", scalar));
    tests.extend(
        atom.into_iter()
            .zip(INTEGERS)
            .map(|(test, scalar)| test.needs_that(move |device| require_atom(device, scalar))),
    );
    let types = [&INTEGERS[..], &[Scalar::F32, Scalar::F64]].concat();
    let of_c11 =
        |(test, &scalar): (Test, &Scalar)| test.needs_that(move |device| require_c11(device, scalar));
    let named = test_each("c11", C11, &types, |cx, scalar| c11(cx, scalar.name(), scalar));
    tests.extend(named.into_iter().zip(&types).map(of_c11));
    let in_memory = test_each("c11::expected_in_memory", C11, &types, expected_in_memory);
    let in_memory = in_memory.into_iter().zip(&types).map(of_c11);
    tests
        .extend(in_memory.enumerate().map(|(at, test)| if at == 0 { test } else { test.level(Level::Full) }));
    tests.extend(ADDRESS_TYPES.map(|(name, kind)| {
        test(format!("c11::{name}"), C11, move |cx| c11(cx, name, address_type(cx.capabilities(), kind)?))
            .needs_that(move |device| require_c11(device, address_type(device, kind)?))
            .level(Level::Full)
    }));
    tests
}

/// The integer type that is as large as an address.
fn address_type(device: &Capabilities, kind: ScalarKind) -> Check<Scalar> {
    let bits = device.address_bits()?;
    let wrong = || Failure::new(Kind::WrongFact, "32 or 64", bits).input("CL_DEVICE_ADDRESS_BITS").into();
    Scalar::of(kind, bits as usize / 8).ok_or_else(wrong)
}

fn require_atom(device: &Capabilities, scalar: Scalar) -> Check {
    if table::legacy(device, "atom", scalar)?.is_empty() {
        return skip(format!("needs an extension with atomic functions for {scalar}"));
    }
    Ok(())
}

pub fn require_c11(device: &Capabilities, scalar: Scalar) -> Check {
    device.require(Need::OpenClCOrLater(2, 0))?;
    if scalar.size() == 8 {
        device.require(Need::Extension("cl_khr_int64_base_atomics"))?;
        device.require(Need::Extension("cl_khr_int64_extended_atomics"))?;
    }
    Ok(())
}

fn legacy(cx: &TestContext<'_>, prefix: &str, scalar: Scalar) -> Check {
    let dialects = Dialect::sample(cx, &Dialect::DEFAULT, scalar);
    check(cx, &dialects, scalar.name(), scalar, &table::legacy(cx.capabilities(), prefix, scalar)?)
}

fn expected_in_memory(cx: &TestContext<'_>, scalar: Scalar) -> Check {
    let parts = table::expected_in_memory(scalar, cx.level() > Level::Quick);
    check(cx, &Dialect::newest(cx)?[..1], scalar.name(), scalar, &parts)
}

/// `name` is the type's own, or that of a type as large as an address.
fn c11(cx: &TestContext<'_>, name: &str, scalar: Scalar) -> Check {
    let (full, turn) =
        (cx.level() > Level::Quick, Scalar::ALL.iter().position(|it| it.name() == name).unwrap_or(0));
    let dialects = Dialect::sample(cx, &Dialect::newest(cx)?, scalar);
    // Every form at once would make a kernel that takes minutes to compile.
    table::c11(cx.capabilities(), name, scalar, full, 5 * turn)?
        .chunks(256)
        .try_for_each(|parts| check(cx, &dialects, name, scalar, parts))
}

/// The program for the type `name`.
pub fn template(dialect: Dialect, name: &str) -> Template {
    Template::new(ATOMIC_OPERATIONS, dialect).define("T", name)
}

pub fn check(
    cx: &TestContext<'_>,
    dialects: &[Dialect],
    name: &str,
    scalar: Scalar,
    parts: &[Part<Call>],
) -> Check {
    let is_arithmetic = scalar.is_float() && parts.iter().any(|part| part.model.action.computes());
    for &dialect in dialects {
        template(dialect, name).run_parts(cx, parts, |built, parts| {
            let group = built.launch("operate")?.fit(&[64], 2 * scalar.size())?[0];
            for reach in [Reach::Item, Reach::Group, Reach::Device] {
                let trial = Trial::new(cx, scalar, reach, group, is_arithmetic)?;
                let slots: Vec<_> = (0..parts.len()).filter(|&slot| trial.suits(parts[slot].model)).collect();
                // A processor's few threads meet in one cell only if the whole launch is about that cell.
                let together = if reach == Reach::Device && cx.device().is_cpu()? { 1 } else { parts.len() };
                for slots in slots.chunks(together) {
                    cx.case(trial.words(), || trial.run(built, parts, slots));
                }
            }
            Ok(())
        });
    }
    Ok(())
}

/// The inputs that each part is given.
struct Trial<'a> {
    cx: &'a TestContext<'a>,
    scalar: Scalar,
    reach: Reach,
    group: usize,
    /// How many work-items share a cell.
    team: usize,
    rounds: usize,
    /// A cell and a first guess for each work-item, and an operand for each of its rounds.
    cells: Vec<u64>,
    guesses: Vec<u64>,
    operands: Vec<u64>,
}

/// What one team's work-items recorded, round by round.
struct Record<'a> {
    first_item: usize,
    returned: &'a [u64],
    swaps: &'a [u64],
}

impl<'a> Trial<'a> {
    /// Where the parts have floating-point arithmetic, the values are such that no result is rounded.
    fn new(
        cx: &'a TestContext<'a>,
        scalar: Scalar,
        reach: Reach,
        group: usize,
        is_arithmetic: bool,
    ) -> Check<Self> {
        let (items, rounds): (usize, usize) = match reach {
            Reach::Item => (256, 1),
            _ if cx.device().is_simulator()? => (128, 2),
            Reach::Group => (128, 6),
            // A `half` counts no further than 2048.
            Reach::Device if is_arithmetic && scalar == Scalar::F16 => (256, 6),
            Reach::Device if cx.level() == Level::Quick => (2048, 8),
            Reach::Device => (8192, 8),
        };
        let (items, mut rng) = (items.next_multiple_of(group), cx.rng());
        let mut cells = random_values(&mut rng, scalar, items);
        let mut operands = random_values(&mut rng, scalar, items * rounds);
        if is_arithmetic {
            (cells, operands) = floating::exact_values(&mut rng, scalar, items, rounds);
        }
        if reach == Reach::Item {
            let mut special = scalar.special_values();
            if is_arithmetic && cx.capabilities().fp_config(scalar)? & CL_FP_INF_NAN == 0 {
                special.retain(|&bits| scalar.real(bits).is_finite());
            }
            for (at, (&cell, &operand)) in
                special.iter().flat_map(|a| special.iter().map(move |b| (a, b))).enumerate()
            {
                (cells[at], operands[at]) = (cell, operand);
            }
        }
        let team = match reach {
            Reach::Item => 1,
            Reach::Group => group,
            Reach::Device => items,
        };
        // Half of the guesses are right, and the others wrong in one bit of either half.
        let errors = [0, 0, 0, 1, 1 << (4 * scalar.size()), scalar.top_bit()];
        let guesses = (0..items)
            .map(|item| cells[item - item % team] ^ errors[rng.random_range(0..errors.len())])
            .collect();
        Ok(Self { cx, scalar, reach, group, team, rounds, cells, guesses, operands })
    }

    fn suits(&self, call: Call) -> bool {
        let across_groups = !call.local && !matches!(call.action, Action::Literal(_, -1));
        self.reach <= call.reach && (self.reach < Reach::Device || across_groups)
    }

    fn words(&self) -> &'static str {
        match self.reach {
            Reach::Item => "a cell for each work-item",
            Reach::Group => "a cell for each work-group",
            Reach::Device => "one cell for all work-groups",
        }
    }

    fn run(&self, built: &Built<'_>, parts: &[Part<Call>], slots: &[usize]) -> Check {
        let (scalar, items) = (self.scalar, self.cells.len());
        let (cells, calls) = (self.cells.repeat(slots.len()), slots.len() * self.operands.len());
        if let [slot] = slots {
            self.cx.doing(&parts[*slot].label);
        }
        let outcome = built
            .launch("operate")?
            .words(slots.iter().copied())
            .input(scalar, &self.operands)
            .input(scalar, &self.guesses)
            .memory("global_cells", scalar, &cells)
            .memory("local_cells", scalar, &cells)
            .local(2 * self.group * scalar.size())
            .output("returned", scalar, calls)
            .output("swaps", Scalar::U8, calls)
            .uint(items)
            .uint(self.team)
            .uint(self.rounds)
            .run(&NdRange::of_groups(&[cells.len() / self.group], &[self.group]))?;
        for (at, &slot) in slots.iter().enumerate() {
            self.cx.case(&parts[slot].label, || self.judge(&outcome, at, parts[slot].model));
        }
        Ok(())
    }

    /// Judges the part that was the launch's `at`th.
    fn judge(&self, outcome: &Outcome<'_>, at: usize, call: Call) -> Check {
        let (scalar, items, calls) = (self.scalar, self.cells.len(), self.operands.len());
        let [used, unused] =
            if call.local { ["local_cells", "global_cells"] } else { ["global_cells", "local_cells"] };
        let returned = outcome["returned"].values(scalar, at * calls, calls);
        let swaps = outcome["swaps"].values(Scalar::U8, at * calls, calls);
        let last = outcome[used].values(scalar, at * items, items);
        let mut expected: Vec<_> = self.cells.iter().copied().map(Some).collect();
        for first_item in (0..items).step_by(self.team) {
            let span = first_item * self.rounds..(first_item + self.team) * self.rounds;
            let record =
                Record { first_item, returned: &returned[span.clone()], swaps: &swaps[span.clone()] };
            let first = self.cells[first_item];
            if let Action::Discarding(operation) = call.action {
                let apply = |cell, &operand| operation.stores(scalar, cell, operand);
                expected[first_item] = Some(self.operands[span].iter().fold(first, apply));
                continue;
            }
            let steps = self.steps(call.action, &record)?;
            if let [Step { found, left }] = steps[..] {
                let place = |_| format!("the value returned for {}", self.inputs(first_item));
                outcome["returned"].expect(
                    scalar,
                    at * calls + first_item,
                    &[found.map(|_| first)],
                    place,
                )?;
                expected[first_item] = Some(left);
                continue;
            }
            let history = check_history(first, &steps, last[first_item]);
            self.cx.ensure(history.is_ok(), || {
                let conflict = history.err().map(|conflict| conflict.to_string()).unwrap_or_default();
                let failure = Failure::new(
                    Kind::WrongData,
                    format!("{} calls that happened one at a time", steps.len()),
                    conflict,
                );
                match self.end_in_any_order(call.action, first, &self.operands[span]) {
                    Some(end) if end != last[first_item] => {
                        outcome[used].reproducible(failure, scalar, at * items + first_item, &[(end, end)])
                    }
                    _ => failure,
                }
            })?;
            expected[first_item] = None;
        }
        if let Some(operation) = call.action.operation().filter(|_| self.reach == Reach::Item) {
            // Floating-point arithmetic can have several right results.
            for item in 0..items {
                let operand = match call.action {
                    Action::Literal(_, literal) => scalar.from_whole(literal),
                    _ => self.operands[item],
                };
                expected[item]
                    .take_if(|_| operation.may_store(scalar, self.cells[item], operand, last[item]));
            }
        }
        outcome[used].expect(scalar, at * items, &expected, |item| match item % self.team {
            0 if self.team == 1 => format!("the value stored for {}", self.inputs(item)),
            0 => "the value left in the cell".to_owned(),
            distance => format!("the cell {distance} after the one that was used"),
        })?;
        if call.action == (Action::CompareExchange { weak: true }) && !swaps.contains(&1) {
            self.cx.warn("a weak compare-and-exchange never succeeded");
        }
        outcome[unused].expect(scalar, at * items, &self.cells, |_| "a cell in the other address space")
    }

    /// What a team leaves in its cell, for the operations whose order does not matter.
    fn end_in_any_order(&self, action: Action, first: u64, operands: &[u64]) -> Option<u64> {
        let (operation, literal) = match action {
            Action::Returning(operation) if !action.alternates() => (operation, None),
            Action::Literal(operation, literal) => (operation, Some(self.scalar.from_whole(literal))),
            _ => return None,
        };
        let apply = |cell, &operand| operation.stores(self.scalar, cell, literal.unwrap_or(operand));
        (operation != Operation::Exchange).then(|| operands.iter().fold(first, apply))
    }

    fn inputs(&self, item: usize) -> String {
        format!(
            "cell {:#x}, operand {:#x}, guess {:#x}",
            self.cells[item], self.operands[item], self.guesses[item]
        )
    }

    /// What each call of a team found, and must therefore have left.
    fn steps(&self, action: Action, record: &Record<'_>) -> Check<Vec<Step>> {
        let (scalar, mut guess) = (self.scalar, 0);
        let mut steps = Vec::with_capacity(record.returned.len());
        for (at, (&old, &swapped)) in record.returned.iter().zip(record.swaps).enumerate() {
            let (round, operand) = (at % self.rounds, self.operands[record.first_item * self.rounds + at]);
            if round == 0 {
                guess = self.guesses[record.first_item + at / self.rounds];
            }
            let found = Some(old);
            steps.push(match action {
                _ if action.alternates() && round % 2 == 1 => Step { found, left: operand },
                Action::Returning(Operation::Store) => Step { found: None, left: operand },
                Action::Returning(operation) | Action::Discarding(operation) => {
                    Step { found, left: operation.stores(scalar, old, operand) }
                }
                Action::Literal(operation, literal) => {
                    Step { found, left: operation.stores(scalar, old, scalar.from_whole(literal)) }
                }
                Action::CompareExchange { weak } => {
                    let equal = u64::from(old == guess);
                    self.cx.ensure(swapped == equal || weak && swapped == 0, || {
                        Failure::new(Kind::WrongData, format!("the result {equal}"), swapped)
                            .input(format_args!("guess {guess:#x}, found {old:#x}"))
                    })?;
                    guess = if swapped == 1 { operand } else { old };
                    Step { found, left: guess }
                }
            });
        }
        Ok(steps)
    }
}
