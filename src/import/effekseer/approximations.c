#include "import/effekseer/approximations.h"

enum { MAX_NAMES = 3 };

static const char *const TEXTS[EFK_APPROXIMATION_COUNT] = {
    [EFK_TURBULENCE_PATTERN] =
        "turbulence has about the same speed, but another pattern, so particles take other paths",
    [EFK_FALLOFF_OF_CURRENT] =
        "the falloff of a vortex or of turbulence lowers its speed, and not how soon it takes hold",
    [EFK_FRAMES_AS_SHARES] =
        "a fade or another change of look takes the same share of each random life, not the same frames",
    [EFK_MEAN_LIFE] = "an easing or a curve takes the mean of the random lives, and not each particle's own",
    [EFK_LONGEST_CHILD] = "each particle lasts as long as its children can, and not until its own have gone",
    [EFK_POPULATION] = "births pause while 50,000 particles are alive; see \"max_particles\"",
    [EFK_SAMPLED_SURFACE] = "births on the model are at 1,024 fixed points",
    [EFK_RING_SHAPES] = "rings of random sizes or angles come in 8 shapes",
    [EFK_STEADY_HUE] = "each particle keeps one random hue, and does not ease to another",
    [EFK_MEAN_CUTOFF] = "every particle has the mean of the random alpha cutoff",
    [EFK_SMOOTH_FILTER] = "a texture of more than 64 pixels is filtered, so its pixels blur up close",
    [EFK_SMALLER_TEXTURE] = "the texture that is cut to fit has a lower resolution",
    [EFK_STILL_MASK] = "UV distortion moves the main texture, but not the alpha texture",
    [EFK_DEPTH_OFFSET] =
        "the depth offset is one distance, and does not change a particle's size on the screen",
    [EFK_DISTORTION_ORDER] =
        "distortion bends the scene, but not the effect's own particles unless its \"layer\" is raised"};

/* The nodes that have one kind. */
typedef struct efk_approximated {
    const char *names; /* of the first few, as a list */
    const char *last;
    size_t count;
} efk_approximated;

void mote_efk_approximate(importer *imp, efk_approximation kind)
{
    if (!imp->approximated)
        imp->approximated = mote_import_alloc(imp, EFK_APPROXIMATION_COUNT * sizeof(efk_approximated));
    if (!imp->approximated || !imp->subject) return;
    efk_approximated *nodes = &imp->approximated[kind];
    if (nodes->last && strcmp(nodes->last, imp->subject) == 0) return;
    nodes->last = mote_import_strndup(imp, imp->subject, strlen(imp->subject));
    if (++nodes->count <= MAX_NAMES)
        nodes->names =
            nodes->names ? mote_import_sprintf(imp, "%s, %s", nodes->names, nodes->last) : nodes->last;
}

void mote_efk_warn_of_approximations(importer *imp)
{
    imp->subject = NULL;
    for (int kind = 0; imp->approximated && kind < EFK_APPROXIMATION_COUNT; kind++) {
        const efk_approximated *nodes = &imp->approximated[kind];
        if (nodes->count == 0) continue;
        const char *more =
            nodes->count > MAX_NAMES ? mote_import_sprintf(imp, " and %zu more", nodes->count - MAX_NAMES) : "";
        mote_import_warn(imp, "%s%s: approximated: %s", nodes->names, more, TEXTS[kind]);
    }
}
