# yaml-language-server: $schema=../docs/own-tests.schema.json
# A blur across and then down. An image's values are its channels as memory holds them, row by row.
version: 1
source_file: blur.cl
objects:
  photo:
    image: { type: 2d, order: RGBA, channel: UNORM_INT8, size: [4, 3] }
    data:
      - [[  0,   0,   0, 255], [  0,   0,   0, 255], [  0,   0,   0, 255], [  0,  32, 208, 255]]
      - [[  0,   0,   0, 255], [240, 160,  80, 255], [  0,   0,   0, 255], [  0,   0,   0, 255]]
      - [[  0,   0,   0, 255], [  0,   0,   0, 255], [  0,   0,   0, 255], [  0,   0,   0, 255]]
  across:
    image: { type: 2d, order: RGBA, channel: FLOAT, size: [4, 3] }
  blurred:
    image: { type: 2d, order: RGBA, channel: UNORM_INT8, size: [4, 3] }
    expect:
      - [[ 15,  10,   5, 255], [ 30,  20,  10, 255], [ 15,  16,  44, 255], [  0,  18, 117, 255]]
      - [[ 30,  20,  10, 255], [ 60,  40,  20, 255], [ 30,  22,  23, 255], [  0,   6,  39, 255]]
      - [[ 15,  10,   5, 255], [ 30,  20,  10, 255], [ 15,  10,   5, 255], [  0,   0,   0, 255]]
  edge: { sampler: { normalized: false, addressing: CLAMP_TO_EDGE, filter: NEAREST } }
global: [4, 3]
steps:
  - { args: [photo, edge, across, { type: int2, value: [1, 0] }] }
  - { args: [across, edge, blurred, { type: int2, value: [0, 1] }] }
