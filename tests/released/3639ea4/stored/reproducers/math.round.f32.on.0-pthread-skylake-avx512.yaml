# math::round::f32 failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# r = round(a) with float a = 0.49999997, float r: expected 0.0, got 1.0, 7.1e44 ULP off, and 21 more like it
# Rule: OpenCL C, Math Functions, Relative Error as ULPs and Edge Case Behavior
# Run it with: clproof test --from math.round.f32.on.0-pthread-skylake-avx512.yaml
version: 1
kernel: "make_calls"
global: [1]
local: [1]
args:
  - buffer: bytes
    count: 4
    data: { type: float, at: 0, count: 1, values: [0.49999997] }
  - buffer: bytes
    count: 384
    expect: { type: float, at: 32, count: 1, values: [0.0] }
source: |2
  // What the generated kernels of the language suites share. Each has the buffers `in` and `out`,
  // which hold packed arrays at byte offsets, and the index `i` of a call.

  #ifdef cl_khr_fp64
  #pragma OPENCL EXTENSION cl_khr_fp64 : enable
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif

  #define IN(type, offset) ((global const type *)(in + offset))
  #define OUT(type, offset) ((global type *)(out + offset))

  // Vectors of three are packed too. They go by component, so that a defect in vload3 or vstore3 is
  // not taken for one in every function.
  #define LOAD3(vector, array) (vector)(array[3 * i], array[3 * i + 1], array[3 * i + 2])
  #define STORE3(array, value) array[3 * i] = value.x, array[3 * i + 1] = value.y, array[3 * i + 2] = value.z

  kernel void make_calls(global const uchar *in, global uchar *out)
  {
      const uint i = get_global_id(0);
      if (i < 1) {
          const float a = IN(float, 0)[i];
          float r;
          r = round(a);
          OUT(float, 128)[i] = r;
      }
  }
