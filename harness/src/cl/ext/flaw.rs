//! Invalid calls of extension functions that a wrapper's ordinary parameters cannot express.

use crate::cl::call::list_pointer;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// One argument that is spoilt on purpose. A function that lacks the argument ignores the flaw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The context, device, queue, kernel, command or first memory object that the call works on is NULL.
    NullOperand,
    /// The device of an allocation of unified shared memory is NULL.
    NullDevice,
    /// The pattern of a fill of unified shared memory is NULL.
    NullPattern,
    /// The list is NULL, but has its count.
    NullList(List),
    /// The list is given, but its count is 0.
    ZeroCount(List),
    /// The list's last entry is NULL.
    NullEntry(List),
    /// The list's last entry is a value that the registry gives to nobody.
    UnknownEntry(List),
}

/// A list that a function takes with its count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum List {
    /// `queues`.
    Queues,
    /// `event_wait_list`.
    Events,
    /// `sema_objects` or `mem_objects`.
    Objects,
    /// `sync_point_wait_list`.
    SyncPoints,
    /// `config_types`.
    ConfigTypes,
    /// `configs`.
    Configs,
    /// `arg_list`.
    Args,
    /// `arg_svm_list`.
    SvmArgs,
    /// `exec_info_list`.
    ExecInfos,
}

impl List {
    /// The count and the pointer to pass for `entries`. The count never exceeds the entries.
    pub(super) fn pass<T>(self, entries: &[T], flaw: Option<Flaw>) -> (u32, *const T) {
        match flaw {
            Some(Flaw::NullList(list)) if list == self => (entries.len() as u32, null()),
            Some(Flaw::ZeroCount(list)) if list == self => (0, list_pointer(entries)),
            _ => (entries.len() as u32, list_pointer(entries)),
        }
    }

    /// The entries of a list of handles.
    pub(super) fn handles(
        self,
        handles: impl Iterator<Item = *mut c_void>,
        flaw: Option<Flaw>,
    ) -> Vec<*mut c_void> {
        let mut handles: Vec<_> = handles.collect();
        if let Some(last) = handles.last_mut().filter(|_| flaw == Some(Flaw::NullEntry(self))) {
            *last = null_mut();
        }
        handles
    }
}

/// The handle to pass for the object that a call works on.
pub(super) fn operand(handle: *mut c_void, flaw: Option<Flaw>) -> *mut c_void {
    if flaw == Some(Flaw::NullOperand) { null_mut() } else { handle }
}
