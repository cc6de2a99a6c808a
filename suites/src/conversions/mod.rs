//! Conversions round and saturate as told, `as_type` keeps bits, and `half` is loaded and stored.

use crate::support::language::{Build, Scope, shared};
use clproof_harness::Suite;
use clproof_reference::language::Scalar::{self, F32};
use clproof_reference::language::conversions;

pub(crate) fn suite() -> Suite {
    let mut tests = Vec::new();
    let sources = shared(conversions::entries());
    for source in &sources {
        for &target in source.types {
            let (scope, id) = (Scope::of(source, &[target]), format!("{}::to_{}", source.name, target.id()));
            if source.name == F32.id() {
                tests.extend(scope.clone().sweep_test(format!("every_{id}")));
            }
            tests.push(scope.test(id));
        }
        tests.push(
            Scope::of(source, Scalar::ALL)
                .built(Build::Unoptimised)
                .test(format!("unoptimised::{}", source.name)),
        );
    }
    let (floats, integers): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|source| source.name.starts_with('f'));
    tests.extend(floats.iter().map(|source| Scope::of(source, Scalar::ALL).smoke_test(&source.name)));
    tests.extend(Scope::new(&integers, Scalar::ALL).smoke_tests("integers", 2));
    let storage = shared(conversions::half_storage());
    for entry in &storage {
        tests.extend(
            entry
                .types
                .iter()
                .map(|&scalar| Scope::of(entry, &[scalar]).test(format!("{}::{}", entry.name, scalar.id()))),
        );
        tests.extend(Scope::of(entry, &[F32]).sweep_test(format!("every_f32::{}", entry.name)));
    }
    tests.push(Scope::new(&storage, Scalar::ALL).built(Build::Unoptimised).test("unoptimised::half_storage"));
    tests.push(Scope::new(&storage, Scalar::ALL).smoke_test("half_storage"));
    Suite::new("conversions", tests).known_defects(include_str!("known_defects.yaml"))
}
