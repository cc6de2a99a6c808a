//! The instructions that compute a value. The engine of the language suites runs and judges them.

use crate::support::language::{Build, Scope, families, shared};
use crate::support::spirv::Since;
use clproof_harness::{Level, Need, Test};
use clproof_reference::language::Scalar::{self, F16, F32, F64};
use clproof_reference::language::spirv;

/// The families that not every version of SPIR-V has.
const VERSIONS: [(&str, Since); 6] = [
    ("decorations::strings", Since(4)),
    ("versions::since_1_1", Since(1)),
    ("versions::since_1_2", Since(2)),
    ("versions::since_1_4", Since(4)),
    ("decorations::no_wrap", Since(4)),
    ("comparisons::scalar_condition", Since(4)),
];

/// What a family needs, besides the types and the features that the reference's profile knows.
const NEEDS: [(&str, Need); 6] = [
    ("atomics::sequential", Need::Feature("__opencl_c_atomic_order_seq_cst")),
    ("atomics::sequential", Need::Feature("__opencl_c_atomic_scope_device")),
    ("memory::generic", Need::GenericAddressSpace),
    ("atomics::int64", Need::Extension("cl_khr_int64_base_atomics")),
    ("atomics::int64", Need::Extension("cl_khr_int64_extended_atomics")),
    ("control_flow::expectations", Need::Extension("cl_khr_expect_assume")),
];

/// The tests for `smoke`, each with how the families start that it joins. The other families are small as they are.
const JOINED: [(&str, &[&str]); 3] = [
    ("core", &["arithmetic::", "bits::", "comparisons::"]),
    ("conversions", &["conversions::"]),
    ("std", &["std::"]),
];
/// Drivers refuse these, and finding the refused calls among many would take long.
const NOT_JOINED: [&str; 2] = ["arithmetic::two_results", "bits::shifts_by_other_widths"];

pub(super) fn since(family: &str) -> Since {
    VERSIONS.iter().find(|(own, _)| *own == family).map_or(Since(0), |&(_, since)| since)
}

/// A test of each family, and one without optimisation. A family of the math instructions has those for each type.
pub(super) fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    let all = shared(spirv::entries());
    for (family, entries) in families(&all) {
        let takes = |scalar: &Scalar| entries.iter().any(|entry| entry.types.contains(scalar));
        let of_floats = Scalar::ALL.iter().all(|scalar| scalar.is_float() || !takes(scalar));
        let scopes: Vec<_> = if of_floats && family.starts_with("std::") {
            let of = |scalar: Scalar| (format!("{family}::{}", scalar.id()), Scope::new(entries, &[scalar]));
            [F16, F32, F64].into_iter().filter(takes).map(of).collect()
        } else {
            vec![(family.to_owned(), Scope::new(entries, Scalar::ALL))]
        };
        let with_needs = |test| {
            NEEDS
                .iter()
                .filter(|(own, _)| *own == family)
                .fold(test, |test: Test, &(_, need)| test.needs(need))
        };
        for (id, scope) in scopes {
            let scope = scope.in_spirv(since(family));
            tests.push(with_needs(scope.clone().test(&id)));
            tests.push(
                with_needs(scope.built(Build::Unoptimised).test(format!("unoptimised::{id}")))
                    .level(Level::Full),
            );
        }
    }
    tests.extend(JOINED.map(|(name, starts)| {
        let is_joined = |family: &str| {
            starts.iter().any(|start| family.starts_with(start))
                && since(family) == Since(0)
                && !NOT_JOINED.contains(&family)
        };
        let entries = Vec::from_iter(all.iter().filter(|entry| is_joined(entry.family)).cloned());
        Scope::new(&entries, Scalar::ALL).in_spirv(Since(0)).smoke_test(name)
    }));
    tests
}
