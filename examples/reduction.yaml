# yaml-language-server: $schema=../docs/own-tests.schema.json
# A sum of 32,768 numbers in three passes, each of which leaves one number for every 32.
version: 1
source_file: reduction.cl
kernel: partial_sums
steps:
  - { global: 32768, local: 32, args: [numbers, first, { local: int, count: 32 }] }
  - { global: 1024, local: 32, args: [first, second, { local: int, count: 32 }] }
  - { global: 32, local: 32, args: [second, sum, { local: int, count: 32 }] }
tests:
  - name: counting
    objects:
      numbers: { buffer: int, count: 32768, data: { range: { start: 0, step: 1 } } }
      first: { buffer: int, count: 1024, expect: { range: { start: 496, step: 1024 } } }
      second: { buffer: int, count: 32 }
      sum: { buffer: int, expect: [536854528] }
  # Nobody knows the sum of random numbers beforehand, so another kernel gives it.
  - name: random
    objects:
      numbers: { buffer: int, count: 32768, data: { random: { min: -1000, max: 1000 } } }
      first: { buffer: int, count: 1024 }
      second: { buffer: int, count: 32 }
      sum: { buffer: int, count: 1 }
    reference: { kernel: plain_sum, global: 1, args: [numbers, sum, { type: uint, value: 32768 }] }
