//! Short forward transforms as straight-line code.

use std::f64::consts::FRAC_1_SQRT_2;

use clproof_reference::fft::{Complex64, Roots, prime_factors};

use super::code::{Code, Value};

/// Beyond this, Rader's algorithm takes fewer operations and registers than the plain sums.
pub(super) const MAX_SUMMED_PRIME: usize = 31;

/// About how many instructions [`transform`] spends on each of `length` points.
pub(super) fn operations(length: usize) -> f64 {
    let of_prime = |prime: usize| match prime {
        2 => 2.6,
        ..=MAX_SUMMED_PRIME => prime as f64 + 1.5,
        _ => 2.0 * operations(prime - 1) + 4.0,
    };
    prime_factors(length).into_iter().map(of_prime).sum()
}

/// The transform of `x`.
pub(super) fn transform(code: &mut Code, x: &[Value]) -> Vec<Value> {
    let primes = prime_factors(x.len());
    match primes[..] {
        [] => x.to_vec(),
        [2] => vec![code.add(&x[0], &x[1]), code.subtract(&x[0], &x[1])],
        [..=MAX_SUMMED_PRIME] => odd_prime(code, x),
        [_] => rader(code, x),
        [.., 2] => split_radix(code, x),
        [first, .., last] if first == last => two_factors(code, x, first),
        [first, ..] => two_factors(code, x, primes.iter().filter(|&&prime| prime == first).product()),
    }
}

/// The doubled spectra at k of the real and the imaginary part of a line, from its own at k and -k.
pub(super) fn separate(code: &mut Code, here: &Value, opposite: &Value) -> [Value; 2] {
    [code.add(here, &opposite.conj()), code.subtract(here, &opposite.conj()).times_minus_i(1)]
}

/// The reverse of [`separate`], without the doubling.
pub(super) fn combine(code: &mut Code, [first, second]: &[Value; 2]) -> [Value; 2] {
    [code.add(first, &second.times_minus_i(3)), code.add(&first.conj(), &second.conj().times_minus_i(3))]
}

/// Multiplies by the root of `order` to the `power`.
fn rotate(code: &mut Code, value: &Value, power: usize, order: usize) -> Value {
    if !(8 * power).is_multiple_of(order) {
        return code.multiply_by_constant(value, Roots::new(order).get(power));
    }
    let eighths = 8 * power / order;
    if eighths.is_multiple_of(2) {
        return value.times_minus_i(eighths / 2);
    }
    let sum = code.add(value, &value.times_minus_i(1));
    code.scale(&sum, FRAC_1_SQRT_2).times_minus_i(eighths / 2)
}

fn every(x: &[Value], first: usize, step: usize) -> Vec<Value> {
    x[first..].iter().step_by(step).cloned().collect()
}

fn split_radix(code: &mut Code, x: &[Value]) -> Vec<Value> {
    let (length, quarter) = (x.len(), x.len() / 4);
    let [even, ones, threes] =
        [(0, 2), (1, 4), (3, 4)].map(|(first, step)| transform(code, &every(x, first, step)));
    let mut y = vec![Value::default(); length];
    for k in 0..quarter {
        let (a, b) = (rotate(code, &ones[k], k, length), rotate(code, &threes[k], 3 * k, length));
        for (k, odd) in [(k, code.add(&a, &b)), (k + quarter, code.subtract(&a, &b).times_minus_i(1))] {
            (y[k], y[k + 2 * quarter]) = (code.add(&even[k], &odd), code.subtract(&even[k], &odd));
        }
    }
    y
}

/// Outputs k and -k share their products.
fn odd_prime(code: &mut Code, x: &[Value]) -> Vec<Value> {
    let (length, roots) = (x.len(), Roots::new(x.len()));
    let half = 1..=length / 2;
    let sums: Vec<_> = half.clone().map(|j| code.add(&x[j], &x[length - j])).collect();
    let differences: Vec<_> =
        half.clone().map(|j| code.subtract(&x[length - j], &x[j]).times_minus_i(1)).collect();
    let weighted = |code: &mut Code, start: &Value, values: &[Value], weight: &dyn Fn(usize) -> f64| {
        let (mut re, mut im) = (vec![start.re.clone()], vec![start.im.clone()]);
        for (value, j) in values.iter().zip(1..) {
            re.push(value.re.times(&code.literal(weight(j))));
            im.push(value.im.times(&code.literal(weight(j))));
        }
        Value { re: code.sum(&re), im: code.sum(&im) }
    };
    let mut y = vec![sums.iter().fold(x[0].clone(), |total, sum| code.add(&total, sum)); length];
    for k in half {
        let even = weighted(code, &x[0], &sums, &|j| roots.get(j * k).re);
        let odd = weighted(code, &Value::default(), &differences, &|j| roots.get(j * k).im);
        (y[k], y[length - k]) = (code.add(&even, &odd), code.subtract(&even, &odd));
    }
    y
}

/// Ordered by the powers of a generator, all elements but the first make a cyclic convolution.
fn rader(code: &mut Code, x: &[Value]) -> Vec<Value> {
    let (prime, cycle) = (x.len(), x.len() - 1);
    let powers_of = |base: usize| -> Vec<usize> {
        std::iter::successors(Some(1), |power| Some(power * base % prime).filter(|&next| next != 1)).collect()
    };
    let powers =
        (2..prime).map(powers_of).find(|powers| powers.len() == cycle).expect("a prime has a generator");
    let inverse = |q: usize| powers[(cycle - q) % cycle];
    let spectrum = transform(code, &powers.iter().map(|&power| x[power].clone()).collect::<Vec<_>>());
    let mean = code.scale(&spectrum[0], (cycle as f64).recip());
    let mut products = vec![code.subtract(&x[0], &mean).conj()];
    let roots = Roots::new(prime * cycle);
    for (k, value) in spectrum.iter().enumerate().skip(1) {
        let factor = compensated_sum((0..cycle).map(|q| roots.get(inverse(q) * cycle + q * k * prime)));
        products.push(code.multiply_by_constant(value, factor / cycle as f64).conj());
    }
    let mut y = vec![code.add(&x[0], &spectrum[0]); prime];
    for (q, value) in transform(code, &products).iter().enumerate() {
        y[inverse(q)] = value.conj();
    }
    y
}

/// Keeps what each addition rounds away (Knuth's two-sum), so that the sum is as exact as its terms.
fn compensated_sum(terms: impl Iterator<Item = Complex64>) -> Complex64 {
    let (sum, lost) = terms.fold((Complex64::ZERO, Complex64::ZERO), |(sum, lost), term| {
        let next = sum + term;
        let added = next - sum;
        (next, lost + (sum - (next - added)) + (term - added))
    });
    sum + lost
}

/// Transforms of length `height`, then of the other factor. Coprime factors need no twiddles
/// between them (Good and Thomas).
fn two_factors(code: &mut Code, x: &[Value], height: usize) -> Vec<Value> {
    let (length, width) = (x.len(), x.len() / height);
    let coprime = !width.is_multiple_of(height);
    let skew = if coprime { height } else { 1 };
    let column =
        |j: usize| (0..height).map(|i| x[(i * width + j * skew) % length].clone()).collect::<Vec<_>>();
    let columns: Vec<_> = (0..width).map(|j| transform(code, &column(j))).collect();
    let rows: Vec<_> = (0..height)
        .map(|k| {
            let twiddled = |j: usize| rotate(code, &columns[j][k], if coprime { 0 } else { j * k }, length);
            let row: Vec<_> = (0..width).map(twiddled).collect();
            transform(code, &row)
        })
        .collect();
    (0..length).map(|k| rows[k % height][if coprime { k % width } else { k / height }].clone()).collect()
}
