/* Bakes a look's material for renderers. */
#include "effect/look.h"

#include "effect/curve.h"

void mote_look_bake_shading(mote_look *look, bool tiles_strips, mote_baked_shading *baked)
{
    const mote_shading *shading = &look->shading;
    const mote_uv_curves *uv = &shading->uv_over_life;
    *baked = (mote_baked_shading){
        .values = *shading,
        .erodes = shading->erosion.amount.count > 0,
        .has_ramp = shading->ramp.count > 0,
        .is_plain = !tiles_strips && !mote_look_has_shading(look),
        .tiles_strips = tiles_strips,
        .animates_uv = {uv->u.count || uv->u_tiling.count, uv->v.count || uv->v_tiling.count}};
    for (int i = 0; i < MOTE_SHADING_SAMPLES; i++) {
        const float t = (float)i / (MOTE_SHADING_SAMPLES - 1);
        baked->slide[i] = shading->slide_over_life.count ? curve_at(shading->slide_over_life, t) : t;
        baked->noise[i] = shading->noise.strength * curve_at(shading->noise.over_life, t);
        baked->erosion[i] = baked->erodes ? curve_at(shading->erosion.amount, t) : 0;
        baked->distortion[i] = shading->distortion.strength * curve_at(shading->distortion.over_life, t);
        baked->uv[0][i] = curve_at(uv->u_tiling, t);
        baked->uv[1][i] = curve_at(uv->v_tiling, t);
        baked->uv[2][i] = uv->u.count ? curve_at(uv->u, t) : 0;
        baked->uv[3][i] = uv->v.count ? curve_at(uv->v, t) : 0;
        baked->ramp[i] = baked->has_ramp ? color_curve_at(shading->ramp, t) : (mote_color){1, 1, 1, 1};
    }
    mote_shading *values = &baked->values;
    values->slide_over_life = values->noise.over_life = values->erosion.amount = values->distortion.over_life =
        (mote_curve){0};
    values->uv_over_life = (mote_uv_curves){0};
    values->ramp = (mote_color_curve){0};
    look->shading.baked = baked;
}

bool mote_look_keep(mote_look *look, bool tiles_strips, mote_arena *arena, mote_error *error)
{
    mote_shading *shading = &look->shading;
    mote_curve *const curves[] = {&shading->slide_over_life,       &shading->noise.over_life,
                                  &shading->erosion.amount,        &shading->distortion.over_life,
                                  &shading->uv_over_life.u,        &shading->uv_over_life.v,
                                  &shading->uv_over_life.u_tiling, &shading->uv_over_life.v_tiling};
    mote_color_curve *const gradients[] = {&shading->ramp, &look->mesh.colors, &look->mesh.end.colors};
    for (size_t i = 0; i < COUNT_OF(curves); i++)
        if (curves[i]->count && !ARENA_KEEP(arena, curves[i]->keys, curves[i]->count, error)) return false;
    for (size_t i = 0; i < COUNT_OF(gradients); i++)
        if (gradients[i]->count && !ARENA_KEEP(arena, gradients[i]->keys, gradients[i]->count, error))
            return false;
    if (look->mesh.type != MOTE_MESH_KEYED_RING) look->mesh.key_count = 0;
    if (look->mesh.key_count && !ARENA_KEEP(arena, look->mesh.keys, look->mesh.key_count, error)) return false;
    if (!tiles_strips && !look_needs_baking(look)) return true;
    mote_baked_shading *baked = mote_arena_alloc(arena, sizeof *baked, error);
    if (baked) mote_look_bake_shading(look, tiles_strips, baked);
    return baked != NULL;
}
