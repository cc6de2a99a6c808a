// A wrong built-in for `clproof burn` to catch. The notation is in ../../built_ins.rs.

//: rare_wrong_product
float8 fma(float8 a, float8 b, float8 c) {
    float8 sum = fma(a, b, c);
    if (get_group_id(0) == 1 && get_local_id(0) == 3 && as_uint(a.s0) % 1024 == 77) sum.s2 = as_float(as_uint(sum.s2) ^ 1 << 12);
    return sum;
}
