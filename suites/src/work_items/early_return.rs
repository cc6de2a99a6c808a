//! Exactly the work-items whose ids pass a kernel's first test go on.

use crate::support::kernel_test::{Dialect, Part, Template, test};
use clproof_harness::{Check, Test, TestContext};
use clproof_kernels::execution::EARLY_RETURN;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;

const ITEMS: usize = 3 << 16;
const LIMIT: usize = 1000;

/// A condition on which a work-item returns, for the kernel and for the host.
type Condition = (&'static str, fn(usize) -> bool);

const CONDITIONS: [Condition; 5] = [
    ("id >= limit", |id| id >= LIMIT),
    ("id - 5 >= limit", |id| id.wrapping_sub(5) >= LIMIT),
    ("(int)id - (int)limit < 0 || id * 2 > 5 * limit", |id| id < LIMIT || id * 2 > 5 * LIMIT),
    ("id != limit", |id| id != LIMIT),
    ("(id & 0xffff) != 0", |id| id & 0xffff != 0),
];

pub fn tests() -> Vec<Test> {
    vec![test(
        "ids::early_return",
        "OpenCL API, Execution of Kernel-instances: each work-item executes the kernel",
        check,
    )]
}

fn check(cx: &TestContext<'_>) -> Check {
    let parts = CONDITIONS.map(|(text, returns)| Part::new(text.to_owned(), returns));
    Template::new(EARLY_RETURN, Dialect::DEFAULT[0]).run_parts(cx, &parts, |built, parts| {
        for (slot, part) in parts.iter().enumerate() {
            cx.case(format_args!("if ({}) return, with the limit {LIMIT}", part.label), || {
                let expected: Vec<_> = (0..ITEMS).map(|id| u64::from(!(part.model)(id))).collect();
                let launch = built.launch(&format!("early_return_{slot}"))?;
                let launch = launch.memory("out", Scalar::U8, &vec![0; ITEMS]).uint(LIMIT);
                let place = |id| format!("whether work-item {id} went on");
                launch.run(&NdRange::free(&[ITEMS]))?["out"].expect(Scalar::U8, 0, &expected, place)
            });
        }
        Ok(())
    });
    Ok(())
}
