/* An emitter of a libGDX 2D particle file, as it is written. */
#ifndef APP_IMPORT_GDX_FILE_H
#define APP_IMPORT_GDX_FILE_H

#include "import/job.h"

enum { MOST_GDX_KEYS = 256, MOST_GDX_IMAGES = 256 };

typedef enum gdx_section {
    GDX_DELAY,
    GDX_DURATION,
    GDX_COUNT,
    GDX_EMISSION,
    GDX_LIFE,
    GDX_LIFE_OFFSET,
    GDX_X_OFFSET,
    GDX_Y_OFFSET,
    GDX_SPAWN_SHAPE,
    GDX_SPAWN_WIDTH,
    GDX_SPAWN_HEIGHT,
    GDX_X_SCALE,
    GDX_Y_SCALE,
    GDX_VELOCITY,
    GDX_ANGLE,
    GDX_ROTATION,
    GDX_WIND,
    GDX_GRAVITY,
    GDX_TINT,
    GDX_TRANSPARENCY,
    GDX_OPTIONS,
    GDX_IMAGES,
    GDX_SECTION_COUNT
} gdx_section;

extern const char *const GDX_SECTION_NAMES[];

/* At a share t of a life or of a run, it is low + (high - low) * scaling(t), or low + high * scaling(t) if it
 * is relative. `low` and `high` are each drawn from a range. One that is not active is all zeros. */
typedef struct gdx_value {
    bool active, relative, independent;
    mote_range low, high;
    size_t count;
    double timeline[MOST_GDX_KEYS], scaling[MOST_GDX_KEYS];
} gdx_value;

typedef enum gdx_shape { GDX_POINT, GDX_LINE, GDX_SQUARE, GDX_ELLIPSE } gdx_shape;
typedef enum gdx_side { GDX_BOTH, GDX_TOP, GDX_BOTTOM } gdx_side;
typedef enum gdx_sprites { GDX_SINGLE, GDX_RANDOM, GDX_ANIMATED } gdx_sprites;

typedef struct gdx_emitter {
    const char *name;
    gdx_value values[GDX_SECTION_COUNT];
    double least, most;               /* particles alive */
    double colors[3 * MOST_GDX_KEYS]; /* along the tint's timeline */
    int shape, side, sprites;         /* of the three kinds above */
    bool edges, attached, continuous, aligned, additive, behind, premultiplied;
    const char *images[MOST_GDX_IMAGES];
    int image_count;
} gdx_emitter;

/* Hands each emitter to `use`, in turn. It cuts up the text. */
bool parse_gdx_file(job *work, char *text, bool (*use)(job *work, const gdx_emitter *parsed));

#endif
