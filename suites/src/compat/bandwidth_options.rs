//! The options of `clproof bandwidth` that say what to measure.

use clap::value_parser;
use serde::{Deserialize, Serialize};

pub(crate) const MIN_BYTES_A_THREAD: u64 = 2048;
/// Kernels count words in 32 bits.
const MAX_BYTES: u64 = 8 << 30;

/// The measurements, as the command line gives them.
#[derive(Debug, Clone, clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Request {
    /// -ty: 0 map and unmap, 1 read and write, 2 copy through a third buffer, 3 read and write from pinned memory
    #[arg(long = "testType", value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(0..4))]
    pub(crate) transfer: u8,
    /// -if, repeatable: 0 READ_ONLY, 1 WRITE_ONLY, 2 READ_WRITE, 3 USE_HOST_PTR, 4 COPY_HOST_PTR, 5 ALLOC_HOST_PTR,
    /// 6 USE_PERSISTENT_MEM_AMD, 7 HOST_WRITE_ONLY, 8 HOST_READ_ONLY, 9 HOST_NO_ACCESS
    #[arg(long = "inputflag", value_name = "N", default_value = "0", value_parser = value_parser!(u8).range(0..10))]
    pub(crate) input: Vec<u8>,
    /// -of, repeatable: the same, for the output buffer
    #[arg(long = "outputflag", value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(0..10))]
    pub(crate) output: Vec<u8>,
    /// -cf, repeatable: the same, for the third buffer of types 2 and 3
    #[arg(long = "copyflag", value_name = "N", default_values = ["2", "5"], value_parser = value_parser!(u8).range(0..10))]
    pub(crate) third: Vec<u8>,
    /// -nb: the size of a buffer, rounded down to a multiple of 4; at least 2048 for each host thread
    #[arg(long = "numBytes", value_name = "N", default_value_t = 32 << 20, value_parser = value_parser!(u64).range(MIN_BYTES_A_THREAD..=MAX_BYTES))]
    pub(crate) bytes: u64,
    /// -nl: the rounds of the whole loop, or of each transfer on the link
    #[arg(long = "numLoops", value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) loops: u32,
    /// -nr: the repeats inside each timing
    #[arg(long = "numRepeats", value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) repeats: u32,
    /// -nk: the times that a kernel goes through its buffer; after the first, the caches take part
    #[arg(long = "numKernelLoops", value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    pub(crate) kernel_loops: u32,
    /// -nw: the work-groups of 64 for each compute unit; on a CPU, of 1
    #[arg(long = "numWavefronts", value_name = "N", default_value_t = 7, value_parser = value_parser!(u32).range(1..=1024))]
    pub(crate) wavefronts: u32,
    /// -nwk: the host threads that copy
    #[arg(long = "numcpuwrk", value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=32))]
    pub(crate) threads: u8,
    /// -dma: measure the link alone, in place of the loop
    #[arg(long = "pcie")]
    pub(crate) link: bool,
    /// -nob: the link alone, with asynchronous transfers back to back
    #[arg(long = "noblock")]
    pub(crate) back_to_back: bool,
    /// -lp: how many transfers go back to back; each has memory of its own
    #[arg(long = "numIterBfr", value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..=4096))]
    pub(crate) in_flight: u16,
    /// Leave the first N loops out of the figures [default: 1, or 0 if there is only one]
    #[arg(short = 's', long = "nSkip", value_name = "N")]
    pub(crate) skipped: Option<u32>,
    /// -hbw: 1 measures the host's memory too, 0 does not
    #[arg(long = "enablehostbw", value_name = "0|1", default_value_t = 1, value_parser = value_parser!(u8).range(0..2))]
    pub(crate) host: u8,
    /// Always map for reading and writing
    #[arg(short = 'm', long = "mapRW")]
    pub(crate) map_read_write: bool,
    /// The link alone, in both directions at once
    #[arg(long)]
    pub(crate) duplex: bool,
    /// The host's side of the link; repeatable
    #[arg(long, value_enum, ignore_case = true, default_values = ["pinned", "pageable"])]
    pub(crate) memory: Vec<Memory>,
    /// The link alone, at sizes from 1 KiB up to --numBytes
    #[arg(long)]
    pub(crate) sweep: bool,
    /// Find the flags and the call that move data fastest
    #[arg(long)]
    pub(crate) fastest: bool,
}

/// Where the host's side of a transfer lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub(crate) enum Memory {
    /// A mapped `ALLOC_HOST_PTR` buffer, which drivers keep in memory that the device can reach.
    Pinned,
    /// An ordinary array.
    Pageable,
}
