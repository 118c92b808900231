/* Labels: name plates, icons, health bars and floating numbers. A label is parallel to the screen, and is one
 * item in the sort. Its parts are measured in ems, which are multiples of its `size`.
 *
 *          [icon] text, of one
 *                 or more lines
 *            [=====bar---]
 *                  + position */
#ifndef MOTE_LABEL_H
#define MOTE_LABEL_H

#include "look.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Past one of these, a call fails with MOTE_ERROR_LIMIT. */
enum {
    MOTE_MAX_TEXT = 4096,     /* bytes in a label's text */
    MOTE_MAX_LABELS = 1 << 16 /* in one effect, with its children's */
};

/* ---- Fonts. They are immutable and reference-counted, so any thread may share and release them ---- */

/* mote_font_load, in mote-io, makes one from a file. NULL is the built-in font, which has Latin letters. */
typedef struct mote_font mote_font;

MOTE_API mote_font *mote_font_retain(mote_font *font);
MOTE_API void mote_font_release(mote_font *font);

/* ---- What a label is ---- */

typedef enum mote_label_unit { MOTE_LABEL_PIXELS, MOTE_LABEL_METRES } mote_label_unit;

typedef enum mote_align { MOTE_ALIGN_LEFT, MOTE_ALIGN_CENTER, MOTE_ALIGN_RIGHT } mote_align;

#define MOTE_MAX_OUTLINE 0.15f

/* A picture to the left of the text. */
typedef struct mote_icon {
    mote_texture *texture; /* NULL: there is no icon */
    float width, height;
    mote_color color;
    float uv[4]; /* the part of the texture to show: left, top, right and bottom, from 0 to 1 */
    uint32_t reserved[4];
} mote_icon;

/* A gauge under the text, which fills from the left. */
typedef struct mote_bar {
    bool enabled;
    float value; /* from 0 to 1 */
    float width, height;
    mote_color color, background;
    uint32_t reserved[8];
} mote_bar;

typedef struct mote_label_def {
    uint32_t struct_size;
    mote_vec3 position; /* from its anchor, or in its effect's space */
    mote_vec2 pivot;    /* the point of the label at `position`: (0.5, 0) is the middle of its foot */
    mote_vec2 offset;   /* moves it right and up on the screen */
    float size;         /* of an em. A capital is about 0.7 high, and lines are 1.2 apart */
    mote_label_unit unit;
    float pixel_limits[2]; /* the least and the greatest em on the screen */

    const char *text;           /* UTF-8; may be NULL */
    mote_font *font, *fallback; /* a character is from the first that has it, or else from the built-in font */
    mote_color color;
    mote_color outline_color;
    float outline; /* its thickness, up to MOTE_MAX_OUTLINE */
    float wrap;    /* lines break to stay within this width; 0: only at '\n' */
    mote_align align;
    mote_color background; /* of a rounded plate behind it all */
    mote_icon icon;
    mote_bar bar;

    bool depth_test;  /* false: the scene never hides it */
    bool fog;         /* the draw's fog covers it */
    int layer;        /* higher layers draw later */
    float depth_bias; /* it is tested against the scene as if it were this many metres nearer */
    float range;      /* it fades out over the last fifth of this many metres from the eye; 0: never */

    bool spread;       /* it moves aside, so that no two that spread overlap */
    int priority;      /* of those, higher ones choose their places first, and then nearer ones */
    float glide;       /* the seconds that it takes to go most of the way to a new place */
    mote_color tether; /* of a line from a label that has moved back to its position */

    double delay, lifetime;           /* it shows after `delay`, and ends by itself `lifetime` later */
    mote_vec2 velocity, acceleration; /* right and up on the screen */
    mote_curve size_over_life;
    /* Multiplies all its colours. With no keys, it fades out over the last third of its life. */
    mote_color_curve color_over_life;
} mote_label_def;

/* White with a dark outline, 16 pixels to the em, and hidden by the scene. */
static inline mote_label_def mote_default_label_def(void)
{
    const mote_color white = {1, 1, 1, 1}, black = {0, 0, 0, 1}, dark = {0, 0, 0, 0.75f};
    const mote_color green = {0.35f, 0.85f, 0.3f, 1};
    mote_label_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.pivot.x = 0.5f;
    def.size = 16;
    def.pixel_limits[1] = (float)MOTE_MAX_VALUE;
    def.color = def.icon.color = white;
    def.outline_color = black;
    def.outline = 0.08f;
    def.align = MOTE_ALIGN_CENTER;
    def.icon.width = def.icon.height = 1.2f;
    def.icon.uv[2] = def.icon.uv[3] = 1;
    def.bar.value = 1;
    def.bar.width = 4;
    def.bar.height = 0.45f;
    def.bar.color = green;
    def.bar.background = dark;
    def.depth_test = true;
    def.glide = 0.2f;
    def.lifetime = MOTE_FOREVER;
    return def;
}

/* ---- Labels in a world. A call that fails changes nothing, and mote_world_error says why ---- */

struct mote_world;

/* A handle, like the others. */
typedef struct mote_label {
    uint32_t index, generation;
} mote_label;

/* Copies the definition with its text and curves, and retains its fonts and icon. */
MOTE_API mote_label mote_label_add(struct mote_world *world, const mote_label_def *def, mote_dvec3 anchor);
MOTE_API bool mote_label_remove(struct mote_world *world, mote_label label);

/* Sets its anchor, and ends its following. */
MOTE_API bool mote_label_move(struct mote_world *world, mote_label label, mote_dvec3 anchor);

/* From now on it has the anchor of `leader`, as a damage number has its victim's. It stays where that ends. */
MOTE_API bool mote_label_follow(struct mote_world *world, mote_label label, mote_label leader);

MOTE_API bool mote_label_set_text(struct mote_world *world, mote_label label, const char *text);

/* Sets `bar.value`, held to its range. */
MOTE_API bool mote_label_set_bar(struct mote_world *world, mote_label label, float value);

/* Its definition, which lasts until the label is changed or ends. NULL for a stale handle. */
MOTE_API const mote_label_def *mote_label_get(const struct mote_world *world, mote_label label);

/* Replaces the whole definition. It keeps its anchor and its age. */
MOTE_API bool mote_label_set(struct mote_world *world, mote_label label, const mote_label_def *def);

/* In pixels from the viewport's top left corner, as for mote_camera_ray. */
typedef struct mote_rect {
    float left, top, right, bottom;
} mote_rect;

/* Where it was in the latest draw list that had labels, as for a click. False if it was not in that list. */
MOTE_API bool mote_label_get_rect(const struct mote_world *world, mote_label label, mote_rect *rect);

/* A world makes each character's glyph when it first needs it. This makes those of `text` now. */
MOTE_API bool mote_prepare_text(struct mote_world *world, mote_font *font, const char *text);

/* ---- A font from the game's own rasteriser ---- */

/* Glyphs are drawn at this many pixels to the em. Larger ones than the limit count as missing. */
enum { MOTE_GLYPH_EM = 96, MOTE_MAX_GLYPH_SIDE = 4 * MOTE_GLYPH_EM };

/* In those pixels. */
typedef struct mote_glyph {
    float advance;     /* of the pen */
    int left, top;     /* the picture's top left corner: right of the pen, and above the baseline */
    int width, height; /* 0 for a space */
    uint32_t reserved[3];
} mote_glyph;

/* Characters are Unicode code points. Any thread that uses the font calls these, and several may at once. */
typedef struct mote_font_def {
    uint32_t struct_size;
    /* Fills `glyph`, the same way each time, or returns false for a character that the font lacks. */
    bool (*measure)(uint32_t character, mote_glyph *glyph, void *context);
    /* Writes `width` by `height` bytes of antialiased coverage over zeros, the top row first. */
    void (*draw)(uint32_t character, const mote_glyph *glyph, uint8_t *coverage, void *context);
    /* The pixels to add between two characters. May be NULL. */
    float (*kern)(uint32_t left, uint32_t right, void *context);
    /* Is called when the font is gone, and not if it could not be made. May be NULL. */
    void (*close)(void *context);
    void *context;
    mote_allocator allocator;
} mote_font_def;

static inline mote_font_def mote_default_font_def(void)
{
    mote_font_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    return def;
}

MOTE_API mote_font *mote_font_create(const mote_font_def *def, mote_error *error);

/* Any font's own `measure` and `draw`. The first also tells whether it has a character. */
MOTE_API bool mote_font_measure(const mote_font *font, uint32_t character, mote_glyph *glyph);
MOTE_API void mote_font_draw(const mote_font *font, uint32_t character, uint8_t *coverage);

#ifdef __cplusplus
}
#endif

#endif
