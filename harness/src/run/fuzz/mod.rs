//! `clproof fuzz`: the searches of the suites, with one new seed after another, until the time is up.

mod campaign;
mod options;

pub(super) use campaign::seed_of_find;
pub use options::FuzzOptions;

use super::Run;
use super::plan::Planned;
use crate::host::in_parallel;
use campaign::Campaign;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

impl Run {
    pub(super) fn fuzz(&self, planned: Vec<Planned>, duration: Duration) {
        let devices: Vec<_> = self.targets.iter().map(|target| self.options.name_of(target)).collect();
        let campaign = Mutex::new(Campaign::new(planned, &devices));
        let lock =
            || -> MutexGuard<'_, Campaign> { campaign.lock().expect("nothing panics while it counts") };
        let next = || lock().next();
        let start = Instant::now();
        self.console().count_time(duration);
        let work = |_| {
            while let Some((index, planned)) = next() {
                let record = self.record_of(&planned);
                let find = lock().count(index, planned.seed, record);
                if let Some(mut record) = find {
                    let name = format!("{}@{}", record.id, record.device);
                    self.explain(&Planned { name, ..planned.clone() }, &mut record);
                    self.add(planned.target, record);
                }
                let progress = lock().progress(start.elapsed());
                self.console().progress(start.elapsed(), &progress);
                if start.elapsed() >= duration || self.stopped().is_some() {
                    break;
                }
            }
        };
        in_parallel(self.options.jobs(&self.targets), work);

        let mut campaign = lock();
        for (planned, mut record) in campaign.totals() {
            self.reproduce(&planned, &mut record);
            self.add(planned.target, record);
        }
        let (seed, progress) = (self.options.seed, campaign.progress(start.elapsed()));
        self.console().print(&format!("\nseed {seed}: {progress}\n{}", campaign.causes()));
    }
}
