# The helper sets the damping of a private struct only on a hit, and the kernel reads it for every particle.
version: 1
source: |
  typedef struct { float height, speed; int bounces; } Particle;
  typedef struct { int hit; float damping; } Contact;

  void touch_floor(float height, Contact *c)
  {
      c->hit = height < 0.0f;
      if (c->hit)
          c->damping = -0.5f;
  }

  kernel void advance(global Particle *particles, float dt)
  {
      int i = get_global_id(0);
      Particle p = particles[i];
      p.height += p.speed * dt;

      Contact c;
      touch_floor(p.height, &c);
      p.speed *= c.damping; /* MISTAKE */
      p.bounces += c.hit;
      p.height = fabs(p.height);
      particles[i] = p;
  }
global: 64
local: 16
args:
  - count: 64
    buffer:
      struct:
        - { name: height, type: float, data: { repeat: [0.25, 3, 1.5, 0.125, 8] } }
        - { name: speed, type: float, data: { repeat: [-4, 1, -2] } }
        - { name: bounces, type: int, data: 0 }
  - { type: float, value: 0.25 }
