//! The invalid wait lists that an extension's command can be given.

use clproof_harness::cl::{Flaw, List};

/// Each is `CL_INVALID_EVENT_WAIT_LIST`: its name, its words, and the flaw, which needs a list of one event or more.
pub const WAIT_LIST_FLAWS: [(&str, &str, Flaw); 3] = [
    ("null_wait_list", "a NULL wait list with a count", Flaw::NullList(List::Events)),
    ("empty_wait_list", "a wait list with a count of 0", Flaw::ZeroCount(List::Events)),
    ("null_event", "a NULL event in the wait list", Flaw::NullEntry(List::Events)),
];
