//! Ctrl-C and its like: they end the run in good order, with reports of what ran.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub(crate) fn catch_signals() {
    // Under nohup SIGHUP must stay ignored, and then no terminal is attached.
    let hang_up = std::io::IsTerminal::is_terminal(&std::io::stdout()).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)
            .expect("these signals can be caught");
    }
}

/// The signal that has asked the run to end.
pub(crate) fn interruption() -> Option<u8> {
    Some(CAUGHT.load(Ordering::Relaxed) as u8).filter(|&signal| signal != 0)
}
