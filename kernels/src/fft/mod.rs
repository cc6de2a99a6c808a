//! Plans Fourier transforms and generates their OpenCL C.
//!
//! The planner cuts a problem into *passes*, each one trip through global memory that transforms
//! many short *lines*. Each pass becomes one kernel, in one of two [styles](Style).
//! On a GPU, a kernel's *tiling* says how a work-group divides its lines, and an estimate of the cost
//! chooses both the cuts and the tilings.

mod access;
mod butterfly;
mod code;
mod cost;
mod cuts;
mod exchange;
mod groups;
mod pass;
mod placement;
mod planner;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod tiling;
mod transfer;
mod vectors;
mod weights;

use clproof_reference::fft::{Precision, Problem};

/// The source of `fft_reset`, which stands between timed runs.
pub const RESET: &str = include_str!("reset.cl");

/// How a kernel spreads its lines over work-items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For GPUs: work-items hold a line in registers and exchange it through local memory.
    Groups,
    /// For CPUs: one work-item takes a line in each component of a vector, with no barriers.
    Vectors {
        /// The size of a vector: 16, 32 or 64.
        bytes: usize,
    },
}

/// What a plan must fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The kind of kernel.
    pub style: Style,
    /// The most work-items in a group.
    pub group_size: usize,
    /// The most local memory in a group; at least [`Self::LEAST_LOCAL_BYTES`].
    pub local_bytes: usize,
    /// A plan of several passes runs them all on a slice of the batch of about this size, then on
    /// the next. That bounds its scratch memory, and can keep the slice in a cache.
    pub slice_bytes: usize,
    /// Whether two real transforms may share a complex one. That halves the work, but the rounding
    /// errors of each then depend on the magnitude of the other.
    pub pair_batches: bool,
}

impl Target {
    /// What the embedded profile guarantees.
    pub const LEAST_LOCAL_BYTES: usize = 1024;
}

/// A kernel argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffer {
    /// A plane of the input; in place, of the output too.
    Input(usize),
    /// A plane of the output.
    Output(usize),
    /// One of [`Plan::scratch_bytes`].
    Scratch(usize),
    /// [`Plan::table`].
    Table,
}

/// One kernel and its one-dimensional range.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The kernel's name.
    pub kernel: String,
    /// One line on how it works.
    pub summary: String,
    /// Its arguments. One more follows them: the number of the slice, a `uint`.
    pub buffers: Vec<Buffer>,
    /// The number of work-groups.
    pub groups: usize,
    /// The work-items in each.
    pub group_size: usize,
    /// The local memory that it declares.
    pub local_bytes: usize,
}

/// Everything needed to run a problem.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The program.
    pub source: String,
    /// The contents of a read-only buffer of twiddle factors; never empty.
    pub table: Vec<u8>,
    /// The sizes of the buffers that hold data between passes.
    pub scratch_bytes: Vec<usize>,
    /// The kernels, to be run in this order for each slice.
    pub launches: Vec<Launch>,
    /// The number of slices.
    pub slices: usize,
}

impl Plan {
    /// Plans a [checked](Problem::checked) problem.
    pub fn new(problem: &Problem, target: &Target) -> Self {
        let precision = problem.precision;
        let mut table = table::Table::default();
        let route = planner::route(problem, target);
        let mut source = String::from(match precision {
            Precision::Single => "typedef float real;\ntypedef float2 real2;\n",
            Precision::Double => {
                "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\ntypedef double real;\ntypedef double2 real2;\n"
            }
        });
        let mut launches = Vec::new();
        for (number, (pass, tiling)) in route.passes.iter().enumerate() {
            let body = match target.style {
                Style::Groups => {
                    let tiling = tiling.as_ref().expect("the planner tiles every pass for work-groups");
                    groups::generate(pass, tiling, precision, target, &mut table)
                }
                Style::Vectors { bytes } => {
                    vectors::generate(pass, precision, vectors::vector_bytes(target, bytes), &mut table)
                }
            };
            let kernel = format!("fft_pass{number}_length{}", pass.length);
            let lengths: Vec<_> = pass.axes().iter().map(usize::to_string).collect();
            let convolved = if body.convolves { " by convolution" } else { "" };
            let summary = format!("length {}{convolved}: {}", lengths.join(" x "), body.summary);
            let (parameters, buffers) = access::parameters(pass);
            source += &format!(
                "\n/* {} */\n__kernel __attribute__((reqd_work_group_size({}, 1, 1)))\n\
                 void {kernel}({parameters})\n{{\n{}}}\n",
                summary, body.group_size, body.text
            );
            let summary = match body.barriers {
                0 => summary,
                1 => format!("{summary}, 1 barrier"),
                barriers => format!("{summary}, {barriers} barriers"),
            };
            let code::Body { group_size, local_bytes, lines_per_group, .. } = body;
            let groups = pass.lines().div_ceil(lines_per_group);
            launches.push(Launch { kernel, summary, buffers, groups, group_size, local_bytes });
        }
        let scratch_bytes =
            route.scratch.sizes.iter().map(|elements| elements * 2 * precision.bytes()).collect();
        Self { source, table: table.into_bytes(precision), scratch_bytes, launches, slices: route.slices }
    }
}
