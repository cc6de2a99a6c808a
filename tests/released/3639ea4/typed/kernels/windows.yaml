Version: 1
Source-File: kernels.cl
KERNEL: keep
Global: 1
Args:
  - { Buffer: FLOAT, Data: &numbers [1, INF], Expect: *numbers, Tolerance: Exact }
