#include "cli/common.h"
#include "cli/path.h"
#include "commands/commands.h"
#include "movie/movie_writer.h"
#include "viewer/auto_frame.h"
#include "viewer/offscreen_renderer.h"
#include "viewer/time_range.h"

#include <stdlib.h>

enum { MAX_FRAMES = 10000 };
static const double ANIMATION_FPS = 25, ENDLESS_SECONDS = 3;

static bool capture_frame(offscreen_renderer *renderer, preview_scene *scene, const camera_pose *framed,
                          rgba_image *image)
{
    const arguments *args = scene->args;
    capture_def capture = {.kind = CAPTURE_OPAQUE, .camera = camera_from_pose(framed, args->size)};
    if (args->given & OPTION_TRANSPARENT) capture.kind = CAPTURE_TRANSPARENT;
    if (args->given & OPTION_OVERDRAW) capture.kind = CAPTURE_OVERDRAW;
    if (!offscreen_capture(renderer, scene, &capture, image)) return false;
    if (capture.kind == CAPTURE_TRANSPARENT) image_unpremultiply(image);
    return true;
}

static bool report_overdraw(const offscreen_renderer *renderer)
{
    overdraw_figures figures;
    if (!overdraw_measure(&renderer->counter, &renderer->window.gl, 0, &figures)) return false;
    report("overdraw: mean %.2f, worst %.0f, %.2f screens in all", figures.mean, figures.worst,
           figures.screens);
    return true;
}

static bool add_still(offscreen_renderer *renderer, preview_scene *scene, rgba_image *image,
                      output_files *files)
{
    camera_pose framed;
    return auto_frame_now(scene, image->size, &framed) && capture_frame(renderer, scene, &framed, image) &&
           (!(scene->args->given & OPTION_OVERDRAW) || report_overdraw(renderer)) &&
           image_add_png(image, NULL, files, scene->args->output);
}

static double animation_fps(const arguments *args)
{
    return args->given & OPTION_FPS ? args->fps : ANIMATION_FPS;
}

static bool add_animation(offscreen_renderer *renderer, preview_scene *scene, rgba_image *image,
                          output_files *files, const movie_writer *writer)
{
    const arguments *args = scene->args;
    movie clip = {args->output,        files,         args->size,
                  animation_fps(args), args->quality, .transparent = args->given & OPTION_TRANSPARENT};
    time_range range;
    camera_pose framed;
    if (!time_range_choose(scene, ENDLESS_SECONDS, &range)) return false;
    const double frames = fmax(round(range.duration * clip.fps), 1);
    if (frames > MAX_FRAMES)
        return REPORT_FALSE("%.9g s at --fps %.9g is more than %d frames; lower --duration or --fps",
                            range.duration, clip.fps, MAX_FRAMES);
    if (!auto_frame_range(scene, &range, args->size, &framed)) return false;

    bool ok = writer->open(&clip);
    for (; ok && clip.frames < frames; clip.frames++)
        ok = report_progress("rendering", clip.frames, (int)frames) &&
             capture_frame(renderer, scene, &framed, image) && writer->add(&clip, image) &&
             preview_scene_advance(scene, 1 / clip.fps);
    return writer->close(&clip, ok) && report_progress("rendering", clip.frames, clip.frames);
}

/* Returns NULL for a still image. */
static const movie_writer *writer_for(const char *path)
{
    if (has_extension(path, ".webp")) return &webp_writer;
    if (has_extension(path, ".gif")) return &gif_writer;
    return frame_number_in(path) ? &png_writer : NULL;
}

static bool check_options(const arguments *args, const movie_writer *writer)
{
    if ((args->given & OPTION_TRANSPARENT) && (args->given & OPTION_OVERDRAW))
        return REPORT_FALSE("--overdraw is always opaque, so it cannot be --transparent");
    if ((args->given & OPTION_OVERDRAW) && args->backend)
        return REPORT_FALSE("--overdraw is counted with OpenGL, so it cannot use --backend %s", args->backend);
    if ((args->given & OPTION_QUALITY) && writer != &webp_writer)
        return REPORT_FALSE("--quality is only for a .webp");
    if (!writer)
        return !(args->given & OPTION_DURATION) ||
               REPORT_FALSE("--duration needs an animation: a .webp, a .gif, or frames such as fire_###.png");
    if (!writer->open)
        return REPORT_FALSE("cannot write %s: mote was built without the library for that format",
                            args->output);
    return (animation_fps(args) >= 1 && animation_fps(args) <= writer->max_fps) ||
           REPORT_FALSE("--fps: expected 1 to %g for %s, not %.9g", writer->max_fps, args->output, args->fps);
}

status run_render(const arguments *args)
{
    const movie_writer *writer = writer_for(args->output);
    if (!check_options(args, writer)) return STATUS_BAD_COMMAND_LINE;
    preview_scene scene;
    const status opened = preview_scene_open_in_scenery(&scene, args, !writer);
    if (opened != STATUS_OK) return opened;
    if (args->backend && scene.layout.preview.bloom > 0) {
        report("bloom is drawn with OpenGL, so --backend %s leaves it out", args->backend);
        scene.layout.preview.bloom = 0;
    }

    offscreen_renderer renderer;
    rgba_image image = {0};
    output_files files = {.inputs = &scene.inputs};
    const bool drawn = offscreen_open(&renderer, args->backend) &&
                       output_files_check(&scene.inputs, args->output) && image_create(&image, args->size) &&
                       (writer ? add_animation(&renderer, &scene, &image, &files, writer)
                               : add_still(&renderer, &scene, &image, &files));
    const bool saved = output_files_commit(&files, drawn);
    free(image.rgba);
    offscreen_close(&renderer);
    preview_scene_close(&scene);
    return status_of(saved);
}
