# An example of a kernel test. Every YAML file in this folder runs each night.
version: 1
source: |
  kernel void saxpy(float a, global const float *x, global float *y) {
      size_t i = get_global_id(0);
      y[i] = a * x[i] + y[i];
  }
global: 4
args:
  - { type: float, value: 2 }
  - { buffer: float, data: [1, 2, 3, 4] }
  - { buffer: float, data: 0.5, expect: [2.5, 4.5, 6.5, 8.5] }
