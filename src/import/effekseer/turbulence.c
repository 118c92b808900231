#include "import/effekseer/turbulence.h"

#include "import/effekseer/noise.h"

enum { GRID_SIDE = 8, GRID_POINTS = GRID_SIDE * GRID_SIDE * GRID_SIDE };
enum { PROBES = 128, MAX_STEPS = 24, MAX_FRAMES = 240 };

/* Later ones are too fine to carry anything far, and the simple kind's grid has only their zeros. */
enum { MAX_OCTAVES = 3 };

typedef struct flow {
    const efk_turbulence *field;
    efk_noise noises[3];
    efk_vector grid[GRID_POINTS]; /* of the simple kind */
} flow;

/* ---- The field. Places are in multiples of its scale. ---- */

/* Returns the three noises, and adds each one's gradient to its row. */
static efk_vector sample_noises(const flow *of, efk_vector at, double gradients[3][3])
{
    efk_vector sum = {{0}};
    for (int octave = 0; octave < of->field->octaves && octave < MAX_OCTAVES; octave++) {
        const efk_vector scaled = vector_scale(at, 1 << octave);
        for (int i = 0; i < 3; i++)
            sum.at[i] += mote_efk_sample_noise(&of->noises[i], scaled.at, gradients[i]) / (1 << octave);
    }
    return sum;
}

/* The simple kind tiles one cell of the noise, as a grid of vectors of length 2. */
static void fill_grid(flow *of)
{
    for (int point = 0; point < GRID_POINTS; point++) {
        const int x = point % GRID_SIDE, y = point / GRID_SIDE % GRID_SIDE, z = point / GRID_SIDE / GRID_SIDE;
        double unused[3][3] = {{0}};
        const efk_vector noise =
            sample_noises(of, vector_scale((efk_vector){{x, y, z}}, 1.0 / GRID_SIDE), unused);
        of->grid[point] = vector_scale(noise, 2 / fmax(vector_length(noise), 1e-5));
    }
}

static efk_vector sample_grid(const flow *of, efk_vector at)
{
    efk_vector sum = {{0}};
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        int point = 0;
        for (int axis = 2; axis >= 0; axis--) {
            const double place = (at.at[axis] - floor(at.at[axis])) * GRID_SIDE, share = place - floor(place);
            weight *= corner >> axis & 1 ? share : 1 - share;
            point = point * GRID_SIDE + ((int)place + (corner >> axis & 1)) % GRID_SIDE;
        }
        sum = vector_mul_add(sum, of->grid[point], weight);
    }
    return sum;
}

static efk_vector sample_curl(const flow *of, efk_vector at)
{
    double g[3][3] = {{0}};
    sample_noises(of, at, g);
    return vector_scale((efk_vector){{g[2][1] - g[1][2], g[0][2] - g[2][0], g[1][0] - g[0][1]}}, 0.5);
}

/* ---- Sample particles. Places are in the node's units. ---- */

static efk_vector random_in(efk_box box, uint32_t *state)
{
    efk_vector picked;
    for (int i = 0; i < 3; i++)
        picked.at[i] = box.at[i].min + 2 * half_width(box.at[i]) * mote_efk_random(state);
    return picked;
}

static efk_box box_between(const json_t *object, const char *first, const char *second)
{
    const efk_vector a = vector_at(object, first), b = vector_at(object, second);
    return (efk_box){{range_of(a.at[0], b.at[0]), range_of(a.at[1], b.at[1]), range_of(a.at[2], b.at[2])}};
}

typedef struct probe {
    efk_vector position, velocity, acceleration;
} probe;

static probe spawn_probe(const efk_node *node, efk_launch launch, double scale, uint32_t *state)
{
    const json_t *shape = json_object_get(node->emitter, "shape");
    const efk_vector blur = random_in(box_of((mote_range){-1, 1}), state),
                     variance = vector_at(shape, "offset_variance");
    const efk_vector angles = random_in(box_between(shape, "from_angles", "to_angles"), state),
                     turn = vector_scale(angles, node->shape_turns);
    efk_vector offset = vector_at(shape, "offset");
    for (int i = 0; i < 3; i++) offset.at[i] += blur.at[i] * variance.at[i];

    efk_vector at = vector_mul_add(node->position, node->origin, -1);
    at = vector_mul_add(at, mote_efk_rotate(turn, offset), 1);
    at = vector_mul_add(at, random_in(box_between(shape, "min", "max"), state), 1);
    at = vector_mul_add(at, random_in(box_between(shape, "from", "to"), state), 1);
    at = vector_mul_add(at, mote_efk_rotate(angles, axis_of_shape(shape)),
                        random_in(box_of(range_at(shape, "distance", 0)), state).at[0]);
    /* Particles on a path or a model are taken to be anywhere in the field. */
    const bool is_anywhere = node->has_path || json_object_get(shape, "vertices");
    return (probe){vector_mul_add(vector_scale(at, 1 / node->length), blur, is_anywhere ? 8 * scale : 0),
                   mote_efk_rotate(turn, random_in(launch.velocity, state)),
                   mote_efk_rotate(turn, random_in(launch.acceleration, state))};
}

static efk_vector unrotate(efk_vector degrees, efk_vector vector)
{
    vector = mote_efk_rotate((efk_vector){{0, -degrees.at[1], 0}}, vector);
    vector = mote_efk_rotate((efk_vector){{-degrees.at[0], 0, 0}}, vector);
    return mote_efk_rotate((efk_vector){{0, 0, -degrees.at[2]}}, vector);
}

/* The rest is in the field's own space. */
static efk_vector velocity_at(const flow *of, efk_vector position)
{
    const efk_vector at = vector_scale(position, 1 / of->field->scale);
    if (!(vector_length(at) < 1e6)) return (efk_vector){{0}};
    return vector_scale(of->field->is_curl ? sample_curl(of, at) : sample_grid(of, at), of->field->power / 10);
}

efk_vector mote_efk_measure_drift(const efk_node *node, const efk_turbulence *field, efk_launch launch)
{
    const uint32_t seed = field->seed;
    flow of = {.field = field,
               .noises = {mote_efk_make_noise(seed), mote_efk_make_noise(seed * (seed % 1949 + 5)),
                          mote_efk_make_noise(seed * (seed % 3541 + 10))}};
    if (!field->is_curl) fill_grid(&of);
    const double frames = clamp(range_mean(node->lifetime), 1, MAX_FRAMES), step = fmax(frames / MAX_STEPS, 1);
    efk_vector moments = {{0}};
    double squares = 0;
    uint32_t state = 1;
    for (int i = 0; i < PROBES; i++) {
        const probe born = spawn_probe(node, launch, field->scale, &state);
        const efk_vector acceleration = unrotate(field->angles, born.acceleration);
        efk_vector position = unrotate(field->angles, vector_mul_add(born.position, field->centre, -1)),
                   velocity = unrotate(field->angles, born.velocity), carried = {{0}};
        for (int taken = 1; taken * step < frames + 0.5; taken++) {
            const efk_vector current = velocity_at(&of, position);
            position = vector_mul_add(position, vector_mul_add(velocity, current, 1), step);
            velocity = vector_mul_add(velocity, acceleration, step);
            carried = vector_mul_add(carried, current, step);
            moments = vector_mul_add(moments, carried, taken * step);
            squares += taken * step * taken * step;
        }
    }
    return mote_efk_rotate(field->angles, vector_scale(moments, 1 / squares));
}
