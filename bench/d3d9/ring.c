/* Times vertex rings of several sizes against one buffer that holds a whole frame and is refilled for each.
 *
 * Every figure is a ratio to that buffer within one round, and the median over the rounds, so that a change in
 * the machine's load falls on all alike. Particles cover one pixel. Each workload runs again behind an empty
 * scissor rectangle, since a software rasteriser's time would otherwise hide that of streaming. */
#include "d3d9/rig.h"
#include "d3d9/scenes.h"

#include <stdio.h>

enum { ROUNDS = 21, VERTICES_PER_SAMPLE = 200000 };

typedef struct ring_size {
    size_t ring, batch;
} ring_size;

/* The first stands for the one large buffer. */
static const ring_size sizes[] = {{0, 0}, {2048, 512}, {16384, 4096}, {65536, 16384}, {262144, 65536}};

typedef struct workload {
    size_t count;
    bool as_quads;
} workload;

static const workload workloads[] = {{5000, false}, {100000, false}, {5000, true}, {100000, true}};

static double now(void)
{
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

static const mote_draw_list *make_list(mote_world *world, size_t count)
{
    const mote_burst burst = {.count = (uint32_t)count};
    mote_emitter_def def = mote_default_emitter_def();
    def.bursts = &burst;
    def.burst_count = 1;
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {8, 8, 0}, .max = {WIDTH - 8, HEIGHT - 8, 0}};
    def.look = look_of(MOTE_FACING_POINT, MOTE_BLEND_ADDITIVE, NULL);
    mote_effect *effect = mote_effect_from_emitter(&def, NULL);
    mote_world_clear(world);
    mote_play(world, effect, (mote_vec3){0, 0, 0});
    mote_effect_release(effect);
    mote_world_update(world, 0.01);
    mote_camera camera = mote_camera_pixels(WIDTH, HEIGHT);
    const mote_draw_list *list = mote_world_draw_list(world, &camera);
    require(list && list->quad_count == count);
    return list;
}

/* Frames follow each other with no wait, as in a game. Reading the picture waits for the last of them. */
static double seconds_per_frame(rig *bench, mote_d3d9 *d3d, const mote_draw_list *list, size_t frames)
{
    double start = now();
    for (size_t frame = 0; frame < frames; frame++) {
        assert_ok(IDirect3DDevice9_BeginScene(bench->device));
        require(mote_d3d9_draw(d3d, list));
        assert_ok(IDirect3DDevice9_EndScene(bench->device));
    }
    rig_read(bench);
    return (now() - start) / (double)frames;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(rig *bench, workload load, bool scissored)
{
    const mote_draw_list *list = make_list(bench->world, load.count);
    size_t vertices = load.count * (load.as_quads ? 4 : 1), frames = max(VERTICES_PER_SAMPLE / vertices, 3);
    mote_d3d9 *back_ends[LENGTH(sizes)];
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        mote_d3d9_def def = mote_default_d3d9_def();
        def.keep_scissor = scissored;
        def.sprites_as_quads = load.as_quads;
        def.ring_vertices = i ? sizes[i].ring : vertices;
        def.batch_vertices = i ? sizes[i].batch : vertices;
        back_ends[i] = mote_d3d9_create(bench->device, &def, NULL);
        require(back_ends[i]);
        seconds_per_frame(bench, back_ends[i], list, frames); /* to warm up */
    }

    double samples[LENGTH(sizes)][ROUNDS]; /* seconds for the large buffer, and ratios for the rest */
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t turn = 0; turn < LENGTH(sizes); turn++) {
            size_t i = round % 2 ? turn : LENGTH(sizes) - 1 - turn;
            samples[i][round] = seconds_per_frame(bench, back_ends[i], list, frames);
        }
        for (size_t i = 1; i < LENGTH(sizes); i++) samples[i][round] /= samples[0][round];
    }

    printf("\n%zu %s%s\n", load.count, load.as_quads ? "quads" : "sprites", scissored ? ", scissored" : "");
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        double *sorted = samples[i];
        qsort(sorted, ROUNDS, sizeof *sorted, ascending);
        if (i == 0)
            printf("  one large buffer: %.2f ms a frame\n", sorted[ROUNDS / 2] * 1000);
        else
            printf("  ring %7zu, batch %5zu: %.2f times that (quartiles %.2f and %.2f)\n", sizes[i].ring,
                   sizes[i].batch, sorted[ROUNDS / 2], sorted[ROUNDS / 4], sorted[ROUNDS * 3 / 4]);
        mote_d3d9_destroy(back_ends[i]);
    }
}

int main(void)
{
    rig *bench = rig_open(DEVICE_PLAIN);
    assert_ok(IDirect3DDevice9_SetScissorRect(bench->device, &(RECT){0}));
    assert_ok(IDirect3DDevice9_SetRenderState(bench->device, D3DRS_SCISSORTESTENABLE, TRUE));
    for (size_t i = 0; i < 2 * LENGTH(workloads); i++) measure(bench, workloads[i / 2], i % 2);
    rig_close(bench);
    return 0;
}
