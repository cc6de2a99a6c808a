# A barrier is taken to hold across groups, so a cell at the edge of a group reads a velocity that the next group writes.
version: 1
source: |
  float new_velocity(global const float *p, global const float *v, int i, int n)
  {
      return v[i] - 0.5f * (p[i] - p[(i + n - 1) % n]);
  }

  kernel void wave(global const float *p, global const float *v,
                   global float *p_next, global float *v_next, int n)
  {
      int i = get_global_id(0);
      int right = (i + 1) % n;
      float mine = new_velocity(p, v, i, n);
      v_next[i] = mine; /* MISTAKE */
      barrier(CLK_GLOBAL_MEM_FENCE);
      float theirs = v_next[right]; /* MISTAKE */
      p_next[i] = p[i] - 0.5f * (theirs - mine);
  }
global: 128
local: 32
args:
  - { buffer: float, count: 128, data: { repeat: [0, 1, 4, 9, 4, 1, -2] } }
  - { buffer: float, count: 128, data: { repeat: [1, -1, 0.5, 2, 0] } }
  - { buffer: float, count: 128, data: 0 }
  - { buffer: float, count: 128, data: 0 }
  - { type: int, value: 128 }
