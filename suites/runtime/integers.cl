// Integer and relational functions of int.
/*!
[config]
clc_version_min: 12
clc_version_max: 12
kernel_name: apply

[test]
name: abs
arg_in: which int 0
arg_in: in buffer int4[] -2147483648 -7 100 2147483647
arg_out: out buffer int4[1] -2147483648 7 100 2147483647

[test]
name: abs_diff
arg_in: which int 1
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] 2147483645 16 200 1

[test]
name: add_sat
arg_in: which int 2
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] -2147483648 2 0 2147483647

[test]
name: sub_sat
arg_in: which int 3
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  1 9 -100 -1
arg_out: out buffer int4[1] -2147483648 -16 200 2147483647

[test]
name: hadd
arg_in: which int 4
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] -1073741826 1 0 2147483646

[test]
name: rhadd
arg_in: which int 5
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] -1073741825 1 0 2147483647

[test]
name: mul_hi
arg_in: which int 6
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] 1 -1 -1 1073741822

[test]
name: mad_sat
arg_in: which int 7
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646  5 -5 1 2
arg_out: out buffer int4[1] 2147483647 -68 -9999 2147483647

[test]
name: clz
arg_in: which int 8
arg_in: in buffer int4[] 0 -7 100 2147483647
arg_out: out buffer int4[1] 32 0 25 1

[test]
name: popcount
arg_in: which int 9
arg_in: in buffer int4[] -2147483648 -7 100 2147483647
arg_out: out buffer int4[1] 1 30 3 31

[test]
name: rotate
arg_in: which int 10
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  1 -4 32 35
arg_out: out buffer int4[1] 1 -1610612737 100 -5

[test]
name: min
arg_in: which int 11
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] -2147483648 -7 -100 2147483646

[test]
name: unsigned max
arg_in: which int 12
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646
arg_out: out buffer int4[1] -3 -7 -100 2147483647

[test]
name: mad24
arg_in: which int 13
arg_in: in buffer int4[] -4000 7 100 8388607  300 9 -100 2  5 -5 1 2
arg_out: out buffer int4[1] -1199995 58 -9999 16777216

[test]
name: upsample
arg_in: which int 14
arg_in: in buffer int4[] -1 0 1 32767  1 65535 2 3
arg_out: out buffer int4[1] -65535 65535 65538 2147418115

[test]
name: select
arg_in: which int 15
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646  5 -5 1 2
arg_out: out buffer int4[1] -2147483648 9 100 2147483647

[test]
name: bitselect
arg_in: which int 16
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  -3 9 -100 2147483646  5 -5 1 2
arg_out: out buffer int4[1] -2147483643 9 100 2147483647

[test]
name: any and all
arg_in: which int 17
arg_in: in buffer int4[] -2147483648 -7 100 2147483647  1 2 3 4
arg_out: out buffer int4[1] 1 0 0 1

[test]
name: shuffle2
arg_in: which int 18
arg_in: in buffer int4[] 1 2 3 4  5 6 7 8  7 0 4 10
arg_out: out buffer int4[1] 8 1 5 3
!*/

// One kernel for all, because some drivers take long over each.
#define a in[0]
#define b in[1]
#define c in[2]
kernel void apply(int which, global const int4* in, global int4* out) {
  switch (which) {
  case 0: *out = as_int4(abs(a)); break;
  case 1: *out = as_int4(abs_diff(a, b)); break;
  case 2: *out = add_sat(a, b); break;
  case 3: *out = sub_sat(a, b); break;
  case 4: *out = hadd(a, b); break;
  case 5: *out = rhadd(a, b); break;
  case 6: *out = mul_hi(a, b); break;
  case 7: *out = mad_sat(a, b, c); break;
  case 8: *out = clz(a); break;
  case 9: *out = popcount(a); break;
  case 10: *out = rotate(a, b); break;
  case 11: *out = min(a, b); break;
  case 12: *out = as_int4(max(as_uint4(a), as_uint4(b))); break;
  case 13: *out = mad24(a, b, c); break;
  case 14: *out = upsample(convert_short4(a), convert_ushort4(b)); break;
  case 15: *out = select(a, b, c); break;
  case 16: *out = bitselect(a, b, c); break;
  case 17: *out = (int4)(any(a), all(a), any(b), all(a.xy)); break;
  case 18: *out = shuffle2(a, b, as_uint4(c)); break;
  }
}
