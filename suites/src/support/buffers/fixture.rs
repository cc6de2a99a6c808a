//! Real buffers beside their model: each command goes to both, and the two must agree.

use super::command::{Step, can_test, enqueue};
use clproof_harness::cl::{Buffer, CallError, HostMemory, Mapping, Queue, Wait};
use clproof_harness::{Check, Failure, Kind, Stop, TestContext};
use clproof_reference::address_pattern;
use clproof_reference::buffers::{MapFlags, MemFlags, Model, Object, Op, Refusal, Ruling};
use opencl_sys::CL_MAP_FAILURE;
use std::ops::Range;

/// Bytes on each side of a command's host memory. Odd, so that the memory is not aligned.
const GUARD: usize = 67;

const HOST_ACCESS_RULE: &str = "OpenCL API, Memory Flags and clCreateSubBuffer: the host access flags, given or inherited, make a forbidden read, write or map CL_INVALID_OPERATION";
const HOST_PTR_RULE: &str = "OpenCL API, clEnqueueMapBuffer: with CL_MEM_USE_HOST_PTR the pointer is derived from host_ptr, which holds the latest bytes";

/// Bytes that differ for each salt and place.
pub fn noise(salt: u32, size: usize) -> Vec<u8> {
    address_pattern::bytes(salt, 0..size as u64)
}

/// Makes an invalid call, and checks its refusal against those that the model allows.
pub fn expect_refusal<T>(
    cx: &TestContext,
    call: impl FnOnce() -> Result<T, CallError>,
    refusals: &[Refusal],
) -> Check {
    cx.expect_refusal(call, &codes(refusals))
}

fn codes(refusals: &[Refusal]) -> Vec<i32> {
    refusals.iter().map(|&refusal| refusal as i32).collect()
}

pub struct BufferFixture<'a> {
    cx: &'a TestContext<'a>,
    pub model: Model,
    buffers: Vec<Buffer>,
    /// The `host_ptr` of each buffer made with one.
    hosts: Vec<Option<HostMemory>>,
    salt: u32,
}

/// Sub-buffers go before their parents. The other order has a test of its own.
impl Drop for BufferFixture<'_> {
    fn drop(&mut self) {
        self.buffers.drain(..).rev().for_each(drop);
    }
}

impl<'a> BufferFixture<'a> {
    pub fn new(cx: &'a TestContext<'a>, salt: u32) -> Self {
        Self { cx, model: Model::default(), buffers: Vec::new(), hosts: Vec::new(), salt }
    }

    /// Adds a buffer with known contents. A `host_ptr` starts `skew` bytes into a page.
    pub fn skewed_buffer(&mut self, flags: MemFlags, size: usize, skew: usize) -> Check<Object> {
        let bytes = noise(self.next_salt(), size);
        let host = flags.takes_host_ptr().then(|| HostMemory::new(&bytes, skew));
        let buffer = self.cx.create_buffer(flags.bits(), size, host.as_ref())?;
        match &host {
            // The copy is made at once, so the application may reuse its memory.
            Some(host) if flags.contains(MemFlags::COPY_HOST_PTR) => host.write(0, &vec![0; size]),
            Some(_) => {}
            None => self.upload(&buffer, flags, &bytes)?,
        }
        self.buffers.push(buffer);
        self.hosts.push(host);
        Ok(self.model.buffer(flags, bytes))
    }

    /// Adds a buffer with known contents. Drivers treat a page-aligned `host_ptr` apart, so half are.
    pub fn buffer(&mut self, flags: MemFlags, size: usize) -> Check<Object> {
        self.skewed_buffer(flags, size, if self.salt.count_ones().is_multiple_of(2) { 0 } else { 128 })
    }

    pub fn sub_buffer(&mut self, parent: Object, asked: MemFlags, range: Range<usize>) -> Check<Object> {
        self.buffers.push(self.real(parent).sub_buffer(asked.bits(), range.start, range.len())?);
        self.hosts.push(None);
        Ok(self.model.sub_buffer(parent, asked, range))
    }

    pub fn real(&self, object: Object) -> &Buffer {
        &self.buffers[object.0]
    }

    /// Where the object's bytes lie in the application's memory, if it has `CL_MEM_USE_HOST_PTR`.
    pub fn host_address(&self, object: Object) -> Option<usize> {
        let host = self.hosts[self.model.root(object).0].as_ref();
        host.filter(|_| self.model.flags(object).contains(MemFlags::USE_HOST_PTR))
            .map(|host| host.address() + self.model.origin(object))
    }

    /// Stores the model's bytes again, after they have become undefined.
    pub fn restore(&self, object: Object) -> Check {
        self.upload(self.real(object), self.model.flags(object), self.model.bytes(object))
    }

    fn upload(&self, buffer: &Buffer, flags: MemFlags, bytes: &[u8]) -> Check {
        if flags.host_writes() {
            return Ok(self.cx.queue().write(buffer, 0, bytes)?);
        }
        Ok(self.cx.queue().copy(&self.cx.buffer_from(0, bytes)?, 0, buffer, 0, bytes.len())?)
    }

    fn next_salt(&mut self) -> u32 {
        self.salt = self.salt.wrapping_add(1);
        self.salt
    }

    /// Those of the commands that can be tested.
    pub fn testable(&self, ops: impl IntoIterator<Item = Op>) -> Check<Vec<Op>> {
        ops.into_iter()
            .filter_map(|op| can_test(self.cx, &self.model, &op).map(|can| can.then_some(op)).transpose())
            .collect()
    }

    /// A step with fresh data, waited for in the next of the four ways.
    pub fn step(&mut self, op: Op) -> Step {
        let salt = self.next_salt();
        Step { op, wait: Wait::ALL[salt as usize % Wait::ALL.len()], salt }
    }

    /// Runs the commands that can be tested, each as a sub-case that ends with a look at the buffer
    /// that it may change. Returns whether all agreed with the model.
    pub fn play(&mut self, ops: impl IntoIterator<Item = Op>) -> Check<bool> {
        let mut agreed = true;
        for op in self.testable(ops)? {
            let step = self.step(op);
            let (cx, root) = (self.cx, self.written_by(&op));
            if !cx.case(step, || {
                self.perform(step).and_then(|()| root.map_or(Ok(()), |root| self.verify(root)))
            }) {
                // So that the next command is judged on its own.
                root.map_or(Ok(()), |root| self.restore(root))?;
                agreed = false;
            }
        }
        Ok(agreed)
    }

    /// The buffer whose bytes the command may change, rightly or not.
    fn written_by(&self, op: &Op) -> Option<Object> {
        let object = match *op {
            Op::Read { .. } | Op::ReadRect { .. } => return None,
            Op::Write { at: (object, _), .. }
            | Op::Fill { at: (object, _), .. }
            | Op::Map { at: (object, _), .. } => object,
            Op::Copy { to: (object, _), .. }
            | Op::Kernel { to: (object, _), .. }
            | Op::Migrate { object, .. } => object,
            Op::WriteRect { at: (object, _), .. } | Op::CopyRect { to: (object, _), .. } => object,
        };
        Some(self.model.root(object))
    }

    /// Gives one command to the device and the model. What it returns to the host is checked; buffers are not read.
    pub fn perform(&mut self, step: Step) -> Check {
        let Step { op, wait, salt } = step;
        let mut expected = noise(salt, op.host_size() + 2 * GUARD);
        let mut memory = expected.clone();
        let inner = GUARD..memory.len() - GUARD;
        let ruling = self.model.rule(&op);
        let (cx, is_valid) = (self.cx, ruling == Ruling::Valid);
        let mut enqueue =
            || self.enqueue(cx.queue().waiting(wait), &op, &mut memory[inner.clone()], is_valid);
        let result = if let Ruling::Refused(_) = ruling { cx.invalid_call(enqueue) } else { enqueue() };
        match (ruling, result) {
            (Ruling::Refused(refusals), result) => {
                cx.expect_error(result, &codes(&refusals)).map_err(|stop| match stop {
                    Stop::Fail(failure) if refusals == [Refusal::InvalidOperation] => {
                        failure.rule(HOST_ACCESS_RULE).into()
                    }
                    stop => stop,
                })?
            }
            // Legal where the bytes are not the host's already.
            (_, Err(error))
                if error.code == CL_MAP_FAILURE
                    && matches!(op, Op::Map { at, .. } if !self.model.flags(at.0).intersects(MemFlags::USE_HOST_PTR | MemFlags::ALLOC_HOST_PTR)) =>
            {
                self.cx.report(Failure::new(Kind::Shortfall, "a mapping", error));
            }
            (_, result) => {
                self.model.apply(&op, &mut expected[inner]);
                result??;
            }
        }
        let checked = self.cx.expect_bytes(
            format_args!(
                "the host's memory, of which the command was given all but {GUARD} bytes at each end"
            ),
            &expected,
            &memory,
        );
        // A write that has completed must need its source no more.
        memory.fill(0);
        std::hint::black_box(memory);
        checked
    }

    /// The outer result is the call's; the inner one is that of the checks on a mapping.
    fn enqueue(&self, queue: Queue<'_>, op: &Op, host: &mut [u8], valid: bool) -> Result<Check, CallError> {
        if let (false, &Op::Map { at, size, flags }) = (valid, op) {
            return queue.map(self.real(at.0), flags.bits(), at.1, size).map(|_| Ok(()));
        }
        let look = |at: (Object, usize), flags, mapping: &Mapping| {
            let latest = flags != MapFlags::WRITE_INVALIDATE_REGION && self.model.flags(at.0).host_reads();
            self.check_mapping(at, mapping.address(), latest.then(|| mapping.read()))
        };
        enqueue(self.cx, None, queue, &self.buffers, op, host, look)
    }

    fn check_mapping(
        &self,
        (object, offset): (Object, usize),
        address: usize,
        bytes: Option<Vec<u8>>,
    ) -> Check {
        if let Some(start) = self.host_address(object) {
            let distance = address.wrapping_sub(start) as isize;
            self.cx.ensure(distance == offset as isize, || {
                Failure::new(
                    Kind::WrongData,
                    format!("host_ptr + {offset}"),
                    format!("host_ptr + {distance}"),
                )
                .input("the mapped pointer")
                .rule(HOST_PTR_RULE)
            })?;
        }
        bytes.map_or(Ok(()), |bytes| {
            self.cx.expect_bytes(
                "the mapped bytes",
                &self.model.bytes(object)[offset..][..bytes.len()],
                &bytes,
            )
        })
    }

    /// Checks an object's bytes, by a read where the host may read and otherwise through a copy.
    pub fn verify(&self, object: Object) -> Check {
        let (queue, buffer) = (self.cx.queue(), self.real(object));
        let bytes = if self.model.flags(object).host_reads() {
            queue.read_all(buffer)?
        } else {
            let readable = self.cx.buffer(0, buffer.size())?;
            queue.copy(buffer, 0, &readable, 0, buffer.size())?;
            queue.read_all(&readable)?
        };
        self.cx.expect_bytes(format_args!("then the contents of {object}"), self.model.bytes(object), &bytes)
    }

    /// Checks every buffer, and that the driver has left alone the host memory that is not its own.
    pub fn verify_all(&self) -> Check {
        for object in self.model.objects().filter(|&object| self.model.root(object) == object) {
            self.verify(object)?;
            let Some(host) = &self.hosts[object.0] else { continue };
            let untouched = self.host_address(object).is_some()
                || host.read(0..host.size()).iter().all(|&byte| byte == 0);
            self.cx.ensure(host.guards_intact() && untouched, || {
                let rule = "OpenCL API, Memory Flags: only with CL_MEM_USE_HOST_PTR does the driver keep host_ptr, and only `size` bytes of it";
                Failure::new(Kind::WrongData, "no change", "changed bytes").input(format_args!("the application's memory at the host_ptr of {object}")).rule(rule)
            })?;
        }
        Ok(())
    }
}
