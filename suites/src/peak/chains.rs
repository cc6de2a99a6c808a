//! Timing chains of operations, and checking what they computed.

use super::mix::Term;
use crate::support::footprint::allocated;
use crate::support::speed::{Bench, Class};
use clproof_harness::cl::{Arg, Buffer, Kernel, Query, Queue};
use clproof_harness::{Check, Failure, Kind, Timing, size_for, skip};
use clproof_reference::speed::SEEDS;
use opencl_sys::*;
use std::fmt::Write;

/// More laps would blur the `float` total that shows how many ran.
const MAX_LAPS: u32 = 8192;
/// The work-groups of a compute unit, at most.
const MAX_WAVES: u32 = 8;

/// What a launch is shaped for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The whole device, with enough independent chains to hide every latency.
    Throughput,
    /// One chain of one work-item.
    Latency,
}

/// A verified time.
pub(super) struct Timed {
    pub timing: Timing,
    /// The steps that each term's chains took in a launch, all lanes counted.
    pub steps: Vec<f64>,
}

/// The kernel's loop.
struct Shape {
    /// Each term, with the number of its chains.
    terms: Vec<(Term, u32)>,
    /// The steps of a round, and the rounds of a lap. Both are odd, so that no cycle hides a missing lap.
    steps: u32,
    rounds: u32,
}

impl Shape {
    fn new(bench: &Bench<'_>, mix: &[(Term, u32)], aim: Aim) -> Check<Self> {
        let heavy = mix.iter().any(|(term, _)| term.operation.heavy);
        // A processor has 16 vector registers or more. A GPU's work-item has scalar ones, and other
        // work-items to hide behind.
        let (register_bits, registers) = match bench.class {
            Class::Cpu => {
                let floats = bench.device().scalar::<u32>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT).unwrap_or(4);
                (32 * floats.clamp(4, 16), if heavy { 6 } else { 12 })
            }
            Class::Gpu => (32, 4),
            Class::Simulator => (32, 2),
        };
        let size = |term: &Term| (term.width * term.scalar.bits()).div_ceil(register_bits);
        let paired = |term: &Term| !term.scalar.is_float() && matches!(term.operation.name, "add" | "mul");
        let taken = |(term, count): &(Term, u32)| {
            count * size(term) * if paired(term) && bench.class == Class::Cpu { 2 } else { 1 }
        };
        let copies =
            if aim == Aim::Latency { 1 } else { (registers / mix.iter().map(taken).sum::<u32>()).max(1) };
        let terms: Vec<_> = mix.iter().map(|&(term, count)| (term, count * copies)).collect();
        let instructions: u32 = terms.iter().map(|(term, chains)| chains * size(term)).sum();
        // NVIDIA 580 never finishes compiling a round with 125 of these.
        let is_lone_narrow_product = matches!(&terms[..], [(term, 1)]
            if term.operation.name == "mul" && !term.scalar.is_float() && term.scalar.bits() < 32);
        let (steps, rounds) = match bench.class {
            Class::Simulator => (5, 3),
            _ if heavy => (5, 21),
            _ if instructions > 12 || is_lone_narrow_product => (25, 35),
            _ => (125, 7),
        };
        Ok(Self { terms, steps, rounds })
    }

    /// The term of each chain.
    fn chains(&self) -> impl Iterator<Item = usize> {
        self.terms
            .iter()
            .enumerate()
            .flat_map(|(term, &(_, chains))| std::iter::repeat_n(term, chains as usize))
    }

    fn source(&self) -> String {
        let kind = |term: Term| match term.operation.name {
            "atomic_add" => "global_cell",
            "local_atomic_add" => "local_cell",
            _ if term.scalar.is_float() => "real",
            _ => "integer",
        };
        let vector = |term: Term| match term.width {
            1 => format!("{},", term.scalar.name()),
            width => format!("{}, {width}", term.scalar.name()),
        };
        let mut source =
            format!("#define STEPS TIMES_{}\n#define TERM_COUNT {}\n", self.steps, self.terms.len());
        for name in ["double", "half"] {
            if self.terms.iter().any(|(term, _)| term.scalar.name() == name) {
                let _ = writeln!(source, "#define USES_{}", name.to_uppercase());
            }
        }
        source += "#define TERMS(DO)";
        for (index, &(term, _)) in self.terms.iter().enumerate() {
            let _ = write!(source, " DO({index}, {}, {})", kind(term), vector(term));
        }
        source += "\n#define CHAINS(DO)";
        for (chain, index) in self.chains().enumerate() {
            let term = self.terms[index].0;
            let _ = write!(
                source,
                " DO({chain}, {index}, {}, {}, {})",
                kind(term),
                term.operation.name,
                vector(term)
            );
        }
        source + "\n" + clproof_kernels::speed::CHAINS
    }

    /// The seeds of a term's chains in a work-item.
    fn seeds(&self, term: usize, item: usize) -> impl Iterator<Item = u32> {
        let width = self.terms[term].0.width as usize;
        let chains = self.chains().enumerate().filter(move |&(_, own)| own == term);
        chains.flat_map(move |(chain, _)| {
            (0..width).map(move |lane| SEEDS[(item + chain + lane) % SEEDS.len()])
        })
    }
}

struct ChainKernel<'a> {
    shape: &'a Shape,
    kernel: Kernel,
    seeds: Buffer,
    operands: Buffer,
    cells: Buffer,
    local_cells: usize,
    group_size: usize,
}

impl<'a> ChainKernel<'a> {
    fn new(bench: &Bench<'_>, shape: &'a Shape, aim: Aim) -> Check<Self> {
        let kernel = bench.build(&shape.source(), "")?.kernel("chains")?;
        let chains = shape.chains().count();
        let has = |name| shape.terms.iter().any(|(term, _)| term.operation.name == name);
        let wanted = match (aim, bench.class) {
            (Aim::Latency, _) => 1,
            (_, Class::Gpu) => 256,
            (_, Class::Cpu) => 16,
            (_, Class::Simulator) => 2,
        };
        let mut group_size = wanted.min(kernel.work_group_size()?).max(1);
        if has("local_atomic_add") {
            let room = bench.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)? as usize / 2;
            group_size = group_size.min(room / (4 * chains)).max(1);
        }
        let most_items = (MAX_WAVES * bench.units) as usize * group_size;
        let seeds: Vec<u32> = SEEDS.into_iter().cycle().take(2 * SEEDS.len() + chains).collect();
        let operands: Vec<u32> =
            shape.terms.iter().flat_map(|(term, _)| term.operation.operands(term.scalar)).collect();
        let table =
            |words: &[u32]| allocated(bench.buffer_from(CL_MEM_READ_ONLY, bytemuck::cast_slice(words)));
        Ok(Self {
            shape,
            kernel,
            seeds: table(&seeds)?,
            operands: table(&operands)?,
            cells: bench.zeros(if has("atomic_add") { chains * most_items } else { 1 })?,
            local_cells: if has("local_atomic_add") { chains * group_size } else { 1 },
            group_size,
        })
    }

    fn launch(&self, queue: Queue<'_>, results: &Buffer, groups: u32, laps: u32) -> Check {
        let buffers = [results, &self.seeds, &self.operands, &self.cells].map(Arg::from);
        let values = [laps, self.shape.rounds, 0].map(Arg::value);
        let args = [&buffers[..], &[Arg::Local(4 * self.local_cells)], &values].concat();
        allocated(queue.launch(
            &self.kernel,
            &args,
            &[groups as usize * self.group_size],
            Some(&[self.group_size]),
        ))
    }
}

/// Times a mix, in which each term has as many chains as its count says, or a multiple.
pub(super) fn time(bench: &Bench<'_>, mix: &[(Term, u32)], aim: Aim) -> Check<Timed> {
    mix.iter().try_for_each(|(term, _)| term.require(bench.capabilities))?;
    let shape = Shape::new(bench, mix, aim)?;
    let chain_kernel = ChainKernel::new(bench, &shape, aim)?;
    let (wave, most_waves) = if aim == Aim::Latency { (1, 1) } else { (bench.units, MAX_WAVES) };
    let results_for =
        |groups: u32| bench.zeros(2 * shape.terms.len() * groups as usize * chain_kernel.group_size);

    let (scratch, seconds) = (results_for(wave * most_waves)?, bench.launch_seconds());
    let groups = wave
        * size_for(bench, seconds, most_waves, |queue, waves| {
            chain_kernel.launch(queue, &scratch, wave * waves, 1)
        })?;
    let laps =
        size_for(bench, seconds, MAX_LAPS, |queue, laps| chain_kernel.launch(queue, &scratch, groups, laps))?;

    let (results, mut launches) = (results_for(groups)?, 0u32);
    let timing = bench.time(|queue| {
        launches += 1;
        chain_kernel.launch(queue, &results, groups, laps)
    })?;
    verify(bench, &shape, &bench.words_of(&results)?, laps, launches)?;
    let each_lane =
        f64::from(groups) * chain_kernel.group_size as f64 * f64::from(laps * shape.steps * shape.rounds);
    let steps = shape.terms.iter().map(|(term, chains)| each_lane * f64::from(chains * term.width)).collect();
    Ok(Timed { timing, steps })
}

/// For each work-item and term, `words` has the last launch's total, and the sum of one more than each launch's.
fn verify(bench: &Bench<'_>, shape: &Shape, words: &[u32], laps: u32, launches: u32) -> Check {
    for (index, &(term, _)) in shape.terms.iter().enumerate() {
        let total = |item| {
            term.operation.sum(term.scalar, shape.seeds(index, item), shape.steps * shape.rounds, laps)
        };
        let totals: Vec<_> = (0..SEEDS.len()).map(total).collect();
        for (item, own) in words.chunks_exact(2 * shape.terms.len()).enumerate() {
            let (last, all, total) = (own[2 * index], own[2 * index + 1], &totals[item % totals.len()]);
            let fail = |expected: String, actual: String| {
                let failure = Failure::new(Kind::WrongData, expected, actual);
                Err(failure.input(format_args!("work-item {item} after {laps} laps of {term}")).into())
            };
            if all != last.wrapping_add(1).wrapping_mul(launches) {
                return fail(
                    format!("{launches} launches with one result"),
                    "fewer, or several results".to_owned(),
                );
            } else if total.admits(last) {
                continue;
            } else if term.operation.is_native() {
                return skip(format!(
                    "{term} is too inexact here, which is legal, to show that the work was done"
                ));
            }
            return fail(total.to_string(), total.show(last));
        }
    }
    bench.verify(4 * words.len(), None)
}
