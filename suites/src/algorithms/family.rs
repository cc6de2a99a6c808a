//! Makes a test of each spelling of an algorithm: a sub-case for each type, dialect and size of work-group.

use super::groups::Groups;
use super::programs::Programs;
use super::trial::Trial;
use crate::support::kernel_test::{Dialect, test};
use clproof_harness::engine::in_parts;
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_reference::types::Scalar;
use std::rc::Rc;

/// The rule for kernels whose work-items share memory.
pub const BARRIERS: &str = "OpenCL C, Synchronization Functions and Operators: a kernel without races \
                            computes what its source says";
/// The rule for kernels whose work-items mostly compute alone.
pub const OPERATORS: &str =
    "OpenCL C, Operators and Built-in Functions: a kernel computes what its source says";

/// An interpreter takes a minute for one sort in a work-group of 1,024.
const MAX_INTERPRETED_ITEMS: usize = 128;

type Judge = dyn Fn(&Trial<'_>) -> Check + Send + Sync;

/// Kernels that compute the same kind of thing, and share a file.
#[derive(Clone, Copy)]
pub struct Family {
    name: &'static str,
    file: &'static str,
    rule: &'static str,
    /// What `T` stands for in turn. A device without the first skips the test.
    types: &'static [Scalar],
    /// How many of the types `quick` takes.
    quick_types: usize,
    /// How many sizes of work-group `quick` takes. Some drivers compile a kernel again for each.
    quick_sizes: usize,
}

impl Family {
    /// A family that computes in `uint`.
    pub const fn new(name: &'static str, file: &'static str, rule: &'static str) -> Self {
        Self { name, file, rule, types: &[Scalar::U32], quick_types: 1, quick_sizes: 1 }
    }

    pub const fn types(self, types: &'static [Scalar]) -> Self {
        Self { types, ..self }
    }

    pub const fn every_type_at_quick(self) -> Self {
        Self { quick_types: self.types.len(), ..self }
    }

    pub const fn two_sizes_at_quick(self) -> Self {
        Self { quick_sizes: 2, ..self }
    }

    /// The test of the kernel named `spelling`.
    pub fn test(
        self,
        spelling: &'static str,
        groups: Groups,
        judge: impl Fn(&Trial<'_>) -> Check + Send + Sync + 'static,
    ) -> Test {
        self.test_by(spelling, groups, Box::new(judge))
    }

    fn test_by(self, spelling: &'static str, groups: Groups, judge: Box<Judge>) -> Test {
        let body = move |cx: &TestContext<'_>| {
            let most = if cx.has(Need::NativeSpeed)? { usize::MAX } else { MAX_INTERPRETED_ITEMS };
            let sizes = groups.sizes().into_iter().filter(|size| size.iter().product::<usize>() <= most);
            for (scalar, dialect, count) in self.plan(cx)? {
                let programs = Rc::new(Programs::new(cx, self.file, scalar, dialect));
                cx.case(format_args!("{scalar}, {dialect}"), || {
                    cx.require(Need::Type(scalar))?;
                    // Each size is a part of its own, so that a crash costs no other.
                    for wanted in sizes.clone().take(count) {
                        let attempt = |_: &[_]| judge(&Trial::new(&programs, spelling, groups, wanted)?);
                        in_parts(cx, &[wanted], |_, _| true, attempt);
                    }
                    Ok(())
                });
            }
            Ok(())
        };
        test(format!("{}::{spelling}", self.name), self.rule, body).needs(Need::Type(self.types[0]))
    }

    /// Each type and dialect, with how many sizes of work-group it takes. `full` varies these three one
    /// at a time, and `exhaustive` takes their product.
    fn plan(self, cx: &TestContext<'_>) -> Check<Vec<(Scalar, Dialect, usize)>> {
        let (types, dialects) = match cx.level() {
            Level::Quick => (&self.types[..self.quick_types], vec![Dialect::DEFAULT[0]]),
            _ => (self.types, Dialect::both(cx)?),
        };
        let mut plan = Vec::new();
        for (at, &scalar) in types.iter().enumerate() {
            for &dialect in &dialects {
                let changes = usize::from(at >= self.quick_types) + usize::from(dialect != dialects[0]);
                let sizes = match (cx.level(), changes) {
                    (Level::Quick, _) | (Level::Full, 1) => self.quick_sizes,
                    (Level::Full, 2) => continue,
                    _ => usize::MAX,
                };
                plan.push((scalar, dialect, sizes));
            }
        }
        Ok(plan)
    }
}
