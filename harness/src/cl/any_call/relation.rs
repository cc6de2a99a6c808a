//! What each pointer of a call may be, given the call's other arguments.
//!
//! A relation panics unless all that a conforming driver may touch through the pointer is owned by
//! the argument. NULL satisfies every relation: it is the driver's to refuse.

use super::object::Kind;
use super::value::{Content, Value, WORD};
use crate::cl::query::{Family, answer};
use crate::cl::{Ask, HostMemory, Query};
use opencl_sys::*;
use std::fmt::Display;
use std::mem::offset_of;

/// Properties from here on belong to extensions, and some of those take the number as an address.
const FIRST_EXTENSION_PROPERTY: u64 = 0x2000;

/// The value that a call gives to one parameter, or an entry of that value.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    pub(super) call: &'static str,
    pub(super) name: &'static str,
    pub(super) value: &'a Value,
}

/// A size or a count: a constant, or another argument.
pub(super) trait Count: Copy {
    fn count(self) -> usize;
}

impl Count for usize {
    fn count(self) -> usize {
        self
    }
}

/// A parameter of 32 bits gives the driver this or less.
impl Count for Argument<'_> {
    fn count(self) -> usize {
        self.number() as usize
    }
}

/// Looking into an argument.
impl<'a> Argument<'a> {
    fn require(self, holds: bool, otherwise: impl Display) {
        if !holds {
            self.refuse(otherwise);
        }
    }

    fn refuse(self, why: impl Display) -> ! {
        panic!("{} was not called: {} {why}", self.call, self.name)
    }

    pub(super) fn number(self) -> i64 {
        let Content::Number(number) = self.value.0 else { self.refuse("takes a number") };
        number
    }

    fn entry<'b>(self, value: &'b Value) -> Argument<'b> {
        Argument { call: self.call, name: self.name, value }
    }

    fn memory(self) -> Option<(&'a HostMemory, &'a [Value])> {
        match &self.value.0 {
            Content::Number(0) => None,
            Content::Memory(memory, entries) => Some((memory, entries)),
            _ => self.refuse("takes host memory"),
        }
    }

    /// A copy of its first `size` bytes, unless it is NULL.
    pub(super) fn bytes(self, size: usize) -> Option<Vec<u8>> {
        self.reads(size);
        self.memory().map(|(memory, _)| memory.read(0..size))
    }

    /// Its first `count` words as numbers; none if it is NULL.
    pub(super) fn sizes(self, count: impl Count) -> Vec<usize> {
        let bytes = self.bytes(count.count().saturating_mul(WORD)).unwrap_or_default();
        bytes.chunks(WORD).map(bytemuck::pod_read_unaligned).collect()
    }

    /// Its first `count` words, each as the object or memory that it stands for, or else as a number.
    fn entries(self, count: impl Count) -> Vec<Value> {
        let listed = self.memory().map_or(&[][..], |(_, entries)| entries);
        let entry = |(at, word): (usize, usize)| {
            listed.get(at).filter(|entry| !entry.is_number()).cloned().unwrap_or_else(|| word.into())
        };
        self.sizes(count).into_iter().enumerate().map(entry).collect()
    }

    /// All of it as numbers of `width` bytes; nothing if it is NULL.
    fn numbers(self, width: usize) -> Option<Vec<u64>> {
        let bytes = self.bytes(self.memory()?.0.size())?;
        let number = |bytes: &[u8]| match bytes.len() {
            4 => bytemuck::pod_read_unaligned::<u32>(bytes).into(),
            _ => bytemuck::pod_read_unaligned::<u64>(bytes),
        };
        Some(bytes.chunks_exact(width).map(number).collect())
    }

    /// The keys and values of a list of properties, which must have a zero in the place of a key.
    fn pairs(self, width: usize) -> Vec<[u64; 2]> {
        let Some(numbers) = self.numbers(width) else { return Vec::new() };
        let Some(count) = numbers.iter().step_by(2).position(|&key| key == 0) else {
            self.refuse("has no terminator")
        };
        numbers.as_chunks().0[..count].to_vec()
    }

    fn has_no_address(self, [key, value]: [u64; 2]) {
        let why = format_args!("has a number for {key:#x}, which an extension may take as an address");
        self.require(key < FIRST_EXTENSION_PROPERTY || value == 0, why);
    }
}

/// The relations of objects, functions and plain memory.
impl Argument<'_> {
    /// An object of this kind.
    pub(super) fn is(self, kind: Kind) {
        let is = self.value.is_null() || self.value.object().is_some_and(|object| object.kind == kind);
        self.require(is, format_args!("takes an object of the kind {kind:?}"));
    }

    /// So many objects of this kind.
    pub(super) fn objects(self, kind: Kind, count: impl Count) {
        self.entries(count).iter().for_each(|entry| self.entry(entry).is(kind));
    }

    /// A callback.
    pub(super) fn function(self) {
        self.require(matches!(self.value.0, Content::Number(0) | Content::Function), "takes a function");
    }

    /// A pointer that the driver compares or hands on, and does not follow.
    pub(super) fn opaque(self) {
        let is_pointer = !matches!(self.value.0, Content::Number(_) | Content::Function);
        self.require(self.value.is_null() || is_pointer, "takes an object or memory");
    }

    /// Memory of which the driver reads so many bytes.
    pub(super) fn reads(self, size: impl Count) {
        if !self.value.is_null() {
            let Some(owned) = self.value.size() else { self.refuse("takes memory") };
            let size = size.count();
            self.require(size <= owned, format_args!("has {owned} bytes, and the driver may use {size}"));
        }
    }

    /// Memory of which the driver may also write so many bytes. A list's pointers must stay what they are.
    pub(super) fn writes(self, size: impl Count) {
        self.reads(size);
        if let Content::Memory(_, entries) = &self.value.0 {
            self.require(
                entries.iter().all(Value::is_number),
                "is written, so it cannot be a list of pointers",
            );
        }
    }

    /// So many `size_t` that the driver reads.
    pub(super) fn reads_sizes(self, count: impl Count) {
        self.sizes(count);
    }

    /// Room for so many `size_t` or handles.
    pub(super) fn writes_sizes(self, count: impl Count) {
        self.writes_array(count, WORD);
    }

    /// Room for so many entries of `each` bytes.
    pub(super) fn writes_array(self, count: impl Count, each: usize) {
        self.writes(count.count().saturating_mul(each));
    }

    /// So many pointers, each to as many bytes as its entry in `sizes` says.
    pub(super) fn regions(self, count: impl Count, sizes: Self) {
        let sizes = sizes.sizes(count);
        for (at, entry) in self.entries(count).iter().enumerate() {
            self.entry(entry).reads(sizes.get(at).copied().unwrap_or(0));
        }
    }
}

/// The relations of strings and of lists that end with a terminator.
impl Argument<'_> {
    /// A C string.
    pub(super) fn text(self) {
        if let Some((memory, _)) = self.memory() {
            self.require(memory.read(0..memory.size()).contains(&0), "has no terminator");
        }
    }

    /// So many C strings.
    pub(super) fn texts(self, count: impl Count) {
        self.entries(count).iter().for_each(|entry| self.entry(entry).text());
    }

    /// So many strings, each of its length in `lengths` or, where that is 0 or missing, a C string.
    pub(super) fn sources(self, count: impl Count, lengths: Self) {
        let lengths = lengths.sizes(count);
        for (at, entry) in self.entries(count).iter().enumerate() {
            match lengths.get(at) {
                None | Some(0) => self.entry(entry).text(),
                Some(&length) => self.entry(entry).reads(length),
            }
        }
    }

    /// The properties of a queue or a sampler, whose values are all numbers.
    pub(super) fn properties(self) {
        self.pairs(size_of::<cl_properties>());
    }

    /// The properties of a pipe.
    pub(super) fn pipe_properties(self) {
        self.pairs(WORD);
    }

    /// The properties of a buffer or an image.
    pub(super) fn memory_properties(self) {
        self.pairs(size_of::<cl_mem_properties>()).into_iter().for_each(|pair| self.has_no_address(pair));
    }

    /// The properties of a context, one of which is a platform.
    pub(super) fn context_properties(self) {
        let pairs = self.pairs(WORD);
        for (&pair, entries) in pairs.iter().zip(self.entries(2 * pairs.len()).chunks(2)) {
            if pair[0] == CL_CONTEXT_PLATFORM as u64 {
                self.entry(&entries[1]).is(Kind::Platform);
            }
            self.has_no_address(pair);
        }
    }

    /// The properties of a partition. Two schemes take a list with an end of its own, before the terminator.
    pub(super) fn partition(self) {
        let Some(numbers) = self.numbers(WORD) else { return };
        let mut rest = numbers.iter().map(|&number| number as isize);
        loop {
            match rest.next() {
                None => self.refuse("has no terminator"),
                Some(0) => return,
                Some(CL_DEVICE_PARTITION_BY_COUNTS | BY_COUNTS_EXT) => rest.find(|&count| count == 0),
                Some(BY_NAMES_EXT) => rest.find(|&name| name == -1),
                Some(_) => rest.next(),
            };
        }
    }
}

const BY_COUNTS_EXT: isize = CL_DEVICE_PARTITION_BY_COUNTS_EXT as isize;
const BY_NAMES_EXT: isize = CL_DEVICE_PARTITION_BY_NAMES_EXT as isize;

/// The relations that only one or a few entry points have.
impl Argument<'_> {
    /// A `cl_image_format`.
    pub(super) fn image_format(self) {
        self.bytes(size_of::<cl_image_format>());
    }

    /// A `cl_image_desc`, which ends with a memory object.
    pub(super) fn image_desc(self) {
        let entries = self.entries(size_of::<cl_image_desc>() / WORD);
        if let Some(object) = entries.get(offset_of!(cl_image_desc, buffer) / WORD) {
            self.entry(object).is(Kind::Mem);
        }
    }

    /// The answer about a program. For its binaries, that is a list of places to write them to.
    pub(super) fn program_info(self, program: Self, name: Self, size: Self) {
        if name.number() as u32 != CL_PROGRAM_BINARIES || program.value.is_null() || self.value.is_null() {
            return self.writes(size);
        }
        self.reads(size);
        let info = Family(|name, ask: Ask| answer!(ask, clGetProgramInfo(program.value.pointer(), name)));
        let sizes = info.array::<usize>(CL_PROGRAM_BINARY_SIZES);
        let sizes = sizes.unwrap_or_else(|error| self.refuse(format_args!("takes unknown sizes: {error}")));
        let places = self.entries(size.count() / WORD);
        places.iter().zip(sizes).for_each(|(place, size)| self.entry(place).writes(size));
    }

    /// So many places in `args` at which the driver replaces a handle. A value can only point to the start.
    pub(super) fn places_in(self, args: Self, size: Self, count: Self) {
        for place in self.entries(count) {
            let is_start = place.size().is_some() && place.pointer() == args.value.pointer();
            self.require(is_start && size.count() >= WORD, format_args!("must point into {}", args.name));
        }
    }

    /// So many pointers to free. Their values free them too, so only a callback may be given them.
    pub(super) fn freed_by(self, callback: Self, count: Self) {
        for entry in self.entries(count) {
            self.entry(&entry).reads(0);
            let why = format_args!("would be freed twice without {}", callback.name);
            self.require(entry.is_null() || !callback.value.is_null(), why);
        }
    }

    /// Memory of so many bytes that a kernel goes on referring to, or that holds what it refers to.
    pub(super) fn kept_by(self, kernel: Self, size: impl Count) {
        self.reads(size);
        if let Some(kernel) = kernel.value.object() {
            kernel.kept.borrow_mut().push(self.value.clone());
        }
    }

    /// A kernel's argument. With a handle's size, it is a handle unless the parameter is known to be a number.
    pub(super) fn kernel_argument(self, kernel: Self, index: Self, size: Self) {
        if size.count() == WORD
            && let (Some(kernel), [entry]) = (kernel.value.object(), &self.entries(1)[..])
        {
            let info = Family(|name, ask: Ask| {
                answer!(ask, clGetKernelArgInfo(kernel.handle, index.number() as u32, name))
            });
            let kinds = [Kind::Mem, Kind::Sampler, Kind::Queue];
            let is_handle = entry.is_null() || entry.object().is_some_and(|own| kinds.contains(&own.kind));
            let why = "may be taken for a handle; a number of that size needs -cl-kernel-arg-info";
            self.require(is_handle || takes_plain_data(&info), why);
        }
        self.kept_by(kernel, size);
    }
}

/// Whether a kernel's parameter is a scalar, a vector or a struct. Any other name may be a handle's `typedef`.
fn takes_plain_data(info: &impl Query) -> bool {
    const SCALARS: [&str; 7] = ["char", "short", "int", "long", "half", "float", "double"];
    let is_plain = |name: String| {
        let scalar = name.trim_start_matches('u').trim_end_matches(|letter: char| letter.is_ascii_digit());
        SCALARS.contains(&scalar) || name.starts_with("struct ")
    };
    info.scalar(CL_KERNEL_ARG_ADDRESS_QUALIFIER) == Ok(CL_KERNEL_ARG_ADDRESS_PRIVATE)
        && info.string(CL_KERNEL_ARG_TYPE_NAME).is_ok_and(is_plain)
}
