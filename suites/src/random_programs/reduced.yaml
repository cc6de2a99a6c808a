# Small valid kernels that some driver gets wrong: finds of the generator, and kinds from public reports.
# A default run draws few programs, so these show each defect whatever the seed.
# No two kernels share a name, since PoCL 7.1 may run an earlier kernel of the same name.
version: 1
needs: [OpenCL 1.1]
tests:
  # Optimisers turn the shifts into a funnel shift (Oclgrind 205).
  - name: rotation_by_shifts
    source: |
      kernel void turn(global uint *bits) {
          uint x = bits[get_global_id(0)];
          bits[get_global_id(0)] = (x << 12) | (x >> 20);
      }
    global: 3
    args: [{ buffer: uint, data: [0x1, 0xabc00000, 0x12345678], expect: [0x1000, 0xabc, 0x45678123] }]

  # No work-item returns, so all reach the barrier (JuliaGPU/OpenCL.jl 460).
  - name: untaken_return_in_a_branch
    source: |
      kernel void mark(global uint *out, uint count) {
          local uint board[4];
          uint me = get_local_id(0);
          board[me] = 1;
          if (me < 2) {
              if (me >= count) return;
              board[me] = 7;
          }
          barrier(CLK_LOCAL_MEM_FENCE);
          out[me] = board[3 - me];
      }
    global: 4
    local: 4
    args: [{ buffer: uint, expect: [1, 1, 7, 7] }, { type: uint, value: 4 }]

  # An assertion that holds, between two barriers (PoCL 2112).
  - name: untaken_report_and_spin
    needs: [OpenCL 1.2, CPU]
    timeout: 10
    source: |
      void check(local const int *sizes) {
          for (int i = 0; i < 2; i++)
              if (sizes[i] == 99) {
                  printf("size %d has reached the limit\n", i);
                  for (;;) {}
              }
      }
      kernel void spread(global int *data) {
          local int sizes[2];
          size_t me = get_local_id(0);
          if (me < 2) sizes[me] = data[me];
          barrier(CLK_LOCAL_MEM_FENCE);
          if (me == 0) check(sizes);
          barrier(CLK_LOCAL_MEM_FENCE);
          data[me] = sizes[0] * me + sizes[1];
      }
    global: 8
    local: 8
    args: [{ buffer: int, data: [10, 3, 0, 0, 0, 0, 0, 0], expect: [3, 13, 23, 33, 43, 53, 63, 73] }]

  - name: guard_in_a_barrier_loop
    source: |
      kernel void flip(global uint *out) {
          local uint board[2];
          int me = get_local_id(0);
          board[me] = 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          for (int i = 1; i < get_local_size(0); i <<= 1) {
              if (get_local_id(0) & (2 * i - 1)) board[me] ^= 1;
              barrier(CLK_LOCAL_MEM_FENCE);
          }
          out[me] = board[1 - me];
      }
    global: 2
    local: 2
    args: [{ buffer: uint, expect: [0, 1] }]

  - name: switch_before_a_barrier
    source: |
      typedef union { uint word; ushort halves[2]; uchar4 bytes; } Pun;
      kernel void pick(global uint *out) {
          int me = get_local_id(0);
          Pun pun = { 7 };
          switch ((size_t)me & 3) {
          case 0: pun.word = 1;
          case 1: pun.word ^= 1;
          case 3:;
          case 2:;
          }
          barrier(CLK_LOCAL_MEM_FENCE);
          out[me] = pun.word;
      }
    global: 2
    local: 2
    args: [{ buffer: uint, expect: [0, 6] }]

  - name: barrier_in_a_switch
    source: |
      kernel void choose(global int *out) {
          int v = 1;
          switch (get_group_id(0)) {
          default: v++; break;
          case 0: barrier(CLK_LOCAL_MEM_FENCE);
          case 4:;
          }
          out[0] = v;
      }
    global: 1
    local: 1
    args: [{ buffer: int, expect: [1] }]

  - name: load_kept_across_a_barrier
    source: |
      typedef struct { uchar tag; uint value; } Cell;
      kernel void keep(global uint *out) {
          local Cell board[1];
          board[0].value = 1;
          uint v = board[(int)get_global_id(0)].value;
          barrier(CLK_LOCAL_MEM_FENCE);
          board[0].value -= 1;
          out[0] = v;
      }
    global: 1
    local: 1
    args: [{ buffer: uint, expect: [1] }]

  # The outer loop's length differs by work-item, and the inner one's does not.
  - name: uniform_loop_in_a_divergent_one
    source: |
      kernel void nest(global uint *rounds, global uint *bits) {
          size_t id = get_global_id(0);
          uint count = 0, v = 9, i = 1;
          do {
              count++;
              for (int j = 0; j <= 1u; j++) v = v << 23;
          } while (i += 2, i < 3 * id % 5 * 2);
          rounds[id] = count;
          bits[id] = v;
      }
    global: 2
    local: 2
    args: [{ buffer: uint, expect: [1, 3] }, { buffer: uint, expect: [0, 0] }]

  - name: negation_across_a_barrier
    needs: [cl_khr_fp64]
    source: |
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      kernel void scale(global double *data) {
          double k = data[get_global_id(0)], y = fma(-k, 3.0, 1.0);
          barrier(CLK_LOCAL_MEM_FENCE);
          data[get_global_id(0)] = fma(-k, y, k);
      }
    global: 4
    local: 4
    args: [{ buffer: double, data: [2, 3, 4, 5], expect: [12, 27, 48, 75] }]

  - name: two_guards_on_the_local_id
    source: |
      kernel void first(global int *out, uint n) {
          size_t me = get_local_id(0), id = get_global_id(0);
          if (1 + n) {
              if (get_local_id(0)) goto end;
              if (me) goto end;
              out[0] ^= id ^ -20;
              end:;
          }
      }
    global: 2
    local: 2
    args: [{ buffer: int, data: [5], expect: [-23] }, { type: uint, value: 2 }]

  - name: local_id_in_a_function_under_a_hint
    source: |
      __attribute__((noinline)) uint pick(void) { return get_local_id(0) ? 1 : 53; }
      kernel __attribute__((vec_type_hint(uint4))) void hinted(global uint *out) { out[0] = pick(); }
    global: 1
    local: 1
    args: [{ buffer: uint, expect: [53] }]

  - name: array_of_vectors_of_three
    source: |
      kernel void look_up(global int *out) {
          int3 table[2] = { (int3)(1, 2, 3), (int3)(4, 5, 6) };
          out[get_global_id(0)] = table[get_global_id(0)].y;
      }
    global: 2
    args: [{ buffer: int, expect: [2, 5] }]

  - name: quotient_stored_by_a_swizzle
    source: |
      kernel void divide(global int3 *data) {
          int3 w = (int3)(1);
          for (uint i = 0; i != 1; i++) w.zx = (int2)(1, w.y) / 4;
          data[0] = w;
      }
    global: 1
    args: [{ buffer: int3, expect: [0, 1, 0] }]

  # Optimisers narrow the switch to three bits.
  - name: switch_on_low_bits
    source: |
      kernel void classify(global uint *data) {
          uint v = 1;
          switch (data[get_global_id(0)] & 7) {
          case 7:
          case 4: v = 2;
          }
          data[get_global_id(0)] = v;
      }
    global: 4
    args: [{ buffer: uint, data: [3, 4, 12, 255], expect: [1, 2, 2, 2] }]

  # Optimisers compute the sum in 33 bits.
  - name: sum_of_a_counter
    source: |
      kernel void triangle(global uint *out, int n) {
          uint sum = 10, before = 10;
          for (int round = 0; round < 2; round++) {
              before = sum;
              for (int i = 0; i <= n; i++) sum += i;
          }
          out[0] = before;
      }
    global: 1
    args: [{ buffer: uint, expect: [25] }, { type: int, value: 5 }]

  - name: comparison_stored_in_a_component
    source: |
      kernel void compare(global short4 *data) {
          int id = get_global_id(0);
          short4 ones = (short4)(1), flags = (short4)(1), given = data[2];
          ones = as_short4(convert_ushort4(ones));
          flags.w = ones.w > given.z;
          data[1] = flags;
          data[id] = given;
      }
    global: 1
    args: [{ buffer: short4, data: [0, 0, 0, 0, 0, 0, 0, 0, 5, 6, -7, 8], expect: [5, 6, -7, 8, 1, 1, 1, 1, 5, 6, -7, 8] }]

  # Optimisers cut the vector out of a 256-bit integer.
  - name: struct_with_wide_vectors_copied
    source: |
      typedef struct { uint3 a; ulong3 b; } Pair;
      __attribute__((noinline)) ulong first(Pair *pair) { return pair->b.x; }
      kernel void copy(global ulong *out, global ulong8 *wide) {
          Pair one = { (uint3)(7, 8, 9), (ulong3)(2) }, other = { (uint3)(0), (ulong3)(3) };
          ulong x = first(&other);
          bool is_negative = any(as_long3(one.b));
          one = other;
          out[0] = x;
          wide[0] = (ulong8)(one.b.yzxx, (ulong4)(1));
          out[1] = other.b.z;
      }
    global: 1
    args: [{ buffer: ulong, expect: [3, 3] }, { buffer: ulong8, expect: [3, 3, 3, 3, 1, 1, 1, 1] }]

  - name: divergent_loop_before_a_barrier
    source: |
      kernel void divergent_loop_before_a_barrier(global int *shared, int n) {
          size_t id = get_global_id(0);
          int v = id;
          uint u = 93u, t = 1u, i0 = 0;
          i0 = 0;
          do {
              t += n - 1;
              v <<= 2;
          } while (i0++, i0 < (v & 7));
          barrier(CLK_LOCAL_MEM_FENCE);
          u += t;
          for (uint i1 = 0; i1 < u % 7; i1++) shared[id] = 1;
      }
    global: [4]
    local: [4]
    args:
      - { buffer: int, count: 4, data: [16, 8, -1, -9], expect: { type: int, at: 0, count: 1, values: [16] } }
      - { type: int, value: [5] }

  - name: branching_function_called_twice
    needs: [cl_khr_fp64, OpenCL 1.2]
    source: |
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      static void helper(double arg, double *p0, local uint *p1) {
          size_t me = get_local_id(0);
          uint v = 0x333ff14cu, t = 0x99d07354u;
          if ((p1[(get_local_id(0) + 3) % 16] & 3) || me) {
              v = 1u > (me + 2) % get_local_size(0);
              v = v > p1[1];
          }
          if (*p1) {
              if (get_local_id(0)) {
                  *p0 -= 1.0;
                  t = v;
                  for (uint i = 0; i < 8; i++) t = (t >> 1) ^ (0xedb88320u & -(t & 1));
                  v ^= t + 1u;
              }
          }
          *p0 -= arg * arg * (me >= 8 ? 1.0 : v & 7);
      }
      kernel void branching_function_called_twice(void) {
          int id = get_global_id(0);
          double x = 1.0;
          local uint board[16];
          board[get_local_id(0)] = 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          helper(id, &x, board);
          helper(1.0, &x, board);
      }
    global: [16]
    local: [16]

  - name: barriers_in_a_switch_that_falls_through
    source: |
      kernel void barriers_in_a_switch_that_falls_through(global uint *data, uint n) {
          int me = get_local_id(0);
          uint id = me, v = 12u;
          switch (n % 5) {
          case 1:
              if (data[3 * id + 1]) v += id ^ -19;
          case 4:
              if (n) barrier(CLK_LOCAL_MEM_FENCE);
              barrier(CLK_LOCAL_MEM_FENCE);
          }
          data[3 * id] = v;
      }
    global: [4]
    local: [4]
    args:
      - { buffer: uint, count: 12, data: [2, 25, 47, 11, 17, 12, 68, 18, 3, 76, 0, 49], expect: { type: uint, at: 9, count: 1, values: [12] } }
      - { type: uint, value: [6] }

  - name: one_local_id_spelled_twice
    source: |
      kernel void one_local_id_spelled_twice(global uint *data0, global uint *data1) {
          uint me0 = get_local_id(0) + get_local_size(0) * get_local_id(1);
          int id = get_group_id(0) * (get_local_size(0) * get_local_size(1)) + me0;
          uint v0 = data0[id], v1 = 50u;
          local uint board0[16];
          local int board1[16];
          size_t me1 = get_local_id(0) + get_local_size(0) * get_local_id(1);
          board0[me0] = 1u;
          board1[me0] = 1u;
          board0[me1] += 1u;
          barrier(CLK_LOCAL_MEM_FENCE);
          v1 ^= board0[1];
          board1[me0] ^= v0;
          data1[id] = v1;
      }
    global: [4, 4]
    local: [4, 4]
    args:
      - { buffer: uint, count: 16, data: [20, 13, 24, 13, 104, 10, 9, 14, 22, 0, 10, 1, 7, 16, 23, 23] }
      - { buffer: uint, count: 32, data: [7, 20, 22, 1, 13, 6, 8, 15, 1, 22, 19, 2, 19, 67, 8, 44, 5, 15, 1, 5, 10, 15, 106, 7, 99, 24, 20, 11, 6, 11, 91, 89], expect: { type: uint, at: 0, count: 1, values: [48] } }

  - name: sum_with_a_swizzle_of_itself
    source: |
      kernel void sum_with_a_swizzle_of_itself(global uint4 *data) {
          uint4 w0 = (uint4)(10u, 20u, 1u, 24u), w1 = data[1];
          w0 -= w1 + w1.xyxw;
          data[1] = w0;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint4, count: 3, data: [23, 24, 81, 16, 4, 1, 104, 19, 21, 50, 80, 22], expect: { type: uint, at: 6, count: 1, values: [4294967189] } }

  - name: high_product_of_a_shifted_value
    source: |
      kernel void high_product_of_a_shifted_value(global uint *data0, global int *data1) {
          int me = get_local_id(0);
          uint id = me;
          int v0 = data1[id], v1 = 1;
          for (int i0 = me; i0 >= 0; i0--) {
              for (uint i1 = 0; i1 <= 1; i1++) v1 += mul_hi((int)id, v0);
              v0 <<= 2;
          }
          data0[id] = v1;
      }
    global: [8]
    local: [8]
    args:
      - { buffer: uint, count: 8, data: [3810253441, 3091590357, 85, 81, 3602471482, 1182269446, 4294967294, 2289765343], expect: { type: uint, at: 4, count: 1, values: [4294967287] } }
      - { buffer: int, count: 16, data: [10, 70, -1234792825, 65535, -10, -670343716, -1693842585, -1, 4, 116, 532682830, 1255769202, -2147483647, -18, -1219018589, 581014853] }

  - name: stores_after_a_switch_in_a_loop
    source: |
      kernel void stores_after_a_switch_in_a_loop(global uint *data0, global uchar *data1, global long *data2, global ulong *data3, global long *data4) {
          size_t me = get_local_size(0) * get_local_id(1);
          int id = get_group_id(0) + me;
          uint v0 = 0x4f719b7eu, v1 = data0[3 * id + 1], v2 = data0[3 * id + 2];
          uchar v3 = id, v4 = 8;
          long v5 = data2[id];
          ulong v6 = data3[id];
          long v7 = data4[1], v8 = 1L;
          v4 = v2;
          for (uchar i0 = 0; i0 < (v6 & 3); i0++) v2 = 1L;
          if (v3) {
              for (ulong i1 = me; i1 < 34; i1 += 1UL) {
                  switch (v4) {
                  case 1:
                      v8 *= 3;
                  case 0:
                      v7 = 1u;
                  case 2:
                      v5 = 1UL;
                  }
              }
              v0 = 1;
          }
          data0[1] = v0;
          data0[3 * id] = v1;
          data0[id + 2] = 1u;
          data1[1] = v3;
          data1[3 * id + 1] = 1;
          data1[3 * id + 2] = 1;
          data2[id] = v5;
          data3[id] = v6;
          data4[2 * id] = v7;
          data4[2 * id + 1] = v8;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 3, data: [14, 15, 4049374141] }
      - { buffer: uchar, count: 3, data: [19, 141, 5], expect: { type: uchar, at: 2, count: 1, values: [1] } }
      - { buffer: long, count: 1, data: [45] }
      - { buffer: ulong, count: 1, data: [9] }
      - { buffer: long, count: 2, data: [1599870475768775657, 4294967295] }

  - name: component_shifted_in_an_array
    source: |
      kernel void component_shifted_in_an_array(global uint *sums) {
          size_t id = get_global_id(0);
          char4 a[3] = { (char4)((char)86, (char)3, (char)-18, (char)14), (char4)((char)11), (char4)((char)22) };
          if (id) a[1].z *= 3;
          a[1].x >>= 2;
          sums[0] = a[1].x * 9u + a[1].y * 11u + a[1].z * 13u + a[1].w * 15u;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 1, data: [84], expect: [447] }

  - name: negated_short_cut_to_a_char
    source: |
      kernel void narrow(global uint *out, global short *given) {
          short v = given[get_global_id(0)];
          v <<= 3;
          short w = as_char((uchar)-v);
          w ^= v;
          out[get_global_id(0)] = w;
      }
    global: 2
    args: [{ buffer: uint, expect: [0xffffff00, 0xfffffff0] }, { buffer: short, data: [16, 1] }]

  - name: work_item_function_in_an_unoptimised_call
    options: -cl-opt-disable
    source: |
      void helper(void) {
          size_t me = get_local_id(0);
          uint v = 13u;
          v = me;
      }
      kernel void work_item_function_in_an_unoptimised_call(global uint *sums) {
          helper();
          sums[0] = 1u;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 1, data: [0], expect: [1] }

  - name: store_before_an_untaken_barrier
    source: |
      kernel void store_before_an_untaken_barrier(global int *shared) {
          shared[0]--;
          if (get_group_id(0)) barrier(CLK_LOCAL_MEM_FENCE);
      }
    global: [1]
    local: [1]
    args:
      - { buffer: int, count: 1, data: [1453983520], expect: [1453983519] }

  - name: uniform_loop_after_divergent_ones
    needs: [64-bit integers]
    source: |
      kernel void uniform_loop_after_divergent_ones(global int8 *data0, global int2 *data1, global uint *sums) {
          size_t id = get_global_id(0);
          uint v = id;
          int8 w0 = data0[1];
          int2 w1 = data1[1];
          uint2 a[2] = { (uint2)(2u, 0x29661fbu), (uint2)(0x581afd03u, 1u) };
          for (uint i0 = 0; i0 < v % 6; i0++) v -= w0.s2;
          for (ulong i1 = 0; i1 < (v & 1); i1++) a[1] += (uint2)(1u);
          for (int i2 = 0; i2 <= 1u; i2++) v += v;
          if (v) w1 = (int2)(1);
          data1[3 * id] = w1;
          sums[id] = a[1].y;
      }
    global: [2]
    local: [2]
    args:
      - { buffer: int8, count: 6, data: [-1041099405, -1558373736, 43, 930069816, -14, 89, 898734168, -10, -1760075954, -310612793, -4, 92, 997425199, -2039533453, 40, 1, -1193577082, -6, 1161142356, 65536, 38, 43, 40, -1, -20, -24, 32768, -6, 1625463916, 948173983, -366588298, 658984517, 84, -21, 1794701635, -1, 1804416487, 65536, 0, -7, -9, 2147483647, -3, 25, 9, -2147483648, -19, -2] }
      - { buffer: int2, count: 6, data: [-8, 104, 2147483647, 63, 1797619043, -9, 1756885175, -23, 61, -18, 9, 1424251087] }
      - { buffer: uint, count: 2, data: [33, 101], expect: { type: uint, at: 0, count: 1, values: [1] } }

  - name: guard_in_a_loop_with_a_step_of_two
    source: |
      kernel void guard_in_a_loop_with_a_step_of_two(global int *data, uint n) {
          uint me = get_local_id(0);
          int id = get_global_id(0), v = -18;
          for (uint i = 1; i < n; i += 2) {
              if (me) v = 1;
          }
          data[id] = v;
      }
    global: [8]
    local: [8]
    args:
      - { buffer: int, count: 24, data: [61, 73, 912589692, -2147483647, 88, 150367131, 73, -10, -3, -533631837, -282608277, 147296077, -1510753561, -15, 5, 1635332838, 1335259914, 60, 303969250, 2046253814, 32, -562345157, 65536, -1381253744], expect: { type: int, at: 1, count: 1, values: [1] } }
      - { type: uint, value: [6] }

  - name: narrow_sum_across_a_barrier
    source: |
      typedef struct { uchar m0; uint m1; } Record;
      kernel void narrow_sum_across_a_barrier(global uchar *data, global uint *shared, uint count) {
          int me = get_local_id(0);
          uint id = get_global_id(0);
          uchar v = data[1];
          local Record board[16];
          board[me].m1 = 1u;
          v += 1u - me + (count - 1 - me);
          barrier(CLK_LOCAL_MEM_FENCE);
          shared[id] = v;
          board[me].m1 += count;
      }
    global: [16]
    local: [16]
    args:
      - { buffer: uchar, count: 48, data: [185, 15, 158, 2, 0, 212, 23, 15, 22, 107, 2, 37, 161, 21, 0, 253, 62, 129, 114, 102, 8, 103, 9, 127, 14, 248, 49, 86, 201, 0, 190, 11, 74, 16, 17, 129, 118, 3, 110, 110, 1, 67, 34, 15, 252, 3, 83, 171] }
      - { buffer: uint, count: 16, data: [1, 563401291, 22, 117, 2925273517, 2891632838, 22, 2139765591, 1, 62, 4294967295, 3212206243, 32768, 81, 67, 2377967224], expect: { type: uint, at: 8, count: 1, values: [15] } }
      - { type: uint, value: [16] }

  - name: abs_of_the_least_short
    source: |
      kernel void abs_of_the_least_short(global short *data0, global uint *data1) {
          uint id = get_global_id(0);
          short v = data0[id];
          v = as_short((ushort)(v + 1u));
          data1[1] = as_short(abs(v));
      }
    global: [1]
    local: [1]
    args:
      - { buffer: short, count: 2, data: [32767, 97] }
      - { buffer: uint, count: 3, data: [1410783106, 40, 20], expect: { type: uint, at: 1, count: 1, values: [4294934528] } }

  - name: struct_passed_by_value_and_by_pointer
    source: |
      typedef struct { ushort m0; short m1; } Record0;
      typedef union { uint m0; Record0 m1; uchar4 m2; } Record1;
      typedef struct { uint m0; uint m1; Record1 m2; } Record2;
      int helper(int arg0, Record2 arg1, Record2 *p) {
          p->m0++;
          arg0 = arg1.m0;
          return arg0;
      }
      kernel void struct_passed_by_value_and_by_pointer(global uint *sums) {
          uint v0 = 71u, v1 = 1u;
          Record2 s = { 1u, 94u, { 0x75321acu } };
          uint *p = &v0, t = 0xbe4ff4b5u;
          t = helper(1u, s, &s);
          v1 = t;
          p = &v1;
          sums[0] = *p;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 1, data: [17], expect: [1] }

  - name: saturated_difference_of_ushorts
    source: |
      kernel __attribute__((reqd_work_group_size(1, 1, 1))) void saturated_difference_of_ushorts(global ushort *data0, global ushort *data1, global int *data2) {
          int me = get_local_id(0);
          uint v0 = 1u;
          ushort v1 = 1, v2 = 34656;
          int v3 = -16;
          for (int i = me; i < 1; i++) {
              if (me) {
                  v1 = 2;
                  v2 >>= 2;
              } else {
                  v0++;
                  v3 = 2;
              }
          }
          data0[1] = v1;
          data1[1] = sub_sat(v2, (ushort)v0);
          data2[1] = v3;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: ushort, count: 3, data: [15324, 0, 56] }
      - { buffer: ushort, count: 2, data: [120, 43252], expect: { type: ushort, at: 1, count: 1, values: [34654] } }
      - { buffer: int, count: 2, data: [949012821, -149133272] }

  - name: char_passed_to_a_function
    source: |
      #ifndef __clang__
      #define noinline
      #endif
      __attribute__((noinline)) char helper(char arg, local uint *p) {
          size_t me = get_local_id(0);
          if ((ushort)arg > p[me]) arg = 1;
          return arg;
      }
      kernel void char_passed_to_a_function(global ushort *data0, global uint *data1, global ushort *shared, uint n) {
          size_t me = get_local_id(0);
          int id = me;
          ushort v = data0[id];
          local uint board[8];
          uint t = 0x18df609eu;
          board[me] = data1[1];
          t = helper(as_char((uchar)v), board);
          v = t;
          for (ushort i = 0; i < n; i++) {
              shared[id] = board[me];
              board[me] = v;
          }
      }
    global: [8]
    local: [8]
    args:
      - { buffer: ushort, count: 8, data: [2, 120, 24, 119, 47, 21503, 65534, 21] }
      - { buffer: uint, count: 8, data: [2486100069, 542241063, 11, 56, 120, 17, 88, 434272667] }
      - { buffer: ushort, count: 8, data: [38, 32769, 46712, 84, 13, 87, 4, 19641], expect: { type: ushort, at: 5, count: 1, values: [65535] } }
      - { type: uint, value: [5] }

  - name: chars_of_a_copied_struct
    source: |
      typedef struct { int m0; char m1; uchar m2; char m3; } Record;
      kernel void chars_of_a_copied_struct(global uint *sums) {
          size_t me = get_local_id(0);
          Record s0 = { 4, 87, 5, 17 }, s1[2] = { { 42, 6, 2, -21 }, { 13, -3, 16, -19 } };
          s0 = s1[me];
          sums[0] = s0.m1 * 3u + s0.m3 * 7u;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 1, data: [5], expect: [4294967167] }

  - name: shift_beside_a_struct_in_local_memory
    needs: [cl_khr_fp64]
    source: |
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      typedef struct { uint4 m0; } Record;
      kernel void reduced(global uint *data0, global double *data1, uint n) {
          int me = get_local_id(0);
          size_t id = get_global_id(0);
          uint v0 = 2 * id, v1 = 2 * id + 1, v2 = data0[3 * id], v3 = id;
          double x0 = data1[2 * id], x1 = 2 * id;
          local uint board0[8];
          local Record board1[8];
          double t = -5.0;
          board0[me] = 1u;
          board1[me].m0 = (uint4)(1u);
          t = x0;
          x0 = fma((double)(me & 3), x1, t);
          x1 = fma(-(double)(me & 3), x1, t);
          barrier(CLK_LOCAL_MEM_FENCE);
          v1 += (me + 3) % get_local_size(0);
          board1[me].m0 += v0;
          x1 -= x0;
          board0[me] += -me >> 4;
          if (get_local_id(0) > n) v3 = board0[get_local_id(0)];
          v3 &= v1;
          data0[3 * id] = v2;
          data0[3 * id + 1] = v3;
          data1[2 * id] = x1;
      }
    global: [8]
    local: [8]
    args:
      - { buffer: uint, count: 24, data: [24, 18, 28, 299247562, 3591747033, 16, 1, 913365828, 32768, 3335504565, 25, 66, 15, 16, 1848149480, 69, 20, 4002333084, 115, 84, 4139993181, 113, 5, 1620719585], expect: { type: uint, at: 22, count: 1, values: [0] } }
      - { buffer: double, count: 16, data: [1.0, 5.0, 5.0, 2.0, -4.0, 5.0, 4.0, 6.0, 3.0, -2.0, 5.0, 3.0, 2.0, 6.0, 5.0, 6.0] }
      - { type: uint, value: [5] }

  - name: value_kept_through_many_loops
    source: |
      kernel void reduced(global uint *data0, global int *data1, global int *data2, global uint *data3, uint n) {
          size_t me = get_local_id(0);
          int id = get_global_id(0);
          uint v0 = data0[3 * id], v1 = data0[3 * id + 1], v2 = data0[3 * id + 2];
          int v3 = data1[3 * id], v4 = -2147483647, v5 = 1, v6 = data2[id];
          uint v7 = data3[id], v8 = data3[1];
          for (int i0 = 0; i0 != n % 3 + 1; i0++) {
              if (me == 4) goto label0;
              v4 = 1u + v3;
          }
          v2 = 1;
          label0:;
          for (int i1 = 6; i1 >= 0 && v7; i1--) {
              switch (1u) {
              case 1:
                  v3 = 1;
              default:
                  v4 = 1u;
              }
              v7 ^= 1UL;
          }
          v5 ^= 1;
          for (uint i2 = 0; i2 < (v1 & 7); i2++) {
              switch (v2) {
              default:
                  continue;
              case 2:
                  v6 = 1;
                  v5 = 1;
              case 0:
                  v4 = 1;
              case 1:;
              }
              v3 = 3;
          }
          for (uint i3 = 2; i3 < (uint)v5 % 5; i3 += 3) v3 = 1;
          for (int i4 = 0; i4 < (uint)v3 % 5; i4++) {
              for (int i5 = 0; i5 < n; i5++) {
                  v8 = 1 & v8;
                  v2 %= 45;
              }
          }
          if (get_local_id(0) == 4) goto label1;
          v4 = 1;
          label1:;
          for (uint i6 = me % 6; i6 != 0; i6--) {
              if (me < 1) {
                  v6 = 1;
                  continue;
              }
              v1 -= 1u;
              if (me >= 4) goto label2;
              if (v6) v0 -= 1u;
              label2:;
              v0 += 1u;
          }
          for (int i7 = (uint)v4 % 7; i7 > 0; i7 >>= 1) {
              for (uint i8 = 0; i8 <= (n & 3); i8++) v6 = v6 | 1u;
          }
          data0[3 * id] = v0;
          data0[3 * id + 1] = v1;
          data0[3 * id + 2] = v2;
          data1[3 * id] = v3;
          data1[3 * id + 1] = v4;
          data1[3 * id + 2] = v5;
          data2[id] = v6;
          data3[2 * id] = v7;
          data3[2 * id + 1] = v8;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 3, data: [2147483648, 7, 7] }
      - { buffer: int, count: 3, data: [1977649423, 2, 120], expect: { type: int, at: 1, count: 1, values: [1] } }
      - { buffer: int, count: 1, data: [37] }
      - { buffer: uint, count: 2, data: [17, 44] }
      - { type: uint, value: [4] }

  - name: vectors_chosen_by_a_scalar
    source: |
      kernel void reduced(void) {
          size_t me = 1UL;
          int8 w = (int8)(1);
          w = me ? (int8)(1) : (int8)(1);
      }
    global: [1]
    local: [1]

  - name: atomic_on_one_element
    source: |
      kernel void reduced(global int *shared) {
          atomic_max(shared, 1);
      }
    global: [1]
    local: [1]
    args:
      - { buffer: int, count: 1, data: [37], expect: [37] }

  - name: sub_group_sum_under_a_hint
    needs: [OpenCL C 3.0, sub-groups]
    options: -cl-std=CL3.0
    source: |
      #ifdef cl_khr_subgroups
      #pragma OPENCL EXTENSION cl_khr_subgroups : enable
      #endif
      kernel __attribute__((vec_type_hint(uint4))) void reduced(global int *data, uint n) {
          size_t me = get_local_id(0);
          uint id = get_global_id(0), v = 2 * id;
          local uint board[2];
          board[me] = 1u;
          barrier(CLK_LOCAL_MEM_FENCE);
          { uint part = sub_group_reduce_add(1u); if (get_sub_group_local_id() == 0) atomic_add(board, part); }
          for (uint i = 0; i != n; i++) {
              v |= board[1];
              barrier(CLK_LOCAL_MEM_FENCE);
          }
          data[id] = v;
      }
    global: [2]
    local: [2]
    args:
      - { buffer: int, count: 2, data: [-4, -972172193], expect: { type: int, at: 0, count: 1, values: [1] } }
      - { type: uint, value: [4] }

  - name: sums_of_a_loop_used_in_a_branch
    source: |
      kernel void reduced(global int *data, uint n) {
          int me = get_local_id(0), id = me;
          uint v0 = 24u;
          int v1 = 1, v2 = 1, v3 = id;
          for (int i = n + 1; i > 0; i--) {
              v2 += 1 - v3;
              v0 ^= 1u;
          }
          v1 = v3 + v2;
          if (n) {
              v0 ^= v2 - 1u;
              v1 += 1u & (v0 >> 3);
          }
          data[1] = v1;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: int, count: 3, data: [12, 12, 21], expect: { type: int, at: 1, count: 1, values: [6] } }
      - { type: uint, value: [3] }

  - name: increment_after_a_barrier_loop
    source: |
      kernel void reduced(global uint *data, global int *shared, int n) {
          uint v0 = data[1];
          int v1 = 1;
          for (uint i = 0; i < n; i++) barrier(CLK_LOCAL_MEM_FENCE);
          if (v0) {
              v1 = 1;
              if (n > 1) v0++;
          }
          shared[0] += v0 ? 1 : 11;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 2, data: [11, 10] }
      - { buffer: int, count: 1, data: [78], expect: [79] }
      - { type: int, value: [2] }

  - name: table_entry_tested
    source: |
      constant uint table[4] = { 12u, 63u, 11u, 12u };
      kernel void reduced(global uint *sums) {
          size_t id = get_global_id(0);
          local short board[2];
          uint me = 1UL, v = 16u;
          board[get_local_id(0)] = 1;
          v = table[(3 * id) & 3] & 2 ? board[me] : v;
          sums[id] = v;
      }
    global: [2]
    local: [2]
    args:
      - { buffer: uint, count: 2, data: [20, 89], expect: { type: uint, at: 1, count: 1, values: [16] } }

  - name: vector_of_three_as_an_argument
    source: |
      #ifndef __clang__
      #define noinline
      #endif
      __attribute__((noinline)) char helper(char3 arg) {
          return arg.x;
      }
      kernel void reduced(global uint *data) {
          uint id = get_global_id(0), v = id, t = 3u;
          t = helper((char3)((char)1, (char)1, as_char((uchar)v)));
          v = t;
          data[id] = v;
      }
    global: [16]
    local: [16]
    args:
      - { buffer: uint, count: 32, data: [4210807606, 956939670, 23, 1, 3901663626, 27, 14, 1066493240, 79, 1618974172, 4187116137, 65535, 4294967295, 1474475546, 2617290685, 2813618844, 3826420768, 807562473, 1276871871, 1009544372, 64, 30, 2989347385, 4, 58, 19, 2147483648, 1, 10, 563420220, 103, 3623076471], expect: { type: uint, at: 2, count: 1, values: [1] } }

  - name: sums_of_a_nest_before_a_break
    source: |
      kernel void reduced(global int *data, int n) {
          int me = get_local_id(0);
          uint id = me, v0 = id, v1 = 0xc0985c32u;
          int v2 = 1;
          local uint board[1];
          board[0] = 1;
          for (uint i0 = 0; i0 < 7; i0++) {
              for (int i1 = (uint)n % 6; i1 >= 0; i1--) {
                  v2++;
                  v1 %= 63;
              }
          }
          for (int i2 = 0; i2 != (3u & 7); i2++) {
              board[0] ^= 1;
              v2--;
              v0 += v1;
              if (me && v0 > 1u) break;
          }
          data[1] = v2;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: int, count: 3, data: [32768, 66, 104], expect: { type: int, at: 1, count: 1, values: [5] } }
      - { type: int, value: [6] }

  - name: untaken_spin_after_a_barrier_in_a_function
    needs: [a CPU]
    source: |
      #ifndef __clang__
      #define noinline
      #endif
      __attribute__((noinline)) void helper(uint *p0, global uint *p1, global uint *p2) {
          size_t me = get_local_id(0);
          p2[me] = p1[1];
          barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
          p1[me] = 1u;
          if (*p0 == 21800) {
              for (;;) {}
          }
      }
      kernel void reduced(global uint *shared0, global uint *shared1) {
          uint v = 1u;
          helper(&v, shared0, shared1);
      }
    global: [8]
    local: [8]
    args:
      - { buffer: uint, count: 8, data: [22, 23, 7, 39, 3, 9, 20, 14] }
      - { buffer: uint, count: 8, data: [10, 12, 15, 2, 62, 11, 22, 20], expect: { type: uint, at: 2, count: 1, values: [23] } }

  - name: three_longs_updated_in_place
    source: |
      kernel void update(global long3 *shared) {
          size_t id = get_global_id(0);
          shared[id] |= (long3)(1L);
          for (uchar i = 0; i < (uint)shared[id].x % 5; i++) {}
      }
    global: 2
    local: 2
    args: [{ buffer: long3, data: [2, 4, 6, 8, 10, 12], expect: [3, 5, 7, 9, 11, 13] }]

  - name: negation_added_to_a_local_struct
    source: |
      typedef struct { uchar m0; float4 m1; } Record;
      kernel void reduced(void) {
          uint me = get_local_id(0);
          float x = 0.0f;
          local Record board[1];
          board[0].m1 = (float4)(1.0f);
          x = fma((float)me, -(float)me, 1.0f);
          barrier(CLK_LOCAL_MEM_FENCE);
          board[0].m1 += x;
      }
    global: [1]
    local: [1]

  - name: odd_counts_under_a_guard
    source: |
      kernel void reduced(global uint *data, global long *shared0, global long *shared1) {
          size_t id = get_global_id(0);
          char v0 = id;
          uint v1 = 30u, v2 = 0u, t = 1u;
          if (data[id]) {
              for (char i0 = 0; i0 <= 5; i0++) {
                  if (get_local_id(0) && (--v0 & 1)) t += 5L;
              }
          } else {
              for (char i1 = (uint)v0 % 3 + 1; i1 != 0; i1--) v1 <<= 3;
              v2 = 1;
          }
          shared0[id] = v1;
          shared1[id] = v2;
          shared0[id] += t;
      }
    global: [8]
    local: [8]
    args:
      - { buffer: uint, count: 24, data: [17, 90, 0, 24, 16, 95, 81, 89, 14, 16, 23, 13, 23, 13, 3, 118, 21, 3, 18, 8, 68, 52, 10, 5] }
      - { buffer: long, count: 8, data: [20, 11, 14, -21, -16, 49, 106, 10] }
      - { buffer: long, count: 8, data: [23, 17, 3, 5, 21, 17, 115, -23], expect: { type: long, at: 2, count: 1, values: [1] } }

  - name: bound_changed_in_a_divergent_loop
    source: |
      kernel void reduced(global uint *data) {
          size_t id = get_global_id(0), me = get_local_id(0);
          int arg = 0;
          uint v = 7u;
          arg = hadd((short)1, (short)1);
          for (uint i0 = 0; i0 < (uint)arg % 7; i0++) {
              for (uint i1 = 0; i1 < me; i1++) {
                  arg >>= 3;
                  v = 3;
              }
              arg ^= 1u;
          }
          data[id] = arg + v;
      }
    global: [8]
    local: [8]
    args:
      - { buffer: uint, count: 24, data: [14, 9, 3, 7, 18, 9, 14, 4, 3, 91, 21, 21, 13, 21, 6, 20, 4, 18, 17, 102, 13, 98, 17, 0], expect: { type: uint, at: 1, count: 1, values: [4] } }

  - name: increment_after_a_barrier_loop_in_a_call
    needs: [OpenCL 1.2]
    source: |
      static uint helper(uint count, int arg, local uint *p0, global int *p1) {
          int me = get_local_id(0);
          uint v = 50u;
          barrier(CLK_LOCAL_MEM_FENCE);
          p1[0] = as_int(p1[0] + *p0);
          for (uint i = 0; i < (count & 3); i++) {
              v += p0[get_local_size(0) - 1 - me];
              barrier(CLK_LOCAL_MEM_FENCE);
          }
          if (++arg & 1) v += 1u;
          else v = (arg + 1u) * (arg - 0x6431e0b9u);
          return arg + v;
      }
      kernel void reduced(global int *shared, uint count) {
          uint id = get_global_id(0), v = id + 1;
          local uint board[1];
          uint t = 7u;
          board[0] = v;
          t = helper(count, id, board, shared);
          v ^= t;
          v = v * 31;
          helper(1u, 1, board, shared);
      }
    global: [1]
    local: [1]
    args:
      - { buffer: int, count: 1, data: [-822471066], expect: [-822471064] }
      - { type: uint, value: [1] }

  - name: pointer_moved_in_a_guarded_loop
    needs: [OpenCL C 3.0, the generic address space]
    options: -cl-std=CL3.0
    source: |
      kernel void reduced(global uint *data) {
          int me = get_local_id(0);
          uint id = get_global_id(0);
          int v0 = 1, v1 = 8;
          uint a[4] = { 85u, 20u, 15u, 18u };
          int *p = &v1;
          if (!!me) {
              for (uint i = get_group_id(0) & 7; i > 0; i >>= 1) {
                  p = &v0;
                  *p = a[id & 3];
              }
              *p += 1u;
          }
          data[id] = v1;
      }
    global: [32]
    local: [16]
    args:
      - { buffer: uint, count: 96, data: [19, 7, 20, 15, 11, 22, 15, 30, 13, 7, 2, 104, 60, 0, 16, 67, 54, 36, 13, 13, 52, 23, 6, 20, 0, 1, 11, 13, 0, 28, 79, 16, 72, 17, 4, 5, 21, 27, 37, 1, 9, 17, 11, 2, 5, 8, 3, 22, 71, 8, 3, 11, 8, 1, 51, 23, 22, 5, 73, 1, 11, 17, 14, 1, 19, 10, 6, 22, 24, 21, 99, 18, 0, 11, 23, 11, 21, 11, 67, 15, 5, 16, 12, 8, 7, 10, 76, 3, 20, 9, 3, 4, 56, 24, 15, 1], expect: { type: uint, at: 17, count: 1, values: [8] } }

  - name: counter_kept_beside_an_array
    needs: [64-bit integers]
    source: |
      kernel void reduced(global uint *data0, global uint *data1, global uint *cells) {
          size_t id = 0UL;
          uint v = 1u, a[8] = { 8u, 5u, 7u, 20u, 1u, 20u, 19u, 13u };
          global uint *p = &cells[4 * id];
          for (int i0 = 0; i0 < data0[0] % 5; i0++) {
              for (ulong i1 = 0; i1 < 3; i1++) p += 1;
              p += -3;
              v = i0;
              a[i0] |= 1u;
          }
          data1[1] = v;
      }
    global: [1]
    local: [1]
    args:
      - { buffer: uint, count: 1, data: [64] }
      - { buffer: uint, count: 2, data: [25, 0], expect: { type: uint, at: 1, count: 1, values: [3] } }
      - { buffer: uint, count: 4, data: [9, 31, 12, 19] }

  - name: atomic_maximum_of_a_complement
    source: |
      kernel void maximum(global uint *data0, global uint *data1) {
          int id = get_global_id(0);
          uint v = data0[id];
          local uint board[1];
          board[0] = 1u;
          barrier(CLK_LOCAL_MEM_FENCE);
          atomic_max(board, ~v);
          data1[1] = board[0];
      }
    global: 1
    local: 1
    args: [{ buffer: uint, data: [3317086680] }, { buffer: uint, data: [0, 0], expect: [0, 977880615] }]

  - name: branch_after_a_barrier_in_a_nest
    source: |
      kernel void reduced(global long *shared) {
          size_t me = get_local_id(0);
          int id = me;
          uchar v0 = id;
          long v1 = id;
          for (long i0 = 1u; i0 >= 0; i0--) {
              for (uchar i1 = 0; i1 < (i0 & 7); i1++) {
                  barrier(CLK_LOCAL_MEM_FENCE);
                  v0 |= 1L;
                  if (me) v1 |= (v1 & v0) >> 2;
                  else v0++;
              }
              if (!v0) shared[1] = 1L;
          }
      }
    global: [2]
    local: [2]
    args:
      - { buffer: long, count: 2, data: [-4, 4670679199244112707], expect: { type: long, at: 1, count: 1, values: [4670679199244112707] } }

  # It has no barrier.
  - name: statement_after_a_loop_in_a_group_of_one
    source: |
      kernel void count_groups(global uint *groups, global uint *words, uint count, uint flag) {
          uint sum = 0;
          for (uint at = 0; at < count; at++) {
              if (flag) sum += words[at];
          }
          if (sum) words[0] = 1;
          if (get_local_id(0) == 0) groups[get_group_id(0)]++;
      }
    global: 4
    local: 1
    args:
      - { buffer: uint, count: 4, data: 0, expect: 1 }
      - { buffer: uint, count: 16, data: 0 }
      - { type: uint, value: 16 }
      - { type: uint, value: 0 }

  # Only the first work-item reads the first element, so there is no race.
  - name: load_before_a_store_and_a_barrier
    source: |
      kernel void keep_first(global uint *out) {
          int me = get_local_id(0);
          local int board[2];
          board[me] = 76;
          uint v = me ? 1u : board[0];
          board[me] = 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          out[me] = v;
      }
    global: 2
    local: 2
    args: [{ buffer: uint, count: 2, expect: [76, 1] }]

  # The index steps by five until it wraps, which a vectoriser must not overlook. AES shifts its rows this way.
  - name: stride_that_wraps
    source: |
      kernel void shift_rows(global uchar *out, global const uchar *in) {
          for (int i = 0; i < 16; i++) out[i] = in[5 * i % 16];
      }
    global: 1
    args:
      - { buffer: uchar, count: 16, expect: [0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11] }
      - { buffer: uchar, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] }

  # The first call's amount differs among the work-items, and the second's does not.
  - name: function_with_barriers_called_twice
    source: |
      static inline void toggle(int amount, local uint words[], global int counts[]) {
          uint me = get_local_id(0);
          atomic_xor(counts, 1);
          atomic_xor(&counts[(uint)get_local_size(0) - 1], 1);
          barrier(CLK_LOCAL_MEM_FENCE);
          atomic_xor(words, (uint)(1 >> amount));
          barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
          counts[me] = as_int(counts[me] + 1u);
          barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
          atomic_xor(&counts[2], as_int(1u ^ amount));
      }
      kernel void toggle_twice(global uint *out, global int *counts) {
          uint me = get_local_id(0), id = get_global_id(0);
          local uint board[4];
          board[me] = 1u;
          toggle(id, board, counts);
          toggle(1u, board, counts);
          out[id] = board[me];
      }
    global: 4
    local: 4
    args:
      - { buffer: uint, count: 4, expect: [0, 1, 1, 1] }
      - { buffer: int, count: 4, data: 0, expect: 2 }

  # On NVIDIA 580 the build takes 2 s with 40 steps, and over 14 s with 50.
  - name: chain_of_narrow_products
    timeout: 30
    source: |
      #define FIVE(code) code code code code code
      kernel void multiply(global uint *out, global const uint *in) {
          uint total = 0;
          for (uint lap = 0; lap < in[2]; lap++) {
              uchar x = convert_uchar(in[0]), y = in[1];
              for (uint round = 0; round < in[3]; round++) {
                  FIVE(FIVE(FIVE({ uchar next = x * y; y = x; x = next; })))
              }
              total += convert_uint(x - 0);
          }
          out[0] = total;
      }
    global: 1
    args: [{ buffer: uint, expect: [42] }, { buffer: uint, data: [3, 5, 2, 1] }]
