#include "sim/endings.h"

void mote_pool_leave_epoch(mote_pool *pool, mote_ticks now)
{
    mote_ticks epoch = now - now % EPOCH_TICKS;
    float seconds = (float)to_seconds(epoch - pool->epoch);
    uint32_t spans = (uint32_t)ending_high(epoch, pool->epoch);
    pool->epoch = epoch;
    pool->latest_step -= seconds;
    pool_forget_plans(pool);
    pool_forget_soonest(pool, 0);
    mote_cell *anchors = pool->columns.array[COLUMN_ANCHOR], *highs = pool->columns.array[COLUMN_END_HIGH];
    mote_cell *stepped = pool->columns.array[COLUMN_STEPPED];
    for (size_t row = 0; row < round_up(pool->held, GROUP); row++) {
        anchors[row].number -= seconds;
        if (stepped) stepped[row].number -= seconds;
        highs[row].word -= highs[row].word == INT32_MAX ? 0 : spans;
    }
}
