//! The parent's side: starting a worker, asking it, and ending it.

use super::aside::{Aside, MARK};
use super::crash::Crash;
use super::wrapper::{Foreground, Wrapper, is_terminated};
use super::{FLAG, Reply, Request, send};
use crate::device::Driver;
use crate::host::interruption;
use crate::printable;
use crate::suite::Note;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use std::collections::BTreeMap;
use std::io::{self, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// How much of the end of a driver's output is kept for one request.
const KEPT_OUTPUT: usize = 4096;
/// How often the clock and the signals are looked at.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

/// Why a worker gave no reply.
#[derive(Debug, thiserror::Error)]
pub(crate) enum End {
    #[error("{0}")]
    Died(String),
    #[error("no answer in {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("an interruption")]
    Interrupted,
}

#[derive(Debug)]
pub(crate) struct Worker {
    child: Child,
    exit: Option<ExitStatus>,
    channel: UnixStream,
    /// Bytes of replies not yet handled.
    received: Vec<u8>,
    printed: Option<PipeReader>,
    output: Vec<u8>,
    /// Whether what the driver prints is passed on to standard error.
    pub echo: bool,
    crash: Option<Crash>,
    /// Where `child` is a wrapper, and not the worker itself.
    foreground: Option<Foreground>,
}

impl Worker {
    fn new(
        child: Child,
        channel: UnixStream,
        printed: Option<PipeReader>,
        foreground: Option<Foreground>,
    ) -> Self {
        let (received, output) = Default::default();
        Self { child, exit: None, channel, received, printed, output, echo: false, crash: None, foreground }
    }

    pub fn spawn(driver: Option<&Driver>) -> Result<Self, String> {
        Self::spawn_with(driver, &BTreeMap::new())
    }

    pub fn spawn_with(driver: Option<&Driver>, variables: &BTreeMap<String, String>) -> Result<Self, String> {
        let spawn = || {
            let ((channel, far_end), (printed, prints)) = (UnixStream::pair()?, io::pipe()?);
            let mut command = Command::new(std::env::current_exe()?);
            // Its own group keeps a terminal's Ctrl-C from it, and lets us end the compilers that it starts.
            command
                .arg(FLAG)
                .envs(variables)
                .stdin(OwnedFd::from(far_end))
                .stdout(prints.try_clone()?)
                .stderr(prints)
                .process_group(0);
            if let Some(driver) = driver {
                driver.confine(&mut command);
            }
            Ok(Self::new(command.spawn()?, channel, Some(printed), None))
        };
        spawn().map_err(|error: io::Error| format!("a worker that could not start: {error}"))
    }

    /// Such a worker has no time limit, and dropping it waits for the wrapper to end.
    pub fn spawn_under(wrapper: &Wrapper, driver: Option<&Driver>) -> Result<Self, String> {
        let (child, channel, foreground) = wrapper.start(driver)?;
        Ok(Self::new(child, channel, None, Some(foreground)))
    }

    /// Sends a request and waits for its reply. After an error the worker is of no more use.
    pub fn ask(
        &mut self,
        request: &Request,
        timeout: Duration,
        mut note: impl FnMut(Note),
    ) -> Result<Reply, End> {
        let start = Instant::now();
        self.output.clear();
        if let Some(foreground) = &mut self.foreground {
            let _ = send(&mut foreground.requests, request);
        }
        if send(&self.channel, request).is_err() {
            // Its last words are still to be read.
            self.kill();
        }
        let (mut searched, mut has_replied) = (0, false);
        loop {
            while let Some(line) = self.next_line(&mut searched) {
                let reply = serde_json::from_slice(&line);
                match reply.map_err(|error| End::Died(format!("a garbled reply from the worker: {error}")))? {
                    Reply::Note(said) => note(said),
                    // One thread may end the test while another sends its frames.
                    _ if self.crash.is_some() => has_replied = true,
                    reply => return Ok(reply),
                }
            }
            let is_timed = self.foreground.is_none();
            let is_late = start.elapsed() > timeout;
            // A worker that has sent its frames may take long to dump its core.
            let is_stuck =
                |crash: &Crash| crash.is_overdue() && (!crash.is_unwound || has_replied || is_late);
            if is_terminated() || (is_timed && interruption().is_some()) {
                return Err(End::Interrupted);
            } else if is_timed && is_late && self.crash.is_none() {
                return Err(End::TimedOut(timeout));
            } else if (is_timed && self.crash.as_ref().is_some_and(is_stuck)) || !self.receive() {
                return Err(self.died());
            }
        }
    }

    /// Takes the next whole reply, and handles the asides up to it. No line ends in the `searched` bytes.
    fn next_line(&mut self, searched: &mut usize) -> Option<Vec<u8>> {
        while let Some(length) = self.received[*searched..].iter().position(|&byte| byte == b'\n') {
            let end = *searched + length;
            *searched = self.received[..end].iter().rposition(|&byte| byte == MARK).unwrap_or(0);
            let line: Vec<u8> = self.received.drain(*searched..=end).collect();
            match line.strip_prefix(&[MARK]).map(serde_json::from_slice) {
                Some(Ok(aside)) => self.hear(aside),
                _ => return Some(line),
            }
        }
        *searched = self.received.len();
        None
    }

    fn hear(&mut self, aside: Aside<'static>) {
        match (aside, &mut self.crash) {
            (Aside::Trace(line), _) => _ = io::stderr().write_all((printable(&line) + "\n").as_bytes()),
            (Aside::Crash { signal, call }, _) => self.crash = Some(Crash::new(signal, call.map(Into::into))),
            (Aside::Frame(frame), Some(crash)) => crash.frames.push(frame),
            (Aside::Unwound, Some(crash)) => crash.is_unwound = true,
            (_, None) => {}
        }
    }

    /// What it said as it died.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.as_ref()
    }

    /// The end of what the driver printed during the last request.
    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.output)).trim().to_owned()
    }

    /// Waits a tick for bytes on either stream. Returns whether the channel is still open.
    fn receive(&mut self) -> bool {
        let mut streams = vec![PollFd::new(&self.channel, PollFlags::IN)];
        streams.extend(self.printed.iter().map(|printed| PollFd::new(printed, PollFlags::IN)));
        // A signal ends the wait early, with nothing ready.
        let _ = poll(&mut streams, Some(&TICK));
        let ready: Vec<bool> = streams.iter().map(|stream| !stream.revents().is_empty()).collect();
        let mut block = [0; 1 << 16];
        if let (Some(true), Some(printed)) = (ready.get(1), &mut self.printed) {
            match printed.read(&mut block) {
                Ok(0) | Err(_) => self.printed = None,
                Ok(length) => self.keep_output(&block[..length]),
            }
        }
        if ready[0] {
            let length = self.channel.read(&mut block).unwrap_or(0);
            self.received.extend(&block[..length]);
            return length > 0;
        }
        true
    }

    fn keep_output(&mut self, bytes: &[u8]) {
        if self.echo {
            let _ = io::stderr().write_all(bytes);
        }
        self.output.extend(bytes);
        self.output.drain(..self.output.len().saturating_sub(KEPT_OUTPUT));
    }

    fn died(&mut self) -> End {
        self.kill();
        // A wrapper's status says nothing of the worker.
        let status = if self.foreground.is_none() { self.reap() } else { None };
        let signal = status.and_then(|status| status.signal());
        // Where the handler's own fault or our kill has ended it, the first signal is the one that counts.
        let was_cut_short =
            |crash: &&Crash| !crash.is_unwound || status.is_none() || signal == Some(Signal::KILL.as_raw());
        let first = self.crash.as_ref().filter(was_cut_short).map(|crash| crash.signal);
        End::Died(match (first.or(signal), status.and_then(|status| status.code())) {
            (Some(signal), _) => {
                let name = signal_hook::low_level::signal_name(signal)
                    .map_or(format!("signal {signal}"), str::to_owned);
                let hint = if signal == Signal::KILL.as_raw() { ", perhaps for lack of memory" } else { "" };
                format!("a crash ({name}{hint})")
            }
            (None, Some(code)) => format!("a crash (the process exited with code {code})"),
            (None, None) if self.foreground.is_some() => {
                "a crash (the worker ended under its wrapper)".to_owned()
            }
            (None, None) => "a crash".to_owned(),
        })
    }

    /// Ends the worker and all that it started, without waiting. One under a wrapper is only asked to end.
    pub fn kill(&self) {
        // Once it is reaped, its number may be another process's.
        if self.foreground.is_some() {
            let _ = self.channel.shutdown(Shutdown::Write);
        } else if self.exit.is_none() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
    }

    /// Serves the workers that a wrapper starts again, until it ends. Their results do not count.
    fn wait_for_wrapper(&mut self) {
        while let Some(foreground) = self.foreground.take() {
            while !is_terminated() && self.receive() {
                while self.next_line(&mut 0).is_some() {}
            }
            if let Some(channel) = foreground.next_rerun(&mut self.child) {
                (self.channel, self.foreground) = (channel, Some(foreground));
                self.received.clear();
            }
        }
    }

    /// A process stuck in a kernel driver cannot be killed, so the wait has an end.
    fn reap(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.exit.is_none() && start.elapsed() < Duration::from_secs(30) {
            self.exit = self.child.try_wait().ok()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        self.exit
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.kill();
        self.wait_for_wrapper();
        self.reap();
    }
}
