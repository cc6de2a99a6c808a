//! A selected device, as the parent process knows it.

use super::listing::ListedPlatform;
use crate::device::{Capabilities, DeviceFacts, Driver};
use crate::printable;
use crate::run::worker::{End, Reply, Request, Watch, Worker, start_time};
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A selected device. It displays as `[0] name, driver version`.
#[derive(Debug, Clone)]
pub struct Target {
    index: usize,
    pub(super) platform_index: usize,
    facts: DeviceFacts,
    capabilities: Capabilities,
    driver: Option<Arc<Driver>>,
    /// Its platform's place in a worker's list, and its own in that platform.
    place: [usize; 2],
    lister: Arc<Mutex<Option<Worker>>>,
}

impl Target {
    pub(super) fn new(platform: &ListedPlatform, platform_index: usize, place: usize) -> Self {
        let ((facts, capabilities), driver) =
            (platform.facts.devices[place].clone(), platform.driver.clone());
        Self {
            index: 0,
            platform_index,
            facts,
            capabilities,
            driver,
            place: [platform.place, place],
            lister: Arc::clone(&platform.lister),
        }
    }

    pub(super) fn numbered(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// The number that `--device` takes.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What identifies it.
    pub fn facts(&self) -> &DeviceFacts {
        &self.facts
    }

    /// What it claims that it can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// Its index and name in lower-case letters, digits and `-`: the `DEVICE` of `ID@DEVICE`.
    pub fn label(&self) -> String {
        self.facts.label(self.index)
    }

    /// The process that has listed it, until that is given work.
    pub(crate) fn lister(&self) -> Option<u32> {
        self.lister.lock().expect("nothing panics while it holds the lister").as_ref().map(Worker::id)
    }

    /// Starts a worker with a context on the device, and says whether the device takes commands.
    pub(crate) fn open(&self, timeout: Duration, watch: Watch<'_>) -> Result<(Worker, bool), End> {
        let lister = || self.lister.lock().expect("nothing panics while it holds the lister").take();
        let worker = match (watch.wrapper, watch.variables) {
            (Some(wrapper), _) => {
                drop(lister());
                Worker::spawn_under(wrapper, self.driver.as_deref())
            }
            (None, Some(variables)) => Worker::spawn_with(self.driver.as_deref(), variables),
            (None, None) => lister().map_or_else(|| Worker::spawn(self.driver.as_deref()), Ok),
        };
        let mut worker = worker?;
        worker.echo = watch.echo;
        let request = Request::Open {
            place: self.place,
            name: self.facts.name.clone(),
            capabilities: Box::new(self.capabilities.clone()),
            trace: watch.trace,
        };
        match worker.ask(&request, start_time(timeout), |_| {}) {
            Ok(Reply::Opened { responds }) => Ok((worker, responds)),
            Ok(Reply::Error(error)) => Err(worker.blame(End::Died(error))),
            Ok(other) => unreachable!("{other:?} answers no opening"),
            Err(end) => Err(worker.blame(end)),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "[{}] {}, driver {}",
            self.index,
            printable(&self.facts.name),
            printable(&self.facts.driver_version)
        )
    }
}
