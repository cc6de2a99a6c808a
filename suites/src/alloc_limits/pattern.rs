//! Writing and verifying the address pattern on the device, and looking at it from the host.

use super::proof::Try;
use crate::support::memory_kernels::kernel;
use clproof_harness::cl::{Arg, Buffer, CallError, Kernel, Query, Queue};
use clproof_harness::{Failure, Kind, Stop, TestContext};
use clproof_reference::address_pattern;
use opencl_sys::{CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_MAX_COMPUTE_UNITS};
use std::ops::Range;

const BLOCK: usize = 16;
/// The most bytes in one launch, to stay well inside a display watchdog.
const SLICE: usize = 1 << 30;

/// What a range must hold.
#[derive(Clone, Copy)]
pub enum Contents {
    /// The address pattern with this key.
    Pattern(u32),
    /// This word, little-endian, over and over.
    Filled(u32),
}

impl Contents {
    pub fn bytes(self, range: Range<usize>) -> Vec<u8> {
        match self {
            Self::Pattern(key) => address_pattern::bytes(key, range.start as u64..range.end as u64),
            Self::Filled(word) => range.map(|at| word.to_le_bytes()[at % 4]).collect(),
        }
    }
}

/// Both ends of a buffer, and the bytes around each power of two in it. All have odd edges.
pub fn windows(size: usize) -> Vec<Range<usize>> {
    let around = (12..usize::BITS - 1)
        .map(|power| 1usize << power)
        .take_while(|&edge| edge < size)
        .map(|edge| edge - 131..size.min(edge + 129));
    [0..size.min(257), size.saturating_sub(259)..size].into_iter().chain(around).collect()
}

/// The pattern kernels, and the shape of their launches on this device.
pub struct Painter<'a> {
    cx: &'a TestContext<'a>,
    pub queue: Queue<'a>,
    writer: (Kernel, usize),
    verifier: (Kernel, usize),
    reports: Buffer,
    most_items: usize,
    /// Blocks in a row for one work-item: a processor wants long runs, and a GPU neighbours side by side.
    run: usize,
}

impl<'a> Painter<'a> {
    /// With `constant`, the verifying kernel loads through a `constant` pointer.
    pub fn new(cx: &'a TestContext<'a>, queue: Queue<'a>, constant: bool) -> Result<Self, CallError> {
        let (cpu, units) = (cx.device().is_cpu()?, cx.device().scalar::<u32>(CL_DEVICE_MAX_COMPUTE_UNITS)?);
        let most_items = (units as usize).clamp(1, 128) * 512;
        let verifier = kernel(cx, if constant { "verify_constant" } else { "verify_global" })?;
        let reports = cx.buffer(0, (most_items + verifier.1) * BLOCK)?;
        Ok(Self {
            cx,
            queue,
            writer: kernel(cx, "write_pattern")?,
            verifier,
            reports,
            most_items,
            run: if cpu { 256 } else { 1 },
        })
    }

    /// The launches that cover a range that starts at a block: each one's bytes, its arguments and its work-items.
    fn launches<'b>(
        &self,
        buffer: &'b Buffer,
        range: Range<usize>,
        group: usize,
    ) -> impl Iterator<Item = (Range<usize>, Vec<Arg<'b>>, usize)> {
        assert!(range.start.is_multiple_of(BLOCK));
        // Some compilers cap the turns of a loop, so no work-item gets more than 2^14 blocks.
        let (run, most_items) = (self.run, self.most_items);
        let slice = SLICE.min((most_items * BLOCK) << 14);
        range.clone().step_by(slice).map(move |start| {
            let (first, length) = ((start / BLOCK) as u64, slice.min(range.end - start));
            let span = [first as u32, (first >> 32) as u32, (length / BLOCK) as u32, (length % BLOCK) as u32];
            let items = (length / BLOCK / run.max(16)).clamp(1, most_items).next_multiple_of(group);
            (start..start + length, vec![buffer.into(), Arg::value(span), Arg::value(run as u32)], items)
        })
    }

    /// Has a kernel write the pattern over the blocks that hold a range.
    pub fn write(&self, buffer: &Buffer, range: Range<usize>, key: u32) -> Try {
        let (kernel, group) = &self.writer;
        for (_, mut args, items) in self.launches(buffer, whole_blocks(buffer, range), *group) {
            args.push(Arg::value(key));
            self.cx.queue().launch(kernel, &args, &[items], Some(&[*group]))?;
        }
        Ok(())
    }

    /// Has a kernel check every byte of the blocks that hold a range, and checks that it saw them all.
    pub fn verify(&self, buffer: &Buffer, range: Range<usize>, contents: Contents) -> Try {
        let (kernel, group) = &self.verifier;
        let (key, filled) = match contents {
            Contents::Pattern(key) => (key, 0u32),
            Contents::Filled(word) => (word, 1),
        };
        let little = self.cx.device().scalar::<u32>(CL_DEVICE_ENDIAN_LITTLE)? != 0;
        for (slice, mut args, items) in self.launches(buffer, whole_blocks(buffer, range), *group) {
            let mut reports = vec![[0u32; 4]; items];
            self.queue.write(&self.reports, 0, bytemuck::cast_slice(&reports))?;
            args.extend([Arg::value(key), Arg::value(filled), (&self.reports).into()]);
            self.queue.launch(kernel, &args, &[items], Some(&[*group]))?;
            self.queue.read(&self.reports, 0, bytemuck::cast_slice_mut(&mut reports))?;
            let column = |at: usize| {
                reports.iter().map(move |report| if little { u32::from_le(report[at]) } else { u32::from_be(report[at]) } as usize)
            };
            let (seen, wrong) = (column(0).sum::<usize>(), column(1).sum::<usize>());
            let input = format!("a kernel's check of the bytes {slice:?}");
            self.cx.ensure(seen == slice.len(), || {
                Failure::new(Kind::WrongData, format!("{} bytes looked at", slice.len()), seen).input(&input)
            })?;
            self.cx.ensure(wrong == 0, || {
                let first = slice.start + column(2).min().unwrap_or(0) * BLOCK;
                self.mismatch(buffer, first, wrong, contents).input(&input)
            })?;
        }
        Ok(())
    }

    fn mismatch(&self, buffer: &Buffer, first: usize, wrong: usize, contents: Contents) -> Failure {
        let block = first.min(buffer.size())..buffer.size().min(first + BLOCK);
        let mut bytes = vec![0; block.len()];
        let found = self
            .queue
            .read(buffer, block.start, &mut bytes)
            .map_or_else(|error| error.to_string(), |()| hex(&bytes));
        let expected = format!("{} at byte {first}", hex(&contents.bytes(block)));
        Failure::new(
            Kind::WrongData,
            expected,
            format!("{wrong} wrong blocks of 16 bytes, of which the host reads the first as {found}"),
        )
    }

    /// Reads every window from the host.
    pub fn look(&self, buffer: &Buffer, contents: Contents) -> Try {
        for window in windows(buffer.size()) {
            let mut bytes = vec![0xa5; window.len()];
            self.queue.read(buffer, window.start, &mut bytes)?;
            self.cx.expect_bytes(
                format_args!("clEnqueueReadBuffer of the bytes {window:?}"),
                &contents.bytes(window.clone()),
                &bytes,
            )?;
        }
        Ok(())
    }

    /// Checks the windows from the host, and every byte on the device.
    pub fn check(&self, name: impl std::fmt::Display, buffer: &Buffer, contents: Contents) -> Try {
        self.look(buffer, contents).and_then(|()| self.verify(buffer, 0..buffer.size(), contents)).map_err(
            |trouble| match trouble {
                super::proof::Trouble::Stop(Stop::Fail(failure)) => Stop::from(failure.input(name)).into(),
                other => other,
            },
        )
    }
}

/// A range widened to whole blocks, as far as the buffer goes.
pub fn whole_blocks(buffer: &Buffer, range: Range<usize>) -> Range<usize> {
    range.start / BLOCK * BLOCK..range.end.next_multiple_of(BLOCK).min(buffer.size())
}

fn hex(bytes: &[u8]) -> String {
    format!("{bytes:02x?}").replace(',', "")
}

#[cfg(test)]
mod tests {
    use super::windows;

    #[test]
    fn windows_cover_both_ends_and_straddle_each_power_of_two() {
        for size in [1, 300, 4097, (1 << 32) + 1, 10 << 30] {
            let windows = windows(size);
            let covered = |at| windows.iter().any(|window| window.contains(&at));
            assert!(
                covered(0)
                    && covered(size - 1)
                    && windows.iter().all(|window| !window.is_empty() && window.end <= size)
            );
            assert!((12..40).map(|power| 1 << power).filter(|&edge| edge < size).all(|edge| covered(
                edge - 1
            ) && covered(
                edge
            )));
        }
    }
}
