//! A worker's journal: every OpenCL call with the memory that it takes and gives, and all that the host does between.
//! A reproducer for a failure of the host API is written from it. Only a worker with [`VARIABLE`] keeps one.

use super::RectSide;
use super::names::ENUMERATIONS;
use super::parameters::{Call, Form, WORD, form, read};
use clproof_extensions::Argument;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

/// It names the file, to which each worker of a test adds its lines of JSON.
pub(crate) const VARIABLE: &str = "CLPROOF_WORKER_JOURNAL";
/// The most that is kept of one piece of memory, and of a worker's whole journal.
const MAX_BYTES: usize = 4 << 20;
const MAX_JOURNAL: usize = 512 << 20;
/// The bytes after a query's answer that are watched too.
const GUARD: usize = 64;
const MAX_PROPERTIES: usize = 64;

static FILE: LazyLock<Option<File>> =
    LazyLock::new(|| File::options().create(true).append(true).open(std::env::var_os(VARIABLE)?).ok());
/// The bytes that this worker has written.
static SIZE: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bytes(#[serde(with = "hex")] pub Vec<u8>);

/// Whose memory the host reaches. A mapping may have the same addresses as the memory that was lent for it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Place {
    Host,
    Mapping,
    Shared,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Passed {
    /// With its name in C, if it has one.
    Number(u64, Option<String>),
    Negative(i64),
    /// A handle, a pointer that is only passed on, or NULL.
    Address(usize),
    Callback,
    Text(Bytes),
    Sizes(Vec<usize>),
    /// Numbers, handles or pointers.
    Words(Vec<usize>),
    Bytes(Bytes),
    Strings(Vec<Option<Bytes>>),
    /// What the room holds before the call.
    Output(Bytes),
    /// With its bytes, where the call says how many it uses.
    Memory(usize, Option<Bytes>),
    /// Memory that is too large to keep, or cannot be read.
    Lost,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// A new worker is about to make its context.
    Opened {
        platform: usize,
        device: usize,
    },
    Call {
        number: u64,
        name: String,
        is_from_main_thread: bool,
        arguments: Vec<(String, Passed)>,
    },
    /// `outputs` are what the arguments with these places point to now.
    Returned {
        number: u64,
        status: Option<i32>,
        made: Option<usize>,
        outputs: Vec<(usize, Bytes)>,
    },
    Allocated {
        address: usize,
        size: usize,
        byte: u8,
        /// Whether an access just past its end is a crash.
        is_fenced: bool,
    },
    Freed {
        address: usize,
    },
    /// With no bytes where they are too many, or cannot be noted.
    Stored {
        place: Place,
        address: usize,
        bytes: Option<Bytes>,
    },
    Loaded {
        place: Place,
        address: usize,
        bytes: Bytes,
        /// Whether the host saw more than these bytes.
        is_cut: bool,
    },
    /// The driver has given this binary, for the program's device with this index.
    Binary {
        program: usize,
        index: usize,
        bytes: Bytes,
    },
    /// A callback of the test's own has this `user_data`.
    Callback {
        data: usize,
    },
    Called {
        data: usize,
        status: Option<i32>,
    },
    /// The test leaves the driver some time.
    Pause,
    /// The test waits up to ten seconds for a callback or an event's status.
    Wait,
    /// A sub-case starts or ends.
    Enter,
    Leave,
    /// The call that the test is about, and that is to be refused, comes next.
    Invalid,
    /// The input of a crash from now on.
    Doing {
        input: String,
    },
    Failed {
        input: String,
        expected: String,
    },
    Ended,
}

pub(super) fn is_on() -> bool {
    FILE.is_some()
}

pub(crate) fn note(entry: impl FnOnce() -> Entry) {
    if let Some(file) = file_with_room() {
        write(file, entry());
    }
}

fn file_with_room() -> Option<&'static File> {
    FILE.as_ref().filter(|_| SIZE.load(SeqCst) < MAX_JOURNAL)
}

/// Each entry is one write, so that those of several threads do not mix, and a crash loses none.
fn write(mut file: &File, entry: Entry) {
    let line = serde_json::to_string(&entry).expect("it is plain data") + "\n";
    SIZE.fetch_add(line.len(), SeqCst);
    // A journal that is cut short lacks the failure, which its reader says.
    let _ = file.write_all(line.as_bytes());
}

pub(super) fn note_store(place: Place, address: usize, bytes: &[u8]) {
    note(|| Entry::Stored {
        place,
        address,
        bytes: (bytes.len() <= MAX_BYTES).then(|| Bytes(bytes.to_vec())),
    });
}

/// Gives back bytes that the host is about to look at.
pub(super) fn loaded(place: Place, bytes: &[u8]) -> &[u8] {
    note(|| Entry::Loaded {
        place,
        address: bytes.as_ptr().addr(),
        bytes: Bytes(bytes[..bytes.len().min(MAX_BYTES)].to_vec()),
        is_cut: bytes.len() > MAX_BYTES,
    });
    bytes
}

/// For a store that no program could repeat, as one by the driver's own pitches.
pub(super) fn note_unkept_store(place: Place, address: usize) {
    note(|| Entry::Stored { place, address, bytes: None });
}

pub(super) fn note_unkept_load(place: Place, address: usize) {
    note(|| Entry::Loaded { place, address, bytes: Bytes(Vec::new()), is_cut: true });
}

/// One that is too large is left out, and so is lost to the call that takes it.
pub(super) fn note_binaries(program: usize, binaries: &[Vec<u8>]) {
    for (index, bytes) in
        binaries.iter().enumerate().filter(|(_, bytes)| (1..=MAX_BYTES).contains(&bytes.len()))
    {
        note(|| Entry::Binary { program, index, bytes: Bytes(bytes.clone()) });
    }
}

fn bytes_at(address: usize, length: usize) -> Option<Bytes> {
    (length <= MAX_BYTES).then(|| read(address, length))?.map(Bytes)
}

fn words_at(address: usize, count: usize) -> Option<Vec<usize>> {
    Some(
        bytes_at(address, count.checked_mul(WORD)?)?
            .0
            .chunks(WORD)
            .map(bytemuck::pod_read_unaligned)
            .collect(),
    )
}

/// Up to its terminator, page by page, since the memory may end there.
fn text_at(address: usize) -> Option<Bytes> {
    let mut text = Vec::new();
    while !text.contains(&0) && text.len() < MAX_BYTES {
        let next = address + text.len();
        text.extend(read(next, 4096 - next % 4096)?);
    }
    text.truncate(text.iter().position(|&byte| byte == 0)?);
    Some(Bytes(text))
}

impl Call {
    /// Gives the call's number.
    pub fn note_start(&self) -> u64 {
        static CALLS: AtomicU64 = AtomicU64::new(0);
        let number = CALLS.fetch_add(1, SeqCst);
        let passed = |at: usize| {
            let name = self.names.get(at).copied().unwrap_or_default();
            (name.to_owned(), self.passed(name, self.arguments[at]).unwrap_or(Passed::Lost))
        };
        note(|| Entry::Call {
            number,
            name: self.name.into(),
            is_from_main_thread: crate::host::system::thread_unless_main().is_none(),
            arguments: (0..self.arguments.len()).map(passed).collect(),
        });
        number
    }

    pub fn note_end(&self, number: u64, result: Option<Argument>) {
        note(|| {
            let (status, made) = match result {
                Some(Argument::Number(code)) => (Some(code as i32), None),
                Some(Argument::Address(made)) => {
                    (self.output("errcode_ret").map(i32::from_ne_bytes), Some(made))
                }
                _ => (None, None),
            };
            let output = |(at, (name, &argument)): (usize, (&&str, _))| match self.passed(name, argument)? {
                Passed::Output(bytes) => Some((at, bytes)),
                Passed::Memory(_, bytes) if self.name.contains("Read") || *name == "dst_ptr" => {
                    Some((at, bytes?))
                }
                _ => None,
            };
            Entry::Returned {
                number,
                status,
                made,
                outputs: self.names.iter().zip(&self.arguments).enumerate().filter_map(output).collect(),
            }
        });
    }

    fn passed(&self, parameter: &str, argument: Argument) -> Option<Passed> {
        let (form, address) = match (form(self.name, parameter), argument) {
            (_, Argument::Callback) => return Some(Passed::Callback),
            (_, Argument::Number(number @ ..0)) => return Some(Passed::Negative(number as i64)),
            (form, Argument::Number(number)) => {
                let name = match form {
                    Form::Enumeration => Some(ENUMERATIONS.of(number)),
                    Form::Bits(names) => Some(names.of(number)),
                    _ => None,
                };
                return Some(Passed::Number(number as u64, name));
            }
            (_, Argument::Address(0)) => return Some(Passed::Address(0)),
            (form, Argument::Address(address)) => (form, address),
        };
        Some(match form {
            Form::Text => Passed::Text(text_at(address)?),
            // A count that is past all reason is the invalid part of a call, and its list is short.
            Form::Sizes(count) => Passed::Sizes(words_at(address, self.number(count)?.clamp(1, 4096))?),
            Form::ThreeSizes => Passed::Sizes(words_at(address, 3)?),
            Form::Handles(count) => Passed::Words(words_at(address, self.number(count)?.max(1))?),
            Form::Bytes(size) => Passed::Bytes(bytes_at(address, self.number(size)?)?),
            Form::ImageFormat => Passed::Bytes(bytes_at(address, 8)?),
            Form::Struct(size) => Passed::Bytes(bytes_at(address, size)?),
            Form::Properties => Passed::Words(self.properties_at(address)?),
            Form::Strings(count) => {
                let pointers = words_at(address, self.number(count)?.max(1))?;
                let lengths =
                    self.address("lengths").and_then(|at| words_at(at, pointers.len())).unwrap_or_default();
                let string = |(at, &pointer): (usize, &usize)| match lengths.get(at) {
                    _ if pointer == 0 => Some(None),
                    Some(&length @ 1..) => bytes_at(pointer, length).map(Some),
                    _ => text_at(pointer).map(Some),
                };
                Passed::Strings(pointers.iter().enumerate().map(string).collect::<Option<_>>()?)
            }
            Form::Output(count, each) => {
                let size = count.map_or(Some(1), |count| self.number(count))?.checked_mul(each)?;
                Passed::Output(bytes_at(
                    address,
                    size.saturating_add(if parameter == "param_value" { GUARD } else { 0 }),
                )?)
            }
            Form::Memory => Passed::Memory(address, self.extent().and_then(|size| bytes_at(address, size))),
            Form::Plain | Form::Enumeration | Form::Bits(_) => Passed::Address(address),
        })
    }

    /// A partition's list has single words, and one by counts has a zero before its end. The others have pairs.
    fn properties_at(&self, address: usize) -> Option<Vec<usize>> {
        let is_partition = self.name == "clCreateSubDevices";
        let is_end = |at: &usize| {
            (is_partition || at.is_multiple_of(2)) && words_at(address + at * WORD, 1) == Some(vec![0])
        };
        let words = words_at(address, (0..MAX_PROPERTIES).find(is_end)? + 1)?;
        Some([words, vec![0; usize::from(is_partition)]].concat())
    }

    /// The bytes of the host's memory that it uses, unless an image's format decides that.
    fn extent(&self) -> Option<usize> {
        let triple = |name| words_at(self.address(name)?, 3)?.try_into().ok();
        let rectangle = || {
            let (row_pitch, slice_pitch) = (self.number("host_row_pitch")?, self.number("host_slice_pitch")?);
            Some(RectSide { origin: triple("host_origin")?, row_pitch, slice_pitch }.end(triple("region")?))
        };
        self.number("size").or(self.number("cb_args")).or_else(rectangle)
    }
}
