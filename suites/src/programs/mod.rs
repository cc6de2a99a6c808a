//! Programs from source, binaries and SPIR-V; their options and logs; kernels and their arguments.

mod arguments;
mod binaries;
mod generic;
mod kernels;
mod language;
mod linking;
mod options;
mod printf;
mod source;
mod spirv;

use clproof_harness::{Need, Suite};

pub(crate) fn suite() -> Suite {
    let compiled = [
        source::tests(),
        options::tests(),
        binaries::tests(),
        linking::tests(),
        spirv::tests(),
        kernels::tests(),
        arguments::tests(),
        language::tests(),
        generic::tests(),
        printf::tests(),
    ];
    let tests = compiled.into_iter().flatten().map(|test| test.needs(Need::Compiler));
    Suite::new("programs", tests.chain([binaries::built_in_test()]))
        .known_defects(include_str!("known_defects.yaml"))
}
