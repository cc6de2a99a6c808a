//! Commands at the offsets and sizes that only a large buffer has, where 31 or 32 bits run out.

use super::pattern::{Contents, Painter, whole_blocks, windows};
use super::proof::{Extra, Try, case, prove};
use clproof_harness::cl::{Buffer, RectSide, Wait};
use clproof_harness::{Check, Failure, Kind, Level, Need, Test, TestContext};
use opencl_sys::{CL_MAP_FAILURE, CL_MAP_READ, CL_MAP_WRITE};
use rand::RngExt;
use std::ops::Range;

/// A power of two, so that a far offset is a row and a slice of a rectangle.
const ROW: usize = 1 << 10;

const FILL: &str = "clEnqueueFillBuffer: all `size` bytes are filled";

pub fn tests() -> Vec<Test> {
    let rule = |clause| format!("OpenCL API, {clause}; offsets and sizes are size_t, with all its bits");
    let tests = [
        // Some drivers hang from 2^31 bytes on, and must still be tried below that.
        Test::new("far::large_fill", rule(FILL), |cx| fill(cx, (1 << 30) + 12)).needs(Need::Version(1, 2)),
        Test::new("far::whole_fill", rule(FILL), |cx| fill(cx, u64::MAX)).needs(Need::Version(1, 2)),
        Test::new("far::whole_copy", rule("clEnqueueCopyBuffer: all `size` bytes are copied"), whole_copy),
        Test::new(
            "far::whole_transfer",
            rule("clEnqueueReadBuffer and clEnqueueWriteBuffer: all `size` bytes are moved"),
            whole_transfer,
        )
        .level(Level::Full),
        // Last, since a stray access here costs the worker.
        Test::new("far::offsets", rule("Buffer Objects: each command acts at the offset given"), offsets),
        Test::new(
            "far::fill_offsets",
            rule("clEnqueueFillBuffer: the region starts at `offset`"),
            fill_offsets,
        )
        .needs(Need::Version(1, 2)),
    ];
    tests.map(|test| test.needs(Need::Compiler).needs(Need::Version(1, 1)).alone()).into()
}

/// A large buffer that holds the pattern, and a small one to pass bytes through.
struct Scene<'a> {
    cx: &'a TestContext<'a>,
    painter: &'a Painter<'a>,
    large: &'a Buffer,
    small: &'a Buffer,
}

/// Moves one window's bytes out of the large buffer, or into it.
type Load = fn(&Scene, usize, &mut [u8]) -> Try;
type Store = fn(&Scene, usize, &[u8]) -> Try;

const NEAR: RectSide = RectSide { origin: [0; 3], row_pitch: 0, slice_pitch: 0 };

const LOADS: [(&str, Load); 5] = [
    ("clEnqueueReadBufferRect", |s, at, into| {
        let region = [into.len(), 1, 1];
        Ok(s.cx.queue().read_rect(s.large, s.side(at), into, NEAR, region)?)
    }),
    ("clEnqueueCopyBuffer from", |s, at, into| {
        s.cx.queue().copy(s.large, at, s.small, 0, into.len())?;
        Ok(s.cx.queue().read(s.small, 0, into)?)
    }),
    ("clEnqueueCopyBufferRect from", |s, at, into| {
        s.cx.queue().copy_rect(s.large, s.side(at), s.small, NEAR, [into.len(), 1, 1])?;
        Ok(s.cx.queue().read(s.small, 0, into)?)
    }),
    ("a read of a sub-buffer over", |s, at, into| {
        let (part, offset) = s.part(at, into.len())?;
        Ok(s.cx.queue().read(&part, offset, into)?)
    }),
    ("clEnqueueMapBuffer for reading", |s, at, into| {
        into.copy_from_slice(&s.map(CL_MAP_READ, at, into.len())?.read());
        Ok(())
    }),
];

const STORES: [(&str, Store); 6] = [
    ("clEnqueueWriteBuffer", |s, at, bytes| Ok(s.cx.queue().write(s.large, at, bytes)?)),
    ("clEnqueueWriteBufferRect", |s, at, bytes| {
        Ok(s.cx.queue().write_rect(bytes, NEAR, s.large, s.side(at), [bytes.len(), 1, 1])?)
    }),
    ("clEnqueueCopyBuffer to", |s, at, bytes| {
        s.cx.queue().write(s.small, 0, bytes)?;
        Ok(s.cx.queue().copy(s.small, 0, s.large, at, bytes.len())?)
    }),
    ("clEnqueueCopyBufferRect to", |s, at, bytes| {
        s.cx.queue().write(s.small, 0, bytes)?;
        Ok(s.cx.queue().copy_rect(s.small, NEAR, s.large, s.side(at), [bytes.len(), 1, 1])?)
    }),
    ("a kernel on a sub-buffer over", |s, at, bytes| {
        let (part, offset) = s.part(at, bytes.len())?;
        s.cx.queue().write(s.small, 0, &bytes.iter().map(|byte| !byte).collect::<Vec<_>>())?;
        Ok(crate::support::memory_kernels::invert(
            s.cx,
            s.cx.queue(),
            (s.small, 0),
            (&part, offset),
            bytes.len(),
            false,
        )?)
    }),
    ("clEnqueueMapBuffer for writing", |s, at, bytes| {
        let mut mapping = s.map(CL_MAP_WRITE, at, bytes.len())?;
        mapping.write(0, bytes);
        Ok(mapping.unmap()?)
    }),
];

impl Scene<'_> {
    /// The offset as bytes, rows and slices, so that the driver must multiply and add to find it.
    /// Whether a last row or slice may be cut short has a test of its own, so none is here.
    fn side(&self, offset: usize) -> RectSide {
        if offset + ROW * ROW > self.large.size() {
            return RectSide { origin: [offset, 0, 0], ..NEAR };
        }
        RectSide {
            origin: [offset % ROW, offset / ROW % ROW, offset / ROW / ROW],
            row_pitch: ROW,
            slice_pitch: ROW * ROW,
        }
    }

    /// A sub-buffer that holds the bytes, and where they start in it.
    fn part(&self, at: usize, size: usize) -> Try<(Buffer, usize)> {
        let offset = at % self.cx.device().base_alignment()?;
        Ok((self.large.sub_buffer(0, at - offset, offset + size)?, offset))
    }

    fn map(&self, flags: u64, at: usize, size: usize) -> Try<clproof_harness::cl::Mapping<'_>> {
        self.cx.queue().map(self.large, flags, at, size).map_err(|error| match error.code {
            // As legal as running out of memory.
            CL_MAP_FAILURE => super::proof::Trouble::OutOfMemory(error),
            _ => error.into(),
        })
    }

    /// Checks with a kernel that a store reached its blocks, and puts the pattern back.
    fn settle(&self, blocks: Range<usize>, stored: Contents, key: u32) -> Try {
        let verified = self.painter.verify(self.large, blocks.clone(), stored);
        self.painter.write(self.large, blocks, key).and(verified)
    }
}

/// Runs `visit` on each window of a buffer of the largest size, from the lowest up, and then checks
/// that nothing landed elsewhere. `visit` gets the window and the key of the buffer's pattern.
fn each_window(cx: &TestContext, visit: impl Fn(&Scene, Range<usize>, u32) -> Try) -> Check {
    let (painter, small, key) = (Painter::new(cx, cx.queue(), false)?, cx.buffer(0, ROW)?, cx.rng().random());
    prove(cx, cx.device().max_alloc_size(cx.memory_divisor())?, Extra::default(), |size| {
        let large = cx.buffer(0, size)?;
        painter.write(&large, 0..size, key)?;
        let scene = Scene { cx, painter: &painter, large: &large, small: &small };
        let mut windows = windows(size);
        windows.sort_by_key(|window| window.start);
        for window in windows {
            // A row of a rectangle must not pass its pitch, so a window is cut at its power of two.
            let cut = window.start.next_multiple_of(ROW).min(window.end);
            [window.start..cut, cut..window.end]
                .into_iter()
                .filter(|half| !half.is_empty())
                .try_for_each(|half| visit(&scene, half, key))?;
        }
        // A store that went astray has been reported, and would only be found again.
        if cx.has_failed() {
            Ok(())
        } else {
            painter.check("after all commands, the whole buffer", &large, Contents::Pattern(key))
        }
    })
}

fn offsets(cx: &TestContext) -> Check {
    each_window(cx, |scene, window, key| {
        let manner = |name: &str, offset| match name.contains("Rect") {
            true => format!(" as origin {:?}", scene.side(offset).origin),
            false => String::new(),
        };
        for (name, load) in LOADS {
            case(cx, format_args!("{name} the bytes {window:?}{}", manner(name, window.start)), || {
                let mut bytes = vec![0xa5; window.len()];
                load(scene, window.start, &mut bytes)?;
                Ok(cx.expect_bytes("", &Contents::Pattern(key).bytes(window.clone()), &bytes)?)
            })?;
        }
        let blocks = whole_blocks(scene.large, window);
        for (other, (name, store)) in (1..).map(|turn| Contents::Pattern(key ^ turn)).zip(STORES) {
            case(cx, format_args!("{name} the bytes {blocks:?}{}", manner(name, blocks.start)), || {
                store(scene, blocks.start, &other.bytes(blocks.clone()))?;
                scene.settle(blocks.clone(), other, key)
            })?;
        }
        Ok(())
    })
}

fn fill_offsets(cx: &TestContext) -> Check {
    each_window(cx, |scene, window, key| {
        let blocks = whole_blocks(scene.large, window);
        for (pattern, word) in [(&[0x5c][..], 0x5c5c_5c5c), (&[1, 2, 3, 4], 0x0403_0201)] {
            if blocks.len().is_multiple_of(pattern.len()) && !cx.has_failed() {
                case(
                    cx,
                    format_args!("a fill of the bytes {blocks:?} with the pattern {pattern:02x?}"),
                    || {
                        cx.queue().fill(scene.large, pattern, blocks.start, blocks.len())?;
                        scene.settle(blocks.clone(), Contents::Filled(word), key)
                    },
                )?;
            }
        }
        Ok(())
    })
}

fn fill(cx: &TestContext, most: u64) -> Check {
    let (painter, key) =
        (Painter::new(cx, cx.queue().waiting(Wait::Event), false)?, cx.rng().random::<u32>());
    prove(cx, cx.device().max_alloc_size(cx.memory_divisor())?.min(most), Extra::default(), |size| {
        let buffer = cx.buffer(0, size / 4 * 4)?;
        painter.write(&buffer, 0..buffer.size(), key)?;
        let word = key | 0x0101_0101;
        // Exactly 2^31 bytes is a case of its own: as a signed word, that size is negative.
        let fills = [
            (&[0][..], 0, buffer.size().min(1 << 31)),
            (&word.to_le_bytes(), word, buffer.size()),
            (&[0], 0, buffer.size()),
        ];
        for (pattern, word, size) in fills {
            case(cx, format_args!("a fill of {size} bytes with the pattern {pattern:02x?}"), || {
                painter.queue.fill(&buffer, pattern, 0, size)?;
                painter.verify(&buffer, 0..size, Contents::Filled(word))
            })?;
        }
        painter.look(&buffer, Contents::Filled(0))
    })
}

fn whole_copy(cx: &TestContext) -> Check {
    let (painter, key) = (Painter::new(cx, cx.queue(), false)?, cx.rng().random::<u32>());
    let (device, divisor) = (cx.device(), cx.memory_divisor());
    let wanted = device.max_alloc_size(divisor)?.min(device.global_mem_size(divisor)? / 2);
    prove(cx, wanted, Extra { buffers: 1, ..Extra::default() }, |size| {
        let (source, target) = (cx.buffer(0, size)?, cx.buffer(0, size)?);
        painter.write(&source, 0..size, key)?;
        cx.queue().copy(&source, 0, &target, 0, size)?;
        painter.check("the copy", &target, Contents::Pattern(key))
    })
}

fn whole_transfer(cx: &TestContext) -> Check {
    const PIECE: usize = 256 << 20;
    let (painter, key) = (Painter::new(cx, cx.queue(), false)?, cx.rng().random::<u32>());
    prove(
        cx,
        cx.device().max_alloc_size(cx.memory_divisor())?,
        Extra { host_copies: 1, ..Extra::default() },
        |size| {
            let (buffer, mut bytes) = (cx.buffer(0, size)?, Contents::Pattern(key).bytes(0..size));
            cx.queue().write(&buffer, 0, &bytes)?;
            painter.check("after one clEnqueueWriteBuffer", &buffer, Contents::Pattern(key))?;
            painter.write(&buffer, 0..size, !key)?;
            cx.queue().read(&buffer, 0, &mut bytes)?;
            let wrong = (0..).step_by(PIECE).zip(bytes.chunks(PIECE)).find_map(|(start, piece)| {
                let right = Contents::Pattern(!key).bytes(start..start + piece.len());
                let mut mebibytes = piece.chunks(1 << 20).zip(right.chunks(1 << 20));
                Some(start + (mebibytes.position(|(found, right)| found != right)? << 20))
            });
            Ok(cx.ensure(wrong.is_none(), || {
                let start = wrong.unwrap_or_default();
                Failure::new(Kind::WrongData, "the pattern", format!("other bytes in the MiB from {start}"))
                    .input("one clEnqueueReadBuffer")
            })?)
        },
    )
}
