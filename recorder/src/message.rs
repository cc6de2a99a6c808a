//! What the library tells `clproof record`, which answers each message with an [`Answer`] once it has kept it.

use crate::wire::on_the_wire;

/// The variable with the path of the socket.
pub const SOCKET: &str = "CLPROOF_RECORDER_SOCKET";
/// The variable with the libraries of the drivers, as `PATH` has folders.
pub const DRIVERS: &str = "CLPROOF_RECORDER_DRIVERS";

on_the_wire! {
    /// The first thing that the library hears. Each process counts its own launches, from 1.
    struct Choice {
        first: u64,
        last: u64,
        /// How many launches of one kernel are wanted.
        each: u64,
        /// The most bytes in the objects of one launch.
        bytes: usize,
    }
}

on_the_wire! {
    enum Answer {
        Yes {},
        No {},
        /// Nothing more is wanted.
        Enough {},
    }
}

on_the_wire! {
    /// A program is named by its handle, which a later one may have again.
    enum Message {
        /// Asks whether the launches of this kernel are wanted.
        Kernel { name: String },
        /// A build or a compilation is about to start, in this working folder.
        Building { program: usize, code: Code, options: String, folder: Vec<u8>, headers: Vec<Header> },
        Built { program: usize, status: i32 },
        /// A program was linked from one other.
        Linked { program: usize, input: usize },
        /// Only this binary can stand for the program.
        Replaced { program: usize, binary: Vec<u8>, cause: String },
        /// The application has asked for a binary, which it may load again.
        Exported { program: usize, binary: Vec<u8> },
        Launching { launch: Launch },
        /// What each of a launch's memory objects holds.
        Contents { launch: u64, moment: Moment, bytes: Vec<Vec<u8>> },
        /// A launch that the driver took is kept, even if it never has results.
        Refused { launch: u64, status: i32 },
        Unrecorded { launch: u64, kernel: String, cause: String },
    }
}

on_the_wire! {
    enum Moment {
        Before {},
        After {},
    }
}

on_the_wire! {
    enum Code {
        Text { text: String },
        Il { module: Vec<u8> },
        Binary { binary: Vec<u8> },
    }
}

on_the_wire! {
    /// One that is given to `clCompileProgram`.
    struct Header {
        name: String,
        text: String,
    }
}

on_the_wire! {
    struct Launch {
        number: u64,
        /// The bytes of its program's variables in global memory.
        size_of_variables: usize,
        program: usize,
        kernel: String,
        device: String,
        driver_version: String,
        global: Vec<usize>,
        /// Empty where none is given, and so is `offset`.
        local: Vec<usize>,
        offset: Vec<usize>,
        arguments: Vec<Argument>,
        memories: Vec<Memory>,
    }
}

on_the_wire! {
    enum Argument {
        Value { bytes: Vec<u8> },
        /// No value was given: local memory, or a null pointer.
        Size { size: usize },
        /// One of the launch's `memories`.
        Memory { index: usize },
        Sampler { normalized: u32, addressing: u32, filter: u32 },
    }
}

on_the_wire! {
    /// A buffer, a sub-buffer or an image.
    struct Memory {
        /// `CL_MEM_TYPE`.
        kind: u32,
        flags: u64,
        /// The handle of the object that holds its bytes, and where they start in that.
        storage: usize,
        origin: usize,
        /// Of an image, without any padding.
        size: usize,
        /// An image's channel order and data type, and its size in three coordinates.
        format: Vec<u32>,
        extent: Vec<usize>,
    }
}
