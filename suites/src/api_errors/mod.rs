//! Every core entry point refuses each invalid call that is safe to make, with the right code.
//!
//! `calls.yaml` gives a valid call of each, and the changes that make it invalid.

mod argument;
mod fixtures;
mod table;

use crate::support::runtime::{expect_that, wrong_kind};
use clproof_harness::cl::{CallError, Outputs, Value, code_name};
use clproof_harness::{Check, Suite, Test, TestContext, skip};
use fixtures::Fixtures;
use opencl_sys::CL_LINK_PROGRAM_FAILURE;
use table::Case;

pub(crate) fn suite() -> Suite {
    Suite::new("api_errors", table::cases().into_iter().map(test))
        .known_defects(include_str!("known_defects.yaml"))
}

fn test(case: Case) -> Test {
    let (name, needs) = (format!("{}::{}", case.call, case.name), case.needs.clone());
    if case.wrong_kind {
        return wrong_kind(name);
    }
    let codes: Vec<_> = case.gives.iter().map(|&code| code_name(code)).collect();
    let rule = if codes.is_empty() {
        format!("OpenCL API, {}: a valid call succeeds, and errcode_ret and event may be NULL", case.call)
    } else {
        let Case { call, condition, .. } = &case;
        format!(
            "OpenCL API, {call}: if {condition}, the error is {}, and no object or event is made",
            codes.join(" or ")
        )
    };
    // On a GPU the tests that need a second context share the worker that has made one.
    let (chatty, hazardous) = (case.has_foreign_object(), case.hazardous);
    let test = needs.into_iter().fold(Test::new(name, rule, move |cx| run(cx, &case)), Test::needs);
    let test = if chatty { test.chatty() } else { test };
    if hazardous { test.hazardous() } else { test }
}

fn run(cx: &TestContext, case: &Case) -> Check {
    let has_outputs =
        ["clCreate", "clClone", "clLink", "clEnqueue"].iter().any(|verb| case.call.starts_with(verb));
    let mut has_begun_to_link = false;
    let refused = cx.case(&case.change, || {
        let result = call(cx, case, Outputs::Given)?;
        has_begun_to_link = result.as_ref().is_err_and(|error| error.code == CL_LINK_PROGRAM_FAILURE);
        if case.gives.is_empty() { expect_success(cx, result) } else { cx.expect_error(result, &case.gives) }
    });
    // A link that fails may give a program, so without errcode_ret it looks like a success.
    if refused && has_outputs && !has_begun_to_link {
        cx.case(format_args!("{}, with NULL for errcode_ret and event", case.change), || {
            let result = call(cx, case, Outputs::Null)?;
            if case.gives.is_empty() {
                expect_success(cx, result)
            } else {
                expect_that(cx, result.is_err(), "a refusal", "success")
            }
        });
    }
    Ok(())
}

fn expect_success(cx: &TestContext, result: Result<(), CallError>) -> Check {
    cx.ensure(result.is_ok(), || result.expect_err("it is no success").into())
}

/// The outer result is that of making the arguments.
fn call(cx: &TestContext, case: &Case, outputs: Outputs) -> Check<Result<(), CallError>> {
    let fixtures = Fixtures::new(cx);
    let mut values: Vec<(&str, Value)> = Vec::new();
    for (parameter, argument) in &case.arguments {
        values.push((parameter, fixtures.value(argument)?));
    }
    let call = || cx.call(&case.call, &values, outputs);
    match if case.gives.is_empty() { call() } else { cx.invalid_call(call) } {
        Err(error) if error.is_unknown_to_loader() => skip(format!("the OpenCL loader has no {}", case.call)),
        result => Ok(result.map(drop)),
    }
}
