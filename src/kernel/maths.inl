/* Vector maths and column readers, built on the basic SIMD operations. */
#include "base/random.h"

/* Loops over `count` particles, rounded up to whole vectors. What follows them in their group is unspecified.
 */
#define EACH_WIDE(at, count) for (size_t at = 0, at##_end = (count); (at) < at##_end; (at) += LANES)

FORCE_INLINE void prefetch_columns(const mote_prefetch_list *ahead, size_t at)
{
    for (size_t i = 0; i < ahead->count && at % GROUP == 0; i += PREFETCH_RUN)
        for (size_t k = 0; k < PREFETCH_RUN; k++)
            PREFETCH_BEYOND(ahead->values[i + k], at * sizeof(mote_scalar));
}

/* a * b + c, rounded twice. */
FORCE_INLINE wide madd(wide a, wide b, wide c)
{
    return add(mul(a, b), c);
}

FORCE_INLINE wide mul_by(wide a, float factor)
{
    return mul(a, splat(factor));
}

/* NaN becomes `low`. */
FORCE_INLINE wide clamp(wide value, float low, float high)
{
    return vmin(vmax(value, splat(low)), splat(high));
}

FORCE_INLINE wide vlerp(float from, float to, wide t)
{
    return madd(t, splat(to - from), splat(from));
}

FORCE_INLINE wide vabs(wide value)
{
    return as_float(int_and(as_int(value), int_splat(INT32_MAX)));
}

/* Drag would shrink a velocity to a denormal, which is slow, and differs where the host flushes denormals. */
FORCE_INLINE wide flush_to_zero(wide speed)
{
    return vselect(cmp_lt(vabs(speed), splat(1e-15f)), splat(0), speed);
}

/* Saturates at 2^30. */
FORCE_INLINE wide vfloor(wide value)
{
    wide whole = to_float(to_int(clamp(value, -0x1p30f, 0x1p30f)));
    return sub(whole, vselect(cmp_lt(value, whole), splat(1), splat(0)));
}

/* Horner's method. The highest power's coefficient comes first. */
FORCE_INLINE wide polynomial(wide x, const float *coefficients, size_t count)
{
    wide sum = splat(coefficients[0]);
    for (size_t i = 1; i < count; i++) sum = madd(sum, x, splat(coefficients[i]));
    return sum;
}

/* e^-x for x >= 0. The result drops to 0 well before it could become a slow, denormal number. */
FORCE_INLINE wide exp_neg(wide x)
{
    static const float taylor[] = {1 / 5040.f, 1 / 720.f, 1 / 120.f, 1 / 24.f, 1 / 6.f, 0.5f, 1, 1};
    const float ln_2_high = 0.693359375f, ln_2_low = -2.12194440e-4f, limit = 40;
    wide bounded = clamp(x, 0, limit);
    wide_int halvings = to_int(madd(bounded, splat(1.44269504f), splat(0.5f)));
    wide whole = to_float(halvings);
    wide rest = madd(whole, splat(ln_2_low), sub(mul_by(whole, ln_2_high), bounded));
    wide power = as_float(shift_left(int_xor(halvings, int_splat(127)), 23));
    return vselect(cmp_lt(x, splat(limit)), mul(polynomial(rest, taylor, COUNT_OF(taylor)), power), splat(0));
}

FORCE_INLINE uint32_t lane_flags(const uint16_t *flags, size_t at)
{
    return (uint32_t)flags[at / GROUP] >> at % GROUP & ((1u << LANES) - 1);
}

FORCE_INLINE wide_mask mask_of(uint32_t flags)
{
    static const uint32_t bits[GROUP] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return int_cmp_lt(int_splat(0), int_and(int_splat(flags), int_load(bits)));
}

typedef struct wide_angle {
    wide cos, sin;
} wide_angle;

/* One turn is 360 degrees. */
FORCE_INLINE wide_angle cos_sin_turns(wide turns)
{
    static const float sine_terms[] = {1 / 362880.f, -1 / 5040.f, 1 / 120.f, -1 / 6.f, 1};
    static const float cosine_terms[] = {1 / 40320.f, -1 / 720.f, 1 / 24.f, -0.5f, 1};
    wide quarters = mul_by(sub(turns, vfloor(turns)), 4);
    wide_int quadrant = to_int(clamp(add(quarters, splat(0.5f)), 0, 4));
    wide x = mul_by(sub(quarters, to_float(quadrant)), (float)(TAU / 4)), square = mul(x, x);
    wide sine = mul(x, polynomial(square, sine_terms, COUNT_OF(sine_terms)));
    wide cosine = polynomial(square, cosine_terms, COUNT_OF(cosine_terms));
    wide_mask odd = int_cmp_lt(int_splat(0), int_and(quadrant, int_splat(1)));
    wide_int sine_sign = shift_left(shift_right(quadrant, 1), 31);
    wide_int cosine_sign = shift_left(shift_right(int_add(quadrant, int_splat(1)), 1), 31);
    return (wide_angle){as_float(int_xor(as_int(vselect(odd, sine, cosine)), cosine_sign)),
                        as_float(int_xor(as_int(vselect(odd, cosine, sine)), sine_sign))};
}

FORCE_INLINE wide_int hash_bits(wide_int bits)
{
    bits = int_mul(int_xor(bits, shift_right(bits, 16)), int_splat(MIX_FIRST));
    bits = int_mul(int_xor(bits, shift_right(bits, 15)), int_splat(MIX_SECOND));
    return int_xor(bits, shift_right(bits, 16));
}

/* Uniform over [0, 1), and independent for each purpose. */
FORCE_INLINE wide random_unit(wide_int seed, uint32_t purpose)
{
    return mul_by(to_float(shift_right(hash_bits(int_add(seed, int_splat(purpose * GOLDEN))), 8)), 0x1p-24f);
}

typedef struct wide3 {
    wide x, y, z;
} wide3;

FORCE_INLINE wide3 splat3(mote_vec3 v)
{
    return (wide3){splat(v.x), splat(v.y), splat(v.z)};
}

FORCE_INLINE wide3 add3(wide3 a, wide3 b)
{
    return (wide3){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)};
}

FORCE_INLINE wide3 sub3(wide3 a, wide3 b)
{
    return (wide3){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}

FORCE_INLINE wide3 scale3(wide3 v, wide factor)
{
    return (wide3){mul(v.x, factor), mul(v.y, factor), mul(v.z, factor)};
}

FORCE_INLINE wide3 madd3(wide3 from, wide3 direction, wide distance)
{
    return add3(from, scale3(direction, distance));
}

FORCE_INLINE wide dot3(wide3 a, wide3 b)
{
    return madd(a.z, b.z, madd(a.y, b.y, mul(a.x, b.x)));
}

FORCE_INLINE wide3 cross3(wide3 a, wide3 b)
{
    return (wide3){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                   sub(mul(a.x, b.y), mul(a.y, b.x))};
}

FORCE_INLINE wide3 select3(wide_mask mask, wide3 yes, wide3 no)
{
    return (wide3){vselect(mask, yes.x, no.x), vselect(mask, yes.y, no.y), vselect(mask, yes.z, no.z)};
}

/* By the quaternion (axis, w). */
FORCE_INLINE wide3 rotate3(wide3 axis, wide w, wide3 v)
{
    wide3 twice = scale3(cross3(axis, v), splat(2));
    return add3(madd3(v, twice, w), cross3(axis, twice));
}

FORCE_INLINE wide3 lerp3(mote_vec3 from, mote_vec3 to, wide t)
{
    return (wide3){vlerp(from.x, to.x, t), vlerp(from.y, to.y, t), vlerp(from.z, to.z, t)};
}

/* `arrays` is three arrays of BLOCK, end to end. */
FORCE_INLINE wide3 load3(const void *arrays, size_t at)
{
    const char *x = (const char *)arrays + 4 * at;
    return (wide3){load(x), load(x + 4 * BLOCK), load(x + 8 * BLOCK)};
}

FORCE_INLINE void store3(void *arrays, size_t at, wide3 v)
{
    char *x = (char *)arrays + 4 * at;
    store(x, v.x);
    store(x + 4 * BLOCK, v.y);
    store(x + 8 * BLOCK, v.z);
}

/* Reads a column with no branch, whether it is an array or one value. */
typedef struct reader {
    const mote_scalar *values;
    size_t mask;
    mote_scalar copies[LANES];
} reader;

FORCE_INLINE void read_column(reader *from, mote_rows rows, int column)
{
    const mote_scalar *array = rows.columns->array[column];
    int_store(from->copies, int_splat(rows.columns->uniform[column].word));
    from->values = array ? array + rows.first : from->copies;
    from->mask = array ? SIZE_MAX : 0;
}

FORCE_INLINE void read_constant(reader *from, float value)
{
    store(from->copies, splat(value));
    from->values = from->copies;
    from->mask = 0;
}

FORCE_INLINE void read_floats(reader *from, const float *values)
{
    from->values = (const mote_scalar *)values;
    from->mask = SIZE_MAX;
}

FORCE_INLINE wide read_at(const reader *from, size_t at)
{
    return load(from->values + (at & from->mask));
}

FORCE_INLINE wide3 read3(const reader from[3], size_t at)
{
    return (wide3){read_at(&from[0], at), read_at(&from[1], at), read_at(&from[2], at)};
}

/* Three consecutive columns of a pool, all of them arrays. */
typedef struct column3 {
    mote_scalar *x, *y, *z;
} column3;

FORCE_INLINE column3 column3_at(mote_rows rows, int column)
{
    MOTE_ASSERT(rows.columns->array[column] && rows.columns->array[column + 2]);
    mote_scalar *const *arrays = rows.columns->array + column;
    return (column3){arrays[0] + rows.first, arrays[1] + rows.first, arrays[2] + rows.first};
}

FORCE_INLINE wide3 load_column3(column3 from, size_t at)
{
    return (wide3){load(from.x + at), load(from.y + at), load(from.z + at)};
}

FORCE_INLINE void store_column3(column3 to, size_t at, wide3 v)
{
    store(to.x + at, v.x);
    store(to.y + at, v.y);
    store(to.z + at, v.z);
}
