# The mean of each cluster, or zero for an empty one.
version: 1
source: |
  kernel void means(global const int *value, global const int *label, global int *mean, int n)
  {
      int cluster = get_global_id(0);
      int sum = 0, count = 0;
      for (int i = 0; i < n; i++) {
          if (label[i] == cluster) {
              sum += value[i];
              count++;
          }
      }
      mean[cluster] = count > 0 ? sum / count : 0;
  }
global: 8
local: 4
args:
  - { buffer: int, count: 64,
      data: [219, 385, 474, 385, 486, 494, 362, 221, 366, 174, 17, 398, 366, 111, 370, 210, 479, 248, 65, 420, 188,
      184, 11, 241, 371, 364, 444, 236, 173, 280, 212, 245, 467, 299, 451, 12, 458, 448, 491, 276, 155, 235,
      352, 454, 142, 76, 435, 23, 443, 18, 339, 37, 330, 124, 54, 267, 282, 391, 77, 391, 433, 166, 71, 459] }
  - { buffer: int, count: 64,
      data: [4, 1, 7, 3, 2, 6, 4, 6, 4, 3, 7, 3, 0, 3, 2, 2, 6, 3, 6, 2, 7, 3, 1, 2, 2, 3, 7, 2, 1, 4, 0, 7, 1, 0, 1,
      2, 4, 3, 3, 4, 2, 7, 1, 7, 3, 4, 7, 1, 7, 1, 1, 0, 1, 7, 6, 0, 4, 0, 1, 2, 4, 3, 4, 4] }
  - { buffer: int, count: 8, expect: [262, 238, 289, 282, 298, 0, 262, 305] }
  - { type: int, value: 64 }
