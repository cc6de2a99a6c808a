//! Floating-point operators and functions stay within their bounds, and give the prescribed edge cases.

use crate::support::language::{Build, Scope, families, shared};
use clproof_harness::{Level, Suite, Test};
use clproof_reference::language::Scalar::{self, F16, F32, F64};
use clproof_reference::language::{Entry, math};
use std::sync::Arc;

pub(crate) fn suite() -> Suite {
    let entries = shared(math::entries());
    let mut tests = Vec::new();
    for entry in &entries {
        let scope = |scalar| Scope::of(entry, &[scalar]).measured();
        tests.extend(
            entry.types.iter().map(|&scalar| scope(scalar).test(format!("{}::{}", entry.name, scalar.id()))),
        );
        tests.extend(scope(F32).sweep_test(format!("{}::every_f32", entry.name)));
    }
    for (family, entries) in families(&entries) {
        tests.extend(in_each_type(&format!("unoptimised::{family}"), entries, Build::Unoptimised));
        let level = if family == "arithmetic" { Level::Quick } else { Level::Full };
        tests.extend(
            in_each_type(&format!("flushed::{family}"), entries, Build::Flushed)
                .map(|test| test.level(level)),
        );
        if family == "pointers" {
            tests.extend(in_each_type("generic_pointers", entries, Build::Newest));
        }
    }
    // The wider the type, the longer its functions take to compile.
    tests.extend(
        types_of(&entries).flat_map(|scalar| {
            Scope::new(&entries, &[scalar]).smoke_tests(scalar.id(), scalar.size() * 3 / 4)
        }),
    );
    for (family, entries) in families(&shared(math::relaxed())) {
        tests.extend(in_each_type(&format!("relaxed::{family}"), entries, Build::Relaxed));
    }
    let quotients: Vec<_> =
        entries.into_iter().filter(|entry| ["divide", "recip", "sqrt"].contains(&&*entry.name)).collect();
    tests.push(
        Scope::new(&quotients, &[F32]).built(Build::ExactDivision).measured().test("correctly_rounded::f32"),
    );
    tests.push(Scope::new(&shared(math::greatest_dividend()), &[F32]).test("remainder::greatest_literal"));
    Suite::new("math", tests).known_defects(include_str!("known_defects.yaml"))
}

/// A test of all the entries for each type that one of them takes.
fn in_each_type(group: &str, entries: &[Arc<Entry>], build: Build) -> impl Iterator<Item = Test> {
    let test = move |scalar: Scalar| {
        Scope::new(entries, &[scalar]).built(build).measured().test(format!("{group}::{}", scalar.id()))
    };
    types_of(entries).map(test)
}

fn types_of(entries: &[Arc<Entry>]) -> impl Iterator<Item = Scalar> {
    [F16, F32, F64].into_iter().filter(|scalar| entries.iter().any(|entry| entry.types.contains(scalar)))
}
