/* Finding the particles that have ended, and closing the gaps that they leave. */

/* One flag for each of a group's cells that is below `limit`. */
FORCE_INLINE uint32_t flags_below(const mote_cell *cells, int32_t limit)
{
    uint32_t flags = 0;
    for (int lane = 0; lane < GROUP; lane += LANES)
        flags |= mask_bits(int_below(int_load(cells + lane), int_splat((uint32_t)limit))) << lane;
    return flags;
}

/* The least that is not below `limit`, which is not negative. Those below it wrap round to above all others.
 * Left to the compiler, since only some instruction sets have the least of integers. */
FORCE_INLINE int32_t least_from(const mote_cell *cells, size_t count, int32_t limit)
{
    uint32_t least = (uint32_t)(INT32_MAX - limit);
    for (size_t i = 0, end = round_up(count, GROUP); i < end; i++) {
        uint32_t beyond = cells[i].word - (uint32_t)limit;
        least = beyond < least ? beyond : least;
    }
    return (int32_t)least + limit;
}

static size_t expire_rows(mote_rows rows, int32_t high, int32_t low, uint16_t *alive, uint16_t *ended,
                          int32_t *soonest)
{
    const mote_cell *highs = rows.columns->array[COLUMN_END_HIGH] + rows.first;
    const mote_cell *lows = rows.columns->array[COLUMN_END_LOW] + rows.first;
    size_t count = 0;
    for (size_t group = 0; group * GROUP < rows.count; group++) {
        if (rows.count == BLOCK) PREFETCH_BEYOND(highs, (BLOCK + group * GROUP) * sizeof *highs);
        uint32_t living = alive[group], past = flags_below(highs + group * GROUP, high) & living,
                 close = flags_below(highs + group * GROUP, high + 1) & living & ~past;
        if (close) past |= close & flags_below(lows + group * GROUP, low);
        ended[group] = (uint16_t)past;
        alive[group] = (uint16_t)(living ^ past);
        count += count_bits(past);
    }
    /* In a full block where some end now, more will soon, and it is not worth finding out when. */
    *soonest = count && rows.count == BLOCK ? high : least_from(highs, rows.count, high);
    return count;
}

static void compact_column(mote_cell *column, const uint16_t *alive, size_t count)
{
    mote_cell *to = column;
    for (size_t group = 0; group * GROUP < count; group++)
        if (alive[group]) to = store_flagged_cells(column + group * GROUP, alive[group], to);
}
