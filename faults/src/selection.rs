//! The fault that the environment chose, and the log of its firing.

use std::cell::Cell;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Once, OnceLock};
use std::{env, process};

use opencl_sys::CL_PLATFORM_NAME;

use crate::abi::calls::{Call, Outcome, PlatformInfo};
use crate::abi::extensions;
use crate::objects::text;
use crate::rules::Fault;
use crate::seeded;

struct Selection {
    name: String,
    fault: Fault,
    log: Option<PathBuf>,
    platform: Option<String>,
}

static SELECTION: OnceLock<Selection> = OnceLock::new();
static FIRED: Once = Once::new();

thread_local! {
    static MAY_FIRE: Cell<bool> = const { Cell::new(true) };
}

/// The loader ignores a layer that returns an error, and the run would pass for a faulty one.
fn give_up(reason: &str) -> ! {
    eprintln!("clproof-faults: {reason}");
    process::abort()
}

/// Chooses the fault. Without `CLPROOF_FAULT` the layer changes nothing.
pub fn read_environment() {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let Some(name) = variable("CLPROOF_FAULT") else { return };
    let name = name.to_string_lossy().into_owned();
    let Some(mut fault) = seeded::table().0.remove(name.as_str()) else {
        give_up(&format!("CLPROOF_FAULT={name:?} is not in the catalogue"))
    };
    // It comes last, so that a fault's own rule for addresses wins.
    fault.rule(extensions::wrap);
    let log = variable("CLPROOF_FAULT_LOG").map(PathBuf::from);
    let platform = variable("CLPROOF_FAULT_PLATFORM").map(|part| part.to_string_lossy().to_lowercase());
    SELECTION.get_or_init(|| Selection { name, fault, log, platform });
}

/// Gives a call to the chosen fault, if it concerns the chosen platform.
pub fn handle<C: Call>(call: C) -> Outcome<C::Made> {
    let concerns = |part: &String| {
        let platform = call.platform();
        !platform.is_null()
            && text(&PlatformInfo::ask(platform, CL_PLATFORM_NAME)).to_lowercase().contains(part)
    };
    match SELECTION.get() {
        Some(selection) if selection.platform.as_ref().is_none_or(concerns) => selection.fault.handle(call),
        _ => call.forward(),
    }
}

/// Gives a call to the chosen fault's emulation, if that has a rule for it.
pub fn emulated<C: Call>(call: C) -> Option<Outcome<C::Made>> {
    SELECTION.get()?.fault.emulated(call)
}

/// Runs rules that are part of the good driver, so that they do not count as the fault.
pub fn without_firing<T>(rules: impl FnOnce() -> T) -> T {
    let before = MAY_FIRE.replace(false);
    let result = rules();
    MAY_FIRE.set(before);
    result
}

/// Notes that the fault has changed something: one line a process.
pub fn fire() {
    if !MAY_FIRE.get() {
        return;
    }
    FIRED.call_once(|| {
        let Some(Selection { name, log: Some(path), .. }) = SELECTION.get() else { return };
        let line = format!("{name} {}\n", process::id());
        let log = OpenOptions::new().create(true).append(true).open(path);
        if let Err(error) = log.and_then(|mut log| log.write_all(line.as_bytes())) {
            give_up(&format!("cannot write CLPROOF_FAULT_LOG={}: {error}", path.display()));
        }
    });
}

/// Whether the fault has fired, in this process or in another with the same log.
pub fn has_fired() -> bool {
    let log = SELECTION.get().and_then(|selection| selection.log.as_ref());
    FIRED.is_completed() || log.is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > 0))
}
