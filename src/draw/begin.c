/* Starting a draft from what the host asks for. */
#include "draw/draft.h"

static bool is_light(mote_vec3 color)
{
    return vec_within_limit(color) && color.x >= 0 && color.y >= 0 && color.z >= 0;
}

static bool refuse(mote_error *error, const char *field, const char *expected)
{
    return FAIL(error, MOTE_ERROR_INVALID, "%s: expected %s", field, expected);
}

#define A_COLOR "finite red, green and blue of 0 or more"

static bool check_fog(const mote_fog *fog, mote_error *error)
{
    if ((unsigned)fog->type > MOTE_FOG_EXPONENTIAL_SQUARED) return refuse(error, "fog.type", "a mote_fog_type");
    if (!is_light(fog->color)) return refuse(error, "fog.color", A_COLOR);
    if (!within_limit(fog->start)) return refuse(error, "fog.start", "a finite distance");
    if (fog->type == MOTE_FOG_LINEAR)
        return (within_limit(fog->end) && fog->end > fog->start) ||
               refuse(error, "fog.end", "a finite distance beyond fog.start");
    return (within_limit(fog->density) && fog->density >= 0) ||
           refuse(error, "fog.density", "a finite number of 0 or more");
}

static bool check_lighting(const mote_lighting *lighting, mote_error *error)
{
    if (!is_light(lighting->ambient)) return refuse(error, "lighting.ambient", A_COLOR);
    if (!is_light(lighting->sun_color)) return refuse(error, "lighting.sun_color", A_COLOR);
    if (!vec_within_limit(lighting->sun_direction))
        return refuse(error, "lighting.sun_direction", "finite numbers");
    if (lighting->light_count > MOTE_MAX_LIGHTS)
        return FAIL(error, MOTE_ERROR_LIMIT, "lighting.light_count: expected at most %d, not %u",
                    MOTE_MAX_LIGHTS, (unsigned)lighting->light_count);
    for (unsigned i = 0; i < lighting->light_count; i++) {
        const mote_light *light = &lighting->lights[i];
        const char *fault = !vec_within_limit(light->position) ? "position: expected finite numbers"
                            : !is_light(light->color)          ? "color: expected " A_COLOR
                            : !(within_limit(light->radius) && light->radius >= 0)
                                ? "radius: expected a finite distance of 0 or more"
                                : NULL;
        if (fault) return FAIL(error, MOTE_ERROR_INVALID, "lighting.lights[%u].%s", i, fault);
    }
    return true;
}

static bool check_def(const mote_draw_def *def, mote_error *error)
{
    if (!(def->depth_from <= def->depth_to)) return refuse(error, "depth_to", "a depth of at least depth_from");
    if (!(def->label_scale >= 0.01f && def->label_scale <= 100))
        return refuse(error, "label_scale", "a number from 0.01 to 100");
    if (def->view >= MOTE_MAX_VIEWS)
        return FAIL(error, MOTE_ERROR_LIMIT, "view: expected less than %d, not %u", MOTE_MAX_VIEWS,
                    (unsigned)def->view);
    return check_fog(&def->fog, error) && check_lighting(&def->lighting, error);
}

static bool find_faced(mote_draft *draft, const mote_camera *facing)
{
    draft->faced = draft->lens.view;
    if (!facing) return true;
    mote_lens lens;
    mote_error cause;
    if (!mote_lens_make(&lens, facing, &cause))
        return FAIL(draft->error, cause.code, "facing: %.900s", cause.message);
    draft->faced = lens.view;
    draft->faced.eye = vec_between(draft->origin, dvec_add(facing->origin, lens.view.eye));
    draft->lens.view.right = lens.view.right;
    draft->lens.view.up = lens.view.up;
    draft->lens.y_down = lens.y_down;
    return true;
}

/* A sun's shadow map may clamp depth, so that what is nearer than its near plane still casts. */
static void drop_near_plane(mote_lens *lens)
{
    mote_frustum *frustum = &lens->frustum;
    for (int i = 0; i < frustum->side_count; i++)
        if (vec_dot(frustum->sides[i].normal, lens->view.forward) > 0.999f)
            frustum_set_side(frustum, i, frustum->sides[--frustum->side_count]);
}

bool mote_draft_begin(mote_draft *draft, const mote_camera *camera, const mote_draw_def *def)
{
    mote_draw_def whole = mote_default_draw_def();
    if (!mote_lens_make(&draft->lens, camera, draft->error) ||
        !mote_read_def(&whole, sizeof whole, def, "mote_default_draw_def", draft->error) ||
        !check_def(&whole, draft->error))
        return false;
    mote_camera copy = *camera;
    draft->origin = copy.origin;
    draft->depth_from = whole.depth_from;
    draft->depth_to = whole.depth_to;
    draft->records_only = whole.records_only;
    draft->no_labels = whole.no_labels || whole.depth_only;
    draft->label_scale = whole.label_scale;
    draft->view = whole.view;
    if (whole.depth_only && draft->lens.view.orthographic) drop_near_plane(&draft->lens);
    if (!find_faced(draft, whole.facing)) return false;

    mote_vec3 *sun = &whole.lighting.sun_direction;
    *sun = vec_is_zero(*sun) ? vec_scale(axis_vector(draft->up), -1) : vec_unit(*sun);
    whole.fog.by_depth = whole.fog.by_depth || draft->lens.view.orthographic;
    mote_list_empty(draft->list);
    draft->list->shown = (mote_draw_list){.camera = copy,
                                          .view = draft->lens.view,
                                          .linear = whole.linear,
                                          .fog = whole.fog,
                                          .lighting = whole.lighting,
                                          .depth_only = whole.depth_only};
    draft->scratch->runs.size = draft->scratch->errands.size = 0;
    return true;
}
