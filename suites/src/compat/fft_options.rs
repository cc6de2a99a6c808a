//! The options of `clproof fft`. The suite's table of cases gives its problems in the same words.

use clproof_reference::fft::{Direction, Layout, Precision, Problem, Storage};
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// One measurement, as the command line gives it.
#[derive(Debug, Clone, clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Request {
    /// The timed samples; a sample is one run, or several if they are too short for the timer
    #[arg(short, long, value_name = "N", default_value = "10")]
    pub(crate) profile: NonZeroUsize,
    /// Whose transform to verify and time
    #[arg(long, value_enum, default_value_t = Engine::Clproof)]
    pub(crate) engine: Engine,
    /// The kind of kernel to generate [default: the faster for the device]
    #[arg(long, value_enum)]
    pub(crate) kernels: Option<Kernels>,
    /// Write the generated kernels to clproof-fft.cl
    #[arg(short, long = "dumpKernels")]
    pub(crate) dump_kernels: bool,
    /// Transform this array instead of random data: packed, C order, the batch first and x last
    #[arg(long, value_name = "F.npy")]
    pub(crate) input: Option<PathBuf>,
    /// Save the device's output, arranged in the same way
    #[arg(long, value_name = "F.npy")]
    pub(crate) output: Option<PathBuf>,
    /// The seed of the random input
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) problem: ProblemOptions,
}

/// Whose transform runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Engine {
    /// Kernels generated for the problem and the device
    Clproof,
    /// The installed clFFT library
    Clfft,
}

/// The two kinds of generated kernel. Either runs on any device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kernels {
    /// Work-groups with local memory and barriers, as suits a GPU
    Groups,
    /// Explicit vectors and no barriers, as suits a CPU
    Vectors,
}

/// A batch of transforms, in clFFT-client's words.
#[derive(Debug, Clone, clap::Parser, Serialize, Deserialize)]
#[command(about = None, long_about = None, next_help_heading = "Problem")]
pub struct ProblemOptions {
    /// The length in x
    #[arg(short = 'x', long = "lenX", value_name = "N", default_value_t = 1024)]
    length_x: usize,
    /// The length in y
    #[arg(short = 'y', long = "lenY", value_name = "N", default_value_t = 1)]
    length_y: usize,
    /// The length in z
    #[arg(short = 'z', long = "lenZ", value_name = "N", default_value_t = 1)]
    length_z: usize,
    /// The number of transforms
    #[arg(short, long = "batchSize", value_name = "N", default_value_t = 1)]
    batch: usize,
    /// Write to other buffers than the input's
    #[arg(short, long = "outPlace")]
    out_of_place: bool,
    /// Double precision instead of single
    #[arg(long)]
    double: bool,
    /// Backward, and scaled by 1/N. With a real side the layouts decide the direction
    #[arg(long = "inv")]
    backward: bool,
    /// 1 interleaved, 2 planar, 3 Hermitian interleaved, 4 Hermitian planar, 5 real
    #[arg(long = "inLayout", value_name = "1-5", default_value_t = 1, value_parser = layout_number())]
    input_layout: u8,
    /// As --inLayout, for the output
    #[arg(long = "outLayout", value_name = "1-5", default_value_t = 1, value_parser = layout_number())]
    output_layout: u8,
    /// The input's stride in x, in elements
    #[arg(long = "isX", value_name = "N", default_value_t = 1)]
    input_x: usize,
    /// The input's stride in y; 0 is packed
    #[arg(long = "isY", value_name = "N", default_value_t = 0)]
    input_y: usize,
    /// The input's stride in z; 0 is packed
    #[arg(long = "isZ", value_name = "N", default_value_t = 0)]
    input_z: usize,
    /// The distance between the input's transforms; 0 is packed
    #[arg(long = "iD", value_name = "N", default_value_t = 0)]
    input_distance: usize,
    /// The output's stride in x, in elements
    #[arg(long = "osX", value_name = "N", default_value_t = 1)]
    output_x: usize,
    /// The output's stride in y; 0 is packed
    #[arg(long = "osY", value_name = "N", default_value_t = 0)]
    output_y: usize,
    /// The output's stride in z; 0 is packed
    #[arg(long = "osZ", value_name = "N", default_value_t = 0)]
    output_z: usize,
    /// The distance between the output's transforms; 0 is packed
    #[arg(long = "oD", value_name = "N", default_value_t = 0)]
    output_distance: usize,
}

fn layout_number() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(1..=Layout::ALL.len() as i64)
}

impl ProblemOptions {
    /// The checked problem, or a refusal that names the option at fault.
    pub(crate) fn problem(&self) -> Result<Problem, String> {
        let storage = |number: u8, strides| Storage { layout: Layout::ALL[usize::from(number) - 1], strides };
        let problem = Problem {
            lengths: [self.length_x, self.length_y, self.length_z],
            batch: self.batch,
            precision: if self.double { Precision::Double } else { Precision::Single },
            direction: if self.backward { Direction::Backward } else { Direction::Forward },
            in_place: !self.out_of_place,
            input: storage(
                self.input_layout,
                [self.input_x, self.input_y, self.input_z, self.input_distance],
            ),
            output: storage(
                self.output_layout,
                [self.output_x, self.output_y, self.output_z, self.output_distance],
            ),
        };
        problem.checked().map_err(|refusal| refusal.to_string())
    }
}

/// The problem that a line of options describes.
pub(crate) fn parse_problem(line: &str) -> Result<Problem, String> {
    let words = ["fft"].into_iter().chain(line.split_whitespace());
    <ProblemOptions as clap::Parser>::try_parse_from(words).map_err(|error| error.to_string())?.problem()
}
