//! Reads and writes single elements of global memory.

use clproof_reference::fft::Layout;

use super::Buffer;
use super::code::{Code, Index, Real, Truth, Value};
use super::pass::{End, Pass, ROTATION, working_length};
use super::table::Table;

/// The parameter list of a pass's kernel, and the buffers that go with it.
pub(super) fn parameters(pass: &Pass) -> (String, Vec<Buffer>) {
    let restrict = if pass.is_in_place() { "" } else { "restrict " };
    let mut list = Vec::new();
    for (end, name, qualifier) in [(&pass.from, "from", "const "), (&pass.to, "to", "")] {
        let element = if end.layout.width() == 2 { "real2" } else { "real" };
        let planes = 0..end.buffers.len();
        list.extend(planes.map(|plane| format!("__global {qualifier}{element} *{restrict}{name}{plane}")));
    }
    list.push("__global const real2 *restrict table, uint slice".into());
    (list.join(", "), [&pass.from.buffers[..], &pass.to.buffers, &[Buffer::Table]].concat())
}

/// `int` if it holds every offset that the pass computes, even in real numbers; else `long`.
pub(super) fn offset_type(pass: &Pass) -> &'static str {
    let span = |end: &End| {
        let loops = end.loops.iter().zip(&pass.counts).filter(|&(_, &count)| count > 1);
        let lines: usize = loops.map(|(step, count)| step.offset * count).sum();
        let axes = pass.strides(end).into_iter();
        lines + axes.map(|(length, stride)| stride * working_length(length)).sum::<usize>()
    };
    if span(&pass.from).max(span(&pass.to)) < 1 << 29 { "int" } else { "long" }
}

/// Moves the kernel's pointers to its slice of the batch, and declares the type `offset` and where
/// each end's factors begin in the table.
pub(super) fn prologue(code: &mut Code, pass: &Pass, table: &mut Table) {
    code.line(format!("typedef {} offset;", offset_type(pass)));
    for (end, name) in [(&pass.from, "from"), (&pass.to, "to")] {
        for plane in (0..end.buffers.len()).filter(|_| end.slice_stride > 0) {
            code.line(format!("{name}{plane} += (size_t)slice * {};", end.slice_stride));
        }
        if let Some(factors) = end.factors {
            code.line(format!("const offset {name}_factors = {};", table.find(factors)));
        }
    }
}

/// One line at one end of a pass.
pub(super) struct Access<'a> {
    pass: &'a Pass,
    end: &'a End,
    pointer: &'static str,
    /// The offset of the first element of the line's first row.
    pub start: String,
    /// The position of that element, if the end cares.
    position: String,
    /// The index of the last loop at the first row.
    pub column: String,
    /// Whether the second row exists: an odd count leaves one row without a partner.
    pub has_partner: Truth,
}

impl<'a> Access<'a> {
    /// Locates the line whose number is the `offset` expression `line`, where the pass reads or writes.
    pub fn new(code: &mut Code, pass: &'a Pass, writes: bool, line: &str) -> Self {
        let (end, pointer) = if writes { (&pass.to, "to") } else { (&pass.from, "from") };
        let unsigned = format!("u{}", offset_type(pass));
        let (mut offsets, mut positions) = (String::from("0"), String::from("0"));
        let (mut column, mut has_partner, mut inner) = (String::from("0"), Truth::Always, pass.lines());
        let mut misalignment = String::from("0");
        for index in pass.loop_order().into_iter().rev() {
            let (lines, paired) = (pass.lines_along(index), pass.paired_along(index));
            let wrap = if inner < pass.lines() { format!(" % {lines}") } else { String::new() };
            inner /= lines;
            let mut name = code.bind("offset", format!("({unsigned}){line} / {inner}{wrap}"));
            if pass.rotated_loop() == Some(index) {
                let back = format!("({unsigned})({misalignment}) % {ROTATION}");
                name = code.bind("offset", format!("({name} + {lines} - {back}) % {lines}"));
            }
            misalignment += &format!(" + {name} * {}", pass.to.loops[index].offset / 2 % ROTATION);
            if let Some(distance) = paired {
                name = code.bind("offset", format!("{name} + ({unsigned}){name} / {distance} * {distance}"));
            }
            offsets += &format!(" + {name} * {}", end.loops[index].offset);
            positions += &format!(" + {name} * {}", end.loops[index].position);
            if paired.is_some() && pass.counts[index] % 2 == 1 {
                has_partner = Truth::When(format!("{name} < {}", pass.counts[index] - 1));
            }
            if index == pass.counts.len() - 1 {
                column = name;
            }
        }
        let position = if end.is_positional() { code.bind("offset", positions) } else { "0".into() };
        Self { pass, end, pointer, start: code.bind("offset", offsets), position, column, has_partner }
    }

    /// The index of the last loop at a row; a missing row gets its partner's.
    pub fn column_of(&self, row: usize) -> String {
        match self.pass.paired_along(self.pass.counts.len() - 1).filter(|_| row == 1) {
            Some(distance) => {
                self.has_partner.choose(&format!("({} + {distance})", self.column), &self.column)
            }
            None => self.column.clone(),
        }
    }

    fn row_stride(&self) -> usize {
        self.pass.row_stride(self.end)
    }

    /// Element `index` of a row, or zero unless `wanted`. A real end has both rows in one value.
    pub fn load(&self, code: &mut Code, row: usize, index: &Index, wanted: &Truth) -> Value {
        let (end, position) = (self.end, self.position(index));
        let wanted = wanted.and(&self.exists(row, &position));
        if wanted == Truth::Never {
            return Value::default();
        }
        let mirrored = self.mirrored(&position);
        let at = self.offset(row, index, &position, &mirrored);
        let mut part = |wanted: &Truth, element: String| code.real(wanted.choose(&element, "0"));
        let value = match end.layout {
            _ if end.layout.width() == 2 => code.unpack(wanted.choose(&format!("from0[{at}]"), "(real2)(0)")),
            _ if self.rows_interleave() => {
                code.unpack(wanted.choose(&format!("*(__global const real2 *)(from0 + {at})"), "(real2)(0)"))
            }
            Layout::Real if self.pass.rows() == 1 => {
                Value { re: part(&wanted, format!("from0[{at}]")), im: Real::default() }
            }
            Layout::Real => Value {
                re: part(&wanted, format!("from0[{at}]")),
                im: part(&wanted.and(&self.has_partner), format!("from0[{at} + {}]", self.row_stride())),
            },
            _ => {
                Value { re: part(&wanted, format!("from0[{at}]")), im: part(&wanted, format!("from1[{at}]")) }
            }
        };
        let value = code.select(&mirrored, &value.conj(), &value).conj_if(end.conjugate);
        match end.factors {
            Some(_) => {
                code.multiply_by_entry(&value, wanted.choose(&format!("from_factors + {position}"), "0"))
            }
            None => value,
        }
    }

    /// Stores element `index` of a row, if `wanted`. A real end takes both rows in one value.
    pub fn store(&self, code: &mut Code, row: usize, index: &Index, wanted: &Truth, value: &Value) {
        let (end, position) = (self.end, self.position(index));
        let mirrored = self.mirrored(&position);
        let wanted = wanted.and(&self.is_stored(row, &position));
        code.when(&wanted, |code| {
            let value = match end.factors {
                Some(_) => code.multiply_by_entry(value, format!("to_factors + {position}")),
                None => value.clone(),
            };
            let value = code.scale(&value, end.scale).conj_if(end.conjugate);
            let value = code.select(&mirrored, &value.conj(), &value);
            let (at, to) = (self.offset(row, index, &position, &mirrored), self.pointer);
            if end.layout.width() == 2 {
                return code.line(format!("{to}0[{at}] = {};", value.packed()));
            } else if self.rows_interleave() {
                return code.line(format!("*(__global real2 *)({to}0 + {at}) = {};", value.packed()));
            }
            code.line(format!("{to}0[{at}] = {};", value.re));
            if end.layout != Layout::Real {
                code.line(format!("{to}1[{at}] = {};", value.im));
            } else if self.pass.rows() == 2 {
                let second = format!("{to}0[{at} + {}] = {};", self.row_stride(), value.im);
                code.when(&self.has_partner, |code| code.line(second));
            }
        });
    }

    /// Reads and drops an element that [`Self::store`] will overwrite, which brings its sector into
    /// the cache. Of a mirrored end, only the mirrored half is read.
    pub fn touch(&self, code: &mut Code, index: &Index, wanted: &Truth) {
        let position = self.position(index);
        let half = if self.end.mirror.is_some() { self.mirrored(&position) } else { Truth::Always };
        let wanted = wanted.and(&half).and(&self.is_stored(0, &position));
        let at = self.offset(0, index, &position, &half);
        for plane in 0..self.end.buffers.len() {
            code.when(&wanted, |code| {
                drop(code.real(format!("*(volatile __global real *)(to{plane} + {at})")))
            });
        }
    }

    fn is_stored(&self, row: usize, position: &Index) -> Truth {
        let exists = self.exists(row, position);
        let Some(mirror) = self.end.mirror else { return exists };
        // A line that is its own mirror image computes each element twice.
        let twice = Truth::When(format!("2 * {} % {} == 0", self.position, mirror.period));
        exists.and(&self.mirrored(position).and(&twice).not())
    }

    /// Whether each pair of real elements is an aligned `real2`.
    fn rows_interleave(&self) -> bool {
        let (pass, end) = (self.pass, self.end);
        let others = pass.loop_order().into_iter().filter(|&index| pass.paired_along(index).is_none());
        let within = end.inner.iter().copied().chain([end.element.offset, end.slice_stride]);
        let mut strides = others.map(|index| end.loops[index].offset).chain(within);
        end.layout == Layout::Real
            && self.row_stride() == 1
            && self.has_partner == Truth::Always
            && strides.all(|stride| stride.is_multiple_of(2))
    }

    fn position(&self, index: &Index) -> Index {
        let step = self.end.element.position;
        let loops = self.end.loops.iter().zip(&self.pass.counts);
        let lines: usize = loops.map(|(step, count)| step.position * (count - 1)).sum();
        Index {
            variable: format!("({} + (offset){} * {step})", self.position, index.variable),
            range: lines + (index.range - 1) * step + 1,
            constant: index.constant * step,
        }
    }

    fn exists(&self, row: usize, position: &Index) -> Truth {
        let within = self.end.limit.map_or(Truth::Always, |limit| position.below(limit));
        if row == 0 { within } else { within.and(&self.has_partner) }
    }

    fn mirrored(&self, position: &Index) -> Truth {
        self.end.mirror.map_or(Truth::Never, |mirror| position.below(mirror.length / 2 + 1).not())
    }

    fn offset(&self, row: usize, index: &Index, position: &Index, mirrored: &Truth) -> String {
        let (axes, mut below) = (self.pass.strides(self.end), 1);
        let (mut plain, mut constant) = (self.start.clone(), row * self.row_stride());
        // An index's constant never carries its variable from one axis into the next.
        for (number, &(length, stride)) in axes.iter().enumerate() {
            let (mut variable, mut steps) = (index.variable.clone(), index.constant / below);
            if number > 0 {
                variable = format!("((uint){variable} / {below})");
            }
            if number < axes.len() - 1 {
                (variable, steps) = (format!("((uint){variable} % {length})"), steps % length);
            }
            plain += &format!(" + (offset){variable} * {stride}");
            constant += steps * stride;
            below *= length;
        }
        plain += &format!(" + {constant}");
        match self.end.mirror {
            Some(mirror) => {
                let back = format!("({} - 2 * {position}) * {}", mirror.length, mirror.stride);
                format!("{plain} + {}", mirrored.choose(&back, "0"))
            }
            None => plain,
        }
    }
}
