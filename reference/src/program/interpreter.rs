//! Running a program on the host.
//!
//! The work-items of a group take each statement one after another. Since a race makes the program
//! invalid, every other order gives the same result.

use super::evaluate::{Address, Location, Value};
use super::memory::{Access, Shared};
use super::{Action, Argument, Expression, Fence, Form, KERNEL, Loop, Place, Program, Statement, Storage};
use super::{SubGroupUse, Variable};
use crate::execution::collective::{Collective, Member, Operator, Team};
use crate::execution::{Group, atomic};
use crate::types::Type;

/// The most statements that the work-items of a launch take together.
const MAX_STEPS: usize = 400_000;

/// Why a tree is no program with one right answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Violation {
    /// A compiler would refuse it, or a loop has no small bound.
    IllFormed,
    /// An operation or a conversion is undefined, implementation-defined or inexact.
    NoSingleValue,
    OutOfBounds,
    /// Local memory is read before it is written.
    Unset,
    Race,
    /// Some work-items miss a barrier or a collective function, or a branch or a round of a loop that has one.
    Divergence,
    /// A `printf` or a loop without end is reached.
    Reached,
    TooLong,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Invalid {
    /// The id of the innermost statement at fault. A declaration of the kernel has none.
    pub statement: Option<usize>,
    pub violation: Violation,
}

impl From<Violation> for Invalid {
    fn from(violation: Violation) -> Self {
        Self { statement: None, violation }
    }
}

/// Each buffer's variable, and the components that it ends with.
pub type Buffers = Vec<(usize, Vec<u64>)>;

/// Where a work-item is going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    Break,
    Continue,
    Goto(usize),
    Return,
}

pub(super) struct Item {
    pub local_id: [usize; 3],
    /// No function is recursive, so each private variable has one place here.
    pub private: Vec<u8>,
    /// By variable.
    pub pointers: Vec<Address>,
    flow: Flow,
    returned: Option<Value>,
}

pub(super) struct Machine<'a> {
    pub program: &'a Program,
    live: Vec<usize>,
    /// Where each variable lies in a work-item's private memory.
    pub offsets: Vec<usize>,
    /// By variable.
    pub shared: Vec<Shared>,
    pub group: Group,
    pub group_number: usize,
    pub items: Vec<Item>,
    pub local_epoch: usize,
    pub global_epoch: usize,
    steps: usize,
}

impl Program {
    /// What the buffers must hold after the launch.
    pub fn run(&self) -> Result<Buffers, Invalid> {
        self.check()?;
        let mut machine = Machine::new(self);
        for (number, group) in self.range.groups().enumerate() {
            machine.run_group(number, group)?;
        }
        let contents = |&index: &usize| {
            let variable = &self.variables[index];
            let (of, count) =
                variable.elements().filter(|_| matches!(variable.storage, Storage::Buffer(_)))?;
            let load = |component| of.scalar.load(&machine.shared[index].bytes[of.offset(component)..]);
            Some((index, (0..count * of.width).map(load).collect()))
        };
        Ok(machine.live.iter().filter_map(contents).collect())
    }
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program) -> Self {
        let live = program.live_variables();
        let mut shared = vec![Shared::default(); program.variables.len()];
        live.iter().for_each(|&index| {
            shared[index] =
                program.variables[index].first_contents().map_or_else(Shared::default, Shared::holding)
        });
        let mut offsets = vec![0];
        for (at, Variable { storage, of, .. }) in program.variables.iter().enumerate() {
            offsets.push(offsets[at] + if storage.space() == super::Space::Private { of.size() } else { 0 });
        }
        let group = Group { id: [0; 3], size: [0; 3] };
        Self {
            program,
            live,
            offsets,
            shared,
            group,
            group_number: 0,
            items: Vec::new(),
            local_epoch: 0,
            global_epoch: 0,
            steps: 0,
        }
    }

    fn run_group(&mut self, number: usize, group: Group) -> Result<(), Invalid> {
        let variables = &self.program.variables;
        let item = |local_id| Item {
            local_id,
            private: vec![0; self.offsets[variables.len()]],
            pointers: vec![Address::default(); variables.len()],
            flow: Flow::Next,
            returned: None,
        };
        (self.items, self.group, self.group_number) = (group.local_ids().map(item).collect(), group, number);
        for &index in self.live.iter().filter(|&&index| variables[index].storage == Storage::Local) {
            self.shared[index] = Shared::unset(variables[index].of.size());
        }
        self.global_epoch += 1;
        self.function(KERNEL, &Vec::from_iter(0..group.items()))
    }

    /// Runs a function whose parameters are set, and leaves each work-item what it has returned.
    fn function(&mut self, index: usize, active: &[usize]) -> Result<(), Invalid> {
        let (program, function) = (self.program, &self.program.functions[index]);
        for variable in self.live.clone().into_iter().filter(|&own| program.variables[own].owner == index) {
            active.iter().try_for_each(|&item| self.declare(item, variable))?;
        }
        self.block(&function.body, active)?;
        for &item in active {
            let has_returned = std::mem::replace(&mut self.items[item].flow, Flow::Next) == Flow::Return;
            let Some(last) = &function.result else { continue };
            let early = self.items[item].returned.filter(|_| has_returned);
            let value = early.map_or_else(|| self.evaluate(item, last), Ok)?;
            self.items[item].returned =
                Some(value.convert(program.type_of(last).ok_or(Violation::IllFormed)?)?);
        }
        Ok(())
    }

    fn declare(&mut self, item: usize, index: usize) -> Result<(), Violation> {
        let Variable { of, storage, .. } = &self.program.variables[index];
        let whole = Location::whole(index, of);
        match (storage, of) {
            (Storage::Private(values), _) => of.fields().iter().zip(values).try_for_each(|(field, value)| {
                let value = self.evaluate(item, value)?;
                self.store(item, &Location::field(index, field.offset, &Type::Vector(field.vector)), value)
            }),
            (Storage::Fixed(value), _) => {
                self.evaluate(item, value).and_then(|value| self.store(item, &whole, value))
            }
            (Storage::Counter, Type::Vector(of)) => self.store(item, &whole, Value::scalar(of.scalar, 0)),
            (&Storage::Argument(bits), Type::Vector(of)) => {
                self.store(item, &whole, Value::scalar(of.scalar, bits))
            }
            (Storage::Pointer(_, Some(place)), _) => self.point(item, index, place),
            _ => Ok(()),
        }
    }

    fn point(&mut self, item: usize, pointer: usize, place: &Place) -> Result<(), Violation> {
        self.items[item].pointers[pointer] = self.locate(item, place)?.address;
        Ok(())
    }

    fn copy(&mut self, item: usize, to: &Place, from: &Place) -> Result<(), Violation> {
        let (to, from) = (self.locate(item, to)?, self.locate(item, from)?);
        let bytes = self.bytes(item, &from, Access::Read)?.to_vec();
        self.bytes(item, &to, Access::Write).map(|own| own.copy_from_slice(&bytes))
    }

    fn block(&mut self, block: &[Statement], active: &[usize]) -> Result<(), Invalid> {
        let mut active = active.to_vec();
        for Statement { id, action } in block {
            active.retain(|&item| self.items[item].flow == Flow::Next);
            if active.is_empty() {
                break;
            }
            self.steps += active.len();
            let outcome = if self.steps > MAX_STEPS {
                Err(Violation::TooLong.into())
            } else {
                self.act(*id, action, &active)
            };
            outcome.map_err(|invalid| Invalid { statement: invalid.statement.or(Some(*id)), ..invalid })?;
        }
        Ok(())
    }

    /// The work-items for which a condition holds, and the others.
    fn split(&mut self, condition: &Expression, active: &[usize]) -> Result<[Vec<usize>; 2], Violation> {
        let mut sides = [Vec::new(), Vec::new()];
        for &item in active {
            sides[usize::from(!self.holds(item, condition)?)].push(item);
        }
        Ok(sides)
    }

    /// Runs a block that only the whole group may enter if it has a barrier, even one that is not reached.
    fn branch(&mut self, block: &[Statement], active: &[usize]) -> Result<(), Invalid> {
        if !active.is_empty() && active.len() < self.items.len() && self.program.synchronises(block) {
            return Err(Violation::Divergence.into());
        }
        self.block(block, active)
    }

    /// Lets the work-items that are on their way to this point go on from it.
    fn arrive(&mut self, flow: Flow, active: &[usize]) {
        for &item in active {
            if self.items[item].flow == flow {
                self.items[item].flow = Flow::Next;
            }
        }
    }

    fn jump(&mut self, flow: Flow, active: &[usize]) {
        active.iter().for_each(|&item| self.items[item].flow = flow);
    }

    fn act(&mut self, id: usize, action: &Action, active: &[usize]) -> Result<(), Invalid> {
        match action {
            Action::Assign(place, operation, value) => active.iter().try_for_each(|&item| {
                self.evaluate(item, value)
                    .and_then(|value| self.update(item, place, *operation, value))
                    .map(drop)
            })?,
            Action::Copy(to, from) => active.iter().try_for_each(|&item| self.copy(item, to, from))?,
            Action::Point(pointer, place) => {
                active.iter().try_for_each(|&item| self.point(item, *pointer, place))?
            }
            Action::If(condition, then, otherwise) => {
                let [taking, others] = self.split(condition, active)?;
                self.branch(then, &taking)?;
                self.branch(otherwise, &others)?;
            }
            Action::Switch(value, arms) => self.switch(value, arms, active)?,
            Action::Loop(own) => self.repeat(own, active)?,
            Action::Labelled(block) => {
                self.block(block, active)?;
                self.arrive(Flow::Goto(id), active);
            }
            Action::Goto(label) => self.jump(Flow::Goto(*label), active),
            Action::Break => self.jump(Flow::Break, active),
            Action::Continue => self.jump(Flow::Continue, active),
            Action::Return(value) => {
                for &item in active {
                    self.items[item].returned =
                        value.as_ref().map(|value| self.evaluate(item, value)).transpose()?;
                }
                self.jump(Flow::Return, active);
            }
            Action::Call { result, function, arguments } => {
                self.call(result.as_ref(), *function, arguments, active)?
            }
            Action::Barrier(_) | Action::WorkGroup(..) | Action::SubGroup(..)
                if active.len() < self.items.len() =>
            {
                Err(Violation::Divergence)?;
            }
            Action::Barrier(fence) => {
                self.local_epoch += usize::from(*fence != Fence::Global);
                self.global_epoch += usize::from(*fence != Fence::Local);
            }
            Action::Atomic(operation, place, operand)
            | Action::SubGroup(place, SubGroupUse::Reduce(operation), operand) => {
                self.atomic(*operation, place, operand, matches!(action, Action::SubGroup(..)), active)?;
            }
            Action::WorkGroup(place, collective, operand) => {
                self.collective(place, Some(*collective), operand)?
            }
            Action::SubGroup(place, SubGroupUse::Broadcast, operand) => {
                self.collective(place, None, operand)?
            }
            Action::SubGroup(place, SubGroupUse::Scans, operand) => {
                for (item, value) in self.summable(operand)?.into_iter().enumerate() {
                    self.update(item, place, None, value)?;
                }
            }
            Action::Print | Action::Spin => Err(Violation::Reached)?,
        }
        Ok(())
    }

    fn switch(
        &mut self,
        value: &Expression,
        arms: &[(Option<i64>, Vec<Statement>)],
        active: &[usize],
    ) -> Result<(), Invalid> {
        let mut entering = vec![Vec::new(); arms.len()];
        for &item in active {
            let value = self.evaluate(item, value)?;
            let scalar = value.of.scalar.promoted();
            let matches = |case: i64| scalar.wrap(case.into()) == scalar.wrap(value.integer());
            let arm = arms.iter().position(|(case, _)| case.is_some_and(matches));
            if let Some(arm) = arm.or_else(|| arms.iter().position(|(case, _)| case.is_none())) {
                entering[arm].push(item);
            }
        }
        let mut inside = Vec::new();
        for ((_, block), entering) in arms.iter().zip(entering) {
            // Work-items that enter at different labels have taken different branches.
            if !entering.is_empty()
                && entering.len() < self.items.len()
                && arms.iter().any(|(_, block)| self.program.synchronises(block))
            {
                return Err(Violation::Divergence.into());
            }
            inside.extend(entering);
            self.block(block, &inside)?;
        }
        self.arrive(Flow::Break, active);
        Ok(())
    }

    fn repeat(&mut self, own: &Loop, active: &[usize]) -> Result<(), Invalid> {
        let (condition, counter) = (own.condition(), Place::whole(own.counter));
        let set = |machine: &mut Self, items: &[usize], operation, value| {
            items.iter().try_for_each(|&item| {
                machine
                    .evaluate(item, value)
                    .and_then(|value| machine.update(item, &counter, operation, value))
                    .map(drop)
            })
        };
        set(self, active, None, &own.start)?;
        let mut inside = active.to_vec();
        if own.form.tests_first() {
            [inside, _] = self.split(&condition, &inside)?;
        }
        while !inside.is_empty() {
            self.steps += inside.len();
            self.branch(&own.body, &inside)?;
            if own.form != Form::Goto {
                self.arrive(Flow::Continue, &inside);
            }
            inside.retain(|&item| self.items[item].flow == Flow::Next);
            set(self, &inside, Some(own.advance), &own.step)?;
            [inside, _] = self.split(&condition, &inside)?;
        }
        if own.form != Form::Goto {
            self.arrive(Flow::Break, active);
        }
        Ok(())
    }

    fn call(
        &mut self,
        result: Option<&Place>,
        function: usize,
        arguments: &[Argument],
        active: &[usize],
    ) -> Result<(), Invalid> {
        for (argument, &parameter) in arguments.iter().zip(&self.program.functions[function].parameters) {
            let whole = Place::whole(parameter);
            active.iter().try_for_each(|&item| match argument {
                Argument::Value(value) => self
                    .evaluate(item, value)
                    .and_then(|value| self.update(item, &whole, None, value))
                    .map(drop),
                Argument::Copy(place) => self.copy(item, &whole, place),
                Argument::Address(place) => self.point(item, parameter, place),
            })?;
        }
        // C does not order the call and the finding of the result's place, so the call must not move it.
        let places = |machine: &mut Self| -> Result<Vec<_>, Violation> {
            let pairs = result.iter().flat_map(|place| active.iter().map(move |&item| (item, *place)));
            pairs.map(|(item, place)| Ok((item, machine.locate(item, place)?))).collect()
        };
        let before = places(self)?;
        self.function(function, active)?;
        for ((item, before), (_, after)) in before.iter().zip(places(self)?) {
            let value = self.items[*item].returned.filter(|_| before.address == after.address);
            self.store(*item, &after, value.ok_or(Violation::NoSingleValue)?)?;
        }
        Ok(())
    }

    fn atomic(
        &mut self,
        operation: atomic::Operation,
        place: &Place,
        operand: &Expression,
        by_sub_group: bool,
        active: &[usize],
    ) -> Result<(), Violation> {
        use atomic::Operation::{Add, Dec, Inc, Sub};
        let kind = if matches!(operation, Sub | Inc | Dec) { Add } else { operation };
        let mut first = None;
        for &item in active {
            let (at, Value { of, lanes }) = (self.locate(item, place)?, self.evaluate(item, operand)?);
            // A signed sum may overflow in one order and not in another, and a sub-group has one cell.
            let has_moved = *first.get_or_insert_with(|| at.address.clone()) != at.address;
            if (kind == Add && of.scalar.is_signed()) || (by_sub_group && (has_moved || active.len() == 1)) {
                return Err(Violation::NoSingleValue);
            }
            let cell = self.bytes(item, &at, Access::Atomic(kind))?;
            of.scalar.store(operation.stores(of.scalar, of.scalar.load(cell), lanes[0]), cell);
        }
        Ok(())
    }

    fn of_all(&mut self, operand: &Expression) -> Result<Vec<Value>, Violation> {
        (0..self.items.len()).map(|item| self.evaluate(item, operand)).collect()
    }

    /// Each work-item's value, if no sum of some of them overflows.
    fn summable(&mut self, operand: &Expression) -> Result<Vec<Value>, Violation> {
        let values = self.of_all(operand)?;
        let (scalar, total) = (values[0].of.scalar, values.iter().map(|value| value.integer().abs()).sum());
        if scalar.is_signed() && !scalar.holds(total) { Err(Violation::NoSingleValue) } else { Ok(values) }
    }

    /// Without a function, the work-items must have one value, which each keeps.
    fn collective(
        &mut self,
        place: &Place,
        function: Option<Collective>,
        operand: &Expression,
    ) -> Result<(), Violation> {
        use Collective::{Exclusive, Inclusive, Reduce};
        let adds = matches!(
            function,
            Some(Reduce(Operator::Add) | Inclusive(Operator::Add) | Exclusive(Operator::Add))
        );
        let values = if adds { self.summable(operand)? } else { self.of_all(operand)? };
        if function.is_none() && values.iter().any(|value| value.lanes[0] != values[0].lanes[0]) {
            return Err(Violation::NoSingleValue);
        }
        let members = values.iter().map(|value| Member { value: &value.lanes[..1], pick: 0, active: true });
        let (team, scalar) =
            (Team { members: members.collect(), pick: 0, widest: values.len() }, values[0].of.scalar);
        for (item, result) in
            function.unwrap_or(Collective::Broadcast).returns(scalar, &team).into_iter().enumerate()
        {
            self.update(
                item,
                place,
                None,
                Value::scalar(scalar, result.ok_or(Violation::NoSingleValue)?[0]),
            )?;
        }
        Ok(())
    }
}
