/* Random effects, made by walking the format's table, so that a new key is covered as soon as it has a row. */
#ifndef TESTS_PROPERTY_RANDOM_EFFECT_H
#define TESTS_PROPERTY_RANDOM_EFFECT_H

#include "property/random.h"

/* What a key that names a texture, a font, a mesh or another effect is given. */
typedef struct assets {
    mote_texture *textures[3];
    mote_font *font;
    mote_mesh *mesh;
    mote_effect *child; /* may be NULL */
    /* Favours the enum values that no effect has had yet. An effect then depends on more than its seed. */
    bool prefers_unused;
} assets;

/* The names that emitters, parameters and other strings take. */
extern const char *const random_names[4];

/* Never NULL. It has few enough particles for a quick test. */
mote_effect *random_effect(rng *r, const assets *available);

/* How many keys, and values of enums, no effect has had so far. */
size_t count_unused_keys(bool prints);

#endif
