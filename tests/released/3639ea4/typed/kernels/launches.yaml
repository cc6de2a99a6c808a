version: 1
source_file: kernels.cl
global: 1
tests:
  - { kernel: seven, global: 4, args: [{ buffer: int, expect: [7, 7, 7, 7] }] }
  - { kernel: is_null, args: [{ buffer: int, data: null }, { buffer: int, expect: 1 }] }
  - { kernel: look_up, global: 2, args: [{ buffer: int, data: [5, 6] }, { buffer: int, expect: [6, 5] }] }
  - kernel: values
    args:
      - { type: char, value: -1 }
      - { type: float4, value: [2, 3, 4, 5] }
      - { type: int3, value: 6 }
      - { buffer: float, expect: [-1, 2, 3, 4, 5, 6, 6, 6] }
  - { kernel: unpack, args: [{ type: bytes, value: { hex: "02000000 28000000" } }, { buffer: int, expect: 42 }] }
  - kernel: swap
    global: 4
    local: 2
    args: [{ local: int, count: 2 }, { buffer: int, data: [1, 2, 3, 4], expect: [2, 1, 4, 3] }]
  - kernel: shape
    global: [4, 6, 2]
    local: [2, 3, 1]
    offset: [7, 0, 9]
    args: [{ buffer: int, expect: [[4, 2, 7], [6, 3, 0], [2, 1, 9]] }]
  - { name: compared, kernel: seven, args: [{ buffer: int }] }
  - name: compared_beside_expected
    kernel: look_up
    global: 2
    args: [{ buffer: int, data: [5, 6], expect: [5, 6] }, { buffer: int, expect: same }]
  - name: left_out
    kernel: look_up
    global: 2
    args: [{ buffer: int, data: [5, 6], expect: any }, { buffer: int }]
  - { name: group_too_large, kernel: keep, global: 0x100000, local: 0x100000, args: [{ buffer: uchar }] }
  - name: local_memory_too_large
    kernel: swap
    args: [{ local: int, count: 0x8000000 }, { buffer: int }]
