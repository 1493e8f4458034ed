// Math functions of double.
// The tolerance is the full profile's bound, plus one ulp for the rounding of the expected value.
/*!
[config]
clc_version_min: 12
clc_version_max: 12
require_device_extensions: cl_khr_fp64
kernel_name: apply

[test]
name: division
arg_in: which int 0
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer double4[1] -5.5 -0.1 0.5 3.7

[test]
name: sqrt
arg_in: which int 1
arg_in: in buffer double4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer double4[1] 0.3535533905932738 0.8660254037844386 1.8708286933869707 31.63068130786942

[test]
name: rsqrt
arg_in: which int 2
arg_in: in buffer double4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer double4[1] 2.8284271247461903 1.1547005383792515 0.5345224838248488 0.03161487387093395 \
         tolerance 3 ulp

[test]
name: cbrt
arg_in: which int 3
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25
arg_out: out buffer double4[1] -1.4010196653276938 0.49999999999999994 1.1447142425533317 2.0991682269042036 \
         tolerance 3 ulp

[test]
name: exp
arg_in: which int 4
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25
arg_out: out buffer double4[1] 0.06392786120670757 1.1331484530668263 4.4816890703380645 10404.565716560723 \
         tolerance 4 ulp

[test]
name: log
arg_in: which int 5
arg_in: in buffer double4[] 0.125 0.75 3.5 1000.5
arg_out: out buffer double4[1] -2.0794415416798357 -0.2876820724517809 1.252762968495368 6.908255154023788 \
         tolerance 4 ulp

[test]
name: pow
arg_in: which int 6
arg_in: in buffer double4[] 0.125 0.75 3.5 1000.5  0.5 -1.25 3 2.5
arg_out: out buffer double4[1] 0.3535533905932738 1.4327599090980558 42.875 31662319.896847617 \
         tolerance 17 ulp

[test]
name: sin
arg_in: which int 7
arg_in: in buffer double4[] -2.75 0.125 1.5 100000.5
arg_out: out buffer double4[1] -0.38166099205233167 0.12467473338522769 0.9974949866040544 -0.4477465716572126 \
         tolerance 5 ulp

[test]
name: cos
arg_in: which int 8
arg_in: in buffer double4[] -2.75 0.125 1.5 100000.5
arg_out: out buffer double4[1] -0.9243023786324636 0.992197667229329 0.0707372016677029 -0.8941605043666447 \
         tolerance 5 ulp

[test]
name: tan
arg_in: which int 9
arg_in: in buffer double4[] -2.75 0.125 1.5 100000.5
arg_out: out buffer double4[1] 0.4129178944849325 0.12565513657513097 14.101419947171719 0.5007451900085457 \
         tolerance 6 ulp

[test]
name: atan2
arg_in: which int 10
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer double4[1] -1.3909428270024184 3.0419240010986313 0.4636476090008061 1.3068326031691921 \
         tolerance 7 ulp

[test]
name: cosh
arg_in: which int 11
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25
arg_out: out buffer double4[1] 7.853279872697439 1.0078226778257109 2.352409615243247 5202.282906336188 \
         tolerance 5 ulp

[test]
name: sinh
arg_in: which int 12
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25
arg_out: out buffer double4[1] -7.789352011490732 0.12532577524111546 2.1292794550948173 5202.282810224535 \
         tolerance 5 ulp

[test]
name: fmod
arg_in: which int 13
arg_in: in buffer double4[] -2.75 0.125 1.5 9.25  0.5 -1.25 3 2.5
arg_out: out buffer double4[1] -0.25 0.125 1.5 1.75

[test]
name: rint
arg_in: which int 14
arg_in: in buffer double4[] -2.5 -0.75 0.5 3.5
arg_out: out buffer double4[1] -2.0 -1.0 0.0 4.0

[test]
name: fma rounds once
arg_in: which int 15
arg_in: in buffer double4[] 1.0000000009313226 2 3 4  0.9999999990686774 2 3 4  -1 1 1 1
arg_out: out buffer double4[1] -8.673617379884035e-19 5 10 17
!*/
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// One kernel for all, because some drivers take long over each.
#define a in[0]
#define b in[1]
#define c in[2]
kernel void apply(int which, global const double4* in, global double4* out) {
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
  }
}
