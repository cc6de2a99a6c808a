//! Rewriting a program's source and options on their way to the compiler.

use std::ffi::CString;
use std::ptr::null;

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::{load, load_all, load_text};
use crate::objects::text;
use crate::rules::{Fault, Shared};
use crate::selection::fire;

impl Fault {
    /// Passes every program's source through `rewrite`, and fires if that changes it.
    pub fn source(&mut self, rewrite: impl Fn(&str) -> String + Shared) -> &mut Self {
        self.rule(move |call: CreateProgram| {
            let source = joined_source(call);
            let rewritten = rewrite(&source);
            if source.is_empty() || rewritten == source {
                return None;
            }
            let rewritten = CString::new(rewritten).ok()?;
            fire();
            let mut strings = [rewritten.as_ptr()];
            Some(CreateProgram { count: 1, strings: strings.as_mut_ptr(), lengths: null(), ..call }.forward())
        })
    }

    /// Puts `lines` ahead of every program's source.
    pub fn prelude(&mut self, lines: impl Into<String>) -> &mut Self {
        let lines = lines.into();
        self.source(move |source| format!("{lines}\n#line 1\n{source}"))
    }
}

fn joined_source(call: CreateProgram) -> String {
    let piece =
        |(i, string)| match if call.lengths.is_null() { None } else { load(call.lengths.wrapping_add(i)) } {
            None | Some(0) => load_text(string),
            Some(length) => text(&load_all(string.cast::<u8>(), length)),
        };
    load_all(call.strings.cast_const(), call.count as usize).into_iter().enumerate().map(piece).collect()
}

/// The source that the driver holds for a program.
pub fn source_of(program: cl_program) -> String {
    text(&ProgramInfo::ask(program, CL_PROGRAM_SOURCE))
}

/// Builds with `option` after the application's own.
pub fn build_with(call: Build, option: &str) -> Outcome {
    let options =
        CString::new(format!("{} {option}", load_text(call.options))).map_err(|_| CL_INVALID_VALUE)?;
    Build { options: options.as_ptr(), ..call }.forward()
}
