//! Every set of buffer flags, and every command on the valid ones, against a model of the rules.

mod create;
mod invalid;
mod lifetime;
mod maps;
mod queries;
mod scripts;
mod sequences;
mod sub_buffers;
mod transfers;

use clproof_harness::{Check, Need, Suite, TestContext};
use clproof_reference::buffers::MemFlags;

/// The five valid ways to place a buffer, as they are named in test ids.
const PLACEMENTS: [(&str, MemFlags); 5] = [
    ("device", MemFlags::empty()),
    ("use_host_ptr", MemFlags::USE_HOST_PTR),
    ("alloc_host_ptr", MemFlags::ALLOC_HOST_PTR),
    ("copy_host_ptr", MemFlags::COPY_HOST_PTR),
    ("alloc_copy_host_ptr", MemFlags::ALLOC_HOST_PTR.union(MemFlags::COPY_HOST_PTR)),
];

/// The size of most buffers here: odd, and more than a page.
const SIZE: usize = 4099;

pub(crate) fn suite() -> Suite {
    let groups = [
        create::tests(),
        sequences::tests(),
        transfers::tests(),
        invalid::tests(),
        maps::tests(),
        queries::tests(),
        sub_buffers::tests(),
        lifetime::tests(),
    ];
    Suite::new("buffer_flags", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}

/// The sets made of flags that the device's version has, valid or not.
fn known_sets(cx: &TestContext) -> Check<Vec<MemFlags>> {
    let has_host_access = cx.has(Need::Version(1, 2))?;
    Ok(MemFlags::every_set()
        .filter(|flags| has_host_access || !flags.intersects(MemFlags::HOST_ACCESS))
        .collect())
}

/// The sets that are valid on the device.
fn valid_sets(cx: &TestContext) -> Check<Vec<MemFlags>> {
    Ok(known_sets(cx)?.into_iter().filter(|flags| flags.is_valid()).collect())
}

/// The valid sets with one placement.
fn sets_placed(cx: &TestContext, placement: MemFlags) -> Check<Vec<MemFlags>> {
    Ok(valid_sets(cx)?.into_iter().filter(|&flags| flags & MemFlags::PLACEMENT == placement).collect())
}
