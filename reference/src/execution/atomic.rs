//! What each atomic operation stores, and whether a set of them can have happened one at a time.

use crate::types::Scalar;
use std::collections::HashMap;

/// An operation on one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the operation of that name")]
pub enum Operation {
    Add,
    Sub,
    Inc,
    Dec,
    Min,
    Max,
    And,
    Or,
    Xor,
    Exchange,
    Load,
    Store,
}

impl Operation {
    /// What it leaves in a cell that held `old`.
    pub fn stores(self, scalar: Scalar, old: u64, operand: u64) -> u64 {
        let order = |a: &u64, b: &u64| scalar.compare(*a, *b);
        let is_nan = |bits| scalar.is_float() && scalar.real(bits).is_nan();
        let new = match self {
            Self::Add if scalar.is_float() => scalar.nearest(scalar.real(old) + scalar.real(operand)),
            Self::Sub if scalar.is_float() => scalar.nearest(scalar.real(old) - scalar.real(operand)),
            Self::Min | Self::Max if is_nan(old) => operand,
            Self::Min | Self::Max if is_nan(operand) => old,
            Self::Add => old.wrapping_add(operand),
            Self::Sub => old.wrapping_sub(operand),
            Self::Inc => old.wrapping_add(1),
            Self::Dec => old.wrapping_sub(1),
            Self::Min => std::cmp::min_by(old, operand, order),
            Self::Max => std::cmp::max_by(old, operand, order),
            Self::And => old & operand,
            Self::Or => old | operand,
            Self::Xor => old ^ operand,
            Self::Exchange | Self::Store => operand,
            Self::Load => old,
        };
        new & scalar.mask()
    }

    /// Whether it may leave `stored`. In floating-point arithmetic any NaN stands for another, and
    /// the minimum or maximum of two zeros may be either.
    pub fn may_store(self, scalar: Scalar, old: u64, operand: u64, stored: u64) -> bool {
        let usual = self.stores(scalar, old, operand);
        if usual == stored || !scalar.is_float() {
            return usual == stored;
        }
        let are_nan = scalar.real(usual).is_nan() && scalar.real(stored).is_nan();
        match self {
            Self::Add | Self::Sub => are_nan,
            Self::Min | Self::Max => {
                are_nan || old != operand && [old, operand, stored].map(|bits| scalar.real(bits)) == [0.0; 3]
            }
            _ => false,
        }
    }
}

/// One operation as it was seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// The value that it returned. A plain store has none.
    pub found: Option<u64>,
    /// The value that it must then have left.
    pub left: u64,
}

/// Why no order of the steps explains them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Conflict {
    /// Two operations replaced the same value, or one found a value that was never there.
    #[error("{value:#x} was returned or left at the end {found} times, but stored {stored} times")]
    #[expect(missing_docs, reason = "the message says what each is")]
    Unbalanced { value: u64, found: usize, stored: usize },
    /// Some operations only explain one another.
    #[error("{0:#x} was returned, but nothing leads to it from the first value")]
    Unreached(u64),
}

#[derive(Default)]
struct Value {
    found: usize,
    stored: usize,
    next: Vec<u64>,
}

/// Checks that some order of all the steps takes a cell from `first` to `last`.
///
/// Values are the nodes of a graph and steps its edges, so this asks for an Euler trail: each value
/// is left as often as it is entered, and all can be reached. A plain store may replace any value.
pub fn check_history(first: u64, steps: &[Step], last: u64) -> Result<(), Conflict> {
    let mut values = HashMap::<u64, Value>::with_capacity(steps.len());
    let mut starts = vec![first];
    values.entry(first).or_default().stored += 1;
    values.entry(last).or_default().found += 1;
    for step in steps {
        values.entry(step.left).or_default().stored += 1;
        match step.found {
            Some(found) => {
                let value = values.entry(found).or_default();
                value.found += 1;
                value.next.push(step.left);
            }
            None => starts.push(step.left),
        }
    }
    let unbalanced = values.iter().filter(|(_, value)| value.found > value.stored);
    if let Some((&value, &Value { found, stored, .. })) = unbalanced.min_by_key(|(value, _)| **value) {
        return Err(Conflict::Unbalanced { value, found, stored });
    }
    while let Some(reached) = starts.pop() {
        starts.extend(values.remove(&reached).into_iter().flat_map(|value| value.next));
    }
    values.into_keys().min().map_or(Ok(()), |value| Err(Conflict::Unreached(value)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn step(found: u64, left: u64) -> Step {
        Step { found: Some(found), left }
    }

    #[test]
    fn the_minimum_follows_the_types_sign() {
        assert_eq!(Operation::Min.stores(Scalar::I32, 1, 0xffff_ffff), 0xffff_ffff);
        assert_eq!(Operation::Min.stores(Scalar::U32, 1, 0xffff_ffff), 1);
        assert_eq!(Operation::Dec.stores(Scalar::U32, 0, 0), 0xffff_ffff);
    }

    #[test]
    fn floats_are_added_as_numbers_and_a_nan_loses_a_comparison() {
        let [one, two, zero, minus_zero, nan] =
            [1.0, 2.0, 0.0, -0.0, f32::NAN].map(|it: f32| u64::from(it.to_bits()));
        assert_eq!(Operation::Add.stores(Scalar::F32, one, one), two);
        assert_eq!([(nan, one), (one, nan)].map(|(a, b)| Operation::Max.stores(Scalar::F32, a, b)), [one; 2]);
        assert!([zero, minus_zero].iter().all(|&it| Operation::Min.may_store(
            Scalar::F32,
            zero,
            minus_zero,
            it
        )));
        assert!(!Operation::Min.may_store(Scalar::F32, zero, zero, minus_zero));
        assert!(Operation::Sub.may_store(Scalar::F32, nan, one, nan | 1));
        assert!(!Operation::Exchange.may_store(Scalar::F32, one, nan, nan | 1));
    }

    #[test]
    fn lost_updates_and_values_from_nowhere_conflict() {
        let twice = Conflict::Unbalanced { value: 0, found: 2, stored: 1 };
        assert_eq!(check_history(0, &[step(0, 1), step(0, 1)], 1), Err(twice));
        assert_eq!(check_history(0, &[step(0, 1), step(7, 8), step(8, 7)], 1), Err(Conflict::Unreached(7)));
        let store = Step { found: None, left: 5 };
        assert_eq!(check_history(0, &[store, step(5, 6)], 6), Ok(()));
        assert!(check_history(0, &[store, step(5, 6)], 5).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_true_history_passes_in_any_order_but_not_with_another_end(
            mut stored in proptest::collection::vec(0..6_u64, 1..40),
        ) {
            stored.insert(0, 0);
            let mut steps: Vec<_> = stored.windows(2).map(|pair| step(pair[0], pair[1])).collect();
            steps.sort_by_key(|step| step.left);
            let last = stored[stored.len() - 1];
            prop_assert_eq!(check_history(0, &steps, last), Ok(()));
            prop_assert!(check_history(0, &steps, last + 1).is_err());
        }
    }
}
