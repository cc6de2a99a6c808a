//! Reading and writing components by every notation, and vector literals.

use crate::support::kernel_test::{Dialect, Part, Template, counting_literal, random_values, test_each};
use clproof_harness::engine::Built;
use clproof_harness::{Check, Level, Test, TestContext};
use clproof_kernels::execution::COMPONENTS;
use clproof_reference::execution::NdRange;
use clproof_reference::types::{Scalar, Vector};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

const ITEMS: usize = 8;
/// The components of an output cell, and of each of the operands `a` and `b`.
const CELL: usize = 16;
const NUMERIC: [(&str, &str); 2] = [("s", "0123456789abcdef"), ("S", "0123456789ABCDEF")];

/// Where a component of a result comes from.
#[derive(Clone, Copy)]
enum Lane {
    A(usize),
    B(usize),
    Number(usize),
    /// The cell's own value from before.
    Kept,
    Undefined,
}

/// A selector, and the components that it names. That past the end of a vector of three is undefined.
struct Selector {
    text: String,
    picks: Vec<usize>,
}

pub fn tests() -> Vec<Test> {
    test_each("components", "OpenCL C, Vector Components and Vector Literals", Scalar::ALL, components)
}

fn components(cx: &TestContext<'_>, scalar: Scalar) -> Check {
    let mut rng = cx.rng();
    let repeats = if cx.level() == Level::Quick { 1 } else { 8 };
    for dialect in Dialect::sample(cx, &Dialect::both(cx)?, scalar) {
        let mut parts = Vec::new();
        for width in Vector::WIDTHS {
            let mut writer = Writer { scalar, width, dialect, rng: &mut rng, parts: &mut parts };
            writer.singles();
            writer.halves();
            for _ in 0..repeats {
                writer.swizzles();
                writer.literals();
            }
        }
        let source = Template::new(COMPONENTS, dialect).define("T", scalar);
        source.run_parts(cx, &parts, |built, parts| judge(cx, built, scalar, parts));
    }
    Ok(())
}

/// Writes the parts for one type of vector.
struct Writer<'a> {
    scalar: Scalar,
    width: usize,
    dialect: Dialect,
    rng: &'a mut ChaCha8Rng,
    parts: &'a mut Vec<Part<Vec<Lane>>>,
}

impl Writer<'_> {
    /// Each component alone, in each notation: read all in reverse, and write one.
    fn singles(&mut self) {
        let (width, vector) = (self.width, self.scalar.vector(self.width));
        for notation in self.notations() {
            let picks: Vec<_> = (0..width.min(notation.1.len())).rev().collect();
            let each: Vec<_> =
                picks.iter().map(|&pick| format!("a{width}{}", spell(notation, &[pick]).text)).collect();
            let result = self.scalar.vector(picks.len());
            self.add(
                format!("CELL({result}) = ({result})({})", each.join(", ")),
                picks.iter().copied().map(Lane::A),
            );
        }
        let pick = self.rng.random_range(0..width);
        self.write(&spell(NUMERIC[0], &[pick]));
        self.add(format!("CELL({vector}) = ({vector})(b1)"), vec![Lane::B(0); width]);
    }

    /// `lo`, `hi`, `even` and `odd`, alone and of one another.
    fn halves(&mut self) {
        let whole = Selector { text: String::new(), picks: (0..self.width.next_power_of_two()).collect() };
        for half in halves_of(&whole) {
            self.read(&half);
            if half.picks.iter().all(|&pick| pick < self.width) {
                self.write(&half);
            }
            if half.picks.len() > 1 {
                let quarter = &halves_of(&half)[self.rng.random_range(0..4)];
                if quarter.picks.iter().all(|&pick| pick < self.width) {
                    self.read(quarter);
                    self.write(quarter);
                }
            }
        }
    }

    /// A random selection of each width: with repeats to read, and without to write.
    fn swizzles(&mut self) {
        for count in Vector::WIDTHS {
            let notation = *self.notations().choose(self.rng).expect("there are notations");
            // The letters name vectors of up to four components.
            let notation = if count > notation.1.len() { NUMERIC[0] } else { notation };
            let reach = self.width.min(notation.1.len());
            let picks: Vec<_> = (0..count).map(|_| self.rng.random_range(0..reach)).collect();
            self.read(&spell(notation, &picks));
            if count <= reach {
                let mut picks: Vec<_> = (0..reach).collect();
                picks.shuffle(self.rng);
                self.write(&spell(notation, &picks[..count]));
            }
        }
    }

    /// A literal made of narrower vectors and scalars, and a selection from a literal of numbers.
    fn literals(&mut self) {
        let (scalar, width) = (self.scalar, self.width);
        let (mut operands, mut lanes) = (Vec::new(), Vec::new());
        while lanes.len() < width {
            let fitting: Vec<_> =
                [1, 2, 3, 4, 8].into_iter().filter(|&it| it < width && it <= width - lanes.len()).collect();
            let count = *fitting.choose(self.rng).expect("a scalar always fits");
            if operands.len() % 2 == 0 {
                operands.push(format!("b{count}"));
                lanes.extend((0..count).map(Lane::B));
            } else {
                operands.push(counting_literal(scalar, count, lanes.len()));
                lanes.extend((lanes.len()..lanes.len() + count).map(Lane::Number));
            }
        }
        let vector = scalar.vector(width);
        self.add(format!("CELL({vector}) = ({vector})({})", operands.join(", ")), lanes);

        let picks: Vec<_> = (0..width).map(|_| self.rng.random_range(0..width)).collect();
        let text = format!(
            "CELL({vector}) = {}{}",
            counting_literal(scalar, width, 1),
            spell(NUMERIC[0], &picks).text
        );
        self.add(text, picks.iter().map(|pick| Lane::Number(pick + 1)));
    }

    fn read(&mut self, selector: &Selector) {
        let (width, result) = (self.width, self.scalar.vector(selector.picks.len()));
        let lanes =
            selector.picks.iter().map(|&pick| if pick < width { Lane::A(pick) } else { Lane::Undefined });
        self.add(format!("CELL({result}) = a{width}{}", selector.text), lanes);
    }

    /// Writes through the selector, both to a variable and straight to memory.
    fn write(&mut self, selector: &Selector) {
        let (width, vector) = (self.width, self.scalar.vector(self.width));
        let assignment = format!("{} = b{}", selector.text, selector.picks.len());
        let written = |lane: usize| selector.picks.iter().position(|&pick| pick == lane).map(Lane::B);
        self.add(
            format!("{vector} v = a{width}; v{assignment}; CELL({vector}) = v"),
            (0..width).map(|lane| written(lane).unwrap_or(Lane::A(lane))),
        );
        self.add(
            format!("CELL({vector}){assignment}"),
            (0..width).map(|lane| written(lane).unwrap_or(Lane::Kept)),
        );
    }

    fn add(&mut self, statement: String, lanes: impl IntoIterator<Item = Lane>) {
        let mut lanes: Vec<_> = lanes.into_iter().collect();
        lanes.resize(lanes.len().next_power_of_two(), Lane::Undefined);
        lanes.resize(CELL, Lane::Kept);
        self.parts.push(Part::new(statement, lanes));
    }

    /// Each prefix and alphabet that the dialect has for this width.
    fn notations(&self) -> Vec<(&'static str, &'static str)> {
        let mut notations = NUMERIC.to_vec();
        if self.width <= 4 {
            notations.push(("", "xyzw"));
            notations.extend(self.dialect.since(3, 0).then_some(("", "rgba")));
        }
        notations
    }
}

fn spell((prefix, alphabet): (&str, &str), picks: &[usize]) -> Selector {
    let letters: String = picks.iter().map(|&pick| &alphabet[pick..=pick]).collect();
    Selector { text: format!(".{prefix}{letters}"), picks: picks.to_vec() }
}

fn halves_of(whole: &Selector) -> [Selector; 4] {
    let half = whole.picks.len() / 2;
    [("lo", 0, 1), ("hi", half, 1), ("even", 0, 2), ("odd", 1, 2)].map(|(name, first, step)| Selector {
        text: format!("{}.{name}", whole.text),
        picks: whole.picks[first..].iter().copied().step_by(step).take(half).collect(),
    })
}

fn judge(cx: &TestContext<'_>, built: &Built<'_>, scalar: Scalar, parts: &[Part<Vec<Lane>>]) -> Check {
    let mut rng = cx.rng();
    let operands = random_values(&mut rng, scalar, ITEMS * 2 * CELL);
    let before = random_values(&mut rng, scalar, parts.len() * ITEMS * CELL);
    let launch = built.launch("components")?.input(scalar, &operands).memory("out", scalar, &before);
    let outcome = launch.run(&NdRange::free(&[ITEMS]))?;
    for (slot, part) in parts.iter().enumerate() {
        let first = slot * ITEMS * CELL;
        let value = |at: usize| match part.model[at % CELL] {
            Lane::A(lane) => Some(operands[at / CELL * 2 * CELL + lane]),
            Lane::B(lane) => Some(operands[at / CELL * 2 * CELL + CELL + lane]),
            Lane::Number(number) => Some(scalar.from_whole(number as i64)),
            Lane::Kept => Some(before[first + at]),
            Lane::Undefined => None,
        };
        let expected: Vec<_> = (0..ITEMS * CELL).map(value).collect();
        let place = |at| format!("work-item {}, component {}", at / CELL, at % CELL);
        cx.case(&part.label, || outcome["out"].expect(scalar, first, &expected, place));
    }
    Ok(())
}
