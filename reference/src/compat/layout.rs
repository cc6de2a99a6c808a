//! [`Shape`], in terms of [`Type`], which new code uses.

use super::element::Element;
use crate::types::{self, Type};

/// A type of OpenCL C. The members of a struct or union are named `m0`, `m1` and so on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape {
    /// A vector, or a scalar for the width 1.
    Vector(Element, usize),
    /// An array.
    Array(Box<Shape>, usize),
    /// A struct.
    Struct(Vec<Shape>),
    /// A struct with the attribute `packed`.
    Packed(Vec<Shape>),
    /// A union, whose first member holds the value.
    Union(Vec<Shape>),
}

/// A scalar or vector somewhere in a type.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    /// How it is reached, such as `.m1[2].m0`.
    pub path: String,
    /// The type of its components.
    pub element: Element,
    /// How many those are.
    pub width: usize,
    /// Bytes before it.
    pub offset: usize,
}

impl Shape {
    /// `sizeof`.
    pub fn size(&self) -> usize {
        self.to_type().size()
    }

    /// What its address is a multiple of.
    pub fn alignment(&self) -> usize {
        self.to_type().alignment()
    }

    /// The scalars and vectors that hold its value, in the order of an initialiser.
    pub fn fields(&self) -> Vec<Field> {
        let field = |(field, element): (types::Field, Element)| Field {
            path: field.path,
            element,
            width: field.vector.width,
            offset: field.offset,
        };
        self.to_type().fields().into_iter().zip(self.elements()).map(field).collect()
    }

    /// The declaration of `name` with this type, without its semicolon.
    pub fn declare(&self, name: &str) -> String {
        // An element may have a name of its own, such as `size_t`, which a `Type` cannot hold.
        let (keyword, members) = match self {
            Self::Vector(element, width) => return format!("{} {name}", element.vector(*width)),
            Self::Array(each, count) => return each.declare(&format!("{name}[{count}]")),
            Self::Struct(members) => ("struct", members),
            Self::Packed(members) => ("struct __attribute__((packed))", members),
            Self::Union(members) => ("union", members),
        };
        let members: Vec<_> =
            members.iter().enumerate().map(|(at, member)| member.declare(&format!("m{at}"))).collect();
        format!("{keyword} {{ {}; }} {name}", members.join("; "))
    }

    fn to_type(&self) -> Type {
        let all = |members: &[Self]| members.iter().map(Self::to_type).collect();
        match self {
            Self::Vector(element, width) => Type::Vector(element.scalar().vector(*width)),
            Self::Array(each, count) => Type::Array(Box::new(each.to_type()), *count),
            Self::Struct(members) => Type::Struct(all(members)),
            Self::Packed(members) => Type::Packed(all(members)),
            Self::Union(members) => Type::Union(all(members)),
        }
    }

    /// That of each field.
    fn elements(&self) -> Vec<Element> {
        match self {
            Self::Vector(element, _) => vec![*element],
            Self::Array(each, count) => each.elements().repeat(*count),
            Self::Struct(members) | Self::Packed(members) => {
                members.iter().flat_map(Self::elements).collect()
            }
            Self::Union(members) => members[0].elements(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_keep_their_elements() {
        let size_t = Element { name: "size_t", ..Element::ULONG };
        let pair = Shape::Array(Box::new(Shape::Vector(Element::CHAR, 3)), 2);
        let shape = Shape::Struct(vec![pair, Shape::Vector(size_t, 1)]);
        assert_eq!(shape.fields()[2], Field { path: ".m1".into(), element: size_t, width: 1, offset: 8 });
        assert_eq!((shape.size(), shape.declare("s")), (16, "struct { char3 m0[2]; size_t m1; } s".into()));
    }
}
