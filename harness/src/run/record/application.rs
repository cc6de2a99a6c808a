//! Starting the application with the recorder in its environment, and hearing that until the application ends.

use super::RecordOptions;
use super::recording::{Process, Recording};
use crate::Error;
use crate::device::driver::{Driver, library_of, registered};
use crate::host::shortage::explain;
use crate::host::signals::{Phase, take_interruption};
use crate::host::system::{self, Channel, Listener};
use crate::run::task_runner::Exchange;
use clproof_recorder::message::{Answer, DRIVERS, Message, SOCKET};
use clproof_recorder::{LIBRARY, Wire};
use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// `None` once the application has ended.
pub(super) type Shared = Arc<Mutex<Option<Recording>>>;

pub(super) struct Ending {
    /// As a shell gives it.
    pub code: u8,
    pub signal: Option<i32>,
}

pub(super) fn run(options: &RecordOptions, recording: &Shared) -> Result<Ending, Error> {
    let (exchange, driver) = (Exchange::new()?, options.driver.as_deref().map(Driver::new).transpose()?);
    let (library, socket) = (exchange.path("libclproof_recorder.so"), exchange.path("socket"));
    if library.as_os_str().as_encoded_bytes().contains(&b':') {
        return Err(Error::Usage(
            "TMPDIR has a colon, at which a loader would split the recorder's path".into(),
        ));
    }
    let listener = std::fs::write(&library, LIBRARY).and_then(|()| Listener::bind(&socket));
    let recording = Arc::clone(recording);
    listener
        .and_then(|listener| std::thread::Builder::new().spawn(move || accept(&listener, &recording)))
        .map_err(|error| {
            Error::Usage(format!("the recorder cannot be set up in TMPDIR: {}", explain(&error)))
        })?;

    let mut command = Command::new(&options.command[0]);
    let drivers = options.driver.clone().map_or_else(registered, |driver| vec![driver]);
    let libraries = std::env::join_paths(drivers.iter().filter_map(|driver| library_of(driver).ok()));
    command.args(&options.command[1..]).env(SOCKET, socket).env(DRIVERS, libraries.unwrap_or_default());
    driver.iter().for_each(|driver| driver.confine(&mut command));
    let listed = std::env::var_os("OCL_ICD_FILENAMES").filter(|_| driver.is_none());
    command.env("OCL_ICD_FILENAMES", followed_by(listed, &library));
    command.env("OPENCL_LAYERS", followed_by(std::env::var_os("OPENCL_LAYERS"), &library));

    let _phase = Phase::Application.enter();
    let status = command.spawn().and_then(wait);
    let status = status
        .map_err(|error| Error::Usage(format!("{}: {}", options.command[0].display(), explain(&error))))?;
    let signal = system::signal_of(status);
    let code = status.code().or(signal.map(|signal| 128 + signal)).unwrap_or_default();
    Ok(Ending { code: code as u8, signal })
}

fn followed_by(list: Option<OsString>, library: &Path) -> OsString {
    let earlier = list.filter(|list| !list.is_empty()).map(|list| [list, ":".into()]);
    earlier.into_iter().flatten().chain([library.into()]).collect()
}

/// A signal is the application's to act on. A terminal sends it its own.
fn wait(mut child: Child) -> io::Result<ExitStatus> {
    loop {
        match (child.try_wait()?, take_interruption()) {
            (Some(status), _) => return Ok(status),
            (None, Some(signal)) => system::pass_on(signal.into(), &child)?,
            (None, None) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn accept(listener: &Listener, recording: &Shared) {
    for (number, socket) in (1..).zip(std::iter::from_fn(|| system::accept(listener).ok())) {
        let recording = Arc::clone(recording);
        // A process that gets no thread, or no answer, runs on unrecorded.
        let _ = std::thread::Builder::new().spawn(move || serve(&socket, Process::new(number), &recording));
    }
}

fn serve(socket: &Channel, mut process: Process, recording: &Shared) -> io::Result<()> {
    let locked = || recording.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut from, mut to) = (BufReader::new(socket), BufWriter::new(socket));
    let Some(choice) = locked().as_mut().map(Recording::greet) else { return Ok(()) };
    choice.put(&mut to)?;
    loop {
        to.flush()?;
        let message = Message::take(&mut from)?;
        let answer =
            locked().as_mut().map_or(Answer::Enough {}, |recording| recording.hear(&mut process, message));
        answer.put(&mut to)?;
    }
}
