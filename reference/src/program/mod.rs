//! OpenCL C programs as typed trees, and what they must compute. Internal to clproof's own crates.
//!
//! A tree is a valid program if [`Program::run`] accepts it. That checks the types, scopes and
//! loop bounds, and then executes every work-item, refusing all that the specification leaves open. So
//! whoever makes or changes a tree need not know the rules.

mod bounds;
mod evaluate;
mod interpreter;
mod memory;
mod operation;
#[cfg(test)]
mod tests;
mod typing;
mod walk;

pub use interpreter::{Buffers, Invalid, Violation};
pub use operation::{Operation, Signature, Syntax};
pub use walk::{each_statement, each_statement_mut};

use crate::execution::{NdRange, atomic, collective::Collective};
use crate::types::{Scalar, Type, Vector};

/// One kernel, the functions that it calls, and its launch.
#[derive(Debug, Clone, PartialEq)]
pub struct Program {
    /// Those of all functions. One that nothing uses is no part of the program.
    pub variables: Vec<Variable>,
    /// The kernel comes first, and a function calls only later ones.
    pub functions: Vec<Function>,
    /// Its local size is given, and divides the global size.
    pub range: NdRange,
    /// The integer type that `size_t` is.
    pub size_type: Scalar,
    pub attribute: Option<Attribute>,
    /// Build options, none of which changes the right answer.
    pub options: Vec<&'static str>,
}

/// The kernel's index among the functions.
pub const KERNEL: usize = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attribute {
    RequiredSize,
    SizeHint,
    VectorHint(Vector),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Function {
    /// The kernel lists none: its parameters are the buffers and arguments that it uses.
    pub parameters: Vec<usize>,
    pub body: Block,
    /// The value of its last statement, a `return`, which gives the function's type.
    pub result: Option<Expression>,
    /// What stands before its type, such as `static`.
    pub qualifiers: &'static str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    /// Its name, which gets a number if another has the same.
    pub stem: &'static str,
    /// The function that can name it. All can name a table.
    pub owner: usize,
    /// Of a pointer, the type that it points to.
    pub of: Type,
    pub storage: Storage,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Storage {
    /// With a first value for each of its type's fields, which names only earlier variables.
    Private(Vec<Expression>),
    /// A private scalar that keeps its first value.
    Fixed(Expression),
    /// A private integer that only the headers of loops change. It starts as 0.
    Counter,
    /// A function's parameter, passed by value.
    Parameter,
    /// A private pointer, with its first target unless it is a parameter.
    Pointer(Space, Option<Place>),
    /// A scalar argument of the kernel.
    Argument(u64),
    Local,
    /// A buffer argument, with the components that it starts with.
    Buffer(Vec<u64>),
    /// An array in the constant address space, with its components.
    Table(Vec<u64>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Private,
    Local,
    Global,
    Constant,
    Generic,
}

/// A variable or a part of one. The first step from a pointer is an index, as in `p[0]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub variable: usize,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    Index(Expression),
    Member(usize),
    /// A swizzle, which no step follows.
    Lanes(Vec<usize>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Literal(Scalar, u64),
    Read(Place),
    /// A work-item function, and its dimension.
    Query(Query, usize),
    Apply(Operation, Vec<Expression>),
    /// A cast of a scalar, or `convert_T` of a vector.
    Convert(Scalar, Box<Expression>),
    /// `as_T`, between integers of one size.
    Reinterpret(Scalar, Box<Expression>),
    /// A vector literal. One scalar fills all components.
    Compose(Vector, Vec<Expression>),
    /// `++` or `--` of a scalar variable, in the condition of an `if`.
    Increment(usize, Increment),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Increment {
    pub is_prefix: bool,
    pub is_decrement: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query {
    LocalId,
    GroupId,
    GlobalId,
    LocalSize,
    GlobalSize,
    GlobalOffset,
    NumGroups,
}

pub type Block = Vec<Statement>;

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    /// A number that no other statement has, and that stays while the tree changes.
    pub id: usize,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// With an operator, a compound assignment.
    Assign(Place, Option<Operation>, Expression),
    /// The assignment of a struct or union to the first place.
    Copy(Place, Place),
    /// Gives a pointer the address of a place.
    Point(usize, Place),
    If(Expression, Block, Block),
    /// Each arm has its `case` value, or none for `default`, and falls through to the next.
    Switch(Expression, Vec<(Option<i64>, Block)>),
    Loop(Box<Loop>),
    /// Statements with a label after them, whose number is this statement's id.
    Labelled(Block),
    Goto(usize),
    Break,
    Continue,
    Return(Option<Expression>),
    Call {
        result: Option<Place>,
        function: usize,
        arguments: Vec<Argument>,
    },
    Barrier(Fence),
    /// An atomic function whose result is not used.
    Atomic(atomic::Operation, Place, Expression),
    /// A work-group function, with its result's place. A broadcast is from the first work-item.
    WorkGroup(Place, Collective, Expression),
    SubGroup(Place, SubGroupUse, Expression),
    /// A `printf`, which must not be reached.
    Print,
    /// A loop without end, which must not be reached.
    Spin,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Argument {
    Value(Expression),
    /// A struct or union.
    Copy(Place),
    Address(Place),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fence {
    Local,
    Global,
    Both,
}

/// A use of sub-group functions whose effect does not depend on how the driver forms sub-groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SubGroupUse {
    /// One member applies the sub-group's reduction to the place atomically, as if each had applied its own value.
    Reduce(atomic::Operation),
    /// The place gets the inclusive sum less the exclusive one, which is the caller's own value.
    Scans,
    /// The place gets the first member's value, which all work-items of the group have.
    Broadcast,
}

/// `for (counter = start; counter test limit && guard; counter advance= step) body`
#[derive(Debug, Clone, PartialEq)]
pub struct Loop {
    pub form: Form,
    pub counter: usize,
    pub start: Expression,
    pub test: Operation,
    pub limit: Expression,
    pub guard: Option<Expression>,
    pub advance: Operation,
    pub step: Expression,
    pub body: Block,
}

/// How a loop is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    For,
    While,
    /// `for (;;)`, which starts with a `break` under the opposite of the condition.
    Endless,
    Do,
    /// A `goto` back to the start. A `break` or `continue` in it belongs to a statement around it.
    Goto,
}

impl Form {
    pub fn tests_first(self) -> bool {
        !matches!(self, Self::Do | Self::Goto)
    }
}

impl Loop {
    pub fn condition(&self) -> Expression {
        let counted = self.test.of([Expression::read(self.counter), self.limit.clone()]);
        self.guard.iter().fold(counted, |counted, guard| Operation::LogicalAnd.of([counted, guard.clone()]))
    }
}

impl Place {
    pub fn whole(variable: usize) -> Self {
        Self { variable, steps: Vec::new() }
    }

    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}

impl Expression {
    pub fn read(variable: usize) -> Self {
        Self::Read(Place::whole(variable))
    }

    /// A whole number in any type.
    pub fn whole(scalar: Scalar, number: i64) -> Self {
        Self::Literal(scalar, scalar.from_whole(number))
    }

    /// A whole number in each component of a vector, or as a scalar.
    pub fn filled(of: Vector, number: i64) -> Self {
        let scalar = Self::whole(of.scalar, number);
        if of.width == 1 { scalar } else { Self::Compose(of, vec![scalar]) }
    }

    pub fn int(number: i64) -> Self {
        Self::whole(Scalar::I32, number)
    }
}

impl Storage {
    /// The address space of its variable, or of a pointer's target.
    pub fn space(&self) -> Space {
        match self {
            Self::Pointer(space, _) => *space,
            Self::Local => Space::Local,
            Self::Buffer(_) => Space::Global,
            Self::Table(_) => Space::Constant,
            _ => Space::Private,
        }
    }
}

impl Variable {
    /// The type and number of its elements, if it is an array of scalars or vectors.
    pub fn elements(&self) -> Option<(Vector, usize)> {
        let Type::Array(each, count) = &self.of else { return None };
        if let Type::Vector(vector) = **each { Some((vector, *count)) } else { None }
    }

    /// The bytes with which a buffer or a table starts.
    pub fn first_contents(&self) -> Option<Vec<u8>> {
        let (Storage::Buffer(values) | Storage::Table(values)) = &self.storage else { return None };
        let ((of, _), mut bytes) = (self.elements()?, vec![0; self.of.size()]);
        values.iter().enumerate().for_each(|(at, &bits)| of.scalar.store(bits, &mut bytes[of.offset(at)..]));
        Some(bytes)
    }
}

impl Program {
    /// How many work-items a group has.
    pub fn group_size(&self) -> usize {
        self.range.local_size().iter().product()
    }
}
