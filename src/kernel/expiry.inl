/* The kernels that find expired particles and compact a pool. */

/* A flag for each of a group's values that is below `limit`. */
FORCE_INLINE uint32_t flags_less_than(const mote_scalar *values, int32_t limit)
{
    uint32_t flags = 0;
    for (int lane = 0; lane < GROUP; lane += LANES)
        flags |= mask_bits(int_cmp_lt(int_load(values + lane), int_splat((uint32_t)limit))) << lane;
    return flags;
}

/* The minimum of the values that are at least `limit`, which is not negative. Smaller ones wrap to above all
 * others. Left to the auto-vectoriser, since only some instruction sets have an integer minimum. */
FORCE_INLINE int32_t min_at_least(const mote_scalar *values, size_t count, int32_t limit)
{
    uint32_t least = (uint32_t)(INT32_MAX - limit);
    for (size_t i = 0, end = round_up(count, GROUP); i < end; i++) {
        uint32_t beyond = values[i].word - (uint32_t)limit;
        least = beyond < least ? beyond : least;
    }
    return (int32_t)least + limit;
}

static size_t expire_rows(mote_rows rows, int32_t high, int32_t low, uint16_t *alive, uint16_t *ended,
                          int32_t *soonest)
{
    MOTE_ASSERT(rows.first % GROUP == 0 && rows.count <= BLOCK);
    const mote_scalar *highs = rows.columns->array[COLUMN_END_HIGH] + rows.first;
    const mote_scalar *lows = rows.columns->array[COLUMN_END_LOW] + rows.first;
    size_t count = 0;
    size_t oldest = 0; /* of the groups that have a live particle */
    for (; (oldest + 1) * GROUP < rows.count && !alive[oldest]; oldest++) ended[oldest] = 0;
    for (size_t group = oldest; group * GROUP < rows.count; group++) {
        if (rows.count == BLOCK) PREFETCH_BEYOND(highs, (BLOCK + group * GROUP) * sizeof *highs);
        uint32_t living = alive[group], past = flags_less_than(highs + group * GROUP, high) & living,
                 close = flags_less_than(highs + group * GROUP, high + 1) & living & ~past;
        if (close) past |= close & flags_less_than(lows + group * GROUP, low);
        ended[group] = (uint16_t)past;
        alive[group] = (uint16_t)(living ^ past);
        count += count_bits(past);
    }
    /* In a full block where some expire now, more will soon, so the exact minimum is not worth finding. */
    *soonest = count && rows.count == BLOCK
                   ? high
                   : min_at_least(highs + oldest * GROUP, rows.count - oldest * GROUP, high);
    return count;
}

static void compact_column(mote_scalar *column, const uint16_t *alive, size_t count)
{
    mote_scalar *to = column;
    for (size_t group = 0; group * GROUP < count; group++)
        if (alive[group]) to = compress_values(column + group * GROUP, alive[group], to);
}
