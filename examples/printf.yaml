# yaml-language-server: $schema=../docs/own-tests.schema.json
# The lines of several work-items may come in any order.
version: 1
source: |
  kernel void report(global const float *x) {
      printf("item %d has %.1f\n", (int)get_global_id(0), x[get_global_id(0)]);
  }
global: 2
args:
  - { buffer: float, data: [0.5, -2] }
printf: |
  item 0 has 0.5
  item 1 has -2.0
