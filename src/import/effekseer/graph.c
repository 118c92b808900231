/* A material graph is not run. The names of its parameters tell which texture and which colours matter most. */
#include "import/curve.h"
#include "import/effekseer/color_source.h"
#include "import/effekseer/graph_file.h"
#include "import/effekseer/material.h"

static bool mentions(const char *text, const char *word)
{
    while (*text && !starts_with_nocase(text, word)) text++;
    return *text != '\0';
}

/* A parameter is a KeyValue, or in older files an element that is named by its key. */
static const char *key_of(const element *parameter)
{
    return mote_efk_text(parameter, "Key", parameter->name);
}

static const element *value_of(const element *parameter)
{
    return strcmp(parameter->name, "KeyValue") == 0 ? mote_efk_find(parameter, "Value") : parameter;
}

static const element *first_parameter(const efk_look *look, const char *kind)
{
    const element *list = mote_efk_find(mote_efk_find(look->common, "MaterialFile"), kind);
    return list ? list->first_child : NULL;
}

/* ---- The main texture ---- */

typedef struct candidate {
    const char *path;
    int score;
} candidate;

static void consider(candidate *best, const char *name, const char *path, bool holds_numbers)
{
    static const char *const main_words[] = {"main",    "base",   "color",      "albedo",
                                             "diffuse", "sprite", "silhouette", "opacity"};
    static const char *const other_words[] = {"noise", "normal",   "dis",  "offset",
                                              "ramp",  "gradient", "flow", "fade"};
    int score = holds_numbers ? 8 : 10;
    for (size_t i = 0; i < COUNT_OF(main_words); i++) score += mentions(name, main_words[i]) * (i == 0 ? 4 : 2);
    for (size_t i = 0; i < COUNT_OF(other_words); i++) score -= 3 * mentions(name, other_words[i]);
    score -= mentions(mote_file_name(path), "noise") + 3 * mentions(mote_file_name(path), "normal");
    if (path[0] && score > best->score) *best = (candidate){path, score};
}

/* A key is the parameter's name, its uniform's name and its type. */
static bool is_key_of(const char *key, const efk_graph_texture *texture)
{
    const char *found = strstr(key, texture->uniform);
    const size_t length = strlen(texture->name);
    return (found && found[strlen(texture->uniform)] == ' ') ||
           (strncmp(key, texture->name, length) == 0 && (key[length] == ' ' || key[length] == '_'));
}

static const char *choose_texture(const efk_look *look)
{
    const efk_graph_file *file =
        mote_efk_find_graph_file(look->imp, mote_efk_text(look->common, "MaterialFile/Path", ""));
    candidate best = {"", 0};
    for (size_t i = 0; file && i < file->texture_count; i++) {
        const efk_graph_texture *texture = &file->textures[i];
        const element *given = first_parameter(look, "Texture");
        while (given && !is_key_of(key_of(given), texture)) given = given->next;
        consider(&best, texture->name, mote_efk_text(given ? value_of(given) : NULL, "", texture->path),
                 texture->holds_numbers);
    }
    if (file) return best.path;
    for (const element *each = first_parameter(look, "Texture"); each; each = each->next)
        consider(&best, key_of(each), mote_efk_text(value_of(each), "", ""), false);
    /* The file's own defaults are unknown. What the node showed before it had a graph is likely among them. */
    if (best.score < 10) consider(&best, "", mote_efk_text(look->common, "ColorTexture", ""), false);
    return best.path;
}

/* ---- Colours ---- */

static bool is_main_color(const element *parameter)
{
    const char *key = key_of(parameter);
    return mentions(key, "color") && !mentions(key, "edge") && !mentions(key, "rim");
}

static void read_color_parameter(efk_look *look)
{
    static const char *const axes[3] = {"X", "Y", "Z"};
    const element *found = NULL;
    for (int i = 0; i < 2 && !found; i++)
        for (found = first_parameter(look, i ? "Float3" : "Float4"); found && !is_main_color(found);)
            found = found->next;
    if (!found) return;
    double channels[3], greatest = 1;
    for (int i = 0; i < 3; i++) {
        channels[i] = fmax(mote_efk_number(look->imp, value_of(found), axes[i], 1), 0);
        greatest = fmax(greatest, channels[i]);
    }
    for (int i = 0; i < 3 && channels[0] + channels[1] + channels[2] > 0; i++)
        look->graph_color.at[i] = channels[i] / greatest;
}

/* A gradient most often colours a grey texture. */
static void put_ramp(const efk_look *look)
{
    enum { STEPS = 32 };
    const element *parameter = first_parameter(look, "Gradient");
    if (!parameter) return;
    curve ramp = {0};
    for (int i = 0; i <= STEPS; i++)
        mote_add_color_key(&ramp, (double)i / STEPS,
                           mote_efk_gradient_at(look->imp, value_of(parameter), (double)i / STEPS));
    mote_put_gradient(shading_of_look(look), "ramp", &ramp);
}

const char *mote_efk_read_graph(efk_look *look)
{
    const char *subject = look->imp->subject;
    look->imp->subject = NULL; /* so that a graph is named once, however many nodes have it */
    mote_import_warn(look->imp, "%.200s: a material graph is not run; its main texture and colours are used",
                     mote_file_name(mote_efk_text(look->common, "MaterialFile/Path", "a node")));
    look->imp->subject = subject;
    read_color_parameter(look);
    put_ramp(look);
    return choose_texture(look);
}
