# Latitude: under -cl-denorms-are-zero a driver may flush subnormal results to zero or keep them; the expected values keep them.
version: 1
source: |
  kernel void decay(global const float *level, global float *out, float factor, int steps)
  {
      int i = get_global_id(0);
      float x = level[i];

      for (int s = 0; s < steps; s++)
          x *= factor;

      out[i] = x;
  }
options: -cl-denorms-are-zero
global: 32
args:
  - { buffer: float, count: 32,
      data: [0x1.1cp-118, 0x1.2p-117, 0x1.8p-122, 0x1.44p-118, 0x1.4p-122, 0x1.1p-120, 0x1.ep-118, 0x1p-124,
      0x1.08p-119, 0x1.4p-117, 0x1.6ap-117, 0x1.d8p-118, 0x1.3p-119, 0x1.ap-118, 0x1.4p-121, 0x1.68p-118,
      0x1.38p-118, 0x1.1ep-117, 0x1.76p-117, 0x1.6p-120, 0x1.bcp-118, 0x1.86p-117, 0x1.1ap-117, 0x1.8cp-117,
      0x1.56p-117, 0x1.9p-119, 0x1.18p-118, 0x1.ap-120, 0x1.ep-119, 0x1.18p-119, 0x1.4p-120, 0x1.3p-118] }
  - { buffer: float, count: 32,
      expect: [0x1.1cp-126, 0x1.2p-125, 0x1.8p-130, 0x1.44p-126, 0x1.4p-130, 0x1.1p-128, 0x1.ep-126, 0x1p-132,
      0x1.08p-127, 0x1.4p-125, 0x1.6ap-125, 0x1.d8p-126, 0x1.3p-127, 0x1.ap-126, 0x1.4p-129, 0x1.68p-126,
      0x1.38p-126, 0x1.1ep-125, 0x1.76p-125, 0x1.6p-128, 0x1.bcp-126, 0x1.86p-125, 0x1.1ap-125, 0x1.8cp-125,
      0x1.56p-125, 0x1.9p-127, 0x1.18p-126, 0x1.ap-128, 0x1.ep-127, 0x1.18p-127, 0x1.4p-128, 0x1.3p-126] }
  - { type: float, value: 0.5 }
  - { type: int, value: 8 }
