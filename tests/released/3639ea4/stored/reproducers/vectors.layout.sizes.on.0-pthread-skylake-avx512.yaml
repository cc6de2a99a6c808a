# vectors::layout::sizes failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# no options, vec_step(int3), the value: expected 0x4, got 0x3 (1 of 1 values wrong)
# Rule: OpenCL C, Sizeof Operator, and Miscellaneous Vector Functions: vec_step
# Run it with: clproof test --from vectors.layout.sizes.on.0-pthread-skylake-avx512.yaml
version: 1
kernel: "layout"
global: [1]
local: [1]
args:
  - buffer: bytes
    count: 1200
    expect: { type: uint, at: 133, count: 1, values: [4] }
source: |2
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  #ifdef cl_khr_fp64
  #pragma OPENCL EXTENSION cl_khr_fp64 : enable
  #endif
  #ifdef cl_khr_global_int32_base_atomics
  #pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
  #endif
  #ifdef cl_khr_global_int32_extended_atomics
  #pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
  #endif
  #ifdef cl_khr_local_int32_base_atomics
  #pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
  #endif
  #ifdef cl_khr_local_int32_extended_atomics
  #pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
  #endif
  #ifdef cl_khr_int64_base_atomics
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  #endif
  #ifdef cl_khr_int64_extended_atomics
  #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
  #endif
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif

  #define GROUP_ITEMS (get_local_size(0) * get_local_size(1) * get_local_size(2))
  #define LOCAL_INDEX ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
  #define GROUP_INDEX ((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0))

  // A size_t from two words, low one first, since a device need not have long.
  #define WIDE(words, index) ((size_t)(words)[2 * (index) + 1] << 16 << 16 | (words)[2 * (index)])

  #define PASTE(a, b) a##b
  #define VECTOR(type, width) PASTE(type, width)

  #define PARTS \
      PART(0, , sizeof(char)) \
      PART(1, char x1[3], sizeof x1) \
      PART(2, , (global uchar *)((global char *)out + 1) - (global uchar *)out) \
      PART(3, , vec_step(char)) \
      PART(4, char x4, vec_step(x4)) \
      PART(5, , sizeof(char2)) \
      PART(6, char2 x6[3], sizeof x6) \
      PART(7, , (global uchar *)((global char2 *)out + 1) - (global uchar *)out) \
      PART(8, , vec_step(char2)) \
      PART(9, char2 x9, vec_step(x9)) \
      PART(10, , sizeof(char3)) \
      PART(11, char3 x11[3], sizeof x11) \
      PART(12, , (global uchar *)((global char3 *)out + 1) - (global uchar *)out) \
      PART(13, , vec_step(char3)) \
      PART(14, char3 x14, vec_step(x14)) \
      PART(15, , sizeof(char4)) \
      PART(16, char4 x16[3], sizeof x16) \
      PART(17, , (global uchar *)((global char4 *)out + 1) - (global uchar *)out) \
      PART(18, , vec_step(char4)) \
      PART(19, char4 x19, vec_step(x19)) \
      PART(20, , sizeof(char8)) \
      PART(21, char8 x21[3], sizeof x21) \
      PART(22, , (global uchar *)((global char8 *)out + 1) - (global uchar *)out) \
      PART(23, , vec_step(char8)) \
      PART(24, char8 x24, vec_step(x24)) \
      PART(25, , sizeof(char16)) \
      PART(26, char16 x26[3], sizeof x26) \
      PART(27, , (global uchar *)((global char16 *)out + 1) - (global uchar *)out) \
      PART(28, , vec_step(char16)) \
      PART(29, char16 x29, vec_step(x29)) \
      PART(30, , sizeof(uchar)) \
      PART(31, uchar x31[3], sizeof x31) \
      PART(32, , (global uchar *)((global uchar *)out + 1) - (global uchar *)out) \
      PART(33, , vec_step(uchar)) \
      PART(34, uchar x34, vec_step(x34)) \
      PART(35, , sizeof(uchar2)) \
      PART(36, uchar2 x36[3], sizeof x36) \
      PART(37, , (global uchar *)((global uchar2 *)out + 1) - (global uchar *)out) \
      PART(38, , vec_step(uchar2)) \
      PART(39, uchar2 x39, vec_step(x39)) \
      PART(40, , sizeof(uchar3)) \
      PART(41, uchar3 x41[3], sizeof x41) \
      PART(42, , (global uchar *)((global uchar3 *)out + 1) - (global uchar *)out) \
      PART(43, , vec_step(uchar3)) \
      PART(44, uchar3 x44, vec_step(x44)) \
      PART(45, , sizeof(uchar4)) \
      PART(46, uchar4 x46[3], sizeof x46) \
      PART(47, , (global uchar *)((global uchar4 *)out + 1) - (global uchar *)out) \
      PART(48, , vec_step(uchar4)) \
      PART(49, uchar4 x49, vec_step(x49)) \
      PART(50, , sizeof(uchar8)) \
      PART(51, uchar8 x51[3], sizeof x51) \
      PART(52, , (global uchar *)((global uchar8 *)out + 1) - (global uchar *)out) \
      PART(53, , vec_step(uchar8)) \
      PART(54, uchar8 x54, vec_step(x54)) \
      PART(55, , sizeof(uchar16)) \
      PART(56, uchar16 x56[3], sizeof x56) \
      PART(57, , (global uchar *)((global uchar16 *)out + 1) - (global uchar *)out) \
      PART(58, , vec_step(uchar16)) \
      PART(59, uchar16 x59, vec_step(x59)) \
      PART(60, , sizeof(short)) \
      PART(61, short x61[3], sizeof x61) \
      PART(62, , (global uchar *)((global short *)out + 1) - (global uchar *)out) \
      PART(63, , vec_step(short)) \
      PART(64, short x64, vec_step(x64)) \
      PART(65, , sizeof(short2)) \
      PART(66, short2 x66[3], sizeof x66) \
      PART(67, , (global uchar *)((global short2 *)out + 1) - (global uchar *)out) \
      PART(68, , vec_step(short2)) \
      PART(69, short2 x69, vec_step(x69)) \
      PART(70, , sizeof(short3)) \
      PART(71, short3 x71[3], sizeof x71) \
      PART(72, , (global uchar *)((global short3 *)out + 1) - (global uchar *)out) \
      PART(73, , vec_step(short3)) \
      PART(74, short3 x74, vec_step(x74)) \
      PART(75, , sizeof(short4)) \
      PART(76, short4 x76[3], sizeof x76) \
      PART(77, , (global uchar *)((global short4 *)out + 1) - (global uchar *)out) \
      PART(78, , vec_step(short4)) \
      PART(79, short4 x79, vec_step(x79)) \
      PART(80, , sizeof(short8)) \
      PART(81, short8 x81[3], sizeof x81) \
      PART(82, , (global uchar *)((global short8 *)out + 1) - (global uchar *)out) \
      PART(83, , vec_step(short8)) \
      PART(84, short8 x84, vec_step(x84)) \
      PART(85, , sizeof(short16)) \
      PART(86, short16 x86[3], sizeof x86) \
      PART(87, , (global uchar *)((global short16 *)out + 1) - (global uchar *)out) \
      PART(88, , vec_step(short16)) \
      PART(89, short16 x89, vec_step(x89)) \
      PART(90, , sizeof(ushort)) \
      PART(91, ushort x91[3], sizeof x91) \
      PART(92, , (global uchar *)((global ushort *)out + 1) - (global uchar *)out) \
      PART(93, , vec_step(ushort)) \
      PART(94, ushort x94, vec_step(x94)) \
      PART(95, , sizeof(ushort2)) \
      PART(96, ushort2 x96[3], sizeof x96) \
      PART(97, , (global uchar *)((global ushort2 *)out + 1) - (global uchar *)out) \
      PART(98, , vec_step(ushort2)) \
      PART(99, ushort2 x99, vec_step(x99)) \
      PART(100, , sizeof(ushort3)) \
      PART(101, ushort3 x101[3], sizeof x101) \
      PART(102, , (global uchar *)((global ushort3 *)out + 1) - (global uchar *)out) \
      PART(103, , vec_step(ushort3)) \
      PART(104, ushort3 x104, vec_step(x104)) \
      PART(105, , sizeof(ushort4)) \
      PART(106, ushort4 x106[3], sizeof x106) \
      PART(107, , (global uchar *)((global ushort4 *)out + 1) - (global uchar *)out) \
      PART(108, , vec_step(ushort4)) \
      PART(109, ushort4 x109, vec_step(x109)) \
      PART(110, , sizeof(ushort8)) \
      PART(111, ushort8 x111[3], sizeof x111) \
      PART(112, , (global uchar *)((global ushort8 *)out + 1) - (global uchar *)out) \
      PART(113, , vec_step(ushort8)) \
      PART(114, ushort8 x114, vec_step(x114)) \
      PART(115, , sizeof(ushort16)) \
      PART(116, ushort16 x116[3], sizeof x116) \
      PART(117, , (global uchar *)((global ushort16 *)out + 1) - (global uchar *)out) \
      PART(118, , vec_step(ushort16)) \
      PART(119, ushort16 x119, vec_step(x119)) \
      PART(120, , sizeof(int)) \
      PART(121, int x121[3], sizeof x121) \
      PART(122, , (global uchar *)((global int *)out + 1) - (global uchar *)out) \
      PART(123, , vec_step(int)) \
      PART(124, int x124, vec_step(x124)) \
      PART(125, , sizeof(int2)) \
      PART(126, int2 x126[3], sizeof x126) \
      PART(127, , (global uchar *)((global int2 *)out + 1) - (global uchar *)out) \
      PART(128, , vec_step(int2)) \
      PART(129, int2 x129, vec_step(x129)) \
      PART(130, , sizeof(int3)) \
      PART(131, int3 x131[3], sizeof x131) \
      PART(132, , (global uchar *)((global int3 *)out + 1) - (global uchar *)out) \
      PART(133, , vec_step(int3)) \
      PART(134, int3 x134, vec_step(x134)) \
      PART(135, , sizeof(int4)) \
      PART(136, int4 x136[3], sizeof x136) \
      PART(137, , (global uchar *)((global int4 *)out + 1) - (global uchar *)out) \
      PART(138, , vec_step(int4)) \
      PART(139, int4 x139, vec_step(x139)) \
      PART(140, , sizeof(int8)) \
      PART(141, int8 x141[3], sizeof x141) \
      PART(142, , (global uchar *)((global int8 *)out + 1) - (global uchar *)out) \
      PART(143, , vec_step(int8)) \
      PART(144, int8 x144, vec_step(x144)) \
      PART(145, , sizeof(int16)) \
      PART(146, int16 x146[3], sizeof x146) \
      PART(147, , (global uchar *)((global int16 *)out + 1) - (global uchar *)out) \
      PART(148, , vec_step(int16)) \
      PART(149, int16 x149, vec_step(x149)) \
      PART(150, , sizeof(uint)) \
      PART(151, uint x151[3], sizeof x151) \
      PART(152, , (global uchar *)((global uint *)out + 1) - (global uchar *)out) \
      PART(153, , vec_step(uint)) \
      PART(154, uint x154, vec_step(x154)) \
      PART(155, , sizeof(uint2)) \
      PART(156, uint2 x156[3], sizeof x156) \
      PART(157, , (global uchar *)((global uint2 *)out + 1) - (global uchar *)out) \
      PART(158, , vec_step(uint2)) \
      PART(159, uint2 x159, vec_step(x159)) \
      PART(160, , sizeof(uint3)) \
      PART(161, uint3 x161[3], sizeof x161) \
      PART(162, , (global uchar *)((global uint3 *)out + 1) - (global uchar *)out) \
      PART(163, , vec_step(uint3)) \
      PART(164, uint3 x164, vec_step(x164)) \
      PART(165, , sizeof(uint4)) \
      PART(166, uint4 x166[3], sizeof x166) \
      PART(167, , (global uchar *)((global uint4 *)out + 1) - (global uchar *)out) \
      PART(168, , vec_step(uint4)) \
      PART(169, uint4 x169, vec_step(x169)) \
      PART(170, , sizeof(uint8)) \
      PART(171, uint8 x171[3], sizeof x171) \
      PART(172, , (global uchar *)((global uint8 *)out + 1) - (global uchar *)out) \
      PART(173, , vec_step(uint8)) \
      PART(174, uint8 x174, vec_step(x174)) \
      PART(175, , sizeof(uint16)) \
      PART(176, uint16 x176[3], sizeof x176) \
      PART(177, , (global uchar *)((global uint16 *)out + 1) - (global uchar *)out) \
      PART(178, , vec_step(uint16)) \
      PART(179, uint16 x179, vec_step(x179)) \
      PART(180, , sizeof(long)) \
      PART(181, long x181[3], sizeof x181) \
      PART(182, , (global uchar *)((global long *)out + 1) - (global uchar *)out) \
      PART(183, , vec_step(long)) \
      PART(184, long x184, vec_step(x184)) \
      PART(185, , sizeof(long2)) \
      PART(186, long2 x186[3], sizeof x186) \
      PART(187, , (global uchar *)((global long2 *)out + 1) - (global uchar *)out) \
      PART(188, , vec_step(long2)) \
      PART(189, long2 x189, vec_step(x189)) \
      PART(190, , sizeof(long3)) \
      PART(191, long3 x191[3], sizeof x191) \
      PART(192, , (global uchar *)((global long3 *)out + 1) - (global uchar *)out) \
      PART(193, , vec_step(long3)) \
      PART(194, long3 x194, vec_step(x194)) \
      PART(195, , sizeof(long4)) \
      PART(196, long4 x196[3], sizeof x196) \
      PART(197, , (global uchar *)((global long4 *)out + 1) - (global uchar *)out) \
      PART(198, , vec_step(long4)) \
      PART(199, long4 x199, vec_step(x199)) \
      PART(200, , sizeof(long8)) \
      PART(201, long8 x201[3], sizeof x201) \
      PART(202, , (global uchar *)((global long8 *)out + 1) - (global uchar *)out) \
      PART(203, , vec_step(long8)) \
      PART(204, long8 x204, vec_step(x204)) \
      PART(205, , sizeof(long16)) \
      PART(206, long16 x206[3], sizeof x206) \
      PART(207, , (global uchar *)((global long16 *)out + 1) - (global uchar *)out) \
      PART(208, , vec_step(long16)) \
      PART(209, long16 x209, vec_step(x209)) \
      PART(210, , sizeof(ulong)) \
      PART(211, ulong x211[3], sizeof x211) \
      PART(212, , (global uchar *)((global ulong *)out + 1) - (global uchar *)out) \
      PART(213, , vec_step(ulong)) \
      PART(214, ulong x214, vec_step(x214)) \
      PART(215, , sizeof(ulong2)) \
      PART(216, ulong2 x216[3], sizeof x216) \
      PART(217, , (global uchar *)((global ulong2 *)out + 1) - (global uchar *)out) \
      PART(218, , vec_step(ulong2)) \
      PART(219, ulong2 x219, vec_step(x219)) \
      PART(220, , sizeof(ulong3)) \
      PART(221, ulong3 x221[3], sizeof x221) \
      PART(222, , (global uchar *)((global ulong3 *)out + 1) - (global uchar *)out) \
      PART(223, , vec_step(ulong3)) \
      PART(224, ulong3 x224, vec_step(x224)) \
      PART(225, , sizeof(ulong4)) \
      PART(226, ulong4 x226[3], sizeof x226) \
      PART(227, , (global uchar *)((global ulong4 *)out + 1) - (global uchar *)out) \
      PART(228, , vec_step(ulong4)) \
      PART(229, ulong4 x229, vec_step(x229)) \
      PART(230, , sizeof(ulong8)) \
      PART(231, ulong8 x231[3], sizeof x231) \
      PART(232, , (global uchar *)((global ulong8 *)out + 1) - (global uchar *)out) \
      PART(233, , vec_step(ulong8)) \
      PART(234, ulong8 x234, vec_step(x234)) \
      PART(235, , sizeof(ulong16)) \
      PART(236, ulong16 x236[3], sizeof x236) \
      PART(237, , (global uchar *)((global ulong16 *)out + 1) - (global uchar *)out) \
      PART(238, , vec_step(ulong16)) \
      PART(239, ulong16 x239, vec_step(x239)) \
      PART(240, , sizeof(float)) \
      PART(241, float x241[3], sizeof x241) \
      PART(242, , (global uchar *)((global float *)out + 1) - (global uchar *)out) \
      PART(243, , vec_step(float)) \
      PART(244, float x244, vec_step(x244)) \
      PART(245, , sizeof(float2)) \
      PART(246, float2 x246[3], sizeof x246) \
      PART(247, , (global uchar *)((global float2 *)out + 1) - (global uchar *)out) \
      PART(248, , vec_step(float2)) \
      PART(249, float2 x249, vec_step(x249)) \
      PART(250, , sizeof(float3)) \
      PART(251, float3 x251[3], sizeof x251) \
      PART(252, , (global uchar *)((global float3 *)out + 1) - (global uchar *)out) \
      PART(253, , vec_step(float3)) \
      PART(254, float3 x254, vec_step(x254)) \
      PART(255, , sizeof(float4)) \
      PART(256, float4 x256[3], sizeof x256) \
      PART(257, , (global uchar *)((global float4 *)out + 1) - (global uchar *)out) \
      PART(258, , vec_step(float4)) \
      PART(259, float4 x259, vec_step(x259)) \
      PART(260, , sizeof(float8)) \
      PART(261, float8 x261[3], sizeof x261) \
      PART(262, , (global uchar *)((global float8 *)out + 1) - (global uchar *)out) \
      PART(263, , vec_step(float8)) \
      PART(264, float8 x264, vec_step(x264)) \
      PART(265, , sizeof(float16)) \
      PART(266, float16 x266[3], sizeof x266) \
      PART(267, , (global uchar *)((global float16 *)out + 1) - (global uchar *)out) \
      PART(268, , vec_step(float16)) \
      PART(269, float16 x269, vec_step(x269)) \
      PART(270, , sizeof(double)) \
      PART(271, double x271[3], sizeof x271) \
      PART(272, , (global uchar *)((global double *)out + 1) - (global uchar *)out) \
      PART(273, , vec_step(double)) \
      PART(274, double x274, vec_step(x274)) \
      PART(275, , sizeof(double2)) \
      PART(276, double2 x276[3], sizeof x276) \
      PART(277, , (global uchar *)((global double2 *)out + 1) - (global uchar *)out) \
      PART(278, , vec_step(double2)) \
      PART(279, double2 x279, vec_step(x279)) \
      PART(280, , sizeof(double3)) \
      PART(281, double3 x281[3], sizeof x281) \
      PART(282, , (global uchar *)((global double3 *)out + 1) - (global uchar *)out) \
      PART(283, , vec_step(double3)) \
      PART(284, double3 x284, vec_step(x284)) \
      PART(285, , sizeof(double4)) \
      PART(286, double4 x286[3], sizeof x286) \
      PART(287, , (global uchar *)((global double4 *)out + 1) - (global uchar *)out) \
      PART(288, , vec_step(double4)) \
      PART(289, double4 x289, vec_step(x289)) \
      PART(290, , sizeof(double8)) \
      PART(291, double8 x291[3], sizeof x291) \
      PART(292, , (global uchar *)((global double8 *)out + 1) - (global uchar *)out) \
      PART(293, , vec_step(double8)) \
      PART(294, double8 x294, vec_step(x294)) \
      PART(295, , sizeof(double16)) \
      PART(296, double16 x296[3], sizeof x296) \
      PART(297, , (global uchar *)((global double16 *)out + 1) - (global uchar *)out) \
      PART(298, , vec_step(double16)) \
      PART(299, double16 x299, vec_step(x299))

  // Each part declares what it needs and gives one number.
  #define PART(slot, declarations, fact) declarations; out[slot] = (uint)(fact);

  // Through a volatile, so that the address is the real one and not what the compiler assumes of it.
  #define ADDRESS(object) (address = (size_t)&(object), address)

  kernel void layout(global uint *out)
  {
      volatile size_t address;
      PARTS
  }
