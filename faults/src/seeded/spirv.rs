//! Compilers that misread SPIR-V, and some that use the freedom that it leaves them.

use std::collections::BTreeSet;
use std::sync::Mutex;

use opencl_sys::*;
use spirv::OpenclStd100Op as Std;
use spirv::{
    BuiltIn, Decoration, ExecutionMode, FPRoundingMode, FunctionParameterAttribute, GroupOperation,
    LinkageType, Op, StorageClass, Word,
};

use super::extensions::NAME_VERSION;
use crate::abi::calls::*;
use crate::abi::host::{load, load_all};
use crate::il::{Instruction, Module, Shape};
use crate::objects::number;
use crate::rules::Table;
use crate::selection::fire;

/// Whether a fault strikes, given the shapes of the result and of the first operand.
type Strikes = fn(Shape, Shape) -> bool;

/// Instructions that are taken for a neighbour.
const OPCODES: &[(&str, Op, Op, Strikes)] = &[
    ("spirv_vector_smod_is_srem", Op::SMod, Op::SRem, |_, x| x.lanes > 1),
    ("spirv_double_fmod_is_frem", Op::FMod, Op::FRem, |_, x| x.bits == 64),
    ("spirv_ordered_not_equal_is_unordered", Op::FOrdNotEqual, Op::FUnordNotEqual, |_, x| {
        x.bits == 32 && x.lanes == 1
    }),
    ("spirv_unordered_at_least_is_ordered", Op::FUnordGreaterThanEqual, Op::FOrdGreaterThanEqual, |_, x| {
        x.bits == 64 && x.lanes > 1
    }),
    ("spirv_short_at_most_is_signed", Op::ULessThanEqual, Op::SLessThanEqual, |_, x| x.bits == 16),
    ("spirv_byte_shift_loses_its_sign", Op::ShiftRightArithmetic, Op::ShiftRightLogical, |_, x| x.bits == 8),
    ("spirv_short_to_long_is_unsigned", Op::SConvert, Op::UConvert, |y, x| x.bits == 16 && y.bits == 64),
    ("spirv_ulong_to_float_is_signed", Op::ConvertUToF, Op::ConvertSToF, |y, x| x.bits == 64 && y.bits == 32),
    ("spirv_sat_convert_swaps_its_signs", Op::SatConvertUToS, Op::SatConvertSToU, |y, x| y.bits == x.bits),
    ("spirv_all_of_three_is_any", Op::All, Op::Any, |_, x| x.lanes == 3),
    ("spirv_logical_not_equal_is_or", Op::LogicalNotEqual, Op::LogicalOr, |_, x| x.lanes > 1),
    ("spirv_long_atomic_umax_is_signed", Op::AtomicUMax, Op::AtomicSMax, |y, _| y.bits == 64),
];

/// Functions of OpenCL.std that are taken for a neighbour.
const FUNCTIONS: &[(&str, Std, Std, Strikes)] = &[
    ("spirv_short_rhadd_rounds_down", Std::s_rhadd, Std::s_hadd, |_, x| x.bits == 16),
    ("spirv_long_mad_hi_is_signed", Std::u_mad_hi, Std::s_mad_hi, |_, x| x.bits == 64 && x.lanes > 1),
    ("spirv_double_rint_is_round", Std::rint, Std::round, |_, x| x.bits == 64),
    ("spirv_wide_maxmag_is_fmax", Std::maxmag, Std::fmax, |_, x| x.lanes >= 8),
    ("spirv_aligned_half3_load_is_packed", Std::vloada_halfn, Std::vload_halfn, |y, _| y.lanes == 3),
];

pub fn add(t: &mut Table) {
    for &(name, right, wrong, strikes) in OPCODES {
        t.add(name).instructions(move |m, i| {
            if i.op == right && strikes(m.shape(i.words[0]), m.shape(i.words[2])) {
                i.op = wrong;
            }
        });
    }
    for &(name, right, wrong, strikes) in FUNCTIONS {
        t.add(name).instructions(move |m, i| {
            if m.calls(i, right) && strikes(m.shape(i.words[0]), m.shape(i.words[4])) {
                i.words[3] = wrong as Word;
            }
        });
    }
    operands(t);
    memory(t);
    control_flow(t);
    annotations(t);
    specialisation(t);
    oddities(t);
}

fn operands(t: &mut Table) {
    t.add("spirv_half_store_down_is_to_zero").instructions(|m, i| {
        if m.calls(i, Std::vstore_halfn_r) && i.words[7] == FPRoundingMode::RTN as Word {
            i.words[7] = FPRoundingMode::RTZ as Word;
        }
    });
    t.add("spirv_float_exclusive_scan_is_inclusive").instructions(|_, i| {
        if i.op == Op::GroupFAdd && i.words[3] == GroupOperation::ExclusiveScan as Word {
            i.words[3] = GroupOperation::InclusiveScan as Word;
        }
    });
    t.add("spirv_uneven_shuffle_misreads_second").instructions(|m, i| {
        if i.op == Op::VectorShuffle {
            let [first, second] = [2, 3].map(|at| m.shape(i.words[at]).lanes);
            for index in i.words[4..].iter_mut().filter(|index| (first..first + second).contains(index)) {
                *index = first + *index % second;
            }
        }
    });
    t.add("spirv_dynamic_index_has_three_bits").instructions(|m, i| {
        if i.op == Op::VectorInsertDynamic && m.shape(i.words[0]).lanes == 16 {
            i.words[4] = masked(m, i.words[4], 7);
        }
    });
    t.add("spirv_nested_insert_loses_last_index").instructions(|m, i| {
        if let (Op::CompositeInsert, [whole, _, _, _, path @ .., last]) = (i.op, &mut i.words[..])
            && !path.is_empty()
            && member(m, *whole, path).is_some_and(|inner| !m.is_a(inner, Op::TypeStruct))
        {
            *last = 0;
        }
    });
}

/// A new value: a scalar integer with only the bits of `mask`.
fn masked(m: &mut Module, value: Word, mask: u64) -> Word {
    let integer = m.type_of(value);
    let mask = m.constant(integer, mask);
    m.compute(Op::BitwiseAnd, integer, &[value, mask])
}

/// The type that a path of literal indices reaches in a composite type.
fn member(m: &Module, whole: Word, path: &[Word]) -> Option<Word> {
    path.iter().try_fold(whole, |outer, &index| {
        let outer = m.definition(outer)?;
        outer.words.get(1 + if outer.op == Op::TypeStruct { index as usize } else { 0 }).copied()
    })
}

fn memory(t: &mut Table) {
    t.add("spirv_sized_copy_drops_its_tail").instructions(|m, i| {
        if i.op == Op::CopyMemorySized {
            i.words[2] = masked(m, i.words[2], !3);
        }
    });
    t.add("spirv_narrow_element_is_unsigned").instructions(|m, i| {
        let is_long = |it: &&Instruction| it.op == Op::TypeInt && it.words[1] == 64;
        if [Op::PtrAccessChain, Op::InBoundsPtrAccessChain].contains(&i.op)
            && m.shape(i.words[3]).bits < 64
            && let Some(long) = m.all().iter().find(is_long).map(|it| it.words[0])
        {
            i.words[3] = m.compute(Op::UConvert, long, &[i.words[3]]);
        }
    });
    t.add("spirv_private_initialiser_dropped").instructions(|_, i| {
        if i.op == Op::Variable && i.words[2] == StorageClass::Function as Word {
            i.words.truncate(3);
        }
    });
    t.add("spirv_exported_variable_is_zero").instructions(|m, i| {
        let exports = |it: &Instruction| {
            it.decorates_with(Decoration::LinkageAttributes)
                && it.words[0] == i.words[1]
                && it.words.last() == Some(&(LinkageType::Export as Word))
        };
        if let (Op::Variable, &[_, _, _, initialiser]) = (i.op, &i.words[..])
            && m.all().iter().any(exports)
        {
            i.words[3] = m.compute(Op::ConstantNull, m.type_of(initialiser), &[]);
        }
    });
}

fn control_flow(t: &mut Table) {
    t.add("spirv_phis_assigned_in_turn").instructions(|m, i| {
        if i.op != Op::Phi {
            return;
        }
        for [value, parent] in i.words[2..].as_chunks_mut().0 {
            let mut block = m.earlier().take_while(|it| it.op != Op::Label);
            let assigned = block.find(|it| it.op == Op::Phi && it.words[1] == *value);
            if let Some(pair) =
                assigned.and_then(|phi| phi.words[2..].chunks(2).find(|pair| pair[1] == *parent))
            {
                *value = pair[0];
            }
        }
    });
    t.add("spirv_long_switch_compares_32_bits").instructions(|m, i| {
        if i.op == Op::Switch && m.shape(i.words[0]).bits == 64 {
            i.words[0] = masked(m, i.words[0], u32::MAX.into());
        }
    });
    t.add("spirv_branch_weights_swap_targets").instructions(|_, i| {
        if i.op == Op::BranchConditional
            && matches!(i.words[..], [_, _, _, taken, not_taken] if taken < not_taken)
        {
            i.words.swap(1, 2);
        }
    });
}

/// Adds a fault that leaves out the decorations of one kind for which `when` holds, given their target and operands.
fn ignore(
    t: &mut Table,
    name: &'static str,
    decoration: Decoration,
    when: fn(&Module, Word, &[Word]) -> bool,
) {
    t.add(name).instructions(move |m, i| {
        if i.decorates_with(decoration) && when(m, i.words[0], &i.words[2..]) {
            i.remove();
        }
    });
}

fn annotations(t: &mut Table) {
    ignore(t, "spirv_float_narrowing_ignores_rounding", Decoration::FPRoundingMode, |m, target, _| {
        m.definition(target).is_some_and(|it| it.op == Op::FConvert)
    });
    ignore(t, "spirv_vector_saturation_ignored", Decoration::SaturatedConversion, |m, target, _| {
        m.shape(target).lanes > 1 && m.shape(target).bits == 16
    });
    ignore(t, "spirv_packed_struct_is_padded", Decoration::CPacked, |_, _, _| true);
    ignore(t, "spirv_callee_shares_by_value_struct", Decoration::FuncParamAttr, |m, target, attribute| {
        attribute == [FunctionParameterAttribute::ByVal as Word] && !is_kernel_parameter(m, target)
    });
    t.add("spirv_group_decorates_only_the_first").instructions(|_, i| {
        if i.op == Op::GroupDecorate {
            i.words.truncate(2);
        }
    });
    t.add("spirv_linear_id_is_local").instructions(|_, i| {
        if i.decorates_with(Decoration::BuiltIn) && i.words[2] == BuiltIn::GlobalLinearId as Word {
            i.words[2] = BuiltIn::LocalInvocationIndex as Word;
        }
    });
    t.add("spirv_local_size_mode_ignored").instructions(|_, i| {
        if sets(i, ExecutionMode::LocalSize) {
            i.remove();
        }
    });
    // PoCL fuses nothing in SPIR-V of its own accord, so dropping the mode would change nothing.
    t.add("spirv_contraction_off_ignored").instructions(|m, i| {
        let (Op::FAdd, &[result_type, id, x, y]) = (i.op, &i.words[..]) else { return };
        let fused = |(product, addend)| {
            m.definition(product).filter(|it| it.op == Op::FMul).map(|it| [it.words[2], it.words[3], addend])
        };
        if let Some([a, b, c]) = [(x, y), (y, x)].into_iter().find_map(fused)
            && m.all().iter().any(|it| sets(it, ExecutionMode::ContractionOff))
        {
            (i.op, i.words) = (Op::ExtInst, vec![result_type, id, m.import_std(), Std::fma as Word, a, b, c]);
        }
    });
}

fn sets(instruction: &Instruction, mode: ExecutionMode) -> bool {
    instruction.op == Op::ExecutionMode && instruction.words[1] == mode as Word
}

fn is_kernel_parameter(m: &Module, parameter: Word) -> bool {
    let ahead = m.all().iter().take_while(|it| it.op != Op::FunctionParameter || it.words[1] != parameter);
    let function = ahead.filter(|it| it.op == Op::Function).last().map(|it| it.words[1]);
    m.all().iter().any(|it| it.op == Op::EntryPoint && Some(it.words[1]) == function)
}

fn specialisation(t: &mut Table) {
    /// The constants that have been set, by program and id.
    static SET: Mutex<BTreeSet<(usize, cl_uint)>> = Mutex::new(BTreeSet::new());

    t.add("spirv_long_constant_set_by_half").instead(
        |c: &SetSpecConstant| c.size == 8 && !c.value.is_null(),
        |c| {
            let value = load(c.value.cast::<u64>()).unwrap_or_default() & u64::from(u32::MAX);
            SetSpecConstant { value: (&raw const value).cast(), ..c }.forward()
        },
    );
    t.add("spirv_zero_byte_constant_ignored")
        .instead(|c: &SetSpecConstant| c.size == 1 && load(c.value.cast::<u8>()) == Some(0), |_| Ok(()));
    t.add("spirv_constant_keeps_its_first_value")
        .rule(|c: CreateFromIl| {
            Some(c.forward().inspect(|new| SET.lock().unwrap().retain(|&(program, _)| program != new.addr())))
        })
        .rule(|c: SetSpecConstant| {
            let key = (c.program.addr(), c.id);
            if SET.lock().unwrap().contains(&key) {
                fire();
                return Some(Ok(()));
            }
            Some(c.forward().inspect(|()| _ = SET.lock().unwrap().insert(key)))
        });
    t.add("spirv_constant_op_folds_unsigned").instructions(|_, i| {
        if i.op == Op::SpecConstantOp && i.words[2] == Op::SDiv as Word {
            i.words[2] = Op::UDiv as Word;
        }
    });
    t.add("spirv_unknown_constant_accepted").on_error(
        |_: &SetSpecConstant| true,
        CL_INVALID_SPEC_ID,
        |_| Ok(()),
    );
}

fn oddities(t: &mut Table) {
    const LATEST: (u8, u8) = (1, 2);
    const HINTS: [Decoration; 5] = [
        Decoration::Restrict,
        Decoration::FPFastMathMode,
        Decoration::NoSignedWrap,
        Decoration::NoUnsignedWrap,
        Decoration::MaxByteOffset,
    ];

    t.add("spirv_hints_ignored").instructions(|_, i| match i.op {
        Op::Function => i.words[2] = 0,
        Op::SelectionMerge => i.words[1] = 0,
        Op::LoopMerge => _ = i.words.splice(2.., [0]),
        Op::BranchConditional => i.words.truncate(3),
        Op::LifetimeStart | Op::LifetimeStop => i.remove(),
        _ if HINTS.into_iter().any(|hint| i.decorates_with(hint)) => i.remove(),
        _ => {}
    });
    t.add("spirv_undefined_values_are_junk").instructions(|m, i| {
        let in_function = |m: &Module| m.earlier().any(|it| it.op == Op::Function);
        if i.op == Op::VectorShuffle {
            i.words[4..].iter_mut().filter(|index| **index == Word::MAX).for_each(|index| *index = 1);
        } else if i.op == Op::Undef && m.is_a(i.words[0], Op::TypeInt) && in_function(m) {
            i.op = Op::CopyObject;
            i.words.push(m.constant(i.words[0], 0xa5a5_a5a5_a5a5_a5a5));
        }
    });
    t.add("spirv_only_to_1_2")
        .text::<DeviceInfo>(CL_DEVICE_IL_VERSION, |_| "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2".into())
        .answer::<DeviceInfo>(CL_DEVICE_ILS_WITH_VERSION, |list| {
            let version = |entry: &[u8]| number(&entry[..size_of::<cl_version>()]);
            let latest = make_version(LATEST.0.into(), LATEST.1.into(), 0).into();
            *list = list
                .chunks(NAME_VERSION)
                .filter(|entry| version(entry) <= latest)
                .flatten()
                .copied()
                .collect();
        })
        .refuse(
            |c: &CreateFromIl| {
                Module::parse(&load_all(c.il.cast(), c.length)).is_some_and(|m| m.version() > LATEST)
            },
            CL_INVALID_VALUE,
        );
}
