//! The source of a kernel that makes some calls, and where their data lies in its two buffers.

use super::Call;
use clproof_reference::language::{NAMES, Operation, RESULT_NAMES, Rows, Scalar};
use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

/// The name of every generated kernel.
pub const ENTRY: &str = "make_calls";

const PRELUDE: &str = include_str!("prelude.cl");

/// The size of the largest type. Arrays are aligned to it, and results have as many guard bytes around them.
const ALIGNMENT: usize = 128;

/// A kernel and its buffers.
#[derive(Default)]
pub struct Layout {
    /// The program.
    pub source: String,
    /// What `in` must hold.
    pub input: Vec<u8>,
    /// Where each array is in `in`, and its type.
    pub arrays: Vec<(Range<usize>, Scalar)>,
    /// The size of `out`.
    pub output_size: usize,
    /// For each call, where its results are in `out`.
    pub results: Vec<Vec<Range<usize>>>,
    /// The parts of `out` that the kernel must leave alone.
    pub guards: Vec<Range<usize>>,
    /// Where each column already is in `in`, by the address of its rows.
    columns: HashMap<(*const Rows, usize), usize>,
    constants: String,
    local_types: BTreeSet<String>,
}

impl Layout {
    /// The kernel `(in, out)` for work-groups of at most `group` items. It needs as many items as any call has.
    pub fn new(calls: &[Call<'_>], group: usize) -> Self {
        let mut layout = Self::default();
        let mut body = String::new();
        for call in calls {
            let mut lines = layout.loads(call);
            lines.extend(layout.statements(call, call.rows.count()));
            let _ = writeln!(
                body,
                "    if (i < {}) {{\n        {}\n    }}",
                call.items(),
                lines.join("\n        ")
            );
        }
        layout.finish("global const uchar *in", &body, group)
    }

    /// The kernel `(first, out)` of `count` items, whose argument is the `float` with the bits `first + i`.
    pub fn sweep(call: &Call<'_>, count: usize) -> Self {
        let mut layout = Self::default();
        let lines = layout.statements(call, count).join("\n    ");
        layout.finish("uint first", &format!("    const float a = as_float(first + i);\n    {lines}\n"), 1)
    }

    fn finish(mut self, input: &str, body: &str, group: usize) -> Self {
        self.reserve(0);
        let locals: String = self
            .local_types
            .iter()
            .map(|name| format!("    local {name} spare_{name}[{group}];\n"))
            .collect();
        self.source = format!(
            "{PRELUDE}\n{}kernel void {ENTRY}({input}, global uchar *out)\n{{\n{locals}    const uint i = get_global_id(0);\n{body}}}\n",
            self.constants
        );
        self
    }

    /// Room in `out`, after a guard.
    pub(super) fn reserve(&mut self, size: usize) -> Range<usize> {
        let start = self.output_size.next_multiple_of(ALIGNMENT) + ALIGNMENT;
        self.guards.push(self.output_size..start);
        self.output_size = start + size;
        start..self.output_size
    }

    /// Where an argument's array is in `in`.
    pub(super) fn column(&mut self, call: &Call<'_>, argument: usize) -> usize {
        *self.columns.entry((Rc::as_ptr(&call.rows), argument)).or_insert_with(|| {
            let Call { operation, rows, .. } = call;
            let start = self.input.len().next_multiple_of(ALIGNMENT);
            self.input.resize(start, 0);
            self.input.extend(rows.column(operation.place(argument), operation.arguments[argument].scalar));
            self.arrays.push((start..self.input.len(), operation.arguments[argument].scalar));
            start
        })
    }

    fn loads(&mut self, call: &Call<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        for (at, &operand) in call.operation.arguments.iter().enumerate() {
            if !call.operation.takes_value(at) || call.is_literal(at) {
                continue;
            }
            let (vector, scalar, offset) =
                (call.argument_type(at), operand.scalar.name(), self.column(call, at));
            let value = match call.components(operand) {
                width if call.is_scalar(at) => format!("IN({scalar}, {offset})[{width} * i]"),
                3 => format!("LOAD3({vector}, IN({scalar}, {offset}))"),
                _ => format!("IN({vector}, {offset})[i]"),
            };
            lines.push(format!("const {vector} {} = {value};", NAMES[at]));
        }
        lines
    }

    /// Declares the results of a call on so many rows, makes the call, and stores them.
    fn statements(&mut self, call: &Call<'_>, rows: usize) -> Vec<String> {
        let Operation { results, code, .. } = call.operation;
        let places: Vec<_> =
            results.iter().map(|result| self.reserve(rows * result.lanes * result.scalar.size())).collect();
        let statement = format!("{};", self.with_pointers(call, places[0].start));
        let (mut declarations, mut stores) = (Vec::new(), Vec::new());
        for (at, &result) in results.iter().enumerate().filter(|_| !code.contains("{to}")) {
            let (vector, name, offset) = (call.result_type(at), RESULT_NAMES[at], places[at].start);
            declarations.push(format!("{vector} {name};"));
            stores.push(match call.components(result) {
                3 => format!("STORE3(OUT({}, {offset}), {name});", result.scalar.name()),
                _ => format!("OUT({vector}, {offset})[i] = {name};"),
            });
        }
        self.results.push(places);
        [declarations, vec![statement], stores].concat()
    }

    /// A call's code with its arguments and with the pointers that it asks for.
    fn with_pointers(&mut self, call: &Call<'_>, first_result: usize) -> String {
        let Operation { arguments, results, .. } = call.operation;
        let mut code =
            call.code(|at| if call.is_literal(at) { call.literal(at) } else { NAMES[at].to_string() });
        let (last, spare) = (results[results.len() - 1], call.result_type(results.len() - 1));
        let mut fill = |name: &str, pointer: &mut dyn FnMut() -> String| {
            if code.contains(name) {
                code = code.replace(name, &pointer());
            }
        };
        fill("{to}", &mut || format!("OUT({}, {first_result})", results[0].scalar.name()));
        fill("{from}", &mut || format!("IN({}, {})", arguments[0].scalar.name(), self.column(call, 0)));
        fill("{constant}", &mut || self.constant_array(call));
        fill("{global}", &mut || {
            let size = call.components(last).next_power_of_two() * last.scalar.size();
            format!("(OUT({spare}, {}) + i)", self.reserve(call.items() * size).start)
        });
        fill("{local}", &mut || {
            self.local_types.insert(spare.clone());
            format!("(spare_{spare} + get_local_id(0))")
        });
        code
    }

    /// Declares the bits of a call's one argument as a constant array, and gives a pointer to it.
    fn constant_array(&mut self, call: &Call<'_>) -> String {
        let scalar: Scalar = call.operation.arguments[0].scalar;
        let values: Vec<_> = call.rows.iter().flatten().map(u64::to_string).collect();
        let (bits, name) = (scalar.unsigned().name(), format!("table_{}", self.results.len()));
        let aligned = format!("__attribute__((aligned({})))", 16 * scalar.size());
        let _ = writeln!(self.constants, "constant {bits} {name}[] {aligned} = {{{}}};\n", values.join(", "));
        format!("(constant {} *){name}", scalar.name())
    }
}
