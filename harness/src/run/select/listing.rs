//! Listing platforms in worker processes, so that one broken driver cannot hide the others.

use crate::Error;
use crate::device::{Driver, PlatformFacts, driver};
use crate::host::shortage::likely_causes;
use crate::host::system::{DRIVER_CHOICE, DriverChoice};
use crate::run::worker::{End, Reply, Request, Worker};
use crate::suite::Note;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A platform, and how a worker finds it again.
#[derive(Debug, Clone)]
pub(super) struct ListedPlatform {
    pub facts: PlatformFacts,
    pub driver: Option<Arc<Driver>>,
    /// Its place in that worker's list.
    pub place: usize,
    /// The worker that listed it, for the first device that needs one: it has loaded the drivers already.
    pub lister: Arc<Mutex<Option<Worker>>>,
    /// The queries of a device that crash its driver.
    pub avoided: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Listing {
    pub platforms: Vec<ListedPlatform>,
    /// Drivers that crashed, hung or refused while being listed.
    pub broken: Vec<String>,
    pub advice: Vec<String>,
}

enum Trouble {
    /// The worker answered that it cannot list.
    Said(String),
    Died(String),
    /// It is no driver's fault.
    Host(String),
}

/// The queries that may crash one driver before it is given up.
const MAX_AVOIDED: usize = 8;

fn list(driver: Option<Arc<Driver>>, timeout: Duration) -> Result<Vec<ListedPlatform>, Trouble> {
    let mut avoided = Vec::new();
    // Otherwise each driver gets a try of its own.
    let is_last_try = driver.is_some() || DRIVER_CHOICE != DriverChoice::Folder;
    loop {
        let (mut worker, mut query) =
            (Worker::spawn(driver.as_deref()).map_err(|end| Trouble::Host(end.to_string()))?, None);
        let reply = worker.ask(&Request::List { avoided: avoided.clone() }, timeout, |note| {
            if let Note::Query(now) = note {
                query = now;
            }
        });
        match (
            reply.map_err(|end| worker.blame(end)),
            query.filter(|query| is_last_try && !avoided.contains(query)),
        ) {
            (Ok(Reply::Listed(platforms)), _) => {
                let lister = Arc::new(Mutex::new(Some(worker)));
                let listed = |(place, facts)| {
                    let (driver, lister, avoided) = (driver.clone(), Arc::clone(&lister), avoided.clone());
                    ListedPlatform { facts, driver, place, lister, avoided }
                };
                return Ok(platforms.into_iter().enumerate().map(listed).collect());
            }
            (Ok(Reply::Error(error)), _) => return Err(Trouble::Said(error)),
            (Ok(other), _) => unreachable!("{other:?} answers no listing"),
            // One query that crashes costs the tests that depend on its answer, and not the driver.
            (Err(End::Died(_)), Some(query)) if avoided.len() < MAX_AVOIDED => avoided.push(query),
            (Err(end @ (End::Host(_) | End::Interrupted)), _) => return Err(Trouble::Host(end.to_string())),
            (Err(end), _) => return Err(Trouble::Died(end.to_string())),
        }
    }
}

impl Listing {
    /// The platforms of the `drivers` named, or else of all that are registered.
    pub fn take(drivers: &[PathBuf], timeout: Duration) -> Result<Self, Error> {
        let mut listing =
            if drivers.is_empty() { Self::registered(timeout)? } else { Self::named(drivers, timeout)? };
        let refusals = listing.platforms.iter().filter_map(|ListedPlatform { facts, .. }| {
            Some(format!("the platform {} cannot list its devices: {}", facts.name, facts.error.as_ref()?))
        });
        let crashes = listing.platforms.iter().flat_map(|ListedPlatform { facts, avoided, .. }| {
            let name = &facts.name;
            avoided.iter().map(move |query| {
                format!("{name} crashes on the device query {query:#x}, which counts as refused")
            })
        });
        listing.broken.extend(refusals.chain(crashes).collect::<Vec<_>>());
        Ok(listing)
    }

    fn named(drivers: &[PathBuf], timeout: Duration) -> Result<Self, Error> {
        let mut listing = Self::default();
        for path in drivers {
            let problem =
                |problem| Error::Usage(format!("--driver {}: {problem}{}", path.display(), likely_causes()));
            let platforms =
                list(Some(Arc::new(Driver::new(path)?)), timeout).map_err(|trouble| match trouble {
                    Trouble::Host(cause) => Error::Usage(cause),
                    Trouble::Said(error) => problem(error),
                    Trouble::Died(end) => problem(format!("listing its devices ended in {end}")),
                })?;
            if platforms.is_empty() {
                return Err(problem("no OpenCL platform: it is not a driver, or it or a library that it needs cannot be loaded".into()));
            }
            if let Some(ListedPlatform { facts, .. }) =
                platforms.first().filter(|_| platforms.iter().all(|p| p.facts.devices.is_empty()))
            {
                let cause = facts.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
                return Err(problem(format!("the platform {} has no device{cause}", facts.name)));
            }
            listing.platforms.extend(platforms);
        }
        Ok(listing)
    }

    fn registered(timeout: Duration) -> Result<Self, Error> {
        let mut listing = match list(None, timeout) {
            Ok(platforms) => Self { platforms, ..Self::default() },
            Err(Trouble::Said(error)) => return Err(Error::NoDevice(error + &likely_causes())),
            Err(Trouble::Host(cause)) => return Err(Error::Usage(cause)),
            Err(Trouble::Died(end)) => Self::one_at_a_time(&end, timeout)?,
        };
        let names: Vec<&str> =
            listing.platforms.iter().map(|platform| platform.facts.name.as_str()).collect();
        for library in driver::unlisted_gpu_libraries(&names) {
            let library = library.display();
            listing.advice.push(format!("a GPU driver is installed, but the loader does not list it; to test it, add: --driver {library}"));
        }
        Ok(listing)
    }

    fn one_at_a_time(first_end: &str, timeout: Duration) -> Result<Self, Error> {
        if DRIVER_CHOICE != DriverChoice::Folder {
            let drivers = driver::registered().into_iter().map(|path| format!("\n  {}", path.display()));
            let cause = format!(
                "listing the devices ended in {first_end}. This system loads its drivers only together"
            );
            return Err(Error::Usage(cause + &String::from_iter(drivers)));
        }
        let mut listing = Self::default();
        for path in driver::registered() {
            // The loader, too, passes over a registration that it cannot read.
            let Ok(driver) = Driver::new(&path) else { continue };
            match list(Some(Arc::new(driver)), timeout) {
                Ok(platforms) => listing.platforms.extend(platforms),
                Err(Trouble::Host(cause)) => return Err(Error::Usage(cause)),
                Err(Trouble::Said(end) | Trouble::Died(end)) => {
                    listing.broken.push(format!(
                        "the driver {} is left out: listing its devices ended in {end}",
                        path.display()
                    ));
                }
            }
        }
        if listing.broken.is_empty() {
            listing
                .broken
                .push(format!("listing all drivers in one process ended in {first_end}; each works alone"));
        }
        Ok(listing)
    }
}
