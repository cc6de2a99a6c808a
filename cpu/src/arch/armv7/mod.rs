//! The armv7 assembler, for the A32 instruction set. `r0` holds the registers, `r1` the passes, `lr` the
//! rounds, `r2` the address of loads and `r3` that of stores.
//!
//! Vector register `i` is `q<i>`. An instruction on 64 bits uses its low half, `d<2i>`.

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
    clock: "add.r",
    stream: &["vld1.qx2", "ldr.r"],
    assemble,
});

/// The general registers are `r4` to `r12`.
const FIRST_GENERAL: usize = 4;
const GENERAL: usize = 9;
const LR: usize = 14;

const LDR: usize = 0xe590_0000;
const STR: usize = 0xe580_0000;
const VLDR: usize = 0xed90_0b00;
const VSTR: usize = 0xed80_0b00;
const NOP: usize = 0xe320_f000;
const PUSH_R4_TO_LR: usize = 0xe92d_5ff0;
const POP_R4_TO_PC: usize = 0xe8bd_9ff0;
const VPUSH_D8_TO_D15: usize = 0xed2d_8b10;
const VPOP_D8_TO_D15: usize = 0xecbd_8b10;

/// Which fields of its word an instruction has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Fixed,
    Dnm,
    /// The manual's `Vm` field holds `n`, and its `Vn` field `m`.
    Dmn,
    /// The manual's `Vm` field holds `n`.
    Dn,
    /// `vld1`, which has no offset.
    List,
    /// The same, of `d` and the register after it.
    LongList,
    StoreList,
    GeneralDnm,
    GeneralDn,
    GeneralLoadAt,
}

/// The `Vd` field and its high bit, for a 64-bit register.
fn vd(half: usize) -> usize {
    (half & 15) << 12 | (half >> 4) << 22
}

impl Encoding {
    fn fields(self, Operands { d, n, m, offset, streams }: Operands) -> usize {
        let vn = |half: usize| (half & 15) << 16 | (half >> 4) << 7;
        let vm = |half: usize| (half & 15) | (half >> 4) << 5;
        let general = |register| FIRST_GENERAL + register;
        // In the `Rm` field, 13 moves the address past what was loaded, and 15 leaves it.
        let writeback = if streams { 13 } else { 15 };
        match self {
            Self::Fixed => 0,
            Self::Dnm => vd(2 * d) | vn(2 * n) | vm(2 * m),
            Self::Dmn => vd(2 * d) | vm(2 * n) | vn(2 * m),
            Self::Dn => vd(2 * d) | vm(2 * n),
            Self::List | Self::LongList => vd(2 * d) | writeback,
            Self::StoreList => vd(2 * n) | 15,
            Self::GeneralDnm => general(d) << 12 | general(n) << 16 | general(m),
            Self::GeneralDn => general(d) << 12 | general(n) << 16,
            Self::GeneralLoadAt => general(d) << 12 | offset,
        }
    }
}

fn instruction(&(name, operation, lane, bytes, feature, form, word, syntax): &table::Row) -> Instruction {
    let general = matches!(
        form,
        Encoding::Fixed | Encoding::GeneralDnm | Encoding::GeneralDn | Encoding::GeneralLoadAt
    );
    let (file, registers) = if general { (File::General, GENERAL) } else { (File::Vector, 16) };
    Instruction {
        name: name.to_owned(),
        syntax: syntax.to_owned(),
        feature,
        operation,
        lane,
        bytes,
        file,
        registers,
        span: if form == Encoding::LongList { 2 } else { 1 },
        in_place: false,
        encode: Box::new(move |operands| (word | form.fields(operands) as u32).to_le_bytes().into()),
    }
}

fn assemble(plan: &Plan) -> Vec<u8> {
    // A processor without NEON can run a plan that has no vectors.
    let has_vectors = !plan.seeds.is_empty();
    let offset = |half: usize| Registers::vector_offset(half / 2) + half % 2 * 8;
    let halves = (0..2 * plan.seeds.len()).map(|half| vd(half) | (offset(half) / 4));
    let general = (0..GENERAL).map(|n| (FIRST_GENERAL + n) << 12 | Registers::general_offset(n));
    let arguments = [(LR, Registers::ROUNDS), (2, Registers::FROM), (3, Registers::TO)];

    let mut code = Words::default();
    code.add([PUSH_R4_TO_LR]);
    code.add(has_vectors.then_some(VPUSH_D8_TO_D15));
    code.add(halves.clone().map(|fields| VLDR | fields));
    code.add(general.clone().map(|fields| LDR | fields));
    let pass = code.len();
    code.add(arguments.map(|(register, offset)| LDR | register << 12 | offset));
    let round = code.add_body(plan, NOP);
    // Vector loads have moved the address themselves.
    if plan.stride > 0 && !has_vectors {
        code.add([0xe282_2f00 | (plan.stride / 4)]); // add r2, r2, #stride
    }
    for (counter, target) in [(LR, round), (1, pass)] {
        code.add([0xe250_0001 | counter << 16 | counter << 12]); // subs counter, counter, #1
        code.add([0x1a00_0000 | (target.wrapping_sub(code.len() + 2) & 0xff_ffff)]); // bne target
    }
    code.add(halves.map(|fields| VSTR | fields));
    code.add(general.map(|fields| STR | fields));
    code.add(has_vectors.then_some(VPOP_D8_TO_D15));
    code.add([POP_R4_TO_PC]);
    code.into_bytes()
}
