//! What plans promise. Whether their kernels are right is for the suite to say, on real devices.

use std::collections::HashMap;

use clproof_reference::fft::{Complex64, Direction, Layout, Roots, Side, Storage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::code::{Code, Real, Value};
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
    // In single and in double precision, for each of `KINDS`.
    for (lengths, trips) in [
        ([1009, 1, 1], [[1, 1, 1], [1, 1, 1]]),
        ([4096, 1, 1], [[1, 1, 1], [1, 1, 1]]),
        ([8192, 1, 1], [[1, 1, 1], [1, 1, 1]]),
        ([10007, 1, 1], [[3, 3, 1], [3, 3, 3]]),
        ([1 << 20, 1, 1], [[2, 2, 2], [2, 2, 2]]),
        ([1024, 1024, 1], [[2, 2, 2], [2, 2, 2]]),
        ([32, 16, 16], [[1, 1, 1], [2, 2, 2]]),
        ([128, 128, 128], [[2, 3, 3], [2, 3, 3]]),
    ] {
        let found =
            [false, true].map(|double| KINDS.map(|kind| large_plan(lengths, double, kind).launches.len()));
        assert_eq!(found, trips, "{lengths:?}");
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
    for lengths in [[30870, 1, 1], [41472, 1, 1], [65536, 1, 1], [17, 12, 5]] {
        for layouts in KINDS {
            let problem = problem(lengths, (1 << 26) / lengths.iter().product::<usize>(), false, layouts);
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
fn a_summary_counts_the_barriers() {
    for (length, barriers, ending) in [(64, 1, ", 1 barrier"), (16384, 15, ", 15 barriers")] {
        let plan = large_plan([length, 1, 1], false, KINDS[0]);
        assert!(plan.launches[0].summary.ends_with(ending), "{:?}", plan.launches);
        assert_eq!(plan.source.matches("barrier(").count(), barriers);
    }
}

/// The value of a sum of products of literals and `known` names, as a butterfly's code has them.
fn evaluate(expression: &str, known: &HashMap<String, f64>) -> f64 {
    let factor = |text: &str| {
        let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
        sign * known.get(text).copied().unwrap_or_else(|| text.parse().expect(expression))
    };
    let sum = expression.replace(" - ", " + -");
    sum.split(" + ").map(|term| term.split(" * ").map(factor).product::<f64>()).sum()
}

#[test]
fn the_code_of_every_butterfly_computes_its_transform() {
    for radix in 1..=tiling::most_values(Precision::Single) {
        let line: Vec<_> =
            (0..radix).map(|j| Complex64::new(((j * j + 1) as f64).sin(), ((3 * j) as f64).cos())).collect();
        let (mut known, mut inputs) = (HashMap::new(), Vec::new());
        for (j, element) in line.iter().enumerate() {
            let [re, im] = ["re", "im"].map(|part| format!("{part}{j}"));
            inputs.push(Value { re: Real::named(&re), im: Real::named(&im) });
            known.extend([(re, element.re), (im, element.im)]);
        }
        let mut code = Code::new(Precision::Double, "real");
        let outputs = butterfly::transform(&mut code, &inputs);
        for statement in code.finish().lines() {
            let binding = statement.trim().trim_start_matches("const real ").trim_end_matches(';');
            let (name, expression) = binding.split_once(" = ").expect(statement);
            known.insert(name.into(), evaluate(expression, &known));
        }
        let expected = run_stages(&Stage::sequence(&[&[radix]]), line);
        assert_eq!(outputs.len(), radix);
        for (k, (output, expected)) in outputs.iter().zip(expected).enumerate() {
            let [re, im] = [&output.re, &output.im].map(|part| evaluate(&part.to_string(), &known));
            assert!((Complex64::new(re, im) - expected).norm_sqr() < 1e-26, "radix {radix}, element {k}");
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

/// From 1 to 2 to the `power`, with each octave as likely as any other.
fn log_uniform(power: u32) -> impl Strategy<Value = usize> {
    (0..power).prop_flat_map(|power| 1_usize << power..=2 << power)
}

/// The order in which x, y, z and the batch nest, and the gap before each; or none, for packed data.
fn any_nesting() -> impl Strategy<Value = Option<(Vec<usize>, [usize; 4])>> {
    let order = prop_oneof![Just(vec![0, 1, 2, 3]), Just(vec![0, 1, 2, 3]).prop_shuffle()];
    prop::option::weighted(0.5, (order, prop::array::uniform4(0..3_usize)))
}

/// Any layouts and strides, in place or not, with up to 2^26 points in the batch.
fn any_problem() -> impl Strategy<Value = Problem> {
    let x = prop_oneof![1..70_usize, 1..5000_usize, 1..30_000_usize];
    let lengths = (x, prop_oneof![Just(1), 1..40_usize], 1..4_usize).prop_map(<[usize; 3]>::from);
    let pairs = Layout::ALL.into_iter().flat_map(|input| Layout::ALL.map(|output| [input, output]));
    let layouts = prop::sample::select(
        pairs.filter(|[input, output]| input.leads_to(*output, false)).collect::<Vec<_>>(),
    );
    (lengths, log_uniform(20), layouts, any::<[bool; 3]>(), [any_nesting(), any_nesting()]).prop_filter_map(
        "a span beyond any memory",
        |(lengths, batch, layouts, [double, backward, in_place], nestings)| {
            let [input, output] = layouts.map(Storage::packed);
            let mut problem = Problem {
                precision: if double { Precision::Double } else { Precision::Single },
                direction: if backward { Direction::Backward } else { Direction::Forward },
                in_place: in_place && input.layout.leads_to(output.layout, true),
                input,
                output,
                ..Problem::new(lengths, batch.min((1 << 26) / lengths.iter().product::<usize>()))
            };
            [problem.input.strides, problem.output.strides] =
                [(Side::Input, &nestings[0]), (Side::Output, &nestings[1])].map(|(side, nesting)| {
                    let (mut strides, mut span) = ([0; 4], 1);
                    if let Some((order, gaps)) = nesting {
                        for &axis in order {
                            strides[axis] = span + gaps[axis];
                            span = strides[axis] * problem.counts(side)[axis];
                        }
                    }
                    strides
                });
            problem.checked().ok()
        },
    )
}

/// The summary of a kernel whose work-items share a line with no barrier between them.
fn racing_launch(plan: &Plan) -> Option<&str> {
    let summaries = plan.launches.iter().map(|launch| launch.summary.as_str());
    let mut kernels = summaries.zip(plan.source.split("__kernel").skip(1));
    let shares = |summary: &str| summary.contains(" work-items a line") && !summary.contains(" 1 work-items");
    kernels
        .find(|(summary, source)| shares(summary) && !source.contains("barrier("))
        .map(|(summary, _)| summary)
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
        problem in any_problem(),
        (slice_bytes, pair_batches) in (log_uniform(30), any::<bool>()),
        style in prop::sample::select(vec![Style::Groups, Style::Vectors { bytes: 16 }, Style::Vectors { bytes: 64 }]),
        group_size in prop_oneof![1..4_usize, 1..1025_usize],
        local_bytes in prop_oneof![Just(Target::LEAST_LOCAL_BYTES), 1024..70_000_usize],
    ) {
        let target = Target { style, group_size, local_bytes, slice_bytes, pair_batches };
        let plan = Plan::new(&problem, &target);
        prop_assert!(problem.batch.is_multiple_of(plan.slices));
        for launch in &plan.launches {
            prop_assert!(launch.group_size <= group_size && launch.local_bytes <= local_bytes, "{launch:?}");
        }
        prop_assert_eq!(racing_launch(&plan), None);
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
        prop_assert_eq!(racing_launch(&plan), None);
    }
}
