//! Fences and memory orders make other accesses visible; flags exclude; statics start as declared.

use crate::support::kernel_test::{Dialect, MemoryOrdering, Part, Reach, Template, test};
use clproof_harness::engine::{Built, Outcome};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use clproof_kernels::execution::{ATOMIC_STATICS, ORDERING};
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;

/// The results that each work-item has room for.
const LOOKS: usize = 8;
/// What a work-item records for a peer whose flag it found down.
const NOT_YET: u64 = 0xffff_ffff;
/// Each address space with its flag for fences, and each scope in which it is shared.
const PLACES: [(&str, &str, &str); 3] = [
    ("local", "CLK_LOCAL_MEM_FENCE", "work_group"),
    ("global", "CLK_GLOBAL_MEM_FENCE", "work_group"),
    ("global", "CLK_GLOBAL_MEM_FENCE", "device"),
];

/// A pattern of `ordering.cl`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Pattern {
    Message,
    Handshake,
    TryLock,
    Election,
    Toggle,
}

struct Litmus {
    pattern: Pattern,
    local: bool,
    reach: Reach,
}

pub fn tests() -> Vec<Test> {
    vec![
        test("ordering::legacy_fences", "OpenCL C, Legacy Explicit Memory Fence Functions", legacy_fences),
        test(
            "ordering::memory_orders",
            "OpenCL C, Order and Consistency, and Fences; OpenCL API, Memory Model",
            memory_orders,
        )
        .needs(Need::OpenClCOrLater(2, 0)),
        test("c11::flag", "OpenCL C, Atomic Flag Type and Operations", flags)
            .needs(Need::OpenClCOrLater(2, 0)),
        test("c11::initialisers", "OpenCL C, The ATOMIC_VAR_INIT Macro, and ATOMIC_FLAG_INIT", initialisers)
            .needs(Need::Feature("__opencl_c_program_scope_global_variables")),
    ]
}

fn part(pattern: Pattern, space: &str, reach: Reach, store: &str, load: &str) -> Part<Litmus> {
    let name = match pattern {
        Pattern::Message => "MESSAGE",
        Pattern::Handshake => "HANDSHAKE",
        Pattern::TryLock => "TRY_LOCK",
        Pattern::Election => "ELECTION",
        Pattern::Toggle => "TOGGLE",
    };
    let local = space == "local";
    let reach = if local { reach.min(Reach::Group) } else { reach };
    Part::new(format!("{name}, {space}, {store}, {load}"), Litmus { pattern, local, reach })
}

fn legacy_fences(cx: &TestContext<'_>) -> Check {
    let mut parts = Vec::new();
    for (space, flag, _) in &PLACES[..2] {
        for (before, after) in [("mem_fence", "mem_fence"), ("write_mem_fence", "read_mem_fence")] {
            let store = format!("{before}({flag}); atomic_xchg(flags + at, 1)");
            let load = format!("seen = atomic_or(flags + at, 0); {after}({flag})");
            parts.push(part(Pattern::Message, space, Reach::Group, &store, &load));
        }
    }
    check(cx, &Dialect::DEFAULT, &parts)
}

fn memory_orders(cx: &TestContext<'_>) -> Check {
    let mut parts = Vec::new();
    for (space, flag, scope) in PLACES {
        let cell = format!("({space} atomic_uint *)flags + at");
        let form = |order| MemoryOrdering::explicit(order, scope);
        let store = |order| form(order).call("atomic_store", &format!("{cell}, 1"));
        let load = |order| format!("seen = {}", form(order).call("atomic_load", &cell));
        let fence =
            |order| format!("atomic_work_item_fence({flag}, memory_order_{order}, memory_scope_{scope})");
        let fenced = |before, after| {
            (
                format!("{}; {}", fence(before), store("relaxed")),
                format!("{}; {}", load("relaxed"), fence(after)),
            )
        };
        // The order that each needs: fences that acquire and release are there without any.
        let cases = [
            ("relaxed", Pattern::Message, fenced("release", "acquire")),
            ("relaxed", Pattern::Message, fenced("acq_rel", "acq_rel")),
            ("seq_cst", Pattern::Message, fenced("seq_cst", "seq_cst")),
            ("acq_rel", Pattern::Message, (store("release"), load("acquire"))),
            ("seq_cst", Pattern::Message, (store("seq_cst"), load("seq_cst"))),
            ("seq_cst", Pattern::Handshake, (store("seq_cst"), load("seq_cst"))),
            (
                "seq_cst",
                Pattern::Handshake,
                (format!("{}; {}", store("relaxed"), fence("seq_cst")), load("relaxed")),
            ),
        ];
        for (order, pattern, (store, load)) in cases {
            if form(order).is_claimed(cx.capabilities())? {
                parts.push(part(pattern, space, form(order).reach(), &store, &load));
            }
        }
    }
    check(cx, &Dialect::newest(cx)?, &parts)
}

fn flags(cx: &TestContext<'_>) -> Check {
    let mut parts = Vec::new();
    for (space, _, scope) in PLACES {
        let cell = format!("({space} atomic_flag *)flags + at");
        let [relaxed, release, acquire] =
            ["relaxed", "release", "acquire"].map(|order| MemoryOrdering::explicit(order, scope));
        let mut cases = vec![
            (Pattern::Toggle, relaxed, relaxed),
            (Pattern::Election, relaxed, relaxed),
            (Pattern::TryLock, release, acquire),
        ];
        if space == "local" || scope == "device" {
            let unscoped = MemoryOrdering { scope: None, ..relaxed };
            cases.extend([
                (Pattern::Toggle, unscoped, unscoped),
                (Pattern::Toggle, MemoryOrdering::IMPLICIT, MemoryOrdering::IMPLICIT),
            ]);
            cases.push((Pattern::TryLock, MemoryOrdering::IMPLICIT, MemoryOrdering::IMPLICIT));
        }
        for (pattern, clear, set) in cases {
            if !set.is_claimed(cx.capabilities())? {
                continue;
            }
            let load = format!("seen = {}", set.call("atomic_flag_test_and_set", &cell));
            parts.push(part(pattern, space, set.reach(), &clear.call("atomic_flag_clear", &cell), &load));
        }
    }
    check(cx, &Dialect::newest(cx)?, &parts)
}

fn check(cx: &TestContext<'_>, dialects: &[Dialect], parts: &[Part<Litmus>]) -> Check {
    for &dialect in dialects {
        Template::new(ORDERING, dialect).define("LOOKS", LOOKS).run_parts(cx, parts, |built, parts| {
            for (slot, part) in parts.iter().enumerate() {
                cx.case(&part.label, || run(cx, built, slot, &part.model));
            }
            Ok(())
        });
    }
    Ok(())
}

fn run(cx: &TestContext<'_>, built: &Built<'_>, slot: usize, litmus: &Litmus) -> Check {
    let launch = built.launch("ordering")?;
    let group = launch.fit(&[128], 8)?[0];
    let range = NdRange::of_groups(&[if cx.device().is_simulator()? { 2 } else { 64 }], &[group]);
    let items = range.items();
    let team = if litmus.reach == Reach::Device { items } else { group };
    let outcome = launch
        .memory("all_data", Scalar::U32, &vec![0; items])
        .memory("all_flags", Scalar::U32, &vec![0; items])
        .local(4 * group)
        .local(4 * group)
        .memory("all_results", Scalar::U32, &vec![0; items * LOOKS])
        .output("local_counts", Scalar::U32, items)
        .uint(slot)
        .uint(team)
        .run(&range)?;
    (0..items).step_by(team).try_for_each(|first| judge(cx, &outcome, litmus, first, team))
}

/// Judges the team that starts with the work-item `first`.
fn judge(cx: &TestContext<'_>, outcome: &Outcome<'_>, litmus: &Litmus, first: usize, team: usize) -> Check {
    let results = outcome["all_results"].values(Scalar::U32, first * LOOKS, team * LOOKS);
    let expect = |value: &dyn Fn(usize, usize) -> Option<u64>, what: &str| {
        let expected: Vec<_> = (0..results.len()).map(|at| value(at / LOOKS, at % LOOKS)).collect();
        let place = |at| format!("work-item {}, step {}, {what}", first + at / LOOKS, at % LOOKS);
        outcome["all_results"].expect(Scalar::U32, first * LOOKS, &expected, place)
    };
    let wins: u64 = results.iter().sum();
    let expect_wins = |holds: bool, wanted: &str| {
        cx.ensure(holds, || {
            Failure::new(Kind::WrongData, format!("{wanted} work-item to find the flag clear"), wins)
        })
    };
    match litmus.pattern {
        Pattern::Message => {
            let message = |me: usize, step: usize| {
                let peer = (me + step.pow(3) * 5) % team;
                (peer == me || results[me * LOOKS + step] != NOT_YET).then_some(peer as u64 + 1)
            };
            expect(&message, "the message behind a flag that is up")
        }
        Pattern::Handshake => {
            let partner_missed = |me: usize| results[(team - 1 - me) * LOOKS] == 0;
            expect(
                &|me, step| (step == 0 && partner_missed(me)).then_some(1),
                "the flag of a partner that found its own down",
            )
        }
        Pattern::Toggle => expect(&|_, step| Some(step as u64 % 2), "whether its own flag was set"),
        Pattern::Election => expect_wins(wins == 1, "exactly one"),
        Pattern::TryLock => {
            expect_wins(wins >= 1, "some")?;
            let counts = if litmus.local { "local_counts" } else { "all_data" };
            outcome[counts].expect(Scalar::U32, first, &[wins], |_| "the count kept under the lock")
        }
    }
}

fn initialisers(cx: &TestContext<'_>) -> Check {
    let expected = [-42, 0, 0, 8, 7, 1].map(|number| Scalar::I32.from_whole(number));
    for dialect in Dialect::newest(cx)? {
        Template::new(ATOMIC_STATICS, dialect).run(cx, |built| {
            let launch = built.launch("initialised")?.output("out", Scalar::I32, expected.len());
            let place = |at: usize| format!("{} in round {}", ["given", "zeroed", "flag"][at % 3], at / 3);
            launch.run(&NdRange::of_groups(&[1], &[1]))?["out"].expect(Scalar::I32, 0, &expected, place)
        });
    }
    Ok(())
}
