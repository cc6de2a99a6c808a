//! Keeping a thread to the processors that Linux says are next to a device.

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// Keeps the calling thread, and those that it starts, next to a device until it is dropped.
pub(crate) struct Affinity {
    before: CpuSet,
}

impl Affinity {
    /// `None` where the system does not say which processors are near, or allows none of them.
    pub fn near(pci_address: &str) -> Option<Self> {
        let path = format!("/sys/bus/pci/devices/{pci_address}/local_cpulist");
        Self::stay_on(&std::fs::read_to_string(path).ok()?)
    }

    /// `list` is such as `0-15,32-47`.
    fn stay_on(list: &str) -> Option<Self> {
        let (before, mut near) = (sched_getaffinity(None).ok()?, CpuSet::new());
        for range in list.trim().split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let cpus = first.parse().ok()?..=last.parse::<usize>().ok()?.min(CpuSet::MAX_CPU - 1);
            cpus.filter(|&cpu| before.is_set(cpu)).for_each(|cpu| near.set(cpu));
        }
        sched_setaffinity(None, &near).ok().map(|()| Self { before })
    }
}

impl Drop for Affinity {
    fn drop(&mut self) {
        // It can fail only if those processors have been taken away meanwhile.
        let _ = sched_setaffinity(None, &self.before);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thread_is_confined_to_allowed_processors_and_set_free_again() {
        let allowed = || sched_getaffinity(None).unwrap();
        let before = allowed();
        let first = (0..CpuSet::MAX_CPU).find(|&cpu| before.is_set(cpu)).unwrap();
        let near = Affinity::stay_on(&format!("{first},1020-5000\n"));
        assert!(allowed().count() == 1 && allowed().is_set(first));
        drop(near);
        assert_eq!(allowed(), before);
        assert!(Affinity::stay_on("1020-1023").is_none() && Affinity::stay_on("\n").is_none());
    }
}
