source: |
  #if FIRST + SECOND != 3
  #error the options are missing
  #endif
  kernel void only(global int *x) { *x = FIRST; }
tests:
  - { options: -DFIRST=1 -DSECOND=2 }
  - { options: [-DFIRST=1, -DSECOND=2], build_error: false, global: 1, args: [{ buffer: int, expect: 1 }] }
  - { build_error: true }
  - { build_error: options are missing }
  - { name: met, options: -DFIRST=1 -DSECOND=2, needs: [OpenCL 1.2, OpenCL C 1.2, images, cl_khr_byte_addressable_store] }
  - { name: met_feature, options: -DFIRST=1 -DSECOND=2, needs: __opencl_c_int64 }
  - { name: no_extension, needs: [cl_nobody_nothing] }
  - { name: no_feature, needs: [__opencl_c_nothing] }
  - { name: no_version, needs: [OpenCL 9.0] }
  - { name: no_language, needs: [OpenCL C 9.0] }
