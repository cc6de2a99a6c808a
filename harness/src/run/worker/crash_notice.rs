//! The worker's side of a crash on a system where it sends no frames: it names the call that it was in, if it can.

use super::aside::Aside;
use crate::cl::running_call;
use std::borrow::Cow;

const LINE_BYTES: usize = 256;

pub(super) fn install() {
    crate::host::system::on_crash(|signal| {
        Aside::Crash { signal, call: running_call().map(Cow::Borrowed) }.send(&mut [0; LINE_BYTES]);
    });
}

/// A handler that a driver sets is left alone.
pub(super) fn follow_driver() {}

/// A worker that hangs cannot be asked where.
pub(super) fn ask_for_frames(_worker: &std::process::Child) -> bool {
    false
}
