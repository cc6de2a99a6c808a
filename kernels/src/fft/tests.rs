//! What plans promise. Whether their kernels are right is for the suite to say, on real devices.

use clproof_reference::fft::{Complex64, Layout, Roots, Storage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::stage::{Stage, spread};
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

/// A plan for 256 MiB, which is enough for the trips through memory to decide the cost.
fn large_plan(lengths: [usize; 3], double: bool, layouts: [Layout; 2]) -> Plan {
    let batch = ((1 << 25) >> usize::from(double)) / lengths.iter().product::<usize>();
    Plan::new(&problem(lengths, batch, double, layouts), &GPU)
}

#[test]
fn a_gpu_makes_few_trips_through_memory() {
    for (lengths, trips) in [
        ([1009, 1, 1], 1),
        ([4096, 1, 1], 1),
        ([8192, 1, 1], 1),
        ([10007, 1, 1], 3),
        ([1 << 20, 1, 1], 2),
        ([1024, 1024, 1], 2),
        ([32, 16, 16], 2),
        ([128, 128, 128], 3),
    ] {
        for (double, layouts) in [false, true].into_iter().flat_map(|double| KINDS.map(|kind| (double, kind)))
        {
            let launches = large_plan(lengths, double, layouts).launches;
            assert!(launches.len() <= trips, "{lengths:?} {layouts:?}: {launches:#?}");
        }
    }
}

#[test]
fn each_hard_class_has_its_method() {
    for (lengths, trips, method) in [
        ([17, 1, 1], 1, "radices [17], input staged, output staged"),
        ([61, 1, 1], 1, "radices [61]"),
        ([16384, 1, 1], 1, "in two rounds"),
        ([19, 23, 1], 1, "length 19 x 23"),
        ([8, 8192, 1], 2, "length 8 x "),
        ([100_003, 1, 1], 3, "by convolution"),
    ] {
        let launches = large_plan(lengths, false, KINDS[0]).launches;
        let uses_it = launches.iter().any(|launch| launch.summary.contains(method));
        assert!(launches.len() == trips && uses_it, "{lengths:?}: {launches:#?}");
    }
}

#[test]
fn pruning_never_loses_the_cheapest_route() {
    let lengths = [
        [6000, 1, 1],
        [10007, 1, 1],
        [30030, 1, 1],
        [1 << 16, 1, 1],
        [100_000, 1, 1],
        [1 << 20, 1, 1],
        [60, 32, 51],
    ];
    for (lengths, layouts) in lengths.into_iter().flat_map(|lengths| KINDS.map(|kind| (lengths, kind))) {
        for batch in [1, (1 << 25) / lengths.iter().product::<usize>()] {
            let problem = problem(lengths, batch, false, layouts);
            let pruned = planner::cheapest_route(&problem, &GPU, 1, cost::least);
            let unpruned = planner::cheapest_route(&problem, &GPU, 1, |_, _| f64::NEG_INFINITY);
            assert_eq!(pruned.cost, unpruned.cost, "{problem}");
        }
    }
}

/// Runs `stages` on the host, with the indices that kernels use.
fn run_stages(stages: &[Stage], mut line: Vec<Complex64>) -> Vec<Complex64> {
    for &stage @ Stage { radix, done, inner, gather } in stages {
        let (roots, inputs) = (Roots::new(done * radix), line.clone());
        for butterfly in 0..line.len() / radix {
            let first = spread(butterfly, gather, radix);
            for output in 0..radix {
                let k = first / inner % done + output * done;
                let sum = (0..radix).map(|input| inputs[first + input * gather] * roots.get(input * k)).sum();
                line[spread(butterfly, stage.scatter(), radix) + output * stage.scatter()] = sum;
            }
        }
    }
    line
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

/// From 1 to 2 to the `power`, with each octave as likely as any other.
fn log_uniform(power: u32) -> impl Strategy<Value = usize> {
    (0..power).prop_flat_map(|power| 1_usize << power..=2 << power)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn stages_turn_an_impulse_into_a_wave_along_each_axis(
        axes in prop::collection::vec(prop::collection::vec(2..6_usize, 1..3), 1..4),
        at in any::<prop::sample::Index>(),
    ) {
        let lengths: Vec<usize> = axes.iter().map(|radices| radices.iter().product()).collect();
        let points = lengths.iter().product();
        let (at, roots) = (at.index(points), Roots::new(points));
        let impulse = (0..points).map(|element| f64::from(element == at).into()).collect();
        let stages = Stage::sequence(&axes.iter().map(Vec::as_slice).collect::<Vec<_>>());
        for (k, found) in run_stages(&stages, impulse).into_iter().enumerate() {
            let (power, _) = lengths.iter().fold((0, 1), |(power, inner), length| {
                (power + (k / inner) * (at / inner) * (points / length), inner * length)
            });
            prop_assert!((found - roots.get(power)).norm_sqr() < 1e-24, "element {k}");
        }
    }

    #[test]
    fn plans_fit_any_device(
        lengths in (prop_oneof![1..70_usize, 1..5000_usize, 1..30_000_usize], prop_oneof![Just(1), 1..40_usize], 1..4_usize),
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

    /// Groups of two tempt the planner to give a second work-item to a line of one large butterfly.
    #[test]
    fn work_items_share_a_line_only_with_a_barrier(
        length in 1..=80_usize,
        (batch, double) in (log_uniform(20), any::<bool>()),
        group_size in prop_oneof![Just(2), log_uniform(8)],
    ) {
        let plan = Plan::new(&problem([length, 1, 1], batch, double, KINDS[0]), &Target { group_size, ..GPU });
        for (launch, kernel) in plan.launches.iter().zip(plan.source.split("__kernel").skip(1)) {
            prop_assert!(kernel.contains("barrier(") || launch.summary.contains(" 1 work-items a line"), "{launch:?}");
        }
    }
}
