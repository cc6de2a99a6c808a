//! Kernels that see and use what a device says of itself. Each file's head gives its build options.

/// `predefined`: the compiler's macros, as text.
pub const PREDEFINED: &str = include_str!("predefined.cl");
/// `parameter_block`: one structure as large as the parameter space.
pub const PARAMETER_BLOCK: &str = include_str!("parameter_block.cl");
/// `values` and `constants`: the longest argument lists.
pub const ARGUMENT_LISTS: &str = include_str!("argument_lists.cl");
/// The kernels for local and constant memory, work-groups, addresses and arithmetic.
pub const LIMITS: &str = include_str!("limits.cl");
