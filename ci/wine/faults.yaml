# Only for a driver that runs kernels on the processor: a GPU may not recover from these.
version: 1
source: |
  kernel void wild_store(global volatile int *out) { out[1L << 44] = 1; }
  kernel void endless_loop(global volatile int *out) { while (out[0] == 0) {} }
  kernel void sound(global int *out) { out[0] = 1; }
global: 1
args:
  - { buffer: int, data: [0], expect: [1] }
tests:
  - { name: 1_wild_store, kernel: wild_store }
  - { name: 2_after_the_crash, kernel: sound }
  - { name: 3_endless_loop, kernel: endless_loop, timeout: 5 }
  - { name: 4_after_the_hang, kernel: sound }
