//! Sizes, alignments and offsets: each member lies at the next multiple of its alignment.

use super::Element;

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
        match self {
            Self::Vector(element, width) => element.size * width.next_power_of_two(),
            Self::Array(each, count) => each.size() * count,
            _ => {
                let end = self.members().iter().map(|(offset, member)| offset + member.size()).max();
                end.unwrap_or(0).next_multiple_of(self.alignment())
            }
        }
    }

    /// What its address is a multiple of.
    pub fn alignment(&self) -> usize {
        match self {
            Self::Vector(..) => self.size(),
            Self::Array(each, _) => each.alignment(),
            Self::Packed(_) => 1,
            Self::Struct(members) | Self::Union(members) => {
                members.iter().map(Self::alignment).fold(1, usize::max)
            }
        }
    }

    /// The scalars and vectors that hold its value, in the order of an initialiser.
    pub fn fields(&self) -> Vec<Field> {
        let within = |step: String, start: usize, shape: &Self| -> Vec<Field> {
            let moved = |field: Field| Field {
                path: format!("{step}{}", field.path),
                offset: start + field.offset,
                ..field
            };
            shape.fields().into_iter().map(moved).collect()
        };
        match self {
            &Self::Vector(element, width) => vec![Field { path: String::new(), element, width, offset: 0 }],
            Self::Array(each, count) => {
                (0..*count).flat_map(|at| within(format!("[{at}]"), at * each.size(), each)).collect()
            }
            Self::Union(members) => within(".m0".to_owned(), 0, &members[0]),
            Self::Struct(_) | Self::Packed(_) => (self.members().into_iter().enumerate())
                .flat_map(|(at, (offset, member))| within(format!(".m{at}"), offset, member))
                .collect(),
        }
    }

    /// The declaration of `name` with this type, without its semicolon.
    pub fn declare(&self, name: &str) -> String {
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

    fn members(&self) -> Vec<(usize, &Self)> {
        let (Self::Struct(members) | Self::Packed(members) | Self::Union(members)) = self else {
            return Vec::new();
        };
        let mut end = 0_usize;
        let place = |member| {
            let offset = match self {
                Self::Struct(_) => end.next_multiple_of(Self::alignment(member)),
                Self::Packed(_) => end,
                _ => 0,
            };
            end = offset + Self::size(member);
            (offset, member)
        };
        members.iter().map(place).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Shape::{Array, Packed, Struct, Union, Vector};
    use super::*;
    use proptest::prelude::*;

    fn offsets(shape: &Shape) -> Vec<usize> {
        shape.fields().iter().map(|field| field.offset).collect()
    }

    #[test]
    fn a_vector_of_three_takes_the_room_of_four() {
        let shape =
            Struct(vec![Vector(Element::CHAR, 1), Vector(Element::FLOAT, 3), Vector(Element::SHORT, 1)]);
        assert_eq!((offsets(&shape), shape.size()), (vec![0, 16, 32], 48));
        assert_eq!(shape.declare("s"), "struct { char m0; float3 m1; short m2; } s");
    }

    #[test]
    fn packing_leaves_the_inside_of_members_alone() {
        let inner = Struct(vec![Vector(Element::CHAR, 1), Vector(Element::INT, 1)]);
        let shape = Packed(vec![Vector(Element::CHAR, 1), Vector(Element::INT, 1), inner]);
        assert_eq!((offsets(&shape), shape.size()), (vec![0, 1, 5, 9], 13));
    }

    fn shapes() -> impl Strategy<Value = Shape> {
        let leaf = (0..Element::ALL.len(), 0..5_usize)
            .prop_map(|(of, width)| Vector(Element::ALL[of], Element::WIDTHS[width]));
        leaf.prop_recursive(3, 20, 4, |inner| {
            let members = || proptest::collection::vec(inner.clone(), 1..4);
            let array = (inner.clone(), 1..4_usize).prop_map(|(each, count)| Array(Box::new(each), count));
            prop_oneof![members().prop_map(Struct), members().prop_map(Union), array]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn fields_are_aligned_apart_and_inside(shape in shapes()) {
            let mut end = 0;
            for field in shape.fields() {
                let size = Vector(field.element, field.width).size();
                prop_assert!(field.offset >= end && field.offset.is_multiple_of(size));
                end = field.offset + size;
            }
            prop_assert!(end <= shape.size() && shape.size().is_multiple_of(shape.alignment()));
        }
    }
}
