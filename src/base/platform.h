/* What differs between compilers. Every core source file includes this before it does any arithmetic. */
#ifndef MOTE_BASE_PLATFORM_H
#define MOTE_BASE_PLATFORM_H

/* A fused multiply-add rounds once where the other paths round twice, so it would change the bits.
 * GCC ignores the standard pragma. */
#if defined(__clang__)
#pragma clang fp contract(off)
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <mote/base.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MOTE_X64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define MOTE_ARM64 1
#elif defined(__wasm_simd128__)
#define MOTE_WASM_SIMD 1
#endif

#if defined(__GNUC__)
#define FORCE_INLINE static inline __attribute__((always_inline))
#else
#define FORCE_INLINE static __forceinline
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

/* Asks for a line of memory ahead of its use. The address need not be
 * valid. GCC drops a call to a function that does nothing else, so such a function must be FORCE_INLINE. */
#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#elif defined(MOTE_X64)
#include <xmmintrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* For a place that may be past the end of an array, where C allows no pointer. */
/* NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is read through it */
#define PREFETCH_BEYOND(base, bytes) PREFETCH((const char *)((uintptr_t)(base) + (bytes)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint32_t count_bits(uint32_t bits)
{
    /* Compilers know this form, and use one instruction where the target has it. */
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return (((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

static inline uint32_t count_wide_bits(uint64_t bits)
{
    return count_bits((uint32_t)bits) + count_bits((uint32_t)(bits >> 32));
}

/* `bits` is not 0. */
static inline uint32_t lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    return count_wide_bits(~bits & (bits - 1));
#endif
}

#endif
