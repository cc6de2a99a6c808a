//! Workers' sockets and process groups, signals, and limits.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, getrlimit, waitpid};
use rustix::process::{kill_current_process_group, kill_process, kill_process_group};
use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::Signals;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

pub(crate) use rustix::process::Resource;
pub(crate) use signal_hook::consts::{SIGINT, SIGKILL, SIGXCPU, SIGXFSZ};
pub(crate) use std::os::unix::net::{UnixListener as Listener, UnixStream as Channel};

/// What terminals, batch systems and `timeout` send to end a process.
pub(crate) const ENDING: [i32; 8] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU];

/// Whether a [`Channel`] can be found by a path.
pub(crate) const HAS_LISTENERS: bool = true;

/// The variables that name the folder for temporary files.
pub(crate) const TEMPORARY_FOLDER: &[&str] = &["TMPDIR"];

/// A worker and all that it starts.
#[derive(Debug, Clone)]
pub(crate) struct Group(Pid);

impl Group {
    /// Starts a worker that a terminal's Ctrl-C does not reach. Its standard input is the channel.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self, Channel)> {
        let (channel, far_end) = Channel::pair()?;
        let child = command.stdin(OwnedFd::from(far_end)).process_group(0).spawn()?;
        let group = Self(Pid::from_child(&child));
        Ok((child, group, channel))
    }

    /// Does not wait. Once the worker is reaped, its number may be another process's.
    pub fn kill(&self) {
        let _ = kill_process_group(self.0, Signal::KILL);
    }

    /// Reaps the worker if it has ended.
    pub fn is_running(&self) -> bool {
        matches!(waitpid(Some(self.0), WaitOptions::NOHANG), Ok(None))
    }

    /// For a worker whose parent is gone.
    pub fn kill_own() {
        let _ = kill_current_process_group(Signal::KILL);
    }
}

/// A worker's end of its channel, which is at `path` if there is one. Its standard input is empty afterwards.
pub(crate) fn channel_to_parent(path: Option<&OsStr>) -> io::Result<Channel> {
    let channel = match path {
        Some(path) => Channel::connect(path)?,
        None => Channel::from(io::stdin().as_fd().try_clone_to_owned()?),
    };
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(channel)
}

/// The next process that has connected.
pub(crate) fn accept(listener: &Listener) -> io::Result<Channel> {
    let (channel, _) = listener.accept()?;
    // On macOS it starts in the listener's mode.
    channel.set_nonblocking(false).map(|()| channel)
}

/// Waits at most `time` until a read of either would not block, and says which.
pub(crate) fn readable(channel: &Channel, pipe: Option<&PipeReader>, time: Duration) -> [bool; 2] {
    let mut streams = vec![PollFd::new(channel, PollFlags::IN)];
    streams.extend(pipe.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
    // A signal ends the wait early, with nothing ready.
    let _ = poll(&mut streams, Timespec::try_from(time).ok().as_ref());
    [0, 1].map(|at| streams.get(at).is_some_and(|stream| !stream.revents().is_empty()))
}

/// From now on each signal of [`ENDING`] is stored in `caught` at once, and then comes from the iterator.
pub(crate) fn catch_signals(caught: &Arc<AtomicUsize>) -> io::Result<impl Iterator<Item = i32> + use<>> {
    // Under nohup SIGHUP must stay ignored.
    let is_under_nohup = super::is_ignored(SIGHUP);
    let ending = ENDING.into_iter().filter(|&signal| signal != SIGHUP || !is_under_nohup);
    for signal in ending.clone() {
        signal_hook::flag::register_usize(signal, Arc::clone(caught), signal as usize)?;
    }
    // A write past `ulimit -f` then fails like one to a full disk.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let mut signals = Signals::new(ending)?;
    Ok(std::iter::from_fn(move || signals.forever().next()))
}

/// Sends a child a signal that we have got, unless the terminal has sent it its own.
pub(crate) fn pass_on(signal: i32, child: &Child) -> io::Result<()> {
    match Signal::from_named_raw(signal) {
        Some(Signal::INT | Signal::QUIT) if is_in_foreground() => Ok(()),
        Some(signal) => Ok(kill_process(Pid::from_child(child), signal)?),
        None => Ok(()),
    }
}

fn is_in_foreground() -> bool {
    let group = File::open("/dev/tty").ok().and_then(|terminal| rustix::termios::tcgetpgrp(terminal).ok());
    group == Some(rustix::process::getpgrp())
}

/// The signal that ended a process.
pub(crate) fn signal_of(status: ExitStatus) -> Option<i32> {
    status.signal()
}

pub(crate) fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned)
}

/// What `ulimit` allows this process.
pub(crate) fn limit(resource: Resource) -> Option<u64> {
    getrlimit(resource).current
}

/// The error as one of C's.
pub(crate) fn errno(error: &io::Error) -> Option<i32> {
    error.raw_os_error()
}
