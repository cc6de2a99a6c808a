//! Telling of each program as it is built, while its headers still exist.

use super::connection::{choice, send};
use super::dispatch::*;
use super::{ByHandle, Handle, by_handle, locked};
use crate::message::{Code, Header, Message};
use std::os::unix::ffi::OsStringExt;
use std::sync::Mutex;

/// What is known of programs that are not yet built.
enum Unbuilt {
    Loaded(Vec<u8>),
    Specialized,
}

static UNBUILT: Mutex<ByHandle<Unbuilt>> = by_handle();

pub fn loaded(program: Handle, binary: &[u8]) {
    locked(&UNBUILT).insert(program, Unbuilt::Loaded(binary.to_vec()));
}

pub fn specialized(program: Handle) {
    locked(&UNBUILT).insert(program, Unbuilt::Specialized);
}

pub fn exported(program: Handle, binary: &[u8]) {
    if choice().is_some() && !binary.is_empty() {
        send(&Message::Exported { program, binary: binary.to_vec() });
    }
}

/// Makes a call that builds or compiles.
pub fn build(
    driver: &Driver,
    program: Handle,
    options: String,
    headers: &[(String, Handle)],
    call: impl FnOnce() -> i32,
) -> i32 {
    let unbuilt = locked(&UNBUILT).remove(&program);
    if choice().is_none() || program == 0 {
        return call();
    }
    let source = |program| driver.text(Driver::clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    let is_specialized = matches!(unbuilt, Some(Unbuilt::Specialized));
    let code = match (source(program), unbuilt) {
        (text, _) if !text.is_empty() => Code::Text { text },
        (_, Some(Unbuilt::Loaded(binary))) => Code::Binary { binary },
        _ => Code::Il { module: driver.array(Driver::clGetProgramInfo, program, CL_PROGRAM_IL) },
    };
    let headers =
        headers.iter().map(|(name, header)| Header { name: name.clone(), text: source(*header) }).collect();
    let folder = std::env::current_dir().unwrap_or_default().into_os_string().into_vec();
    send(&Message::Building { program, code, options, folder, headers });
    let status = call();
    send(&Message::Built { program, status });
    if is_specialized && status == CL_SUCCESS {
        replace(driver, program, "it has specialisation constants");
    }
    status
}

pub fn linked(driver: &Driver, program: Handle, inputs: &[Handle]) {
    match *inputs {
        _ if choice().is_none() => {}
        [input] => _ = send(&Message::Linked { program, input }),
        _ => replace(driver, program, "it was linked from several"),
    }
}

fn replace(driver: &Driver, program: Handle, cause: &str) {
    send(&Message::Replaced { program, binary: driver.binary(program), cause: cause.to_owned() });
}
