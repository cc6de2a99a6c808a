//! Asynchronous copies between global and local memory, their events, and `prefetch`.

use crate::support::kernel_test::{Dialect, Part, Template, random_values, test, test_each};
use clproof_harness::cl::Query;
use clproof_harness::engine::Built;
use clproof_harness::{Check, Level, Test, TestContext};
use clproof_kernels::execution::ASYNC_COPY;
use clproof_reference::execution::NdRange;
use clproof_reference::types::{Scalar, Vector};
use opencl_sys::CL_DEVICE_LOCAL_MEM_SIZE;

/// How many times larger a work-group's global window is than its local one.
const SPAN: usize = 3;
const JOBS: usize = 4;

#[derive(Clone, Copy)]
struct Transfer {
    width: usize,
    to_local: bool,
    strided: bool,
}

impl Transfer {
    /// The call that copies `count` vectors, after the first `skipped`.
    fn call(self, scalar: Scalar, skipped: &str, count: &str, event: &str) -> String {
        let vector = scalar.vector(self.width);
        let (function, stride, step) = if self.strided {
            ("async_work_group_strided_copy", " stride,", " * stride")
        } else {
            ("async_work_group_copy", "", "")
        };
        let (near, far) = match skipped {
            "" => (format!("NEAR({vector})"), format!("FAR({vector})")),
            _ => (format!("NEAR({vector}) + {skipped}"), format!("FAR({vector}) + {skipped}{step}")),
        };
        let (to, from) = if self.to_local { (near, far) } else { (far, near) };
        format!("{function}({to}, {from}, {count},{stride} {event})")
    }

    /// The counts and strides to try in a local window of so many elements.
    fn jobs(self, window: usize) -> [(usize, usize); JOBS] {
        let most = window / self.width.next_power_of_two() - 2;
        let stride = |stride| if self.strided { stride } else { 1 };
        [(most, stride(SPAN)), (1, stride(2)), (most / 4, stride(11)), (most - 1, 1)]
    }
}

// covers: wait_group_events
pub fn tests() -> Vec<Test> {
    let rule = "OpenCL C, Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch";
    let mut tests = test_each("async_copy", rule, Scalar::ALL, |cx, scalar| {
        let parts = parts(scalar, cx.level() > Level::Quick || scalar == Scalar::I32);
        check(cx, &Dialect::sample(cx, &Dialect::both(cx)?, scalar), scalar, &parts)
    });
    tests.push(test("smoke::async_copy", rule, |cx| {
        let mut parts = parts(Scalar::F32, true);
        parts.retain(|part| part.model.width <= 4);
        check(cx, &Dialect::DEFAULT[..1], Scalar::F32, &parts)
    }));
    tests
}

fn check(cx: &TestContext<'_>, dialects: &[Dialect], scalar: Scalar, parts: &[Part<Transfer>]) -> Check {
    for &dialect in dialects {
        let group: &[usize] = if dialect.optimised { &[40] } else { &[2, 3, 2] };
        let source = Template::new(ASYNC_COPY, dialect).define("T", scalar).define("SPAN", SPAN);
        source.run_parts(cx, parts, |built, parts| judge(cx, built, scalar, group, parts));
    }
    Ok(())
}

/// A copy of each width in each way; with `pairs`, also two copies with one event and with two.
fn parts(scalar: Scalar, pairs: bool) -> Vec<Part<Transfer>> {
    let mut parts = Vec::new();
    for width in [1].into_iter().chain(Vector::WIDTHS) {
        for (to_local, strided) in [(true, false), (false, false), (true, true), (false, true)] {
            let transfer = Transfer { width, to_local, strided };
            let whole = format!("events[0] = {}", transfer.call(scalar, "", "count", "0"));
            let first = format!("events[0] = {}", transfer.call(scalar, "", "some", "0"));
            let rest = |event| transfer.call(scalar, "some", "count - some", event);
            let hint = if to_local && !strided {
                format!("prefetch(FAR({}), count); ", scalar.vector(width))
            } else {
                String::new()
            };
            let mut statements = vec![hint + &whole];
            match width {
                1 if pairs => statements.push(format!("{first}; events[0] = {}", rest("events[0]"))),
                4 if pairs => statements.push(format!("{first}; events[1] = {}; pending = 2", rest("0"))),
                _ => {}
            }
            parts.extend(statements.into_iter().map(|statement| Part::new(statement, transfer)));
        }
    }
    parts
}

fn judge(
    cx: &TestContext<'_>,
    built: &Built<'_>,
    scalar: Scalar,
    group: &[usize],
    parts: &[Part<Transfer>],
) -> Check {
    let memory = cx.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)? as usize;
    let wanted = if cx.device().is_simulator()? { 96 } else { 512 };
    let window = (memory / 2 / scalar.size() / 16 * 16).clamp(64, wanted);
    let mut rng = cx.rng();
    let (near, far) =
        (random_values(&mut rng, scalar, window), random_values(&mut rng, scalar, SPAN * window));
    let jobs: Vec<_> = (parts.iter().enumerate())
        .flat_map(|(slot, part)| part.model.jobs(window).map(|(count, stride)| [slot, count, stride, 0]))
        .collect();
    let launch = built.launch("async_copy")?;
    let range = NdRange::of_groups(&[jobs.len()], &launch.fit(group, 0)?);
    let outcome = launch
        .words(jobs.concat())
        .input(scalar, &near)
        .local(window * scalar.size())
        .memory("windows", scalar, &far.repeat(jobs.len()))
        .output("last_local", scalar, jobs.len() * window)
        .uint(window)
        .run(&range)?;
    for (slot, part) in parts.iter().enumerate() {
        cx.case(&part.label, || {
            for (job, (count, stride)) in (slot * JOBS..).zip(part.model.jobs(window)) {
                let [near, far] = copied(part.model, count, stride, [&near, &far]);
                let place = |space| {
                    move |at| format!("count {count}, stride {stride}, element {at} in {space} memory")
                };
                outcome["last_local"].expect(scalar, job * near.len(), &near, place("local"))?;
                outcome["windows"].expect(scalar, job * far.len(), &far, place("global"))?;
            }
            Ok(())
        });
    }
    Ok(())
}

/// The local and global windows after a copy. The padding of a vector of three may hold anything.
fn copied(transfer: Transfer, count: usize, stride: usize, before: [&[u64]; 2]) -> [Vec<Option<u64>>; 2] {
    let mut after = before.map(|window| window.iter().copied().map(Some).collect::<Vec<_>>());
    let size = transfer.width.next_power_of_two();
    let (from, to) = if transfer.to_local { (1, 0) } else { (0, 1) };
    for vector in 0..count {
        let starts = [(1 + vector) * size, (1 + vector * stride) * size];
        for lane in 0..size {
            after[to][starts[to] + lane] = (lane < transfer.width).then(|| before[from][starts[from] + lane]);
        }
    }
    after
}
