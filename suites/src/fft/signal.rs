//! The inputs that transforms are tried on.

use clproof_reference::fft::{Complex64, Image, Problem, Roots, Side};
use rand::{Rng, RngExt};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Signal {
    /// Every part uniform between -1 and 1.
    Random,
    /// One element of each transform is 1 and the rest 0, so each output is one product of twiddles.
    Impulse,
    /// One frequency in each transform, so all outputs but one or two must cancel.
    Tone,
}

impl Signal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random input",
            Self::Impulse => "impulse",
            Self::Tone => "tone",
        }
    }

    pub fn image(self, problem: &Problem, rng: &mut impl Rng) -> Image {
        let (counts, roots) = (problem.counts(Side::Input), problem.lengths.map(Roots::new));
        let mut chosen = [0; 3];
        let mut image = Image::input(problem, |[x, y, z, _]| {
            if self != Self::Random && [x, y, z] == [0; 3] {
                chosen = [0, 1, 2].map(|axis| rng.random_range(0..counts[axis]));
            }
            match self {
                Self::Random => {
                    Complex64::new(2.0 * rng.random::<f64>() - 1.0, 2.0 * rng.random::<f64>() - 1.0)
                }
                Self::Impulse => f64::from([x, y, z] == chosen).into(),
                Self::Tone => (0..3).map(|axis| roots[axis].get(chosen[axis] * [x, y, z][axis])).product(),
            }
        });
        if problem.input.layout.is_hermitian() {
            symmetrise(problem, &mut image);
        }
        image
    }
}

/// Where a half spectrum holds both an element and its mirror image, makes them conjugates.
fn symmetrise(problem: &Problem, image: &mut Image) {
    let [width, height, depth] = problem.lengths;
    let all = (0..problem.batch).flat_map(|batch| problem.indices(Side::Input, batch));
    for at @ [x, y, z, batch] in all.filter(|at| at[0] == 0 || 2 * at[0] == width) {
        let mirror = [x, (height - y) % height, (depth - z) % depth, batch];
        let mean =
            (image.get(problem, Side::Input, at) + image.get(problem, Side::Input, mirror).conj()) / 2.0;
        image.set(problem, Side::Input, at, mean);
        image.set(problem, Side::Input, mirror, mean.conj());
    }
}
