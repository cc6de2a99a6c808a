; The intrinsics that Clang's sanitiser uses and Oclgrind lacks, for the integer type $T.
; $SIGN is the place of its sign bit, and $L its letter in a mangled name.

declare $T @_Z6mul_hi$L$L($T, $T)

define {$T, i1} @llvm.sadd.with.overflow.$T($T %a, $T %b) {
  %result = add $T %a, %b
  %from_a = xor $T %result, %a
  %from_b = xor $T %result, %b
  %from_both = and $T %from_a, %from_b
  %overflows = icmp slt $T %from_both, 0
  %first = insertvalue {$T, i1} zeroinitializer, $T %result, 0
  %pair = insertvalue {$T, i1} %first, i1 %overflows, 1
  ret {$T, i1} %pair
}

define {$T, i1} @llvm.ssub.with.overflow.$T($T %a, $T %b) {
  %result = sub $T %a, %b
  %from_a = xor $T %result, %a
  %between = xor $T %a, %b
  %both = and $T %from_a, %between
  %overflows = icmp slt $T %both, 0
  %first = insertvalue {$T, i1} zeroinitializer, $T %result, 0
  %pair = insertvalue {$T, i1} %first, i1 %overflows, 1
  ret {$T, i1} %pair
}

define {$T, i1} @llvm.smul.with.overflow.$T($T %a, $T %b) {
  %result = mul $T %a, %b
  %high = call $T @_Z6mul_hi$L$L($T %a, $T %b)
  %sign = ashr $T %result, $SIGN
  %overflows = icmp ne $T %high, %sign
  %first = insertvalue {$T, i1} zeroinitializer, $T %result, 0
  %pair = insertvalue {$T, i1} %first, i1 %overflows, 1
  ret {$T, i1} %pair
}
