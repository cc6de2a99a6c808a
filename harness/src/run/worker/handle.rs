//! The parent's side: starting a worker, asking it, and ending it.

use super::aside::{Aside, MARK};
use super::crash::Crash;
use super::wrapper::{Foreground, Wrapper};
use super::{FLAG, Reply, Request, send, start_time};
use crate::device::Driver;
use crate::host::leftovers::{self, Scratch};
use crate::host::shortage::{Strain, explain};
use crate::host::signals::is_terminated;
use crate::host::streams::print_error;
use crate::host::system::{self, Channel, ENDING, Group, SIGKILL};
use crate::printable;
use crate::suite::Note;
use std::collections::BTreeMap;
use std::io::{self, PipeReader, Read};
use std::net::Shutdown;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// How much of the end of a driver's output is kept for one request.
const KEPT_OUTPUT: usize = 4096;
/// How often the clock and the signals are looked at.
const TICK: Duration = Duration::from_millis(50);
const TIME_TO_SAY_WHERE: Duration = Duration::from_millis(500);

/// Why a worker gave no reply.
#[derive(Debug, thiserror::Error)]
pub(crate) enum End {
    #[error("{0}")]
    Died(String),
    #[error("no answer in {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("an interruption")]
    Interrupted,
    /// The host ran out of something, so this says nothing of the device.
    #[error("{0}")]
    Host(String),
}

#[derive(Debug)]
pub(crate) struct Worker {
    child: Child,
    /// `None` under a wrapper.
    group: Option<Group>,
    exit: Option<ExitStatus>,
    channel: Channel,
    /// Bytes of replies not yet handled.
    received: Vec<u8>,
    printed: Option<PipeReader>,
    output: Vec<u8>,
    /// Whether what the driver prints is passed on to standard error.
    pub echo: bool,
    /// Whether a test has failed in a way that may have damaged the driver.
    pub is_damaged: bool,
    crash: Option<Crash>,
    /// Where `child` is a wrapper, and not the worker itself.
    foreground: Option<Foreground>,
    strain: Strain,
    scratch: Option<Scratch>,
}

impl Worker {
    fn new(
        child: Child,
        channel: Channel,
        printed: Option<PipeReader>,
        foreground: Option<Foreground>,
    ) -> Self {
        let (received, output) = Default::default();
        let (group, exit, crash, scratch) = Default::default();
        let strain = Strain::new();
        Self {
            child,
            group,
            exit,
            channel,
            received,
            printed,
            output,
            echo: false,
            is_damaged: false,
            crash,
            foreground,
            strain,
            scratch,
        }
    }

    pub fn spawn(driver: Option<&Driver>) -> Result<Self, End> {
        Self::spawn_with(driver, &BTreeMap::new())
    }

    pub fn spawn_with(driver: Option<&Driver>, variables: &BTreeMap<String, String>) -> Result<Self, End> {
        let spawn = || {
            let (printed, prints) = io::pipe()?;
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(FLAG).envs(variables).stdout(prints.try_clone()?).stderr(prints);
            if let Some(driver) = driver {
                driver.confine(&mut command);
            }
            let (child, group, channel, scratch) = leftovers::spawn(&mut command)?;
            let mut worker = Self::new(child, channel, Some(printed), None);
            (worker.group, worker.scratch) = (Some(group), scratch);
            Ok(worker)
        };
        spawn()
            .map_err(|error: io::Error| End::Host(format!("a worker could not start: {}", explain(&error))))
    }

    /// Such a worker has no time limit, and dropping it waits for the wrapper to end.
    pub fn spawn_under(wrapper: &Wrapper, driver: Option<&Driver>) -> Result<Self, End> {
        let (child, channel, foreground) = wrapper.start(driver).map_err(End::Died)?;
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
        self.strain.start_anew(self.child.id(), matches!(request, Request::Open { .. }));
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
            if is_terminated() {
                return Err(End::Interrupted);
            } else if is_timed && is_late && self.crash.is_none() {
                return Err(End::TimedOut(timeout));
            } else if (is_timed && self.crash.as_ref().is_some_and(is_stuck)) || !self.receive() {
                return Err(self.died());
            }
        }
    }

    /// Has it do something small, which is answered with [`Reply::Done`].
    pub fn does(&mut self, request: &Request) -> Result<(), End> {
        match self.ask(request, start_time(Duration::ZERO), |_| {})? {
            Reply::Done => Ok(()),
            Reply::Error(error) => Err(End::Died(error)),
            other => unreachable!("{other:?} answers no {request:?}"),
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
            (Aside::Trace(line), _) => print_error(printable(&line) + "\n"),
            (Aside::Crash { signal, call }, _) => self.crash = Some(Crash::new(signal, call.map(Into::into))),
            (Aside::Frame(frame), Some(crash)) => crash.frames.push(frame),
            (Aside::Unwound, Some(crash)) => crash.is_unwound = true,
            (_, None) => {}
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn strain(&self) -> Strain {
        self.strain
    }

    /// The same end, unless there are signs that the host is at fault.
    pub fn blame(&self, end: End) -> End {
        let said = format!("{end}\n{}", String::from_utf8_lossy(&self.output));
        let shortage = matches!(end, End::Died(_) | End::TimedOut(_)).then(|| self.strain.shortage(&said));
        shortage.flatten().map_or(end, |cause| {
            End::Host(format!("{cause}; the worker gave: {}", said.lines().next().unwrap_or_default()))
        })
    }

    /// What it said as it died.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.as_ref()
    }

    /// Where it hangs, after a time-out. A thread that is stuck in the system's kernel cannot say.
    pub fn hang(&mut self) -> Option<&Crash> {
        let start = Instant::now();
        if self.exit.is_none() && super::crash_handler::ask_for_frames(&self.child) {
            let is_told = |worker: &Self| worker.crash.as_ref().is_some_and(|said| said.is_unwound);
            while !is_told(self) && start.elapsed() < TIME_TO_SAY_WHERE && self.receive() {
                while self.next_line(&mut 0).is_some() {}
            }
        }
        self.crash()
    }

    /// The end of what the driver printed during the last request.
    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.output)).trim().to_owned()
    }

    /// Waits a tick for bytes on either stream. Returns whether the channel is still open.
    fn receive(&mut self) -> bool {
        let [has_sent, has_printed] = system::readable(&self.channel, self.printed.as_ref(), TICK);
        self.strain.watch(self.child.id());
        let mut block = [0; 1 << 16];
        if let (true, Some(printed)) = (has_printed, &mut self.printed) {
            match printed.read(&mut block) {
                Ok(0) | Err(_) => self.printed = None,
                Ok(length) => self.keep_output(&block[..length]),
            }
        }
        if has_sent {
            let length = self.channel.read(&mut block).unwrap_or(0);
            self.received.extend(&block[..length]);
            return length > 0;
        }
        true
    }

    fn keep_output(&mut self, bytes: &[u8]) {
        if self.echo {
            print_error(bytes);
        }
        self.output.extend(bytes);
        self.output.drain(..self.output.len().saturating_sub(KEPT_OUTPUT));
    }

    fn died(&mut self) -> End {
        let was_stuck = self.crash.is_some();
        self.kill();
        // A wrapper's status says nothing of the worker.
        let status = if self.foreground.is_none() { self.reap() } else { None };
        let signal = status.and_then(system::signal_of);
        self.strain.signal = signal.filter(|_| !was_stuck);
        // A batch system, or a machine that shuts down, signals the workers too, and perhaps first.
        let start = Instant::now();
        while signal.is_some_and(|signal| ENDING.contains(&signal))
            && start.elapsed().as_secs() < 1
            && !is_terminated()
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        // Where the handler's own fault or our kill has ended it, the first signal is the one that counts.
        let was_cut_short = |crash: &&Crash| !crash.is_unwound || status.is_none() || signal == Some(SIGKILL);
        let first = self.crash.as_ref().filter(was_cut_short).map(|crash| crash.signal);
        End::Died(match (first.or(signal), status.and_then(|status| status.code())) {
            (Some(signal), _) => {
                let name = system::signal_name(signal);
                let hint = if signal == SIGKILL { ", perhaps for lack of memory" } else { "" };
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
        } else if let (Some(group), None) = (&self.group, self.exit) {
            group.kill();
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
        leftovers::forget(&self.child);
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
