//! The parent's side: starting a worker, asking it, and ending it.

use super::{FLAG, Reply, Request, send};
use crate::device::Driver;
use crate::host::interruption;
use crate::suite::Note;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use std::io::{self, PipeReader, Read, Write};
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
}

impl Worker {
    pub fn spawn(driver: Option<&Driver>) -> Result<Self, String> {
        let spawn = || {
            let ((channel, far_end), (printed, prints)) = (UnixStream::pair()?, io::pipe()?);
            let mut command = Command::new(std::env::current_exe()?);
            // Its own group keeps a terminal's Ctrl-C from it, and lets us end the compilers that it starts.
            command
                .arg(FLAG)
                .stdin(OwnedFd::from(far_end))
                .stdout(prints.try_clone()?)
                .stderr(prints)
                .process_group(0);
            if let Some(driver) = driver {
                driver.confine(&mut command);
            }
            let (child, printed) = (command.spawn()?, Some(printed));
            Ok(Self {
                child,
                exit: None,
                channel,
                received: Vec::new(),
                printed,
                output: Vec::new(),
                echo: false,
            })
        };
        spawn().map_err(|error: io::Error| format!("a worker that could not start: {error}"))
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
        send(&self.channel, request).map_err(|_| self.died())?;
        let mut searched = 0;
        loop {
            while let Some(end) = self.received[searched..].iter().position(|&byte| byte == b'\n') {
                let reply = serde_json::from_slice(self.received.drain(..=searched + end).as_slice());
                searched = 0;
                match reply.map_err(|error| End::Died(format!("a garbled reply from the worker: {error}")))? {
                    Reply::Note(said) => note(said),
                    reply => return Ok(reply),
                }
            }
            searched = self.received.len();
            if interruption().is_some() {
                return Err(End::Interrupted);
            } else if start.elapsed() > timeout {
                return Err(End::TimedOut(timeout));
            } else if !self.receive() {
                return Err(self.died());
            }
        }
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
        let status = self.reap();
        End::Died(
            match (status.and_then(|status| status.signal()), status.and_then(|status| status.code())) {
                (Some(signal), _) => {
                    let name = signal_hook::low_level::signal_name(signal)
                        .map_or(format!("signal {signal}"), str::to_owned);
                    let hint =
                        if signal == Signal::KILL.as_raw() { ", perhaps for lack of memory" } else { "" };
                    format!("a crash ({name}{hint})")
                }
                (None, Some(code)) => format!("a crash (the process exited with code {code})"),
                (None, None) => "a crash".to_owned(),
            },
        )
    }

    /// Ends the worker and all that it started, without waiting.
    pub fn kill(&self) {
        // Once it is reaped, its number may be another process's.
        if self.exit.is_none() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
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
        self.reap();
    }
}
