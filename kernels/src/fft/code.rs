//! Straight-line OpenCL C over symbolic numbers. Signs and zeros are tracked here, so conjugation,
//! products with -i and padding cost nothing at run time.

use std::collections::HashMap;
use std::ops::Neg;

use clproof_reference::fft::{Complex64, Precision};

/// The text of a kernel between its braces, and how to launch it.
pub(super) struct Body {
    pub text: String,
    /// One line on how the kernel works.
    pub summary: String,
    pub convolves: bool,
    pub barriers: usize,
    pub group_size: usize,
    pub lines_per_group: usize,
    pub local_bytes: usize,
}

/// Zero, or an expression that binds at least as tightly as a product, perhaps negated.
#[derive(Clone, Debug, Default)]
pub(super) struct Real {
    term: Option<String>,
    negative: bool,
}

impl Real {
    pub fn named(term: impl Into<String>) -> Self {
        Self { term: Some(term.into()), negative: false }
    }

    /// The product stays an expression, so that a compiler may fuse it with the sum that uses it.
    pub fn times(&self, other: &Self) -> Self {
        let term = self.term.as_ref().zip(other.term.as_ref()).map(|(a, b)| format!("{a} * {b}"));
        Self { term, negative: self.negative != other.negative }
    }
}

impl Neg for &Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real { term: self.term.clone(), negative: !self.negative }
    }
}

impl std::fmt::Display for Real {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.term {
            Some(term) => write!(f, "{}{term}", if self.negative { "-" } else { "" }),
            None => f.write_str("(real)0"),
        }
    }
}

/// A complex number; zero by default.
#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    pub re: Real,
    pub im: Real,
}

impl Value {
    pub fn conj(&self) -> Self {
        Self { re: self.re.clone(), im: -&self.im }
    }

    pub fn conj_if(&self, conjugate: bool) -> Self {
        if conjugate { self.conj() } else { self.clone() }
    }

    /// Multiplies by -i, `power` times.
    pub fn times_minus_i(&self, power: usize) -> Self {
        (0..power).fold(self.clone(), |value, _| Self { im: -&value.re, re: value.im })
    }

    /// As a `real2`.
    pub fn packed(&self) -> String {
        format!("(real2)({}, {})", self.re, self.im)
    }
}

/// A condition that may be settled while generating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Truth {
    Always,
    Never,
    When(String),
}

impl Truth {
    pub fn and(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Always, rest) | (rest, Self::Always) => rest.clone(),
            (Self::When(a), Self::When(b)) => Self::When(format!("{a} && {b}")),
        }
    }

    pub fn not(&self) -> Self {
        match self {
            Self::Always => Self::Never,
            Self::Never => Self::Always,
            Self::When(condition) => Self::When(format!("!({condition})")),
        }
    }

    /// The expression that is `yes` if this holds and else `no`.
    pub fn choose(&self, yes: &str, no: &str) -> String {
        match self {
            Self::Always => yes.into(),
            Self::Never => no.into(),
            Self::When(condition) => format!("({condition} ? {yes} : {no})"),
        }
    }
}

/// An integer `variable + constant`, where the variable runs from 0 to below `range`.
#[derive(Clone, Debug)]
pub(super) struct Index {
    pub variable: String,
    pub range: usize,
    pub constant: usize,
}

impl Index {
    pub fn below(&self, limit: usize) -> Truth {
        if self.constant + self.range <= limit {
            Truth::Always
        } else if self.constant >= limit {
            Truth::Never
        } else {
            Truth::When(format!("{} < {}", self.variable, limit - self.constant))
        }
    }
}

impl std::fmt::Display for Index {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({} + {})", self.variable, self.constant)
    }
}

/// Statements being written.
pub(super) struct Code {
    pub precision: Precision,
    /// The type that arithmetic is done in: `real`, or a vector of them.
    pub number: &'static str,
    text: String,
    depth: usize,
    names: usize,
    ints: HashMap<String, String>,
}

impl Code {
    pub fn new(precision: Precision, number: &'static str) -> Self {
        Self { precision, number, text: String::new(), depth: 1, names: 0, ints: HashMap::new() }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn line(&mut self, statement: impl AsRef<str>) {
        self.text.extend(["    ".repeat(self.depth).as_str(), statement.as_ref(), "\n"]);
    }

    /// Writes `head { ... }`.
    pub fn block(&mut self, head: impl AsRef<str>, inside: impl FnOnce(&mut Self)) {
        self.line(format!("{} {{", head.as_ref()).trim_start());
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.line("}");
    }

    pub fn when(&mut self, condition: &Truth, inside: impl FnOnce(&mut Self)) {
        match condition {
            Truth::Always => inside(self),
            Truth::Never => {}
            Truth::When(condition) => self.block(format!("if ({condition})"), inside),
        }
    }

    /// Declares a constant, and returns its name.
    pub fn bind(&mut self, of_type: &str, expression: impl AsRef<str>) -> String {
        self.names += 1;
        let name = format!("v{}", self.names);
        self.line(format!("const {of_type} {name} = {};", expression.as_ref()));
        name
    }

    /// An `int` constant that is declared once however often it is asked for; not for use in a block.
    pub fn shared_int(&mut self, expression: String) -> String {
        if let Some(name) = self.ints.get(&expression) {
            return name.clone();
        }
        let name = self.bind("int", &expression);
        self.ints.insert(expression, name.clone());
        name
    }

    pub fn real(&mut self, expression: impl AsRef<str>) -> Real {
        Real::named(self.bind(self.number, expression))
    }

    /// The parts of an expression of type `real2`.
    pub fn unpack(&mut self, expression: impl AsRef<str>) -> Value {
        let name = self.bind("real2", expression);
        Value { re: Real::named(format!("{name}.x")), im: Real::named(format!("{name}.y")) }
    }

    pub fn literal(&self, value: f64) -> Real {
        let term = match self.precision {
            Precision::Single => format!("{:e}f", value.abs() as f32),
            Precision::Double => format!("{:e}", value.abs()),
        };
        Real { term: Some(term), negative: value < 0.0 }
    }

    pub fn sum(&mut self, terms: &[Real]) -> Real {
        let mut terms: Vec<_> = terms.iter().filter(|real| real.term.is_some()).collect();
        match terms[..] {
            [] => return Real::default(),
            [only] if only.term.as_ref().is_some_and(|term| !term.contains(' ')) => return only.clone(),
            [first, _] if first.negative => terms.reverse(),
            _ => {}
        }
        let rest = terms[1..].iter().map(|&real| match real.negative {
            true => format!(" - {}", -real),
            false => format!(" + {real}"),
        });
        self.real(terms[0].to_string() + &rest.collect::<String>())
    }

    pub fn add(&mut self, a: &Value, b: &Value) -> Value {
        Value { re: self.sum(&[a.re.clone(), b.re.clone()]), im: self.sum(&[a.im.clone(), b.im.clone()]) }
    }

    pub fn subtract(&mut self, a: &Value, b: &Value) -> Value {
        self.add(a, &b.times_minus_i(2))
    }

    pub fn multiply(&mut self, a: &Value, b: &Value) -> Value {
        Value {
            re: self.sum(&[a.re.times(&b.re), -&a.im.times(&b.im)]),
            im: self.sum(&[a.re.times(&b.im), a.im.times(&b.re)]),
        }
    }

    pub fn multiply_by_constant(&mut self, a: &Value, factor: Complex64) -> Value {
        self.multiply(a, &Value { re: self.literal(factor.re), im: self.literal(factor.im) })
    }

    /// Multiplies by the entry of the table at `index`.
    pub fn multiply_by_entry(&mut self, a: &Value, index: impl AsRef<str>) -> Value {
        if a.re.term.is_none() && a.im.term.is_none() {
            return Value::default();
        }
        let factor = self.unpack(format!("table[{}]", index.as_ref()));
        self.multiply(a, &factor)
    }

    pub fn scale(&mut self, a: &Value, factor: f64) -> Value {
        if factor == 1.0 {
            return a.clone();
        }
        let factor = self.literal(factor);
        Value { re: self.sum(&[a.re.times(&factor)]), im: self.sum(&[a.im.times(&factor)]) }
    }

    pub fn select(&mut self, condition: &Truth, yes: &Value, no: &Value) -> Value {
        match condition {
            Truth::Always => yes.clone(),
            Truth::Never => no.clone(),
            Truth::When(_) => {
                let mut part =
                    |yes: &Real, no: &Real| self.real(condition.choose(&yes.to_string(), &no.to_string()));
                Value { re: part(&yes.re, &no.re), im: part(&yes.im, &no.im) }
            }
        }
    }
}
