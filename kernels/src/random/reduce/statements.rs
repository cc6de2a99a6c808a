//! Dropping statements, and putting a statement's body in its place.

use super::Reduction;
use clproof_reference::program::*;

/// Whether a statement does nothing but hold blocks, all of which are empty.
fn is_hollow(program: &Program, action: &Action) -> bool {
    let is_idle = |block: &Block| {
        block.iter().all(|own| own.action == Action::Break && matches!(action, Action::Switch(..)))
    };
    match action {
        Action::Call { function, result: None, .. } => program.functions[*function].body.is_empty(),
        _ => !action.blocks().is_empty() && action.blocks().into_iter().all(is_idle),
    }
}

/// Drops a statement, and each around it that this leaves hollow.
fn drop_with_shell(program: &mut Program, id: usize) {
    let hollow = |program: &Program| {
        let mut ids = Vec::new();
        program.each_statement(&mut |own| ids.extend(is_hollow(program, &own.action).then_some(own.id)));
        ids
    };
    let before = hollow(program);
    program.replace(id, Vec::new());
    while let Some(shell) = hollow(program).into_iter().find(|shell| !before.contains(shell)) {
        program.replace(shell, Vec::new());
    }
}

/// Makes the only call of a function into its body.
fn inline(program: &mut Program, id: usize) {
    let Some(Action::Call { result, function, arguments }) =
        program.statement(id).map(|own| own.action.clone())
    else {
        return;
    };
    let has_call = |own: &Function| {
        let mut found = false;
        each_statement(&own.body, &mut |statement| found |= statement.id == id);
        found
    };
    let Some(caller) = program.functions.iter().position(has_call) else { return };
    let Function { parameters, mut body, result: last, .. } = program.functions[function].clone();
    let mut last_id = 0;
    program
        .functions
        .iter()
        .for_each(|own| each_statement(&own.body, &mut |statement| last_id = last_id.max(statement.id)));
    let mut fresh = (last_id + 1..).map(|id| move |action| Statement { id, action });
    let mut make = |action| fresh.next().expect("numbers do not end")(action);
    program.variables.iter_mut().filter(|own| own.owner == function).for_each(|own| own.owner = caller);
    let mut statements = Vec::new();
    for (parameter, argument) in parameters.into_iter().zip(arguments) {
        let Variable { of, storage, .. } = &mut program.variables[parameter];
        let zeros =
            Storage::Private(of.fields().iter().map(|field| Expression::filled(field.vector, 0)).collect());
        let (own, action) = match argument {
            Argument::Value(value) => (zeros, Action::Assign(Place::whole(parameter), None, value)),
            Argument::Copy(place) => (zeros, Action::Copy(Place::whole(parameter), place)),
            Argument::Address(place) => {
                (Storage::Pointer(storage.space(), Some(place.clone())), Action::Point(parameter, place))
            }
        };
        *storage = own;
        statements.push(make(action));
    }
    each_statement_mut(&mut body, &mut |own| {
        if let Action::Return(_) = own.action {
            own.action = Action::Goto(id);
        }
    });
    statements.push(Statement { id, action: Action::Labelled(body) });
    statements.extend(result.zip(last).map(|(place, value)| make(Action::Assign(place, None, value))));
    program.replace(id, statements);
}

/// What may stand in a statement's place, the most promising first.
fn simpler(Statement { id, action }: &Statement) -> Vec<Block> {
    let with = |action| vec![Statement { id: *id, action }];
    let unbroken =
        |block: &Block| block.iter().filter(|own| own.action != Action::Break).cloned().collect::<Block>();
    let mut blocks: Vec<_> =
        action.blocks().into_iter().map(unbroken).filter(|block| !block.is_empty()).collect();
    match action {
        Action::If(condition, then, otherwise) if then.is_empty() && !otherwise.is_empty() => {
            blocks.push(with(Action::If(
                Operation::Not.of([condition.clone()]),
                otherwise.clone(),
                Vec::new(),
            )));
        }
        Action::Switch(value, arms) => {
            let is_case =
                |case: &Option<i64>| Operation::Equal.of([value.clone(), Expression::int(case.unwrap_or(0))]);
            let full = arms.iter().filter(|(_, block)| !unbroken(block).is_empty());
            blocks.extend(
                full.map(|(case, block)| with(Action::If(is_case(case), unbroken(block), Vec::new()))),
            );
            let without =
                |at| arms.iter().enumerate().filter(move |(own, _)| *own != at).map(|(_, arm)| arm.clone());
            blocks
                .extend((0..arms.len()).map(|at| with(Action::Switch(value.clone(), without(at).collect()))));
        }
        Action::Loop(own) => {
            let plainer = [Loop { guard: None, ..*own.clone() }, Loop { form: Form::For, ..*own.clone() }];
            blocks.extend(plainer.map(|own| with(Action::Loop(Box::new(own)))));
        }
        Action::Call { result: Some(_), function, arguments } => {
            blocks.push(with(Action::Call {
                result: None,
                function: *function,
                arguments: arguments.clone(),
            }));
        }
        Action::WorkGroup(place, _, value) | Action::SubGroup(place, _, value) => {
            blocks.push(with(Action::Assign(place.clone(), None, value.clone())));
            blocks.push(with(Action::Barrier(Fence::Local)));
        }
        Action::Atomic(_, place, value) => {
            blocks.push(with(Action::Assign(place.clone(), None, value.clone())))
        }
        Action::Barrier(Fence::Both | Fence::Global) => blocks.push(with(Action::Barrier(Fence::Local))),
        _ => {}
    }
    blocks
}

impl Reduction<'_> {
    /// A driver may hang on any program that has an endless loop, and each such try costs a time-out.
    pub(super) fn drop_spins(&mut self) {
        let spins = self.ids(|action| *action == Action::Spin);
        self.keeps(|program| spins.into_iter().for_each(|id| program.replace(id, Vec::new())));
    }

    pub(super) fn ids(&self, wanted: impl Fn(&Action) -> bool) -> Vec<usize> {
        let mut ids = Vec::new();
        self.program.each_statement(&mut |own| ids.extend(wanted(&own.action).then_some(own.id)));
        ids
    }

    /// Drops sets of innermost statements, each of which the failure is at first taken to need with
    /// the probability `prior`. A set is as large as gains most on average, and a set that the failure
    /// turns out to need makes its members likelier. This is Wang et al.'s probabilistic delta debugging.
    pub(super) fn drop_statements(&mut self, prior: f64) -> bool {
        let is_innermost = |action: &Action| action.blocks().into_iter().all(Vec::is_empty);
        // Later statements first: they are the users of earlier ones.
        let mut chances: Vec<_> = self.ids(is_innermost).into_iter().rev().map(|id| (id, prior)).collect();
        let mut has_dropped = false;
        while !self.is_over() {
            chances.retain(|&(id, chance)| chance < 1.0 - 1e-9 && self.program.statement(id).is_some());
            chances.sort_by(|one, other| one.1.total_cmp(&other.1));
            let (mut edited, mut buffers, mut chosen, mut spare) =
                (self.program.clone(), None, Vec::new(), 1.0);
            for (at, &(id, chance)) in chances.iter().enumerate() {
                let count = chosen.len() as f64;
                if (count + 1.0) * (1.0 - chance) < count {
                    break;
                }
                let mut without = edited.clone();
                drop_with_shell(&mut without, id);
                if let Ok(results) = without.run() {
                    (edited, buffers, spare) = (without, Some(results), spare * (1.0 - chance));
                    chosen.push(at);
                }
            }
            let Some(buffers) = buffers else { break };
            if self.keeps_valid(edited, &buffers) {
                has_dropped = true;
            } else {
                chosen.into_iter().for_each(|at| chances[at].1 /= 1.0 - spare);
            }
        }
        has_dropped
    }

    pub(super) fn unwrap_statements(&mut self) -> bool {
        let mut has_changed = false;
        for id in self.ids(|_| true) {
            let Some(statement) = self.program.statement(id) else { continue };
            has_changed |=
                simpler(statement).into_iter().any(|block| self.keeps(|program| program.replace(id, block)))
                    || self.keeps(|program| inline(program, id));
        }
        has_changed
    }
}
