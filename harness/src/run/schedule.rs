//! The order in which the tests of one device are handed to its jobs.
//!
//! Three things bound a run on a GPU: the host's cores, which compile; the driver, which makes and ends one
//! context at a time; and the device, which gives processes time in slices. All three are kept busy at once.

use super::plan::Planned;
use crate::host::in_parallel;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;

/// So many new workers keep a driver busy. More would only wait for each other.
pub(super) const MAX_OPENING: usize = 3;

/// What a test waits for. A free job takes the first kind that has room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Load {
    /// Hundreds of tiny commands. One such test runs at a time.
    Chatty,
    /// A new worker, since it is likely to end its own.
    Ending,
    /// Both of those. One runs at a time, so that the other chatty tests never wait for a worker.
    ChattyEnding,
    /// Mostly the compiler.
    Plain,
}

pub(super) struct Schedule<T> {
    waiting: [VecDeque<T>; 4],
    running: [usize; 4],
}

impl Schedule<Planned> {
    /// For a device that is the host's own cores. Tests that end their workers follow each other, so
    /// that the other workers keep the compiler that they have loaded.
    pub fn in_order(tests: Vec<Planned>, may_end_worker: impl Fn(&Planned) -> bool) -> Self {
        Self::of(
            tests
                .into_iter()
                .map(|test| (if may_end_worker(&test) { Load::Ending } else { Load::Plain }, test)),
        )
    }

    /// Slow tests come first, so that none is left to run by itself at the end. Each suite's others are spread
    /// over the run, so that few processes want the device at any moment.
    pub fn mixed(tests: Vec<Planned>, may_end_worker: impl Fn(&Planned) -> bool) -> Self {
        let mut suites = BTreeMap::<_, Vec<_>>::new();
        for planned in tests {
            let load = match (planned.test.chatty, may_end_worker(&planned)) {
                (true, false) => Load::Chatty,
                (false, true) => Load::Ending,
                (true, true) => Load::ChattyEnding,
                (false, false) => Load::Plain,
            };
            let suite = planned.test.id.split("::").next().map(str::to_owned);
            // Chatty tests stay together, and share their programs.
            let group = (load, planned.test.slow, suite.filter(|_| load != Load::Chatty));
            suites.entry(group).or_default().push(planned);
        }
        let mut placed = Vec::new();
        for ((load, slow, _), tests) in suites {
            let count = tests.len();
            let place = |(at, test)| ((!slow, at * 1000 / count), load, test);
            placed.extend(tests.into_iter().enumerate().map(place));
        }
        placed.sort_by_key(|(place, ..)| *place);
        Self::of(placed.into_iter().map(|(_, load, test)| (load, test)))
    }
}

impl<T: Send> Schedule<T> {
    fn of(tests: impl Iterator<Item = (Load, T)>) -> Self {
        let mut waiting: [VecDeque<T>; 4] = Default::default();
        tests.for_each(|(load, test)| waiting[load as usize].push_back(test));
        Self { waiting, running: [0; 4] }
    }

    /// `None` if what is left is for jobs that are already at work.
    fn next(&mut self, jobs: usize) -> Option<(Load, T)> {
        let [chatty, ending, both, _] = self.running;
        // Jobs that find nothing to compile have workers to spare.
        let may_end = ending + both < MAX_OPENING.min(jobs.div_ceil(4))
            || self.waiting[Load::Plain as usize].is_empty();
        let open = [
            (Load::Chatty, chatty == 0),
            (Load::ChattyEnding, may_end && both == 0),
            (Load::Ending, may_end),
            (Load::Plain, true),
        ];
        let take = |(load, _)| Some((load, self.waiting[load as usize].pop_front()?));
        let (load, test) = open.into_iter().filter(|&(_, has_room)| has_room).find_map(take)?;
        self.running[load as usize] += 1;
        Some((load, test))
    }

    /// Runs every test. Each job calls `leave` once there is nothing more for it.
    pub fn run(self, jobs: usize, run: impl Fn(T) + Sync, leave: impl Fn() + Sync) {
        let jobs = jobs.min(self.waiting.iter().map(VecDeque::len).sum());
        let shared = Mutex::new(self);
        let next = |done: Option<Load>| {
            let mut schedule = shared.lock().expect("taking the next cannot panic");
            done.into_iter().for_each(|load| schedule.running[load as usize] -= 1);
            schedule.next(jobs)
        };
        in_parallel(jobs, |_| {
            let mut done = None;
            while let Some((load, test)) = next(done) {
                run(test);
                done = Some(load);
            }
            leave();
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Test;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    const LOADS: [Load; 4] = [Load::Chatty, Load::Ending, Load::ChattyEnding, Load::Plain];

    fn of_counts(counts: [usize; 4]) -> Schedule<Load> {
        Schedule::of(LOADS.into_iter().flat_map(|load| vec![(load, load); counts[load as usize]]))
    }

    #[test]
    fn most_jobs_compile_while_one_chats_and_a_few_start_workers() {
        for (jobs, counts, running) in [
            (16, [50, 50, 50, 50], [1, 2, 1, 12]),
            (4, [50, 50, 0, 50], [1, 1, 0, 2]),
            (16, [50, 50, 0, 2], [1, 13, 0, 2]),
            (16, [50, 0, 50, 0], [1, 0, 1, 0]),
        ] {
            let mut schedule = of_counts(counts);
            (0..jobs).for_each(|_| _ = schedule.next(jobs));
            assert_eq!(schedule.running, running, "{jobs} jobs for {counts:?}");
        }
    }

    #[test]
    fn every_test_runs_once_and_no_two_chat_at_a_time() {
        for jobs in [1, 2, 16] {
            let (ran, chatting) = (Mutex::new([0; 4]), AtomicUsize::new(0));
            let run = |load: Load| {
                let is_chatty = usize::from(load == Load::Chatty);
                assert!(chatting.fetch_add(is_chatty, SeqCst) + is_chatty <= 1);
                std::thread::yield_now();
                chatting.fetch_sub(is_chatty, SeqCst);
                ran.lock().unwrap()[load as usize] += 1;
            };
            of_counts([200, 30, 20, 40]).run(jobs, run, || ());
            assert_eq!(ran.into_inner().unwrap(), [200, 30, 20, 40]);
        }
    }

    #[test]
    fn slow_tests_come_first_and_suites_take_turns() {
        let planned = |id: &str| {
            let test = Test::new(id, "", |_| Ok(()));
            let test = Arc::new(if id.ends_with("slow") { test.slow() } else { test });
            Planned { name: id.to_owned(), test, target: 0, seed: 1 }
        };
        let ids = ["a::1", "a::2", "a::3", "a::4", "b::1", "b::ends", "b::2", "b::slow"];
        let schedule = Schedule::mixed(ids.map(planned).into(), |planned| planned.name.ends_with("ends"));
        let [_, ending, _, plain] =
            schedule.waiting.map(|tests| Vec::from_iter(tests.into_iter().map(|own| own.name)));
        assert_eq!(ending, ["b::ends"]);
        assert_eq!(plain, ["b::slow", "a::1", "b::1", "a::2", "a::3", "b::2", "a::4"]);
    }
}
