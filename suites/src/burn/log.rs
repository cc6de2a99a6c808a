//! The log in which kernels note wrong values, as `log.cl` lays it out.

use clproof_harness::cl::{Arg, Buffer, Kernel};
use clproof_harness::{BURN_ERRORS, Check, Failure, Kind, TestContext};
use std::cell::Cell;

const MAX_ENTRIES: usize = 8;

type Words = [[u32; 4]; 1 + 3 * MAX_ENTRIES];

/// Where a value was wrong, what was expected, and what was there.
pub type Entry = [[u32; 4]; 3];

pub struct Log {
    pub buffer: Buffer,
    /// The work-groups that were launched since it was last read.
    groups: Cell<usize>,
    failure_of: Box<dyn Fn(&Entry) -> Failure>,
}

impl Log {
    pub fn new(cx: &TestContext<'_>, failure_of: impl Fn(&Entry) -> Failure + 'static) -> Check<Self> {
        let buffer = cx.buffer_from(0, &[0; size_of::<Words>()])?;
        Ok(Self { buffer, groups: Cell::new(0), failure_of: Box::new(failure_of) })
    }

    /// Launches a kernel that ends with `log_end`.
    pub fn launch(
        &self,
        cx: &TestContext<'_>,
        kernel: &Kernel,
        args: &[Arg<'_>],
        groups: usize,
        group: usize,
    ) -> Check {
        cx.queue().launch(kernel, args, &[groups * group], Some(&[group]))?;
        self.groups.update(|count| count + groups);
        Ok(())
    }

    /// Waits for the launches, reports what they found, and empties the log.
    pub fn check(&self, cx: &TestContext<'_>) -> Check {
        let (mut words, launched) = (Words::default(), self.groups.take());
        cx.queue().read(&self.buffer, 0, bytemuck::cast_slice_mut(&mut words))?;
        cx.queue().write(&self.buffer, 0, &[0; size_of::<Words>()])?;
        let [errors, entries, ended, _] = words[0];
        let logged = words[1..].as_chunks().0.iter().take(entries as usize);
        let mut failures = Vec::from_iter(logged.map(&self.failure_of));
        failures.dedup();
        cx.expect_none(failures);
        if errors > 0 {
            cx.metric(BURN_ERRORS, BURN_ERRORS, errors.into(), None);
        }
        cx.ensure(ended as usize == launched && (errors == 0 || entries > 0), || {
            let actual = format!("{ended} that ended, with {errors} wrong values");
            Failure::new(Kind::WrongData, format!("{launched} work-groups"), actual).input("the kernels' log")
        })
    }
}

/// Such as `bits 3, 17`.
pub fn bits(wrong: u64) -> String {
    let numbers = Vec::from_iter((0..64).filter(|bit| wrong >> bit & 1 == 1).map(|bit| bit.to_string()));
    match numbers.len() {
        1 => format!("bit {}", numbers[0]),
        2..=4 => format!("bits {}", numbers.join(", ")),
        count => format!("{count} bits"),
    }
}
