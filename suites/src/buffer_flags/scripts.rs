//! The valid commands that every flag set is put through, at odd sizes and offsets.

use clproof_reference::buffers::{MapFlags, Object, Op, Side};

/// The object under test, a plain buffer to move bytes to and from, and the size of both.
#[derive(Clone, Copy)]
pub struct Pair {
    pub subject: Object,
    pub other: Object,
    pub size: usize,
}

pub type Script = fn(Pair) -> Vec<Op>;

/// Offsets and sizes: inside, each end, all, all but each end, and aligned.
fn spans(size: usize) -> [(usize, usize); 8] {
    [(13, 251), (0, 1), (size - 1, 1), (0, size), (1, size - 2), (128, 256), (size - 67, 67), (4, 6)]
}

const fn side(origin: [usize; 3], pitches: [usize; 2]) -> Side {
    Side { origin, pitches }
}

/// The subject's side, the other side and the region.
fn rectangles(size: usize) -> [(Side, Side, [usize; 3]); 8] {
    let packed = Side::default();
    [
        (side([3, 2, 1], [17, 119]), side([1, 3, 2], [11, 88]), [7, 4, 3]),
        (packed, packed, [5, 3, 2]),
        (side([2, 1, 1], [0, 0]), side([4, 2, 1], [0, 0]), [9, 3, 4]),
        (side([5, 1, 0], [23, 0]), side([0, 0, 1], [0, 65]), [13, 4, 2]),
        (side([0, 0, 1], [0, 65]), side([5, 1, 0], [23, 0]), [13, 4, 2]),
        (side([16, 1, 0], [64, 0]), side([0, 0, 0], [32, 0]), [32, 8, 1]),
        (side([6, 3, 0], [31, 0]), side([0, 0, 0], [3, 0]), [1, 10, 1]),
        (side([size - 301, 0, 0], [0, 0]), side([2, 0, 0], [0, 0]), [301, 1, 1]),
    ]
}

pub fn reads(pair: Pair) -> Vec<Op> {
    spans(pair.size).map(|(offset, size)| Op::Read { at: (pair.subject, offset), size }).into()
}

pub fn writes(pair: Pair) -> Vec<Op> {
    spans(pair.size).map(|(offset, size)| Op::Write { at: (pair.subject, offset), size }).into()
}

pub fn rect_reads(pair: Pair) -> Vec<Op> {
    rectangles(pair.size)
        .map(|(own, host, region)| Op::ReadRect { at: (pair.subject, own), host, region })
        .into()
}

pub fn rect_writes(pair: Pair) -> Vec<Op> {
    rectangles(pair.size)
        .map(|(own, host, region)| Op::WriteRect { at: (pair.subject, own), host, region })
        .into()
}

/// The two ends of a move: into the subject, and out of it. The other end lies elsewhere, so that
/// the second does not bring back what the first stored.
fn both_ways(
    Pair { subject, other, size: whole }: Pair,
) -> impl Iterator<Item = ((Object, usize), (Object, usize), usize)> {
    spans(whole).into_iter().flat_map(move |(offset, size)| {
        let (own, room) = ((subject, offset), whole - size);
        [(own, (other, room / 3), size), ((other, room - room / 5), own, size)]
    })
}

pub fn copies(pair: Pair) -> Vec<Op> {
    let within = [(1, 102, 101), (407, 300, 107)]
        .map(|(from, to, size)| ((pair.subject, from), (pair.subject, to), size));
    fresh(pair, both_ways(pair).chain(within).map(|(at, to, size)| Op::Copy { at, to, size }))
}

pub fn kernels(pair: Pair) -> Vec<Op> {
    let in_place = ((pair.subject, 5), (pair.subject, 5), 777);
    let global =
        both_ways(pair).chain([in_place]).map(|(at, to, size)| Op::Kernel { at, to, size, constant: false });
    global
        .chain([Op::Kernel { at: (pair.subject, 9), to: (pair.other, 2), size: 333, constant: true }])
        .collect()
}

/// Gives the other buffer new bytes before each copy from it, so that a copy that does nothing shows.
fn fresh(pair: Pair, ops: impl Iterator<Item = Op>) -> Vec<Op> {
    let refill = |op| {
        matches!(op, Op::Copy { at, size, .. } if at.0 == pair.other && size + 2 >= pair.size)
            .then_some(Op::Write { at: (pair.other, 0), size: pair.size })
    };
    ops.flat_map(|op| refill(op).into_iter().chain([op])).collect()
}

pub fn rect_copies(Pair { subject, other, size }: Pair) -> Vec<Op> {
    let shifted = |side: Side| Side { origin: [side.origin[0] + 19, side.origin[1], side.origin[2]], ..side };
    let across = rectangles(size).into_iter().flat_map(|(own, far, region)| {
        [
            Op::CopyRect { at: (subject, own), to: (other, far), region },
            Op::CopyRect { at: (other, shifted(far)), to: (subject, own), region },
        ]
    });
    // Side by side in one buffer: their rows interleave, and share no byte.
    let block = |x| (subject, side([x, 1, 0], [20, 100]));
    across.chain([Op::CopyRect { at: block(1), to: block(9), region: [8, 4, 2] }]).collect()
}

pub fn fills(Pair { subject, size, .. }: Pair) -> Vec<Op> {
    let fill = |offset, size, pattern| Op::Fill { at: (subject, offset), size, pattern };
    let each_pattern = (0..8).map(|power| 1 << power).flat_map(|pattern| {
        [fill(3 * pattern, 5 * pattern, pattern), fill(size / pattern * pattern - pattern, pattern, pattern)]
    });
    each_pattern.chain([fill(0, size, 1), fill(0, size / 4 * 4, 4)]).collect()
}

pub fn maps(pair: Pair) -> Vec<Op> {
    let kinds = [
        MapFlags::READ,
        MapFlags::WRITE,
        MapFlags::READ | MapFlags::WRITE,
        MapFlags::WRITE_INVALIDATE_REGION,
    ];
    let spans = spans(pair.size).into_iter().take(5);
    spans
        .flat_map(|(offset, size)| kinds.map(|flags| Op::Map { at: (pair.subject, offset), size, flags }))
        .collect()
}

/// Each migration follows a change that only the device, or only the host, has seen.
pub fn migrations(Pair { subject, other, size }: Pair) -> Vec<Op> {
    let changes = [
        Op::Copy { at: (other, 7), to: (subject, size - 99), size: 99 },
        Op::Map { at: (subject, 3), size: 50, flags: MapFlags::WRITE },
    ];
    let moves = [true, true, false, false].map(|to_host| Op::Migrate { object: subject, to_host });
    moves.into_iter().chain(changes.into_iter().flat_map(|change| [change, moves[0], moves[2]])).collect()
}

/// One command of each kind that stores into the subject's bytes `from..from + 96`.
pub fn writers(Pair { subject, other, .. }: Pair, from: usize, turn: usize) -> Vec<Op> {
    let (at, size, region) = ((subject, from), 96, [8, 4, 3]);
    let (rect, source) = ((subject, side([from, 0, 0], [0, 0])), 200 + 7 * turn);
    vec![
        Op::Write { at, size },
        Op::WriteRect { at: rect, host: Side::default(), region },
        Op::Copy { at: (other, source), to: at, size },
        Op::CopyRect { at: (other, side([source + 1, 0, 0], [0, 0])), to: rect, region },
        Op::Fill { at, size, pattern: 1 },
        Op::Map { at, size, flags: MapFlags::WRITE },
        Op::Map { at, size, flags: MapFlags::WRITE_INVALIDATE_REGION },
        Op::Kernel { at: (other, source), to: at, size, constant: false },
    ]
}

/// One command of each kind that loads the subject's bytes `from..from + 96`; some store them in the other buffer.
pub fn readers(Pair { subject, other, .. }: Pair, from: usize) -> Vec<Op> {
    let (at, size, region) = ((subject, from), 96, [8, 4, 3]);
    let rect = (subject, side([from, 0, 0], [0, 0]));
    vec![
        Op::Read { at, size },
        Op::ReadRect { at: rect, host: Side::default(), region },
        Op::Copy { at, to: (other, 1), size },
        Op::CopyRect { at: rect, to: (other, side([2, 0, 0], [0, 0])), region },
        Op::Map { at, size, flags: MapFlags::READ },
        Op::Kernel { at, to: (other, 3), size, constant: false },
        Op::Kernel { at, to: (other, 4), size, constant: true },
    ]
}
