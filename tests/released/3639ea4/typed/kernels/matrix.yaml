name: scale
matrix:
  type: [int, float]
  width: ["", 2]
  build: [{ label: twice, flags: -DBY=2, result: [2] }]
options: -DT=$type$(width) $flags
source: |
  kernel void scale(global T *x) { x[get_global_id(0)] *= (${type})BY; }
global: 2
args:
  - { buffer: $type$width, count: 2, data: { range: { start: 1, step: 0 } }, expect: { repeat: $result } }
