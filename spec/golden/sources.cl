//== cpu concat: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float16 load_float16(const global float *p) {
  typedef float16 __attribute__((aligned(sizeof(float)))) unaligned;
  return *(const global unaligned *)p;
}
static __attribute__((always_inline)) void store_float16(global float *p, float16 value) {
  typedef float16 __attribute__((aligned(sizeof(float)))) unaligned;
  *(global unaligned *)p = value;
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
  const int first_ = (int)get_global_id(0) * batch;
  const int last_ = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= last_; unit_++) {
    const int row_ = unit_ / spans;
    const int from_ = (unit_ - row_ * spans) * 8192;
    const int at_ = offset1 + row_ * stride1_1;
    const int at2_ = offset2 + row_ * stride2_1;
    const int limit_ = min(from_ + 8192, n);
    const int t1 = limit_ - 16;
    for (int i_ = from_; i_ <= t1; i_ += 16) {
      store_float16(out + (at_ + i_), load_float16(in1 + (at2_ + i_)));
    }
    const int t2 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -16; j_ <= t2; j_++) {
      out[at_ + j_] = in1[at2_ + j_];
    }
  }
}

//== cpu write under an expression: float #1
//= lines 1 to 11 of cpu concat: float #1
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2) {
  const int first_ = (int)get_global_id(0) * batch;
  const int last_ = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= last_; unit_++) {
    const int from_ = unit_ * 8192;
    const int limit_ = min(from_ + 8192, n);
    const int t1 = limit_ - 16;
    for (int i_ = from_; i_ <= t1; i_ += 16) {
      store_float16(out + (offset1 + i_), load_float16(in1 + (offset2 + i_)) + k1);
//= lines 24 to 27 of cpu concat: float #1
      out[offset1 + j_] = in1[offset2 + j_] + k1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu write under an expression: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n) {
  const int t1 = (int)get_global_id(0);
  const int last_ = min(t1 + 1, units) - 1;
  for (int unit_ = t1; unit_ <= last_; unit_++) {
    const int from_ = unit_ * 8192;
    const int limit_ = min(from_ + 8192, n);
    const int t2 = limit_ - 16;
    for (int i_ = from_; i_ <= t2; i_ += 16) {
      *(global float16 *)(out + (i_)) = (*(global const float16 *)(in1 + (i_))) + k1;
    }
    const int t3 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -16; j_ <= t3; j_++) {
      out[j_] = in1[j_] + k1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu structs #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
typedef struct { ulong words[4]; } blob32_8;
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global blob32_8 *restrict in1, global blob32_8 *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step1) {
//= lines 13 to 17 of cpu write under an expression: float #1
    const int t1 = limit_ - 1;
    for (int i_ = from_; i_ <= t1; i_++) {
      out[offset1 + i_ * step1] = in1[offset2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu structs #2
//= lines 1 to 4 of cpu structs #1
void tiles(const global blob32_8 *restrict in1, global blob32_8 *restrict out, int units, int m, int n, int offset1, int offset2, int down1, int across1, int down2, int across2) {
  local blob32_8 tile_[1056];
  const int unit_ = (int)get_group_id(0);
  const uint item_ = (uint)get_local_id(0);
  const int column_ = (int)(item_ % 1u);
  const int line_ = (int)item_;
  const int wide_ = (n + 31) / 32;
  const int high_ = (m + 31) / 32;
  const int band_ = unit_ / wide_;
  const int left_ = unit_ % wide_ * 32;
  const int top_ = band_ % high_ * 32;
  const int t1 = line_ * 33 + column_;
  for (int step_ = 0; step_ <= 31; step_++) {
    for (int part_ = 0; part_ <= 31; part_++) {
      const int i_ = top_ + (column_ + part_);
      const int j_ = left_ + (line_ + step_);
      if (j_ < n && i_ < m) tile_[t1 + (step_ * 33 + part_)] = in1[offset2 + i_ * down2 + j_ * across2];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int t2 = column_ * 33 + line_;
  for (int step2_ = 0; step2_ <= 31; step2_++) {
    for (int part2_ = 0; part2_ <= 31; part2_++) {
      const int i2_ = top_ + (line_ + step2_);
      const int j2_ = left_ + (column_ + part2_);
      if (j2_ < n && i2_ < m) out[offset1 + i2_ * down1 + j2_ * across1] = tile_[t2 + (part2_ * 33 + step2_)];
//= lines 29 to 32 of cpu concat: float #1
//== cpu a user's kernel on a view #1
#line 1 "source"
kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }

//== cpu a user's kernel on a view #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 7 to 11 of cpu concat: float #1
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step2) {
//= lines 13 to 19 of cpu write under an expression: float #1
      const int t2 = offset2 + i_ * step2;
      const float16 t3 = (float16)(in1[t2], in1[t2 + 1 * step2], in1[t2 + 2 * step2], in1[t2 + 3 * step2], in1[t2 + 4 * step2], in1[t2 + 5 * step2], in1[t2 + 6 * step2], in1[t2 + 7 * step2], in1[t2 + 8 * step2], in1[t2 + 9 * step2], in1[t2 + 10 * step2], in1[t2 + 11 * step2], in1[t2 + 12 * step2], in1[t2 + 13 * step2], in1[t2 + 14 * step2], in1[t2 + 15 * step2]);
      store_float16(out + (offset1 + i_), t3);
    }
    const int t4 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -16; j_ <= t4; j_++) {
      out[offset1 + j_] = in1[offset2 + j_ * step2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu a user's kernel on a view #3
//= lines 1 to 6 of cpu concat: float #1
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step1) {
//= lines 13 to 19 of cpu write under an expression: float #1
      const int t2 = offset1 + i_ * step1;
      const float16 t3 = load_float16(in1 + (offset2 + i_));
      out[t2] = t3.s0;
      out[t2 + 1 * step1] = t3.s1;
      out[t2 + 2 * step1] = t3.s2;
      out[t2 + 3 * step1] = t3.s3;
      out[t2 + 4 * step1] = t3.s4;
      out[t2 + 5 * step1] = t3.s5;
      out[t2 + 6 * step1] = t3.s6;
      out[t2 + 7 * step1] = t3.s7;
      out[t2 + 8 * step1] = t3.s8;
      out[t2 + 9 * step1] = t3.s9;
      out[t2 + 10 * step1] = t3.sa;
      out[t2 + 11 * step1] = t3.sb;
      out[t2 + 12 * step1] = t3.sc;
      out[t2 + 13 * step1] = t3.sd;
      out[t2 + 14 * step1] = t3.se;
      out[t2 + 15 * step1] = t3.sf;
//= lines 19 to 22 of cpu a user's kernel on a view #2
      out[offset1 + j_ * step1] = in1[offset2 + j_];
//= lines 29 to 32 of cpu concat: float #1
//== cpu packed: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, float k1, global float *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      const float16 t3 = (*(global const float16 *)(in1 + (i_))) * k1 + (*(global const float16 *)(in2 + (i_)));
      *(global float16 *)(out + (i_)) = t3;
//= lines 19 to 22 of cpu a user's kernel on a view #2
      out[j_] = in1[j_] * k1 + in2[j_];
//= lines 29 to 32 of cpu concat: float #1
//== cpu packed: half #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
float narrow_float(float value) {
  ushort bits[1];
  vstore_half(value, 0, (private half *)bits);
  return vload_half(0, (const private half *)bits);
}
float16 narrow_float16(float16 value) {
  ushort bits[16];
  vstore_half16(value, 0, (private half *)bits);
  return vload_half16(0, (const private half *)bits);
}
float16 unpack_half16(ushort16 bits) {
  return vload_half16(0, (const private half *)&bits);
}
ushort16 pack_half16(float16 value) {
  ushort16 bits;
  vstore_half16(value, 0, (private half *)&bits);
  return bits;
}
static __attribute__((always_inline)) float16 mul_half16(float16 a, float16 b) {
  return narrow_float16(a * b);
}
static __attribute__((always_inline)) float16 add_half16(float16 a, float16 b) {
  return narrow_float16(a + b);
}
static __attribute__((always_inline)) float mul_half(float a, float b) {
  return narrow_float(a * b);
}
static __attribute__((always_inline)) float add_half(float a, float b) {
  return narrow_float(a + b);
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global half *restrict in1, const global half *restrict in2, float k1, global half *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      const float16 t3 = add_half16(mul_half16(unpack_half16(*(global const ushort16 *)(in1 + (i_))), (float16)(k1)), unpack_half16(*(global const ushort16 *)(in2 + (i_))));
      *(global ushort16 *)(out + (i_)) = pack_half16(t3);
//= lines 19 to 22 of cpu a user's kernel on a view #2
      vstore_half(add_half(mul_half(vload_half(0, in1 + (j_)), k1), vload_half(0, in2 + (j_))), 0, out + (j_));
//= lines 29 to 32 of cpu concat: float #1
//== cpu packed: long #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) long8 mul_long8(long8 a, long8 b) {
  return convert_long8(convert_ulong8(a) * convert_ulong8(b));
}
static __attribute__((always_inline)) long8 add_long8(long8 a, long8 b) {
  return convert_long8(convert_ulong8(a) + convert_ulong8(b));
}
static __attribute__((always_inline)) long mul_long(long a, long b) {
  return convert_long(convert_ulong(a) * convert_ulong(b));
}
static __attribute__((always_inline)) long add_long(long a, long b) {
  return convert_long(convert_ulong(a) + convert_ulong(b));
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global long *restrict in1, const global long *restrict in2, long k1, global long *restrict out, int units, int n) {
//= lines 5 to 9 of cpu write under an expression: float #2
    const int t2 = limit_ - 8;
    for (int i_ = from_; i_ <= t2; i_ += 8) {
      const long8 t3 = add_long8(mul_long8(*(global const long8 *)(in1 + (i_)), (long8)(k1)), *(global const long8 *)(in2 + (i_)));
      *(global long8 *)(out + (i_)) = t3;
    }
    const int t4 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -8; j_ <= t4; j_++) {
      out[j_] = add_long(mul_long(in1[j_], k1), in2[j_]);
//= lines 29 to 32 of cpu concat: float #1
//== cpu packed, of mixed types: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) short16 float_to_short16(float16 a) {
  return convert_short16_sat(isnan(a) ? (float16)0 : a);
}
static __attribute__((always_inline)) short float_to_short(float a) {
  return convert_short_sat(isnan(a) ? (float)0 : a);
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global int *restrict in1, const global float *restrict in2, const global uchar *restrict in3, int k1, global short *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      const float16 t3 = (*(global const int16 *)(in1 + (i_))) < k1 ? sqrt(*(global const float16 *)(in2 + (i_))) : convert_float16(*(global const uchar16 *)(in3 + (i_)));
      *(global short16 *)(out + (i_)) = float_to_short16(t3);
//= lines 19 to 22 of cpu a user's kernel on a view #2
      const float t5 = sqrt(in2[j_]);
      const float t6 = (float)in3[j_];
      out[j_] = float_to_short(in1[j_] < k1 ? t5 : t6);
//= lines 29 to 32 of cpu concat: float #1
//== cpu pair: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      const float16 t3 = (*(global const float16 *)(in1 + (i_))) + (*(global const float16 *)(in2 + (i_)));
//= lines 13 to 17 of cpu packed: float #1
      out[j_] = in1[j_] + in2[j_];
//= lines 29 to 32 of cpu concat: float #1
//== cpu pair: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      const float16 t3 = *(global const float16 *)(in1 + (i_));
      *(global float16 *)(out + (i_)) = t3 * t3;
//= lines 19 to 22 of cpu a user's kernel on a view #2
      const float t5 = in1[j_];
      out[j_] = t5 * t5;
//= lines 29 to 32 of cpu concat: float #1
//== cpu a step that is used again and again: float #1
//= lines 1 to 6 of cpu concat: float #1

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(const global float *restrict in1, float k1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
  const int first_ = (int)get_global_id(0) * batch;
  const int t1 = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= t1; unit_++) {
    float total_ = neutral;
    const int at_ = offset1 + unit_ * stride1_1;
    const int at2_ = offset2 + unit_ * stride2_1;
    const int length_ = min(chunk, n - unit_ * chunk);
    const int whole_ = length_ & -16;
    const int apart_ = (whole_ / 16 + 3) / 4 * 16;
    float16 blocks_ = (float16)(neutral);
    const int t2 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t2; first2_ += 128) {
      float16 totals_ = (float16)(neutral);
      const int t3 = min(first2_ + 128, apart_) - 1;
      for (int start_ = first2_; start_ <= t3; start_ += 16) {
        const int t4 = whole_ - 1;
        for (int i_ = start_; i_ <= t4; i_ += apart_) {
          totals_ = totals_ + (load_float16(in1 + (at2_ + i_)) + k1);
        }
      }
      blocks_ = blocks_ + totals_;
    }
    const float8 t5 = (blocks_.lo) + (blocks_.hi);
    const float4 t6 = (t5.lo) + (t5.hi);
    const float2 t7 = (t6.lo) + (t6.hi);
    total_ = (t7.lo) + (t7.hi);
    const int t8 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t8; i2_++) {
      total_ = total_ + (in1[at2_ + i2_] + k1);
    }
    out[at_] = total_;
  }
}

//== cpu a step that is used again and again: float #3
//= lines 1 to 8 of cpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 10 to 26 of cpu a step that is used again and again: float #1
          totals_ = totals_ + load_float16(in1 + (at2_ + i_));
//= lines 28 to 38 of cpu a step that is used again and again: float #1
      total_ = total_ + in1[at2_ + i2_];
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu streamed: float #1
//= lines 1 to 11 of cpu write under an expression: float #2
      #if defined(__clang__) && defined(__x86_64__)
      __builtin_nontemporal_store((*(global const float16 *)(in1 + (i_))) + k1, (global float16 *)(out + (i_)));
      #else
      *(global float16 *)(out + (i_)) = (*(global const float16 *)(in1 + (i_))) + k1;
      #endif
//= lines 13 to 21 of cpu write under an expression: float #2
//== cpu strided: float #1
//= lines 1 to 7 of cpu a user's kernel on a view #2
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int step2) {
//= lines 13 to 22 of cpu concat: float #1
      const int t2 = at2_ + i_ * step2;
      const float16 t3 = (float16)(in1[t2], in1[t2 + 1 * step2], in1[t2 + 2 * step2], in1[t2 + 3 * step2], in1[t2 + 4 * step2], in1[t2 + 5 * step2], in1[t2 + 6 * step2], in1[t2 + 7 * step2], in1[t2 + 8 * step2], in1[t2 + 9 * step2], in1[t2 + 10 * step2], in1[t2 + 11 * step2], in1[t2 + 12 * step2], in1[t2 + 13 * step2], in1[t2 + 14 * step2], in1[t2 + 15 * step2]);
      store_float16(out + (at_ + i_), t3 + k1);
//= lines 19 to 22 of cpu a user's kernel on a view #2
      out[at_ + j_] = in1[at2_ + j_ * step2] + k1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu slices: float #1
//= lines 1 to 11 of cpu concat: float #1
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
//= lines 13 to 22 of cpu concat: float #1
      store_float16(out + (at_ + i_), load_float16(in1 + (at2_ + i_)) + k1);
//= lines 24 to 27 of cpu concat: float #1
      out[at_ + j_] = in1[at2_ + j_] + k1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu broadcast: float #1
//= lines 1 to 11 of cpu concat: float #1
void rows(const global float *restrict in1, const global float *restrict in2, const global float *restrict in3, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int offset4, int count1, int stride1_1, int stride2_1, int stride3_1, int stride4_1, int count2, int stride1_2, int stride2_2, int stride3_2, int stride4_2) {
//= lines 13 to 17 of cpu concat: float #1
    const int x_ = row_ % count2;
    const int t1 = row_ / count2;
    const int at_ = offset1 + t1 * stride1_1 + x_ * stride1_2;
    const int at2_ = offset2 + t1 * stride2_1 + x_ * stride2_2;
    const int at3_ = offset3 + t1 * stride3_1 + x_ * stride3_2;
    const int at4_ = offset4 + t1 * stride4_1 + x_ * stride4_2;
    const int limit_ = min(from_ + 8192, n);
    const int t2 = limit_ - 16;
    for (int i_ = from_; i_ <= t2; i_ += 16) {
      const float16 t3 = load_float16(in1 + (at2_ + i_)) * load_float16(in2 + (at3_ + i_)) + ((float16)(in3[at4_]));
      store_float16(out + (at_ + i_), t3);
//= lines 19 to 22 of cpu a user's kernel on a view #2
      out[at_ + j_] = in1[at2_ + j_] * in2[at3_ + j_] + in3[at4_];
//= lines 29 to 32 of cpu concat: float #1
//== cpu broadcast of a costly step: float #1
//= lines 1 to 11 of cpu pair: float #2
      *(global float16 *)(out + (i_)) = exp(*(global const float16 *)(in1 + (i_)));
//= lines 13 to 16 of cpu write under an expression: float #2
      out[j_] = exp(in1[j_]);
//= lines 29 to 32 of cpu concat: float #1
//== cpu broadcast of a costly step: float #2
//= lines 1 to 11 of cpu concat: float #1
void rows(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 13 to 19 of cpu concat: float #1
    const int at3_ = offset3 + row_ * stride3_1;
    const int limit_ = min(from_ + 8192, n);
    const int t1 = limit_ - 16;
    for (int i_ = from_; i_ <= t1; i_ += 16) {
      store_float16(out + (at_ + i_), load_float16(in1 + (at2_ + i_)) + load_float16(in2 + (at3_ + i_)));
//= lines 24 to 27 of cpu concat: float #1
      out[at_ + j_] = in1[at2_ + j_] + in2[at3_ + j_];
//= lines 29 to 32 of cpu concat: float #1
//== cpu tiled: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void tiles(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int m, int n, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int down1, int across1, int down2, int across2, int down3, int across3) {
  local float tile_[1056];
//= lines 7 to 15 of cpu structs #2
  const int row_ = band_ / high_;
  const int at_ = offset1 + row_ * stride1_1;
  const int at2_ = offset2 + row_ * stride2_1;
  const int at3_ = offset3 + row_ * stride3_1;
//= lines 16 to 20 of cpu structs #2
      if (j_ < n && i_ < m) tile_[t1 + (step_ * 33 + part_)] = in1[at2_ + i_ * down2 + j_ * across2];
//= lines 22 to 29 of cpu structs #2
      if (j2_ < n && i2_ < m) out[at_ + i2_ * down1 + j2_ * across1] = tile_[t2 + (part2_ * 33 + step2_)] + in2[at3_ + i2_ * down3 + j2_ * across3];
//= lines 29 to 32 of cpu concat: float #1
//== cpu range: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) long16 mul_long16(long16 a, long16 b) {
  return convert_long16(convert_ulong16(a) * convert_ulong16(b));
}
static __attribute__((always_inline)) long16 add_long16(long16 a, long16 b) {
  return convert_long16(convert_ulong16(a) + convert_ulong16(b));
//= lines 8 to 15 of cpu packed: long #1
void rows(long k1, long k2, global float *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      const long16 t3 = convert_long16(i_ + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
      *(global float16 *)(out + (i_)) = convert_float16(add_long16(mul_long16(t3, (long16)(k1)), (long16)(k2)));
//= lines 19 to 22 of cpu a user's kernel on a view #2
      out[j_] = (float)add_long(mul_long((long)j_, k1), k2);
//= lines 29 to 32 of cpu concat: float #1
//== cpu range: float #2
//= lines 1 to 23 of cpu broadcast of a costly step: float #2
      store_float16(out + (at_ + i_), load_float16(in1 + (at2_ + i_)) + ((float16)(in2[at3_])));
//= lines 24 to 27 of cpu concat: float #1
      out[at_ + j_] = in1[at2_ + j_] + in2[at3_];
//= lines 29 to 32 of cpu concat: float #1
//== cpu positions: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(long k1, float k2, double k3, double k4, global float *restrict out, int units, int n) {
//= lines 17 to 24 of cpu range: float #1
      const long16 t4 = t3;
      const float16 t5 = convert_int16(t4 == k1) ? (float16)(k2) : convert_float16(convert_double16(t4) * k3 + k4);
      *(global float16 *)(out + (i_)) = t5;
    }
    const int t6 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -16; j_ <= t6; j_++) {
      const long t7 = (long)j_;
      out[j_] = t7 == k1 ? k2 : (float)((double)t7 * k3 + k4);
//= lines 29 to 32 of cpu concat: float #1
//== cpu positions: float #2
//= lines 1 to 7 of cpu a user's kernel on a view #2
void rows(long k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int step2) {
//= lines 13 to 22 of cpu concat: float #1
      const int16 t2 = at2_ + i_ * step2 + step2 * (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
      store_float16(out + (at_ + i_), convert_float16(-convert_int16(convert_long16(t2) == k1)));
//= lines 13 to 16 of cpu write under an expression: float #2
      out[at_ + j_] = (float)((long)(at2_ + j_ * step2) == k1);
//= lines 29 to 32 of cpu concat: float #1
//== cpu 64-bit loops: uchar #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) uchar16 load_uchar16(const global uchar *p) {
  typedef uchar16 __attribute__((aligned(sizeof(uchar)))) unaligned;
  return *(const global unaligned *)p;
}
static __attribute__((always_inline)) uchar16 add_uchar16(uchar16 a, uchar16 b) {
  return convert_uchar16(convert_uint16(a) + convert_uint16(b));
}
static __attribute__((always_inline)) void store_uchar16(global uchar *p, uchar16 value) {
  typedef uchar16 __attribute__((aligned(sizeof(uchar)))) unaligned;
  *(global unaligned *)p = value;
}
static __attribute__((always_inline)) uchar add_uchar(uchar a, uchar b) {
  return convert_uchar(convert_uint(a) + convert_uint(b));
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global uchar *restrict in1, uchar k1, global uchar *restrict out, long units, long n, long spans, long batch, long offset1, long offset2) {
  const long first_ = (long)get_global_id(0) * batch;
  const long last_ = min(first_ + batch, units) - 1;
  for (long unit_ = first_; unit_ <= last_; unit_++) {
    const long from_ = unit_ * 8192;
    const long limit_ = min(from_ + 8192, n);
    const long t1 = limit_ - 16;
    for (long i_ = from_; i_ <= t1; i_ += 16) {
      store_uchar16(out + (offset1 + i_), add_uchar16(load_uchar16(in1 + (offset2 + i_)), (uchar16)(k1)));
    }
    const long t2 = limit_ - 1;
    #pragma unroll 1
    for (long j_ = limit_ & -16; j_ <= t2; j_++) {
      out[offset1 + j_] = add_uchar(in1[offset2 + j_], k1);
//= lines 29 to 32 of cpu concat: float #1
//== cpu 64-bit loops: uchar #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void tiles(const global uchar *restrict in1, global uchar *restrict out, long units, long m, long n, long offset1, long offset2, long down1, long across1, long down2, long across2) {
  local uchar tile_[1056];
  const long unit_ = (long)get_group_id(0);
  const uint item_ = (uint)get_local_id(0);
  const int column_ = (int)(item_ % 1u);
  const int line_ = (int)item_;
  const long wide_ = (n + 31) / 32;
  const long high_ = (m + 31) / 32;
  const long band_ = unit_ / wide_;
  const long left_ = unit_ % wide_ * 32;
  const long top_ = band_ % high_ * 32;
  const int t1 = line_ * 33 + column_;
  for (int step_ = 0; step_ <= 31; step_++) {
    for (int part_ = 0; part_ <= 31; part_++) {
      const long i_ = top_ + (long)(column_ + part_);
      const long j_ = left_ + (long)(line_ + step_);
//= lines 21 to 27 of cpu structs #2
      const long i2_ = top_ + (long)(line_ + step2_);
      const long j2_ = left_ + (long)(column_ + part2_);
//= lines 30 to 34 of cpu structs #2
//== cpu exact comparison: long #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
float8 compare_long8_float8(long8 a, float8 b) {
  return convert_float8(convert_int8(a / (long)0x1000000 / (long)0x1000000)) * (float8)0x1p48f - b + convert_float8(convert_int8(a / (long)0x1000000 % (long)0x1000000)) * (float8)0x1p24f + convert_float8(convert_int8(a % (long)0x1000000));
}
float compare_long_float(long a, float b) {
  return convert_float(convert_int(a / (long)0x1000000 / (long)0x1000000)) * (float)0x1p48f - b + convert_float(convert_int(a / (long)0x1000000 % (long)0x1000000)) * (float)0x1p24f + convert_float(convert_int(a % (long)0x1000000));
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global long *restrict in1, const global float *restrict in2, float k1, global uchar *restrict out, int units, int n) {
//= lines 17 to 23 of cpu packed: long #1
      const long8 t3 = *(global const long8 *)(in1 + (i_));
      const float8 t4 = *(global const float8 *)(in2 + (i_));
      *(global uchar8 *)(out + (i_)) = convert_uchar8(compare_long8_float8(t3, t4) < k1) & (uchar)1;
    }
    const int t5 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -8; j_ <= t5; j_++) {
      const long t6 = in1[j_];
      const float t7 = in2[j_];
      out[j_] = compare_long_float(t6, t7) < k1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu sum: short #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) short8 load_short8(const global short *p) {
  typedef short8 __attribute__((aligned(sizeof(short)))) unaligned;
  return *(const global unaligned *)p;
//= lines 5 to 8 of cpu packed: long #1
static __attribute__((always_inline)) long4 add_long4(long4 a, long4 b) {
  return convert_long4(convert_ulong4(a) + convert_ulong4(b));
}
static __attribute__((always_inline)) long2 add_long2(long2 a, long2 b) {
  return convert_long2(convert_ulong2(a) + convert_ulong2(b));
//= lines 11 to 14 of cpu packed: long #1

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(const global short *restrict in1, global long *restrict out, long neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
  const int first_ = (int)get_global_id(0) * batch;
  const int t1 = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= t1; unit_++) {
    long total_ = neutral;
    const int at_ = offset1 + unit_ * stride1_1;
    const int at2_ = offset2 + unit_ * stride2_1;
    const int length_ = min(chunk, n - unit_ * chunk);
    const int whole_ = length_ & -8;
    const int apart_ = (whole_ / 8 + 3) / 4 * 8;
    long8 blocks_ = (long8)(neutral);
    const int t2 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t2; first2_ += 64) {
      long8 totals_ = (long8)(neutral);
      const int t3 = min(first2_ + 64, apart_) - 1;
      for (int start_ = first2_; start_ <= t3; start_ += 8) {
        const int t4 = whole_ - 1;
        for (int i_ = start_; i_ <= t4; i_ += apart_) {
          totals_ = add_long8(totals_, convert_long8(load_short8(in1 + (at2_ + i_))));
        }
      }
      blocks_ = add_long8(blocks_, totals_);
    }
    const long4 t5 = add_long4(blocks_.lo, blocks_.hi);
    const long2 t6 = add_long2(t5.lo, t5.hi);
    total_ = add_long(t6.lo, t6.hi);
    const int t7 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t7; i2_++) {
      total_ = add_long(total_, (long)in1[at2_ + i2_]);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu sum: short #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) long8 load_long8(const global long *p) {
  typedef long8 __attribute__((aligned(sizeof(long)))) unaligned;
//= lines 5 to 20 of cpu sum: short #1
void fold(const global long *restrict in1, global long *restrict out, long neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 22 to 38 of cpu sum: short #1
          totals_ = add_long8(totals_, load_long8(in1 + (at2_ + i_)));
//= lines 40 to 49 of cpu sum: short #1
      total_ = add_long(total_, in1[at2_ + i2_]);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu sum along: float #1
//= lines 1 to 8 of cpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int count2, int stride1_2, int stride2_2, int n, int chunk) {
//= lines 10 to 13 of cpu a step that is used again and again: float #1
    const int x_ = unit_ % count2;
    const int t2 = unit_ / count2;
    const int at_ = offset1 + t2 * stride1_1 + x_ * stride1_2;
    const int at2_ = offset2 + t2 * stride2_1 + x_ * stride2_2;
    const int length_ = min(chunk, n - x_ * chunk);
    const int whole_ = length_ & -16;
    const int apart_ = (whole_ / 16 + 3) / 4 * 16;
    float16 blocks_ = (float16)(neutral);
    const int t3 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t3; first2_ += 128) {
      float16 totals_ = (float16)(neutral);
      const int t4 = min(first2_ + 128, apart_) - 1;
      for (int start_ = first2_; start_ <= t4; start_ += 16) {
        const int t5 = whole_ - 1;
        for (int i_ = start_; i_ <= t5; i_ += apart_) {
//= lines 27 to 31 of cpu a step that is used again and again: float #3
    const float8 t6 = (blocks_.lo) + (blocks_.hi);
    const float4 t7 = (t6.lo) + (t6.hi);
    const float2 t8 = (t7.lo) + (t7.hi);
    total_ = (t8.lo) + (t8.hi);
    const int t9 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t9; i2_++) {
//= lines 39 to 44 of cpu a step that is used again and again: float #3
//== cpu sum across: float #1
//= lines 1 to 10 of cpu concat: float #1

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int m, int spans, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk, int along2) {
  const int first_ = (int)get_global_id(0) * batch;
  const int t1 = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= t1; unit_++) {
    const int row_ = unit_ / spans;
    const int first2_ = (unit_ - row_ * spans) * 16;
    const int at_ = offset1 + row_ * stride1_1;
    const int at2_ = offset2 + row_ * stride2_1;
    const int length_ = min(chunk, n - row_ * chunk);
    if (first2_ + 16 <= m) {
      float16 total_ = (float16)(neutral);
      const int t2 = length_ - 1;
      #pragma unroll 4
      for (int i_ = 0; i_ <= t2; i_++) {
        total_ = total_ + load_float16(in1 + (at2_ + i_ * along2 + first2_));
      }
      store_float16(out + (at_ + first2_), total_);
    } else {
      const int t3 = m - 1;
      #pragma unroll 1
      for (int j_ = first2_; j_ <= t3; j_++) {
        float total2_ = neutral;
        const int t4 = length_ - 1;
        for (int i2_ = 0; i2_ <= t4; i2_++) {
          total2_ = total2_ + in1[at2_ + i2_ * along2 + j_];
        }
        out[at_ + j_] = total2_;
      }
//= lines 29 to 32 of cpu concat: float #1
//== cpu max of a strided expression: float #1
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float16 maximum_float16(float16 a, float16 b) {
  return ((a > b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float8 maximum_float8(float8 a, float8 b) {
  return ((a > b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float4 maximum_float4(float4 a, float4 b) {
  return ((a > b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float2 maximum_float2(float2 a, float2 b) {
  return ((a > b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float maximum_float(float a, float b) {
  return ((a > b) | isnan(a)) ? a : b;
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(const global float *restrict in1, const global float *restrict in2, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int count3, int stride1_3, int stride2_3, int stride3_3, int n, int chunk, int along2) {
//= lines 10 to 13 of cpu a step that is used again and again: float #1
    const int x_ = unit_ % count3;
    const int t2 = unit_ / count3;
    const int x2_ = t2 % count2;
    const int t3 = t2 / count2;
    const int at_ = offset1 + t3 * stride1_1 + x2_ * stride1_2 + x_ * stride1_3;
    const int at2_ = offset2 + t3 * stride2_1 + x2_ * stride2_2 + x_ * stride2_3;
    const int at3_ = offset3 + t3 * stride3_1 + x2_ * stride3_2 + x_ * stride3_3;
//= lines 18 to 21 of cpu sum along: float #1
    const int t4 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t4; first2_ += 128) {
      float16 totals_ = (float16)(neutral);
      const int t5 = min(first2_ + 128, apart_) - 1;
      for (int start_ = first2_; start_ <= t5; start_ += 16) {
        const int t6 = whole_ - 1;
        for (int i_ = start_; i_ <= t6; i_ += apart_) {
          const int t7 = at2_ + i_ * along2;
          const float16 t8 = (float16)(in1[t7], in1[t7 + 1 * along2], in1[t7 + 2 * along2], in1[t7 + 3 * along2], in1[t7 + 4 * along2], in1[t7 + 5 * along2], in1[t7 + 6 * along2], in1[t7 + 7 * along2], in1[t7 + 8 * along2], in1[t7 + 9 * along2], in1[t7 + 10 * along2], in1[t7 + 11 * along2], in1[t7 + 12 * along2], in1[t7 + 13 * along2], in1[t7 + 14 * along2], in1[t7 + 15 * along2]);
          totals_ = maximum_float16(totals_, t8 * load_float16(in2 + (at3_ + i_)));
        }
      }
      blocks_ = maximum_float16(blocks_, totals_);
    }
    const float8 t9 = maximum_float8(blocks_.lo, blocks_.hi);
    const float4 t10 = maximum_float4(t9.lo, t9.hi);
    const float2 t11 = maximum_float2(t10.lo, t10.hi);
    total_ = maximum_float(t11.lo, t11.hi);
    const int t12 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t12; i2_++) {
      total_ = maximum_float(total_, in1[at2_ + i2_ * along2] * in2[at3_ + i2_]);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu argmin: float #1
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float16 minimum_float16(float16 a, float16 b) {
  return ((a < b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float8 minimum_float8(float8 a, float8 b) {
  return ((a < b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float4 minimum_float4(float4 a, float4 b) {
  return ((a < b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float2 minimum_float2(float2 a, float2 b) {
  return ((a < b) | isnan(a)) ? a : b;
}
static __attribute__((always_inline)) float minimum_float(float a, float b) {
  return ((a < b) | isnan(a)) ? a : b;
//= lines 6 to 28 of cpu sum along: float #1
          totals_ = minimum_float16(totals_, load_float16(in1 + (at2_ + i_)));
        }
      }
      blocks_ = minimum_float16(blocks_, totals_);
    }
    const float8 t6 = minimum_float8(blocks_.lo, blocks_.hi);
    const float4 t7 = minimum_float4(t6.lo, t6.hi);
    const float2 t8 = minimum_float2(t7.lo, t7.hi);
    total_ = minimum_float(t8.lo, t8.hi);
    const int t9 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t9; i2_++) {
      total_ = minimum_float(total_, in1[at2_ + i2_]);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu argmin: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float8 load_float8(const global float *p) {
  typedef float8 __attribute__((aligned(sizeof(float)))) unaligned;
//= lines 5 to 9 of cpu sum: short #1
//= lines 16 to 20 of cpu sum: short #1
void fold(const global float *restrict in1, const global float *restrict in2, long k1, long k2, global long *restrict out, long neutral, int units, int batch, int offset1, int offset2, int offset3, int offset4, int count1, int stride1_1, int stride2_1, int stride3_1, int stride4_1, int count2, int stride1_2, int stride2_2, int stride3_2, int stride4_2, int n, int chunk) {
//= lines 22 to 25 of cpu sum: short #1
//= lines 14 to 17 of cpu sum along: float #1
    const int at3_ = offset3 + t2 * stride3_1 + x_ * stride3_2;
    const int at4_ = offset4 + t2 * stride4_1 + x_ * stride4_2;
    const int length_ = min(chunk, n - x_ * chunk);
    const int whole_ = length_ & -8;
    const int apart_ = (whole_ / 8 + 3) / 4 * 8;
    long8 blocks_ = (long8)(neutral);
    const int t3 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t3; first2_ += 64) {
      long8 totals_ = (long8)(neutral);
      const int t4 = min(first2_ + 64, apart_) - 1;
      for (int start_ = first2_; start_ <= t4; start_ += 8) {
        const int t5 = whole_ - 1;
        for (int i_ = start_; i_ <= t5; i_ += apart_) {
          const float8 t6 = load_float8(in1 + (at2_ + i_));
          const long8 t7 = add_long8(convert_long8(at4_ + i_ + (int8)(0, 1, 2, 3, 4, 5, 6, 7)), (long8)(k1));
          const long8 t8 = min(totals_, convert_long8((t6 == ((float8)(in2[at3_]))) | isnan(t6)) ? t7 : (long8)(k2));
          totals_ = t8;
        }
      }
      blocks_ = min(blocks_, totals_);
    }
    const long4 t9 = min(blocks_.lo, blocks_.hi);
    const long2 t10 = min(t9.lo, t9.hi);
    total_ = min(t10.lo, t10.hi);
    const int t11 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t11; i2_++) {
      const float t12 = in1[at2_ + i2_];
      const long t13 = min(total_, t12 == in2[at3_] || isnan(t12) ? add_long((long)(at4_ + i2_), k1) : k2);
      total_ = t13;
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu dot: float #1
//= lines 1 to 8 of cpu a step that is used again and again: float #1
void fold(const global float *restrict in1, const global float *restrict in2, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int n, int chunk) {
//= lines 10 to 15 of cpu a step that is used again and again: float #1
    const int at3_ = offset3 + unit_ * stride3_1;
//= lines 16 to 26 of cpu a step that is used again and again: float #1
          totals_ = totals_ + load_float16(in1 + (at2_ + i_)) * load_float16(in2 + (at3_ + i_));
//= lines 28 to 38 of cpu a step that is used again and again: float #1
      total_ = total_ + in1[at2_ + i2_] * in2[at3_ + i2_];
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu 64-bit sum: float #1
//= lines 1 to 8 of cpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, long units, long batch, long offset1, long offset2, long count1, long stride1_1, long stride2_1, long n, long chunk) {
  const long first_ = (long)get_global_id(0) * batch;
  const long t1 = min(first_ + batch, units) - 1;
  for (long unit_ = first_; unit_ <= t1; unit_++) {
    float total_ = neutral;
    const long at_ = offset1 + unit_ * stride1_1;
    const long at2_ = offset2 + unit_ * stride2_1;
    const long length_ = min(chunk, n - unit_ * chunk);
    const long whole_ = length_ & -16;
    const long apart_ = (whole_ / 16 + 3) / 4 * 16;
    float16 blocks_ = (float16)(neutral);
    const long t2 = apart_ - 1;
    for (long first2_ = 0; first2_ <= t2; first2_ += 128) {
      float16 totals_ = (float16)(neutral);
      const long t3 = min(first2_ + 128, apart_) - 1;
      for (long start_ = first2_; start_ <= t3; start_ += 16) {
        const long t4 = whole_ - 1;
        for (long i_ = start_; i_ <= t4; i_ += apart_) {
//= lines 27 to 35 of cpu a step that is used again and again: float #3
    const long t8 = length_ - 1;
    #pragma unroll 1
    for (long i2_ = whole_; i2_ <= t8; i2_++) {
//= lines 39 to 44 of cpu a step that is used again and again: float #3
//== cpu mean: float #1
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float weigh_of_float(float a, float b, float c) {
  return b == (float)1 ? a * c : a;
}
static __attribute__((always_inline)) float rescale_of_float(float a, float b) {
  return isfinite(a) ? (float)1 : b;
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(const global float *restrict in1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 10 to 18 of cpu a step that is used again and again: float #1
    bool is_scaled_ = false;
    float scale_ = 1.0f;
    while (true) {
      total_ = 0.0f;
      float16 blocks_ = (float16)(neutral);
      const int t2 = apart_ - 1;
      for (int first2_ = 0; first2_ <= t2; first2_ += 128) {
        float16 totals_ = (float16)(neutral);
        const int t3 = min(first2_ + 128, apart_) - 1;
        for (int start_ = first2_; start_ <= t3; start_ += 16) {
          const int t4 = whole_ - 1;
          for (int i_ = start_; i_ <= t4; i_ += apart_) {
            totals_ = totals_ + load_float16(in1 + (at2_ + i_)) * scale_;
          }
        }
        blocks_ = blocks_ + totals_;
      }
      const float8 t5 = (blocks_.lo) + (blocks_.hi);
      const float4 t6 = (t5.lo) + (t5.hi);
      const float2 t7 = (t6.lo) + (t6.hi);
      total_ = (t7.lo) + (t7.hi);
      const int t8 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = whole_; i2_ <= t8; i2_++) {
        total_ = total_ + in1[at2_ + i2_] * scale_;
      }
      if (is_scaled_) {
        total_ = weigh_of_float(total_, scale_, weight);
        break;
      }
      scale_ = rescale_of_float(total_, weight);
      if ((int)(scale_ != 1.0f) == 0) {
        total_ = total_ * weight;
        break;
      }
      is_scaled_ = true;
    }
    if (0 < finish) total_ = total_ / divisor;
//= lines 41 to 44 of cpu a step that is used again and again: float #1
//== cpu mean of large values: float #2
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float16 offset_of_float16(float16 a, float16 b) {
  return a * (float16)0.5f - (fabs(b) > (float16)0x1p64f ? b * (float16)0.5f : (float16)0);
}
static __attribute__((always_inline)) float offset_of_float(float a, float b) {
  return a * (float)0.5f - (fabs(b) > (float)0x1p64f ? b * (float)0.5f : (float)0);
//= lines 6 to 14 of cpu mean: float #1
void fold(const global float *restrict in1, float k1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 16 to 36 of cpu mean: float #1
            const float16 t5 = totals_ + offset_of_float16(load_float16(in1 + (at2_ + i_)), (float16)(k1)) * scale_;
            totals_ = t5;
//= lines 38 to 41 of cpu mean: float #1
      const float8 t6 = (blocks_.lo) + (blocks_.hi);
      const float4 t7 = (t6.lo) + (t6.hi);
      const float2 t8 = (t7.lo) + (t7.hi);
      total_ = (t8.lo) + (t8.hi);
      const int t9 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = whole_; i2_ <= t9; i2_++) {
        total_ = total_ + offset_of_float(in1[at2_ + i2_], k1) * scale_;
//= lines 50 to 66 of cpu mean: float #1
//== cpu mean of large values: float #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, float k1, float k2, global float *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      *(global float16 *)(out + (i_)) = fma(*(global const float16 *)(in1 + (i_)), (float16)(k1), (float16)(k2));
//= lines 13 to 16 of cpu write under an expression: float #2
      out[j_] = fma(in1[j_], k1, k2);
//= lines 29 to 32 of cpu concat: float #1
//== cpu var: float #1
//= lines 1 to 20 of cpu mean of large values: float #2
void fold(const global float *restrict in1, const global float *restrict in2, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int n, int chunk) {
//= lines 10 to 19 of cpu dot: float #1
//= lines 25 to 36 of cpu mean: float #1
            const float16 t5 = offset_of_float16(load_float16(in1 + (at2_ + i_)), (float16)(in2[at3_])) * scale_;
            totals_ = totals_ + t5;
//= lines 45 to 55 of cpu mean of large values: float #2
        total_ = total_ + offset_of_float(in1[at2_ + i2_], in2[at3_]) * scale_;
//= lines 50 to 66 of cpu mean: float #1
//== cpu var: float #3
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float16 centre_of_float16(float16 a, float16 b) {
  return a + (fabs(b) > (float16)0x1p64f ? b * (float16)0.5f : (float16)0);
//= lines 6 to 10 of cpu concat: float #1
static __attribute__((always_inline)) float centre_of_float(float a, float b) {
  return a + (fabs(b) > (float)0x1p64f ? b * (float)0.5f : (float)0);
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 13 to 19 of cpu write under an expression: float #1
      const float16 t2 = centre_of_float16(load_float16(in1 + (offset2 + i_)), load_float16(in2 + (offset3 + i_)));
      store_float16(out + (offset1 + i_), t2);
//= lines 13 to 16 of cpu write under an expression: float #2
      out[offset1 + j_] = centre_of_float(in1[offset2 + j_], in2[offset3 + j_]);
//= lines 29 to 32 of cpu concat: float #1
//== cpu var: float #4
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float16 deviation_of_float16(float16 a, float16 b) {
  return a * (float16)0.5f - b;
}
static __attribute__((always_inline)) float16 term_of_float16(float16 a, float16 b) {
  return (a * b) * (a * b);
}
static __attribute__((always_inline)) float deviation_of_float(float a, float b) {
  return a * (float)0.5f - b;
}
static __attribute__((always_inline)) float term_of_float(float a, float b) {
  return (a * b) * (a * b);
}
static __attribute__((always_inline)) float weigh_of_float(float a, float b, float c) {
  return b == (float)1 ? a * c : -sqrt(a * c) / b;
}
static __attribute__((always_inline)) float rescale_of_float(float a, float b) {
  return a > (float)0x1p100f ? (float)0x1p-92f : a < (float)0x1p-80f ? (float)0x1p92f : (float)1;
}
static __attribute__((always_inline)) float divide_of_float(float a, float b) {
  return fabs(a) / (a < (float)0 ? sqrt(b) : b);
}
static __attribute__((always_inline)) float finish_of_float(float a, float b, float c) {
  return c == (float)2 ? (a < (float)0 ? b : sqrt(b)) : a < (float)0 ? b * b : b;
//= lines 18 to 43 of cpu var: float #1
            const float16 t5 = term_of_float16(deviation_of_float16(load_float16(in1 + (at2_ + i_)), (float16)(in2[at3_])), (float16)(scale_));
//= lines 45 to 56 of cpu var: float #1
        total_ = total_ + term_of_float(deviation_of_float(in1[at2_ + i2_], in2[at3_]), scale_);
//= lines 50 to 61 of cpu mean: float #1
    if (0 < finish) total_ = finish_of_float(total_, divide_of_float(total_, divisor), (float)finish);
//= lines 41 to 44 of cpu a step that is used again and again: float #1
//== cpu var: float #5
//= lines 1 to 6 of cpu concat: float #1
static __attribute__((always_inline)) float16 term_of_float16(float16 a, float16 b) {
  return a < (float16)0 ? (a * b) * (a * b) : a * b * b;
}
static __attribute__((always_inline)) float term_of_float(float a, float b) {
  return a < (float)0 ? (a * b) * (a * b) : a * b * b;
//= lines 18 to 32 of cpu var: float #4
//= lines 15 to 36 of cpu mean: float #1
            totals_ = totals_ + term_of_float16(load_float16(in1 + (at2_ + i_)), (float16)(scale_));
//= lines 38 to 48 of cpu mean: float #1
        total_ = total_ + term_of_float(in1[at2_ + i2_], scale_);
//= lines 70 to 86 of cpu var: float #4
//== cpu std of an expression: float #1
//= lines 1 to 7 of cpu a user's kernel on a view #2
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step2) {
//= lines 9 to 17 of cpu a user's kernel on a view #2
      store_float16(out + (offset1 + i_), t3 + k1);
//= lines 19 to 22 of cpu a user's kernel on a view #2
      out[offset1 + j_] = in1[offset2 + j_ * step2] + k1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu std of an expression: float #2
//= lines 1 to 20 of cpu mean of large values: float #2
void fold(const global float *restrict in1, const global float *restrict in2, float k1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int n, int chunk) {
//= lines 10 to 17 of cpu sum along: float #1
    const int at3_ = offset3 + t2 * stride3_1 + x_ * stride3_2;
    const int length_ = min(chunk, n - x_ * chunk);
//= lines 23 to 29 of cpu mean: float #1
      const int t3 = apart_ - 1;
      for (int first2_ = 0; first2_ <= t3; first2_ += 128) {
        float16 totals_ = (float16)(neutral);
        const int t4 = min(first2_ + 128, apart_) - 1;
        for (int start_ = first2_; start_ <= t4; start_ += 16) {
          const int t5 = whole_ - 1;
          for (int i_ = start_; i_ <= t5; i_ += apart_) {
            const float16 t6 = offset_of_float16(load_float16(in1 + (at2_ + i_)) + k1, (float16)(in2[at3_])) * scale_;
            totals_ = totals_ + t6;
//= lines 38 to 41 of cpu mean: float #1
      const float8 t7 = (blocks_.lo) + (blocks_.hi);
      const float4 t8 = (t7.lo) + (t7.hi);
      const float2 t9 = (t8.lo) + (t8.hi);
      total_ = (t9.lo) + (t9.hi);
      const int t10 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = whole_; i2_ <= t10; i2_++) {
        total_ = total_ + offset_of_float(in1[at2_ + i2_] + k1, in2[at3_]) * scale_;
//= lines 50 to 66 of cpu mean: float #1
//== cpu std of an expression: float #3
//= lines 1 to 9 of cpu var: float #3
//= lines 7 to 12 of cpu var: float #4
static __attribute__((always_inline)) float centre_of_float(float a, float b) {
  return a + (fabs(b) > (float)0x1p64f ? b * (float)0.5f : (float)0);
//= lines 12 to 32 of cpu var: float #4
void fold(const global float *restrict in1, const global float *restrict in2, const global float *restrict in3, float k1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int offset3, int offset4, int count1, int stride1_1, int stride2_1, int stride3_1, int stride4_1, int count2, int stride1_2, int stride2_2, int stride3_2, int stride4_2, int n, int chunk) {
//= lines 22 to 30 of cpu std of an expression: float #2
    const int at4_ = offset4 + t2 * stride4_1 + x_ * stride4_2;
//= lines 31 to 45 of cpu std of an expression: float #2
            const float16 t6 = deviation_of_float16(load_float16(in1 + (at2_ + i_)) + k1, centre_of_float16((float16)(in2[at3_]), (float16)(in3[at4_])));
            totals_ = totals_ + term_of_float16(t6, (float16)(scale_));
//= lines 48 to 58 of cpu std of an expression: float #2
        const float t11 = term_of_float(deviation_of_float(in1[at2_ + i2_] + k1, centre_of_float(in2[at3_], in3[at4_])), scale_);
        total_ = total_ + t11;
//= lines 70 to 86 of cpu var: float #4
//== cpu norm across: float #1
//= lines 1 to 7 of cpu var: float #5
  return (a * b) * (a * b);
}
static __attribute__((always_inline)) float16 weigh_of_float16(float16 a, float16 b, float16 c) {
  return b == (float16)1 ? a * c : -sqrt(a * c) / b;
}
static __attribute__((always_inline)) float16 rescale_of_float16(float16 a, float16 b) {
  return a > (float16)0x1p100f ? (float16)0x1p-92f : a < (float16)0x1p-80f ? (float16)0x1p92f : (float16)1;
}
static __attribute__((always_inline)) float16 divide_of_float16(float16 a, float16 b) {
  return fabs(a) / (a < (float16)0 ? sqrt(b) : b);
}
static __attribute__((always_inline)) float16 finish_of_float16(float16 a, float16 b, float16 c) {
  return c == (float16)2 ? (a < (float16)0 ? b : sqrt(b)) : a < (float16)0 ? b * b : b;
//= lines 6 to 10 of cpu concat: float #1
//= lines 16 to 32 of cpu var: float #4
void fold(const global float *restrict in1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int m, int spans, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk, int along2) {
//= lines 14 to 23 of cpu sum across: float #1
      bool is_scaled_ = false;
      float16 scale_ = (float16)(1.0f);
      while (true) {
        total_ = (float16)(0.0f);
        const int t2 = length_ - 1;
        #pragma unroll 4
        for (int i_ = 0; i_ <= t2; i_++) {
          const float16 t3 = total_ + term_of_float16(load_float16(in1 + (at2_ + i_ * along2 + first2_)), scale_);
          total_ = t3;
        }
        if (is_scaled_) {
          total_ = weigh_of_float16(total_, scale_, (float16)(weight));
          break;
        }
        scale_ = rescale_of_float16(total_, (float16)(weight));
        const int16 t4 = convert_int16(-(scale_ != 1.0f));
        const int8 t5 = (t4.lo) | (t4.hi);
        const int4 t6 = (t5.lo) | (t5.hi);
        const int2 t7 = (t6.lo) | (t6.hi);
        if (((t7.lo) | (t7.hi)) == 0) {
          total_ = total_ * weight;
          break;
        }
        is_scaled_ = true;
      }
      if (0 < finish) {
        const float16 t8 = finish_of_float16(total_, divide_of_float16(total_, (float16)(divisor)), (float16)((float)finish));
        total_ = t8;
      }
      store_float16(out + (at_ + first2_), total_);
    } else {
      const int t9 = m - 1;
      #pragma unroll 1
      for (int j_ = first2_; j_ <= t9; j_++) {
        float total2_ = neutral;
        bool is_scaled2_ = false;
        float scale2_ = 1.0f;
        while (true) {
          total2_ = 0.0f;
          const int t10 = length_ - 1;
          for (int i2_ = 0; i2_ <= t10; i2_++) {
            total2_ = total2_ + term_of_float(in1[at2_ + i2_ * along2 + j_], scale2_);
          }
          if (is_scaled2_) {
            total2_ = weigh_of_float(total2_, scale2_, weight);
            break;
          }
          scale2_ = rescale_of_float(total2_, weight);
          if ((int)(scale2_ != 1.0f) == 0) {
            total2_ = total2_ * weight;
            break;
          }
          is_scaled2_ = true;
        }
        if (0 < finish) total2_ = finish_of_float(total2_, divide_of_float(total2_, divisor), (float)finish);
//= lines 39 to 44 of cpu sum across: float #1
//== cpu norm across: float #2
//= lines 1 to 9 of cpu var: float #5
//= lines 10 to 26 of cpu norm across: float #1
//= lines 11 to 26 of cpu var: float #5
//= lines 43 to 114 of cpu norm across: float #1
//== cpu cumsum: float #1
//= lines 1 to 7 of cpu a step that is used again and again: float #1
float luacl_join1(const float a, const float b) { return a + b; }
float16 luacl_join16(const float16 a, const float16 b) { return a + b; }
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void luacl_totals(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int first = get_global_id(0) * batch, last = min(first + batch, units);
  for (int unit = first; unit < last; unit++) {
    const int row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
    const int length = min(chunk, n - piece * chunk);
    float blocks = neutral;
    for (int i = 0; i < length;) {
      const int end = min(i + 512, length);
      float total = neutral;
      float16 totals = (float16)neutral;
      for (; i + 16 <= end; i += 16) {
        const float16 t1 = load_float16(in1 + (offset2 + start + i));
        const float16 next = t1;
        float16 sums = next;
        sums = luacl_join16((float16)(neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7, sums.s8, sums.s9, sums.sa, sums.sb, sums.sc, sums.sd, sums.se), sums);
        sums = luacl_join16((float16)(neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7, sums.s8, sums.s9, sums.sa, sums.sb, sums.sc, sums.sd), sums);
        sums = luacl_join16((float16)(neutral, neutral, neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7, sums.s8, sums.s9, sums.sa, sums.sb), sums);
        sums = luacl_join16((float16)(neutral, neutral, neutral, neutral, neutral, neutral, neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7), sums);
        totals = luacl_join16(totals, (float16)sums.sf);
      }
      total = totals.s0;
      for (; i < end; i++) {
        const float t2 = in1[offset2 + start + i];
        const float next = t2;
        const float earlier = total;
        total = luacl_join1(earlier, next);
      }
      blocks = luacl_join1(blocks, total);
    }
    out[unit] = blocks;
  }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void luacl_scan(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int first = get_global_id(0) * batch, last = min(first + batch, units);
  for (int unit = first; unit < last; unit++) {
    const int row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
    const int length = min(chunk, n - piece * chunk);
    const float carry = piece > 0 && length > 0 ? carries[unit - 1] : neutral;
    float blocks = neutral;
    for (int i = 0; i < length;) {
      const int end = min(i + 512, length);
      float total = neutral;
      const float before = luacl_join1(carry, blocks);
      float16 totals = (float16)neutral;
      for (; i + 16 <= end; i += 16) {
        const float16 t3 = load_float16(in1 + (offset2 + start + i));
        const float16 next = t3;
        float16 sums = next;
        sums = luacl_join16((float16)(neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7, sums.s8, sums.s9, sums.sa, sums.sb, sums.sc, sums.sd, sums.se), sums);
        sums = luacl_join16((float16)(neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7, sums.s8, sums.s9, sums.sa, sums.sb, sums.sc, sums.sd), sums);
        sums = luacl_join16((float16)(neutral, neutral, neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7, sums.s8, sums.s9, sums.sa, sums.sb), sums);
        sums = luacl_join16((float16)(neutral, neutral, neutral, neutral, neutral, neutral, neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6, sums.s7), sums);
        vstore16(luacl_join16((float16)before, luacl_join16(totals, sums)), 0, out + (start + i));
        totals = luacl_join16(totals, (float16)sums.sf);
      }
      total = totals.s0;
      for (; i < end; i++) {
        const float t4 = in1[offset2 + start + i];
        const float next = t4;
        const float earlier = total;
        total = luacl_join1(earlier, next);
        out[start + i] = luacl_join1(before, total);
      }
      blocks = luacl_join1(blocks, total);
//= lines 29 to 32 of cpu concat: float #1
//== cpu cumprod across: float #1
//= lines 1 to 7 of cpu a step that is used again and again: float #1
float luacl_join1(const float a, const float b) { return a * b; }
float16 luacl_join16(const float16 a, const float16 b) { return a * b; }
//= lines 10 to 13 of cpu cumsum: float #1
    const int line = unit / spans, row = line / chunks, piece = line - row * chunks;
    const int start = (row * n + piece * chunk) * m, length = min(chunk, n - piece * chunk);
    int j = (unit - line * spans) * 16;
    if (j + 16 <= m) {
      float16 total = (float16)neutral;
      #pragma unroll 4
      for (int i = 0; i < length; i++) {
        const float16 t1 = load_float16(in1 + (offset2 + start + i * m + j));
        const float16 next = t1;
        total = luacl_join16(total, next);
      }
      vstore16(total, 0, out + (line * m + j));
    } else {
      #pragma unroll 1
      for (; j < m; j++) {
        float total = (float)neutral;
        #pragma unroll 4
        for (int i = 0; i < length; i++) {
          const float t2 = in1[offset2 + start + i * m + j];
          const float next = t2;
          total = luacl_join1(total, next);
        }
        out[line * m + j] = total;
//= lines 40 to 44 of cpu sum across: float #1
//= lines 44 to 47 of cpu cumsum: float #1
    const int line = unit / spans, row = line / chunks, piece = line - row * chunks;
    const int start = (row * n + piece * chunk) * m, length = min(chunk, n - piece * chunk);
    int j = (unit - line * spans) * 16;
    if (j + 16 <= m) {
      float16 carry = (float16)neutral;
      if (piece > 0) carry = vload16(0, carries + ((line - 1) * m + j));
      float16 total = (float16)neutral;
      #pragma unroll 4
      for (int i = 0; i < length; i++) {
        const float16 t3 = load_float16(in1 + (offset2 + start + i * m + j));
        const float16 next = t3;
        total = luacl_join16(total, next);
        vstore16(luacl_join16(carry, total), 0, out + (start + i * m + j));
      }
    } else {
      #pragma unroll 1
      for (; j < m; j++) {
        float carry = (float)neutral;
        if (piece > 0) carry = carries[(line - 1) * m + j];
        float total = (float)neutral;
        #pragma unroll 4
        for (int i = 0; i < length; i++) {
          const float t4 = in1[offset2 + start + i * m + j];
          const float next = t4;
          total = luacl_join1(total, next);
          out[start + i * m + j] = luacl_join1(carry, total);
        }
//= lines 40 to 44 of cpu sum across: float #1
//== cpu segmented cumsum: float #1
//= lines 1 to 6 of cpu 64-bit loops: uchar #1
//= lines 10 to 13 of cpu 64-bit loops: uchar #1
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global uchar *restrict in1, global uchar *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
//= lines 13 to 22 of cpu concat: float #1
      store_uchar16(out + (at_ + i_), convert_uchar16(convert_int16(load_uchar16(in1 + (at2_ + i_))) != 0) & (uchar)1);
//= lines 24 to 27 of cpu concat: float #1
      out[at_ + j_] = min(in1[at2_ + j_], (uchar)1);
//= lines 29 to 32 of cpu concat: float #1
//== cpu segmented cumsum: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF

float luacl_join1(const float a, const float b) { return a + b; }
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void luacl_totals(const global float *restrict in1, global float *restrict out, global const uchar *starts, global uchar *started, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int first = get_global_id(0) * batch, last = min(first + batch, units);
  for (int unit = first; unit < last; unit++) {
    const int line = unit / m, j = unit - line * m, row = line / chunks, piece = line - row * chunks;
    const int start = (row * n + piece * chunk) * m + j, length = min(chunk, n - piece * chunk);
    float carry = neutral, total = neutral;
    uchar has_start = 0;
    #pragma unroll 4
    for (int i = 0; i < length; i++) {
      const float t1 = in1[offset2 + start + i * m];
      const float next = t1;
      if (starts[start + i * m]) carry = total = neutral, has_start = 1;
      const float earlier = total;
      total = luacl_join1(earlier, next);
    }
    out[unit] = total, started[unit] = has_start;
//= lines 41 to 44 of cpu cumsum: float #1
void luacl_scan(const global float *restrict in1, global float *restrict out, global const uchar *starts, global uchar *started, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int first = get_global_id(0) * batch, last = min(first + batch, units);
  for (int unit = first; unit < last; unit++) {
    const int line = unit / m, j = unit - line * m, row = line / chunks, piece = line - row * chunks;
    const int start = (row * n + piece * chunk) * m + j, length = min(chunk, n - piece * chunk);
    float carry = piece > 0 ? carries[unit - m] : neutral, total = neutral;
    uchar has_start = 0;
    #pragma unroll 4
    for (int i = 0; i < length; i++) {
      const float t2 = in1[offset2 + start + i * m];
      const float next = t2;
      if (starts[start + i * m]) carry = total = neutral, has_start = 1;
      const float earlier = total;
      total = luacl_join1(earlier, next);
      out[start + i * m] = luacl_join1(carry, total);
//= lines 29 to 32 of cpu concat: float #1
//== cpu 64-bit, streamed cumsum: float #1
//= lines 1 to 10 of cpu cumsum: float #1
void luacl_totals(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, long units, long batch, long n, long chunk, long chunks, long m, long spans, long offset2) {
  const long first = get_global_id(0) * batch, last = min(first + batch, units);
  for (long unit = first; unit < last; unit++) {
    const long row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
    const long length = min(chunk, n - piece * chunk);
    float blocks = neutral;
    for (long i = 0; i < length;) {
      const long end = min(i + 512, length);
//= lines 19 to 44 of cpu cumsum: float #1
void luacl_scan(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, long units, long batch, long n, long chunk, long chunks, long m, long spans, long offset2) {
  const long first = get_global_id(0) * batch, last = min(first + batch, units);
  for (long unit = first; unit < last; unit++) {
    const long row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
    const long length = min(chunk, n - piece * chunk);
    const float carry = piece > 0 && length > 0 ? carries[unit - 1] : neutral;
    float blocks = neutral;
    for (long i = 0; i < length;) {
      const long end = min(i + 512, length);
//= lines 54 to 64 of cpu cumsum: float #1
        #if defined(__clang__) && defined(__x86_64__)
        __builtin_nontemporal_store(luacl_join16((float16)before, luacl_join16(totals, sums)), (global float16 *)(out + (start + i)));
        #else
        *(global float16 *)(out + (start + i)) = luacl_join16((float16)before, luacl_join16(totals, sums));
        #endif
//= lines 66 to 80 of cpu cumsum: float #1
//== cpu cl.elementwise: float #1
#line 1 "source"
#line 1 "preamble"
#define twice(v) (2 * (v))
void luacl_body(
#line 1 "parameters"
global float *y, global const float *x, float a, const long i, const long n
) {
#line 1 "body"
y[i] += twice(a) * x[i]
;}
    kernel void elementwise(global float *y, global const float *x, float a, const long luacl_n) {
      const long luacl_first = get_global_id(0) * 8192;
      const long luacl_end = luacl_n - luacl_first < 8192 ? luacl_n : luacl_first + 8192;
      for (long luacl_i = luacl_first; luacl_i < luacl_end; luacl_i++) luacl_body(y, x, a, luacl_i, luacl_n);
    }

//== cpu cl.reduction: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
float luacl_combine(
#line 1 "parameters"
const float a, const float b
) { return
#line 1 "reduce"
a + b
;}
float luacl_map(
#line 1 "parameters"
global const float *x, float a, const long i, const long n
) { return
#line 1 "map"
a * x[i]
;}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(global const float *luacl_arg_x, float luacl_arg_a, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 10 to 16 of cpu a step that is used again and again: float #1
    const int whole_ = length_ & -1;
    const int t2 = (whole_ + 3) / 4;
    float blocks_ = neutral;
    const int t3 = t2 - 1;
    for (int first2_ = 0; first2_ <= t3; first2_ += 8) {
      float totals_ = neutral;
      const int t4 = min(first2_ + 8, t2) - 1;
      for (int start_ = first2_; start_ <= t4; start_++) {
        const int t5 = whole_ - 1;
        for (int i_ = start_; i_ <= t5; i_ += t2) {
          const int t6 = at2_ + i_;
          const float t7 = luacl_map(luacl_arg_x, luacl_arg_a, t6, n);
          totals_ = luacl_combine(totals_, t7);
        }
      }
      blocks_ = luacl_combine(blocks_, totals_);
    }
    total_ = blocks_;
    const int t8 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t8; i2_++) {
      const int t9 = at2_ + i2_;
      const float t10 = luacl_map(luacl_arg_x, luacl_arg_a, t9, n);
      total_ = luacl_combine(total_, t10);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu cl.reduction: float #2
//= lines 1 to 9 of cpu cl.reduction: float #1
//= lines 7 to 16 of cpu a step that is used again and again: float #3
//= lines 27 to 36 of cpu cl.reduction: float #1
          const float t6 = in1[at2_ + i_];
          totals_ = luacl_combine(totals_, t6);
//= lines 40 to 44 of cpu cl.reduction: float #1
    const int t7 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t7; i2_++) {
      const float t8 = in1[at2_ + i2_];
      total_ = luacl_combine(total_, t8);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu cl.reduction with a neutral in C: float #1
#line 1 "source"
float luacl_value(
#line 1 "parameters"
void
) { return
#line 1 "neutral"
3 + 4
;}
kernel void luacl_neutral(global float *luacl_out) { *luacl_out = luacl_value(); }

//== cpu cl.scan: float #1
//= lines 1 to 6 of cpu cl.reduction: float #1
#line 1 "scan"
//= lines 8 to 17 of cpu cl.reduction: float #1
float luacl_join1(const float a, const float b) { return luacl_combine(a, b); }
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void luacl_totals(global const float *luacl_arg_x, float luacl_arg_a, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans) {
//= lines 12 to 17 of cpu cumsum: float #1
      const int end = min(i + 32, length);
      float total = neutral;
      for (; i < end; i++) {
        const float t1 = luacl_map(luacl_arg_x, luacl_arg_a, (start + i), n);
        const float next = t1;
//= lines 35 to 44 of cpu cumsum: float #1
void luacl_scan(global const float *luacl_arg_x, float luacl_arg_a, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans) {
//= lines 46 to 52 of cpu cumsum: float #1
      const int end = min(i + 32, length);
      float total = neutral;
      const float before = luacl_join1(carry, blocks);
      for (; i < end; i++) {
        const float t2 = luacl_map(luacl_arg_x, luacl_arg_a, (start + i), n);
        const float next = t2;
        const float earlier = total;
        total = luacl_join1(earlier, next);
        out[start + i] = luacl_join1(before, earlier);
//= lines 75 to 80 of cpu cumsum: float #1
//== cpu cl.scan: float #2
//= lines 1 to 9 of cpu cl.scan: float #1

float luacl_join1(const float a, const float b) { return luacl_combine(a, b); }
//= lines 10 to 17 of cpu cumsum: float #1
      const int end = min(i + 32, length);
      float total = neutral;
      for (; i < end; i++) {
        const float t1 = in1[offset2 + start + i];
//= lines 31 to 41 of cpu cl.scan: float #1
//= lines 45 to 52 of cpu cumsum: float #1
//= lines 50 to 53 of cpu cl.scan: float #1
//= lines 33 to 36 of cpu cumsum: float #1
//= lines 74 to 80 of cpu cumsum: float #1
//== cpu mask: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void count(global const uchar *restrict mask, long n, global long *restrict counts) {
  const long unit = get_group_id(0), first = unit * 8192;
  int total = 0;
  for (long i = first, last = min(first + 8192, n); i < last; i++) total += mask[i] != 0;
  counts[unit] = total;
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void pick(global const uchar *restrict mask, long n, global const long *restrict ends, global uint *restrict out, global const uint *restrict in, long offset) {
  const long unit = get_group_id(0), first = unit * 8192;
  const long start = unit > 0 ? ends[unit - 1] : 0, end = ends[unit];
  for (long i = first, k = start; k < end; i++) {
    out[k] = in[offset + i];
    k += mask[i] != 0;
  }
}

//== cpu mask: float #2
//= lines 1 to 6 of cpu sum: short #2

long luacl_join1(const long a, const long b) { return convert_long(convert_ulong(a) + convert_ulong(b)); }
long8 luacl_join8(const long8 a, const long8 b) { return convert_long8(convert_ulong8(a) + convert_ulong8(b)); }
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void luacl_totals(const global long *restrict in1, global long *restrict out, global const long *restrict carries, long neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
//= lines 12 to 15 of cpu cumsum: float #1
    long blocks = neutral;
    for (int i = 0; i < length;) {
      const int end = min(i + 256, length);
      long total = neutral;
      long8 totals = (long8)neutral;
      for (; i + 8 <= end; i += 8) {
        const long8 t1 = load_long8(in1 + (offset2 + start + i));
        const long8 next = t1;
        long8 sums = next;
        sums = luacl_join8((long8)(neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6), sums);
        sums = luacl_join8((long8)(neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5), sums);
        sums = luacl_join8((long8)(neutral, neutral, neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3), sums);
        totals = luacl_join8(totals, (long8)sums.s7);
      }
      total = totals.s0;
      for (; i < end; i++) {
        const long t2 = in1[offset2 + start + i];
        const long next = t2;
        const long earlier = total;
//= lines 36 to 44 of cpu cumsum: float #1
void luacl_scan(const global long *restrict in1, global long *restrict out, global const long *restrict carries, long neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
//= lines 12 to 15 of cpu cumsum: float #1
    const long carry = piece > 0 && length > 0 ? carries[unit - 1] : neutral;
    long blocks = neutral;
    for (int i = 0; i < length;) {
      const int end = min(i + 256, length);
      long total = neutral;
      const long before = luacl_join1(carry, blocks);
      long8 totals = (long8)neutral;
      for (; i + 8 <= end; i += 8) {
        const long8 t3 = load_long8(in1 + (offset2 + start + i));
        const long8 next = t3;
        long8 sums = next;
        sums = luacl_join8((long8)(neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5, sums.s6), sums);
        sums = luacl_join8((long8)(neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3, sums.s4, sums.s5), sums);
        sums = luacl_join8((long8)(neutral, neutral, neutral, neutral, sums.s0, sums.s1, sums.s2, sums.s3), sums);
        vstore8(luacl_join8((long8)before, luacl_join8(totals, sums)), 0, out + (start + i));
        totals = luacl_join8(totals, (long8)sums.s7);
      }
      total = totals.s0;
      for (; i < end; i++) {
        const long t4 = in1[offset2 + start + i];
        const long next = t4;
        const long earlier = total;
//= lines 73 to 80 of cpu cumsum: float #1
//== cpu nonzero: float #1
//= lines 1 to 10 of cpu mask: float #1
void pick(global const uchar *restrict mask, long n, global const long *restrict ends, global long *restrict out) {
  const long unit = get_group_id(0), first = unit * 8192;
  const long start = unit > 0 ? ends[unit - 1] : 0, end = ends[unit];
  for (long i = first, k = start; k < end; i++) {
    out[k] = i + 1;
//= lines 16 to 19 of cpu mask: float #1
//== cpu nonzero: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, global uchar *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      *(global uchar16 *)(out + (i_)) = convert_uchar16((*(global const float16 *)(in1 + (i_))) != 0.0f) & (uchar)1;
//= lines 13 to 16 of cpu write under an expression: float #2
      out[j_] = in1[j_] != 0.0f;
//= lines 29 to 32 of cpu concat: float #1
//== cpu rows by a mask: float #2
//= lines 1 to 6 of cpu argmin: float #2
static __attribute__((always_inline)) void store_float8(global float *p, float8 value) {
  typedef float8 __attribute__((aligned(sizeof(float)))) unaligned;
  *(global unaligned *)p = value;
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, const global long *restrict in2, long k1, long k2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 13 to 21 of cpu broadcast of a costly step: float #2
    const int t1 = limit_ - 8;
    for (int i_ = from_; i_ <= t1; i_ += 8) {
      const int t2 = (int)in2[at3_];
      store_float8(out + (at_ + i_), load_float8(in1 + (at2_ + i_ + (t2 < 0 ? t2 + (int)k1 : t2 - 1) * (int)k2)));
    }
    const int t3 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -8; j_ <= t3; j_++) {
      const int t4 = (int)in2[at3_];
      out[at_ + j_] = in1[at2_ + j_ + (t4 < 0 ? t4 + (int)k1 : t4 - 1) * (int)k2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu rows by a mask: float #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
ulong place_of(long index, long length) { return index < 0 ? index + length : index - 1; }
ulong first_slot(ulong place, long length, long slots) {
  return slots == length ? place : mul_hi(place * 0x9E3779B97F4A7C15UL, (ulong)slots);
}
bool is_same(global const long *indices, uint held, ulong place, long length, long slots) {
  return slots == length || place_of(indices[held - 1], length) == place;
}
bool is_last(global const long *indices, long k, long length, global const uint *claims, long slots) {
  const ulong place = place_of(indices[k], length);
  ulong slot = first_slot(place, length, slots);
  while (claims[slot] != k + 1 && !is_same(indices, claims[slot], place, length, slots)) {
    slot = slot + 1 < slots ? slot + 1 : 0;
  }
  return claims[slot] == k + 1;
}
kernel void scatter(global const uint *restrict values, int step, global const uint *claims, long slots,
global uint *restrict array, global const long *indices, long length, int units, int width, int span, int offset, int count_row1, int stride_row1, int count_column1, int stride_column1) {
  int unit = get_global_id(0) * span, k = unit / width, j = unit - k * width;
  for (const int last = unit + min(span, units - unit); unit < last; k++, j = 0) {
    int row = 0, rest_row = place_of(indices[k], length);
    row += rest_row * stride_row1;
    for (const int end = j + min(width - j, last - unit); j < end; j++, unit++) {
      int column = 0, rest_column = j;
      column += rest_column * stride_column1;
      array[offset + row + column] = values[unit * step];
//= lines 29 to 32 of cpu concat: float #1
//== cpu rows by a mask: float #4
//= lines 1 to 11 of cpu concat: float #1
void rows(const global uchar *restrict in1, const global float *restrict in2, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 13 to 23 of cpu broadcast of a costly step: float #2
      const float16 t2 = convert_int16(min((uchar16)(in1[at2_]), (uchar16)1)) != 0 ? (float16)(k1) : load_float16(in2 + (at3_ + i_));
      store_float16(out + (at_ + i_), t2);
//= lines 13 to 16 of cpu write under an expression: float #2
      const float t4 = in2[at3_ + j_];
      out[at_ + j_] = min(in1[at2_], (uchar)1) ? k1 : t4;
//= lines 29 to 32 of cpu concat: float #1
//== cpu gather: float #1
#line 1 "source"
//= lines 3 to 6 of cpu rows by a mask: float #3
bool is_same(global const int *indices, uint held, ulong place, long length, long slots) {
  return slots == length || place_of(indices[held - 1], length) == place;
}
kernel void check(global const int *indices, long count, long length, global uint *first_bad) {
  const long first = get_global_id(0) * 4096, last = min(first + 4096, count);
  int bad = 0;
  for (long k = first; k < last; k++) bad |= place_of(indices[k], length) >= length;
  if (bad) atomic_min(first_bad, (uint)(first / 4096));
}
kernel void claim(global const int *indices, long count, long length, global uint *claims, long slots) {
  // The last indices go first, so that most of their rivals see at once that they have lost.
  const long k = count - 1 - (long)get_global_id(0);
  if (k < 0) return;
  const ulong place = place_of(indices[k], length);
  for (ulong slot = first_slot(place, length, slots);; slot = slot + 1 < slots ? slot + 1 : 0) {
    const uint held = atomic_cmpxchg(claims + slot, 0, (uint)(k + 1));
    if (held == 0) return;
    if (is_same(indices, held, place, length, slots)) {
      if (held <= k) atomic_max(claims + slot, (uint)(k + 1));
      return;
//= lines 29 to 32 of cpu concat: float #1
//== cpu gather: float #2
//= lines 1 to 7 of cpu a user's kernel on a view #2
void rows(const global float *restrict in1, const global int *restrict in2, long k1, long k2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int step2) {
//= lines 13 to 22 of cpu broadcast: float #1
    const int limit_ = min(from_ + 8192, n);
    const int t2 = limit_ - 16;
    for (int i_ = from_; i_ <= t2; i_ += 16) {
      const int t3 = in2[at3_];
      const int t4 = at2_ + i_ * step2 + (t3 < 0 ? t3 + (int)k1 : t3 - 1) * (int)k2;
      const float16 t5 = (float16)(in1[t4], in1[t4 + 1 * step2], in1[t4 + 2 * step2], in1[t4 + 3 * step2], in1[t4 + 4 * step2], in1[t4 + 5 * step2], in1[t4 + 6 * step2], in1[t4 + 7 * step2], in1[t4 + 8 * step2], in1[t4 + 9 * step2], in1[t4 + 10 * step2], in1[t4 + 11 * step2], in1[t4 + 12 * step2], in1[t4 + 13 * step2], in1[t4 + 14 * step2], in1[t4 + 15 * step2]);
      store_float16(out + (at_ + i_), t5);
//= lines 17 to 20 of cpu positions: float #1
      const int t7 = in2[at3_];
      out[at_ + j_] = in1[at2_ + j_ * step2 + (t7 < 0 ? t7 + (int)k1 : t7 - 1) * (int)k2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu scatter: float #2
//= lines 1 to 6 of cpu rows by a mask: float #3
bool is_same(global const int *indices, uint held, ulong place, long length, long slots) {
  return slots == length || place_of(indices[held - 1], length) == place;
}
bool is_last(global const int *indices, long k, long length, global const uint *claims, long slots) {
//= lines 11 to 18 of cpu rows by a mask: float #3
global uint *restrict array, global const int *indices, long length, int units, int width, int span, int offset, int count_row1, int stride_row1, int count_column1, int stride_column1) {
//= lines 20 to 31 of cpu rows by a mask: float #3
//== cpu 64-bit gather of structs #2
//= lines 1 to 4 of cpu structs #1
void rows(const global blob32_8 *restrict in1, const global int *restrict in2, long k1, long k2, global blob32_8 *restrict out, long units, long n, long spans, long batch, long offset1, long offset2, long offset3) {
//= lines 19 to 23 of cpu 64-bit loops: uchar #1
    const long t1 = limit_ - 1;
    for (long i_ = from_; i_ <= t1; i_++) {
      const long t2 = (long)in2[offset3 + i_];
      out[offset1 + i_] = in1[offset2 + (t2 < 0 ? t2 + k1 : t2 - 1) * k2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu short sort: float #1
#line 1 "source"
// Elements are moved as bits, so that every NaN and zero arrives as it was.
typedef uint word;
#define BITS (8 * (uint)sizeof(word))
#define SIGN ((word)((word)1 << (BITS - 1)))

// A key whose order as an unsigned number is the one wanted. In `order`, 1 is descending and 2 is signed.
word ordered(word bits, uint order) {
  word flip = order & 1 ? ~(word)0 : 0;
  word size = bits & ~SIGN;
  word key = bits & SIGN ? SIGN - size : SIGN + size;
  return (key ^ flip) | -(word)(size > 0x7f800000);
}

#define INDEXED 0
#define TILE 8192
#define SHORT 160
#define PTX 0

typedef uint place;
typedef word result;

typedef int lane;
typedef int8 lanes;

kernel void sort_short(global const word *restrict from, ulong offset, global result *restrict to,
                       ulong rows, uint length, uint batch, uint order) {
  ulong first = get_global_id(0) * (ulong)batch, end = min(first + batch, rows);
  lane keys[SHORT + 8], ranks[8];
  for (uint i = length; i < length + 8; i++) keys[i] = 0;
  for (ulong row = first; row < end; row++) {
    global const word *in = from + offset + row * length;
    global result *out = to + row * length;
    // Signed, as processors compare those in one step.
    for (uint i = 0; i < length; i++) keys[i] = ordered(in[i], order) ^ (BITS >= 32 ? SIGN : 0);
    for (uint start = 0; start < length; start += 8) {
      uint stop = min(start + 8, length);
      lanes mine = vload8(0, keys + start), rank = start, later = (lanes)(0, 1, 2, 3, 4, 5, 6, 7);
      for (uint i = 0; i < start; i++) rank += keys[i] > mine;
      for (uint i = start; i < stop; i++, later -= 1) {
        rank -= keys[i] < mine | (keys[i] == mine & later > 0);
      }
      for (uint i = stop; i < length; i++) rank -= keys[i] < mine;
      vstore8(rank, 0, ranks);
      for (uint i = start; i < stop; i++) out[ranks[i - start]] = INDEXED ? i + 1 : in[i];
//= lines 29 to 32 of cpu concat: float #1
//== cpu short sort: float #2
//= lines 1 to 7 of cpu a user's kernel on a view #2
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int step2) {
//= lines 9 to 20 of cpu strided: float #1
//= lines 28 to 32 of cpu broadcast: float #1
      out[at_ + j_] = in1[at2_ + j_ * step2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu short argsort: short #1
#line 1 "source"
// Elements are moved as bits, so that every NaN and zero arrives as it was.
typedef ushort word;
//= lines 4 to 9 of cpu short sort: float #1
  return bits ^ (word)(flip ^ (order & 2 ? SIGN : 0));
}

#define INDEXED 1
#define TILE 8192
#define SHORT 80
#define PTX 0

typedef uint place;
typedef long result;

#define DIGITS 256
#define IS_FIRST (INDEXED && (BITS == 8 || shift == 0))
#define IS_CARRIED (INDEXED && !IS_FIRST)
#define IS_FINAL (INDEXED && (BITS == 8 || shift == BITS - 8))

// A key between passes, with its origin below it if PACKED. The first pass has spent the lowest byte,
// which is dropped where that makes room.
typedef uchar carried;
#define PACKED 0
#define ORIGIN_BITS (sizeof(place) == 4 ? 32 : 40)
#define DROPPED (PACKED ? ORIGIN_BITS - 32 : BITS - 8 * sizeof(carried))

word first_key(word bits, uint order) {
  return INDEXED ? ordered(bits, order) : bits;
}

word carried_key(global const word *from, ulong at) {
  ulong bits = ((global const carried *)from)[at];
  return (PACKED ? bits >> ORIGIN_BITS : bits) << DROPPED;
}

place carried_origin(global const word *from, global const place *origins, ulong at) {
  return PACKED ? ((global const carried *)from)[at] % (1ul << ORIGIN_BITS) : origins[at];
}

word key_at(global const word *from, ulong at, uint shift, uint order) {
  return IS_CARRIED ? carried_key(from, at) : first_key(from[at], order);
}

uint digit_of(word key, uint shift, uint order) {
  return (uint)((INDEXED ? key : ordered(key, order)) >> shift) & (DIGITS - 1);
}

void deliver(global word *to, global place *origins, ulong row, place at,
             word key, place origin, uint shift) {
  if (IS_FINAL) {
    ((global long *)to + row)[at] = (long)origin + 1;
  } else if (PACKED) {
    ((global carried *)to + row)[at] = (ulong)(key >> DROPPED) << ORIGIN_BITS | origin;
  } else {
    ((global carried *)to + row)[at] = key >> DROPPED;
    if (INDEXED) (origins + row)[at] = origin;
  }
}

// Each step does all its loads before its stores. A processor that does not speculate past a store, as
// is usual in a virtual machine, otherwise takes one key at a time.
#define STEP 8
#define EACH _Pragma("unroll") for (uint j = 0; j < STEP; j++)

// Such a function is copied for each kind of an argsort's passes, so that its loops need not ask.
#define SPECIALIZED static inline __attribute__((always_inline))

// The processor cannot follow 256 streams of writes by itself.
#define CACHED 32768
void fetch_ahead(global word *to, global place *origins, ulong at, uint shift) {
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FETCH(pointer) __builtin_prefetch((const void *)((size_t)(pointer) + 64), 1)
  if (IS_FINAL) {
    FETCH((global long *)to + at);
  } else {
    FETCH((global carried *)to + at);
    if (INDEXED && !PACKED) FETCH(origins + at);
  }
#endif
}

#define KEY(i) key_at(from, first + (i), shift, order)
#define ORIGIN(i) (IS_CARRIED ? carried_origin(from, origins_from, first + (i)) : (i))

// Two tables, so that a run of equal digits does not wait on one counter.
SPECIALIZED void tally_keys(global const word *from, ulong first, ulong size, uint order, place *counts,
                            uint shift) {
  place tables[2][DIGITS + 16];
  for (uint d = 0; d < DIGITS; d++) tables[0][d] = tables[1][d] = 0;
  ulong i = 0;
  for (; i + STEP <= size; i += STEP) {
    uint digits[STEP];
    EACH digits[j] = digit_of(KEY(i + j), shift, order);
    EACH tables[j % 2][digits[j]]++;
  }
  for (; i < size; i++) tables[0][digit_of(KEY(i), shift, order)]++;
  for (uint d = 0; d < DIGITS; d++) counts[d] = tables[0][d] + tables[1][d];
}

void tally(global const word *from, ulong first, ulong size, uint shift, uint order, place *counts) {
  if (IS_FIRST) tally_keys(from, first, size, order, counts, 0);
  else tally_keys(from, first, size, order, counts, shift);
}

kernel void count(global const word *from, ulong offset, global place *counts,
                  ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  ulong item = get_global_id(0), start = item % chunks * chunk;
  place found[DIGITS];
  tally(from, offset + item / chunks * length + start, min(chunk, length - start), shift, order, found);
  for (uint d = 0; d < DIGITS; d++) counts[item * DIGITS + d] = found[d];
}

// Moves a row's keys from `start` up to `end`, each to the `next` place for its digit.
SPECIALIZED void move(global const word *from, global const place *origins_from, ulong first,
                      global word *to, global place *origins_to, ulong row, ulong length,
                      ulong start, ulong end, const place *totals, place *next, uint order, uint shift) {
  // Where all keys share the digit, as small numbers do their upper ones, nothing changes places.
  if (totals[digit_of(KEY(0), shift, order)] == length) {
    for (ulong i = start; i < end; i++) deliver(to, origins_to, row, i, KEY(i), ORIGIN(i), shift);
    return;
  }
  ulong i = start;
  for (; i + STEP <= end; i += STEP) {
    word keys[STEP];
    place targets[STEP], origins[STEP];
    EACH keys[j] = KEY(i + j);
    EACH origins[j] = ORIGIN(i + j);
    EACH targets[j] = next[digit_of(keys[j], shift, order)]++;
    EACH deliver(to, origins_to, row, targets[j], keys[j], origins[j], shift);
    if (length > CACHED) EACH fetch_ahead(to, origins_to, row + targets[j], shift);
  }
  for (; i < end; i++) {
    word key = KEY(i);
    deliver(to, origins_to, row, next[digit_of(key, shift, order)]++, key, ORIGIN(i), shift);
  }
}

kernel void scatter(global const word *from, ulong offset, global word *to,
                    global const place *origins_from, global place *origins_to,
                    global const place *counts, global const place *unused,
                    ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  ulong item = get_global_id(0), row = item / chunks * length, first = offset + row;
  uint part = item % chunks;
  ulong start = part * chunk, end = min(start + chunk, length);

  place totals[DIGITS], next[DIGITS];
  for (uint d = 0; d < DIGITS; d++) totals[d] = next[d] = 0;
  if (chunks == 1) {
    tally(from, first, length, shift, order, totals);
  } else {
    for (uint other = 0; other < chunks; other++) {
      global const place *found = counts + (item - part + other) * DIGITS;
      for (uint d = 0; d < DIGITS; d++) totals[d] += found[d], next[d] += other < part ? found[d] : 0;
    }
  }
  place below = 0;
  for (uint d = 0; d < DIGITS; d++) next[d] += below, below += totals[d];

#define MOVE(shift) \
  move(from, origins_from, first, to, origins_to, row, length, start, end, totals, next, order, shift)
  if (IS_FIRST) MOVE(0);
  else if (IS_FINAL) MOVE(BITS - 8);
  else MOVE(shift);
}

//== cpu radix sort: float #1
//= lines 1 to 22 of cpu short sort: float #1
//= lines 21 to 27 of cpu short argsort: short #1
typedef uint carried;
//= lines 29 to 171 of cpu short argsort: short #1
//== cpu radix argsort: int #1
//= lines 1 to 9 of cpu short sort: float #1
//= lines 10 to 14 of cpu short argsort: short #1
//= lines 17 to 20 of cpu short sort: float #1
//= lines 19 to 27 of cpu short argsort: short #1
typedef ulong carried;
#define PACKED 1
//= lines 30 to 171 of cpu short argsort: short #1
//== cpu 64-bit radix argsort: uchar #1
#line 1 "source"
// Elements are moved as bits, so that every NaN and zero arrives as it was.
typedef uchar word;
//= lines 4 to 14 of cpu short argsort: short #1
#define SHORT 40
#define PTX 0

typedef ulong place;
//= lines 19 to 171 of cpu short argsort: short #1
//== cpu radix select: float #1
//= lines 1 to 14 of cpu short sort: float #1
#define GROUP 1
#define SPAN 2048
#define GROUPED kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

#define TILE (GROUP * SPAN)
#define BEFORE(pair) ((uint)(pair))
#define TIED(pair) ((uint)((pair) >> 32))

long count_pair(global const word *from, ulong first, ulong end, uint step, word bound, uint order) {
  uint before = 0, tied = 0;
#if GROUP > 1
#pragma unroll 8
#endif
  for (ulong i = first; i < end; i += step) {
    const word key = ordered(from[i], order);
    before += key < bound, tied += key == bound;
  }
  return upsample((int)tied, before);
}

GROUPED void survey(global const word *restrict from, ulong offset, global const word *restrict found,
                    global long *restrict pairs, uint length, uint tiles, uint order) {
  local uint sums[2];
  const ulong row = get_group_id(0) / tiles;
  const uint item = get_local_id(0), start = get_group_id(0) % tiles * TILE;
  if (item == 0) sums[0] = sums[1] = 0;
  SYNC;
  const long pair = count_pair(from + offset + row * length, start + item, min(start + TILE, length), GROUP,
                               ordered(found[row], order), order);
  if (BEFORE(pair)) atomic_add(sums, BEFORE(pair));
  if (TIED(pair)) atomic_add(sums + 1, TIED(pair));
  SYNC;
  if (item == 0) pairs[get_group_id(0)] = upsample((int)sums[1], sums[0]);
}

// Of the tied keys, a row keeps as many as its search has left in `ranks`.
GROUPED void collect(global const word *restrict from, ulong offset, global const word *restrict found,
                     global const uint *restrict ranks, global const long *restrict ends,
                     global word *restrict values, global long *restrict indices,
                     uint length, uint tiles, uint k, uint order) {
  local long sums[2][GROUP];
  const ulong unit = get_group_id(0), row = unit / tiles;
  const uint item = get_local_id(0), ties = ranks[row];
  const long start = unit % tiles ? ends[unit - 1] : 0, own = ends[unit] - start;
  if (BEFORE(own) == 0 && (TIED(own) == 0 || TIED(start) >= ties)) return;
  const uint first = unit % tiles * TILE + item * SPAN, end = min(first + SPAN, length);
  const word bound = ordered(found[row], order);
  from += offset + row * length, values += row * k, indices += row * k;
  const long mine = count_pair(from, first, end, 1, bound, order);
  long total = mine;
  int side = 0;
  sums[0][item] = total;
  for (int reach = 1; reach < GROUP; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= reach) total += sums[side][item - reach];
    side ^= 1;
    sums[side][item] = total;
  }
  uint before = BEFORE(start + total - mine), tied = TIED(start + total - mine);
  for (uint i = first; i < end; i++) {
    const word key = ordered(from[i], order);
    if (key < bound || key == bound && tied < ties) {
      const uint place = key < bound ? before++ : k - ties + tied++;
      // The counts are garbage if the device has failed an earlier command.
      if (place < k) values[place] = from[i], indices[place] = i + 1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu radix select: float #2
//= lines 1 to 19 of cpu radix select: float #1
#define DIGITS 256

// The bits of a key that the passes before the one at `shift` have fixed.
word known_bits(uint shift) {
  return (word)(~0ul << 8 << shift);
}

// The first of a row's searches that has come to the same keys as this one, and so counts for both.
uint leader_of(global const word *found, uint search, word known) {
  uint leader = 0;
  while (known && found[leader] != found[search]) leader++;
  return leader;
}

// The inverse of `ordered`, for one of the zeros and one of the NaNs.
word element_of(word key, uint order) {
  if (key == (word)~0ul) return key;
  if (order & 1) key = ~key;
  return key >= SIGN ? key - SIGN : SIGN | (SIGN - key);
}

#define STEP 32
#define TABLES 4
#define TABLE (DIGITS + STEP)
#define TALLIES (TABLES * TABLE)

// There are several tables, so that a run of equal digits does not wait on one counter. Keys that do not
// match go to spare counters, which saves a branch, unless a whole step can be skipped.
void tally(global const word *from, uint size, word known, word prefix, uint shift, uint order,
           local uint *tallies) {
  for (uint i = 0; i < TALLIES; i++) tallies[i] = 0;
  ulong i = 0;
  for (; i + STEP <= size; i += STEP) {
    uint places[STEP], matches = 0;
    _Pragma("clang loop vectorize_width(16) unroll(disable)") for (uint j = 0; j < STEP; j++) {
      const word key = ordered(from[i + j], order);
      const uint is_match = (key & known) == prefix;
      places[j] = j % TABLES * TABLE + (is_match ? (uint)(key >> shift) & (DIGITS - 1) : DIGITS + j);
      matches |= is_match;
    }
    for (uint j = 0; matches && j < STEP; j += TABLES) {
      const uint a = places[j], b = places[j + 1], c = places[j + 2], d = places[j + 3];
      const uint4 sums = (uint4)(tallies[a], tallies[b], tallies[c], tallies[d]);
      tallies[a] = sums.x + 1, tallies[b] = sums.y + 1, tallies[c] = sums.z + 1, tallies[d] = sums.w + 1;
    }
  }
  for (; i < size; i++) {
    const word key = ordered(from[i], order);
    tallies[key >> shift & (DIGITS - 1)] += (key & known) == prefix;
  }
  for (uint table = 1; table < TABLES; table++) {
    for (uint digit = 0; digit < DIGITS; digit++) tallies[digit] += tallies[table * TABLE + digit];
  }
}

GROUPED void count(global const word *restrict from, ulong offset, global const word *restrict found,
                   global uint *restrict counts, uint length, uint chunk, uint chunks, uint searches,
                   uint shift, uint order) {
  local uint tallies[TALLIES];
  const ulong row = get_group_id(0) / chunks;
  const uint start = get_group_id(0) % chunks * chunk, size = min(chunk, length - start);
  const word known = known_bits(shift);
  from += offset + row * length + start, found += row * searches, counts += row * searches * DIGITS;
  for (uint search = 0; search < searches; search++) {
    if (leader_of(found, search, known) != search) continue;
    tally(from, size, known, known ? found[search] : 0, shift, order, tallies);
    for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP) {
      if (tallies[digit]) atomic_add(counts + search * DIGITS + digit, tallies[digit]);
//= lines 29 to 32 of cpu concat: float #1
// Leaves each rank as one among the keys that still match, and the counts as zeros. Leaders go last, as the
// others need their counts.
kernel void narrow(global word *restrict found, global uint *restrict ranks, global uint *restrict counts,
                   ulong rows, uint searches, uint shift, uint order) {
  const ulong row = get_global_id(0);
  const word known = known_bits(shift);
  if (row >= rows) return;
  found += row * searches, ranks += row * searches, counts += row * searches * DIGITS;
  for (uint search = searches; search-- > 0;) {
    const uint leader = leader_of(found, search, known), rank = ranks[search];
    global uint4 *tallies = (global uint4 *)(counts + leader * DIGITS);
    uint digit = 0, below = 0, total = 0;
#define PASS(tally) total += tally, digit += total < rank, below = total < rank ? total : below
    _Pragma("unroll 16") for (uint i = 0; i < DIGITS / 4; i++) {
      const uint4 four = tallies[i];
      PASS(four.x), PASS(four.y), PASS(four.z), PASS(four.w);
    }
    const word key = (known ? found[search] : 0) | (word)digit << shift;
    found[search] = shift ? key : element_of(key, order);
    ranks[search] = rank - below;
    for (uint i = 0; i < DIGITS / 4 && leader == search; i++) tallies[i] = 0;
  }
}

//== cpu radix select: float #4
//= lines 1 to 14 of cpu short sort: float #1
//= lines 13 to 20 of cpu radix argsort: int #1
//= lines 23 to 49 of cpu short sort: float #1
//== cpu radix select: float #5
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 7 to 23 of cpu rows by a mask: float #2
      const int t2 = at3_ + i_;
      const int t3 = (int)in2[t2];
      const int t4 = (int)in2[t2 + 1];
      const float t5 = in1[at2_ + 0 + min(max(t4 < 0 ? t4 + (int)k1 : t4 - 1, 0), (int)k1 - 1) * (int)k2];
      const int t6 = (int)in2[t2 + 1 * 2];
      const int t7 = at2_ + 0 * 2 + min(max(t6 < 0 ? t6 + (int)k1 : t6 - 1, 0), (int)k1 - 1) * (int)k2;
      const int t8 = (int)in2[t2 + 1 * 3];
      const int t9 = at2_ + 0 * 3 + min(max(t8 < 0 ? t8 + (int)k1 : t8 - 1, 0), (int)k1 - 1) * (int)k2;
      const int t10 = (int)in2[t2 + 1 * 4];
      const int t11 = at2_ + 0 * 4 + min(max(t10 < 0 ? t10 + (int)k1 : t10 - 1, 0), (int)k1 - 1) * (int)k2;
      const int t12 = (int)in2[t2 + 1 * 5];
      const int t13 = at2_ + 0 * 5 + min(max(t12 < 0 ? t12 + (int)k1 : t12 - 1, 0), (int)k1 - 1) * (int)k2;
      const int t14 = (int)in2[t2 + 1 * 6];
      const int t15 = at2_ + 0 * 6 + min(max(t14 < 0 ? t14 + (int)k1 : t14 - 1, 0), (int)k1 - 1) * (int)k2;
      const int t16 = (int)in2[t2 + 1 * 7];
      const int t17 = at2_ + 0 * 7 + min(max(t16 < 0 ? t16 + (int)k1 : t16 - 1, 0), (int)k1 - 1) * (int)k2;
      const float8 t18 = (float8)(in1[at2_ + min(max(t3 < 0 ? t3 + (int)k1 : t3 - 1, 0), (int)k1 - 1) * (int)k2], t5, in1[t7], in1[t9], in1[t11], in1[t13], in1[t15], in1[t17]);
      store_float8(out + (at_ + i_), t18);
    }
    const int t19 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -8; j_ <= t19; j_++) {
      const int t20 = (int)in2[at3_ + j_];
      const float t21 = in1[at2_ + min(max(t20 < 0 ? t20 + (int)k1 : t20 - 1, 0), (int)k1 - 1) * (int)k2];
      out[at_ + j_] = t21;
//= lines 29 to 32 of cpu concat: float #1
//== cpu radix select: float #6
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) void store_long8(global long *p, long8 value) {
  typedef long8 __attribute__((aligned(sizeof(long)))) unaligned;
  *(global unaligned *)p = value;
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global long *restrict in1, const global long *restrict in2, long k1, long k2, global long *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 9 to 22 of cpu radix select: float #5
      const long t5 = in1[at2_ + 0 + min(max(t4 < 0 ? t4 + (int)k1 : t4 - 1, 0), (int)k1 - 1) * (int)k2];
//= lines 24 to 35 of cpu radix select: float #5
      const long8 t18 = (long8)(in1[at2_ + min(max(t3 < 0 ? t3 + (int)k1 : t3 - 1, 0), (int)k1 - 1) * (int)k2], t5, in1[t7], in1[t9], in1[t11], in1[t13], in1[t15], in1[t17]);
      store_long8(out + (at_ + i_), t18);
//= lines 38 to 42 of cpu radix select: float #5
      const long t21 = in1[at2_ + min(max(t20 < 0 ? t20 + (int)k1 : t20 - 1, 0), (int)k1 - 1) * (int)k2];
//= lines 44 to 48 of cpu radix select: float #5
//== cpu unique: float #2
//= lines 1 to 6 of cpu concat: float #1
//= lines 7 to 11 of cpu segmented cumsum: float #1
void rows(const global float *restrict in1, const global float *restrict in2, global uchar *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 13 to 19 of cpu write under an expression: float #1
      const float16 t2 = load_float16(in2 + (offset3 + i_));
      store_uchar16(out + (offset1 + i_), convert_uchar16((load_float16(in1 + (offset2 + i_)) != t2) & (t2 == t2)) & (uchar)1);
//= lines 13 to 16 of cpu write under an expression: float #2
      const float t4 = in2[offset3 + j_];
      out[offset1 + j_] = in1[offset2 + j_] != t4 && t4 == t4;
//= lines 29 to 32 of cpu concat: float #1
//== cpu unique rows: short #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) void store_short16(global short *p, short16 value) {
  typedef short16 __attribute__((aligned(sizeof(short)))) unaligned;
  *(global unaligned *)p = value;
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global short *restrict in1, global short *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step2) {
//= lines 9 to 16 of cpu a user's kernel on a view #2
      const short16 t3 = (short16)(in1[t2], in1[t2 + 1 * step2], in1[t2 + 2 * step2], in1[t2 + 3 * step2], in1[t2 + 4 * step2], in1[t2 + 5 * step2], in1[t2 + 6 * step2], in1[t2 + 7 * step2], in1[t2 + 8 * step2], in1[t2 + 9 * step2], in1[t2 + 10 * step2], in1[t2 + 11 * step2], in1[t2 + 12 * step2], in1[t2 + 13 * step2], in1[t2 + 14 * step2], in1[t2 + 15 * step2]);
      store_short16(out + (offset1 + i_), t3);
//= lines 19 to 27 of cpu a user's kernel on a view #2
//== cpu unique rows: short #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) void store_short8(global short *p, short8 value) {
  typedef short8 __attribute__((aligned(sizeof(short)))) unaligned;
  *(global unaligned *)p = value;
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global short *restrict in1, const global long *restrict in2, long k1, long k2, global short *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 13 to 17 of cpu write under an expression: float #1
    const int t1 = limit_ - 8;
    for (int i_ = from_; i_ <= t1; i_ += 8) {
      const int t2 = offset3 + i_;
      const int t3 = (int)in2[t2];
      const int t4 = (int)in2[t2 + 1];
      const int t5 = (int)in2[t2 + 1 * 2];
      const int t6 = (int)in2[t2 + 1 * 3];
      const int t7 = (int)in2[t2 + 1 * 4];
      const int t8 = (int)in2[t2 + 1 * 5];
      const int t9 = (int)in2[t2 + 1 * 6];
      const int t10 = (int)in2[t2 + 1 * 7];
      const short8 t11 = (short8)(in1[offset2 + (t3 < 0 ? t3 + (int)k1 : t3 - 1) * (int)k2], in1[offset2 + 0 + (t4 < 0 ? t4 + (int)k1 : t4 - 1) * (int)k2], in1[offset2 + 0 * 2 + (t5 < 0 ? t5 + (int)k1 : t5 - 1) * (int)k2], in1[offset2 + 0 * 3 + (t6 < 0 ? t6 + (int)k1 : t6 - 1) * (int)k2], in1[offset2 + 0 * 4 + (t7 < 0 ? t7 + (int)k1 : t7 - 1) * (int)k2], in1[offset2 + 0 * 5 + (t8 < 0 ? t8 + (int)k1 : t8 - 1) * (int)k2], in1[offset2 + 0 * 6 + (t9 < 0 ? t9 + (int)k1 : t9 - 1) * (int)k2], in1[offset2 + 0 * 7 + (t10 < 0 ? t10 + (int)k1 : t10 - 1) * (int)k2]);
      store_short8(out + (offset1 + i_), t11);
    }
    const int t12 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -8; j_ <= t12; j_++) {
      const int t13 = (int)in2[offset3 + j_];
      out[offset1 + j_] = in1[offset2 + (t13 < 0 ? t13 + (int)k1 : t13 - 1) * (int)k2];
//= lines 29 to 32 of cpu concat: float #1
//== cpu unique rows: short #4
//= lines 1 to 7 of cpu radix select: float #6
void rows(const global long *restrict in1, const global long *restrict in2, long k1, long k2, global long *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 9 to 24 of cpu unique rows: short #3
      const long8 t11 = (long8)(in1[offset2 + (t3 < 0 ? t3 + (int)k1 : t3 - 1) * (int)k2], in1[offset2 + 0 + (t4 < 0 ? t4 + (int)k1 : t4 - 1) * (int)k2], in1[offset2 + 0 * 2 + (t5 < 0 ? t5 + (int)k1 : t5 - 1) * (int)k2], in1[offset2 + 0 * 3 + (t6 < 0 ? t6 + (int)k1 : t6 - 1) * (int)k2], in1[offset2 + 0 * 4 + (t7 < 0 ? t7 + (int)k1 : t7 - 1) * (int)k2], in1[offset2 + 0 * 5 + (t8 < 0 ? t8 + (int)k1 : t8 - 1) * (int)k2], in1[offset2 + 0 * 6 + (t9 < 0 ? t9 + (int)k1 : t9 - 1) * (int)k2], in1[offset2 + 0 * 7 + (t10 < 0 ? t10 + (int)k1 : t10 - 1) * (int)k2]);
      store_long8(out + (offset1 + i_), t11);
//= lines 27 to 36 of cpu unique rows: short #3
//== cpu unique rows: short #5
//= lines 1 to 6 of cpu sum: short #1
//= lines 3 to 7 of cpu unique rows: short #3
void rows(const global short *restrict in1, const global long *restrict in2, long k1, long k2, global short *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 13 to 24 of cpu rows by a mask: float #2
      store_short8(out + (at_ + i_), load_short8(in1 + (at2_ + i_ + (t2 < 0 ? t2 + (int)k1 : t2 - 1) * (int)k2)));
//= lines 26 to 35 of cpu rows by a mask: float #2
//== cpu unique rows: short #6
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) short16 load_short16(const global short *p) {
  typedef short16 __attribute__((aligned(sizeof(short)))) unaligned;
//= lines 5 to 8 of cpu a step that is used again and again: float #1
void fold(const global short *restrict in1, const global short *restrict in2, global uchar *restrict out, uchar neutral, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int n, int chunk) {
  const int first_ = (int)get_global_id(0) * batch;
  const int t1 = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= t1; unit_++) {
    uchar total_ = neutral;
//= lines 26 to 33 of cpu std of an expression: float #2
    uchar16 blocks_ = (uchar16)(neutral);
    const int t3 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t3; first2_ += 128) {
      uchar16 totals_ = (uchar16)(neutral);
//= lines 25 to 28 of cpu sum along: float #1
          const int16 t6 = convert_int16(load_short16(in1 + (at2_ + i_)) != load_short16(in2 + (at3_ + i_)));
          totals_ = max(totals_, convert_uchar16(-t6));
        }
      }
      blocks_ = max(blocks_, totals_);
    }
    const uchar8 t7 = max(blocks_.lo, blocks_.hi);
    const uchar4 t8 = max(t7.lo, t7.hi);
    const uchar2 t9 = max(t8.lo, t8.hi);
    total_ = (uchar)max(t9.lo, t9.hi);
    const int t10 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t10; i2_++) {
      total_ = (uchar)max(total_, (uchar)(in1[at2_ + i2_] != in2[at3_ + i2_]));
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu unique rows: short #7
//= lines 1 to 10 of cpu mask: float #1
void pick(global const uchar *restrict mask, long n, global const long *restrict ends, global ulong *restrict out, global const ulong *restrict in, long offset) {
//= lines 12 to 19 of cpu mask: float #1
//== cpu searchsorted: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void run(global const float *restrict sorted, long offset, long stride, int n,
global const float *restrict values, long start, long count, global long *restrict out) {
  const long first = get_group_id(0) * (long)(1 * 2048) + get_local_id(0);
  const long last = min(first + 1 * 2048, count);
  sorted += offset, values += start;
  for (long i = first; i < last; i += 1 * 8) {
    float wanted[8];
    int place[8];
    #pragma unroll
    for (int way = 0; way < 8; way++) {
      wanted[way] = values[min(i + way * 1, count - 1)], place[way] = 0;
    }
    for (int rest = n; rest > 0; rest /= 2) {
      const int step = rest - rest / 2;
      #pragma unroll
      for (int way = 0; way < 8; way++) {
        const float x = sorted[(place[way] + step - 1) * (int)stride];
        const float y = wanted[way];
        place[way] += step & -(int)(!(x >= y) & (x == x));
      }
    }
    #pragma unroll
    for (int way = 0; way < 8; way++) {
      if (i + way * 1 < last) out[i + way * 1] = place[way] + 1;
//= lines 29 to 32 of cpu concat: float #1
//== cpu 64-bit searchsorted of another type: long #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 6 to 9 of cpu exact comparison: long #1
void run(global const long *restrict sorted, long offset, long stride, long n,
//= lines 5 to 10 of cpu searchsorted: float #1
    long place[8];
//= lines 12 to 15 of cpu searchsorted: float #1
    for (long rest = n; rest > 0; rest /= 2) {
      const long step = rest - rest / 2;
      #pragma unroll
      for (int way = 0; way < 8; way++) {
        const long x = sorted[(place[way] + step - 1) * (long)stride];
        const float y = wanted[way];
        place[way] += step & -(long)((compare_long_float(x, y) <= 0) | (y != y));
//= lines 23 to 31 of cpu searchsorted: float #1
//== cpu histogram: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
// Not every device has 64-bit atomics, so this carries from one half to the other.
void add_count(volatile global uint *halves, uint count) {
  #ifdef __ENDIAN_LITTLE__
  const int low = 0;
  #else
  const int low = 1;
  #endif
  if (atomic_add(halves + low, count) > ~count) atomic_inc(halves + 1 - low);
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void run(global const float *restrict in, long start, long n, long chunk,
global const float *restrict edges, int bins, float scale, global uint *counts) {
  const int item = get_local_id(0);
  const long first = get_group_id(0) * chunk;
  const int length = min(chunk, n - first);
  const float least = edges[0], greatest = edges[bins], top = bins - 1;
  in += start + first;
  local uint tally[65536];
  for (int at = item; at < bins; at += 1) tally[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll 4
  for (int i = item; i < length; i += 1) {
    const float x = in[i];
    if (x >= least && x <= greatest) {
      const float guess = (x - least) * scale;
      int bin = guess < top ? (int)guess : bins - 1;
      while (x < edges[bin]) bin--;
      while (x >= edges[bin + 1] && bin < bins - 1) bin++;
      tally[bin]++;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < bins; bin += 1) {
    if (tally[bin] != 0) add_count(counts + 2 * bin, tally[bin]);
  }
}

//== cpu histogram of many bins and exact ends: long #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
//= lines 3 to 11 of cpu histogram: float #1
double compare_long_double(long a, double b) {
  return convert_double(convert_int(a / (long)0x1000000 / (long)0x1000000)) * (double)0x1p48f - b + convert_double(convert_int(a / (long)0x1000000 % (long)0x1000000)) * (double)0x1p24f + convert_double(convert_int(a % (long)0x1000000));
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void run(global const long *restrict in, long start, long n, long chunk,
global const double *restrict edges, int bins, double scale, global uint *counts, long low, long high) {
  const int item = get_local_id(0);
  const long first = get_group_id(0) * chunk;
  const int length = min(chunk, n - first);
  const double least = edges[0], greatest = edges[bins], top = bins - 1;
  in += start + first;
  #pragma unroll 4
  for (int i = item; i < length; i += 1) {
    const double x = convert_double(in[i]);
    if (in[i] >= low && in[i] <= high) {
      const double guess = (x - least) * scale;
      int bin = guess < top ? (int)guess : bins - 1;
      while (compare_long_double(in[i], edges[bin]) < 0) bin--;
      while (compare_long_double(in[i], edges[bin + 1]) >= 0 && bin < bins - 1) bin++;
      add_count(counts + 2 * (long)bin, 1);
//= lines 29 to 32 of cpu concat: float #1
//== cpu histogram over the data's ends: float #1
//= lines 1 to 23 of cpu argmin: float #1
//= lines 9 to 26 of cpu a step that is used again and again: float #3
//= lines 44 to 48 of cpu argmin: float #1
    const float8 t5 = minimum_float8(blocks_.lo, blocks_.hi);
    const float4 t6 = minimum_float4(t5.lo, t5.hi);
    const float2 t7 = minimum_float2(t6.lo, t6.hi);
    total_ = minimum_float(t7.lo, t7.hi);
    const int t8 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t8; i2_++) {
//= lines 56 to 61 of cpu argmin: float #1
//== cpu histogram over the data's ends: float #2
//= lines 1 to 23 of cpu max of a strided expression: float #1
//= lines 9 to 26 of cpu a step that is used again and again: float #3
          totals_ = maximum_float16(totals_, load_float16(in1 + (at2_ + i_)));
//= lines 50 to 53 of cpu max of a strided expression: float #1
    const float8 t5 = maximum_float8(blocks_.lo, blocks_.hi);
    const float4 t6 = maximum_float4(t5.lo, t5.hi);
    const float2 t7 = maximum_float2(t6.lo, t6.hi);
    total_ = maximum_float(t7.lo, t7.hi);
    const int t8 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t8; i2_++) {
      total_ = maximum_float(total_, in1[at2_ + i2_]);
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu index_add: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void run(global float *total, long rows, long width, global const int *restrict indices, long start,
long n, global const float *restrict values, long offset, long step, global int *strayed, long chunk, long owners) {
  const long part = get_global_id(0) / owners, share = (rows + owners - 1) / owners;
  const ulong least = get_global_id(0) % owners * share;
  const long last = min((part + 1) * chunk, n);
  total += part * rows * width, indices += start, values += offset;
  for (long i = part * chunk; i < last; i++) {
    const ulong row = indices[i] < 0 ? indices[i] + rows : indices[i] - 1L;
    if (row >= (ulong)rows) {
      atomic_or(strayed, 1);
    } else if (row - least >= (ulong)share) {
      continue;
    } else if (width == 1) {
      const long at = i;
      total[row] += (float)values[at * step];
    } else {
      for (long column = 0, at = i * width; column < width; column++, at++) {
        total[row * width + column] += (float)values[at * step];
//= lines 40 to 44 of cpu sum across: float #1
//== cpu index_add into many rows: double #1
//= lines 1 to 4 of cpu positions: float #1
void run(global double *total, long rows, long width, global const long *restrict indices, long start,
long n, global const double *restrict values, long offset, long step, global int *strayed, long chunk, long owners) {
//= lines 6 to 17 of cpu index_add: float #2
      total[row] += (double)values[at * step];
    } else {
      for (long column = 0, at = i * width; column < width; column++, at++) {
        total[row * width + column] += (double)values[at * step];
//= lines 40 to 44 of cpu sum across: float #1
//== cpu uniform: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) void philox16(ulong16 block, ulong seed, ulong stream, uint16 *words) {
#ifdef LUACL_GPU
  uint16 a = convert_uint16(block), b = convert_uint16(block >> 32);
  uint16 c = (uint)stream, d = (uint)(stream >> 32);
#else
  ulong16 a = block, b = block >> 32, c = stream, d = stream >> 32;
#endif
  uint low = seed, high = seed >> 32;
  #pragma unroll
  for (int turn = 0; turn < 10; turn++, low += 0x9E3779B9u, high += 0xBB67AE85u) {
#ifdef LUACL_GPU
    const uint16 p = mul_hi(a, (uint16)0xD2511F53u), q = mul_hi(c, (uint16)0xCD9E8D57u);
    const uint16 p_low = a * 0xD2511F53u, q_low = c * 0xCD9E8D57u;
    a = q ^ b ^ low, b = q_low;
    c = p ^ d ^ high, d = p_low;
#else
    const ulong16 p = (a & 0xFFFFFFFFu) * 0xD2511F53ul, q = (c & 0xFFFFFFFFu) * 0xCD9E8D57ul;
    a = (ulong16)(q >> 32) ^ b ^ (ulong16)low, b = q;
    c = (ulong16)(p >> 32) ^ d ^ (ulong16)high, d = p;
#endif
  }
  words[0] = convert_uint16(a), words[1] = convert_uint16(b);
  words[2] = convert_uint16(c), words[3] = convert_uint16(d);
}
static __attribute__((always_inline)) uint16 anywhere_uint16(long16 place, ulong seed, ulong stream) {
  uint16 words[4];
  philox16(as_ulong16(place) / 4, seed, stream, words);
  const uint16 part = convert_uint16(place & (long)(4 - 1));
  return part < 2u ? (part == 0u ? words[0] : words[1]) : (part == 2u ? words[2] : words[3]);
}
static __attribute__((always_inline)) void philox4(ulong4 block, ulong seed, ulong stream, uint4 *words) {
#ifdef LUACL_GPU
  uint4 a = convert_uint4(block), b = convert_uint4(block >> 32);
  uint4 c = (uint)stream, d = (uint)(stream >> 32);
#else
  ulong4 a = block, b = block >> 32, c = stream, d = stream >> 32;
#endif
  uint low = seed, high = seed >> 32;
  #pragma unroll
  for (int turn = 0; turn < 10; turn++, low += 0x9E3779B9u, high += 0xBB67AE85u) {
#ifdef LUACL_GPU
    const uint4 p = mul_hi(a, (uint4)0xD2511F53u), q = mul_hi(c, (uint4)0xCD9E8D57u);
    const uint4 p_low = a * 0xD2511F53u, q_low = c * 0xCD9E8D57u;
    a = q ^ b ^ low, b = q_low;
    c = p ^ d ^ high, d = p_low;
#else
    const ulong4 p = (a & 0xFFFFFFFFu) * 0xD2511F53ul, q = (c & 0xFFFFFFFFu) * 0xCD9E8D57ul;
    a = (ulong4)(q >> 32) ^ b ^ (ulong4)low, b = q;
    c = (ulong4)(p >> 32) ^ d ^ (ulong4)high, d = p;
#endif
  }
  words[0] = convert_uint4(a), words[1] = convert_uint4(b);
  words[2] = convert_uint4(c), words[3] = convert_uint4(d);
}
static __attribute__((always_inline)) uint16 in_a_row_uint16(long first, ulong seed, ulong stream) {
  uint4 words[4];
  philox4((ulong)first / 4 + (ulong4)(0, 1, 2, 3), seed, stream, words);
  const ulong4 front = upsample(words[1], words[0]), back = upsample(words[3], words[2]);
  ulong8 pairs = (ulong8)(front.s0, back.s0, front.s1, back.s1, front.s2, back.s2, front.s3, back.s3);
#ifndef __ENDIAN_LITTLE__
  if (sizeof(uint) == 4) pairs = pairs << 32 | pairs >> 32;
#endif
  return as_uint16(pairs);
}
static __attribute__((always_inline)) void philox(ulong block, ulong seed, ulong stream, uint *words) {
#ifdef LUACL_GPU
  uint a = convert_uint(block), b = convert_uint(block >> 32);
  uint c = (uint)stream, d = (uint)(stream >> 32);
#else
  uint a = block, b = block >> 32, c = stream, d = stream >> 32;
#endif
  uint low = seed, high = seed >> 32;
  #pragma unroll
  for (int turn = 0; turn < 10; turn++, low += 0x9E3779B9u, high += 0xBB67AE85u) {
#ifdef LUACL_GPU
    const uint p = mul_hi(a, (uint)0xD2511F53u), q = mul_hi(c, (uint)0xCD9E8D57u);
    const uint p_low = a * 0xD2511F53u, q_low = c * 0xCD9E8D57u;
    a = q ^ b ^ low, b = q_low;
    c = p ^ d ^ high, d = p_low;
#else
    const ulong p = (a & 0xFFFFFFFFu) * 0xD2511F53ul, q = (c & 0xFFFFFFFFu) * 0xCD9E8D57ul;
    a = (uint)(q >> 32) ^ b ^ (uint)low, b = q;
    c = (uint)(p >> 32) ^ d ^ (uint)high, d = p;
#endif
  }
  words[0] = convert_uint(a), words[1] = convert_uint(b);
  words[2] = convert_uint(c), words[3] = convert_uint(d);
}
static __attribute__((always_inline)) uint anywhere_uint(long place, ulong seed, ulong stream) {
  uint words[4];
  philox(as_ulong(place) / 4, seed, stream, words);
  const uint part = convert_uint(place & (long)(4 - 1));
  return part < 2u ? (part == 0u ? words[0] : words[1]) : (part == 2u ? words[2] : words[3]);
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(ulong k1, ulong k2, global float *restrict out, int units, int n) {
//= lines 17 to 24 of cpu range: float #1
      const uint16 t4 = in_a_row_uint16(t3.s0, ((ulong16)(k1)).s0, ((ulong16)(k2)).s0);
      *(global float16 *)(out + (i_)) = convert_float16(as_int16(t4 >> 8)) * 0x1p-24f;
    }
    const int t5 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -16; j_ <= t5; j_++) {
      const long t6 = (long)j_;
      const uint t7 = anywhere_uint(t6, k1, k2);
      out[j_] = convert_float(as_int(t7 >> 8)) * 0x1p-24f;
//= lines 29 to 32 of cpu concat: float #1
//== cpu normal: float #1
//= lines 1 to 66 of cpu uniform: float #1
static __attribute__((always_inline)) float16 polar_float16(uint16 a, uint16 b, float16 *odd) {
  const float16 radius = sqrt(-2.0f * log((convert_float16(a) + 0.5f) * 0x1p-32f));
  float16 cosine;
  *odd = radius * sincos(convert_float16(as_int16(b)) * (M_PI_F * 2.0f * 0x1p-32f), &cosine);
  return radius * cosine;
}
static __attribute__((always_inline)) float16 anywhere_float16(long16 place, ulong seed, ulong stream) {
  const uint16 a = anywhere_uint16(place & ~1L, seed, stream), b = anywhere_uint16(place | 1L, seed, stream);
  float16 odd, even = polar_float16(a, b, &odd);
  return convert_int16(place & 1L) == (int)0 ? even : odd;
}
static __attribute__((always_inline)) float8 polar_float8(uint8 a, uint8 b, float8 *odd) {
  const float8 radius = sqrt(-2.0f * log((convert_float8(a) + 0.5f) * 0x1p-32f));
  float8 cosine;
  *odd = radius * sincos(convert_float8(as_int8(b)) * (M_PI_F * 2.0f * 0x1p-32f), &cosine);
  return radius * cosine;
}
static __attribute__((always_inline)) float16 in_a_row_float16(long first, ulong seed, ulong stream) {
  const uint16 bits = in_a_row_uint16(first, seed, stream);
  float8 odd;
  float16 both;
  both.even = polar_float8(bits.even, bits.odd, &odd);
  both.odd = odd;
  return both;
//= lines 66 to 96 of cpu uniform: float #1
static __attribute__((always_inline)) float polar_float(uint a, uint b, float *odd) {
  const float radius = sqrt(-2.0f * log((convert_float(a) + 0.5f) * 0x1p-32f));
  float cosine;
  *odd = radius * sincos(convert_float(as_int(b)) * (M_PI_F * 2.0f * 0x1p-32f), &cosine);
  return radius * cosine;
}
static __attribute__((always_inline)) float anywhere_float(long place, ulong seed, ulong stream) {
  const uint a = anywhere_uint(place & ~1L, seed, stream), b = anywhere_uint(place | 1L, seed, stream);
  float odd, even = polar_float(a, b, &odd);
  return convert_int(place & 1L) == (int)0 ? even : odd;
//= lines 96 to 106 of cpu uniform: float #1
      *(global float16 *)(out + (i_)) = in_a_row_float16(t3.s0, ((ulong16)(k1)).s0, ((ulong16)(k2)).s0);
//= lines 19 to 22 of cpu a user's kernel on a view #2
      const long t5 = (long)j_;
      out[j_] = anywhere_float(t5, k1, k2);
//= lines 29 to 32 of cpu concat: float #1
//== cpu integers: int #1
//= lines 1 to 26 of cpu uniform: float #1
static __attribute__((always_inline)) ulong16 anywhere_ulong16(long16 place, ulong seed, ulong stream) {
  uint16 words[4];
  philox16(as_ulong16(place) / 2, seed, stream, words);
  const ulong16 part = convert_ulong16(place & (long)(2 - 1));
  return part == 0ul ? upsample(words[1], words[0]) : upsample(words[3], words[2]);
}
static __attribute__((always_inline)) void philox8(ulong8 block, ulong seed, ulong stream, uint8 *words) {
#ifdef LUACL_GPU
  uint8 a = convert_uint8(block), b = convert_uint8(block >> 32);
  uint8 c = (uint)stream, d = (uint)(stream >> 32);
#else
  ulong8 a = block, b = block >> 32, c = stream, d = stream >> 32;
//= lines 9 to 13 of cpu uniform: float #1
    const uint8 p = mul_hi(a, (uint8)0xD2511F53u), q = mul_hi(c, (uint8)0xCD9E8D57u);
    const uint8 p_low = a * 0xD2511F53u, q_low = c * 0xCD9E8D57u;
    a = q ^ b ^ low, b = q_low;
    c = p ^ d ^ high, d = p_low;
#else
    const ulong8 p = (a & 0xFFFFFFFFu) * 0xD2511F53ul, q = (c & 0xFFFFFFFFu) * 0xCD9E8D57ul;
    a = (ulong8)(q >> 32) ^ b ^ (ulong8)low, b = q;
    c = (ulong8)(p >> 32) ^ d ^ (ulong8)high, d = p;
#endif
  }
  words[0] = convert_uint8(a), words[1] = convert_uint8(b);
  words[2] = convert_uint8(c), words[3] = convert_uint8(d);
}
static __attribute__((always_inline)) ulong16 in_a_row_ulong16(long first, ulong seed, ulong stream) {
  uint8 words[4];
  philox8((ulong)first / 2 + (ulong8)(0, 1, 2, 3, 4, 5, 6, 7), seed, stream, words);
  const ulong8 front = upsample(words[1], words[0]), back = upsample(words[3], words[2]);
  ulong16 pairs = (ulong16)(front.s0, back.s0, front.s1, back.s1, front.s2, back.s2, front.s3, back.s3, front.s4, back.s4, front.s5, back.s5, front.s6, back.s6, front.s7, back.s7);
#ifndef __ENDIAN_LITTLE__
  if (sizeof(ulong) == 4) pairs = pairs << 32 | pairs >> 32;
#endif
  return as_ulong16(pairs);
}
static __attribute__((always_inline)) long16 sub_long16(long16 a, long16 b) {
  return convert_long16(convert_ulong16(a) - convert_ulong16(b));
}
static __attribute__((always_inline)) ulong16 scale_narrow16(ulong16 bits, ulong16 span) {
  const ulong16 high = bits >> 32, low = bits & 0xFFFFFFFFul, factor = span & 0xFFFFFFFFul;
  return (high * factor + high + ((low * factor + low) >> 32)) >> 32;
//= lines 5 to 8 of cpu range: float #1
//= lines 67 to 90 of cpu uniform: float #1
static __attribute__((always_inline)) ulong anywhere_ulong(long place, ulong seed, ulong stream) {
  uint words[4];
  philox(as_ulong(place) / 2, seed, stream, words);
  const ulong part = convert_ulong(place & (long)(2 - 1));
  return part == 0ul ? upsample(words[1], words[0]) : upsample(words[3], words[2]);
}
static __attribute__((always_inline)) long sub_long(long a, long b) {
  return convert_long(convert_ulong(a) - convert_ulong(b));
}
static __attribute__((always_inline)) ulong scale_narrow(ulong bits, ulong span) {
  const ulong high = bits >> 32, low = bits & 0xFFFFFFFFul, factor = span & 0xFFFFFFFFul;
  return (high * factor + high + ((low * factor + low) >> 32)) >> 32;
//= lines 11 to 15 of cpu packed: long #1
void rows(ulong k1, ulong k2, long k3, long k4, global int *restrict out, int units, int n) {
//= lines 17 to 24 of cpu range: float #1
      const ulong16 t4 = in_a_row_ulong16(t3.s0, ((ulong16)(k1)).s0, ((ulong16)(k2)).s0);
      const long16 t5 = sub_long16((long16)(k3), (long16)(k4));
      const int16 t6 = convert_int16(add_long16(convert_long16(scale_narrow16(t4, as_ulong16(t5))), (long16)(k4)));
      *(global int16 *)(out + (i_)) = t6;
    }
    const int t7 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -16; j_ <= t7; j_++) {
      const long t8 = (long)j_;
      const ulong t9 = anywhere_ulong(t8, k1, k2);
      const long t10 = sub_long(k3, k4);
      out[j_] = (int)add_long((long)scale_narrow(t9, as_ulong(t10)), k4);
//= lines 29 to 32 of cpu concat: float #1
//== cpu matmul, large: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#define UNROLLED _Pragma("unroll")
#define LANES 8
#define TEAM 1
#define LOAD(from) vload8(0, from)
#define STORE(value, to) vstore8(value, 0, to)

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void matmul(
    global float *restrict out,
    global const float *restrict a, long a_first, long a_lines, long a_line, long a_step, long a_out,
    long down, int height,
    global const float *restrict b, long b_first, long b_lines, long b_line, long b_step, long b_out,
    long across, int width,
    long depth, long chunk, long parts, long matrices, long8 batch, long8 a_leaps, long8 b_leaps) {
#pragma OPENCL FP_CONTRACT ON
  typedef float T;
  typedef float8 V;
  const int member = get_local_id(0) % TEAM;
  const long units = across * down * parts * matrices, given = get_group_id(0);
  // Spare work-items repeat the last unit, so as to meet the barriers, and store nothing.
  const bool live = given < units;
  const long unit = live ? given : units - 1;
  const long band = across > 1 ? unit / across : unit, layer = units > across * down ? band / down : 0;
  const long matrix = parts > 1 ? layer / parts : layer, part = layer - matrix * parts;
  const long top = (band - layer * down) * height, left = (unit - band * across) * width;
  const long begin = part * chunk, end = begin + chunk < depth ? begin + chunk : depth;
  long rest = matrix;
  while (rest >= batch.s0 && rest > 0) {
    const long outer = rest / batch.s0, index = rest - outer * batch.s0;
    a_first += index * a_leaps.s0;
    b_first += index * b_leaps.s0;
    rest = outer, batch = batch.s12345670, a_leaps = a_leaps.s12345670, b_leaps = b_leaps.s12345670;
  }
  a_first += rest * a_leaps.s0;
  b_first += rest * b_leaps.s0;
  const long out_first = (part * matrices + matrix) * a_lines * b_lines;
  a += a_first, b += b_first, out += out_first;

  // OpenCL's own prefetch does nothing on PoCL, and compilers that go through SPIR lack Clang's.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(from) __builtin_prefetch((const void *)(size_t)(from), 0, 2)
#else
#define PREFETCH(from)
#endif
  // Unrolling these loops would gain little, and would make the build three times as long.
#define ROLLED _Pragma("unroll 1")
#define PANEL(i, k) ((local T *)panel[i])[k]
#define BLOCK(k, j) ((local T *)block[(uint)(j) / STRIP][k])[(uint)(j) % STRIP]
  enum { HEIGHT = 24, WIDTH = 256, DEPTH = 256, ROWS = 6 };
  enum { STRIP = 2 * LANES, CACHE_LINE = 64 / sizeof(T) };
  // The padding spreads the rows and the strips over the cache's sets.
  local V panel[HEIGHT][DEPTH / LANES + 1], block[WIDTH / STRIP][DEPTH + 1][2];
  const long bottom = top + height < a_lines ? top + height : a_lines;
  const int columns = b_lines - left < width ? b_lines - left : width;
  // A panel that is read across its rows must be tall enough to use whole cache lines.
  const int panel_rows = a_step == 1 ? ROWS : HEIGHT;
  // The slabs are of even depth, since even a shallow one costs a pass over the result.
  const long slabs = (end - begin - 1) / DEPTH + 1;
  const int slab = ((end - begin - 1) / slabs / LANES + 1) * LANES;

  for (long first = begin; first < end; first += slab) {
    const int terms = end - first < slab ? end - first : slab;
    ROLLED for (int k = 0; k < terms && columns % STRIP != 0; k++) {
      block[columns / STRIP][k][0] = block[columns / STRIP][k][1] = 0;
    }
    {
      const long from = left * b_line + first * b_step;
      const int whole = columns / LANES * LANES;
      int copied = 0;
      if (b_line == 1) {
        copied = terms;
        for (int i = 0; i < copied; i++) ROLLED for (int j = 0; j < whole; j += LANES) {
          PREFETCH(b + from + (i + 16) * b_step + j);
          *(local V *)&BLOCK(i, j) = vload8(0, b + (from + i * b_step + j));
        }
      } else if (b_step == 1) {
        copied = terms / LANES * LANES;
        for (int j = 0; j < whole; j += LANES) for (int i = 0; i < copied; i += LANES) {
          V square[LANES], parted[LANES];
          ROLLED for (int n = 0; n < LANES; n++) {
            PREFETCH(b + from + i + (j + n + LANES) * b_line);
            square[n] = vload8(0, b + (from + i + (j + n) * b_line));
          }
          // Parting the even elements from the odd ones, log2(LANES) times, transposes the square.
          ROLLED for (int pass = 1; pass < LANES; pass *= 2) {
            UNROLLED for (int n = 0; n < LANES; n += 2) {
              parted[n / 2] = (V)(square[n].even, square[n + 1].even);
              parted[n / 2 + LANES / 2] = (V)(square[n].odd, square[n + 1].odd);
            }
            UNROLLED for (int n = 0; n < LANES; n++) square[n] = parted[n];
          }
          UNROLLED for (int n = 0; n < LANES; n++) *(local V *)&BLOCK(i + n, j) = square[n];
        }
      }
      for (int j = copied < terms ? 0 : whole; j < columns; j += LANES) {
        const int count = j < whole ? LANES : columns - whole;
        ROLLED for (int i = j < whole ? copied : 0; i < terms; i++) {
          local T *cells = &BLOCK(i, j);
          ROLLED for (int n = 0; n < count; n++) cells[n] = b[from + i * b_step + (j + n) * b_line];
        }
      }
    }

    for (long row = top; row < bottom; row += panel_rows) {
      const int rows = bottom - row < panel_rows ? bottom - row : panel_rows;
    {
      const long from = row * a_line + first * a_step;
      const int whole = terms / LANES * LANES;
      int copied = 0;
      if (a_step == 1) {
        copied = rows;
        for (int i = 0; i < copied; i++) ROLLED for (int j = 0; j < whole; j += LANES) {
          
          *(local V *)&PANEL(i, j) = vload8(0, a + (from + i * a_line + j));
        }
      } else if (a_line == 1) {
        copied = rows / LANES * LANES;
        for (int j = 0; j < whole; j += LANES) for (int i = 0; i < copied; i += LANES) {
          V square[LANES], parted[LANES];
          ROLLED for (int n = 0; n < LANES; n++) {
            
            square[n] = vload8(0, a + (from + i + (j + n) * a_step));
          }
          // Parting the even elements from the odd ones, log2(LANES) times, transposes the square.
          ROLLED for (int pass = 1; pass < LANES; pass *= 2) {
            UNROLLED for (int n = 0; n < LANES; n += 2) {
              parted[n / 2] = (V)(square[n].even, square[n + 1].even);
              parted[n / 2 + LANES / 2] = (V)(square[n].odd, square[n + 1].odd);
            }
            UNROLLED for (int n = 0; n < LANES; n++) square[n] = parted[n];
          }
          UNROLLED for (int n = 0; n < LANES; n++) *(local V *)&PANEL(i + n, j) = square[n];
        }
      }
      for (int j = copied < rows ? 0 : whole; j < terms; j += LANES) {
        const int count = j < whole ? LANES : terms - whole;
        ROLLED for (int i = j < whole ? copied : 0; i < rows; i++) {
          local T *cells = &PANEL(i, j);
          ROLLED for (int n = 0; n < count; n++) cells[n] = a[from + i * a_line + (j + n) * a_step];
        }
      }
    }
      for (int i = rows; i % ROWS != 0; i++) ROLLED for (int k = 0; k * LANES < terms; k++) panel[i][k] = 0;

      // The next panel lies in memory as `runs` of `run` elements, a `leap` apart.
      const int run = a_step == 1 ? terms : HEIGHT;
      const long leap = a_step == 1 ? a_line : a_step;
      long ahead = (row + panel_rows) * a_line + first * a_step;
      int runs = row + panel_rows >= bottom ? 0 : a_step == 1 ? ROWS : terms, fetched = 0;

      for (int y = 0; y < rows; y += ROWS) for (int x = 0; x < columns; x += STRIP) {
#define ADD_TERM(k, count) UNROLLED for (int i = 0; i < count; i++) { \
          low[i] += PANEL(y + i, k) * block[x / STRIP][k][0]; \
          high[i] += PANEL(y + i, k) * block[x / STRIP][k][1]; \
        }
        global T *corner = out + (row + y) * b_lines + left + x;
        const long next = x + STRIP < columns ? STRIP : ROWS * b_lines - x;
        V low[ROWS], high[ROWS];
        UNROLLED for (int i = 0; i < ROWS; i++) {
          low[i] = high[i] = 0;
          PREFETCH(corner + next + i * b_lines);
          PREFETCH(corner + next + i * b_lines + STRIP - 1);
        }
        long k = 0;
        // Half a tile may do for the last rows.
        if (rows - y <= ROWS / 2) ROLLED for (; k < terms; k++) ADD_TERM(k, ROWS / 2)
        ROLLED for (; k + 4 <= terms; k += 4) {
          // The next panel is fetched a cache line at a time, since a burst of requests stalls the sums.
          if (runs > 0) {
            PREFETCH(a + ahead + fetched);
            fetched += CACHE_LINE;
            if (fetched > run) fetched = 0, ahead += leap, runs--;
          }
          UNROLLED for (int n = 0; n < 4; n++) ADD_TERM(k + n, ROWS)
        }
        ROLLED for (; k < terms; k++) ADD_TERM(k, ROWS)

        if (y + ROWS <= rows && x + STRIP <= columns) {
          UNROLLED for (int i = 0; i < ROWS; i++) {
            global T *to = corner + i * b_lines;
            if (first > begin) low[i] += LOAD(to), high[i] += LOAD(to + LANES);
            STORE(low[i], to);
            STORE(high[i], to + LANES);
          }
        } else {
          V edge[ROWS][2];
          UNROLLED for (int i = 0; i < ROWS; i++) edge[i][0] = low[i], edge[i][1] = high[i];
          const int count = columns - x < STRIP ? columns - x : STRIP;
          ROLLED for (int i = 0; i < ROWS && y + i < rows; i++) {
            global T *to = corner + i * b_lines;
            int j = 0;
            ROLLED for (; j + LANES <= count; j += LANES) {
              STORE(first > begin ? LOAD(to + j) + edge[i][j / LANES] : edge[i][j / LANES], to + j);
            }
            const T *cells = (const T *)edge[i];
            for (; j < count; j++) to[j] = first > begin ? to[j] + cells[j] : cells[j];
          }
//= lines 72 to 76 of cpu cumprod across: float #1
#undef UNROLLED
#undef LANES
#undef TEAM
#undef LOAD
#undef STORE
#undef PREFETCH
#undef ROLLED
#undef PANEL
#undef BLOCK
#undef ADD_TERM

//== cpu matmul, dots: float #1
//= lines 1 to 39 of cpu matmul, large: float #1
  const long block_top = top, bottom = top + height < a_lines ? top + height : a_lines;
  for (long top = block_top; top < bottom; top += 4) {
  enum { HEIGHT = 4, WIDTH = 1 };
  global const float *x[HEIGHT];
  global const float *y[WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) x[i] = a + (top + i < a_lines ? top + i : top) * a_line;
  UNROLLED for (int j = 0; j < WIDTH; j++) y[j] = b + (left + j < b_lines ? left + j : left) * b_line;
  V sums[HEIGHT][WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) sums[i][j] = 0;

  const long whole = end - (end - begin) % LANES;
  
  for (long k = begin + member * LANES; k < whole; k += TEAM * LANES) {
    V u[HEIGHT];
    UNROLLED for (int i = 0; i < HEIGHT; i++) u[i] = vload8(0, x[i] + (k));
    UNROLLED for (int j = 0; j < WIDTH; j++) {
      const V v = vload8(0, y[j] + (k));
      UNROLLED for (int i = 0; i < HEIGHT; i++) sums[i][j] = sums[i][j] + u[i] * v;
    }
  }
  T totals[HEIGHT][WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) {
    const V sum = sums[i][j];
    totals[i][j] = sum.s0 + sum.s1 + sum.s2 + sum.s3 + sum.s4 + sum.s5 + sum.s6 + sum.s7;
  }
  for (long k = whole + member; k < end; k += TEAM) {
    UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) {
      totals[i][j] += x[i][k] * y[j][k];
    }
  }
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) {
    if (live && top + i < a_lines && left + j < b_lines) {
      out[(top + i) * a_out + (left + j) * b_out] = totals[i][j];
    }
  }
//= lines 202 to 208 of cpu matmul, large: float #1

//== cpu matmul, dots of split depth: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#define UNROLLED _Pragma("unroll")
#define LANES 1
#define TEAM 1
#define LOAD(from) (*(global const V *)(from))
#define STORE(value, to) (*(to) = (value))
//= lines 8 to 17 of cpu matmul, large: float #1
  typedef float V;
//= lines 19 to 40 of cpu matmul, dots: float #1
  for (long top = block_top; top < bottom; top += 3) {
  enum { HEIGHT = 3, WIDTH = 4 };
//= lines 43 to 53 of cpu matmul, dots: float #1
    UNROLLED for (int i = 0; i < HEIGHT; i++) u[i] = x[i][k * a_step];
    UNROLLED for (int j = 0; j < WIDTH; j++) {
      const V v = y[j][k * b_step];
//= lines 57 to 62 of cpu matmul, dots: float #1
    totals[i][j] = sum;
//= lines 64 to 82 of cpu matmul, dots: float #1
//== cpu matmul, dots of split depth: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int count2, int stride1_2, int stride2_2, int n, int chunk, int along2) {
//= lines 10 to 28 of cpu sum along: float #1
          const int t6 = at2_ + i_ * along2;
          const float16 t7 = (float16)(in1[t6], in1[t6 + 1 * along2], in1[t6 + 2 * along2], in1[t6 + 3 * along2], in1[t6 + 4 * along2], in1[t6 + 5 * along2], in1[t6 + 6 * along2], in1[t6 + 7 * along2], in1[t6 + 8 * along2], in1[t6 + 9 * along2], in1[t6 + 10 * along2], in1[t6 + 11 * along2], in1[t6 + 12 * along2], in1[t6 + 13 * along2], in1[t6 + 14 * along2], in1[t6 + 15 * along2]);
          totals_ = totals_ + t7;
//= lines 28 to 31 of cpu a step that is used again and again: float #1
    const float8 t8 = (blocks_.lo) + (blocks_.hi);
    const float4 t9 = (t8.lo) + (t8.hi);
    const float2 t10 = (t9.lo) + (t9.hi);
    total_ = (t10.lo) + (t10.hi);
    const int t11 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t11; i2_++) {
      total_ = total_ + in1[at2_ + i2_ * along2];
//= lines 40 to 44 of cpu a step that is used again and again: float #1
//== cpu matmul, columns: float #1
//= lines 1 to 39 of cpu matmul, large: float #1
  enum { HEIGHT = 1024, WIDTH = 4, AHEAD = 4 };
  // The last vector is moved back to end with the column, which is never shorter than one.
  const int count = a_lines - top < HEIGHT ? a_lines - top : HEIGHT, vectors = (count + LANES - 1) / LANES;
  const int last = count - LANES;
  V sums[HEIGHT / LANES][WIDTH];
  global const float *y[WIDTH];
  UNROLLED for (int j = 0; j < WIDTH; j++) {
    y[j] = b + (left + j < b_lines ? left + j : left) * b_line;
    for (int i = 0; i < vectors; i++) sums[i][j] = 0;
  }
#define SWEEP(terms) { \
    T scales[terms][WIDTH]; \
    UNROLLED for (int n = 0; n < terms; n++) UNROLLED for (int j = 0; j < WIDTH; j++) { \
      scales[n][j] = y[j][(k + n) * b_step]; \
    } \
    for (int i = 0; i < vectors; i++) { \
      global const float *from = a + k * a_step + top + (i * LANES < last ? i * LANES : last); \
      V u[terms]; \
      UNROLLED for (int n = 0; n < terms; n++) u[n] = vload8(0, from + (n * a_step)); \
      UNROLLED for (int j = 0; j < WIDTH; j++) { \
        V sum = sums[i][j]; \
        UNROLLED for (int n = 0; n < terms; n++) sum += u[n] * scales[n][j]; \
        sums[i][j] = sum; \
      } \
    } \
  }
  long k = begin;
  for (; k + AHEAD <= end; k += AHEAD) SWEEP(AHEAD)
  for (; k < end; k++) SWEEP(1)

  for (int j = 0; j < WIDTH && left + j < b_lines; j++) {
    for (int i = 0; i < vectors; i++) {
      const int start = i * LANES < last ? i * LANES : last;
      T cells[LANES];
      STORE(sums[i][j], cells);
      for (int n = i * LANES - start; n < LANES; n++) {
        out[(top + start + n) * a_out + (left + j) * b_out] = cells[n];
//= lines 200 to 208 of cpu matmul, large: float #1
#undef SWEEP

//== cpu matmul, dots repacked: float #1
//= lines 1 to 40 of cpu matmul, dots: float #1
//= lines 41 to 53 of cpu matmul, dots of split depth: float #1
//= lines 54 to 82 of cpu matmul, dots: float #1
//== cpu matmul, dots repacked: float #3
//= lines 1 to 7 of cpu a user's kernel on a view #2
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int count2, int stride1_2, int stride2_2, int step2) {
//= lines 13 to 21 of cpu broadcast: float #1
    const int limit_ = min(from_ + 8192, n);
    const int t2 = limit_ - 16;
    for (int i_ = from_; i_ <= t2; i_ += 16) {
      const int t3 = at2_ + i_ * step2;
      const float16 t4 = (float16)(in1[t3], in1[t3 + 1 * step2], in1[t3 + 2 * step2], in1[t3 + 3 * step2], in1[t3 + 4 * step2], in1[t3 + 5 * step2], in1[t3 + 6 * step2], in1[t3 + 7 * step2], in1[t3 + 8 * step2], in1[t3 + 9 * step2], in1[t3 + 10 * step2], in1[t3 + 11 * step2], in1[t3 + 12 * step2], in1[t3 + 13 * step2], in1[t3 + 14 * step2], in1[t3 + 15 * step2]);
      store_float16(out + (at_ + i_), t4);
//= lines 109 to 112 of cpu uniform: float #1
//= lines 26 to 30 of cpu short sort: float #2
//== cpu matmul, batched and widened: half #1
//= lines 1 to 7 of cpu packed: half #1
float8 narrow_float8(float8 value) {
  ushort bits[8];
  vstore_half8(value, 0, (private half *)bits);
  return vload_half8(0, (const private half *)bits);
}
float8 unpack_half8(ushort8 bits) {
  return vload_half8(0, (const private half *)&bits);
}
ushort8 pack_half8(float8 value) {
  ushort8 bits;
  vstore_half8(value, 0, (private half *)&bits);
  return bits;
}
//= lines 3 to 10 of cpu matmul, large: float #1
    global const half *restrict a, long a_first, long a_lines, long a_line, long a_step, long a_out,
    long down, int height,
    global const half *restrict b, long b_first, long b_lines, long b_line, long b_step, long b_out,
//= lines 14 to 74 of cpu matmul, large: float #1
          *(local V *)&BLOCK(i, j) = unpack_half8(vload8(0, (global const ushort *)(b + (from + i * b_step + j))));
//= lines 76 to 82 of cpu matmul, large: float #1
            square[n] = unpack_half8(vload8(0, (global const ushort *)(b + (from + i + (j + n) * b_line))));
//= lines 84 to 99 of cpu matmul, large: float #1
          ROLLED for (int n = 0; n < count; n++) cells[n] = vload_half(0, b + (from + i * b_step + (j + n) * b_line));
//= lines 101 to 114 of cpu matmul, large: float #1
          *(local V *)&PANEL(i, j) = unpack_half8(vload8(0, (global const ushort *)(a + (from + i * a_line + j))));
//= lines 116 to 122 of cpu matmul, large: float #1
            square[n] = unpack_half8(vload8(0, (global const ushort *)(a + (from + i + (j + n) * a_step))));
//= lines 124 to 139 of cpu matmul, large: float #1
          ROLLED for (int n = 0; n < count; n++) cells[n] = vload_half(0, a + (from + i * a_line + (j + n) * a_step));
//= lines 141 to 214 of cpu matmul, large: float #1
//== cpu matmul, batched and widened: half #2
//= lines 1 to 20 of cpu packed: half #1
static __attribute__((always_inline)) float16 float_to_half16(float16 a) {
  return narrow_float16(convert_float16(a));
}
static __attribute__((always_inline)) float float_to_half(float a) {
  return narrow_float(convert_float(a));
}
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float *restrict in1, global half *restrict out, int units, int n) {
//= lines 5 to 11 of cpu write under an expression: float #2
      *(global ushort16 *)(out + (i_)) = pack_half16(float_to_half16(*(global const float16 *)(in1 + (i_))));
//= lines 13 to 16 of cpu write under an expression: float #2
      vstore_half(float_to_half(in1[j_]), 0, out + (j_));
//= lines 29 to 32 of cpu concat: float #1
//== cpu complex, an expression and a sum #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void rows(const global float2 *restrict in1, float k1, float k2, global float2 *restrict out, int units, int n) {
//= lines 17 to 23 of cpu packed: long #1
      const float16 t3 = *(global const float16 *)(((global float *)in1) + ((long)i_ * 2));
      const float8 t4 = (float8)(t3.s0, t3.s2, t3.s4, t3.s6, t3.s8, t3.sa, t3.sc, t3.se);
      const float8 t5 = (float8)(t3.s1, t3.s3, t3.s5, t3.s7, t3.s9, t3.sb, t3.sd, t3.sf);
      const float8 t6 = t4;
      const float8 t7 = -t5;
      const float8 t8 = t4 * t6 - t5 * t7 + (float8)(k1);
      const float8 t9 = t4 * t7 + t5 * t6 + (float8)(k2);
      const float16 t10 = (float16)(t8.s0, t9.s0, t8.s1, t9.s1, t8.s2, t9.s2, t8.s3, t9.s3, t8.s4, t9.s4, t8.s5, t9.s5, t8.s6, t9.s6, t8.s7, t9.s7);
      *(global float16 *)(((global float *)out) + ((long)i_ * 2)) = t10;
    }
    const int t11 = limit_ - 1;
    #pragma unroll 1
    for (int j_ = limit_ & -8; j_ <= t11; j_++) {
      const float2 t12 = *(global const float2 *)(((global float *)in1) + ((long)j_ * 2));
      const float t13 = t12.s0;
      const float t14 = t12.s1;
      const float t15 = t13;
      const float t16 = -t14;
      *(global float2 *)(((global float *)out) + ((long)j_ * 2)) = (float2)(t13 * t15 - t14 * t16 + k1, t13 * t16 + t14 * t15 + k2);
//= lines 29 to 32 of cpu concat: float #1
//== cpu complex, an expression and a sum #2
//= lines 1 to 8 of cpu a step that is used again and again: float #1
void fold(const global float2 *restrict in1, global float2 *restrict out, float2 neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
  const int first_ = (int)get_global_id(0) * batch;
  const int t1 = min(first_ + batch, units) - 1;
  for (int unit_ = first_; unit_ <= t1; unit_++) {
    float total_ = neutral.s0;
    float total2_ = neutral.s1;
//= lines 26 to 30 of cpu sum: short #1
    float8 blocks_ = (float8)(neutral.s0);
    float8 blocks2_ = (float8)(neutral.s1);
    const int t2 = apart_ - 1;
    for (int first2_ = 0; first2_ <= t2; first2_ += 64) {
      float8 totals_ = (float8)(neutral.s0);
      float8 totals2_ = (float8)(neutral.s1);
//= lines 35 to 38 of cpu sum: short #1
          const float16 t5 = load_float16(((global float *)in1) + (long)(at2_ + i_) * 2);
          const float8 t6 = totals2_ + (float8)(t5.s1, t5.s3, t5.s5, t5.s7, t5.s9, t5.sb, t5.sd, t5.sf);
          totals_ = totals_ + (float8)(t5.s0, t5.s2, t5.s4, t5.s6, t5.s8, t5.sa, t5.sc, t5.se);
          totals2_ = t6;
        }
      }
      const float8 t7 = blocks2_ + totals2_;
      blocks_ = blocks_ + totals_;
      blocks2_ = t7;
    }
    const float4 t8 = (blocks_.lo) + (blocks_.hi);
    const float4 t9 = (blocks2_.lo) + (blocks2_.hi);
    const float2 t10 = (t8.lo) + (t8.hi);
    const float2 t11 = (t9.lo) + (t9.hi);
    total_ = (t10.lo) + (t10.hi);
    total2_ = (t11.lo) + (t11.hi);
    const int t12 = length_ - 1;
    #pragma unroll 1
    for (int i2_ = whole_; i2_ <= t12; i2_++) {
      const float2 t13 = *(global const float2 *)(((global float *)in1) + ((long)(at2_ + i2_) * 2));
      const float t14 = total2_ + t13.s1;
      total_ = total_ + t13.s0;
      total2_ = t14;
    }
    *(global float2 *)(((global float *)out) + ((long)at_ * 2)) = (float2)(total_, total2_);
  }
}

//== cpu complex, an expression and a sum #3
#line 1 "source"
// kernel_001: fused(sum)

#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
static __attribute__((always_inline)) double8 load_double8(const global double *p) {
  typedef double8 __attribute__((aligned(sizeof(double)))) unaligned;
//= lines 5 to 8 of cpu a step that is used again and again: float #1
void kernel_001(const global double2 *restrict in_, global double2 *restrict out_) {
  const int first_ = (int)get_group_id(0) * 4;
  const int t1 = min(first_ + 3, 0);
  for (int unit_ = first_; unit_ <= t1; unit_++) {
    double4 total_ = (double4)(0.0);
    double4 total2_ = (double4)(0.0);
    double4 total3_ = (double4)(0.0);
    double4 total4_ = (double4)(0.0);
    double4 total5_ = (double4)(0.0);
    double4 total6_ = (double4)(0.0);
    double4 total7_ = (double4)(0.0);
    double4 total8_ = (double4)(0.0);
    for (int k_ = 0; k_ <= 511; k_ += 4) {
      const double8 t2 = load_double8(((global double *)in_) + (long)k_ * 2);
      const double8 t3 = load_double8(((global double *)in_) + (long)(k_ + 512) * 2);
      const double8 t4 = load_double8(((global double *)in_) + (long)(k_ + 1024) * 2);
      const double8 t5 = load_double8(((global double *)in_) + (long)(k_ + 1536) * 2);
      const double4 t6 = total2_ + (double4)(t2.s1, t2.s3, t2.s5, t2.s7);
      const double4 t7 = total3_ + (double4)(t3.s0, t3.s2, t3.s4, t3.s6);
      const double4 t8 = total4_ + (double4)(t3.s1, t3.s3, t3.s5, t3.s7);
      const double4 t9 = total5_ + (double4)(t4.s0, t4.s2, t4.s4, t4.s6);
      const double4 t10 = total6_ + (double4)(t4.s1, t4.s3, t4.s5, t4.s7);
      const double4 t11 = total7_ + (double4)(t5.s0, t5.s2, t5.s4, t5.s6);
      const double4 t12 = total8_ + (double4)(t5.s1, t5.s3, t5.s5, t5.s7);
      total_ = total_ + (double4)(t2.s0, t2.s2, t2.s4, t2.s6);
      total2_ = t6;
      total3_ = t7;
      total4_ = t8;
      total5_ = t9;
      total6_ = t10;
      total7_ = t11;
      total8_ = t12;
    }
    const double2 t13 = (total_.lo) + (total_.hi);
    const double2 t14 = (total2_.lo) + (total2_.hi);
    const double2 t15 = (total3_.lo) + (total3_.hi);
    const double2 t16 = (total4_.lo) + (total4_.hi);
    const double2 t17 = (total5_.lo) + (total5_.hi);
    const double2 t18 = (total6_.lo) + (total6_.hi);
    const double2 t19 = (total7_.lo) + (total7_.hi);
    const double2 t20 = (total8_.lo) + (total8_.hi);
    *(global double2 *)(((global double *)out_) + ((long)0 * 2)) = (double2)((t13.lo) + (t13.hi), (t14.lo) + (t14.hi));
    *(global double2 *)(((global double *)out_) + ((long)1 * 2)) = (double2)((t15.lo) + (t15.hi), (t16.lo) + (t16.hi));
    *(global double2 *)(((global double *)out_) + ((long)2 * 2)) = (double2)((t17.lo) + (t17.hi), (t18.lo) + (t18.hi));
    *(global double2 *)(((global double *)out_) + ((long)3 * 2)) = (double2)((t19.lo) + (t19.hi), (t20.lo) + (t20.hi));
  }
}

//== cpu a Lua kernel, with checks that are proved, hoisted and deferred: float #1
#line 1 "source"
// weigh
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) long add_long(long a, long b) {
  return convert_long(convert_ulong(a) + convert_ulong(b));
}
void luacl_fail(volatile global uint *faults, uint launch, uint site, long detail1, long detail2, long item) {
  volatile global uint *record = faults + 32 * launch;
  const uint rank = ~(uint)min((ulong)item, (ulong)0xfffffffeu);
#ifndef __NO_INLINE__
  if (record[0] >= rank) return;
#endif
  if (atomic_max(record, rank) >= rank) return;
  const uint ticket = atomic_inc(record + 1) + 1;
  if (ticket > 0xffffffu || atomic_max(record, rank) != rank) return;
  for (uint i = 0; i < 28; i++) {
    const ulong field = i < 8 ? item : i < 16 ? detail1 : i < 24 ? detail2 : (long)site;
    atomic_max(record + 2 + i, ticket << 8 | (uint)(field >> i % 8 * 8 & 0xff));
  }
}
#pragma OPENCL FP_CONTRACT ON

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void lua_kernel(
    const global int *restrict indices_,
    const global float *restrict x,
    global float *restrict y,
    int y_offset_,
    int x_offset_,
    int indices_offset_,
    int x_length_,
    int count_,
    long run_,
    volatile global uint *luacl_faults,
    uint luacl_launch) {
  const int t1 = (int)((long)get_global_id(0) * run_);
  const int t2 = min(t1 + (int)run_, count_) - 1;
  for (int item_ = t1; item_ <= t2; item_++) {
    float sum_ = 0.0f;
    const int t3 = indices_[indices_offset_ + item_];
    const long t4 = (long)t3 + 3;
    const long t5 = (long)t3;
    const long t6 = (long)x_length_;
    const bool t7 = t5 >= -2147483648L && t5 < 2147483648L && add_long(t5, -1) >= 0 && t4 >= -2147483648L;
    const bool t8 = t7 && t4 < 2147483648L && add_long(t4, -1) >= 0 && add_long(t5, -1) < t6 && add_long(t4, -1) < t6;
    if (t8) {
      for (long k = t5; k <= t4; k++) {
        const long t9 = k - 1;
        const int t10 = indices_[indices_offset_ + (int)t9];
        const long t11 = (long)t10 - 1;
        const float t12 = x[x_offset_ + (int)t9];
        if ((ulong)t11 >= (ulong)(long)x_length_) {
          luacl_fail(luacl_faults, luacl_launch, 1, t10, x_length_, item_);
          goto next_;
        }
        sum_ = sum_ + t12 * x[x_offset_ + (int)t11];
      }
    } else {
      #pragma unroll 1
      for (long k2 = t5; k2 <= t4; k2++) {
        const long t13 = k2 - 1;
        if ((ulong)t13 >= (ulong)(long)x_length_) {
          luacl_fail(luacl_faults, luacl_launch, 2, k2, x_length_, item_);
          goto next_;
        }
        const int t14 = indices_[indices_offset_ + (int)t13];
        const long t15 = (long)t14 - 1;
        const float t16 = x[x_offset_ + (int)t13];
        if ((ulong)t15 >= (ulong)(long)x_length_) {
          luacl_fail(luacl_faults, luacl_launch, 1, t14, x_length_, item_);
          goto next_;
        }
        sum_ = sum_ + t16 * x[x_offset_ + (int)t15];
      }
    }
    y[y_offset_ + item_] = sqrt(sum_);
    next_:;
  }
}

//== cpu cl.map within an expression: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) bool any_of16(int16 mask) {
  #if __clang_major__ >= 14 && (defined(__x86_64__) || defined(__aarch64__))
  return __builtin_reduce_or(mask) < 0;
  #else
  return any(mask);
  #endif
}
//= lines 3 to 11 of cpu mean of large values: float #3
      const float16 t3 = (*(global const float16 *)(in1 + (i_))) * k1;
      float16 t4 = (float16)(0.0f);
      const int16 t5 = t3 > 0.0f;
      const int16 t6 = ~t5;
      t4 = t5 ? t3 : t4;
      if (any_of16(t6)) t4 = t6 ? exp(t3) - 1.0f : t4;
      *(global float16 *)(out + (i_)) = t4 + k2;
//= lines 131 to 134 of cpu integers: int #1
      const float t8 = in1[j_] * k1;
      float t9 = 0.0f;
      if (t8 > 0.0f) {
        t9 = t8;
      } else {
        t9 = exp(t8) - 1.0f;
      }
      out[j_] = t9 + k2;
//= lines 29 to 32 of cpu concat: float #1
//== cpu show: float #1
#line 1 "source"
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef float real;

real load(global const float *x, long at) { return (real)(x[at]); }

real level(real value, real black, real white) {
  return isnan(value) ? 0 : clamp((value - black) / (white - black), (real)0, (real)1);
}

kernel void shrink(global real *out, global const float *x, long offset, long4 counts, long4 strides,
                   long4 grid, real black, real white) {
  const long item = get_global_id(0), parts = grid.w;
  if (item >= grid.x * grid.y * grid.z * parts) return;
  const long part = item % parts, channel = item / parts % grid.z, cell = item / parts / grid.z;
  const long row = cell / grid.y, column = cell % grid.y;
  const long top = row * counts.x / grid.x, height = (row + 1) * counts.x / grid.x - top;
  const long left = column * counts.y / grid.y, width = (column + 1) * counts.y / grid.y - left;
  const long first = part * (height * width) / parts, count = (part + 1) * (height * width) / parts - first;
  const long to_alpha = counts.z % 2 == 0 ? counts.z - 1 - channel : 0;
  // Scaled so that the sum cannot overflow, and compensated so that it stays accurate.
  const real weight = (real)0.5f / (real)max(count, 1L);
  real least = INFINITY, greatest = -INFINITY, sum = 0, lost = 0;
  long finite = 0, above = 0, below = 0;
  for (long done = 0, r = first / width, c = first % width; done < count; done++) {
    const long at = offset + (top + r) * strides.x + (left + c) * strides.y + channel * strides.z;
    real value = load(x, at);
    if (black != white) {
      value = level(value, black, white);
      if (to_alpha) value *= level(load(x, at + to_alpha * strides.z), black, white);
    }
    if (isfinite(value)) {
      const real term = value * weight - lost, total = sum + term;
      lost = (total - sum) - term, sum = total;
      least = min(least, value), greatest = max(greatest, value), finite++;
    } else {
      above += value > 0, below += value < 0;
    }
    if (++c == width) c = 0, r++;
  }
  out += 7 * item;
  out[0] = least, out[1] = greatest;
  out[2] = finite ? clamp(sum / (weight * (real)finite), least, greatest) : 0;
  out[3] = finite, out[4] = count - finite - above - below, out[5] = above, out[6] = below;
}

//== gpu concat: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int row_ = unit_ / spans;
    const int from_ = (unit_ - row_ * spans) * 4;
    const int at_ = offset1 + row_ * stride1_1;
    const int at2_ = offset2 + row_ * stride2_1;
    if (from_ + 4 <= n) {
      *(global float4 *)(out + (at_ + from_)) = *(global const float4 *)(in1 + (at2_ + from_));
    } else {
      const int t1 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t1; j_++) {
        out[at_ + j_] = in1[at2_ + j_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu write under an expression: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int from_ = unit_ * 4;
    if (from_ + 4 <= n) {
      vstore4(vload4(0, in1 + (offset2 + from_)) + k1, 0, out + (offset1 + from_));
//= lines 13 to 16 of gpu concat: float #1
        out[offset1 + j_] = in1[offset2 + j_] + k1;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu write under an expression: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      *(global float4 *)(out + (from_)) = (*(global const float4 *)(in1 + (from_))) + k1;
//= lines 13 to 16 of gpu concat: float #1
        out[j_] = in1[j_] + k1;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu structs #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
typedef struct { ulong words[4]; } blob32_8;
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global blob32_8 *restrict in1, global blob32_8 *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step1) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    if (unit_ + 1 <= n) out[offset1 + unit_ * step1] = in1[offset2];
  }
}

//== gpu structs #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
typedef struct { ulong words[4]; } blob32_8;
kernel __attribute__((reqd_work_group_size(128, 1, 1)))
void tiles(const global blob32_8 *restrict in1, global blob32_8 *restrict out, int units, int m, int n, int offset1, int offset2, int down1, int across1, int down2, int across2) {
  local blob32_8 tile_[272];
  const int unit_ = (int)get_group_id(0);
  const uint item_ = (uint)get_local_id(0);
  const int column_ = (int)(item_ % 16u);
  const int line_ = (int)(item_ / 16u);
  const int wide_ = (n + 15) / 16;
  const int high_ = (m + 15) / 16;
  const int band_ = unit_ / wide_;
  const int left_ = unit_ % wide_ * 16;
  const int top_ = band_ % high_ * 16;
  const int t1 = line_ * 17 + column_;
  #pragma unroll
  for (int step_ = 0; step_ <= 15; step_ += 8) {
    for (int part_ = 0; part_ <= 15; part_ += 16) {
      const int i_ = top_ + (column_ + part_);
      const int j_ = left_ + (line_ + step_);
      if (j_ < n && i_ < m) tile_[t1 + (step_ * 17 + part_)] = in1[offset2 + i_ * down2 + j_ * across2];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int t2 = column_ * 17 + line_;
  #pragma unroll
  for (int step2_ = 0; step2_ <= 15; step2_ += 8) {
    for (int part2_ = 0; part2_ <= 15; part2_ += 16) {
      const int i2_ = top_ + (line_ + step2_);
      const int j2_ = left_ + (column_ + part2_);
      if (j2_ < n && i2_ < m) out[offset1 + i2_ * down1 + j2_ * across1] = tile_[t2 + (part2_ * 17 + step2_)];
//= lines 29 to 32 of cpu concat: float #1
//== gpu a user's kernel on a view #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step2) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const int t1 = offset2 + from_ * step2;
      *(global float4 *)(out + (offset1 + from_)) = (float4)(in1[t1], in1[t1 + 1 * step2], in1[t1 + 2 * step2], in1[t1 + 3 * step2]);
    } else {
      const int t2 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t2; j_++) {
        out[offset1 + j_] = in1[offset2 + j_ * step2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu a user's kernel on a view #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step1) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const int t1 = offset1 + from_ * step1;
      const float4 t2 = *(global const float4 *)(in1 + (offset2 + from_));
      out[t1] = t2.s0;
      out[t1 + 1 * step1] = t2.s1;
      out[t1 + 2 * step1] = t2.s2;
      out[t1 + 3 * step1] = t2.s3;
    } else {
      const int t3 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t3; j_++) {
        out[offset1 + j_ * step1] = in1[offset2 + j_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu packed: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, float k1, global float *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const float4 t1 = (*(global const float4 *)(in1 + (from_))) * k1 + (*(global const float4 *)(in2 + (from_)));
      *(global float4 *)(out + (from_)) = t1;
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[j_] = in1[j_] * k1 + in2[j_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu packed: half #1
//= lines 1 to 20 of cpu matmul, batched and widened: half #1
static __attribute__((always_inline)) float8 mul_half8(float8 a, float8 b) {
  return narrow_float8(a * b);
}
static __attribute__((always_inline)) float8 add_half8(float8 a, float8 b) {
  return narrow_float8(a + b);
//= lines 26 to 32 of cpu packed: half #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global half *restrict in1, const global half *restrict in2, float k1, global half *restrict out, int units, int n) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int from_ = unit_ * 8;
    if (from_ + 8 <= n) {
      const float8 t1 = add_half8(mul_half8(unpack_half8(*(global const ushort8 *)(in1 + (from_))), (float8)(k1)), unpack_half8(*(global const ushort8 *)(in2 + (from_))));
      *(global ushort8 *)(out + (from_)) = pack_half8(t1);
//= lines 11 to 14 of gpu a user's kernel on a view #2
        vstore_half(add_half(mul_half(vload_half(0, in1 + (j_)), k1), vload_half(0, in2 + (j_))), 0, out + (j_));
//= lines 40 to 44 of cpu sum across: float #1
//== gpu packed: long #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) long2 mul_long2(long2 a, long2 b) {
  return convert_long2(convert_ulong2(a) * convert_ulong2(b));
//= lines 12 to 15 of cpu sum: short #1
//= lines 9 to 14 of cpu packed: long #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global long *restrict in1, const global long *restrict in2, long k1, global long *restrict out, int units, int n) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int from_ = unit_ * 2;
    if (from_ + 2 <= n) {
      const long2 t1 = add_long2(mul_long2(*(global const long2 *)(in1 + (from_)), (long2)(k1)), *(global const long2 *)(in2 + (from_)));
      *(global long2 *)(out + (from_)) = t1;
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[j_] = add_long(mul_long(in1[j_], k1), in2[j_]);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu packed, of mixed types: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) short4 float_to_short4(float4 a) {
  return convert_short4_sat(isnan(a) ? (float4)0 : a);
//= lines 5 to 8 of cpu packed, of mixed types: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global int *restrict in1, const global float *restrict in2, const global uchar *restrict in3, int k1, global short *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const float4 t1 = (*(global const int4 *)(in1 + (from_))) < k1 ? sqrt(*(global const float4 *)(in2 + (from_))) : convert_float4(*(global const uchar4 *)(in3 + (from_)));
      *(global short4 *)(out + (from_)) = float_to_short4(t1);
//= lines 11 to 14 of gpu a user's kernel on a view #2
        const float t3 = sqrt(in2[j_]);
        const float t4 = (float)in3[j_];
        out[j_] = float_to_short(in1[j_] < k1 ? t3 : t4);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu pair: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const float4 t1 = (*(global const float4 *)(in1 + (from_))) + (*(global const float4 *)(in2 + (from_)));
//= lines 10 to 14 of gpu packed: float #1
        out[j_] = in1[j_] + in2[j_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu pair: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const float4 t1 = *(global const float4 *)(in1 + (from_));
      *(global float4 *)(out + (from_)) = t1 * t1;
//= lines 11 to 14 of gpu a user's kernel on a view #2
        const float t3 = in1[j_];
        out[j_] = t3 * t3;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu a step that is used again and again: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void fold(const global float *restrict in1, float k1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
  local float shared_[256];
  const int item_ = (int)get_local_id(0);
  const int t1 = batch - 1;
  const int part_ = item_ & t1;
  const int unit_ = (int)get_group_id(0) * (256 / batch) + item_ / batch;
  float total_ = neutral;
  const bool t2 = unit_ < units;
  int destination_ = 0;
  if (t2) {
    const int at_ = offset1 + unit_ * stride1_1;
    const int at2_ = offset2 + unit_ * stride2_1;
    const int length_ = min(chunk, n - unit_ * chunk);
    float4 totals_ = (float4)(neutral);
    const int t3 = length_ - 4;
    const int t4 = batch * 4;
    #pragma unroll 4
    for (int i_ = part_ * 4; i_ <= t3; i_ += t4) {
      totals_ = totals_ + ((*(global const float4 *)(in1 + (at2_ + i_))) + k1);
    }
    const float2 t5 = (totals_.lo) + (totals_.hi);
    total_ = (t5.lo) + (t5.hi);
    if (((length_ / 4) & t1) == part_) {
      const int t6 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -4; i2_ <= t6; i2_++) {
        total_ = total_ + (in1[at2_ + i2_] + k1);
      }
    }
    destination_ = at_;
  }
  shared_[item_] = total_;
  int half_way_ = batch / 2;
  while (half_way_ != 0) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (part_ < half_way_) {
      total_ = total_ + shared_[item_ + half_way_];
      shared_[item_] = total_;
    }
    half_way_ = half_way_ / 2;
  }
  if (t2 && part_ == 0) out[destination_] = total_;
}

//== gpu a step that is used again and again: float #3
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 6 to 22 of gpu a step that is used again and again: float #1
      totals_ = totals_ + (*(global const float4 *)(in1 + (at2_ + i_)));
//= lines 24 to 30 of gpu a step that is used again and again: float #1
        total_ = total_ + in1[at2_ + i2_];
//= lines 32 to 48 of gpu a step that is used again and again: float #1
//== gpu strided: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int step2) {
//= lines 5 to 11 of gpu concat: float #1
      const int t1 = at2_ + from_ * step2;
      const float4 t2 = ((float4)(in1[t1], in1[t1 + 1 * step2], in1[t1 + 2 * step2], in1[t1 + 3 * step2])) + k1;
      vstore4(t2, 0, out + (at_ + from_));
//= lines 15 to 18 of gpu a user's kernel on a view #3
        out[at_ + j_] = in1[at2_ + j_ * step2] + k1;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu slices: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
//= lines 5 to 11 of gpu concat: float #1
      *(global float4 *)(out + (at_ + from_)) = (*(global const float4 *)(in1 + (at2_ + from_))) + k1;
//= lines 13 to 16 of gpu concat: float #1
        out[at_ + j_] = in1[at2_ + j_] + k1;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu slices: float #2
//= lines 1 to 11 of gpu slices: float #1
      vstore4(vload4(0, in1 + (at2_ + from_)) + k1, 0, out + (at_ + from_));
//= lines 13 to 22 of gpu slices: float #1
//== gpu broadcast: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, const global float *restrict in3, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int offset4, int count1, int stride1_1, int stride2_1, int stride3_1, int stride4_1, int count2, int stride1_2, int stride2_2, int stride3_2, int stride4_2) {
//= lines 5 to 8 of gpu concat: float #1
//= lines 18 to 23 of cpu broadcast: float #1
    if (from_ + 4 <= n) {
      const float4 t2 = (*(global const float4 *)(in1 + (at2_ + from_))) * (*(global const float4 *)(in2 + (at3_ + from_)));
      *(global float4 *)(out + (at_ + from_)) = t2 + ((float4)(in3[at4_]));
//= lines 15 to 18 of gpu a user's kernel on a view #3
        out[at_ + j_] = in1[at2_ + j_] * in2[at3_ + j_] + in3[at4_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu broadcast of a costly step: float #1
//= lines 1 to 8 of gpu pair: float #2
      *(global float4 *)(out + (from_)) = exp(*(global const float4 *)(in1 + (from_)));
//= lines 13 to 16 of gpu concat: float #1
        out[j_] = exp(in1[j_]);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu broadcast of a costly step: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 5 to 10 of gpu concat: float #1
    const int at3_ = offset3 + row_ * stride3_1;
    if (from_ + 4 <= n) {
      const float4 t1 = (*(global const float4 *)(in1 + (at2_ + from_))) + (*(global const float4 *)(in2 + (at3_ + from_)));
      *(global float4 *)(out + (at_ + from_)) = t1;
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[at_ + j_] = in1[at2_ + j_] + in2[at3_ + j_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu tiled: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(512, 1, 1)))
void tiles(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int m, int n, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int down1, int across1, int down2, int across2, int down3, int across3) {
  local float tile_[4160];
  const int unit_ = (int)get_group_id(0);
  const uint item_ = (uint)get_local_id(0);
  const int column_ = (int)(item_ % 64u);
  const int line_ = (int)(item_ / 64u);
  const int wide_ = (n + 63) / 64;
  const int high_ = (m + 63) / 64;
  const int band_ = unit_ / wide_;
  const int left_ = unit_ % wide_ * 64;
  const int top_ = band_ % high_ * 64;
//= lines 15 to 18 of cpu tiled: float #1
  const int t1 = line_ * 65 + column_;
  #pragma unroll
  for (int step_ = 0; step_ <= 63; step_ += 8) {
    for (int part_ = 0; part_ <= 63; part_ += 64) {
      const int i_ = top_ + (column_ + part_);
      const int j_ = left_ + (line_ + step_);
      if (j_ < n && i_ < m) tile_[t1 + (step_ * 65 + part_)] = in1[at2_ + i_ * down2 + j_ * across2];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int t2 = column_ * 65 + line_;
  #pragma unroll
  for (int step2_ = 0; step2_ <= 63; step2_ += 8) {
    for (int part2_ = 0; part2_ <= 63; part2_ += 64) {
      const int i2_ = top_ + (line_ + step2_);
      const int j2_ = left_ + (column_ + part2_);
      if (j2_ < n && i2_ < m) out[at_ + i2_ * down1 + j2_ * across1] = tile_[t2 + (part2_ * 65 + step2_)] + in2[at3_ + i2_ * down3 + j2_ * across3];
//= lines 29 to 32 of cpu concat: float #1
//== gpu range: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) long4 mul_long4(long4 a, long4 b) {
  return convert_long4(convert_ulong4(a) * convert_ulong4(b));
//= lines 9 to 12 of cpu sum: short #1
//= lines 9 to 15 of gpu packed: long #1
void rows(long k1, long k2, global float *restrict out, int units, int n) {
  const int first_ = (int)get_group_id(0) * 2048 + (int)get_local_id(0);
  const int whole_ = n / 4;
  const int last_ = min(first_ + 2048, whole_) - 1;
  for (int unit_ = first_; unit_ <= last_; unit_ += 256) {
    const int i_ = unit_ * 4;
    const long4 t1 = add_long4(mul_long4(convert_long4(i_ + (int4)(0, 1, 2, 3)), (long4)(k1)), (long4)(k2));
    *(global float4 *)(out + (i_)) = convert_float4(t1);
  }
  if ((int)get_global_id(0) + 1 == (int)get_global_size(0)) {
    const int t2 = n - 1;
    #pragma unroll 1
    for (int j_ = whole_ * 4; j_ <= t2; j_++) {
//= lines 30 to 34 of cpu range: float #1
//== gpu range: float #2
//= lines 1 to 12 of gpu broadcast of a costly step: float #2
      vstore4(vload4(0, in1 + (at2_ + from_)) + ((float4)(in2[at3_])), 0, out + (at_ + from_));
//= lines 13 to 16 of gpu concat: float #1
        out[at_ + j_] = in1[at2_ + j_] + in2[at3_];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu positions: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(long k1, float k2, double k3, double k4, global float *restrict out, int units, int n) {
//= lines 17 to 21 of gpu range: float #1
    const long4 t1 = convert_long4(i_ + (int4)(0, 1, 2, 3));
    const float4 t2 = convert_int4(t1 == k1) ? (float4)(k2) : convert_float4(convert_double4(t1) * k3 + k4);
    *(global float4 *)(out + (i_)) = t2;
  }
  if ((int)get_global_id(0) + 1 == (int)get_global_size(0)) {
    const int t3 = n - 1;
    #pragma unroll 1
    for (int j_ = whole_ * 4; j_ <= t3; j_++) {
      const long t4 = (long)j_;
      out[j_] = t4 == k1 ? k2 : (float)((double)t4 * k3 + k4);
//= lines 29 to 32 of cpu concat: float #1
//== gpu positions: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(long k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int step2) {
//= lines 5 to 11 of gpu concat: float #1
      const int4 t1 = convert_int4(convert_long4(at2_ + from_ * step2 + step2 * (int4)(0, 1, 2, 3)) == k1);
      *(global float4 *)(out + (at_ + from_)) = convert_float4(-t1);
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[at_ + j_] = (float)((long)(at2_ + j_ * step2) == k1);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu 64-bit loops: uchar #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) uchar8 add_uchar8(uchar8 a, uchar8 b) {
  return convert_uchar8(convert_uint8(a) + convert_uint8(b));
//= lines 13 to 16 of cpu 64-bit loops: uchar #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global uchar *restrict in1, uchar k1, global uchar *restrict out, long units, long n, long spans, long batch, long offset1, long offset2) {
  const long unit_ = (long)get_global_id(0);
  if (unit_ < units) {
    const long from_ = unit_ * 8;
    if (from_ + 8 <= n) {
      *(global uchar8 *)(out + (offset1 + from_)) = add_uchar8(*(global const uchar8 *)(in1 + (offset2 + from_)), (uchar8)(k1));
    } else {
      const long t1 = n - 1;
      #pragma unroll 1
      for (long j_ = from_; j_ <= t1; j_++) {
        out[offset1 + j_] = add_uchar(in1[offset2 + j_], k1);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu 64-bit loops: uchar #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(512, 1, 1)))
void tiles(const global uchar *restrict in1, global uchar *restrict out, long units, long m, long n, long offset1, long offset2, long down1, long across1, long down2, long across2) {
  local uchar tile_[4160];
  const long unit_ = (long)get_group_id(0);
  const uint item_ = (uint)get_local_id(0);
  const int column_ = (int)(item_ % 64u);
  const int line_ = (int)(item_ / 64u);
  const long wide_ = (n + 63) / 64;
  const long high_ = (m + 63) / 64;
  const long band_ = unit_ / wide_;
  const long left_ = unit_ % wide_ * 64;
  const long top_ = band_ % high_ * 64;
//= lines 19 to 22 of gpu tiled: float #1
      const long i_ = top_ + (long)(column_ + part_);
      const long j_ = left_ + (long)(line_ + step_);
      if (j_ < n && i_ < m) tile_[t1 + (step_ * 65 + part_)] = in1[offset2 + i_ * down2 + j_ * across2];
//= lines 26 to 32 of gpu tiled: float #1
      const long i2_ = top_ + (long)(line_ + step2_);
      const long j2_ = left_ + (long)(column_ + part2_);
      if (j2_ < n && i2_ < m) out[offset1 + i2_ * down1 + j2_ * across1] = tile_[t2 + (part2_ * 65 + step2_)];
//= lines 29 to 32 of cpu concat: float #1
//== gpu exact comparison: long #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
float2 compare_long2_float2(long2 a, float2 b) {
  return convert_float2(convert_int2(a / (long)0x1000000 / (long)0x1000000)) * (float2)0x1p48f - b + convert_float2(convert_int2(a / (long)0x1000000 % (long)0x1000000)) * (float2)0x1p24f + convert_float2(convert_int2(a % (long)0x1000000));
//= lines 5 to 8 of cpu exact comparison: long #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global long *restrict in1, const global float *restrict in2, float k1, global uchar *restrict out, int units, int n) {
//= lines 17 to 20 of gpu packed: long #1
      const long2 t1 = *(global const long2 *)(in1 + (from_));
      const float2 t2 = *(global const float2 *)(in2 + (from_));
      *(global uchar2 *)(out + (from_)) = convert_uchar2(compare_long2_float2(t1, t2) < k1) & (uchar)1;
//= lines 15 to 18 of gpu a user's kernel on a view #3
        const long t4 = in1[j_];
        const float t5 = in2[j_];
        out[j_] = compare_long_float(t4, t5) < k1;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu sum: short #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 10 to 19 of cpu sum: short #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void fold(const global short *restrict in1, global long *restrict out, long neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
  local long shared_[256];
//= lines 7 to 10 of gpu a step that is used again and again: float #1
  long total_ = neutral;
//= lines 12 to 17 of gpu a step that is used again and again: float #1
    long4 totals_ = (long4)(neutral);
//= lines 19 to 22 of gpu a step that is used again and again: float #1
      totals_ = add_long4(totals_, convert_long4(*(global const short4 *)(in1 + (at2_ + i_))));
    }
    const long2 t5 = add_long2(totals_.lo, totals_.hi);
    total_ = add_long(t5.lo, t5.hi);
//= lines 27 to 30 of gpu a step that is used again and again: float #1
        total_ = add_long(total_, (long)in1[at2_ + i2_]);
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      total_ = add_long(total_, shared_[item_ + half_way_]);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu sum: short #2
//= lines 1 to 13 of gpu sum: short #1
void fold(const global long *restrict in1, global long *restrict out, long neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 15 to 31 of gpu sum: short #1
      totals_ = add_long4(totals_, *(global const long4 *)(in1 + (at2_ + i_)));
//= lines 33 to 39 of gpu sum: short #1
        total_ = add_long(total_, in1[at2_ + i2_]);
//= lines 41 to 57 of gpu sum: short #1
//== gpu sum along: float #1
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int count2, int stride1_2, int stride2_2, int n, int chunk) {
//= lines 6 to 14 of gpu a step that is used again and again: float #1
    const int x_ = unit_ % count2;
    const int t3 = unit_ / count2;
    const int at_ = offset1 + t3 * stride1_1 + x_ * stride1_2;
    const int at2_ = offset2 + t3 * stride2_1 + x_ * stride2_2;
    const int length_ = min(chunk, n - x_ * chunk);
    float4 totals_ = (float4)(neutral);
    const int t4 = length_ - 4;
    const int t5 = batch * 4;
    #pragma unroll 4
    for (int i_ = part_ * 4; i_ <= t4; i_ += t5) {
      totals_ = totals_ + (*(global const float4 *)(in1 + (at2_ + i_)));
    }
    const float2 t6 = (totals_.lo) + (totals_.hi);
    total_ = (t6.lo) + (t6.hi);
    if (((length_ / 4) & t1) == part_) {
      const int t7 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -4; i2_ <= t7; i2_++) {
//= lines 31 to 48 of gpu a step that is used again and again: float #3
//== gpu sum along: float #2
//= lines 1 to 24 of gpu sum along: float #1
      totals_ = totals_ + vload4(0, in1 + (at2_ + i_));
//= lines 26 to 50 of gpu sum along: float #1
//== gpu sum across: float #1
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int m, int spans, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk, int along2) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int row_ = unit_ / spans;
    const int first_ = (unit_ - row_ * spans) * 4;
    const int at_ = offset1 + row_ * stride1_1;
    const int at2_ = offset2 + row_ * stride2_1;
    const int length_ = min(chunk, n - row_ * chunk);
    if (first_ + 4 <= m) {
      float4 total_ = (float4)(neutral);
      const int t1 = length_ - 1;
      #pragma unroll 4
      for (int i_ = 0; i_ <= t1; i_++) {
        total_ = total_ + (*(global const float4 *)(in1 + (at2_ + i_ * along2 + first_)));
      }
      *(global float4 *)(out + (at_ + first_)) = total_;
    } else {
      const int t2 = m - 1;
      #pragma unroll 1
      for (int j_ = first_; j_ <= t2; j_++) {
        float total2_ = neutral;
        const int t3 = length_ - 1;
        for (int i2_ = 0; i2_ <= t3; i2_++) {
//= lines 37 to 44 of cpu sum across: float #1
//== gpu max of a strided expression: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 13 to 22 of cpu max of a strided expression: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void fold(const global float *restrict in1, const global float *restrict in2, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int count3, int stride1_3, int stride2_3, int stride3_3, int n, int chunk, int along2) {
//= lines 6 to 14 of gpu a step that is used again and again: float #1
    const int x_ = unit_ % count3;
    const int t3 = unit_ / count3;
    const int x2_ = t3 % count2;
    const int t4 = t3 / count2;
    const int at_ = offset1 + t4 * stride1_1 + x2_ * stride1_2 + x_ * stride1_3;
    const int at2_ = offset2 + t4 * stride2_1 + x2_ * stride2_2 + x_ * stride2_3;
    const int at3_ = offset3 + t4 * stride3_1 + x2_ * stride3_2 + x_ * stride3_3;
    const int length_ = min(chunk, n - x_ * chunk);
    float4 totals_ = (float4)(neutral);
    const int t5 = length_ - 4;
    const int t6 = batch * 4;
    #pragma unroll 4
    for (int i_ = part_ * 4; i_ <= t5; i_ += t6) {
      const int t7 = at2_ + i_ * along2;
      const float4 t8 = (float4)(in1[t7], in1[t7 + 1 * along2], in1[t7 + 2 * along2], in1[t7 + 3 * along2]);
      totals_ = maximum_float4(totals_, t8 * (*(global const float4 *)(in2 + (at3_ + i_))));
    }
    const float2 t9 = maximum_float2(totals_.lo, totals_.hi);
    total_ = maximum_float(t9.lo, t9.hi);
    if (((length_ / 4) & t1) == part_) {
      const int t10 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -4; i2_ <= t10; i2_++) {
        total_ = maximum_float(total_, in1[at2_ + i2_ * along2] * in2[at3_ + i2_]);
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      total_ = maximum_float(total_, shared_[item_ + half_way_]);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu argmin: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 13 to 22 of cpu argmin: float #1
//= lines 4 to 24 of gpu sum along: float #1
      totals_ = minimum_float4(totals_, *(global const float4 *)(in1 + (at2_ + i_)));
    }
    const float2 t6 = minimum_float2(totals_.lo, totals_.hi);
    total_ = minimum_float(t6.lo, t6.hi);
//= lines 29 to 32 of gpu sum along: float #1
        total_ = minimum_float(total_, in1[at2_ + i2_]);
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      total_ = minimum_float(total_, shared_[item_ + half_way_]);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu argmin: float #2
//= lines 1 to 5 of gpu sum: short #1
//= lines 9 to 13 of gpu sum: short #1
void fold(const global float *restrict in1, const global float *restrict in2, long k1, long k2, global long *restrict out, long neutral, int units, int batch, int offset1, int offset2, int offset3, int offset4, int count1, int stride1_1, int stride2_1, int stride3_1, int stride4_1, int count2, int stride1_2, int stride2_2, int stride3_2, int stride4_2, int n, int chunk) {
//= lines 15 to 23 of gpu sum: short #1
//= lines 15 to 18 of gpu sum along: float #1
    const int at3_ = offset3 + t3 * stride3_1 + x_ * stride3_2;
    const int at4_ = offset4 + t3 * stride4_1 + x_ * stride4_2;
    const int length_ = min(chunk, n - x_ * chunk);
    long4 totals_ = (long4)(neutral);
//= lines 21 to 24 of gpu sum along: float #1
      const float4 t6 = *(global const float4 *)(in1 + (at2_ + i_));
      const long4 t7 = convert_long4((t6 == ((float4)(in2[at3_]))) | isnan(t6)) ? add_long4(convert_long4(at4_ + i_ + (int4)(0, 1, 2, 3)), (long4)(k1)) : (long4)(k2);
      totals_ = min(totals_, t7);
    }
    const long2 t8 = min(totals_.lo, totals_.hi);
    total_ = min(t8.lo, t8.hi);
    if (((length_ / 4) & t1) == part_) {
      const int t9 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -4; i2_ <= t9; i2_++) {
        const float t10 = in1[at2_ + i2_];
        const long t11 = min(total_, t10 == in2[at3_] || isnan(t10) ? add_long((long)(at4_ + i2_), k1) : k2);
        total_ = t11;
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      total_ = min(total_, shared_[item_ + half_way_]);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu dot: float #1
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float *restrict in1, const global float *restrict in2, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int n, int chunk) {
//= lines 6 to 16 of gpu a step that is used again and again: float #1
    const int at3_ = offset3 + unit_ * stride3_1;
//= lines 17 to 22 of gpu a step that is used again and again: float #1
      const float4 t5 = (*(global const float4 *)(in1 + (at2_ + i_))) * (*(global const float4 *)(in2 + (at3_ + i_)));
      totals_ = totals_ + t5;
//= lines 26 to 32 of gpu sum along: float #1
        total_ = total_ + in1[at2_ + i2_] * in2[at3_ + i2_];
//= lines 32 to 48 of gpu a step that is used again and again: float #1
//== gpu 64-bit sum: float #1
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, long units, long batch, long offset1, long offset2, long count1, long stride1_1, long stride2_1, long n, long chunk) {
  local float shared_[256];
  const long item_ = (long)get_local_id(0);
  const long t1 = batch - 1;
  const long part_ = item_ & t1;
  const long unit_ = (long)get_group_id(0) * (256 / batch) + item_ / batch;
  float total_ = neutral;
  const bool t2 = unit_ < units;
  long destination_ = 0;
  if (t2) {
    const long at_ = offset1 + unit_ * stride1_1;
    const long at2_ = offset2 + unit_ * stride2_1;
    const long length_ = min(chunk, n - unit_ * chunk);
    float4 totals_ = (float4)(neutral);
    const long t3 = length_ - 4;
    const long t4 = batch * 4;
    #pragma unroll 4
    for (long i_ = part_ * 4; i_ <= t3; i_ += t4) {
//= lines 23 to 27 of gpu a step that is used again and again: float #3
      const long t6 = length_ - 1;
      #pragma unroll 1
      for (long i2_ = length_ & -4; i2_ <= t6; i2_++) {
//= lines 31 to 36 of gpu a step that is used again and again: float #3
  long half_way_ = batch / 2;
//= lines 38 to 48 of gpu a step that is used again and again: float #1
//== gpu mean: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 7 to 12 of cpu mean: float #1
static __attribute__((always_inline)) float join_of_float(float a, float b) {
  return a * (float)0.5f + b * (float)0.5f;
}

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void fold(const global float *restrict in1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 6 to 17 of gpu a step that is used again and again: float #1
//= lines 25 to 28 of cpu mean: float #1
      float4 totals_ = (float4)(neutral);
      const int t3 = length_ - 4;
      const int t4 = batch * 4;
      #pragma unroll 4
      for (int i_ = part_ * 4; i_ <= t3; i_ += t4) {
        totals_ = totals_ + (*(global const float4 *)(in1 + (at2_ + i_))) * scale_;
      }
      const float2 t5 = (totals_.lo) + (totals_.hi);
      total_ = (t5.lo) + (t5.hi);
      if (((length_ / 4) & t1) == part_) {
        const int t6 = length_ - 1;
        #pragma unroll 1
        for (int i2_ = length_ & -4; i2_ <= t6; i2_++) {
          total_ = total_ + in1[at2_ + i2_] * scale_;
        }
//= lines 50 to 61 of cpu mean: float #1
//= lines 34 to 40 of gpu a step that is used again and again: float #1
      total_ = join_of_float(total_, shared_[item_ + half_way_]);
//= lines 42 to 45 of gpu a step that is used again and again: float #1
  if (t2 && part_ == 0) {
    if (0 < finish) total_ = total_ / divisor;
    out[destination_] = total_;
  }
}

//== gpu mean of large values: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float4 offset_of_float4(float4 a, float4 b) {
  return a * (float4)0.5f - (fabs(b) > (float4)0x1p64f ? b * (float4)0.5f : (float4)0);
//= lines 9 to 18 of cpu mean of large values: float #2
//= lines 9 to 13 of gpu mean: float #1
void fold(const global float *restrict in1, float k1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 15 to 35 of gpu mean: float #1
        const float4 t5 = offset_of_float4(*(global const float4 *)(in1 + (at2_ + i_)), (float4)(k1)) * scale_;
        totals_ = totals_ + t5;
      }
      const float2 t6 = (totals_.lo) + (totals_.hi);
      total_ = (t6.lo) + (t6.hi);
      if (((length_ / 4) & t1) == part_) {
        const int t7 = length_ - 1;
        #pragma unroll 1
        for (int i2_ = length_ & -4; i2_ <= t7; i2_++) {
          total_ = total_ + offset_of_float(in1[at2_ + i2_], k1) * scale_;
//= lines 45 to 75 of gpu mean: float #1
//== gpu mean of large values: float #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, float k1, float k2, global float *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      *(global float4 *)(out + (from_)) = fma(*(global const float4 *)(in1 + (from_)), (float4)(k1), (float4)(k2));
//= lines 13 to 16 of gpu concat: float #1
        out[j_] = fma(in1[j_], k1, k2);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu var: float #1
//= lines 1 to 19 of gpu mean of large values: float #2
void fold(const global float *restrict in1, const global float *restrict in2, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int n, int chunk) {
//= lines 6 to 18 of gpu dot: float #1
//= lines 27 to 35 of gpu mean: float #1
        const float4 t5 = offset_of_float4(*(global const float4 *)(in1 + (at2_ + i_)), (float4)(in2[at3_]));
        totals_ = totals_ + t5 * scale_;
//= lines 44 to 50 of gpu mean of large values: float #2
          total_ = total_ + offset_of_float(in1[at2_ + i2_], in2[at3_]) * scale_;
//= lines 45 to 75 of gpu mean: float #1
//== gpu var: float #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float4 centre_of_float4(float4 a, float4 b) {
  return a + (fabs(b) > (float4)0x1p64f ? b * (float4)0.5f : (float4)0);
//= lines 13 to 16 of cpu var: float #3
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const float4 t1 = centre_of_float4(*(global const float4 *)(in1 + (offset2 + from_)), *(global const float4 *)(in2 + (offset3 + from_)));
      *(global float4 *)(out + (offset1 + from_)) = t1;
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[offset1 + j_] = centre_of_float(in1[offset2 + j_], in2[offset3 + j_]);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu var: float #4
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float4 deviation_of_float4(float4 a, float4 b) {
  return a * (float4)0.5f - b;
}
static __attribute__((always_inline)) float4 term_of_float4(float4 a, float4 b) {
//= lines 11 to 24 of cpu var: float #4
static __attribute__((always_inline)) float join_of_float(float a, float b) {
  return (a >= 0 && b >= 0) || isnan(a + b) ? a + b : -hypot(a < 0 ? a : sqrt(a), b < 0 ? b : sqrt(b));
//= lines 24 to 31 of cpu var: float #4
//= lines 19 to 42 of gpu var: float #1
        const float4 t5 = deviation_of_float4(*(global const float4 *)(in1 + (at2_ + i_)), (float4)(in2[at3_]));
        totals_ = totals_ + term_of_float4(t5, (float4)(scale_));
//= lines 44 to 50 of gpu mean of large values: float #2
          total_ = total_ + term_of_float(deviation_of_float(in1[at2_ + i2_], in2[at3_]), scale_);
//= lines 45 to 70 of gpu mean: float #1
    if (0 < finish) total_ = finish_of_float(total_, divide_of_float(total_, divisor), (float)finish);
//= lines 72 to 75 of gpu mean: float #1
//== gpu var: float #5
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float4 term_of_float4(float4 a, float4 b) {
  return a < (float4)0 ? (a * b) * (a * b) : a * b * b;
//= lines 9 to 18 of cpu var: float #5
//= lines 21 to 31 of gpu var: float #4
//= lines 14 to 35 of gpu mean: float #1
        const float4 t5 = totals_ + term_of_float4(*(global const float4 *)(in1 + (at2_ + i_)), (float4)(scale_));
        totals_ = t5;
//= lines 44 to 50 of gpu mean of large values: float #2
          total_ = total_ + term_of_float(in1[at2_ + i2_], scale_);
//= lines 65 to 95 of gpu var: float #4
//== gpu std of an expression: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step2) {
//= lines 5 to 9 of gpu a user's kernel on a view #2
      const float4 t2 = ((float4)(in1[t1], in1[t1 + 1 * step2], in1[t1 + 2 * step2], in1[t1 + 3 * step2])) + k1;
      *(global float4 *)(out + (offset1 + from_)) = t2;
//= lines 15 to 18 of gpu a user's kernel on a view #3
        out[offset1 + j_] = in1[offset2 + j_ * step2] + k1;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu std of an expression: float #2
//= lines 1 to 19 of gpu mean of large values: float #2
void fold(const global float *restrict in1, const global float *restrict in2, float k1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int n, int chunk) {
//= lines 6 to 18 of gpu sum along: float #1
    const int at3_ = offset3 + t3 * stride3_1 + x_ * stride3_2;
    const int length_ = min(chunk, n - x_ * chunk);
//= lines 27 to 31 of gpu mean: float #1
      const int t4 = length_ - 4;
      const int t5 = batch * 4;
      #pragma unroll 4
      for (int i_ = part_ * 4; i_ <= t4; i_ += t5) {
        const float4 t6 = offset_of_float4((*(global const float4 *)(in1 + (at2_ + i_))) + k1, (float4)(in2[at3_]));
        totals_ = totals_ + t6 * scale_;
      }
      const float2 t7 = (totals_.lo) + (totals_.hi);
      total_ = (t7.lo) + (t7.hi);
      if (((length_ / 4) & t1) == part_) {
        const int t8 = length_ - 1;
        #pragma unroll 1
        for (int i2_ = length_ & -4; i2_ <= t8; i2_++) {
          total_ = total_ + offset_of_float(in1[at2_ + i2_] + k1, in2[at3_]) * scale_;
//= lines 45 to 75 of gpu mean: float #1
//== gpu std of an expression: float #3
//= lines 1 to 5 of gpu var: float #3
//= lines 3 to 8 of gpu var: float #4
//= lines 16 to 30 of cpu std of an expression: float #3
//= lines 21 to 31 of gpu var: float #4
void fold(const global float *restrict in1, const global float *restrict in2, const global float *restrict in3, float k1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int offset1, int offset2, int offset3, int offset4, int count1, int stride1_1, int stride2_1, int stride3_1, int stride4_1, int count2, int stride1_2, int stride2_2, int stride3_2, int stride4_2, int n, int chunk) {
//= lines 21 to 34 of gpu std of an expression: float #2
    const int at4_ = offset4 + t3 * stride4_1 + x_ * stride4_2;
//= lines 35 to 44 of gpu std of an expression: float #2
        const float4 t6 = deviation_of_float4((*(global const float4 *)(in1 + (at2_ + i_))) + k1, centre_of_float4((float4)(in2[at3_]), (float4)(in3[at4_])));
        totals_ = totals_ + term_of_float4(t6, (float4)(scale_));
//= lines 47 to 53 of gpu std of an expression: float #2
          const float t9 = term_of_float(deviation_of_float(in1[at2_ + i2_] + k1, centre_of_float(in2[at3_], in3[at4_])), scale_);
          total_ = total_ + t9;
//= lines 65 to 95 of gpu var: float #4
//== gpu norm across: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float4 term_of_float4(float4 a, float4 b) {
  return (a * b) * (a * b);
}
static __attribute__((always_inline)) float4 weigh_of_float4(float4 a, float4 b, float4 c) {
  return b == (float4)1 ? a * c : -sqrt(a * c) / b;
}
static __attribute__((always_inline)) float4 rescale_of_float4(float4 a, float4 b) {
  return a > (float4)0x1p100f ? (float4)0x1p-92f : a < (float4)0x1p-80f ? (float4)0x1p92f : (float4)1;
}
static __attribute__((always_inline)) float4 divide_of_float4(float4 a, float4 b) {
  return fabs(a) / (a < (float4)0 ? sqrt(b) : b);
}
static __attribute__((always_inline)) float4 finish_of_float4(float4 a, float4 b, float4 c) {
  return c == (float4)2 ? (a < (float4)0 ? b : sqrt(b)) : a < (float4)0 ? b * b : b;
//= lines 15 to 31 of cpu var: float #4
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void fold(const global float *restrict in1, global float *restrict out, float neutral, float weight, float divisor, int finish, int units, int batch, int m, int spans, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk, int along2) {
//= lines 6 to 14 of gpu sum across: float #1
      bool is_scaled_ = false;
      float4 scale_ = (float4)(1.0f);
      while (true) {
        total_ = (float4)(0.0f);
        const int t1 = length_ - 1;
        #pragma unroll 4
        for (int i_ = 0; i_ <= t1; i_++) {
          const float4 t2 = term_of_float4(*(global const float4 *)(in1 + (at2_ + i_ * along2 + first_)), scale_);
          total_ = total_ + t2;
        }
        if (is_scaled_) {
          total_ = weigh_of_float4(total_, scale_, (float4)(weight));
          break;
        }
        scale_ = rescale_of_float4(total_, (float4)(weight));
        const int4 t3 = convert_int4(-(scale_ != 1.0f));
        const int2 t4 = (t3.lo) | (t3.hi);
        if (((t4.lo) | (t4.hi)) == 0) {
//= lines 74 to 79 of cpu norm across: float #1
        const float4 t5 = finish_of_float4(total_, divide_of_float4(total_, (float4)(divisor)), (float4)((float)finish));
        total_ = t5;
      }
      *(global float4 *)(out + (at_ + first_)) = total_;
    } else {
      const int t6 = m - 1;
      #pragma unroll 1
      for (int j_ = first_; j_ <= t6; j_++) {
//= lines 88 to 92 of cpu norm across: float #1
          const int t7 = length_ - 1;
          for (int i2_ = 0; i2_ <= t7; i2_++) {
//= lines 95 to 114 of cpu norm across: float #1
//== gpu norm across: float #2
//= lines 1 to 5 of gpu var: float #5
//= lines 6 to 18 of gpu norm across: float #1
//= lines 11 to 25 of cpu var: float #5
//= lines 34 to 103 of gpu norm across: float #1
//== gpu cumsum: float #1
//= lines 1 to 4 of cpu segmented cumsum: float #2
float4 luacl_join4(const float4 a, const float4 b) { return a + b; }
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_totals(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  local float tile[256 * 16 + 256 * 16 / 32], sums[2][256];
  const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * 16;
  const int unit = get_global_id(0) >> (31 - clz((int)batch));
  const int row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
  const int length = unit < units ? min(chunk, n - piece * chunk) : 0;
  if (length == chunk) {
    #pragma unroll
    for (int k = 0; k < 16; k += 4) {
      const int i = k * batch + part * 4, slot = base + i + ((base + i) >> 5);
      const float4 t1 = *(global const float4 *)(in1 + (offset2 + start + i));
      const float4 next = t1;
      tile[slot + 0] = next.s0;
      tile[slot + 1] = next.s1;
      tile[slot + 2] = next.s2;
      tile[slot + 3] = next.s3;
    }
  } else {
    #pragma unroll 2
    for (int i = part; i < chunk; i += batch) {
      float value = neutral;
      if (i < length) {
        const float t2 = in1[offset2 + start + i];
        const float next = t2;
        value = next;
      }
      tile[base + i + ((base + i) >> 5)] = value;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int mine = item * 16 + ((item * 16) >> 5);
  float own[16 + 1];
  own[0] = neutral;
  #pragma unroll
  for (int k = 0; k < 16; k++) own[k + 1] = luacl_join1(own[k], tile[mine + k]);
  float total = own[16];
  int side = 0;
  sums[0][item] = total;
  for (int reach = 1; reach < batch; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (part >= reach) total = luacl_join1(sums[side][item - reach], total);
    side ^= 1;
    sums[side][item] = total;
  }
  if (part == batch - 1 && unit < units) out[unit] = total;
}

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_scan(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  local float tile[256 * 16 + 256 * 16 / 32], sums[2][256];
  const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * 16;
  const int unit = get_global_id(0) >> (31 - clz((int)batch));
  const int row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
  const int length = unit < units ? min(chunk, n - piece * chunk) : 0;
  const float carry = piece > 0 && length > 0 ? carries[unit - 1] : neutral;
  if (length == chunk) {
    #pragma unroll
    for (int k = 0; k < 16; k += 4) {
      const int i = k * batch + part * 4, slot = base + i + ((base + i) >> 5);
      const float4 t3 = *(global const float4 *)(in1 + (offset2 + start + i));
      const float4 next = t3;
      tile[slot + 0] = next.s0;
      tile[slot + 1] = next.s1;
      tile[slot + 2] = next.s2;
      tile[slot + 3] = next.s3;
    }
  } else {
    #pragma unroll 2
    for (int i = part; i < chunk; i += batch) {
      float value = neutral;
      if (i < length) {
        const float t4 = in1[offset2 + start + i];
        const float next = t4;
        value = next;
      }
      tile[base + i + ((base + i) >> 5)] = value;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int mine = item * 16 + ((item * 16) >> 5);
  float own[16 + 1];
  own[0] = neutral;
  #pragma unroll
  for (int k = 0; k < 16; k++) own[k + 1] = luacl_join1(own[k], tile[mine + k]);
  float total = own[16];
  int side = 0;
  sums[0][item] = total;
  for (int reach = 1; reach < batch; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (part >= reach) total = luacl_join1(sums[side][item - reach], total);
    side ^= 1;
    sums[side][item] = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const float before = part > 0 ? luacl_join1(carry, sums[side][item - 1]) : carry;
  #pragma unroll
  for (int k = 0; k < 16; k++) tile[mine + k] = luacl_join1(before, own[k + 1]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (length == chunk) {
    #pragma unroll
    for (int k = 0; k < 16; k += 4) {
      const int i = k * batch + part * 4, slot = base + i + ((base + i) >> 5);
      const float4 results = (float4)(tile[slot + 0], tile[slot + 1], tile[slot + 2], tile[slot + 3]);
      *(global float4 *)(out + (start + i)) = results;
    }
  } else {
    for (int i = part; i < length; i += batch) out[start + i] = tile[base + i + ((base + i) >> 5)];
  }
}

//== gpu cumsum: float #2
//= lines 1 to 4 of cpu segmented cumsum: float #2
//= lines 6 to 14 of gpu cumsum: float #1
    for (int k = 0; k < 16; k += 1) {
      const int i = k * batch + part * 1, slot = base + i + ((base + i) >> 5);
      const float t1 = in1[offset2 + start + i];
      const float next = t1;
      tile[slot + 0] = next;
//= lines 23 to 63 of gpu cumsum: float #1
    for (int k = 0; k < 16; k += 1) {
      const int i = k * batch + part * 1, slot = base + i + ((base + i) >> 5);
      const float t3 = in1[offset2 + start + i];
      const float next = t3;
      tile[slot + 0] = next;
//= lines 72 to 106 of gpu cumsum: float #1
    for (int k = 0; k < 16; k += 1) {
      const int i = k * batch + part * 1, slot = base + i + ((base + i) >> 5);
      const float results = (float)(tile[slot + 0]);
      out[start + i] = results;
//= lines 111 to 116 of gpu cumsum: float #1
//== gpu cumprod across: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF

float luacl_join1(const float a, const float b) { return a * b; }
float4 luacl_join4(const float4 a, const float4 b) { return a * b; }
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_totals(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int unit = get_global_id(0);
  if (unit < units) {
    const int line = unit / spans, row = line / chunks, piece = line - row * chunks;
    const int start = (row * n + piece * chunk) * m, length = min(chunk, n - piece * chunk);
    int j = (unit - line * spans) * 4;
    if (j + 4 <= m) {
      float4 total = (float4)neutral;
      #pragma unroll 4
      for (int i = 0; i < length; i++) {
        const float4 t1 = *(global const float4 *)(in1 + (offset2 + start + i * m + j));
        const float4 next = t1;
        total = luacl_join4(total, next);
      }
      *(global float4 *)(out + (line * m + j)) = total;
//= lines 26 to 41 of cpu cumprod across: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_scan(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int unit = get_global_id(0);
  if (unit < units) {
    const int line = unit / spans, row = line / chunks, piece = line - row * chunks;
    const int start = (row * n + piece * chunk) * m, length = min(chunk, n - piece * chunk);
    int j = (unit - line * spans) * 4;
    if (j + 4 <= m) {
      float4 carry = (float4)neutral;
      if (piece > 0) carry = *(global const float4 *)(carries + ((line - 1) * m + j));
      float4 total = (float4)neutral;
      #pragma unroll 4
      for (int i = 0; i < length; i++) {
        const float4 t3 = *(global const float4 *)(in1 + (offset2 + start + i * m + j));
        const float4 next = t3;
        total = luacl_join4(total, next);
        *(global float4 *)(out + (start + i * m + j)) = luacl_join4(carry, total);
//= lines 59 to 77 of cpu cumprod across: float #1
//== gpu cumsum of an unaligned expression: float #1
//= lines 1 to 5 of gpu cumsum: float #2
void luacl_totals(const global float *restrict in1, float k1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
//= lines 7 to 15 of gpu cumsum: float #2
      const float t1 = in1[offset2 + start + i] * k1;
//= lines 17 to 24 of gpu cumsum: float #2
        const float t2 = in1[offset2 + start + i] * k1;
//= lines 30 to 54 of gpu cumsum: float #1
void luacl_scan(const global float *restrict in1, float k1, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
//= lines 52 to 61 of gpu cumsum: float #2
      const float t3 = in1[offset2 + start + i] * k1;
//= lines 63 to 70 of gpu cumsum: float #2
        const float t4 = in1[offset2 + start + i] * k1;
//= lines 72 to 109 of gpu cumsum: float #2
//== gpu segmented cumsum: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global uchar *restrict in1, global uchar *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int row_ = unit_ / spans;
    const int from_ = (unit_ - row_ * spans) * 8;
    const int at_ = offset1 + row_ * stride1_1;
    const int at2_ = offset2 + row_ * stride2_1;
    if (from_ + 8 <= n) {
      const int8 t1 = convert_int8(min(*(global const uchar8 *)(in1 + (at2_ + from_)), (uchar8)1)) != 0;
      *(global uchar8 *)(out + (at_ + from_)) = convert_uchar8(t1) & (uchar)1;
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[at_ + j_] = min(in1[at2_ + j_], (uchar)1);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu segmented cumsum: float #2
//= lines 1 to 5 of gpu cumsum: float #2
void luacl_totals(const global float *restrict in1, global float *restrict out, global const uchar *starts, global uchar *started, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int unit = get_global_id(0);
  if (unit < units) {
//= lines 9 to 24 of cpu segmented cumsum: float #2
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_scan(const global float *restrict in1, global float *restrict out, global const uchar *starts, global uchar *started, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  const int unit = get_global_id(0);
  if (unit < units) {
//= lines 29 to 44 of cpu segmented cumsum: float #2
//== gpu 64-bit, streamed cumsum: float #1
//= lines 1 to 6 of gpu cumsum: float #1
void luacl_totals(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, long units, long batch, long n, long chunk, long chunks, long m, long spans, long offset2) {
  local float tile[256 * 16 + 256 * 16 / 32], sums[2][256];
  const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * 16;
  const long unit = get_global_id(0) >> (31 - clz((int)batch));
  const long row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
//= lines 12 to 54 of gpu cumsum: float #1
void luacl_scan(const global float *restrict in1, global float *restrict out, global const float *restrict carries, float neutral, long units, long batch, long n, long chunk, long chunks, long m, long spans, long offset2) {
  local float tile[256 * 16 + 256 * 16 / 32], sums[2][256];
  const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * 16;
  const long unit = get_global_id(0) >> (31 - clz((int)batch));
  const long row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
//= lines 60 to 116 of gpu cumsum: float #1
//== gpu cl.elementwise: float #1
//= lines 1 to 11 of cpu cl.elementwise: float #1
      if (get_global_id(0) < luacl_n) luacl_body(y, x, a, get_global_id(0), luacl_n);
    }

//== gpu cl.reduction: float #1
//= lines 1 to 17 of cpu cl.reduction: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void fold(global const float *luacl_arg_x, float luacl_arg_a, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
//= lines 6 to 17 of gpu a step that is used again and again: float #1
    float totals_ = neutral;
    const int t3 = length_ - 1;
    #pragma unroll 4
    for (int i_ = part_; i_ <= t3; i_ += batch) {
      const int t4 = at2_ + i_;
      const float t5 = luacl_map(luacl_arg_x, luacl_arg_a, t4, n);
      totals_ = luacl_combine(totals_, t5);
    }
    total_ = totals_;
    if ((length_ & t1) == part_) {
      const int t6 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -1; i2_ <= t6; i2_++) {
        const int t7 = at2_ + i2_;
        const float t8 = luacl_map(luacl_arg_x, luacl_arg_a, t7, n);
        total_ = luacl_combine(total_, t8);
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      const float t9 = shared_[item_ + half_way_];
      total_ = luacl_combine(total_, t9);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu cl.reduction: float #2
//= lines 1 to 10 of cpu cl.reduction: float #2
//= lines 4 to 17 of gpu a step that is used again and again: float #3
//= lines 32 to 35 of gpu cl.reduction: float #1
      const float t4 = in1[at2_ + i_];
      totals_ = luacl_combine(totals_, t4);
    }
    total_ = totals_;
    if ((length_ & t1) == part_) {
      const int t5 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -1; i2_ <= t5; i2_++) {
        const float t6 = in1[at2_ + i2_];
        total_ = luacl_combine(total_, t6);
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      const float t7 = shared_[item_ + half_way_];
      total_ = luacl_combine(total_, t7);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu cl.scan: float #1
//= lines 1 to 18 of cpu cl.scan: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_totals(global const float *luacl_arg_x, float luacl_arg_a, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans) {
//= lines 7 to 15 of gpu cumsum: float #2
      const float t1 = luacl_map(luacl_arg_x, luacl_arg_a, (start + i), n);
//= lines 17 to 24 of gpu cumsum: float #2
        const float t2 = luacl_map(luacl_arg_x, luacl_arg_a, (start + i), n);
//= lines 30 to 54 of gpu cumsum: float #1
void luacl_scan(global const float *luacl_arg_x, float luacl_arg_a, global float *restrict out, global const float *restrict carries, float neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans) {
//= lines 52 to 61 of gpu cumsum: float #2
      const float t3 = luacl_map(luacl_arg_x, luacl_arg_a, (start + i), n);
//= lines 63 to 70 of gpu cumsum: float #2
        const float t4 = luacl_map(luacl_arg_x, luacl_arg_a, (start + i), n);
//= lines 79 to 102 of gpu cumsum: float #1
  for (int k = 0; k < 16; k++) tile[mine + k] = luacl_join1(before, own[k + 0]);
//= lines 97 to 109 of gpu cumsum: float #2
//== gpu cl.scan: float #2
//= lines 1 to 11 of cpu cl.scan: float #2
//= lines 5 to 109 of gpu cumsum: float #2
//== gpu mask: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void count(global const uchar *restrict mask, long n, global long *restrict counts) {
  const long unit = get_group_id(0), first = unit * 4096;
  local int sums[2][256];
  const int item = get_local_id(0);
  const long mine = first + item * 16;
  uint bits = 0;
  if (mine + 16 <= n) {
    const uint4 words = *(global const uint4 *)(mask + mine);
    const uchar16 flags = as_uchar16(words);
    bits |= (flags.s0 != 0) << 0;
    bits |= (flags.s1 != 0) << 1;
    bits |= (flags.s2 != 0) << 2;
    bits |= (flags.s3 != 0) << 3;
    bits |= (flags.s4 != 0) << 4;
    bits |= (flags.s5 != 0) << 5;
    bits |= (flags.s6 != 0) << 6;
    bits |= (flags.s7 != 0) << 7;
    bits |= (flags.s8 != 0) << 8;
    bits |= (flags.s9 != 0) << 9;
    bits |= (flags.sa != 0) << 10;
    bits |= (flags.sb != 0) << 11;
    bits |= (flags.sc != 0) << 12;
    bits |= (flags.sd != 0) << 13;
    bits |= (flags.se != 0) << 14;
    bits |= (flags.sf != 0) << 15;
  } else {
    for (int k = 0; mine + k < n; k++) bits |= (mask[mine + k] != 0) << k;
  }
  int total = popcount(bits), side = 0;
  sums[0][item] = total;
  for (int reach = 1; reach < 256; reach *= 2) {
//= lines 69 to 73 of cpu radix select: float #1
  if (item == 256 - 1) counts[unit] = total;
}
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void pick(global const uchar *restrict mask, long n, global const long *restrict ends, global uint *restrict out, global const uint *restrict in, long offset) {
  const long unit = get_group_id(0), first = unit * 4096;
  const long start = unit > 0 ? ends[unit - 1] : 0, end = ends[unit];
  local ushort places[4096];
  local int sums[2][256];
  const int item = get_local_id(0);
  const long mine = first + item * 16;
  uint bits = 0;
  if (mine + 16 <= n) {
    const uint4 words = *(global const uint4 *)(mask + mine);
    const uchar16 flags = as_uchar16(words);
    bits |= (flags.s0 != 0) << 0;
    bits |= (flags.s1 != 0) << 1;
    bits |= (flags.s2 != 0) << 2;
    bits |= (flags.s3 != 0) << 3;
    bits |= (flags.s4 != 0) << 4;
    bits |= (flags.s5 != 0) << 5;
    bits |= (flags.s6 != 0) << 6;
    bits |= (flags.s7 != 0) << 7;
    bits |= (flags.s8 != 0) << 8;
    bits |= (flags.s9 != 0) << 9;
    bits |= (flags.sa != 0) << 10;
    bits |= (flags.sb != 0) << 11;
    bits |= (flags.sc != 0) << 12;
    bits |= (flags.sd != 0) << 13;
    bits |= (flags.se != 0) << 14;
    bits |= (flags.sf != 0) << 15;
  } else {
    for (int k = 0; mine + k < n; k++) bits |= (mask[mine + k] != 0) << k;
  }
  int total = popcount(bits), side = 0;
  sums[0][item] = total;
  for (int reach = 1; reach < 256; reach *= 2) {
//= lines 69 to 73 of cpu radix select: float #1
  for (; bits != 0; bits ^= 1u << (31 - clz(bits))) places[--total] = item * 16 + 31 - clz(bits);
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll 4
  for (int k = item; k < (int)(end - start); k += 256) {
    const long i = first + places[k];
    out[start + k] = in[offset + i];
  }
}

//== gpu mask: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF

long luacl_join1(const long a, const long b) { return convert_long(convert_ulong(a) + convert_ulong(b)); }
long2 luacl_join2(const long2 a, const long2 b) { return convert_long2(convert_ulong2(a) + convert_ulong2(b)); }
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void luacl_totals(const global long *restrict in1, global long *restrict out, global const long *restrict carries, long neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  local long tile[256 * 8 + 256 * 8 / 32], sums[2][256];
  const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * 8;
//= lines 10 to 14 of gpu cumsum: float #1
    for (int k = 0; k < 8; k += 2) {
      const int i = k * batch + part * 2, slot = base + i + ((base + i) >> 5);
      const long2 t1 = *(global const long2 *)(in1 + (offset2 + start + i));
      const long2 next = t1;
      tile[slot + 0] = next.s0;
      tile[slot + 1] = next.s1;
//= lines 23 to 26 of gpu cumsum: float #1
      long value = neutral;
      if (i < length) {
        const long t2 = in1[offset2 + start + i];
        const long next = t2;
//= lines 31 to 36 of gpu cumsum: float #1
  const int mine = item * 8 + ((item * 8) >> 5);
  long own[8 + 1];
  own[0] = neutral;
  #pragma unroll
  for (int k = 0; k < 8; k++) own[k + 1] = luacl_join1(own[k], tile[mine + k]);
  long total = own[8];
//= lines 43 to 54 of gpu cumsum: float #1
void luacl_scan(const global long *restrict in1, global long *restrict out, global const long *restrict carries, long neutral, int units, int batch, int n, int chunk, int chunks, int m, int spans, int offset2) {
  local long tile[256 * 8 + 256 * 8 / 32], sums[2][256];
  const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * 8;
  const int unit = get_global_id(0) >> (31 - clz((int)batch));
  const int row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
  const int length = unit < units ? min(chunk, n - piece * chunk) : 0;
  const long carry = piece > 0 && length > 0 ? carries[unit - 1] : neutral;
  if (length == chunk) {
    #pragma unroll
    for (int k = 0; k < 8; k += 2) {
      const int i = k * batch + part * 2, slot = base + i + ((base + i) >> 5);
      const long2 t3 = *(global const long2 *)(in1 + (offset2 + start + i));
      const long2 next = t3;
      tile[slot + 0] = next.s0;
      tile[slot + 1] = next.s1;
//= lines 23 to 26 of gpu cumsum: float #1
      long value = neutral;
      if (i < length) {
        const long t4 = in1[offset2 + start + i];
        const long next = t4;
//= lines 31 to 36 of gpu cumsum: float #1
  const int mine = item * 8 + ((item * 8) >> 5);
  long own[8 + 1];
  own[0] = neutral;
  #pragma unroll
  for (int k = 0; k < 8; k++) own[k + 1] = luacl_join1(own[k], tile[mine + k]);
  long total = own[8];
//= lines 92 to 100 of gpu cumsum: float #1
  const long before = part > 0 ? luacl_join1(carry, sums[side][item - 1]) : carry;
  #pragma unroll
  for (int k = 0; k < 8; k++) tile[mine + k] = luacl_join1(before, own[k + 1]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (length == chunk) {
    #pragma unroll
    for (int k = 0; k < 8; k += 2) {
      const int i = k * batch + part * 2, slot = base + i + ((base + i) >> 5);
      const long2 results = (long2)(tile[slot + 0], tile[slot + 1]);
      *(global long2 *)(out + (start + i)) = results;
//= lines 111 to 116 of gpu cumsum: float #1
//== gpu nonzero: float #1
//= lines 1 to 42 of gpu mask: float #1
void pick(global const uchar *restrict mask, long n, global const long *restrict ends, global long *restrict out) {
//= lines 44 to 85 of gpu mask: float #1
    out[start + k] = i + 1;
  }
}

//== gpu nonzero: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global uchar *restrict out, int units, int n) {
//= lines 5 to 8 of gpu write under an expression: float #1
      *(global uchar4 *)(out + (from_)) = convert_uchar4((*(global const float4 *)(in1 + (from_))) != 0.0f) & (uchar)1;
//= lines 13 to 16 of gpu concat: float #1
        out[j_] = in1[j_] != 0.0f;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu rows by a mask: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global long *restrict in2, long k1, long k2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
  const int unit_ = (int)get_global_id(0);
  if (unit_ < units) {
    const int row_ = unit_ / spans;
    const int from_ = (unit_ - row_ * spans) * 2;
    const int at_ = offset1 + row_ * stride1_1;
    const int at2_ = offset2 + row_ * stride2_1;
    const int at3_ = offset3 + row_ * stride3_1;
    if (from_ + 2 <= n) {
      const int t1 = (int)in2[at3_];
      const float2 t2 = *(global const float2 *)(in1 + (at2_ + from_ + (t1 < 0 ? t1 + (int)k1 : t1 - 1) * (int)k2));
      *(global float2 *)(out + (at_ + from_)) = t2;
//= lines 15 to 18 of gpu a user's kernel on a view #3
        const int t4 = (int)in2[at3_];
        out[at_ + j_] = in1[at2_ + j_ + (t4 < 0 ? t4 + (int)k1 : t4 - 1) * (int)k2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu rows by a mask: float #3
//= lines 1 to 19 of cpu rows by a mask: float #3
  const int unit = get_global_id(0);
  if (unit >= units) return;
  const int k = unit / width, j = unit - k * width;
  int row = 0, rest_row = place_of(indices[k], length);
  row += rest_row * stride_row1;
  int column = 0, rest_column = j;
  column += rest_column * stride_column1;
  if (slots == 0 || is_last(indices, k, length, claims, slots)) array[offset + row + column] = values[unit * step];
}

//== gpu rows by a mask: float #4
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global uchar *restrict in1, const global float *restrict in2, float k1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 5 to 12 of gpu broadcast of a costly step: float #2
      const float4 t1 = convert_int4(min((uchar4)(in1[at2_]), (uchar4)1)) != 0 ? (float4)(k1) : (*(global const float4 *)(in2 + (at3_ + from_)));
//= lines 14 to 18 of gpu broadcast of a costly step: float #2
        const float t3 = in2[at3_ + j_];
        out[at_ + j_] = min(in1[at2_], (uchar)1) ? k1 : t3;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu gather: float #1
//= lines 1 to 9 of cpu gather: float #1
  const long first = get_global_id(0) * 1, last = min(first + 1, count);
//= lines 11 to 29 of cpu gather: float #1
//== gpu gather: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global int *restrict in2, long k1, long k2, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int step2) {
//= lines 5 to 13 of gpu broadcast: float #1
    if (from_ + 4 <= n) {
      const int t2 = in2[at3_];
      const int t3 = at2_ + from_ * step2 + (t2 < 0 ? t2 + (int)k1 : t2 - 1) * (int)k2;
      vstore4((float4)(in1[t3], in1[t3 + 1 * step2], in1[t3 + 2 * step2], in1[t3 + 3 * step2]), 0, out + (at_ + from_));
    } else {
      const int t4 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t4; j_++) {
        const int t5 = in2[at3_];
        out[at_ + j_] = in1[at2_ + j_ * step2 + (t5 < 0 ? t5 + (int)k1 : t5 - 1) * (int)k2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu scatter: float #2
//= lines 1 to 19 of cpu scatter: float #2
//= lines 20 to 29 of gpu rows by a mask: float #3
//== gpu 64-bit gather of structs #2
//= lines 1 to 4 of gpu structs #1
void rows(const global blob32_8 *restrict in1, const global int *restrict in2, long k1, long k2, global blob32_8 *restrict out, long units, long n, long spans, long batch, long offset1, long offset2, long offset3) {
  const long unit_ = (long)get_global_id(0);
  if (unit_ < units) {
    if (unit_ + 1 <= n) {
      const long t1 = (long)in2[offset3 + unit_];
      out[offset1 + unit_] = in1[offset2 + (t1 < 0 ? t1 + k1 : t1 - 1) * k2];
//= lines 29 to 32 of cpu concat: float #1
//== gpu short sort: float #1
//= lines 1 to 15 of cpu short sort: float #1
#define TILE 6144
#define SHORT 2048
#define PTX 1
//= lines 19 to 22 of cpu short sort: float #1
#define GROUP 256
#define GROUPED kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#if PTX
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#endif

#define ITEMS (SHORT / GROUP)

GROUPED void sort_short(global const word *restrict from, ulong offset, global result *restrict to,
                        ulong rows, uint length, uint batch, uint order) {
  local word merged[SHORT];
  local ushort origins[SHORT];
  uint me = get_local_id(0);
  ulong first = get_group_id(0) * (ulong)batch;
  uint size = min((ulong)batch, rows - first) * length;
  from += offset + first * length;
  to += first * length;

  word keys[ITEMS];
  uint row[ITEMS], at[ITEMS];
  UNROLL for (uint i = 0; i < ITEMS; i++) {
    uint mine = i * GROUP + me;
    keys[i] = mine < size ? ordered(from[mine], order) : 0;
    at[i] = mine % length;
    row[i] = mine - at[i];
  }
  for (uint run = 1; run < length; run *= 2) {
    UNROLL for (uint i = 0; i < ITEMS; i++) if (i * GROUP + me < size) merged[row[i] + at[i]] = keys[i];
    SYNC;
    UNROLL for (uint i = 0; i < ITEMS; i++) {
      if (i * GROUP + me >= size) continue;
      // Counts the keys of the other run that go first. Equal ones do if that run is the earlier.
      uint other = (at[i] ^ run) & -run, end = min(other + run, length), found = other;
      for (uint step = run; step; step /= 2) {
        word key = merged[row[i] + min(found + step, end) - 1];
        if (found + step <= end & (at[i] & run ? key <= keys[i] : key < keys[i])) found += step;
      }
      at[i] = (at[i] & ~run) + found - other;
    }
    SYNC;
  }
  UNROLL for (uint i = 0; i < ITEMS; i++) if (i * GROUP + me < size) origins[row[i] + at[i]] = i * GROUP + me;
  SYNC;
  UNROLL for (uint i = 0; i < ITEMS; i++) {
    uint mine = i * GROUP + me;
    if (mine < size) to[mine] = INDEXED ? origins[mine] - row[i] + 1 : from[origins[mine]];
  }
}

//== gpu short sort: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int step2) {
//= lines 5 to 12 of gpu strided: float #1
      *(global float4 *)(out + (at_ + from_)) = (float4)(in1[t1], in1[t1 + 1 * step2], in1[t1 + 2 * step2], in1[t1 + 3 * step2]);
//= lines 11 to 14 of gpu a user's kernel on a view #2
        out[at_ + j_] = in1[at2_ + j_ * step2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu short sort: float #3
//= lines 1 to 12 of gpu short sort: float #2
      vstore4((float4)(in1[t1], in1[t1 + 1 * step2], in1[t1 + 2 * step2], in1[t1 + 3 * step2]), 0, out + (at_ + from_));
//= lines 14 to 23 of gpu short sort: float #2
//== gpu short argsort: short #1
//= lines 1 to 13 of cpu short argsort: short #1
#define TILE 4096
//= lines 17 to 20 of gpu short sort: float #1
typedef long result;
//= lines 22 to 74 of gpu short sort: float #1
//== gpu radix sort: float #1
//= lines 1 to 22 of gpu short sort: float #1
//= lines 23 to 67 of cpu radix sort: float #1
//= lines 23 to 31 of gpu short sort: float #1
#define ITEMS (TILE / GROUP)
#define WARPS (GROUP / 32)

#if PTX
#define SYNC_WARP asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")

// The lanes of the warp that hold the same digit. Eight votes are quicker than match.any.
uint find_peers(uint digit, local uint *masks) {
  uint peers = ~0u;
  UNROLL for (uint bit = 1; bit < DIGITS; bit *= 2) {
    uint alike;
    asm volatile("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0;"
                 "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                 : "=r"(alike) : "r"(digit), "r"(bit));
    peers &= alike;
  }
  return peers;
}

// The sum of `value` over the earlier work-items of the group.
place sum_before(place value, local place *sums) {
  uint me = get_local_id(0), sum = value;
  UNROLL for (uint step = 1; step < 32; step *= 2) {
    asm volatile("{ .reg .pred p; .reg .u32 r; shfl.sync.up.b32 r|p, %0, %1, 0, 0xffffffff;"
                 "@p add.u32 %0, %0, r; }" : "+r"(sum) : "r"(step));
  }
  if (me % 32 == 31) sums[me / 32] = sum;
  SYNC;
  UNROLL for (uint warp = 0; warp < WARPS - 1; warp++) sum += warp < me / 32 ? sums[warp] : 0;
  return sum - value;
}
#else
#define SYNC_WARP SYNC

uint find_peers(uint digit, local uint *masks) {
  atomic_or(masks + digit, 1u << get_local_id(0) % 32);
  SYNC_WARP;
  return masks[digit];
}

place sum_before(place value, local place *sums) {
  uint me = get_local_id(0);
  sums[me] = value;
  SYNC;
  place sum = 0;
  for (uint i = me & ~15; i < me; i++) sum += sums[i];
  SYNC;
  if (me % 16 == 15) sums[me / 16] = sum + value;
  SYNC;
  for (uint i = 0; i < me / 16; i++) sum += sums[i];
  return sum;
}
#endif

// A warp takes a stretch of a tile. Each work-item has every 32nd element of that, from this one on.
#define MINE ((uint)get_local_id(0) / 32 * 32 * ITEMS + (uint)get_local_id(0) % 32)
#define EACH UNROLL for (int i = 0; i < ITEMS; i++)

// Reads a work-item's keys among the `left` from `first` on, and uses none before it has asked for all. Any
// others get the greatest digits, and so stay behind the real ones.
void load_keys(word *keys, global const word *from, ulong first, int left, uint shift, uint order) {
  if (IS_CARRIED) {
    EACH keys[i] = i * 32 < left ? carried_key(from, first + i * 32) : ~(word)0;
  } else {
    EACH keys[i] = i * 32 < left ? from[first + i * 32] : ~(word)0;
    EACH keys[i] = first_key(keys[i], order);
  }
}

// The same with their origins, for the tile at `start` in a row.
void load_tile(word *keys, place *origins, global const word *from, global const place *origins_from,
               ulong row, place start, place end, uint shift, uint order) {
  int left = (int)min((place)TILE, end - start) - (int)MINE;
  ulong first = row + (start + MINE);
  if (IS_CARRIED) {
    EACH {
      keys[i] = ~(word)0, origins[i] = 0;
      if (i * 32 >= left) continue;
      keys[i] = carried_key(from, first + i * 32);
      origins[i] = carried_origin(from, origins_from, first + i * 32);
    }
  } else {
    load_keys(keys, from, first, left, shift, order);
    EACH origins[i] = start + MINE + i * 32;
  }
}

GROUPED void count(global const word *restrict from, ulong offset, global place *restrict counts,
                   ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  local uint found[DIGITS];
  uint me = get_local_id(0), group = get_group_id(0);
  ulong start = group % chunks * chunk, first = offset + group / chunks * length + start;
  uint size = min(chunk, length - start), done = 0;
  found[me] = 0;
  SYNC;
  for (; done + TILE <= size; done += TILE) {
    word keys[ITEMS];
    load_keys(keys, from, first + done + MINE, TILE, shift, order);
    EACH atomic_inc(found + digit_of(keys[i], shift, order));
  }
  for (uint i = done + me; i < size; i += GROUP) {
    atomic_inc(found + digit_of(key_at(from, first + i, shift, order), shift, order));
  }
  SYNC;
  counts[(ulong)group * DIGITS + me] = found[me];
}

// Turns each count into the sum of those in the row's earlier chunks. Each digit has `sharers` work-items.
GROUPED void scan(global place *restrict counts, global place *restrict totals, uint chunks, uint sharers) {
  local place sums[GROUP];
  uint me = get_local_id(0), group = get_group_id(0), width = GROUP / sharers;
  uint digit = group % sharers * width + me % width, share = (chunks + sharers - 1) / sharers;
  uint first = me / width * share, end = min(first + share, chunks);
  ulong row = group / sharers;
  counts += row * chunks * DIGITS + digit;
  place sum = 0;
  for (ulong i = first; i < end; i++) sum += counts[i * DIGITS];
  sums[me] = sum;
  SYNC;
  sum = 0;
  for (uint i = me % width; i < me; i += width) sum += sums[i];
  for (ulong i = first; i < end; i += 8) {
    place found[8];
    UNROLL for (uint j = 0; j < 8; j++) found[j] = i + j < end ? counts[(i + j) * DIGITS] : 0;
    UNROLL for (uint j = 0; j < 8; j++) {
      if (i + j < end) counts[(i + j) * DIGITS] = sum;
      sum += found[j];
    }
  }
  if (me >= GROUP - width) totals[row * DIGITS + digit] = sum;
}

// Sorts each tile by its digits in local memory first, so that neighbours write to neighbouring places.
GROUPED void scatter(global const word *from, ulong offset, global word *to,
                     global const place *origins_from, global place *origins_to,
                     global const place *counts, global const place *totals,
                     ulong length, ulong chunk, uint chunks, uint shift, uint order) {
  local word staged[TILE];
  local place staged_origins[INDEXED ? TILE : 1], bases[DIGITS], sums[PTX ? WARPS : GROUP];
  local ushort tallies[WARPS][DIGITS];
  local uint masks[WARPS][PTX ? 1 : DIGITS];
  uint me = get_local_id(0), group = get_group_id(0), warp = me / 32, lane = me % 32;
  ulong row = group / chunks * length;
  place start = group % chunks * chunk, end = min(start + chunk, length);
  word keys[ITEMS];
  place origins[ITEMS];
  load_tile(keys, origins, from, origins_from, offset + row, start, end, shift, order);

  place next = sum_before(totals[(ulong)(group / chunks) * DIGITS + me], sums);
  if (chunks > 1) next += counts[(ulong)group * DIGITS + me];
  if (!PTX) for (uint w = 0; w < WARPS; w++) masks[w][me] = 0;

  for (; start < end; start += TILE) {
    uint size = min((place)TILE, end - start), ranks[ITEMS];
    UNROLL for (uint w = 0; w < WARPS; w++) tallies[w][me] = 0;
    SYNC;

    EACH {
      uint digit = digit_of(keys[i], shift, order), peers = find_peers(digit, masks[warp]);
      uint earlier = popcount(peers & ((1u << lane) - 1));
      ranks[i] = tallies[warp][digit] + earlier;
      SYNC_WARP;
      if (peers >> lane == 1) {
        tallies[warp][digit] = ranks[i] + 1;
        if (!PTX) masks[warp][digit] = 0;
      }
      SYNC_WARP;
    }
    SYNC;

    uint total = 0;
    UNROLL for (uint w = 0; w < WARPS; w++) total += tallies[w][me];
    uint first = sum_before(total, sums);
    bases[me] = next - first;
    next += total;
    UNROLL for (uint w = 0; w < WARPS; w++) {
      uint found = tallies[w][me];
      tallies[w][me] = first;
      first += found;
    }
    SYNC;

    EACH {
      uint at = tallies[warp][digit_of(keys[i], shift, order)] + ranks[i];
      staged[at] = keys[i];
      if (INDEXED) staged_origins[at] = origins[i];
    }
    // The registers are free, so the next tile can arrive while this one leaves.
    if (start + TILE < end) {
      load_tile(keys, origins, from, origins_from, offset + row, start + TILE, end, shift, order);
    }
    SYNC;

    EACH {
      uint at = i * GROUP + me;
      word key = staged[at];
      place target = bases[digit_of(key, shift, order)] + at;
      if (at < size) deliver(to, origins_to, row, target, key, INDEXED ? staged_origins[at] : 0, shift);
//= lines 29 to 32 of cpu concat: float #1
//== gpu radix argsort: int #1
//= lines 1 to 13 of cpu radix argsort: int #1
//= lines 14 to 20 of gpu short argsort: short #1
//= lines 21 to 65 of cpu radix argsort: int #1
//= lines 68 to 140 of gpu radix sort: float #1
    EACH keys[i] = i * 32 < left ? from[first + i * 32] : ~ordered(0, order);
//= lines 142 to 278 of gpu radix sort: float #1
//== gpu 64-bit radix argsort: uchar #1
//= lines 1 to 13 of cpu 64-bit radix argsort: uchar #1
#define TILE 2048
#define SHORT 2048
//= lines 16 to 65 of cpu 64-bit radix argsort: uchar #1
//= lines 66 to 276 of gpu radix argsort: int #1
//== gpu radix select: float #1
//= lines 1 to 14 of cpu short sort: float #1
#define GROUP 256
#define SPAN 32
//= lines 17 to 84 of cpu radix select: float #1
//== gpu radix select: float #2
//= lines 1 to 19 of gpu radix select: float #1
//= lines 20 to 40 of cpu radix select: float #2
#define TALLIES DIGITS
#define STEP 16
#define EACH _Pragma("unroll") for (uint j = 0; j < STEP; j++)

// A run of one digit takes one atomic, so that equal keys do not all wait for one counter.
void tally(global const word *from, uint size, word known, word prefix, uint shift, uint order,
           local uint *tallies) {
  for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP) tallies[digit] = 0;
  SYNC;
  uint last = 0, run = 0;
  for (uint i = get_local_id(0); i < size; i += STEP * GROUP) {
    word elements[STEP];
    EACH elements[j] = i + j * GROUP < size ? from[i + j * GROUP] : 0;
    EACH {
      const word key = ordered(elements[j], order);
      const uint digit = key >> shift & (DIGITS - 1);
      if ((key & known) != prefix | i + j * GROUP >= size) continue;
      if (digit != last) atomic_add(tallies + last, run), last = digit, run = 0;
      run++;
    }
  }
  if (run) atomic_add(tallies + last, run);
  SYNC;
//= lines 73 to 115 of cpu radix select: float #2
//== gpu radix select: float #3
//= lines 1 to 4 of gpu mask: float #2
//= lines 6 to 14 of gpu mask: float #2
    for (int k = 0; k < 8; k += 1) {
      const int i = k * batch + part * 1, slot = base + i + ((base + i) >> 5);
      const long t1 = in1[offset2 + start + i];
      const long next = t1;
//= lines 18 to 22 of gpu cumsum: float #2
//= lines 25 to 61 of gpu mask: float #2
    for (int k = 0; k < 8; k += 1) {
      const int i = k * batch + part * 1, slot = base + i + ((base + i) >> 5);
      const long t3 = in1[offset2 + start + i];
      const long next = t3;
//= lines 18 to 22 of gpu cumsum: float #2
//= lines 72 to 102 of gpu mask: float #2
    for (int k = 0; k < 8; k += 1) {
      const int i = k * batch + part * 1, slot = base + i + ((base + i) >> 5);
      const long results = (long)(tile[slot + 0]);
//= lines 103 to 109 of gpu cumsum: float #2
//== gpu radix select: float #4
//= lines 1 to 15 of cpu radix select: float #4
//= lines 14 to 72 of gpu short argsort: short #1
//== gpu radix select: float #5
//= lines 1 to 12 of gpu rows by a mask: float #2
      const int t1 = at3_ + from_;
      const int t2 = (int)in2[t1];
      const int t3 = (int)in2[t1 + 1];
      const float t4 = in1[at2_ + 0 + min(max(t3 < 0 ? t3 + (int)k1 : t3 - 1, 0), (int)k1 - 1) * (int)k2];
      const float2 t5 = (float2)(in1[at2_ + min(max(t2 < 0 ? t2 + (int)k1 : t2 - 1, 0), (int)k1 - 1) * (int)k2], t4);
      *(global float2 *)(out + (at_ + from_)) = t5;
    } else {
      const int t6 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t6; j_++) {
        const int t7 = (int)in2[at3_ + j_];
        out[at_ + j_] = in1[at2_ + min(max(t7 < 0 ? t7 + (int)k1 : t7 - 1, 0), (int)k1 - 1) * (int)k2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu radix select: float #6
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global long *restrict in1, const global long *restrict in2, long k1, long k2, global long *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 5 to 15 of gpu radix select: float #5
      const long t4 = in1[at2_ + 0 + min(max(t3 < 0 ? t3 + (int)k1 : t3 - 1, 0), (int)k1 - 1) * (int)k2];
      const long2 t5 = (long2)(in1[at2_ + min(max(t2 < 0 ? t2 + (int)k1 : t2 - 1, 0), (int)k1 - 1) * (int)k2], t4);
      *(global long2 *)(out + (at_ + from_)) = t5;
//= lines 19 to 29 of gpu radix select: float #5
//== gpu unique: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, const global float *restrict in2, global uchar *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 5 to 8 of gpu write under an expression: float #1
      const float4 t1 = vload4(0, in2 + (offset3 + from_));
      vstore4(convert_uchar4((vload4(0, in1 + (offset2 + from_)) != t1) & (t1 == t1)) & (uchar)1, 0, out + (offset1 + from_));
//= lines 11 to 14 of gpu a user's kernel on a view #2
        const float t3 = in2[offset3 + j_];
        out[offset1 + j_] = in1[offset2 + j_] != t3 && t3 == t3;
//= lines 40 to 44 of cpu sum across: float #1
//== gpu unique rows: short #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global short *restrict in1, global short *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int step2) {
//= lines 35 to 38 of gpu packed: half #1
      const int t1 = offset2 + from_ * step2;
      const short8 t2 = (short8)(in1[t1], in1[t1 + 1 * step2], in1[t1 + 2 * step2], in1[t1 + 3 * step2], in1[t1 + 4 * step2], in1[t1 + 5 * step2], in1[t1 + 6 * step2], in1[t1 + 7 * step2]);
      *(global short8 *)(out + (offset1 + from_)) = t2;
//= lines 15 to 18 of gpu a user's kernel on a view #3
//= lines 15 to 20 of gpu a user's kernel on a view #2
//== gpu unique rows: short #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global short *restrict in1, const global long *restrict in2, long k1, long k2, global short *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 17 to 20 of gpu packed: long #1
      const int t1 = offset3 + from_;
      const int t2 = (int)in2[t1];
      const int t3 = (int)in2[t1 + 1];
      const short2 t4 = (short2)(in1[offset2 + (t2 < 0 ? t2 + (int)k1 : t2 - 1) * (int)k2], in1[offset2 + 0 + (t3 < 0 ? t3 + (int)k1 : t3 - 1) * (int)k2]);
      *(global short2 *)(out + (offset1 + from_)) = t4;
    } else {
      const int t5 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t5; j_++) {
        const int t6 = (int)in2[offset3 + j_];
        out[offset1 + j_] = in1[offset2 + (t6 < 0 ? t6 + (int)k1 : t6 - 1) * (int)k2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu unique rows: short #4
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global long *restrict in1, const global long *restrict in2, long k1, long k2, global long *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3) {
//= lines 5 to 11 of gpu unique rows: short #3
      const long2 t4 = (long2)(in1[offset2 + (t2 < 0 ? t2 + (int)k1 : t2 - 1) * (int)k2], in1[offset2 + 0 + (t3 < 0 ? t3 + (int)k1 : t3 - 1) * (int)k2]);
      *(global long2 *)(out + (offset1 + from_)) = t4;
//= lines 14 to 24 of gpu unique rows: short #3
//== gpu unique rows: short #5
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global short *restrict in1, const global long *restrict in2, long k1, long k2, global short *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1) {
//= lines 5 to 13 of gpu rows by a mask: float #2
      *(global short2 *)(out + (at_ + from_)) = vload2(0, in1 + (at2_ + from_ + (t1 < 0 ? t1 + (int)k1 : t1 - 1) * (int)k2));
//= lines 11 to 14 of gpu a user's kernel on a view #2
        const int t3 = (int)in2[at3_];
        out[at_ + j_] = in1[at2_ + j_ + (t3 < 0 ? t3 + (int)k1 : t3 - 1) * (int)k2];
//= lines 40 to 44 of cpu sum across: float #1
//== gpu unique rows: short #6
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global short *restrict in1, const global short *restrict in2, global uchar *restrict out, uchar neutral, int units, int batch, int offset1, int offset2, int offset3, int count1, int stride1_1, int stride2_1, int stride3_1, int count2, int stride1_2, int stride2_2, int stride3_2, int n, int chunk) {
  local uchar shared_[256];
//= lines 7 to 10 of gpu a step that is used again and again: float #1
  uchar total_ = neutral;
//= lines 27 to 35 of gpu std of an expression: float #2
    uchar8 totals_ = (uchar8)(neutral);
    const int t4 = length_ - 8;
    const int t5 = batch * 8;
    #pragma unroll 4
    for (int i_ = part_ * 8; i_ <= t4; i_ += t5) {
      const uchar8 t6 = convert_uchar8(-convert_int8(vload8(0, in1 + (at2_ + i_)) != vload8(0, in2 + (at3_ + i_))));
      totals_ = max(totals_, t6);
    }
    const uchar4 t7 = max(totals_.lo, totals_.hi);
    const uchar2 t8 = max(t7.lo, t7.hi);
    total_ = (uchar)max(t8.lo, t8.hi);
    if (((length_ / 8) & t1) == part_) {
      const int t9 = length_ - 1;
      #pragma unroll 1
      for (int i2_ = length_ & -8; i2_ <= t9; i2_++) {
        total_ = (uchar)max(total_, (uchar)(in1[at2_ + i2_] != in2[at3_ + i2_]));
//= lines 32 to 40 of gpu a step that is used again and again: float #1
      total_ = (uchar)max(total_, shared_[item_ + half_way_]);
//= lines 42 to 48 of gpu a step that is used again and again: float #1
//== gpu unique rows: short #7
//= lines 1 to 42 of gpu mask: float #1
void pick(global const uchar *restrict mask, long n, global const long *restrict ends, global ulong *restrict out, global const ulong *restrict in, long offset) {
//= lines 44 to 89 of gpu mask: float #1
//== gpu searchsorted: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void run(global const float *restrict sorted, long offset, long stride, int n,
global const float *restrict values, long start, long count, global long *restrict out) {
  const long first = get_group_id(0) * (long)(256 * 4) + get_local_id(0);
  const long last = min(first + 256 * 4, count);
  sorted += offset, values += start;
  for (long i = first; i < last; i += 256 * 4) {
    float wanted[4];
    int place[4];
    #pragma unroll
    for (int way = 0; way < 4; way++) {
      wanted[way] = values[min(i + way * 256, count - 1)], place[way] = 0;
//= lines 15 to 18 of cpu searchsorted: float #1
      for (int way = 0; way < 4; way++) {
//= lines 20 to 25 of cpu searchsorted: float #1
    for (int way = 0; way < 4; way++) {
      if (i + way * 256 < last) out[i + way * 256] = place[way] + 1;
//= lines 29 to 32 of cpu concat: float #1
//== gpu 64-bit searchsorted of another type: long #1
//= lines 1 to 5 of cpu 64-bit searchsorted of another type: long #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void run(global const long *restrict sorted, long offset, long stride, long n,
//= lines 5 to 10 of gpu searchsorted: float #1
    long place[4];
//= lines 12 to 15 of gpu searchsorted: float #1
    for (long rest = n; rest > 0; rest /= 2) {
      const long step = rest - rest / 2;
      #pragma unroll
      for (int way = 0; way < 4; way++) {
//= lines 23 to 28 of cpu 64-bit searchsorted of another type: long #1
//= lines 26 to 31 of gpu searchsorted: float #1
//== gpu histogram: float #1
//= lines 1 to 11 of cpu histogram: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
//= lines 13 to 19 of cpu histogram: float #1
  local uint tally[4096];
  for (int at = item; at < bins; at += 256) tally[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll 4
  for (int i = item; i < length; i += 256) {
//= lines 25 to 30 of cpu histogram: float #1
      atomic_inc(tally + bin);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < bins; bin += 256) {
//= lines 36 to 39 of cpu histogram: float #1
//== gpu histogram of many bins and exact ends: long #1
//= lines 1 to 15 of cpu histogram of many bins and exact ends: long #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
//= lines 17 to 24 of cpu histogram of many bins and exact ends: long #1
  for (int i = item; i < length; i += 256) {
//= lines 26 to 36 of cpu histogram of many bins and exact ends: long #1
//== gpu histogram over the data's ends: float #1
//= lines 1 to 13 of gpu argmin: float #1
//= lines 5 to 22 of gpu a step that is used again and again: float #3
      totals_ = minimum_float4(totals_, *(global const float4 *)(in1 + (at2_ + i_)));
    }
    const float2 t5 = minimum_float2(totals_.lo, totals_.hi);
    total_ = minimum_float(t5.lo, t5.hi);
//= lines 27 to 30 of gpu a step that is used again and again: float #1
//= lines 42 to 59 of gpu argmin: float #1
//== gpu histogram over the data's ends: float #2
//= lines 1 to 13 of gpu max of a strided expression: float #1
//= lines 5 to 22 of gpu a step that is used again and again: float #3
      totals_ = maximum_float4(totals_, *(global const float4 *)(in1 + (at2_ + i_)));
    }
    const float2 t5 = maximum_float2(totals_.lo, totals_.hi);
    total_ = maximum_float(t5.lo, t5.hi);
//= lines 27 to 30 of gpu a step that is used again and again: float #1
        total_ = maximum_float(total_, in1[at2_ + i2_]);
//= lines 48 to 64 of gpu max of a strided expression: float #1
//== gpu index_add: float #1
//= lines 1 to 11 of gpu concat: float #1
      vstore4(vload4(0, in1 + (at2_ + from_)), 0, out + (at_ + from_));
//= lines 13 to 22 of gpu concat: float #1
//== gpu index_add: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
void add_global(volatile global float *target, float value) {
  asm volatile("red.global.add.f32 [%0], %1;" : : "l"(target), "f"(value) : "memory");
}
void add_local(volatile local float *target, float value) {
  asm volatile("red.shared.add.f32 [%0], %1;" : : "l"(target), "f"(value) : "memory");
}
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void run(global float *total, long rows, long width, global const int *restrict indices, long start,
long n, global const float *restrict values, long offset, long step, global int *strayed, int copies) {
  const int item = get_local_id(0);
  const long items = get_global_size(0), down = items / width, across = items % width;
  long at = get_global_id(0), i = at / width, column = at % width, place = -1;
  float sum = 0;
  indices += start, values += offset;
  local float tally[4096];
  for (int at = item; at < rows * width * copies; at += 256) tally[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (; i < n; at += items) {
    const ulong row = indices[i] < 0 ? indices[i] + rows : indices[i] - 1L;
    const float value = (float)values[at * step];
    if (row >= (ulong)rows) {
      atomic_or(strayed, 1);
    } else if (row * width + column == place) {
      sum += value;
    } else {
      if (place >= 0) add_local(tally + (int)place * copies + (item & (copies - 1)), sum);
      place = row * width + column, sum = value;
    }
    i += down, column += across;
    if (column >= width) i++, column -= width;
  }
  if (place >= 0) add_local(tally + (int)place * copies + (item & (copies - 1)), sum);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int each = item; each < rows * width; each += 256) {
    float all = 0;
    for (int copy = 0; copy < copies; copy++) all += tally[each * copies + copy];
    if (all != 0) add_global(total + each, all);
  }
}

//== gpu index_add into many rows: double #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
void add_global(volatile global double *target, double value) {
  asm volatile("red.global.add.f64 [%0], %1;" : : "l"(target), "d"(value) : "memory");
}
void add_local(volatile local double *target, double value) {
  asm volatile("red.shared.add.f64 [%0], %1;" : : "l"(target), "d"(value) : "memory");
}
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void run(global double *total, long rows, long width, global const long *restrict indices, long start,
long n, global const double *restrict values, long offset, long step, global int *strayed, int copies) {
  const int item = get_local_id(0);
  const long items = get_global_size(0), down = items / width, across = items % width;
  long at = get_global_id(0), i = at / width, column = at % width, place = -1;
  double sum = 0;
  indices += start, values += offset;
  for (; i < n; at += items) {
    const ulong row = indices[i] < 0 ? indices[i] + rows : indices[i] - 1L;
    const double value = (double)values[at * step];
//= lines 23 to 27 of gpu index_add: float #2
      if (place >= 0) add_global(total + place, sum);
//= lines 29 to 33 of gpu index_add: float #2
  if (place >= 0) add_global(total + place, sum);
}

//== gpu uniform: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
//= lines 33 to 56 of cpu uniform: float #1
static __attribute__((always_inline)) uint4 anywhere_uint4(long4 place, ulong seed, ulong stream) {
  uint4 words[4];
  philox4(as_ulong4(place) / 4, seed, stream, words);
  const uint4 part = convert_uint4(place & (long)(4 - 1));
  return part < 2u ? (part == 0u ? words[0] : words[1]) : (part == 2u ? words[2] : words[3]);
//= lines 66 to 90 of cpu uniform: float #1
static __attribute__((always_inline)) uint4 in_a_row_uint4(long first, ulong seed, ulong stream) {
  uint words[4];
  philox((ulong)first / 4 + (ulong)(0), seed, stream, words);
  const ulong front = upsample(words[1], words[0]), back = upsample(words[3], words[2]);
  ulong2 pairs = (ulong2)(front, back);
#ifndef __ENDIAN_LITTLE__
  if (sizeof(uint) == 4) pairs = pairs << 32 | pairs >> 32;
#endif
  return as_uint4(pairs);
//= lines 90 to 96 of cpu uniform: float #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(ulong k1, ulong k2, global float *restrict out, int units, int n) {
//= lines 6 to 11 of gpu positions: float #1
    const uint4 t2 = in_a_row_uint4(t1.s0, ((ulong4)(k1)).s0, ((ulong4)(k2)).s0);
    *(global float4 *)(out + (i_)) = convert_float4(as_int4(t2 >> 8)) * 0x1p-24f;
//= lines 14 to 19 of gpu positions: float #1
      const uint t5 = anywhere_uint(t4, k1, k2);
      out[j_] = convert_float(as_int(t5 >> 8)) * 0x1p-24f;
//= lines 29 to 32 of cpu concat: float #1
//== gpu normal: float #1
//= lines 1 to 66 of gpu uniform: float #1
static __attribute__((always_inline)) float4 polar_float4(uint4 a, uint4 b, float4 *odd) {
  const float4 radius = sqrt(-2.0f * log((convert_float4(a) + 0.5f) * 0x1p-32f));
  float4 cosine;
  *odd = radius * sincos(convert_float4(as_int4(b)) * (M_PI_F * 2.0f * 0x1p-32f), &cosine);
  return radius * cosine;
}
static __attribute__((always_inline)) float4 anywhere_float4(long4 place, ulong seed, ulong stream) {
  const uint4 a = anywhere_uint4(place & ~1L, seed, stream), b = anywhere_uint4(place | 1L, seed, stream);
  float4 odd, even = polar_float4(a, b, &odd);
  return convert_int4(place & 1L) == (int)0 ? even : odd;
}
static __attribute__((always_inline)) float2 polar_float2(uint2 a, uint2 b, float2 *odd) {
  const float2 radius = sqrt(-2.0f * log((convert_float2(a) + 0.5f) * 0x1p-32f));
  float2 cosine;
  *odd = radius * sincos(convert_float2(as_int2(b)) * (M_PI_F * 2.0f * 0x1p-32f), &cosine);
  return radius * cosine;
}
static __attribute__((always_inline)) float4 in_a_row_float4(long first, ulong seed, ulong stream) {
  const uint4 bits = in_a_row_uint4(first, seed, stream);
  float2 odd;
  float4 both;
  both.even = polar_float2(bits.even, bits.odd, &odd);
  both.odd = odd;
  return both;
//= lines 115 to 132 of cpu normal: float #1
//= lines 73 to 80 of gpu uniform: float #1
    *(global float4 *)(out + (i_)) = in_a_row_float4(t1.s0, ((ulong4)(k1)).s0, ((ulong4)(k2)).s0);
//= lines 24 to 28 of gpu range: float #1
      const long t3 = (long)j_;
      out[j_] = anywhere_float(t3, k1, k2);
//= lines 29 to 32 of cpu concat: float #1
//== gpu integers: int #1
//= lines 1 to 26 of gpu uniform: float #1
static __attribute__((always_inline)) ulong4 anywhere_ulong4(long4 place, ulong seed, ulong stream) {
  uint4 words[4];
  philox4(as_ulong4(place) / 2, seed, stream, words);
  const ulong4 part = convert_ulong4(place & (long)(2 - 1));
  return part == 0ul ? upsample(words[1], words[0]) : upsample(words[3], words[2]);
}
static __attribute__((always_inline)) void philox2(ulong2 block, ulong seed, ulong stream, uint2 *words) {
#ifdef LUACL_GPU
  uint2 a = convert_uint2(block), b = convert_uint2(block >> 32);
  uint2 c = (uint)stream, d = (uint)(stream >> 32);
#else
  ulong2 a = block, b = block >> 32, c = stream, d = stream >> 32;
//= lines 9 to 13 of cpu uniform: float #1
    const uint2 p = mul_hi(a, (uint2)0xD2511F53u), q = mul_hi(c, (uint2)0xCD9E8D57u);
    const uint2 p_low = a * 0xD2511F53u, q_low = c * 0xCD9E8D57u;
    a = q ^ b ^ low, b = q_low;
    c = p ^ d ^ high, d = p_low;
#else
    const ulong2 p = (a & 0xFFFFFFFFu) * 0xD2511F53ul, q = (c & 0xFFFFFFFFu) * 0xCD9E8D57ul;
    a = (ulong2)(q >> 32) ^ b ^ (ulong2)low, b = q;
    c = (ulong2)(p >> 32) ^ d ^ (ulong2)high, d = p;
#endif
  }
  words[0] = convert_uint2(a), words[1] = convert_uint2(b);
  words[2] = convert_uint2(c), words[3] = convert_uint2(d);
}
static __attribute__((always_inline)) ulong4 in_a_row_ulong4(long first, ulong seed, ulong stream) {
  uint2 words[4];
  philox2((ulong)first / 2 + (ulong2)(0, 1), seed, stream, words);
  const ulong2 front = upsample(words[1], words[0]), back = upsample(words[3], words[2]);
  ulong4 pairs = (ulong4)(front.s0, back.s0, front.s1, back.s1);
#ifndef __ENDIAN_LITTLE__
  if (sizeof(ulong) == 4) pairs = pairs << 32 | pairs >> 32;
#endif
  return as_ulong4(pairs);
}
static __attribute__((always_inline)) long4 sub_long4(long4 a, long4 b) {
  return convert_long4(convert_ulong4(a) - convert_ulong4(b));
}
static __attribute__((always_inline)) ulong4 scale_narrow4(ulong4 bits, ulong4 span) {
  const ulong4 high = bits >> 32, low = bits & 0xFFFFFFFFul, factor = span & 0xFFFFFFFFul;
  return (high * factor + high + ((low * factor + low) >> 32)) >> 32;
//= lines 9 to 12 of cpu sum: short #1
//= lines 77 to 116 of cpu integers: int #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(ulong k1, ulong k2, long k3, long k4, global int *restrict out, int units, int n) {
//= lines 6 to 11 of gpu positions: float #1
    const ulong4 t2 = in_a_row_ulong4(t1.s0, ((ulong4)(k1)).s0, ((ulong4)(k2)).s0);
    const long4 t3 = sub_long4((long4)(k3), (long4)(k4));
    const int4 t4 = convert_int4(add_long4(convert_long4(scale_narrow4(t2, as_ulong4(t3))), (long4)(k4)));
    *(global int4 *)(out + (i_)) = t4;
  }
  if ((int)get_global_id(0) + 1 == (int)get_global_size(0)) {
    const int t5 = n - 1;
    #pragma unroll 1
    for (int j_ = whole_ * 4; j_ <= t5; j_++) {
      const long t6 = (long)j_;
      const ulong t7 = anywhere_ulong(t6, k1, k2);
      const long t8 = sub_long(k3, k4);
      out[j_] = (int)add_long((long)scale_narrow(t7, as_ulong(t8)), k4);
//= lines 29 to 32 of cpu concat: float #1
//== gpu matmul, large: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#define UNROLLED _Pragma("unroll")
#define LANES 4
#define TEAM 128
#define LOAD(from) vload4(0, from)
#define STORE(value, to) vstore4(value, 0, to)

kernel __attribute__((reqd_work_group_size(128, 1, 1))) void matmul(
//= lines 10 to 17 of cpu matmul, large: float #1
  typedef float4 V;
//= lines 19 to 39 of cpu matmul, large: float #1
  enum { HEIGHT = 128, WIDTH = 128, DEPTH = 8, ROWS = 16 / 4, COLUMNS = 8 / 4 };
  enum { DOWN = HEIGHT / 16, ACROSS = WIDTH / 8, PATCH = ACROSS < 8 ? ACROSS : 8 };
  // Each 32 neighbours form a compact patch, in zigzag order, and so share most of what they read.
  const int x = member / 2 % PATCH + member / 32 % (ACROSS / PATCH) * PATCH;
  const int y = member % 2 + member % 32 / (2 * PATCH) * 2 + member / 32 / (ACROSS / PATCH) * (32 / PATCH);
  // The first slab is the short one, so that the loop needs no guards.
  const int slabs = (end - begin + DEPTH - 1) / DEPTH;
  const long start = end - (long)slabs * DEPTH;
  // Lines go in fours. Those that hang over the edge are moved back, to end with the matrix.
#define FOUR_AT(line, lines) ((line) + 4 <= (lines) ? (line) : (lines) - 4)
  local V a_slab[2][DEPTH][128 / 4 + 1];
  long a_at[2];
  V a_next[2];
  UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (256 % TEAM == 0 || slot < 256) {
    const long k = start + term;
    a_at[n] = (FOUR_AT(top + line / 4 * 4, a_lines) + line % 4) * a_line + k * a_step;
    #define TERM(i) (k + i >= begin ? a[a_at[n] + i * a_step] : 0)
    a_next[n] = (V)(TERM(0), TERM(1), TERM(2), TERM(3));
#undef TERM
  }}
  local V b_slab[2][DEPTH][128 / 4 + 1];
  long b_at[2];
  V b_next[2];
  UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot % (128 / 4) * 4, term = slot / (128 / 4);
    if (256 % TEAM == 0 || slot < 256) {
    const long k = start + term;
    b_at[n] = (FOUR_AT(left + line / 4 * 4, b_lines) + line % 4) * b_line + k * b_step;
        b_next[n] = 0;
    if (k >= begin) b_next[n] = *(global const float4 *)(b + (b_at[n]));
  }}
  V sums[ROWS * 4][COLUMNS], u[2][ROWS], v[2][COLUMNS];
  UNROLLED for (int i = 0; i < ROWS * 4; i++) UNROLLED for (int j = 0; j < COLUMNS; j++) sums[i][j] = 0;
#define TAKE(side, k) \
  UNROLLED for (int i = 0; i < ROWS; i++) u[(k) % 2][i] = a_slab[side][k][y + i * DOWN]; \
  UNROLLED for (int j = 0; j < COLUMNS; j++) v[(k) % 2][j] = b_slab[side][k][x + j * ACROSS];
  int side = 0;
    UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (256 % TEAM == 0 || slot < 256) {
      ((local T *)a_slab[side][term])[line] = a_next[n].s0;
      ((local T *)a_slab[side][term + 1])[line] = a_next[n].s1;
      ((local T *)a_slab[side][term + 2])[line] = a_next[n].s2;
      ((local T *)a_slab[side][term + 3])[line] = a_next[n].s3;
    }}
    UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot % (128 / 4) * 4, term = slot / (128 / 4);
    if (256 % TEAM == 0 || slot < 256) {
      b_slab[side][term][line / 4] = b_next[n];
    }}
  barrier(CLK_LOCAL_MEM_FENCE);
  TAKE(0, 0)

  for (int remaining = slabs; remaining > 0; remaining--) {
     {
      const int advance = remaining > 1 ? DEPTH : 0;
      UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (256 % TEAM == 0 || slot < 256) {
        a_at[n] += advance * 1;
        a_next[n] = *(global const float4 *)(a + (a_at[n]));
      }}
      UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot % (128 / 4) * 4, term = slot / (128 / 4);
    if (256 % TEAM == 0 || slot < 256) {
        b_at[n] += advance * b_step;
        b_next[n] = *(global const float4 *)(b + (b_at[n]));
      }}
    }
    UNROLLED for (int k = 0; k < DEPTH - 1; k++) {
      TAKE(side, k + 1)
      UNROLLED for (int i = 0; i < ROWS; i++) UNROLLED for (int j = 0; j < COLUMNS; j++) {
        sums[4 * i][j] += u[k % 2][i].s0 * v[k % 2][j];
        sums[4 * i + 1][j] += u[k % 2][i].s1 * v[k % 2][j];
        sums[4 * i + 2][j] += u[k % 2][i].s2 * v[k % 2][j];
        sums[4 * i + 3][j] += u[k % 2][i].s3 * v[k % 2][j];
      }
    }
    side ^= 1;
    UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (256 % TEAM == 0 || slot < 256) {
      ((local T *)a_slab[side][term])[line] = a_next[n].s0;
      ((local T *)a_slab[side][term + 1])[line] = a_next[n].s1;
      ((local T *)a_slab[side][term + 2])[line] = a_next[n].s2;
      ((local T *)a_slab[side][term + 3])[line] = a_next[n].s3;
    }}
    UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot % (128 / 4) * 4, term = slot / (128 / 4);
    if (256 % TEAM == 0 || slot < 256) {
      b_slab[side][term][line / 4] = b_next[n];
    }}
    barrier(CLK_LOCAL_MEM_FENCE);
    TAKE(side, 0)
    const int k = DEPTH - 1;
      UNROLLED for (int i = 0; i < ROWS; i++) UNROLLED for (int j = 0; j < COLUMNS; j++) {
        sums[4 * i][j] += u[k % 2][i].s0 * v[k % 2][j];
        sums[4 * i + 1][j] += u[k % 2][i].s1 * v[k % 2][j];
        sums[4 * i + 2][j] += u[k % 2][i].s2 * v[k % 2][j];
        sums[4 * i + 3][j] += u[k % 2][i].s3 * v[k % 2][j];
      }
  }

  UNROLLED for (int i = 0; i < ROWS * 4; i++) UNROLLED for (int j = 0; j < COLUMNS; j++) {
    const long first_row = top + (y + i / 4 * DOWN) * 4, row = FOUR_AT(first_row, a_lines) + i % 4;
    const long column = left + (x + j * ACROSS) * 4;
    if (row >= first_row && column < b_lines) {
      global T *to = out + row * b_lines + FOUR_AT(column, b_lines);
      if (b_lines % 4 == 0) {
        *(global float4 *)(to + (0)) = sums[i][j];
      } else {
        if (column + 4 <= b_lines) to[0] = sums[i][j].s0;
        if (column + 3 <= b_lines) to[1] = sums[i][j].s1;
        if (column + 2 <= b_lines) to[2] = sums[i][j].s2;
        to[3] = sums[i][j].s3;
//= lines 200 to 208 of cpu matmul, large: float #1
#undef FOUR_AT
#undef TERM
#undef TAKE

//== gpu matmul, unaligned and turned: float #1
//= lines 1 to 4 of gpu matmul, large: float #1
#define TEAM 64
#define LOAD(from) vload4(0, from)
#define STORE(value, to) vstore4(value, 0, to)

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void matmul(
//= lines 10 to 39 of gpu matmul, large: float #1
  enum { HEIGHT = 32, WIDTH = 32, DEPTH = 16, ROWS = 4 / 4, COLUMNS = 4 / 4 };
  enum { DOWN = HEIGHT / 4, ACROSS = WIDTH / 4, PATCH = ACROSS < 8 ? ACROSS : 8 };
//= lines 42 to 49 of gpu matmul, large: float #1
  local V a_slab[2][DEPTH][32 / 4 + 1];
  long a_at[2];
  V a_next[2];
  UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
    const long k = start + term;
    a_at[n] = (FOUR_AT(top + line / 4 * 4, a_lines) + line % 4) * a_line + k * a_step;
        a_next[n] = 0;
    if (k >= begin) a_next[n] = vload4(0, a + (a_at[n]));
  }}
  local V b_slab[2][DEPTH][32 / 4 + 1];
  long b_at[2];
  V b_next[2];
  UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (128 % TEAM == 0 || slot < 128) {
    const long k = start + term;
    b_at[n] = (FOUR_AT(left + line / 4 * 4, b_lines) + line % 4) * b_line + k * b_step;
    #define TERM(i) (k + i >= begin ? b[b_at[n] + i * b_step] : 0)
    b_next[n] = (V)(TERM(0), TERM(1), TERM(2), TERM(3));
#undef TERM
//= lines 72 to 79 of gpu matmul, large: float #1
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
      a_slab[side][term][line / 4] = a_next[n];
    }}
    UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (128 % TEAM == 0 || slot < 128) {
      ((local T *)b_slab[side][term])[line] = b_next[n].s0;
      ((local T *)b_slab[side][term + 1])[line] = b_next[n].s1;
      ((local T *)b_slab[side][term + 2])[line] = b_next[n].s2;
      ((local T *)b_slab[side][term + 3])[line] = b_next[n].s3;
//= lines 91 to 95 of gpu matmul, large: float #1
    if (remaining > 1) {
      const int advance = remaining > 1 ? DEPTH : 0;
      UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
        a_at[n] += advance * a_step;
        a_next[n] = vload4(0, a + (a_at[n]));
      }}
      UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (128 % TEAM == 0 || slot < 128) {
        b_at[n] += advance * 1;
        b_next[n] = vload4(0, b + (b_at[n]));
//= lines 109 to 121 of gpu matmul, large: float #1
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
      a_slab[side][term][line / 4] = a_next[n];
    }}
    UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (128 % TEAM == 0 || slot < 128) {
      ((local T *)b_slab[side][term])[line] = b_next[n].s0;
      ((local T *)b_slab[side][term + 1])[line] = b_next[n].s1;
      ((local T *)b_slab[side][term + 2])[line] = b_next[n].s2;
      ((local T *)b_slab[side][term + 3])[line] = b_next[n].s3;
//= lines 133 to 169 of gpu matmul, large: float #1
//== gpu matmul, on tensor cores: half #1
//= lines 1 to 22 of cpu matmul, batched and widened: half #1
#define TEAM 128
#define LOAD(from) vload8(0, from)
#define STORE(value, to) vstore8(value, 0, to)

kernel __attribute__((reqd_work_group_size(128, 1, 1))) void matmul(
    global half *restrict out,
//= lines 29 to 57 of cpu matmul, batched and widened: half #1
enum { HEIGHT = 64, WIDTH = 128, DEPTH = 64, STEPS = 4, PITCH = WIDTH + 8, BAND = 8 };
enum { DOWN = HEIGHT / 2 / 16, ACROSS = WIDTH / 2 / 8, STAGE = 24576, AHEAD = 2 };
local uint4 pool[73728 / 16] __attribute__((aligned(1024)));
#define LOCAL(type, at) (*(local type *)((local uchar *)pool + (at)))
#define SHARED(at) ((uint)(size_t)pool + (at))
#define AT(rows, row, byte) ((byte) / 128 * (rows) * 128 + (row) * 128 + ((byte) % 128 ^ ((row) % 4 * 2 + (row) / 4 % 2) * 16))
// The sum of two places that have no bit of a row or a column in common.
#define SHIFTED_BY(at, by) (((at) ^ ((by) & 0x70)) + ((by) & ~0x70))
#define PACK(into, low, high) asm volatile("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(into) : "f"(low), "f"(high))
#define COMMIT() asm volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT(pending) asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")
#define ADVANCE(at) (at = at == (3 - 1) * STAGE ? 0 : at + STAGE)
const uint lane = member % 32, warp = member / 32;
const uint warp_top = warp / 2 * DOWN * 16, warp_left = warp % 2 * ACROSS * 8;
// Groups go down a band of tiles before they go across, so those that run together share their slabs.
const uint tile = unit - layer * down * across, band_size = BAND * (uint)across;
const uint band_top = tile / band_size * BAND, band_rows = min((uint)down - band_top, (uint)BAND);
const long tile_top = (long)(band_top + tile % band_size % band_rows) * HEIGHT;
const long tile_left = (long)(tile % band_size / band_rows) * WIDTH;
const int rows = min(a_lines - tile_top, (long)HEIGHT), columns = min(b_lines - tile_left, (long)WIDTH);
const int terms = end - begin, slabs = (terms + DEPTH - 1) / DEPTH;
uint stage = 0, spare = 0;
_Pragma("unroll 1") for (int slab = 0; slab < AHEAD; slab++, spare += STAGE) {
  if (slab < slabs) {
    {
      enum { PIECE = 8, PANEL = 64, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = rows - row, columns_left = terms - slab * DEPTH - column;
      global const half * from = a + tile_top * a_line + (begin + slab * DEPTH) * 1 + row * a_line + column * 1;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 64; c += PANEL) {
        const int piece = r / APART * (64 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 2), AT(64, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * a_line + c * 1;
        if ((true) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
          :: "r"(SHARED(to)), "l"(at), "r"(clamp(rest, 0, (int)PIECE) * 2) : "memory");
        }
      }
    }
    {
      enum { PIECE = 8, PANEL = 64, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = terms - slab * DEPTH - row, columns_left = columns - column;
      global const half * from = b + tile_left * 1 + (begin + slab * DEPTH) * b_step + row * b_step + column * 1;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 128; c += PANEL) {
        const int piece = r / APART * (128 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + 8192 + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 2), AT(64, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * b_step + c * 1;
        if ((true) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
          :: "r"(SHARED(to)), "l"(at), "r"(clamp(rest, 0, (int)PIECE) * 2) : "memory");
//= lines 72 to 75 of cpu cumprod across: float #1
  COMMIT();
}
T sums[DOWN][ACROSS][4];
#define EACH_PAIR UNROLLED for (int i = 0; i < DOWN; i++) UNROLLED for (int j = 0; j < ACROSS; j++) \
UNROLLED for (int n = 0; n < 4; n += 2)
EACH_PAIR sums[i][j][n] = sums[i][j][n + 1] = 0;
uint u[2][DOWN][4];
uint v[2][ACROSS / 2][4];
AWAIT(AHEAD - 1);
barrier(CLK_LOCAL_MEM_FENCE);
{
  const int next = 0;
  UNROLLED for (int i = 0; i < DOWN; i++) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
    : "=r"(u[next % 2][i][0]), "=r"(u[next % 2][i][1]), "=r"(u[next % 2][i][2]), "=r"(u[next % 2][i][3])
    : "r"(SHARED(stage + SHIFTED_BY(AT(64, (uint)(warp_top + (lane / 8) % 2 * 8 + lane % 8), (uint)((lane / 8) / 2 * 8) * 2), AT(64, (uint)(i * 16), (uint)((next) * 16) * 2)))) : "memory");
  }
  UNROLLED for (int j = 0; j < ACROSS / 2; j++) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
    : "=r"(v[next % 2][j][0]), "=r"(v[next % 2][j][1]), "=r"(v[next % 2][j][2]), "=r"(v[next % 2][j][3])
    : "r"(SHARED(stage + 8192 + SHIFTED_BY(AT(64, (uint)((lane / 8) % 2 * 8 + lane % 8), (uint)(warp_left + (lane / 8) / 2 * 8) * 2), AT(64, (uint)((next) * 16), (uint)(j * 16) * 2)))) : "memory");
  }
}
for (int slab = AHEAD; slab < slabs + AHEAD; slab++) {
  UNROLLED for (int step = 0; step < STEPS; step++) {
    const int next = (step + 1) % STEPS;
    if (next == 0) {
      COMMIT();
      AWAIT(AHEAD - 1);
      barrier(CLK_LOCAL_MEM_FENCE);
      ADVANCE(stage), ADVANCE(spare);
    }
    UNROLLED for (int i = 0; i < DOWN; i++) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
      : "=r"(u[next % 2][i][0]), "=r"(u[next % 2][i][1]), "=r"(u[next % 2][i][2]), "=r"(u[next % 2][i][3])
      : "r"(SHARED(stage + SHIFTED_BY(AT(64, (uint)(warp_top + (lane / 8) % 2 * 8 + lane % 8), (uint)((lane / 8) / 2 * 8) * 2), AT(64, (uint)(i * 16), (uint)((next) * 16) * 2)))) : "memory");
    }
    UNROLLED for (int j = 0; j < ACROSS / 2; j++) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
      : "=r"(v[next % 2][j][0]), "=r"(v[next % 2][j][1]), "=r"(v[next % 2][j][2]), "=r"(v[next % 2][j][3])
      : "r"(SHARED(stage + 8192 + SHIFTED_BY(AT(64, (uint)((lane / 8) % 2 * 8 + lane % 8), (uint)(warp_left + (lane / 8) / 2 * 8) * 2), AT(64, (uint)((next) * 16), (uint)(j * 16) * 2)))) : "memory");
    }
    {
      enum { PIECE = 8, PANEL = 64, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = rows - row, columns_left = terms - slab * DEPTH - column;
      global const half * from = a + tile_top * a_line + (begin + slab * DEPTH) * 1 + row * a_line + column * 1;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 64; c += PANEL) {
        const int piece = r / APART * (64 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 2), AT(64, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * a_line + c * 1;
        if ((piece % 2 == step) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
          :: "r"(SHARED(to)), "l"(at), "r"(clamp(rest, 0, (int)PIECE) * 2) : "memory");
        }
      }
    }
    {
      enum { PIECE = 8, PANEL = 64, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = terms - slab * DEPTH - row, columns_left = columns - column;
      global const half * from = b + tile_left * 1 + (begin + slab * DEPTH) * b_step + row * b_step + column * 1;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 128; c += PANEL) {
        const int piece = r / APART * (128 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + 8192 + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 2), AT(64, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * b_step + c * 1;
        if ((piece % 2 == step) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
          :: "r"(SHARED(to)), "l"(at), "r"(clamp(rest, 0, (int)PIECE) * 2) : "memory");
        }
      }
    }
    UNROLLED for (int i = 0; i < DOWN; i++) UNROLLED for (int j = 0; j < ACROSS; j++) {
      asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[i][j][0]), "+f"(sums[i][j][1]), "+f"(sums[i][j][2]), "+f"(sums[i][j][3])
      : "r"(u[step % 2][i][0]), "r"(u[step % 2][i][1]), "r"(u[step % 2][i][2]), "r"(u[step % 2][i][3]),
      "r"(v[step % 2][j / 2][j % 2 * 2]), "r"(v[step % 2][j / 2][j % 2 * 2 + 1]));
    }
  }
}
AWAIT(0);
barrier(CLK_LOCAL_MEM_FENCE);
EACH_PAIR {
  const uint row = warp_top + i * 16 + n * 4 + lane / 4, column = warp_left + j * 8 + lane % 4 * 2;
  const uint at = (row * PITCH + column) * 2;
  uint bits;
  PACK(bits, sums[i][j][n], sums[i][j][n + 1]);
  LOCAL(uint, at) = bits;
}
barrier(CLK_LOCAL_MEM_FENCE);
const long corner = tile_top * b_lines + tile_left;
if (b_lines % LANES == 0) {
  enum { VECTORS = WIDTH / LANES, APART = TEAM / VECTORS };
  const int column = member % VECTORS * LANES;
  _Pragma("unroll 4") for (int row = member / VECTORS; row < rows && column < columns; row += APART) {
    const uint at = (row * PITCH + column) * 2;
    *(global uint4 *)(out + corner + row * b_lines + column) = LOCAL(uint4, at);
  }
} else {
  _Pragma("unroll 4") for (int cell = member; cell < rows * WIDTH; cell += TEAM) {
    const int row = cell / WIDTH, column = cell % WIDTH;
    const uint at = (row * PITCH + column) * 2;
    if (column < columns) vstore_half(vload_half(at / 2, (local half *)pool), 0, out + (corner + row * b_lines + column));
  }
}

//= lines 203 to 208 of cpu matmul, large: float #1
#undef LOCAL
#undef SHARED
#undef AT
#undef SHIFTED_BY
#undef PACK
#undef COMMIT
#undef AWAIT
#undef ADVANCE
#undef EACH_PAIR

//== gpu matmul, on tensor cores: half #2
//= lines 1 to 20 of cpu matmul, batched and widened: half #1
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global half *restrict in1, global half *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1) {
//= lines 5 to 11 of gpu segmented cumsum: float #1
      vstore8(pack_half8(unpack_half8(vload8(0, (global const ushort *)(in1 + (at2_ + from_))))), 0, (global ushort *)(out + (at_ + from_)));
//= lines 13 to 16 of gpu concat: float #1
        vstore_half(vload_half(0, in1 + (at2_ + j_)), 0, out + (at_ + j_));
//= lines 40 to 44 of cpu sum across: float #1
//== gpu matmul, on tensor cores: double #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define UNROLLED _Pragma("unroll")
#define LANES 2
#define TEAM 128
#define LOAD(from) vload2(0, from)
#define STORE(value, to) vstore2(value, 0, to)

kernel __attribute__((reqd_work_group_size(128, 1, 1))) void matmul(
    global double *restrict out,
    global const double *restrict a, long a_first, long a_lines, long a_line, long a_step, long a_out,
    long down, int height,
    global const double *restrict b, long b_first, long b_lines, long b_line, long b_step, long b_out,
    long across, int width,
    long depth, long chunk, long parts, long matrices, long8 batch, long8 a_leaps, long8 b_leaps) {
#pragma OPENCL FP_CONTRACT ON
  typedef double T;
  typedef double2 V;
//= lines 19 to 39 of cpu matmul, large: float #1
enum { HEIGHT = 64, WIDTH = 128, DEPTH = 16, STEPS = 4, PITCH = WIDTH + 8, BAND = 8 };
enum { DOWN = HEIGHT / 2 / 16, ACROSS = WIDTH / 2 / 8, STAGE = 24576, AHEAD = 3 };
local uint4 pool[98304 / 16] __attribute__((aligned(1024)));
//= lines 61 to 68 of gpu matmul, on tensor cores: half #1
#define ADVANCE(at) (at = at == (4 - 1) * STAGE ? 0 : at + STAGE)
//= lines 70 to 82 of gpu matmul, on tensor cores: half #1
      enum { PIECE = 1, PANEL = 16, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = rows - row, columns_left = terms - slab * DEPTH - column;
      global const double * from = a + tile_top * a_line + (begin + slab * DEPTH) * a_step + row * a_line + column * a_step;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 16; c += PANEL) {
        const int piece = r / APART * (16 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 8), AT(64, (uint)(r), (uint)(c) * 8));
        global const double * at = from + r * a_line + c * a_step;
        if ((true) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.ca.shared.global [%0], [%1], 8, beyond; }"
          :: "r"(SHARED(to)), "l"(at), "r"(rows_left), "r"(r), "r"(columns_left), "r"(c) : "memory");
//= lines 94 to 97 of gpu matmul, on tensor cores: half #1
      enum { PIECE = 1, PANEL = 16, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = terms - slab * DEPTH - row, columns_left = columns - column;
      global const double * from = b + tile_left * b_line + (begin + slab * DEPTH) * b_step + row * b_step + column * b_line;
      UNROLLED for (int r = 0; r < 16; r += APART) UNROLLED for (int c = 0; c < 128; c += PANEL) {
        const int piece = r / APART * (128 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + 8192 + SHIFTED_BY(AT(16, (uint)(row), (uint)(column) * 8), AT(16, (uint)(r), (uint)(c) * 8));
        global const double * at = from + r * b_step + c * b_line;
        if ((true) && (16 % APART == 0 || row + r < 16)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.ca.shared.global [%0], [%1], 8, beyond; }"
          :: "r"(SHARED(to)), "l"(at), "r"(rows_left), "r"(r), "r"(columns_left), "r"(c) : "memory");
//= lines 109 to 118 of gpu matmul, on tensor cores: half #1
double u[2][DOWN][2];
double v[2][ACROSS / 2][2];
//= lines 121 to 125 of gpu matmul, on tensor cores: half #1
    UNROLLED for (int n = 0; n < 2; n++) u[next % 2][i][n] = LOCAL(double, stage + SHIFTED_BY(AT(64, (uint)(warp_top + lane / 4), (uint)(lane % 4) * 8), AT(64, (uint)(i * 16 + (n) % 2 * 8), (uint)((next) * 4 + (n) / 2 * 2) * 8)));
  }
  UNROLLED for (int j = 0; j < ACROSS / 2; j++) {
    UNROLLED for (int n = 0; n < 2; n++) v[next % 2][j][n] = LOCAL(double, stage + 8192 + SHIFTED_BY(AT(16, (uint)(lane % 4), (uint)(warp_left + lane / 4) * 8), AT(16, (uint)((next) * 4 + (n) / 2 * 2), (uint)(j * 16 + (n) % 2 * 8) * 8)));
//= lines 134 to 145 of gpu matmul, on tensor cores: half #1
      UNROLLED for (int n = 0; n < 2; n++) u[next % 2][i][n] = LOCAL(double, stage + SHIFTED_BY(AT(64, (uint)(warp_top + lane / 4), (uint)(lane % 4) * 8), AT(64, (uint)(i * 16 + (n) % 2 * 8), (uint)((next) * 4 + (n) / 2 * 2) * 8)));
    }
    UNROLLED for (int j = 0; j < ACROSS / 2; j++) {
      UNROLLED for (int n = 0; n < 2; n++) v[next % 2][j][n] = LOCAL(double, stage + 8192 + SHIFTED_BY(AT(16, (uint)(lane % 4), (uint)(warp_left + lane / 4) * 8), AT(16, (uint)((next) * 4 + (n) / 2 * 2), (uint)(j * 16 + (n) % 2 * 8) * 8)));
    }
    {
      enum { PIECE = 1, PANEL = 16, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = rows - row, columns_left = terms - slab * DEPTH - column;
      global const double * from = a + tile_top * a_line + (begin + slab * DEPTH) * a_step + row * a_line + column * a_step;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 16; c += PANEL) {
        const int piece = r / APART * (16 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 8), AT(64, (uint)(r), (uint)(c) * 8));
        global const double * at = from + r * a_line + c * a_step;
        if ((piece % 2 == step) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.ca.shared.global [%0], [%1], 8, beyond; }"
          :: "r"(SHARED(to)), "l"(at), "r"(rows_left), "r"(r), "r"(columns_left), "r"(c) : "memory");
//= lines 94 to 97 of gpu matmul, on tensor cores: half #1
      enum { PIECE = 1, PANEL = 16, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = terms - slab * DEPTH - row, columns_left = columns - column;
      global const double * from = b + tile_left * b_line + (begin + slab * DEPTH) * b_step + row * b_step + column * b_line;
      UNROLLED for (int r = 0; r < 16; r += APART) UNROLLED for (int c = 0; c < 128; c += PANEL) {
        const int piece = r / APART * (128 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + 8192 + SHIFTED_BY(AT(16, (uint)(row), (uint)(column) * 8), AT(16, (uint)(r), (uint)(c) * 8));
        global const double * at = from + r * b_step + c * b_line;
        if ((piece % 2 == step) && (16 % APART == 0 || row + r < 16)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.ca.shared.global [%0], [%1], 8, beyond; }"
          :: "r"(SHARED(to)), "l"(at), "r"(rows_left), "r"(r), "r"(columns_left), "r"(c) : "memory");
//= lines 182 to 185 of gpu matmul, on tensor cores: half #1
      asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
      "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+d"(sums[i][j][0]), "+d"(sums[i][j][1]), "+d"(sums[i][j][2]), "+d"(sums[i][j][3])
      : "d"(u[step % 2][i][0]), "d"(u[step % 2][i][1]), "d"(v[step % 2][j / 2][j % 2]));
//= lines 190 to 196 of gpu matmul, on tensor cores: half #1
  const uint at = (row * PITCH + column) * 8;
  LOCAL(double2, at) = (double2)(sums[i][j][n], sums[i][j][n + 1]);
//= lines 201 to 207 of gpu matmul, on tensor cores: half #1
    const uint at = (row * PITCH + column) * 8;
    *(global double2 *)(out + (corner + row * b_lines + column)) = LOCAL(V, at);
//= lines 210 to 213 of gpu matmul, on tensor cores: half #1
    const uint at = (row * PITCH + column) * 8;
    if (column < columns) out[corner + row * b_lines + column] = LOCAL(T, at);
//= lines 216 to 234 of gpu matmul, on tensor cores: half #1
//== gpu matmul, split depth: float #1
//= lines 1 to 53 of gpu matmul, unaligned and turned: float #1
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (128 % TEAM == 0 || slot < 128) {
//= lines 56 to 61 of gpu matmul, large: float #1
//= lines 61 to 64 of gpu matmul, unaligned and turned: float #1
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
//= lines 68 to 80 of gpu matmul, large: float #1
    if (128 % TEAM == 0 || slot < 128) {
//= lines 82 to 87 of gpu matmul, large: float #1
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
//= lines 90 to 95 of gpu matmul, large: float #1
    if (remaining > 1) {
      const int advance = remaining > 1 ? DEPTH : 0;
      UNROLLED for (int n = 0; n < 2; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (128 % TEAM == 0 || slot < 128) {
//= lines 101 to 104 of gpu matmul, large: float #1
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
//= lines 107 to 122 of gpu matmul, large: float #1
    if (128 % TEAM == 0 || slot < 128) {
//= lines 82 to 87 of gpu matmul, large: float #1
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (128 % TEAM == 0 || slot < 128) {
//= lines 132 to 169 of gpu matmul, large: float #1
//== gpu matmul, dots: float #1
//= lines 1 to 5 of gpu matmul, unaligned and turned: float #1
#define LOAD(from) (*(global const V *)(from))
#define STORE(value, to) vstore4(value, 0, to)

kernel __attribute__((reqd_work_group_size(256, 1, 1))) void matmul(
//= lines 10 to 19 of gpu matmul, large: float #1
  const long units = across * down * parts * matrices, given = (long)get_group_id(0) * (256 / TEAM) + get_local_id(0) / TEAM;
//= lines 21 to 39 of cpu matmul, large: float #1
//= lines 42 to 46 of cpu matmul, dots: float #1
  T sums[HEIGHT][WIDTH];
  UNROLLED for (int i = 0; i < HEIGHT; i++) UNROLLED for (int j = 0; j < WIDTH; j++) sums[i][j] = 0;

  const long whole = end - (end - begin) % LANES;
  #pragma unroll 2
  for (long k = begin + member * LANES; k < whole; k += TEAM * LANES) {
    V u[HEIGHT];
    UNROLLED for (int i = 0; i < HEIGHT; i++) u[i] = *(global const float4 *)(x[i] + (k));
    UNROLLED for (int j = 0; j < WIDTH; j++) {
      const V v = *(global const float4 *)(y[j] + (k));
      UNROLLED for (int i = 0; i < HEIGHT; i++) sums[i][j] = sums[i][j] + u[i].s0 * v.s0 + u[i].s1 * v.s1 + u[i].s2 * v.s2 + u[i].s3 * v.s3;
//= lines 58 to 61 of cpu matmul, dots: float #1
    const T sum = sums[i][j];
//= lines 63 to 69 of cpu matmul, dots of split depth: float #1
  enum { CELLS = HEIGHT * WIDTH, RUN = TEAM < 16 ? TEAM : 16 };
  local T shared[CELLS][256 + 1];
  const int self = get_local_id(0), leader = self - member;
  UNROLLED for (int cell = 0; cell < CELLS; cell++) shared[cell][self] = totals[cell / WIDTH][cell % WIDTH];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int task = member; TEAM > RUN && task < CELLS * RUN; task += TEAM) {
    local T *own = shared[task / RUN] + leader + task % RUN;
    T total = 0;
    for (int other = 0; other < TEAM; other += RUN) total += own[other];
    *own = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int cell = member; cell < CELLS; cell += TEAM) {
    const long row = top + cell / WIDTH, column = left + cell % WIDTH;
    T total = 0;
    for (int other = 0; other < RUN; other++) total += shared[cell][leader + other];
    if (live && row < a_lines && column < b_lines) out[row * a_out + column * b_out] = total;
//= lines 75 to 82 of cpu matmul, dots: float #1
//== gpu matmul, dots of split depth: float #1
//= lines 1 to 4 of cpu matmul, dots of split depth: float #1
#define TEAM 256
#define LOAD(from) (*(global const V *)(from))
#define STORE(value, to) (*(to) = (value))
//= lines 8 to 17 of gpu matmul, dots: float #1
//= lines 18 to 39 of cpu matmul, dots of split depth: float #1
  enum { HEIGHT = 4, WIDTH = 4 };
//= lines 41 to 48 of gpu matmul, dots: float #1
  #pragma unroll 4
//= lines 52 to 61 of cpu matmul, dots of split depth: float #1
//= lines 60 to 92 of gpu matmul, dots: float #1
//== gpu matmul, dots of split depth: float #2
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float *restrict in1, global float *restrict out, float neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int count2, int stride1_2, int stride2_2, int n, int chunk, int along2) {
//= lines 6 to 24 of gpu sum along: float #1
      const int t6 = at2_ + i_ * along2;
      const float4 t7 = (float4)(in1[t6], in1[t6 + 1 * along2], in1[t6 + 2 * along2], in1[t6 + 3 * along2]);
      totals_ = totals_ + t7;
    }
    const float2 t8 = (totals_.lo) + (totals_.hi);
    total_ = (t8.lo) + (t8.hi);
//= lines 39 to 42 of gpu argmin: float #2
        total_ = total_ + in1[at2_ + i2_ * along2];
//= lines 32 to 48 of gpu a step that is used again and again: float #1
//== gpu matmul, columns: float #1
//= lines 1 to 4 of gpu matmul, large: float #1
#define TEAM 1
//= lines 6 to 39 of gpu matmul, dots: float #1
  enum { WIDTH = 4 };
  global const float *y[WIDTH];
  V sums[WIDTH];
  UNROLLED for (int j = 0; j < WIDTH; j++) {
    y[j] = b + (left + j < b_lines ? left + j : left) * b_line;
    sums[j] = 0;
  }
  a += top * a_line;
  // The parts take turns, so that neighbours read side by side even when the columns are short.
  long k = part;
  for (; k + (8 - 1) * parts < depth; k += 8 * parts) {
    V u[8];
    UNROLLED for (int n = 0; n < 8; n++) u[n] = *(global const float4 *)(a + ((k + n * parts) * a_step));
    UNROLLED for (int n = 0; n < 8; n++) UNROLLED for (int j = 0; j < WIDTH; j++) {
      sums[j] += u[n] * y[j][(k + n * parts) * b_step];
    }
  }
  for (; k < depth; k += parts) {
    const V u = *(global const float4 *)(a + (k * a_step));
    UNROLLED for (int j = 0; j < WIDTH; j++) sums[j] += u * y[j][k * b_step];
  }
  UNROLLED for (int j = 0; j < WIDTH; j++) {
    T cells[LANES];
    STORE(sums[j], cells);
    UNROLLED for (int i = 0; i < LANES; i++) {
      if (live && left + j < b_lines) out[(top + i) * a_out + (left + j) * b_out] = cells[i];
//= lines 201 to 208 of cpu matmul, large: float #1

//== gpu matmul, dots repacked: float #1
//= lines 1 to 39 of gpu matmul, dots: float #1
//= lines 40 to 48 of gpu matmul, dots of split depth: float #1
//= lines 49 to 92 of gpu matmul, dots: float #1
//== gpu matmul, dots repacked: float #3
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float *restrict in1, global float *restrict out, int units, int n, int spans, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int count2, int stride1_2, int stride2_2, int step2) {
//= lines 5 to 12 of gpu broadcast: float #1
    if (from_ + 4 <= n) {
      const int t2 = at2_ + from_ * step2;
      *(global float4 *)(out + (at_ + from_)) = (float4)(in1[t2], in1[t2 + 1 * step2], in1[t2 + 2 * step2], in1[t2 + 3 * step2]);
//= lines 15 to 18 of gpu a user's kernel on a view #3
//= lines 18 to 23 of gpu short sort: float #2
//== gpu matmul, batched and widened: half #1
//= lines 1 to 57 of gpu matmul, on tensor cores: half #1
enum { HEIGHT = 32, WIDTH = 32, DEPTH = 64, STEPS = 4, PITCH = WIDTH + 8, BAND = 8 };
enum { DOWN = HEIGHT / 2 / 16, ACROSS = WIDTH / 2 / 8, STAGE = 12288, AHEAD = 3 };
local uint4 pool[49152 / 16] __attribute__((aligned(1024)));
//= lines 44 to 65 of gpu matmul, on tensor cores: double #1
//= lines 83 to 86 of gpu matmul, on tensor cores: half #1
      UNROLLED for (int r = 0; r < 32; r += APART) UNROLLED for (int c = 0; c < 64; c += PANEL) {
        const int piece = r / APART * (64 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + SHIFTED_BY(AT(32, (uint)(row), (uint)(column) * 2), AT(32, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * a_line + c * 1;
        if ((true) && (32 % APART == 0 || row + r < 32)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.cg.shared.global [%0], [%1], 16, beyond; }"
//= lines 77 to 81 of gpu matmul, on tensor cores: double #1
      enum { PIECE = 8, PANEL = 32, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = terms - slab * DEPTH - row, columns_left = columns - column;
      global const half * from = b + tile_left * 1 + (begin + slab * DEPTH) * b_step + row * b_step + column * 1;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 32; c += PANEL) {
        const int piece = r / APART * (32 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + 4096 + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 2), AT(64, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * b_step + c * 1;
        if ((true) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.cg.shared.global [%0], [%1], 16, beyond; }"
//= lines 93 to 103 of gpu matmul, on tensor cores: double #1
//= lines 119 to 127 of gpu matmul, on tensor cores: half #1
    : "r"(SHARED(stage + SHIFTED_BY(AT(32, (uint)(warp_top + (lane / 8) % 2 * 8 + lane % 8), (uint)((lane / 8) / 2 * 8) * 2), AT(32, (uint)(i * 16), (uint)((next) * 16) * 2)))) : "memory");
//= lines 129 to 132 of gpu matmul, on tensor cores: half #1
    : "r"(SHARED(stage + 4096 + SHIFTED_BY(AT(64, (uint)((lane / 8) % 2 * 8 + lane % 8), (uint)(warp_left + (lane / 8) / 2 * 8) * 2), AT(64, (uint)((next) * 16), (uint)(j * 16) * 2)))) : "memory");
//= lines 134 to 147 of gpu matmul, on tensor cores: half #1
      : "r"(SHARED(stage + SHIFTED_BY(AT(32, (uint)(warp_top + (lane / 8) % 2 * 8 + lane % 8), (uint)((lane / 8) / 2 * 8) * 2), AT(32, (uint)(i * 16), (uint)((next) * 16) * 2)))) : "memory");
//= lines 149 to 152 of gpu matmul, on tensor cores: half #1
      : "r"(SHARED(stage + 4096 + SHIFTED_BY(AT(64, (uint)((lane / 8) % 2 * 8 + lane % 8), (uint)(warp_left + (lane / 8) / 2 * 8) * 2), AT(64, (uint)((next) * 16), (uint)(j * 16) * 2)))) : "memory");
//= lines 154 to 159 of gpu matmul, on tensor cores: half #1
      UNROLLED for (int r = 0; r < 32; r += APART) UNROLLED for (int c = 0; c < 64; c += PANEL) {
        const int piece = r / APART * (64 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + SHIFTED_BY(AT(32, (uint)(row), (uint)(column) * 2), AT(32, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * a_line + c * 1;
        if ((piece % 2 == step) && (32 % APART == 0 || row + r < 32)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.cg.shared.global [%0], [%1], 16, beyond; }"
//= lines 77 to 81 of gpu matmul, on tensor cores: double #1
      enum { PIECE = 8, PANEL = 32, APART = 128 / (PANEL / PIECE) };
      const int row = get_local_id(0) / (PANEL / PIECE), column = get_local_id(0) % (PANEL / PIECE) * PIECE;
      const int rows_left = terms - slab * DEPTH - row, columns_left = columns - column;
      global const half * from = b + tile_left * 1 + (begin + slab * DEPTH) * b_step + row * b_step + column * 1;
      UNROLLED for (int r = 0; r < 64; r += APART) UNROLLED for (int c = 0; c < 32; c += PANEL) {
        const int piece = r / APART * (32 / PANEL) + c / PANEL, rest = r < rows_left ? columns_left - c : 0;
        const uint to = spare + 4096 + SHIFTED_BY(AT(64, (uint)(row), (uint)(column) * 2), AT(64, (uint)(r), (uint)(c) * 2));
        global const half * at = from + r * b_step + c * 1;
        if ((piece % 2 == step) && (64 % APART == 0 || row + r < 64)) {
          asm volatile("{ .reg .pred beyond; setp.le.s32 beyond, %2, %3; setp.le.or.s32 beyond, %4, %5, beyond;"
          "cp.async.cg.shared.global [%0], [%1], 16, beyond; }"
//= lines 160 to 164 of gpu matmul, on tensor cores: double #1
//= lines 186 to 234 of gpu matmul, on tensor cores: half #1
//== gpu complex, an expression and a sum #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(const global float2 *restrict in1, float k1, float k2, global float2 *restrict out, int units, int n) {
//= lines 17 to 20 of gpu packed: long #1
      const float4 t1 = *(global const float4 *)(((global float *)in1) + ((long)from_ * 2));
      const float2 t2 = (float2)(t1.s0, t1.s2);
      const float2 t3 = (float2)(t1.s1, t1.s3);
      const float2 t4 = t2;
      const float2 t5 = -t3;
      const float2 t6 = t2 * t4 - t3 * t5 + (float2)(k1);
      const float2 t7 = t2 * t5 + t3 * t4 + (float2)(k2);
      *(global float4 *)(((global float *)out) + ((long)from_ * 2)) = (float4)(t6.s0, t7.s0, t6.s1, t7.s1);
    } else {
      const int t8 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t8; j_++) {
        const float2 t9 = *(global const float2 *)(((global float *)in1) + ((long)j_ * 2));
        const float t10 = t9.s0;
        const float t11 = t9.s1;
        const float t12 = t10;
        const float t13 = -t11;
        *(global float2 *)(((global float *)out) + ((long)j_ * 2)) = (float2)(t10 * t12 - t11 * t13 + k1, t10 * t13 + t11 * t12 + k2);
//= lines 40 to 44 of cpu sum across: float #1
//== gpu complex, an expression and a sum #2
//= lines 1 to 4 of gpu a step that is used again and again: float #1
void fold(const global float2 *restrict in1, global float2 *restrict out, float2 neutral, int units, int batch, int offset1, int offset2, int count1, int stride1_1, int stride2_1, int n, int chunk) {
  local float2 shared_[256];
//= lines 7 to 10 of gpu a step that is used again and again: float #1
  float total_ = neutral.s0;
  float total2_ = neutral.s1;
//= lines 12 to 17 of gpu a step that is used again and again: float #1
    float4 totals_ = (float4)(neutral.s0);
    float4 totals2_ = (float4)(neutral.s1);
//= lines 19 to 22 of gpu a step that is used again and again: float #1
      const float8 t5 = *(global const float8 *)(((global float *)in1) + ((long)(at2_ + i_) * 2));
      const float4 t6 = totals2_ + (float4)(t5.s1, t5.s3, t5.s5, t5.s7);
      totals_ = totals_ + (float4)(t5.s0, t5.s2, t5.s4, t5.s6);
      totals2_ = t6;
    }
    const float2 t7 = (totals_.lo) + (totals_.hi);
    const float2 t8 = (totals2_.lo) + (totals2_.hi);
    total_ = (t7.lo) + (t7.hi);
    total2_ = (t8.lo) + (t8.hi);
//= lines 39 to 42 of gpu argmin: float #2
        const float2 t10 = *(global const float2 *)(((global float *)in1) + ((long)(at2_ + i2_) * 2));
        const float t11 = total2_ + t10.s1;
        total_ = total_ + t10.s0;
        total2_ = t11;
//= lines 32 to 35 of gpu a step that is used again and again: float #1
  vstore2((float2)(total_, total2_), 0, ((local float *)shared_) + ((long)item_ * 2));
//= lines 37 to 40 of gpu a step that is used again and again: float #1
      const float2 t12 = vload2(0, ((local float *)shared_) + ((long)(item_ + half_way_) * 2));
      const float t13 = total2_ + t12.s1;
      total_ = total_ + t12.s0;
      total2_ = t13;
      vstore2((float2)(total_, total2_), 0, ((local float *)shared_) + ((long)item_ * 2));
    }
    half_way_ = half_way_ / 2;
  }
  if (t2 && part_ == 0) *(global float2 *)(((global float *)out) + ((long)destination_ * 2)) = (float2)(total_, total2_);
}

//== gpu complex, an expression and a sum #3
//= lines 1 to 6 of cpu complex, an expression and a sum #3
static __attribute__((always_inline)) uint shuffle_word(uint value, int mask) {
  uint other;
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(other) : "r"(value), "r"(mask));
  return other;
}
static __attribute__((always_inline)) uint2 shuffle_words(uint2 value, int mask) {
  return (uint2)(shuffle_word(value.x, mask), shuffle_word(value.y, mask));
}

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void kernel_001(const global double2 *restrict in_, global double2 *restrict out_) {
  local ulong shared_[2048];
  local double2 *shared_cdouble_ = (local double2 *)shared_;
  const int item_ = (int)get_local_id(0);
  const int member_ = item_ & 255;
  const double2 t1 = *(global const double2 *)(((global double *)in_) + ((long)member_ * 2));
  const double2 t2 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 512) * 2));
  const double2 t3 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 1024) * 2));
  const double2 t4 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 1536) * 2));
  const double2 t5 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 256) * 2));
  const double t6 = 0.0 + t1.s0 + t5.s0;
  const double t7 = 0.0 + t1.s1 + t5.s1;
  const double2 t8 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 768) * 2));
  const double t9 = 0.0 + t2.s0 + t8.s0;
  const double t10 = 0.0 + t2.s1 + t8.s1;
  const double2 t11 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 1280) * 2));
  const double t12 = 0.0 + t3.s0 + t11.s0;
  const double t13 = 0.0 + t3.s1 + t11.s1;
  const double2 t14 = *(global const double2 *)(((global double *)in_) + ((long)(member_ + 1792) * 2));
  const double t15 = 0.0 + t4.s0 + t14.s0;
  const double t16 = 0.0 + t4.s1 + t14.s1;
  double other_ = as_double(shuffle_words(as_uint2((double)t6), 1));
  double other2_ = as_double(shuffle_words(as_uint2((double)t7), 1));
  const double t17 = t6 + other_;
  const double t18 = t7 + other2_;
  double other3_ = as_double(shuffle_words(as_uint2((double)t9), 1));
  double other4_ = as_double(shuffle_words(as_uint2((double)t10), 1));
  const double t19 = t9 + other3_;
  const double t20 = t10 + other4_;
  double other5_ = as_double(shuffle_words(as_uint2((double)t12), 1));
  double other6_ = as_double(shuffle_words(as_uint2((double)t13), 1));
  const double t21 = t12 + other5_;
  const double t22 = t13 + other6_;
  double other7_ = as_double(shuffle_words(as_uint2((double)t15), 1));
  double other8_ = as_double(shuffle_words(as_uint2((double)t16), 1));
  const double t23 = t15 + other7_;
  const double t24 = t16 + other8_;
  double other9_ = as_double(shuffle_words(as_uint2((double)t17), 2));
  double other10_ = as_double(shuffle_words(as_uint2((double)t18), 2));
  const double t25 = t17 + other9_;
  const double t26 = t18 + other10_;
  double other11_ = as_double(shuffle_words(as_uint2((double)t19), 2));
  double other12_ = as_double(shuffle_words(as_uint2((double)t20), 2));
  const double t27 = t19 + other11_;
  const double t28 = t20 + other12_;
  double other13_ = as_double(shuffle_words(as_uint2((double)t21), 2));
  double other14_ = as_double(shuffle_words(as_uint2((double)t22), 2));
  const double t29 = t21 + other13_;
  const double t30 = t22 + other14_;
  double other15_ = as_double(shuffle_words(as_uint2((double)t23), 2));
  double other16_ = as_double(shuffle_words(as_uint2((double)t24), 2));
  const double t31 = t23 + other15_;
  const double t32 = t24 + other16_;
  double other17_ = as_double(shuffle_words(as_uint2((double)t25), 4));
  double other18_ = as_double(shuffle_words(as_uint2((double)t26), 4));
  const double t33 = t25 + other17_;
  const double t34 = t26 + other18_;
  double other19_ = as_double(shuffle_words(as_uint2((double)t27), 4));
  double other20_ = as_double(shuffle_words(as_uint2((double)t28), 4));
  const double t35 = t27 + other19_;
  const double t36 = t28 + other20_;
  double other21_ = as_double(shuffle_words(as_uint2((double)t29), 4));
  double other22_ = as_double(shuffle_words(as_uint2((double)t30), 4));
  const double t37 = t29 + other21_;
  const double t38 = t30 + other22_;
  double other23_ = as_double(shuffle_words(as_uint2((double)t31), 4));
  double other24_ = as_double(shuffle_words(as_uint2((double)t32), 4));
  const double t39 = t31 + other23_;
  const double t40 = t32 + other24_;
  double other25_ = as_double(shuffle_words(as_uint2((double)t33), 8));
  double other26_ = as_double(shuffle_words(as_uint2((double)t34), 8));
  const double t41 = t33 + other25_;
  const double t42 = t34 + other26_;
  double other27_ = as_double(shuffle_words(as_uint2((double)t35), 8));
  double other28_ = as_double(shuffle_words(as_uint2((double)t36), 8));
  const double t43 = t35 + other27_;
  const double t44 = t36 + other28_;
  double other29_ = as_double(shuffle_words(as_uint2((double)t37), 8));
  double other30_ = as_double(shuffle_words(as_uint2((double)t38), 8));
  const double t45 = t37 + other29_;
  const double t46 = t38 + other30_;
  double other31_ = as_double(shuffle_words(as_uint2((double)t39), 8));
  double other32_ = as_double(shuffle_words(as_uint2((double)t40), 8));
  const double t47 = t39 + other31_;
  const double t48 = t40 + other32_;
  double other33_ = as_double(shuffle_words(as_uint2((double)t41), 16));
  double other34_ = as_double(shuffle_words(as_uint2((double)t42), 16));
  double other35_ = as_double(shuffle_words(as_uint2((double)t43), 16));
  double other36_ = as_double(shuffle_words(as_uint2((double)t44), 16));
  double other37_ = as_double(shuffle_words(as_uint2((double)t45), 16));
  double other38_ = as_double(shuffle_words(as_uint2((double)t46), 16));
  double other39_ = as_double(shuffle_words(as_uint2((double)t47), 16));
  double other40_ = as_double(shuffle_words(as_uint2((double)t48), 16));
  const double t49 = t43 + other35_;
  const double t50 = t44 + other36_;
  const double t51 = t45 + other37_;
  const double t52 = t46 + other38_;
  const double t53 = t47 + other39_;
  const double t54 = t48 + other40_;
  vstore2((double2)(t41 + other33_, t42 + other34_), 0, ((local double *)shared_cdouble_) + ((long)item_ * 2));
  vstore2((double2)(t49, t50), 0, ((local double *)shared_cdouble_) + ((long)(item_ + 256) * 2));
  vstore2((double2)(t51, t52), 0, ((local double *)shared_cdouble_) + ((long)(item_ + 512) * 2));
  vstore2((double2)(t53, t54), 0, ((local double *)shared_cdouble_) + ((long)(item_ + 768) * 2));
  barrier(CLK_LOCAL_MEM_FENCE);
  const int t55 = item_ & 31;
  const double2 t56 = vload2(0, ((local double *)shared_cdouble_) + ((long)t55 * 2));
  const double2 t57 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 32) * 2));
  const double2 t58 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 64) * 2));
  const double2 t59 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 96) * 2));
  const double2 t60 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 128) * 2));
  const double2 t61 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 160) * 2));
  const double2 t62 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 192) * 2));
  const double2 t63 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 224) * 2));
  const double t64 = t56.s0 + t57.s0 + t58.s0 + t59.s0 + t60.s0 + t61.s0 + t62.s0 + t63.s0;
  const double t65 = t56.s1 + t57.s1 + t58.s1 + t59.s1 + t60.s1 + t61.s1 + t62.s1 + t63.s1;
  const double2 t66 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 256) * 2));
  const double2 t67 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 288) * 2));
  const double2 t68 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 320) * 2));
  const double2 t69 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 352) * 2));
  const double2 t70 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 384) * 2));
  const double2 t71 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 416) * 2));
  const double2 t72 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 448) * 2));
  const double2 t73 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 480) * 2));
  const double t74 = t66.s0 + t67.s0 + t68.s0 + t69.s0 + t70.s0 + t71.s0 + t72.s0 + t73.s0;
  const double t75 = t66.s1 + t67.s1 + t68.s1 + t69.s1 + t70.s1 + t71.s1 + t72.s1 + t73.s1;
  const double2 t76 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 512) * 2));
  const double2 t77 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 544) * 2));
  const double2 t78 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 576) * 2));
  const double2 t79 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 608) * 2));
  const double2 t80 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 640) * 2));
  const double2 t81 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 672) * 2));
  const double2 t82 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 704) * 2));
  const double2 t83 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 736) * 2));
  const double t84 = t76.s0 + t77.s0 + t78.s0 + t79.s0 + t80.s0 + t81.s0 + t82.s0 + t83.s0;
  const double t85 = t76.s1 + t77.s1 + t78.s1 + t79.s1 + t80.s1 + t81.s1 + t82.s1 + t83.s1;
  const double2 t86 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 768) * 2));
  const double2 t87 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 800) * 2));
  const double2 t88 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 832) * 2));
  const double2 t89 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 864) * 2));
  const double2 t90 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 896) * 2));
  const double2 t91 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 928) * 2));
  const double2 t92 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 960) * 2));
  const double2 t93 = vload2(0, ((local double *)shared_cdouble_) + ((long)(t55 + 992) * 2));
  const double t94 = t86.s0 + t87.s0 + t88.s0 + t89.s0 + t90.s0 + t91.s0 + t92.s0 + t93.s0;
  const double t95 = t86.s1 + t87.s1 + t88.s1 + t89.s1 + t90.s1 + t91.s1 + t92.s1 + t93.s1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (member_ == 0) {
    *(global double2 *)(((global double *)out_) + ((long)0 * 2)) = (double2)(t64, t65);
    *(global double2 *)(((global double *)out_) + ((long)1 * 2)) = (double2)(t74, t75);
    *(global double2 *)(((global double *)out_) + ((long)2 * 2)) = (double2)(t84, t85);
    *(global double2 *)(((global double *)out_) + ((long)3 * 2)) = (double2)(t94, t95);
  }
}

//== gpu fft, in two passes, and compiled with its inverse #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
static __attribute__((always_inline)) float2 times_cfloat(float2 a, float2 b) {
  #pragma OPENCL FP_CONTRACT ON
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
static __attribute__((always_inline)) void dft8_cfloat(private float2 *v) {
  #pragma OPENCL FP_CONTRACT ON
  const float2 x1 = v[0];
  const float2 x2 = v[1];
  const float2 x3 = v[2];
  const float2 x4 = v[3];
  const float2 x5 = v[4];
  const float2 x6 = v[5];
  const float2 x7 = v[6];
  const float2 x8 = v[7];
  const float2 x9 = x1 + x5;
  const float2 x10 = x1 - x5;
  const float2 x11 = x2 + x6;
  const float2 x12 = x2 - x6;
  const float2 x13 = times_cfloat(x12, (float2)(0.70710677f, -0.70710677f));
  const float2 x14 = x3 + x7;
  const float2 x15 = x3 - x7;
  const float2 x16 = (float2)(x15.y, -x15.x);
  const float2 x17 = x4 + x8;
  const float2 x18 = x4 - x8;
  const float2 x19 = times_cfloat(x18, (float2)(-0.70710677f, -0.70710677f));
  const float2 x20 = x9 + x14;
  const float2 x21 = x9 - x14;
  const float2 x22 = x11 + x17;
  const float2 x23 = x11 - x17;
  const float2 x24 = (float2)(x23.y, -x23.x);
  const float2 x25 = x20 + x22;
  const float2 x26 = x20 - x22;
  const float2 x27 = x21 + x24;
  const float2 x28 = x21 - x24;
  const float2 x29 = x10 + x16;
  const float2 x30 = x10 - x16;
  const float2 x31 = x13 + x19;
  const float2 x32 = x13 - x19;
  const float2 x33 = (float2)(x32.y, -x32.x);
  const float2 x34 = x29 + x31;
  const float2 x35 = x29 - x31;
  const float2 x36 = x30 + x33;
  const float2 x37 = x30 - x33;
  v[0] = x25;
  v[1] = x34;
  v[2] = x27;
  v[3] = x36;
  v[4] = x26;
  v[5] = x35;
  v[6] = x28;
  v[7] = x37;
}
static __attribute__((always_inline)) float2 root4096_cfloat(uint k) {
  #pragma OPENCL FP_CONTRACT ON
  const uint quarters = (4 * k + 4096 / 2) / 4096;
  const float angle = (int)(4 * k - quarters * 4096) * 0.0003834952f, square = angle * angle;
  const float re = 1 + square * (-0.5f + square * (0.041666668f + square * (-0.0013888889f + square * (0.000024801588f + square * (-2.755732e-7f)))));
  const float im = -angle - angle * square * (-0.16666667f + square * (0.008333334f + square * (-0.0001984127f + square * (2.7557319e-6f))));
  const float2 root = quarters & 1 ? (float2)(im, -re) : (float2)(re, im);
  return quarters & 2 ? -root : root;
}

#define UNROLLED _Pragma("unroll")
kernel __attribute__((reqd_work_group_size(128, 1, 1))) void pass_1(
global float2 *restrict out, global const float2 *restrict in, long in_first, long lines,
global const float2 *restrict twiddles, global const float2 *restrict chirp,
global const float2 *restrict spectrum) {
  #pragma OPENCL FP_CONTRACT ON
  typedef float2 T;
  typedef uint I;
  local float2 cells[1040];
  T v[8] = {0};
  const uint id = get_local_id(0);
  const I first_line = get_group_id(0) * 16, last_line = lines - 1;
  uint slot, member;
  I line;
  in += in_first;
  slot = id / (16 * 8) * 16 + id % 16, member = id / 16 % 8;
  line = min(first_line + slot, last_line);
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const I place = line % 1024 + position * 1024;
        const I at = line / 1024 * (4096 * (I)16) + place;
        const bool is_there = position < 64 && (4096 >= 4096 || place < 4096 * (I)16);
        v[turn * 8 + r] = is_there ? (T)(in[at]) : (T)(0);
      }
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 1; r < (1 > 1 ? 8 : 1); r++) {
        v[turn * 8 + r] = times_cfloat(v[turn * 8 + r], twiddles[0 + (r - 1) * 1 + j % 1]);
      }
      dft8_cfloat(v + turn * 8);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        cells[slot * 65 + r * 8 + j] = v[turn * 8 + r];
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const uint start = j / 1 % 8 * 8 + j / (1 * 8) * 1 + j % 1;
        v[turn * 8 + r] = cells[slot * 65 + start + r * (8 / 8)];
      }
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 1; r < (8 > 1 ? 8 : 1); r++) {
        v[turn * 8 + r] = times_cfloat(v[turn * 8 + r], twiddles[7 + (r - 1) * 8 + j % 8]);
      }
      dft8_cfloat(v + turn * 8);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const I place = line % 16 + position * 16;
        const I at = line / 16 * (64 * (I)16 - (4096 - 4096) * (I)16) + place;
        if (first_line + slot <= last_line && position < 64 && (4096 == 4096 || place < 4096 * (I)16)) {
          out[at] = v[turn * 8 + r];
//= lines 199 to 204 of cpu matmul, large: float #1

#define UNROLLED _Pragma("unroll")
kernel __attribute__((reqd_work_group_size(128, 1, 1))) void pass_2(
global float2 *restrict out, global const float2 *restrict in, long in_first, long lines,
global const float2 *restrict twiddles, global const float2 *restrict chirp,
global const float2 *restrict spectrum) {
  #pragma OPENCL FP_CONTRACT ON
  typedef float2 T;
  typedef uint I;
  local float2 cells[1040];
  T v[8] = {0};
  const uint id = get_local_id(0);
  const I first_line = get_group_id(0) * 16, last_line = lines - 1;
  uint slot, member;
  I line;
  in += in_first;
  slot = id / (16 * 8) * 16 + id % 16, member = id / 16 % 8;
  line = min(first_line + slot, last_line);
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const I place = line % 1024 + position * 1024;
        const I at = line / 1024 * (4096 * (I)16) + place;
        const bool is_there = position < 64 && (4096 >= 4096 || place < 4096 * (I)16);
        v[turn * 8 + r] = is_there ? (T)(in[at]) : (T)(0);
      }
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const I k = line % 1024 / 16;
        const T low = root4096_cfloat(k * (j + r % 4 * 8));
        v[turn * 8 + r] = times_cfloat(v[turn * 8 + r], r < 4 ? low : times_cfloat(low, root4096_cfloat(k * (r / 4 * 4 * 8))));
      }
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 1; r < (1 > 1 ? 8 : 1); r++) {
        v[turn * 8 + r] = times_cfloat(v[turn * 8 + r], twiddles[0 + (r - 1) * 1 + j % 1]);
      }
      dft8_cfloat(v + turn * 8);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        cells[slot * 65 + r * 8 + j] = v[turn * 8 + r];
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const uint start = j / 1 % 8 * 8 + j / (1 * 8) * 1 + j % 1;
        v[turn * 8 + r] = cells[slot * 65 + start + r * (8 / 8)];
      }
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 1; r < (8 > 1 ? 8 : 1); r++) {
        v[turn * 8 + r] = times_cfloat(v[turn * 8 + r], twiddles[7 + (r - 1) * 8 + j % 8]);
      }
      dft8_cfloat(v + turn * 8);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 8;
    if (1 * 8 == 8 || j < 8) {
      UNROLLED for (uint r = 0; r < 8; r++) {
        const I position = j + r * 8;
        const I place = line % 1024 + position * 1024;
        const I at = line / 1024 * (64 * (I)1024 - (4096 - 4096) * (I)16) + place;
        if (first_line + slot <= last_line && position < 64 && (4096 == 4096 || place < 4096 * (I)16)) {
          out[at] = v[turn * 8 + r];
//= lines 199 to 204 of cpu matmul, large: float #1

//== gpu fft, in two passes, and compiled with its inverse #2
#line 1 "source"
// kernel_001: fused(fft, mul)

//= lines 2 to 6 of gpu fft, in two passes, and compiled with its inverse #1
static __attribute__((always_inline)) void dft4_cfloat(private float2 *v) {
//= lines 8 to 12 of gpu fft, in two passes, and compiled with its inverse #1
  const float2 x5 = x1 + x3;
  const float2 x6 = x1 - x3;
  const float2 x7 = x2 + x4;
  const float2 x8 = x2 - x4;
  const float2 x9 = (float2)(x8.y, -x8.x);
  const float2 x10 = x5 + x7;
  const float2 x11 = x5 - x7;
  const float2 x12 = x6 + x9;
  const float2 x13 = x6 - x9;
  v[0] = x10;
  v[1] = x12;
  v[2] = x11;
  v[3] = x13;
}
static __attribute__((always_inline)) void dft3_cfloat(private float2 *v) {
//= lines 8 to 11 of gpu fft, in two passes, and compiled with its inverse #1
  const float2 x4 = x2 + x3;
  const float2 x5 = x2 - x3;
  const float2 x6 = x1 + x4;
  const float2 x7 = x1 + x4 * -0.5f;
  const float2 x8 = x5 * 0.8660254f;
  const float2 x9 = (float2)(x8.y, -x8.x);
  const float2 x10 = x7 + x9;
  const float2 x11 = x7 - x9;
  v[0] = x6;
  v[1] = x10;
  v[2] = x11;
}

static __attribute__((always_inline)) float2 get_(int at1, float2 value, const global float2 *in_) {
  const float2 t1 = *(global const float2 *)(((global float *)in_) + ((long)(at1 % 7) * 2));
  const float t2 = t1.s0;
  const float t3 = t1.s1;
  const float t4 = value.s0;
  const float t5 = value.s1;
  const float2 t6 = (float2)(t4 * t2 - t5 * t3, t4 * t3 + t5 * t2);
  return t6;
}

#define UNROLLED _Pragma("unroll")
kernel __attribute__((reqd_work_group_size(128, 1, 1))) void kernel_001(
global float *restrict out, global const float *restrict in, long in_first, long lines,
global const float2 *restrict twiddles, global const float2 *restrict chirp,
global const float2 *restrict spectrum,
const global float2 *restrict in_) {
  #pragma OPENCL FP_CONTRACT ON
  typedef float2 T;
  typedef uint I;
  local float2 cells[896];
  T v[4] = {0};
  const uint id = get_local_id(0);
  const I first_line = get_group_id(0) * 32, last_line = lines - 1;
  uint slot, member;
  I line;
  in += in_first;
  slot = id / (1 * 4) * 1 + id % 1, member = id / 1 % 4;
  line = min(first_line + slot, last_line);
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 0; r < 4; r++) {
        const I position = j + r * 3;
        const I place = line % 1 + position * 1;
        const I at = line / 1 * (12 * (I)1) + place;
        const bool is_there = position < 12 && (12 >= 12 || place < 12 * (I)1);
        v[turn * 4 + r] = is_there ? (T)(in[at], 0) : (T)(0);
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 1; r < (1 > 1 ? 4 : 1); r++) {
        v[turn * 4 + r] = times_cfloat(v[turn * 4 + r], twiddles[0 + (r - 1) * 1 + j % 1]);
      }
      dft4_cfloat(v + turn * 4);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 0; r < 4; r++) {
        const I position = j + r * 3;
        cells[slot * 12 + r * 3 + j] = v[turn * 4 + r];
//= lines 109 to 113 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 4 || j < 4) {
      UNROLLED for (uint r = 0; r < 3; r++) {
        const I position = j + r * 4;
        const uint start = j / 1 % 4 * 3 + j / (1 * 4) * 1 + j % 1;
        v[turn * 3 + r] = cells[slot * 12 + start + r * (4 / 4)];
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 4 || j < 4) {
      UNROLLED for (uint r = 1; r < (4 > 1 ? 3 : 1); r++) {
        v[turn * 3 + r] = times_cfloat(v[turn * 3 + r], twiddles[3 + (r - 1) * 4 + j % 4]);
      }
      dft3_cfloat(v + turn * 3);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 4;
    if (1 * 4 == 4 || j < 4) {
      UNROLLED for (uint r = 0; r < 3; r++) {
        const I position = j + r * 4;
        const I place = line % 1 + position * 1, term = place / 1;
        const bool is_mirrored = term > 12 / 2, is_real = term == 0 || 2 * term == 12;
        const I source = is_mirrored ? 12 - term : term;
        const I at = (line / 1 * 7 + source) * 1 + place % 1;
        const T given = (T)(v[turn * 3 + r].x, is_mirrored ? -v[turn * 3 + r].y : v[turn * 3 + r].y);
        const T z = position < 12 && source < 7 ? get_(at, given, in_) : (T)(0);
        v[turn * 3 + r] = (T)(z.x, is_real ? 0 : is_mirrored ? -z.y : z.y);
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 4 || j < 4) {
      UNROLLED for (uint r = 0; r < 3; r++) {
        const I position = j + r * 4;
        v[turn * 3 + r] = v[turn * 3 + r].yx;
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 4 || j < 4) {
      UNROLLED for (uint r = 1; r < (1 > 1 ? 3 : 1); r++) {
        v[turn * 3 + r] = times_cfloat(v[turn * 3 + r], twiddles[11 + (r - 1) * 1 + j % 1]);
      }
      dft3_cfloat(v + turn * 3);
//= lines 110 to 113 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 4 || j < 4) {
      UNROLLED for (uint r = 0; r < 3; r++) {
        const I position = j + r * 4;
        cells[slot * 28 + r * 7 + j] = v[turn * 3 + r];
//= lines 109 to 113 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 0; r < 4; r++) {
        const I position = j + r * 3;
        const uint start = j / 1 % 3 * 7 + j / (1 * 3) * 1 + j % 1;
        v[turn * 4 + r] = cells[slot * 28 + start + r * (3 / 3)];
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 1; r < (3 > 1 ? 4 : 1); r++) {
        v[turn * 4 + r] = times_cfloat(v[turn * 4 + r], twiddles[13 + (r - 1) * 3 + j % 3]);
      }
      dft4_cfloat(v + turn * 4);
    }
  }
  UNROLLED for (uint turn = 0; turn < 1; turn++) {
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 0; r < 4; r++) {
        const I position = j + r * 3;
        v[turn * 4 + r] = v[turn * 4 + r].yx;
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 0; r < 4; r++) {
        const I position = j + r * 3;
        v[turn * 4 + r] *= 0.083333336f;
//= lines 91 to 94 of gpu fft, in two passes, and compiled with its inverse #1
    const uint j = member + turn * 4;
    if (1 * 4 == 3 || j < 3) {
      UNROLLED for (uint r = 0; r < 4; r++) {
        const I position = j + r * 3;
        const I place = line % 1 + position * 1;
        const I at = line / 1 * (12 * (I)1 - (12 - 12) * (I)1) + place;
        if (first_line + slot <= last_line && position < 12 && (12 == 12 || place < 12 * (I)1)) {
          out[at] = v[turn * 4 + r].x;
//= lines 141 to 147 of gpu fft, in two passes, and compiled with its inverse #1
//== gpu a Lua kernel, with checks that are proved, hoisted and deferred: float #1
//= lines 1 to 22 of cpu a Lua kernel, with checks that are proved, hoisted and deferred: float #1
kernel __attribute__((reqd_work_group_size(64, 1, 1)))
//= lines 24 to 32 of cpu a Lua kernel, with checks that are proved, hoisted and deferred: float #1
    volatile global uint *luacl_faults,
    uint luacl_launch) {
  const int t1 = (int)get_global_id(0);
  if (t1 >= count_) return;
  float sum_ = 0.0f;
  const int t2 = indices_[indices_offset_ + t1];
  const long t3 = (long)t2 + 3;
  const long t4 = (long)t2;
  const long t5 = (long)x_length_;
  const bool t6 = t4 >= -2147483648L && t4 < 2147483648L && add_long(t4, -1) >= 0 && t3 >= -2147483648L;
  const bool t7 = t6 && t3 < 2147483648L && add_long(t3, -1) >= 0 && add_long(t4, -1) < t5 && add_long(t3, -1) < t5;
  if (t7) {
    long resume_ = t4;
    for (long k = resume_; k <= t3; k++) {
      const long t8 = k - 1;
      const long t9 = (long)indices_[indices_offset_ + (int)t8] - 1;
      const bool t10 = (ulong)t9 < (ulong)(long)x_length_;
      const bool t11 = t10 && resume_ == k;
      const float t12 = sum_ + x[x_offset_ + (int)t8] * x[t10 ? x_offset_ + (int)t9 : 0];
      sum_ = t11 ? t12 : sum_;
      resume_ = t11 ? k + 1 : resume_;
    }
    #pragma unroll 1
    for (long k2 = resume_; k2 <= t3; k2++) {
      const long t13 = k2 - 1;
      const int t14 = indices_[indices_offset_ + (int)t13];
      const long t15 = (long)t14 - 1;
      const float t16 = x[x_offset_ + (int)t13];
      if ((ulong)t15 >= (ulong)(long)x_length_) {
        luacl_fail(luacl_faults, luacl_launch, 1, t14, x_length_, t1);
        return;
      }
      sum_ = sum_ + t16 * x[x_offset_ + (int)t15];
    }
  } else {
    #pragma unroll 1
    for (long k3 = t4; k3 <= t3; k3++) {
      const long t17 = k3 - 1;
      if ((ulong)t17 >= (ulong)(long)x_length_) {
        luacl_fail(luacl_faults, luacl_launch, 2, k3, x_length_, t1);
        return;
      }
      const int t18 = indices_[indices_offset_ + (int)t17];
      const long t19 = (long)t18 - 1;
      const float t20 = x[x_offset_ + (int)t17];
      if ((ulong)t19 >= (ulong)(long)x_length_) {
        luacl_fail(luacl_faults, luacl_launch, 1, t18, x_length_, t1);
        return;
      }
      sum_ = sum_ + t20 * x[x_offset_ + (int)t19];
    }
  }
  y[y_offset_ + t1] = native_sqrt(sum_);
}

//== gpu cl.map within an expression: float #1
//= lines 1 to 8 of gpu mean of large values: float #3
      const float4 t1 = (*(global const float4 *)(in1 + (from_))) * k1;
      const float t2 = t1.s0;
      float t3 = 0.0f;
      if (t2 > 0.0f) {
        t3 = t2;
      } else {
        t3 = exp(t2) - 1.0f;
      }
      const float t4 = t1.s1;
      float t5 = 0.0f;
      const float t6 = t3;
      if (t4 > 0.0f) {
        t5 = t4;
      } else {
        t5 = exp(t4) - 1.0f;
      }
      const float t7 = t1.s2;
      float t8 = 0.0f;
      const float t9 = t5;
      if (t7 > 0.0f) {
        t8 = t7;
      } else {
        t8 = exp(t7) - 1.0f;
      }
      const float t10 = t1.s3;
      float t11 = 0.0f;
      const float t12 = t8;
      if (t10 > 0.0f) {
        t11 = t10;
      } else {
        t11 = exp(t10) - 1.0f;
      }
      *(global float4 *)(out + (from_)) = (float4)(t6, t9, t12, t11) + k2;
    } else {
      const int t13 = n - 1;
      #pragma unroll 1
      for (int j_ = from_; j_ <= t13; j_++) {
        const float t14 = in1[j_] * k1;
        float t15 = 0.0f;
        if (t14 > 0.0f) {
          t15 = t14;
        } else {
          t15 = exp(t14) - 1.0f;
        }
        out[j_] = t15 + k2;
//= lines 40 to 44 of cpu sum across: float #1
//== small tiled: float #1
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
//= lines 4 to 7 of cpu tiled: float #1
  const int column_ = (int)(item_ % 32u);
  const int line_ = (int)(item_ / 32u);
//= lines 10 to 19 of cpu tiled: float #1
  #pragma unroll
  for (int step_ = 0; step_ <= 31; step_ += 8) {
    for (int part_ = 0; part_ <= 31; part_ += 32) {
//= lines 22 to 28 of cpu tiled: float #1
  #pragma unroll
  for (int step2_ = 0; step2_ <= 31; step2_ += 8) {
    for (int part2_ = 0; part2_ <= 31; part2_ += 32) {
//= lines 31 to 37 of cpu tiled: float #1
//== small radix sort: float #1
//= lines 1 to 15 of cpu short sort: float #1
#define TILE 3840
#define SHORT 2048
//= lines 18 to 67 of cpu radix sort: float #1
//= lines 68 to 278 of gpu radix sort: float #1
//== small index_add: float #2
#line 1 "source"
#pragma OPENCL FP_CONTRACT OFF
void add_global(volatile global float *target, float value) {
  uint seen = 0, expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg((volatile global uint *)target, expected, as_uint(as_float(expected) + value));
  } while (seen != expected);
}
void add_local(volatile local float *target, float value) {
  uint seen = 0, expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg((volatile local uint *)target, expected, as_uint(as_float(expected) + value));
  } while (seen != expected);
//= lines 8 to 42 of gpu index_add: float #2
//== small matmul, lean tiles: double #1
//= lines 1 to 4 of gpu matmul, on tensor cores: double #1
//= lines 4 to 9 of gpu matmul, unaligned and turned: float #1
//= lines 11 to 18 of gpu matmul, on tensor cores: double #1
  typedef double4 V;
//= lines 19 to 39 of cpu matmul, large: float #1
  enum { HEIGHT = 32, WIDTH = 32, DEPTH = 8, ROWS = 4 / 4, COLUMNS = 4 / 4 };
//= lines 41 to 50 of gpu matmul, unaligned and turned: float #1
  long a_at[1];
  V a_next[1];
  UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (64 % TEAM == 0 || slot < 64) {
//= lines 56 to 62 of gpu matmul, split depth: float #1
  long b_at[1];
  V b_next[1];
  UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (64 % TEAM == 0 || slot < 64) {
    const long k = start + term;
    b_at[n] = (FOUR_AT(left + line / 4 * 4, b_lines) + line % 4) * b_line + k * b_step;
        b_next[n] = 0;
    if (k >= begin) b_next[n] = *(global const double4 *)(b + (b_at[n]));
//= lines 72 to 78 of gpu matmul, large: float #1
    UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (64 % TEAM == 0 || slot < 64) {
//= lines 82 to 86 of gpu matmul, large: float #1
    UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (64 % TEAM == 0 || slot < 64) {
      b_slab[side][term][line / 4] = b_next[n];
    }}
  barrier(CLK_LOCAL_MEM_FENCE);

//= lines 94 to 97 of gpu matmul, unaligned and turned: float #1
      UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (64 % TEAM == 0 || slot < 64) {
        a_at[n] += advance * 1;
        a_next[n] = *(global const double4 *)(a + (a_at[n]));
      }}
      UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (64 % TEAM == 0 || slot < 64) {
        b_at[n] += advance * b_step;
        b_next[n] = *(global const double4 *)(b + (b_at[n]));
      }}
    }
    _Pragma("unroll 1") for (int term = 0; term < DEPTH; term++) {
      const int k = 0;
      UNROLLED for (int i = 0; i < ROWS; i++) u[k][i] = a_slab[side][term][y + i * DOWN];
      UNROLLED for (int j = 0; j < COLUMNS; j++) v[k][j] = b_slab[side][term][x + j * ACROSS];
//= lines 113 to 120 of gpu matmul, large: float #1
    UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot / (DEPTH / 4), term = slot % (DEPTH / 4) * 4;
    if (64 % TEAM == 0 || slot < 64) {
//= lines 82 to 86 of gpu matmul, large: float #1
    UNROLLED for (int n = 0; n < 1; n++) {
    const uint slot = member + n * TEAM, line = slot % (32 / 4) * 4, term = slot / (32 / 4);
    if (64 % TEAM == 0 || slot < 64) {
      b_slab[side][term][line / 4] = b_next[n];
    }}
    barrier(CLK_LOCAL_MEM_FENCE);
//= lines 143 to 150 of gpu matmul, large: float #1
        *(global double4 *)(to + (0)) = sums[i][j];
//= lines 152 to 169 of gpu matmul, large: float #1
