//! Litmus tests of the memory model, in each scope, order and address space that the device claims.

mod instances;
mod place;

use crate::support::kernel_test::{Dialect, Part, test};
use clproof_harness::cl::Query;
use clproof_harness::engine::{Built, Output};
use clproof_harness::{Check, Failure, Kind, Level, Need, Suite, TestContext};
use clproof_reference::litmus::{COHERENCE, ORDERING, Outcome, Program, Shape, Strength};
use clproof_reference::types::Scalar;
use instances::Instances;
use opencl_sys::CL_DEVICE_MAX_COMPUTE_UNITS;
use place::{Functions, Place, Scope};
use rand::Rng;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// So many sightings of a control make it 95% likely that another such run sees it too.
const ENOUGH_SIGHTINGS: u64 = 3;

/// Launches are repeated, up to so many times over, until work-items have met so often for each.
const MAX_TRIES: u64 = 16;
const MEETINGS_PER_LAUNCH: u64 = 2000;

const RULE: &str = "OpenCL API, Memory Ordering Rules";
const LEGACY_RULE: &str = "OpenCL C, Atomic Functions, and Legacy Explicit Memory Fence Functions";

/// Each scope, with whether the words are in local memory.
const PLACES: [(Scope, bool); 6] = [
    (Scope::Device, false),
    (Scope::AllDevices, false),
    (Scope::WorkGroup, false),
    (Scope::WorkGroup, true),
    (Scope::SubGroup, false),
    (Scope::SubGroup, true),
];

pub(crate) fn suite() -> Suite {
    let mut tests = Vec::new();
    for (group, shapes) in [("ordering", &ORDERING[..]), ("coherence", &COHERENCE)] {
        for (scope, is_local) in PLACES {
            let place = Place { scope, is_local, functions: Functions::Explicit };
            let name = format!("{}_{}", scope.name(), place.space());
            let own = test(format!("{group}::{name}"), RULE, move |cx| check(cx, place, shapes))
                .needs(Need::OpenClCOrLater(2, 0));
            tests.push((scope, scope.need().into_iter().fold(own, |test, need| test.needs(need))));
            // OpenCL 1.x promises no order between work-groups.
            if scope == Scope::WorkGroup || (scope == Scope::Device && group == "coherence") {
                let place = Place { functions: Functions::Legacy, ..place };
                tests.push((
                    scope,
                    test(format!("{group}::legacy_{name}"), LEGACY_RULE, move |cx| check(cx, place, shapes)),
                ));
            }
        }
    }
    // Work-groups meet only if they have the processor's cores to themselves.
    let tests = tests.into_iter().map(|(scope, test)| if scope.spans_groups() { test.alone() } else { test });
    Suite::new("memory_model", tests).known_defects(include_str!("known_defects.yaml"))
}

/// A shape at one strength, or its control.
struct Litmus {
    shape: &'static Shape,
    program: Program,
    allowed: BTreeSet<Outcome>,
    is_control: bool,
}

/// For each shape that the device can forbid: its control, and then each form that forbids it.
fn parts(cx: &TestContext<'_>, place: Place, shapes: &'static [Shape]) -> Check<Vec<Part<Litmus>>> {
    let mut all = Vec::new();
    for shape in shapes {
        let part = |place: Place, words: &str, program: Program, is_control: bool| Part {
            label: format!("{}, {words}", shape.name),
            text: place.text(&program, shape.has_plain_data && !is_control),
            model: Litmus { shape, allowed: program.allowed(), program, is_control },
        };
        let mut forms = Vec::new();
        // Fences add nothing to a shape of one word.
        let needs_order = Strength::Relaxed.program(shape.threads).allowed().contains(&shape.outcome);
        for strength in Strength::ALL.into_iter().filter(|strength| needs_order || !strength.has_fences()) {
            if place.has(strength, cx.capabilities())? {
                forms.push(part(place, &strength.to_string(), strength.program(shape.threads), false));
            }
            let implicit = Place { functions: Functions::Implicit, ..place };
            if place.functions == Functions::Explicit && implicit.has(strength, cx.capabilities())? {
                forms.push(part(implicit, "no order given", strength.program(shape.threads), false));
            }
        }
        forms.retain(|form| !form.model.allowed.contains(&shape.outcome));
        if !forms.is_empty() {
            all.push(part(place, "control", Strength::Relaxed.program(shape.control.0), true));
        }
        all.append(&mut forms);
    }
    Ok(all)
}

fn check(cx: &TestContext<'_>, place: Place, shapes: &'static [Shape]) -> Check {
    let dialects = if place.functions == Functions::Legacy { Dialect::DEFAULT } else { Dialect::newest(cx)? };
    let (parts, unseen) = (parts(cx, place, shapes)?, RefCell::new(Vec::new()));
    // Reordering is an optimiser's work, so only longer levels also try without it.
    for &dialect in &dialects[..if cx.level() == Level::Quick { 1 } else { 2 }] {
        place.template(dialect).run_parts(cx, &parts, |built, parts| {
            for (slot, Part { label, model, .. }) in parts.iter().enumerate() {
                cx.case(label, || {
                    let (seen, count) = run(cx, built, place, slot, model)?;
                    if model.is_control && dialect.optimised {
                        cx.metric(label, "per million", 1e6 * seen as f64 / count as f64, None);
                        unseen.borrow_mut().extend((seen < ENOUGH_SIGHTINGS).then_some(model.shape.name));
                    }
                    Ok(())
                });
            }
            Ok(())
        });
    }
    let unseen = unseen.into_inner();
    if !unseen.is_empty() && !cx.has_failed() {
        cx.warn("this proved little where its controls were not seen: the device may never reorder or interleave so");
        cx.warn(format_args!("the controls that were not seen are those of {}", unseen.join(", ")));
    }
    Ok(())
}

/// Gives how many instances had the control's outcome, and how many there were.
fn run<'a>(
    cx: &'a TestContext<'a>,
    built: &Built<'a>,
    place: Place,
    slot: usize,
    litmus: &Litmus,
) -> Check<(u64, u64)> {
    let launches = match cx.level() {
        Level::Quick => 2,
        Level::Full => 16,
        _ => 128,
    };
    let has_plain_data = litmus.shape.has_plain_data && !litmus.is_control;
    let instances = Instances { slot, roles: litmus.program.0.len(), has_plain_data };
    // While other programs have a processor's cores, its work-groups do not meet, so it gets more tries.
    let can_meet = place.scope.spans_groups()
        && cx.has(Need::NativeSpeed)?
        && cx.device().scalar::<u32>(CL_DEVICE_MAX_COMPUTE_UNITS)? > 1;
    let (mut rng, mut seen, mut count, mut meetings) = (cx.rng(), 0, 0, 0);
    for done in 0..launches * MAX_TRIES {
        if done >= launches && (!can_meet || meetings >= launches * MEETINGS_PER_LAUNCH) {
            break;
        }
        let (output, wanted) = instances.run(cx, built, place, rng.next_u32())?;
        let counts = output.values(Scalar::U32, 0, Outcome::COUNT);
        judge(cx, litmus, &output, &counts)?;
        let total: u64 = counts.iter().sum();
        cx.ensure(wanted.map_or(total > 0, |wanted| total == wanted as u64), || {
            let wanted = wanted.map_or("some".into(), |wanted| wanted.to_string());
            Failure::new(Kind::WrongData, format!("{wanted} instances whose roles were all taken"), total)
        })?;
        seen += counts[litmus.shape.control.1.index()];
        count += total;
        meetings += output.values(Scalar::U32, Outcome::COUNT, 1)[0];
    }
    Ok((seen, count))
}

fn judge(
    cx: &TestContext<'_>,
    Litmus { program, allowed, .. }: &Litmus,
    output: &Output<'_>,
    counts: &[u64],
) -> Check {
    let total: u64 = counts.iter().sum();
    let forbidden = (0..counts.len()).filter(|&at| counts[at] > 0 && !allowed.contains(&Outcome::at(at)));
    let commonest = forbidden.max_by_key(|&at| counts[at]);
    cx.ensure(commonest.is_none(), || {
        let at = commonest.unwrap_or_default();
        let expected = format!("never {}", program.describe(Outcome::at(at)));
        let failure =
            Failure::new(Kind::WrongData, expected, format!("it in {} of {total} instances", counts[at]));
        output.reproducible(
            failure.input(program).suspecting("atomic functions or fences"),
            Scalar::U32,
            at,
            &[(0, 0)],
        )
    })
}
