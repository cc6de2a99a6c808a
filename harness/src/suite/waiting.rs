//! Giving a driver time. Nothing here lets a slow machine fail a test that a fast one passes,
//! short of a driver thread that gets no turn for ten seconds.

use crate::Check;
use crate::cl::journal::{self, Entry};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Patience is counted in naps, so that a stalled process has all the more.
const NAPS: u32 = 10_000;
const NAP: Duration = Duration::from_millis(1);

/// Leaves a driver the time to do what it must not, such as to run a command that is held back.
pub fn settle() {
    journal::note(|| Entry::Pause);
    sleep(10 * NAP);
}

/// Whether something that the driver owes, with no call to wait for it, comes within ten seconds.
pub fn eventually(mut happened: impl FnMut() -> Check<bool>) -> Check<bool> {
    journal::note(|| Entry::Wait);
    for _ in 0..NAPS {
        if happened()? {
            return Ok(true);
        }
        sleep(NAP);
    }
    Ok(false)
}

/// Bounds on the time between two readings of another clock, in nanoseconds of the host's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Elapsed {
    /// From the end of the first reading to the start of the second.
    pub least: u64,
    /// From the start of the first to the end of the second.
    pub most: u64,
}

/// Does `first`, pauses for 50 ms, and does `second`.
pub fn across_a_pause<A, B>(
    first: impl FnOnce() -> Check<A>,
    second: impl FnOnce(&A) -> Check<B>,
) -> Check<(A, B, Elapsed)> {
    let outer = Instant::now();
    let before = first()?;
    let inner = Instant::now();
    sleep(50 * NAP);
    let least = inner.elapsed().as_nanos() as u64;
    let after = second(&before)?;
    Ok((before, after, Elapsed { least, most: outer.elapsed().as_nanos() as u64 }))
}
