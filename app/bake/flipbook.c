/* A first pass at a small size finds which part of the view the effect fills. The second shoots that part. */
#include "bake/flipbook.h"

#include "framing.h"
#include "progress.h"
#include "studio.h"

#include <stdlib.h>

static const extent SURVEY_SIZE = {200, 150};
static const double LASTING_SECONDS = 2;

enum {
    FAINTEST = 3,     /* of 255: anything less is cropped */
    SAMPLES = 2,      /* each way in a texel, for thin sparks */
    LARGEST_ZOOM = 16 /* texels for a pixel of the survey, which keeps the viewport within OpenGL's limit */
};

typedef struct baking {
    flipbook *book;
    stage *playing;
    studio room;
    int overlap;   /* frames past the end of a loop, which fade into its start */
    SDL_Rect crop; /* in the survey's pixels */
    int border;    /* of the crop, over which it fades out */
    bool has[LAYER_COUNT];
} baking;

static int shots_of(const baking *job)
{
    return job->book->frames + job->overlap;
}

static bool shoot_next(baking *job, const shot *wanted, picture *image)
{
    return studio_shoot(&job->room, job->playing, wanted, image) &&
           stage_play_on(job->playing, job->book->span.duration / job->book->frames);
}

/* ---- The survey ---- */

static void note_contents(baking *job, const picture *image)
{
    for (int y = 0; y < image->size.height; y++)
        for (int x = 0; x < image->size.width; x++) {
            const uint8_t *pixel = picture_at(image, x, y);
            job->has[LAYER_COVER] |= pixel[3] >= FAINTEST;
            job->has[LAYER_LIGHT] |= brightest_channel(pixel) - pixel[3] >= FAINTEST;
            if (SDL_max(pixel[3], brightest_channel(pixel)) >= FAINTEST)
                SDL_UnionRect(&job->crop, &(SDL_Rect){x, y, 1, 1}, &job->crop);
        }
}

static bool survey(baking *job)
{
    const shot wanted = {.kind = SHOT_CLEAR, .camera = pose_camera(&job->book->camera, SURVEY_SIZE)};
    picture image;
    bool going = picture_create(&image, SURVEY_SIZE);
    for (int each = 0; going && each < shots_of(job); each++) {
        going = progress("baking", each, 2 * shots_of(job)) && shoot_next(job, &wanted, &image);
        if (going) note_contents(job, &image);
    }
    free(image.rgba);
    if (!going) return false;
    if (!job->has[LAYER_COVER] && !job->has[LAYER_LIGHT])
        return REPORT_FALSE("%s shows nothing to bake", job->playing->asked->files[0]);

    const SDL_Rect seen = job->crop;
    const int border = job->border = 2 + SDL_max(seen.w, seen.h) / 25;
    job->crop = (SDL_Rect){seen.x - border, seen.y - border, seen.w + 2 * border, seen.h + 2 * border};
    return true;
}

/* ---- The sheet ---- */

/* The same view at a larger size, of which the picture is the cropped part. */
static shot shot_of_crop(const baking *job)
{
    const extent cell = job->book->cells.cell;
    const double zoom = SAMPLES * fmin((double)cell.width / job->crop.w, (double)cell.height / job->crop.h);
    const extent whole = {(int)lround(SURVEY_SIZE.width * zoom), (int)lround(SURVEY_SIZE.height * zoom)};
    return (shot){SHOT_CLEAR, pose_camera(&job->book->camera, whole), (int)lround(job->crop.x * zoom),
                  (int)lround(job->crop.y * zoom)};
}

/* The quad hangs from the effect's origin if that is in view, and else from the camera's target. */
static void place_quad(flipbook *book, const shot *wanted)
{
    const pose *from = &book->camera;
    const mote_vec3 forward = pose_forward(from), right = pose_right(from), up = cross(right, forward);
    const float rise = tanf(radians(from->fov / 2)), ahead = -dot(from->eye, forward);
    const bool in_view = ahead > length(minus(from->target, from->eye)) / 4 &&
                         fmaxf(fabsf(dot(from->eye, right)), fabsf(dot(from->eye, up))) < 2 * rise * ahead;
    const mote_vec3 anchor = in_view ? vec3(0, 0, 0) : from->target, offset = minus(anchor, from->eye);

    const float metres_a_pixel = 2 * rise * dot(offset, forward) / (float)wanted->camera.height;
    const float width = (float)(SAMPLES * book->cells.cell.width),
                height = (float)(SAMPLES * book->cells.cell.height);
    const float x = (float)wanted->camera.width / 2 + dot(offset, right) / metres_a_pixel - (float)wanted->left;
    const float y = (float)wanted->camera.height / 2 - dot(offset, up) / metres_a_pixel - (float)wanted->top;
    /* A flipbook shows each cell from the middle of its first texel to the middle of its last. */
    const float shown_width = width - (book->cells.columns > 1 ? SAMPLES : 0);
    const float shown_height = height - (book->cells.rows > 1 ? SAMPLES : 0);
    book->quad = mote_place(anchor, shown_width * metres_a_pixel, shown_height * metres_a_pixel);
    book->quad.pivot =
        (mote_vec2){0.5f + (x - width / 2) / shown_width, 0.5f - (y - height / 2) / shown_height};
}

/* Drawing the cover and then adding the light gives the colour that was shot, whatever is behind. */
static void split_texel(const picture *image, int x, int y, float layers[LAYER_COUNT][4])
{
    float mean[4] = {0};
    for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
        const uint8_t *pixel =
            picture_at(image, SAMPLES * x + sample % SAMPLES, SAMPLES * y + sample / SAMPLES);
        for (int channel = 0; channel < 4; channel++)
            mean[channel] += (float)pixel[channel] / (SAMPLES * SAMPLES);
    }
    for (int channel = 0; channel < 4; channel++) {
        layers[LAYER_COVER][channel] = fminf(mean[channel], mean[3]);
        layers[LAYER_LIGHT][channel] = mean[channel] - layers[LAYER_COVER][channel];
    }
}

/* Mixes `share` of the picture into a frame. Fading at the border keeps cells from bleeding into each other. */
static void store(const baking *job, const picture *image, int frame, float share)
{
    const flipbook *book = job->book;
    const extent cell = book->cells.cell;
    const float border = fmaxf((float)(job->border * cell.width) / (float)job->crop.w - 1, 1);
    for (int y = 0; y < cell.height; y++)
        for (int x = 0; x < cell.width; x++) {
            const int inside = SDL_min(SDL_min(x, cell.width - 1 - x), SDL_min(y, cell.height - 1 - y));
            const float fade = smoothstep(0, border, (float)inside);
            float layers[LAYER_COUNT][4];
            split_texel(image, x, y, layers);
            for (layer each = 0; each < LAYER_COUNT; each++) {
                if (!job->has[each]) continue;
                uint8_t *texel = sheet_at(&book->cells, book->first_cell[each] + frame, x, y);
                for (int channel = 0; channel < 4; channel++)
                    texel[channel] = (uint8_t)(mix(texel[channel], layers[each][channel] * fade, share) + 0.5f);
            }
        }
}

static bool fill_sheet(baking *job)
{
    flipbook *book = job->book;
    int count = 0;
    for (layer each = 0; each < LAYER_COUNT; each++) {
        book->first_cell[each] = job->has[each] ? count : -1;
        if (job->has[each]) count += book->frames;
    }
    const extent largest_cell = {LARGEST_ZOOM * job->crop.w, LARGEST_ZOOM * job->crop.h};
    if (!sheet_create(&book->cells, count, largest_cell, job->playing->asked->size)) return false;
    const shot wanted = shot_of_crop(job);
    place_quad(book, &wanted);

    picture image;
    bool going =
        picture_create(&image, (extent){SAMPLES * book->cells.cell.width, SAMPLES * book->cells.cell.height}) &&
        stage_seek(job->playing, book->span.start);
    for (int each = 0; going && each < shots_of(job); each++) {
        going =
            shoot_next(job, &wanted, &image) && progress("baking", shots_of(job) + each + 1, 2 * shots_of(job));
        const int past = each - book->frames;
        if (going && past < 0) store(job, &image, each, 1);
        if (going && past >= 0) store(job, &image, past, 1 - (float)(past + 1) / (float)(job->overlap + 1));
    }
    free(image.rgba);
    return going;
}

bool flipbook_shoot(flipbook *made, stage *playing)
{
    *made = (flipbook){0};
    if (!clip_choose(playing, LASTING_SECONDS, &made->span) ||
        !frame_clip(playing, &made->span, SURVEY_SIZE, &made->camera))
        return false;
    made->frames = (int)fmax(fmin(playing->asked->frames, made->span.duration * MOST_FLIPBOOK_FPS), 1);
    baking job = {made, playing, .overlap = made->span.lasting ? made->frames / 4 : 0};
    const bool baked = studio_open(&job.room) && survey(&job) && fill_sheet(&job);
    studio_close(&job.room);
    return baked;
}
