#include "commands/commands.h"
#include "commands/swarm_report.h"
#include "viewer/auto_frame.h"
#include "viewer/offscreen_renderer.h"

#include <inttypes.h>
#include <stdio.h>

enum { WARM_FRAMES = 200, TIMED_FRAMES = 120 };
static const float DEGREES_PER_FRAME = 0.5f;

/* ---- The CPU: the update and the draw list ---- */

/* Totals over the measured frames. */
typedef struct totals {
    double update_seconds, list_seconds;
    double live, quads, sorted, batches;
} totals;

static bool run_frames(preview_scene *scene, camera_pose *pose, const arguments *args, int count, totals *sum)
{
    *sum = (totals){0};
    for (int frame = 0; frame < count; frame++) {
        pose_orbit(pose, DEGREES_PER_FRAME, 0);
        mote_camera camera = camera_from_pose(pose, args->size);
        if (!preview_scene_set_viewer(scene, &camera)) return false;
        double start = clock_seconds();
        if (!preview_scene_advance_looping(scene, 1.0 / 60)) return false;
        double updated = clock_seconds();
        const mote_draw_list *list = mote_world_draw_list(scene->world, &camera);
        sum->list_seconds += clock_seconds() - updated;
        sum->update_seconds += updated - start;
        if (!list) return REPORT_FALSE("%s: %s", args->files[0], mote_world_error(scene->world)->message);
        sum->live += (double)mote_world_particle_count(scene->world);
        sum->quads += (double)(list->quad_count + list->swarm_quad_count);
        sum->sorted += (double)list->sorted_count;
        sum->batches += (double)list->batch_count;
    }
    return true;
}

static void print_means(const totals *sum, mote_simd simd)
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

static void print_emitters(const preview_scene *scene)
{
    for (size_t i = 0; i < mote_effect_emitter_count(scene->effect); i++) {
        const mote_particle_stats stats = mote_get_emitter_stats(scene->world, scene->instance, i);
        const char *name = mote_effect_emitter_name(scene->effect, i);
        printf("emitter %zu%s%s: %zu particles, %zu quads, %.1f KiB, %" PRIu64 " dropped\n", i,
               name[0] ? " " : "", name, stats.particles, stats.quads, (double)stats.bytes / 1024,
               stats.dropped);
    }
}

/* ---- The GPU: OpenGL's timer and occlusion queries, or else the time until a draw has finished ---- */

/* The first frames are not timed, since they include uploads and the driver's shader compilation. */
enum { UNTIMED_FRAMES = 2, MAX_FRAMES = 120, QUERIES = 2 };
static const double MAX_RUN_SECONDS = 5; /* seconds */
static const GLenum TARGETS[QUERIES] = {GL_TIME_ELAPSED, GL_SAMPLES_PASSED};

/* Totals over the measured frames. */
typedef struct gpu_totals {
    int frames;
    double results[QUERIES], calls, quads;
} gpu_totals;

static bool draw_with_gl(offscreen_renderer *renderer, const preview_scene *scene, const mote_draw_list *list,
                         const GLuint *queries, gpu_totals *sum)
{
    const gl_functions *gl = &renderer->window.gl;
    gl_clear(&renderer->window.gl, renderer->target.framebuffer, renderer->target.size,
             scene->preview.background);
    for (int i = 0; i < QUERIES; i++) gl->BeginQuery(TARGETS[i], queries[i]);
    const bool drawn = mote_gl_draw(renderer->window.backend, list);
    for (int i = 0; i < QUERIES; i++) gl->EndQuery(TARGETS[i]);
    if (!drawn)
        return REPORT_FALSE("%s: %s", scene->args->files[0], mote_gl_error(renderer->window.backend)->message);
    for (int i = 0; i < QUERIES; i++) {
        GLuint64 result = 0;
        gl->GetQueryObjectui64v(queries[i], GL_QUERY_RESULT, &result);
        sum->results[i] += (double)result;
    }
    const mote_gl_stats stats = mote_gl_get_stats(renderer->window.backend);
    sum->calls += (double)stats.draw_calls;
    sum->quads += (double)stats.quads;
    return true;
}

static bool draw_with_other(const named_device *other, const preview_scene *scene, const mote_draw_list *list,
                            gpu_totals *sum)
{
    const offscreen_frame frame = {.list = list, .samples = 1, .clear = scene->preview.background};
    size_t calls;
    mote_error error;
    const double start = clock_seconds();
    if (!other->backend->draw(other->device, &frame, &calls, &error))
        return REPORT_FALSE("%s: %s", scene->args->files[0], error.message);
    sum->results[0] += (clock_seconds() - start) * 1e9;
    sum->calls += (double)calls;
    return true;
}

static bool draw_frame(offscreen_renderer *renderer, preview_scene *scene, const camera_pose *pose,
                       const GLuint *queries, gpu_totals *sum)
{
    const mote_camera camera = camera_from_pose(pose, scene->args->size);
    if (!preview_scene_set_viewer(scene, &camera) || !preview_scene_advance_looping(scene, 1.0 / 60))
        return false;
    const mote_draw_list *list = mote_world_draw_list(scene->world, &camera);
    if (!list) return report_world(scene->world);
    sum->frames++;
    return renderer->other.device ? draw_with_other(&renderer->other, scene, list, sum)
                                  : draw_with_gl(renderer, scene, list, queries, sum);
}

static bool is_software(const char *renderer)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < LENGTH(names); i++)
        if (strstr(renderer, names[i])) return true;
    return false;
}

static void print_gpu_means(const gpu_totals *sum, const offscreen_renderer *used, extent size)
{
    const named_device *other = &used->other;
    const char *renderer = other->device ? other->backend->describe(other->device)
                                         : (const char *)used->window.gl.GetString(GL_RENDERER);
    const double pixels = sum->results[1] / sum->frames;
    printf("renderer %s%s\n", renderer,
           is_software(renderer) ? ": software, so the time below is not a GPU's" : "");
    printf("drawing %.4f ms a frame at %dx%d, the mean of %d\n", sum->results[0] / sum->frames * 1e-6,
           size.width, size.height, sum->frames);
    if (other->device)
        printf("calls %.1f, timed from the start of recording until the GPU has finished\n",
               sum->calls / sum->frames);
    else
        printf("calls %.1f, quads %.0f, pixels %.0f, which is %.2f screens\n", sum->calls / sum->frames,
               sum->quads / sum->frames, pixels, pixels / size.width / size.height);
}

static bool time_on_gpu(preview_scene *scene, camera_pose *pose)
{
    offscreen_renderer renderer;
    const gl_functions *gl = &renderer.window.gl;
    GLuint queries[QUERIES] = {0};
    gpu_totals untimed = {0}, sum = {0};
    bool ok = offscreen_open(&renderer, scene->args->backend);
    if (ok && !scene->args->backend) {
        gl->GenQueries(QUERIES, queries);
        ok = render_target_resize(&renderer.target, gl, scene->args->size);
    }
    while (ok && untimed.frames < UNTIMED_FRAMES) ok = draw_frame(&renderer, scene, pose, queries, &untimed);
    for (double end = clock_seconds() + MAX_RUN_SECONDS; ok && sum.frames < MAX_FRAMES;) {
        pose_orbit(pose, DEGREES_PER_FRAME, 0);
        ok = draw_frame(&renderer, scene, pose, queries, &sum);
        if (clock_seconds() > end) break;
    }
    if (ok) print_gpu_means(&sum, &renderer, scene->args->size);
    offscreen_close(&renderer);
    return ok;
}

/* ---- The command ---- */

static status time_effect(const arguments *args)
{
    preview_scene scene;
    if (!preview_scene_open(&scene, args)) return STATUS_BAD_INPUT;
    camera_pose pose;
    totals sum;
    bool timed = auto_frame_start(&scene, args->size, &pose) &&
                 run_frames(&scene, &pose, args, WARM_FRAMES, &sum) &&
                 run_frames(&scene, &pose, args, TIMED_FRAMES, &sum);
    if (timed) print_means(&sum, mote_world_get_stats(scene.world).simd);
    if (timed) print_emitters(&scene);
    if (timed && (args->given & OPTION_GPU_TIMING)) {
        print_swarm_report(stdout, scene.effect, args->swarm_from, 0);
        timed = time_on_gpu(&scene, &pose);
    }
    preview_scene_close(&scene);
    return status_of(timed);
}

status run_bench(const arguments *args)
{
    if ((args->given & OPTION_BACKEND) && !(args->given & OPTION_GPU_TIMING)) {
        report("--backend needs --gpu, since nothing is drawn without it");
        return STATUS_BAD_COMMAND_LINE;
    }
    arguments settled = *args;
    if (!(args->given & (OPTION_GPU_TIMING | OPTION_SWARM_FROM))) settled.swarm_from = 0;
    return time_effect(&settled);
}
