source_file: kernels.cl
kernel: keep
global: 1
tests:
  - { name: one, args: [{ buffer: short, count: 3, data: 7, expect: [7, 7, 7] }] }
  - { name: nested_lists, args: [{ buffer: int2, data: [[1, 2], [3, [4]]], expect: [1, 2, 3, 4] }] }
  - { name: repeat, args: [{ buffer: uint, count: 5, data: { repeat: [1, 2] }, expect: [1, 2, 1, 2, 1] }] }
  - { name: range, args: [{ buffer: long, data: { range: { start: 5, step: -3 } }, expect: [5, 2, -1] }] }
  - { name: range_by_default, args: [{ buffer: float, data: { range: {} }, expect: [0, 1, 2] }] }
  - { name: npy, args: [{ buffer: short, data: { npy: grid.npy }, expect: [1, 2, 3, 4, 5, 6] }] }
  - { name: hex, args: [{ buffer: float, data: { hex: "0000803f000000c0" }, expect: [1, -2] }] }
  - { name: padding, args: [{ buffer: uchar3, data: [1, 2, 3], expect: [{ type: bytes, hex: "010203a5" }] }] }
  - { name: unset_bytes, args: [{ buffer: bytes, count: 2, expect: [0xa5, 0xa5] }] }
  - name: parts
    args:
      - buffer: int
        count: 4
        data: [{ at: 1, type: float, count: 2, values: [1, 2] }, { at: 1, type: short, count: 1, repeat: [3] }]
        expect: [0x0003a5a5, 0x3f800000, 0x40000000, any]
  - name: numbers
    args:
      - buffer: float
        data: [0x1.8p-3, 1.5e2, -0.0, inf, -inf, nan(0x7fc00001)]
        expect: [{ type: uint, values: [0x3e400000, 0x43160000, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00001] }]
  - { name: half, args: [{ buffer: half, data: [1, 0.5], expect: { hex: "003c0038" } }] }
  - { name: double, args: [{ buffer: double, data: 0.1, expect: { hex: "9a9999999999b93f" } }] }
  - name: widest_integers
    args:
      - buffer: ulong
        data: 18446744073709551615
        expect: [{ type: char8, values: -1 }]
  - { name: any_nan, args: [{ buffer: float, data: nan(0x7fc00001), expect: nan }] }
  - name: choices
    args:
      - buffer: float
        data: [9, 1.5, 0, 2]
        expect: [any, 1..2, 0 or 1..2, 0 or 1..2]
  - { name: ulp, args: [{ buffer: float, data: 0x1.000008p0, expect: 1, tolerance: { ulp: 4 } }] }
  - { name: absolute, args: [{ buffer: float, data: 0.25, expect: 0, tolerance: { absolute: 0.25 } }] }
  - { name: relative, args: [{ buffer: float, data: 125, expect: 100, tolerance: { relative: 0.25 } }] }
  - { name: any_bound, args: [{ buffer: float, data: 2, expect: 1, tolerance: { ulp: 1, absolute: 1 } }] }
  - { name: zeros, args: [{ buffer: float, data: -0.0, expect: 0, tolerance: { ulp: 0 } }] }
  - { name: shared_tolerance, tolerance: { absolute: 1 }, args: [{ buffer: float, data: 2, expect: 1 }] }
