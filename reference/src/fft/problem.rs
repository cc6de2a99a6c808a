//! A batch of transforms and its place in memory, in the terms of `clproof fft`'s options.

use std::fmt;

/// No side of a problem may span more elements than this, so offsets in bytes never overflow.
const MAX_SPAN: usize = 1 << if usize::BITS < 64 { 27 } else { 40 };

/// The floating-point type of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// `float`.
    Single,
    /// `double`.
    Double,
}

impl Precision {
    /// The size of one real number.
    pub fn bytes(self) -> usize {
        match self {
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// The distance from 1 to the next number.
    pub fn epsilon(self) -> f64 {
        match self {
            Self::Single => f32::EPSILON.into(),
            Self::Double => f64::EPSILON,
        }
    }
}

/// The sign of the exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Negative, and not scaled.
    Forward,
    /// Positive, and scaled by one over the number of points.
    Backward,
}

/// How elements are stored. The numbers are those of `--inLayout` and `--outLayout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each real part is followed by its imaginary part.
    Interleaved = 1,
    /// Real and imaginary parts have a buffer each.
    Planar = 2,
    /// Interleaved, with x from 0 to half the length only.
    HermitianInterleaved = 3,
    /// Planar, with x from 0 to half the length only.
    HermitianPlanar = 4,
    /// No imaginary parts.
    Real = 5,
}

impl Layout {
    /// Every layout, in the order of their numbers.
    pub const ALL: [Self; 5] =
        [Self::Interleaved, Self::Planar, Self::HermitianInterleaved, Self::HermitianPlanar, Self::Real];

    /// Whether only half of the spectrum is stored.
    pub fn is_hermitian(self) -> bool {
        matches!(self, Self::HermitianInterleaved | Self::HermitianPlanar)
    }

    /// The number of buffers.
    pub fn planes(self) -> usize {
        if matches!(self, Self::Planar | Self::HermitianPlanar) { 2 } else { 1 }
    }

    /// The real numbers that one element takes in each buffer.
    pub fn width(self) -> usize {
        if matches!(self, Self::Interleaved | Self::HermitianInterleaved) { 2 } else { 1 }
    }

    /// Whether a transform can lead from this layout to `output`.
    pub fn leads_to(self, output: Self, in_place: bool) -> bool {
        let kinds_fit = match (self, output) {
            (Self::Real, other) | (other, Self::Real) => other.is_hermitian(),
            _ => !self.is_hermitian() && !output.is_hermitian(),
        };
        kinds_fit && (!in_place || self.planes() == output.planes())
    }
}

/// The input or the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What is transformed.
    Input,
    /// The result.
    Output,
}

impl Side {
    /// The options that set the strides of x, y, z and the batch.
    pub fn stride_options(self) -> [&'static str; 4] {
        match self {
            Self::Input => ["--isX", "--isY", "--isZ", "--iD"],
            Self::Output => ["--osX", "--osY", "--osZ", "--oD"],
        }
    }
}

/// Where the elements of one side lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Storage {
    /// How each element is stored.
    pub layout: Layout,
    /// Elements between neighbours in x, y, z and the batch. [`Problem::checked`] replaces 0 by
    /// the packed stride.
    pub strides: [usize; 4],
}

impl Storage {
    /// Elements with no gaps between them.
    pub fn packed(layout: Layout) -> Self {
        Self { layout, strides: [0; 4] }
    }

    /// The offset, in elements, of the element at x, y, z and batch.
    pub fn offset(&self, at: [usize; 4]) -> usize {
        at.iter().zip(self.strides).map(|(index, stride)| index * stride).sum()
    }
}

/// Why a problem cannot be run. The text names the option to change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// A batch of transforms. Everything else in this module expects a [checked](Self::checked) one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The lengths in x, y and z; 1 for a dimension that is not used.
    pub lengths: [usize; 3],
    /// The number of transforms.
    pub batch: usize,
    /// The type of the data.
    pub precision: Precision,
    /// The direction. With a real side, the layouts decide it.
    pub direction: Direction,
    /// Whether the output replaces the input in its buffers.
    pub in_place: bool,
    /// Where the input lies.
    pub input: Storage,
    /// Where the output goes.
    pub output: Storage,
}

impl Problem {
    /// Packed, interleaved, single-precision forward transforms in place.
    pub fn new(lengths: [usize; 3], batch: usize) -> Self {
        let packed = Storage::packed(Layout::Interleaved);
        Self {
            lengths,
            batch,
            precision: Precision::Single,
            direction: Direction::Forward,
            in_place: true,
            input: packed,
            output: packed,
        }
    }

    /// Fills in packed strides and a real transform's direction.
    ///
    /// # Errors
    /// If a size is zero or absurd, the layouts do not pair, or two elements share an address.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        let sizes = [self.lengths[0], self.lengths[1], self.lengths[2], self.batch];
        let mut points = 1_usize;
        for (size, option) in sizes.into_iter().zip(["--lenX", "--lenY", "--lenZ", "--batchSize"]) {
            points = points.saturating_mul(size);
            if size == 0 {
                return Err(Refusal(format!("{option} must be at least 1")));
            } else if points > MAX_SPAN {
                return Err(Refusal(format!("{option} {size} makes more elements than any memory holds")));
            }
        }
        self.check_layouts()?;
        if self.input.layout == Layout::Real {
            self.direction = Direction::Forward;
        } else if self.output.layout == Layout::Real {
            self.direction = Direction::Backward;
        }
        (self.input.strides, self.output.strides) = (self.filled(Side::Input), self.filled(Side::Output));
        self.check_strides(Side::Input)?;
        self.check_strides(Side::Output)?;
        Ok(self)
    }

    /// The storage of one side.
    pub fn storage(&self, side: Side) -> &Storage {
        match side {
            Side::Input => &self.input,
            Side::Output => &self.output,
        }
    }

    /// How many elements a side stores in x, y, z and the batch.
    pub fn counts(&self, side: Side) -> [usize; 4] {
        let [x, y, z] = self.lengths;
        [if self.storage(side).layout.is_hermitian() { x / 2 + 1 } else { x }, y, z, self.batch]
    }

    /// The points of one transform.
    pub fn points(&self) -> usize {
        self.lengths.iter().product()
    }

    /// Whether one side is real.
    pub fn is_real(&self) -> bool {
        self.input.layout == Layout::Real || self.output.layout == Layout::Real
    }

    /// The size of each buffer of a side. In place, the buffers hold both sides.
    pub fn buffer_bytes(&self, side: Side) -> usize {
        let bytes = |side| {
            let storage = self.storage(side);
            let span = storage.offset(self.counts(side).map(|count| count - 1)) + 1;
            span * storage.layout.width() * self.precision.bytes()
        };
        if self.in_place { bytes(Side::Input).max(bytes(Side::Output)) } else { bytes(side) }
    }

    /// The x, y, z and batch of each element of one transform, x fastest.
    pub fn indices(&self, side: Side, batch: usize) -> impl Iterator<Item = [usize; 4]> + use<> {
        let [width, height, depth, _] = self.counts(side);
        (0..depth).flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z, batch])))
    }

    fn check_layouts(&self) -> Result<(), Refusal> {
        let (input, output) = (self.input.layout, self.output.layout);
        let pair = format!("--inLayout {} with --outLayout {}", input as u8, output as u8);
        if !input.leads_to(output, false) {
            Err(Refusal(format!("{pair} is no transform: 1 and 2 pair with 1 or 2, and 5 with 3 or 4")))
        } else if !input.leads_to(output, self.in_place) {
            Err(Refusal(format!("{pair} needs --outPlace: one side has one buffer and the other two")))
        } else {
            Ok(())
        }
    }

    fn filled(&self, side: Side) -> [usize; 4] {
        let (counts, mut strides) = (self.counts(side), self.storage(side).strides);
        let mut packed = 1;
        for axis in 0..4 {
            if axis == 1 && self.in_place && self.storage(side).layout == Layout::Real {
                // A real row is padded to the size of the half spectrum that shares its place.
                let other = self.storage(if side == Side::Input { Side::Output } else { Side::Input });
                packed = other.strides[0].max(1).saturating_mul(2 * (counts[0] / 2 + 1)).max(packed);
            }
            if strides[axis] == 0 {
                strides[axis] = packed;
            }
            packed = strides[axis].saturating_mul(counts[axis]);
        }
        strides
    }

    fn check_strides(&self, side: Side) -> Result<(), Refusal> {
        let (counts, strides) = (self.counts(side), self.storage(side).strides);
        let mut axes = Vec::new();
        let mut span = 0_usize;
        for (axis, option) in side.stride_options().into_iter().enumerate() {
            let stride = strides[axis];
            span = span.saturating_add(stride.saturating_mul(counts[axis] - 1));
            if span.max(stride) > MAX_SPAN {
                return Err(Refusal(format!("{option} {stride} spans more elements than any memory holds")));
            }
            axes.push((counts[axis] as i64, stride as i64));
            if overlaps(&axes) {
                let parts = ["elements", "rows", "planes", "batches"][axis];
                return Err(Refusal(format!("{option} {stride} makes two {parts} overlap")));
            }
        }
        Ok(())
    }
}

/// Whether two different indices into axes of (count, stride) have the same offset.
fn overlaps(axes: &[(i64, i64)]) -> bool {
    /// Whether steps along `axes` can add up to `target`; at least one step, unless already `moved`.
    fn reaches(axes: &[(i64, i64)], target: i64, moved: bool) -> bool {
        let Some((&(count, stride), rest)) = axes.split_last() else { return moved && target == 0 };
        let slack: i64 = rest.iter().map(|(count, stride)| (count - 1) * stride).sum();
        let first = (target - slack).div_euclid(stride).max(1 - count);
        let last = (target + slack).div_euclid(stride).min(count - 1);
        (first..=last).any(|steps| reaches(rest, target - steps * stride, moved || steps != 0))
    }
    let mut axes = axes.to_vec();
    axes.sort_by_key(|&(_, stride)| stride);
    reaches(&axes, 0, false)
}

/// The options of `clproof fft` that give this problem.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "-x {}", self.lengths[0])?;
        let (input, output) = (self.input.layout, self.output.layout);
        let numbers = [self.lengths[1], self.lengths[2], self.batch, input as usize, output as usize];
        for (option, number) in ["-y", "-z", "-b", "--inLayout", "--outLayout"].iter().zip(numbers) {
            if number != 1 {
                write!(f, " {option} {number}")?;
            }
        }
        let flags =
            [self.precision == Precision::Double, self.direction == Direction::Backward, !self.in_place];
        for (option, _) in ["--double", "--inv", "-o"].iter().zip(flags).filter(|(_, set)| *set) {
            write!(f, " {option}")?;
        }
        for side in [Side::Input, Side::Output] {
            for (axis, option) in side.stride_options().iter().enumerate() {
                let mut without = *self;
                let storage = if side == Side::Input { &mut without.input } else { &mut without.output };
                let stride = std::mem::take(&mut storage.strides[axis]);
                if stride != 0 && without.filled(side)[axis] != stride {
                    write!(f, " {option} {stride}")?;
                }
            }
        }
        Ok(())
    }
}
