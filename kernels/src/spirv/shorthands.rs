//! The names that stand for types, constants and built-in variables.

use super::assembler::Assembler;
use super::operands::literal;
use clproof_reference::types::Scalar;
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{BuiltIn, Capability, Decoration, Op, StorageClass, Word};

const SPACES: [(&str, StorageClass); 6] = [
    ("global", StorageClass::CrossWorkgroup),
    ("local", StorageClass::Workgroup),
    ("constant", StorageClass::UniformConstant),
    ("private", StorageClass::Function),
    ("generic", StorageClass::Generic),
    ("input", StorageClass::Input),
];

/// The bits of a number, which hexadecimal gives as they are.
pub(super) fn number(scalar: Scalar, word: &str) -> u64 {
    let bits = match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None if scalar.is_float() => word.parse().ok().map(|value| scalar.nearest(value)),
        None => word.parse().ok().map(|value| scalar.wrap(value)),
    };
    bits.unwrap_or_else(|| panic!("{word} is no number"))
}

/// The types of OpenCL SPIR-V Environment, Built-in Variables.
fn type_of(variable: BuiltIn) -> &'static str {
    use BuiltIn::*;
    match variable {
        GlobalSize | GlobalInvocationId | GlobalOffset | NumWorkgroups | WorkgroupId => "size3",
        WorkgroupSize | EnqueuedWorkgroupSize | LocalInvocationId => "size3",
        GlobalLinearId | LocalInvocationIndex => "size",
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => "uint4",
        _ => "uint",
    }
}

/// The element and length of an array type.
fn as_array(name: &str) -> Option<(&str, u32)> {
    let (element, length) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((element, length.parse().ok()?))
}

/// The component and width of what may be a vector type.
fn as_vector(name: &str) -> Option<(&str, u32)> {
    let component = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((component, name[component.len()..].parse().ok()?))
}

impl Assembler {
    pub(super) fn shorthand(&mut self, name: &str) -> Option<Word> {
        if let Some((of, values)) = name.split_once(':') {
            Some(self.constant(of, values))
        } else if let Some((space, pointee)) = name.split_once('*') {
            let class = SPACES.iter().find(|(own, _)| *own == space)?.1;
            let operands = vec![class.into(), Operand::IdRef(self.resolve(pointee))];
            Some(self.builder.intern(Op::TypePointer, None, operands))
        } else if let Some((element, length)) = as_array(name) {
            let operands = [self.resolve(element), self.constant("uint", &length.to_string())];
            Some(self.builder.intern(Op::TypeArray, None, operands.map(Operand::IdRef).into()))
        } else if name == "std" {
            Some(self.builder.intern(Op::ExtInstImport, None, vec!["OpenCL.std".into()]))
        } else {
            self.scalar_type(name).or_else(|| self.vector_type(name)).or_else(|| self.built_in(name))
        }
    }

    fn scalar_type(&mut self, name: &str) -> Option<Word> {
        let scalar = match name {
            "void" => return Some(self.builder.intern(Op::TypeVoid, None, Vec::new())),
            "bool" => return Some(self.builder.intern(Op::TypeBool, None, Vec::new())),
            "size" if self.builder.target.address_bits == 32 => Scalar::U32,
            "size" => Scalar::U64,
            _ => *Scalar::ALL.iter().find(|scalar| scalar.name() == name)?,
        };
        let scalar = if scalar.is_float() { scalar } else { scalar.unsigned() };
        self.builder.require(match scalar {
            Scalar::U8 => &[Capability::Int8],
            Scalar::U16 => &[Capability::Int16],
            Scalar::U64 => &[Capability::Int64],
            Scalar::F16 => &[Capability::Float16Buffer],
            Scalar::F64 => &[Capability::Float64],
            _ => &[],
        });
        let id = match scalar.is_float() {
            true => self.builder.intern(Op::TypeFloat, None, vec![scalar.bits().into()]),
            false => self.builder.intern(Op::TypeInt, None, vec![scalar.bits().into(), 0_u32.into()]),
        };
        self.builder.scalars.insert(id, scalar);
        Some(id)
    }

    fn vector_type(&mut self, name: &str) -> Option<Word> {
        let (component, width) = as_vector(name)?;
        let component = self.scalar_type(component)?;
        if width > 4 {
            self.builder.require(&[Capability::Vector16]);
        }
        let id = self.builder.intern(Op::TypeVector, None, vec![Operand::IdRef(component), width.into()]);
        let scalar = self.builder.scalars.get(&component).copied();
        self.builder.scalars.extend(scalar.map(|scalar| (id, scalar)));
        Some(id)
    }

    /// A vector or an array repeats its values until it is full.
    fn constant(&mut self, name: &str, values: &str) -> Word {
        let of = self.resolve(name);
        let (opcode, operands) = match (values, as_array(name).or(as_vector(name))) {
            ("null", _) => (Op::ConstantNull, Vec::new()),
            ("undef", _) => (Op::Undef, Vec::new()),
            (_, Some((element, count))) => {
                let values = values.split(',').cycle().take(count as usize);
                (
                    Op::ConstantComposite,
                    values.map(|value| Operand::IdRef(self.constant(element, value))).collect(),
                )
            }
            ("true", _) => (Op::ConstantTrue, Vec::new()),
            ("false", _) => (Op::ConstantFalse, Vec::new()),
            _ => (Op::Constant, vec![literal(self.builder.scalars[&of], values)]),
        };
        self.builder.intern(opcode, Some(of), operands)
    }

    fn built_in(&mut self, name: &str) -> Option<Word> {
        let (name, component) =
            name.split_once('.').map_or((name, None), |(name, at)| (name, at.parse::<u32>().ok()));
        let built_in: BuiltIn = name.parse().ok()?;
        let of = self.resolve(type_of(built_in));
        if !self.included.contains_key(name) {
            let (pointer, id) = (self.resolve(&format!("input*{}", type_of(built_in))), self.builder.id());
            self.builder.add(Instruction::new(
                Op::Variable,
                Some(pointer),
                Some(id),
                vec![StorageClass::Input.into()],
            ));
            self.builder
                .emit(Op::Decorate, vec![Operand::IdRef(id), Decoration::BuiltIn.into(), built_in.into()]);
            self.included.insert(name.to_owned(), id);
        }
        let whole = self.builder.value(Op::Load, of, vec![Operand::IdRef(self.included[name])]);
        Some(component.map_or(whole, |at| {
            let size = self.resolve("size");
            self.builder.value(Op::CompositeExtract, size, vec![Operand::IdRef(whole), at.into()])
        }))
    }
}
