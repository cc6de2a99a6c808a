//! What a buffer holds, or must hold. Large data stays a recipe until a worker needs it.

use super::npy;
use super::object::BYTE;
use super::tolerance::Span;
use clproof_reference::types::{Scalar, Vector};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A value for each component of each element.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Values {
    /// These, over and over.
    List(Vec<u64>),
    /// Little-endian values, one after another.
    Bytes(#[serde(with = "hex")] Vec<u8>),
    /// For floating-point types the two are `double`s; for integers they wrap.
    Range {
        start: u64,
        step: u64,
    },
    Random {
        min: u64,
        max: u64,
        seed: u64,
    },
    Npy(#[serde(with = "any_path")] PathBuf),
    /// A file with the elements as they lie in memory.
    Raw(#[serde(with = "any_path")] PathBuf),
    /// A pointer into the shared memory with this index, which is known only once that exists.
    Address {
        object: usize,
        offset: usize,
    },
    /// Expected only: what each value may be, over and over.
    Choices(Vec<Vec<Span>>),
    /// Expected only: what the reference gives, or else the unoptimised build and the other devices.
    Same,
}

/// serde refuses a path that is not UTF-8, but takes any `OsString`.
mod any_path {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::path::{Path, PathBuf};

    pub fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        std::ffi::OsString::deserialize(deserializer).map(PathBuf::from)
    }
}

impl Values {
    pub fn any() -> Self {
        Self::Choices(vec![Vec::new()])
    }
}

/// So many elements of an object, from the byte `start` on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub of: Vector,
    pub start: usize,
    pub count: usize,
    pub values: Values,
    /// With this, the elements are not side by side but in successive structs.
    pub member: Option<Member>,
}

/// A member of each struct in an array.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    /// How it is reached from the struct, such as `.mass`.
    pub path: String,
    /// Its elements in each struct: 1, unless it is an array.
    pub length: usize,
    /// The size of the struct.
    pub stride: usize,
}

type Stream<'a> = Box<dyn Iterator<Item = u64> + 'a>;

/// The type that holds an address.
pub(crate) const POINTER: Vector =
    Vector { scalar: if size_of::<usize>() == 8 { Scalar::U64 } else { Scalar::U32 }, width: 1 };

impl Part {
    pub fn whole(of: Vector, count: usize, values: Values) -> Self {
        Self { of, start: 0, count, values, member: None }
    }

    /// One value, at the byte `start`.
    pub fn single(scalar: Scalar, start: usize, values: Values) -> Self {
        Self { start, ..Self::whole(Vector { scalar, width: 1 }, 1, values) }
    }

    pub fn from_bytes(start: usize, bytes: &[u8]) -> Self {
        let values = match bytes {
            [first, rest @ ..] if rest.iter().all(|byte| byte == first) => {
                Values::List(vec![(*first).into()])
            }
            _ => Values::Bytes(bytes.to_vec()),
        };
        Self { start, ..Self::whole(BYTE, bytes.len(), values) }
    }

    pub fn components(&self) -> usize {
        self.count * self.of.width
    }

    /// Where a component lies in the object, in bytes.
    pub fn offset(&self, component: usize) -> usize {
        let Some(member) = &self.member else { return self.start + self.of.offset(component) };
        let each = member.length * self.of.width;
        self.start + component / each * member.stride + self.of.offset(component % each)
    }

    /// The byte after its last element.
    pub fn end(&self) -> usize {
        self.count
            .checked_sub(1)
            .map_or(self.start, |last| self.offset(last * self.of.width) + self.of.size())
    }

    /// The object that it points into.
    pub fn target(&self) -> Option<usize> {
        if let Values::Address { object, .. } = self.values { Some(object) } else { None }
    }

    /// The file that has its values.
    pub fn file(&self) -> Option<&PathBuf> {
        if let Values::Npy(path) | Values::Raw(path) = &self.values { Some(path) } else { None }
    }

    fn read_raw(&self, path: &Path) -> Result<Vec<u8>, String> {
        let mut bytes = vec![0; self.count * self.of.size()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut bytes));
        read.map(|()| bytes).map_err(|error| format!("{}: {error}", path.display()))
    }

    /// What a buffer holds in this part.
    pub fn values_in<'a>(&'a self, buffer: &'a [u8]) -> impl Iterator<Item = u64> + 'a {
        (0..self.components()).map(|component| self.of.scalar.load(&buffer[self.offset(component)..]))
    }

    /// The value of each component. It is an error if a file has changed since the test was read.
    pub fn stream(&self) -> Result<Stream<'_>, String> {
        let scalar = self.of.scalar;
        let values: Stream<'_> = match &self.values {
            Values::List(list) => Box::new(list.iter().copied().cycle()),
            Values::Bytes(bytes) => {
                Box::new(bytes.chunks(scalar.size()).map(move |bytes| scalar.load(bytes)))
            }
            Values::Npy(path) => unpack(scalar, npy::read(path, scalar, self.components())?),
            Values::Raw(path) => {
                let bytes = self.read_raw(path)?;
                Box::new((0..).map(move |component| scalar.load(&bytes[self.of.offset(component)..])))
            }
            &Values::Range { start, step } => Box::new((0..).map(move |at| nth(scalar, start, step, at))),
            &Values::Random { min, max, seed } => {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                Box::new(std::iter::repeat_with(move || between(scalar, min, max, rng.next_u64())))
            }
            Values::Address { .. } | Values::Choices(_) | Values::Same => {
                unreachable!("these are no known values")
            }
        };
        Ok(Box::new(values.take(self.components())))
    }

    pub fn write(&self, buffer: &mut [u8]) -> Result<(), String> {
        let (span, is_dense) = (self.start..self.end(), self.member.is_none() && self.of.width != 3);
        match &self.values {
            Values::Bytes(bytes) if is_dense => buffer[span].copy_from_slice(bytes),
            Values::Raw(path) if is_dense => buffer[span].copy_from_slice(&self.read_raw(path)?),
            Values::List(list) if is_dense && self.of == BYTE && list.len() == 1 => {
                buffer[span].fill(list[0] as u8)
            }
            _ => {
                for (component, bits) in self.stream()?.enumerate() {
                    self.of.scalar.store(bits, &mut buffer[self.offset(component)..]);
                }
            }
        }
        Ok(())
    }
}

fn unpack(scalar: Scalar, bytes: Vec<u8>) -> Stream<'static> {
    Box::new((0..bytes.len()).step_by(scalar.size()).map(move |at| scalar.load(&bytes[at..])))
}

pub(crate) fn nth(scalar: Scalar, start: u64, step: u64, at: u64) -> u64 {
    if scalar.is_float() {
        scalar.nearest(f64::from_bits(start) + at as f64 * f64::from_bits(step))
    } else {
        scalar.wrap(start.wrapping_add(at.wrapping_mul(step)).into())
    }
}

/// Stored tests rely on this mapping, so it is spelled out here and not left to a library's next release.
fn between(scalar: Scalar, min: u64, max: u64, random: u64) -> u64 {
    if scalar.is_float() {
        let (min, max, share) = (scalar.real(min), scalar.real(max), (random >> 11) as f64 / 2f64.powi(53));
        scalar.nearest((min * (1.0 - share) + max * share).clamp(min, max))
    } else {
        let count = (scalar.integer(max) - scalar.integer(min)) as u128 + 1;
        scalar.wrap(scalar.integer(min) + ((u128::from(random) * count) >> 64) as i128)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_vector_of_three_leaves_its_padding_alone() {
        let of = Vector { scalar: Scalar::I8, width: 3 };
        let mut buffer = [9; 12];
        let values = Values::Range { start: 2, step: u64::MAX };
        Part { start: 4, ..Part::whole(of, 2, values) }.write(&mut buffer).unwrap();
        assert_eq!(buffer, [9, 9, 9, 9, 2, 1, 0, 9, 255, 254, 253, 9]);
    }

    #[test]
    fn a_member_lies_in_each_struct() {
        let member = Some(Member { path: String::new(), length: 2, stride: 4 });
        let part = Part { start: 1, member, ..Part::whole(BYTE, 4, Values::Bytes(vec![1, 2, 3, 4])) };
        let mut buffer = [9; 8];
        part.write(&mut buffer).unwrap();
        assert_eq!((buffer, part.end()), ([9, 1, 2, 9, 9, 3, 4, 9], 7));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn random_values_stay_within_their_bounds(
            scalar in prop::sample::select(Scalar::ALL), ends: [u64; 2], random: u64,
        ) {
            let [mut min, mut max] = ends.map(|bits| scalar.wrap(bits.into()));
            prop_assume!(scalar.real(min).is_finite() && scalar.real(max).is_finite());
            if !scalar.in_order(min, max) {
                std::mem::swap(&mut min, &mut max);
            }
            let value = between(scalar, min, max, random);
            prop_assert!(scalar.in_order(min, value) && scalar.in_order(value, max));
            if !scalar.is_float() {
                prop_assert_eq!([0, u64::MAX].map(|random| between(scalar, min, max, random)), [min, max]);
            }
        }
    }
}
