//! Bandwidth and load latency against the size of the working set.

use crate::code::{Code, Window};
use crate::plan::{Plan, WINDOW};
use crate::{Cores, Error, arch, combination};
use memmap2::MmapMut;
use std::hint::black_box;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

const MIN_SIZE: usize = 16 << 10;
const MAX_SIZE: usize = 256 << 20;
const SAMPLES: usize = 5;
/// The least that a core moves between two readings of the time.
const BATCH: usize = 4 << 20;
/// A sample of latency is the best of this many chases, since a core that has just woken is slow.
const CHASES: usize = 8;
/// Loads in a chase.
const LOADS: usize = 1 << 13;
/// The most loads that are made to fill the caches before that.
const WARM_UP_LOADS: usize = 1 << 19;
const LINE: usize = 64;

/// What is done to a working set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Loads in order, as wide as the processor has.
    Read,
    /// The C library's `memset`.
    Write,
    /// The C library's `memcpy`, from one half to the other. Bytes read and bytes written both count.
    Copy,
    /// Loads that each give the address of the next, round every cache line in random order.
    Latency,
}

/// The samples at one size.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Point {
    /// The working set of each core.
    pub bytes: usize,
    /// GB/s of all the cores together, or for latency the cores' mean nanoseconds a load.
    pub samples: Vec<f64>,
}

impl Cores {
    /// Measures working sets that double from 16 KiB to 256 MiB a core, or until together they would pass
    /// `budget` bytes. Each core has memory of its own, which it is the first to touch.
    pub fn memory(&self, access: Access, budget: usize) -> Result<Vec<Point>, Error> {
        let sizes = sizes(budget / self.numbers().len());
        let largest = *sizes.last().ok_or_else(|| Error::System("spare memory for a working set".into()))?;
        let sets = self.each(|_| WorkingSet::new(largest).map(Mutex::new));
        let sets = sets.into_iter().collect::<Result<Vec<_>, _>>()?;
        let set =
            |index: usize| -> MutexGuard<WorkingSet> { sets[index].lock().expect("no thread has panicked") };
        let reader = Reader::new()?;

        let point = |bytes| {
            let samples = if access == Access::Latency {
                self.each(|index| set(index).link(bytes));
                let mean = |times: Vec<f64>| times.iter().sum::<f64>() / times.len() as f64;
                let best = |index| (0..CHASES).map(|_| set(index).chase(LOADS)).fold(f64::INFINITY, f64::min);
                (0..SAMPLES).map(|_| mean(self.each(best))).collect()
            } else {
                let batch = |index| set(index).sweep(access, bytes, &reader);
                self.each(batch);
                (0..SAMPLES).map(|_| self.rate(batch)).collect()
            };
            Point { bytes, samples }
        };
        Ok(sizes.into_iter().map(point).collect())
    }
}

fn sizes(most: usize) -> Vec<usize> {
    let doubling = std::iter::successors(Some(MIN_SIZE), |size| Some(size * 2));
    doubling.take_while(|&size| size <= most.min(MAX_SIZE)).collect()
}

/// The generated loop that reads memory.
struct Reader {
    plan: Plan,
    code: Code,
}

impl Reader {
    fn new() -> Result<Self, Error> {
        let host = arch::host()?;
        let loads = host.stream.iter().filter_map(|name| combination::find(host, name).ok());
        let load = loads.into_iter().find(|load| load.lacks().is_none()).ok_or(Error::Architecture)?;
        let plan = Plan::stream(load);
        Ok(Self { code: Code::new(&plan)?, plan })
    }

    fn read(&self, bytes: &[u8], passes: usize) {
        let rounds = bytes.len() / self.plan.stride;
        self.code.run(&mut self.plan.registers(), bytes, &mut Window([0; WINDOW]), rounds, passes);
    }
}

struct WorkingSet {
    memory: MmapMut,
    /// How many lines the ring has. Each starts with the offset of the next.
    linked: usize,
    /// Where the last chase stopped.
    place: usize,
    random: fastrand::Rng,
}

impl WorkingSet {
    fn new(bytes: usize) -> Result<Self, Error> {
        let mut memory = MmapMut::map_anon(bytes).map_err(Error::system("allocate a working set"))?;
        // Untouched pages are all one page of zeros, which would be read from the cache.
        memory.fill(0x5a);
        Ok(Self { memory, linked: 0, place: 0, random: fastrand::Rng::with_seed(1) })
    }

    /// Goes over the first `bytes` at least once, and returns how many bytes it moved.
    fn sweep(&mut self, access: Access, bytes: usize, reader: &Reader) -> usize {
        let (memory, passes) = (&mut self.memory[..bytes], BATCH.div_ceil(bytes));
        match access {
            Access::Read | Access::Latency => reader.read(memory, passes),
            // Not zeros, which some processors need not store.
            Access::Write => (0..passes).for_each(|_| black_box(&mut *memory).fill(0xa5)),
            Access::Copy => {
                (0..passes).for_each(|_| black_box(&mut *memory).copy_within(..bytes / 2, bytes / 2))
            }
        }
        bytes * passes
    }

    fn next(&self, offset: usize) -> usize {
        let link = self.memory[offset..].first_chunk().expect("a link lies within the memory");
        usize::from_ne_bytes(*link)
    }

    fn set_next(&mut self, offset: usize, next: usize) {
        self.memory[offset..][..size_of::<usize>()].copy_from_slice(&next.to_ne_bytes());
    }

    /// Grows the ring over the first `bytes`. Putting each line after a random one makes any ring as likely.
    fn link(&mut self, bytes: usize) {
        for line in self.linked..bytes / LINE {
            self.set_next(line * LINE, line * LINE);
            let before = self.random.usize(..line.max(1)) * LINE;
            self.set_next(line * LINE, self.next(before));
            self.set_next(before, line * LINE);
        }
        self.linked = bytes / LINE;
        self.chase((2 * self.linked).min(WARM_UP_LOADS));
    }

    /// Follows the ring, and returns the nanoseconds of a load.
    fn chase(&mut self, loads: usize) -> f64 {
        let start = Instant::now();
        self.place = black_box((0..loads).fold(black_box(self.place), |place, _| self.next(place)));
        start.elapsed().as_nanos() as f64 / loads as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ring_meets_every_line_once_and_out_of_order() {
        let mut set = WorkingSet::new(4 * MIN_SIZE).unwrap();
        for bytes in sizes(4 * MIN_SIZE) {
            set.link(bytes);
            let ring = std::iter::successors(Some(0), |&place| Some(set.next(place)));
            let mut ring: Vec<usize> = ring.skip(1).take(bytes / LINE).collect();
            assert_eq!(ring.last(), Some(&0));
            assert!(ring.windows(2).filter(|pair| pair[1] == pair[0] + LINE).count() < 10);
            ring.sort_unstable();
            assert!(ring.into_iter().eq((0..bytes).step_by(LINE)));
        }
    }

    #[test]
    fn a_sweep_moves_what_it_counts_and_no_more() {
        let (mut set, reader) = (WorkingSet::new(2 * BATCH).unwrap(), Reader::new().unwrap());
        assert_eq!(set.sweep(Access::Write, BATCH / 2, &reader), BATCH);
        assert_eq!(set.memory.iter().position(|&byte| byte != 0xa5), Some(BATCH / 2));
        assert_eq!(set.sweep(Access::Copy, BATCH, &reader), BATCH);
        assert_eq!(set.memory.iter().position(|&byte| byte != 0xa5), Some(BATCH));
    }

    #[test]
    fn a_curve_keeps_within_its_budget() {
        assert_eq!(sizes(usize::MAX).last(), Some(&MAX_SIZE));
        let cores = Cores::all().unwrap();
        for access in [Access::Read, Access::Write, Access::Copy, Access::Latency] {
            let curve = cores.memory(access, 3 * MIN_SIZE * cores.numbers().len()).unwrap();
            assert_eq!(curve.iter().map(|point| point.bytes).collect::<Vec<_>>(), [MIN_SIZE, 2 * MIN_SIZE]);
            assert!(curve.iter().flat_map(|point| &point.samples).all(|sample| sample.is_normal()));
            assert!(cores.memory(access, MIN_SIZE - 1).is_err());
        }
    }
}
