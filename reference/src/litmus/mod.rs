//! Litmus tests: tiny programs of a few work-items, and the outcomes that OpenCL's memory model allows them.

mod model;
mod shapes;
#[cfg(test)]
mod tests;

pub use shapes::{COHERENCE, ORDERING, Shape};

use std::fmt::{self, Display};

/// The most work-items in a test, and the most values that they read.
pub const MAX_THREADS: usize = 4;

/// One of a test's two words. Both start as 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Location {
    /// The first.
    X,
    /// The second.
    Y,
}

/// What a work-item does to a word. All but a store put what they read into the next register.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Reads it.
    Load(Location),
    /// Writes a value.
    Store(Location, u8),
    /// Reads it and writes a value, as one.
    Exchange(Location, u8),
    /// Reads it and adds a value, as one.
    Add(Location, u8),
    /// Reads it and writes a value if it was 0, as one.
    CompareExchange(Location, u8),
}

/// A `memory_order`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Order {
    Relaxed,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

/// How a shape's accesses are ordered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// Not at all.
    Relaxed,
    /// Whatever reads acquires.
    Acquire,
    /// Whatever writes releases.
    Release,
    /// Both.
    ReleaseAcquire,
    /// Relaxed accesses, with a fence between them that releases, acquires, or does both.
    ReleaseAcquireFences,
    /// Each is `seq_cst`.
    SeqCst,
    /// Relaxed accesses, with a `seq_cst` fence between them.
    SeqCstFences,
}

/// An access, or else a fence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Operation {
    /// `None` for a fence.
    pub access: Option<Access>,
    /// Its order.
    pub order: Order,
}

/// The operations of each work-item.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program(pub Vec<Vec<Operation>>);

/// The registers, and then the last values of X and Y. A 3 stands for any value above 2, which no shape writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outcome(pub [u8; MAX_THREADS + 2]);

impl Access {
    /// The word.
    pub fn location(self) -> Location {
        let (Self::Load(at)
        | Self::Store(at, _)
        | Self::Exchange(at, _)
        | Self::Add(at, _)
        | Self::CompareExchange(at, _)) = self;
        at
    }

    /// Whether it fills a register.
    pub fn reads(self) -> bool {
        !matches!(self, Self::Store(..))
    }

    fn writes(self) -> bool {
        !matches!(self, Self::Load(_))
    }

    /// The word's value after it.
    fn applied_to(self, old: u8) -> u8 {
        match self {
            Self::Store(_, value) | Self::Exchange(_, value) => value,
            Self::Add(_, value) => old + value,
            Self::CompareExchange(_, value) if old == 0 => value,
            Self::Load(_) | Self::CompareExchange(..) => old,
        }
    }
}

impl Order {
    /// What follows `memory_order_`.
    pub fn name(self) -> &'static str {
        ["relaxed", "acquire", "release", "acq_rel", "seq_cst"][self as usize]
    }

    fn of(acquires: bool, releases: bool) -> Self {
        [[Self::Relaxed, Self::Release], [Self::Acquire, Self::AcqRel]][usize::from(acquires)]
            [usize::from(releases)]
    }
}

impl Strength {
    /// From the weakest.
    pub const ALL: [Self; 7] = [
        Self::Relaxed,
        Self::Acquire,
        Self::Release,
        Self::ReleaseAcquire,
        Self::ReleaseAcquireFences,
        Self::SeqCst,
        Self::SeqCstFences,
    ];

    /// Whether its order comes from fences.
    pub fn has_fences(self) -> bool {
        matches!(self, Self::ReleaseAcquireFences | Self::SeqCstFences)
    }

    /// The program in which work-items make these accesses.
    pub fn program(self, threads: &[&[Access]]) -> Program {
        let thread = |accesses: &&[Access]| {
            let mut operations = Vec::new();
            for (at, &access) in accesses.iter().enumerate() {
                if at > 0 && self.has_fences() {
                    let weakest = Order::of(accesses[at - 1].reads(), access.writes());
                    let order = match (self, weakest) {
                        (Self::SeqCstFences, _) => Order::SeqCst,
                        (_, Order::Relaxed) => Order::AcqRel,
                        _ => weakest,
                    };
                    operations.push(Operation { access: None, order });
                }
                let order = match self {
                    Self::ReleaseAcquire => Order::of(access.reads(), access.writes()),
                    Self::Acquire => Order::of(access.reads(), false),
                    Self::Release => Order::of(false, access.writes()),
                    Self::SeqCst => Order::SeqCst,
                    _ => Order::Relaxed,
                };
                operations.push(Operation { access: Some(access), order });
            }
            operations
        };
        Program(threads.iter().map(thread).collect())
    }
}

impl Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            [
                "relaxed",
                "acquire",
                "release",
                "release and acquire",
                "release and acquire fences",
                "seq_cst",
                "seq_cst fences",
            ][*self as usize],
        )
    }
}

impl Outcome {
    /// How many there are.
    pub const COUNT: usize = 1 << (2 * (MAX_THREADS + 2));

    /// The one whose values are the digits of `index` in base 4, the lowest first.
    pub fn at(index: usize) -> Self {
        Self(std::array::from_fn(|digit| (index >> (2 * digit) & 3) as u8))
    }

    /// The inverse of [`at`](Self::at).
    pub fn index(self) -> usize {
        self.0.iter().rev().fold(0, |index, &value| index << 2 | usize::from(value))
    }
}

impl Program {
    fn accesses(&self) -> impl Iterator<Item = Access> {
        self.0.iter().flatten().filter_map(|operation| operation.access)
    }

    /// Such as `r0 = 1, r1 = 0, x = 1, y = 1`.
    pub fn describe(&self, Outcome(values): Outcome) -> String {
        let registers =
            (0..self.accesses().filter(|access| access.reads()).count()).map(|at| (format!("r{at}"), at));
        let used = [Location::X, Location::Y]
            .into_iter()
            .filter(|&at| self.accesses().any(|access| access.location() == at));
        let named = registers.chain(used.map(|at| (at.to_string(), MAX_THREADS + at as usize)));
        Vec::from_iter(
            named.map(|(name, at)| {
                format!("{name} {} {}", if values[at] < 3 { "=" } else { ">=" }, values[at])
            }),
        )
        .join(", ")
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["x", "y"][*self as usize])
    }
}

/// Such as `x = 1; fence; y = 1 | r0 = y; fence; r1 = x`.
impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut registers = 0..;
        let mut statement = |operation: &Operation| {
            let read = match operation.access {
                None => return "fence".to_owned(),
                Some(Access::Store(at, value)) => return format!("{at} = {value}"),
                Some(Access::Load(at)) => at.to_string(),
                Some(Access::Exchange(at, value)) => format!("exchange({at}, {value})"),
                Some(Access::Add(at, value)) => format!("fetch_add({at}, {value})"),
                Some(Access::CompareExchange(at, value)) => format!("compare_exchange({at}, 0, {value})"),
            };
            format!("r{} = {read}", registers.next().unwrap_or_default())
        };
        let threads =
            self.0.iter().map(|thread| Vec::from_iter(thread.iter().map(&mut statement)).join("; "));
        f.write_str(&Vec::from_iter(threads).join(" | "))
    }
}
