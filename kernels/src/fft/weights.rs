//! The weights of the [estimate of time](super::cost), for an H100. `docs/fft.md` says how they were
//! fitted. They decide how fast a plan is, and never whether it is right.

// Instructions that a work-item issues. The first two are for each 32 bits of a real number.

/// For an operation in a butterfly.
pub(super) const INSTRUCTIONS_PER_OPERATION: f64 = 0.64;
/// To read an entry of the table and multiply by it.
pub(super) const INSTRUCTIONS_PER_ENTRY: f64 = 8.1;
/// For an element at a staged end.
pub(super) const INSTRUCTIONS_PER_STAGED: f64 = 5.0;
/// More for such an element, where half spectra of several axes are made whole.
pub(super) const INSTRUCTIONS_PER_UNFOLDED: f64 = 10.0;
/// To load and store an element.
pub(super) const INSTRUCTIONS_PER_MOVED: f64 = 24.0;
/// What any other entry of the table counts for, if a stage's twiddle is 1.
pub(super) const ENTRIES_PER_FACTOR: f64 = 0.5;
/// Straight-line code of this many instructions issues at half the rate.
pub(super) const INSTRUCTION_CACHE: f64 = 5400.0;

// Cycles of the cache that also serves as local memory.

/// For a warp to read or write a value in local memory, for each 32 bits of a real number.
pub(super) const CACHE_PER_EXCHANGED: f64 = 1.57;
/// Likewise, to read an entry of the table.
pub(super) const CACHE_PER_ENTRY: f64 = 1.28;
/// For a cache line of global memory.
pub(super) const CACHE_PER_LINE: f64 = 1.41;

// Cycles from the start of a group to its end.

/// Of a group that does nothing.
pub(super) const LATENCY: f64 = 110.0;
/// For an instruction of one work-item.
pub(super) const LATENCY_PER_INSTRUCTION: f64 = 3.0;
/// For a cycle in which the group issues instructions.
pub(super) const LATENCY_PER_ISSUE: f64 = 0.12;
/// For a cycle in which it uses the cache.
pub(super) const LATENCY_PER_CACHE: f64 = 0.89;
/// Taken off the groups that the registers hold: their estimate is rough, so the last hardly counts.
pub(super) const RESIDENT_DISCOUNT: f64 = 0.81;
/// The compute units that idle, on average, for as long as one group takes.
pub(super) const IDLE_UNITS: f64 = 40.0;
/// For a launch, summed over the compute units.
pub(super) const LAUNCH_CYCLES: f64 = 700_000.0;

// Global memory. All but the first add a fraction of the bytes that are read or written.

/// A compute unit's share of the bandwidth.
pub(super) const BYTES_PER_CYCLE: f64 = 13.2;
/// Times the unwanted part of the cache lines that a group reads.
pub(super) const READ_LINE_WASTE: f64 = 0.074;
/// Over the bytes in each run that it reads.
pub(super) const READ_RUN_BYTES: f64 = 4.6;
/// Times the twiddles between passes that it reads for each element.
pub(super) const READ_TWIDDLES: f64 = 0.14;
/// Times the unwritten part of the sectors that a warp stores to at once.
pub(super) const WARP_SECTOR_WASTE: f64 = 0.53;
/// Times that of the sectors that a group stores to.
pub(super) const GROUP_SECTOR_WASTE: f64 = 1.07;
/// Times that of the cache lines that a group stores to.
pub(super) const GROUP_LINE_WASTE: f64 = 0.029;
/// Out of place, times the square root of the unwritten part of a group's sectors.
pub(super) const UNREAD_SECTOR_WASTE: f64 = 1.27;

// Surcharges, as fractions of a group's time. Those for many values and for idle work-items are
// higher than the fit, which misses most there.

/// For a register that is spilled.
pub(super) const SURCHARGE_PER_SPILL: f64 = 0.006;
/// For a value that a work-item holds; one in double precision counts twice.
pub(super) const SURCHARGE_PER_VALUE: f64 = 0.0005;
/// Kernels that hold more are the least predictable, and the slowest to compile.
pub(super) const MANY_VALUES: f64 = 32.0;
/// For each value beyond those; and half of it for each such value of the largest butterfly.
pub(super) const SURCHARGE_PER_EXCESS_VALUE: f64 = 0.002;
/// If a group's columns are neither a power of two nor whole warps.
pub(super) const SURCHARGE_UNALIGNED_COLUMNS: f64 = 0.015;
/// For each warp of a group that convolves.
pub(super) const SURCHARGE_PER_CONVOLVING_WARP: f64 = 0.006;
/// If a convolution of two stages leaves work-items idle.
pub(super) const SURCHARGE_IDLE_TWO_STAGES: f64 = 0.12;
/// If any other convolution does.
pub(super) const SURCHARGE_IDLE: f64 = 0.023;

// The registers of a work-item. All but the first two are for each 32 bits of a real number.

/// In any kernel.
pub(super) const REGISTERS_FIXED: f64 = 4.0;
/// For a stage's indices.
pub(super) const REGISTERS_PER_STAGE: f64 = 2.5;
/// For intermediate results.
pub(super) const REGISTERS_TEMPORARY: f64 = 4.0;
/// For a value that it holds.
pub(super) const REGISTERS_PER_VALUE: f64 = 1.85;
/// More for each, in a convolution.
pub(super) const REGISTERS_PER_CONVOLVED: f64 = 0.9;
/// More for each if exchanges go by parts, and again if they take several rounds.
pub(super) const REGISTERS_PER_DIVIDED: f64 = 0.4;
/// For an input of the largest butterfly.
pub(super) const REGISTERS_PER_RADIX: f64 = 0.3;
/// For a twiddle of a stage.
pub(super) const REGISTERS_PER_TWIDDLE: f64 = 0.2;
/// For an element at a staged end.
pub(super) const REGISTERS_PER_STAGED: f64 = 0.75;
