use std::collections::HashSet;

use num_complex::Complex;
use proptest::prelude::*;
use qd::Quad;

use super::transform::{Transform, rounded, widened};
use super::*;

fn noise(seed: usize) -> Complex64 {
    let part = |salt: u64| {
        ((seed as u64 + salt).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f64 / 8388608.0 - 1.0
    };
    Complex64::new(part(1), part(77_777))
}

/// The definition, summed in double-double with no algorithm at all.
fn direct(problem: &Problem, input: impl Fn([usize; 3]) -> Complex64, at: [usize; 4]) -> Complex64 {
    let (roots, [width, height, depth]) = (problem.lengths.map(Roots::new), problem.lengths);
    let backward = problem.direction == Direction::Backward;
    let mut sum = widened::<Quad>(Complex64::ZERO);
    for from in (0..width * height * depth).map(|n| [n % width, n / width % height, n / width / height]) {
        let root: Complex<Quad> = (0..3).map(|axis| roots[axis].exact(at[axis] * from[axis])).product();
        sum += widened::<Quad>(input(from)) * if backward { root.conj() } else { root };
    }
    rounded(sum.unscale(Quad::from(if backward { problem.points() as f64 } else { 1.0 })))
}

fn output(problem: &Problem, value: impl Fn([usize; 4]) -> Complex64) -> Image {
    let mut image = Image::poisoned(problem, Side::Output);
    for at in (0..problem.batch).flat_map(|batch| problem.indices(Side::Output, batch)) {
        image.set(problem, Side::Output, at, value(at));
    }
    image
}

fn apart(lengths: [usize; 3], batch: usize, layouts: [Layout; 2]) -> Problem {
    let [input, output] = layouts.map(Storage::packed);
    Problem { input, output, in_place: false, precision: Precision::Double, ..Problem::new(lengths, batch) }
}

/// The expected values are mpmath's, at 60 digits.
#[test]
fn roots_have_thirty_digits() {
    for (power, order, re, im) in [
        (1, 3, Quad(-0.5, 0.0), Quad(-0.8660254037844386, -5.0175421109034514e-17)),
        (
            5,
            7,
            Quad(-0.2225209339563144, -1.1412494827220627e-17),
            Quad(0.9749279121818236, -1.232383765062425e-17),
        ),
        (
            700,
            1009,
            Quad(-0.346080542754306, 7.491529860833555e-18),
            Quad(0.9382048059602365, 2.9095630980824585e-18),
        ),
        (
            123_456_789,
            1_073_741_827,
            Quad(0.7502020840343971, -3.5742036980739464e-17),
            Quad(-0.6612086154236403, 4.685133938067679e-17),
        ),
    ] {
        assert!(
            rounded(Roots::new(order).exact(power) - Complex::new(re, im)).norm() < 1e-30,
            "{power}/{order}"
        );
    }
}

#[test]
fn both_widths_agree_with_the_definition_far_beyond_the_precision_that_they_judge() {
    for length in (1..=40).chain([64, 143, 210, 243, 257]) {
        let input: Vec<_> = (0..length).map(noise).collect();
        let (mut double, mut quad) = (input.clone(), input.iter().map(|&x| widened::<Quad>(x)).collect());
        Transform::new(length).forward(&mut double, &mut Vec::new(), 1);
        Transform::new(length).forward(&mut quad, &mut Vec::new(), 1);
        let roots = Roots::new(length);
        for k in 0..length {
            let sum: Complex<Quad> =
                (0..length).map(|j| widened::<Quad>(input[j]) * roots.exact(j * k)).sum();
            assert!(rounded(quad[k] - sum).norm() < 1e-28, "length {length}");
            assert!((double[k] - rounded(sum)).norm() < 1e-13, "length {length}");
        }
    }
}

#[test]
fn a_long_tone_becomes_one_peak() {
    for length in [1 << 17, 3 * 5 * 7 * 11 * 13 * 8, 65537] {
        let roots = Roots::new(length);
        let mut data = (0..length).map(|j| roots.get(j * 12_345).conj()).collect();
        Transform::new(length).forward(&mut data, &mut Vec::new(), 1);
        data[12_345] -= length as f64;
        assert!(data.iter().all(|rest| rest.norm() < 1e-9), "length {length}");
    }
}

#[test]
fn a_textbook_pair_has_no_error() {
    let problem = apart([4, 1, 1], 1, [Layout::Real, Layout::HermitianPlanar]).checked().unwrap();
    let spectrum = [Complex64::new(10.0, 0.0), Complex64::new(-2.0, 2.0), Complex64::new(-2.0, 0.0)];
    let input = Image::input(&problem, |[x, ..]| (x as f64 + 1.0).into());
    assert_eq!(judge(&problem, &input, &output(&problem, |[x, ..]| spectrum[x])).error, 0.0);
}

#[test]
fn one_wrong_element_or_nan_is_found_at_any_magnitude() {
    let problem = apart([8, 3, 1], 5, [Layout::Interleaved; 2]).checked().unwrap();
    for size in [1.0, 1e-200, 1e200] {
        let input = Image::input(&problem, |[x, y, ..]| (f64::from(x + y == 0) * size).into());
        for (wrong, error) in [(1.5, 0.5), (f64::NAN, f64::INFINITY)] {
            let output = output(&problem, |at| (size * if at == [7, 1, 0, 3] { wrong } else { 1.0 }).into());
            let Verdict { worst_batch, worst_element, .. } = judge(&problem, &input, &output);
            assert_eq!((worst_batch.0, worst_element.at), (3, [7, 1, 0, 3]));
            assert!((worst_element.error.recip() - error.recip()).abs() < 1e-9);
        }
    }
}

#[test]
fn a_write_to_a_gap_or_the_guard_is_stray() {
    let mut problem = apart([4, 1, 1], 2, [Layout::Planar; 2]);
    problem.output.strides[0] = 2;
    let problem = problem.checked().unwrap();
    let (before, right) = (Image::poisoned(&problem, Side::Output), output(&problem, |_| Complex64::ONE));
    assert_eq!(right.stray_write(&before, &problem), None);
    for byte in [8, problem.buffer_bytes(Side::Output)] {
        let mut after = right.clone();
        after.planes[1][byte] ^= 1;
        assert_eq!(after.stray_write(&before, &problem), Some((1, byte)));
    }
}

#[test]
fn the_bound_grows_with_the_padded_length() {
    let bound = |length| error_bound(&Problem::new([length, 1, 1], 1)) / f64::from(f32::EPSILON);
    assert_eq!([bound(1), bound(16), bound(251)], [2.0, 4.0, 12.0]);
}

#[test]
fn refusals_name_the_option() {
    let refusal = |change: fn(&mut Problem)| {
        let mut problem = Problem::new([8, 4, 1], 2);
        change(&mut problem);
        problem.checked().unwrap_err().to_string()
    };
    assert_eq!(refusal(|p| p.output.strides[3] = 31), "--oD 31 makes two batches overlap");
    assert_eq!(refusal(|p| p.input.strides[1] = 7), "--isY 7 makes two rows overlap");
    assert_eq!(refusal(|p| p.lengths[2] = 0), "--lenZ must be at least 1");
    assert!(refusal(|p| p.batch = usize::MAX).starts_with("--batchSize"));
    assert!(refusal(|p| p.input.strides[0] = usize::MAX).starts_with("--isX"));
    assert!(refusal(|p| p.output.layout = Layout::Real).starts_with("--inLayout 1 with --outLayout 5 is no"));
    assert!(refusal(|p| p.output.layout = Layout::Planar).contains("needs --outPlace"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn strides_are_refused_exactly_when_elements_collide(
        counts in prop::array::uniform4(1..5_usize),
        strides in prop::array::uniform4(1..40_usize),
    ) {
        let mut problem = Problem::new([counts[0], counts[1], counts[2]], counts[3]);
        problem.output.strides = strides;
        let all = (0..problem.batch).flat_map(|batch| problem.indices(Side::Output, batch));
        let offsets: HashSet<_> = all.map(|at| problem.output.offset(at)).collect();
        prop_assert_eq!(problem.checked().is_ok(), offsets.len() == counts.iter().product());
    }

    #[test]
    fn the_rounded_definition_is_judged_right(
        lengths in (prop::sample::select(vec![1, 2, 5, 6, 17]), 1..4_usize, 1..3_usize),
        kind in 0..4,
    ) {
        let layouts = match kind {
            0 | 1 => [Layout::Planar, Layout::Interleaved],
            2 => [Layout::Real, Layout::HermitianInterleaved],
            _ => [Layout::HermitianPlanar, Layout::Real],
        };
        let direction = if kind == 1 { Direction::Backward } else { Direction::Forward };
        let problem = Problem { direction, ..apart(lengths.into(), 1, layouts) }.checked().unwrap();
        let value = |[x, y, z]: [usize; 3]| noise(x + 20 * y + 100 * z);
        let whole = |at @ [x, y, z]: [usize; 3]| match kind {
            2 => value(at).re.into(),
            3 if 2 * x > lengths.0 => value([lengths.0 - x, (lengths.1 - y) % lengths.1, z]).conj(),
            _ => value(at),
        };
        let input = Image::input(&problem, |[x, y, z, _]| value([x, y, z]));
        let verdict = judge(&problem, &input, &output(&problem, |at| direct(&problem, whole, at)));
        prop_assert!(verdict.error <= f64::EPSILON / 2.0, "{}", verdict.error);
    }
}
