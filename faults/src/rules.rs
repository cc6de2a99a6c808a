//! The words in which faults are written. A fault is a list of rules; a call is handled by the first
//! rule for its entry point whose condition holds, and goes to the driver if there is none.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use opencl_sys::{cl_int, cl_uint};

use crate::abi::calls::{Call, Outcome};
use crate::abi::query::Query;
use crate::objects::{number, text};
use crate::selection::{fire, without_firing};

/// Bounds of what a rule keeps: drivers are called from any thread.
pub trait Shared: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> Shared for T {}

type Rule<C> = Box<dyn Fn(C) -> Option<Outcome<<C as Call>::Made>> + Send + Sync>;
type Gate = Box<dyn Fn(&str) -> Outcome + Send + Sync>;

/// A condition that holds for one call in `period` of those that `when` picks.
pub fn one_in<C>(period: usize, when: impl Fn(&C) -> bool + Shared) -> impl Fn(&C) -> bool + Shared {
    let calls = AtomicUsize::new(1);
    move |call| when(call) && calls.fetch_add(1, Ordering::Relaxed).is_multiple_of(period)
}

/// The behaviour of every fault, by name.
#[derive(Default)]
pub struct Table(pub BTreeMap<&'static str, Fault>);

impl Table {
    /// Starts a new fault.
    pub fn add(&mut self, name: &'static str) -> &mut Fault {
        assert!(!self.0.contains_key(name), "two faults are named {name}");
        self.0.entry(name).or_default().hide_rewriting()
    }

    /// Goes on with a fault that a file of built-ins has started.
    pub fn extend(&mut self, name: &str) -> &mut Fault {
        self.0.get_mut(name).unwrap_or_else(|| panic!("no fault is named {name}"))
    }
}

/// How one fault behaves.
#[derive(Default)]
pub struct Fault {
    gate: Option<Gate>,
    rules: Vec<Box<dyn Any + Send + Sync>>,
    emulation: Option<Box<Fault>>,
}

impl Fault {
    /// Handles one call.
    pub fn handle<C: Call>(&self, call: C) -> Outcome<C::Made> {
        if let Some(gate) = &self.gate {
            gate(C::NAME)?;
        }
        self.apply(call).or_else(|| self.emulated(call)).unwrap_or_else(|| call.forward())
    }

    fn apply<C: Call>(&self, call: C) -> Option<Outcome<C::Made>> {
        self.rules.iter().filter_map(|rule| rule.downcast_ref::<Rule<C>>()).find_map(|rule| rule(call))
    }

    /// Handles one call, if the emulation has a rule for it.
    pub fn emulated<C: Call>(&self, call: C) -> Option<Outcome<C::Made>> {
        let emulation = self.emulation.as_ref()?;
        without_firing(|| emulation.apply(call))
    }

    /// Gives the driver a feature that it lacks. The rules that `feature` adds never fire. They get the
    /// calls that the fault's own rules leave alone, and the extension functions that those forward.
    pub fn emulate(&mut self, feature: fn(&mut Self)) -> &mut Self {
        feature(self.emulation.get_or_insert_default());
        self
    }

    /// Runs `gate` with the entry point's name ahead of every call, which it may refuse.
    pub fn gate(&mut self, gate: impl Fn(&str) -> Outcome + Shared) -> &mut Self {
        self.gate = Some(Box::new(gate));
        self
    }

    /// The most general rule: it passes a call on with `None`, and must call [`fire`] itself.
    pub fn rule<C: Call>(&mut self, rule: impl Fn(C) -> Option<Outcome<C::Made>> + Shared) -> &mut Self {
        self.rules.push(Box::new(Box::new(rule) as Rule<C>));
        self
    }

    /// Fires and runs `then` instead of the driver.
    pub fn instead<C: Call>(
        &mut self,
        when: impl Fn(&C) -> bool + Shared,
        then: impl Fn(C) -> Outcome<C::Made> + Shared,
    ) -> &mut Self {
        self.rule(move |call: C| {
            when(&call).then(|| {
                fire();
                then(call)
            })
        })
    }

    /// Refuses the call with `code`.
    pub fn refuse<C: Call>(&mut self, when: impl Fn(&C) -> bool + Shared, code: cl_int) -> &mut Self {
        self.instead(when, move |_| Err(code))
    }

    /// Changes the arguments on their way to the driver.
    pub fn edit<C: Call>(
        &mut self,
        when: impl Fn(&C) -> bool + Shared,
        edit: impl Fn(&mut C) + Shared,
    ) -> &mut Self {
        self.instead(when, move |mut call| {
            edit(&mut call);
            call.forward()
        })
    }

    /// Does something more once the driver has accepted the call.
    pub fn after<C: Call>(
        &mut self,
        when: impl Fn(&C) -> bool + Shared,
        then: impl Fn(C) + Shared,
    ) -> &mut Self {
        self.rule(move |call: C| {
            when(&call).then(|| {
                call.forward().inspect(|_| {
                    fire();
                    then(call);
                })
            })
        })
    }

    /// Runs `then` where the driver refuses the call with `code`.
    pub fn on_error<C: Call>(
        &mut self,
        when: impl Fn(&C) -> bool + Shared,
        code: cl_int,
        then: impl Fn(C) -> Outcome<C::Made> + Shared,
    ) -> &mut Self {
        self.rule(move |call: C| {
            when(&call).then(|| match call.forward() {
                Err(refusal) if refusal == code => {
                    fire();
                    then(call)
                }
                outcome => outcome,
            })
        })
    }

    /// Answers the query `param` with `answer`, whether or not the driver knows it.
    pub fn invent<Q: Query>(&mut self, param: cl_uint, answer: &[u8]) -> &mut Self {
        let answer = answer.to_vec();
        self.instead(move |query: &Q| query.param() == param, move |query| query.destination().reply(&answer))
    }

    /// Changes the number of 4 or 8 bytes that the query `param` gives.
    pub fn number<Q: Query>(&mut self, param: cl_uint, change: impl Fn(u64) -> u64 + Shared) -> &mut Self {
        self.answer::<Q>(param, move |answer| {
            let changed = change(number(answer));
            *answer = if answer.len() == 4 {
                (changed as u32).to_ne_bytes().into()
            } else {
                changed.to_ne_bytes().into()
            };
        })
    }

    /// Changes the driver's answer to the query `param`.
    pub fn answer<Q: Query>(&mut self, param: cl_uint, change: impl Fn(&mut Vec<u8>) + Shared) -> &mut Self {
        self.instead(
            move |query: &Q| query.param() == param,
            move |query| {
                let mut answer = query.fetch()?;
                change(&mut answer);
                query.destination().reply(&answer)
            },
        )
    }

    /// Changes the text that the query `param` gives.
    pub fn text<Q: Query>(&mut self, param: cl_uint, change: impl Fn(&str) -> String + Shared) -> &mut Self {
        self.answer::<Q>(param, move |answer| *answer = (change(&text(answer)) + "\0").into_bytes())
    }
}
