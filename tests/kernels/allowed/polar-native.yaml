# Latitude: the accuracy of native_cos and native_sin is implementation-defined; the expected values are correctly rounded.
version: 1
source: |
  float2 direction(float angle)
  {
      return (float2)(native_cos(angle), native_sin(angle));
  }

  kernel void to_cartesian(global const float *angle, global float *xy, float radius)
  {
      int i = get_global_id(0);
      vstore2(radius * direction(angle[i]), i, xy);
  }
global: 32
args:
  - { buffer: float, count: 32,
      data: [0x1.3637d4p+0, 0x1.0eec2ep+0, 0x1.344ea8p+1, 0x1.451ecap+0, 0x1.6f89f6p+1, 0x1.6dc34cp-4, 0x1.35e3f2p-1,
      0x1.5b259p-1, 0x1.1579f6p-1, 0x1.e7679cp+0, 0x1.2b9418p+1, 0x1.13fa98p+0, 0x1.a477ap+0, 0x1.08b228p-3,
      0x1.9fef8ap+0, 0x1.227d42p-4, 0x1.15326ep+1, 0x1.4e517ap+1, 0x1.311bfep+1, 0x1.59c624p+1, 0x1.840654p-1,
      0x1.18da38p+1, 0x1.c966f2p-1, 0x1.c601fp+0, 0x1.5a04bcp+1, 0x1.ce4298p+0, 0x1.2fbd3cp+1, 0x1.0c7fbcp-3,
      0x1.44ba28p+1, 0x1.ad42a2p+0, 0x1.855f48p+0, 0x1.6be192p+1] }
  - { buffer: float, count: 64,
      expect: [0x1.67c6e6p-1, 0x1.df5ba8p+0, 0x1.f62172p-1, 0x1.be37bap+0, -0x1.7c85e6p+0, 0x1.568eeep+0,
      0x1.2f63fep-1, 0x1.e90306p+0, -0x1.ed6c9p+0, 0x1.11534ap-1, 0x1.fdf5c2p+0, 0x1.6d46e8p-3, 0x1.a50cp+0,
      0x1.23503ep+0, 0x1.8ec0ecp+0, 0x1.41274cp+0, 0x1.b6a23cp+0, 0x1.08177ep+0, -0x1.4ed95ap-1, 0x1.e3da3p+0,
      -0x1.644be6p+0, 0x1.6fb0f2p+0, 0x1.e4683cp-1, 0x1.c316d2p+0, -0x1.253e64p-3, 0x1.feafaap+0,
      0x1.fbbac6p+0, 0x1.07f5a8p-2, -0x1.b9c3b6p-4, 0x1.ff4148p+0, 0x1.feb684p+0, 0x1.223efp-3,
      -0x1.1ee5dap+0, 0x1.a81164p+0, -0x1.b9d3a8p+0, 0x1.02b6dep+0, -0x1.73d8cap+0, 0x1.5ff51p+0,
      -0x1.cf2e94p+0, 0x1.b460d4p-1, 0x1.73dea8p+0, 0x1.5feedep+0, -0x1.2ae3c8p+0, 0x1.9fb3f2p+0,
      0x1.40eb3ep+0, 0x1.8ef142p+0, -0x1.9c3be6p-2, 0x1.f58548p+0, -0x1.cf990ep+0, 0x1.b29b9ep-1,
      -0x1.dcad86p-2, 0x1.f1f03ap+0, -0x1.700ee2p+0, 0x1.63eadap+0, 0x1.fb9b2ep+0, 0x1.0bbbp-2,
      -0x1.a53838p+0, 0x1.23104cp+0, -0x1.b15ec2p-3, 0x1.fd204ep+0, 0x1.97e278p-4, 0x1.ff5d6ep+0,
      -0x1.e9515cp+0, 0x1.2d6914p-1] }
  - { type: float, value: 2 }
