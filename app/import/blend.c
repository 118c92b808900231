#include "import/blend.h"

static const char *const NAMES[FACTOR_COUNT] = {"ZERO",
                                                "ONE",
                                                "SRC_COLOR",
                                                "ONE_MINUS_SRC_COLOR",
                                                "SRC_ALPHA",
                                                "ONE_MINUS_SRC_ALPHA",
                                                "DST_ALPHA",
                                                "ONE_MINUS_DST_ALPHA",
                                                "DST_COLOR",
                                                "ONE_MINUS_DST_COLOR",
                                                "SRC_ALPHA_SATURATE"};

static bool skip_word(const char **text, const char *word)
{
    if (SDL_strncasecmp(*text, word, strlen(word)) != 0) return false;
    *text += strlen(word);
    return true;
}

static bool spells(const char *text, const char *name)
{
    static const char *const synonyms[][2] = {
        {"source", "SRC"}, {"destination", "DST"}, {"dest", "DST"}, {"colour", "COLOR"}};
    skip_word(&text, "GL_");
    for (;; text++, name++) {
        text += strspn(text, "_ ");
        name += strspn(name, "_");
        for (size_t each = 0; each < LENGTH(synonyms); each++) {
            const char *rest = name;
            if (skip_word(&rest, synonyms[each][1]) && skip_word(&text, synonyms[each][0]))
                return spells(text, rest);
        }
        if (SDL_toupper((unsigned char)*text) != *name) return false;
        if (!*name) return true;
    }
}

bool read_factor(const char *text, blend_factor *read)
{
    double code = -1;
    const char *rest = text;
    if (!take_number(&rest, &code) || rest[strspn(rest, " \t\n")]) code = -1;
    for (blend_factor each = 0; each < FACTOR_COUNT; each++)
        if (code == (each <= FACTOR_ONE ? each : 0x300 + each - FACTOR_SOURCE_COLOR) ||
            spells(text, NAMES[each])) {
            *read = each;
            return true;
        }
    return false;
}

static blend_factor over_opaque(blend_factor given)
{
    if (given == FACTOR_ONE_MINUS_TARGET_ALPHA || given == FACTOR_SATURATE) return FACTOR_ZERO;
    return given == FACTOR_TARGET_ALPHA ? FACTOR_ONE : given;
}

static blending nearest_blending(blend_factor source, blend_factor target, bool premultiplies, bool *exact)
{
    const bool by_alpha = source == FACTOR_SOURCE_ALPHA;
    const treatment weighted = premultiplies ? TREAT_DARKEN : TREAT_NOT;
    const treatment whole = premultiplies ? TREAT_NOT : TREAT_OPAQUE;
    *exact = by_alpha || source == FACTOR_ONE;
    if ((source == FACTOR_TARGET_COLOR && target == FACTOR_ZERO) ||
        (source == FACTOR_ZERO && target == FACTOR_SOURCE_COLOR)) {
        *exact = !premultiplies;
        return (blending){"multiply", whole, true};
    }
    if (target == FACTOR_ONE_MINUS_SOURCE_ALPHA) {
        const treatment unweighted = premultiplies ? TREAT_NOT : TREAT_STRAIGHTEN;
        if (source != FACTOR_TARGET_COLOR) return (blending){"alpha", by_alpha ? weighted : unweighted, false};
        *exact = true;
        return (blending){"multiply", unweighted, false};
    }
    if (target == FACTOR_ZERO) {
        *exact = source == FACTOR_ONE && !premultiplies;
        return (blending){"cutout", whole, true};
    }
    *exact &= target == FACTOR_ONE;
    if (source == FACTOR_SOURCE_COLOR)
        return (blending){"additive", premultiplies ? TREAT_DARKEN : TREAT_SQUARE, true};
    return (blending){"additive", by_alpha ? weighted : whole, !by_alpha};
}

blending choose_blending(job *work, blend_factor source, blend_factor target, bool premultiplies)
{
    bool exact;
    const blending chosen = nearest_blending(over_opaque(source), over_opaque(target), premultiplies, &exact);
    if (!exact)
        caution(work, "Mote has no blend (%s, %s); %s is the nearest", NAMES[source], NAMES[target],
                chosen.blend);
    return chosen;
}
