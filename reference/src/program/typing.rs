//! The types of places and expressions, and what a compiler would refuse.

use super::{Action, Argument, Expression, Form, Invalid, KERNEL, Place, Program, Space};
use super::{Statement, Step, Storage, Syntax, Violation};
use crate::types::{Scalar, Type, Vector};

/// What is around a statement.
#[derive(Clone, Default)]
struct Scope {
    function: usize,
    may_break: bool,
    may_continue: bool,
    labels: Vec<usize>,
    counters: Vec<usize>,
}

/// Whether each `++` or `--` stands in the condition of an `if`, with a sequence point between it and
/// every other use of its variable.
fn is_sequenced(action: &Action) -> bool {
    fn changed(value: &Expression) -> Vec<usize> {
        let own = if let Expression::Increment(variable, _) = value { Some(*variable) } else { None };
        own.into_iter().chain(value.operands().into_iter().flat_map(changed)).collect()
    }
    fn is_ordered(value: &Expression) -> bool {
        use super::Operation::{Conditional, LogicalAnd, LogicalOr};
        if let Expression::Apply(Conditional | LogicalAnd | LogicalOr, operands) = value {
            return operands.iter().all(is_ordered);
        }
        changed(value).iter().all(|own| value.variables().iter().filter(|other| *other == own).count() == 1)
    }
    match action {
        Action::If(condition, ..) => is_ordered(condition),
        _ => action.expressions().into_iter().all(|value| changed(value).is_empty()),
    }
}

impl Program {
    /// The type of a place, unless its steps do not suit its variable.
    pub fn type_at(&self, Place { variable, steps }: &Place) -> Option<Type> {
        let variable = &self.variables[*variable];
        let steps = match (&variable.storage, &steps[..]) {
            (Storage::Pointer(..), [Step::Index(index), rest @ ..]) if self.is_integer(index) => rest,
            (Storage::Pointer(..), _) => return None,
            _ => steps,
        };
        let mut of = &variable.of;
        for (at, step) in steps.iter().enumerate() {
            of = match (step, of) {
                (Step::Index(index), Type::Array(each, _)) if self.is_integer(index) => each,
                (Step::Member(member), Type::Struct(members) | Type::Union(members)) => {
                    members.get(*member)?
                }
                (Step::Lanes(lanes), Type::Vector(vector)) if vector.width > 1 && at + 1 == steps.len() => {
                    let fits = lanes.iter().all(|&lane| lane < vector.width);
                    return fits.then(|| Type::Vector(vector.scalar.vector(lanes.len())));
                }
                _ => return None,
            };
        }
        Some(of.clone())
    }

    /// The type of a place that holds a scalar or a vector.
    pub fn vector_at(&self, place: &Place) -> Option<Vector> {
        if let Type::Vector(vector) = self.type_at(place)? { Some(vector) } else { None }
    }

    /// The type of an expression, unless it is ill-typed.
    pub fn type_of(&self, value: &Expression) -> Option<Vector> {
        let types = |all: &[Expression]| all.iter().map(|one| self.type_of(one)).collect::<Option<Vec<_>>>();
        match value {
            &Expression::Literal(scalar, _) => Some(scalar.into()),
            Expression::Read(place) => self.vector_at(place),
            Expression::Query(..) => Some(self.size_type.into()),
            Expression::Apply(operation, operands) => Some(operation.signature(&types(operands)?)?.result),
            Expression::Convert(scalar, operand) => Some(scalar.vector(self.type_of(operand)?.width)),
            Expression::Reinterpret(scalar, operand) => {
                let from = self.type_of(operand)?;
                let suits =
                    from.scalar.size() == scalar.size() && !from.scalar.is_float() && !scalar.is_float();
                suits.then(|| scalar.vector(from.width))
            }
            Expression::Compose(of, parts) => {
                let parts = types(parts)?;
                let width: usize = parts.iter().map(|part| part.width).sum();
                let suits =
                    parts.iter().all(|part| part.scalar == of.scalar) && [1, of.width].contains(&width);
                (suits && of.width > 1).then_some(*of)
            }
            &Expression::Increment(variable, _) => {
                let place = Place::whole(variable);
                self.vector_at(&place)
                    .filter(|of| of.width == 1 && !of.scalar.is_float() && self.is_writable(&place))
            }
        }
    }

    fn is_integer(&self, value: &Expression) -> bool {
        self.type_of(value).is_some_and(|of| of.width == 1 && !of.scalar.is_float())
    }

    fn is_writable(&self, place: &Place) -> bool {
        let storage = &self.variables[place.variable].storage;
        let repeats = |lanes: &[usize]| (1..lanes.len()).any(|at| lanes[..at].contains(&lanes[at]));
        !matches!(storage, Storage::Fixed(_) | Storage::Counter | Storage::Argument(_))
            && storage.space() != Space::Constant
            && !matches!(place.steps.last(), Some(Step::Lanes(lanes)) if repeats(lanes))
    }

    /// Whether a value can be assigned: a scalar to any scalar, and a vector to its own type.
    fn converts(from: Option<Vector>, to: Option<Vector>) -> bool {
        from.zip(to).is_some_and(|(from, to)| from == to || (from.width, to.width) == (1, 1))
    }

    /// Whether a pointer can have a place's address. One into a union would break the rules of aliasing.
    pub fn may_point(&self, pointer: usize, place: &Place) -> bool {
        let Storage::Pointer(space, _) = self.variables[pointer].storage else { return false };
        let own = self.variables[place.variable].storage.space();
        let is_in_union = (0..place.steps.len()).any(|count| {
            let outer = Place { variable: place.variable, steps: place.steps[..count].to_vec() };
            matches!(self.type_at(&outer), Some(Type::Union(_)))
        });
        self.type_at(place).as_ref() == Some(&self.variables[pointer].of)
            && (own == space || (space == Space::Generic && own != Space::Constant))
            && (own == Space::Constant || self.is_writable(place))
            && !is_in_union
            && !matches!(place.steps.last(), Some(Step::Lanes(_)))
    }

    /// Whether it is built as OpenCL C 2.0 or later.
    pub fn is_2_0(&self) -> bool {
        self.options.iter().any(|option| option.starts_with("-cl-std"))
    }

    fn can_name(&self, function: usize, variables: &[usize]) -> bool {
        let mut all = variables.iter().map(|&variable| &self.variables[variable]);
        all.all(|variable| variable.owner == function || matches!(variable.storage, Storage::Table(_)))
    }

    /// Refuses what a compiler would, and loops that have no small bound.
    pub(super) fn check(&self) -> Result<(), Invalid> {
        let outside = Invalid { statement: None, violation: Violation::IllFormed };
        if !self.live_variables().into_iter().all(|variable| self.is_declared_well(variable)) {
            return Err(outside);
        }
        for (index, function) in self.live_functions() {
            let suits = |value: &Expression| {
                self.type_of(value).is_some() && self.can_name(index, &value.variables())
            };
            if !function.result.iter().all(suits) {
                return Err(outside);
            }
            self.check_block(&function.body, &Scope { function: index, ..Scope::default() })?;
        }
        Ok(())
    }

    fn is_declared_well(&self, index: usize) -> bool {
        let variable = &self.variables[index];
        let named = variable.storage.variables();
        let fills = |values: &[Expression]| {
            let fields = variable.of.fields();
            let mut pairs = values.iter().zip(&fields);
            values.len() == fields.len()
                && pairs.all(|(value, field)| Self::converts(self.type_of(value), Some(field.vector)))
        };
        self.can_name(variable.owner, &named)
            && named.iter().all(|&earlier| earlier < index)
            && match &variable.storage {
                Storage::Private(values) => fills(values),
                Storage::Fixed(value) => fills(std::slice::from_ref(value)),
                Storage::Pointer(Space::Generic, _) if !self.is_2_0() => false,
                Storage::Pointer(_, Some(place)) => self.may_point(index, place),
                Storage::Argument(_) | Storage::Local | Storage::Buffer(_) => variable.owner == KERNEL,
                _ => true,
            }
    }

    fn check_block(&self, block: &[Statement], scope: &Scope) -> Result<(), Invalid> {
        for Statement { id, action } in block {
            if !self.can_name(scope.function, &action.variables()) || !self.is_well_formed(action, scope) {
                return Err(Invalid { statement: Some(*id), violation: Violation::IllFormed });
            }
            let mut inner = scope.clone();
            match action {
                Action::Switch(..) => inner.may_break = true,
                Action::Labelled(_) => inner.labels.push(*id),
                Action::Loop(own) => {
                    inner.counters.push(own.counter);
                    inner.may_break |= own.form != Form::Goto;
                    inner.may_continue |= own.form != Form::Goto;
                }
                _ => {}
            }
            action.blocks().into_iter().try_for_each(|block| self.check_block(block, &inner))?;
        }
        Ok(())
    }

    fn is_well_formed(&self, action: &Action, scope: &Scope) -> bool {
        let stores = |place: &Place, of| self.is_writable(place) && Self::converts(of, self.vector_at(place));
        let result_of =
            |function: usize| self.functions[function].result.as_ref().map(|value| self.type_of(value));
        let is_word =
            |of: Option<Vector>| [Scalar::I32, Scalar::U32].map(|word| Some(word.into())).contains(&of);
        let is_cell = |place: &Place, operand| {
            matches!(self.variables[place.variable].storage.space(), Space::Local | Space::Global)
                && !matches!(place.steps.last(), Some(Step::Lanes(_)))
                && is_word(self.vector_at(place))
                && self.vector_at(place) == self.type_of(operand)
        };
        match action {
            _ if !is_sequenced(action) => false,
            Action::WorkGroup(..) | Action::SubGroup(..) if !self.is_2_0() => false,
            Action::Assign(place, None, value) => stores(place, self.type_of(value)),
            Action::Assign(place, Some(operation), value) => {
                let is_operator = matches!(operation.syntax(), Syntax::Infix(3..=5 | 8..));
                is_operator
                    && stores(
                        place,
                        self.type_of(&operation.of([Expression::Read(place.clone()), value.clone()])),
                    )
            }
            Action::Copy(to, from) => {
                let of = self.type_at(to);
                self.is_writable(to)
                    && matches!(of, Some(Type::Struct(_) | Type::Union(_)))
                    && of == self.type_at(from)
            }
            Action::Point(pointer, place) => self.may_point(*pointer, place),
            Action::If(value, ..) | Action::Switch(value, _) => self.is_integer(value),
            Action::Loop(own) => {
                let counter = self.vector_at(&Place::whole(own.counter));
                self.variables[own.counter].storage == Storage::Counter
                    && !scope.counters.contains(&own.counter)
                    && self.is_integer(&own.condition())
                    && counter.is_some_and(|counter| self.is_bounded(own, counter.scalar))
            }
            Action::Goto(label) => scope.labels.contains(label),
            Action::Break => scope.may_break,
            Action::Continue => scope.may_continue,
            Action::Return(None) => result_of(scope.function).is_none(),
            Action::Return(Some(value)) => {
                Self::converts(self.type_of(value), result_of(scope.function).flatten())
            }
            Action::Call { result, function, arguments } => {
                let parameters = &self.functions[*function].parameters;
                *function > scope.function
                    && result.iter().all(|place| stores(place, result_of(*function).flatten()))
                    && arguments.len() == parameters.len()
                    && arguments
                        .iter()
                        .zip(parameters)
                        .all(|(argument, &parameter)| self.may_pass(argument, parameter))
            }
            Action::Atomic(_, place, operand)
            | Action::SubGroup(place, super::SubGroupUse::Reduce(_), operand) => is_cell(place, operand),
            Action::WorkGroup(place, _, operand) | Action::SubGroup(place, _, operand) => {
                let of = self.type_of(operand);
                of.is_some_and(|of| of.width == 1 && of.scalar.size() >= 4 && !of.scalar.is_float())
                    && stores(place, of)
            }
            Action::Labelled(_) | Action::Barrier(_) | Action::Print | Action::Spin => true,
        }
    }

    fn may_pass(&self, argument: &Argument, parameter: usize) -> bool {
        let whole = Place::whole(parameter);
        match argument {
            Argument::Value(value) => Self::converts(self.type_of(value), self.vector_at(&whole)),
            Argument::Copy(place) => {
                let of = self.type_at(place);
                matches!(of, Some(Type::Struct(_) | Type::Union(_))) && of == self.type_at(&whole)
            }
            Argument::Address(place) => self.may_point(parameter, place),
        }
    }

    /// The value converted to a type in a way that is defined for every integer, though not for every float.
    pub fn converted(&self, value: Expression, to: Scalar) -> Expression {
        let Some(Vector { scalar: from, .. }) = self.type_of(&value) else { return value };
        let fits = |whole: i128| to.holds(whole);
        match value {
            _ if from == to => value,
            Expression::Literal(_, bits) if !from.is_float() && !to.is_float() => {
                Expression::Literal(to, to.wrap(from.integer(bits)))
            }
            _ if from.is_float() || !to.is_signed() || (fits(from.least()) && fits(from.greatest())) => {
                Expression::Convert(to, Box::new(value))
            }
            _ if from.size() == to.size() => Expression::Reinterpret(to, Box::new(value)),
            _ => Expression::Reinterpret(to, Box::new(self.converted(value, to.unsigned()))),
        }
    }
}
