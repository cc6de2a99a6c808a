//! The core image formats, and inputs that suit each.

use super::channel::{Bounds, Channel, Encoding};
use crate::types::{Scalar, ScalarKind};
use std::fmt;

/// Each channel order: its value, its name and its channels in memory. `x` is unused.
const ORDERS: [(u32, &str, &str); 16] = [
    (0x10b0, "R", "R"),
    (0x10b1, "A", "A"),
    (0x10b2, "RG", "RG"),
    (0x10b3, "RA", "RA"),
    (0x10b4, "RGB", "RGB"),
    (0x10b5, "RGBA", "RGBA"),
    (0x10b6, "BGRA", "BGRA"),
    (0x10b7, "ARGB", "ARGB"),
    (0x10b8, "INTENSITY", "I"),
    (0x10b9, "LUMINANCE", "L"),
    (0x10bc, "RGBx", "RGB"),
    (0x10bd, "DEPTH", "R"),
    (0x10c0, "sRGBx", "RGBx"),
    (0x10c1, "sRGBA", "RGBA"),
    (0x10c2, "sBGRA", "BGRA"),
    (0x10c3, "ABGR", "ABGR"),
];

/// Each data type: its value, its name, and the bits of a channel, or of each channel if it is packed.
const DATA_TYPES: [(u32, &str, Encoding, &[u32]); 16] = [
    (0x10d0, "SNORM_INT8", Encoding::Snorm, &[8]),
    (0x10d1, "SNORM_INT16", Encoding::Snorm, &[16]),
    (0x10d2, "UNORM_INT8", Encoding::Unorm, &[8]),
    (0x10d3, "UNORM_INT16", Encoding::Unorm, &[16]),
    (0x10d4, "UNORM_SHORT_565", Encoding::Unorm, &[5, 6, 5]),
    (0x10d5, "UNORM_SHORT_555", Encoding::Unorm, &[5, 5, 5]),
    (0x10d6, "UNORM_INT_101010", Encoding::Unorm, &[10, 10, 10]),
    (0x10d7, "SIGNED_INT8", Encoding::Signed, &[8]),
    (0x10d8, "SIGNED_INT16", Encoding::Signed, &[16]),
    (0x10d9, "SIGNED_INT32", Encoding::Signed, &[32]),
    (0x10da, "UNSIGNED_INT8", Encoding::Unsigned, &[8]),
    (0x10db, "UNSIGNED_INT16", Encoding::Unsigned, &[16]),
    (0x10dc, "UNSIGNED_INT32", Encoding::Unsigned, &[32]),
    (0x10dd, "HALF_FLOAT", Encoding::Float, &[16]),
    (0x10de, "FLOAT", Encoding::Float, &[32]),
    (0x10e0, "UNORM_INT_101010_2", Encoding::Unorm, &[10, 10, 10, 2]),
];

/// Components at which conversions to a floating-point or normalised channel go wrong.
const AWKWARD: [f32; 13] = [
    0.0,
    1.0,
    -1.0,
    1.5,
    -1.5,
    65519.0,
    65520.0,
    -3e9,
    3e9,
    1e-6,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

/// A channel order and a data type.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Format {
    /// The values of the two.
    pub codes: [u32; 2],
    /// The order's name, such as `RGBA`.
    pub order: &'static str,
    /// The data type's name, such as `UNORM_INT8`.
    pub data_type: &'static str,
    /// What the data type holds.
    pub encoding: Encoding,
    /// The bytes of an element.
    pub size: usize,
    pub(super) channels: Vec<Channel>,
}

impl Format {
    /// The format with these values, if the core specification settles its layout.
    pub fn from_codes(codes: [u32; 2]) -> Option<Self> {
        let (_, order, letters) = ORDERS.into_iter().find(|(code, ..)| *code == codes[0])?;
        let (_, data_type, encoding, widths) = DATA_TYPES.into_iter().find(|(code, ..)| *code == codes[1])?;
        let packed = widths.len() > 1;
        let suits = if packed {
            letters.len() == widths.len() && order.starts_with("RGB")
        } else {
            letters.len() != 3
        };
        if !suits || order.starts_with('s') && data_type != "UNORM_INT8" {
            return None;
        }
        let channel = |(at, letter): (usize, char)| {
            let (shift, width) = if packed {
                (widths[at + 1..].iter().sum(), widths[at])
            } else {
                (at as u32 * widths[0], widths[0])
            };
            let curved = order.starts_with('s') && letter != 'A';
            Channel { letter, shift, width, encoding: if curved { Encoding::Srgb } else { encoding } }
        };
        let mut channels: Vec<_> = letters.chars().enumerate().map(channel).collect();
        let size = channels.iter().map(|channel| channel.width as usize).sum::<usize>().div_ceil(8);
        channels.retain(|channel| channel.letter != 'x');
        Some(Self { codes, order, data_type, encoding, size, channels })
    }

    /// Every format that has a layout.
    pub fn all() -> impl Iterator<Item = Self> {
        ORDERS
            .into_iter()
            .flat_map(|(order, ..)| DATA_TYPES.map(|(data_type, ..)| [order, data_type]))
            .filter_map(Self::from_codes)
    }

    /// The type in which memory holds each channel, or a whole element if its channels are packed.
    pub fn stored_as(&self) -> Scalar {
        let is_packed = self.data_type.contains("_SHORT_") || self.data_type.contains("_101010");
        let kind = match self.encoding {
            Encoding::Signed | Encoding::Snorm => ScalarKind::Signed,
            Encoding::Float => ScalarKind::Float,
            _ => ScalarKind::Unsigned,
        };
        let size = if is_packed { self.size } else { self.channels[0].width as usize / 8 };
        Scalar::of(kind, size).expect("each data type has one")
    }

    /// Whether kernels read it as `int4` or `uint4`.
    pub fn is_integer(&self) -> bool {
        matches!(self.encoding, Encoding::Signed | Encoding::Unsigned)
    }

    /// The colour that a kernel may read from an element.
    pub fn read(&self, element: u128, embedded: bool) -> [Bounds; 4] {
        let mut colour = [0.0, 0.0, 0.0, 1.0].map(Bounds::exactly);
        for channel in &self.channels {
            colour[channel.components()].fill(channel.read(channel.bits(element), embedded));
        }
        colour
    }

    /// The colour outside the image.
    pub fn border(&self) -> [Bounds; 4] {
        let clear = self.order.contains(['A', 'x']) && self.order != "LUMINANCE" || self.order == "INTENSITY";
        [0.0, 0.0, 0.0, if clear { 0.0 } else { 1.0 }].map(Bounds::exactly)
    }

    /// The first component of `colour` that writing cannot have left as it is in `element`, with those bits.
    pub fn misstored(&self, colour: [f64; 4], element: u128) -> Option<(usize, u32)> {
        self.first_unless(Channel::stores, colour, element)
    }

    /// As [`misstored`](Self::misstored), for a fill. No rule says how a fill rounds, or that it saturates.
    pub fn misfilled(&self, colour: [f64; 4], element: u128) -> Option<(usize, u32)> {
        self.first_unless(Channel::approximates, colour, element)
    }

    fn first_unless(
        &self,
        is_right: fn(Channel, f64, u32) -> bool,
        colour: [f64; 4],
        element: u128,
    ) -> Option<(usize, u32)> {
        let stored =
            self.channels.iter().map(|&channel| (channel, channel.components().start, channel.bits(element)));
        stored
            .filter(|&(channel, at, bits)| !is_right(channel, colour[at], bits))
            .map(|(_, at, bits)| (at, bits))
            .next()
    }

    /// Which of an element's [stored values](Self::stored_as) holds a component, and all that writing
    /// `colour` may leave in that value. One NaN stands for all.
    pub fn storable(&self, colour: [f64; 4], component: usize) -> (usize, Vec<u64>) {
        let scalar = self.stored_as();
        let value_of = |channel: &Channel| channel.shift / scalar.bits();
        let value = self
            .channels
            .iter()
            .find(|channel| channel.components().contains(&component))
            .map_or(0, value_of);
        let (mut allowed, mut unused) = (vec![0], scalar.mask());
        for channel in self.channels.iter().filter(|channel| value_of(channel) == value) {
            let (wanted, shift) = (colour[channel.components().start], channel.shift % scalar.bits());
            let mut codes: Vec<u32> = if channel.width < 32 {
                (0..=channel.mask()).collect()
            } else {
                vec![self.to_word(wanted), 0, 1 << 31]
            };
            codes.retain(|&bits| channel.stores(wanted, bits));
            codes.truncate(if wanted.is_nan() && scalar.is_float() { 1 } else { usize::MAX });
            allowed = codes
                .iter()
                .flat_map(|&code| allowed.iter().map(move |rest| rest | u64::from(code) << shift))
                .collect();
            unused &= !(u64::from(channel.mask()) << shift);
        }
        // The bits that a packed format leaves over may be anything.
        for bit in (0..scalar.bits()).filter(|bit| unused >> bit & 1 == 1) {
            allowed = allowed.iter().flat_map(|&bits| [bits, bits | 1 << bit]).collect();
        }
        (value as usize, allowed)
    }

    /// The `index`th element of a test image. Channels of 8 bits take every value in 256 of them.
    /// Unless `awkward`, each survives any copy and suits a filter: no NaN, extreme or second -1.
    pub fn element(&self, index: usize, random: &mut impl FnMut() -> u32, awkward: bool) -> u128 {
        let mut element = 0;
        for (at, channel) in self.channels.iter().enumerate() {
            let (mask, turn) = (channel.mask(), (index + at) % 32);
            let sign = mask / 2 + 1;
            let infinity = if channel.width == 16 { 0x7c00 } else { 0x7f80_0000 };
            let special = [0, 1, mask, mask - 1, sign, sign + 1, sign - 1, infinity, sign | infinity];
            let bits = match (channel.encoding, channel.width) {
                (_, 8) if awkward => (index * 167 + at * 59) as u32,
                _ if awkward => special.get(turn).copied().unwrap_or_else(&mut *random),
                (Encoding::Float, 16) => random() & 0x8fff | 0x3000,
                (Encoding::Float, _) => random() & 0x81ff_ffff | 0x3e00_0000,
                (Encoding::Snorm, _) => Some(random() & mask).filter(|&bits| bits != sign).unwrap_or(0),
                _ => random(),
            };
            element |= u128::from(bits & mask) << channel.shift;
        }
        element
    }

    /// The `index`th colour to write. An `awkward` one may need saturating, or be no finite number.
    pub fn colour(&self, index: usize, random: &mut impl FnMut() -> u32, awkward: bool) -> [f64; 4] {
        let width = self.channels[0].width;
        let component = |at: usize| {
            let unit = f64::from(random() >> 8) / f64::from(1 << 24);
            let shift = if awkward { random() % 32 } else { 32 - width };
            match self.encoding {
                Encoding::Signed => f64::from(random() as i32 >> shift),
                Encoding::Unsigned => f64::from(random() >> shift),
                _ if awkward => AWKWARD[(index + 3 * at) % AWKWARD.len()].into(),
                Encoding::Snorm => 2.0 * unit - 1.0,
                Encoding::Float => (unit - 0.5) * f64::from(1 << (random() % 16)),
                _ => unit,
            }
        };
        let mut colour: [f64; 4] = std::array::from_fn(component);
        // A channel that gives several components is written from equal ones.
        let (first, shared) = (self.channels[0].components().start, self.channels[0].components());
        let value = colour[first];
        colour[shared].fill(value);
        colour
    }

    /// A component as a kernel holds it.
    pub fn to_word(&self, component: f64) -> u32 {
        if self.is_integer() { component as i64 as u32 } else { (component as f32).to_bits() }
    }

    /// The type of a component as a kernel holds it, and the spans of its bits that `bounds` admit.
    pub fn words_within(&self, bounds: Bounds) -> (Scalar, Vec<(u64, u64)>) {
        let span = |low: f64, high: f64| (self.to_word(low).into(), self.to_word(high).into());
        if self.is_integer() {
            let scalar = if self.encoding == Encoding::Signed { Scalar::I32 } else { Scalar::U32 };
            return (scalar, vec![span(bounds.low, bounds.high)]);
        }
        let (low, high) = (bounds.low as f32, bounds.high as f32);
        let low = if f64::from(low) < bounds.low { low.next_up() } else { low };
        let high = if f64::from(high) > bounds.high { high.next_down() } else { high };
        let zeros = bounds.admit(0.0).then(|| span(-0.0, 0.0));
        (Scalar::F32, [span(low.into(), high.into())].into_iter().chain(zeros).collect())
    }

    /// The reverse of [`to_word`](Self::to_word).
    pub fn from_word(&self, word: u32) -> f64 {
        match self.encoding {
            Encoding::Signed => (word as i32).into(),
            Encoding::Unsigned => word.into(),
            _ => f32::from_bits(word).into(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.order, self.data_type)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str, element: u128) -> (usize, [f64; 4]) {
        let format = Format::all().find(|format| format.to_string() == name).unwrap();
        (format.size, format.read(element, false).map(|bounds| bounds.low))
    }

    #[test]
    fn channels_lie_where_the_specification_puts_them() {
        assert_eq!(read("ARGB UNSIGNED_INT8", 0x0403_0201), (4, [2.0, 3.0, 4.0, 1.0]));
        assert_eq!(read("RA SIGNED_INT16", 0x0002_ffff), (4, [-1.0, 0.0, 0.0, 2.0]));
        assert_eq!(read("LUMINANCE HALF_FLOAT", 0x4000), (2, [2.0, 2.0, 2.0, 1.0]));
        assert_eq!(read("RGB UNORM_SHORT_565", 0x07e0), (2, [0.0, 1.0, 0.0, 1.0]));
        assert_eq!(read("RGBx UNORM_INT_101010", 0xfff0_0000), (4, [1.0, 0.0, 0.0, 1.0]));
        assert_eq!(read("RGBA UNORM_INT_101010_2", 0xffc), (4, [0.0, 0.0, 1.0, 0.0]));
    }

    #[test]
    fn what_may_be_stored_is_what_is_not_misstored() {
        let mut state = 1_u32;
        let mut random = || {
            state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            state
        };
        for format in Format::all() {
            let (colour, mut element) = (format.colour(3, &mut random, false), 0);
            for channel in &format.channels {
                let (value, allowed) = format.storable(colour, channel.components().start);
                element |=
                    u128::from(allowed[allowed.len() - 1]) << (value as u32 * format.stored_as().bits());
            }
            assert_eq!(format.misstored(colour, element), None, "{format}");
        }
        let packed = Format::from_codes([0x10b4, 0x10d5]).unwrap();
        assert_eq!(packed.storable([1.0, 0.5, 0.0, 1.0], 2), (0, vec![0x7de0, 0xfde0, 0x7e00, 0xfe00]));
    }

    #[test]
    fn spans_reach_to_the_last_float_that_bounds_admit() {
        let format = Format::from_codes([0x10b0, 0x10d2]).unwrap();
        let bounds = format.read(77, false)[0];
        let (_, spans) = format.words_within(bounds);
        let [(low, high)] = spans[..] else { panic!("{spans:?}") };
        let admitted = [low - 1, low, high, high + 1].map(|bits| bounds.admit(format.from_word(bits as u32)));
        assert_eq!(admitted, [false, true, true, false]);
    }

    #[test]
    fn the_border_is_opaque_only_without_alpha_or_padding() {
        let mut opaque: Vec<_> =
            Format::all().filter(|it| it.border()[3].low == 1.0).map(|it| it.order).collect();
        opaque.dedup();
        assert_eq!(opaque, ["R", "RG", "RGB", "LUMINANCE", "DEPTH"]);
    }
}
