# Faults for the suite `memory_model` to catch. Each shows on two cores of an x86.
- name: every_order_is_relaxed
  does: each atomic function and fence, in any form, acts as memory_order_relaxed
  clause: "Memory Ordering Rules: an operation orders memory as its memory_order says"
  suite: memory_model
- name: seq_cst_fence_is_only_acq_rel
  does: a seq_cst fence is acq_rel, and so lets a later load pass an earlier store
  clause: "Memory Ordering Rules: seq_cst fences take part in the single total order"
  suite: memory_model
- name: default_store_is_only_release
  does: atomic_store of a global atomic_int or atomic_uint, without _explicit, is release
  clause: "OpenCL C, Atomic Functions: the functions that do not end in _explicit are memory_order_seq_cst"
  suite: memory_model
- name: acquiring_compare_exchange_is_not_atomic
  does: a strong compare-exchange of 32 global bits, given a scope and acquire for success, is a load, a pause and a store
  clause: "Memory Ordering Rules: a read-modify-write reads the last value written before its own write"
  suite: memory_model
- name: adding_zero_is_only_a_load
  does: atomic_fetch_add_explicit of a literal 0 to 32 global bits is an acquire load, which releases nothing
  clause: "Memory Ordering Rules: a release operation synchronizes with an acquire that reads its value"
  suite: memory_model
- name: release_store_overtakes_a_store
  does: a release atomic_store_explicit is moved ahead of the store, or the loop of stores, just before it
  clause: "Memory Ordering Rules: what precedes a release is visible after an acquire that reads its value"
  suite: memory_model
