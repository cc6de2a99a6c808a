//! Proving as much of a size as can be had. Running out of memory is legal, so it only warns, with
//! the size proved; wrong bytes, any other refusal, and proving nothing are failures.

use clproof_harness::cl::CallError;
use clproof_harness::{Check, Failure, Kind, Stop, TestContext, byte_size, free_host_memory};

/// An interpreter takes about a second for this.
const SIMULATED_SIZE: u64 = 256 << 10;
/// A device that cannot hold this much has proved nothing.
const MIN_SIZE: u64 = 64 << 10;

/// Why a try at one size ended.
pub enum Trouble {
    OutOfMemory(CallError),
    Stop(Stop),
}

pub type Try<T = ()> = Result<T, Trouble>;

impl From<CallError> for Trouble {
    fn from(error: CallError) -> Self {
        if error.is_out_of_memory() { Self::OutOfMemory(error) } else { Self::Stop(error.into()) }
    }
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Trouble> for Stop {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::OutOfMemory(error) => error.into(),
            Trouble::Stop(stop) => stop,
        }
    }
}

/// Runs a try as a sub-case. A failure is reported there, and running out of memory is passed on.
pub fn case(
    cx: &TestContext,
    input: impl std::fmt::Display,
    body: impl FnOnce() -> Try,
) -> Result<(), CallError> {
    let mut exhausted = None;
    cx.case(input, || match body() {
        // Some drivers give the same codes after a stray access, and then for every call.
        Err(Trouble::OutOfMemory(error)) if !recovers(cx) => Err(Failure::new(
            Kind::Refused,
            "CL_SUCCESS",
            format!("{error}, and the context takes no more commands"),
        )
        .into()),
        Err(Trouble::OutOfMemory(error)) => {
            exhausted = Some(error);
            Ok(())
        }
        other => Ok(other?),
    });
    exhausted.map_or(Ok(()), Err)
}

fn recovers(cx: &TestContext) -> bool {
    // The failed commands may give their error once more.
    let _ = cx.queue().finish();
    cx.takes_commands()
}

/// The host memory that a test may take. The rest is for the driver's own needs and for other programs.
pub fn host_budget() -> u64 {
    free_host_memory() / 3 * 2
}

/// What a try takes besides one device buffer of its size.
#[derive(Clone, Copy, Default)]
pub struct Extra {
    pub buffers: u64,
    pub host_copies: u64,
}

/// Tries `wanted` bytes, or what the host can spare, and then less for as long as memory runs out.
pub fn prove(cx: &TestContext, wanted: u64, extra: Extra, attempt: impl Fn(usize) -> Try) -> Check {
    let device = cx.device();
    let on_host = extra.host_copies + if device.shares_host_memory()? { 1 + extra.buffers } else { 0 };
    let caps = [
        (host_budget().checked_div(on_host), "the host has no more memory to spare"),
        (device.is_simulator()?.then_some(SIMULATED_SIZE), "an interpreter would take too long for more"),
        (Some(isize::MAX as u64), "the host cannot address more"),
    ];
    let (mut size, mut cause) = (wanted, String::new());
    for (cap, reason) in caps {
        if let Some(cap) = cap.filter(|&cap| cap < size) {
            (size, cause) = (cap, reason.to_owned());
        }
    }
    loop {
        if size == 0 || size < MIN_SIZE.min(wanted) {
            return Err(Failure::new(
                Kind::Refused,
                format!("{wanted} bytes, or at least some"),
                format!("nothing proved: {cause}"),
            )
            .into());
        }
        match case(cx, format_args!("{size} bytes"), || attempt(size as usize)) {
            _ if cx.has_failed() => return Ok(()),
            Ok(()) => break,
            Err(error) => (size, cause) = (size / 2, format!("{size} bytes gave {error}")),
        }
    }
    cx.metric("proved", "B", size as f64, None);
    if size < wanted {
        cx.report(Failure::new(
            Kind::Shortfall,
            byte_size(wanted),
            format!("only {} proved: {cause}", byte_size(size)),
        ));
    }
    Ok(())
}
