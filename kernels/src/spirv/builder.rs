//! A module that takes its instructions in any order, and declares what they need.

use super::Target;
use clproof_reference::types::Scalar;
use rspirv::binary::Assemble;
use rspirv::dr::{Block, Function, Instruction, Module, ModuleHeader, Operand};
use rspirv::spirv::Capability::{self, *};
use rspirv::spirv::{AddressingModel, MemoryModel, Op, StorageClass, Word};
use std::collections::HashMap;

/// The capabilities that an OpenCL environment can have, each with the extension that it needs.
const CAPABILITIES: [(Capability, Option<&str>); 36] = [
    (Addresses, None),
    (Kernel, None),
    (Linkage, None),
    (Vector16, None),
    (Float16Buffer, None),
    (Float16, None),
    (Float64, None),
    (Int8, None),
    (Int16, None),
    (Int64, None),
    (Int64Atomics, None),
    (GenericPointer, None),
    (Groups, None),
    (Pipes, None),
    (DeviceEnqueue, None),
    (SubgroupDispatch, None),
    (ImageBasic, None),
    (ImageReadWrite, None),
    (LiteralSampler, None),
    (Sampled1D, None),
    (Image1D, None),
    (SampledBuffer, None),
    (GroupNonUniform, None),
    (GroupNonUniformVote, None),
    (GroupNonUniformBallot, None),
    (GroupNonUniformArithmetic, None),
    (GroupNonUniformClustered, None),
    (GroupNonUniformShuffle, None),
    (GroupNonUniformShuffleRelative, None),
    (GroupNonUniformRotateKHR, Some("SPV_KHR_subgroup_rotate")),
    (GroupUniformArithmeticKHR, Some("SPV_KHR_uniform_group_instructions")),
    (BitInstructions, Some("SPV_KHR_bit_instructions")),
    (DotProduct, Some("SPV_KHR_integer_dot_product")),
    (DotProductInput4x8Bit, Some("SPV_KHR_integer_dot_product")),
    (DotProductInput4x8BitPacked, Some("SPV_KHR_integer_dot_product")),
    (ExpectAssumeKHR, Some("SPV_KHR_expect_assume")),
];

/// From this version on, an entry point lists every global variable, and not only its inputs.
const LISTS_EVERY_VARIABLE: u8 = 4;

pub(super) struct Builder {
    pub target: Target,
    module: Module,
    /// The functions that have not ended. Instructions go to the last.
    open: Vec<Function>,
    next_id: Word,
    /// Types and constants, by their words.
    interned: HashMap<Vec<Word>, Word>,
    /// The type of each value.
    types: HashMap<Word, Word>,
    /// The components of each numeric type.
    pub scalars: HashMap<Word, Scalar>,
}

impl Builder {
    pub fn new(target: Target) -> Self {
        let (interned, types, scalars) = Default::default();
        let mut builder =
            Self { target, module: Module::new(), open: Vec::new(), next_id: 1, interned, types, scalars };
        let addressing =
            if target.address_bits == 32 { AddressingModel::Physical32 } else { AddressingModel::Physical64 };
        builder.require(&[Kernel]);
        builder.emit(Op::MemoryModel, vec![addressing.into(), MemoryModel::OpenCL.into()]);
        builder
    }

    pub fn id(&mut self) -> Word {
        self.next_id += 1;
        self.next_id - 1
    }

    pub fn scalar_of_value(&self, value: Word) -> Scalar {
        self.scalars[&self.types[&value]]
    }

    /// Declares one of some capabilities, unless the module has one.
    pub fn require(&mut self, any: &[Capability]) {
        let declared = |own: &Instruction| any.contains(&own.operands[0].unwrap_capability());
        let known = CAPABILITIES.iter().find(|(capability, _)| any.contains(capability));
        if let Some(&(capability, extension)) =
            known.filter(|_| !self.module.capabilities.iter().any(declared))
        {
            self.module.capabilities.push(Instruction::new(
                Op::Capability,
                None,
                None,
                vec![capability.into()],
            ));
            if let Some(name) = extension {
                self.emit(Op::Extension, vec![name.into()]);
            }
        }
    }

    /// Adds an instruction that has no result.
    pub fn emit(&mut self, opcode: Op, operands: Vec<Operand>) {
        self.add(Instruction::new(opcode, None, None, operands));
    }

    /// Adds an instruction, and gives its result.
    pub fn value(&mut self, opcode: Op, of: Word, operands: Vec<Operand>) -> Word {
        let id = self.id();
        self.add(Instruction::new(opcode, Some(of), Some(id), operands));
        id
    }

    /// A type or a constant, which is declared only once.
    pub fn intern(&mut self, opcode: Op, of: Option<Word>, operands: Vec<Operand>) -> Word {
        let instruction = Instruction::new(opcode, of, None, operands);
        let words = instruction.assemble();
        if let Some(&id) = self.interned.get(&words) {
            return id;
        }
        let id = self.id();
        self.interned.insert(words, id);
        self.add(Instruction { result_id: Some(id), ..instruction });
        id
    }

    pub fn add(&mut self, instruction: Instruction) {
        if instruction.class.opcode == Op::Capability {
            return self.require(&[instruction.operands[0].unwrap_capability()]);
        }
        for operand in &instruction.operands {
            self.require(&operand.required_capabilities());
        }
        self.require(instruction.class.capabilities);
        if let (Some(id), Some(of)) = (instruction.result_id, instruction.result_type) {
            self.types.insert(id, of);
            // `Float16Buffer` allows only pointers to `half`.
            if self.scalars.get(&of) == Some(&Scalar::F16) {
                self.require(&[Float16]);
            }
        }
        self.place(instruction);
    }

    fn place(&mut self, instruction: Instruction) {
        let (module, opcode) = (&mut self.module, instruction.class.opcode);
        let is_private = instruction.operands.first() == Some(&StorageClass::Function.into());
        let section = match opcode {
            Op::MemoryModel => return module.memory_model = Some(instruction),
            Op::Extension if module.extensions.contains(&instruction) => return,
            Op::ExecutionMode if module.execution_modes.contains(&instruction) => return,
            Op::Extension => &mut module.extensions,
            Op::ExtInstImport => &mut module.ext_inst_imports,
            Op::EntryPoint => &mut module.entry_points,
            Op::ExecutionMode | Op::ExecutionModeId => &mut module.execution_modes,
            Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => {
                &mut module.debug_string_source
            }
            Op::Name | Op::MemberName => &mut module.debug_names,
            Op::ModuleProcessed => &mut module.debug_module_processed,
            Op::Variable if !is_private => &mut module.types_global_values,
            Op::Undef | Op::TypeForwardPointer => &mut module.types_global_values,
            _ if opcode.is_annotation() => &mut module.annotations,
            _ if opcode.is_type() || opcode.is_constant() => &mut module.types_global_values,
            Op::Function => return self.open.push(Function { def: Some(instruction), ..Function::new() }),
            _ => return self.place_in_function(instruction),
        };
        section.push(instruction);
    }

    fn place_in_function(&mut self, instruction: Instruction) {
        let function = self.open.last_mut().expect("the instruction is in a function");
        match instruction.class.opcode {
            Op::FunctionParameter => function.parameters.push(instruction),
            Op::Label => function.blocks.push(Block { label: Some(instruction), instructions: Vec::new() }),
            Op::Variable => function.blocks[0].instructions.insert(0, instruction),
            Op::FunctionEnd => {
                function.end = Some(instruction);
                self.module.functions.extend(self.open.pop());
            }
            _ => function.blocks.last_mut().expect("a function has a block").instructions.push(instruction),
        }
    }

    /// The module's bytes, in the host's order.
    pub fn finish(self) -> Vec<u8> {
        let Self { mut module, target, next_id, .. } = self;
        let is_listed = |own: &&Instruction| {
            own.class.opcode == Op::Variable
                && (target.minor >= LISTS_EVERY_VARIABLE || own.operands[0] == StorageClass::Input.into())
        };
        let variables = module.types_global_values.iter().filter(is_listed).filter_map(|own| own.result_id);
        for entry_point in &mut module.entry_points {
            entry_point.operands.extend(variables.clone().map(Operand::IdRef));
        }
        // Declarations come before definitions.
        module.functions.sort_by_key(|function| !function.blocks.is_empty());
        let mut header = ModuleHeader::new(next_id);
        header.set_version(1, target.minor);
        module.header = Some(header);
        module.assemble().into_iter().flat_map(Word::to_ne_bytes).collect()
    }
}
