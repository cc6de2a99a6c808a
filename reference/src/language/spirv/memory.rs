//! Loads, stores and copies in each storage class, and what each atomic instruction does to a cell of its own.

use super::{DISTINCT, wide};
use crate::execution::atomic::Operation as Atomic;
use crate::language::Scalar::{self, I32, I64, U32, U64};
use crate::language::expected::Expected;
use crate::language::operation::{SCALAR, family};
use crate::language::{Entry, Operation};

const ATOMIC: &str = "SPIR-V, Atomic Instructions";
/// The scope `Workgroup` and relaxed semantics, which every device since OpenCL 2.0 has.
const RELAXED: &str = "uint:2 uint:0";
/// The scope `Device`, and sequential consistency of local and global memory.
const SEQUENTIAL: &str = "uint:1 uint:0x310";

pub(super) fn entries() -> Vec<Entry> {
    let families = [
        family("memory::copies", "SPIR-V, Memory Instructions", copies()),
        family("atomics::int32", ATOMIC, atomics(&[U32], &[I32], RELAXED)),
        family("atomics::sequential", ATOMIC, atomics(&[U32], &[I32], SEQUENTIAL)),
        family("atomics::int64", ATOMIC, atomics(&[U64], &[I64], RELAXED)),
    ];
    families.into_iter().flatten().collect()
}

/// Each takes `a`, of the type `T`, through memory to `r`.
fn copies() -> Vec<Entry> {
    let table = [
        ("OpStore", "OpStore {global} {a} Volatile; r = OpLoad T {global} Volatile"),
        ("OpStore", "OpStore {local} {a} Volatile|Aligned 1; r = OpLoad T {local} Aligned 1"),
        ("OpStore", "OpStore {global} {a} Nontemporal; r = OpLoad T {global} Volatile|Nontemporal"),
        ("OpCopyObject", "r = OpCopyObject T {a}"),
        ("OpCopyMemory", "OpStore {local} {a}; OpCopyMemory {global} {local}; r = OpLoad T {global}"),
        (
            "OpCopyMemory",
            "p = OpVariable private*T Function; OpStore {global} {a}; OpCopyMemory p {global} Volatile; r = OpLoad T p",
        ),
    ];
    let entry = |(name, code): (&str, &'static str)| {
        Entry::new(name, DISTINCT, move |t, _| {
            let code = code.replace("*T", &format!("*{}", wide(t))).replace(" T ", &format!(" {} ", wide(t)));
            vec![Operation::new(code, &[t], &[t], |row, _| Expected::Bits(row[0])).bitwise().minor(true)]
        })
    };
    table.into_iter().map(entry).chain([sized_copy()]).collect()
}

/// Copies only the first bytes of `b` over `a`, with a size that is no constant, or is one.
fn sized_copy() -> Entry {
    Entry::new("OpCopyMemorySized", &[Scalar::U8], |t, _| {
        let of_size = |size: &str, bytes: fn(u64) -> usize| {
            let code = format!(
                "OpStore {{global}} {{a}}; OpStore {{local}} {{b}}; OpCopyMemorySized {{global}} {{local}} {size}; r = OpLoad uchar16 {{global}}"
            );
            let expect = move |row: &[u64], slot| {
                Expected::Bits(row[if slot < bytes(row[32]) { 16 + slot } else { slot }])
            };
            Operation::new(code, &[t, t, U32], &[t], expect).lanes(&[16, 16], 16)
        };
        vec![of_size("(OpUMod uint {c} uint:17)", |c| c as usize % 17), of_size("size:11", |_| 11)]
    })
}

/// A cell starts as `a`. `r` is what the instruction returns, and `s` what it leaves.
fn on_a_cell(
    t: Scalar,
    arity: usize,
    instruction: &str,
    results: impl Fn(&[u64]) -> [u64; 2] + Copy + Send + Sync + 'static,
) -> Vec<Operation> {
    let capability = if t.size() == 8 { "; OpCapability Int64Atomics" } else { "" };
    let in_space = |pointer: &str| {
        let code = format!("OpStore CELL {{a}}; {instruction}; s = OpLoad {} CELL{capability}", t.name());
        let expect = move |row: &[u64], slot: usize| Expected::Bits(results(row)[slot]);
        Operation::new(code.replace("CELL", pointer), &vec![t; arity], &[t; 2], expect)
            .widths(SCALAR)
            .bitwise()
    };
    vec![in_space("{global}"), in_space("{local}")]
}

fn atomics(unsigned: &'static [Scalar], signed: &'static [Scalar], ordering: &'static str) -> Vec<Entry> {
    let table = [
        ("OpAtomicLoad", unsigned, 1, Atomic::Load),
        ("OpAtomicExchange", unsigned, 2, Atomic::Exchange),
        ("OpAtomicIIncrement", unsigned, 1, Atomic::Inc),
        ("OpAtomicIDecrement", unsigned, 1, Atomic::Dec),
        ("OpAtomicIAdd", unsigned, 2, Atomic::Add),
        ("OpAtomicISub", unsigned, 2, Atomic::Sub),
        ("OpAtomicSMin", signed, 2, Atomic::Min),
        ("OpAtomicUMin", unsigned, 2, Atomic::Min),
        ("OpAtomicSMax", signed, 2, Atomic::Max),
        ("OpAtomicUMax", unsigned, 2, Atomic::Max),
        ("OpAtomicAnd", unsigned, 2, Atomic::And),
        ("OpAtomicOr", unsigned, 2, Atomic::Or),
        ("OpAtomicXor", unsigned, 2, Atomic::Xor),
    ];
    let entry = |(name, types, arity, atomic): (&'static str, _, usize, Atomic)| {
        Entry::new(name, types, move |t, _| {
            let code =
                format!("r = {name} {} CELL {ordering}{}", t.name(), if arity == 2 { " {b}" } else { "" });
            on_a_cell(t, arity, &code, move |row| [row[0], atomic.stores(t, row[0], row[arity - 1])])
        })
    };
    let store = Entry::new("OpAtomicStore", unsigned, move |t, _| {
        let code =
            format!("OpAtomicStore CELL {ordering} {{b}}; r = OpAtomicLoad {} CELL {ordering}", t.name());
        on_a_cell(t, 2, &code, |row| [row[1]; 2])
    });
    // `c` is the value and `b` the comparator.
    let exchange = Entry::new("OpAtomicCompareExchange", unsigned, move |t, _| {
        let code = format!("r = OpAtomicCompareExchange {} CELL {ordering} uint:0 {{c}} {{b}}", t.name());
        on_a_cell(t, 3, &code, |row| [row[0], if row[0] == row[1] { row[2] } else { row[0] }])
    });
    table.into_iter().map(entry).chain([store, exchange]).collect()
}
