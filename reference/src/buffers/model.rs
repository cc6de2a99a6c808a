//! A shadow of some buffers: it rules on each command, and carries out the valid ones.

use super::Refusal::{CopyOverlap, InvalidOperation, InvalidValue};
use super::{MapFlags, MemFlags, Object, Op, Ruling, Side};
use std::ops::Range;

#[derive(Debug, Clone)]
struct View {
    /// The buffer that owns the bytes: itself, or a sub-buffer's parent.
    root: Object,
    range: Range<usize>,
    flags: MemFlags,
}

/// Buffers and sub-buffers, with the bytes that each must hold.
#[derive(Debug, Clone, Default)]
pub struct Model {
    views: Vec<View>,
    /// Empty for a sub-buffer.
    stores: Vec<Vec<u8>>,
}

fn intersect(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// A run of bytes as a rectangle, so that one piece of code moves both.
fn line((object, offset): (Object, usize)) -> (Object, Side) {
    (object, Side { origin: [offset, 0, 0], pitches: [0, 0] })
}

impl Model {
    /// Adds a buffer with these contents.
    pub fn buffer(&mut self, flags: MemFlags, bytes: Vec<u8>) -> Object {
        let root = Object(self.views.len());
        self.views.push(View { root, range: 0..bytes.len(), flags });
        self.stores.push(bytes);
        root
    }

    /// Adds a sub-buffer, made with the flags `asked`.
    pub fn sub_buffer(&mut self, parent: Object, asked: MemFlags, range: Range<usize>) -> Object {
        assert!(self.root(parent) == parent && range.end <= self.size(parent));
        self.views.push(View { root: parent, range, flags: self.flags(parent).inherited_by(asked) });
        self.stores.push(Vec::new());
        Object(self.views.len() - 1)
    }

    /// Every object, in order of creation.
    pub fn objects(&self) -> impl Iterator<Item = Object> + use<> {
        (0..self.views.len()).map(Object)
    }

    /// Its flags, with those that it inherits.
    pub fn flags(&self, object: Object) -> MemFlags {
        self.views[object.0].flags
    }

    /// A sub-buffer's parent; a buffer itself.
    pub fn root(&self, object: Object) -> Object {
        self.views[object.0].root
    }

    /// Where it starts in its root.
    pub fn origin(&self, object: Object) -> usize {
        self.views[object.0].range.start
    }

    /// Its size in bytes.
    pub fn size(&self, object: Object) -> usize {
        self.views[object.0].range.len()
    }

    /// What it must hold.
    pub fn bytes(&self, object: Object) -> &[u8] {
        let view = &self.views[object.0];
        &self.stores[view.root.0][view.range.clone()]
    }

    /// What the specification says of a command.
    pub fn rule(&self, op: &Op) -> Ruling {
        let outside = |(object, side): (Object, Side), region| {
            !side.suits(region) || side.end(region) > self.size(object)
        };
        let span = |at, size| outside(line(at), [size, 1, 1]);
        let (reads, writes) =
            (|object| self.flags(object).host_reads(), |object| self.flags(object).host_writes());
        let host_side =
            |invalid, allowed: bool| Ruling::unless([(invalid, InvalidValue), (!allowed, InvalidOperation)]);
        match *op {
            // An error in some versions, and valid in others.
            Op::Read { size: 0, .. }
            | Op::Write { size: 0, .. }
            | Op::Copy { size: 0, .. }
            | Op::Fill { size: 0, .. } => Ruling::Undefined,
            Op::Read { at, size } => host_side(span(at, size), reads(at.0)),
            Op::Write { at, size } => host_side(span(at, size), writes(at.0)),
            Op::ReadRect { at, host, region } => {
                host_side(outside(at, region) || !host.suits(region), reads(at.0))
            }
            Op::WriteRect { at, host, region } => {
                host_side(outside(at, region) || !host.suits(region), writes(at.0))
            }
            Op::Copy { at, to, size } => {
                self.copy(line(at), line(to), [size, 1, 1], span(at, size) || span(to, size))
            }
            Op::CopyRect { at, to, region } => {
                let unequal =
                    at.0 == to.0 && at.1.effective_pitches(region) != to.1.effective_pitches(region);
                self.copy(at, to, region, outside(at, region) || outside(to, region) || unequal)
            }
            Op::Fill { at, size, pattern } => {
                let fits = pattern.is_power_of_two()
                    && pattern <= 128
                    && at.1.is_multiple_of(pattern)
                    && size.is_multiple_of(pattern);
                Ruling::unless([(span(at, size) || !fits, InvalidValue)])
            }
            Op::Map { flags, .. } if flags.is_empty() => Ruling::Undefined,
            Op::Map { at, size, flags } => {
                let clash = flags.contains(MapFlags::WRITE_INVALIDATE_REGION)
                    && flags != MapFlags::WRITE_INVALIDATE_REGION;
                let allowed = (reads(at.0) || !flags.contains(MapFlags::READ))
                    && (writes(at.0)
                        || !flags.intersects(MapFlags::WRITE | MapFlags::WRITE_INVALIDATE_REGION));
                host_side(span(at, size) || clash || !MapFlags::all().contains(flags), allowed)
            }
            Op::Migrate { .. } => Ruling::Valid,
            Op::Kernel { at, to, size, constant } => {
                let allowed = self.flags(at.0).kernel_reads() && self.flags(to.0).kernel_writes();
                // In place, each work-item has its own byte; any other sharing would be a race.
                let apart = self.root(at.0) != self.root(to.0) || (at == to && !constant);
                if allowed && apart && !span(at, size) && !span(to, size) {
                    Ruling::Valid
                } else {
                    Ruling::Undefined
                }
            }
        }
    }

    fn copy(&self, at: (Object, Side), to: (Object, Side), region: [usize; 3], invalid: bool) -> Ruling {
        let related = self.root(at.0) == self.root(to.0);
        let parent_and_child =
            related && at.0 != to.0 && (self.root(at.0) == at.0 || self.root(to.0) == to.0);
        if parent_and_child {
            return Ruling::Undefined;
        } else if invalid {
            // Whether ill-formed regions overlap is anyone's guess.
            return Ruling::unless([(true, InvalidValue), (related, CopyOverlap)]);
        }
        let overlap = related
            && self.rows(at, region).any(|one| self.rows(to, region).any(|other| intersect(&one, &other)));
        // "Sub-buffers ... and they overlap" may mean the regions or the sub-buffers.
        let siblings_overlap =
            related && at.0 != to.0 && intersect(&self.views[at.0.0].range, &self.views[to.0.0].range);
        if siblings_overlap && !overlap {
            Ruling::Undefined
        } else {
            Ruling::unless([(overlap, CopyOverlap)])
        }
    }

    /// Carries out a valid command. `host` is its host memory, of [`Op::host_size`] bytes.
    pub fn apply(&mut self, op: &Op, host: &mut [u8]) {
        debug_assert_eq!(self.rule(op), Ruling::Valid, "{op}");
        match *op {
            Op::Read { at, size } => host.copy_from_slice(&self.gather(line(at), [size, 1, 1])),
            Op::Write { at, size } => self.scatter(line(at), [size, 1, 1], host),
            Op::ReadRect { at, host: side, region } => {
                let bytes = self.gather(at, region);
                side.rows(region)
                    .zip(bytes.chunks(region[0]))
                    .for_each(|(row, bytes)| host[row].copy_from_slice(bytes));
            }
            Op::WriteRect { at, host: side, region } => {
                self.scatter(
                    at,
                    region,
                    &side.rows(region).map(|row| &host[row]).collect::<Vec<_>>().concat(),
                );
            }
            Op::Copy { at, to, size } => {
                self.scatter(line(to), [size, 1, 1], &self.gather(line(at), [size, 1, 1]))
            }
            Op::CopyRect { at, to, region } => self.scatter(to, region, &self.gather(at, region)),
            Op::Fill { at, size, pattern } => {
                self.scatter(line(at), [size, 1, 1], &host.repeat(size / pattern))
            }
            Op::Map { .. } if host.is_empty() => {}
            Op::Map { at, size, .. } => {
                self.scatter(line((at.0, at.1 + size - host.len())), [host.len(), 1, 1], host)
            }
            Op::Migrate { .. } => {}
            Op::Kernel { at, to, size, .. } => {
                let bytes: Vec<u8> = self.gather(line(at), [size, 1, 1]).iter().map(|byte| !byte).collect();
                self.scatter(line(to), [size, 1, 1], &bytes);
            }
        }
    }

    /// A rectangle's rows, as places in the root.
    fn rows(
        &self,
        (object, side): (Object, Side),
        region: [usize; 3],
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let origin = self.origin(object);
        side.rows(region).map(move |row| origin + row.start..origin + row.end)
    }

    fn gather(&self, at: (Object, Side), region: [usize; 3]) -> Vec<u8> {
        let store = &self.stores[self.root(at.0).0];
        self.rows(at, region).map(|row| &store[row]).collect::<Vec<_>>().concat()
    }

    fn scatter(&mut self, to: (Object, Side), region: [usize; 3], bytes: &[u8]) {
        let root = self.root(to.0);
        for (row, bytes) in self.rows(to, region).zip(bytes.chunks(region[0])) {
            self.stores[root.0][row].copy_from_slice(bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const A: Object = Object(0);
    const B: Object = Object(1);
    const C: Object = Object(2);
    const D: Object = Object(3);

    /// A holds 0 to 15; B and C are overlapping parts of it, and the host may only read C. D is apart.
    fn model() -> Model {
        let mut model = Model::default();
        model.buffer(MemFlags::empty(), (0..16).collect());
        model.sub_buffer(A, MemFlags::empty(), 4..12);
        model.sub_buffer(A, MemFlags::HOST_READ_ONLY | MemFlags::READ_ONLY, 8..16);
        model.buffer(MemFlags::empty(), vec![0; 8]);
        model
    }

    fn after(op: Op, host: &[u8], object: Object) -> Vec<u8> {
        let mut model = model();
        assert_eq!(op.host_size(), host.len());
        model.apply(&op, &mut host.to_vec());
        model.bytes(object).to_vec()
    }

    #[test]
    fn commands_move_exactly_their_bytes() {
        assert_eq!(after(Op::Write { at: (B, 1), size: 2 }, &[90, 91], A)[3..9], [3, 4, 90, 91, 7, 8]);
        assert_eq!(
            after(Op::Fill { at: (C, 2), size: 4, pattern: 2 }, &[90, 91], C),
            [8, 9, 90, 91, 90, 91, 14, 15]
        );
        assert_eq!(after(Op::Copy { at: (C, 1), to: (D, 5), size: 2 }, &[], D), [0, 0, 0, 0, 0, 9, 10, 0]);
        assert_eq!(
            after(Op::Map { at: (D, 1), size: 3, flags: MapFlags::WRITE }, &[90, 91], D),
            [0, 0, 90, 91, 0, 0, 0, 0]
        );
        assert_eq!(
            after(Op::Kernel { at: (B, 0), to: (D, 7), size: 1, constant: false }, &[], D)[6..],
            [0, !4]
        );
        let column = (A, Side { origin: [1, 1, 0], pitches: [4, 0] });
        assert_eq!(
            after(Op::CopyRect { at: column, to: (D, Side::default()), region: [1, 3, 1] }, &[], D)[..4],
            [5, 9, 13, 0]
        );
    }

    #[test]
    fn rulings_follow_the_error_lists() {
        let refused = |refusals: &[_]| Ruling::Refused(refusals.to_vec());
        let columns = |x| (A, Side { origin: [x, 0, 0], pitches: [4, 16] });
        for (op, ruling) in [
            (Op::Read { at: (B, 7), size: 1 }, Ruling::Valid),
            (Op::Read { at: (B, 7), size: 2 }, refused(&[InvalidValue])),
            (Op::Read { at: (B, usize::MAX), size: 2 }, refused(&[InvalidValue])),
            (Op::Write { at: (C, 7), size: 2 }, refused(&[InvalidValue, InvalidOperation])),
            (
                Op::Map { at: (C, 0), size: 1, flags: MapFlags::READ | MapFlags::WRITE },
                refused(&[InvalidOperation]),
            ),
            (Op::Map { at: (A, 0), size: 0, flags: MapFlags::READ }, refused(&[InvalidValue])),
            (Op::Fill { at: (A, 1), size: 2, pattern: 2 }, refused(&[InvalidValue])),
            (Op::Copy { at: (A, 0), to: (A, 4), size: 4 }, Ruling::Valid),
            (Op::Copy { at: (A, 0), to: (A, 3), size: 4 }, refused(&[CopyOverlap])),
            (Op::Copy { at: (B, 4), to: (C, 0), size: 1 }, refused(&[CopyOverlap])),
            (Op::Copy { at: (B, 0), to: (C, 7), size: 1 }, Ruling::Undefined),
            (Op::Copy { at: (A, 0), to: (C, 7), size: 1 }, Ruling::Undefined),
            (Op::CopyRect { at: columns(0), to: columns(2), region: [2, 4, 1] }, Ruling::Valid),
            (Op::CopyRect { at: columns(0), to: columns(1), region: [2, 4, 1] }, refused(&[CopyOverlap])),
            (Op::Kernel { at: (D, 0), to: (C, 0), size: 1, constant: false }, Ruling::Undefined),
        ] {
            assert_eq!(model().rule(&op), ruling, "{op}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn a_rectangle_read_back_is_the_one_written(region in [1..5usize, 1..5, 1..5], origin in [0..4usize, 0..4, 0..4], salt: u32) {
            let mut model = Model::default();
            let at = (model.buffer(MemFlags::empty(), crate::address_pattern::bytes(salt, 0..1000)), Side { origin, pitches: [9, 81] });
            let (host, before) = (Side::default(), model.bytes(A).to_vec());
            let mut written = crate::address_pattern::bytes(!salt, 0..region.iter().product::<usize>() as u64);
            let mut read = vec![0; written.len()];
            model.apply(&Op::WriteRect { at, host, region }, &mut written);
            model.apply(&Op::ReadRect { at, host, region }, &mut read);
            prop_assert!(before.iter().zip(model.bytes(A)).filter(|(old, new)| old != new).count() <= written.len());
            prop_assert_eq!(read, written);
        }
    }
}
