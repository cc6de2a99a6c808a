# Only for a driver that runs kernels on the processor: a GPU may not recover from this.
version: 1
source: |
  kernel void endless_loop(global volatile int *out) { while (out[0] == 0) {} }
global: 1
timeout: 300
args:
  - { buffer: int, data: [0], expect: [1] }
