/* The effect files that show what was baked. */
#include "bake/flipbook.h"
#include "bake/likeness.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *vector(mote_vec3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

/* Takes over `file`, which is NULL after a failure. */
static bool add_file(json_t *file, output *files, const char *path)
{
    char *text = file ? json_dumps(file, JSON_INDENT(2) | JSON_REAL_PRECISION(7)) : NULL;
    json_decref(file);
    if (!text) return REPORT_FALSE("cannot describe %s: its name is not UTF-8, or memory ran out", path);
    const size_t size = strlen(text);
    text[size] = '\n';
    const bool added = output_add(files, path, text, size + 1);
    free(text);
    return added;
}

/* A billboard for a loop, and a single particle for an effect that ends. */
static json_t *quad_of(const flipbook *book, layer which, const char *texture)
{
    const mote_placement *at = &book->quad;
    json_t *cells = json_pack("{si si si si sf sb sb}", "columns", book->cells.columns, "rows",
                              book->cells.rows, "first", book->first_cell[which], "frames", book->frames, "fps",
                              fmin(book->frames / book->span.duration, MOST_FLIPBOOK_FPS), "loop",
                              book->span.lasting, "blend", true);
    json_t *quad =
        json_pack("{so sf sf s[ff] s{ss ss so}}", "position", vector(at->position), "width", at->width,
                  "height", at->height, "pivot", at->pivot.x, at->pivot.y, "look", "texture", texture, "blend",
                  which == LAYER_LIGHT ? "additive" : "alpha", "flipbook", cells);
    if (book->span.lasting || json_object_update_new(quad, json_pack("{s[{si}] sf}", "bursts", "count", 1,
                                                                     "lifetime", book->span.duration)) == 0)
        return quad;
    json_decref(quad);
    return NULL;
}

bool flipbook_add_effect(const flipbook *book, const stage *original, const char *texture, output *files,
                         const char *path)
{
    /* At one depth they are drawn in this order, the cover first. */
    json_t *quads = json_array();
    bool whole = true;
    for (layer each = 0; each < LAYER_COUNT; each++)
        if (book->first_cell[each] >= 0)
            whole &= json_array_append_new(quads, quad_of(book, each, texture)) == 0;

    const pose *camera = &book->camera;
    const mote_color behind = original->preview.background;
    json_t *file = json_pack(
        "{si ss ss so s{so so so sf so}}", "mote", 1, "description", "A flipbook, made by mote bake.", "up",
        original->preview.axis == MOTE_Z_UP ? "z" : "y", book->span.lasting ? "billboards" : "emitters", quads,
        "preview", "eye", vector(camera->eye), "target", vector(camera->target), "up", vector(camera->up),
        "fov", camera->fov, "background", vector(vec3(behind.r, behind.g, behind.b)));
    if (!whole) json_decref(file);
    return add_file(whole ? file : NULL, files, path);
}

static json_t *look_of(const likeness *baked, const char *const textures[2])
{
    if (!baked->is_cross)
        return json_pack("{ss ss ss si s{ss si}}", "texture", textures[0], "blend", "cutout", "facing",
                         "impostor", "lit", 1, "impostor", "normals", textures[1], "views",
                         baked->colors.columns);
    return json_pack("{ss ss ss s{si si sb} s{ss sf}}", "texture", textures[0], "blend", "cutout", "facing",
                     "cross_cap", "flipbook", "columns", baked->colors.columns, "rows", baked->colors.rows,
                     "per_plane", true, "cap", "texture", textures[1], "height", baked->cap_height);
}

bool likeness_add_effect(const likeness *baked, const char *const textures[2], output *files, const char *path)
{
    const mote_placement *at = &baked->quad;
    return add_file(json_pack("{si ss s[{so sf sf s[ff] so}] s{ss}}", "mote", 1, "description",
                              baked->is_cross ? "A cross with a cap, made by mote bake."
                                              : "An impostor, made by mote bake.",
                              "billboards", "position", vector(at->position), "width", at->width, "height",
                              at->height, "pivot", at->pivot.x, at->pivot.y, "look", look_of(baked, textures),
                              "preview", "background", "#a9c4de"),
                    files, path);
}
