//! Rewriting a program's source and options on their way to the compiler. Queries still give the
//! application's own text, so that only a rewriting's effect can be caught.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::ptr::null;
use std::sync::{Arc, Mutex};

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::{load, load_all, load_text};
use crate::abi::query::Query;
use crate::objects::text;
use crate::rules::{Fault, Shared};
use crate::selection::fire;

/// The application's text for each that the driver got in its place, which is trimmed, as PoCL trims options.
static ORIGINALS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

impl Fault {
    /// Answers queries of a rewritten source or rewritten options with the original.
    pub fn hide_rewriting(&mut self) -> &mut Self {
        self.rule(|query: ProgramInfo| reply_with_original(query, CL_PROGRAM_SOURCE))
            .rule(|query: BuildInfo| reply_with_original(query, CL_PROGRAM_BUILD_OPTIONS))
    }

    /// Passes every program's source through `rewrite`, and fires if that changes it.
    pub fn source(&mut self, rewrite: impl Fn(&str) -> String + Shared) -> &mut Self {
        self.rule(move |call| create_rewritten(call, &rewrite).inspect(|_| fire()))
    }

    /// Puts `lines` ahead of every program's source.
    pub fn prelude(&mut self, lines: impl Into<String>) -> &mut Self {
        let lines = lines.into();
        self.source(move |source| format!("{lines}\n#line 1\n{source}"))
    }

    /// Passes the options of every build and compilation through `rewrite`, which also gets the program,
    /// and fires if that changes them.
    pub fn options(&mut self, rewrite: impl Fn(&str, cl_program) -> String + Shared) -> &mut Self {
        let for_builds = Arc::new(move |options: *const c_char, program| {
            let options = load_text(options);
            substitute(rewrite(&options, program), options).inspect(|_| fire())
        });
        let for_compilations = Arc::clone(&for_builds);
        self.rule(move |c: Build| {
            let options = for_builds(c.options, c.program)?;
            Some(Build { options: options.as_ptr(), ..c }.forward())
        })
        .rule(move |c: Compile| {
            let options = for_compilations(c.options, c.program)?;
            Some(Compile { options: options.as_ptr(), ..c }.forward())
        })
    }
}

fn reply_with_original(query: impl Query, param: cl_uint) -> Option<Outcome> {
    let answer = (query.param() == param).then(|| query.fetch().ok())??;
    let original = ORIGINALS.lock().unwrap().get(text(&answer).trim())?.clone();
    Some(query.destination().reply((original + "\0").as_bytes()))
}

/// `rewritten` for the driver, unless it is no change.
fn substitute(rewritten: String, original: String) -> Option<CString> {
    let for_driver = CString::new(rewritten.as_str()).ok().filter(|_| rewritten != original)?;
    ORIGINALS.lock().unwrap().insert(rewritten.trim().to_owned(), original);
    Some(for_driver)
}

/// Creates the program from its rewritten source, unless the call is invalid or nothing changes.
pub fn create_rewritten(
    call: CreateProgram,
    rewrite: impl Fn(&str) -> String,
) -> Option<Outcome<cl_program>> {
    let source = joined_source(call).filter(|source| !source.is_empty())?;
    let rewritten = substitute(rewrite(&source), source)?;
    let mut strings = [rewritten.as_ptr()];
    Some(CreateProgram { count: 1, strings: strings.as_mut_ptr(), lengths: null(), ..call }.forward())
}

fn joined_source(call: CreateProgram) -> Option<String> {
    let lengths = load_all(call.lengths, call.count as usize);
    let piece = |i: usize| {
        let string = load(call.strings.wrapping_add(i)).filter(|string| !string.is_null())?;
        Some(match lengths.get(i) {
            None | Some(0) => load_text(string),
            Some(&length) => text(&load_all(string.cast::<u8>(), length)),
        })
    };
    (0..call.count as usize).map(piece).collect()
}

/// The source that the application gave for a program.
pub fn source_of(program: cl_program) -> String {
    let held = text(&ProgramInfo::ask(program, CL_PROGRAM_SOURCE));
    ORIGINALS.lock().unwrap().get(&held).cloned().unwrap_or(held)
}

/// Builds with `option` after the application's own.
pub fn build_with(call: Build, option: &str) -> Outcome {
    build_as(call, format!("{} {option}", load_text(call.options)))
}

/// Builds with other `options` than the application's own.
pub fn build_as(call: Build, options: String) -> Outcome {
    let options = substitute(options, load_text(call.options)).ok_or(CL_INVALID_VALUE)?;
    Build { options: options.as_ptr(), ..call }.forward()
}
