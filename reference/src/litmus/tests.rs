use super::*;
use proptest::prelude::*;
use std::collections::BTreeSet;

fn forbidding(shape: &Shape) -> Vec<Strength> {
    let forbids = |strength: &Strength| !strength.program(shape.threads).allowed().contains(&shape.outcome);
    Strength::ALL.into_iter().filter(forbids).collect()
}

#[test]
fn each_shape_is_forbidden_where_the_literature_says() {
    for shape in &ORDERING {
        let expected = match shape.name {
            "store buffering" | "R" | "2+2W" => &Strength::ALL[5..],
            // The rules for fences of C11, which OpenCL has taken, do not make stores reach all readers at once.
            "IRIW" => &[Strength::SeqCst],
            _ => &Strength::ALL[3..],
        };
        assert_eq!(forbidding(shape), expected, "{}", shape.name);
    }
    COHERENCE.iter().for_each(|shape| assert_eq!(forbidding(shape), Strength::ALL, "{}", shape.name));
}

#[test]
fn each_control_is_allowed() {
    for Shape { name, control: (threads, outcome), .. } in ORDERING.iter().chain(&COHERENCE) {
        assert!(Strength::Relaxed.program(threads).allowed().contains(outcome), "{name}");
    }
}

#[test]
fn a_program_and_its_outcome_read_as_statements() {
    let program = Strength::SeqCstFences.program(ORDERING[0].threads);
    assert_eq!(program.to_string(), "x = 1; fence; y = 1 | r0 = y; fence; r1 = x");
    assert_eq!(program.describe(ORDERING[0].outcome), "r0 = 1, r1 = 0, x = 1, y = 1");
    assert!((0..Outcome::COUNT).all(|index| Outcome::at(index).index() == index));
}

/// The outcomes of running the accesses one at a time, in every order. `done` counts those of each work-item.
fn interleaved(threads: &[&[Access]], done: &[usize], so_far: Outcome) -> BTreeSet<Outcome> {
    let step = |thread: usize| {
        let access = *threads[thread].get(done[thread])?;
        let before = threads[..thread].iter().copied().flatten().chain(&threads[thread][..done[thread]]);
        let (Outcome(mut values), word) = (so_far, MAX_THREADS + access.location() as usize);
        if access.reads() {
            values[before.filter(|access| access.reads()).count()] = values[word];
        }
        values[word] = access.applied_to(values[word]).min(3);
        let done =
            Vec::from_iter(done.iter().enumerate().map(|(at, count)| count + usize::from(at == thread)));
        Some(interleaved(threads, &done, Outcome(values)))
    };
    (0..threads.len()).filter_map(step).reduce(|one, other| &one | &other).unwrap_or([so_far].into())
}

fn access() -> impl Strategy<Value = Access> {
    (0..5_usize, any::<bool>(), 1..3_u8).prop_map(|(kind, is_x, value)| {
        let at = if is_x { Location::X } else { Location::Y };
        use Access::*;
        [Load(at), Store(at, value), Exchange(at, value), Add(at, value), CompareExchange(at, value)][kind]
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn seq_cst_allows_just_the_interleavings_and_weaker_orders_allow_no_less(accesses in [access(), access(), access(), access()], cut in 1..4_usize) {
        let threads = [&accesses[..cut], &accesses[cut..]];
        let sequential = interleaved(&threads, &[0, 0], Outcome::at(0));
        prop_assert_eq!(&Strength::SeqCst.program(&threads).allowed(), &sequential);
        let relaxed = Strength::Relaxed.program(&threads).allowed();
        for strength in Strength::ALL {
            let allowed = strength.program(&threads).allowed();
            prop_assert!(allowed.is_superset(&sequential) && allowed.is_subset(&relaxed));
        }
    }
}
