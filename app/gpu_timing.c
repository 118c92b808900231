#include "gpu_timing.h"

#include "studio.h"

#include <stdio.h>

/* The first frames pay for uploads and for the driver's own compiling. */
enum { UNTIMED_FRAMES = 2, MOST_FRAMES = 120, QUERIES = 2 };
static const double LONGEST_RUN = 5; /* seconds */
static const GLenum TARGETS[QUERIES] = {GL_TIME_ELAPSED, GL_SAMPLES_PASSED};

/* Sums over frames. */
typedef struct tally {
    int frames;
    double results[QUERIES], calls, quads;
} tally;

static bool draw_frame(studio *room, stage *playing, const pose *seen_from, const GLuint *queries, tally *sum)
{
    const opengl *gl = &room->screen.gl;
    const mote_camera camera = pose_camera(seen_from, playing->asked->size);
    if (!stage_set_viewer(playing, &camera) || !stage_advance_looping(playing, 1.0 / 60)) return false;
    const mote_draw_list *list = mote_world_draw_list(playing->world, &camera);
    if (!list) return report_world(playing->world);
    display_clear(&room->screen, room->target.framebuffer, room->target.size, playing->preview.background);
    for (int each = 0; each < QUERIES; each++) gl->BeginQuery(TARGETS[each], queries[each]);
    const bool drawn = mote_gl_draw(room->screen.quads, list);
    for (int each = 0; each < QUERIES; each++) gl->EndQuery(TARGETS[each]);
    if (!drawn)
        return REPORT_FALSE("%s: %s", playing->asked->files[0], mote_gl_error(room->screen.quads)->message);
    for (int each = 0; each < QUERIES; each++) {
        GLuint64 result = 0;
        gl->GetQueryObjectui64v(queries[each], GL_QUERY_RESULT, &result);
        sum->results[each] += (double)result;
    }
    const mote_gl_stats stats = mote_gl_get_stats(room->screen.quads);
    sum->calls += (double)stats.draw_calls;
    sum->quads += (double)stats.quads;
    sum->frames++;
    return true;
}

static bool is_software(const char *renderer)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t each = 0; each < LENGTH(names); each++)
        if (strstr(renderer, names[each])) return true;
    return false;
}

static void print_means(const tally *sum, const char *renderer, extent size)
{
    const double pixels = sum->results[1] / sum->frames;
    printf("renderer %s%s\n", renderer,
           is_software(renderer) ? ": software, so the time below is no GPU's" : "");
    printf("drawing %.4f ms a frame at %dx%d, the mean of %d\n", sum->results[0] / sum->frames * 1e-6,
           size.width, size.height, sum->frames);
    printf("calls %.1f, quads %.0f, pixels %.0f, which is %.2f screens\n", sum->calls / sum->frames,
           sum->quads / sum->frames, pixels, pixels / size.width / size.height);
}

bool time_on_gpu(stage *playing, pose *orbiting, float degrees_a_frame)
{
    studio room;
    const opengl *gl = &room.screen.gl;
    GLuint queries[QUERIES];
    tally untimed = {0}, sum = {0};
    bool going = studio_open(&room) && canvas_fit(&room.target, gl, playing->asked->size);
    if (going) gl->GenQueries(QUERIES, queries);
    while (going && untimed.frames < UNTIMED_FRAMES)
        going = draw_frame(&room, playing, orbiting, queries, &untimed);
    for (double end = clock_seconds() + LONGEST_RUN; going && sum.frames < MOST_FRAMES;) {
        pose_orbit(orbiting, degrees_a_frame, 0);
        going = draw_frame(&room, playing, orbiting, queries, &sum);
        if (clock_seconds() > end) break;
    }
    if (going) print_means(&sum, (const char *)gl->GetString(GL_RENDERER), playing->asked->size);
    studio_close(&room);
    return going;
}
