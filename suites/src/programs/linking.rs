//! Separate compilation: embedded headers, objects, libraries and the linker.

use super::binaries::binary_of;
use super::source::{await_build, expect_error_logged, expect_options, expect_state};
use crate::support::runtime::Convention;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::names::BINARY_TYPES;
use crate::support::runtime::words::{FACTOR, expect_advances};
use clproof_harness::cl::{Build, Program};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::{ADVANCE, BROKEN, CALLEES, CALLER, INNER, OUTER};
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let test = |name: &str, rule: &str, body: fn(&TestContext) -> Check| {
        Test::new(format!("link::{name}"), format!("OpenCL API, {rule}"), body).needs(Need::Linker)
    };
    vec![
        test(
            "objects",
            "clCompileProgram and clLinkProgram: objects with embedded headers link into an executable",
            objects,
        ),
        test(
            "library",
            "clLinkProgram: -create-library makes a library that links as its objects would",
            library,
        ),
        test(
            "binaries",
            "clCreateProgramWithBinary: a binary may be a compiled object or a library",
            binaries,
        ),
        test("first_header", "clCompileProgram: of headers with one name, the first is used", first_header),
        test("options", "Linker Options: the standard options must be supported", options),
        test("compile_failure", "clCompileProgram: a failure is CL_COMPILE_PROGRAM_FAILURE", compile_failure),
        test("unresolved", "clLinkProgram: a failure is CL_LINK_PROGRAM_FAILURE", unresolved),
        test("notify", "clCompileProgram and clLinkProgram: pfn_notify is called with the program", notified),
    ]
}

fn compiled(cx: &TestContext, source: &str, options: &str, headers: &[(&str, &str)]) -> Check<Program> {
    let programs =
        headers.iter().map(|header| cx.program_from_source(header.1)).collect::<Result<Vec<_>, _>>()?;
    let headers: Vec<_> = headers.iter().map(|header| header.0).zip(&programs).collect();
    let program = cx.program_from_source(source)?;
    program.compile(options, &headers)?;
    Ok(program)
}

const HEADERS: [(&str, &str); 2] = [("nested/inner.h", INNER), ("outer.h", OUTER)];

/// The kernel, and the two functions that it needs.
fn parts(cx: &TestContext) -> Check<[Program; 3]> {
    let callee = |options| compiled(cx, CALLEES, options, &[]);
    Ok([compiled(cx, CALLER, "", &HEADERS)?, callee("-D PART=1")?, callee("-D PART=2")?])
}

fn objects(cx: &TestContext) -> Check {
    let [caller, first, second] = parts(cx)?;
    cx.case("an object", || {
        expect_options(cx, &first, "-D PART=1");
        expect_state(cx, &first, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT)
    });
    let linked = cx.link(Build::default(), &[&first, &caller, &second])?;
    drop((caller, first, second));
    cx.case("the executable", || {
        Answers::of(cx, &linked.info()).text(named!(CL_PROGRAM_KERNEL_NAMES), "advance");
        expect_state(cx, &linked, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    });
    expect_advances(cx, cx, &linked, FACTOR)
}

fn library(cx: &TestContext) -> Check {
    let [caller, first, second] = parts(cx)?;
    let library = cx.link("-create-library", &[&first, &second])?;
    cx.case("the library", || {
        expect_options(cx, &library, "-create-library");
        expect_state(cx, &library, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_LIBRARY)
    });
    expect_advances(cx, cx, &cx.link("", &[&caller, &library])?, FACTOR)
}

fn binaries(cx: &TestContext) -> Check {
    let [caller, first, second] = parts(cx)?;
    let library = cx.link("-create-library", &[&first, &second])?;
    let reload = |name: &str, program: &Program, kind: u32| -> Check<Program> {
        let loaded = cx.program_from_binary(&binary_of(cx, program)?)?;
        cx.case(name, || {
            Answers::of(cx, &loaded).named(named!(CL_PROGRAM_BINARY_TYPE), BINARY_TYPES, kind);
            Ok(())
        });
        Ok(loaded)
    };
    let caller = reload("the object", &caller, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT)?;
    let library = reload("the library", &library, CL_PROGRAM_BINARY_TYPE_LIBRARY)?;
    expect_advances(cx, cx, &cx.link("", &[&caller, &library])?, FACTOR)
}

fn first_header(cx: &TestContext) -> Check {
    let headers = [("factor.h", "#define FACTOR 5\n"), ("factor.h", "#define FACTOR 7\n")];
    let object = compiled(cx, &format!("#include \"factor.h\"\n{ADVANCE}"), "", &headers)?;
    expect_advances(cx, cx, &cx.link("", &[&object])?, 5)
}

const MATHS_OPTIONS: [&str; 5] = [
    "-cl-denorms-are-zero",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-fast-relaxed-math",
];

fn options(cx: &TestContext) -> Check {
    let object = compiled(cx, ADVANCE, "", &[])?;
    cx.case("-enable-link-options", || {
        let library = cx.link("-create-library -enable-link-options", &[&object])?;
        expect_advances(cx, cx, &cx.link("", &[&library])?, FACTOR)
    });
    cx.case("the maths options", || {
        // One that is refused must not hide the others.
        let mut taken = Vec::new();
        for option in MATHS_OPTIONS {
            cx.case(option, || {
                let linked = cx.link(option, &[&object]).map(|_| taken.push(option));
                if option == "-cl-no-signed-zeros" && !cx.has(Need::Version(3, 1))? {
                    let leeway =
                        "OpenCL 2.2 and the first revisions of 3.0 spell it otherwise for the linker";
                    Convention::new(leeway).check(cx, || Ok(linked?));
                    return Ok(());
                }
                Ok(linked?)
            });
        }
        expect_advances(cx, cx, &cx.link(&*taken.join(" "), &[&object])?, FACTOR)
    });
    Ok(())
}

fn compile_failure(cx: &TestContext) -> Check {
    let program = cx.program_from_source(BROKEN)?;
    cx.case("an #error", || cx.expect_refusal(|| program.compile("", &[]), &[CL_COMPILE_PROGRAM_FAILURE]));
    expect_error_logged(cx, &program);
    cx.case("a missing header", || {
        let program = cx.program_from_source(CALLER)?;
        cx.expect_refusal(|| program.compile("", &[]), &[CL_COMPILE_PROGRAM_FAILURE])
    });
    Ok(())
}

fn unresolved(cx: &TestContext) -> Check {
    let caller = compiled(cx, CALLER, "", &HEADERS)?;
    cx.doing("a kernel that calls functions which no input defines");
    cx.expect_refusal(|| cx.link("", &[&caller]), &[CL_LINK_PROGRAM_FAILURE])
}

fn notified(cx: &TestContext) -> Check {
    let notifying = |log: &CallbackLog| {
        let mut build = Build::from("");
        (build.notify, build.all_devices) = (Some(log.callback(0)), true);
        build
    };
    let (object, of_compile, of_link) =
        (cx.program_from_source(ADVANCE)?, CallbackLog::default(), CallbackLog::default());
    object.compile(notifying(&of_compile), &[])?;
    await_build(&object)?;
    cx.case("clCompileProgram", || of_compile.expect_each(cx, &[0], object.address()).map(drop));
    let linked = cx.link(notifying(&of_link), &[&object])?;
    await_build(&linked)?;
    cx.case("clLinkProgram", || of_link.expect_each(cx, &[0], linked.address()).map(drop));
    expect_advances(cx, cx, &linked, FACTOR)
}
