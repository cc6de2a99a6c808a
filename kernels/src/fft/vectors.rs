//! Kernels for CPUs: one work-item transforms a line in each component of a vector, in place in a
//! work array that stays in the cache. Stages run between natural and digit-reversed order, either
//! way; the reversal happens as the lines are read or written.

use clproof_reference::fft::{Precision, chirp, chirp_spectrum, prime_factors};

use super::access::{self, Access};
use super::code::{Body, Code, Value};
use super::pass::{Kind, Pass, working_length};
use super::table::Table;
use super::transfer::{Transfer, read, write};
use super::{Target, butterfly};

/// Beyond this the work array would leave the second-level cache of most processors.
const MAX_WORK_BYTES: usize = 384 << 10;
/// The two halves of a split spectrum take this many more slots than the whole.
const SPARE_SLOTS: usize = 2;
/// Every device can run lines of this length, with narrower vectors if need be.
const MIN_LIMIT: usize = 16;
const MAX_MERGED_RADIX: usize = 10;

/// The widest vectors of at most `bytes` that leave room for short lines.
pub(super) fn vector_bytes(target: &Target, bytes: usize) -> usize {
    bytes.min(1 << (target.local_bytes / (2 * (MIN_LIMIT + SPARE_SLOTS))).ilog2())
}

/// The longest line that one pass takes.
pub(super) fn longest(target: &Target, bytes: usize) -> usize {
    target.local_bytes.min(MAX_WORK_BYTES) / (2 * vector_bytes(target, bytes)) - SPARE_SLOTS
}

/// As few radices as fit the registers, and as even as they come.
fn radices(length: usize) -> Vec<usize> {
    let primes = prime_factors(length);
    let dealt = |stages: usize| {
        let mut radices = vec![1; stages];
        for &prime in primes.iter().rev() {
            let smallest = radices.iter_mut().min()?;
            if *smallest > 1 && *smallest * prime > MAX_MERGED_RADIX {
                return None;
            }
            *smallest *= prime;
        }
        Some(radices)
    };
    (0..=primes.len()).find_map(dealt).unwrap_or(primes)
}

pub(super) fn generate(pass: &Pass, precision: Precision, bytes: usize, table: &mut Table) -> Body {
    let (lanes, working) = (bytes / precision.bytes(), working_length(pass.length));
    let mut code = Code::new(precision, "lanes");
    let scalar = if precision == Precision::Single { "float" } else { "double" };
    code.line(format!("typedef {scalar}{lanes} lanes;"));
    code.line(format!("__local lanes work[{}];", 2 * (working + SPARE_SLOTS)));
    access::prologue(&mut code, pass, table);
    code.line(format!("const offset first = (offset)get_group_id(0) * {lanes};"));
    let mut kernel = Kernel { pass, lanes, radices: radices(working), table, code };
    kernel.body();
    Body {
        summary: format!("{lanes} lines a work-item, radices {:?}", kernel.radices),
        convolves: working != pass.length,
        barriers: 0,
        group_size: 1,
        lines_per_group: lanes,
        local_bytes: 2 * (working + SPARE_SLOTS) * bytes,
        text: kernel.code.finish(),
    }
}

struct Kernel<'a> {
    pass: &'a Pass,
    lanes: usize,
    radices: Vec<usize>,
    table: &'a mut Table,
    code: Code,
}

/// Writes a loop of `variable` from 0 to below `count`.
pub(super) fn repeat(code: &mut Code, variable: &str, count: usize, inside: impl FnOnce(&mut Code)) {
    code.block(format!("for (int {variable} = 0; {variable} < {count}; {variable}++)"), inside);
}

impl Kernel<'_> {
    fn body(&mut self) {
        let (pass, lanes, length) = (self.pass, self.lanes, self.pass.length);
        let (radices, direct) = (self.radices.clone(), working_length(length) == length);
        // Half spectra lie back to back, the first rising and the second falling.
        let natural =
            |row: usize, k: &str| if row == 0 { k.into() } else { format!("{} - ({k})", length + 1) };
        let signal = |_: usize, k: &str| if direct { reversed(&radices, k) } else { k.into() };
        let (rows, elements) = (pass.rows(), if pass.rows() == 2 { length / 2 + 1 } else { length });
        let signal = |writes| Transfer { pass, lanes, writes, rows: 1, elements: length, slot: &signal };
        let spectrum = |writes| Transfer { pass, lanes, writes, rows, elements, slot: &natural };
        if let Kind::HalvesToReal(_) = pass.kind {
            spectrum(false).emit(&mut self.code);
            self.twiddle(&spectrum(false));
            self.combine();
            if direct {
                self.stages(false)
            } else {
                self.convolve()
            }
            signal(true).emit(&mut self.code);
        } else {
            signal(false).emit(&mut self.code);
            if direct {
                self.stages(true)
            } else {
                self.convolve()
            }
            if rows == 2 {
                self.separate();
            }
            self.twiddle(&spectrum(true));
            spectrum(true).emit(&mut self.code);
        }
    }

    /// Decimation in time, from reversed to natural order; or in frequency, its transpose.
    fn stages(&mut self, in_time: bool) {
        let length: usize = self.radices.iter().product();
        let mut stages: Vec<_> = (0..self.radices.len())
            .map(|at| (self.radices[..at].iter().product(), self.radices[at]))
            .collect();
        if !in_time {
            stages.reverse();
        }
        for (done, radix) in stages {
            let start = self.table.stage(done, radix);
            let twiddle = |code: &mut Code, values: &mut [Value], now: bool| {
                for (value, row) in values[1..].iter_mut().zip(0..).filter(|_| now && done > 1) {
                    *value = code.multiply_by_entry(value, format!("k + {}", start + row * done));
                }
            };
            let slot = |leg: usize| format!("block * {} + k + {}", done * radix, leg * done);
            repeat(&mut self.code, "block", length / (done * radix), |code| {
                repeat(code, "k", done, |code| {
                    let mut values: Vec<_> = (0..radix).map(|leg| read(code, &slot(leg))).collect();
                    twiddle(code, &mut values, in_time);
                    let mut values = butterfly::transform(code, &values);
                    twiddle(code, &mut values, !in_time);
                    values.iter().enumerate().for_each(|(leg, value)| write(code, &slot(leg), value));
                });
            });
        }
    }

    /// Bluestein's algorithm, from natural to natural order; the spectrum between stays reversed.
    fn convolve(&mut self) {
        let (length, padded) = (self.pass.length, working_length(self.pass.length));
        let (chirp, spectrum) =
            (self.table.add(chirp(length)), self.table.add(chirp_spectrum(length, padded)));
        let multiply_by_table =
            |code: &mut Code, count: usize, slot: &str, start: usize, conjugate: [bool; 2]| {
                repeat(code, "k", count, |code| {
                    let value = read(code, slot).conj_if(conjugate[0]);
                    let product = code.multiply_by_entry(&value, format!("k + {start}"));
                    write(code, slot, &product.conj_if(conjugate[1]));
                });
            };
        multiply_by_table(&mut self.code, length, "k", chirp, [false, false]);
        repeat(&mut self.code, "k", padded - length, |code| {
            write(code, &format!("k + {length}"), &Value::default())
        });
        self.stages(false);
        multiply_by_table(&mut self.code, padded, &reversed(&self.radices, "k"), spectrum, [false, true]);
        self.stages(true);
        multiply_by_table(&mut self.code, length, "k", chirp, [true, false]);
    }

    fn separate(&mut self) {
        let length = self.pass.length;
        repeat(&mut self.code, "k", length / 2 + 1, |code| {
            let (here, opposite) = (read(code, "k"), read(code, &format!("k ? {length} - k : 0")));
            let [first, second] = butterfly::separate(code, &here, &opposite);
            write(code, "k", &first);
            write(code, &format!("{} - k", length + 1), &second);
        });
    }

    fn combine(&mut self) {
        let length = self.pass.length;
        self.code.block(format!("for (int k = {}; k >= 0; k--)", length / 2), |code| {
            let halves = [read(code, "k"), read(code, &format!("{} - k", length + 1))];
            code.block(format!("if (k == 0 || 2 * k == {length})"), |code| {
                write(code, "k", &Value { re: halves[0].re.clone(), im: halves[1].re.clone() });
            });
            code.block("else", |code| {
                let [here, opposite] = butterfly::combine(code, &halves);
                write(code, "k", &here);
                write(code, &format!("{length} - k"), &opposite);
            });
        });
    }

    /// Multiplies the spectrum by the factors between passes, each a product of two from the table.
    fn twiddle(&mut self, spectrum: &Transfer<'_>) {
        let (pass, lanes, elements) = (self.pass, self.lanes, spectrum.elements);
        let (Some(order), Some(&columns)) = (pass.twiddle, pass.counts.last()) else { return };
        let step = elements.isqrt();
        let fine = self.table.powers(order, 0..step, columns);
        let coarse = self.table.powers(order, (0..elements).step_by(step), columns);
        let gather = |code: &mut Code, start: usize, row: &str| {
            let entries =
                (0..lanes).map(|lane| format!("table[{start} + (offset){row} * {columns} + column[{lane}]]"));
            let entries: Vec<_> = entries.map(|entry| code.unpack(entry)).collect();
            let mut part = |part: fn(&Value) -> String| {
                code.real(format!("(lanes)({})", entries.iter().map(part).collect::<Vec<_>>().join(", ")))
            };
            Value { re: part(|entry| entry.re.to_string()), im: part(|entry| entry.im.to_string()) }
        };
        for row in 0..spectrum.rows {
            self.code.block("", |code| {
                code.line(format!("offset column[{lanes}];"));
                code.line(format!("lanes fine[{}];", 2 * step));
                repeat(code, "lane", lanes, |code| {
                    let access = Access::new(code, pass, spectrum.writes, &spectrum.line());
                    code.line(format!("column[lane] = {};", access.column_of(row)));
                });
                repeat(code, "low", step, |code| {
                    let factor = gather(code, fine, "low");
                    code.line(format!("fine[2 * low] = {}, fine[2 * low + 1] = {};", factor.re, factor.im));
                });
                repeat(code, "high", elements.div_ceil(step), |code| {
                    let coarse = gather(code, coarse, "high");
                    let head =
                        format!("for (int low = 0; low < min({step}, {elements} - high * {step}); low++)");
                    code.block(head, |code| {
                        let slot = (spectrum.slot)(row, &format!("high * {step} + low"));
                        let fine =
                            Value { re: code.real("fine[2 * low]"), im: code.real("fine[2 * low + 1]") };
                        let (value, factor) = (read(code, &slot), code.multiply(&fine, &coarse));
                        let product = code.multiply(&value, &factor);
                        write(code, &slot, &product);
                    });
                });
            });
        }
    }
}

/// The slot of element `k` in digit-reversed order.
fn reversed(radices: &[usize], k: &str) -> String {
    let length: usize = radices.iter().product();
    let (mut terms, mut below) = (String::from("0"), 1);
    for radix in radices.iter().rev() {
        terms += &format!(" + (uint)({k}) / {below} % {radix} * {}", length / (below * radix));
        below *= radix;
    }
    terms
}
