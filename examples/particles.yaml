# yaml-language-server: $schema=../docs/own-tests.schema.json
# A kernel that takes a struct, and an array of structs. clproof works out the padding.
version: 1
source: |
  typedef struct { uchar steps; float3 gravity; float seconds; } World;
  typedef struct { float3 place; float3 speed; ushort age; } Particle;

  kernel void advance(World world, global Particle *particles) {
      global Particle *it = particles + get_global_id(0);
      for (uchar step = 0; step < world.steps; step++) {
          it->speed += world.seconds * world.gravity;
          it->place += world.seconds * it->speed;
          it->age++;
      }
  }
global: 2
args:
  - struct:
      - { type: uchar, value: 2 }
      - { type: float3, value: [0, 0, -8] }
      - { type: float, value: 0.5 }
  # Each member lists its values in all the structs.
  - buffer:
      struct:
        - { name: place, type: float3, data: [[0, 0, 10], [1, 1, 0]], expect: [[1, 0, 4], [1, 3, 2]] }
        - { name: speed, type: float3, data: [[1, 0, 0], [0, 2, 8]], expect: [[1, 0, -8], [0, 2, 0]] }
        - { name: age, type: ushort, data: [0, 100], expect: [2, 102] }
