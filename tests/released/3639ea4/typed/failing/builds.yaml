# Each test fails.
source: "#error no"
tests:
  - { name: refused }
  - { name: other_words, build_error: words that the log lacks }
  - { name: builds, source_file: ../kernels/kernels.cl, build_error: true }
  - name: prints
    source: 'kernel void k(global int *x) { printf("from the kernel\n"); *x = 1; }'
    global: 1
    args: [{ buffer: int, expect: 2 }]
  - name: optimised
    source: |
      kernel void k(global int *x) {
      #ifdef __OPTIMIZE__
          *x = 1;
      #endif
      }
    global: 1
    args: [{ buffer: int, data: 0 }]
