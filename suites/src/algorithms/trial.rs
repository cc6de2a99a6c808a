//! One spelling in one type and one size of work-group: its launches, its inputs and their awkward sizes.

use super::groups::Groups;
use super::programs::Programs;
use clproof_harness::engine::{BuiltKernel, Execution, Launch, NdRange, Output};
use clproof_harness::{Check, Level, Need, TestContext};
use clproof_reference::types::Scalar;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use std::cell::{RefCell, RefMut};
use std::fmt::Display;
use std::rc::Rc;

pub struct Trial<'a> {
    pub cx: &'a TestContext<'a>,
    /// The kernel's `T`.
    pub scalar: Scalar,
    programs: Rc<Programs<'a>>,
    spelling: &'static str,
    groups: Groups,
    group: Vec<usize>,
    rng: RefCell<ChaCha8Rng>,
}

impl<'a> Trial<'a> {
    /// Its work-group is the nearest to `wanted` that the kernel can run with.
    pub fn new(
        programs: &Rc<Programs<'a>>,
        spelling: &'static str,
        groups: Groups,
        wanted: &[usize],
    ) -> Check<Self> {
        let (cx, scalar, programs) = (programs.cx, programs.scalar, Rc::clone(programs));
        let group =
            groups.fit(&Execution::new(cx).launch(&programs.kernel(spelling)?), wanted, scalar.size())?;
        Ok(Self { cx, scalar, programs, spelling, groups, group, rng: RefCell::new(cx.rng()) })
    }

    /// The same with a work-group that another kernel of the file can run with too.
    pub fn also_for(&self, kernel: &'static str) -> Check<Self> {
        Ok(Self { spelling: self.spelling, ..Self::new(&self.programs, kernel, self.groups, &self.group)? })
    }

    /// A kernel of its file.
    pub fn kernel(&self, name: &'static str) -> Check<BuiltKernel> {
        self.programs.kernel(name)
    }

    /// Starts a launch of its own kernel.
    pub fn launch(&self) -> Check<Launch<'a>> {
        Ok(Execution::new(self.cx).launch(&self.kernel(self.spelling)?))
    }

    /// The work-items in a work-group.
    pub fn items(&self) -> usize {
        self.group.iter().product()
    }

    /// The size of a work-group in two dimensions.
    pub fn plane(&self) -> [usize; 2] {
        [self.group[0], self.group.get(1).copied().unwrap_or(1)]
    }

    /// A range of so many work-groups.
    pub fn range(&self, groups: &[usize]) -> NdRange {
        NdRange::of_groups(groups, &self.group)
    }

    /// The least range that covers `sizes`, when a work-group takes `shares` of them.
    pub fn cover<const N: usize>(&self, sizes: [usize; N], shares: [usize; N]) -> NdRange {
        self.range(&std::array::from_fn::<_, N, _>(|at| sizes[at].div_ceil(shares[at])))
    }

    /// The bytes of so many values of its type.
    pub fn bytes(&self, count: usize) -> usize {
        count * self.scalar.size()
    }

    /// Runs a sub-case, whose failures name the work-group and `input`.
    pub fn case(&self, input: impl Display, body: impl FnOnce() -> Check) {
        self.cx.case(format_args!("work-groups of {:?}, {input}", self.group), body);
    }

    /// Runs a sub-case for each length of input, chosen around the `share` that a work-group takes.
    pub fn each_length(&self, share: usize, body: impl Fn(usize) -> Check) -> Check {
        let mut lengths = vec![1, share, 4 * share + share / 3 + 1];
        if self.cx.level() > Level::Quick {
            lengths.extend([share - 1, share + 1, 2 * share - 1]);
            lengths.extend(self.cx.has(Need::NativeSpeed)?.then_some(17 * share));
        }
        lengths.sort_unstable();
        lengths.dedup();
        for length in lengths.into_iter().filter(|&length| length > 0) {
            self.case(format_args!("n = {length}"), || body(length));
        }
        Ok(())
    }

    /// Runs a sub-case for each width and height, chosen around the tile that a work-group takes.
    pub fn each_extent(&self, [across, down]: [usize; 2], body: impl Fn([usize; 2]) -> Check) -> Check {
        let mut extents = vec![[1, 1], [across, down], [2 * across + 1, 3 * down - 1]];
        if self.cx.level() > Level::Quick {
            extents.extend([[1, 2 * down + 1], [3 * across - 1, 1], [across + 3, down + 2]]);
        }
        extents.dedup();
        for extent @ [width, height] in extents {
            self.case(format_args!("{width} by {height}"), || body(extent));
        }
        Ok(())
    }

    pub fn rng(&self) -> RefMut<'_, ChaCha8Rng> {
        self.rng.borrow_mut()
    }

    /// Random whole numbers up to a magnitude of `limit`. None is zero, so that each counts in a sum.
    pub fn numbers(&self, count: usize, limit: i64) -> Vec<i64> {
        let mut rng = self.rng();
        (0..count).map(|_| rng.random_range(1..=limit) * if rng.random() { 1 } else { -1 }).collect()
    }

    pub fn random_bytes(&self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.rng().random::<u8>()).collect()
    }

    /// The bits of whole numbers in its type.
    pub fn bits(&self, numbers: &[i64]) -> Vec<u64> {
        numbers.iter().map(|&number| self.scalar.from_whole(number)).collect()
    }

    /// Checks an output of whole numbers in its type. A zero may have either sign, which depends on
    /// the order of the operations.
    pub fn expect<P: Display>(
        &self,
        output: &Output<'_>,
        numbers: &[i64],
        place: impl FnOnce(usize) -> P,
    ) -> Check {
        let (scalar, actual) = (self.scalar, output.values(self.scalar, 0, numbers.len()));
        let expected = numbers.iter().zip(actual).map(|(&number, actual)| match number {
            0 if scalar.is_float() => actual & scalar.top_bit(),
            _ => scalar.from_whole(number),
        });
        output.expect(scalar, 0, &expected.collect::<Vec<_>>(), place)
    }
}

/// Bytes as the engine takes values.
pub fn widen(bytes: &[u8]) -> Vec<u64> {
    bytes.iter().map(|&byte| byte.into()).collect()
}

/// Words an index into a grid of rows.
pub fn cell(width: usize) -> impl Fn(usize) -> String {
    move |at| format!("row {}, column {}", at / width, at % width)
}
