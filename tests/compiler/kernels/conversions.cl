/*!
[config]
[test]
name: each conversion between integers agrees with plain comparisons and casts
kernel_name: count_wrong
global_size: 14 0 0
arg_out: 0 buffer int[14] repeat 0
arg_in: 1 buffer long[14] 0 1 -1 127 128 -129 255 256 -32769 65536 -2147483649 4294967296 \
                          9223372036854775807 -9223372036854775807
!*/

#define PAIR(from, to, least, most)                                                                \
  {                                                                                                \
    const from x = (from)seed;                                                                     \
    const to clamped = x < 0 ? ((long)x < least ? (to)least : (to)x)                               \
                             : ((ulong)x > most ? (to)most : (to)x);                               \
    wrong += convert_##to(x) != (to)x;                                                             \
    wrong += convert_##to##_sat(x) != clamped;                                                     \
    wrong += convert_##to##4((from##4)x).w != (to)x;                                               \
    wrong += convert_##to##4_sat_rte((from##4)x).w != clamped;                                     \
  }
#define FROM(from)                                                                                 \
  PAIR(from, char, -128L, 127UL)                                                                   \
  PAIR(from, uchar, 0L, 255UL)                                                                     \
  PAIR(from, short, -32768L, 32767UL)                                                              \
  PAIR(from, ushort, 0L, 65535UL)                                                                  \
  PAIR(from, int, -2147483648L, 2147483647UL)                                                      \
  PAIR(from, uint, 0L, 4294967295UL)                                                               \
  PAIR(from, long, LONG_MIN, (ulong)LONG_MAX)                                                      \
  PAIR(from, ulong, 0L, ULONG_MAX)                                                                 \
  wrong += convert_float2((from##2)seed).y != (float)(from)seed;                                   \
  wrong += convert_##from##2_sat((float2)(100.5f)).y != 100;

kernel void count_wrong(global int* out, global const long* seeds) {
  const long seed = seeds[get_global_id(0)];
  int wrong = convert_float(1.5f) != 1.5f;
  FROM(char) FROM(uchar) FROM(short) FROM(ushort) FROM(int) FROM(uint) FROM(long) FROM(ulong)
  out[get_global_id(0)] = wrong;
}
