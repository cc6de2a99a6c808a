//! A tree as the [assembly](crate::spirv) of a SPIR-V module.
//!
//! The module is what an optimising front end would make: a scalar, a vector or a pointer whose address is never
//! taken is a value with phis, and only the other variables are in memory.

mod blocks;
mod expressions;
mod places;
mod statements;

use super::Listing;
use super::print::{NO_INLINE, STATIC_INLINE};
use crate::spirv::types::Structs;
use crate::spirv::{Target, assemble};
use blocks::Body;
use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Type, Vector};
use statements::Exits;
use std::collections::BTreeSet;

/// The module of a program, with the kernel's name and parameters that its listing has.
pub fn module(program: &Program, listing: &Listing, target: Target) -> Vec<u8> {
    assemble(&assembly(program, listing, target), target)
}

fn assembly(program: &Program, listing: &Listing, target: Target) -> String {
    let mut writer = Writer {
        program,
        target,
        structs: Structs::default(),
        globals: BTreeSet::new(),
        in_memory: in_memory(program),
        body: Body::default(),
        exits: Exits::default(),
    };
    let parameters: Vec<_> = listing.parameters.iter().map(|&(variable, _)| variable).collect();
    // A function calls only later ones, and must be defined before its first call.
    let functions = program.live_functions().into_iter().rev().map(|(index, function)| match index {
        KERNEL => writer.function(index, &format!("kernel {}", listing.kernel), &parameters, ""),
        _ => {
            let head = format!("function {} helper{index}", writer.return_type(index));
            writer.function(index, &head, &function.parameters, control(function.qualifiers))
        }
    });
    let functions = String::from_iter(functions);
    let version = if program.is_2_0() { 200_000 } else { 102_000 };
    let globals = Vec::from_iter(writer.globals).join("\n");
    let mode = execution_mode(program).map(|mode| format!("OpExecutionMode {} {mode}", listing.kernel));
    format!(
        "OpSource OpenCL_C {version}\n{}{globals}\n{functions}{}",
        writer.structs.text,
        mode.unwrap_or_default()
    )
}

/// The variables that are no pointers, and that are shared, are aggregates or have their address taken.
fn in_memory(program: &Program) -> BTreeSet<usize> {
    let live = program.live_variables();
    let mut variables = BTreeSet::new();
    for &index in &live {
        match &program.variables[index] {
            Variable { storage: Storage::Pointer(_, place), .. } => {
                variables.extend(place.iter().map(|place| place.variable))
            }
            Variable { storage: Storage::Local, .. } => variables.extend([index]),
            Variable { of, .. } => variables.extend((!matches!(of, Type::Vector(_))).then_some(index)),
        }
    }
    program.each_statement(&mut |statement| match &statement.action {
        Action::Point(_, place) => variables.extend([place.variable]),
        Action::Call { arguments, .. } => variables.extend(arguments.iter().filter_map(|own| match own {
            Argument::Address(place) => Some(place.variable),
            _ => None,
        })),
        _ => {}
    });
    variables.retain(|&index| !is_pointer(&program.variables[index]));
    variables
}

/// Whether the variable's name stands for the address of the first of some elements.
fn is_pointer(variable: &Variable) -> bool {
    matches!(variable.storage, Storage::Pointer(..) | Storage::Buffer(_))
}

fn control(qualifiers: &str) -> &'static str {
    match qualifiers {
        NO_INLINE => "DontInline",
        STATIC_INLINE => "Inline",
        _ => "",
    }
}

fn execution_mode(program: &Program) -> Option<String> {
    let [x, y, z] = program.range.local_size();
    Some(match program.attribute? {
        Attribute::RequiredSize => format!("LocalSize {x} {y} {z}"),
        Attribute::SizeHint => format!("LocalSizeHint {x} {y} {z}"),
        // SPIR-V, Execution Mode: 0 to 3 are the integers by size, and 4 to 6 the floats.
        Attribute::VectorHint(Vector { scalar, width }) => {
            let code = scalar.size().ilog2() + if scalar.is_float() { 3 } else { 0 };
            format!("VecTypeHint {:#x}", (width as u32) << 16 | code)
        }
    })
}

/// A constant that repeats its components until it is full.
fn constant(of: Vector, components: &[u64]) -> String {
    let components = components.iter().map(|bits| format!("{:#x}", bits & of.scalar.mask()));
    format!("{of}:{}", Vec::from_iter(components).join(","))
}

struct Writer<'a> {
    program: &'a Program,
    target: Target,
    structs: Structs,
    /// The declarations of the module's variables.
    globals: BTreeSet<String>,
    /// The name of each of these is `variable` and its index, which is its address.
    in_memory: BTreeSet<usize>,
    /// Of the function that is being written.
    body: Body,
    exits: Exits,
}

impl Writer<'_> {
    fn result_of(&self, function: usize) -> Option<Vector> {
        self.program.functions[function].result.as_ref().map(|value| self.type_of(value))
    }

    fn return_type(&self, function: usize) -> String {
        self.result_of(function).map_or("void".to_owned(), |of| of.to_string())
    }

    fn type_of(&self, value: &Expression) -> Vector {
        self.program.type_of(value).expect("the program is valid")
    }

    /// The type that a variable has as a value.
    fn value_type(&mut self, index: usize) -> String {
        match &self.program.variables[index] {
            Variable { storage: Storage::Buffer(_), of: Type::Array(each, _), .. } => {
                self.pointer_type(Space::Global, each)
            }
            Variable { storage: Storage::Pointer(space, _), of, .. } => self.pointer_type(*space, of),
            Variable { of, .. } => self.structs.name(of),
        }
    }

    fn function(&mut self, index: usize, head: &str, parameters: &[usize], control: &str) -> String {
        let (program, function) = (self.program, &self.program.functions[index]);
        (self.body, self.exits) = (Body::new(), Exits::returning(self.result_of(index)));
        let list = parameters.iter().map(|&own| format!(" {} given{own}", self.value_type(own)));
        let list = String::from_iter(list);
        parameters.iter().for_each(|&own| self.declare(own, format!("given{own}")));
        for own in program.live_variables() {
            if program.variables[own].owner == index && !parameters.contains(&own) {
                let first = self.first_value(own);
                first.into_iter().for_each(|value| self.declare(own, value));
            }
        }
        self.block(&function.body);
        if self.body.is_reached() {
            self.leave(function.result.as_ref());
        }
        format!("{head}{list} {control}\n{}\nend\n", self.body.text())
    }

    /// What a private variable starts with. Any other is declared where it is used.
    fn first_value(&mut self, index: usize) -> Option<String> {
        let Variable { of, storage, .. } = &self.program.variables[index];
        Some(match storage {
            Storage::Private(values) => self.filled(of, &mut values.iter()),
            Storage::Fixed(value) => self.filled(of, &mut [value].into_iter()),
            Storage::Counter => self.filled(of, &mut [&Expression::whole(Scalar::U32, 0)].into_iter()),
            Storage::Pointer(space, place) => self.address_in(*space, place.as_ref()?),
            _ => return None,
        })
    }

    fn filled(&mut self, of: &Type, values: &mut dyn Iterator<Item = &Expression>) -> String {
        let members: Vec<_> = match of {
            &Type::Vector(of) => return self.value_as(values.next().expect("each field has a value"), of),
            Type::Union(members) => return self.filled(&members[0], values),
            Type::Array(each, count) => (0..*count).map(|_| self.filled(each, values)).collect(),
            Type::Struct(members) | Type::Packed(members) => {
                members.iter().map(|member| self.filled(member, values)).collect()
            }
        };
        let of = self.structs.name(of);
        self.body.compute(format!("OpCompositeConstruct {of} {}", members.join(" ")))
    }

    fn declare(&mut self, index: usize, value: String) {
        let of = self.value_type(index);
        if self.in_memory.contains(&index) {
            self.body.emit(format!("variable{index} = OpVariable private*{of} Function"));
            self.body.emit(format!("OpStore variable{index} {value}"));
        } else {
            self.body.declare(index, of, value);
        }
    }
}
