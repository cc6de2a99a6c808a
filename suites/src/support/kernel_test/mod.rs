//! What `vectors`, `work_items`, `atomics` and `memory_model` share: programs made from templates, and tests of each type.

mod dialect;
mod memory_ordering;
mod template;

pub use dialect::Dialect;
pub use memory_ordering::{MemoryOrdering, Reach};
pub use template::{Part, Template};

use clproof_harness::{Check, Need, Test, TestContext};
use clproof_reference::types::Scalar;
use rand::Rng;

/// A test that compiles OpenCL C 1.1, the first with vectors of three and with atomic functions.
pub fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext<'_>) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, body).needs(Need::Compiler).needs(Need::Version(1, 1))
}

/// A test `group::TYPE` for each of `scalars`.
pub fn test_each(
    group: &str,
    rule: &str,
    scalars: &[Scalar],
    body: impl Fn(&TestContext<'_>, Scalar) -> Check + Copy + Send + Sync + 'static,
) -> Vec<Test> {
    let of = |&scalar: &Scalar| {
        test(format!("{group}::{scalar}"), rule, move |cx| body(cx, scalar)).needs(Need::Type(scalar))
    };
    scalars.iter().map(of).collect()
}

/// Random values that every device moves unchanged.
pub fn random_values(rng: &mut impl Rng, scalar: Scalar, count: usize) -> Vec<u64> {
    (0..count).map(|_| scalar.ordinary(rng.next_u64())).collect()
}

/// The literal `(type)(1, 2, ...)` that starts at `first`.
pub fn counting_literal(scalar: Scalar, width: usize, first: usize) -> String {
    let numbers: Vec<_> = (first..first + width).map(|number| number.to_string()).collect();
    format!("(({})({}))", scalar.vector(width), numbers.join(", "))
}

/// The words of an input that a kernel reads with `WIDE`.
pub fn wide(sizes: impl IntoIterator<Item = usize>) -> impl Iterator<Item = usize> {
    sizes.into_iter().flat_map(|size| [size & 0xffff_ffff, size >> 16 >> 16])
}
