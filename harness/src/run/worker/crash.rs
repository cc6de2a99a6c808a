//! The parent's side of a crash: what the dying worker said of it, and that as a backtrace. A hang is told alike.

use super::aside::Frame;
use crate::Failure;
use crate::text::shortened;
use cpp_demangle::{DemangleOptions, Symbol};
use std::time::{Duration, Instant};

/// The time that a worker gets for sending its frames, which takes milliseconds.
const UNWINDING_TIME: Duration = Duration::from_secs(2);
/// Templates make names of any length.
const SYMBOL_CHARACTERS: usize = 120;

#[derive(Debug)]
pub(crate) struct Crash {
    pub(super) signal: i32,
    /// The entry point that the thread was in. A driver's own thread is in none.
    pub call: Option<String>,
    pub(super) frames: Vec<Frame<'static>>,
    pub(super) is_unwound: bool,
    start: Instant,
}

impl Crash {
    pub(super) fn new(signal: i32, call: Option<String>) -> Self {
        Self { signal, call, frames: Vec::new(), is_unwound: false, start: Instant::now() }
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.start.elapsed() > UNWINDING_TIME
    }

    /// Tells a time-out where the worker was.
    pub fn locate_hang(&self, failure: &mut Failure) {
        failure.backtrace = self.backtrace();
        let Some(call) = &self.call else { return };
        failure.backtrace.insert(0, format!("in the test's call of {call}"));
        // Most other calls may wait for earlier commands, and so say nothing of which one hangs.
        let own_work = ["clBuild", "clCompile", "clLink", "clCreate"];
        failure.suspects.extend(own_work.iter().any(|start| call.starts_with(start)).then(|| call.clone()));
    }

    /// A line for each frame, from the one that crashed to our own call.
    pub fn backtrace(&self) -> Vec<String> {
        let mut runs = self.frames.chunk_by(|one, next| one.is_own == next.is_own);
        // Our handler comes first, and then the code by which a handler returns. That code is there
        // again if the driver's own handler has passed the signal on.
        let foreign = runs.nth(1).unwrap_or_default();
        let handlers = foreign.iter().rposition(|frame| frame.library == foreign[0].library);
        let mut frames = Vec::from_iter(&foreign[handlers.map_or(0, |last| last + 1)..]);
        // A single frame of ours is the one that starts each thread.
        frames.extend(runs.next().filter(|own| own.len() > 1).map(|own| &own[0]));
        let lines = Vec::from_iter(frames.into_iter().map(line));
        let folded = |same: &[String]| match same.len() {
            1 => same[0].clone(),
            count => format!("{}, {count} times", same[0]),
        };
        lines.chunk_by(PartialEq::eq).map(folded).collect()
    }
}

fn line(frame: &Frame<'_>) -> String {
    let Some((library, offset)) = &frame.library else {
        return "code in no library, such as a kernel that was compiled in memory".into();
    };
    let symbol = frame.symbol.as_ref().map(|(name, offset)| format!(" {}+{offset:#x}", demangled(name)));
    format!("{library}+{offset:#x}{}", symbol.unwrap_or_default())
}

fn demangled(name: &str) -> String {
    let options = DemangleOptions::new().no_params().no_return_type();
    // A short name in C may read as that of a type.
    let symbol = Symbol::new(name).ok().filter(|_| name.starts_with("_Z"));
    let readable = symbol.and_then(|symbol| symbol.demangle_with_options(&options).ok());
    shortened(readable.as_deref().unwrap_or(name), SYMBOL_CHARACTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn backtrace(files: &[&'static str]) -> Vec<String> {
        let frame = |&file: &&'static str| Frame {
            library: Some((file.into(), 16)),
            symbol: (file == "llvm").then(|| ("_ZN4llvm4Pass3runEi".into(), 2)),
            is_own: file == "own",
        };
        Crash { frames: files.iter().map(frame).collect(), ..Crash::new(11, None) }.backtrace()
    }

    #[test]
    fn a_hang_is_blamed_on_its_call_unless_that_waits_for_others() {
        for (call, suspects) in [("clBuildProgram", 1), ("clFinish", 0), ("clEnqueueSVMMap", 0)] {
            let mut failure = Failure::new(crate::Kind::Timeout, "", "");
            Crash::new(0, Some(call.into())).locate_hang(&mut failure);
            assert_eq!(failure.backtrace, [format!("in the test's call of {call}")]);
            assert_eq!(failure.suspects.len(), suspects, "{call}");
        }
    }

    #[test]
    fn a_backtrace_runs_from_the_crash_to_our_call() {
        let frames = ["own", "own", "libc", "llvm", "llvm", "driver", "own", "own", "libc", "own"];
        assert_eq!(backtrace(&frames), ["llvm+0x10 llvm::Pass::run+0x2, 2 times", "driver+0x10", "own+0x10"]);
        assert_eq!(backtrace(&["own", "libc", "driver", "own", "libc"]), ["driver+0x10"]);
        assert_eq!(backtrace(&["own", "libc", "llvm", "libc", "driver"]), ["driver+0x10"]);
        assert_eq!(backtrace(&["own", "libc", "own", "own", "libc"]), ["own+0x10"]);
        assert!(backtrace(&["own"]).is_empty());
    }
}
