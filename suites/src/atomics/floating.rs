//! `cl_ext_float_atomics`: which of its functions a device has, and values whose sums are exact.

use super::operations::{check, require_c11, template};
use super::table;
use crate::support::kernel_test::{Dialect, test_each};
use crate::support::output::{output, stored};
use clproof_harness::engine::{NdRange, Source};
use clproof_harness::{Capabilities, Check, Level, Need, Test, TestContext, skip};
use clproof_kernels::execution::FLOAT_ATOMIC_FEATURES;
use clproof_reference::types::Scalar;
use rand::{Rng, RngExt};

const EXTENSION: &str = "cl_ext_float_atomics";
/// In the order of the words of `float_atomic_features.cl`.
const TYPES: [Scalar; 3] = [Scalar::F16, Scalar::F32, Scalar::F64];

pub fn tests() -> Vec<Test> {
    let tests = test_each("floating", "cl_ext_float_atomics, New OpenCL C Functions", &TYPES, functions);
    let with_needs = |(test, scalar): (Test, Scalar)| {
        test.needs(Need::Extension(EXTENSION)).needs_that(move |device| require(device, scalar))
    };
    tests.into_iter().zip(TYPES).map(with_needs).collect()
}

fn require(device: &Capabilities, scalar: Scalar) -> Check {
    require_c11(device, scalar)?;
    if table::floating(device, scalar, device.float_atomics(scalar)?, false)?.is_empty() {
        return skip(format!("needs {EXTENSION} with operations on {scalar}"));
    }
    Ok(())
}

fn functions(cx: &TestContext<'_>, scalar: Scalar) -> Check {
    let dialects = Dialect::sample(cx, &Dialect::newest(cx)?, scalar);
    let bits = compiled_operations(cx, scalar, dialects[0])?;
    let parts = table::floating(cx.capabilities(), scalar, bits, cx.level() > Level::Quick)?;
    if parts.is_empty() {
        return skip("the compiler has none of the operations that the device reports");
    }
    parts.chunks(256).try_for_each(|parts| check(cx, &dialects, scalar.name(), scalar, parts))
}

/// The bits of the operations to test. The functions come with the compiler's feature macros, and the
/// extension does not tie those to the device's bits. So a compiler without a macro may lack its functions.
fn compiled_operations(cx: &TestContext<'_>, scalar: Scalar, dialect: Dialect) -> Check<u64> {
    let launch = Source::new(FLOAT_ATOMIC_FEATURES, dialect.options()).build_once(cx)?.launch("features")?;
    let words = stored(launch.with(output(TYPES.len())), &NdRange::free(&[1]))?;
    let features =
        TYPES.iter().zip(words).find_map(|(&own, bits)| (own == scalar).then_some(u64::from(bits)));
    let claimed = cx.capabilities().float_atomics(scalar)?;
    let announced = claimed & features.unwrap_or(0);
    let mut parts = table::floating(cx.capabilities(), scalar, claimed, false)?;
    if parts.len() == table::floating(cx.capabilities(), scalar, announced, false)?.len() {
        return Ok(claimed);
    }
    parts.dedup_by_key(|part| part.model.action.operation());
    let builds = template(dialect, scalar.name()).source(&parts).build(cx).is_ok();
    let outcome = if builds { "though it has their functions" } else { "and those were not tested" };
    cx.warn(format_args!(
        "the compiler lacks the feature macros of operations that the device reports, {outcome}"
    ));
    Ok(if builds { claimed } else { announced })
}

/// A cell for each work-item and an operand for each of its rounds. The extension names no way of
/// rounding, so no sum is rounded, in whatever order the operands meet in a cell.
pub fn exact_values(rng: &mut impl Rng, scalar: Scalar, items: usize, rounds: usize) -> (Vec<u64>, Vec<u64>) {
    let exact = 1_i64 << scalar.precision();
    if rounds == 1 {
        // One operand meets one cell, so the two can use every bit of the significand, at any scale.
        let pair = |_| -> (u64, u64) {
            let scale = 2_f64.powi(rng.random_range(-12..4));
            [(); 2].map(|()| scalar.nearest(rng.random_range(-exact / 2..=exact / 2) as f64 * scale)).into()
        };
        return (0..items).map(pair).unzip();
    }
    let most = (exact / (items * rounds + 1) as i64).max(1);
    let mut draw = |count| (0..count).map(|_| scalar.from_whole(rng.random_range(-most..=most))).collect();
    (draw(items), draw(items * rounds))
}
