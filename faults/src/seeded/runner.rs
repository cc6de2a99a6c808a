//! Drivers that are hard on the runner rather than on a suite.

use std::io::{self, Write as _};
use std::thread;

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host;
use crate::compiler::source_of;
use crate::rules::Table;
use crate::selection::{fire, has_fired};

const HOSTILE_NAME: &str = "<b>Evil</b> & \"Co\", 'GPU' ]]> <!-- <script>alert(1)</script> \x1b[31m\u{ffff}";
const JUNK: &[u8] = b"\0\x1b[2J\xff\xfe\xc3(\r\n\
    {\"type\":\"test\",\"id\":\"forged::by::driver\",\"status\":\"fail\"}\n\
    test forged::by::driver ... FAILED\n{\"type\":\x07\x80";

pub fn add(t: &mut Table) {
    t.add("crash").instead(|_: &Migrate| true, |_| host::segfault());
    t.add("compiler_crashes_on_one_type")
        .instead(|c: &Build| rotates(c, "ushort"), |_| host::segfault())
        .refuse(|c: &Build| rotates(c, "long16"), CL_BUILD_PROGRAM_FAILURE);
    t.add("hang").instead(|_: &Migrate| true, |_| hang());
    t.add("listing_crash").instead(|_: &DeviceIds| true, |_| host::segfault());
    t.add("query_crash")
        .instead(|c: &DeviceInfo| c.param == CL_DEVICE_SVM_CAPABILITIES, |_| host::segfault());
    t.add("no_devices")
        .refuse(|_: &CreateContextFromType| true, CL_DEVICE_NOT_FOUND)
        .refuse(|_: &DeviceIds| true, CL_DEVICE_NOT_FOUND);
    t.add("lost_device").gate(refuse_once_lost).refuse(|_: &Migrate| true, CL_OUT_OF_RESOURCES);
    t.add("discrete_gpu").as_gpu().number::<DeviceInfo>(CL_DEVICE_HOST_UNIFIED_MEMORY, |_| 0);
    t.add("hostile_name").text::<DeviceInfo>(CL_DEVICE_NAME, |_| HOSTILE_NAME.into());
    t.add("garbage").gate(print_junk);
    t.add("trace")
        .after(|_: &Create| true, |c| trace(format_args!("buffer flags={:#x} size={}", c.flags, c.size)))
        .after(|_: &CreateProgram| true, |_| trace(format_args!("source")))
        .after(|_: &Build| true, |c| trace(format_args!("build {}", host::load_text(c.options))))
        .after(|_: &Read| true, |c| trace(format_args!("read blocking={} size={}", c.blocking, c.size)))
        .after(|_: &Write| true, |c| trace(format_args!("write blocking={} size={}", c.blocking, c.size)))
        .after(|_: &CopyBuffer| true, |c| trace(format_args!("copy size={}", c.size)))
        .after(|_: &Map| true, |c| trace(format_args!("map flags={} size={}", c.flags, c.size)))
        .after(|_: &Launch| true, |c| trace(format_args!("launch items={:?}", host::load_all(c.global, 1))))
        .after(
            |c: &SetArg| c.size == 4,
            |c| {
                trace(format_args!("argument {}={:?}", c.index, host::load_all(c.value.cast::<u32>(), 1)));
            },
        );
}

/// Whether the program rotates a value of this type.
fn rotates(build: &Build, name: &str) -> bool {
    source_of(build.program).contains(&format!("\n        {name} r;\n        r = rotate("))
}

fn trace(call: std::fmt::Arguments<'_>) {
    let file = std::fs::File::options().create(true).append(true).open("calls.log");
    file.and_then(|mut file| file.write_all(format!("{call}\n").as_bytes()))
        .expect("calls.log can be written");
}

/// Never returns.
pub fn hang() -> ! {
    loop {
        thread::park();
    }
}

fn refuse_once_lost(entry: &str) -> Outcome {
    let code = match entry {
        CreateContext::NAME | CreateContextFromType::NAME => CL_DEVICE_NOT_AVAILABLE,
        Flush::NAME | Finish::NAME | Wait::NAME => CL_OUT_OF_RESOURCES,
        _ if entry.starts_with("clEnqueue") => CL_OUT_OF_RESOURCES,
        _ => return Ok(()),
    };
    if has_fired() { Err(code) } else { Ok(()) }
}

fn print_junk(entry: &str) -> Outcome {
    let repeats = match entry {
        // More than a pipe holds, so that a parent which does not drain it blocks the driver.
        DeviceIds::NAME | CreateContext::NAME | Build::NAME => 2000,
        DeviceInfo::NAME | Create::NAME | Launch::NAME | Finish::NAME => 1,
        _ => return Ok(()),
    };
    fire();
    let junk = JUNK.repeat(repeats);
    // A driver that prints does not care whether anybody listens.
    let _ = io::stdout().write_all(&junk).and_then(|()| io::stdout().flush());
    let _ = io::stderr().write_all(&junk);
    Ok(())
}
