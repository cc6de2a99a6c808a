//! SPIR-V modules compute what their instructions say.

mod arguments;
mod device_enqueue;
#[cfg(test)]
mod grammar;
mod groups;
mod images;
mod instructions;
mod kernels;
mod linking;
mod specialization;

use crate::support::spirv::Since;
use clproof_harness::engine::{Built, Source};
use clproof_harness::{Check, Suite, Test, TestContext};
use clproof_kernels::spirv::{Target, assemble, section};

pub(crate) fn suite() -> Suite {
    let groups = [
        instructions::tests(),
        arguments::tests(),
        device_enqueue::tests(),
        groups::tests(),
        images::tests(),
        kernels::tests(),
        linking::tests(),
        specialization::tests(),
    ];
    Suite::new("spirv", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}

/// A test whose modules are in one version, which its failures name.
fn test(
    id: impl Into<String>,
    rule: &str,
    since: Since,
    body: impl Fn(&TestContext<'_>, Target) -> Check + Send + Sync + 'static,
) -> Test {
    since.needed_by(Test::new(id, rule, move |cx| {
        let target = since.pick(cx)?;
        cx.case(target, || body(cx, target));
        Ok(())
    }))
}

fn build<'a>(cx: &'a TestContext<'a>, assembly: &str, target: Target) -> Check<Built<'a>> {
    Source::spirv(assemble(assembly, target), "").build(cx)
}

/// The assembly of a section of `kernels.spvasm`.
fn named(name: &str) -> &'static str {
    section(name).expect("there is such a section")
}
