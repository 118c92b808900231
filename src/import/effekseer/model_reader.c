/* Reads an .efkmodel. It has 32-bit fields: a version; a scale in versions 2, 5 and 6, which is already in the
 * positions; an unused count; and from version 5 a count of frames. Each frame has a count of vertices, the
 * vertices, a count of triangles, and three indices for each. */
#include "base/maths.h"
#include "import/effekseer/byte_reader.h"
#include "import/effekseer/model_builders.h"

enum { NEWEST_VERSION = 6, TRIANGLE_BYTES = 12 };

typedef struct model_frame {
    byte_reader vertices, triangles;
} model_frame;

/* A position, a normal, a binormal, a tangent and texture coordinates; a second pair of those from version 6,
 * and four bytes of colour from version 1. */
static size_t vertex_bytes(uint32_t version)
{
    return 56 + (version >= 6 ? 8u : 0) + (version >= 1 ? 4u : 0);
}

static model_frame read_frame(byte_reader *from, uint32_t version)
{
    const bytes vertices = read_bytes(from, read_unsigned(from, 4), vertex_bytes(version));
    const bytes triangles = read_bytes(from, read_unsigned(from, 4), TRIANGLE_BYTES);
    return (model_frame){{vertices, false}, {triangles, false}};
}

static mote_vec3 read_vector(byte_reader *from)
{
    const float x = read_float(from), y = read_float(from);
    return (mote_vec3){x, y, read_float(from)};
}

static const char *read_vertices(byte_reader *from, uint32_t version, model_arrays *model)
{
    for (size_t i = 0; i < model->vertex_count; i++) {
        model->positions[i] = read_vector(from);
        if (!vec_within_limit(model->positions[i])) return "it is damaged: a position is out of range";
        /* Effekseer's converter writes NaN for what it cannot work out. */
        const mote_vec3 normal = read_vector(from);
        if (vec_within_limit(normal)) model->normals[i] = normal;
        read_bytes(from, 6, 4);
        const float u = read_float(from), v = read_float(from);
        if (vec_within_limit((mote_vec3){u, v, 0})) model->uvs[i] = (mote_vec2){u, v};
        if (version >= 6) read_bytes(from, 2, 4);
        const uint32_t rgba = version >= 1 ? read_unsigned(from, 4) : UINT32_MAX;
        model->colors[i] = (mote_color){(float)(rgba & 255) / 255, (float)(rgba >> 8 & 255) / 255,
                                        (float)(rgba >> 16 & 255) / 255, (float)(rgba >> 24) / 255};
    }
    return NULL;
}

static const char *read_triangles(byte_reader *from, model_arrays *model)
{
    for (size_t i = 0; i < model->triangle_count; i++) {
        const uint32_t a = read_unsigned(from, 4), b = read_unsigned(from, 4), c = read_unsigned(from, 4);
        if (a >= model->vertex_count || b >= model->vertex_count || c >= model->vertex_count)
            return "it is damaged: a triangle uses a vertex that is not there";
        model->triangles[i] = (mote_triangle){a, c, b};
    }
    return NULL;
}

const char *mote_efk_decode_model(importer *imp, bytes file, model_arrays *model)
{
    byte_reader from = {file, false};
    const uint32_t version = read_unsigned(&from, 4);
    if (version > NEWEST_VERSION) return "it is not an .efkmodel of a version from 0 to 6";
    read_bytes(&from, version == 2 || version >= 5 ? 2 : 1, 4);
    model->frame_count = version >= 5 ? read_unsigned(&from, 4) : 1;

    /* An animation often grows from nothing, so its middle frame stands for it best. */
    model_frame kept = {0};
    for (size_t i = 0; i < model->frame_count && !from.is_cut; i++) {
        const model_frame frame = read_frame(&from, version);
        if (frame.vertices.rest.size > 0 && (i <= model->frame_count / 2 || kept.vertices.rest.size == 0))
            kept = frame;
    }
    if (from.is_cut) return "the file ends too soon";
    if (kept.vertices.rest.size == 0) return "it has no vertices";
    const char *cause = allocate_model(imp, kept.vertices.rest.size / vertex_bytes(version),
                                       kept.triangles.rest.size / TRIANGLE_BYTES, model);
    if (!cause) cause = read_vertices(&kept.vertices, version, model);
    return cause ? cause : read_triangles(&kept.triangles, model);
}
