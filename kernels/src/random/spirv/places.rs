//! Addresses, loads and stores.

use super::{Writer, constant, is_pointer};
use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Type, Vector};

/// A place whose indices are evaluated, and that holds a scalar or a vector.
pub(super) struct Location<'p> {
    variable: usize,
    /// None if the variable is not in memory.
    address: Option<String>,
    /// The type of the whole, of which `lanes` may pick some components.
    whole: Vector,
    lanes: Option<&'p [usize]>,
}

impl Location<'_> {
    pub fn of(&self) -> Vector {
        self.lanes.map_or(self.whole, |lanes| self.whole.scalar.vector(lanes.len()))
    }
}

fn list(numbers: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ")
}

impl Writer<'_> {
    pub(super) fn pointer_type(&mut self, space: Space, to: &Type) -> String {
        let space = match space {
            Space::Private => "private",
            Space::Local => "local",
            Space::Global => "global",
            Space::Constant => "constant",
            Space::Generic => "generic",
        };
        format!("{space}*{}", self.structs.name(to))
    }

    /// The address of a variable in memory. One that belongs to the module is declared.
    fn start_of(&mut self, index: usize) -> String {
        let variable @ Variable { of, storage, .. } = &self.program.variables[index];
        let class = match storage {
            Storage::Local => "Workgroup".to_owned(),
            Storage::Table(components) => {
                let (each, _) = variable.elements().expect("a table is an array");
                let elements =
                    Vec::from_iter(components.chunks(each.width).map(|lanes| constant(each, lanes)));
                format!(
                    "UniformConstant (OpConstantComposite {} {})",
                    self.structs.name(of),
                    elements.join(" ")
                )
            }
            _ => return format!("variable{index}"),
        };
        let pointer = self.pointer_type(storage.space(), of);
        self.globals.insert(format!("variable{index} = OpVariable {pointer} {class}"));
        format!("variable{index}")
    }

    /// The address of a place, which for a swizzle is that of its vector.
    pub(super) fn address(&mut self, &Place { variable: index, ref steps }: &Place) -> String {
        let program = self.program;
        let variable = &program.variables[index];
        let mut address = if is_pointer(variable) { self.body.get(index) } else { self.start_of(index) };
        for (at, step) in steps.iter().enumerate() {
            let type_after =
                |count| program.type_at(&Place { variable: index, steps: steps[..count].to_vec() });
            let to = type_after(at + 1).expect("the program is valid");
            let (instruction, operand) = match step {
                Step::Lanes(_) => break,
                Step::Index(index) => {
                    let walks = at == 0 && is_pointer(variable);
                    let instruction =
                        if walks { "OpInBoundsPtrAccessChain" } else { "OpInBoundsAccessChain" };
                    (instruction, self.value_as(index, program.size_type.into()))
                }
                Step::Member(member) => match type_after(at) {
                    Some(Type::Union(members))
                        if self.structs.name(&members[0]) == self.structs.name(&to) =>
                    {
                        continue;
                    }
                    Some(Type::Union(_)) => ("OpBitcast", String::new()),
                    _ => ("OpInBoundsAccessChain", constant(Scalar::U32.into(), &[*member as u64])),
                },
            };
            let pointer = self.pointer_type(variable.storage.space(), &to);
            address = self.body.compute(format!("{instruction} {pointer} {address} {operand}"));
        }
        address
    }

    /// The same for a pointer into an address space, which may be the generic one.
    pub(super) fn address_in(&mut self, space: Space, place: &Place) -> String {
        let address = self.address(place);
        if self.program.variables[place.variable].storage.space() == space {
            return address;
        }
        let pointer = self.pointer_type(space, &self.program.type_at(place).expect("the program is valid"));
        self.body.compute(format!("OpPtrCastToGeneric {pointer} {address}"))
    }

    /// The value of a struct or union.
    pub(super) fn load_whole(&mut self, place: &Place) -> String {
        let of = self.structs.name(&self.program.type_at(place).expect("the program is valid"));
        let address = self.address(place);
        self.body.compute(format!("OpLoad {of} {address}"))
    }

    pub(super) fn locate<'p>(&mut self, place: &'p Place) -> Location<'p> {
        let (lanes, steps) = match &place.steps[..] {
            [steps @ .., Step::Lanes(lanes)] => (Some(&lanes[..]), steps),
            steps => (None, steps),
        };
        let variable = place.variable;
        let whole = self.program.vector_at(&Place { variable, steps: steps.to_vec() });
        let has_address = self.in_memory.contains(&variable) || is_pointer(&self.program.variables[variable]);
        let address = has_address.then(|| self.address(place));
        Location { variable, address, whole: whole.expect("the program is valid"), lanes }
    }

    fn load_vector(&mut self, at: &Location<'_>) -> String {
        match &at.address {
            Some(address) => self.body.compute(format!("OpLoad {} {address}", at.whole)),
            None => self.body.get(at.variable),
        }
    }

    pub(super) fn load(&mut self, at: &Location<'_>) -> String {
        let (whole, of) = (self.load_vector(at), at.of());
        match at.lanes {
            None => whole,
            Some([lane]) => self.body.compute(format!("OpCompositeExtract {of} {whole} {lane}")),
            Some(lanes) => self
                .body
                .compute(format!("OpVectorShuffle {of} {whole} {whole} {}", list(lanes.iter().copied()))),
        }
    }

    /// Stores a value of the location's own type.
    pub(super) fn store(&mut self, at: &Location<'_>, mut value: String) {
        if let Some(lanes) = at.lanes {
            let (old, whole) = (self.load_vector(at), at.whole);
            let source =
                |lane| lanes.iter().position(|&own| own == lane).map_or(lane, |new| whole.width + new);
            value = self.body.compute(match lanes {
                [lane] => format!("OpCompositeInsert {whole} {value} {old} {lane}"),
                _ => format!("OpVectorShuffle {whole} {old} {value} {}", list((0..whole.width).map(source))),
            });
        }
        match &at.address {
            Some(address) => self.body.emit(format!("OpStore {address} {value}")),
            None => self.body.set(at.variable, value),
        }
    }
}
