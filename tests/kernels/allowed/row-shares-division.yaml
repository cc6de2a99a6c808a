# Latitude: single-precision division may be off by 2.5 ULP; the expected quotients are correctly rounded.
version: 1
source: |
  kernel void row_shares(global const int *counts, global float *share, int columns)
  {
      int first = get_global_id(0) * columns;
      int total = 0;
      for (int c = 0; c < columns; c++)
          total += counts[first + c];

      for (int c = 0; c < columns; c++)
          share[first + c] = (float)counts[first + c] / (float)total;
  }
global: 16
args:
  - { buffer: int, count: 128,
      data: [718, 169, 458, 260, 961, 959, 74, 637, 210, 499, 204, 777, 703, 972, 803, 562, 656, 704, 30, 798, 118,
      57, 833, 397, 370, 731, 915, 691, 629, 882, 435, 122, 626, 113, 482, 716, 499, 668, 730, 832, 37, 649,
      272, 499, 138, 596, 457, 892, 486, 275, 931, 115, 622, 227, 88, 124, 906, 183, 481, 387, 272, 105, 454,
      667, 34, 239, 47, 647, 311, 514, 498, 852, 183, 891, 673, 88, 886, 249, 522, 381, 356, 788, 915, 413,
      665, 844, 375, 819, 505, 212, 107, 357, 432, 911, 595, 845, 616, 846, 222, 289, 567, 736, 797, 162, 4,
      626, 925, 415, 960, 129, 161, 369, 704, 851, 272, 958, 668, 521, 481, 362, 442, 40, 672, 137, 68, 880,
      84, 226] }
  - { buffer: float, count: 128,
      expect: [0x1.5b2292p-3, 0x1.46d43ep-5, 0x1.badcf2p-4, 0x1.f6d06p-5, 0x1.d09e94p-3, 0x1.cfa70ap-3, 0x1.1e379ap-6,
      0x1.33f93cp-3, 0x1.6bb43ap-5, 0x1.b01d72p-4, 0x1.614ffep-5, 0x1.506d1cp-3, 0x1.3062b8p-3, 0x1.a4db86p-3,
      0x1.5baf08p-3, 0x1.e6abaep-4, 0x1.75eb0ep-3, 0x1.91472ep-3, 0x1.119942p-7, 0x1.c6db98p-3, 0x1.0d09e8p-5,
      0x1.03eb32p-6, 0x1.dacec4p-3, 0x1.c493eap-4, 0x1.3d62eap-4, 0x1.3986bap-3, 0x1.8871a8p-3, 0x1.285ecap-3,
      0x1.0dc748p-3, 0x1.7a4a4ep-3, 0x1.7524bap-4, 0x1.a29b5ep-6, 0x1.12c38ap-3, 0x1.8cc896p-6, 0x1.a71e66p-4,
      0x1.3a444p-3, 0x1.b60acp-4, 0x1.2532cep-3, 0x1.406958p-3, 0x1.6d2e6ap-3, 0x1.567d8ap-7, 0x1.777778p-3,
      0x1.3ab88ep-4, 0x1.20afep-3, 0x1.3f5962p-5, 0x1.58cdf6p-3, 0x1.086382p-3, 0x1.02065ep-2, 0x1.5b0bc8p-3,
      0x1.88bf6p-4, 0x1.4c6842p-2, 0x1.487ad2p-5, 0x1.bc296ap-3, 0x1.4431fcp-4, 0x1.f6b786p-6, 0x1.622fd8p-5,
      0x1.0c85acp-2, 0x1.b1e74p-5, 0x1.1d1e9ap-3, 0x1.cacca6p-4, 0x1.4276b4p-4, 0x1.f1ebfep-6, 0x1.0d1d6ap-3,
      0x1.8b5fa8p-3, 0x1.62963ep-7, 0x1.379132p-4, 0x1.ea2a0ap-7, 0x1.a5b948p-3, 0x1.956daap-4, 0x1.4f085p-3,
      0x1.449a7ap-3, 0x1.15ac3ep-2, 0x1.8312d6p-5, 0x1.d726aap-3, 0x1.63e002p-3, 0x1.74447ap-6, 0x1.d481d2p-3,
      0x1.075642p-4, 0x1.140724p-3, 0x1.92effp-4, 0x1.19c5ecp-4, 0x1.37d99cp-3, 0x1.6a1c32p-3, 0x1.46e374p-4,
      0x1.072c46p-3, 0x1.4e0312p-3, 0x1.28cfc4p-4, 0x1.441e46p-3, 0x1.04e87ep-3, 0x1.b61e7cp-5, 0x1.ba4094p-6,
      0x1.70e354p-4, 0x1.be62aep-4, 0x1.d6ab02p-3, 0x1.33681ap-3, 0x1.b491b2p-3, 0x1.29e412p-3, 0x1.991dcep-3,
      0x1.ad6d5ap-5, 0x1.1783b8p-4, 0x1.1231eep-3, 0x1.63ebeep-3, 0x1.816ba8p-3, 0x1.395da2p-5,
      0x1.2429f2p-10, 0x1.653748p-3, 0x1.07eae2p-2, 0x1.d99ffep-4, 0x1.11e752p-2, 0x1.267244p-5,
      0x1.6f7cc2p-5, 0x1.a52074p-4, 0x1.2b5032p-3, 0x1.69cfdap-3, 0x1.ce9336p-5, 0x1.974ddcp-3, 0x1.1c01eap-3,
      0x1.bb0484p-4, 0x1.990138p-4, 0x1.33d106p-4, 0x1.63203ep-3, 0x1.011adp-6, 0x1.0df5c2p-2, 0x1.b84ab8p-5,
      0x1.b513fcp-6, 0x1.6184dep-2, 0x1.0df5c2p-5, 0x1.6b2914p-4] }
  - { type: int, value: 8 }
