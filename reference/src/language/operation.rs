//! An operator or built-in function for particular types, and the tables that hold them.

use super::big::Big;
use super::expected::Expected;
use super::sweep::FastReference;
use super::{Profile, Rng, Scalar};

/// The names of an operation's arguments in its code, in order.
pub const NAMES: [char; 4] = ['a', 'b', 'c', 'd'];
/// The names of its results.
pub const RESULT_NAMES: [char; 2] = ['r', 's'];

pub(super) const SCALAR: &[usize] = &[1];
pub(super) const VECTORS: &[usize] = &[2, 3, 4, 8, 16];
pub(super) const EVERY_WIDTH: &[usize] = &[1, 2, 3, 4, 8, 16];

/// An argument or a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// The type of its components.
    pub scalar: Scalar,
    /// How many a row holds: 1, unless the operation works on whole vectors, as `dot` does.
    pub lanes: usize,
}

/// A function of a row's arguments and of the place of a component among its results.
type OfRow<T> = Box<dyn Fn(&[u64], usize) -> T + Send + Sync>;
type Draw = Box<dyn Fn(&mut Rng) -> Vec<u64> + Send + Sync>;

/// Some OpenCL C with its types, its right answers and the inputs that are worth trying.
pub struct Operation {
    /// What tells it from its entry's other operations where errors are measured, or else empty.
    pub variant: String,
    /// Statements that set `r`, and perhaps `s`. They may hold:
    ///
    /// | text | stands for |
    /// |---|---|
    /// | `{a}` to `{d}` | an argument: a variable or a literal |
    /// | `{n}` | the width, or nothing for scalars |
    /// | `{global}`, `{local}` | a pointer to spare memory of the last result's type |
    /// | `{from}`, `{constant}`, `{to}` | the array of `a` in those spaces, and that of `r`, for code that loads or stores call `i` itself |
    pub code: String,
    /// Its arguments.
    pub arguments: Vec<Operand>,
    /// Its results.
    pub results: Vec<Operand>,
    /// The vector widths in which it works component by component.
    pub widths: &'static [usize],
    /// For each form that mixes vectors and scalars, the names of the scalar arguments.
    pub mixed_forms: &'static [&'static str],
    /// The names of the arguments that are scalars in every form.
    pub scalars: &'static str,
    /// The first version of OpenCL C that has it.
    pub language: (u32, u32),
    /// Whether it is likely to be a long routine of the driver's library, and so slow to compile.
    pub heavy: bool,
    /// Whether it is one of many near copies of another operation, so that a quick run may try less of it.
    pub minor: bool,
    /// Rows that drivers have got wrong, to be tried both loaded and as literals.
    pub cases: Vec<Vec<u64>>,
    /// Arguments, by place, and literal values for which compilers have rules of their own.
    pub literals: Vec<(usize, u64)>,
    /// Further rows that are always among the loaded ones.
    pub(super) listed: Vec<Vec<u64>>,
    pub(super) expect: OfRow<Expected>,
    /// Finite results to many more bits, for those that `expect` leaves in doubt.
    pub(super) precise: Option<OfRow<Big>>,
    pub(super) fast_reference: Option<FastReference>,
    /// Draws a row from where the operation is hard to get right.
    pub(super) focus: Option<Draw>,
    /// Which rows are not drawn as literals, since a test of their own has them.
    pub(super) literals_apart: fn(&[u64]) -> bool,
    /// Whether inputs with no prescribed result must not be tried at all.
    pub(super) partial: bool,
    /// The types whose subnormals may be flushed, where those are not the device's.
    pub(super) flushed: Option<Vec<Scalar>>,
}

impl Operation {
    pub(super) fn new(
        code: impl Into<String>,
        arguments: &[Scalar],
        results: &[Scalar],
        expect: impl Fn(&[u64], usize) -> Expected + Send + Sync + 'static,
    ) -> Self {
        let operands = |types: &[Scalar]| types.iter().map(|&scalar| Operand { scalar, lanes: 1 }).collect();
        Self {
            variant: String::new(),
            code: code.into(),
            arguments: operands(arguments),
            results: operands(results),
            widths: EVERY_WIDTH,
            mixed_forms: &[],
            scalars: "",
            language: (1, 1),
            heavy: false,
            minor: false,
            cases: Vec::new(),
            listed: Vec::new(),
            literals: Vec::new(),
            expect: Box::new(expect),
            precise: None,
            fast_reference: None,
            focus: None,
            literals_apart: |_| false,
            partial: false,
            flushed: None,
        }
    }

    /// An operation whose reference takes its arguments as `f64`, padded with zeros.
    pub(super) fn of_reals(
        code: impl Into<String>,
        arguments: &[Scalar],
        results: &[Scalar],
        expect: impl Fn([f64; 3], usize) -> Expected + Send + Sync + 'static,
    ) -> Self {
        let types = arguments.to_vec();
        Self::new(code, arguments, results, move |row, slot| expect(reals(&types, row), slot))
    }

    pub(super) fn widths(self, widths: &'static [usize]) -> Self {
        Self { widths, ..self }
    }

    /// Makes it work on whole vectors of these lengths.
    pub(super) fn lanes(mut self, arguments: &[usize], result: usize) -> Self {
        self.arguments.iter_mut().zip(arguments).for_each(|(argument, &lanes)| argument.lanes = lanes);
        self.results[0].lanes = result;
        self.widths(SCALAR)
    }

    pub(super) fn mixed(self, mixed_forms: &'static [&'static str]) -> Self {
        Self { mixed_forms, ..self }
    }

    pub(super) fn scalars(self, scalars: &'static str) -> Self {
        Self { scalars, ..self }
    }

    pub(super) fn variant(self, variant: impl Into<String>) -> Self {
        Self { variant: variant.into(), ..self }
    }

    pub(super) fn since(self, language: (u32, u32)) -> Self {
        Self { language, ..self }
    }

    pub(super) fn heavy(self) -> Self {
        Self { heavy: true, ..self }
    }

    pub(super) fn minor(self, minor: bool) -> Self {
        Self { minor, ..self }
    }

    pub(super) fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// Says that it only moves bits, so that nothing may be flushed.
    pub(super) fn bitwise(self) -> Self {
        self.flushing(Vec::new())
    }

    pub(super) fn flushing(self, flushed: Vec<Scalar>) -> Self {
        Self { flushed: Some(flushed), ..self }
    }

    pub(super) fn case(mut self, values: &[f64]) -> Self {
        self.cases.push(nearest_row(&self.slots(), values));
        self
    }

    pub(super) fn literals(mut self, place: usize, values: &[f64]) -> Self {
        let scalar = self.arguments[place].scalar;
        self.literals.extend(values.iter().map(|&value| (place, scalar.nearest(value))));
        self
    }

    pub(super) fn focus(self, draw: impl Fn(&mut Rng) -> Vec<f64> + Send + Sync + 'static) -> Self {
        let types = self.slots();
        Self { focus: Some(Box::new(move |rng| nearest_row(&types, &draw(rng)))), ..self }
    }

    /// The type of each value in a row of arguments.
    pub(super) fn slots(&self) -> Vec<Scalar> {
        components(&self.arguments)
    }

    /// Where an argument's values lie in a row.
    pub fn place(&self, argument: usize) -> std::ops::Range<usize> {
        let start = self.arguments[..argument].iter().map(|argument| argument.lanes).sum();
        start..start + self.arguments[argument].lanes
    }

    /// Whether a row may be tried.
    pub fn allows(&self, row: &[u64]) -> bool {
        !self.partial || (self.expect)(row, 0) != Expected::Any
    }

    /// Whether the code takes this argument as a value, which may then be a literal.
    pub fn takes_value(&self, argument: usize) -> bool {
        self.code.contains(&format!("{{{}}}", NAMES[argument]))
    }

    /// A row's arguments in words.
    pub fn show_row(&self, row: &[u64]) -> String {
        let show = |argument: usize| format!("{} = {}", NAMES[argument], self.show_argument(row, argument));
        (0..self.arguments.len()).map(show).collect::<Vec<_>>().join(", ")
    }

    /// One of a row's arguments in words.
    pub fn show_argument(&self, row: &[u64], argument: usize) -> String {
        let scalar = self.arguments[argument].scalar;
        let values: Vec<_> = row[self.place(argument)].iter().map(|&bits| scalar.show(bits)).collect();
        if values.len() == 1 { values.concat() } else { format!("({})", values.join(", ")) }
    }
}

pub(super) fn components(operands: &[Operand]) -> Vec<Scalar> {
    operands.iter().flat_map(|operand| std::iter::repeat_n(operand.scalar, operand.lanes)).collect()
}

pub(super) fn reals(types: &[Scalar], row: &[u64]) -> [f64; 3] {
    std::array::from_fn(|at| types.get(at).map_or(0.0, |scalar| scalar.real(row[at])))
}

pub(super) fn nearest_row(types: &[Scalar], values: &[f64]) -> Vec<u64> {
    types.iter().zip(values).map(|(scalar, &value)| scalar.nearest(value)).collect()
}

/// The code that calls a function with so many arguments.
pub(super) fn call(function: &str, arguments: usize) -> String {
    let names: Vec<_> = NAMES[..arguments].iter().map(|name| format!("{{{name}}}")).collect();
    format!("r = {function}({})", names.join(", "))
}

type Build = Box<dyn Fn(Scalar, &Profile) -> Vec<Operation> + Send + Sync>;

/// A row of a table: an operator or a built-in function, in all its types.
pub struct Entry {
    /// Its name in a test's id.
    pub name: String,
    /// The name of the entries with which it shares a program, where it does.
    pub family: &'static str,
    /// The section of the OpenCL C specification that defines it.
    pub section: &'static str,
    /// The types that it takes.
    pub types: &'static [Scalar],
    build: Build,
}

impl Entry {
    pub(super) fn new(
        name: impl Into<String>,
        types: &'static [Scalar],
        build: impl Fn(Scalar, &Profile) -> Vec<Operation> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), family: "", section: "", types, build: Box::new(build) }
    }

    /// An entry that has this one's inputs and right answers, in other code. `code` is given the type, and each
    /// operation with its place, and leaves out those for which it has none.
    pub(super) fn respelled(
        self,
        name: impl Into<String>,
        types: &'static [Scalar],
        code: impl Fn(Scalar, usize, &Operation) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, types, move |scalar, profile| {
            let respell = |(at, own): (usize, Operation)| {
                Some(Operation { code: code(scalar, at, &own)?, mixed_forms: &[], language: (1, 1), ..own })
            };
            (self.build)(scalar, profile).into_iter().enumerate().filter_map(respell).collect()
        })
    }

    /// Its operations on a type, as far as the device has them.
    pub fn operations(&self, scalar: Scalar, profile: &Profile) -> Vec<Operation> {
        if !profile.types.contains(&scalar) {
            return Vec::new();
        }
        let mut operations = (self.build)(scalar, profile);
        operations.retain(|operation| operation.language <= profile.language);
        for operation in &mut operations {
            operation.flushed.get_or_insert_with(|| profile.flushed.clone());
        }
        operations
    }
}

/// Gives entries their family and section.
pub(super) fn family(family: &'static str, section: &'static str, entries: Vec<Entry>) -> Vec<Entry> {
    entries.into_iter().map(|entry| Entry { family, section, ..entry }).collect()
}
