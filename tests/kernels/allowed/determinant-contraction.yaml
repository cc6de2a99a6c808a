# Latitude: a product and a sum may be contracted into an fma; the expected values round each operation.
version: 1
source: |
  float determinant(float a, float b, float c, float d)
  {
      return a * d - b * c;
  }

  kernel void determinants(global const float *a, global const float *b, global const float *c,
                           global const float *d, global float *out)
  {
      int i = get_global_id(0);
      out[i] = determinant(a[i], b[i], c[i], d[i]);
  }
global: 32
args:
  - { buffer: float, count: 32,
      data: [0x1.fe9ebp+0, 0x1.92c278p+0, 0x1.77eabcp+0, 0x1.354298p+0, 0x1.ba3ebcp+0, 0x1.04f5d8p+0, 0x1.b6e4e2p+0,
      0x1.650618p+0, 0x1.2b3f72p+0, 0x1.0829fep+0, 0x1.3393c2p+0, 0x1.88a3fcp+0, 0x1.c60868p+0, 0x1.553aaep+0,
      0x1.2e28d6p+0, 0x1.8286dap+0, 0x1.9b30fep+0, 0x1.e00f42p+0, 0x1.973eap+0, 0x1.45346ap+0, 0x1.ab9c42p+0,
      0x1.e7f5dp+0, 0x1.42fceap+0, 0x1.59ca76p+0, 0x1.3a11cp+0, 0x1.162f0ap+0, 0x1.a6dc7cp+0, 0x1.04ed9p+0,
      0x1.3bc3f6p+0, 0x1.a48922p+0, 0x1.1ea4dcp+0, 0x1.febd1ep+0] }
  - { buffer: float, count: 32,
      data: [0x1.d3e51ap+0, 0x1.22ee12p+0, 0x1.1df54p+0, 0x1.c4fe2ap+0, 0x1.8534bp+0, 0x1.95bd24p+0, 0x1.84daa2p+0,
      0x1.28134ep+0, 0x1.c797b6p+0, 0x1.fe6c88p+0, 0x1.d5fe5p+0, 0x1.75af92p+0, 0x1.24c6bp+0, 0x1.f71e48p+0,
      0x1.acea3p+0, 0x1.e9d498p+0, 0x1.af1706p+0, 0x1.c398cep+0, 0x1.a1e15cp+0, 0x1.50f18ep+0, 0x1.e59908p+0,
      0x1.6e160cp+0, 0x1.4545d4p+0, 0x1.6c7094p+0, 0x1.26841ap+0, 0x1.1d99fcp+0, 0x1.e5caacp+0, 0x1.afc736p+0,
      0x1.8f9dd8p+0, 0x1.92cb9ep+0, 0x1.0c5f32p+0, 0x1.a93552p+0] }
  - { buffer: float, count: 32,
      data: [0x1.7de0f6p+0, 0x1.cc77dp+0, 0x1.2ec722p+0, 0x1.c509a8p+0, 0x1.f0d8a8p+0, 0x1.035dcep+0, 0x1.cfd19ep+0,
      0x1.8c109cp+0, 0x1.0d545ep+0, 0x1.cc426ap+0, 0x1.b90b06p+0, 0x1.5fe09cp+0, 0x1.ba8dd6p+0, 0x1.ab82cap+0,
      0x1.835206p+0, 0x1.0824eap+0, 0x1.58474p+0, 0x1.e8e382p+0, 0x1.03698ap+0, 0x1.961dcap+0, 0x1.4cd00ep+0,
      0x1.9d9acap+0, 0x1.d53356p+0, 0x1.81b05ap+0, 0x1.450c14p+0, 0x1.989b3ep+0, 0x1.3f3458p+0, 0x1.60770ep+0,
      0x1.ec21aap+0, 0x1.55f06ap+0, 0x1.692136p+0, 0x1.3c472cp+0] }
  - { buffer: float, count: 32,
      data: [0x1.d4214ap+0, 0x1.ceb15p+0, 0x1.004f4ep+0, 0x1.8c2484p+0, 0x1.ce151ep+0, 0x1.7c0daap+0, 0x1.b59fbep+0,
      0x1.3fd2dp+0, 0x1.b817cep+0, 0x1.ad6ddap+0, 0x1.5337c4p+0, 0x1.adf3c6p+0, 0x1.24d044p+0, 0x1.4086acp+0,
      0x1.3ac2bp+0, 0x1.fa620cp+0, 0x1.c7ff7p+0, 0x1.c5b3bp+0, 0x1.7903a8p+0, 0x1.139d58p+0, 0x1.0fb374p+0,
      0x1.747042p+0, 0x1.ef534ap+0, 0x1.66ea9ep+0, 0x1.dacff2p+0, 0x1.6557c8p+0, 0x1.babbdap+0, 0x1.f852ep+0,
      0x1.3226e6p+0, 0x1.550becp+0, 0x1.1ef3bcp+0, 0x1.185b12p+0] }
  - { buffer: float, count: 32,
      expect: [0x1.d78acp-1, 0x1.994bf8p-1, 0x1.314b7p-3, -0x1.4317b8p+0, 0x1.5711ep-3, -0x1.7a82ep-4, 0x1.6e062p-3,
      -0x1.810f4p-5, 0x1.19028p-3, -0x1.da8fb6p+0, -0x1.9227aap+0, 0x1.239a3p-1, 0x1.a636cp-5, -0x1.9cf3bp+0,
      -0x1.156b92p+0, 0x1.0328b6p+0, 0x1.315eep-1, -0x1.74158p-5, 0x1.609b8cp-1, -0x1.70ce3cp-1,
      -0x1.62ede4p-1, 0x1.d9c1p-2, 0x1.cc5f4p-4, -0x1.010948p-2, 0x1.a120c4p-1, -0x1.0e2e8p-2, 0x1.f6506p-2,
      -0x1.41ca3p-2, -0x1.8697b2p+0, 0x1.63acp-4, -0x1.ca3fcp-3, 0x1.1004p-3] }
