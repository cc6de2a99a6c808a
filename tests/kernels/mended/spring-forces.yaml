# Sums fixed-point spring forces on the particles.
version: 1
source: |
  typedef struct {
      int a, b;
      int rest;
  } Spring;

  void push(global int *force, int particle, int amount)
  {
      atomic_add(&force[particle], amount);
  }

  kernel void pull(global const Spring *springs, global const int *position, global int *force)
  {
      Spring s = springs[get_global_id(0)];
      int stretch = position[s.b] - position[s.a] - s.rest;
      push(force, s.a, stretch);
      push(force, s.b, -stretch);
  }
global: 64
local: 16
args:
  - count: 64
    buffer:
      struct:
        - { name: a, type: int, data: { range: { start: 0, step: 1 } } }
        - { name: b, type: int, data: { range: { start: 16, step: 1 } } }
        - { name: rest, type: int, data: { repeat: [100, 120, 90] } }
  - { buffer: int, count: 80, data: { random: { min: 0, max: 1000, seed: 37 } } }
  - { buffer: int, count: 80, data: 0 }
