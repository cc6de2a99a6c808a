version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [images::kernel::read::*, images::kernel::write::*, images::kernel::read_write::*, images::sampler::argument::*]
    message: '^[AR] HALF_FLOAT, '
    reason: kernels neither read nor write one-channel images of halves
    clause: OpenCL C, Conversion Rules
    shown_by: images::kernel::read::1d

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::kernel::read::*, images::kernel::read_write::*, images::sampler::argument::*]
    message: '^RG? (UN)?SIGNED_INT\d+, .*component 3: expected 1.0, got 0.0'
    reason: the alpha of a CL_R or CL_RG image of integers is 0
    clause: OpenCL C, Mapping Image Channels to Color Values; an unmapped alpha is 1
    shown_by: images::kernel::read::1d

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::sampler::argument::1d_array, images::sampler::argument::2d_array]
    message: 'COORDS_TRUE'
    reason: a normalising sampler scales the index of an array too
    clause: OpenCL C, Image Coordinates; the array coordinate is always unnormalised

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [images::copy::1d_buffer, images::copy::between_types]
    message: 'CL_INVALID_MEM_OBJECT from clEnqueueCopyImage'
    reason: a 1D image buffer cannot be copied
    clause: OpenCL API, clEnqueueCopyImage; it takes every type of image

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [images::buffer::1d_buffer, images::fill::1d_buffer, images::invalid::command::own_buffer]
    status: crash
    message: 'SIGSEGV'
    reason: filling a 1D image buffer, or copying it to a buffer, crashes
    clause: OpenCL API, image commands; they take every type of image

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [images::kernel::query::1d_buffer]
    status: crash
    message: 'SIGABRT'
    reason: a query function on a 1D image buffer aborts the process
    clause: OpenCL C, Built-in Image Query Functions

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::map::1d_buffer]
    message: 'pitches that hold the region, got \[18446744073709551615'
    reason: a map of a 1D image buffer returns no pitches
    clause: OpenCL API, clEnqueueMapImage; image_row_pitch

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::create::unknown_order, images::invalid::create::unknown_data_type, images::invalid::create::packed_rgba, images::formats::unlisted, images::limits::too_long::*]
    message: 'got CL_INVALID_OPERATION from clCreateImage'
    reason: a bad format or too large a size is CL_INVALID_OPERATION
    clause: OpenCL API, clCreateImage; errors

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::create::no_*]
    message: 'got CL_INVALID_BUFFER_SIZE'
    reason: a size of 0 is CL_INVALID_BUFFER_SIZE
    clause: OpenCL API, clCreateImage; errors
    shown_by: images::invalid::create::no_depth

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::create::*pitch*]
    message: 'got CL_(SUCCESS|INVALID_VALUE)'
    reason: bad pitches are accepted, or are CL_INVALID_VALUE
    clause: OpenCL API, clCreateImage3D; a pitch that breaks its rules is CL_INVALID_IMAGE_SIZE
    shown_by: images::invalid::create::ragged_row_pitch

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::create::from_buffer]
    message: '^buffer flags.*got CL_SUCCESS'
    reason: an image's flags are not held against its buffer's
    clause: OpenCL API, clCreateImage; errors

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::region::read, images::invalid::region::write, images::invalid::region::map, images::invalid::region::fill]
    message: '(, empty,|^[12]d_array,).*got CL_SUCCESS'
    reason: empty regions, and layers past the end of an array, are accepted
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::region::copy_*, images::invalid::region::*_buffer]
    message: 'got CL_SUCCESS'
    reason: copies do not check their origins and regions
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules
    shown_by: images::invalid::region::copy_from

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::formats::invalid_query]
    message: '(flag|ONLY): .*got CL_SUCCESS'
    reason: invalid flags are accepted
    clause: OpenCL API, clGetSupportedImageFormats; CL_INVALID_VALUE

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::invalid::command::options]
    message: '(slice pitch|0x4000000000000|CL_MAP_WRITE_INVALIDATE_REGION): .*got CL_SUCCESS'
    reason: a slice pitch for a 2D image, and invalid map flags, are accepted
    clause: OpenCL API, clEnqueueReadImage, clEnqueueWriteImage and clEnqueueMapImage; CL_INVALID_VALUE

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::invalid::command::options]
    message: '(slice pitch|0x4000000000000|CL_MAP_WRITE_INVALIDATE_REGION): .*got CL_SUCCESS'
    reason: a slice pitch for a 2D image, and invalid map flags, are accepted
    clause: OpenCL API, clEnqueueReadImage, clEnqueueWriteImage and clEnqueueMapImage; CL_INVALID_VALUE

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::kernel::write::*]
    message: 'UNORM_INT\d+, write_f, extreme.*bits for NaN, got 0xf+ '
    reason: a NaN is written to a normalised channel as 1
    clause: OpenCL C, Conversion Rules; the conversion saturates, which makes a NaN 0
    shown_by: images::kernel::write::1d

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::invalid::region::*]
    message: ', empty,.*got CL_SUCCESS'
    reason: empty regions are accepted
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules
    shown_by: images::invalid::region::copy_from

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::invalid::create::ragged_slice_pitch]
    message: 'got CL_SUCCESS'
    reason: a slice pitch that is no multiple of the row pitch is accepted
    clause: OpenCL API, clCreateImage3D; a pitch that breaks its rules is CL_INVALID_IMAGE_SIZE

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::invalid::create::property]
    message: 'got CL_SUCCESS'
    reason: an unknown property of an image is accepted
    clause: OpenCL API, clCreateImageWithProperties; an unknown property is CL_INVALID_PROPERTY

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::formats::list]
    message: 'num_entries 1, num_image_formats'
    reason: the count is cut to num_entries
    clause: OpenCL API, clGetSupportedImageFormats; num_image_formats is the actual number

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::invalid::command::host_access]
    message: 'got CL_INVALID_VALUE from clEnqueueMapImage'
    reason: a map against the host access flags is CL_INVALID_VALUE
    clause: OpenCL API, clEnqueueMapImage; CL_INVALID_OPERATION

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::query::1d]
    message: 'pitches \[[1-9].*CL_IMAGE_ROW_PITCH'
    reason: the row pitch given for a 1D image is not returned
    clause: OpenCL API, clGetImageInfo; CL_IMAGE_ROW_PITCH

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::map::1d, images::map::1d_buffer]
    message: 'pitches that hold the region, got \[0, 0\]'
    reason: a map of a 1D image has the row pitch 0
    clause: OpenCL API, clEnqueueMapImage; image_row_pitch

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [images::create::from_image]
    message: 'as DEPTH.*CL_INVALID_IMAGE_FORMAT_DESCRIPTOR'
    reason: a CL_R image cannot be viewed as CL_DEPTH
    clause: OpenCL API, Compatible Image Channel Orders

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [images::sampler::argument::*]
    message: '^RG? \w+, sample_f, .*ADDRESS_CLAMP \|.*component 3: '
    reason: the border of a CL_R or CL_RG image has the alpha 0
    clause: OpenCL C, Determining the Border Color or Value
    shown_by: images::sampler::argument::1d

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::create::use_and_copy, images::invalid::create::from_buffer]
    message: '^(buffer flags .*: )?expected CL_INVALID_VALUE, got CL_SUCCESS$'
    reason: an image may both use and copy host_ptr, or contradict its buffer's flags
    clause: OpenCL API, clCreateImage; such flags are CL_INVALID_VALUE

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::create::no_height, images::invalid::create::no_depth, images::invalid::create::no_layers]
    message: 'got CL_SUCCESS$'
    reason: an image may have a height, depth or array size of 0
    clause: OpenCL API, clCreateImage; a size that is not valid is CL_INVALID_IMAGE_SIZE

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::create::*_pitch_without_host, images::invalid::create::ragged_*_pitch]
    message: 'got CL_SUCCESS$'
    reason: a pitch without host_ptr, or one that is no multiple of an element or a row, is accepted
    clause: OpenCL API, clCreateImage3D; a pitch that breaks its rules is CL_INVALID_IMAGE_SIZE
    shown_by: images::invalid::create::ragged_row_pitch

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::formats::unlisted]
    message: 'got CL_SUCCESS$'
    reason: an image may have a format that the device does not list
    clause: OpenCL API, clCreateImage; a format that no device supports is CL_IMAGE_FORMAT_NOT_SUPPORTED

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::limits::too_long::*]
    message: '^size .*got CL_SUCCESS$'
    reason: an image may be longer than the device's limit
    clause: OpenCL API, clCreateImage; a size above the device's greatest is CL_INVALID_IMAGE_SIZE
    shown_by: images::limits::too_long::1d

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::region::*]
    message: ', empty,.*got CL_SUCCESS'
    reason: empty regions are accepted
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules
    shown_by: images::invalid::region::copy_from

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::region::*]
    status: crash
    message: ', empty,.*SIGFPE'
    reason: an empty region crashes
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules
    shown_by: images::invalid::region::fill

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::command::own_buffer]
    message: 'got CL_SUCCESS'
    reason: a 1D image buffer can be copied to and from its own buffer
    clause: OpenCL API, Copying Between Image and Buffer Objects; CL_INVALID_MEM_OBJECT

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::invalid::command::options]
    message: 'flags CL_MAP_READ \| CL_MAP_WRITE_INVALIDATE_REGION: .*got CL_SUCCESS'
    reason: a map may both read and invalidate
    clause: OpenCL API, Memory Map Flags; they are mutually exclusive

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::buffer::1d_array]
    message: 'CL_INVALID_VALUE from clEnqueueCopyImageToBuffer'
    reason: several layers of a 1D array cannot be copied to a buffer
    clause: OpenCL API, clEnqueueCopyImageToBuffer; region[1] is the number of images

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::create::host_memory::3d, images::create::host_memory::2d_array]
    message: 'USE_HOST_PTR, pitches \[[1-9].*element \[0, 0, 1\]'
    reason: with CL_MEM_USE_HOST_PTR, the slice pitch is ignored
    clause: OpenCL API, Image Descriptor; image_slice_pitch

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::query::*]
    message: 'COPY_HOST_PTR.*CL_MEM_HOST_PTR: expected 0'
    reason: CL_MEM_HOST_PTR is not NULL after CL_MEM_COPY_HOST_PTR
    clause: OpenCL API, clGetMemObjectInfo; CL_MEM_HOST_PTR
    shown_by: images::query::1d

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [images::create::from_buffer::1d_buffer]
    message: 'CL_IMAGE_ROW_PITCH: expected \d+, got 0$'
    reason: the row pitch of a 1D image buffer is 0
    clause: OpenCL API, clGetImageInfo; CL_IMAGE_ROW_PITCH is the bytes of a row

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [images::invalid::command::own_buffer]
    message: 'got CL_SUCCESS'
    reason: a 1D image buffer can be copied to and from its own buffer
    clause: OpenCL API, Copying Between Image and Buffer Objects; CL_INVALID_MEM_OBJECT

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::command::own_buffer]
    message: 'got CL_SUCCESS'
    reason: a 1D image buffer can be copied to and from its own buffer
    clause: OpenCL API, Copying Between Image and Buffer Objects; CL_INVALID_MEM_OBJECT

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::invalid::command::own_buffer]
    message: 'got CL_SUCCESS'
    reason: a 1D image buffer can be copied to and from its own buffer
    clause: OpenCL API, Copying Between Image and Buffer Objects; CL_INVALID_MEM_OBJECT

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::create::short_row_pitch]
    message: 'got CL_SUCCESS'
    reason: a row pitch shorter than a row is accepted
    clause: OpenCL API, clCreateImage3D; a pitch that breaks its rules is CL_INVALID_IMAGE_SIZE

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::region::*, images::invalid::command::buffer_range]
    message: 'got CL_SUCCESS'
    reason: most regions that are empty, or outside the image or the buffer, are accepted
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules
    shown_by: images::invalid::command::buffer_range

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::region::map, images::map::1d_array]
    status: crash
    message: '(1d_array, past the end|UNORM_INT8, origin).*SIGABRT'
    reason: a map of a 1D array that starts past the first layer aborts the process
    clause: OpenCL API, clEnqueueMapImage; origin[1] is the index of an image in a 1D array

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::command::copy]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS'
    reason: a copy between overlapping regions is accepted
    clause: OpenCL API, clEnqueueCopyImage; CL_MEM_COPY_OVERLAP

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::invalid::command::copy]
    message: 'expected CL_MEM_COPY_OVERLAP, got CL_SUCCESS'
    reason: a copy between overlapping regions is accepted
    clause: OpenCL API, clEnqueueCopyImage; CL_MEM_COPY_OVERLAP

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::kernel::write::*, images::kernel::read_write::*]
    message: 'UNORM_INT\d+, \w+_f, .*bits for NaN, got 0xf+ '
    reason: a NaN is written to a normalised channel as 1
    clause: OpenCL C, Conversion Rules; the conversion saturates, which makes a NaN 0
    shown_by: images::kernel::write::1d

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::formats::list]
    message: 'num_entries 1, entries written'
    reason: clGetSupportedImageFormats writes past num_entries
    clause: OpenCL API, clGetSupportedImageFormats; num_entries is the number of entries that can be returned

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::create::host_memory::1d]
    message: 'USE_HOST_PTR, .*a mapping''s offset from host_ptr'
    reason: a map of a 1D image with CL_MEM_USE_HOST_PTR is not in host_ptr
    clause: OpenCL API, clEnqueueMapImage; the pointer is derived from host_ptr

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::query::2d, images::query::1d_array]
    message: 'pitches \[0, 0\].*CL_IMAGE_SLICE_PITCH'
    reason: a 2D image has a slice pitch, and a 1D array has none
    clause: OpenCL API, clGetImageInfo; CL_IMAGE_SLICE_PITCH

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests:
      - images::read_write::1d_buffer
      - images::buffer::1d_buffer
      - images::copy::1d_buffer
      - images::map::1d_buffer
      - images::fill::1d_buffer
      - images::create::from_buffer::1d_buffer
      - images::limits::longest::1d_buffer
    message: '^(size \[|R \w*(16|32|FLOAT)|(RGBA|BGRA) \w+)[^:]*: expected (\[|0x|the bits)'
    reason: commands on a 1D image buffer count the origin and the region in bytes
    clause: OpenCL API, image commands; origin and region are in pixels

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::copy::between_types]
    message: '^(1d_buffer to \w+|\w+ to 1d_buffer), element'
    reason: commands on a 1D image buffer count the origin and the region in bytes
    clause: OpenCL API, image commands; origin and region are in pixels

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::copy::between_types]
    message: '^1d_array to \w+, element'
    reason: a copy from a 1D array to another type takes the wrong layer
    clause: OpenCL API, clEnqueueCopyImage; origin[1] is the index of an image in a 1D array

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [images::map::1d, images::map::1d_buffer, images::map::2d]
    message: 'the map(, image_slice_pitch)?: .*18446744073709551615'
    reason: a map does not return the row pitch of a 1D image, nor the slice pitch 0
    clause: OpenCL API, clEnqueueMapImage; image_row_pitch and image_slice_pitch

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::create::*pitch]
    message: 'got CL_SUCCESS'
    reason: bad pitches are accepted
    clause: OpenCL API, clCreateImage3D; a pitch that breaks its rules is CL_INVALID_IMAGE_SIZE
    shown_by: images::invalid::create::ragged_row_pitch

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::invalid::command::options]
    message: '(slice pitch|0x4000000000000|CL_MAP_WRITE_INVALIDATE_REGION): .*got CL_SUCCESS'
    reason: a slice pitch for a 2D image, and invalid map flags, are accepted
    clause: OpenCL API, clEnqueueReadImage, clEnqueueWriteImage and clEnqueueMapImage; CL_INVALID_VALUE

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::invalid::command::options]
    message: '(slice pitch|0x4000000000000|CL_MAP_WRITE_INVALIDATE_REGION): .*got CL_SUCCESS'
    reason: a slice pitch for a 2D image, and invalid map flags, are accepted
    clause: OpenCL API, clEnqueueReadImage, clEnqueueWriteImage and clEnqueueMapImage; CL_INVALID_VALUE

  # kernel void k(read_only image2d_t i, global int *o) { *o = get_image_width(i); }
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::sampler::*, images::kernel::*]
    status: crash
    message: '^[a-z]+_f: .*SIGABRT'
    reason: the compiler aborts on any image function
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: images::kernel::query::2d

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::formats::invalid_query]
    message: 'the type of a buffer: .*got CL_SUCCESS'
    reason: the type of a buffer is accepted as that of an image
    clause: OpenCL API, clGetSupportedImageFormats; CL_INVALID_VALUE

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::create::host_memory::*]
    message: '_HOST_PTR, pitches \[[1-9].*, element \[0, 1, 0\]'
    reason: the row pitch of host_ptr is ignored
    clause: OpenCL API, Image Descriptor; image_row_pitch
    shown_by: images::create::host_memory::2d

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::create::host_memory::*]
    message: '_HOST_PTR, pitches \[[1-9].*, element \[0, 1, 0\]'
    reason: the row pitch of host_ptr is ignored
    clause: OpenCL API, Image Descriptor; image_row_pitch
    shown_by: images::create::host_memory::1d_array

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::create::host_memory::*]
    message: 'USE_HOST_PTR, pitches \[0, 0\].*, element \[0, 1, 0\]'
    reason: with CL_MEM_USE_HOST_PTR and no pitch, the rows are not taken to lie back to back
    clause: OpenCL API, Image Descriptor; a row pitch of 0 is the width times the size of an element
    shown_by: images::create::host_memory::2d

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::query::*]
    message: 'COPY_HOST_PTR.*CL_MEM_HOST_PTR: expected 0'
    reason: CL_MEM_HOST_PTR is not NULL after CL_MEM_COPY_HOST_PTR
    clause: OpenCL API, clGetMemObjectInfo; CL_MEM_HOST_PTR
    shown_by: images::query::2d

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::buffer::*]
    message: '^(\w+ \w*(16|32|FLOAT)|[ABGR]{2,4} \w+), .*(CL_INVALID_VALUE from clEnqueueCopy|(to|from) a buffer at)'
    reason: a copy between an image and a buffer counts the buffer's offset in elements
    clause: OpenCL API, Copying Between Image and Buffer Objects; the offset is in bytes
    shown_by: images::buffer::2d

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [images::map::1d, images::map::2d]
    message: 'the map, image_slice_pitch: expected 0'
    reason: a map of a 1D or 2D image has a slice pitch
    clause: OpenCL API, clEnqueueMapImage; image_slice_pitch is 0 for a 1D or 2D image
    shown_by: images::map::2d

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::map::1d, images::map::2d]
    message: 'the map, image_slice_pitch: expected 0'
    reason: a map of a 1D or 2D image has a slice pitch
    clause: OpenCL API, clEnqueueMapImage; image_slice_pitch is 0 for a 1D or 2D image

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::invalid::create::*, images::formats::unlisted, images::limits::too_long::*]
    message: 'got CL_SUCCESS'
    reason: clCreateImage accepts most invalid flags, formats, sizes and pitches
    clause: OpenCL API, clCreateImage; errors
    shown_by: images::formats::unlisted

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests:
      - images::invalid::create::unknown_order
      - images::invalid::create::unknown_data_type
      - images::invalid::create::no_*
      - images::invalid::create::from_buffer
      - images::formats::unlisted
    message: 'got CL_INVALID_(VALUE|BUFFER_SIZE) from clCreateImage'
    reason: an unknown format or a missing buffer is CL_INVALID_VALUE, and a size of 0 is CL_INVALID_BUFFER_SIZE
    clause: OpenCL API, clCreateImage; errors

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::invalid::region::*]
    message: 'got CL_SUCCESS'
    reason: most regions that are empty or outside the image are accepted
    clause: OpenCL API, image commands; CL_INVALID_VALUE for a region that is out of bounds or breaks the rules
    shown_by: images::invalid::region::copy_from

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::formats::invalid_query]
    message: 'got CL_SUCCESS'
    reason: invalid flags and types are accepted
    clause: OpenCL API, clGetSupportedImageFormats; CL_INVALID_VALUE

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::sampler::*]
    message: 'CLK_ADDRESS_NONE \| CLK_FILTER_LINEAR'
    reason: a linear filter with CLK_ADDRESS_NONE takes the wrong elements
    clause: OpenCL C, Addressing and Filter Modes; the linear filter
    shown_by: images::sampler::argument::1d

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::kernel::write::*]
    message: 'SNORM_INT\d+, write_f, extreme.*bits for NaN, got 0x80+ '
    reason: a NaN is written to a signed normalised channel as -1
    clause: OpenCL C, Conversion Rules; the conversion saturates, which makes a NaN 0
    shown_by: images::kernel::write::1d

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [images::query::*, images::create::from_buffer::1d_buffer]
    message: 'CL_IMAGE_(ROW|SLICE)_PITCH: expected [1-9]\d*, got 0$'
    reason: a pitch that was not given is returned as 0
    clause: OpenCL API, clGetImageInfo; CL_IMAGE_ROW_PITCH and CL_IMAGE_SLICE_PITCH are the bytes of a row and of a slice
    shown_by: images::query::2d
