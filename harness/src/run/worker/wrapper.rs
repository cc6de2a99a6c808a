//! `--wrapper`: a worker in the foreground, under a program such as a debugger.
//!
//! The wrapper has the terminal, so the worker finds its channel by a path.

use super::FLAG;
use crate::device::Driver;
use crate::host::leftovers::{Scratch, scratch};
use crate::host::signals::is_terminated;
use crate::host::system::{Channel, HAS_LISTENERS, Listener, accept};
use std::io::{self, Write};
use std::net::Shutdown;
use std::process::{Child, Command};
use std::str::FromStr;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

/// A program and its first arguments. The worker's command line follows them.
#[derive(Debug, Clone)]
pub(crate) struct Wrapper(Vec<String>);

impl FromStr for Wrapper {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if !HAS_LISTENERS {
            return Err("a wrapper works only on Linux and macOS");
        }
        let words = shlex::split(text).filter(|words| !words.is_empty());
        words.map(Self).ok_or("give a program and its arguments, such as 'gdb --args'")
    }
}

/// Where the workers that a wrapper starts find the parent.
#[derive(Debug)]
pub(super) struct Foreground {
    listener: Listener,
    /// Each request so far, for a debugger that runs the worker again.
    pub requests: Vec<u8>,
    _folder: Scratch,
}

impl Wrapper {
    /// Starts the wrapper, and waits until that has started the worker.
    pub(super) fn start(&self, driver: Option<&Driver>) -> Result<(Child, Channel, Foreground), String> {
        let program = &self.0[0];
        let start = || {
            let folder = scratch()?;
            let path = folder.path().join("channel");
            let listener = Listener::bind(&path)?;
            listener.set_nonblocking(true)?;
            let mut command = Command::new(program);
            command.args(&self.0[1..]).arg(std::env::current_exe()?).arg(FLAG).arg(path);
            driver.inspect(|driver| driver.confine(&mut command));
            io::Result::Ok((command.spawn()?, Foreground { listener, requests: Vec::new(), _folder: folder }))
        };
        let (mut child, foreground) =
            start().map_err(|error| format!("{program} could not start: {error}"))?;
        match foreground.next_worker(&mut child) {
            Some(channel) => Ok((child, channel, foreground)),
            None => Err(format!("{program} ended without running the worker")),
        }
    }
}

impl Foreground {
    /// The channel of the next worker that the wrapper starts, or `None` once the wrapper has ended.
    fn next_worker(&self, wrapper: &mut Child) -> Option<Channel> {
        loop {
            if let Ok(channel) = accept(&self.listener) {
                return Some(channel);
            } else if is_terminated() {
                let _ = wrapper.kill();
            }
            if !matches!(wrapper.try_wait(), Ok(None)) {
                return None;
            }
            std::thread::sleep(TICK);
        }
    }

    /// As `next_worker`, and that worker is asked all that the first one was.
    pub fn next_rerun(&self, wrapper: &mut Child) -> Option<Channel> {
        let channel = self.next_worker(wrapper)?;
        // A thread of the worker reads them at once, and the worker exits when it has answered the last.
        let _ = (&channel).write_all(&self.requests).and_then(|()| channel.shutdown(Shutdown::Write));
        Some(channel)
    }
}
