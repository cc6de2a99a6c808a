//! The arm64 assembler. `x0` holds the registers, `x1` the passes, `x16` the rounds, `x2` the address of
//! loads and `x3` that of stores.

mod table;

use super::Architecture;
use super::words::Words;
use crate::Instruction;
use crate::code::Registers;
use crate::instruction::File;
use crate::plan::{Operands, Plan};
use std::sync::LazyLock;

pub(crate) static ARCHITECTURE: LazyLock<Architecture> = LazyLock::new(|| Architecture {
    instructions: table::ROWS.iter().map(instruction).collect(),
    mixes: table::MIXES,
    clock: "add.x",
    stream: &["ldp.q"],
    assemble,
});

/// The general registers are `x4` to `x15`.
const FIRST_GENERAL: usize = 4;
const GENERAL: usize = 12;

const LDR_X: usize = 0xf940_0000;
const STR_X: usize = 0xf900_0000;
const LDR_Q: usize = 0x3dc0_0000;
const STR_Q: usize = 0x3d80_0000;
const NOP: usize = 0xd503_201f;
const RET: usize = 0xd65f_03c0;
/// `stp d8, d9, [sp, #-16]!` and so on to `d15`, which the caller may be using.
const SAVE: [usize; 4] = [0x6dbf_27e8, 0x6dbf_2fea, 0x6dbf_37ec, 0x6dbf_3fee];
const RESTORE: [usize; 4] = [0x6cc1_3fee, 0x6cc1_37ec, 0x6cc1_2fea, 0x6cc1_27e8];

/// Which fields of its word an instruction has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Fixed,
    D,
    Dn,
    Dnm,
    GeneralDnm,
    /// `d` and the register after it, which is implied.
    List,
    /// `d` and the register after it, and an offset.
    Pair,
    LoadAt,
    GeneralLoadAt,
    StoreAt,
}

impl Encoding {
    fn fields(self, Operands { d, n, m, offset, .. }: Operands, bytes: usize) -> usize {
        let general = |register| FIRST_GENERAL + register;
        match self {
            Self::Fixed => 0,
            Self::D | Self::List => d,
            Self::Dn => d | n << 5,
            Self::Dnm => d | n << 5 | m << 16,
            Self::GeneralDnm => general(d) | general(n) << 5 | general(m) << 16,
            Self::Pair => d | (d + 1) << 10 | (offset / (bytes / 2)) << 15,
            Self::LoadAt => d | (offset / bytes) << 10,
            Self::GeneralLoadAt => general(d) | (offset / bytes) << 10,
            Self::StoreAt => n | (offset / bytes) << 10,
        }
    }
}

fn instruction(&(name, operation, lane, bytes, feature, form, word, syntax): &table::Row) -> Instruction {
    let general = matches!(form, Encoding::Fixed | Encoding::GeneralDnm | Encoding::GeneralLoadAt);
    let (file, registers) =
        if general { (File::General, GENERAL) } else { (File::Vector, Registers::VECTORS) };
    Instruction {
        name: name.to_owned(),
        syntax: syntax.to_owned(),
        feature,
        operation,
        lane,
        bytes,
        file,
        registers,
        span: if matches!(form, Encoding::List | Encoding::Pair) { 2 } else { 1 },
        in_place: false,
        encode: Box::new(move |operands| (word | form.fields(operands, bytes) as u32).to_le_bytes().into()),
    }
}

fn assemble(plan: &Plan) -> Vec<u8> {
    // The fields of a load or a store at `x0`.
    let field = |register: usize, offset: usize, bytes: usize| register | (offset / bytes) << 10;
    let vectors = (0..plan.seeds.len()).map(|n| field(n, Registers::vector_offset(n), 16));
    let general = (0..GENERAL).map(|n| field(FIRST_GENERAL + n, Registers::general_offset(n), 8));
    let arguments = [(16, Registers::ROUNDS), (2, Registers::FROM), (3, Registers::TO)];

    let mut code = Words::default();
    code.add(SAVE);
    code.add(vectors.clone().map(|fields| LDR_Q | fields));
    code.add(general.clone().map(|fields| LDR_X | fields));
    let pass = code.len();
    code.add(arguments.map(|(register, offset)| LDR_X | field(register, offset, 8)));
    let round = code.add_body(plan, NOP);
    if plan.stride > 0 {
        code.add([0x9100_0042 | plan.stride << 10]); // add x2, x2, #stride
    }
    for (counter, target) in [(16, round), (1, pass)] {
        code.add([0xf100_0400 | counter << 5 | counter]); // subs counter, counter, #1
        code.add([0x5400_0001 | (target.wrapping_sub(code.len()) & 0x7_ffff) << 5]); // b.ne target
    }
    code.add(vectors.map(|fields| STR_Q | fields));
    code.add(general.map(|fields| STR_X | fields));
    code.add(RESTORE);
    code.add([RET]);
    code.into_bytes()
}
