//! The conversion rules between a channel's bits and a colour's component.

use half::f16;
use std::fmt;

/// How far a stored integer may be from the scaled component.
const STORE_ERROR: f64 = 0.6;

/// The values that a component may have.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// The least, or NaN if the component must be one.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Whether it may be flushed to zero instead.
    pub or_zero: bool,
}

impl Bounds {
    /// One value.
    pub fn exactly(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    fn around(value: f64, error: f64) -> Self {
        Self { low: value - error, high: value + error, or_zero: false }
    }

    /// Whether `value` is among them.
    pub fn admit(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
            || self.low.is_nan() && value.is_nan()
            || self.or_zero && value == 0.0
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low < self.high {
            write!(f, "{:?} to {:?}", self.low, self.high)
        } else {
            write!(f, "{:?}", self.low)
        }
    }
}

/// What a channel's bits stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// 0 to 1.
    Unorm,
    /// -1 to 1.
    Snorm,
    /// 0 to 1 on the sRGB curve.
    Srgb,
    /// Two's complement.
    Signed,
    /// Plain binary.
    Unsigned,
    /// A `half` or a `float`.
    Float,
}

/// One channel of an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Channel {
    /// `R`, `G`, `B`, `A`, `I` for intensity or `L` for luminance.
    pub letter: char,
    pub shift: u32,
    pub width: u32,
    pub encoding: Encoding,
}

impl Channel {
    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    pub fn bits(self, element: u128) -> u32 {
        (element >> self.shift) as u32 & self.mask()
    }

    /// The components that it gives.
    pub fn components(self) -> std::ops::Range<usize> {
        match self.letter {
            'I' => 0..4,
            'L' => 0..3,
            letter => "RGBA".find(letter).map_or(0..0, |at| at..at + 1),
        }
    }

    /// What a kernel may read. An embedded device has 2 ULP for 1.5, and may flush a `half`.
    pub fn read(self, bits: u32, embedded: bool) -> Bounds {
        let (number, most) = (self.number(bits), self.greatest());
        match self.encoding {
            Encoding::Signed | Encoding::Unsigned => Bounds::exactly(number),
            Encoding::Float => {
                let may_flush = number.abs() < self.least_normal() && (self.width == 32 || embedded);
                Bounds { or_zero: may_flush, ..Bounds::exactly(number) }
            }
            _ if number == 0.0 || number.abs() >= most => Bounds::exactly((number / most).max(-1.0)),
            Encoding::Srgb => {
                let [low, high] = [number - 0.5, number + 0.5].map(|code| linear_of(code / most));
                Bounds { low, high, or_zero: false }
            }
            // No precision is given for the narrow channels of packed formats: they must be told apart.
            _ if self.width < 8 => Bounds::around(number / most, 0.5 / most),
            _ => {
                let ulp = ((number / most).abs().log2().floor() - 23.0).exp2();
                Bounds::around(number / most, ulp * if embedded { 2.0 } else { 1.5 })
            }
        }
    }

    /// Whether writing `value` may leave `bits`.
    pub fn stores(self, value: f64, bits: u32) -> bool {
        let (number, most) = (self.number(bits), self.greatest());
        let ordered = if value.is_nan() { 0.0 } else { value };
        let near = |scaled: f64| (number - scaled).abs() <= STORE_ERROR;
        match self.encoding {
            Encoding::Unsigned => number == value.clamp(0.0, most),
            Encoding::Signed => number == value.clamp(-most - 1.0, most),
            Encoding::Unorm => near(ordered.clamp(0.0, 1.0) * most),
            Encoding::Srgb => near(srgb_of(ordered.clamp(0.0, 1.0)) * most),
            // The two least numbers both mean -1.
            Encoding::Snorm => (number.max(-most) - ordered.clamp(-1.0, 1.0) * most).abs() <= STORE_ERROR,
            Encoding::Float if value.is_nan() => number.is_nan(),
            Encoding::Float if number == 0.0 && value.abs() < self.least_normal() => true,
            Encoding::Float if self.width == 32 => number == value,
            Encoding::Float => {
                let nearest = f16::from_f32(value as f32);
                let toward_zero = nearest.to_bits() - u16::from(nearest.to_f64().abs() > value.abs());
                [nearest.to_bits(), toward_zero].contains(&(bits as u16))
            }
        }
    }

    /// Whether any reasonable conversion of `value` may leave `bits`: one that is less than two steps off,
    /// or that does as it likes with what the channel cannot hold.
    pub fn approximates(self, value: f64, bits: u32) -> bool {
        let (number, most) = (self.number(bits), self.greatest());
        let near =
            |least: f64, scaled: f64| !(least..=1.0).contains(&value) || (number - scaled * most).abs() < 2.0;
        self.stores(value, bits)
            || match self.encoding {
                Encoding::Unsigned => value > most,
                Encoding::Signed => !(-most - 1.0..=most).contains(&value),
                Encoding::Unorm => near(0.0, value),
                Encoding::Srgb => near(0.0, srgb_of(value)),
                Encoding::Snorm => near(-1.0, value),
                Encoding::Float if self.width == 32 => false,
                Encoding::Float => {
                    !(f16::MIN.to_f64()..=f16::MAX.to_f64()).contains(&value)
                        || (number - value).abs() < 2.0 * self.step(value.abs().max(self.least_normal()))
                }
            }
    }

    /// The precision that a filter may work at, for components of this size.
    pub fn step(self, size: f64) -> f64 {
        match (self.encoding, self.width) {
            (Encoding::Float, 16) => size / 1024.0,
            (Encoding::Float, _) => size * f64::from(f32::EPSILON),
            _ => 1.0 / self.greatest(),
        }
    }

    fn number(self, bits: u32) -> f64 {
        match (self.encoding, self.width) {
            (Encoding::Float, 16) => f16::from_bits(bits as u16).to_f64(),
            (Encoding::Float, _) => f32::from_bits(bits).into(),
            (Encoding::Signed | Encoding::Snorm, width) => {
                (((bits << (32 - width)) as i32) >> (32 - width)).into()
            }
            _ => bits.into(),
        }
    }

    fn greatest(self) -> f64 {
        f64::from(self.mask() >> u32::from(matches!(self.encoding, Encoding::Signed | Encoding::Snorm)))
    }

    fn least_normal(self) -> f64 {
        if self.width == 16 { f16::MIN_POSITIVE.to_f64() } else { f32::MIN_POSITIVE.into() }
    }
}

fn linear_of(srgb: f64) -> f64 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

fn srgb_of(linear: f64) -> f64 {
    if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn channel(encoding: Encoding, width: u32) -> Channel {
        Channel { letter: 'R', shift: 0, width, encoding }
    }

    #[test]
    fn every_code_is_read_as_what_stores_it_and_no_neighbour() {
        for (encoding, width) in
            [(Encoding::Unorm, 8), (Encoding::Unorm, 5), (Encoding::Srgb, 8), (Encoding::Signed, 8)]
        {
            let channel = channel(encoding, width);
            for bits in 0..=channel.mask() {
                let Bounds { low, high, .. } = channel.read(bits, false);
                assert!(channel.stores(low.midpoint(high), bits), "{encoding:?} {bits}");
                assert!(!channel.stores(low.midpoint(high), bits ^ 1), "{encoding:?} {bits}");
            }
        }
    }

    #[test]
    fn a_fill_may_round_any_way_and_need_not_saturate() {
        let (unorm, half, byte) =
            (channel(Encoding::Unorm, 8), channel(Encoding::Float, 16), channel(Encoding::Signed, 8));
        assert_eq!(
            [125, 127, 128, 130].map(|bits| unorm.approximates(0.5, bits)),
            [false, true, true, false]
        );
        assert_eq!([0x3c01, 0x3c03].map(|bits| half.approximates(1.0, bits)), [true, false]);
        assert!(
            unorm.approximates(1.5, 0) && half.approximates(65519.0, 0x7c00) && byte.approximates(300.0, 44)
        );
        assert!(!byte.approximates(100.0, 101) && !channel(Encoding::Srgb, 8).approximates(0.5, 128));
    }

    #[test]
    fn the_ends_are_exact_and_the_rest_within_an_ulp_and_a_half() {
        let (unorm, snorm) = (channel(Encoding::Unorm, 8), channel(Encoding::Snorm, 8));
        assert!(!unorm.read(255, false).admit(1.0_f32.next_down().into()));
        assert!([0x80, 0x81].iter().all(|&bits| snorm.read(bits, false).admit(-1.0)));
        let third = 85.0_f32 / 255.0;
        assert!(unorm.read(85, false).admit(third.next_down().into()));
        assert!(!unorm.read(85, false).admit(third.next_up().next_up().into()));
    }

    #[test]
    fn a_half_is_rounded_to_nearest_or_toward_zero() {
        let stored = |value: f64| {
            (0..=0xffff).filter(|&bits| channel(Encoding::Float, 16).stores(value, bits)).collect::<Vec<_>>()
        };
        assert_eq!(stored(1.0 + 0.75 / 1024.0), [0x3c00, 0x3c01]);
        assert_eq!(stored(1.0 + 0.25 / 1024.0), [0x3c00]);
        assert_eq!(stored(-1e9), [0xfbff, 0xfc00]);
        assert_eq!(stored(f64::INFINITY), [0x7c00]);
    }
}
