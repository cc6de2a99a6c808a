//! The host's side: its memory, and what its own threads can move.

use crate::support::speed::Bench;
use crate::support::speed::stream::wrong_words;
use clproof_harness::{Check, Failure, Kind, Metric, Stop, measure_on_host, stopwatch};
use clproof_reference::speed::ramp;
use memmap2::MmapMut;

/// An ordinary array that starts on a page and holds a ramp, so that every page is really there.
pub(super) fn array(bytes: usize, salt: u32) -> Check<MmapMut> {
    let mut array = MmapMut::map_anon(bytes)
        .map_err(|error| Stop::Skip(format!("the host is out of memory: {error}")))?;
    ramp::fill(&mut array, salt);
    Ok(array)
}

pub(super) fn expect(bench: &Bench<'_>, what: &str, bytes: &[u8], salt: u32) -> Check {
    let (words, wrong) = (bytes.len() / 4, ramp::count_wrong(bytes, salt));
    bench.verify(bytes.len(), (wrong > 0).then(|| wrong_words(what, words, words - wrong)))
}

/// The bytes of each thread's part, in whole cache lines.
fn part(bytes: usize, threads: usize) -> usize {
    bytes.div_ceil(threads).next_multiple_of(64)
}

/// Gives each part a thread; the last has the caller's.
fn in_threads<P: Send, R: Send>(mut parts: Vec<P>, work: impl Fn(P) -> R + Sync) -> Vec<R> {
    let own = parts.pop();
    std::thread::scope(|scope| {
        let others: Vec<_> = parts.into_iter().map(|part| scope.spawn(|| work(part))).collect();
        let own = own.map(&work);
        others.into_iter().map(|thread| thread.join().expect("copying does not panic")).chain(own).collect()
    })
}

pub(super) fn copy(to: &mut [u8], from: &[u8], threads: usize) {
    let part = part(from.len(), threads);
    let parts = to[..from.len()].chunks_mut(part).zip(from.chunks(part)).collect();
    in_threads(parts, |(to, from): (&mut [u8], &[u8])| to.copy_from_slice(from));
}

/// A plain copy that is timed between the samples of a transfer. Other tenants of a host can take a third of its
/// memory's speed for seconds, and a comparison must not blame the driver for that.
pub(super) struct Control {
    target: MmapMut,
    threads: usize,
}

impl Control {
    pub fn new(bytes: usize, threads: usize) -> Check<Self> {
        Ok(Self { target: array(bytes, 0)?, threads })
    }

    /// The GB/s of one copy.
    pub fn rate(&mut self, source: &[u8]) -> Check<f64> {
        let (seconds, ()) = stopwatch(|| {
            copy(std::hint::black_box(&mut self.target), source, self.threads);
            Ok(())
        })?;
        Ok(source.len() as f64 * 1e-9 / seconds)
    }
}

/// The rates of the host's memory alone, to hold transfers against. A copy counts its bytes once, as a transfer does.
pub(super) fn baseline(bench: &Bench<'_>, bytes: usize, threads: usize) -> Check {
    bench.require_room(0, 0, 2 * bytes)?;
    let (source, mut target, part) = (array(bytes, 1)?, array(bytes, 2)?, part(bytes, threads));
    let rate = |what: &str, work: &mut dyn FnMut()| -> Check<Metric> {
        let mut timed = || {
            work();
            Ok(())
        };
        let timing = measure_on_host(bench.samples(), || stopwatch(&mut timed).map(|(seconds, ())| seconds))?;
        let name = format!("host {what}, {threads} thread{}", if threads == 1 { "" } else { "s" });
        Ok(Metric::rate(name, "GB/s", bytes as f64 * 1e-9, &timing))
    };
    let wrong = |what| Failure::new(Kind::WrongData, "the bytes that it was given", "others").input(what);

    let mut sum = 0;
    let read = rate("read", &mut || {
        let sums = in_threads(source.chunks(part).collect(), |part| ramp::sum(std::hint::black_box(part)));
        sum = sums.into_iter().fold(0, u32::wrapping_add);
    })?;
    let whole = (0..bytes / 4).fold(0u32, |sum, index| sum.wrapping_add(ramp::word(index, 1)));
    bench.verify(bytes, (sum != whole).then(|| wrong("the host's read")))?;
    bench.record(read);

    let write = rate("write", &mut || {
        in_threads(target.chunks_mut(part).collect(), |part: &mut [u8]| {
            std::hint::black_box(part).fill(0x5a)
        });
    })?;
    let filled = 0x5a5a_5a5a_u32.wrapping_mul((bytes / 4) as u32);
    bench.verify(bytes, (ramp::sum(&target) != filled).then(|| wrong("the host's write")))?;
    bench.record(write);

    let copied = rate("copy", &mut || copy(std::hint::black_box(&mut target), &source, threads))?;
    expect(bench, "the host's copy", &target, 1)?;
    bench.record(copied);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_has_a_thread_of_its_own() {
        let threads = in_threads(vec![(); 5], |()| std::thread::current().id());
        assert_eq!(threads.into_iter().collect::<std::collections::HashSet<_>>().len(), 5);
    }

    #[test]
    fn any_number_of_threads_copies_every_byte_and_no_more() {
        let from = array(70_004, 3).unwrap();
        for threads in 1..=32 {
            let mut to = vec![0; from.len() + 4];
            copy(&mut to, &from, threads);
            assert!(to[..from.len()] == from[..] && to[from.len()..] == [0; 4], "{threads}");
        }
    }
}
