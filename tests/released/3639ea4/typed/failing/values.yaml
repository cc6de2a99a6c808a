# Each test fails, just outside what one in ../kernels/values.yaml allows.
source_file: ../kernels/kernels.cl
kernel: keep
global: 1
tests:
  - { name: list, args: [{ buffer: int, data: [7, 7, 7, 7], expect: [7, 7, 8, 9] }] }
  - { name: interval, args: [{ buffer: float, data: 2.5, expect: 1..2 }] }
  - { name: alternatives, args: [{ buffer: float, data: 0.5, expect: 0 or 1..2 }] }
  - { name: nan, args: [{ buffer: float, data: 1, expect: nan }] }
  - { name: ulp, args: [{ buffer: float, data: 0x1.00000ap0, expect: 1, tolerance: { ulp: 4 } }] }
  - { name: ulp_of_integers, args: [{ buffer: int, data: 2, expect: 1, tolerance: { ulp: 4 } }] }
  - { name: absolute, args: [{ buffer: float, data: 0.26, expect: 0, tolerance: { absolute: 0.25 } }] }
  - { name: relative, args: [{ buffer: float, data: 126, expect: 100, tolerance: { relative: 0.25 } }] }
  - { name: zeros, args: [{ buffer: float, data: -0.0, expect: 0 }] }
  - name: exact
    tolerance: { absolute: 1 }
    args: [{ buffer: float, data: 2, expect: 1, tolerance: exact }]
  - { name: past_the_end, kernel: seven, global: 2, args: [{ buffer: int, count: 1, expect: 7 }] }
  - { name: no_such_kernel, kernel: gone, args: [] }
  - { name: wrong_type, kernel: seven, args: [{ type: float, value: 1 }] }
