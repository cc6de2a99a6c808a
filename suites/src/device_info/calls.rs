//! Every way to call `clGetPlatformInfo` and `clGetDeviceInfo`, tried on every query.

use super::reading;
use super::table::{Owner, Row, TABLE};
use clproof_harness::cl::{Answer, Ask, code_name};
use clproof_harness::{Check, Failure, Kind, Stop, Test, TestContext};
use opencl_sys::{CL_CONTEXT_REFERENCE_COUNT, CL_DEVICE_TYPE, CL_INVALID_VALUE, CL_PLATFORM_PROFILE};

/// Each way's name, its clause, and the check that it makes of one query.
type Way = (&'static str, &'static str, fn(&Subject<'_>) -> Check);

const WAYS: [Way; 6] = [
    ("size_only", "with a NULL param_value, param_value_size is ignored and the size is returned", size_only),
    (
        "exact_buffer",
        "a buffer of the answer's size receives it, and nothing is written beyond",
        exact_buffer,
    ),
    (
        "larger_buffer",
        "a larger buffer receives the same answer, and the answer's own size is returned",
        larger_buffer,
    ),
    ("null_size_pointer", "a NULL param_value_size_ret is ignored", null_size_pointer),
    ("short_buffer", "a buffer smaller than the answer gives CL_INVALID_VALUE", short_buffer),
    ("repeated", "the whole answer is written, and is the same each time", repeated),
];

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for (owner, group, call) in [
        (Owner::Platform, "platform_calls", "clGetPlatformInfo"),
        (Owner::Device, "device_calls", "clGetDeviceInfo"),
    ] {
        for (name, clause, check) in WAYS {
            let clause = format!("OpenCL API, {call}: {clause}");
            tests.push(Test::new(format!("{group}::{name}"), clause, move |cx| each_query(cx, owner, check)));
        }
        let clause = format!("OpenCL API, {call}: a param_name that is not supported gives CL_INVALID_VALUE");
        tests.push(Test::new(format!("{group}::unknown_query"), clause, move |cx| unknown_query(cx, owner)));
    }
    tests
}

/// A query, and its answer when asked in the usual way.
struct Subject<'a> {
    cx: &'a TestContext<'a>,
    row: &'a Row,
    usual: Vec<u8>,
    varies: bool,
}

fn each_query(cx: &TestContext<'_>, owner: Owner, check: fn(&Subject<'_>) -> Check) -> Check {
    let facts = reading::facts(cx.device());
    for row in TABLE.rows().filter(|row| row.owner() == owner && facts.holds(Some(&row.when))) {
        cx.case(&row.name, || {
            // A query with no answer at all is reported once, among the values.
            let Ok(usual) = reading::bytes(cx.device(), row) else { return Ok(()) };
            match check(&Subject { cx, row, usual, varies: facts.holds(row.varies.as_ref()) }) {
                Err(Stop::Fail(failure))
                    if failure.kind == Kind::Refused && facts.holds(row.provisional.as_ref()) =>
                {
                    cx.warn(failure.input("from a provisional version of its extension"));
                    Ok(())
                }
                other => other,
            }
        });
    }
    Ok(())
}

impl Subject<'_> {
    /// Makes one call, and checks what holds of every call, and then `check`.
    fn call(&self, ask: Ask, check: impl FnOnce(&Answer) -> Check) -> Check {
        let answer = self.row.owner().ask(self.cx.device(), self.row.id, ask);
        let overrun =
            || Failure::new(Kind::WrongData, "nothing written past param_value_size", "bytes written there");
        self.cx.ensure(!answer.overran, overrun).and_then(|()| check(&answer)).map_err(|stop| match stop {
            Stop::Fail(failure) => {
                let value = if ask.value { "" } else { ", NULL param_value" };
                failure.input(format!("param_value_size {}{value}", ask.size)).into()
            }
            skip => skip,
        })
    }

    /// Makes a valid call, which must give the usual answer.
    fn expect_usual(&self, ask: Ask) -> Check {
        self.call(ask, |answer| {
            reading::succeeded(answer)?;
            if ask.size_ret {
                self.cx.expect_eq("param_value_size_ret", self.usual.len(), reading::size(answer)?)?;
            }
            if !ask.value {
                return Ok(());
            }
            let (value, rest) = answer.bytes.split_at(self.usual.len());
            if ask.size_ret && rest.iter().any(|&byte| byte != ask.poison) {
                self.cx.warn("bytes past the returned size were written, though within param_value_size");
            }
            self.expect_same(value, ask.poison)
        })
    }

    /// Compares values rather than bytes, since padding and the rest of a name's array may hold anything.
    fn expect_same(&self, bytes: &[u8], poison: u8) -> Check {
        if self.varies || bytes == self.usual {
            return Ok(());
        }
        let [usual, now] =
            [&self.usual[..], bytes].map(|bytes| match reading::decode(self.cx.device(), self.row, bytes) {
                Ok(decoded) => decoded.value.to_string(),
                Err(_) => format!("{bytes:02x?}"),
            });
        self.cx.ensure(usual == now, || {
            Failure::new(Kind::WrongFact, format!("{usual} as before"), now)
                .input(format!("buffer filled with {poison:#04x}"))
        })
    }
}

fn size_only(subject: &Subject<'_>) -> Check {
    [0, 1, subject.usual.len(), 1 << 20]
        .into_iter()
        .try_for_each(|size| subject.expect_usual(Ask { size, ..Ask::SIZE }))
}

fn exact_buffer(subject: &Subject<'_>) -> Check {
    // The second fill shows an overrun that happens to write the first one's byte.
    let ask = Ask::value(subject.usual.len());
    subject.expect_usual(ask).and_then(|()| subject.expect_usual(Ask { poison: !ask.poison, ..ask }))
}

fn larger_buffer(subject: &Subject<'_>) -> Check {
    [1, 4, 8, 4096]
        .into_iter()
        .try_for_each(|more| subject.expect_usual(Ask::value(subject.usual.len() + more)))
}

fn null_size_pointer(subject: &Subject<'_>) -> Check {
    let size = subject.usual.len();
    [Ask::value(size), Ask::value(size + 64), Ask::SIZE]
        .into_iter()
        .try_for_each(|ask| subject.expect_usual(Ask { size_ret: false, ..ask }))
}

fn short_buffer(subject: &Subject<'_>) -> Check {
    let needed = subject.usual.len();
    let mut sizes = vec![needed.saturating_sub(1), needed / 2, 1, 0];
    sizes.retain(|&size| size < needed);
    sizes.dedup();
    let asks =
        sizes.into_iter().flat_map(|size| [true, false].map(|size_ret| Ask { size_ret, ..Ask::value(size) }));
    asks.into_iter().try_for_each(|ask| subject.call(ask, |answer| expect_invalid_value(subject.cx, answer)))
}

/// Enough calls to meet a fault of one call in a hundred. The fill changes, so an unwritten byte shows.
fn repeated(subject: &Subject<'_>) -> Check {
    let ask = Ask::value(subject.usual.len());
    // An answer that may change can be slow to get, as a clock's frequency is.
    let calls = if subject.varies { 2 } else { 128 };
    (0..=255).step_by(2).take(calls).try_for_each(|poison| subject.expect_usual(Ask { poison, ..ask }))
}

/// Numbers that no version or extension assigns to this call. Those of later versions are left
/// out, since an extension may have made them valid.
fn unknown_query(cx: &TestContext<'_>, owner: Owner) -> Check {
    let (own, other) = match owner {
        Owner::Platform => (CL_PLATFORM_PROFILE, CL_DEVICE_TYPE),
        Owner::Device => (CL_DEVICE_TYPE, CL_PLATFORM_PROFILE),
    };
    for id in [0, own - 1, other, CL_CONTEXT_REFERENCE_COUNT, own | 0x0100_0000, own | 0x8000_0000, u32::MAX]
    {
        cx.case(format!("param_name {id:#x}"), || {
            [Ask::value(1024), Ask::SIZE]
                .into_iter()
                .try_for_each(|ask| expect_invalid_value(cx, &owner.ask(cx.device(), id, ask)))
        });
    }
    Ok(())
}

fn expect_invalid_value(cx: &TestContext<'_>, answer: &Answer) -> Check {
    cx.ensure(answer.code == CL_INVALID_VALUE, || {
        Failure::new(Kind::WrongError, "CL_INVALID_VALUE", code_name(answer.code))
    })
}
