# Faults for the suite `atomics` to catch.
- name: atomic_min_is_unsigned
  does: atomic_min of a global int compares as unsigned
  clause: "OpenCL C, Atomic Functions: atomic_min stores the smaller value"
  report: jrprice/Oclgrind 124
  suite: atomics
- name: local_atomic_max_is_signed
  does: atomic_max of a local uint compares as signed
  clause: "OpenCL C, Atomic Functions: atomic_max stores the larger value"
  suite: atomics
- name: atomic_dec_returns_the_new_value
  does: atomic_dec of a global uint returns what it stored
  clause: "OpenCL C, Atomic Functions: they return the old value"
  suite: atomics
- name: atomic_add_is_not_atomic
  does: atomic_add of a global int is a load, a pause and a store
  clause: "OpenCL C, Atomic Functions: the transaction is atomic"
  suite: atomics
- name: long_atom_add_drops_the_carry
  does: atom_add of a global ulong does not carry into the high half
  clause: "cl_khr_int64_base_atomics: atom_add stores old + val"
  suite: atomics
- name: long_cmpxchg_compares_32_bits
  does: atom_cmpxchg of a global long compares only the low halves
  clause: "cl_khr_int64_base_atomics: it stores val only if old equals cmp"
  suite: atomics
- name: float_xchg_truncates
  does: atomic_xchg of a global float stores it as a whole number
  clause: "OpenCL C, Atomic Functions: atomic_xchg stores val"
  suite: atomics
- name: failed_exchange_leaves_expected
  does: a failed strong compare-exchange of a global atomic_int leaves `expected` alone
  clause: "OpenCL C, The atomic_compare_exchange Functions: on failure, expected gets the object's value"
  suite: atomics
- name: scoped_fetch_xor_is_or
  does: atomic_fetch_xor_explicit of a local atomic_uint, given a scope, is an or
  clause: "OpenCL C, The atomic_fetch and modify Functions: xor is exclusive"
  suite: atomics
- name: float_atomic_min_compares_bits
  does: atomic_fetch_min of a global float compares bits as an int, so the greater of two negative numbers wins
  clause: "cl_ext_float_atomics, atomic_fetch_min: it stores the minimum of the two values"
  driver: current_pocl
  suite: atomics
- name: local_double_atomic_sub_takes_a_float
  does: atomic_fetch_sub of a local double rounds its operand to a float
  clause: "cl_ext_float_atomics, atomic_fetch_sub: the operand of an atomic_double is a double"
  driver: current_pocl
  suite: atomics
- name: float_atomic_add_returns_the_sum
  does: atomic_fetch_add_explicit of a global float returns the new value
  clause: "OpenCL C, atomic_fetch_key: it returns the value from immediately before its effects"
  driver: current_pocl
  suite: atomics
