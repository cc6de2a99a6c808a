//! Functions, each made where it is first called.

use super::sharing::Board;
use super::{Exit, Feature, Generator, Scope};
use crate::random::print::{NO_INLINE, STATIC_INLINE};
use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Type};

impl Generator<'_> {
    /// A call of a new function or of an earlier one. If it `synchronises`, the function has barriers.
    pub(super) fn call(&mut self, synchronises: bool) -> Option<Block> {
        let (sum, _) = self.variable(|scalar| !scalar.is_float())?;
        let suits = |(caller, call): &&(usize, Action)| {
            let call = Statement { id: 0, action: call.clone() };
            *caller == self.scope.function && self.program.synchronises(&[call]) == synchronises
        };
        let earlier: Vec<_> = self.calls.iter().filter(suits).map(|(_, call)| call.clone()).collect();
        let call = match self.pick_any(earlier) {
            Some(call) if self.nest.is_empty() && self.one_in(2) => call,
            _ => self.new_call(synchronises),
        };
        self.calls.push((self.scope.function, call.clone()));
        let Action::Call { result, .. } = &call else { unreachable!("it is a call") };
        let keep = result
            .clone()
            .map(|result| Action::Assign(Place::whole(sum), Some(Operation::Xor), Expression::Read(result)));
        Some([call].into_iter().chain(keep).map(|action| self.make(action)).collect())
    }

    fn new_call(&mut self, synchronises: bool) -> Action {
        let function = self.program.functions.len();
        self.program.functions.push(Function::default());
        let result = (!self.one_in(3)).then(|| self.declare_private("t", Type::Vector(Scalar::U32.into())));
        let (arguments, kinds): (Vec<_>, Vec<_>) =
            self.arguments(synchronises, result.is_none()).into_iter().unzip();
        let Scope { depth, rounds, is_untaken, .. } = self.scope;
        let inner = Scope {
            function,
            tables: self.scope.tables.clone(),
            depth: depth + 1,
            rounds,
            is_untaken,
            ..Scope::default()
        };
        let outer = std::mem::replace(&mut self.scope, inner);
        self.declare_me();
        let parameters =
            arguments.iter().zip(kinds).map(|(argument, kind)| self.parameter(argument, kind)).collect();
        let own = self.declare_private("v", Type::Vector(Scalar::U32.into()));
        self.scope.values.push(own);
        let jump = Action::Return(result.map(Expression::read));
        self.scope.exits.push(Exit { jump, passes_barriers: synchronises });
        let mut body = if synchronises { self.around_barrier() } else { self.block(3) };
        self.scope.exits[0].passes_barriers = false;
        body.extend(self.block(2));
        let sum = self.scope.values.clone().into_iter().filter_map(|variable| {
            let value = Expression::read(variable);
            let of = self.program.type_of(&value).filter(|of| of.width == 1 && !of.scalar.is_float());
            of.map(|_| self.program.converted(value, Scalar::U32))
        });
        let last = sum.reduce(|sum, value| Operation::Add.of([sum, value])).filter(|_| result.is_some());
        let storage = if self.profile.has_1_2 { ["static ", STATIC_INLINE] } else { ["", ""] };
        let qualifiers = self.pick(&["", "", storage[0], storage[1], NO_INLINE]);
        self.program.functions[function] = Function { parameters, body, result: last, qualifiers };
        self.scope = outer;
        Action::Call { result: result.map(Place::whole), function, arguments }
    }

    fn arguments(&mut self, synchronises: bool, needs_effect: bool) -> Vec<(Argument, Kind)> {
        let mut arguments = vec![(Argument::Value(Expression::read(self.scope.count)), Kind::Count)];
        for _ in 0..self.between(1..=2) {
            // The counters of loops around are not those of a later call.
            let (of, counters) = (self.value_type(), std::mem::take(&mut self.scope.counters));
            arguments.push((Argument::Value(self.exactly(of, 0)), Kind::Value));
            self.scope.counters = counters;
        }
        let structs = self
            .scope
            .values
            .iter()
            .filter(|&&own| matches!(self.program.variables[own].of, Type::Struct(_)));
        if let Some(variable) = self.pick_any(structs.copied().collect::<Vec<_>>()) {
            let place = Place::whole(variable);
            arguments.push(self.pick(&[
                (Argument::Copy(place.clone()), Kind::Value),
                (Argument::Address(place), Kind::Pointer(1)),
            ]));
        }
        if self.has(Feature::Pointers) && !self.scope.targets.is_empty() {
            let (place, reach) = self.target();
            arguments.push((Argument::Address(place), Kind::Pointer(reach)));
        }
        if let (true, Some((variable, _))) = (needs_effect || self.one_in(3), self.variable(|_| true)) {
            arguments.push((Argument::Address(Place::whole(variable)), Kind::Pointer(1)));
        }
        for board in self.scope.boards.clone() {
            if board.member.is_none() && (synchronises || self.one_in(2)) {
                arguments
                    .push((Argument::Address(self.element(&board, Expression::int(0))), Kind::Board(board)));
            }
        }
        arguments
    }

    /// Declares the parameter for an argument, and lets the function's statements use it.
    fn parameter(&mut self, argument: &Argument, kind: Kind) -> usize {
        let stem = if matches!(kind, Kind::Count) { "count" } else { "arg" };
        let variable = match argument {
            Argument::Value(value) => {
                let of = Type::Vector(self.program.type_of(value).expect("an argument has a type"));
                self.declare(stem, of, Storage::Parameter)
            }
            Argument::Copy(place) => {
                self.declare(stem, self.program.variables[place.variable].of.clone(), Storage::Parameter)
            }
            Argument::Address(place) => self.declare_pointer(place, false),
        };
        match kind {
            Kind::Count => (self.scope.count, self.scope.arguments) = (variable, vec![variable]),
            Kind::Value => self.scope.values.push(variable),
            Kind::Pointer(reach) => self.scope.pointers.push((variable, reach)),
            Kind::Board(board) => self.scope.boards.push(Board { variable, ..board }),
        }
        variable
    }
}

/// What a function may do with a parameter.
#[derive(Clone, Copy)]
enum Kind {
    Count,
    Value,
    /// With the elements that it reaches.
    Pointer(usize),
    Board(Board),
}
