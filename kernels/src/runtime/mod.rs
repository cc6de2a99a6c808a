//! Programs for the suites of the host API.

pub mod spirv;

/// `advance`, the one kernel of its program.
pub const ADVANCE: &str = include_str!("advance.cl");
/// `scalars`, `vectors_TYPE`, `structure` and `pointers`.
pub const ARGUMENTS: &str = include_str!("arguments.cl");
/// `advance` behind an `#error`.
pub const BROKEN: &str = include_str!("broken.cl");
/// The functions that [`CALLER`] needs.
pub const CALLEES: &str = include_str!("callees.cl");
/// `advance`, which must be compiled with [`OUTER`] and [`INNER`] and linked with [`CALLEES`].
pub const CALLER: &str = include_str!("caller.cl");
/// `churn`.
pub const CHURN: &str = include_str!("churn.cl");
/// `constants`.
pub const CONSTANTS: &str = include_str!("constants.cl");
/// `generic_pointers`.
pub const GENERIC: &str = include_str!("generic.cl");
/// `bump` and `look`.
pub const GLOBALS: &str = include_str!("globals.cl");
/// `idle`, `idle_local` and `idle_pairs`.
pub const IDLE: &str = include_str!("idle.cl");
/// `idle_images`.
pub const IDLE_IMAGES: &str = include_str!("idle_images.cl");
/// The header `nested/inner.h`.
pub const INNER: &str = include_str!("inner.cl");
/// `report`.
pub const OPTIONS: &str = include_str!("options.cl");
/// The header `outer.h`.
pub const OUTER: &str = include_str!("outer.cl");
/// `integers`, `floats`, `text`, `vectors`, `longs` and `items`.
pub const PRINTF: &str = include_str!("printf.cl");
/// `parameters`.
pub const PARAMETERS: &str = include_str!("parameters.cl");
/// `bare`, `required`, `hinted` and `locals`.
pub const SIGNATURES: &str = include_str!("signatures.cl");
/// `sub_groups`.
pub const SUB_GROUPS: &str = include_str!("sub_groups.cl");
/// `generic_pointers`, a template like those of [`execution`](crate::execution).
pub const GENERIC_POINTERS: &str = include_str!("generic_pointers.cl");
