//! The outcomes that the memory model allows, by trying every modification order and every write that a load could read.
//!
//! The rules are those of OpenCL API, Memory Ordering Rules, for operations of one scope in one address space.

use super::{Access, Location, MAX_THREADS, Operation, Order, Outcome, Program};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::BitOr;

/// A relation between operations: a row of bits for each.
#[derive(Clone)]
struct Relation(Vec<u32>);

impl Relation {
    fn of(count: usize, holds: impl Fn(usize, usize) -> bool) -> Self {
        Self(
            (0..count).map(|from| (0..count).filter(|&to| holds(from, to)).map(|to| 1 << to).sum()).collect(),
        )
    }

    fn has(&self, from: usize, to: usize) -> bool {
        self.0[from] >> to & 1 == 1
    }

    fn then(&self, next: &Self) -> Self {
        let count = self.0.len();
        Self::of(count, |from, to| (0..count).any(|middle| self.has(from, middle) && next.has(middle, to)))
    }

    fn transitive(self) -> Self {
        let longer = &self | &self.then(&self);
        if longer.0 == self.0 { self } else { longer.transitive() }
    }

    fn has_loop(&self) -> bool {
        (0..self.0.len()).any(|at| self.has(at, at))
    }
}

impl BitOr for &Relation {
    type Output = Relation;

    fn bitor(self, other: Self) -> Relation {
        Relation(self.0.iter().zip(&other.0).map(|(own, other)| own | other).collect())
    }
}

/// One way in which a program might have run.
struct Execution<'a> {
    /// Each operation, with its work-item.
    operations: &'a [(usize, Operation)],
    /// Of a write, its place in its word's modification order, from 1. Of a load, that of the write which it reads.
    places: Vec<usize>,
}

impl Execution<'_> {
    fn access(&self, at: usize) -> Option<Access> {
        self.operations[at].1.access
    }

    /// The place of the write that an operation reads. The initial value's is 0.
    fn source(&self, at: usize) -> Option<usize> {
        let access = self.access(at).filter(|access| access.reads())?;
        Some(self.places[at] - usize::from(access.writes()))
    }

    fn place(&self, at: usize) -> Option<usize> {
        self.access(at).filter(|access| access.writes()).map(|_| self.places[at])
    }

    /// Between different accesses of one word, by a place of each.
    fn on_one_word(&self, holds: impl Fn(usize, usize) -> Option<bool>) -> Relation {
        let word = |at| self.access(at).map(Access::location);
        Relation::of(self.places.len(), |from, to| {
            from != to && word(from) == word(to) && holds(from, to) == Some(true)
        })
    }

    fn is_consistent(&self) -> bool {
        let relation = |holds: &dyn Fn(usize, usize) -> bool| Relation::of(self.places.len(), holds);
        let sequenced = relation(&|from, to| from < to && self.operations[from].0 == self.operations[to].0);
        let read_by = self.on_one_word(|from, to| Some(self.place(from)? == self.source(to)?));
        let modified = self.on_one_word(|from, to| Some(self.place(from)? < self.place(to)?));
        let overwritten = self.on_one_word(|from, to| Some(self.source(from)? < self.place(to)?));

        // An operation with one of these orders stands for itself, and a fence for the accesses on its far side.
        let is = |at: usize, orders: &[Order]| orders.contains(&self.operations[at].1.order);
        let fenced =
            |fence: usize, from, to| from == to || (self.access(fence).is_none() && sequenced.has(from, to));
        let start = |orders: &[Order]| relation(&|from, to| is(from, orders) && fenced(from, from, to));
        let end = |orders: &[Order]| relation(&|from, to| is(to, orders) && fenced(to, from, to));

        // A chain of reads passes only through read-modify-writes, so it follows a release sequence.
        let synchronises = start(&[Order::Release, Order::AcqRel, Order::SeqCst])
            .then(&read_by.clone().transitive())
            .then(&end(&[Order::Acquire, Order::AcqRel, Order::SeqCst]));
        let happens_before = (&sequenced | &synchronises).transitive();
        let later_value = &modified | &overwritten;
        let coherence = (&later_value | &read_by).transitive();
        let total =
            start(&[Order::SeqCst]).then(&(&happens_before | &later_value)).then(&end(&[Order::SeqCst]));
        let total = relation(&|from, to| from != to && total.has(from, to));
        !(happens_before.has_loop()
            || happens_before.then(&coherence).has_loop()
            || total.transitive().has_loop())
    }

    fn outcome(&self) -> Outcome {
        let all = 0..self.places.len();
        let value = |word: Location, place: usize| {
            let writes = all.clone().filter_map(|at| Some((self.place(at)?, self.access(at)?)));
            let earlier = writes.filter(|&(own, access)| own <= place && access.location() == word);
            earlier.sorted_by_key(|&(own, _)| own).fold(0, |old, (_, access)| access.applied_to(old)).min(3)
        };
        let mut values = [0; MAX_THREADS + 2];
        let read = all.clone().filter_map(|at| Some(value(self.access(at)?.location(), self.source(at)?)));
        values.iter_mut().zip(read).for_each(|(register, value)| *register = value);
        values[MAX_THREADS..]
            .copy_from_slice(&[Location::X, Location::Y].map(|word| value(word, usize::MAX)));
        Outcome(values)
    }
}

impl Program {
    /// Every outcome that the model allows.
    pub fn allowed(&self) -> BTreeSet<Outcome> {
        let numbered = self.0.iter().enumerate();
        let operations =
            &Vec::from_iter(numbered.flat_map(|(thread, own)| own.iter().map(move |&own| (thread, own))));
        let writes =
            |word| self.accesses().filter(|access| access.writes() && access.location() == word).count();
        let choices = operations.iter().map(|(_, operation)| match operation.access {
            Some(access) => usize::from(access.writes())..=writes(access.location()),
            None => 0..=0,
        });
        let executions = choices.multi_cartesian_product().map(|places| Execution { operations, places });
        let has_orders = |execution: &Execution<'_>| {
            let ties =
                execution.on_one_word(|one, other| Some(execution.place(one)? == execution.place(other)?));
            ties.0.iter().all(|&row| row == 0)
        };
        let consistent = executions.filter(has_orders).filter(|execution| execution.is_consistent());
        consistent.map(|execution| execution.outcome()).collect()
    }
}
