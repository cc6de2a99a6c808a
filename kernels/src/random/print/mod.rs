//! A tree as the OpenCL C that a person might have written.

mod expressions;
mod statements;

use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Type};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

/// The kernel's name, before the number that follows from its text.
const KERNEL_STEM: &str = "generated";

/// The stem of a pointer parameter that is written as an array.
pub(super) const ARRAY_PARAMETER: &str = "items";

/// The qualifiers of a function that say whether to inline it.
pub(super) const STATIC_INLINE: &str = "static inline ";
pub(super) const NO_INLINE: &str = "__attribute__((noinline)) ";

/// What an untaken path prints.
pub(super) const REPORT: &str = "work-item %u has failed";

/// The lines that a program needs if it has a word.
const PREAMBLE: [(&str, &str); 3] = [
    ("double", "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"),
    ("sub_group", "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"),
    // The specification does not have this attribute.
    ("noinline", "#ifndef __clang__\n#define noinline\n#endif\n"),
];

/// A program's text.
#[derive(Debug, Clone)]
pub struct Listing {
    pub source: String,
    /// Programs hardly ever share it: a driver that confuses kernels of one name would fail in a way that depends on what ran before.
    pub kernel: String,
    /// The kernel's parameters in order, each a variable and its name.
    pub parameters: Vec<(usize, String)>,
}

struct Printer<'a> {
    program: &'a Program,
    uses: Vec<usize>,
    /// Of the variables that are used.
    names: HashMap<usize, String>,
    /// The structs and unions, each after those within it.
    types: Vec<&'a Type>,
    /// The indices of the functions that are called, and the ids of the statements that have labels.
    functions: Vec<usize>,
    labels: Vec<usize>,
}

impl Listing {
    pub fn of(program: &Program) -> Self {
        let printer = Printer::new(program);
        let live = program.live_variables();
        let is_parameter = |own: &usize| {
            matches!(program.variables[*own].storage, Storage::Buffer(_) | Storage::Argument(_))
        };
        let mut parameters: Vec<_> = live.iter().copied().filter(is_parameter).collect();
        parameters.sort_by_key(|&own| program.variables[own].storage.space() != Space::Global);

        let mut lines: Vec<_> = printer.types.iter().map(|of| printer.definition(of)).collect();
        let tables = live.iter().filter(|&&own| program.variables[own].storage.space() == Space::Constant);
        let tables = tables.filter(|&&own| matches!(program.variables[own].storage, Storage::Table(_)));
        lines.extend(tables.map(|&table| printer.declaration(table).join("") + ";"));
        for (index, function) in program.live_functions().into_iter().rev() {
            lines.extend(printer.function(
                index,
                function,
                if index == KERNEL { &parameters } else { &function.parameters },
            ));
        }
        let text = lines.join("\n") + "\n";
        let preamble: String =
            PREAMBLE.iter().filter(|(word, _)| text.contains(word)).map(|(_, lines)| *lines).collect();
        let parameters = parameters.into_iter().map(|own| (own, printer.names[&own].clone())).collect();
        let mut hasher = fnv::FnvHasher::default();
        (&text, &program.options).hash(&mut hasher);
        let kernel = format!("{KERNEL_STEM}_{:08x}", hasher.finish() as u32);
        Self { source: preamble + &text.replace(KERNEL_STEM, &kernel), kernel, parameters }
    }
}

fn collect_types<'a>(of: &'a Type, types: &mut Vec<&'a Type>) {
    match of {
        Type::Vector(_) => {}
        Type::Array(each, _) => collect_types(each, types),
        Type::Struct(members) | Type::Packed(members) | Type::Union(members) => {
            members.iter().for_each(|member| collect_types(member, types));
            if !types.contains(&of) {
                types.push(of);
            }
        }
    }
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

/// A stem, with a number if there are others of its kind.
fn numbered<T: PartialEq>(stem: &str, kind: &[T], own: &T) -> String {
    let number = kind.iter().position(|other| other == own).filter(|_| kind.len() > 1);
    format!("{stem}{}", number.map_or_else(String::new, |number| number.to_string()))
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program) -> Self {
        let (live, variables) = (program.live_variables(), &program.variables);
        let name = |&own: &usize| {
            let Variable { stem, owner, .. } = &variables[own];
            let is_like =
                |other: &usize| variables[*other].stem == *stem && variables[*other].owner == *owner;
            (own, numbered(stem, &live.iter().copied().filter(is_like).collect::<Vec<_>>(), &own))
        };
        let (mut types, mut labels) = (Vec::new(), Vec::new());
        live.iter().for_each(|&own| collect_types(&variables[own].of, &mut types));
        program.each_statement(&mut |Statement { id, action }| match action {
            Action::Goto(label) if !labels.contains(label) => labels.push(*label),
            Action::Loop(own) if own.form == Form::Goto => labels.push(*id),
            _ => {}
        });
        let functions = program.live_functions().into_iter().skip(1).map(|(index, _)| index).collect();
        Self {
            program,
            uses: program.uses(),
            names: live.iter().map(name).collect(),
            types,
            functions,
            labels,
        }
    }

    /// The two halves of a declaration: the type's name, and the name with the bounds of its arrays.
    fn declarator(&self, of: &Type, name: &str) -> [String; 2] {
        match of {
            Type::Vector(vector) => [format!("{vector} "), name.to_owned()],
            Type::Array(each, count) => self.declarator(each, &format!("{name}[{count}]")),
            _ => [numbered("Record", &self.types, &of) + " ", name.to_owned()],
        }
    }

    fn definition(&self, of: &Type) -> String {
        let (keyword, members) = match of {
            Type::Union(members) => ("union", members),
            Type::Struct(members) => ("struct", members),
            _ => unreachable!("no other type is defined"),
        };
        let members = members
            .iter()
            .enumerate()
            .map(|(at, member)| self.declarator(member, &format!("m{at}")).join("") + "; ");
        format!(
            "typedef {keyword} {{ {}}} {};",
            members.collect::<String>(),
            numbered("Record", &self.types, &of)
        )
    }

    fn initialiser(of: &Type, values: &mut impl Iterator<Item = String>) -> String {
        let members: Vec<_> = match of {
            Type::Vector(_) => return values.next().expect("each field has a value"),
            Type::Array(each, count) => vec![&**each; *count],
            Type::Union(members) => vec![&members[0]],
            Type::Struct(members) | Type::Packed(members) => members.iter().collect(),
        };
        let members: Vec<_> = members.into_iter().map(|member| Self::initialiser(member, values)).collect();
        format!("{{ {} }}", members.join(", "))
    }

    /// What stands before a variable's name, and the rest. Neighbours with the same first half share a line.
    fn declaration(&self, index: usize) -> [String; 2] {
        let variable @ Variable { of, storage, .. } = &self.program.variables[index];
        let name = &self.names[&index];
        let [kind, declarator] = self.declarator(of, name);
        let space = match storage.space() {
            Space::Private | Space::Generic => "",
            Space::Local => "local ",
            Space::Global => "global ",
            Space::Constant => "constant ",
        };
        let filled = |values: Vec<String>| {
            format!("{declarator} = {}", Self::initialiser(of, &mut values.into_iter()))
        };
        let rest = match storage {
            Storage::Private(values) => filled(values.iter().map(|value| self.assigned(value)).collect()),
            Storage::Fixed(value) => {
                let is_size = *of == Type::Vector(self.program.size_type.into())
                    && self.program.size_type != Scalar::U32;
                return [
                    if is_size { "size_t ".to_owned() } else { kind },
                    filled(vec![self.expression(value)]),
                ];
            }
            Storage::Counter => format!("{name} = 0"),
            Storage::Pointer(_, Some(place)) => format!("*{name} = {}", self.address(place)),
            Storage::Pointer(_, None) if variable.stem == ARRAY_PARAMETER => format!("{name}[]"),
            Storage::Pointer(_, None) | Storage::Buffer(_) => format!("*{name}"),
            Storage::Parameter | Storage::Argument(_) | Storage::Local => declarator.clone(),
            Storage::Table(components) => {
                let (of, _) = variable.elements().expect("a table is an array");
                filled(components.chunks(of.width).map(|lanes| self.constant(of, lanes)).collect())
            }
        };
        [format!("{space}{kind}"), rest]
    }

    fn function(&self, index: usize, function: &Function, parameters: &[usize]) -> Vec<String> {
        let list: Vec<_> = parameters.iter().map(|&parameter| self.declaration(parameter).join("")).collect();
        let list = if list.is_empty() { "void".to_owned() } else { list.join(", ") };
        let result = function.result.as_ref().and_then(|value| self.program.type_of(value));
        let result = result.map_or_else(|| "void".to_owned(), |of| of.to_string());
        let head = match index {
            KERNEL => format!("kernel {}void {KERNEL_STEM}({list})", self.attribute()),
            _ => format!("{}{result} {}({list})", function.qualifiers, self.function_name(index)),
        };
        let mut in_headers = Vec::new();
        each_statement(&function.body, &mut |statement| {
            if let Action::Loop(own) = &statement.action {
                in_headers.extend(self.declares_counter(own).then_some(own.counter));
            }
        });
        let is_declared_here = |own: &usize| {
            let Variable { owner, storage, .. } = &self.program.variables[*own];
            *owner == index
                && !matches!(storage, Storage::Table(_))
                && !parameters.contains(own)
                && !in_headers.contains(own)
        };
        let own = self.program.live_variables().into_iter().filter(is_declared_here);
        let declarations: Vec<_> = own.map(|variable| self.declaration(variable)).collect();
        let line = |alike: &[[String; 2]]| {
            format!(
                "{}{};",
                alike[0][0],
                alike.iter().map(|[_, rest]| rest.as_str()).collect::<Vec<_>>().join(", ")
            )
        };
        let mut body: Vec<_> = declarations.chunk_by(|one, next| one[0] == next[0]).map(line).collect();
        body.extend(self.block(&function.body, None));
        body.extend(function.result.iter().map(|value| format!("return {};", self.expression(value))));
        [format!("{head} {{")].into_iter().chain(indented(body)).chain(["}".to_owned()]).collect()
    }

    fn function_name(&self, index: usize) -> String {
        numbered("helper", &self.functions, &index)
    }

    fn attribute(&self) -> String {
        let [x, y, z] = self.program.range.local_size();
        let attribute = match self.program.attribute {
            None => return String::new(),
            Some(Attribute::RequiredSize) => format!("reqd_work_group_size({x}, {y}, {z})"),
            Some(Attribute::SizeHint) => format!("work_group_size_hint({x}, {y}, {z})"),
            Some(Attribute::VectorHint(of)) => format!("vec_type_hint({of})"),
        };
        format!("__attribute__(({attribute})) ")
    }
}
