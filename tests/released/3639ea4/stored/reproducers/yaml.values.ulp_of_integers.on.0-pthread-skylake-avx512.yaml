# yaml::values::ulp_of_integers failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# typed/failing/values.yaml:11, x[0]: expected 1 within 4 ULP, got 2 (1 of 1 values differ)
# Rule: the test at typed/failing/values.yaml:11
# Run it with: clproof test --from yaml.values.ulp_of_integers.on.0-pthread-skylake-avx512.yaml
version: 1
kernel: "keep"
global: [1]
args:
  - buffer: int
    count: 1
    data: [2]
    expect: [1]
    tolerance: { ulp: 4.0 }
source: |2
  #define SEVEN 7

  // Leaves its buffer as it is, so that `data` in one form is held against `expect` in another.
  typedef uchar unchecked;
  kernel void keep(global unchecked *x) {}
  kernel void seven(global int *x) { x[get_global_id(0)] = SEVEN; }
  kernel void is_null(global int *x, global int *y) { *y = x == 0; }
  kernel void look_up(constant int *table, global int *y) { y[get_global_id(0)] = table[1 - get_global_id(0)]; }
  kernel void values(char a, float4 b, int3 c, global float *y) {
      vstore8((float8)(a, b, convert_float3(c)), 0, y);
  }
  typedef struct { char tag; int number; } pair;
  kernel void unpack(pair p, global int *y) { *y = p.tag + p.number; }
  kernel void swap(local int *shared, global int *x) {
      shared[get_local_id(0)] = x[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      x[get_global_id(0)] = shared[get_local_id(0) ^ 1];
  }
  kernel void shape(global int *y) {
      for (int axis = 0; axis < 3; axis++) {
          if (get_global_id(axis) != get_global_offset(axis)) return;
      }
      for (int axis = 0; axis < 3; axis++) {
          vstore3((int3)(get_global_size(axis), get_local_size(axis), get_global_offset(axis)), axis, y);
      }
  }
