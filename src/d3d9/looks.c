/* What the fixed-function pipeline cannot do of a look. */
#include "d3d9/backend.h"

bool mote_d3d9_shows_haze(const mote_d3d9 *d3d, const mote_draw_list *list)
{
    return list->fog.type != MOTE_FOG_NONE && d3d->caps.MaxTextureBlendStages >= 3 &&
           (d3d->caps.TextureOpCaps & D3DTEXOPCAPS_MODULATEALPHA_ADDCOLOR) &&
           d3d->ring.capacity >= 4 * sizeof(hazy_vertex);
}

static float brightest(mote_vec3 color)
{
    return fmaxf(color.x, fmaxf(color.y, color.z));
}

/* No corner's colour is multiplied by more than this. */
static float greatest_gain(const mote_lighting *lighting, const mote_style *style)
{
    float light = brightest(lighting->ambient) + brightest(lighting->sun_color);
    for (uint32_t i = 0; i < lighting->light_count; i++) light += brightest(lighting->lights[i].color);
    return style->brightness * (1 + (light - 1) * style->lit);
}

uint32_t mote_d3d9_look_fallbacks(const mote_d3d9 *d3d, const mote_draw_list *list, const mote_style *style)
{
    bool takes_haze = style->fog && (style->blend == MOTE_BLEND_ALPHA || style->blend == MOTE_BLEND_CUTOUT);
    return (uint32_t)style->blend_frames << MOTE_D3D9_NO_FRAME_BLEND |
           (uint32_t)style->impostor << MOTE_D3D9_NEAREST_VIEW |
           (uint32_t)(style->soft > 0) << MOTE_D3D9_NOT_SOFT |
           (uint32_t)(greatest_gain(&list->lighting, style) > 1) << MOTE_D3D9_CLAMPED_COLOR |
           (uint32_t)(takes_haze && !mote_d3d9_shows_haze(d3d, list)) << MOTE_D3D9_BLACK_FOG |
           (uint32_t)list->linear << MOTE_D3D9_COARSE_LINEAR |
           (uint32_t)(style->material != 0) << MOTE_D3D9_NO_MATERIAL;
}
