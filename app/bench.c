#include "commands.h"
#include "framing.h"
#include "gpu_timing.h"
#include "swarms.h"

#include <stdio.h>

enum { WARM_FRAMES = 200, TIMED_FRAMES = 120 };
static const float DEGREES_A_FRAME = 0.5f;

/* Sums over frames. */
typedef struct tally {
    double update_seconds, list_seconds;
    double live, quads, sorted, batches;
} tally;

static bool run_frames(stage *playing, pose *orbiting, const request *asked, int count, tally *sum)
{
    *sum = (tally){0};
    for (int frame = 0; frame < count; frame++) {
        pose_orbit(orbiting, DEGREES_A_FRAME, 0);
        mote_camera camera = pose_camera(orbiting, asked->size);
        if (!stage_set_viewer(playing, &camera)) return false;
        double start = clock_seconds();
        if (!stage_advance_looping(playing, 1.0 / 60)) return false;
        double updated = clock_seconds();
        const mote_draw_list *list = mote_world_draw_list(playing->world, &camera);
        sum->list_seconds += clock_seconds() - updated;
        sum->update_seconds += updated - start;
        if (!list) return REPORT_FALSE("%s: %s", asked->files[0], mote_world_error(playing->world)->message);
        sum->live += (double)mote_world_particle_count(playing->world);
        sum->quads += (double)(list->quad_count + list->swarm_quad_count);
        sum->sorted += (double)list->sorted_count;
        sum->batches += (double)list->batch_count;
    }
    return true;
}

static void print_means(const tally *sum, mote_simd simd)
{
    const double seconds = sum->update_seconds + sum->list_seconds, to_ms = 1e3 / TIMED_FRAMES;
    if (sum->live > 0)
        printf("frame %.2f ns per particle, %.0f live\n", seconds * 1e9 / sum->live, sum->live / TIMED_FRAMES);
    else
        puts("no live particles");
    printf("time %.4f ms a frame: %.4f update, %.4f draw list\n", seconds * to_ms, sum->update_seconds * to_ms,
           sum->list_seconds * to_ms);
    printf("quads %.0f, sorted %.0f, batches %.0f\n", sum->quads / TIMED_FRAMES, sum->sorted / TIMED_FRAMES,
           sum->batches / TIMED_FRAMES);
    printf("vector path %s, one thread\n", mote_simd_name(simd));
}

static status time_effect(const request *asked)
{
    stage playing;
    if (!stage_open(&playing, asked)) return STATUS_BAD_INPUT;
    pose orbiting;
    tally sum;
    bool timed = frame_opening(&playing, asked->size, &orbiting) &&
                 run_frames(&playing, &orbiting, asked, WARM_FRAMES, &sum) &&
                 run_frames(&playing, &orbiting, asked, TIMED_FRAMES, &sum);
    if (timed) print_means(&sum, mote_world_get_stats(playing.world).simd);
    if (timed && (asked->given & OPTION_GPU_TIMING)) {
        print_swarms(stdout, playing.effect, asked->swarm_from, 0);
        timed = time_on_gpu(&playing, &orbiting, DEGREES_A_FRAME);
    }
    stage_close(&playing);
    return status_of(timed);
}

status run_bench(const request *asked)
{
    request settled = *asked;
    if (!(asked->given & (OPTION_GPU_TIMING | OPTION_SWARM_FROM))) settled.swarm_from = 0;
    return time_effect(&settled);
}
