//! Builds that differ in one small thing, which a cache of programs must notice.
//!
//! Each program is released before the next is made, so the next may also get its address.

use super::fixture::{by_level, zeros};
use crate::support::runtime::header_folder::HeaderFolder;
use clproof_harness::cl::Program;
use clproof_harness::engine::{NdRange, Scalar, Source};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext, skip};
use clproof_kernels::endurance::{LIBRARY, VALUE, table};
use rand::RngExt;

/// Of one length and with the same digits, and then the first again.
const VALUES: [u32; 3] = [1012, 1021, 1012];

pub fn tests() -> Vec<Test> {
    let source =
        "OpenCL API, clBuildProgram: the executable is built from the program's own source or binary";
    let option = "OpenCL API, Preprocessor Options: -D defines the macro for this build";
    let include = "OpenCL API, Preprocessor Options: a header is read from the directories of -I";
    let embedded = "OpenCL API, clCompileProgram: input_headers are the headers of this compilation";
    let link = "OpenCL API, clLinkProgram: the executable is made of input_programs";
    let tests = [
        Test::new("cache::source", source, one_character).needs(Need::FullProfile),
        Test::new("cache::binary", source, binaries),
        Test::new("cache::option", option, |cx| options(cx, "")),
        Test::new("cache::long_options", option, |cx| {
            options(cx, &String::from_iter((0..50).map(|at| format!("-D UNUSED_{at}=1 "))))
        }),
        Test::new("cache::rebuild", option, rebuild),
        Test::new("cache::header_on_disk", include, |cx| header_on_disk(cx, "value.h")),
        Test::new("cache::nested_header_on_disk", include, |cx| header_on_disk(cx, "inner.h")),
        Test::new("cache::header_in_front", include, header_in_front),
        Test::new("cache::embedded_header", embedded, embedded_header).needs(Need::Linker),
        Test::new("cache::library", link, library).needs(Need::Linker),
    ];
    tests.map(|test| test.needs(Need::Compiler).contained()).into()
}

/// The source has over 2^16 characters. Each edit is made to the first text, which is built again at the end.
fn one_character(cx: &TestContext) -> Check {
    const NUMBERS: usize = 5500;
    let mut rng = cx.rng();
    // Each ends in 12.
    let first = Vec::from_iter((0..NUMBERS).map(|_| 100 * rng.random_range(10_000_000..40_000_000) + 12));
    let mut edits = vec![("a new digit", 0, 1), ("a new digit", NUMBERS - 1, 1)];
    for _ in 0..by_level(cx, 1, 20) {
        edits.push(("a new digit", rng.random_range(1..NUMBERS - 1), 1));
        edits.push(("two digits swapped", rng.random_range(1..NUMBERS - 1), 9));
    }
    let expect = |numbers: &[u32]| {
        let launch = Source::new(table(numbers), "").build(cx)?.launch("table")?;
        let outcome = launch.output("to", Scalar::U32, NUMBERS).run(&NdRange::free(&[NUMBERS]))?;
        let expected = Vec::from_iter(numbers.iter().map(|&number| u64::from(number)));
        outcome["to"].expect(Scalar::U32, 0, &expected, |at| format!("number {at}"))
    };
    expect(&first)?;
    for (edit, at, more) in edits {
        let mut numbers = first.clone();
        numbers[at] += more;
        cx.case(format_args!("{edit} in number {at} of {NUMBERS}"), || expect(&numbers));
    }
    cx.case("the first source again", || expect(&first));
    Ok(())
}

/// It is launched outside the engine, whose reproducer would leave out the earlier builds, and pass.
fn value_of(cx: &TestContext, program: &Program) -> Check<u32> {
    let to = zeros(cx, 1)?;
    cx.queue().launch(&program.kernel("value")?, &[(&to).into()], &[1], None)?;
    Ok(bytemuck::pod_read_unaligned(&cx.queue().read_all(&to)?))
}

/// Has `build` make a program with each of [`VALUES`] in turn.
fn each_value(cx: &TestContext, build: impl Fn(u32) -> Check<Program>) -> Check {
    for (at, value) in VALUES.into_iter().enumerate() {
        cx.case(format_args!("build {}, VALUE", at + 1), || {
            let actual = value_of(cx, &build(value)?)?;
            cx.ensure(actual == value, || {
                let remark = if VALUES[..at].contains(&actual) { ", as in an earlier build" } else { "" };
                Failure::new(Kind::WrongData, value, format!("{actual}{remark}"))
                    .suspecting("a cache of programs")
            })
        });
    }
    Ok(())
}

fn options(cx: &TestContext, in_front: &str) -> Check {
    each_value(cx, |value| Ok(cx.build(VALUE, &format!("{in_front}-D VALUE={value}"))?))
}

fn rebuild(cx: &TestContext) -> Check {
    let program = cx.program_from_source(VALUE)?;
    each_value(cx, |value| {
        program.build(format!("-D VALUE={value}").as_str())?;
        Ok(program.retain()?)
    })
}

fn binaries(cx: &TestContext) -> Check {
    each_value(cx, |value| {
        let binary = cx.build(VALUE, &format!("-D VALUE={value}"))?.binary()?;
        let program = cx.program_from_binary(&binary)?;
        program.build("")?;
        Ok(program)
    })
}

fn definition(value: u32) -> String {
    format!("#define VALUE {value}\n")
}

/// `changing` is `value.h`, or a header that it includes.
fn header_on_disk(cx: &TestContext, changing: &str) -> Check {
    let folder = HeaderFolder::new()?;
    folder.write_keeping_time("value.h", "#include \"inner.h\"\n")?;
    each_value(cx, |value| {
        folder.write_keeping_time(changing, &definition(value))?;
        Ok(cx.build(VALUE, &format!("-D INCLUDING -I {}", folder.path))?)
    })
}

/// No file that the first build has read changes: a header appears in an earlier directory, and goes again.
fn header_in_front(cx: &TestContext) -> Check {
    let (front, back) = (HeaderFolder::new()?, HeaderFolder::new()?);
    let build =
        |more: &str| cx.build(VALUE, &format!("-D INCLUDING {more}-I {} -I {}", front.path, back.path));
    back.write_keeping_time("value.h", &definition(VALUES[0]))?;
    front.write_keeping_time("value.h", &definition(VALUES[1]))?;
    if value_of(cx, &build("-D UNCACHED ")?)? == VALUES[0] {
        return skip("the driver searches the last directory of -I first, which is legal");
    }
    each_value(cx, |value| {
        if value == VALUES[0] {
            front.remove("value.h")?;
        } else {
            front.write_keeping_time("value.h", &definition(value))?;
        }
        Ok(build("")?)
    })
}

fn embedded_header(cx: &TestContext) -> Check {
    each_value(cx, |value| {
        let (object, header) = (cx.program_from_source(VALUE)?, cx.program_from_source(&definition(value))?);
        object.compile("-D INCLUDING", &[("value.h", &header)])?;
        Ok(cx.link("", &[&object])?)
    })
}

/// Only the second of the link's inputs changes.
fn library(cx: &TestContext) -> Check {
    let caller = cx.program_from_source(VALUE)?;
    caller.compile("-D LINKING", &[])?;
    each_value(cx, |value| {
        let library = cx.program_from_source(LIBRARY)?;
        library.compile(format!("-D VALUE={value}").as_str(), &[])?;
        Ok(cx.link("", &[&caller, &library])?)
    })
}
