//! Tests that choose each kernel test by how the last one ended, crashes and hangs included.

use super::context::rng_for;
use crate::device::{Capabilities, Need};
use crate::{Check, Failure};
use rand::rngs::ChaCha8Rng;

pub(crate) type SearchBody = Box<dyn Fn(&Search<'_>) -> Check + Send + Sync>;

/// How far the result of one kernel test must be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// It may blame the driver: its worker has met no failure, and a time-out is tried again alone.
    Verdict,
    /// It only guides the search: its worker is kept after wrong data, and its time is short.
    Hint,
}

/// What a run does for a search.
pub(crate) trait Prober {
    /// Has a worker run an encoded kernel test.
    fn probe(&self, test: Box<str>, care: Care) -> Check<Option<Failure>>;
    fn may_go_on(&self) -> bool;
    fn is_known(&self, failure: &Failure) -> bool;
    fn report(&self, failure: Failure, is_flaky: bool);
}

/// A search's view of its device. It runs in the parent, so it outlives the workers that it uses.
pub struct Search<'a> {
    pub(crate) prober: &'a dyn Prober,
    pub(crate) capabilities: &'a Capabilities,
    pub(crate) needs: Vec<Need>,
    pub(crate) seed: u64,
    pub(crate) reduces: bool,
    pub(crate) id: &'a str,
}

impl Search<'_> {
    /// What the device claims that it can do.
    pub fn capabilities(&self) -> &Capabilities {
        self.capabilities
    }

    /// The start of its random numbers, which depend only on the seed and the test's id.
    pub fn rng(&self) -> ChaCha8Rng {
        rng_for(self.seed, self.id)
    }

    /// Whether the run wants failures made smaller.
    pub fn reduces(&self) -> bool {
        self.reduces
    }

    /// Whether its time is not up, and neither the run nor the device has ended.
    pub fn may_go_on(&self) -> bool {
        self.prober.may_go_on()
    }

    /// Whether the run would only count this failure, so that more work on it is wasted.
    pub fn is_known(&self, failure: &Failure) -> bool {
        self.prober.is_known(failure)
    }

    /// Reports a failure, the constructs that it is put down to, and whether it has been seen to come and go.
    pub fn report(&self, mut failure: Failure, suspects: &[&str], is_flaky: bool) {
        failure.suspects = suspects.iter().map(|&word| word.to_owned()).collect();
        self.prober.report(failure, is_flaky);
    }
}
