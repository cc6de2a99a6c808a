//! What the functions in the assembly files of `kernels/src/spirv` return. Each takes two words.

use crate::language::Scalar::{self, U32, U64};
use crate::language::expected::Expected;
use crate::language::operation::{SCALAR, family};
use crate::language::{Entry, Operation};
use std::num::Wrapping;

type Word = Wrapping<u32>;
/// A function's name, and what it returns.
type Function = (&'static str, fn(Word, Word) -> Word);

const fn w(value: u32) -> Word {
    Wrapping(value)
}

const DIFFERENCE: fn(Word, Word) -> Word = |a, b| a - b;

const CONTROL_FLOW: &[Function] = &[
    ("diamond", |a, b| if a < b { b - a } else { a ^ b }),
    ("weighted_branch", |a, b| {
        let first = if a.0 % 2 == 1 { a + b } else { b };
        if b.0 % 2 == 0 { first } else { !first }
    }),
    ("swapping_phis", |a, b| {
        let mut values = [a, b, w(5)];
        values.rotate_left(a.0 as usize % 8 % 3);
        values[0] * w(3) - values[1]
    }),
    ("phi_after_loop", |a, b| (0..a.0 % 8).fold(b, |x, _| x * w(3) + w(1))),
    ("phis_of_each_kind", |a, b| if a < b { a + w(27) + b * w(5) } else { b + a * w(3) + w(100) }),
    ("nested_loops", nested_loops),
    ("switch", |a, b| match a.0 % 8 {
        0 => !b,
        2 | 5 => b + w(10),
        3 => b + b + w(1),
        4 => b + w(1),
        6 => b,
        _ => w(77),
    }),
    ("narrow_switch", |a, b| match (a.0 as u8, b.0 as u16) {
        (0xff, _) => w(1),
        (0x80, _) => w(2),
        (1, _) => w(3),
        (_, 0xffff) => w(4),
        (_, 0) => w(5),
        _ => w(0),
    }),
    ("unreachable_blocks", |a, b| if a.0 % 2 == 1 { a } else { b }),
    ("unrolled_loops", |a, b| horner(horner(b, 5), a.0 % 8 + 1)),
    ("calls", |a, b| (a - b) * w(3) - !b),
];

const WIDE_SWITCH: &[Function] = &[("wide_switch", |a, b| match (a.0 % 4, b.0 % 2) {
    (0, 1) => w(1),
    (1, 1) => w(2),
    (1, 0) => w(3),
    (3, 0) => w(4),
    _ => w(0),
})];

const DEBUG: &[Function] = &[
    ("debug_instructions", DIFFERENCE),
    ("source_text", DIFFERENCE),
    ("misleading_name", DIFFERENCE),
    ("no_operation", DIFFERENCE),
];

const AGGREGATES: &[Function] = &[
    ("nested_members", |a, b| a - b * w(3)),
    ("components_of_members", DIFFERENCE),
    ("constructed_aggregates", |a, b| [w(7), a, b][b.0 as usize % 3] * w(3) - a),
    ("constant_aggregates", |a, b| {
        w([[32_200, 42_200], [0, 0], [50_009, 60_009]][a.0 as usize % 3][b.0 as usize % 2])
    }),
    ("aggregates_in_calls", |a, b| a * w(3) - b),
];

const DEFAULTS: &[Function] =
    &[("default_constants", |_, b| b * -w(9) + w(15 + 7)), ("constant_operations", |a, _| a * w(5) + w(100))];

const POINTERS: &[Function] = &[
    ("access_chains", |a, b| {
        let (mut grid, row, column) =
            ([[10, 20, 30].map(w), [40, 50, 60].map(w)], a.0 as usize % 2, b.0 as usize % 3);
        grid[row][1] = a;
        grid[row][column] * w(3) - grid[1][column]
    }),
    ("negative_elements", |a, b| w((8 - a.0 % 8) * 10 + 8 - b.0 % 8)),
    ("chain_into_vector", |a, b| if a.0 % 4 == 2 { b } else { w(3) }),
    ("initializers", |a, b| (a + w(5)) * (b + w(5))),
    ("addresses", |a, b| w(8 + 4) + if a < b { w(0) } else { b }),
    ("pointer_casts", Ord::min),
    ("linked_nodes", Ord::max),
    ("lifetimes", DIFFERENCE),
    ("local_variable", |a, b| if a.0 % 2 == 0 { a } else { b }),
];

const GENERIC: &[Function] = &[
    ("generic_casts", |a, b| if a < b { a * w(3) - b } else { a - b * w(3) }),
    ("explicit_casts", DIFFERENCE),
    ("generic_semantics", |_, _| w(0x100)),
];

const DECORATIONS: &[Function] = &[
    ("packed_struct", |_, _| w((7 + 1) * 100 + 12 + 4)),
    ("aligned_pointers", DIFFERENCE),
    ("parameter_attributes", |a, b| a * w(3) * b + a),
    ("extended_parameters", |a, b| w(a.0 as i8 as u32) + w(b.0 & 0xffff)),
    ("aliased_pointers", |a, b| if a < b { b } else { w(1) }),
    ("decoration_groups", |a, b| w(a.0.min(0xff) + b.0.min(0xffff) + (b.0 & 0xff))),
    ("fast_math", |a, b| w((a.0 & 255) * ((b.0 & 255) + 1))),
];

const SINCE_1_1: &[Function] = &[("processed_module", DIFFERENCE), ("size_of", |a, _| a + w(16))];

const SINCE_1_4: &[Function] = &[
    ("counted_loop", |a, b| horner(b, (a.0 & 6) + 2)),
    ("logical_copy", DIFFERENCE),
    ("selected_aggregates", |a, b| if a < b { a + w(2) } else { b + w(4) }),
    ("compared_pointers", |a, b| w(if a.0 % 4 == b.0 % 4 { 100 } else { 1000 }) + (a & w(3)) - (b & w(3))),
    ("narrow_difference", |a, b| (a & w(3)) - (b & w(3)) + w(1)),
    ("two_memory_operands", DIFFERENCE),
];

fn horner(start: Word, turns: u32) -> Word {
    (0..turns).fold(start, |x, turn| x * w(3) + w(turn))
}

fn nested_loops(a: Word, mut sum: Word) -> Word {
    for j in (0..a.0 % 4).flat_map(|i| (0..3).filter(move |&j| j != i)) {
        sum = sum * w(5) + w(j);
        if sum.0 % 8 == 7 {
            return !sum;
        }
    }
    sum
}

pub(super) fn entries() -> Vec<Entry> {
    const FLOW: &str = "SPIR-V, Control-Flow Instructions and Function Instructions";
    const MEMORY: &str = "SPIR-V, Memory Instructions and Conversion Instructions";
    let of = |functions: &[Function]| calling(functions, &[U32]);
    let families = [
        family("control_flow::functions", FLOW, of(CONTROL_FLOW)),
        family("control_flow::functions", FLOW, calling(WIDE_SWITCH, &[U64])),
        family("control_flow::debug", "SPIR-V, Debug Instructions and OpNop", of(DEBUG)),
        family(
            "control_flow::expectations",
            "SPV_KHR_expect_assume",
            of(&[("expectations", |a, b| (a | w(1)) - b)]),
        ),
        family("composites::aggregates", "SPIR-V, Composite Instructions", of(AGGREGATES)),
        family("specialization::defaults", "SPIR-V, Specialization", of(DEFAULTS)),
        family("memory::pointers", MEMORY, of(POINTERS)),
        family("memory::generic", MEMORY, of(GENERIC)),
        family("atomics::flag", "SPIR-V, Atomic Instructions", of(&[("atomic_flag", |a, _| a + w(2))])),
        family("decorations::functions", "SPIR-V, Decoration", of(DECORATIONS)),
        family(
            "decorations::strings",
            "SPIR-V 1.4, OpMemberDecorateString",
            of(&[("string_decorations", DIFFERENCE)]),
        ),
        family("versions::since_1_1", "SPIR-V 1.1, OpSizeOf and OpModuleProcessed", of(SINCE_1_1)),
        family(
            "versions::since_1_2",
            "SPIR-V 1.2, Decoration: AlignmentId",
            of(&[("alignment_by_id", |a, _| a)]),
        ),
        family("versions::since_1_4", "SPIR-V 1.4, Instructions", of(SINCE_1_4)),
    ];
    families.into_iter().flatten().collect()
}

/// `types` has the type that a device needs for the functions.
fn calling(functions: &[Function], types: &'static [Scalar]) -> Vec<Entry> {
    let entry = |&(name, returns): &Function| {
        Entry::new(name, types, move |_, profile| {
            // It makes a NaN of an infinity.
            if name == "fast_math" && profile.finite_only.contains(&Scalar::F32) {
                return Vec::new();
            }
            let expect =
                move |row: &[u64], _| Expected::Bits(returns(w(row[0] as u32), w(row[1] as u32)).0.into());
            let code = format!("r = OpFunctionCall uint {name} {{a}} {{b}}");
            vec![Operation::new(code, &[U32; 2], &[U32], expect).widths(SCALAR)]
        })
    };
    functions.iter().map(entry).collect()
}
