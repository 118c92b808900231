#include "import/preview.h"

#include "import/preview_framing.h"

/* A world that runs out of memory plays on with fewer particles, which would give another camera. */
static void *allocate_or_fail(size_t size, void *context)
{
    importer *imp = context;
    void *memory = mote_allocate(&imp->arena.allocator, size, NULL);
    if (!memory) mote_import_fail(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
    return memory;
}

static void free_memory(void *memory, size_t size, void *context)
{
    mote_free(&((importer *)context)->arena.allocator, memory, size);
}

static bool measure(importer *imp, mote_effect *effect, framing method, preview_view *view)
{
    mote_world_def def = mote_default_world_def();
    def.max_particles = MAX_ALIVE;
    def.allocator = (mote_allocator){allocate_or_fail, free_memory, imp};
    mote_world *world = mote_world_create(&def, NULL);
    if (!world) return false;
    const mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    const bool appears = method == FRAME_SHAPES
                             ? mote_frame_shapes(imp, world, instance, view)
                             : mote_frame_particles(imp, world, instance, method == FRAME_FLAT, view);
    mote_world_destroy(world);
    return appears;
}

/* Rounded to about a thousandth of the distance, which is easier to read. */
static json_t *new_camera(const preview_view *view)
{
    const double distance = fmax(view->distance, 0.5);
    const double unit = pow(10, floor(log10(distance)) - 2), most = MOTE_MAX_VALUE / 4.0;
    double target[3] = {view->target.x, view->target.y, view->target.z}, eye[3];
    const double back[3] = {view->back.x, view->back.y, view->back.z};
    for (int axis = 0; axis < 3; axis++) {
        target[axis] = clamp(round(target[axis] / unit) * unit, -most, most);
        eye[axis] = target[axis] + fmin(round(back[axis] * distance / unit) * unit, most);
    }
    /* Six digits must still tell the eye from the target. */
    eye[2] = fmax(eye[2], target[2] + fabs(target[2]) * 1e-3);
    return json_pack("{so so}", "eye", mote_new_vector(eye[0], eye[1], eye[2]), "target",
                     mote_new_vector(target[0], target[1], target[2]));
}

/* Black, unless much of the effect would not show on it. Beside bright particles, the grey is a darker one. */
static void put_background(const preview_view *view, json_t *preview)
{
    const double dark_fraction = view->dark_area / fmax(view->dark_area + view->bright_area, 1e-30);
    if (dark_fraction > 0.2)
        mote_put_string(preview, "background", dark_fraction > 0.7 ? "#a0a0a0" : "#505050");
}

json_t *mote_choose_preview(importer *imp, mote_effect *effect, framing method)
{
    preview_view view = {0};
    if (!measure(imp, effect, method, &view)) return NULL;
    json_t *preview = new_camera(&view);
    put_background(&view, preview);
    mote_put_number(preview, "time", round(view.time * 100) / 100, 0);
    return preview;
}
