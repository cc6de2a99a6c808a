# Latitude: mad may round its product or not, and may trade accuracy for speed; the expected values round each operation.
version: 1
source: |
  float horner(constant float *coefficient, int degree, float x)
  {
      float sum = coefficient[degree];
      for (int k = degree - 1; k >= 0; k--)
          sum = mad(sum, x, coefficient[k]);
      return sum;
  }

  kernel void evaluate(global const float *x, constant float *coefficient, global float *y, int degree)
  {
      int i = get_global_id(0);
      y[i] = horner(coefficient, degree, x[i]);
  }
global: 32
args:
  - { buffer: float, count: 32,
      data: [-0x1.2f0d8cp-2, 0x1.794e38p-1, -0x1.d5e692p-2, -0x1.93794cp-1, -0x1.c83e18p-1, -0x1.d4454ep-1,
      0x1.ea3e5ap-1, -0x1.0fbe06p-2, 0x1.bbf274p-1, -0x1.a3d53ap-1, 0x1.1f9cc4p-1, 0x1.67ce1ap-2,
      0x1.945698p-3, 0x1.8020c2p-1, 0x1.fe20e4p-1, 0x1.e8d3eap-4, -0x1.601a02p-1, 0x1.8118c6p-1,
      -0x1.01dbecp-2, 0x1.a118a8p-1, -0x1.e972acp-2, 0x1.4a1734p-2, -0x1.ac377p-1, 0x1.c95a9ep-1,
      0x1.9927a8p-2, 0x1.0fcd22p-1, -0x1.cb65d8p-11, -0x1.a148dcp-1, -0x1.1afbcep-2, 0x1.19b094p-2,
      -0x1.1c858cp-1, 0x1.d715bap-2] }
  - { buffer: float, count: 6, data: [0x1.3fa06ap-1, -0x1.e03084p+0, -0x1.c3832cp+0, 0x1.36574ep+0, 0x1.b74d5p+0, 0x1.dcebecp-1] }
  - { buffer: float, count: 32,
      expect: [0x1.0129dp+0, -0x1.0b57e6p-1, 0x1.0dba0cp+0, 0x1.95ceeap-1, 0x1.31337ep-1, 0x1.15556ap-1, 0x1.dec3cap-2,
      0x1.f705a2p-1, -0x1.c8216p-4, 0x1.7a2774p-1, -0x1.18a08ap-1, -0x1.59c32p-3, 0x1.944b98p-3,
      -0x1.feb07cp-2, 0x1.9e51eap-1, 0x1.82ca94p-2, 0x1.da4c9p-1, -0x1.faf864p-2, 0x1.f15798p-1,
      -0x1.50cbbcp-2, 0x1.0d4542p+0, -0x1.9ed34p-4, 0x1.6acb6p-1, 0x1.c7d34p-6, -0x1.1adcf4p-2,
      -0x1.05f1eep-1, 0x1.4077aap-1, 0x1.7ea928p-1, 0x1.fb521cp-1, 0x1.739e8p-7, 0x1.0739cep+0, -0x1.9762acp-2] }
  - { type: int, value: 5 }
