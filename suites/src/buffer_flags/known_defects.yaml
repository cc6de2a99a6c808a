# A message is as narrow as its defect, so that another failure in the same test is still reported.
version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [buffer_flags::mappings::overlapping_writes]
    message: 'expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: overlapping regions can be mapped for writing
    clause: "OpenCL API, clEnqueueMapBuffer: overlapping regions mapped for writing are CL_INVALID_OPERATION"

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [buffer_flags::invalid::map]
    message: ' for \w+ \| (WRITE_INVALIDATE_REGION|0x4000000000000).*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: map flags are not checked
    clause: "OpenCL API, clEnqueueMapBuffer: map flags that are not valid are CL_INVALID_VALUE"

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    message: '1844674407370\d+ .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a sub-buffer region whose end wraps around is accepted
    clause: "OpenCL API, clCreateSubBuffer: a region out of bounds is CL_INVALID_VALUE"

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "6.0" }
    tests: [buffer_flags::invalid::copy, buffer_flags::wrapping_offset::copy]
    message: 'clEnqueueCopyBuffer of C offset \d+ to B .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a copy from a sub-buffer is checked against the bounds of its parent
    clause: "OpenCL API, clEnqueueCopyBuffer: a source region out of bounds is CL_INVALID_VALUE"

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "6.0" }
    tests:
      - buffer_flags::sub_buffer::moves::copy_rect
      - buffer_flags::sub_buffer::siblings::copy_rect
      - buffer_flags::sequence::sub_buffer_rects
    status: crash
    message: 'clEnqueueCopyBufferRect .*expected the test to end, got a crash \(SIGSEGV\)'
    reason: clEnqueueCopyBufferRect crashes on a sub-buffer
    clause: "OpenCL API, clEnqueueCopyBufferRect: a sub-buffer is a valid source or destination"

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [buffer_flags::sub_buffer::siblings::copy_rect]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping rectangular copy between sub-buffers is accepted
    clause: "OpenCL API, clEnqueueCopyBuffer and clEnqueueCopyBufferRect: overlapping sub-buffers of one buffer are CL_MEM_COPY_OVERLAP"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::mappings::overlapping_writes]
    message: 'expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: overlapping regions can be mapped for writing
    clause: "OpenCL API, clEnqueueMapBuffer: overlapping regions mapped for writing are CL_INVALID_OPERATION"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::map]
    message: ' for \w+ \| (WRITE_INVALIDATE_REGION|0x4000000000000).*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: map flags are not checked
    clause: "OpenCL API, clEnqueueMapBuffer: map flags that are not valid are CL_INVALID_VALUE"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::map]
    message: ' size 0 for .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an empty region can be mapped
    clause: "OpenCL API, clEnqueueMapBuffer: a size of zero is CL_INVALID_VALUE"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    message: '1844674407370\d+ .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a sub-buffer region whose end wraps around is accepted
    clause: "OpenCL API, clCreateSubBuffer: a region out of bounds is CL_INVALID_VALUE"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::sub_buffer::siblings::*]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping copy between sub-buffers is accepted
    clause: "OpenCL API, clEnqueueCopyBuffer and clEnqueueCopyBufferRect: overlapping sub-buffers of one buffer are CL_MEM_COPY_OVERLAP"
    shown_by: buffer_flags::sub_buffer::siblings::copy

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::wrapping_offset::*]
    message: '18446744073709551612.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an offset whose region wraps around is accepted
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"
    shown_by: buffer_flags::wrapping_offset::copy

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::create::unknown_property]
    message: 'expected CL_INVALID_PROPERTY, got CL_SUCCESS$'
    reason: an unknown buffer property is accepted
    clause: "OpenCL API, clCreateBufferWithProperties: an unsupported property name is CL_INVALID_PROPERTY"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::map::*, buffer_flags::migrate::*, buffer_flags::sub_buffer::inherits::*]
    message: 'expected CL_INVALID_OPERATION, got CL_INVALID_VALUE from clEnqueueMapBuffer$'
    reason: a map that the host access flags forbid gets the wrong code
    clause: "OpenCL API, clEnqueueMapBuffer: a map that the host access flags forbid is CL_INVALID_OPERATION"
    shown_by: buffer_flags::map::alloc_copy_host_ptr

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::*_rect]
    message: '(pitches \[(4096, 0|4, 4096)\]|origin \[(0, 1024, 0|0, 0, 512)\]).*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a rectangle whose last row leaves the buffer is accepted, and overruns it
    clause: "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: a region out of bounds is CL_INVALID_VALUE"
    shown_by: buffer_flags::invalid::copy_rect

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::*_rect]
    message: 'origin \[4096, 0, 0\].*expected CL_INVALID_VALUE, got CL_INVALID_MEM_OBJECT'
    reason: a rectangle out of bounds gets the wrong code
    clause: "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: a region out of bounds is CL_INVALID_VALUE"
    shown_by: buffer_flags::invalid::read_rect

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[8, 17\].*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a copy takes a slice pitch that is no multiple of the row pitch
    clause: "OpenCL API, clEnqueueCopyBufferRect: a slice pitch that is no multiple of the row pitch is CL_INVALID_VALUE"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[30, 150\].*got CL_SUCCESS$'
    reason: a copy within one buffer takes unequal pitches
    clause: "OpenCL API, clEnqueueCopyBufferRect: unequal pitches within one buffer are CL_INVALID_VALUE"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::sub_buffer::refuses::*]
    message: 'flags .*_HOST_PTR.*expected CL_INVALID_VALUE, got CL_INVALID_HOST_PTR'
    reason: a host pointer flag on a sub-buffer gets the wrong code
    clause: "OpenCL API, clCreateSubBuffer: a host pointer flag is CL_INVALID_VALUE"
    shown_by: buffer_flags::sub_buffer::refuses::alloc_copy_host_ptr

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::sub_buffer::inherits::use_host_ptr]
    message: 'CL_MEM_HOST_PTR: expected host_ptr \+ \d+, got host_ptr \+ 1021$'
    reason: a sub-buffer's CL_MEM_HOST_PTR is offset by its size, not its origin
    clause: "OpenCL API, CL_MEM_HOST_PTR: for a sub-buffer, host_ptr plus origin"

  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [buffer_flags::invalid::read_rect, buffer_flags::invalid::write_rect]
    message: 'pitches \[8, 17\].*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a read or write takes a slice pitch that is no multiple of the row pitch
    clause: "OpenCL API, clEnqueueReadBufferRect and clEnqueueWriteBufferRect, from OpenCL 3.1: a slice pitch that is no multiple of the row pitch is CL_INVALID_VALUE"

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::mappings::overlapping_writes]
    message: 'expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: overlapping regions can be mapped for writing
    clause: "OpenCL API, clEnqueueMapBuffer: overlapping regions mapped for writing are CL_INVALID_OPERATION"

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    status: crash
    message: '1844674407370\d+ .*expected the test to end, got a crash'
    reason: a sub-buffer region whose end wraps around aborts the process
    clause: "OpenCL API, clCreateSubBuffer: a region out of bounds is CL_INVALID_VALUE"

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::wrapping_offset::*]
    status: crash
    message: '18446744073709551612.*expected the test to end, got a crash'
    reason: an offset whose region wraps around ends the process
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"
    shown_by: buffer_flags::wrapping_offset::copy

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::sub_buffer::region::misaligned]
    message: 'expected CL_MISALIGNED_SUB_BUFFER_OFFSET, got CL_SUCCESS$'
    reason: a misaligned sub-buffer is accepted
    clause: "OpenCL API, clCreateSubBuffer: an origin that is not aligned is CL_MISALIGNED_SUB_BUFFER_OFFSET"

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::invalid::migrate]
    message: '^flags with bit 50: expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an unknown migration flag is accepted
    clause: "OpenCL API, clEnqueueMigrateMemObjects: an empty list or an unknown flag is CL_INVALID_VALUE"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::invalid::map]
    message: ' for READ \| 0x4000000000000.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: map flags are not checked
    clause: "OpenCL API, clEnqueueMapBuffer: map flags that are not valid are CL_INVALID_VALUE"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    message: '1844674407370\d+ .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a sub-buffer region whose end wraps around is accepted
    clause: "OpenCL API, clCreateSubBuffer: a region out of bounds is CL_INVALID_VALUE"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::sub_buffer::siblings::*]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping copy between sub-buffers is accepted
    clause: "OpenCL API, clEnqueueCopyBuffer and clEnqueueCopyBufferRect: overlapping sub-buffers of one buffer are CL_MEM_COPY_OVERLAP"
    shown_by: buffer_flags::sub_buffer::siblings::copy

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::wrapping_offset::map]
    message: '18446744073709551612.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an offset whose region wraps around is accepted
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::wrapping_offset::*]
    status: crash
    message: '18446744073709551612.*expected the test to end, got a crash'
    reason: an offset whose region wraps around ends the process
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"
    shown_by: buffer_flags::wrapping_offset::copy

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[8, 17\].*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a copy takes a slice pitch that is no multiple of the row pitch
    clause: "OpenCL API, clEnqueueCopyBufferRect: a slice pitch that is no multiple of the row pitch is CL_INVALID_VALUE"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[30, 150\].*got CL_SUCCESS$'
    reason: a copy within one buffer takes unequal pitches
    clause: "OpenCL API, clEnqueueCopyBufferRect: unequal pitches within one buffer are CL_INVALID_VALUE"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::sub_buffer::inherits::*]
    message: 'CL_MEM_HOST_PTR: expected NULL'
    reason: a sub-buffer's CL_MEM_HOST_PTR is not NULL without CL_MEM_USE_HOST_PTR
    clause: "OpenCL API, CL_MEM_HOST_PTR: NULL unless the buffer has CL_MEM_USE_HOST_PTR"
    shown_by: buffer_flags::sub_buffer::inherits::alloc_copy_host_ptr

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::query::every_set]
    message: 'COPY_HOST_PTR.*CL_MEM_HOST_PTR: expected NULL'
    reason: CL_MEM_HOST_PTR is not NULL with CL_MEM_COPY_HOST_PTR
    clause: "OpenCL API, CL_MEM_HOST_PTR: NULL unless the buffer has CL_MEM_USE_HOST_PTR"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::sub_buffer::region::misaligned]
    message: 'expected CL_MISALIGNED_SUB_BUFFER_OFFSET, got CL_SUCCESS$'
    reason: a misaligned sub-buffer is accepted
    clause: "OpenCL API, clCreateSubBuffer: an origin that is not aligned is CL_MISALIGNED_SUB_BUFFER_OFFSET"

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests:
      - buffer_flags::copy_rect::*
      - buffer_flags::unaligned::use_host_ptr
      - buffer_flags::sub_buffer::moves::copy_rect
    message: 'origin \[9, 1, 0\].*expected CL_SUCCESS, got CL_MEM_COPY_OVERLAP'
    reason: rectangles side by side in one buffer count as overlapping
    clause: "OpenCL API, Checking for Memory Copy Overlap: rectangles whose rows interleave do not overlap"
    shown_by: buffer_flags::copy_rect::alloc_copy_host_ptr

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [buffer_flags::mappings::unmap_stranger]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a pointer that was never mapped can be unmapped
    clause: "OpenCL API, clEnqueueUnmapMemObject: a pointer that no map returned is CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::mappings::overlapping_writes]
    message: 'expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: overlapping regions can be mapped for writing
    clause: "OpenCL API, clEnqueueMapBuffer: overlapping regions mapped for writing are CL_INVALID_OPERATION"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::map]
    message: ' for \w+ \| (WRITE_INVALIDATE_REGION|0x4000000000000).*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: map flags are not checked
    clause: "OpenCL API, clEnqueueMapBuffer: map flags that are not valid are CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::map]
    message: ' size 0 for .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an empty region can be mapped
    clause: "OpenCL API, clEnqueueMapBuffer: a size of zero is CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    message: '1844674407370\d+ .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a sub-buffer region whose end wraps around is accepted
    clause: "OpenCL API, clCreateSubBuffer: a region out of bounds is CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::sub_buffer::siblings::*]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping copy between sub-buffers is accepted
    clause: "OpenCL API, clEnqueueCopyBuffer and clEnqueueCopyBufferRect: overlapping sub-buffers of one buffer are CL_MEM_COPY_OVERLAP"
    shown_by: buffer_flags::sub_buffer::siblings::copy

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::wrapping_offset::*]
    message: '18446744073709551612.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an offset whose region wraps around is accepted
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"
    shown_by: buffer_flags::wrapping_offset::copy

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[30, 150\].*got CL_SUCCESS$'
    reason: a copy within one buffer takes unequal pitches
    clause: "OpenCL API, clEnqueueCopyBufferRect: unequal pitches within one buffer are CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::sub_buffer::inherits::*]
    message: 'CL_MEM_HOST_PTR: expected NULL'
    reason: a sub-buffer's CL_MEM_HOST_PTR is not NULL without CL_MEM_USE_HOST_PTR
    clause: "OpenCL API, CL_MEM_HOST_PTR: NULL unless the buffer has CL_MEM_USE_HOST_PTR"
    shown_by: buffer_flags::sub_buffer::inherits::alloc_copy_host_ptr

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::sub_buffer::region::misaligned]
    message: 'expected CL_MISALIGNED_SUB_BUFFER_OFFSET, got CL_SUCCESS$'
    reason: a misaligned sub-buffer is accepted
    clause: "OpenCL API, clCreateSubBuffer: an origin that is not aligned is CL_MISALIGNED_SUB_BUFFER_OFFSET"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::migrate]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a migration's arguments are not checked
    clause: "OpenCL API, clEnqueueMigrateMemObjects: an empty list or an unknown flag is CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::mappings::unmap_stranger]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a pointer that was never mapped can be unmapped
    clause: "OpenCL API, clEnqueueUnmapMemObject: a pointer that no map returned is CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::create::with*]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: flags that exclude each other are accepted
    clause: "OpenCL API, clCreateBuffer: flags that are not valid are CL_INVALID_VALUE"
    shown_by: buffer_flags::create::with_host_ptr

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::map::*, buffer_flags::sub_buffer::inherits::*]
    message: 'for WRITE_INVALIDATE_REGION.*expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: CL_MAP_WRITE_INVALIDATE_REGION ignores the host access flags
    clause: "OpenCL API, clEnqueueMapBuffer: a map that the host access flags forbid is CL_INVALID_OPERATION"
    shown_by: buffer_flags::map::alloc_copy_host_ptr

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::*_rect]
    message: '(pitches \[(3, 0|8, 8|8, 9|8, 17)\]|region \[(0, 2, 2|4, 0, 2|4, 2, 0)\]).*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a rectangle's pitches and empty regions are not checked
    clause: "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: an empty region or a pitch that does not suit is CL_INVALID_VALUE"
    shown_by: buffer_flags::invalid::copy_rect

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping rectangular copy is accepted
    clause: "OpenCL API, clEnqueueCopyBufferRect: regions that overlap are CL_MEM_COPY_OVERLAP"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::invalid::fill]
    message: 'pattern size (3|24|256)\b.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: any pattern size is accepted
    clause: "OpenCL API, clEnqueueFillBuffer: a pattern size that is no power of two up to 128 is CL_INVALID_VALUE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::sub_buffer::refuses::*]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a sub-buffer's flags are not checked
    clause: "OpenCL API, clCreateSubBuffer: more access than the parent has, or a host pointer flag, is CL_INVALID_VALUE"
    shown_by: buffer_flags::sub_buffer::refuses::alloc_copy_host_ptr

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    message: 'size 0 .*expected CL_INVALID_BUFFER_SIZE, got CL_INVALID_VALUE'
    reason: an empty sub-buffer gets the wrong code
    clause: "OpenCL API, clCreateSubBuffer: a size of zero is CL_INVALID_BUFFER_SIZE"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [buffer_flags::create::unassigned_flag]
    message: 'expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: unknown flags are accepted
    clause: "OpenCL API, clCreateBuffer: flags that are not valid are CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::create::with_host_ptr, buffer_flags::create::with_properties]
    message: 'USE_HOST_PTR \| COPY_HOST_PTR.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: CL_MEM_USE_HOST_PTR with CL_MEM_COPY_HOST_PTR is accepted
    clause: "OpenCL API, Memory Flags: the two are mutually exclusive, which is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::rect_bounds::*]
    message: 'expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: a rectangle within the buffer is refused where its last row or slice is not a whole pitch
    clause: "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: only a region out of bounds is an error"
    shown_by: buffer_flags::rect_bounds::last_row

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::map::*, buffer_flags::sub_buffer::inherits::*]
    message: 'for WRITE_INVALIDATE_REGION.*expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: CL_MAP_WRITE_INVALIDATE_REGION ignores the host access flags
    clause: "OpenCL API, clEnqueueMapBuffer: a map that the host access flags forbid is CL_INVALID_OPERATION"
    shown_by: buffer_flags::map::alloc_copy_host_ptr

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests:
      - buffer_flags::wrapping_offset::read
      - buffer_flags::wrapping_offset::write
      - buffer_flags::wrapping_offset::copy
      - buffer_flags::wrapping_offset::map
    status: crash
    message: '18446744073709551612.*expected the test to end, got a crash'
    reason: an offset whose region wraps around ends the process
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::wrapping_offset::fill]
    message: '18446744073709551612.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a fill whose region wraps around is accepted
    clause: "OpenCL API, Buffer Objects: a region out of bounds is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::*_rect]
    message: 'region \[(0, 2, 2|4, 0, 2|4, 2, 0)\].*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an empty rectangle is accepted
    clause: "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: a zero in region is CL_INVALID_VALUE"
    shown_by: buffer_flags::invalid::copy_rect

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[8, 17\].*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a copy takes a slice pitch that is no multiple of the row pitch
    clause: "OpenCL API, clEnqueueCopyBufferRect: a slice pitch that is no multiple of the row pitch is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'pitches \[30, 150\].*got CL_SUCCESS$'
    reason: a copy within one buffer takes unequal pitches
    clause: "OpenCL API, clEnqueueCopyBufferRect: unequal pitches within one buffer are CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::copy_rect]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping rectangular copy is accepted
    clause: "OpenCL API, clEnqueueCopyBufferRect: regions that overlap are CL_MEM_COPY_OVERLAP"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::copy]
    message: 'offset 0 to \w offset 0 size 1\b.*expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: a copy of a region onto itself is accepted
    clause: "OpenCL API, clEnqueueCopyBuffer: regions that overlap are CL_MEM_COPY_OVERLAP"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sub_buffer::siblings::*]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS$'
    reason: an overlapping copy between sub-buffers is accepted
    clause: "OpenCL API, clEnqueueCopyBuffer and clEnqueueCopyBufferRect: overlapping sub-buffers of one buffer are CL_MEM_COPY_OVERLAP"
    shown_by: buffer_flags::sub_buffer::siblings::copy

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::fill]
    message: '(offset 2 size 8|offset 4 size 6|offset 0 size 4) pattern.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a fill takes an offset or size that is no multiple of the pattern size
    clause: "OpenCL API, clEnqueueFillBuffer: an offset or size that is no multiple of pattern_size is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::mappings::overlapping_reads]
    message: 'the second unmap of a region that was mapped twice: expected CL_SUCCESS, got CL_INVALID_VALUE'
    reason: a region that is mapped twice can be unmapped only once
    clause: "OpenCL API, clEnqueueUnmapMemObject: each map raises the map count, and has an unmap of its own"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::mappings::overlapping_writes]
    message: 'expected CL_INVALID_OPERATION, got CL_SUCCESS$'
    reason: overlapping regions can be mapped for writing
    clause: "OpenCL API, clEnqueueMapBuffer: overlapping regions mapped for writing are CL_INVALID_OPERATION"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::map]
    message: ' size 0 for .*expected CL_INVALID_VALUE, got CL_SUCCESS'
    reason: an empty region can be mapped
    clause: "OpenCL API, clEnqueueMapBuffer: a size of zero is CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::invalid::map]
    message: ' for \w+ \| WRITE_INVALIDATE_REGION.*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: map flags that exclude each other are accepted
    clause: "OpenCL API, clEnqueueMapBuffer: map flags that are not valid are CL_INVALID_VALUE"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sub_buffer::to_host::device, buffer_flags::sub_buffer::to_host::alloc_host_ptr, buffer_flags::sub_buffer::moves::migrate]
    status: crash
    message: 'clEnqueueMigrateMemObjects of [BC] to the host.*expected the test to end, got a crash \(SIGSEGV\)'
    reason: migrating a sub-buffer to the host crashes
    clause: "OpenCL API, clEnqueueMigrateMemObjects: any valid memory object may be migrated"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sub_buffer::to_host::*, buffer_flags::sequence::sub_buffer_migrations]
    message: 'clEnqueueMigrateMemObjects of [BDE] to the host[^:]*: expected CL_SUCCESS, got CL_INVALID_VALUE from clEnqueueMigrateMemObjects$'
    reason: an unused sub-buffer of a buffer that was given a host_ptr cannot migrate to the host
    clause: "OpenCL API, clEnqueueMigrateMemObjects: any valid memory object may be migrated"
    shown_by: buffer_flags::sub_buffer::to_host::copy_host_ptr

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sequence::sub_buffer_migrations]
    status: crash
    message: 'expected the test to end, got a crash \(SIGSEGV\)'
    reason: using a sub-buffer after it or its parent has migrated to the host crashes
    clause: "OpenCL API, clEnqueueMigrateMemObjects: migration changes where a buffer lies, not what may be done with it"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::lifetime::parent_released_first]
    status: crash
    message: 'clReleaseMemObject of the parent.*expected the test to end, got a crash'
    reason: releasing a used sub-buffer after its parent crashes
    clause: "OpenCL API, clReleaseMemObject: a buffer is deleted only when its sub-buffers are gone"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sub_buffer::region::misaligned]
    message: 'expected CL_MISALIGNED_SUB_BUFFER_OFFSET, got CL_SUCCESS$'
    reason: a misaligned sub-buffer is accepted
    clause: "OpenCL API, clCreateSubBuffer: an origin that is not aligned is CL_MISALIGNED_SUB_BUFFER_OFFSET"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sub_buffer::region::nested]
    message: 'expected CL_INVALID_MEM_OBJECT, got CL_SUCCESS$'
    reason: a sub-buffer of a sub-buffer is accepted
    clause: "OpenCL API, clCreateSubBuffer: a sub-buffer as the parent is CL_INVALID_MEM_OBJECT"

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [buffer_flags::sub_buffer::region::bounds]
    message: 'size (2049|1537|1844674407370\d+) .*expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: a sub-buffer that passes the end of its parent is accepted
    clause: "OpenCL API, clCreateSubBuffer: a region out of bounds is CL_INVALID_VALUE"
