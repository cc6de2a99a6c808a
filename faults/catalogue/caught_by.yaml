# Written by `cargo test --features self-test --test faults -- --record`.
abs_diff_overflows: integer::abs_diff::every_type
absent_pipe_has_wrong_code: pipes::absent::calls invalid_call
acquiring_compare_exchange_is_not_atomic: memory_model::coherence::device_global
add_sat_of_sixteen_wraps: integer::add_sat::every_type
adding_zero_is_only_a_load: memory_model::ordering::device_global
aligned_half3_is_packed: conversions::vloada_half::f32
alloc_with_copy_does_not_copy: buffer_flags::create::with_host_ptr
and_evaluates_both_sides: random_programs::jumps::program_01
any_misses_the_last_lane: relational::unoptimised::selection
argument_cache_compares_8_bytes: endurance::cache::argument_byte
argument_past_the_last_accepted: api_errors::clSetKernelArg::index_too_large invalid_call
arguments_past_the_64th_read_zero: capacity::arguments::mixed
as_long2_swaps_lanes: conversions::u64::to_i64
async_copy_drops_an_odd_element: work_items::async_copy::float
atan2_ignores_minus_zero: math::atan2::f32 edge_case
atomic_add_is_not_atomic: atomics::legacy::int
atomic_dec_returns_the_new_value: atomics::legacy::uint
atomic_min_is_unsigned: atomics::legacy::int
bad_binary_has_wrong_code: programs::binary::garbage invalid_call
bad_sampler_property_accepted: api_errors::clCreateSamplerWithProperties::repeated_property invalid_call
barrier_holds_nothing_back: events::barrier::empty_list
barrier_in_a_branch_dropped: random_programs::barrier_branches::program_02
barriers_dropped: fft::complex::length_64
base_alignment_in_bytes: device_info::values::memory wrong_fact
bgra_fill_swaps_red_and_blue: images::fill::2d
binary_semaphore_refuses_a_payload: semaphores::signal::payload_list breaks
binary_status_not_written: programs::binary::round_trip wrong_fact
bool_in_one_byte: device_info::values::memory wrong_fact
border_is_opaque: images::sampler::argument::2d
buffer_query_ignores_short_buffer: buffer_flags::query::errors invalid_call
buffer_to_3d_image_drops_a_slice: images::buffer::3d
built_in_kernel_lists_disagree: device_info::agreement::lists_with_versions wrong_fact
c_version_without_c: device_info::values::languages wrong_fact
c_versions_without_1_0: device_info::values::languages wrong_fact
cache_line_as_size_t: device_info::values::memory wrong_fact
cache_type_out_of_range: device_info::values::memory wrong_fact
callback_on_finished_event_dropped: events::callback::complete::after breaks
case_does_not_fall_into_default: random_programs::nested_jumps::program_01
cbrt_of_three_repeats_a_lane: math::cbrt::f32
ceil_loses_minus_zero: math::ceil::f64 edge_case
chosen_groups_drop_the_remainder: work_items::ids::1d
clamp_from_zero_is_unsigned: algorithms::stencil::border_by_edges
clone_loses_its_arguments: programs::argument::cloned breaks
clz_of_zero_ushort_is_32: integer::clz::every_type
command_buffer_properties_lose_end: command_buffers::query::properties wrong_fact
command_numbers_turn_negative: endurance::count::events
compiler_crashes_on_one_type: integer::rotate::every_type breaks
completion_callback_comes_early: events::callback::complete::before breaks
conditional_evaluates_its_last_arm: random_programs::jumps::program_01
constant_args_below_minimum: device_info::values::memory wrong_fact
constant_buffer_end_is_garbled: device_info::limits::constant_buffer
constant_vload_aligns_down: vectors::load_store::int
constants_past_64_kib_read_zero: alloc_limits::constant_buffer::one_blocking
context_count_stays_one: objects::reference_count::context wrong_fact
context_destructor_never_runs: objects::destructor::context breaks
context_forgets_its_properties: objects::context::info wrong_fact
context_leaks_a_descriptor: endurance::leak::contexts breaks
continue_leaves_a_do_loop: random_programs::loops::program_07
continue_only_leaves_its_switch: random_programs::nested_jumps::program_03
copy_accepts_another_context: api_errors::clEnqueueCopyBuffer::foreign_dst_buffer invalid_call
copy_destination_wraps: alloc_limits::far::offsets
copy_overtakes_a_semaphore_wait: semaphores::transfer::copy
copy_refused_without_host_access: buffer_flags::copy_rect::device breaks
copy_within_a_buffer_goes_backwards: buffer_flags::copy::device
cos_reduces_huge_arguments_badly: math::cos::f64
crash: buffer_flags::migrate::device breaks
cross_leaves_w: math::cross::f32
ctz_sees_32_bits: integer::ctz::every_type
deep_nesting_crashes_the_compiler: capacity::limits::declarations breaks
default_device_queue_accepted: device_enqueue::absent::calls invalid_call
default_store_is_only_release: memory_model::ordering::device_global
definition_loses_its_value: programs::options::define
depth_is_not_filtered: images::sampler::argument::3d
destructor_runs_at_first_release: objects::destructor::buffer breaks
destructors_run_oldest_first: objects::destructor::buffer breaks
device_addresses_wrap: alloc_limits::max_alloc::one_blocking
device_list_ignores_type: device_info::device_ids::by_type wrong_fact
device_list_without_room_accepted: device_info::device_ids::errors invalid_call
device_pointer_rounded_down: usm::device_address::arguments
device_type_includes_default: device_info::values::identity wrong_fact
division_by_a_power_of_two_rounds_down: random_programs::integers::program_02
do_loop_is_tested_first: random_programs::loops::program_02
double_bitselect_takes_whole_lanes: relational::bitselect::every_type
double_config_without_fma: device_info::values::arithmetic wrong_fact
double_literals_become_float: fft::double::length_256_backward
double_multiply_add_in_float: peak::compute::f64
double_powr_loses_eight_bits: math::powr::f64
double_sqrt_one_ulp_off: math::sqrt::f64
doubles_without_their_extension: device_info::compiler::newest_language wrong_fact
empty_loop_runs_once: algorithms::reduction::serial_tail
empty_map_accepted: buffer_flags::invalid::map invalid_call
empty_rect_accepted: buffer_flags::invalid::copy_rect invalid_call
empty_svm_allocation_succeeds: svm::invalid::alloc invalid_call
every_order_is_relaxed: memory_model::ordering::device_global
every_second_replay_is_lost: objects::command_buffer::replays
exact_maximum_refused: alloc_limits::size::maximum breaks
exact_sqrt_option_ignored: math::correctly_rounded::f32
exp_flushes_its_results: math::exp::f32 edge_case
expm1_cancels: math::expm1::f32
extension_listed_twice: device_info::values::extensions wrong_fact
extension_lists_disagree: device_info::agreement::lists_with_versions wrong_fact
extension_macro_undefined: device_info::compiler::newest_language wrong_fact
f32_stores_lose_seven_bits: fft::complex::length_13
f64_stores_lose_seven_bits: fft::double::length_3146
failed_build_never_calls_back: programs::build::notify_failure breaks
failed_build_reports_success: programs::build::failure wrong_fact
failed_exchange_leaves_expected: atomics::c11::int
fences_without_acquire_release: device_info::values::atomics wrong_fact
fewer_constant_args_than_advertised: device_info::limits::constant_arguments breaks
fill_accepts_missing_wait_list: api_errors::clEnqueueFillBuffer::null_wait_list invalid_call
fill_halves_the_largest_pattern: buffer_flags::fill::device
fill_ignores_its_wait_list: events::held_back::fill
fill_ignores_sub_buffer_origin: buffer_flags::sub_buffer::moves::fill
fill_of_1d_array_stops_at_one_layer: images::fill::1d_array
fill_recorded_after_finalising: command_buffers::errors::record::finalized invalid_call
fill_refused_on_read_only: buffer_flags::fill::device breaks
fill_size_saturates: alloc_limits::far::large_fill
fill_swaps_a_two_byte_pattern: buffer_flags::fill::device
finish_only_flushes: events::wait::finish
finish_skips_another_threads_commands: endurance::handover::finish
first_barrier_of_a_loop_dropped: random_programs::barrier_loops::program_04
flags_query_drops_host_write_only: buffer_flags::create::with_host_ptr wrong_fact
flat_dimension_dropped: work_items::ids::flat
float_atomic_add_returns_the_sum: atomics::floating::float
float_atomic_min_compares_bits: atomics::floating::float
float_xchg_truncates: atomics::legacy::float
fma_rounds_twice: math::fma::f32
fmax_keeps_second_nan: math::fmax::f64 edge_case
forbidden_rect_write_wrong_code: buffer_flags::write_rect::device invalid_call
four_dimensions_have_wrong_code: api_errors::clEnqueueNDRangeKernel::too_many_dimensions invalid_call
fract_reaches_one: math::fract::f32
frexp_to_local_is_one_short: math::frexp::f32
full_queue_drops_launches: endurance::deep_queue::launches
global_barrier_dropped: work_items::barrier::global
global_id_is_an_int: work_items::ids::offsets_past_31_bits
goto_leaves_one_loop_of_two: random_programs::nested_jumps::program_03
half_element_size_doubled: images::query::2d wrong_fact
half_load_flushes: conversions::vload_half::f32 edge_case
half_log_keeps_eight_bits: math::half_log::f32
half_store_of_double_rounds_twice: conversions::vstore_half::f64
half_store_rtn_truncates: conversions::vstore_half::f32
half_width_without_halves: device_info::values::vector_widths wrong_fact
hang: buffer_flags::migrate::device breaks
host_array_goes_stale: buffer_flags::coherence::use_host_ptr
host_flags_not_inherited: buffer_flags::sub_buffer::inherits::device invalid_call
host_pointer_query_leaks_pinned_memory: buffer_flags::query::every_set wrong_fact
host_queue_has_a_size: device_enqueue::absent::calls invalid_call
host_read_with_no_access_accepted: buffer_flags::create::with_host_ptr invalid_call
huge_ulong_rounds_down: conversions::u64::to_f32
hypot_overflows: math::hypot::f64
ids_lose_their_high_bits: fft::complex::length_64
image_copy_accepts_empty_wait_list: api_errors::clEnqueueCopyImage::uncounted_wait_list invalid_call
image_copy_ignores_formats: images::invalid::command::copy invalid_call
image_copy_ignores_target_slice: images::copy::3d
image_creation_ignores_row_pitch: images::create::host_memory::2d
image_map_ignores_its_column: images::map::2d
image_read_ignores_row_pitch: images::read_write::2d
image_read_past_the_edge_accepted: images::invalid::region::read invalid_call
image_to_buffer_ignores_offset: images::buffer::2d
image_write_ignores_its_wait_list: events::held_back::write_image
image_write_ignores_slice_pitch: images::read_write::3d
images_without_their_feature: device_info::agreement::opencl_c_features wrong_fact
imported_semaphore_holds_nothing_back: semaphores::opaque_fd::two_queues
in_order_queue_reorders: events::held_back::write
initial_copy_drops_odd_tail: buffer_flags::create::with_host_ptr
initial_copy_is_an_alias: buffer_flags::read::copy_host_ptr
integer_write_wraps: images::kernel::write::2d
intel_block_read_is_not_strided: work_items::sub_group::block_io::global::uint
intel_short_block_write_swaps_lanes: work_items::sub_group::block_io::global::ushort
intel_shuffle_down_wraps_around: work_items::sub_group::intel::uniform::uint
intel_shuffle_xor_of_floats_adds: work_items::sub_group::intel::uniform::float
invalidating_map_drops_odd_tail: buffer_flags::map::device
invalidating_map_ignores_host_read_only: buffer_flags::map::device invalid_call
isnotequal_is_ordered: relational::isnotequal::every_type edge_case
kernel_ignores_sub_buffer_origin: buffer_flags::sub_buffer::inherits::device
kernel_names_omit_the_last: programs::kernel::info wrong_fact
kernel_recorded_again_keeps_arguments: command_buffers::capture::one_kernel_twice
kernel_sees_one_layer: images::kernel::query::2d_array
kernel_timer_in_microseconds: peak::timer::nanoseconds wrong_fact
kernel_timer_in_ticks: peak::timer::nanoseconds wrong_fact
kernel_timer_runs_fast: peak::timer::nanoseconds wrong_fact
kernel_writes_to_one_flag_set_lost: buffer_flags::kernel::use_host_ptr
kernels_past_the_128th_do_nothing: capacity::many::kernels
lanes_ten_and_eleven_swapped: vectors::components::int
large_argument_loses_its_end: programs::argument::vectors::long
large_constant_array_wraps: capacity::arrays::constant
large_copy_moves_nothing: bandwidth::loop::copy
large_private_array_wraps: capacity::private::barrier::small_group
large_read_moves_half: bandwidth::link::pinned
large_read_skips_a_page: bandwidth::link::pinned
large_unmap_moves_nothing: bandwidth::loop::map
largest_allocation_below_minimum: device_info::values::memory wrong_fact
largest_subnormal_is_normal: relational::isnormal::every_type edge_case
largest_work_group_refused: device_info::limits::work_group_sizes breaks
last_barrier_dropped: fft::complex::length_64
last_byte_is_stuck: alloc_limits::max_alloc::one_blocking
last_byte_of_output_overwritten: fft::complex::length_13
last_of_many_work_groups_skipped: fft::small_device::many_groups
last_of_odd_work_groups_skipped: fft::complex::length_64
last_work_group_skipped: peak::compute::f32
later_argument_reaches_recording: command_buffers::capture::later_arguments
launch_65536_is_lost: endurance::count::launches
launch_keeps_the_last_offset: endurance::cache::range
launch_on_large_buffer_does_nothing: alloc_limits::max_alloc::one_blocking
launch_waits_for_one_event: events::held_back::kernel
launch_waits_for_one_sync_point: command_buffers::order::sync_points::buffers
layer_is_truncated: images::sampler::argument::2d_array
ldexp_clamps_a_scalar_exponent: math::ldexp::f32
lgamma_r_sign_is_positive: math::lgamma_r::f64
library_reports_as_object: programs::link::library wrong_fact
linear_id_includes_the_offset: work_items::ids::1d
literal_conversion_rounds: conversions::f32::to_i32
literal_fmod_is_remainder: math::fmod::f32
literal_mul_hi_is_signed: integer::mul_hi::every_type
literals_keep_five_decimals: fft::complex::length_13
little_endian_macro_missing: device_info::compiler::default_language wrong_fact
live_buffers_share_a_page: alloc_limits::max_alloc::many_blocking
local_arguments_overlap: work_items::local_memory::separate_objects
local_atomic_max_is_signed: atomics::legacy::uint
local_double_atomic_sub_takes_a_float: atomics::floating::double
local_memory_below_minimum: device_info::values::memory wrong_fact
local_memory_smaller_than_advertised: device_info::limits::local_memory breaks
local_memory_type_none: device_info::values::memory wrong_fact
local_vload3_steps_by_four: vectors::load_store::float
log_of_subnormal_is_infinite: math::log2::f64 edge_case
long_atom_add_drops_the_carry: atomics::atom::ulong
long_chain_of_events_crashes: endurance::chain::out_of_order breaks
long_cmpxchg_compares_32_bits: atomics::atom::long
long_function_loses_an_assignment: capacity::limits::preprocessor
long_kernel_name_crashes: capacity::names::kernel breaks
long_mad_sat_of_mixed_signs: integer::mad_sat::every_type
long_recording_loses_launches: command_buffers::replay::many_launches
long_to_float_rounds_twice: conversions::i64::to_f32
map_count_wraps_at_8_bits: endurance::count::maps breaks
map_for_writing_discards_contents: buffer_flags::map::device
map_lies_outside_host_array: buffer_flags::map::use_host_ptr
map_offset_wraps: alloc_limits::far::offsets
marker_is_stamped_when_queued: events::profiling::markers wrong_fact
max_with_a_scalar_is_signed: integer::max::every_type
members_align_to_16_at_most: vectors::layout::members
memory_is_overcommitted: alloc_limits::global_memory::few_blocking
migration_to_host_loses_contents: buffer_flags::migrate::device
mirrored_repeat_only_repeats: images::sampler::argument::2d
mirrored_sampler_reads_as_repeat: objects::sampler::arguments wrong_fact
misaligned_fill_accepted: buffer_flags::invalid::fill invalid_call
misaligned_sub_buffer_accepted: buffer_flags::sub_buffer::region::misaligned invalid_call
missing_host_pointer_wrong_code: buffer_flags::create::without_host_ptr invalid_call
mul24_drops_the_sign: integer::mul24::every_type
mutable_local_size_reads_global: command_buffers::query::mutable_ranges wrong_fact
mutual_recursion_crashes_the_compiler: capacity::invalid::direct_recursion invalid_call
narrow_shift_assignment_is_logical: random_programs::integers::program_05
negative_short_saturates_high: conversions::i16::to_u8
non_blocking_write_aligns_offset: buffer_flags::write::device
non_blocking_write_to_large_buffer_lost: alloc_limits::max_alloc::one_non_blocking
normalize_of_zero_is_nan: math::normalize::f32
null_buffer_argument_refused: programs::argument::pointers breaks
null_kernel_name_crashes: api_errors::clCreateKernel::null_name invalid_call
numeric_version_disagrees: device_info::agreement::versions wrong_fact
nv_integrated_refused: device_info::values::nv_attributes wrong_fact
nv_overlap_counts_engines: device_info::values::nv_attributes wrong_fact
nv_registers_as_size_t: device_info::values::nv_attributes wrong_fact
nv_warp_size_zero: device_info::values::nv_attributes wrong_fact
odd_and_even_swapped: vectors::components::int
odd_root_of_negative_is_nan: math::rootn::f64
offsets_cut_to_32_bits: work_items::ids::offsets_past_32_bits
one_byte_is_stuck: alloc_limits::max_alloc::one_blocking
one_copy_in_a_hundred_lost: buffer_flags::copy::device
one_element_is_nan: fft::complex::length_13
one_f32_element_slightly_wrong: fft::complex::length_13
one_f64_element_slightly_wrong: fft::double::length_256_backward
one_launch_in_five_skipped: peak::compute::f32
one_launch_in_ten_lost: fft::small_device::three_passes_in_slices
one_past_the_maximum_accepted: alloc_limits::size::above_maximum invalid_call
one_table_entry_misread: fft::complex::length_1000_backward
one_valid_flag_set_refused: buffer_flags::create::with_host_ptr breaks
only_first_header_is_known: programs::link::objects breaks
only_first_update_is_applied: command_buffers::update::many_times
outer_dimensions_stop_at_65535_groups: capacity::ranges::many_groups
overlapping_copy_accepted: buffer_flags::invalid::copy invalid_call
oversize_check_is_signed: alloc_limits::size::above_maximum invalid_call
oversize_wrong_code: alloc_limits::size::above_maximum invalid_call
packed_attribute_ignored: vectors::structs::packed
page_is_never_committed: alloc_limits::max_alloc::one_blocking breaks
parameter_block_end_is_garbled: device_info::limits::parameter_block
parameter_block_smaller_than_advertised: device_info::limits::argument_count breaks
parent_release_frees_sub_buffer: buffer_flags::lifetime::sub_buffer_outlives_parent
partition_properties_in_four_bytes: device_info::values::partitioning wrong_fact
pci_bus_info_without_domain: device_info::values::identity wrong_fact
pinned_buffer_leaks_a_mapping: endurance::leak::alloc_host_ptr breaks
pipe_limit_without_pipes: device_info::values::queues wrong_fact
pipe_query_accepts_a_buffer: pipes::absent::calls invalid_call
pipe_query_refused: device_info::values::queues wrong_fact
plain_buffer_has_a_device_address: usm::device_address::invalid::query invalid_call
platform_extension_lists_disagree: device_info::agreement::lists_with_versions wrong_fact
platform_numeric_version_disagrees: device_info::agreement::versions wrong_fact
platform_profile_misspelt: device_info::values::platform wrong_fact
platform_version_without_space: device_info::values::platform wrong_fact
popcount_extends_a_char: integer::popcount::every_type
postfix_increment_gives_the_new_value: random_programs::jumps::program_11
pow_of_infinities_is_nan: math::pow::f32
printf_hex_in_upper_case: programs::printf::integers
printf_infinity_loses_its_sign: programs::printf::special_values
printf_infinity_never_in_capitals: programs::printf::special_values
printf_narrows_doubles: programs::printf::doubles
printf_returns_a_count: programs::printf::integers wrong_fact
printf_size_as_uint: device_info::values::execution wrong_fact
private_vstore_swaps_halves: vectors::load_store::double
profiling_in_microseconds: events::profiling::units wrong_fact
program_cache_ignores_included_files: endurance::cache::header_on_disk
program_cache_ignores_macro_values: endurance::cache::option
program_cache_reads_one_kib: endurance::cache::source
properties_form_drops_host_flags: buffer_flags::create::with_properties wrong_fact
query_crashes_without_size_ret: device_info::device_calls::null_size_pointer breaks
query_writes_nothing: device_info::device_calls::exact_buffer wrong_fact
query_writes_past_its_size: device_info::device_calls::exact_buffer
queue_forgets_its_property_list: objects::queue::property_list wrong_fact
queue_hides_out_of_order: objects::queue::bits wrong_fact
queue_leaks_a_thread: endurance::leak::queues breaks
radix_5_constant_wrong: fft::complex::length_1000_backward
radix_7_constant_wrong: fft::dimensions::box_double_backward
read_and_write_offsets_wrap: alloc_limits::max_alloc::one_blocking
read_drops_last_odd_byte: buffer_flags::read::device
read_offset_wraps: alloc_limits::max_alloc::one_blocking
read_only_with_write_only_accepted: buffer_flags::create::without_host_ptr invalid_call
read_overruns_host_memory: buffer_flags::read::device
read_past_the_end_accepted: buffer_flags::invalid::read invalid_call
read_write_map_not_written_back: buffer_flags::map::device
rebuild_keeps_the_old_code: programs::build::again
rebuild_with_kernels_accepted: api_errors::clBuildProgram::kernel_attached invalid_call
recorded_barrier_without_list_dropped: command_buffers::order::barrier::buffers
recorded_copy_ignores_source_offset: objects::command_buffer::replays
recorded_fill_repeats_16_bytes: command_buffers::fill::buffers
recorded_image_fill_starts_at_top: command_buffers::fill_image::image2d
recorded_image_read_ignores_offset: command_buffers::image_to_buffer::image2d
recorded_launch_loses_third_offset: command_buffers::launch::ranges
recorded_rectangle_packs_its_slices: command_buffers::copy_rect::buffers
recorded_svm_copy_drops_its_tail: command_buffers::svm_copy::svm
rect_copy_crashes_on_event: buffer_flags::copy_rect::device breaks
rect_copy_uses_one_pitch: buffer_flags::copy_rect::device
rect_read_ignores_host_origin: buffer_flags::read_rect::device
rect_read_ignores_host_write_only: buffer_flags::read_rect::device invalid_call
rect_read_mistakes_default_pitch: buffer_flags::read_rect::device
rect_write_ignores_first_slice: buffer_flags::write_rect::device
rect_write_straight_after_fill_lost: buffer_flags::sequence::device
rectangle_copy_ignores_its_wait_list: events::held_back::copy_rect
rectangle_read_has_wrong_type: events::info::read_rect wrong_fact
relaxed_exp2_past_its_bound: math::relaxed::exponential::f32
relaxed_math_macro_missing: programs::options::fast_relaxed_math
release_store_overtakes_a_store: memory_model::coherence::work_group_global
released_memory_never_returns: alloc_limits::release::device_memory breaks
remquo_keeps_three_bits: math::remquo::f32
repeated_context_property_accepted: api_errors::clCreateContext::repeated_property invalid_call
repeated_launches_skipped: peak::compute::f32
repeated_write_moves_nothing: bandwidth::link::pinned
replay_ignores_another_queue: command_buffers::enqueue::substituted_queue
replay_waits_for_one_event: command_buffers::enqueue::wait_list::in_order
reported_size_wraps: alloc_limits::size::maximum wrong_fact
required_extension_missing: device_info::agreement::required_extensions wrong_fact
required_format_missing: images::formats::required::2d wrong_fact
required_size_reported_backwards: programs::kernel::work_group_info wrong_fact
restrict_not_reported: programs::kernel::arg_info wrong_fact
return_only_leaves_its_loop: random_programs::nested_jumps::program_02
reused_semaphore_holds_nothing_back: semaphores::order::two_queues
rhadd_overflows: integer::rhadd::every_type
rint_rounds_ties_away: math::rint::f64
roomy_buffer_refused: device_info::device_calls::larger_buffer wrong_fact
root_device_is_its_own_parent: device_info::values::partitioning wrong_fact
rotated_literal_turns_right: integer::rotate::every_type
rotation_by_whole_bytes_turns_right: algorithms::cipher::chacha20_rotations
round_adds_a_half: math::round::f32
rte_to_uint_rounds_ties_up: conversions::f64::to_u32
rtz_overflows_to_infinity: conversions::f64::to_f32
running_callback_dropped: events::callback::running::before breaks
sampler_default_is_clamp_to_edge: objects::sampler::property_list wrong_fact
sampler_query_ignores_short_buffer: api_errors::clGetSamplerInfo::short_param_value invalid_call
saturated_nan_is_lowest: conversions::f32::to_i32 edge_case
saturation_misses_its_edge: conversions::f64::to_i64
scalar_argument_loses_low_bit: fft::small_device::three_passes_in_slices
scalar_isinf_gives_a_sign: relational::isinf::every_type
scalar_select_tests_the_top_bit: relational::select::every_type
scatter_ignores_its_stride: work_items::async_copy::int
scoped_fetch_xor_is_or: atomics::c11::uint
second_offset_reads_zero: work_items::ids::2d
semaphore_in_use_cannot_be_released: semaphores::lifetime::released_while_pending breaks
semaphore_payload_is_set_when_enqueued: semaphores::signal::payload_while_held_back wrong_fact
semaphore_properties_put_the_type_first: semaphores::query::with_device_list wrong_fact
semaphore_signal_checks_one_context: semaphores::errors::signal::second_semaphore_foreign invalid_call
semaphore_signal_overtakes_its_queue: semaphores::order::two_queues
semaphore_signal_waits_for_one_event: semaphores::order::signal_wait_list
semaphore_type_may_be_repeated: semaphores::errors::create::repeated_property invalid_call
semaphore_wait_has_wrong_type: semaphores::signal::events wrong_fact
semaphore_wait_heeds_only_the_first: semaphores::order::several
semaphore_wait_ignores_its_wait_list: semaphores::order::wait_wait_list
seq_cst_fence_is_only_acq_rel: memory_model::ordering::device_global
shared_case_loses_its_first_label: random_programs::reduced::switch_on_low_bits
short_buffer_truncates_name: device_info::device_calls::short_buffer invalid_call
short_buffer_truncates_platform_extensions: device_info::platform_calls::short_buffer invalid_call
short_buffer_wrong_code: device_info::device_calls::short_buffer invalid_call
shuffle2_ignores_its_second_vector: relational::shuffle2::every_type
shuffle_uses_high_mask_bits: relational::shuffle::every_type
sign_of_nan_is_nan: math::sign::f32 edge_case
signbit_misses_minus_zero: relational::signbit::every_type edge_case
signed_bytes_read_unsigned: images::kernel::read::2d
sin_just_past_its_bound: math::sin::f32
single_constant_option_ignored: programs::options::single_precision_constant
size_query_rounds_up: buffer_flags::query::every_set wrong_fact
size_ret_echoes_the_buffer: device_info::device_calls::larger_buffer wrong_fact
size_ret_unset_without_a_buffer: device_info::device_calls::size_only wrong_fact
sizeof_three_is_packed: vectors::layout::sizes
source_lengths_ignored: programs::source::strings breaks
source_query_drops_a_character: programs::source::strings wrong_fact
spirv_aligned_half3_load_is_packed: spirv::std::half_storage::f32
spirv_all_of_three_is_any: spirv::comparisons::logical
spirv_branch_weights_swap_targets: spirv::control_flow::functions
spirv_byte_shift_loses_its_sign: spirv::bits::shifts
spirv_callee_shares_by_value_struct: spirv::decorations::functions
spirv_constant_keeps_its_first_value: programs::spirv::specialization
spirv_constant_op_folds_unsigned: spirv::specialization::defaults
spirv_contraction_off_ignored: spirv::modes::contraction_off
spirv_double_fmod_is_frem: spirv::arithmetic::float
spirv_double_rint_is_round: spirv::std::exact::f64
spirv_dynamic_index_has_three_bits: spirv::composites::vectors
spirv_exported_variable_is_zero: spirv::linking::objects
spirv_float_exclusive_scan_is_inclusive: spirv::groups::work_group
spirv_float_narrowing_ignores_rounding: spirv::conversions::floats
spirv_group_decorates_only_the_first: spirv::decorations::functions
spirv_half_store_down_is_to_zero: spirv::std::half_storage::f32
spirv_linear_id_is_local: spirv::kernels::built_ins breaks
spirv_local_size_mode_ignored: spirv::modes::local_size wrong_fact
spirv_logical_not_equal_is_or: spirv::comparisons::logical
spirv_long_atomic_umax_is_signed: spirv::atomics::int64
spirv_long_constant_set_by_half: spirv::specialization::each_type
spirv_long_mad_hi_is_signed: spirv::std::integer_products
spirv_long_switch_compares_32_bits: spirv::control_flow::functions
spirv_narrow_element_is_unsigned: spirv::memory::pointers breaks
spirv_nested_insert_loses_last_index: spirv::composites::aggregates
spirv_ordered_not_equal_is_unordered: spirv::comparisons::ordered edge_case
spirv_packed_struct_is_padded: spirv::arguments::struct_by_value
spirv_phis_assigned_in_turn: spirv::control_flow::functions
spirv_private_initialiser_dropped: spirv::memory::pointers
spirv_sat_convert_swaps_its_signs: spirv::conversions::integers
spirv_short_at_most_is_signed: spirv::comparisons::integer
spirv_short_rhadd_rounds_down: spirv::std::integer_sums
spirv_short_to_long_is_unsigned: spirv::conversions::integers
spirv_sized_copy_drops_its_tail: spirv::memory::copies
spirv_ulong_to_float_is_signed: spirv::conversions::integer_to_float
spirv_uneven_shuffle_misreads_second: spirv::composites::vectors
spirv_unknown_constant_accepted: api_errors::clSetProgramSpecializationConstant::unknown_id invalid_call
spirv_unordered_at_least_is_ordered: spirv::comparisons::unordered edge_case
spirv_vector_saturation_ignored: spirv::conversions::integers
spirv_vector_smod_is_srem: spirv::arithmetic::integer
spirv_wide_maxmag_is_fmax: spirv::std::exact::f32
spirv_zero_byte_constant_ignored: spirv::specialization::uses
step_at_its_edge_is_zero: math::step::f32
stray_host_pointer_accepted: buffer_flags::create::with_host_ptr invalid_call
strided_loop_drops_its_remainder: algorithms::reduction::grid_stride
struct_assignment_loses_its_end: random_programs::structs::program_01
sub_buffer_accepts_placement_flag: buffer_flags::sub_buffer::refuses::device invalid_call
sub_buffer_cannot_narrow_host_access: buffer_flags::sub_buffer::inherits::device breaks
sub_buffer_flags_query_omits_inherited: buffer_flags::sub_buffer::inherits::device wrong_fact
sub_buffer_host_pointer_omits_origin: buffer_flags::sub_buffer::inherits::use_host_ptr wrong_fact
sub_buffer_of_sub_buffer_accepted: buffer_flags::sub_buffer::region::nested invalid_call
sub_buffer_origin_wraps: alloc_limits::far::offsets
sub_buffer_past_the_end_accepted: buffer_flags::sub_buffer::region::bounds invalid_call
sub_buffer_widens_host_access: buffer_flags::sub_buffer::refuses::device invalid_call
sub_buffer_widens_kernel_access: buffer_flags::sub_buffer::refuses::device invalid_call
sub_device_claims_all_units: objects::sub_devices::equally wrong_fact
sub_device_forgets_its_partition: objects::sub_devices::equally wrong_fact
sub_device_has_no_parent: objects::sub_devices::equally wrong_fact
submit_precedes_queued: events::timestamps::write wrong_fact
subnormals_flushed_unreported: math::multiply::f32 edge_case
svm_alignment_ignored: svm::alloc::coarse breaks
svm_argument_loses_its_offset: svm::arguments::coarse
svm_buffer_denies_it: svm::buffer::coarse wrong_fact
svm_copy_drops_its_tail: svm::copy::coarse
svm_fill_ignores_its_wait_list: events::held_back::svm_fill
svm_fill_repeats_16_bytes: svm::fill::coarse
svm_free_skips_its_callback: svm::free::coarse breaks
swizzled_store_sorts_its_lanes: random_programs::vectors::program_01
third_dimension_smaller_than_advertised: device_info::limits::work_group_sizes breaks
third_offset_ignored: work_items::ids::3d
threads_lose_commands: objects::threads::own_queues
threads_lose_releases: objects::threads::reference_counts breaks
transfer_timer_in_microseconds: events::profiling::units wrong_fact
tree_skips_its_widest_steps: algorithms::sort::odd_even_merge
true_is_all_ones: device_info::values::languages wrong_fact
two_pages_share_a_frame: alloc_limits::max_alloc::one_blocking
uint8_to_double_is_signed: conversions::u32::to_f64
unaligned_host_pointer_refused: buffer_flags::unaligned::use_host_ptr breaks
uneven_groups_accepted: api_errors::clEnqueueNDRangeKernel::uneven_groups invalid_call
unknown_device_query_succeeds: device_info::device_calls::unknown_query invalid_call
unknown_kernel_has_wrong_code: api_errors::clCreateKernel::unknown_name invalid_call
unknown_platform_query_wrong_code: device_info::platform_calls::unknown_query invalid_call
unknown_queue_bits_accepted: api_errors::clCreateCommandQueue::unknown_property invalid_call
unmap_ignores_its_wait_list: events::held_back::unmap
unmap_of_foreign_pointer_accepted: buffer_flags::mappings::unmap_stranger invalid_call
unoptimised_sub_sat_wraps: integer::unoptimised::sums
unoptimised_trunc_is_floor: math::unoptimised::exact::f32
unorm_write_truncates: images::kernel::write::2d
unprofiled_event_gives_zeros: api_errors::clGetEventProfilingInfo::not_profiled invalid_call
unset_arguments_accepted: api_errors::clEnqueueNDRangeKernel::unset_arguments invalid_call
unused_dimension_has_no_groups: work_items::ids::1d
update_before_finalising_accepted: command_buffers::errors::update::not_finalized invalid_call
update_ignores_local_size: command_buffers::update::many_times
update_never_shrinks_a_launch: command_buffers::update::many_times
update_of_size_drops_new_offset: command_buffers::update::many_times
update_reaches_only_first_command: command_buffers::update::several_commands
uploaded_buffer_is_never_freed: alloc_limits::release::host_memory breaks
upsample_extends_its_low_half: integer::upsample::every_type
use_with_alloc_accepted: buffer_flags::create::with_host_ptr invalid_call
user_data_without_callback_accepted: api_errors::clBuildProgram::user_data_alone invalid_call
user_event_set_twice: api_errors::clSetUserEventStatus::already_set invalid_call
user_event_starts_queued: events::status::user_event wrong_fact
usm_blocking_free_does_not_wait: usm::blocking_free::host
usm_copy_with_events_does_not_block: usm::blocking::waits
usm_default_alignment_is_64: usm::alloc::shared breaks
usm_fill_ignores_its_wait_list: usm::wait_list::fill
usm_fill_repeats_64_bytes: usm::fill::host
usm_flags_read_zero: usm::properties::host wrong_fact
usm_host_argument_loses_its_offset: usm::arguments::host
usm_last_byte_is_unknown: usm::query::host wrong_fact
usm_migration_to_host_discards: usm::migrate::host
usm_null_argument_refused: usm::arguments::values breaks
usm_odd_alignment_accepted: usm::invalid::alloc::device invalid_call
usm_only_one_indirect_pointer: usm::pointers::host breaks
usm_overlapping_copy_accepted: usm::invalid::copy_overlaps_backwards invalid_call
usm_size_counts_from_the_pointer: usm::query::host wrong_fact
usm_skewed_copy_drops_its_tail: usm::copy::host
valid_program_refused: fft::double::length_256_backward breaks
valid_size_refused_as_invalid: alloc_limits::size::maximum breaks
vec_step_of_three_is_three: vectors::layout::sizes
vector_isless_gives_one: relational::isless::every_type
vector_multiply_add_does_half: peak::compute::f32
vector_select_tests_for_zero: relational::select::every_type
vendor_without_nul: device_info::values::platform wrong_fact
vload3_reads_a_fourth_element: capacity::page_end::vload breaks
vstore3_writes_four: vectors::load_store::short
wait_hides_a_failure: events::failed_event::wait wrong_fact
wait_lists_end_at_255_events: endurance::wait_list::command
wait_returns_after_one_event: events::wait::events
waiting_for_nothing_succeeds: api_errors::clWaitForEvents::no_events invalid_call
werror_ignored: programs::options::warnings invalid_call
widening_product_extends_the_sign: algorithms::big_number::product_by_rows
widest_image_refused: images::limits::longest::2d breaks
work_item_sizes_one_short: device_info::values::execution wrong_fact
write_bounds_check_overflows: buffer_flags::wrapping_offset::write invalid_call
write_ignores_host_read_only_when_pinned: buffer_flags::write::alloc_host_ptr invalid_call
write_ignores_sub_buffer_origin: buffer_flags::sub_buffer::moves::write
write_images_at_old_minimum: device_info::values::images wrong_fact
write_leaks_host_memory: endurance::leak::transfers breaks
write_offset_wraps: alloc_limits::max_alloc::one_blocking
write_overruns_by_one: buffer_flags::write::device
wrong_argument_size_has_wrong_code: api_errors::clSetKernelArg::short_handle invalid_call
wrong_byte_order: device_info::compiler::default_language wrong_fact
zero_size_accepted: alloc_limits::size::zero invalid_call
zero_size_accepted_with_properties: alloc_limits::size::zero invalid_call
zero_size_wrong_code: alloc_limits::size::zero invalid_call
