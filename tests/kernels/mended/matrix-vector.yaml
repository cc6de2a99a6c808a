# A dense layer: a matrix times a vector, plus a bias, cut off at zero.
version: 1
source: |
  kernel void dense(global const float *matrix, global const float *x, global float *y,
                    float bias, int columns)
  {
      int row = get_global_id(0);
      global const float *weights = matrix + row * columns;
      float sum = 0.0f;
      for (int c = 0; c < columns; c++)
          sum += weights[c] * x[c];
      y[row] = fmax(sum + bias, 0.0f);
  }
global: 16
local: 8
args:
  - { buffer: float, count: 192,
      data: [-2, -3, 1, -4, -2, -4, -4, -7, 7, 2, -2, -3, -5, -1, 3, 8, -6, 7, -6, -4, -1, -7, 0, 7, -2, 8, 4, -7,
      -6, 3, 8, -7, 2, -7, -1, 3, 2, 0, -8, 5, -5, 4, 3, 3, -2, -8, 7, 5, -3, 1, -2, 4, -4, -3, 8, 7, 3, -3,
      5, 8, -4, -3, 4, -8, 2, -3, -6, 2, -2, 6, -8, -1, -4, 1, -7, 0, -3, 4, 7, 5, -4, -2, 1, 0, -7, 7, 0, 8,
      8, -2, -8, -7, 0, 6, -3, 7, -3, -3, -3, -5, 1, 1, -5, 7, 5, 2, -4, -8, -8, -8, -3, 4, -3, 0, 8, -1, 0,
      4, -2, 5, 8, -3, -4, -2, 4, -4, -7, -5, -2, -2, 6, 2, 8, 2, -7, 1, 0, -8, 0, -3, -5, 1, 6, 2, -7, 1, -3,
      6, -3, -1, -3, -2, 5, 2, -1, 5, 6, -5, 1, 5, 4, 4, 3, -6, 0, 0, 0, 4, 8, 1, -3, -2, 4, -1, 1, -3, -5,
      -2, 8, 7, 6, -5, -1, 7, -8, 4, 6, -4, -2, 8, 5, -8] }
  - { buffer: float, count: 12,
      data: [1, -2, 2, 4, -3, 4, -4, -3, -3, 4, 3, 1] }
  - { buffer: float, count: 16,
      expect: [15.5, 119.5, 0, 36.5, 0, 3.5, 0, 74.5, 0, 33.5, 51.5, 30.5, 47.5, 72.5, 39.5, 135.5] }
  - { type: float, value: 20.5 }
  - { type: int, value: 12 }
