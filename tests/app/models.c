#include "app/models.h"

#include "app/shell.h"

#include <mote/io.h>
#include <stdio.h>

static void add_quad(shape *to, mote_vec3 a, mote_vec3 b, mote_vec3 c, mote_vec3 d)
{
    const mote_vec3 corners[2][3] = {{a, b, c}, {a, c, d}};
    const mote_vec2 uvs[2][3] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
    require(to->count + 2 <= MOST_TRIANGLES);
    memcpy(to->positions[to->count], corners, sizeof corners);
    memcpy(to->uvs[to->count], uvs, sizeof uvs);
    to->count += 2;
}

static void add_limb(shape *to, mote_vec3 from, mote_vec3 end, float radius)
{
    const mote_vec3 across = unit(cross(minus(end, from), VEC(0.1, 0, 1))),
                    other = cross(unit(minus(end, from)), across);
    mote_vec3 out[7];
    for (int i = 0; i < 7; i++)
        out[i] =
            plus(times(across, cosf(radians(60.0f * (float)i))), times(other, sinf(radians(60.0f * (float)i))));
    for (int i = 0; i < 6; i++)
        add_quad(to, plus(end, times(out[i], radius / 2)), plus(from, times(out[i], radius)),
                 plus(from, times(out[i + 1], radius)), plus(end, times(out[i + 1], radius / 2)));
}

static mote_vec3 jitter(uint32_t seed, uint32_t index, float reach)
{
    return mote_random_vec3(seed, index, VEC(-reach, -reach, -reach), VEC(reach, reach, reach));
}

static void grow(shape *tree)
{
    enum { BOUGHS = 14, LEAVES = 90 };
    mote_vec3 ends[BOUGHS];
    add_limb(tree, VEC(0, 0, 0), VEC(0.2, 6, 0), 0.3f);
    for (int i = 0; i < BOUGHS; i++) {
        const float share = (float)i / BOUGHS, reach = 2.4f * sqrtf(1 - share), angle = 2.4f * (float)i;
        ends[i] = VEC(reach * cosf(angle), 3.3f + 4 * share, reach * sinf(angle));
        add_limb(tree, VEC(0.1, 2 + 3.5f * share, 0), ends[i], 0.12f);
    }
    tree->first_leaf = tree->count;
    for (uint32_t i = 0; i < BOUGHS * LEAVES; i++) {
        const mote_vec3 at = plus(ends[i % BOUGHS], jitter(1, i, 0.7f));
        const mote_vec3 right = times(unit(jitter(2, i, 1)), 0.3f),
                        up = times(unit(cross(right, jitter(3, i, 1))), 0.3f);
        add_quad(tree, plus(minus(at, right), up), minus(minus(at, right), up), minus(plus(at, right), up),
                 plus(plus(at, right), up));
    }
}

static void put_words(FILE *file, size_t first, size_t second)
{
    const uint32_t words[2] = {(uint32_t)first, (uint32_t)second};
    fwrite(words, sizeof words, 1, file);
}

void write_tree_glb(const char *path, shape *tree)
{
    static char image[1 << 16];
    static mote_vec3 halved[MOST_TRIANGLES][3];
    write_json("leaf.json",
               "{'mote': 1, 'billboards': [{'color': '#58a030', 'look': {'texture': 'builtin:maple'}}],"
               " 'preview': {'eye': [0, 0, 0.5], 'fov': 90}}");
    RUN_OK("mote render leaf.json -o leaf.png --size 64x64 --transparent");
    tree->leaf = mote_texture_load("leaf.png", NULL);
    FILE *file = fopen("leaf.png", "rb");
    require(file);
    const size_t image_size = fread(image, 1, sizeof image, file);
    fclose(file);
    remove("leaf.png");
    grow(tree);
    for (int i = 0; i < 3 * tree->count; i++) halved[i / 3][i % 3] = times(tree->positions[i / 3][i % 3], 0.5f);

    const int bark = 3 * tree->first_leaf, all = 3 * tree->count;
    char json[2048];
    memset(json, ' ', sizeof json);
    const int length = snprintf(
        json, sizeof json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'scale':[2,2,2]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0},"
        "{'attributes':{'POSITION':1,'TEXCOORD_0':2},'material':1}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.133,0.0331,0.0331,1]}},"
        "{'alphaMode':'MASK','doubleSided':true,'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'textures':[{'source':0}],'images':[{'bufferView':2,'mimeType':'image/png'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%d},"
        "{'bufferView':0,'byteOffset':%d,'componentType':5126,'type':'VEC3','count':%d},"
        "{'bufferView':1,'byteOffset':%d,'componentType':5126,'type':'VEC2','count':%d}],"
        "'bufferViews':[{'buffer':0,'byteLength':%d,'byteStride':12},{'buffer':0,'byteOffset':%d,'byteLength':%"
        "d},"
        "{'buffer':0,'byteOffset':%d,'byteLength':%zu}],'buffers':[{'byteLength':%zu}]}",
        bark, 12 * bark, all - bark, 8 * bark, all - bark, 12 * all, 12 * all, 8 * all, 20 * all, image_size,
        20 * (size_t)all + image_size);
    json[length] = ' ';
    for (int i = 0; i < length; i++)
        if (json[i] == '\'') json[i] = '"';

    const size_t padded = (image_size + 3) / 4 * 4, binary = 20 * (size_t)all + padded;
    file = fopen(path, "wb");
    require(file);
    fputs("glTF", file);
    put_words(file, 2, 28 + sizeof json + binary);
    put_words(file, sizeof json, 0x4E4F534A);
    fwrite(json, sizeof json, 1, file);
    put_words(file, binary, 0x004E4942);
    fwrite(halved, 12, (size_t)all, file);
    fwrite(tree->uvs, 8, (size_t)all, file);
    fwrite(image, 1, padded, file);
    require(fclose(file) == 0);
}

void read_obj(const char *path, shape *read)
{
    static mote_vec3 vertices[3 * MOST_TRIANGLES];
    FILE *file = fopen(path, "r");
    require(file);
    int count = 0;
    for (char line[128]; fgets(line, sizeof line, file);) {
        char *rest = line + 1;
        float numbers[3];
        for (int i = 0; i < 3; i++) numbers[i] = strtof(rest, &rest);
        if (line[0] == 'v') vertices[count++] = VEC(numbers[0], numbers[1], numbers[2]);
        for (int i = 0; line[0] == 'f' && i < 3; i++)
            read->positions[read->count][i] = vertices[(int)numbers[i] - 1];
        read->count += line[0] == 'f';
    }
    read->first_leaf = read->count;
    fclose(file);
}

static bool is_solid(const shape *model, int triangle, float s, float t)
{
    if (triangle < model->first_leaf) return true;
    const mote_vec2 *uv = model->uvs[triangle];
    const mote_image leaf = mote_texture_level(model->leaf, 0);
    const float u = uv[0].x + s * (uv[1].x - uv[0].x) + t * (uv[2].x - uv[0].x);
    const float v = uv[0].y + s * (uv[1].y - uv[0].y) + t * (uv[2].y - uv[0].y);
    const int x = (int)(u * ((float)leaf.width - 0.01f)), y = (int)(v * ((float)leaf.height - 0.01f));
    return leaf.rgba[4 * (y * leaf.width + x) + 3] >= 128;
}

void cast_rays(const shape *model, mote_vec3 foot, float yaw, const viewer *seer, bool *covered)
{
    const float step = 2 * seer->half_height / (float)seer->height, cosine = cosf(radians(yaw)),
                sine = sinf(radians(yaw));
    const mote_vec3 right = times(seer->right, step), down = times(seer->up, -step);
    const mote_vec3 first = plus(seer->eye, plus(times(right, (float)(1 - seer->width) / 2),
                                                 times(down, (float)(1 - seer->height) / 2)));
    memset(covered, 0, (size_t)seer->width * (size_t)seer->height);
    for (int triangle = 0; triangle < model->count; triangle++) {
        mote_vec3 at[3];
        for (int i = 0; i < 3; i++) {
            mote_vec3 own = model->positions[triangle][i];
            if (seer->convention.left_handed) own.z = -own.z;
            at[i] = plus(foot, VEC(own.x * cosine + own.z * sine, own.y, own.z * cosine - own.x * sine));
        }
        const mote_vec3 a = minus(at[1], at[0]), b = minus(at[2], at[0]), over = cross(seer->forward, b);
        const float reach = sqrtf(fmaxf(dot(a, a), dot(b, b))) / step + 1, volume = dot(a, over);
        const float column = dot(minus(at[0], first), right) / (step * step),
                    row = dot(minus(at[0], first), down) / (step * step);
        for (int y = (int)fmaxf(row - reach, 0); y < (int)fminf(row + reach + 1, (float)seer->height); y++)
            for (int x = (int)fmaxf(column - reach, 0); x < (int)fminf(column + reach + 1, (float)seer->width);
                 x++) {
                const mote_vec3 start =
                    minus(plus(first, plus(times(right, (float)x), times(down, (float)y))), at[0]);
                const float s = dot(start, over) / volume, t = dot(seer->forward, cross(start, a)) / volume;
                if (s >= 0 && t >= 0 && s + t <= 1 && is_solid(model, triangle, s, t))
                    covered[y * seer->width + x] = true;
            }
    }
}
