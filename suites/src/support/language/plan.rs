//! The forms in which an operation is called, and the rows of each.

use super::Build;
use clproof_harness::Level;
use clproof_kernels::language::Call;
use clproof_reference::language::{NAMES, Operation, Rng, Rows};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::rc::Rc;

/// How much of an operation a test tries.
#[derive(Debug, Clone, Copy)]
pub(super) struct Breadth {
    /// Rows for an operation of up to three values.
    rows: usize,
    /// Whether loaded operands come in every width, or as scalars and in one width that the seed picks.
    every_width: bool,
    /// Whether the forms with literals do.
    every_literal_width: bool,
    /// Calls whose arguments are all scalar literals; half as many for a heavy operation.
    literal_calls: usize,
    /// One in so many minor operations is tried, on a narrower plan. `None` treats them as any other.
    minor_share: Option<u32>,
    /// Whether the literals include everyday values too. Random floats seldom are.
    ordinary_literals: bool,
    /// Whether long functions come in one vector width only, and with no literals.
    spares_heavy: bool,
    /// Whether every operand is loaded, and long functions and minor operations come as scalars only.
    is_narrow: bool,
}

impl Breadth {
    /// Compiling is the cost, so it is the number of calls that `quick` holds down.
    /// Operations whose error is `measured` get more rows, since they go wrong in narrower ranges.
    pub fn new(level: Level, build: Build, measured: bool, interpreted: bool) -> Self {
        let (quick, optimised) = (level == Level::Quick, build == Build::Optimised);
        let blocks = match level {
            _ if interpreted => 2,
            Level::Quick if optimised && measured => 256,
            Level::Quick => 96,
            Level::Full => 2048,
            _ => 8192,
        };
        let literal_calls = match (quick, optimised) {
            (true, true) => 4,
            (true, false) => 0,
            (false, true) => 24,
            (false, false) => 4,
        };
        let (every_width, every_literal_width) = (optimised || !quick, optimised && !quick);
        let minor_share = quick.then_some(if optimised { 1 } else { 8 });
        Self {
            rows: blocks * Rows::BLOCK,
            every_width,
            every_literal_width,
            literal_calls,
            minor_share,
            ordinary_literals: measured,
            spares_heavy: false,
            is_narrow: false,
        }
    }

    /// For `smoke`: each operation once or twice, so that many share a program.
    pub fn narrow(self) -> Self {
        let rows = self.rows.min(48 * Rows::BLOCK);
        Self {
            rows,
            every_width: false,
            every_literal_width: false,
            literal_calls: 0,
            minor_share: Some(8),
            is_narrow: true,
            ..self
        }
    }

    /// A module reaches the same library as OpenCL C, so `quick` looks mainly at the way there.
    pub fn in_spirv(self, level: Level) -> Self {
        let narrow = Self { literal_calls: self.literal_calls.min(1), spares_heavy: true, ..self };
        if level == Level::Quick { narrow } else { self }
    }
}

/// The calls of one operation, as they are planned.
struct Plan<'a, 'r> {
    operation: &'a Operation,
    breadth: Breadth,
    rng: &'r mut Rng,
    rows: Rc<Rows>,
    calls: Vec<Call<'a>>,
}

pub(super) fn calls<'a>(operation: &'a Operation, mut breadth: Breadth, rng: &mut Rng) -> Vec<Call<'a>> {
    if let Some(share) = breadth.minor_share.filter(|_| operation.minor) {
        if !rng.random_ratio(1, share) {
            return Vec::new();
        }
        breadth = Breadth { rows: breadth.rows / 4, every_width: false, literal_calls: 0, ..breadth };
    }
    if breadth.spares_heavy && operation.heavy {
        breadth = Breadth { every_width: false, literal_calls: 0, ..breadth };
    }
    let values: usize = operation.arguments.iter().map(|argument| argument.lanes).sum();
    let count = match () {
        // All of a program's constants must fit the least constant buffer.
        () if operation.code.contains("{constant}") => 1,
        () if operation.widths == [1] && values > operation.arguments.len() => breadth.rows / values / 4,
        () => breadth.rows,
    };
    let rows = Rc::new(operation.rows(count.max(1).next_multiple_of(Rows::BLOCK), rng));
    let mut plan = Plan { operation, breadth, rng, rows, calls: Vec::new() };
    plan.loaded();
    plan.mixed();
    if breadth.literal_calls > 0 && operation.takes_value(0) {
        plan.all_literals();
        plan.one_literal();
    }
    plan.calls
}

impl Plan<'_, '_> {
    /// All its vector widths, or one of them.
    fn vector_widths(&mut self, every: bool) -> Vec<usize> {
        let widths: Vec<_> = self.operation.widths.iter().copied().filter(|&width| width > 1).collect();
        let is_costly = self.operation.heavy || self.operation.minor;
        if self.breadth.is_narrow && is_costly && self.operation.widths.contains(&1) {
            return Vec::new();
        }
        if every { widths } else { widths.choose(self.rng).copied().into_iter().collect() }
    }

    fn widths(&mut self, every: bool) -> Vec<usize> {
        let scalar = self.operation.widths.contains(&1).then_some(1);
        scalar.into_iter().chain(self.vector_widths(every)).collect()
    }

    fn add(&mut self, width: usize, scalars: &str, literals: &str, rows: Rc<Rows>) {
        let scalars = if width == 1 { String::new() } else { format!("{scalars}{}", self.operation.scalars) };
        let rows =
            if scalars.is_empty() { rows } else { Rc::new(self.operation.sharing(&rows, width, &scalars)) };
        self.calls.push(Call {
            operation: self.operation,
            width,
            scalars,
            literals: literals.to_owned(),
            rows,
        });
    }

    fn loaded(&mut self) {
        for width in self.widths(self.breadth.every_width) {
            self.add(width, "", "", Rc::clone(&self.rows));
        }
    }

    /// A function has a routine for each mixed form and width; an operator only widens its scalar.
    fn mixed(&mut self) {
        let is_function = self.operation.code.contains('(');
        let every = self.breadth.every_literal_width || (self.breadth.every_width && is_function);
        for scalars in self.operation.mixed_forms {
            for width in self.vector_widths(every) {
                self.add(width, scalars, "", Rc::clone(&self.rows));
            }
        }
    }

    fn all_literals(&mut self) {
        let operation = self.operation;
        let names: String = NAMES[..operation.arguments.len()].iter().collect();
        let count = self.breadth.literal_calls / if operation.heavy { 2 } else { 1 };
        let drawn = operation.literal_rows(count, self.rng);
        if operation.widths.contains(&1) {
            let ordinary =
                if self.breadth.ordinary_literals { operation.ordinary_rows() } else { Vec::new() };
            for row in operation.cases.iter().chain(&ordinary).map(Vec::as_slice).chain(drawn.iter()) {
                self.add(1, "", &names, Rc::new(Rows::new(row.len(), row.to_vec())));
            }
        }
        for width in self.vector_widths(self.breadth.every_literal_width) {
            let drawn = operation.literal_rows(width, self.rng);
            let rows = operation.cases.iter().map(Vec::as_slice).chain(drawn.iter()).take(width);
            self.add(
                width,
                "",
                &names,
                Rc::new(Rows::new(drawn.row(0).len(), rows.flatten().copied().collect())),
            );
        }
    }

    /// Each argument in turn is a literal: the values that compilers have rules for, and a random one.
    fn one_literal(&mut self) {
        let operation = self.operation;
        if operation.arguments.len() == 1 {
            return;
        }
        let mut literals: Vec<_> = operation.literals.iter().map(|&(at, bits)| (at, vec![bits])).collect();
        let drawn = operation.literal_rows(operation.arguments.len(), self.rng);
        literals.extend(drawn.iter().enumerate().map(|(at, row)| (at, row[operation.place(at)].to_vec())));
        for (at, values) in literals {
            let Some(rows) = operation.fixing(&self.rows, at, &values).map(Rc::new) else { continue };
            let name = NAMES[at].to_string();
            let scalars = if operation.mixed_forms.contains(&name.as_str()) { name.as_str() } else { "" };
            let mut widths = self.widths(self.breadth.every_literal_width);
            widths.truncate(if self.breadth.every_literal_width { usize::MAX } else { 1 });
            for width in widths {
                self.add(width, scalars, &name, Rc::clone(&rows));
            }
        }
    }
}
