//! Statements that have no barrier, and that any part of a group may take.

use super::{Counter, Exit, Feature, Generator};
use clproof_reference::program::{Operation::*, *};
use clproof_reference::types::{Scalar, Type};

/// How deep statements nest.
pub(super) const MAX_DEPTH: usize = 4;
/// How often loops may make a statement run.
pub(super) const MAX_ROUNDS: usize = 40;

impl Generator<'_> {
    pub(super) fn block(&mut self, most: usize) -> Block {
        self.next_level()
            .unwrap_or_else(|| (0..self.between(1..=most)).flat_map(|_| self.statement()).collect())
    }

    pub(super) fn one(&mut self, action: Action) -> Option<Block> {
        Some(vec![self.make(action)])
    }

    pub(super) fn statement(&mut self) -> Block {
        let nests = u32::from(self.scope.depth < MAX_DEPTH) * if self.scope.depth < 2 { 2 } else { 1 };
        self.choose(&[
            (20, Self::assignment),
            (2, Self::increment),
            (self.weight(Feature::Nests, if self.scope.depth == 0 { 200 } else { 0 }), Self::nest),
            (self.weight(Feature::MixedWidths, 6), Self::scaling),
            (4 * nests, Self::branch),
            (self.weight(Feature::Loops, 4 * nests), Self::plain_loop),
            (self.weight(Feature::Switch, 2 * nests), Self::plain_switch),
            (self.weight(Feature::Goto, nests), |own| own.labelled(false, |own| own.block(4))),
            (self.weight(Feature::Jumps, 8) + self.weight(Feature::Goto, 3), Self::guarded_jump),
            (self.weight(Feature::Untaken, 4), Self::untaken),
            (self.weight(Feature::Untaken, u32::from(self.has(Feature::Barriers))), Self::validation),
            (self.weight(Feature::Calls, 2 * nests), |own| own.call(false)),
            (self.weight(Feature::Idioms, 16), Self::idiom),
            (self.weight(Feature::Structs, 4), Self::copy),
            (self.weight(Feature::Pointers, 5), Self::point),
            (self.weight(Feature::Atomics, 14), Self::atomic),
        ])
    }

    /// Most assignments keep something of the old value, so that a wrong one reaches the results.
    pub(super) fn assignment(&mut self) -> Option<Block> {
        let (place, of) = self.destination()?;
        let (depth, old) = (self.between(1..=2), Expression::Read(place.clone()));
        let value = self.value_of(of, depth);
        let action = match self.between(0..=11) {
            0 => Action::Assign(place, None, value),
            _ if of.scalar.is_float() => Action::Assign(place, Some(self.pick(&[Add, Subtract])), value),
            1 => {
                let factor = Expression::whole(
                    if of.width > 1 { of.scalar } else { Scalar::I32 },
                    self.pick(&[3, 5, 31]),
                );
                Action::Assign(place, None, Add.of([Multiply.of([old, factor]), value]))
            }
            2 if of.width == 1 => return self.scaling(),
            _ => Action::Assign(
                place,
                Some(self.pick(&[Add, Add, Add, Add, Subtract, Subtract, Xor, Xor, Xor, Or, And])),
                value,
            ),
        };
        self.one(action)
    }

    /// A compound assignment whose result depends on the type's sign and width.
    fn scaling(&mut self) -> Option<Block> {
        let (place, _) = self.place(true, 1, |scalar| !scalar.is_float())?;
        let action = match self.pick(&[Multiply, Divide, Remainder, ShiftLeft, ShiftRight, ShiftRight]) {
            Remainder => Action::Assign(place, Some(Remainder), self.number(7..=101)),
            operation => Action::Assign(place, Some(operation), self.number(2..=3)),
        };
        self.one(action)
    }

    fn increment(&mut self) -> Option<Block> {
        let (place, _) = self.place(true, 1, |scalar| !scalar.is_float())?;
        let operation = self.pick(&[Add, Subtract]);
        self.one(Action::Assign(place, Some(operation), Expression::int(1)))
    }

    /// A condition whose second half has an effect, which a short circuit must leave out.
    fn condition_with_effect(&mut self) -> Option<Expression> {
        let (variable, _) = self.variable(|scalar| !scalar.is_float())?;
        let increment = Increment { is_prefix: self.one_in(2), is_decrement: self.one_in(3) };
        let effect = And.of([Expression::Increment(variable, increment), self.number(1..=3)]);
        let first = self.condition(0);
        Some(match self.pick(&[LogicalAnd, LogicalOr, Conditional, Conditional]) {
            Conditional if self.one_in(2) => Conditional.of([first, effect, self.condition(0)]),
            Conditional => Conditional.of([first, self.condition(0), effect]),
            operation => operation.of([first, effect]),
        })
    }

    fn branch(&mut self) -> Option<Block> {
        let condition = match self.between(0..=7) {
            0 | 2 => self.condition_with_effect()?,
            1 => self.uniform_condition(),
            _ => self.condition(1),
        };
        let then = self.nested(|own| own.block(3));
        let otherwise = match self.between(0..=6) {
            0..=1 => self.nested(|own| own.block(2)),
            2 => self.nested(Self::branch)?,
            _ => Vec::new(),
        };
        self.one(Action::If(condition, then, otherwise))
    }

    /// A loop with an empty body, and the greatest value that its body sees in the counter.
    pub(super) fn header(&mut self, is_uniform: bool) -> (Loop, usize) {
        let most = (MAX_ROUNDS / self.scope.rounds).clamp(2, 8);
        let (bound, greatest) = match self.between(0..=3) {
            0 => {
                let count = self.between(1..=most);
                (Expression::int(count as i64), count)
            }
            _ if is_uniform && self.scope.function == KERNEL && most >= 6 && self.one_in(2) => {
                (Expression::read(self.pick(&self.scope.arguments.clone())), 6)
            }
            _ => {
                let value =
                    if is_uniform || self.one_in(4) { self.uniform_integer() } else { self.plain_integer() };
                let length = self.between(2..=most);
                (self.below(value, length), length - 1)
            }
        };
        let goto = if self.has(Feature::Goto) { Form::Goto } else { Form::For };
        let form = self.pick(&[
            Form::For,
            Form::For,
            Form::For,
            Form::While,
            Form::While,
            Form::Do,
            Form::Endless,
            goto,
        ]);
        let (scalar, int) = (self.integer_type(), Expression::int);
        let more = Add.of([bound.clone(), int(1)]);
        let (start, test, limit, advance, step, greatest) = match self.between(0..=11) {
            0 => (int(0), LessEqual, bound, Add, int(1), greatest),
            1 => (int(0), NotEqual, more, Add, int(1), greatest),
            2 => (
                self.number(0..=2),
                Less,
                Multiply.of([bound, int(2)]),
                Add,
                self.number(2..=3),
                2 * greatest + 2,
            ),
            3 => (more, self.pick(&[Greater, NotEqual]), int(0), Subtract, int(1), greatest + 1),
            4 if scalar.least() < 0 => (bound, GreaterEqual, int(0), Subtract, int(1), greatest),
            5 => (int(1), LessEqual, more, Multiply, int(2), greatest + 1),
            6 => (Multiply.of([bound, int(3)]), Greater, int(0), ShiftRight, int(1), 3 * greatest),
            _ => (int(0), Less, bound, Add, int(1), greatest.max(1) - 1),
        };
        let counter = self.declare("i", Type::Vector(scalar.into()), Storage::Counter);
        (Loop { form, counter, start, test, limit, guard: None, advance, step, body: Vec::new() }, greatest)
    }

    /// `for (int i = 0; i < count; i++)`, with an empty body.
    pub(super) fn counting(&mut self, count: Expression) -> Loop {
        let scalar = self.pick(&[Scalar::I32, Scalar::U32, self.profile.size_type]);
        let counter = self.declare("i", Type::Vector(scalar.into()), Storage::Counter);
        let (start, step) = (Expression::int(0), Expression::int(1));
        Loop {
            form: Form::For,
            counter,
            start,
            test: Less,
            limit: count,
            guard: None,
            advance: Add,
            step,
            body: Vec::new(),
        }
    }

    /// The header with which a work-item takes its share of some elements: a chunk, or every so many.
    fn share_of_work(&mut self) -> (Loop, usize) {
        let (size, me) = (self.program.group_size(), self.me());
        let total = self.between(size..=3 * size);
        let mut own = self.counting(Expression::int(total as i64));
        if self.one_in(2) {
            (own.start, own.step) = (me, self.size());
        } else {
            own.start = Multiply.of([self.program.converted(me, Scalar::I32), Expression::int(3)]);
            own.limit = Min.of([Add.of([own.start.clone(), Expression::int(3)]), own.limit]);
        }
        (own, total - 1)
    }

    /// Gives the scope what a loop's body can use. Only the nearest `break` and `continue` can be made.
    pub(super) fn enter(&mut self, own: &Loop, counter: Counter, passes_barriers: bool) {
        self.scope.counters.push(counter);
        self.scope.rounds *= counter.greatest.clamp(2, 8);
        if own.form != Form::Goto {
            self.scope.exits.retain(|exit| !matches!(exit.jump, Action::Break | Action::Continue));
            self.scope
                .exits
                .extend([Action::Break, Action::Continue].map(|jump| Exit { jump, passes_barriers }));
        }
    }

    pub(super) fn plain_loop(&mut self) -> Option<Block> {
        if self.scope.rounds * 2 > MAX_ROUNDS {
            return None;
        }
        let (mut own, greatest) = if self.one_in(6) { self.share_of_work() } else { self.header(false) };
        own.guard = self.one_in(6).then(|| self.condition(0));
        let variable = own.counter;
        own.body = self.nested(|inner| {
            inner.enter(&own, Counter { variable, greatest, is_uniform: false }, false);
            inner.block(4)
        });
        let mut block = self.one(Action::Loop(Box::new(own)))?;
        // Optimisers work out the value with which a counter leaves its loop.
        if let (true, Some((sum, _))) = (self.one_in(4), self.variable(|scalar| !scalar.is_float())) {
            block.push(self.make(Action::Assign(Place::whole(sum), Some(Add), Expression::read(variable))));
        }
        Some(block)
    }

    pub(super) fn plain_switch(&mut self) -> Option<Block> {
        let value = self.integer(1);
        self.switch(value, false, |own| own.block(2))
    }

    /// A `switch` on the low bits of a value, with dense or sparse cases and some that fall through.
    pub(super) fn switch(
        &mut self,
        value: Expression,
        passes_barriers: bool,
        arm: fn(&mut Self) -> Block,
    ) -> Option<Block> {
        let (length, factor) =
            (self.between(3..=if self.nest.is_empty() { 8 } else { 4 }), self.pick(&[1, 1, 1, 37, -5]));
        let value = self.below(value, length);
        let value = if factor == 1 {
            value
        } else {
            Multiply.of([self.program.converted(value, Scalar::I32), Expression::int(factor)])
        };
        let mut unused: Vec<_> =
            (0..length as i64).map(|case| Some(case * factor)).chain([None; 3]).collect();
        let mut arms: Vec<(Option<i64>, Block)> = Vec::new();
        for _ in 0..self.between(2..=5) {
            let case = unused.remove(self.between(0..=unused.len() - 1));
            unused.retain(|&other| other != case);
            let mut block = self.nested(|own| {
                own.scope.exits.retain(|exit| exit.jump != Action::Break);
                own.scope.exits.push(Exit { jump: Action::Break, passes_barriers });
                if own.one_in(8) { Vec::new() } else { arm(own) }
            });
            if !block.is_empty() && !self.one_in(3) {
                block.push(self.make(Action::Break));
            }
            arms.push((case, block));
            if unused.is_empty() {
                break;
            }
        }
        self.one(Action::Switch(value, arms))
    }

    pub(super) fn labelled(&mut self, passes_barriers: bool, body: fn(&mut Self) -> Block) -> Option<Block> {
        let mut statement = self.make(Action::Labelled(Vec::new()));
        let jump = Action::Goto(statement.id);
        statement.action = Action::Labelled(self.nested(|own| {
            own.scope.exits.push(Exit { jump: jump.clone(), passes_barriers });
            let mut block = body(own);
            let condition = if passes_barriers { own.uniform_condition() } else { own.condition(0) };
            let goto = own.make(jump);
            block.push(own.make(Action::If(condition, vec![goto], Vec::new())));
            block.extend(body(own));
            block
        }));
        Some(vec![statement])
    }

    /// One of the jumps that `allowed` lets a work-item make.
    pub(super) fn jump(&mut self, allowed: impl Fn(&Exit) -> bool) -> Option<Statement> {
        let jump = self.pick_any(self.scope.exits.clone().into_iter().filter(allowed))?.jump;
        let action = match jump {
            Action::Return(Some(_)) => Action::Return(Some(self.integer(1))),
            jump => jump,
        };
        Some(self.make(action))
    }

    fn guarded_jump(&mut self) -> Option<Block> {
        let is_untaken = self.scope.is_untaken;
        self.jump_if(|exit| is_untaken || !exit.passes_barriers)
    }

    /// A jump that is `allowed`, under a condition.
    pub(super) fn jump_if(&mut self, allowed: impl Fn(&Exit) -> bool) -> Option<Block> {
        let jump = self.jump(allowed)?;
        let condition = self.condition(1);
        let mut then = if self.one_in(3) { self.assignment().unwrap_or_default() } else { Vec::new() };
        then.push(jump);
        self.one(Action::If(condition, then, Vec::new()))
    }

    /// A check that never fails, with what programs do when one does.
    fn untaken(&mut self) -> Option<Block> {
        let condition = self.never();
        self.check(condition, 8)
    }

    /// One work-item goes through some values, and finds no bad one.
    fn validation(&mut self) -> Option<Block> {
        if self.scope.depth > 1 || self.scope.rounds * 2 > MAX_ROUNDS {
            return None;
        }
        let (mut own, greatest) = self.header(true);
        let variable = own.counter;
        own.body = self.nested(|inner| {
            inner.enter(&own, Counter { variable, greatest, is_uniform: false }, false);
            let value = Xor.of([inner.integer(0), Expression::read(variable)]);
            let is_bad = Equal.of([value, inner.number(12_345..=23_456)]);
            inner.check(is_bad, 2)
        })?;
        let (is_first, all) =
            (Equal.of([self.me(), Expression::int(0)]), self.one(Action::Loop(Box::new(own)))?);
        self.one(Action::If(is_first, all, Vec::new()))
    }

    /// One in `spin_odds` of these stops the work-item for good, where the device allows that.
    fn check(&mut self, condition: Expression, spin_odds: u32) -> Option<Block> {
        let then = self.nested(|own| {
            own.scope.is_untaken = true;
            let mut then =
                if own.scope.depth < MAX_DEPTH && own.one_in(3) { own.block(2) } else { Vec::new() };
            if own.profile.has_1_2 && own.one_in(8) {
                then.push(own.make(Action::Print));
            }
            let spins = own.one_in(spin_odds) && own.profile.may_spin;
            then.extend(if spins { Some(own.make(Action::Spin)) } else { own.jump(|_| true) });
            then
        });
        self.one(Action::If(condition, then, Vec::new()))
    }

    fn copy(&mut self) -> Option<Block> {
        let mut places = Vec::new();
        for &variable in &self.scope.values {
            let whole = Place::whole(variable);
            match &self.program.variables[variable].of {
                Type::Struct(_) | Type::Union(_) => places.push(whole),
                Type::Array(each, _) if matches!(**each, Type::Struct(_)) => {
                    places
                        .push(whole.then(Step::Index(
                            And.of([Expression::read(self.scope.me), Expression::int(1)]),
                        )));
                }
                _ => {}
            }
        }
        let to = self.pick_any(places.clone())?;
        places.retain(|other| {
            other.variable != to.variable && self.program.type_at(other) == self.program.type_at(&to)
        });
        let from = self.pick_any(places)?;
        self.one(Action::Copy(to, from))
    }

    /// Aims a pointer elsewhere, or walks it over what it reaches and back.
    fn point(&mut self) -> Option<Block> {
        let (pointer, reach) = self.pick_any(self.scope.pointers.clone())?;
        let element = |at| Place::whole(pointer).then(Step::Index(Expression::int(at)));
        if reach > 1 && self.one_in(3) {
            let (sum, _) = self.place(true, self.program.vector_at(&element(0))?.width, |_| true)?;
            let mut own = self.counting(Expression::int(reach as i64 - 1));
            own.body = [
                Action::Point(pointer, element(1)),
                Action::Assign(Place::whole(sum.variable), Some(Add), Expression::Read(element(0))),
            ]
            .map(|action| self.make(action))
            .into();
            let actions = [Action::Loop(Box::new(own)), Action::Point(pointer, element(1 - reach as i64))];
            return Some(actions.map(|action| self.make(action)).into());
        }
        let suits = |(place, room): &(Place, usize)| *room >= reach && self.program.may_point(pointer, place);
        let (place, _) = self.pick_any(
            self.scope.targets.iter().filter(|target| suits(target)).cloned().collect::<Vec<_>>(),
        )?;
        self.one(Action::Point(pointer, place))
    }
}
