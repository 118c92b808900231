#include "canvas.h"
#include "commands.h"
#include "framing.h"

static bool draw_and_save(const display *screen, stage *playing, const request *asked)
{
    canvas picture = {0};
    pose framed;
    if (!frame_moment(playing, asked->size, &framed) || !canvas_fit(&picture, &screen->gl, asked->size))
        return false;
    mote_camera camera = pose_camera(&framed, asked->size);
    display_clear(screen, picture.framebuffer, asked->size, playing->preview.background);
    const mote_error *error = display_draw(screen, playing->world, &camera);
    if (error) return REPORT_FALSE("%s: %s", asked->files[0], error->message);
    return canvas_save(&picture, &screen->gl, asked->output);
}

status run_render(const request *asked)
{
    stage playing;
    status opened = stage_open_at_time(&playing, asked);
    if (opened != STATUS_OK) return opened;
    display screen;
    bool saved = display_open_hidden(&screen) && draw_and_save(&screen, &playing, asked);
    display_close(&screen);
    stage_close(&playing);
    return status_of(saved);
}
