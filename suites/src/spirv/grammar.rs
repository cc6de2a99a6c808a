//! Holds the suite's modules against `spirv-val`, and their instructions against SPIR-V's grammars.

use super::{arguments, groups, images, instructions};
use crate::support::spirv::{Since, validate};
use clproof_kernels::language::{Call, Layout};
use clproof_kernels::spirv::generated::{self, Passing};
use clproof_kernels::spirv::{Target, assemble, sections};
use clproof_reference::language::{Entry, NAMES, Operation, Profile, Rows, Scalar, spirv};
use rspirv::grammar::{INSTRUCTION_TABLE, Instruction, OPENCL_STD_100_INSTRUCTION_TABLE};
use rspirv::spirv::Capability::{self, *};
use rspirv::spirv::Op;
use std::collections::BTreeSet;
use std::rc::Rc;

fn manual() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/spirv.md")).unwrap()
}

/// The capabilities that the OpenCL SPIR-V Environment names for its versions and `cl_khr_` extensions,
/// as far as they enable an instruction.
const ENVIRONMENT: [Capability; 23] = [
    Addresses,
    Kernel,
    Linkage,
    GenericPointer,
    Groups,
    Pipes,
    PipeStorage,
    DeviceEnqueue,
    SubgroupDispatch,
    NamedBarrier,
    LiteralSampler,
    GroupNonUniform,
    GroupNonUniformVote,
    GroupNonUniformBallot,
    GroupNonUniformArithmetic,
    GroupNonUniformShuffle,
    GroupNonUniformShuffleRelative,
    GroupNonUniformRotateKHR,
    GroupUniformArithmeticKHR,
    BitInstructions,
    DotProduct,
    ExpectAssumeKHR,
    ShaderClockKHR,
];

/// An operation's calls in each width, with loaded arguments and with constants.
fn calls(operation: &Operation) -> Vec<Call<'_>> {
    let stride = operation.arguments.iter().map(|argument| argument.lanes).sum();
    let rows = Rc::new(Rows::new(stride, vec![1; stride * Rows::BLOCK]));
    let call = |width: usize, literals: String| {
        let scalars = if width > 1 { operation.scalars } else { "" }.to_owned();
        Call { operation, width, scalars, literals, rows: Rc::clone(&rows) }
    };
    operation
        .widths
        .iter()
        .flat_map(|&width| [call(width, String::new()), call(width, NAMES.iter().collect())])
        .collect()
}

fn of_family(entries: &[Entry]) -> (String, Since, String) {
    let of_entry = |entry: &Entry| {
        Vec::from_iter(entry.types.iter().flat_map(|&t| entry.operations(t, &Profile::default())))
    };
    let operations: Vec<_> = entries.iter().flat_map(of_entry).collect();
    let layout = Layout::in_assembly(&Vec::from_iter(operations.iter().flat_map(calls)), 16);
    (
        format!("{} {}", entries[0].family, entries[0].name),
        instructions::since(entries[0].family),
        layout.source,
    )
}

/// The name, first version and assembly of each module.
fn modules() -> Vec<(String, Since, String)> {
    let mut modules: Vec<_> = spirv::entries().chunks(1).map(of_family).collect();
    let is_whole = |(_, text): &(&str, &str)| {
        text.contains("\nkernel ") || text.starts_with("kernel ") || text.contains("LinkageAttributes")
    };
    for (name, text) in sections().filter(is_whole) {
        modules.push((
            name.to_owned(),
            Since(if text.contains("OpExecutionModeId") { 2 } else { 0 }),
            text.to_owned(),
        ));
    }
    for group in &groups::GROUPS {
        let parts: Vec<_> = Scalar::ALL.iter().copied().flat_map(group.calls).collect();
        modules.push((parts[0].label.clone(), group.since, groups::assembly(group, &parts)));
    }
    let mut others = vec![generated::constants(Scalar::ALL)];
    others.extend(arguments::parameter_lists(Scalar::ALL).iter().map(|types| generated::values(types)));
    for passing in [Passing::Value, Passing::ByVal, Passing::Buffer] {
        others.extend(arguments::structs(passing).iter().map(|of| generated::members(of, passing)));
    }
    for texel in [Scalar::F32, Scalar::U32] {
        others.extend(
            images::KINDS.iter().map(|kind| generated::images(kind.dimensions, kind.arrayed, texel, true)),
        );
    }
    modules.extend(others.into_iter().map(|text| (text.chars().take(200).collect(), Since(0), text)));
    modules
}

#[test]
fn spirv_val_accepts_each_module_in_its_first_version_and_in_the_last() {
    let mut refusals = Vec::new();
    for (name, Since(first), text) in modules() {
        for target in [Target { address_bits: 32, minor: first }, Target { address_bits: 64, minor: 5 }] {
            let refusal = validate(&assemble(&text, target), target, false).err();
            refusals.extend(refusal.map(|words| format!("{name}, {target:?}: {words}")));
        }
    }
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
}

/// The names of the core and extended instructions that the modules have.
fn used() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (_, _, text) in modules() {
        let module = assemble(&text, Target { address_bits: 64, minor: 5 });
        let words: Vec<_> = module.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        let mut seen = BTreeSet::new();
        let mut rest = &words[5..];
        while let [first, ..] = *rest {
            seen.insert((first & 0xffff, (first & 0xffff == Op::ExtInst as u32).then(|| rest[4])));
            rest = &rest[first as usize >> 16..];
        }
        for (opcode, extended) in seen {
            names.insert(format!("Op{}", INSTRUCTION_TABLE.lookup_opcode(opcode).unwrap().opname));
            names.extend(extended.map(|opcode| {
                OPENCL_STD_100_INSTRUCTION_TABLE.lookup_opcode(opcode).unwrap().opname.to_owned()
            }));
        }
    }
    names
}

/// The names in the first column of the manual's table of what is left out.
fn left_out() -> BTreeSet<String> {
    let manual = manual();
    let table =
        manual.split("## Instructions that are left out").nth(1).unwrap().split("\n## ").next().unwrap();
    let cells = table.lines().filter_map(|line| line.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

#[test]
fn each_instruction_of_the_environment_is_used_or_left_out_with_a_reason() {
    let is_allowed = |class: &&Instruction<'_>| match class.capabilities {
        [] => {
            class.extensions.is_empty()
                || [Op::DecorateString, Op::MemberDecorateString, Op::DecorateId].contains(&class.opcode)
        }
        any => {
            any.iter().any(|capability| ENVIRONMENT.contains(capability)) && !class.opname.ends_with("AMD")
        }
    };
    let core = INSTRUCTION_TABLE.iter().filter(is_allowed).map(|class| format!("Op{}", class.opname));
    let allowed: BTreeSet<_> =
        core.chain(OPENCL_STD_100_INSTRUCTION_TABLE.iter().map(|class| class.opname.to_owned())).collect();
    let used = used();
    assert_eq!(&allowed - &used, left_out());
    let counts = format!("{} of the {} instructions", allowed.intersection(&used).count(), allowed.len());
    assert!(manual().contains(&counts), "the manual does not say {counts}");
}
