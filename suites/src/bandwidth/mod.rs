//! How fast data moves between the host and a device: the `bandwidth` suite, and `clproof bandwidth`.

mod cycle;
mod figures;
mod flags;
mod host;
mod job;
mod link;

pub use crate::compat::bandwidth_options::Request;
pub use job::{Code, Part};

use crate::compat::bandwidth_options::Memory;
use crate::support::speed::stream::Stream;
use crate::support::speed::{Bench, Class};
use clproof_harness::{Check, Level, NearDevice, Need, Suite, Test};
use cycle::{Plan, Transfer};
use link::Mode;

const RULE: &str =
    "OpenCL API, Buffer Objects: reads, writes, copies and maps move every byte, and kernels see them";

/// Large enough that a call's latency is lost in it, even over PCIe 5.
const BYTES: usize = 32 << 20;
const IN_FLIGHT: usize = 4;
/// The first is left out.
const LOOPS: u32 = 8;
/// A card moves a buffer within its memory in the time that the host takes for one call and one wait.
const BURST: u32 = 16;
const ZERO_COPY_LOOPS: u32 = 64;

/// `body` gets the size of a buffer.
fn test(
    name: String,
    level: Level,
    bytes: usize,
    body: impl Fn(&Stream<'_>, usize) -> Check + Send + Sync + 'static,
) -> Test {
    let test = Test::new(name, RULE, move |cx| {
        let _near = NearDevice::stay(cx.device());
        Bench::test(cx, |bench| {
            body(&Stream::new(bench)?, bench.affordable(bytes, 2 * IN_FLIGHT as u64 + 2)?)
        })
    });
    test.level(level).needs(Need::Compiler).alone()
}

pub(crate) fn suite() -> Suite {
    use Level::{Full, Quick};
    let mut tests = Vec::new();
    for memory in Memory::ALL {
        let modes = [Mode::Blocking, Mode::BackToBack(IN_FLIGHT)];
        tests.push(test(format!("link::{}", memory.name()), Quick, BYTES, move |stream, bytes| {
            link::measure(stream, memory, &modes, bytes, stream.bench.samples())
        }));
    }
    for transfer in Transfer::ALL {
        tests.push(test(format!("loop::{}", transfer.name()), Quick, BYTES, move |stream, bytes| {
            let plan = Plan::new(transfer, bytes, LOOPS);
            let on_gpu = Plan { burst: BURST, zero_copy_loops: ZERO_COPY_LOOPS, ..plan };
            figures::steps(stream, if stream.bench.class == Class::Gpu { &on_gpu } else { &plan }, 1)
        }));
    }
    tests.extend([
        test("link::duplex".into(), Full, BYTES, |stream, bytes| {
            link::measure(stream, Memory::Pinned, &[Mode::BothWays(IN_FLIGHT)], bytes, stream.bench.samples())
        }),
        test("link::sweep".into(), Full, 8 * BYTES, |stream, bytes| {
            link::sweep(stream, &Memory::ALL, bytes, stream.bench.samples())
        }),
        test("host::baseline".into(), Full, 8 * BYTES, |stream, bytes| {
            host::baseline(stream.bench, bytes, 1)
        }),
        test("ways::fastest".into(), Full, BYTES, |stream, bytes| {
            figures::ways(stream, &Plan::new(Transfer::Map, bytes, LOOPS), 1)
        }),
    ]);
    let suite = Suite::new("bandwidth", tests).known_defects(include_str!("known_defects.yaml"));
    suite.job(&job::JOB).job(&job::BUILD)
}
