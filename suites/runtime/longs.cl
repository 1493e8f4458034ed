// Integer functions of long.
/*!
[config]
clc_version_min: 12
clc_version_max: 12
kernel_name: apply

[test]
name: abs
arg_in: which int 0
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807
arg_out: out buffer long4[1] -9223372036854775808 7 100 9223372036854775807

[test]
name: abs_diff
arg_in: which int 1
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806
arg_out: out buffer long4[1] 9223372036854775805 16 200 1

[test]
name: add_sat
arg_in: which int 2
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806
arg_out: out buffer long4[1] -9223372036854775808 2 0 9223372036854775807

[test]
name: sub_sat
arg_in: which int 3
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  1 9 -100 -1
arg_out: out buffer long4[1] -9223372036854775808 -16 200 9223372036854775807

[test]
name: hadd
arg_in: which int 4
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806
arg_out: out buffer long4[1] -4611686018427387906 1 0 9223372036854775806

[test]
name: rhadd
arg_in: which int 5
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806
arg_out: out buffer long4[1] -4611686018427387905 1 0 9223372036854775807

[test]
name: mul_hi
arg_in: which int 6
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806
arg_out: out buffer long4[1] 1 -1 -1 4611686018427387902

[test]
name: mad_sat
arg_in: which int 7
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806  5 -5 1 2
arg_out: out buffer long4[1] 9223372036854775807 -68 -9999 9223372036854775807

[test]
name: clz
arg_in: which int 8
arg_in: in buffer long4[] 0 -7 100 9223372036854775807
arg_out: out buffer long4[1] 64 0 57 1

[test]
name: popcount
arg_in: which int 9
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807
arg_out: out buffer long4[1] 1 62 3 63

[test]
name: rotate
arg_in: which int 10
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  1 -4 64 35
arg_out: out buffer long4[1] 1 -6917529027641081857 100 -17179869185

[test]
name: division
arg_in: which int 11
arg_in: in buffer long4[] -9223372036854775808 -7 100 9223372036854775807  -3 9 -100 9223372036854775806
arg_out: out buffer long4[1] 3074457345618258602 0 -1 1
!*/

// One kernel for all, because some drivers take long over each.
#define a in[0]
#define b in[1]
#define c in[2]
kernel void apply(int which, global const long4* in, global long4* out) {
  switch (which) {
  case 0: *out = as_long4(abs(a)); break;
  case 1: *out = as_long4(abs_diff(a, b)); break;
  case 2: *out = add_sat(a, b); break;
  case 3: *out = sub_sat(a, b); break;
  case 4: *out = hadd(a, b); break;
  case 5: *out = rhadd(a, b); break;
  case 6: *out = mul_hi(a, b); break;
  case 7: *out = mad_sat(a, b, c); break;
  case 8: *out = clz(a); break;
  case 9: *out = popcount(a); break;
  case 10: *out = rotate(a, b); break;
  case 11: *out = a / b; break;
  }
}
