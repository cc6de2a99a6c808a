//! Templates for the suites `vectors`, `work_items` and `atomics`.
//!
//! A test puts [`PRELUDE`] and its definitions in front of one. Among them is `PARTS`, a list of
//! `PART(slot, ...)` with one entry for each thing to try; the template says what `PART` does.

/// Extensions, and words that several templates use.
pub const PRELUDE: &str = include_str!("prelude.cl");
/// `async_copy`.
pub const ASYNC_COPY: &str = include_str!("async_copy.cl");
/// `operate`.
pub const ATOMIC_OPERATIONS: &str = include_str!("atomic_operations.cl");
/// `initialised`.
pub const ATOMIC_STATICS: &str = include_str!("atomic_statics.cl");
/// `exchange_0` and so on, a kernel for each part.
pub const BARRIERS: &str = include_str!("barriers.cl");
/// `block_io`.
pub const BLOCK_IO: &str = include_str!("block_io.cl");
/// `census`.
pub const CENSUS: &str = include_str!("census.cl");
/// `sample`.
pub const CLOCK: &str = include_str!("clock.cl");
/// `collectives`.
pub const COLLECTIVES: &str = include_str!("collectives.cl");
/// `components`.
pub const COMPONENTS: &str = include_str!("components.cl");
/// `early_return_0` and so on, a kernel for each part.
pub const EARLY_RETURN: &str = include_str!("early_return.cl");
/// `far_load_store`.
pub const FAR_LOAD_STORE: &str = include_str!("far_load_store.cl");
/// `features`, which is whole and needs no prelude.
pub const FLOAT_ATOMIC_FEATURES: &str = include_str!("float_atomic_features.cl");
/// `ids`.
pub const IDS: &str = include_str!("ids.cl");
/// `layout`.
pub const LAYOUT: &str = include_str!("layout.cl");
/// `load_store`.
pub const LOAD_STORE: &str = include_str!("load_store.cl");
/// `local_memory`.
pub const LOCAL_MEMORY: &str = include_str!("local_memory.cl");
/// `ordering`.
pub const ORDERING: &str = include_str!("ordering.cl");
/// `structs`.
pub const STRUCTS: &str = include_str!("structs.cl");
