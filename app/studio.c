#include "studio.h"

#include <stdlib.h>

bool studio_open(studio *made)
{
    *made = (studio){0};
    return display_open_hidden(&made->screen);
}

void studio_close(studio *old)
{
    display_close(&old->screen);
}

static bool shoot_on(studio *room, stage *playing, const shot *wanted, mote_color background, picture *image)
{
    const opengl *gl = &room->screen.gl;
    const mote_camera *camera = &wanted->camera;
    if (!canvas_fit(&room->target, gl, image->size)) return false;
    display_clear(&room->screen, room->target.framebuffer, image->size, background);
    gl->Viewport(-wanted->left, wanted->top + image->size.height - camera->height, camera->width,
                 camera->height);
    if (wanted->kind == SHOT_OVERDRAW) {
        if (!overdraw_draw(&room->counter, gl, playing->world, camera)) return false;
    } else {
        const mote_error *error = display_draw(&room->screen, playing->world, camera);
        if (error) return REPORT_FALSE("%s: %s", playing->asked->files[0], error->message);
    }
    return canvas_read(&room->target, gl, image);
}

static bool multiplies(const mote_draw_list *list)
{
    for (size_t each = 0; list && each < list->batch_count; each++)
        if (list->batches[each].multiply) return true;
    return false;
}

/* A multiplying quad leaves no trace on nothing. What it takes from white becomes a shadow. */
static bool add_shadows(studio *room, stage *playing, const shot *wanted, picture *image)
{
    if (!multiplies(mote_world_draw_list(playing->world, &wanted->camera))) return true;
    picture on_white;
    if (!picture_create(&on_white, image->size)) return false;
    const bool taken = shoot_on(room, playing, wanted, (mote_color){1, 1, 1, 1}, &on_white);
    const uint8_t *white = on_white.rgba;
    for (uint8_t *pixel = image->rgba; taken && pixel != picture_end(image); pixel += 4, white += 4)
        pixel[3] = (uint8_t)SDL_max(pixel[3], 255 - (white[0] + white[1] + white[2] + 1) / 3);
    free(on_white.rgba);
    return taken;
}

bool studio_shoot(studio *room, stage *playing, const shot *wanted, picture *image)
{
    const mote_color nothing = {0, 0, 0, 0};
    if (!shoot_on(room, playing, wanted, wanted->kind == SHOT_OPAQUE ? playing->preview.background : nothing,
                  image))
        return false;
    if (wanted->kind == SHOT_CLEAR) return add_shadows(room, playing, wanted, image);
    picture_make_opaque(image);
    return true;
}
