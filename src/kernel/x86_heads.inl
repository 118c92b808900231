/* store_heads for SSE2 and AVX2; see scalar.c. */

FORCE_INLINE void store_heads(const mote_sample *sample, size_t at, char *const to[4])
{
    __m128 first = _mm_loadu_ps(sample->position[0] + at), second = _mm_loadu_ps(sample->position[1] + at);
    __m128 third = _mm_loadu_ps(sample->position[2] + at), fourth = _mm_loadu_ps(sample->width + at);
    _MM_TRANSPOSE4_PS(first, second, third, fourth);
    _mm_storeu_ps((float *)to[0], first);
    _mm_storeu_ps((float *)to[1], second);
    _mm_storeu_ps((float *)to[2], third);
    _mm_storeu_ps((float *)to[3], fourth);
}
