//! Floating-point arithmetic, and the math, common and geometric functions.

mod approximate;
mod arithmetic;
mod common;
mod constants;
mod exact;
mod geometric;
mod interval;
mod precise;
mod relaxed;
mod table;
#[cfg(test)]
mod tests;

use super::Entry;
use super::operation::family;

const MATH: &str = "Math Functions, Relative Error as ULPs and Edge Case Behavior";

/// Every entry, with the bounds of a program built without relaxing options.
pub fn entries() -> Vec<Entry> {
    let of = |functions: Vec<approximate::Function>| functions.into_iter().map(|own| own.entry()).collect();
    let families = [
        family("arithmetic", "Arithmetic Operators and Relative Error as ULPs", arithmetic::operators()),
        family("arithmetic", MATH, arithmetic::functions()),
        family("trigonometric", MATH, of(table::trigonometric())),
        family("inverse_trigonometric", MATH, of(table::inverse_trigonometric())),
        family("hyperbolic", MATH, of(table::hyperbolic())),
        family("exponential", MATH, of(table::exponential())),
        family("power", MATH, of(table::power())),
        family("special", MATH, of(table::special())),
        family("exact", MATH, exact::whole()),
        family("parts", MATH, exact::parts()),
        family("pointers", MATH, exact::with_pointers()),
        family("reduced", MATH, approximate::reduced()),
        family("common", "Common Functions and Relative Error as ULPs", common::entries()),
        family("common", "Floating-point Macros and Pragmas", vec![constants::entry()]),
        family("geometric", "Geometric Functions and Relative Error as ULPs", geometric::entries()),
    ];
    families.into_iter().flatten().collect()
}

/// Each built-in of the table that may be some ULP off, with its bounds for `float` and for `double`.
#[doc(hidden)]
pub fn ulp_bounds() -> Vec<(&'static str, [f64; 2])> {
    let functions = table::all().into_iter().filter(|function| function.code.is_none());
    functions.map(|function| (function.name, [function.bounds[0], function.bounds[2]])).collect()
}

/// The entries that have bounds of their own under `-cl-unsafe-math-optimizations`.
pub fn relaxed() -> Vec<Entry> {
    relaxed::entries()
}

/// `remainder` of the greatest `float` literals, which the entry of [`entries`] leaves out. A kernel
/// with one never ends on NVIDIA's driver, and no seed should run into that by chance.
pub fn greatest_dividend() -> Vec<Entry> {
    family("parts", MATH, vec![exact::greatest_dividend()])
}
