//! Reducing a sequence that fails to the steps that matter.

/// Drops runs of steps, long ones first, for as long as what is left still fails.
pub fn shrink<T: Copy, E>(
    mut steps: Vec<T>,
    (ran, mut error): (usize, E),
    run: impl Fn(&[T]) -> Result<(), (usize, E)>,
) -> (Vec<T>, E) {
    steps.truncate(ran);
    let mut length = steps.len().div_ceil(2);
    while length > 0 {
        let (mut start, before) = (0, steps.len());
        while start < steps.len() {
            let fewer = [&steps[..start], &steps[(start + length).min(steps.len())..]].concat();
            match run(&fewer) {
                Err((ran, still)) => (steps, error) = (fewer[..ran].to_vec(), still),
                Ok(()) => start += length,
            }
        }
        if length > 1 || steps.len() == before {
            length /= 2;
        }
    }
    (steps, error)
}

#[cfg(test)]
mod tests {
    use super::shrink;

    #[test]
    fn shrinking_keeps_only_the_steps_that_fail_together() {
        for needed in [&[7][..], &[0, 59], &[3, 20, 21, 48]] {
            let run = |steps: &[usize]| {
                if needed.iter().all(|step| steps.contains(step)) {
                    Err((steps.len(), steps.len()))
                } else {
                    Ok(())
                }
            };
            assert_eq!(shrink((0..60).collect(), (60, 60), run), (needed.to_vec(), needed.len()));
        }
    }
}
