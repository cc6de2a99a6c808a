# The built-in functions of the OpenCL C specification, 1.0 to 3.1, with those of the Khronos extensions that it
# includes, and the suite that tests each. Braces stand for each of their choices.
sections:
  - section: Explicit Conversions
    suite: conversions
    names: >
      convert_{char,uchar,short,ushort,int,uint,long,ulong}{,2,3,4,8,16}{,_sat}{,_rte,_rtz,_rtp,_rtn}
      convert_{half,float,double}{,2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn}
      as_{char,uchar,short,ushort,int,uint,long,ulong,half,float,double}{,2,3,4,8,16}
  - section: Work-Item Functions
    suite: work_items
    names: >
      get_work_dim get_global_{size,id,offset,linear_id} get_local_{size,id,linear_id} get_enqueued_local_size
      get_num_groups get_group_id get_sub_group_{size,id,local_id} get_max_sub_group_size get_{,enqueued_}num_sub_groups
  - section: Math Functions
    suite: math
    names: >
      acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt ceil copysign cos cosh cospi erf erfc
      exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma lgamma_r log log10
      log1p log2 logb mad maxmag minmag modf nan nextafter pow pown powr remainder remquo rint rootn round rsqrt sin
      sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc
      {half,native}_{cos,divide,exp,exp2,exp10,log,log2,log10,powr,recip,rsqrt,sin,sqrt,tan}
  - section: Integer Functions
    suite: integer
    names: >
      abs abs_diff add_sat clamp clz ctz hadd mad24 mad_hi mad_sat max min mul24 mul_hi popcount rhadd rotate sub_sat
      upsample dot dot_acc_sat dot{,_acc_sat}_4x8packed_{uu_uint,ss_int,us_int,su_int}
      bitfield_insert bitfield_extract_{signed,unsigned} bit_reverse
  - section: Common Functions
    suite: math
    names: clamp degrees max min mix radians sign smoothstep step
  - section: Geometric Functions
    suite: math
    names: cross dot {,fast_}{distance,length,normalize}
  - section: Relational Functions
    suite: relational
    names: >
      is{equal,notequal,greater,greaterequal,less,lessequal,lessgreater,finite,inf,nan,normal,ordered,unordered}
      signbit any all bitselect select
  - section: Vector Data Load and Store Functions
    suite: vectors
    names: v{load,store}{2,3,4,8,16}
  - section: Vector Data Load and Store Functions
    suite: conversions
    names: >
      vload_half{,2,3,4,8,16} vloada_half{2,3,4,8,16}
      vstore_half{,2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn} vstorea_half{2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn}
  - section: Synchronization Functions
    suite: work_items
    names: barrier {work,sub}_group_barrier
  - section: Legacy Explicit Memory Fence Functions
    suite: atomics
    names: >
      {,read_,write_}mem_fence
  - section: Address Space Qualifier Functions
    suite: vectors
    names: to_{global,local,private} get_fence
  - section: Async Copies and Prefetch
    suite: work_items
    names: async_work_group_{copy,strided_copy,copy_2D2D,copy_3D3D,copy_fence} wait_group_events prefetch
  - section: Atomic Functions
    suite: atomics
    names: >
      {atom,atomic}_{add,sub,xchg,inc,dec,cmpxchg,min,max,and,or,xor} atomic_init atomic_work_item_fence
      atomic_{store,load,exchange,compare_exchange_strong,compare_exchange_weak,flag_test_and_set,flag_clear}{,_explicit}
      atomic_fetch_{add,sub,or,xor,and,min,max}{,_explicit}
  - section: Miscellaneous Vector Functions
    suite: vectors
    names: vec_step
  - section: Miscellaneous Vector Functions
    suite: relational
    names: shuffle shuffle2
  - section: printf
    suite: vectors
    names: printf
  - section: Image Read and Write Functions
    suite: images
    names: >
      {read,write}_image{f,i,ui,h}
      get_image_{width,height,depth,dim,array_size,channel_data_type,channel_order,num_mip_levels,num_samples}
  - section: Work-group Collective Functions
    suite: work_items
    names: >
      work_group_{all,any,broadcast}
      work_group_{reduce,scan_exclusive,scan_inclusive}_{add,min,max,mul,and,or,xor,logical_and,logical_or,logical_xor}
  - section: Pipe Functions
    suite: pipes
    names: >
      {read,write}_pipe {,work_group_,sub_group_}{reserve,commit}_{read,write}_pipe is_valid_reserve_id
      get_pipe_{num,max}_packets
  - section: Enqueuing Kernels
    suite: device_enqueue
    names: >
      enqueue_{kernel,marker} get_default_queue ndrange_{1D,2D,3D} {retain,release,is_valid,create_user}_event
      set_user_event_status capture_event_profiling_info
      get_kernel_{work_group_size,preferred_work_group_size_multiple}
      get_kernel_{sub_group_count,max_sub_group_size}_for_ndrange
  - section: Sub-Group Functions
    suite: work_items
    names: >
      sub_group_{all,any,broadcast,broadcast_first,elect} sub_group_{reduce,scan_exclusive,scan_inclusive}_{add,min,max}
      sub_group_non_uniform_{all,any,all_equal,broadcast} sub_group_{ballot,inverse_ballot}
      sub_group_ballot_{bit_extract,bit_count,inclusive_scan,exclusive_scan,find_lsb,find_msb}
      get_sub_group_{eq,ge,gt,le,lt}_mask sub_group_{,clustered_}rotate sub_group_shuffle{,_xor,_up,_down}
      sub_group_non_uniform_{reduce,scan_inclusive,scan_exclusive}_{add,min,max,mul,and,or,xor,logical_and,logical_or,logical_xor}
      sub_group_clustered_reduce_{add,min,max,mul,and,or,xor,logical_and,logical_or,logical_xor}
  - section: Kernel Clock Functions
    suite: work_items
    names: clock_read_{,hilo_}{device,work_group,sub_group}

# docs/language.md repeats each row.
left_out:
  - names: >
      async_work_group_copy_{2D2D,3D3D,fence}
    reason: none of the tested drivers has their extensions
  - names: >
      to_{global,local,private} get_fence printf
    reason: the suite programs tests these with kernels of its own
  - names: >
      get_image_{num_mip_levels,num_samples}
    reason: mipmaps and multi-sampled images are not tested
