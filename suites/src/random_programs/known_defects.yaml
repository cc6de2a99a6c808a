# A `message` matches the defect's kernel in `reduced.yaml` by its name, and a random program by its reduced shape or by
# what the driver printed. `flake` stands for a defect that gives wrong data in one program and crashes in another.
version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [random_programs::reduced::untaken_return_in_a_branch, random_programs::*]
    status: flake
    kinds: [wrong_data, crash]
    message: '^untaken_return_in_a_branch|shape: control \[barrier, [^\]]*(goto|return|spin)'
    reason: a return, goto or endless loop in a branch of a kernel with a barrier, even if it is never taken, sends all work-items down one path
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [random_programs::reduced::untaken_report_and_spin]
    status: timeout
    provoke: false
    message: '^untaken_report_and_spin'
    reason: a kernel with barriers never ends if it has an endless loop that no work-item enters
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [random_programs::reduced::untaken_report_and_spin, random_programs::*]
    status: timeout
    message: 'shape: control \[barrier, [^\]]*(return|spin)'
    reason: a random program with barriers never ends if it has a return or an endless loop that no work-item reaches
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::guard_in_a_barrier_loop, random_programs::*]
    status: flake
    kinds: [wrong_data, crash]
    message: '^guard_in_a_barrier_loop|shape: control \[barrier, barrier in a loop, [^\]]*if on the counter'
    reason: a condition on the local id and the counter in a loop with a barrier is decided wrongly
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::switch_before_a_barrier, random_programs::*]
    message: '^switch_before_a_barrier|shape: control \[barrier, (break, )?(call, )?(if, )?switch\]'
    reason: a private variable that a switch sets has another work-item's value after a barrier
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::barrier_in_a_switch, random_programs::*]
    status: crash
    message: '^barrier_in_a_switch|Could not find a dominating alternative variable'
    reason: the compiler aborts on a barrier in a switch
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::load_kept_across_a_barrier, random_programs::*]
    message: '^load_kept_across_a_barrier|^load_before_a_store_and_a_barrier|it is right with POCL_KERNEL_CACHE=0 POCL_PREGION_VALUE_REMAT=0'
    workaround: { POCL_PREGION_VALUE_REMAT: '0', POCL_KERNEL_CACHE: '0' }
    reason: a value is loaded or computed again after a barrier or a loop, when memory has changed
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::uniform_loop_in_a_divergent_one, random_programs::*]
    message: '^uniform_loop_in_a_divergent_one|shape: control \[((break|call|continue|guarded loop|if), )*loop, loop in a loop\]'
    reason: a loop whose length differs by work-item takes one length for all if it holds a loop that does not
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::negation_across_a_barrier, random_programs::*]
    message: '^negation_across_a_barrier|shape: control \[barrier[^\]]*\] data \[[^\]]*(double|float)'
    reason: a negated floating-point value that is used on both sides of a barrier is wrong after it
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::two_guards_on_the_local_id, random_programs::*]
    message: '^two_guards_on_the_local_id|shape: control \[(goto, )?if(, return)?\] data \[\].*(get_local_id\(0\)|me)\) (goto|return)'
    reason: under two guards on the local id, the wrong work-item's global id is used
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::local_id_in_a_function_under_a_hint, random_programs::*]
    message: '^local_id_in_a_function_under_a_hint|shape: control \[call[^\]]*\] data \[[^\]]*attribute.*noinline.*vec_type_hint'
    reason: with vec_type_hint, get_local_id is wrong in a function that is not inlined
    clause: OpenCL C, Optional Attribute Qualifiers; vec_type_hint is only a hint

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::chain_of_narrow_products]
    status: timeout
    provoke: false
    message: '^chain_of_narrow_products, building'
    reason: the build of a loop with a long chain of uchar products never ends
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::array_of_vectors_of_three, random_programs::*]
    message: '^array_of_vectors_of_three|shape: control [^\]]*\] data \[[^\]]*(constant memory|private array|struct)[^\]]*vector of three'
    reason: an array or struct with vectors of three is initialised without their padding
    clause: OpenCL C, Alignment of Types; a vector of three takes the room of four

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::quotient_stored_by_a_swizzle, random_programs::*]
    message: '^quotient_stored_by_a_swizzle|shape: control [^\]]*\] data \[[^\]]*[/%][^\]]*swizzled store'
    reason: the quotient of a vector and a scalar is wrong when it is stored through a swizzle
    clause: OpenCL C, Vector Components; a swizzle on the left of an assignment names the components to set

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [random_programs::reduced::rotation_by_shifts, random_programs::*]
    status: crash
    message: '^rotation_by_shifts|Undefined external function: llvm\.'
    reason: a kernel cannot be created, and the driver crashes, if the optimiser makes an intrinsic such as a funnel shift or abs
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [random_programs::reduced::sum_of_a_counter, random_programs::*]
    status: crash
    message: '^sum_of_a_counter|Unsupported constant int size'
    reason: the driver crashes if the optimiser computes a sum in 33 bits
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [random_programs::reduced::switch_on_low_bits, random_programs::*]
    message: '^switch_on_low_bits|shape: control \[.*switch \(|shape: control \[((break|call|if|loop), )*(if|loop|loop in a loop)\].*& [137]\b'
    reason: a switch or a comparison that the optimiser narrows to a few bits sees the other bits too
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [random_programs::reduced::comparison_stored_in_a_component, random_programs::*]
    message: '^comparison_stored_in_a_component|shape: control \[(call|if|, )*\] data \[[^\]]*vector.* ([<>]=?|[=!]=) '
    reason: a comparison that the optimiser makes on a vector gives 255 for true
    clause: OpenCL C, Relational Operators; a scalar comparison gives 1 for true

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [random_programs::reduced::three_longs_updated_in_place, random_programs::*]
    message: '^three_longs_updated_in_place|^struct_with_wide_vectors_copied|Unsupported unsigned int size'
    reason: a kernel stops if the optimiser holds a vector in a 256-bit integer
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::divergent_loop_before_a_barrier, random_programs::*]
    status: flake
    kinds: [wrong_data, crash]
    message: '^divergent_loop_before_a_barrier|shape: control \[barrier, ((break|call|continue|goto|guarded loop|if), )*loop(, loop in a loop)?\]'
    reason: a value that a loop of differing length computes is another work-item's after a barrier
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::branching_function_called_twice, random_programs::*]
    status: crash
    message: '^branching_function_called_twice|shape: control \[barrier, call, if\]'
    reason: a kernel with a barrier crashes if it twice calls a function that branches on the local id
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::function_with_barriers_called_twice, random_programs::*]
    message: '^function_with_barriers_called_twice|shape: control \[barrier, call\] data \[[^\]]*atomic, local memory.*kernel void.*helper\(.*helper\('
    reason: an atomic between barriers has the wrong effect if its function is called twice
    clause: OpenCL C, Atomic Functions; each call changes the value once

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::barriers_in_a_switch_that_falls_through, random_programs::*]
    status: flake
    kinds: [wrong_data, crash]
    message: '^barriers_in_a_switch_that_falls_through|shape: control \[barrier, barrier in a branch, [^\]]*if'
    reason: a branch that differs by work-item, beside a barrier in a uniform branch, is decided wrongly
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::one_local_id_spelled_twice, random_programs::*]
    message: '^one_local_id_spelled_twice|shape: control \[barrier(, call)?\] data .*me1 = get_local_id\(0\) \+'
    reason: in a group of several dimensions, two accesses to one element are reordered if its index is computed twice
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::sum_with_a_swizzle_of_itself, random_programs::*]
    message: '^sum_with_a_swizzle_of_itself|shape: control \[\] data \[(narrow integer, )?vector( of three)?\].*-= (w\d* \+ w\d*\.|w\d*\.\w+ \+ w)'
    reason: a constant vector less the sum of a vector and its own swizzle is wrong
    clause: OpenCL C, Operators

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    device: skylake-avx512
    tests: [random_programs::reduced::stride_that_wraps]
    message: '^stride_that_wraps'
    reason: with AVX-512, a short loop reads in[5 * i % 16] as in[5 * i]
    clause: C99 6.5.5; the result of % is the remainder

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::high_product_of_a_shifted_value, random_programs::*]
    message: '^high_product_of_a_shifted_value|shape: control \[[^\]]*loop[^\]]*\] data \[[^\]]*<<[^\]]*mul_hi'
    reason: mul_hi of a value that a loop shifts left is wrong
    clause: OpenCL C, Integer Functions; mul_hi is the high half of the product

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::stores_after_a_switch_in_a_loop]
    message: '^stores_after_a_switch_in_a_loop'
    reason: stores are lost after a switch on a uchar in a loop
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::component_shifted_in_an_array, random_programs::*]
    message: '^component_shifted_in_an_array|shape: control [^\]]*\] data \[[^\]]*>>[^\]]*narrow integer[^\]]*vector'
    reason: a component of a char vector in an array is not shifted
    clause: OpenCL C, Operators

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::negated_short_cut_to_a_char, random_programs::*]
    message: '^negated_short_cut_to_a_char|shape: control \[\] data \[-, [^\]]*narrow integer\].*as_char'
    reason: a negated short that is cut to a char has the wrong sign
    clause: OpenCL C, Operators

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::work_item_function_in_an_unoptimised_call, random_programs::*]
    message: '^work_item_function_in_an_unoptimised_call|^sub_group_(scans|broadcast)_unoptimised|shape: control \[[^\]]*(call|sub-group function|work-group function)[^\]]*\] data \[[^\]]*-cl-opt-disable'
    reason: without optimisation, a kernel does not run if a function that it calls asks for the work-item's id
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::store_before_an_untaken_barrier, random_programs::*]
    message: '^store_before_an_untaken_barrier|^barriers_in_a_switch_that_falls_through|shape: control \[barrier, barrier in a branch[^\]]*\]'
    reason: statements in front of a barrier in a uniform branch run twice, or for the wrong work-item
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::uniform_loop_after_divergent_ones, random_programs::*]
    message: '^uniform_loop_after_divergent_ones|shape: control \[(if, )?loop\] data .*for \(.*for \('
    reason: a loop whose length differs by work-item takes the wrong length if a loop that does not comes after it
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::guard_in_a_loop_with_a_step_of_two, random_programs::*]
    message: '^guard_in_a_loop_with_a_step_of_two|shape: control \[(if, )?loop\] data .*(for|while) \(.*(if \(me\d*\)|\bme\d* \?)'
    reason: in some loops, a test of the local id against zero is decided for all work-items as for the first
    clause: OpenCL C, by way of C99, Statements and blocks
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::narrow_sum_across_a_barrier, random_programs::*]
    message: '^narrow_sum_across_a_barrier|shape: control \[barrier\] data \[[^\]]*narrow integer.* - me'
    reason: a uchar that is computed from the local id is wrong after a barrier
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::abs_of_the_least_short, random_programs::*]
    message: '^abs_of_the_least_short|shape: control \[\] data \[abs, narrow integer\]'
    reason: abs of the least short, taken as a short again, is not extended by its sign
    clause: OpenCL C, Reinterpreting Data As Another Type; as_short keeps the bits

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::struct_passed_by_value_and_by_pointer, random_programs::*]
    message: '^struct_passed_by_value_and_by_pointer|shape: control \[call\] data \[[^\]]*pointer, struct'
    reason: a struct that is passed by value is not copied, so it changes with the original
    clause: OpenCL C, by way of C99, Function calls; a parameter is a copy of its argument

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::saturated_difference_of_ushorts, random_programs::*]
    message: '^saturated_difference_of_ushorts|shape: control [^\]]*\] data \[[^\]]*narrow integer, sub_sat'
    reason: sub_sat of a ushort with its top bit set is 0
    clause: OpenCL C, Integer Functions; sub_sat saturates only below the type's range

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::char_passed_to_a_function, random_programs::*]
    message: '^char_passed_to_a_function|shape: control \[call[^\]]*\] data \[[^\]]*narrow integer.*noinline.*\(ushort\)'
    reason: a negative char parameter that is cast to ushort is not extended by its sign
    clause: OpenCL C, by way of C99, Conversions; an unsigned type takes a value modulo its range

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::chars_of_a_copied_struct, random_programs::*]
    message: '^chars_of_a_copied_struct|shape: control \[\] data \[(narrow integer, )?private array, struct\].* char m'
    reason: a char member of a struct that is copied from an array loses its sign
    clause: OpenCL C, Operators

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [random_programs::reduced::struct_passed_by_value_and_by_pointer, random_programs::*]
    message: '^struct_passed_by_value_and_by_pointer|shape: control \[call\] data \[[^\]]*struct'
    reason: a struct that is passed by value is not copied
    clause: OpenCL C, by way of C99, Function calls; a parameter is a copy of its argument

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [random_programs::reduced::component_shifted_in_an_array, random_programs::*]
    status: flake
    kinds: [wrong_data, crash]
    message: '^struct_with_wide_vectors_copied|^component_shifted_in_an_array|shape: control \[\] data \[[^\]]*(narrow integer, private array|(private array|struct), vector)'
    reason: a private array or struct of vectors or narrow integers that has an initialiser is wrong, or crashes the compiler
    clause: OpenCL C, by way of C99, Initialization; an array or struct starts with the values of its initialiser

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [random_programs::reduced::array_of_vectors_of_three, random_programs::*]
    status: crash
    message: '^counter_kept_beside_an_array|^switch_before_a_barrier|^component_shifted_in_an_array|^chars_of_a_copied_struct|^struct_|^uniform_loop_after_divergent_ones|^array_of_vectors_of_three|shape: control [^\]]*\] data \[[^\]]*(private array|struct|union).*SIGSEGV'
    reason: the compiler crashes on a private array, struct or union that has an initialiser
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [random_programs::reduced::vectors_chosen_by_a_scalar, random_programs::*]
    message: '^vectors_chosen_by_a_scalar|Expected vector sizes of Result Type and the condition to be equal'
    reason: a choice between vectors by a scalar condition does not build
    clause: OpenCL C, Ternary Selection Operator; the condition may be a scalar

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [random_programs::reduced::atomic_on_one_element, random_programs::*]
    status: crash
    message: '^atomic_on_one_element|^atomic_maximum_of_a_complement|shape: control [^\]]*\] data \[[^\]]*atomic.*element type of opaque pointer'
    reason: the compiler aborts on any atomic function
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::shift_beside_a_struct_in_local_memory, random_programs::*]
    message: '^shift_beside_a_struct_in_local_memory|shape: control \[barrier, if\] data \[[^\]]*>>[^\]]*local memory[^\]]*struct.*-me\d* >> '
    reason: a negated id that is shifted right and added to local memory is wrong, unless the assembler does not optimise
    clause: OpenCL C, Operators

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [random_programs::reduced::value_kept_through_many_loops]
    message: '^value_kept_through_many_loops'
    reason: a variable loses its value in a kernel with many loops and jumps, unless the assembler does not optimise
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::sub_group_sum_under_a_hint, random_programs::*]
    message: '^sub_group_sum_under_a_hint|shape: control \[[^\]]*sub-group function[^\]]*\] data \[[^\]]*attribute.*vec_type_hint'
    reason: with vec_type_hint, a kernel with a sub-group function and a barrier in a loop gets wrong values
    clause: OpenCL C, Optional Attribute Qualifiers; vec_type_hint is only a hint

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::sums_of_a_loop_used_in_a_branch]
    message: '^sums_of_a_loop_used_in_a_branch'
    reason: two values that a counted loop computes are garbage when a uniform branch after it combines them
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::increment_after_a_barrier_loop, random_programs::*]
    message: '^increment_after_a_barrier_loop|shape: control \[barrier, barrier in a loop, if\] data .*global \[1\] local \[1\]'
    reason: in a group of one work-item, a statement after a loop with a barrier and a branch runs twice
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [random_programs::reduced::table_entry_tested, random_programs::*]
    message: '^table_entry_tested|shape: control [^\]]*\] data \[[^\]]*(constant memory|private array).*\[[^\]]* & (3|7|15)\]( & | [<>])|shape: control \[guarded loop, loop\] data \[[^\]]*private array.* [<>] a\d*\[.* & (3|7|15)\]'
    reason: a test of an element of a constant array is wrong if its index is masked to a few bits
    clause: OpenCL C, Operators

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::vector_of_three_as_an_argument, random_programs::*]
    message: '^vector_of_three_as_an_argument|shape: control \[(barrier, )?call[^\]]*\] data \[[^\]]*vector of three.*noinline\)\) [^(]*\([^)]*[a-z]3 \w'
    reason: a vector of three that differs by work-item is wrong as an argument of a function that is not inlined
    clause: OpenCL C, by way of C99, Function calls; a parameter gets the value of its argument

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::sums_of_a_nest_before_a_break, random_programs::*]
    message: '^sums_of_a_nest_before_a_break|shape: control \[break, if, loop, loop in a loop\] data .*for \(.*for \(.*for \(.*break'
    reason: a value that a nest of loops counts is wrong after a later loop that work-items leave by a break
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::untaken_spin_after_a_barrier_in_a_function, random_programs::*]
    message: '^untaken_spin_after_a_barrier_in_a_function|shape: control \[barrier, call[^\]]*spin\].*noinline'
    reason: a barrier has no effect in a function that is not inlined and has an endless loop that is never entered
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::negation_added_to_a_local_struct, random_programs::*]
    status: crash
    message: '^negation_added_to_a_local_struct|shape: control \[barrier[^\]]*\] data \[-, [^\]]*(double|float).*building'
    reason: the compiler crashes on a negated floating-point value that is computed before a barrier and used after it
    clause: OpenCL API, clBuildProgram; a valid program builds

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::odd_counts_under_a_guard, random_programs::*]
    message: '^odd_counts_under_a_guard|shape: control \[if, loop\] data .*for \(.*if \((get_local_id\(0\)|me\d*) (&&|\|\|)'
    reason: a value that one arm of a branch sets is lost if the other arm has a loop that tests the local id
    clause: OpenCL C, by way of C99, Statements and blocks
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::bound_changed_in_a_divergent_loop, random_programs::*]
    message: '^bound_changed_in_a_divergent_loop|shape: control \[(if, )?loop, loop in a loop\] data .*for \(.*\bme\d*\b.*\}'
    reason: a loop takes one length for all work-items, though its bound is changed in an inner loop that only some of them run
    clause: OpenCL C, by way of C99, Statements and blocks
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [random_programs::reduced::increment_after_a_barrier_loop_in_a_call, random_programs::*]
    message: '^increment_after_a_barrier_loop_in_a_call|shape: control \[barrier, barrier in a loop, (call, )?if\] data .*global \[1\] local \[1\]'
    reason: in a group of one work-item, a value is wrong after a loop with a barrier and a branch
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::pointer_moved_in_a_guarded_loop, random_programs::*]
    message: '^pointer_moved_in_a_guarded_loop|shape: control \[if, loop\] data \[[^\]]*pointer.*if \(.*for \(.*\bp\d* = &'
    reason: a pointer that a loop under a guard on the local id moves to another variable still points at the first
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::counter_kept_beside_an_array, random_programs::*]
    message: '^counter_kept_beside_an_array|shape: control \[loop(, loop in a loop)?\] data \[(pointer, )?private array\].*for \(.*\s\w+ = i\d*;\s*a\d*\[i\d*\]'
    reason: a copy of the counter of a loop that updates a private array is one too great after the loop
    clause: OpenCL C, by way of C99, Statements and blocks

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::atomic_maximum_of_a_complement, random_programs::*]
    status: flake
    kinds: [wrong_data, crash]
    message: '^atomic_maximum_of_a_complement|shape: control .*atomic_(max|min)\([^;]*~'
    reason: with AVX-512, atomic_max of a complement is wrong, or crashes
    clause: OpenCL C, Atomic Functions; atomic_max stores the greater of the old value and its argument
    shown_when: the processor has AVX-512

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::branch_after_a_barrier_in_a_nest, random_programs::*]
    message: '^branch_after_a_barrier_in_a_nest|shape: control \[barrier, barrier in a loop, if, loop in a loop\] data .*barrier\([^}]*if \(me\d*\)'
    reason: in a nest of loops, a branch on the local id after a barrier leaves a work-item with the wrong value
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [random_programs::reduced::statement_after_a_loop_in_a_group_of_one]
    message: 'expected 1, got 2 '
    reason: in a group of one work-item, a statement after a loop with a branch runs twice, even with no barrier
    clause: OpenCL C, which takes C99's Statements and Blocks; statements are executed in sequence

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::untaken_return_unoptimised, random_programs::spirv::*]
    message: '^untaken_return_unoptimised|only as SPIR-V: control \[[^\]]*return[^\]]*\] data \[[^\]]*-cl-opt-disable.*kernel .*\breturn;'
    reason: without optimisation, only the first work-item runs a SPIR-V kernel that has two returns
    clause: SPIR-V, OpReturn; it ends only the invocation that reaches it

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::sub_group_scans_unoptimised, random_programs::reduced::sub_group_broadcast_unoptimised, random_programs::spirv::*]
    message: '^sub_group_(scans|broadcast)_unoptimised|only as SPIR-V: control \[[^\]]*sub-group function[^\]]*\] data \[[^\]]*-cl-opt-disable'
    reason: without optimisation, the scans and the broadcast of a sub-group are wrong in SPIR-V
    clause: SPIR-V, OpGroupIAdd and OpGroupBroadcast

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::struct_passed_as_a_value, random_programs::spirv::*]
    message: '^struct_passed_as_a_value|only as SPIR-V: control \[call[^\]]*\] data \[[^\]]*struct.*noinline\)\) \w+ helper\d*\([^)]*Record\d* \w'
    reason: a SPIR-V function that is not inlined gets a wrong struct, or a wrong local id, if it takes the struct as a value
    clause: SPIR-V, OpFunctionCall; each argument is copied to its parameter

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::private_pointer_through_a_phi, random_programs::spirv::*]
    message: '^private_pointer_through_a_phi|only as SPIR-V: control \[[^\]]*(if|loop)[^\]]*\] data \[[^\]]*pointer, private array.* \*p\d* = &?[av].*[ {]p\d* = &?[av]'
    reason: a phi of pointers to two private variables leads to the wrong place
    clause: SPIR-V, OpPhi; the result is the value that belongs to the block that was left

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [random_programs::reduced::load_before_a_store_and_a_barrier, random_programs::*]
    message: '^load_before_a_store_and_a_barrier|shape: control \[barrier(, if)?\] data \[(\?:, )?local memory\].*\bv\d* = [^;]*board\d*\[0\].*board\d*\[me\d*\] = .*barrier'
    reason: a value that one work-item loads from local memory is loaded again after a barrier, when it has changed
    clause: OpenCL C, Synchronization Functions; work-items may take different paths between barriers, and each keeps its private variables
