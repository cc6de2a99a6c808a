//! The state of a binary semaphore, which the semaphores imported from it share.

use std::ptr::with_exposed_provenance_mut;
use std::sync::{Arc, Condvar, Mutex};

use opencl_sys::*;

use crate::abi::calls::{EventInfo, ReleaseEvent};
use crate::commands::own;
use crate::objects::{handle, status};

/// A reference to an event, released with its last clone.
#[derive(Clone)]
pub struct HeldEvent(Arc<Reference>);

struct Reference(usize);

impl Drop for Reference {
    fn drop(&mut self) {
        own(ReleaseEvent { event: with_exposed_provenance_mut(self.0) });
    }
}

impl HeldEvent {
    /// Takes over a reference.
    pub fn adopt(event: cl_event) -> Self {
        Self(Arc::new(Reference(event.expose_provenance())))
    }

    pub fn event(&self) -> cl_event {
        with_exposed_provenance_mut(self.0.0)
    }

    pub fn context(&self) -> cl_context {
        handle(&EventInfo::ask(self.event(), CL_EVENT_CONTEXT))
    }

    fn has_ended(&self) -> bool {
        status(self.event()) <= CL_COMPLETE
    }
}

/// A signal, and the wait that takes it once that is enqueued.
struct Round {
    signal: HeldEvent,
    wait: Option<HeldEvent>,
}

impl Round {
    fn is_over(&self) -> bool {
        self.wait.as_ref().is_some_and(HeldEvent::has_ended)
    }
}

/// The rounds in the order of enqueueing.
#[derive(Default)]
pub struct Payload {
    rounds: Mutex<Vec<Round>>,
    new_signal: Condvar,
}

impl Payload {
    pub fn add_signal(&self, signal: HeldEvent) {
        let mut rounds = self.rounds.lock().unwrap();
        rounds.retain(|round| !round.is_over());
        rounds.push(Round { signal, wait: None });
        self.new_signal.notify_all();
    }

    /// The signal for the next wait. It blocks until one is enqueued, as `clEnqueueWaitSemaphoresKHR` may.
    pub fn next_signal(&self) -> HeldEvent {
        let mut rounds = self.rounds.lock().unwrap();
        loop {
            if let Some(round) = rounds.iter().find(|round| round.wait.is_none()) {
                return round.signal.clone();
            }
            rounds = self.new_signal.wait(rounds).unwrap();
        }
    }

    pub fn add_wait(&self, wait: HeldEvent) {
        if let Some(round) = self.rounds.lock().unwrap().iter_mut().find(|round| round.wait.is_none()) {
            round.wait = Some(wait);
        }
    }

    pub fn is_signaled(&self) -> bool {
        self.any(|round| status(round.signal.event()) == CL_COMPLETE && !round.is_over())
    }

    pub fn is_in_use(&self) -> bool {
        self.any(|round| !round.wait.as_ref().unwrap_or(&round.signal).has_ended())
    }

    pub fn has_unclaimed_signal(&self) -> bool {
        self.any(|round| round.wait.is_none())
    }

    fn any(&self, holds: impl Fn(&Round) -> bool) -> bool {
        self.rounds.lock().unwrap().iter().any(holds)
    }
}
