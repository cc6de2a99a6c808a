//! Programs that reach the translation limits of C99, which a compiler must take.

use super::refusal::Refusal;
use super::steps::{self, Generator, Piece};
use crate::support::kernel_test::{Dialect, test};
use clproof_harness::engine::{BuiltKernel, Execution, isolated, together};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_kernels::capacity::{declarations, memory, preprocessor, program, statements};

const RULE: &str = "C99 5.2.4.1, Translation limits, on which OpenCL C is based";
const INCLUDE_DEPTH: usize = 15;

/// A size, what it counts, and the fragment that has so many.
type Limit = (usize, &'static str, Generator);

const PREPROCESSOR: &[Limit] = &[
    // The implementation's own macros count toward the 4,095.
    (2048, "macros", preprocessor::macros),
    (127, "parameters of a macro", preprocessor::macro_parameters),
    (63, "levels of #if", preprocessor::conditionals),
    (4095, "characters in a line", preprocessor::line),
];

const DECLARATIONS: &[Limit] = &[
    (511, "variables in a block", declarations::variables),
    (1023, "members", declarations::members),
    (1023, "enumeration constants", declarations::enumerators),
    (63, "levels of structs", declarations::nested_structs),
    (12, "pointer or array declarators", declarations::declarators),
    (63, "parentheses in a declarator", declarations::parenthesised_declarator),
    (127, "parameters of a function", declarations::parameters),
    // The built-in functions may count toward the 4,095 external identifiers.
    (512, "functions", declarations::functions),
    (4095, "characters in a string", memory::string),
];

const STATEMENTS: &[Limit] = &[
    (127, "levels of blocks", statements::blocks),
    // C99 6.8.4: an `if`, its branch and the braces may each count as one of the 127 blocks.
    (42, "levels of if", statements::branches),
    (63, "levels of parentheses", statements::parentheses),
];

const SWITCH: &[Limit] = &[(1023, "case labels", statements::dense_switch)];

pub(super) fn tests() -> Vec<Test> {
    let of =
        |name, limits: &'static [Limit]| test(format!("limits::{name}"), RULE, move |cx| check(cx, limits));
    vec![
        of("preprocessor", PREPROCESSOR),
        // An embedded device may have less constant memory than the string takes.
        of("declarations", DECLARATIONS).needs(Need::FullProfile),
        of("statements", STATEMENTS),
        of("switch", SWITCH),
        test("limits::includes", RULE, includes).needs(Need::Linker),
    ]
}

fn check(cx: &TestContext<'_>, limits: &[Limit]) -> Check {
    let pieces: Vec<_> =
        limits.iter().map(|&(size, unit, generate)| Piece::new(size, unit, generate(size))).collect();
    for dialect in Dialect::DEFAULT.into_iter().filter(|it| it.optimised || cx.level() > Level::Quick) {
        cx.case(dialect, || {
            let run = |some: &[Piece]| Refusal::NONE.allow(cx, steps::check(cx, some, dialect));
            together(cx, &pieces, |piece| piece.label.clone(), run);
            Ok(())
        });
    }
    Ok(())
}

fn includes(cx: &TestContext<'_>) -> Check {
    let beyond = (cx.level() > Level::Quick).then_some((1000, Refusal::OF_PROGRAM));
    for (depth, refusal) in [(INCLUDE_DEPTH, Refusal::NONE)].into_iter().chain(beyond) {
        let (fragment, texts) = preprocessor::includes(depth);
        let (source, _) = program(std::slice::from_ref(&fragment));
        let pieces = [Piece::new(depth, "levels of #include", fragment)];
        let run = || {
            let headers = texts.iter().map(|(_, text)| cx.program_from_source(text));
            let headers = headers.collect::<Result<Vec<_>, _>>()?;
            let named: Vec<_> = texts.iter().map(|(name, _)| name.as_str()).zip(&headers).collect();
            let object = cx.program_from_source(&source)?;
            object.compile("", &named)?;
            let kernel = BuiltKernel::adopt(cx.link("", &[&object])?.kernel("steps")?);
            steps::judge(cx, Execution::new(cx).launch(&kernel), &pieces)
        };
        isolated(cx, &pieces[0].label, || refusal.allow(cx, run()));
    }
    Ok(())
}
