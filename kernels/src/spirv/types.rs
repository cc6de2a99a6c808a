//! The types of OpenCL C in assembly.

use clproof_reference::types::Type;
use std::fmt::Write;

/// The structs of a module. Each is declared once, since two declarations would be two types.
#[derive(Default)]
pub(crate) struct Structs {
    declared: Vec<Type>,
    /// Their declarations.
    pub text: String,
}

impl Structs {
    /// A type's name. SPIR-V has no unions, so a union is its first member, which must be its largest and most aligned.
    pub fn name(&mut self, of: &Type) -> String {
        let members = match of {
            Type::Vector(vector) => return vector.to_string(),
            Type::Array(each, count) => return format!("{}[{count}]", self.name(each)),
            Type::Union(members) => {
                assert_eq!((members[0].size(), members[0].alignment()), (of.size(), of.alignment()));
                return self.name(&members[0]);
            }
            Type::Struct(members) | Type::Packed(members) => members,
        };
        let members = Vec::from_iter(members.iter().map(|member| self.name(member))).join(" ");
        let known = self.declared.iter().position(|own| own == of);
        let name = format!("S{}_", known.unwrap_or(self.declared.len()));
        if known.is_none() {
            self.declared.push(of.clone());
            let _ = writeln!(self.text, "{name} = OpTypeStruct {members}");
            if matches!(of, Type::Packed(_)) {
                let _ = writeln!(self.text, "OpDecorate {name} CPacked");
            }
        }
        name
    }
}
