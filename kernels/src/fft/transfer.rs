//! Moves lines between global memory and a CPU kernel's work array, a vector at a time where the
//! layout allows it.

use clproof_reference::fft::Layout;

use super::access::Access;
use super::code::{Code, Index, Real, Truth, Value};
use super::pass::{End, Pass};
use super::vectors::repeat;

/// The value in a slot of the work array.
pub(super) fn read(code: &mut Code, slot: &str) -> Value {
    let at = code.bind("int", format!("2 * ({slot})"));
    Value { re: code.real(format!("work[{at}]")), im: code.real(format!("work[{at} + 1]")) }
}

pub(super) fn write(code: &mut Code, slot: &str, value: &Value) {
    let at = code.bind("int", format!("2 * ({slot})"));
    code.line(format!("work[{at}] = {}, work[{at} + 1] = {};", value.re, value.im));
}

/// One direction of transfer.
pub(super) struct Transfer<'a> {
    pub pass: &'a Pass,
    pub lanes: usize,
    /// Whether it goes to global memory.
    pub writes: bool,
    /// The complex rows of a line; two real rows count as one.
    pub rows: usize,
    /// The elements in each.
    pub elements: usize,
    /// The slot of a row's element.
    pub slot: &'a dyn Fn(usize, &str) -> String,
}

impl Transfer<'_> {
    /// The number of the line in component `lane`; components past the last line repeat that one.
    pub fn line(&self) -> String {
        format!("min(first + lane, (offset){})", self.pass.lines() - 1)
    }

    fn end(&self) -> &End {
        if self.writes { &self.pass.to } else { &self.pass.from }
    }

    pub fn emit(&self, code: &mut Code) {
        let (pass, end, lanes) = (self.pass, self.end(), self.lanes);
        let run = lanes / end.layout.width();
        let along = end.element.offset == 1 && self.elements >= run;
        // From one line to the next, if they can be read side by side.
        let across = pass.loop_order().first().and_then(|&first| {
            let paired = pass.paired_along(first) == Some(1);
            (end.loops[first].offset == 1 && (!paired || end.layout == Layout::Real))
                .then_some(1 + usize::from(paired))
        });
        if end.is_positional() || pass.lines() < lanes || (!along && across.is_none()) {
            return self.singly(code, "0");
        }
        code.block("", |code| {
            code.line(format!("offset start[{lanes}];"));
            code.line(format!("bool whole = first + {lanes} <= {};", pass.lines()));
            repeat(code, "lane", lanes, |code| {
                let access = Access::new(code, pass, self.writes, &self.line());
                code.line(format!("start[lane] = {};", access.start));
                code.when(&access.has_partner.not(), |code| code.line("whole = false;"));
                if let Some(step) = across.filter(|_| !along) {
                    code.line(format!("whole &= start[lane] == start[0] + lane * {step};"));
                }
            });
            let done = if along { self.elements - self.elements % run } else { self.elements };
            code.block("if (whole)", |code| {
                for row in 0..self.rows {
                    match across.filter(|_| !along) {
                        Some(step) => repeat(code, "k", done, |code| self.side_by_side(code, row, step)),
                        None => repeat(code, "k", done / run, |code| self.transposed(code, row)),
                    }
                }
            });
            self.singly(code, &format!("whole ? {done} : 0"));
        });
    }

    /// Moves the elements from `begin` on, one number at a time.
    fn singly(&self, code: &mut Code, begin: &str) {
        let (lanes, vector) = (self.lanes, std::mem::replace(&mut code.number, "real"));
        let index = Index { variable: "k".into(), range: self.elements, constant: 0 };
        let present =
            if self.writes { format!(" && first + lane < {}", self.pass.lines()) } else { String::new() };
        code.block(format!("for (int k = {begin}; k < {}; k++)", self.elements), |code| {
            code.block(format!("for (int lane = 0; lane < {lanes}{present}; lane++)"), |code| {
                let access = Access::new(code, self.pass, self.writes, &self.line());
                for row in 0..self.rows {
                    let at = code.bind("int", format!("{} * ({}) + lane", 2 * lanes, (self.slot)(row, "k")));
                    let [re, im] = [0, lanes].map(|part| format!("((__local real *)work)[{at} + {part}]"));
                    if self.writes {
                        let value = Value { re: code.real(re), im: code.real(im) };
                        access.store(code, row, &index, &Truth::Always, &value);
                    } else {
                        let value = access.load(code, row, &index, &Truth::Always);
                        code.line(format!("{re} = {}, {im} = {};", value.re, value.im));
                    }
                }
            });
        });
        code.number = vector;
    }

    /// Pointers to the real and imaginary parts of the element at `offset`; one if they interleave.
    fn pointers(&self, row: usize, offset: &str) -> Vec<String> {
        let (name, qualifier) = if self.writes { ("to", "") } else { ("from", "const ") };
        let pointer = |plane: usize, row: usize| {
            format!(
                "(__global {qualifier}real *)({name}{plane} + {offset} + {})",
                row * self.pass.row_stride(self.end())
            )
        };
        match self.end().layout {
            Layout::Real => (0..self.pass.rows()).map(|row| pointer(0, row)).collect(),
            layout => (0..layout.planes()).map(|plane| pointer(plane, row)).collect(),
        }
    }

    /// Element k of lines that are neighbours in memory.
    fn side_by_side(&self, code: &mut Code, row: usize, step: usize) {
        let mut pointers =
            self.pointers(row, &format!("start[0] + (offset)k * {}", self.end().element.offset));
        let interleaved = step * self.end().layout.width() == 2;
        if interleaved {
            pointers = vec![pointers[0].clone(), format!("{} + {}", pointers[0], self.lanes)];
        }
        let lanes = self.lanes;
        if self.writes {
            let Value { re, im } = self.take(code, row, "k");
            let mut parts = [re, im].map(|part| code.real(part.to_string()));
            if interleaved {
                parts = [0, lanes / 2].map(|half| self.shuffle(code, &parts, |at| (at % 2, half + at / 2)));
            }
            pointers.iter().zip(&parts).for_each(|(pointer, part)| self.store(code, pointer, part));
        } else {
            let mut parts =
                [0, 1].map(|at| pointers.get(at).map_or(Real::default(), |at| self.load(code, at)));
            if interleaved {
                parts = [0, 1]
                    .map(|part| self.shuffle(code, &parts, |at| (2 * at / lanes, 2 * at % lanes + part)));
            }
            let [re, im] = parts;
            self.put(code, row, "k", &Value { re, im });
        }
    }

    /// The k-th vector of each line, transposed.
    fn transposed(&self, code: &mut Code, row: usize) {
        let width = self.end().layout.width();
        let run = self.lanes / width;
        let pointers: Vec<_> =
            (0..self.lanes).map(|lane| self.pointers(row, &format!("start[{lane}] + k * {run}"))).collect();
        let element = |at: usize| format!("k * {run} + {at}");
        let mut values: Vec<_> = (0..run)
            .map(|at| if self.writes { self.take(code, row, &element(at)) } else { Value::default() })
            .collect();
        for plane in 0..pointers[0].len() {
            let parts = values.iter_mut().flat_map(|value| [&mut value.re, &mut value.im]);
            let parts = parts.skip(plane).step_by(2 / width);
            if self.writes {
                let square = parts.map(|part| code.real(part.to_string())).collect();
                let square = self.transpose(code, square);
                pointers
                    .iter()
                    .zip(&square)
                    .for_each(|(pointers, line)| self.store(code, &pointers[plane], line));
            } else {
                let square = pointers.iter().map(|pointers| self.load(code, &pointers[plane])).collect();
                parts.zip(self.transpose(code, square)).for_each(|(part, vector)| *part = vector);
            }
        }
        if !self.writes {
            values.iter().enumerate().for_each(|(at, value)| self.put(code, row, &element(at), value));
        }
    }

    /// Swaps ever smaller blocks across the diagonal.
    fn transpose(&self, code: &mut Code, mut square: Vec<Real>) -> Vec<Real> {
        for bit in (0..self.lanes.ilog2()).rev().map(|level| 1 << level) {
            for upper in (0..self.lanes).filter(|row| row & bit == 0) {
                let pair = [square[upper].clone(), square[upper + bit].clone()];
                for half in [0, bit] {
                    square[upper + half] = self.shuffle(code, &pair, |at| (at / bit % 2, at & !bit | half));
                }
            }
        }
        square
    }

    /// A vector whose components come from the vector and component that `source` names.
    fn shuffle(&self, code: &mut Code, pair: &[Real; 2], source: impl Fn(usize) -> (usize, usize)) -> Real {
        let components = (0..self.lanes).map(source).map(|(vector, at)| format!("{}.s{at:x}", pair[vector]));
        code.real(format!("(lanes)({})", components.collect::<Vec<_>>().join(", ")))
    }

    fn load(&self, code: &mut Code, pointer: &str) -> Real {
        code.real(format!("vload{}(0, {pointer})", self.lanes))
    }

    fn store(&self, code: &mut Code, pointer: &str, vector: &Real) {
        code.line(format!("vstore{}({vector}, 0, {pointer});", self.lanes));
    }

    fn take(&self, code: &mut Code, row: usize, element: &str) -> Value {
        let value = read(code, &(self.slot)(row, element));
        code.scale(&value, self.end().scale).conj_if(self.end().conjugate)
    }

    fn put(&self, code: &mut Code, row: usize, element: &str, value: &Value) {
        write(code, &(self.slot)(row, element), &value.conj_if(self.end().conjugate));
    }
}
