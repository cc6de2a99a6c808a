# Faults for the suite `spirv` to catch, and then legal oddities that it must pass.
- name: spirv_vector_smod_is_srem
  does: OpSMod of vectors takes the sign of its first operand
  clause: "SPIR-V, OpSMod: a result that is not zero has the sign of Operand 2"
  driver: current_pocl
  suite: spirv
- name: spirv_double_fmod_is_frem
  does: OpFMod of doubles takes the sign of its first operand
  clause: "SPIR-V, OpFMod: a result that is not zero has the sign of Operand 2"
  driver: current_pocl
  suite: spirv
- name: spirv_ordered_not_equal_is_unordered
  does: OpFOrdNotEqual of scalar floats is true for a NaN
  clause: "SPIR-V, OpFOrdNotEqual: the operands are ordered and not equal"
  driver: current_pocl
  suite: spirv
- name: spirv_unordered_at_least_is_ordered
  does: OpFUnordGreaterThanEqual of vectors of doubles is false for a NaN
  clause: "SPIR-V, OpFUnordGreaterThanEqual: true if the operands are unordered"
  driver: current_pocl
  suite: spirv
- name: spirv_short_at_most_is_signed
  does: OpULessThanEqual compares 16-bit integers as signed
  clause: "SPIR-V, OpULessThanEqual: an unsigned comparison"
  driver: current_pocl
  suite: spirv
- name: spirv_byte_shift_loses_its_sign
  does: OpShiftRightArithmetic of 8-bit integers shifts zeros in
  clause: "SPIR-V, OpShiftRightArithmetic: the high bits are filled with the sign bit of Base"
  driver: current_pocl
  suite: spirv
- name: spirv_short_to_long_is_unsigned
  does: OpSConvert from 16 to 64 bits extends with zeros
  clause: "SPIR-V, OpSConvert: it truncates or extends the sign"
  driver: current_pocl
  suite: spirv
- name: spirv_ulong_to_float_is_signed
  does: OpConvertUToF from 64 to 32 bits reads its operand as signed
  clause: "SPIR-V, OpConvertUToF: it converts an unsigned integer"
  driver: current_pocl
  suite: spirv
- name: spirv_sat_convert_swaps_its_signs
  does: OpSatConvertUToS between types of one width converts from signed to unsigned
  clause: "SPIR-V, OpSatConvertUToS: an unsigned value is clamped to the signed range"
  driver: current_pocl
  suite: spirv
- name: spirv_all_of_three_is_any
  does: OpAll of three components is true if any is
  clause: "SPIR-V, OpAll: true only if all components are true"
  driver: current_pocl
  suite: spirv
- name: spirv_logical_not_equal_is_or
  does: OpLogicalNotEqual of vectors is true where both are true
  clause: "SPIR-V, OpLogicalNotEqual: false if the operands have the same value"
  driver: current_pocl
  suite: spirv
- name: spirv_long_atomic_umax_is_signed
  does: OpAtomicUMax compares 64-bit integers as signed
  clause: "SPIR-V, OpAtomicUMax: it finds the largest unsigned integer"
  driver: current_pocl
  suite: spirv
- name: spirv_short_rhadd_rounds_down
  does: s_rhadd of 16-bit integers is s_hadd
  clause: "OpenCL.std, s_rhadd: (x + y + 1) >> 1"
  driver: current_pocl
  suite: spirv
- name: spirv_long_mad_hi_is_signed
  does: u_mad_hi of vectors of 64-bit integers is s_mad_hi
  clause: "OpenCL.std, u_mad_hi: the operands are treated as unsigned"
  driver: current_pocl
  suite: spirv
- name: spirv_double_rint_is_round
  does: rint of doubles rounds halves away from zero
  clause: "OpenCL.std, rint: it rounds to nearest even"
  driver: current_pocl
  suite: spirv
- name: spirv_wide_maxmag_is_fmax
  does: maxmag of 8 or 16 components is fmax
  clause: "OpenCL.std, maxmag: it returns the operand of greater magnitude"
  driver: current_pocl
  suite: spirv
- name: spirv_aligned_half3_load_is_packed
  does: vloada_halfn of three components steps by three halves
  clause: "OpenCL.std, vloada_halfn: for n = 3 the address is p + offset * 4"
  driver: current_pocl
  suite: spirv
- name: spirv_half_store_down_is_to_zero
  does: vstore_halfn_r rounds toward zero when the mode is RTN
  clause: "OpenCL.std, vstore_halfn_r: it converts with the given rounding mode"
  driver: current_pocl
  suite: spirv
- name: spirv_float_exclusive_scan_is_inclusive
  does: OpGroupFAdd with ExclusiveScan includes the work-item's own value
  clause: "SPIR-V, Group Operation: an exclusive scan begins with the identity"
  driver: current_pocl
  suite: spirv
- name: spirv_uneven_shuffle_misreads_second
  does: OpVectorShuffle numbers the second vector's components as if the first were as long
  clause: "SPIR-V, OpVectorShuffle: components are numbered through Vector 1 and then Vector 2, which may differ in length"
  driver: current_pocl
  suite: spirv
- name: spirv_dynamic_index_has_three_bits
  does: OpVectorInsertDynamic into 16 components takes its index modulo 8
  clause: "SPIR-V, OpVectorInsertDynamic: Index selects the component to modify"
  driver: current_pocl
  suite: spirv
- name: spirv_nested_insert_loses_last_index
  does: OpCompositeInsert into a nested array or vector replaces its first element
  clause: "SPIR-V, OpCompositeInsert: the indexes walk the type hierarchy to the part to modify"
  driver: current_pocl
  suite: spirv
- name: spirv_sized_copy_drops_its_tail
  does: OpCopyMemorySized copies only whole 4-byte words
  clause: "SPIR-V, OpCopyMemorySized: Size is the number of bytes to copy"
  driver: current_pocl
  suite: spirv
- name: spirv_narrow_element_is_unsigned
  does: a pointer access chain extends an Element of less than 64 bits with zeros
  clause: "SPIR-V, OpPtrAccessChain: Element is treated as a signed count"
  driver: current_pocl
  suite: spirv
- name: spirv_private_initialiser_dropped
  does: a variable of the Function storage class ignores its initialiser
  clause: "SPIR-V, OpVariable: Initializer is the initial value of the variable's memory"
  driver: current_pocl
  suite: spirv
- name: spirv_exported_variable_is_zero
  does: a variable that is exported for linking starts as zero
  clause: "SPIR-V, OpVariable: Initializer is the initial value of the variable's memory"
  driver: current_pocl
  suite: spirv
- name: spirv_phis_assigned_in_turn
  does: a phi that names an earlier phi of its block gets that one's new value
  clause: "SPIR-V, OpPhi: the result is the value that Variable had in the parent block"
  driver: current_pocl
  suite: spirv
- name: spirv_long_switch_compares_32_bits
  does: OpSwitch drops the high half of a 64-bit selector
  clause: "SPIR-V, OpSwitch: it branches to the label whose literal equals Selector"
  driver: current_pocl
  suite: spirv
- name: spirv_branch_weights_swap_targets
  does: OpBranchConditional swaps its targets when the second has the greater weight
  clause: "SPIR-V, OpBranchConditional: it branches to True Label if Condition is true; weights give only probabilities"
  driver: current_pocl
  suite: spirv
- name: spirv_float_narrowing_ignores_rounding
  does: OpFConvert ignores FPRoundingMode
  clause: "SPIR-V, FPRoundingMode: it gives the rounding mode of a conversion"
  driver: current_pocl
  suite: spirv
- name: spirv_vector_saturation_ignored
  does: conversions to vectors of 16-bit integers ignore SaturatedConversion
  clause: "SPIR-V, SaturatedConversion: a value out of range is clamped to the nearest that the result's type has"
  driver: current_pocl
  suite: spirv
- name: spirv_packed_struct_is_padded
  does: a CPacked struct has its natural padding
  clause: "SPIR-V, CPacked: the struct is packed, with an alignment of one and no padding between members"
  driver: current_pocl
  suite: spirv
- name: spirv_callee_shares_by_value_struct
  does: a called function writes to its caller's copy of a ByVal parameter
  clause: "SPIR-V, Function Parameter Attribute ByVal: the parameter is really passed by value"
  driver: current_pocl
  suite: spirv
- name: spirv_group_decorates_only_the_first
  does: OpGroupDecorate reaches only its first target
  clause: "SPIR-V, OpGroupDecorate: it decorates each of Targets"
  driver: current_pocl
  suite: spirv
- name: spirv_linear_id_is_local
  does: the built-in GlobalLinearId holds LocalInvocationIndex
  clause: "OpenCL SPIR-V Environment, Built-in Variables: GlobalLinearId is get_global_linear_id()"
  driver: current_pocl
  suite: spirv
- name: spirv_local_size_mode_ignored
  does: a kernel with the execution mode LocalSize reports and requires no work-group size
  clause: "SPIR-V, Execution Mode LocalSize: it gives the work-group size"
  driver: current_pocl
  suite: spirv
- name: spirv_contraction_off_ignored
  does: OpFMul and OpFAdd are fused in spite of ContractionOff
  clause: "SPIR-V, Execution Mode ContractionOff: floating-point expressions may not be contracted"
  driver: current_pocl
  suite: spirv
- name: spirv_long_constant_set_by_half
  does: a 64-bit specialisation constant is set to the low half of its value
  clause: "clSetProgramSpecializationConstant: the build uses the value at spec_value"
  driver: current_pocl
  suite: spirv
- name: spirv_zero_byte_constant_ignored
  does: a boolean or 8-bit specialisation constant that is set to zero keeps its default
  clause: "clSetProgramSpecializationConstant: a value of zero sets a boolean constant to false"
  driver: current_pocl
  suite: spirv
- name: spirv_constant_op_folds_unsigned
  does: OpSpecConstantOp folds SDiv as UDiv
  clause: "SPIR-V, OpSpecConstantOp: the result is that of the operation that Opcode names"
  driver: current_pocl
  suite: spirv
- name: spirv_hints_ignored
  does: ignores function, loop and selection controls, branch weights, lifetimes, and decorations that only permit optimisation
  clause: "SPIR-V: these are requests or promises, and change the result of no valid module"
  driver: current_pocl
  touches: ["spirv::"]
- name: spirv_undefined_values_are_junk
  does: a scalar integer from OpUndef in a function has bytes of 0xa5, and an undefined component of a shuffle is the first vector's second
  clause: "SPIR-V, OpUndef and OpVectorShuffle: the value is undefined"
  driver: current_pocl
  touches: ["spirv::"]
- name: spirv_only_to_1_2
  does: reports SPIR-V 1.0 to 1.2, and refuses later modules
  clause: "clGetDeviceInfo: CL_DEVICE_IL_VERSION lists the versions that the device accepts"
  driver: current_pocl
  touches: ["spirv::"]
