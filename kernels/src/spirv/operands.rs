//! Reading an instruction's operands as SPIR-V's grammar lists them.

use super::assembler::{Assembler, Words};
use super::shorthands::number;
use clproof_reference::types::Scalar;
use rspirv::dr::{Instruction, Operand};
use rspirv::grammar::{
    self, INSTRUCTION_TABLE, LogicalOperand, OPENCL_STD_100_INSTRUCTION_TABLE, OperandKind, OperandQuantifier,
};
use rspirv::spirv::{self, Word};
use std::collections::HashMap;
use std::ops::BitOr;
use std::str::FromStr;
use std::sync::LazyLock;

static CLASSES: LazyLock<HashMap<&str, &grammar::Instruction<'_>>> =
    LazyLock::new(|| INSTRUCTION_TABLE.iter().map(|class| (class.opname, class)).collect());

fn class(word: &str) -> &'static grammar::Instruction<'static> {
    word.strip_prefix("Op")
        .and_then(|name| CLASSES.get(name))
        .unwrap_or_else(|| panic!("{word} is no instruction"))
}

fn enumerant<T: FromStr + Into<Operand>>(word: &str) -> Operand {
    word.parse::<T>().unwrap_or_else(|_| panic!("{word} is no {}", std::any::type_name::<T>())).into()
}

/// A mask such as `Volatile|Aligned`. `rspirv` spells the names of its bits in capitals.
pub(super) fn mask<T: BitOr<Output = T>>(word: &str, from_name: fn(&str) -> Option<T>) -> T {
    let bit = |name: &str| {
        let letters =
            name.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
        let capitals = String::from_iter(letters.skip(1)).to_uppercase().replace("NA_N", "NAN");
        from_name(&capitals).unwrap_or_else(|| panic!("{name} is no bit of that mask"))
    };
    word.split('|').map(bit).reduce(T::bitor).expect("a word is not empty")
}

/// A literal of as many words as its type has.
pub(super) fn literal(scalar: Scalar, word: &str) -> Operand {
    let bits = number(scalar, word);
    if scalar.size() == 8 { Operand::LiteralBit64(bits) } else { Operand::LiteralBit32(bits as u32) }
}

impl Assembler {
    /// An instruction without its result's id, and whether it has one.
    pub(super) fn read_instruction(&mut self, words: &mut Words<'_>) -> (Instruction, bool) {
        let class = class(words.pop_front().expect("an instruction has a name"));
        let has = |kind| class.operands.iter().any(|operand| operand.kind == kind);
        let result_type = has(OperandKind::IdResultType).then(|| self.read_id(words));
        let mut instruction = Instruction { class, result_type, result_id: None, operands: Vec::new() };
        self.read_operands(class.operands, words, &mut instruction);
        assert!(matches!(words.front(), None | Some(&")")), "Op{} does not take {words:?}", class.opname);
        (instruction, has(OperandKind::IdResult))
    }

    fn read_id(&mut self, words: &mut Words<'_>) -> Word {
        match words.pop_front().expect("an id follows") {
            "(" => {
                let id = self.instruction(None, words);
                words.pop_front();
                id.expect("an instruction in brackets has a result")
            }
            name => self.resolve(name),
        }
    }

    fn read_operands(&mut self, operands: &[LogicalOperand], words: &mut Words<'_>, into: &mut Instruction) {
        for LogicalOperand { kind, quantifier } in operands {
            while words.front().is_some_and(|&word| word != ")") {
                self.read_operand(*kind, words, into);
                if *quantifier != OperandQuantifier::ZeroOrMore {
                    break;
                }
            }
        }
    }

    fn read_operand(&mut self, kind: OperandKind, words: &mut Words<'_>, into: &mut Instruction) {
        use OperandKind::*;
        match kind {
            IdResultType | IdResult => {}
            IdRef | IdScope | IdMemorySemantics | PairIdRefIdRef => {
                into.operands.push(Operand::IdRef(self.read_id(words)))
            }
            PairIdRefLiteralInteger => {
                [IdRef, LiteralInteger].into_iter().for_each(|kind| self.read_operand(kind, words, into))
            }
            _ => {
                let word = words.pop_front().expect("an operand follows");
                let (operand, further) = self.read_word(kind, word, into);
                into.operands.push(operand);
                self.read_operands(&further, words, into);
            }
        }
    }

    /// An operand that is no id, and the further operands that it calls for.
    fn read_word(&self, kind: OperandKind, word: &str, of: &Instruction) -> (Operand, Vec<LogicalOperand>) {
        use OperandKind::*;
        let operand = match kind {
            LiteralExtInstInteger => {
                let class = OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|class| class.opname == word);
                let class = class.unwrap_or_else(|| panic!("OpenCL.std has no {word}"));
                return (Operand::LiteralExtInstInteger(class.opcode.into()), class.operands.to_vec());
            }
            LiteralSpecConstantOpInteger => {
                return (
                    Operand::LiteralSpecConstantOpInteger(class(word).opcode),
                    class(word).operands.to_vec(),
                );
            }
            PairLiteralIntegerIdRef => {
                let selector = self.builder.scalar_of_value(of.operands[0].unwrap_id_ref());
                return (
                    literal(selector, word),
                    vec![LogicalOperand { kind: IdRef, quantifier: OperandQuantifier::One }],
                );
            }
            LiteralContextDependentNumber => {
                literal(self.builder.scalars[&of.result_type.expect("it has a type")], word)
            }
            LiteralInteger => literal(Scalar::U32, word),
            LiteralString => word.trim_matches('"').into(),
            AccessQualifier => enumerant::<spirv::AccessQualifier>(word),
            Capability => enumerant::<spirv::Capability>(word),
            Decoration => enumerant::<spirv::Decoration>(word),
            Dim => enumerant::<spirv::Dim>(&format!("Dim{word}")),
            ExecutionMode => enumerant::<spirv::ExecutionMode>(word),
            FPRoundingMode => enumerant::<spirv::FPRoundingMode>(word),
            FunctionParameterAttribute => enumerant::<spirv::FunctionParameterAttribute>(word),
            GroupOperation => enumerant::<spirv::GroupOperation>(word),
            ImageFormat => enumerant::<spirv::ImageFormat>(word),
            LinkageType => enumerant::<spirv::LinkageType>(word),
            PackedVectorFormat => enumerant::<spirv::PackedVectorFormat>(word),
            SamplerAddressingMode => enumerant::<spirv::SamplerAddressingMode>(word),
            SamplerFilterMode => enumerant::<spirv::SamplerFilterMode>(word),
            SourceLanguage => enumerant::<spirv::SourceLanguage>(word),
            StorageClass => enumerant::<spirv::StorageClass>(word),
            FPFastMathMode => mask(word, spirv::FPFastMathMode::from_name).into(),
            ImageOperands => mask(word, spirv::ImageOperands::from_name).into(),
            LoopControl => mask(word, spirv::LoopControl::from_name).into(),
            MemoryAccess => mask(word, spirv::MemoryAccess::from_name).into(),
            SelectionControl => mask(word, spirv::SelectionControl::from_name).into(),
            _ => panic!("no module has needed a {kind:?} yet"),
        };
        let further = operand.additional_operands();
        (operand, further)
    }
}
