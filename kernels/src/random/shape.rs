//! What a reduced program is made of, in words. Known defects are matched against these, and finds grouped by them.

use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Type, Vector};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Shape {
    control: BTreeSet<&'static str>,
    data: BTreeSet<&'static str>,
}

/// Shape that many reduced programs have only to get a value to where the defect is.
const INCIDENTAL: [&str; 17] = [
    "if",
    "loop",
    "guarded loop",
    "break",
    "call",
    "pointer",
    "local memory",
    "narrow integer",
    "attribute",
    "?:",
    "&&",
    "||",
    "-",
    "~",
    "%",
    "++",
    ">>",
];

impl Shape {
    /// The words that most likely have to do with a failure.
    pub fn suspects(&self) -> Vec<&'static str> {
        let all = || self.control.iter().chain(&self.data).copied();
        let telling: Vec<_> =
            all().filter(|word| !INCIDENTAL.contains(word) && !word.starts_with("-cl")).collect();
        let words = if telling.is_empty() { all().collect() } else { telling };
        if words.is_empty() { vec!["plain arithmetic"] } else { words }
    }

    /// Such as `control [barrier in a loop, if]`. The words are in alphabetical order.
    pub fn control(&self) -> String {
        format!("control [{}]", Vec::from_iter(self.control.iter().copied()).join(", "))
    }

    /// Such as `data [local memory, vector]`.
    pub fn data(&self) -> String {
        format!("data [{}]", Vec::from_iter(self.data.iter().copied()).join(", "))
    }
}

pub fn shape(program: &Program) -> Shape {
    let mut words = Shape::default();
    for (_, function) in program.live_functions() {
        words.block(program, &function.body);
        function.result.iter().for_each(|value| words.expression(value));
    }
    for Variable { of, storage, .. } in
        program.live_variables().into_iter().map(|own| &program.variables[own])
    {
        words.data.extend(match storage {
            Storage::Pointer(Space::Generic, _) => Some("generic pointer"),
            Storage::Pointer(..) => Some("pointer"),
            Storage::Local => Some("local memory"),
            Storage::Table(_) => Some("constant memory"),
            Storage::Private(_) if matches!(of, Type::Array(..)) => Some("private array"),
            _ => None,
        });
        if !matches!(storage, Storage::Fixed(_)) {
            words.of_type(of);
            storage.expressions().into_iter().for_each(|value| words.expression(value));
        }
    }
    words.data.extend(program.options.iter().filter(|option| !option.starts_with("-cl-std")));
    words.data.extend(program.attribute.map(|_| "attribute"));
    words
}

impl Shape {
    fn block(&mut self, program: &Program, block: &[Statement]) {
        for Statement { action, .. } in block {
            let synchronises = action.blocks().into_iter().any(|inner| program.synchronises(inner));
            self.control.extend(match action {
                Action::If(..) | Action::Switch(..) if synchronises => Some("barrier in a branch"),
                Action::Loop(_) if synchronises => Some("barrier in a loop"),
                Action::If(..) => Some("if"),
                Action::Switch(..) => Some("switch"),
                Action::Loop(_) => Some("loop"),
                Action::Goto(_) => Some("goto"),
                Action::Break => Some("break"),
                Action::Continue => Some("continue"),
                Action::Return(_) => Some("return"),
                Action::Call { .. } => Some("call"),
                Action::Barrier(_) => Some("barrier"),
                Action::WorkGroup(..) => Some("work-group function"),
                Action::SubGroup(..) => Some("sub-group function"),
                Action::Print => Some("printf"),
                Action::Spin => Some("spin"),
                _ => None,
            });
            match action {
                Action::Atomic(..) => self.data.extend(["atomic"]),
                Action::Assign(_, Some(operation), _) => self.operation(*operation),
                // Its header has operators in any case.
                Action::Loop(own) => self.control.extend(own.guard.as_ref().map(|_| "guarded loop")),
                _ => {}
            }
            let is_loop = |own: &Statement| matches!(own.action, Action::Loop(_));
            if let Action::Loop(own) = action {
                each_statement(&own.body, &mut |inner| {
                    let is_counted = matches!(&inner.action, Action::If(condition, ..) if condition.variables().contains(&own.counter));
                    self.control.extend((synchronises && is_counted).then_some("if on the counter"));
                    self.control.extend(is_loop(inner).then_some("loop in a loop"));
                });
            }
            let is_swizzle =
                |place: &&Place| matches!(place.steps.last(), Some(Step::Lanes(lanes)) if lanes.len() > 1);
            self.data.extend(action.places().iter().any(is_swizzle).then_some("swizzled store"));
            if !matches!(action, Action::Loop(_)) {
                action.expressions().into_iter().for_each(|value| self.expression(value));
            }
            action.blocks().into_iter().for_each(|inner| self.block(program, inner));
        }
    }

    fn expression(&mut self, value: &Expression) {
        value.each(&mut |part| match part {
            Expression::Apply(operation, _) => self.operation(*operation),
            Expression::Compose(of, _) => self.of_type(&Type::Vector(*of)),
            Expression::Convert(scalar, _) => self.of_type(&Type::Vector((*scalar).into())),
            Expression::Increment(..) => self.data.extend(["++"]),
            _ => {}
        });
    }

    /// Sums, products, masks and comparisons are in every index and condition, and tell nothing apart.
    fn operation(&mut self, operation: Operation) {
        use Operation::*;
        if !operation.is_comparison()
            && !matches!(operation, Add | Subtract | Multiply | And | Or | Xor | Not)
        {
            self.data.insert(operation.name());
        }
    }

    fn of_type(&mut self, of: &Type) {
        match of {
            Type::Vector(Vector { scalar, width }) => {
                self.data.extend((*width > 1).then_some(if *width == 3 {
                    "vector of three"
                } else {
                    "vector"
                }));
                self.data.extend(match scalar {
                    Scalar::F32 | Scalar::F64 => Some(scalar.name()),
                    _ => (scalar.size() < 4).then_some("narrow integer"),
                });
            }
            Type::Array(each, _) => self.of_type(each),
            Type::Union(_) => self.data.extend(["union"]),
            Type::Struct(_) | Type::Packed(_) => {
                self.data.insert("struct");
                // Padding is where layouts go wrong.
                self.data.extend(
                    of.fields().iter().any(|field| field.vector.width == 3).then_some("vector of three"),
                );
            }
        }
    }
}
