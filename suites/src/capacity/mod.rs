//! Programs that are large, odd or invalid. The result is right or a clean error, and never a crash.

mod arguments;
mod growth;
mod invalid;
mod kernels;
mod limits;
mod names;
mod page_end;
mod page_end_host;
mod private_arrays;
mod ranges;
mod refusal;
mod steps;

use clproof_harness::Suite;

pub(crate) fn suite() -> Suite {
    let groups = [
        limits::tests(),
        growth::tests(),
        private_arrays::tests(),
        names::tests(),
        kernels::tests(),
        arguments::tests(),
        ranges::tests(),
        page_end::tests(),
        page_end_host::tests(),
        invalid::tests(),
    ];
    Suite::new("capacity", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}
