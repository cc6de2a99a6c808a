//! Arrays that a driver must copy before its call returns.

use crate::cl::HostMemory;
use bytemuck::Pod;
use std::cell::RefCell;
use std::ptr::null;

/// Memory that is zeroed after a call, but not freed. A driver that kept a pointer to it then
/// gives a wrong result every time, where freed memory would often still hold the right one.
#[derive(Default)]
pub(super) struct Lent {
    current: RefCell<Vec<HostMemory>>,
    spent: RefCell<Vec<HostMemory>>,
}

impl Lent {
    /// A copy of `values` for the next call; NULL if there are none.
    pub fn array<T: Pod>(&self, values: &[T]) -> *const T {
        if values.is_empty() {
            return null();
        }
        let memory = HostMemory::new(bytemuck::cast_slice(values), 0);
        let pointer = memory.pointer().cast_const().cast();
        self.current.borrow_mut().push(memory);
        pointer
    }

    /// A copy of a list of properties, with its terminator; NULL for `None`.
    pub fn properties(&self, list: Option<&[u64]>) -> *const u64 {
        list.map_or(null(), |list| self.array(&[list, &[0]].concat()))
    }

    /// Zeroes what the last call was given.
    pub fn take_back(&self) {
        for memory in self.current.take() {
            memory.write(0, &vec![0; memory.size()]);
            self.spent.borrow_mut().push(memory);
        }
    }
}
