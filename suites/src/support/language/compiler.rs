//! How calls become a program: as OpenCL C, or as a SPIR-V module.

use clproof_harness::engine::Source;
use clproof_kernels::language::{Call, Layout};
use clproof_kernels::spirv::{Target, assemble};

pub(super) struct Compiler {
    pub options: String,
    /// What modules are made for, if the calls are in SPIR-V.
    pub target: Option<Target>,
}

impl Compiler {
    pub fn layout(&self, calls: &[Call<'_>], group: usize) -> Layout {
        if self.target.is_some() { Layout::in_assembly(calls, group) } else { Layout::new(calls, group) }
    }

    pub fn source(&self, layout: &Layout) -> Source {
        match self.target {
            Some(target) => Source::spirv(assemble(&layout.source, target), &self.options),
            None => Source::new(&layout.source, &self.options),
        }
    }

    /// What a message says of it, which may be nothing.
    pub fn describe(&self) -> String {
        let target = self.target.map(|target| target.to_string()).unwrap_or_default();
        format!("{target} {}", self.options).trim().to_owned()
    }
}
