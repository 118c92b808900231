/* Ogre's particle systems, with the emitters and affectors of its ParticleFX plugin. */
#include "import/formats.h"
#include "import/ogre_affectors.h"
#include "import/ogre_material.h"
#include "suggestion.h"

typedef enum billboard_type {
    POINT_TYPE,
    ORIENTED_COMMON,
    ORIENTED_SELF,
    PERPENDICULAR_COMMON,
    PERPENDICULAR_SELF
} billboard_type;

typedef struct ogre_system {
    ogre_library library;
    double quota, emitter_quota, width, height, common_direction[3], common_up[3], sheet[2];
    int type, origin, rotates_vertices;
    bool local, accurate_facing;
    const char *material_name;
    ogre_material material;
    ogre_affectors affectors;
    size_t emitter_count;
    ogre_emitter emitters[MOST_EMITTERS];
} ogre_system;

/* ---- Reading ---- */

static bool read_choice(ogre_system *to, const statement *each, const char *key, const char *const *names,
                        int *choice)
{
    if (strcmp(each->key, key) != 0) return false;
    const int found = index_in(names, plain_value(&to->library, each->value));
    if (found >= 0)
        *choice = found;
    else
        caution(to->library.work, "line %lu: %s %.60s is unknown, and is ignored", (unsigned long)each->line,
                key, each->value);
    return true;
}

static bool read_setting(ogre_system *to, const statement *each)
{
    static const char *const types[] = {
        "point", "oriented_common", "oriented_self", "perpendicular_common", "perpendicular_self", NULL};
    static const char *const origins[] = {
        "bottom_left",  "bottom_center", "bottom_right", "center_left", "center",
        "center_right", "top_left",      "top_center",   "top_right",   NULL};
    static const char *const rotations[] = {"texcoord", "vertex", NULL}, *const renderers[] = {"billboard",
                                                                                               NULL};
    /* Hints for speed, and sorting, which Mote always does. */
    static const char *const idle[] = {"cull_each", "sorted", "iteration_interval", "nonvisible_update_timeout",
                                       NULL};
    const struct {
        const char *key;
        double *at;
        int count;
    } numbers[] = {{"quota", &to->quota, 1},
                   {"emit_emitter_quota", &to->emitter_quota, 1},
                   {"particle_width", &to->width, 1},
                   {"particle_height", &to->height, 1},
                   {"common_direction", to->common_direction, 3},
                   {"common_up_vector", to->common_up, 3},
                   {"texture_sheet_size", to->sheet, 2}};
    ogre_library *library = &to->library;
    for (size_t at = 0; at < LENGTH(numbers); at++) {
        if (strcmp(each->key, numbers[at].key) != 0) continue;
        ogre_numbers(library, each, numbers[at].at, numbers[at].count, numbers[at].count);
        return true;
    }
    static const char *const others[] = {"material", "local_space", "accurate_facing", "point_rendering", NULL};
    const int other = index_in(others, each->key);
    if (other == 0) to->material_name = each->value;
    if (other == 1) to->local = ogre_flag(library, each->value);
    if (other == 2) to->accurate_facing = ogre_flag(library, each->value);
    if (other == 3 && ogre_flag(library, each->value))
        caution(library->work,
                "point_rendering: quads of particle_width take the place of the material's points");
    int renderer;
    return other >= 0 || index_in(idle, each->key) >= 0 ||
           read_choice(to, each, "billboard_type", types, &to->type) ||
           read_choice(to, each, "billboard_origin", origins, &to->origin) ||
           read_choice(to, each, "billboard_rotation_type", rotations, &to->rotates_vertices) ||
           read_choice(to, each, "renderer", renderers, &renderer);
}

static void read_statement(const statement *each, bool first, void *context)
{
    ogre_system *to = context;
    job *work = to->library.work;
    const bool emitter = strcmp(each->key, "emitter") == 0, affector = strcmp(each->key, "affector") == 0;
    (void)first;
    if ((emitter || affector) && !each->block)
        caution(work, "line %lu: %s %.60s has no braces, and is ignored, as it is in Ogre",
                (unsigned long)each->line, each->key, each->value);
    else if (emitter && to->emitter_count == MOST_EMITTERS)
        set_refusal(work, MOTE_ERROR_LIMIT, each->line, "past the limit of %d emitters in one import",
                    MOST_EMITTERS);
    else if (emitter)
        read_ogre_emitter(&to->library, each, &to->emitters[to->emitter_count++]);
    else if (affector)
        read_ogre_affector(&to->library, each, &to->affectors);
    else if (each->block || !read_setting(to, each))
        caution(work, "line %lu: a particle system has no %.60s, so it is ignored", (unsigned long)each->line,
                each->key);
}

/* ---- Emitters that emit emitters ---- */

static const ogre_emitter *emitted_by(const ogre_system *system, const ogre_emitter *parent)
{
    for (size_t each = 0; each < system->emitter_count && parent->emits[0]; each++)
        if (strcmp(system->emitters[each].name, parent->emits) == 0) return &system->emitters[each];
    return NULL;
}

static bool is_emitted(const ogre_system *system, const ogre_emitter *child)
{
    for (size_t each = 0; each < system->emitter_count && child->name[0]; each++)
        if (strcmp(system->emitters[each].emits, child->name) == 0) return true;
    return false;
}

static void put_sub_emitter(job *work, const ogre_emitter *child, const json_t *name, json_t *to)
{
    const double most_rate = 10000, run = middle_of(child->duration), pause = middle_of(child->pause);
    const bool endless = child->duration.max == 0, burst = child->duration.max < 0;
    const double count =
        endless ? ceil(child->rate / most_rate) : round(child->rate * (burst ? 1 : fmax(run, 1 / ENGINE_FPS)));
    if (count < 1) return;
    json_t *sub = add_item(to, "sub_emitters");
    put_text(sub, "on", endless || pause > 0 ? "along" : "birth");
    put(sub, "emitter", json_copy((json_t *)name));
    put_number(sub, "count", count, 1);
    if (endless) put_number(sub, "rate", child->rate / count, 10);
    if (endless) return;
    if (pause > 0) put_number(sub, "rate", 1 / fmax(pause + fmax(run, 0), 1 / ENGINE_FPS), 10);
    if (!burst || pause > 0)
        caution(work, "emit_emitter %.60s: each of its runs is one burst, the first at its birth", child->name);
}

/* ---- Writing ---- */

/* Ogre's quotas are for the whole system, and Mote's for each emitter, which gets its share. */
static void put_quota(const ogre_system *system, const ogre_emitter *from, json_t *to)
{
    const bool unseen = from->emits[0];
    double peak = 0, usual = 0, sharers = 0;
    bool any_emitted = false;
    for (const ogre_emitter *each = system->emitters; each < system->emitters + system->emitter_count; each++) {
        if ((each->emits[0] != '\0') != unseen) continue;
        any_emitted |= is_emitted(system, each);
        peak += ogre_crowd(each, each->life.max);
        usual += ogre_crowd(each, middle_of(each->life));
        sharers += each->rate > 0;
    }
    const double quota = fmax(trunc(unseen ? system->emitter_quota : system->quota), 0);
    if (from->rate == 0 || (peak < quota && !any_emitted) || quota >= MOTE_MAX_PARTICLES) return;
    put_count(to, "max_particles", ceil(quota * ogre_crowd(from, middle_of(from->life)) / usual - 1e-6));
    if (sharers > 1)
        caution(system->library.work, "%s is shared out among the emitters",
                unseen ? "emit_emitter_quota" : "quota");
}

static double position_of(const json_t *object, size_t axis)
{
    return json_number_value(json_array_get(json_object_get(object, "position"), axis));
}

static void put_motion(const ogre_system *system, const ogre_emitter *from, json_t *to)
{
    const double *pull = system->affectors.acceleration;
    put_range(to, "lifetime", from->life, -1);
    put_ogre_births(from, to);
    put_vector(to, "acceleration", pull[0], pull[1], pull[2]);
    if (is_emitted(system, from)) json_object_del(to, "position");
    json_object_update_new(to, json_deep_copy(system->affectors.motion));

    /* Ogre's planes are placed in the system, and Mote's from each emitter. */
    const json_t *planes = json_object_get(json_object_get(to, "collision"), "colliders");
    for (size_t each = 0; each < json_array_size(planes); each++) {
        json_t *plane = json_array_get(planes, each);
        double place[3];
        for (size_t axis = 0; axis < 3; axis++) place[axis] = position_of(plane, axis) - position_of(to, axis);
        json_object_del(plane, "position");
        put_vector(plane, "position", place[0], place[1], place[2]);
    }
}

static void put_size(const ogre_system *system, json_t *to)
{
    const double scale = system->library.work->def->scale, *given = system->affectors.size_factors;
    const mote_range factors = times(between(fabs(given[0]), fabs(given[1])), scale);
    if (system->width == system->height) {
        put_range(to, "size", times(factors, fabs(system->width)), 1);
    } else {
        put_range(to, "width", times(factors, fabs(system->width)), 1);
        put_range(to, "height", times(factors, fabs(system->height)), 1);
    }
    put_number(to, "growth", system->affectors.growth, 0);
    const int column = system->origin % 3, row = system->origin / 3;
    if (column != 1 || row != 1) put(to, "pivot", json_pack("[oo]", number(column / 2.0), number(row / 2.0)));
}

/* Returns the degrees by which that facing needs the quad turned. */
static double put_facing(const ogre_system *system, const ogre_emitter *from, json_t *look)
{
    job *work = system->library.work;
    const double *common = system->common_direction;
    if (system->type == ORIENTED_COMMON && common[0] == 0 && common[2] == 0) {
        put_text(look, "facing", "upright");
        if (system->accurate_facing) put(look, "face_eye", json_true());
        return common[1] < 0 ? 180 : 0;
    }
    if (system->type == ORIENTED_COMMON)
        caution(work, "common_direction is not vertical, so each quad follows its own velocity");
    if (system->type == ORIENTED_COMMON || system->type == ORIENTED_SELF) put_text(look, "facing", "velocity");
    if (system->type < PERPENDICULAR_COMMON) return 0;
    const double *normal = system->type == PERPENDICULAR_SELF ? from->direction : common;
    put_text(look, "facing", "surface");
    put_vector(look, "normal", normal[0], normal[1], normal[2]);
    if (system->type == PERPENDICULAR_SELF)
        caution(work, "perpendicular_self: quads lie square to their emitter's direction");
    if (reach_of(system->affectors.rotation) < 180)
        caution(work, "common_up_vector is ignored; \"rotation\" turns the quads in their plane");
    return 0;
}

static void put_flipbook(const ogre_system *system, json_t *look)
{
    const ogre_affectors *from = &system->affectors;
    const double rows = within(trunc(system->sheet[0]), 1, 256),
                 columns = within(trunc(system->sheet[1]), 1, 256);
    if (!system->material.pixels || rows * columns == 1) return;
    const double first = within(trunc(from->first_frame), 0, rows * columns - 1);
    const double frames = within(trunc(from->frames), 1, rows * columns - first);
    json_t *flipbook = part(look, "flipbook");
    put_number(flipbook, "columns", columns, 1);
    put_number(flipbook, "rows", rows, 1);
    put_number(flipbook, "first", first, 0);
    put_number(flipbook, "frames", frames, rows * columns - first);
    if (from->frames_seconds > 0) put_number(flipbook, "fps", fmin(frames / from->frames_seconds, 1000), 0);
    if (from->frames_seconds < 0) put(flipbook, "still", json_true());
    if (from->random_frame) put(flipbook, "random_start", json_true());
}

static void put_looks(const ogre_system *system, const ogre_emitter *from, json_t *to)
{
    const ogre_material *material = &system->material;
    put_size(system, to);
    put_ogre_colors(&system->affectors, from, material->how.ignores_alpha, to);
    json_t *look = json_object();
    put_texture(system->library.work, look, material->pixels, material->how);
    if (material->plain) json_object_del(look, "texture");
    if (material->over_scene) put(look, "depth_test", json_false());
    put_flipbook(system, look);
    /* Ogre turns an image anticlockwise, but a quad's corners clockwise. */
    const double turn = put_facing(system, from, look), sense = system->rotates_vertices ? -1 : 1;
    put_range(to, "rotation", sum_of(times(system->affectors.rotation, sense), (mote_range){turn, turn}), 0);
    put_range(to, "spin", times(system->affectors.spin, sense), 0);
    put(to, "look", look);
}

static void put_emitter(const ogre_system *system, size_t index)
{
    job *work = system->library.work;
    const ogre_emitter *from = &system->emitters[index], *child = emitted_by(system, from);
    json_t *to = json_array_get(work->emitters, index);
    if (system->local) put_text(to, "space", "local");
    const bool emitted = is_emitted(system, from), idle = (from->emits[0] && !child) || system->quota < 1;
    if (from->emits[0] && !child)
        caution(work, "emit_emitter %.60s names no emitter, so nothing comes of it", from->emits);
    if (!emitted && !idle) put_ogre_schedule(from, to);
    put_quota(system, from, to);
    put_motion(system, from, to);
    if (!from->emits[0]) {
        put_looks(system, from, to);
        return;
    }
    put_number(to, "size", 0, 1);
    if (child)
        put_sub_emitter(
            work, child,
            json_object_get(json_array_get(work->emitters, (size_t)(child - system->emitters)), "name"), to);
}

/* ---- The file ---- */

static bool is_system(const statement *each)
{
    return each->block && !each->abstract && strcmp(each->key, "particle_system") == 0;
}

static const statement *choose_system(job *work, const statement *first)
{
    const char *wanted = work->def->name;
    const statement *chosen = NULL;
    char others[600] = "";
    suggestion nearest = {0};
    for (const statement *each = first; each; each = each->next) {
        if (!is_system(each)) continue;
        if (!chosen && (!wanted || strcmp(each->value, wanted) == 0)) {
            chosen = each;
            continue;
        }
        if (strlen(others) + 1 == sizeof others) continue;
        if (wanted) consider(&nearest, wanted, strlen(wanted), each->value);
        if (others[0]) SDL_strlcat(others, ", ", sizeof others);
        if (SDL_strlcat(others, each->value, sizeof others) >= sizeof others)
            memcpy(others + sizeof others - 4, "...", 4);
    }
    if (!chosen && others[0])
        set_refusal(work, MOTE_ERROR_INVALID, 0, "no particle system \"%.60s\"%s; it has %s", wanted,
                    nearest.text, others);
    else if (!chosen)
        set_refusal(work, MOTE_ERROR_INVALID, 0, "it holds no particle system");
    else if (others[0] && !wanted)
        caution(work, "this is %.60s; --name picks one of the others: %s", chosen->value, others);
    return chosen;
}

static void convert_system(ogre_system *system, const statement *block)
{
    job *work = system->library.work;
    work->title = block->value;
    visit_block(&system->library, block, read_statement, system);
    if (refused(work)) return;
    const char *material = system->material_name ? plain_value(&system->library, system->material_name) : NULL;
    if (system->emitter_count > 0) system->material = read_ogre_material(&system->library, material);
    for (size_t each = 0; each < system->emitter_count; each++) add_emitter(work, system->emitters[each].name);
    for (size_t each = 0; each < system->emitter_count && !refused(work); each++) put_emitter(system, each);
}

bool read_ogre(job *work, char *text)
{
    ogre_system *system = take(work, sizeof *system);
    system->library = (ogre_library){work, json_object(), json_object(), false};
    system->quota = 10;
    system->emitter_quota = 3;
    system->width = system->height = 100;
    system->origin = 4;
    system->common_direction[2] = system->affectors.size_factors[0] = system->affectors.size_factors[1] = 1;
    system->affectors.motion = json_object();

    const statement *first = parse_ogre_script(&system->library, text, false);
    for (const statement *each = first; each && !refused(work); each = each->next)
        if (!each->block && strcmp(each->key, "set") != 0 && strcmp(each->key, "import") != 0)
            caution(work, "line %lu: %.60s is outside any particle system, and is ignored",
                    (unsigned long)each->line, each->key);
    const statement *chosen = refused(work) ? NULL : choose_system(work, first);
    if (chosen) convert_system(system, chosen);
    json_decref(system->affectors.motion);
    json_decref(system->library.blocks);
    json_decref(system->library.variables);
    return !refused(work);
}
