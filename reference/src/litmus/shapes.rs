//! The shapes of litmus tests, under the names that the literature gives them.

use super::Access::{self, Add, CompareExchange, Exchange, Load, Store};
use super::Location::{X, Y};
use super::{MAX_THREADS, Outcome};

type Threads = &'static [&'static [Access]];

/// Accesses, and an outcome of them that enough order forbids.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    /// What a failure calls it.
    pub name: &'static str,
    /// Those of each work-item.
    pub threads: Threads,
    /// The forbidden outcome.
    pub outcome: Outcome,
    /// Relaxed accesses and an outcome of them that is allowed, but takes the same reordering or as close a race.
    pub control: (Threads, Outcome),
    /// Whether X is no atomic object. It is then read only once the last register shows that it was written.
    pub has_plain_data: bool,
}

const fn outcome(registers: &[u8], last: [u8; 2]) -> Outcome {
    let (mut values, mut at) = ([0; MAX_THREADS + 2], 0);
    while at < registers.len() {
        values[at] = registers[at];
        at += 1;
    }
    [values[MAX_THREADS], values[MAX_THREADS + 1]] = last;
    Outcome(values)
}

/// Its control is its own relaxed form.
const fn shape(name: &'static str, threads: Threads, registers: &[u8], last: [u8; 2]) -> Shape {
    let outcome = outcome(registers, last);
    Shape { name, threads, outcome, control: (threads, outcome), has_plain_data: false }
}

impl Shape {
    const fn controlled_by(self, threads: Threads, registers: &[u8], last: [u8; 2]) -> Self {
        Self { control: (threads, outcome(registers, last)), ..self }
    }
}

const MESSAGE: Shape =
    shape("message passing", &[&[Store(X, 1), Store(Y, 1)], &[Load(Y), Load(X)]], &[1, 0], [1, 1]);

/// Shapes of two words, whose outcome only an order or a fence forbids.
pub const ORDERING: [Shape; 10] = [
    MESSAGE,
    Shape { name: "message passing of plain data", has_plain_data: true, ..MESSAGE },
    // A compiler may be tempted to make a load of the addition.
    shape(
        "message passing through an addition of 0",
        &[&[Store(X, 1), Add(Y, 0)], &[Add(Y, 1), Load(X)]],
        &[0, 0, 0],
        [1, 1],
    )
    .controlled_by(&[&[Store(X, 1), Load(Y)], &[Add(Y, 1), Load(X)]], &[0, 0, 0], [1, 1]),
    shape("load buffering", &[&[Load(X), Store(Y, 1)], &[Load(Y), Store(X, 1)]], &[1, 1], [1, 1]),
    shape("S", &[&[Store(X, 2), Store(Y, 1)], &[Load(Y), Store(X, 1)]], &[1], [2, 1]),
    shape(
        "write-to-read causality",
        &[&[Store(X, 1)], &[Load(X), Store(Y, 1)], &[Load(Y), Load(X)]],
        &[1, 1, 0],
        [1, 1],
    ),
    shape("store buffering", &[&[Store(X, 1), Load(Y)], &[Store(Y, 1), Load(X)]], &[0, 0], [1, 1]),
    shape("R", &[&[Store(X, 1), Store(Y, 1)], &[Store(Y, 2), Load(X)]], &[0], [1, 2]),
    shape("2+2W", &[&[Store(X, 2), Store(Y, 1)], &[Store(Y, 2), Store(X, 1)]], &[], [2, 2]),
    shape(
        "IRIW",
        &[&[Store(X, 1)], &[Store(Y, 1)], &[Load(X), Load(Y)], &[Load(Y), Load(X)]],
        &[1, 0, 1, 0],
        [1, 1],
    ),
];

const READS_TWICE: Threads = &[&[Store(X, 1)], &[Load(X), Load(X)]];
const WRITES_TWICE: Threads = &[&[Store(X, 1), Store(X, 2)], &[Load(X), Load(X)]];
const WRITES_AND_READS: Threads = &[&[Store(X, 1), Load(X)], &[Store(X, 2)]];
const READS_AND_WRITES: Threads = &[&[Load(X), Store(X, 1)], &[Store(X, 2)]];
const BOTH_IN_TWO_STEPS: Threads = &[&[Load(X), Store(X, 1)], &[Load(X), Store(X, 1)]];

/// Shapes of one word, whose outcome is forbidden under any order.
pub const COHERENCE: [Shape; 8] = [
    shape("read-read coherence", READS_TWICE, &[1, 0], [1, 0]).controlled_by(READS_TWICE, &[0, 1], [1, 0]),
    shape("write-write coherence", WRITES_TWICE, &[2, 1], [2, 0]).controlled_by(
        WRITES_TWICE,
        &[1, 2],
        [2, 0],
    ),
    shape("write-read coherence", WRITES_AND_READS, &[2], [1, 0]).controlled_by(
        WRITES_AND_READS,
        &[2],
        [2, 0],
    ),
    shape("read-write coherence", READS_AND_WRITES, &[2], [2, 0]).controlled_by(
        READS_AND_WRITES,
        &[0],
        [1, 0],
    ),
    shape("two additions", &[&[Add(X, 1)], &[Add(X, 1)]], &[0, 0], [1, 0]).controlled_by(
        BOTH_IN_TWO_STEPS,
        &[0, 0],
        [1, 0],
    ),
    shape("two exchanges", &[&[Exchange(X, 1)], &[Exchange(X, 1)]], &[0, 0], [1, 0]).controlled_by(
        BOTH_IN_TWO_STEPS,
        &[0, 0],
        [1, 0],
    ),
    shape("two compare-exchanges", &[&[CompareExchange(X, 1)], &[CompareExchange(X, 1)]], &[0, 0], [1, 0])
        .controlled_by(BOTH_IN_TWO_STEPS, &[0, 0], [1, 0]),
    shape("an exchange and a store", &[&[Exchange(X, 1)], &[Store(X, 2)]], &[0], [1, 0]).controlled_by(
        READS_AND_WRITES,
        &[0],
        [1, 0],
    ),
];
