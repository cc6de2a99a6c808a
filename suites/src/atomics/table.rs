//! The atomic functions of OpenCL C 1.x and of C11, as parts of `atomic_operations.cl`.

use crate::support::kernel_test::{MemoryOrdering, Part, Reach};
use clproof_harness::{Capabilities, Check, Need};
use clproof_reference::execution::atomic::Operation::{self, *};
use clproof_reference::types::Scalar;

/// What a call does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// The operation, whose result is kept. A store has none.
    Returning(Operation),
    /// The operation with this literal operand.
    Literal(Operation, i64),
    /// The operation, whose result is not used.
    Discarding(Operation),
    CompareExchange {
        weak: bool,
    },
}

impl Action {
    /// Whether an exchange takes every second round. Without it the cell would soon stop changing,
    /// or nothing would read it, and a race would not show.
    pub fn alternates(self) -> bool {
        matches!(self, Self::Returning(Min | Max | And | Or | Load | Store))
    }

    pub fn operation(self) -> Option<Operation> {
        match self {
            Self::Returning(operation) | Self::Literal(operation, _) | Self::Discarding(operation) => {
                Some(operation)
            }
            Self::CompareExchange { .. } => None,
        }
    }

    /// Whether it computes the new value from the old one, and does not only move values.
    pub fn computes(self) -> bool {
        !matches!(self.operation(), None | Some(Load | Store | Exchange))
    }
}

/// What the host knows of a part.
#[derive(Debug, Clone, Copy)]
pub struct Call {
    pub action: Action,
    pub local: bool,
    pub reach: Reach,
}

// covers: atom_* atomic_*
/// Each function of 1.x after its prefix, and whether the base or the extended extension has it.
const LEGACY: [(&str, &str, Action); 11] = [
    ("add", "base", Action::Returning(Add)),
    ("sub", "base", Action::Returning(Sub)),
    ("xchg", "base", Action::Returning(Exchange)),
    ("inc", "base", Action::Returning(Inc)),
    ("dec", "base", Action::Returning(Dec)),
    ("cmpxchg", "base", Action::CompareExchange { weak: false }),
    ("min", "extended", Action::Returning(Min)),
    ("max", "extended", Action::Returning(Max)),
    ("and", "extended", Action::Returning(And)),
    ("or", "extended", Action::Returning(Or)),
    ("xor", "extended", Action::Returning(Xor)),
];

/// Each function of C11 that has an order, and the orders that it may not be given.
const C11: [(&str, Action, &[&str]); 12] = [
    ("atomic_load", Action::Returning(Load), &["release", "acq_rel"]),
    ("atomic_store", Action::Returning(Store), &["acquire", "acq_rel"]),
    ("atomic_exchange", Action::Returning(Exchange), &[]),
    ("atomic_compare_exchange_strong", Action::CompareExchange { weak: false }, &[]),
    ("atomic_compare_exchange_weak", Action::CompareExchange { weak: true }, &[]),
    ("atomic_fetch_add", Action::Returning(Add), &[]),
    ("atomic_fetch_sub", Action::Returning(Sub), &[]),
    ("atomic_fetch_or", Action::Returning(Or), &[]),
    ("atomic_fetch_xor", Action::Returning(Xor), &[]),
    ("atomic_fetch_and", Action::Returning(And), &[]),
    ("atomic_fetch_min", Action::Returning(Min), &[]),
    ("atomic_fetch_max", Action::Returning(Max), &[]),
];

/// The functions with the prefix `atomic`, or those with `atom` that the device's extensions have.
pub fn legacy(device: &Capabilities, prefix: &str, scalar: Scalar) -> Check<Vec<Part<Call>>> {
    let mut parts = Vec::new();
    for space in ["global", "local"] {
        let cell = format!("in_{space}");
        for (name, level, action) in LEGACY {
            let extension = match scalar.size() {
                8 => format!("cl_khr_int64_{level}_atomics"),
                _ => format!("cl_khr_{space}_int32_{level}_atomics"),
            };
            if prefix == "atom" && !device.has(Need::named(Need::Extension, &extension))?
                || scalar.is_float() && name != "xchg"
            {
                continue;
            }
            let function = format!("{prefix}_{name}");
            let call = |operand: &str| match action {
                Action::Returning(Inc | Dec) => format!("{function}({cell})"),
                Action::CompareExchange { .. } => format!("{function}({cell}, guess, {operand})"),
                _ => format!("{function}({cell}, {operand})"),
            };
            let exchange = format!("{prefix}_xchg({cell}, operand)");
            let model = Call { action, local: space == "local", reach: Reach::Device };
            parts.extend(uses(model, call, &exchange, true));
        }
    }
    Ok(parts)
}

/// The C11 functions in each address space. Unless `every_form`, each function and space has the
/// implicit form and three others, which start at `turn` and so differ from type to type.
pub fn c11(
    device: &Capabilities,
    name: &str,
    scalar: Scalar,
    every_form: bool,
    turn: usize,
) -> Check<Vec<Part<Call>>> {
    c11_where(device, name, every_form, turn, |action, _| !scalar.is_float() || !action.computes())
}

/// The functions that `cl_ext_float_atomics` adds for a type, given the bits of its capabilities.
pub fn floating(
    device: &Capabilities,
    scalar: Scalar,
    bits: u64,
    every_form: bool,
) -> Check<Vec<Part<Call>>> {
    let has = |bit: u32, is_local: bool| bits >> (bit + if is_local { 16 } else { 0 }) & 1 != 0;
    let is_half = scalar == Scalar::F16;
    let mut parts =
        c11_where(device, scalar.name(), every_form, scalar.size(), |action, is_local| match action {
            Action::Returning(Load | Store | Exchange) => is_half && has(0, is_local),
            Action::Returning(Add | Sub) => has(1, is_local),
            Action::Returning(Min | Max) => has(2, is_local),
            _ => false,
        })?;
    // A part that alternates has an exchange, which `half` may lack.
    parts.retain(|part| !is_half || !part.model.action.alternates() || has(0, false) && has(0, true));
    Ok(parts)
}

/// The calls for which `exists` holds, given whether they are on local memory. A generic pointer needs both spaces.
fn c11_where(
    device: &Capabilities,
    name: &str,
    every_form: bool,
    mut turn: usize,
    exists: impl Fn(Action, bool) -> bool,
) -> Check<Vec<Part<Call>>> {
    let mut pointers = vec![("global ", "global"), ("local ", "local")];
    if device.has(Need::Feature("__opencl_c_generic_address_space"))? {
        pointers.extend([("", "global"), ("", "local")]);
    }
    let mut parts = Vec::new();
    for &(qualifier, space) in &pointers {
        let (cell, local) = (format!("({qualifier}atomic_{name} *)in_{space}"), space == "local");
        let init = Call { action: Action::Discarding(Store), local, reach: Reach::Item };
        let exists = |action| exists(action, local) && (!qualifier.is_empty() || exists(action, !local));
        parts.extend(exists(init.action).then(|| Part::new(format!("atomic_init({cell}, operand)"), init)));
        for (function, action, invalid) in C11.into_iter().filter(|&(_, action, _)| exists(action)) {
            let mut forms = MemoryOrdering::claimed(device, invalid)?;
            if !every_form {
                let others = if qualifier.is_empty() { 1 } else { 3 };
                // A step of 7 shares no factor with any number of forms, and moves both order and scope.
                let chosen: Vec<_> = (turn..turn + others).map(|turn| turn * 7 % forms.len()).collect();
                forms = (0..forms.len())
                    .filter(|at| *at == 0 || chosen.contains(at))
                    .map(|at| forms[at])
                    .collect();
                turn += others;
            }
            for (at, form) in forms.into_iter().enumerate() {
                let exchange = MemoryOrdering { order: Some("relaxed"), ..form }
                    .call("atomic_exchange", &format!("{cell}, operand"));
                let model = Call { action, local, reach: form.reach() };
                if let Action::CompareExchange { .. } = action {
                    parts.push(compare_exchange(function, form, &cell, "private_expected", model));
                    continue;
                }
                let call = |operand: &str| match action {
                    Action::Returning(Load) => form.call(function, &cell),
                    _ => form.call(function, &format!("{cell}, {operand}")),
                };
                parts.extend(uses(model, call, &exchange, at == 0 && !qualifier.is_empty()));
            }
        }
    }
    Ok(parts)
}

/// Compare-and-exchange with the expected value in global or local memory. Unless `every_form`,
/// each pair of address spaces has either the strong function or the weak one.
pub fn expected_in_memory(scalar: Scalar, every_form: bool) -> Vec<Part<Call>> {
    let form = MemoryOrdering::explicit("relaxed", "work_group");
    let functions = C11.into_iter().filter(|(_, action, _)| matches!(action, Action::CompareExchange { .. }));
    let mut parts = Vec::new();
    for ((function, action, _), same_space) in functions.zip([true, false]) {
        for (space, other) in
            [("global", "global"), ("global", "local"), ("local", "global"), ("local", "local")]
        {
            if every_form || same_space == (space == other) {
                let cell = format!("({space} atomic_{scalar} *)in_{space}");
                let model = Call { action, local: space == "local", reach: form.reach() };
                parts.push(compare_exchange(function, form, &cell, &format!("{other}_expected[0]"), model));
            }
        }
    }
    parts
}

fn compare_exchange(
    function: &str,
    form: MemoryOrdering,
    cell: &str,
    expected: &str,
    model: Call,
) -> Part<Call> {
    let label = form.call(function, &format!("{cell}, &{expected}, operand"));
    Part { text: format!("ATTEMPT({expected}, {label})"), label, model }
}

/// A call with a loaded operand, and if `varied` with literal ones and with its result unused.
fn uses(model: Call, call: impl Fn(&str) -> String, exchange: &str, varied: bool) -> Vec<Part<Call>> {
    let label = call("operand");
    let statement = match model.action {
        Action::Returning(Store) => label.clone(),
        Action::CompareExchange { .. } => format!("old = {label}; swapped = old == guess"),
        _ => format!("old = {label}"),
    };
    let text = if model.action.alternates() {
        format!("if (round & 1) old = {exchange}; else {statement}")
    } else {
        statement
    };
    let mut parts = vec![Part { label, text, model }];
    let Action::Returning(operation @ (Add | Sub | Inc | Dec | Min | Max | And | Or | Xor)) = model.action
    else {
        return parts;
    };
    if varied {
        parts.push(Part::new(
            format!("(void){}", call("operand")),
            Call { action: Action::Discarding(operation), ..model },
        ));
        for literal in [1, -1].into_iter().filter(|_| !matches!(operation, Inc | Dec)) {
            let label = call(&format!("(T){literal}"));
            parts.push(Part {
                text: format!("old = {label}"),
                label,
                model: Call { action: Action::Literal(operation, literal), ..model },
            });
        }
    }
    parts
}
