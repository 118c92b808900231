/* A pair of blend factors as one of Mote's blends, with the change to the texture that makes them agree. */
#ifndef APP_IMPORT_BLEND_H
#define APP_IMPORT_BLEND_H

#include "import/job.h"

/* From the third on, in the order of OpenGL's numbers, which start at 0x300. */
typedef enum blend_factor {
    FACTOR_ZERO,
    FACTOR_ONE,
    FACTOR_SOURCE_COLOR,
    FACTOR_ONE_MINUS_SOURCE_COLOR,
    FACTOR_SOURCE_ALPHA,
    FACTOR_ONE_MINUS_SOURCE_ALPHA,
    FACTOR_TARGET_ALPHA,
    FACTOR_ONE_MINUS_TARGET_ALPHA,
    FACTOR_TARGET_COLOR,
    FACTOR_ONE_MINUS_TARGET_COLOR,
    FACTOR_SATURATE,
    FACTOR_COUNT
} blend_factor;

typedef enum treatment {
    TREAT_NOT,
    TREAT_OPAQUE,    /* alpha becomes 1 */
    TREAT_DARKEN,    /* the colour is multiplied by alpha */
    TREAT_SQUARE,    /* by itself, and alpha becomes 1 */
    TREAT_STRAIGHTEN /* it is divided by alpha */
} treatment;

typedef struct blending {
    const char *blend;
    treatment texture;
    bool ignores_alpha; /* a particle's own alpha has no effect, so it must be written as 1 */
} blending;

/* OpenGL's number, or the name in OpenGL, Stage3D or Ogre. */
bool read_factor(const char *text, blend_factor *read);

/* `premultiplies` is for an engine that multiplies each texture by its alpha on loading it. The target is taken
 * to be opaque. */
blending choose_blending(job *work, blend_factor source, blend_factor target, bool premultiplies);

#endif
