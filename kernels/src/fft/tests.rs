//! What plans promise. Whether their kernels are right is for the suite to say, on real devices.

use clproof_reference::fft::{Layout, Storage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const GPU: Target = Target {
    style: Style::Groups,
    group_size: 256,
    local_bytes: 49_000,
    slice_bytes: 1 << 30,
    pair_batches: true,
};

fn problem(lengths: [usize; 3], batch: usize, double: bool, layouts: [Layout; 2]) -> Problem {
    let precision = if double { Precision::Double } else { Precision::Single };
    let [input, output] = layouts.map(Storage::packed);
    Problem { precision, input, output, ..Problem::new(lengths, batch) }.checked().unwrap()
}

const KINDS: [[Layout; 2]; 3] = [
    [Layout::Interleaved; 2],
    [Layout::Real, Layout::HermitianInterleaved],
    [Layout::HermitianInterleaved, Layout::Real],
];

#[test]
fn a_gpu_makes_few_trips_through_memory() {
    for (lengths, trips) in [
        ([1009, 1, 1], 1),
        ([4096, 1, 1], 1),
        ([1 << 20, 1, 1], 2),
        ([1024, 1024, 1], 2),
        ([128, 128, 128], 3),
    ] {
        for (double, layouts) in [false, true].into_iter().flat_map(|double| KINDS.map(|kind| (double, kind)))
        {
            let problem = problem(lengths, 4, double, layouts);
            assert_eq!(Plan::new(&problem, &GPU).launches.len(), trips, "{problem}");
        }
    }
}

#[test]
fn slices_bound_the_scratch_memory() {
    let plan =
        Plan::new(&problem([65536, 1, 1], 12, false, KINDS[0]), &Target { slice_bytes: 5 << 19, ..GPU });
    assert_eq!((plan.slices, plan.scratch_bytes), (3, vec![4 << 19]));
}

#[test]
fn offsets_widen_before_they_could_wrap() {
    let source = |batch| Plan::new(&problem([1024, 1, 1], batch, false, KINDS[0]), &GPU).source;
    assert!(
        source(1 << 10).contains("typedef int offset") && source(1 << 21).contains("typedef long offset")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn plans_fit_any_device(
        lengths in (prop_oneof![1..70_usize, 1..5000_usize], prop_oneof![Just(1), 1..40_usize], 1..3_usize),
        (batch, double, kind) in (1..9_usize, any::<bool>(), 0..3_usize),
        style in prop::sample::select(vec![Style::Groups, Style::Vectors { bytes: 16 }, Style::Vectors { bytes: 64 }]),
        group_size in prop_oneof![1..4_usize, 1..1025_usize],
        local_bytes in prop_oneof![Just(Target::LEAST_LOCAL_BYTES), 1024..70_000_usize],
    ) {
        let target = Target { style, group_size, local_bytes, ..GPU };
        let plan = Plan::new(&problem(lengths.into(), batch, double, KINDS[kind]), &target);
        for launch in &plan.launches {
            prop_assert!(launch.group_size <= group_size && launch.local_bytes <= local_bytes, "{launch:?}");
        }
        prop_assert!(style == Style::Groups || !plan.source.contains("barrier"));
        prop_assert!(["native_", "half_", "sin(", "cos(", "mad("].iter().all(|call| !plan.source.contains(call)));
    }
}
