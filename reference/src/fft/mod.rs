//! Discrete Fourier transforms: what a problem is, where its elements lie, and the right answer.

mod image;
mod problem;
mod roots;
mod transform;
mod verdict;

pub use image::Image;
pub use num_complex::Complex64;
pub use problem::{Direction, Layout, Precision, Problem, Refusal, Side, Storage};
pub use roots::Roots;
pub use transform::{chirp, chirp_spectrum, prime_factors};
pub use verdict::{Element, Verdict, error_bound, judge, judging_bytes};

#[cfg(test)]
mod tests;
