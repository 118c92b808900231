/* The kernels on AVX2. scalar.c defines the operations. */
#include "kernel/kernels.h"

#ifdef MOTE_X64
#include <immintrin.h>

/* Set here and not by a compiler flag, so that any build system gets it right. MSVC needs neither. */
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define KERNELS mote_kernels_avx2
enum { LANES = 8 };
typedef __m256 wide;
typedef __m256i wide_int;
typedef __m256 wide_mask;

/* clang-format off */
FORCE_INLINE wide splat(float value) { return _mm256_set1_ps(value); }
FORCE_INLINE wide load(const void *from) { return _mm256_loadu_ps(from); }
FORCE_INLINE void store(void *to, wide v) { _mm256_storeu_ps(to, v); }
FORCE_INLINE wide add(wide a, wide b) { return _mm256_add_ps(a, b); }
FORCE_INLINE wide sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
FORCE_INLINE wide mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
FORCE_INLINE wide divide(wide a, wide b) { return _mm256_div_ps(a, b); }
FORCE_INLINE wide root(wide a) { return _mm256_sqrt_ps(a); }
FORCE_INLINE wide lesser(wide a, wide b) { return _mm256_min_ps(a, b); }
FORCE_INLINE wide greater(wide a, wide b) { return _mm256_max_ps(a, b); }
FORCE_INLINE wide_mask below(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
FORCE_INLINE wide pick(wide_mask mask, wide yes, wide no) { return _mm256_blendv_ps(no, yes, mask); }
FORCE_INLINE uint32_t mask_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask); }

FORCE_INLINE wide_int int_splat(uint32_t value) { return _mm256_set1_epi32((int)value); }
FORCE_INLINE wide_int int_add(wide_int a, wide_int b) { return _mm256_add_epi32(a, b); }
FORCE_INLINE wide_int int_and(wide_int a, wide_int b) { return _mm256_and_si256(a, b); }
FORCE_INLINE wide_int int_xor(wide_int a, wide_int b) { return _mm256_xor_si256(a, b); }
FORCE_INLINE wide_int shift_left(wide_int a, int bits) { return _mm256_slli_epi32(a, bits); }
FORCE_INLINE wide_int shift_right(wide_int a, int bits) { return _mm256_srli_epi32(a, bits); }
FORCE_INLINE wide_mask int_below(wide_int a, wide_int b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)); }
FORCE_INLINE wide to_float(wide_int a) { return _mm256_cvtepi32_ps(a); }
FORCE_INLINE wide_int to_int(wide a) { return _mm256_cvttps_epi32(a); }
FORCE_INLINE wide as_float(wide_int a) { return _mm256_castsi256_ps(a); }
FORCE_INLINE wide_int as_int(wide a) { return _mm256_castps_si256(a); }
FORCE_INLINE wide_int int_load(const void *from) { return _mm256_loadu_si256(from); }
FORCE_INLINE void int_store(void *to, wide_int v) { _mm256_storeu_si256(to, v); }
FORCE_INLINE wide_int int_mul(wide_int a, wide_int b) { return _mm256_mullo_epi32(a, b); }
/* clang-format on */

#include "kernel/x86_heads.inl"

#include "kernel/narrow_stores.inl"

#include "kernel/all.inl"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
