//! Ctrl-C and its like: they end a command promptly, with reports of what ran.

use super::system::{SIGINT, catch_signals};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(crate) const INTERRUPTED: &str = "the run was interrupted";

/// The time that a command gets to end by itself. While tests run it has more, for its workers to end.
const GRACE: Duration = Duration::from_millis(250);
const GRACE_OF_TESTS: Duration = Duration::from_secs(5);

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// How many are in each [`Phase`].
static PHASES: [AtomicUsize; 4] = [const { AtomicUsize::new(0) }; 4];

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    /// A command is under way.
    Command,
    /// Tests run, which look out for a signal.
    Tests,
    /// A debugger has the terminal. Ctrl-C reaches us too, but is meant for it.
    Debugging,
    /// An application is being recorded, and signals are meant for it.
    Application,
}

/// The phase lasts until this is dropped.
pub(crate) struct InPhase(Phase);

impl Phase {
    pub fn enter(self) -> InPhase {
        PHASES[self as usize].fetch_add(1, SeqCst);
        InPhase(self)
    }

    fn is_on(self) -> bool {
        PHASES[self as usize].load(SeqCst) > 0
    }
}

impl Drop for InPhase {
    fn drop(&mut self) {
        PHASES[self.0 as usize].fetch_sub(1, SeqCst);
    }
}

/// Catches the signals from now on. Where a command has not ended soon after one, another thread calls `end`.
pub(crate) fn catch(end: fn(u8) -> !) -> io::Result<()> {
    static IS_CAUGHT: Mutex<bool> = Mutex::new(false);
    let mut is_caught = IS_CAUGHT.lock().unwrap_or_else(PoisonError::into_inner);
    if *is_caught {
        return Ok(());
    }
    let signals = catch_signals(&CAUGHT)?;
    let watch = move || {
        for signal in signals.filter(|&signal| signal != SIGINT || !Phase::Debugging.is_on()) {
            let start = Instant::now();
            let grace = if Phase::Tests.is_on() { GRACE_OF_TESTS } else { GRACE };
            while Phase::Command.is_on() && !Phase::Application.is_on() && interruption().is_some() {
                if start.elapsed() > grace {
                    end(signal as u8);
                }
                std::thread::sleep(Duration::from_millis(10));
            }
        }
    };
    *is_caught = std::thread::Builder::new().spawn(watch).map(|_| true)?;
    Ok(())
}

/// The signal that has asked the run to end.
pub(crate) fn interruption() -> Option<u8> {
    Some(CAUGHT.load(SeqCst) as u8).filter(|&signal| signal != 0)
}

/// The same, after which it counts as dealt with.
pub(crate) fn take_interruption() -> Option<u8> {
    Some(CAUGHT.swap(0, SeqCst) as u8).filter(|&signal| signal != 0)
}

/// Whether there is one that is not meant for a debugger.
pub(crate) fn is_terminated() -> bool {
    interruption().is_some_and(|signal| i32::from(signal) != SIGINT || !Phase::Debugging.is_on())
}
