//! Reducing a program that a driver gets wrong.
//!
//! An edit need not keep the program's meaning. The interpreter refuses a tree that is no longer valid,
//! which costs little, and gives the new right answer for one that is. Only those go to the driver.

mod expressions;
mod launch;
mod statements;
mod variables;

use super::Listing;
use clproof_reference::program::{Buffers, Program};
use std::collections::HashSet;

/// The most programs that one reduction has the driver try.
const MAX_TRIES: usize = 1000;

type Fails<'a> = Box<dyn FnMut(&Program, &Buffers) -> Option<bool> + 'a>;

/// A program that fails, on its way to a smaller one.
pub struct Reduction<'a> {
    program: Program,
    fails: Fails<'a>,
    /// The text, launch and options of each program that has passed.
    passed: HashSet<String>,
    tries: usize,
}

impl<'a> Reduction<'a> {
    /// `fails` says whether a valid program, whose buffers must end as given, still shows the defect.
    /// The last program of which it says so is the result. With no answer, it ends the reduction.
    pub fn new(program: Program, fails: impl FnMut(&Program, &Buffers) -> Option<bool> + 'a) -> Self {
        Self { program, fails: Box::new(fails), passed: HashSet::new(), tries: 0 }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Leaves only the statements that the failure needs, which settles the program's control flow.
    /// Returns whether it was let finish.
    pub fn reduce_statements(&mut self) -> bool {
        self.drop_spins();
        self.drop_options();
        self.drop_statements(0.1);
        while self.unwrap_statements() | self.drop_statements(0.6) {}
        !self.is_over()
    }

    /// Goes on until no edit is left that keeps the failure. Returns whether it was let finish.
    pub fn reduce_fully(&mut self) -> bool {
        self.simplify_launch();
        while self.simplify_expressions()
            | self.simplify_variables()
            | self.unwrap_statements()
            | self.drop_statements(0.6)
            | self.simplify_launch()
        {}
        !self.is_over()
    }

    fn is_over(&self) -> bool {
        self.tries >= MAX_TRIES
    }

    /// Keeps an edit if the result is another program, is valid, and still fails.
    fn keeps(&mut self, edit: impl FnOnce(&mut Program)) -> bool {
        let mut edited = self.program.clone();
        edit(&mut edited);
        !self.is_over()
            && edited != self.program
            && edited.run().is_ok_and(|buffers| self.keeps_valid(edited, &buffers))
    }

    fn keeps_valid(&mut self, edited: Program, buffers: &Buffers) -> bool {
        let key = |program: &Program| {
            format!("{}{}{:?}", Listing::of(program).source, program.range, program.options)
        };
        let own = key(&edited);
        if own != key(&self.program) {
            if self.is_over() || self.passed.contains(&own) {
                return false;
            }
            let fails = (self.fails)(&edited, buffers);
            self.tries = if fails.is_some() { self.tries + 1 } else { MAX_TRIES };
            if fails != Some(true) {
                self.passed.insert(own);
                return false;
            }
        }
        self.program = edited;
        true
    }
}
