//! Pipes: the objects, and the packets that kernels pass through them.

mod objects;
mod packets;

use clproof_harness::{Check, Need, Suite, Test, TestContext};

pub(crate) fn suite() -> Suite {
    Suite::new("pipes", packets::tests().into_iter().chain(objects::tests()))
        .known_defects(include_str!("known_defects.yaml"))
}

/// A test that needs pipes.
fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext<'_>) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, body).needs(Need::Version(2, 0)).needs(Need::Pipes)
}
