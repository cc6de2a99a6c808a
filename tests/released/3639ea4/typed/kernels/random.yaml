# The expected values are what the release drew under `--seed 7`.
source_file: kernels.cl
kernel: keep
global: 1
tests:
  - name: seeded_floats
    args:
      - buffer: float
        data: { random: { min: -2, max: 2, seed: 5 } }
        expect: [-1.1950012, 0.8607222, 1.2661563]
  - name: seeded_integers
    args:
      - buffer: int
        data: { random: { min: -10, max: 1000, seed: 5 } }
        expect: [193, 713, 815]
  - name: by_the_run_uchar
    args:
      - buffer: uchar
        data: { random: {} }
        expect: [252, 132, 101]
  - name: by_the_run_long
    args:
      - buffer: long
        data: { random: {} }
        expect: [-2064333474341729327, 1362497249705738992, -1884109737987771618]
  - name: by_the_run_half
    args:
      - buffer: half
        data: { random: {} }
        expect: [-0.23046875, 0.5180664, 0.1204834]
  - name: by_the_run_double
    args:
      - buffer: double
        data: { random: {} }
        expect: [0.8662082797153225, 0.6243939884015437, -0.023379932066828202]
  - name: vectors
    args:
      - buffer: float3
        data: { random: {} }
        expect: [0.51306784, 0.15425497, 0.26930326]
  - name: second_argument_and_part
    kernel: is_null
    args:
      - { buffer: int }
      - buffer: int
        data: [{ at: 0, count: 1, values: 0 }, { at: 1, random: {} }]
        expect: [0, -1579878264, -1042553916]
  - name: in_a_matrix
    matrix: { any: [a, b] }
    args: [{ buffer: ushort, data: { random: {} }, expect: [27781, 3982, 25267] }]
