/* Reports failed Direct3D calls, and the fallbacks for what the fixed-function pipeline cannot draw. */
#include "backend/d3d9/backend.h"

#include "draw/expand_shading.h"

static const char *describe(HRESULT result)
{
    switch (result) {
    case D3DERR_DEVICELOST:
    case D3DERR_DEVICENOTRESET: return "the device is lost";
    case D3DERR_DEVICEREMOVED: return "the adapter was removed";
    case D3DERR_DEVICEHUNG: return "the device has hung";
    case D3DERR_OUTOFVIDEOMEMORY: return "out of video memory";
    case E_OUTOFMEMORY: return "out of memory";
    case D3DERR_INVALIDCALL: return "the call is not valid in the device's present state";
    case D3DERR_NOTAVAILABLE: return "the device does not support it";
    default: return "the driver gave an error";
    }
}

bool mote_d3d9_fail(mote_d3d9 *d3d, HRESULT result, const char *method)
{
    bool memory = result == E_OUTOFMEMORY || result == D3DERR_OUTOFVIDEOMEMORY;
    return FAIL(&d3d->error, memory ? MOTE_ERROR_MEMORY : MOTE_ERROR_GRAPHICS,
                "Direct3D's %s failed: %s (0x%08lx)", method, describe(result), (unsigned long)result);
}

bool mote_d3d9_adds_fog_color(const mote_d3d9 *d3d, const mote_draw_list *list)
{
    return list->fog.type != MOTE_FOG_NONE && d3d->caps.MaxTextureBlendStages >= 3 &&
           (d3d->caps.TextureOpCaps & D3DTEXOPCAPS_MODULATEALPHA_ADDCOLOR) &&
           d3d->ring.capacity >= 4 * sizeof(fog_vertex);
}

static float brightest(mote_vec3 color)
{
    return fmaxf(color.x, fmaxf(color.y, color.z));
}

/* No corner's colour is multiplied by more than this. */
static float max_gain(const mote_lighting *lighting, const mote_style *style)
{
    float light = brightest(lighting->ambient) + brightest(lighting->sun_color);
    for (uint32_t i = 0; i < lighting->light_count; i++) light += brightest(lighting->lights[i].color);
    return style->brightness * (1 + (light - 1) * style->lit);
}

static uint32_t material_fallbacks(const mote_baked_shading *material, const triangle_plan *plan)
{
    if (!material) return 0;
    const mote_shading *values = &material->values;
    return (uint32_t)(values->mask.texture && plan->second_content != CONTENT_MASK) << MOTE_D3D9_NO_MASK |
           (uint32_t)(material->erodes && !plan->rule.erodes) << MOTE_D3D9_EROSION_AS_FADE |
           (uint32_t)(material->erodes && values->erosion.edge_width > 0) << MOTE_D3D9_NO_EROSION_EDGE |
           (uint32_t)(values->noise.texture != NULL) << MOTE_D3D9_NO_UV_NOISE |
           (uint32_t)(values->overlay.texture != NULL) << MOTE_D3D9_NO_OVERLAY |
           (uint32_t)material->has_ramp << MOTE_D3D9_RAMP_AS_TINT |
           (uint32_t)material_has_rim(material) << MOTE_D3D9_VERTEX_RIM |
           (uint32_t)(values->intersection.distance > 0) << MOTE_D3D9_NO_INTERSECTION;
}

uint32_t mote_d3d9_look_fallbacks(const mote_d3d9 *d3d, const mote_draw_list *list, const mote_style *style,
                                  const triangle_plan *plan)
{
    const bool needs_fog_color = style->fog && style_takes_fog_color(style);
    return (uint32_t)style->blend_frames << MOTE_D3D9_NO_FRAME_BLEND |
           (uint32_t)style->impostor << MOTE_D3D9_NEAREST_VIEW |
           (uint32_t)(style->soft > 0) << MOTE_D3D9_NOT_SOFT |
           (uint32_t)(max_gain(&list->lighting, style) > 1) << MOTE_D3D9_CLAMPED_COLOR |
           (uint32_t)(needs_fog_color && !mote_d3d9_adds_fog_color(d3d, list)) << MOTE_D3D9_BLACK_FOG |
           (uint32_t)list->linear << MOTE_D3D9_COARSE_LINEAR |
           (uint32_t)(style->material != 0) << MOTE_D3D9_NO_MATERIAL |
           (uint32_t)(style->mesh != 0) << MOTE_D3D9_STREAMED_MESH |
           (uint32_t)(style->lit > 0 && list->lighting.light_count > 0) << MOTE_D3D9_VERTEX_LIGHTS |
           (uint32_t)(style->blend == MOTE_BLEND_SUBTRACT && !can_subtract(d3d)) << MOTE_D3D9_NO_SUBTRACT |
           material_fallbacks(style_material(list, style), plan);
}

const char *mote_d3d9_fallback_name(mote_d3d9_fallback fallback)
{
    switch (fallback) {
    case MOTE_D3D9_NO_POINT_SPRITES: return "sprites drawn as quads, since the device has no sized sprites";
    case MOTE_D3D9_SCALED_VIEW: return "sprites drawn as quads, since the view matrix changes lengths";
    case MOTE_D3D9_SPRITE_SIZE: return "sprites drawn as quads, for their size";
    case MOTE_D3D9_SPRITE_AT_EDGE: return "sprites drawn as quads, at the viewport's edge";
    case MOTE_D3D9_SHORT_RUN: return "sprites drawn as quads, to save draw calls";
    case MOTE_D3D9_SPRITE_LOOK: return "sprites drawn as quads, to be turned, animated or shaded";
    case MOTE_D3D9_TEXTURE_RESIZED: return "drawn with a texture resized for the device";
    case MOTE_D3D9_NO_MIP_LEVELS: return "drawn without mip levels";
    case MOTE_D3D9_DARK_CUTOUT: return "cut out of a premultiplied host texture, with a darker edge";
    case MOTE_D3D9_NO_FRAME_BLEND: return "drawn without blending between a flipbook's frames";
    case MOTE_D3D9_NOT_SOFT: return "drawn with a hard edge against the scene";
    case MOTE_D3D9_CLAMPED_COLOR: return "drawn no brighter than their texture";
    case MOTE_D3D9_BLACK_FOG: return "darkened by fog, without taking on its colour";
    case MOTE_D3D9_COARSE_LINEAR: return "drawn in linear light with 8-bit colours, and textures as they are";
    case MOTE_D3D9_NO_MATERIAL: return "drawn without their material's own shading";
    case MOTE_D3D9_STREAMED_FIELD: return "expanded from a field on the CPU, in every draw";
    case MOTE_D3D9_NO_DISSOLVE: return "drawn whole until they have half dissolved, and then not at all";
    case MOTE_D3D9_TRACED_GLYPHS: return "drawn from a picture of their glyphs, which blurs when it is large";
    case MOTE_D3D9_NEAREST_VIEW: return "drawn as an impostor's nearest view, without its normals";
    case MOTE_D3D9_STREAMED_MESH: return "expanded from a mesh on the CPU, in every draw";
    case MOTE_D3D9_VERTEX_LIGHTS: return "lit by point lights at their vertices, not at each pixel";
    case MOTE_D3D9_NO_SUBTRACT: return "multiplied into the scene, since the device cannot subtract";
    case MOTE_D3D9_NO_MASK: return "drawn without their mask";
    case MOTE_D3D9_EROSION_AS_FADE: return "faded evenly, in place of eroding";
    case MOTE_D3D9_NO_EROSION_EDGE: return "eroded without a coloured edge";
    case MOTE_D3D9_NO_UV_NOISE: return "drawn without their UV noise";
    case MOTE_D3D9_RAMP_AS_TINT: return "tinted with their ramp's mean colour";
    case MOTE_D3D9_VERTEX_RIM: return "given rim light at their vertices, not at each pixel";
    case MOTE_D3D9_NO_OVERLAY: return "drawn without their overlay texture";
    case MOTE_D3D9_NO_INTERSECTION: return "drawn without a glow where they meet the scene";
    case MOTE_D3D9_NO_DISTORTION: return "left out, since they only distort the scene";
    }
    return NULL;
}
