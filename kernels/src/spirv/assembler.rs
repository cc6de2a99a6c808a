//! The statements of assembly, and the scopes of their names.

use super::builder::Builder;
use super::{Target, section};
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{ExecutionModel, FunctionControl, Op, Word};
use std::collections::{HashMap, VecDeque};

/// The words of a statement that are still to be read.
pub(super) type Words<'a> = VecDeque<&'a str>;

pub(super) struct Assembler {
    pub builder: Builder,
    scopes: Vec<HashMap<String, Word>>,
    /// The names that have been used and not yet defined.
    pending: HashMap<Word, String>,
    /// The sections and built-in variables that the module has.
    pub included: HashMap<String, Word>,
}

/// The module that some [assembly](super) stands for.
///
/// # Panics
/// If the text is malformed, or uses a name that it never defines.
pub fn assemble(text: &str, target: Target) -> Vec<u8> {
    let (builder, (pending, included)) = (Builder::new(target), Default::default());
    let mut assembler = Assembler { builder, scopes: vec![HashMap::new()], pending, included };
    assembler.text(text);
    assert!(assembler.pending.is_empty(), "nothing defines {:?}", assembler.pending.values());
    assembler.builder.finish()
}

/// The words of a line. A string is one word, and so is each of `(`, `)` and `;`.
fn words(mut line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start();
        let length = match line.as_bytes() {
            [] | [b'/', b'/', ..] => return words,
            [b'(' | b')' | b';', ..] => 1,
            [b'"', ..] => 2 + line[1..].find('"').expect("a string ends"),
            _ => line.find([' ', '(', ')', ';']).unwrap_or(line.len()),
        };
        words.push(&line[..length]);
        line = &line[length..];
    }
}

impl Assembler {
    fn text(&mut self, text: &str) {
        for line in text.lines() {
            words(line).split(|&word| word == ";").for_each(|statement| self.statement(statement));
        }
    }

    fn statement(&mut self, words: &[&str]) {
        match *words {
            [] => {}
            ["{"] => self.scopes.push(HashMap::new()),
            ["}"] => drop(self.scopes.pop()),
            ["end"] => self.end(),
            ["declare", returns, name, ref parameters @ ..] => {
                self.function(returns, name, parameters);
                self.end();
            }
            ["function", returns, name, ref parameters @ ..] => {
                self.function(returns, name, parameters);
                self.label("entry");
            }
            ["kernel", name, ref parameters @ ..] => {
                let id = self.function("void", name, parameters);
                self.label("entry");
                self.builder.emit(
                    Op::EntryPoint,
                    vec![ExecutionModel::Kernel.into(), Operand::IdRef(id), name.into()],
                );
            }
            [label, ref rest @ ..] if label.ends_with(':') => {
                self.label(label.trim_end_matches(':'));
                self.statement(rest);
            }
            [name, "=", ref rest @ ..] => {
                _ = self.instruction(Some(name), &mut rest.iter().copied().collect())
            }
            _ => _ = self.instruction(None, &mut words.iter().copied().collect()),
        }
    }

    /// Starts a function. Its parameters may be followed by its control, such as `Inline`.
    fn function(&mut self, returns: &str, name: &str, parameters: &[&str]) -> Word {
        let (parameters, control) = parameters.as_chunks();
        let control = control
            .first()
            .map_or(FunctionControl::NONE, |word| super::operands::mask(word, FunctionControl::from_name));
        let names = [returns].into_iter().chain(parameters.iter().map(|[of, _]| *of));
        let types: Vec<_> = names.map(|name| self.resolve(name)).collect();
        let signature =
            self.builder.intern(Op::TypeFunction, None, types.iter().copied().map(Operand::IdRef).collect());
        let id = self.define(name);
        let operands = vec![control.into(), Operand::IdRef(signature)];
        self.builder.add(Instruction::new(Op::Function, Some(types[0]), Some(id), operands));
        self.scopes.push(HashMap::new());
        for ([_, name], &of) in parameters.iter().zip(&types[1..]) {
            let id = self.builder.value(Op::FunctionParameter, of, Vec::new());
            self.bind(name, id);
        }
        id
    }

    fn end(&mut self) {
        self.builder.emit(Op::FunctionEnd, Vec::new());
        self.scopes.pop();
    }

    fn label(&mut self, name: &str) {
        let id = self.define(name);
        self.builder.add(Instruction::new(Op::Label, None, Some(id), Vec::new()));
    }

    /// Reads and adds one instruction, and gives its result, if it has one.
    pub fn instruction(&mut self, name: Option<&str>, words: &mut Words<'_>) -> Option<Word> {
        let (mut instruction, has_result) = self.read_instruction(words);
        let (opcode, is_awaited) =
            (instruction.class.opcode, name.is_some_and(|name| self.awaited(name).is_some()));
        // Two structs with the same members are different types.
        if opcode.is_type() && has_result && opcode != Op::TypeStruct && !is_awaited {
            let id = self.builder.intern(opcode, None, instruction.operands);
            name.inspect(|name| self.bind(name, id));
            return Some(id);
        }
        let id = has_result.then(|| self.define(name.unwrap_or_default()));
        instruction.result_id = id;
        self.builder.add(instruction);
        id
    }

    fn bind(&mut self, name: &str, id: Word) {
        self.scopes.last_mut().expect("a scope is open").insert(name.to_owned(), id);
    }

    fn awaited(&self, name: &str) -> Option<Word> {
        self.scopes.last()?.get(name).copied().filter(|id| self.pending.contains_key(id))
    }

    /// The id for a definition. It hides any earlier one of that name.
    fn define(&mut self, name: &str) -> Word {
        let id = self.awaited(name).unwrap_or_else(|| self.builder.id());
        self.pending.remove(&id);
        self.bind(name, id);
        id
    }

    pub fn resolve(&mut self, name: &str) -> Word {
        let known = self.scopes.iter().rev().find_map(|scope| scope.get(name)).copied();
        known.or_else(|| self.shorthand(name)).or_else(|| self.include(name)).unwrap_or_else(|| {
            let id = self.builder.id();
            self.pending.insert(id, name.to_owned());
            self.bind(name, id);
            id
        })
    }

    /// Adds a section, which sees none of the names around it.
    fn include(&mut self, name: &str) -> Option<Word> {
        if !self.included.contains_key(name) {
            let text = section(name)?;
            let outer = std::mem::replace(&mut self.scopes, vec![HashMap::new()]);
            self.text(text);
            self.included.insert(name.to_owned(), self.scopes[0][name]);
            self.scopes = outer;
        }
        Some(self.included[name])
    }
}
