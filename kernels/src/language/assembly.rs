//! The kernel that makes some calls, as [SPIR-V assembly](crate::spirv).

use super::{Call, ENTRY, Layout};
use clproof_reference::language::{NAMES, Operation, RESULT_NAMES, Scalar};
use std::collections::BTreeSet;
use std::fmt::Write;

/// A pointer to the array at so many bytes into a buffer.
fn array(buffer: &str, offset: usize, of: &str) -> String {
    crate::spirv::generated::at(buffer, &format!("size:{offset}"), of)
}

/// A pointer to the element `stride * i + lane` of such an array.
fn element(buffer: &str, offset: usize, of: &str, stride: usize, lane: usize) -> String {
    let index = match stride {
        1 => "i".to_owned(),
        _ => format!("(OpIAdd size (OpIMul size i size:{stride}) size:{lane})"),
    };
    format!("(OpInBoundsPtrAccessChain global*{of} {} {index})", array(buffer, offset, of))
}

impl Layout {
    /// Like [`new`](Self::new), for operations whose code is SPIR-V. The source is assembly.
    #[doc(hidden)]
    pub fn in_assembly(calls: &[Call<'_>], group: usize) -> Self {
        let (mut layout, mut body, mut locals) = (Self::default(), String::new(), BTreeSet::new());
        for call in calls {
            let lines = [layout.assembly_loads(call), layout.assembly_statements(call, &mut locals)].concat();
            let guard = format!("OpBranchConditional (OpULessThan bool i size:{}) call next", call.items());
            let _ = writeln!(body, "{{\n{guard}\ncall:\n{}\nOpBranch next\nnext:\n}}", lines.join("\n"));
        }
        layout.reserve(0);
        let local = |of: &String| format!("spare_{of} = OpVariable local*{of}[{group}] Workgroup\n");
        let locals = String::from_iter(locals.iter().map(local));
        let start = format!(
            "kernel {ENTRY} global*uchar in global*uchar out\ni = OpCopyObject size GlobalInvocationId.0"
        );
        layout.source = format!("{locals}{start}\n{body}OpReturn\nend\n");
        layout
    }

    /// Vectors of three are packed, and go by component.
    fn assembly_loads(&mut self, call: &Call<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        for (at, &operand) in call.operation.arguments.iter().enumerate() {
            if !call.operation.takes_value(at) || call.is_literal(at) {
                continue;
            }
            let (vector, scalar, offset) =
                (call.argument_type(at), operand.scalar.name(), self.column(call, at));
            let load =
                |of: &str, stride, lane| format!("OpLoad {of} {}", element("in", offset, of, stride, lane));
            let insert = |into: String, lane| {
                format!("OpCompositeInsert {vector} ({}) {into} {lane}", load(scalar, 3, lane))
            };
            let value = match call.components(operand) {
                width if call.is_scalar(at) => load(scalar, width, 0),
                3 => (1..3).fold(insert(format!("{vector}:undef"), 0), |into, lane| {
                    insert(format!("({into})"), lane)
                }),
                _ => load(&vector, 1, 0),
            };
            lines.push(format!("{} = {value}", NAMES[at]));
        }
        lines
    }

    fn assembly_statements(&mut self, call: &Call<'_>, locals: &mut BTreeSet<String>) -> Vec<String> {
        let Operation { results, code, .. } = call.operation;
        let rows = call.rows.count();
        let places: Vec<_> =
            results.iter().map(|result| self.reserve(rows * result.lanes * result.scalar.size())).collect();
        let mut lines = self.assembly_with_pointers(call, places[0].start, locals);
        for (at, &result) in results.iter().enumerate().filter(|_| !code.contains("{to}")) {
            let (scalar, name, offset) = (result.scalar.name(), RESULT_NAMES[at], places[at].start);
            let store = |lane| {
                format!(
                    "OpStore {} (OpCompositeExtract {scalar} {name} {lane})",
                    element("out", offset, scalar, 3, lane)
                )
            };
            match call.components(result) {
                3 => lines.extend((0..3).map(store)),
                _ => lines
                    .push(format!("OpStore {} {name}", element("out", offset, &call.result_type(at), 1, 0))),
            }
        }
        self.results.push(places);
        lines
    }

    /// The pointers that a call's code asks for, and then the code.
    fn assembly_with_pointers(
        &mut self,
        call: &Call<'_>,
        first_result: usize,
        locals: &mut BTreeSet<String>,
    ) -> Vec<String> {
        let Operation { arguments, results, .. } = call.operation;
        let mut code =
            call.code(|at| if call.is_literal(at) { constant(call, at) } else { NAMES[at].to_string() });
        let (last, spare) = (results[results.len() - 1], call.result_type(results.len() - 1));
        let mut lines = Vec::new();
        let mut fill = |name: &str, pointer: &mut dyn FnMut() -> String| {
            if code.contains(name) {
                code = code.replace(name, &pointer());
            }
        };
        fill("{to}", &mut || array("out", first_result, results[0].scalar.name()));
        fill("{from}", &mut || array("in", self.column(call, 0), arguments[0].scalar.name()));
        fill("{constant}", &mut || constant_array(call, arguments[0].scalar, &mut lines));
        fill("{global}", &mut || {
            let size = call.components(last).next_power_of_two() * last.scalar.size();
            element("out", self.reserve(call.items() * size).start, &spare, 1, 0)
        });
        fill("{local}", &mut || {
            locals.insert(spare.clone());
            format!("(OpInBoundsAccessChain local*{spare} spare_{spare} LocalInvocationId.0)")
        });
        lines.push(code);
        lines
    }
}

fn listed(values: impl Iterator<Item = u64>) -> String {
    Vec::from_iter(values.map(|bits| format!("{bits:#x}"))).join(",")
}

/// An argument of the first work-item, as a constant.
fn constant(call: &Call<'_>, argument: usize) -> String {
    let values = call.rows.iter().flat_map(|row| &row[call.operation.place(argument)]).copied();
    format!("{}:{}", call.argument_type(argument), listed(values.take(call.argument_components(argument))))
}

/// Declares the bits of a call's one argument as a constant array, and gives a pointer to it.
fn constant_array(call: &Call<'_>, scalar: Scalar, lines: &mut Vec<String>) -> String {
    let values = || call.rows.iter().flatten().copied();
    let of = format!("{}[{}]", scalar.unsigned().name(), values().count());
    lines.push(format!("table = OpVariable constant*{of} UniformConstant {of}:{}", listed(values())));
    lines.push(format!("OpDecorate table Alignment {}; OpDecorate table Constant", 16 * scalar.size()));
    format!("(OpBitcast constant*{} table)", scalar.name())
}
