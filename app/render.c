#include "clip.h"
#include "commands.h"
#include "framing.h"
#include "movie/movie.h"
#include "path.h"
#include "progress.h"
#include "studio.h"

#include <stdlib.h>

enum { MOST_FRAMES = 10000 };
static const double ANIMATION_FPS = 25, LASTING_SECONDS = 3;

static bool take(studio *room, stage *playing, const pose *framed, picture *image)
{
    const request *asked = playing->asked;
    shot wanted = {.kind = SHOT_OPAQUE, .camera = pose_camera(framed, asked->size)};
    if (asked->given & OPTION_TRANSPARENT) wanted.kind = SHOT_CLEAR;
    if (asked->given & OPTION_OVERDRAW) wanted.kind = SHOT_OVERDRAW;
    if (!studio_shoot(room, playing, &wanted, image)) return false;
    if (wanted.kind == SHOT_CLEAR) picture_straighten(image);
    return true;
}

static bool add_still(studio *room, stage *playing, picture *image, output *files)
{
    pose framed;
    return frame_moment(playing, image->size, &framed) && take(room, playing, &framed, image) &&
           picture_add_png(image, files, playing->asked->output);
}

static double animation_fps(const request *asked)
{
    return asked->given & OPTION_FPS ? asked->fps : ANIMATION_FPS;
}

static bool add_animation(studio *room, stage *playing, picture *image, output *files,
                          const movie_writer *writer)
{
    const request *asked = playing->asked;
    movie film = {asked->output,        files,          asked->size,
                  animation_fps(asked), asked->quality, .transparent = asked->given & OPTION_TRANSPARENT};
    clip span;
    pose framed;
    if (!clip_choose(playing, LASTING_SECONDS, &span)) return false;
    const double frames = fmax(round(span.duration * film.fps), 1);
    if (frames > MOST_FRAMES)
        return REPORT_FALSE("%.9g s at --fps %.9g is more than %d frames; lower --duration or --fps",
                            span.duration, film.fps, MOST_FRAMES);
    if (!frame_clip(playing, &span, asked->size, &framed)) return false;

    bool going = writer->open(&film);
    for (; going && film.frames < frames; film.frames++)
        going = progress("rendering", film.frames, (int)frames) && take(room, playing, &framed, image) &&
                writer->add(&film, image) && stage_advance(playing, 1 / film.fps);
    return writer->close(&film, going) && progress("rendering", film.frames, film.frames);
}

/* NULL for a still picture. */
static const movie_writer *writer_for(const char *path)
{
    if (has_extension(path, ".webp")) return &webp_writer;
    if (has_extension(path, ".gif")) return &gif_writer;
    return frame_number_in(path) ? &png_writer : NULL;
}

static bool options_agree(const request *asked, const movie_writer *writer)
{
    if ((asked->given & OPTION_TRANSPARENT) && (asked->given & OPTION_OVERDRAW))
        return REPORT_FALSE("--overdraw is always opaque, so it cannot be --transparent");
    if ((asked->given & OPTION_QUALITY) && writer != &webp_writer)
        return REPORT_FALSE("--quality is only for a .webp");
    if (!writer)
        return !(asked->given & OPTION_DURATION) ||
               REPORT_FALSE("--duration needs an animation: a .webp, a .gif, or frames such as fire_###.png");
    if (!writer->open) return REPORT_FALSE("this mote was built without the library for %s", asked->output);
    return (animation_fps(asked) >= 1 && animation_fps(asked) <= writer->most_fps) ||
           REPORT_FALSE("--fps: expected 1 to %g for %s, not %.9g", writer->most_fps, asked->output,
                        asked->fps);
}

status run_render(const request *asked)
{
    const movie_writer *writer = writer_for(asked->output);
    if (!options_agree(asked, writer)) return STATUS_BAD_COMMAND_LINE;
    stage playing;
    const status opened = writer ? status_of(stage_open(&playing, asked)) : stage_open_at_time(&playing, asked);
    if (opened != STATUS_OK) return opened;

    studio room;
    picture image = {0};
    output files = {0};
    const bool drawn = studio_open(&room) && output_possible(asked->output) &&
                       picture_create(&image, asked->size) &&
                       (writer ? add_animation(&room, &playing, &image, &files, writer)
                               : add_still(&room, &playing, &image, &files));
    const bool saved = output_finish(&files, drawn);
    free(image.rgba);
    studio_close(&room);
    stage_close(&playing);
    return status_of(saved);
}
