//! Rewriting a SPIR-V module, one instruction at a time, on its way to the driver. A query still gives the
//! application's own module.

use std::collections::BTreeMap;
use std::sync::Mutex;

use opencl_sys::CL_PROGRAM_IL;
use spirv::{Decoration, MAGIC_NUMBER, Op, OpenclStd100Op, Word};

use crate::abi::calls::{Call, CreateFromIl, ProgramInfo};
use crate::abi::host::load_all;
use crate::abi::query::Query;
use crate::rules::{Fault, Shared};
use crate::selection::fire;

/// The application's module for each that the driver got in its place.
static ORIGINALS: Mutex<BTreeMap<Vec<u8>, Vec<u8>>> = Mutex::new(BTreeMap::new());

impl Fault {
    /// Passes each instruction of every module through `rewrite`, and fires if that changes one.
    pub fn instructions(&mut self, rewrite: impl Fn(&mut Module, &mut Instruction) + Shared) -> &mut Self {
        self.rule(move |call: CreateFromIl| {
            let original = load_all(call.il.cast::<u8>(), call.length);
            let il = Module::parse(&original)?.rewrite(&rewrite);
            (il != original).then(|| {
                fire();
                ORIGINALS.lock().unwrap().insert(il.clone(), original);
                CreateFromIl { il: il.as_ptr().cast(), length: il.len(), ..call }.forward()
            })
        })
        .rule(|query: ProgramInfo| {
            let held = (query.param == CL_PROGRAM_IL).then(|| query.fetch().ok())??;
            Some(query.destination().reply(ORIGINALS.lock().unwrap().get(&held)?))
        })
    }
}

/// One instruction.
#[derive(Clone)]
pub struct Instruction {
    pub op: Op,
    /// The words after the opcode. Those of a value begin with its type and its id.
    pub words: Vec<Word>,
    removed: bool,
}

impl Instruction {
    fn new(op: Op, words: Vec<Word>) -> Self {
        Self { op, words, removed: false }
    }

    /// Leaves it out of the module.
    pub fn remove(&mut self) {
        self.removed = true;
    }

    /// Whether it is an `OpDecorate` with this decoration.
    pub fn decorates_with(&self, decoration: Decoration) -> bool {
        self.op == Op::Decorate && self.words.get(1) == Some(&(decoration as Word))
    }
}

/// The outline of a type. An unknown type has no bits and no lanes.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The width of a number, or of a vector's components.
    pub bits: u32,
    /// A vector's components; 1 for a scalar.
    pub lanes: u32,
}

/// A module as the application gave it, and what a rewriting adds to it.
pub struct Module {
    header: [Word; 5],
    instructions: Vec<Instruction>,
    /// Where each type and value is defined.
    definitions: BTreeMap<Word, usize>,
    /// The instruction that is being rewritten.
    position: usize,
    new_import: Option<Instruction>,
    new_values: Vec<Instruction>,
    new_constants: Vec<Instruction>,
}

/// The words of the header that hold the version, and the first id that is not in use.
const VERSION: usize = 1;
const BOUND: usize = 3;

fn is_type(op: Op) -> bool {
    (Op::TypeVoid as Word..=Op::TypePipe as Word).contains(&(op as Word))
}

fn name_of_std() -> Vec<Word> {
    b"OpenCL.std\0\0".as_chunks().0.iter().copied().map(Word::from_le_bytes).collect()
}

impl Module {
    /// Splits a module in the host's byte order into instructions, unless it is malformed.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.as_chunks() else { return None };
        let words: Vec<_> = words.iter().copied().map(Word::from_ne_bytes).collect();
        let (&header, mut rest) =
            words.split_first_chunk().filter(|(header, _)| header[0] == MAGIC_NUMBER)?;
        let (mut instructions, mut definitions) = (Vec::<Instruction>::new(), BTreeMap::new());
        while let Some(&first) = rest.first() {
            let (op, count) = (Op::from_u32(first & 0xffff)?, (first >> 16) as usize);
            let words = rest.get(1..count)?;
            let names_a_type =
                |id| definitions.get(id).is_some_and(|&at: &usize| is_type(instructions[at].op));
            // Once types have begun, only a value's first operand is one, so no grammar is needed.
            let id = match words {
                [id, ..] if is_type(op) => Some(*id),
                [result_type, id, ..] if names_a_type(result_type) => Some(*id),
                _ => None,
            };
            definitions.extend(id.map(|id| (id, instructions.len())));
            instructions.push(Instruction::new(op, words.into()));
            rest = &rest[count..];
        }
        Some(Self {
            header,
            instructions,
            definitions,
            position: 0,
            new_import: None,
            new_values: vec![],
            new_constants: vec![],
        })
    }

    fn rewrite(mut self, rewrite: impl Fn(&mut Self, &mut Instruction)) -> Vec<u8> {
        let mut all = vec![];
        for position in 0..self.instructions.len() {
            let mut instruction = self.instructions[position].clone();
            self.position = position;
            rewrite(&mut self, &mut instruction);
            all.append(&mut self.new_values);
            all.extend((!instruction.removed).then_some(instruction));
        }
        let model = all.iter().position(|it| it.op == Op::MemoryModel).unwrap_or_default();
        all.splice(model..model, self.new_import);
        let functions = all.iter().position(|it| it.op == Op::Function).unwrap_or(all.len());
        all.splice(functions..functions, self.new_constants);
        let mut words = self.header.to_vec();
        for instruction in all {
            words.push((instruction.words.len() as Word + 1) << 16 | instruction.op as Word);
            words.extend(instruction.words);
        }
        words.into_iter().flat_map(Word::to_ne_bytes).collect()
    }

    /// The major and minor version of SPIR-V.
    pub fn version(&self) -> (u8, u8) {
        let [_, major, minor, _] = self.header[VERSION].to_be_bytes();
        (major, minor)
    }

    /// Every instruction, unchanged.
    pub fn all(&self) -> &[Instruction] {
        &self.instructions
    }

    /// The instructions ahead of the one that is being rewritten, unchanged, and the nearest first.
    pub fn earlier(&self) -> impl Iterator<Item = &Instruction> {
        self.instructions[..self.position].iter().rev()
    }

    /// The instruction that defines a type or a value.
    pub fn definition(&self, id: Word) -> Option<&Instruction> {
        self.definitions.get(&id).map(|&at| &self.instructions[at])
    }

    /// A value's type, or the type itself; 0 for any other id.
    pub fn type_of(&self, id: Word) -> Word {
        self.definition(id).map_or(0, |definition| definition.words[0])
    }

    /// The outline of a type, or of a value's type.
    pub fn shape(&self, id: Word) -> Shape {
        match self.definition(self.type_of(id)).map(|it| (it.op, it.words.as_slice())) {
            Some((Op::TypeBool, _)) => Shape { bits: 1, lanes: 1 },
            Some((Op::TypeInt | Op::TypeFloat, &[_, bits, ..])) => Shape { bits, lanes: 1 },
            Some((Op::TypeVector, &[_, component, lanes])) => Shape { lanes, ..self.shape(component) },
            _ => Shape::default(),
        }
    }

    /// Whether a type, or a value's type, is declared by `op`.
    pub fn is_a(&self, id: Word, op: Op) -> bool {
        self.definition(self.type_of(id)).is_some_and(|declaration| declaration.op == op)
    }

    /// Whether an instruction calls this function of OpenCL.std. Its arguments begin at word 4.
    pub fn calls(&self, instruction: &Instruction, function: OpenclStd100Op) -> bool {
        instruction.op == Op::ExtInst
            && instruction.words[3] == function as Word
            && self.import_of_std() == Some(instruction.words[2])
    }

    fn import_of_std(&self) -> Option<Word> {
        let mut imports = self.all().iter().chain(&self.new_import).filter(|it| it.op == Op::ExtInstImport);
        imports.find(|it| it.words[1..] == name_of_std()).map(|it| it.words[0])
    }

    /// The id of OpenCL.std, which is imported if the module lacks it.
    pub fn import_std(&mut self) -> Word {
        self.import_of_std().unwrap_or_else(|| {
            let id = self.new_id();
            self.new_import = Some(Instruction::new(Op::ExtInstImport, [vec![id], name_of_std()].concat()));
            id
        })
    }

    /// Computes a new value ahead of the instruction that is being rewritten, and gives its id.
    pub fn compute(&mut self, op: Op, result_type: Word, operands: &[Word]) -> Word {
        let id = self.new_id();
        self.new_values.push(Instruction::new(op, [&[result_type, id], operands].concat()));
        id
    }

    /// Declares a new constant for use in functions, from the low bits of `value`, and gives its id.
    pub fn constant(&mut self, scalar_type: Word, value: u64) -> Word {
        let (id, bits) = (self.new_id(), self.shape(scalar_type).bits.clamp(1, 64));
        let value = value & (u64::MAX >> (64 - bits));
        let mut words = vec![scalar_type, id, value as Word];
        words.extend((bits > 32).then_some((value >> 32) as Word));
        self.new_constants.push(Instruction::new(Op::Constant, words));
        id
    }

    fn new_id(&mut self) -> Word {
        self.header[BOUND] += 1;
        self.header[BOUND] - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn module(bound: Word, instructions: &[(Op, &[Word])]) -> Vec<u8> {
        let encode =
            |&(op, words): &(Op, &[Word])| [&[(words.len() as Word + 1) << 16 | op as Word], words].concat();
        let header = [MAGIC_NUMBER, 0x0001_0200, 0, bound, 0];
        header.into_iter().chain(instructions.iter().flat_map(encode)).flat_map(Word::to_ne_bytes).collect()
    }

    #[test]
    fn a_value_has_the_shape_of_its_type() {
        let bytes =
            module(4, &[(Op::TypeInt, &[1, 16, 0]), (Op::TypeVector, &[2, 1, 3]), (Op::Undef, &[2, 3])]);
        let Shape { bits, lanes } = Module::parse(&bytes).unwrap().shape(3);
        assert_eq!((bits, lanes), (16, 3));
        assert_eq!(Module::parse(&bytes).unwrap().rewrite(|_, _| {}), bytes);
    }

    #[test]
    fn a_malformed_module_is_left_to_the_driver() {
        let bytes = module(2, &[(Op::TypeInt, &[1, 16, 0])]);
        let without_a_count = [&bytes[..], &[0; 4]].concat();
        for bad in [&bytes[..bytes.len() - 1], &bytes[..bytes.len() - 4], &bytes[4..], &without_a_count] {
            assert!(Module::parse(bad).is_none());
        }
    }
}
