//! `cl_khr_external_semaphore`: semaphores that OpenCL exports as file descriptors and imports again.

use super::handover::Handover;
use super::{BINARY, at_once, binary, expect_payload, signal, test, wait};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::revision::Revision;
use crate::support::runtime::{expect_that, only_if};
use clproof_harness::cl::{Ask, CallError, Context, Flaw, Semaphore, SemaphoreFd};
use clproof_harness::{Capabilities, Check, Failure, Kind, Need, Test, TestContext};
use opencl_sys::*;

const EXTERNAL: &str = "cl_khr_external_semaphore";
const EXPORTABLE_QUERY: Revision = Revision(EXTERNAL, (0, 9, 1));
const EXPORTS: u64 = CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR;

/// A type of handle that is a file descriptor.
#[derive(Clone, Copy, PartialEq)]
struct Handle {
    name: &'static str,
    extension: &'static str,
    code: u32,
}

/// An import shares the payload with the semaphore that was exported.
const OPAQUE: Handle = Handle {
    name: "opaque_fd",
    extension: "cl_khr_external_semaphore_opaque_fd",
    code: CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
};
/// An import has a copy of one signal, which the export takes from the semaphore as a wait would.
const SYNC: Handle = Handle {
    name: "sync_fd",
    extension: "cl_khr_external_semaphore_sync_fd",
    code: CL_SEMAPHORE_HANDLE_SYNC_FD_KHR,
};

impl Handle {
    fn is_exported(self, device: &Capabilities) -> Check {
        device.require(Need::Extension(self.extension))?;
        only_if(SemaphoreFd::EXISTS, "a system with file descriptors")?;
        only_if(
            device.semaphore_exports()?.contains(&self.code),
            &format!("semaphores that export as {}", self.name),
        )
    }

    fn is_imported(self, device: &Capabilities) -> Check {
        device.require(Need::Extension(self.extension))?;
        only_if(SemaphoreFd::EXISTS, "a system with file descriptors")?;
        only_if(
            device.semaphore_imports()?.contains(&self.code),
            &format!("semaphores that import from {}", self.name),
        )
    }

    fn goes_both_ways(self, device: &Capabilities) -> Check {
        self.is_exported(device).and_then(|()| self.is_imported(device))
    }

    fn exportable(self, context: &Context) -> Result<Semaphore, CallError> {
        context.semaphore(Some(&[&BINARY[..], &[EXPORTS, self.code.into(), 0]].concat()), None)
    }

    /// An exportable semaphore that has been signalled, as a sync file needs.
    fn signalled(self, context: &Context) -> Result<Semaphore, CallError> {
        let semaphore = self.exportable(context)?;
        signal(at_once(context), &[&semaphore]).map(|()| semaphore)
    }

    fn import(self, context: &Context, file: SemaphoreFd) -> Result<Semaphore, CallError> {
        context.import_semaphore(&BINARY, self.code, file)
    }
}

type Needs = fn(Handle, &Capabilities) -> Check;
type Row = (&'static str, &'static [Handle], Needs, fn(&TestContext, Handle) -> Check, &'static str);

const BOTH: &[Handle] = &[OPAQUE, SYNC];
const EXPORT_ERRORS: &str = "clGetSemaphoreHandleForTypeKHR: its errors";
const IMPORTS: &str = "Importing Semaphore External Handles: a wait for the import ends with the signal of the exported semaphore";
const SHARES: &str = "Importing Semaphore External Handles: semaphores that share a payload behave as one";

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("query", BOTH, Handle::is_exported, says_how_it_exports, "clGetSemaphoreInfoKHR: the types of handle that a semaphore exports as"),
    ("export", BOTH, Handle::is_exported, gives_a_descriptor, "clGetSemaphoreHandleForTypeKHR: it gives the handle and its size"),
    ("export_errors", BOTH, Handle::is_exported, refuses_exports, EXPORT_ERRORS),
    ("export_null_device", BOTH, Handle::is_exported, refuses_a_null_device, EXPORT_ERRORS),
    ("export_null_semaphore", BOTH, Handle::is_exported, refuses_a_null_semaphore, EXPORT_ERRORS),
    ("import_and_export", BOTH, Handle::goes_both_ways, refuses_to_export_an_import, "clCreateSemaphoreWithPropertiesKHR: an import that is to be exported is CL_INVALID_OPERATION"),
    ("two_queues", BOTH, |handle, device| device.require(Need::Compiler).and_then(|()| handle.goes_both_ways(device)), orders_two_queues, IMPORTS),
    ("two_contexts", BOTH, Handle::goes_both_ways, orders_two_contexts, IMPORTS),
    ("shared_payload", &[OPAQUE], Handle::goes_both_ways, shares_the_payload, SHARES),
    ("outlives_the_export", &[OPAQUE], Handle::goes_both_ways, outlives_the_export, "Descriptions of External Semaphore Handle Types: an opaque descriptor owns a reference to the payload, and can be duplicated"),
    ("copied_payload", &[SYNC], Handle::goes_both_ways, copies_the_payload, "Exporting Semaphore External Handles: exporting a copy acts as a wait, and the copy affects no other semaphore"),
    ("minus_one", &[SYNC], Handle::is_imported, takes_minus_one, "Descriptions of External Semaphore Handle Types: the sync file -1 is one that has been signalled"),
    ("reimport", &[SYNC], |handle, device| device.require(Need::Functions(SYNC.extension)).and_then(|()| handle.goes_both_ways(device)), imports_again, "clReImportSemaphoreSyncFdKHR: a semaphore that was imported from a sync file takes another"),
];

pub fn tests() -> Vec<Test> {
    let each = |&(name, handles, needs, body, rule): &'static Row| {
        handles.iter().map(move |&handle| {
            test(format!("{}::{name}", handle.name), &format!("{EXTERNAL}, {rule}"), move |cx| {
                body(cx, handle)
            })
            .needs(Need::Functions(EXTERNAL))
            .needs_that(move |device| needs(handle, device))
        })
    };
    let rule = format!(
        "{EXTERNAL}, clGetSemaphoreInfoKHR and clGetSemaphoreHandleForTypeKHR: a plain semaphore cannot be exported"
    );
    let plain = test("query::not_exportable", &rule, is_not_exportable).needs(Need::Functions(EXTERNAL));
    ROWS.iter().flat_map(each).chain([plain]).collect()
}

fn expect_exports(cx: &TestContext, semaphore: &Semaphore, types: &[u32]) -> Check {
    let answers = Answers::of(cx, semaphore);
    answers.array(("CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", EXPORTS as u32), types);
    if EXPORTABLE_QUERY.holds(cx.capabilities())? {
        answers.value(named!(CL_SEMAPHORE_EXPORTABLE_KHR), u32::from(!types.is_empty()));
    }
    Ok(())
}

fn is_not_exportable(cx: &TestContext) -> Check {
    let semaphore = binary(cx)?;
    expect_exports(cx, &semaphore, &[])?;
    cx.doing("exporting it");
    // It has no device that it could be shared with, either.
    cx.expect_refusal(
        || semaphore.ask_handle(OPAQUE.code, Ask::value(4), None),
        &[CL_INVALID_VALUE, CL_INVALID_DEVICE],
    )
}

fn says_how_it_exports(cx: &TestContext, handle: Handle) -> Check {
    expect_exports(cx, &handle.exportable(cx)?, &[handle.code])
}

fn gives_a_descriptor(cx: &TestContext, handle: Handle) -> Check {
    let file = handle.signalled(cx)?.export(handle.code)?;
    expect_that(cx, file.is_file() || handle == SYNC, "a file descriptor", -1)?;
    for (way, ask) in [("a NULL handle_ptr", Ask::SIZE), ("a larger buffer", Ask::value(16))] {
        cx.case(way, || {
            let answer = handle.signalled(cx)?.ask_handle(handle.code, ask, None)?;
            cx.expect_eq("the size of a file descriptor", Some(size_of::<i32>()), answer.size)
        });
    }
    Ok(())
}

fn refuses_exports(cx: &TestContext, handle: Handle) -> Check {
    let other = if handle == OPAQUE { SYNC } else { OPAQUE };
    for (name, code, size) in
        [("another type of handle", other.code, 4), ("a buffer one byte short", handle.code, 3)]
    {
        cx.case(name, || {
            let semaphore = handle.signalled(cx)?;
            cx.expect_refusal(|| semaphore.ask_handle(code, Ask::value(size), None), &[CL_INVALID_VALUE])
        });
    }
    Ok(())
}

fn refuses_a_null_device(cx: &TestContext, handle: Handle) -> Check {
    let semaphore = handle.signalled(cx)?;
    cx.expect_refusal(
        || semaphore.ask_handle(handle.code, Ask::value(4), Some(Flaw::NullOperand)),
        &[CL_INVALID_DEVICE],
    )
}

fn refuses_a_null_semaphore(cx: &TestContext, handle: Handle) -> Check {
    let null = cx.null_semaphore()?;
    cx.expect_refusal(|| null.ask_handle(handle.code, Ask::value(4), None), &[CL_INVALID_SEMAPHORE_KHR])
}

fn refuses_to_export_an_import(cx: &TestContext, handle: Handle) -> Check {
    let file = handle.signalled(cx)?.export(handle.code)?;
    let properties = [&BINARY[..], &[EXPORTS, handle.code.into(), 0]].concat();
    cx.expect_refusal(|| cx.import_semaphore(&properties, handle.code, file), &[CL_INVALID_OPERATION])
}

fn orders_two_queues(cx: &TestContext, handle: Handle) -> Check {
    let (words, exported, other) = (Handover::new(cx)?, handle.exportable(cx)?, cx.create_queue(0)?);
    let mut imported = None;
    words.expect_held("a launch behind a wait for the imported semaphore", |gate| {
        words.slow_step(cx.queue(), &[gate])?;
        signal(cx.queue(), &[&exported])?;
        wait(other.queue(), &[imported.insert(handle.import(cx, exported.export(handle.code)?)?)])?;
        Ok(other.queue().event_of(|queue| words.step(queue))?)
    })
}

/// The contexts share no memory, so only the time at which the wait ends can tell.
fn orders_two_contexts(cx: &TestContext, handle: Handle) -> Check {
    let (other, exported, gate) = (cx.other_context()?, handle.exportable(cx)?, cx.user_event()?);
    open_during(cx, &gate, &[], || {
        signal(cx.queue().after(&[&gate]), &[&exported])?;
        let imported = handle.import(other, exported.export(handle.code)?)?;
        Ok(wait(at_once(other), &[&imported])?)
    })?;
    Ok(cx.queue().finish()?)
}

/// A semaphore that missed the signal would hold its wait for ever, so its payload is checked first.
fn shares_the_payload(cx: &TestContext, handle: Handle) -> Check {
    let exported = handle.exportable(cx)?;
    let imported = handle.import(cx, exported.export(handle.code)?)?;
    expect_that(
        cx,
        imported.address() != exported.address(),
        "a new semaphore from the import",
        "the exported one",
    )?;
    for (name, from, to) in [("export", &exported, &imported), ("import", &imported, &exported)] {
        signal(at_once(cx), &[from])?;
        expect_payload(cx, &format!("of the other semaphore after a signal of the {name}"), to, 1);
        if cx.has_failed() {
            break;
        }
        wait(at_once(cx), &[to])?;
        expect_payload(cx, &format!("of the {name} after a wait for the other semaphore"), from, 0);
    }
    Ok(())
}

/// Signals are made through the import, which is then right whether or not it shares the payload.
fn outlives_the_export(cx: &TestContext, handle: Handle) -> Check {
    let file = handle.exportable(cx)?.export(handle.code)?;
    let copy = file
        .duplicate()
        .map_err(|error| Failure::new(Kind::Refused, "a descriptor that dup accepts", error))?;
    drop(file);
    let imported = handle.import(cx, copy)?;
    signal(cx.queue(), &[&imported])?;
    expect_wait_ends(cx, &imported)
}

fn expect_wait_ends(cx: &TestContext, semaphore: &Semaphore) -> Check {
    let waited = cx.queue().event_of(|queue| wait(queue, &[semaphore]))?;
    cx.queue().finish()?;
    expect_complete(cx, "after clFinish", &waited)
}

fn copies_the_payload(cx: &TestContext, handle: Handle) -> Check {
    let exported = handle.signalled(cx)?;
    let imported = handle.import(cx, exported.export(handle.code)?)?;
    expect_payload(cx, "after an export", &exported, 0);
    if cx.has_failed() {
        // A second signal would be undefined.
        return Ok(());
    }
    signal(at_once(cx), &[&exported])?;
    expect_wait_ends(cx, &imported)?;
    expect_payload(cx, "after a new signal, and a wait for the copy", &exported, 1);
    Ok(())
}

fn takes_minus_one(cx: &TestContext, handle: Handle) -> Check {
    expect_wait_ends(cx, &handle.import(cx, SemaphoreFd::SIGNALLED)?)
}

fn imports_again(cx: &TestContext, handle: Handle) -> Check {
    let imported = handle.import(cx, handle.signalled(cx)?.export(handle.code)?)?;
    expect_wait_ends(cx, &imported)?;
    let (exported, other, gate) = (handle.exportable(cx)?, cx.create_queue(0)?, cx.user_event()?);
    open_during(cx, &gate, &[], || {
        signal(other.queue().after(&[&gate]), &[&exported])?;
        imported.reimport(exported.export(handle.code)?)?;
        expect_wait_ends(cx, &imported)
    })?;
    let (plain, file) = (binary(cx)?, handle.signalled(cx)?.export(handle.code)?);
    cx.doing("a semaphore that was not imported");
    cx.expect_refusal(|| plain.reimport(file), &[CL_INVALID_SEMAPHORE_KHR])
}
