//! The arm64 instructions.

use super::Encoding::{self, *};
use crate::arch::Feature::{self, Base, DotProduct, Fp16, I8mm, Neon};
use crate::instruction::Lane::{self, *};
use crate::instruction::Operation::{self, *};
use crate::instruction::Rounding::*;

/// A name, what it does to how many bytes, the extension that it needs, its fields, its word with those
/// fields zero, and its assembly text.
pub(super) type Row = (&'static str, Operation, Lane, usize, Feature, Encoding, u32, &'static str);

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    ("nop", Nothing, I8, 1, Base, Fixed, 0xd503_201f, "nop"),
    ("add.x", Add, I64, 8, Base, GeneralDnm, 0x8b00_0000, "add x<d>, x<n>, x<m>"),
    ("mul.x", Mul, I64, 8, Base, GeneralDnm, 0x9b00_7c00, "mul x<d>, x<n>, x<m>"),
    // Loads and stores
    ("ldr.x", Load, I64, 8, Base, GeneralLoadAt, 0xf940_0040, "ldr x<d>, [x2, #<o>]"),
    ("ldr.s", Load, I32, 4, Neon, LoadAt, 0xbd40_0040, "ldr s<d>, [x2, #<o>]"),
    ("ldr.d", Load, I32, 8, Neon, LoadAt, 0xfd40_0040, "ldr d<d>, [x2, #<o>]"),
    ("ldr.q", Load, I32, 16, Neon, LoadAt, 0x3dc0_0040, "ldr q<d>, [x2, #<o>]"),
    ("ldp.q", Load, I32, 32, Neon, Pair, 0xad40_0040, "ldp q<d>, q<d+1>, [x2, #<o>]"),
    ("ld1.4s", Load, I32, 16, Neon, D, 0x4c40_7840, "ld1 {v<d>.4s}, [x2]"),
    ("ld1.2sx2", Load, I32, 16, Neon, List, 0x0c40_a840, "ld1 {v<d>.2s, v<d+1>.2s}, [x2]"),
    ("str.d", Store, I32, 8, Neon, StoreAt, 0xfd00_0060, "str d<n>, [x3, #<o>]"),
    ("str.q", Store, I32, 16, Neon, StoreAt, 0x3d80_0060, "str q<n>, [x3, #<o>]"),
    ("prfm", Prefetch, I8, 1, Base, Fixed, 0xf980_0040, "prfm pldl1keep, [x2]"),
    // Floats
    ("fadd.4s", Add, F32, 16, Neon, Dnm, 0x4e20_d400, "fadd v<d>.4s, v<n>.4s, v<m>.4s"),
    ("fadd.2d", Add, F64, 16, Neon, Dnm, 0x4e60_d400, "fadd v<d>.2d, v<n>.2d, v<m>.2d"),
    ("fadd.8h", Add, F16, 16, Fp16, Dnm, 0x4e40_1400, "fadd v<d>.8h, v<n>.8h, v<m>.8h"),
    ("fmul.4s", Mul, F32, 16, Neon, Dnm, 0x6e20_dc00, "fmul v<d>.4s, v<n>.4s, v<m>.4s"),
    ("fmul.2d", Mul, F64, 16, Neon, Dnm, 0x6e60_dc00, "fmul v<d>.2d, v<n>.2d, v<m>.2d"),
    ("fmul.8h", Mul, F16, 16, Fp16, Dnm, 0x6e40_1c00, "fmul v<d>.8h, v<n>.8h, v<m>.8h"),
    ("fmla.4s", MulAdd, F32, 16, Neon, Dnm, 0x4e20_cc00, "fmla v<d>.4s, v<n>.4s, v<m>.4s"),
    ("fmla.2d", MulAdd, F64, 16, Neon, Dnm, 0x4e60_cc00, "fmla v<d>.2d, v<n>.2d, v<m>.2d"),
    ("fmla.8h", MulAdd, F16, 16, Fp16, Dnm, 0x4e40_0c00, "fmla v<d>.8h, v<n>.8h, v<m>.8h"),
    ("fmla.2s", MulAdd, F32, 8, Neon, Dnm, 0x0e20_cc00, "fmla v<d>.2s, v<n>.2s, v<m>.2s"),
    ("fmla.4s.lane", MulAdd, F32, 16, Neon, Dnm, 0x4f80_1000, "fmla v<d>.4s, v<n>.4s, v<m>.s[0]"),
    ("fmax.4s", Max, F32, 16, Neon, Dnm, 0x4e20_f400, "fmax v<d>.4s, v<n>.4s, v<m>.4s"),
    // Integers
    ("add.16b", Add, I8, 16, Neon, Dnm, 0x4e20_8400, "add v<d>.16b, v<n>.16b, v<m>.16b"),
    ("add.8h", Add, I16, 16, Neon, Dnm, 0x4e60_8400, "add v<d>.8h, v<n>.8h, v<m>.8h"),
    ("add.4s", Add, I32, 16, Neon, Dnm, 0x4ea0_8400, "add v<d>.4s, v<n>.4s, v<m>.4s"),
    ("add.2d", Add, I64, 16, Neon, Dnm, 0x4ee0_8400, "add v<d>.2d, v<n>.2d, v<m>.2d"),
    ("mul.16b", Mul, I8, 16, Neon, Dnm, 0x4e20_9c00, "mul v<d>.16b, v<n>.16b, v<m>.16b"),
    ("mul.8h", Mul, I16, 16, Neon, Dnm, 0x4e60_9c00, "mul v<d>.8h, v<n>.8h, v<m>.8h"),
    ("mul.4s", Mul, I32, 16, Neon, Dnm, 0x4ea0_9c00, "mul v<d>.4s, v<n>.4s, v<m>.4s"),
    ("mla.16b", MulAdd, I8, 16, Neon, Dnm, 0x4e20_9400, "mla v<d>.16b, v<n>.16b, v<m>.16b"),
    ("mla.8h", MulAdd, I16, 16, Neon, Dnm, 0x4e60_9400, "mla v<d>.8h, v<n>.8h, v<m>.8h"),
    ("mla.4s", MulAdd, I32, 16, Neon, Dnm, 0x4ea0_9400, "mla v<d>.4s, v<n>.4s, v<m>.4s"),
    ("mla.8h.lane", MulAdd, I16, 16, Neon, Dnm, 0x6f40_0000, "mla v<d>.8h, v<n>.8h, v<m>.h[0]"),
    ("eor.16b", Xor, I32, 16, Neon, Dnm, 0x6e20_1c00, "eor v<d>.16b, v<n>.16b, v<m>.16b"),
    ("abs.4s", Abs, I32, 16, Neon, Dn, 0x4ea0_b800, "abs v<d>.4s, v<n>.4s"),
    ("addp.4s", PairAdd, I32, 16, Neon, Dnm, 0x4ea0_bc00, "addp v<d>.4s, v<n>.4s, v<m>.4s"),
    ("sadalp.8h", PairAccumulate, I16, 16, Neon, Dn, 0x4e60_6800, "sadalp v<d>.4s, v<n>.8h"),
    ("sqrdmulh.4s", MulHigh, I32, 16, Neon, Dnm, 0x6ea0_b400, "sqrdmulh v<d>.4s, v<n>.4s, v<m>.4s"),
    ("smull.8b", WidenMul, I8, 8, Neon, Dnm, 0x0e20_c000, "smull v<d>.8h, v<n>.8b, v<m>.8b"),
    ("smull.4h", WidenMul, I16, 8, Neon, Dnm, 0x0e60_c000, "smull v<d>.4s, v<n>.4h, v<m>.4h"),
    ("smlal.8b", WidenMulAdd, I8, 8, Neon, Dnm, 0x0e20_8000, "smlal v<d>.8h, v<n>.8b, v<m>.8b"),
    ("smlal.4h", WidenMulAdd, I16, 8, Neon, Dnm, 0x0e60_8000, "smlal v<d>.4s, v<n>.4h, v<m>.4h"),
    ("usubl.4h", WidenSub, I16, 8, Neon, Dnm, 0x2e60_2000, "usubl v<d>.4s, v<n>.4h, v<m>.4h"),
    ("sshll.8b", Widen, I8, 8, Neon, Dn, 0x0f08_a400, "sxtl v<d>.8h, v<n>.8b"),
    // Moves
    ("dup.8b", Broadcast, I8, 8, Neon, Dn, 0x0e01_0400, "dup v<d>.8b, v<n>.b[0]"),
    ("ins.d", Insert, I64, 8, Neon, D, 0x4e08_1c80, "mov v<d>.d[0], x4"),
    ("tbl.16b", Lookup, I8, 16, Neon, Dnm, 0x4e00_0000, "tbl v<d>.16b, {v<n>.16b}, v<m>.16b"),
    // Dot products and matrices
    ("sdot.16b", Dot, I8, 16, DotProduct, Dnm, 0x4e80_9400, "sdot v<d>.4s, v<n>.16b, v<m>.16b"),
    ("sdot.16b.lane", Dot, I8, 16, DotProduct, Dnm, 0x4f80_e000, "sdot v<d>.4s, v<n>.16b, v<m>.4b[0]"),
    ("usdot.16b", MixedDot, I8, 16, I8mm, Dnm, 0x4e80_9c00, "usdot v<d>.4s, v<n>.16b, v<m>.16b"),
    ("smmla.16b", Matrix, I8, 16, I8mm, Dnm, 0x4e80_a400, "smmla v<d>.4s, v<n>.16b, v<m>.16b"),
    ("bfdot.8h", Dot, Bf16, 16, Feature::Bf16, Dnm, 0x6e40_fc00, "bfdot v<d>.4s, v<n>.8h, v<m>.8h"),
    ("bfmmla.8h", Matrix, Bf16, 16, Feature::Bf16, Dnm, 0x6e40_ec00, "bfmmla v<d>.4s, v<n>.8h, v<m>.8h"),
    // Conversions
    ("fcvtzs.4s", ToInteger(Zero), F32, 16, Neon, Dn, 0x4ea1_b800, "fcvtzs v<d>.4s, v<n>.4s"),
    ("fcvtns.4s", ToInteger(Even), F32, 16, Neon, Dn, 0x4e21_a800, "fcvtns v<d>.4s, v<n>.4s"),
    ("fcvtas.4s", ToInteger(Away), F32, 16, Neon, Dn, 0x4e21_c800, "fcvtas v<d>.4s, v<n>.4s"),
    ("fcvtms.4s", ToInteger(Down), F32, 16, Neon, Dn, 0x4e21_b800, "fcvtms v<d>.4s, v<n>.4s"),
    ("fcvtps.4s", ToInteger(Up), F32, 16, Neon, Dn, 0x4ea1_a800, "fcvtps v<d>.4s, v<n>.4s"),
    ("scvtf.4s", ToFloat, I32, 16, Neon, Dn, 0x4e21_d800, "scvtf v<d>.4s, v<n>.4s"),
    ("fcvtn.4s", Narrow(F16), F32, 16, Neon, Dn, 0x0e21_6800, "fcvtn v<d>.4h, v<n>.4s"),
    ("fcvtl.4h", Widen, F16, 8, Neon, Dn, 0x0e21_7800, "fcvtl v<d>.4s, v<n>.4h"),
    ("bfcvtn.4s", Narrow(Bf16), F32, 16, Feature::Bf16, Dn, 0x0ea1_6800, "bfcvtn v<d>.4h, v<n>.4s"),
];

/// Loads and moves beside multiplies: what the inner loop of a matrix product must issue together.
pub(super) const MIXES: &[&str] = &[
    "ins.d + ldr.d",
    "ldr.d + ldr.x + ins.d",
    "ldr.q + str.q",
    "ldr.d + fmla.2s",
    "ldr.d + fmla.4s",
    "ldr.q + fmla.4s",
    "ldr.q + fmla.4s*2",
    "str.q + fmla.4s.lane",
    "ldr.s + fmla.4s.lane",
    "ldr.x + fmla.4s.lane",
    "dup.8b + fmla.4s.lane",
    "ldr.d + fmla.4s.lane",
    "ldr.d + fmla.4s.lane*3",
    "ldr.d + fmla.4s.lane*4",
    "ldr.q + fmla.4s.lane",
    "ldr.q + fmla.4s.lane*2",
    "ldr.q + fmla.4s.lane*3",
    "ldr.q + fmla.4s.lane*4",
    "ins.d + fmla.4s.lane",
    "ins.d + fmla.4s.lane*3",
    "ins.d + fmla.4s.lane*4",
    "ldr.d + ldr.x + ins.d + fmla.4s.lane*3",
    "ldr.d + nop + ldr.x + ins.d + fmla.4s.lane*3",
    "ldr.d + smlal.8b",
    "ldr.q + smlal.8b",
    "ld1.2sx2 + smlal.8b",
    "addp.4s + smlal.8b",
    "dup.8b + smlal.8b",
    "sadalp.8h + smlal.8b",
    "smull.8b + smlal.8b + sadalp.8h",
    "ins.d + smlal.8b*2",
    "ldr.x + ins.d + smlal.8b*2",
    "ldr.d + sdot.16b.lane",
    "ldr.q + sdot.16b.lane",
    "ldr.d + mla.8h.lane*4",
    "ldr.d + sshll.8b",
    "ins.d + sshll.8b",
];
