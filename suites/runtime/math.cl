// Math, common, geometric and relational functions of float.
// The tolerance is the full profile's bound, plus half an ulp for the rounding of the expected value.
/*!
[config]
clc_version_min: 12
clc_version_max: 12
kernel_name: apply

[test]
name: division
arg_in: which int 0
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] -5.5 -0.100000001 0.5 3.70000005 tolerance 3.0 ulp

[test]
name: sqrt
arg_in: which int 1
arg_in: in buffer float4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer float4[1] 0.353553385 0.866025388 1.87082875 31.630682 tolerance 3.5 ulp

[test]
name: rsqrt
arg_in: which int 2
arg_in: in buffer float4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer float4[1] 2.82842708 1.15470052 0.534522474 0.0316148736 tolerance 2.5 ulp

[test]
name: cbrt
arg_in: which int 3
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -1.40101969 0.5 1.14471424 2.0991683 tolerance 2.5 ulp

[test]
name: exp
arg_in: which int 4
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] 0.0639278591 1.13314843 4.48168898 10404.5654 tolerance 3.5 ulp

[test]
name: log
arg_in: which int 5
arg_in: in buffer float4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer float4[1] -2.07944155 -0.287682086 1.25276291 6.9082551 tolerance 3.5 ulp

[test]
name: pow
arg_in: which int 6
arg_in: in buffer float4[] 0.125 0.75 3.5 1000.5  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] 0.353553385 1.43275988 42.875 31662320 tolerance 16.5 ulp

[test]
name: sin
arg_in: which int 7
arg_in: in buffer float4[] -2.75 0.125 1.5 100000.5
arg_out: out buffer float4[1] -0.381660998 0.12467473 0.997494996 -0.447746575 tolerance 4.5 ulp

[test]
name: cos
arg_in: which int 8
arg_in: in buffer float4[] -2.75 0.125 1.5 100000.5
arg_out: out buffer float4[1] -0.924302399 0.992197692 0.070737198 -0.894160509 tolerance 4.5 ulp

[test]
name: tan
arg_in: which int 9
arg_in: in buffer float4[] -2.75 0.125 1.5 100000.5
arg_out: out buffer float4[1] 0.412917882 0.12565513 14.1014204 0.500745177 tolerance 5.5 ulp

[test]
name: atan2
arg_in: which int 10
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] -1.39094281 3.041924 0.463647604 1.30683255 tolerance 6.5 ulp

[test]
name: cosh
arg_in: which int 11
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] 7.85328007 1.00782263 2.3524096 5202.28271 tolerance 4.5 ulp

[test]
name: sinh
arg_in: which int 12
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -7.78935194 0.125325769 2.12927938 5202.28271 tolerance 4.5 ulp

[test]
name: fmod
arg_in: which int 13
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] -0.25 0.125 1.5 1.75

[test]
name: rint
arg_in: which int 14
arg_in: in buffer float4[] -2.5 -0.75 0.5 3.5
arg_out: out buffer float4[1] -2 -1 0 4

[test]
name: fma rounds once
arg_in: which int 15
arg_in: in buffer float4[] 1.0001220703125 2 3 4  0.9998779296875 2 3 4  -1 1 1 1
arg_out: out buffer float4[1] -1.49011612e-08 5 10 17

[test]
name: exp2
arg_in: which int 16
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] 0.148650885 1.09050775 2.82842708 608.874023 tolerance 3.5 ulp

[test]
name: exp10
arg_in: which int 17
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] 0.00177827943 1.33352149 31.622776 1.77827942e+09 tolerance 3.5 ulp

[test]
name: expm1
arg_in: which int 18
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] -0.583137989 -0.221199214 0.133148447 1.11699998 tolerance 3.5 ulp

[test]
name: log2
arg_in: which int 19
arg_in: in buffer float4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer float4[1] -3 -0.415037513 1.80735493 9.96650505 tolerance 3.5 ulp

[test]
name: log10
arg_in: which int 20
arg_in: in buffer float4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer float4[1] -0.90309 -0.124938734 0.544068038 3.0002172 tolerance 3.5 ulp

[test]
name: log1p
arg_in: which int 21
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] -2.07944155 -0.287682086 0.117783032 0.559615791 tolerance 2.5 ulp

[test]
name: asin
arg_in: which int 22
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] -1.06543577 -0.252680242 0.125327826 0.848062098 tolerance 4.5 ulp

[test]
name: acos
arg_in: which int 23
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] 2.63623214 1.82347655 1.44546854 0.722734272 tolerance 4.5 ulp

[test]
name: atan
arg_in: which int 24
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -1.22202528 0.124354996 0.982793748 1.46310651 tolerance 5.5 ulp

[test]
name: tanh
arg_in: which int 25
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -0.991859734 0.124352999 0.905148268 1 tolerance 5.5 ulp

[test]
name: asinh
arg_in: which int 26
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -1.73627758 0.124676749 1.19476318 2.92067981 tolerance 4.5 ulp

[test]
name: atanh
arg_in: which int 27
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] -1.35402513 -0.255412817 0.125657216 0.972955048 tolerance 5.5 ulp

[test]
name: sinpi
arg_in: which int 28
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] -0.382683426 -0.707106769 0.382683426 0.707106769 tolerance 4.5 ulp

[test]
name: erf
arg_in: which int 29
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] -0.784075081 -0.276326388 0.140316203 0.711155653 tolerance 16.5 ulp

[test]
name: erfc
arg_in: which int 30
arg_in: in buffer float4[] -0.875 -0.25 0.125 0.75
arg_out: out buffer float4[1] 1.78407502 1.27632642 0.859683812 0.288844377 tolerance 16.5 ulp

[test]
name: tgamma
arg_in: which int 31
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -1.004498 7.53394175 0.886226952 69106.2266 tolerance 16.5 ulp

[test]
name: hypot
arg_in: which int 32
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] 2.79508495 1.25623441 3.3541019 9.58188438 tolerance 4.5 ulp

[test]
name: floor
arg_in: which int 33
arg_in: in buffer float4[] -2.5 -0.75 0.5 3.5
arg_out: out buffer float4[1] -3 -1 0 3

[test]
name: ceil
arg_in: which int 34
arg_in: in buffer float4[] -2.5 -0.75 0.5 3.5
arg_out: out buffer float4[1] -2 0 1 4

[test]
name: trunc
arg_in: which int 35
arg_in: in buffer float4[] -2.5 -0.75 0.5 3.5
arg_out: out buffer float4[1] -2 0 0 3

[test]
name: round
arg_in: which int 36
arg_in: in buffer float4[] -2.5 -0.75 0.5 3.5
arg_out: out buffer float4[1] -3 -1 1 4

[test]
name: remainder
arg_in: which int 37
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] 0.25 0.125 1.5 -0.75

[test]
name: copysign
arg_in: which int 38
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] 2.75 -0.125 1.5 9.25

[test]
name: fdim
arg_in: which int 39
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] 0 1.375 0 6.75

[test]
name: ldexp
arg_in: which int 40
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  1 -2 0 20
arg_out: out buffer float4[1] -5.5 0.03125 1.5 9699328

[test]
name: nextafter
arg_in: which int 41
arg_in: in buffer float4[] 1 1 -2 3  2 0 0 3
arg_out: out buffer float4[1] 1.00000012 0.99999994 -1.99999988 3

[test]
name: fmax ignores NaN
arg_in: which int 42
arg_in: in buffer float4[] nan 1 2 -inf  1 nan 3 0
arg_out: out buffer float4[1] 1 1 3 0

[test]
name: special values of log
arg_in: which int 43
arg_in: in buffer float4[] 0 -1 1 inf
arg_out: out buffer float4[1] -inf nan 0 inf

[test]
name: special values of pow
arg_in: which int 44
arg_in: in buffer float4[] nan 1 -2 0  0 nan 0.5 -2
arg_out: out buffer float4[1] 1 1 nan inf

[test]
name: clamp
arg_in: which int 45
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25
arg_out: out buffer float4[1] -1 0.125 1.5 2

[test]
name: step
arg_in: which int 46
arg_in: in buffer float4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer float4[1] 1 0 1 0

[test]
name: sign
arg_in: which int 47
arg_in: in buffer float4[] -2.5 0 1 7
arg_out: out buffer float4[1] -1 0 1 1

[test]
name: dot and cross
arg_in: which int 48
arg_in: in buffer float4[] 1 2 3 4  5 6 7 8
arg_out: out buffer float4[1] -4 8 -4 70 tolerance 8 ulp

[test]
name: length and normalize
arg_in: which int 49
arg_in: in buffer float4[] 3 4 8 16
arg_out: out buffer float4[1] 5 13 0.600000024 0.800000012 tolerance 8 ulp

[test]
name: classification
arg_in: which int 50
arg_in: in buffer float4[] nan -inf -1 2
arg_out: out buffer float4[1] -1 -1 -1 1
!*/

// One kernel for all, because some drivers take long over each.
#define a in[0]
#define b in[1]
#define c in[2]
kernel void apply(int which, global const float4* in, global float4* out) {
  switch (which) {
  case 0: *out = a / b; break;
  case 1: *out = sqrt(a); break;
  case 2: *out = rsqrt(a); break;
  case 3: *out = cbrt(a); break;
  case 4: *out = exp(a); break;
  case 5: *out = log(a); break;
  case 6: *out = pow(a, b); break;
  case 7: *out = sin(a); break;
  case 8: *out = cos(a); break;
  case 9: *out = tan(a); break;
  case 10: *out = atan2(a, b); break;
  case 11: *out = cosh(a); break;
  case 12: *out = sinh(a); break;
  case 13: *out = fmod(a, b); break;
  case 14: *out = rint(a); break;
  case 15: *out = fma(a, b, c); break;
  case 16: *out = exp2(a); break;
  case 17: *out = exp10(a); break;
  case 18: *out = expm1(a); break;
  case 19: *out = log2(a); break;
  case 20: *out = log10(a); break;
  case 21: *out = log1p(a); break;
  case 22: *out = asin(a); break;
  case 23: *out = acos(a); break;
  case 24: *out = atan(a); break;
  case 25: *out = tanh(a); break;
  case 26: *out = asinh(a); break;
  case 27: *out = atanh(a); break;
  case 28: *out = sinpi(a); break;
  case 29: *out = erf(a); break;
  case 30: *out = erfc(a); break;
  case 31: *out = tgamma(a); break;
  case 32: *out = hypot(a, b); break;
  case 33: *out = floor(a); break;
  case 34: *out = ceil(a); break;
  case 35: *out = trunc(a); break;
  case 36: *out = round(a); break;
  case 37: *out = remainder(a, b); break;
  case 38: *out = copysign(a, b); break;
  case 39: *out = fdim(a, b); break;
  case 40: *out = ldexp(a, convert_int4(b)); break;
  case 41: *out = nextafter(a, b); break;
  case 42: *out = fmax(a, b); break;
  case 43: *out = log(a); break;
  case 44: *out = pow(a, b); break;
  case 45: *out = clamp(a, -1.0f, 2.0f); break;
  case 46: *out = step(a, b); break;
  case 47: *out = sign(a); break;
  case 48: *out = (float4)(cross(a.xyz, b.xyz), dot(a, b)); break;
  case 49: *out = (float4)(length(a.xy), distance(a.xy, a.zw), normalize(a.xy)); break;
  case 50: *out = convert_float4((int4)(isnan(a).x, isinf(a).y, signbit(a).z, isfinite(a.w))); break;
  }
}
