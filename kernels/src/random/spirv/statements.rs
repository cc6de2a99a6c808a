//! Statements, as blocks and branches.

use super::blocks::Label;
use super::expressions::{Value, by_kind};
use super::{Writer, constant, is_pointer};
use crate::random::print::REPORT;
use crate::spirv::{DEVICE, SUB_GROUP, WORK_GROUP};
use clproof_reference::execution::atomic;
use clproof_reference::execution::collective::{Collective, Operator};
use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Vector};
use std::collections::{BTreeSet, HashMap};

/// The bits of Memory Semantics.
const RELAXED: u32 = 0;
const ACQUIRE_RELEASE: u32 = 0x8;
const LOCAL_MEMORY: u32 = 0x100;
const GLOBAL_MEMORY: u32 = 0x200;

/// Where the jumps of a function lead.
#[derive(Default)]
pub(super) struct Exits {
    /// The innermost is last.
    breaks: Vec<Label>,
    continues: Vec<Label>,
    /// By the id of their statement.
    labels: HashMap<usize, Label>,
    result: Option<Vector>,
}

impl Exits {
    pub fn returning(result: Option<Vector>) -> Self {
        Self { result, ..Self::default() }
    }
}

fn innermost(labels: &mut [Label]) -> &mut Label {
    labels.last_mut().expect("the program is valid")
}

/// The variables that a loop may give another value.
fn changed_in(program: &Program, own: &Loop) -> BTreeSet<usize> {
    let mut changed = BTreeSet::from([own.counter]);
    each_statement(&own.body, &mut |Statement { action, .. }| match action {
        Action::Assign(place, ..)
        | Action::Call { result: Some(place), .. }
        | Action::WorkGroup(place, ..)
        | Action::SubGroup(place, ..) => {
            changed.extend(Some(place.variable).filter(|&own| !is_pointer(&program.variables[own])))
        }
        Action::Point(pointer, _) => changed.extend([pointer]),
        Action::Loop(inner) => changed.extend([inner.counter]),
        Action::If(condition, ..) => condition.each(&mut |part| {
            if let Expression::Increment(variable, _) = part {
                changed.insert(*variable);
            }
        }),
        _ => {}
    });
    changed
}

/// The end of the name of an atomic or a group instruction that takes the lesser or the greater value.
fn extreme(scalar: Scalar, which: impl std::fmt::Debug) -> String {
    format!("{}{which:?}", by_kind(scalar, ["S", "U", "F"]))
}

impl Writer<'_> {
    /// Statements that nothing leads to are left out.
    pub(super) fn block(&mut self, block: &[Statement]) {
        for Statement { id, action } in block {
            if self.body.is_reached() {
                self.statement(*id, action);
            }
        }
    }

    fn statement(&mut self, id: usize, action: &Action) {
        match action {
            Action::Assign(place, operation, value) => {
                let value = self.value(value);
                match operation {
                    Some(operation) => drop(self.update(place, *operation, value)),
                    None => self.assign(place, value),
                }
            }
            Action::Copy(to, from) => self.copy(to, from),
            Action::Point(pointer, place) => {
                let address = self.address_in(self.program.variables[*pointer].storage.space(), place);
                self.body.set(*pointer, address);
            }
            Action::If(condition, then, otherwise) => {
                let (condition, mut end) = (self.truth(condition), self.body.label());
                for (label, block) in self.body.split(&condition).into_iter().zip([then, otherwise]) {
                    self.body.begin(label);
                    self.block(block);
                    self.body.jump(&mut end);
                }
                self.body.begin(end);
            }
            Action::Switch(value, arms) => self.switch(value, arms),
            Action::Loop(own) => self.repetition(own),
            Action::Labelled(block) => {
                self.exits.labels.insert(id, self.body.label());
                self.block(block);
                self.body.begin(self.exits.labels.remove(&id).expect("it was inserted"));
            }
            Action::Goto(label) => {
                self.body.jump(self.exits.labels.get_mut(label).expect("the program is valid"))
            }
            Action::Break => self.body.jump(innermost(&mut self.exits.breaks)),
            Action::Continue => self.body.jump(innermost(&mut self.exits.continues)),
            Action::Return(value) => self.leave(value.as_ref()),
            Action::Call { result, function, arguments } => self.call(result.as_ref(), *function, arguments),
            Action::Barrier(fence) => {
                let memory = match fence {
                    Fence::Local => LOCAL_MEMORY,
                    Fence::Global => GLOBAL_MEMORY,
                    Fence::Both => LOCAL_MEMORY | GLOBAL_MEMORY,
                };
                self.body.emit(format!(
                    "OpControlBarrier {WORK_GROUP} {WORK_GROUP} uint:{}",
                    ACQUIRE_RELEASE | memory
                ));
            }
            Action::Atomic(operation, cell, operand) => {
                let operand = self.value(operand);
                self.atomic(*operation, cell, operand);
            }
            Action::WorkGroup(place, function, operand) => {
                let operand = self.value(operand);
                let id_type = self.program.size_type.vector(self.program.range.global.len());
                let result = self.collective(WORK_GROUP, id_type, *function, &operand);
                self.assign(place, result);
            }
            Action::SubGroup(place, how, operand) => self.sub_group(place, *how, operand),
            Action::Print => self.print(),
            Action::Spin => {
                let mut header = self.body.begin_loop(&BTreeSet::new());
                self.body.jump(&mut header.label);
            }
        }
    }

    fn assign(&mut self, place: &Place, value: Value) {
        let at = self.locate(place);
        let value = self.convert(value, at.of());
        self.store(&at, value);
    }

    /// `OpCopyMemory` is only for places that cannot overlap.
    fn copy(&mut self, to: &Place, from: &Place) {
        let is_named = |place: &Place| !is_pointer(&self.program.variables[place.variable]);
        let instruction = match to.variable != from.variable && is_named(to) && is_named(from) {
            true => format!("OpCopyMemory {} {}", self.address(to), self.address(from)),
            false => format!("OpStore {} {}", self.address(to), self.load_whole(from)),
        };
        self.body.emit(instruction);
    }

    pub(super) fn leave(&mut self, value: Option<&Expression>) {
        let instruction = match value.zip(self.exits.result) {
            Some((value, of)) => format!("OpReturnValue {}", self.value_as(value, of)),
            None => "OpReturn".to_owned(),
        };
        self.body.end(instruction, []);
    }

    fn switch(&mut self, value: &Expression, arms: &[(Option<i64>, Block)]) {
        let scalar = self.type_of(value).scalar.promoted();
        let (selector, mut end) = (self.value_as(value, scalar.into()), self.body.label());
        let mut labels = Vec::from_iter(arms.iter().map(|_| self.body.label()));
        let (mut default, mut cases) = (None, String::new());
        for ((case, _), Label { name, .. }) in arms.iter().zip(&labels) {
            match case {
                Some(case) => cases += &format!(" {:#x} {name}", scalar.from_whole(*case)),
                None => default = Some(name.clone()),
            }
        }
        let instruction = format!("OpSwitch {selector} {}{cases}", default.as_ref().unwrap_or(&end.name));
        self.body.end(instruction, labels.iter_mut().chain(default.is_none().then_some(&mut end)));
        self.exits.breaks.push(end);
        for ((_, block), label) in arms.iter().zip(labels) {
            self.body.begin(label);
            self.block(block);
        }
        self.body.begin(self.exits.breaks.pop().expect("it was pushed"));
    }

    fn repetition(&mut self, own: &Loop) {
        let (counter, start) = (Place::whole(own.counter), self.value(&own.start));
        self.assign(&counter, start);
        let mut header = self.body.begin_loop(&changed_in(self.program, own));
        let (mut end, mut next) = (self.body.label(), self.body.label());
        if own.form.tests_first() {
            let mut first = self.body.label();
            self.branch_on_condition(own, &mut first, &mut end);
            self.body.begin(first);
        }
        if own.form == Form::Goto {
            self.block(&own.body);
        } else {
            self.exits.breaks.push(end);
            self.exits.continues.push(next);
            self.block(&own.body);
            (end, next) = self.exits.breaks.pop().zip(self.exits.continues.pop()).expect("they were pushed");
        }
        self.body.begin(next);
        if self.body.is_reached() {
            let step = self.value(&own.step);
            self.update(&counter, own.advance, step);
            if own.form.tests_first() {
                self.body.jump(&mut header.label);
            } else {
                self.branch_on_condition(own, &mut header.label, &mut end);
            }
        }
        self.body.end_loop(header);
        self.body.begin(end);
    }

    fn branch_on_condition(&mut self, own: &Loop, on: &mut Label, end: &mut Label) {
        let condition = self.truth(&own.condition());
        self.body.branch(&condition, [on, end]);
    }

    fn call(&mut self, result: Option<&Place>, function: usize, arguments: &[Argument]) {
        let program = self.program;
        let pass = |(argument, &parameter): (&Argument, &usize)| match argument {
            Argument::Value(value) => self
                .value_as(value, program.vector_at(&Place::whole(parameter)).expect("the program is valid")),
            Argument::Copy(place) => self.load_whole(place),
            Argument::Address(place) => self.address_in(program.variables[parameter].storage.space(), place),
        };
        let arguments =
            Vec::from_iter(arguments.iter().zip(&program.functions[function].parameters).map(pass));
        let (returns, arguments) = (self.return_type(function), arguments.join(" "));
        let name = self.body.compute(format!("OpFunctionCall {returns} helper{function} {arguments}"));
        if let Some((place, of)) = result.zip(self.result_of(function)) {
            self.assign(place, Value { name, of });
        }
    }

    fn atomic(&mut self, operation: atomic::Operation, cell: &Place, Value { name, of }: Value) {
        use atomic::Operation::*;
        let (instruction, operand) = match operation {
            Inc => ("IIncrement".to_owned(), ""),
            Dec => ("IDecrement".to_owned(), ""),
            Add | Sub => (format!("I{operation:?}"), &*name),
            Min | Max => (extreme(of.scalar, operation), &*name),
            _ => (format!("{operation:?}"), &*name),
        };
        let cell = self.address(cell);
        self.body.compute(format!("OpAtomic{instruction} {of} {cell} {DEVICE} uint:{RELAXED} {operand}"));
    }

    /// A broadcast is from the member whose id, of that type, is 0.
    fn collective(
        &mut self,
        scope: &str,
        id_type: Vector,
        function: Collective,
        &Value { ref name, of }: &Value,
    ) -> Value {
        let combining = |operator, kind| {
            let instruction =
                if operator == Operator::Add { "IAdd".to_owned() } else { extreme(of.scalar, operator) };
            format!("OpGroup{instruction} {of} {scope} {kind} {name}")
        };
        let name = self.body.compute(match function {
            Collective::Reduce(operator) => combining(operator, "Reduce"),
            Collective::Inclusive(operator) => combining(operator, "InclusiveScan"),
            Collective::Exclusive(operator) => combining(operator, "ExclusiveScan"),
            _ => format!("OpGroupBroadcast {of} {scope} {name} {}", constant(id_type, &[0])),
        });
        Value { name, of }
    }

    fn sub_group(&mut self, place: &Place, how: SubGroupUse, operand: &Expression) {
        let operand = self.value(operand);
        let mut call = |function| self.collective(SUB_GROUP, Scalar::U32.into(), function, &operand);
        match how {
            SubGroupUse::Broadcast => {
                let first = call(Collective::Broadcast);
                self.assign(place, first);
            }
            SubGroupUse::Scans => {
                let scans =
                    [Collective::Inclusive, Collective::Exclusive].map(|scan| call(scan(Operator::Add)));
                let own = self.apply(Operation::Subtract, scans.into());
                self.assign(place, own);
            }
            SubGroupUse::Reduce(operation) => {
                let part = call(Collective::Reduce(match operation {
                    atomic::Operation::Min => Operator::Min,
                    atomic::Operation::Max => Operator::Max,
                    _ => Operator::Add,
                }));
                let is_first = self.body.compute("OpIEqual bool SubgroupLocalInvocationId uint:0".to_owned());
                let [publish, end] = self.body.split(&is_first);
                self.body.begin(publish);
                self.atomic(operation, place, part);
                self.body.begin(end);
            }
        }
    }

    fn print(&mut self) {
        let bytes = Vec::from_iter(REPORT.bytes().chain([b'\n', 0]).map(|byte| byte.to_string()));
        let (of, bytes) = (format!("uchar[{}]", bytes.len()), bytes.join(","));
        self.globals.insert(format!("report = OpVariable constant*{of} UniformConstant {of}:{bytes}"));
        let text = self.body.compute("OpInBoundsAccessChain constant*uchar report uint:0".to_owned());
        let id = self.value_as(&Expression::Query(Query::GlobalId, 0), Scalar::U32.into());
        self.body.compute(format!("OpExtInst uint std printf {text} {id}"));
    }
}
