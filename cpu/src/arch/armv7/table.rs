//! The armv7 instructions.

use super::Encoding::{self, *};
use crate::arch::Feature::{self, Base, Neon, Vfpv4};
use crate::instruction::Lane::{self, *};
use crate::instruction::Operation::{self, *};
use crate::instruction::Rounding::Zero;

/// A name, what it does to how many bytes, the extension that it needs, its fields, its word with those
/// fields zero, and its assembly text.
pub(super) type Row = (&'static str, Operation, Lane, usize, Feature, Encoding, u32, &'static str);

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    ("nop", Nothing, I8, 1, Base, Fixed, 0xe320_f000, "nop"),
    ("add.r", Add, I32, 4, Base, GeneralDnm, 0xe080_0000, "add r<d>, r<n>, r<m>"),
    ("add.imm", Increment, I32, 4, Base, GeneralDn, 0xe280_0001, "add r<d>, r<n>, #1"),
    // Loads and stores
    ("ldr.r", Load, I32, 4, Base, GeneralLoadAt, 0xe592_0000, "ldr r<d>, [r2, #<o>]"),
    ("vld1.d", Load, I32, 8, Neon, List, 0xf422_0780, "vld1.32 {d<d>}, [r2]"),
    ("vld1.q", Load, I32, 16, Neon, List, 0xf422_0a80, "vld1.32 {d<d>-d<d+1>}, [r2]"),
    ("vld1.qx2", Load, I32, 32, Neon, LongList, 0xf422_0280, "vld1.32 {d<d>-d<d+3>}, [r2]"),
    ("vst1.d", Store, I32, 8, Neon, StoreList, 0xf403_0780, "vst1.32 {d<n>}, [r3]"),
    ("vst1.q", Store, I32, 16, Neon, StoreList, 0xf403_0a80, "vst1.32 {d<n>-d<n+1>}, [r3]"),
    ("pld", Prefetch, I8, 1, Base, Fixed, 0xf5d2_f000, "pld [r2]"),
    // Floats
    ("vadd.f32.q", Add, F32, 16, Neon, Dnm, 0xf200_0d40, "vadd.f32 q<d>, q<n>, q<m>"),
    ("vmul.f32.q", Mul, F32, 16, Neon, Dnm, 0xf300_0d50, "vmul.f32 q<d>, q<n>, q<m>"),
    ("vmla.f32.d", MulAdd, F32, 8, Neon, Dnm, 0xf200_0d10, "vmla.f32 d<d>, d<n>, d<m>"),
    ("vmla.f32.q", MulAdd, F32, 16, Neon, Dnm, 0xf200_0d50, "vmla.f32 q<d>, q<n>, q<m>"),
    ("vmla.f32.d.lane", MulAdd, F32, 8, Neon, Dnm, 0xf2a0_0140, "vmla.f32 d<d>, d<n>, d<m>[0]"),
    ("vmla.f32.q.lane", MulAdd, F32, 16, Neon, Dnm, 0xf3a0_0140, "vmla.f32 q<d>, q<n>, d<m>[0]"),
    ("vfma.f32.q", MulAdd, F32, 16, Vfpv4, Dnm, 0xf200_0c50, "vfma.f32 q<d>, q<n>, q<m>"),
    // Integers
    ("veor.d", Xor, I32, 8, Neon, Dnm, 0xf300_0110, "veor d<d>, d<n>, d<m>"),
    ("veor.q", Xor, I32, 16, Neon, Dnm, 0xf300_0150, "veor q<d>, q<n>, q<m>"),
    ("vadd.i32.q", Add, I32, 16, Neon, Dnm, 0xf220_0840, "vadd.i32 q<d>, q<n>, q<m>"),
    ("vmul.i32.q", Mul, I32, 16, Neon, Dnm, 0xf220_0950, "vmul.i32 q<d>, q<n>, q<m>"),
    ("vmla.i32.q", MulAdd, I32, 16, Neon, Dnm, 0xf220_0940, "vmla.i32 q<d>, q<n>, q<m>"),
    ("vmla.i16.d", MulAdd, I16, 8, Neon, Dnm, 0xf210_0900, "vmla.i16 d<d>, d<n>, d<m>"),
    ("vmla.i16.q", MulAdd, I16, 16, Neon, Dnm, 0xf210_0940, "vmla.i16 q<d>, q<n>, q<m>"),
    ("vmla.i16.d.lane", MulAdd, I16, 8, Neon, Dnm, 0xf290_0040, "vmla.i16 d<d>, d<n>, d<m>[0]"),
    ("vmla.i16.q.lane", MulAdd, I16, 16, Neon, Dnm, 0xf390_0040, "vmla.i16 q<d>, q<n>, d<m>[0]"),
    ("vpadd.i32.d", PairAdd, I32, 8, Neon, Dnm, 0xf220_0b10, "vpadd.i32 d<d>, d<n>, d<m>"),
    ("vqrdmulh.s32.q", MulHigh, I32, 16, Neon, Dnm, 0xf320_0b40, "vqrdmulh.s32 q<d>, q<n>, q<m>"),
    ("vrshl.s32.q", Shift, I32, 16, Neon, Dmn, 0xf220_0540, "vrshl.s32 q<d>, q<n>, q<m>"),
    ("vpadal.s16.q", PairAccumulate, I16, 16, Neon, Dn, 0xf3b4_0640, "vpadal.s16 q<d>, q<n>"),
    ("vmull.s8", WidenMul, I8, 8, Neon, Dnm, 0xf280_0c00, "vmull.s8 q<d>, d<n>, d<m>"),
    ("vmlal.s8", WidenMulAdd, I8, 8, Neon, Dnm, 0xf280_0800, "vmlal.s8 q<d>, d<n>, d<m>"),
    ("vmlal.s16", WidenMulAdd, I16, 8, Neon, Dnm, 0xf290_0800, "vmlal.s16 q<d>, d<n>, d<m>"),
    ("vmlal.s16.lane", WidenMulAdd, I16, 8, Neon, Dnm, 0xf290_0240, "vmlal.s16 q<d>, d<n>, d<m>[0]"),
    // Conversions
    ("vmovl.s8", Widen, I8, 8, Neon, Dn, 0xf288_0a10, "vmovl.s8 q<d>, d<n>"),
    ("vcvt.f32.s32.q", ToFloat, I32, 16, Neon, Dn, 0xf3bb_0640, "vcvt.f32.s32 q<d>, q<n>"),
    ("vcvt.s32.f32.q", ToInteger(Zero), F32, 16, Neon, Dn, 0xf3bb_0740, "vcvt.s32.f32 q<d>, q<n>"),
];

/// Loads and moves beside multiplies: what the inner loop of a matrix product must issue together.
pub(super) const MIXES: &[&str] = &[
    "vld1.d + vst1.d",
    "vld1.d + vmla.i16.d",
    "vld1.d + vmla.i16.q.lane",
    "vld1.d + vmla.i16.q.lane*4",
    "vld1.d + vmla.f32.d",
    "vld1.d + vmla.f32.q",
    "vld1.q + vmla.f32.d.lane",
    "vld1.q + vmla.f32.q.lane",
];
