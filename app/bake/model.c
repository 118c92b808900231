#include "bake/model.h"

#include "bake/model_files.h"
#include "path.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_FACES = 1 << 23 };

typedef struct import {
    const struct aiScene *scene;
    const char *path;
    bool is_gltf;
    watch *sources;
} import;

static bool is_gltf_file(const char *path)
{
    return has_extension(path, ".glb") || has_extension(path, ".gltf");
}

bool is_model_file(const char *path)
{
    return is_gltf_file(path) || has_extension(path, ".obj");
}

/* A glTF names its images by URI, in which a space is "%20". */
static void unescape(char *text)
{
    char *to = text;
    for (; *text; text++) {
        const bool escaped = text[0] == '%' && SDL_isxdigit(text[1]) && SDL_isxdigit(text[2]);
        *to++ = (char)(escaped ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text);
        if (escaped) text += 2;
    }
    *to = '\0';
}

static bool load_image(const import *from, char *name, mote_texture **texture)
{
    char path[MOTE_MAX_PATH + MAXLEN];
    mote_load_def def = watch_load_def(from->sources);
    def.path = path;
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        if (index >= from->scene->mNumTextures)
            return REPORT_FALSE("%s: it has no image %lu", from->path, index);
        def.data = from->scene->mTextures[index]->pcData;
        def.size = from->scene->mTextures[index]->mWidth;
        snprintf(path, sizeof path, "image %lu", index);
    } else {
        if (from->is_gltf) unescape(name);
        const bool absolute = name[0] == '/' || (name[0] && name[1] == ':');
        snprintf(path, sizeof path, "%.*s%s", absolute ? 0 : (int)(file_name_of(from->path) - from->path),
                 from->path, name);
    }
    mote_error error;
    *texture = mote_texture_load_with(&def, &error);
    return *texture || REPORT_FALSE("%s: %s", from->path, error.message);
}

static wrap wrap_of(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Wrap     ? WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_CLAMP;
}

static float cutoff_of(const import *from, const struct aiMaterial *material)
{
    float cutoff = 0.5f;
    struct aiString mode;
    if (!from->is_gltf) return cutoff;
    /* Assimp's header for these two keys is C++. */
    if (aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode) != AI_SUCCESS ||
        strcmp(mode.data, "OPAQUE") == 0)
        return 0;
    if (strcmp(mode.data, "MASK") == 0)
        aiGetMaterialFloatArray(material, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, NULL);
    return cutoff;
}

static bool read_coat(const import *from, const struct aiMaterial *material, coat *made)
{
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) ==
            AI_SUCCESS &&
        !load_image(from, name.data, &made->texture))
        return false;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_OPACITY(0), &name) == AI_SUCCESS &&
        !load_image(from, name.data, &made->mask))
        return false;
    /* A mask with no alpha is a grey picture. */
    const mote_image mean = mote_texture_level(made->mask, mote_texture_level_count(made->mask) - 1);
    made->mask_channel = mean.rgba && mean.rgba[3] < 255 ? 3 : 0;
    for (int i = 0; i < 2; i++) made->wraps[i] = wrap_of(modes[i]);
    made->cutoff = cutoff_of(from, material);
    return true;
}

static float to_srgb(float value)
{
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

/* A glTF's colours are linear. An OBJ's are not, and its texture takes the place of its material's colour. */
static mote_color color_of(const import *from, struct aiColor4D material, const struct aiColor4D *vertex)
{
    const struct aiColor4D own = vertex ? *vertex : (struct aiColor4D){1, 1, 1, 1};
    float channels[4] = {material.r * own.r, material.g * own.g, material.b * own.b, material.a * own.a};
    for (int i = 0; i < 4; i++)
        channels[i] = clamp(from->is_gltf && i < 3 ? to_srgb(channels[i]) : channels[i], 0, 1);
    return (mote_color){channels[0], channels[1], channels[2], channels[3]};
}

static mote_vec3 vector_of(struct aiVector3D v)
{
    return vec3(v.x, v.y, v.z);
}

static bool add_mesh(model *to, const import *from, const struct aiMesh *mesh)
{
    const struct aiMaterial *material = from->scene->mMaterials[mesh->mMaterialIndex];
    struct aiColor4D base = {1, 1, 1, 1};
    if (from->is_gltf || !(to->coats[mesh->mMaterialIndex].texture || mesh->mColors[0]))
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &base);
    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC_DIFFUSE(0), &set, NULL);
    const struct aiVector3D *uvs =
        set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh->mTextureCoords[set] : NULL;

    const uint32_t first = (uint32_t)to->corner_count;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        corner *made = &to->corners[to->corner_count++];
        made->position = vector_of(mesh->mVertices[i]);
        if (mesh->mNormals && isfinite(length(vector_of(mesh->mNormals[i]))))
            made->normal = vector_of(mesh->mNormals[i]);
        if (uvs) made->uv = (mote_vec2){uvs[i].x, uvs[i].y};
        made->color = color_of(from, base, mesh->mColors[0] ? &mesh->mColors[0][i] : NULL);
        if (!(length(made->position) + hypotf(made->uv.x, made->uv.y) < MOTE_MAX_VALUE / 16.0f))
            return REPORT_FALSE("%s: mesh \"%s\" has a vertex that is not a number, or is too far out",
                                from->path, mesh->mName.data);
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned *indices = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices == 3)
            to->faces[to->face_count++] =
                (face){{first + indices[0], first + indices[1], first + indices[2]}, mesh->mMaterialIndex};
    }
    return true;
}

static bool has_triangles(const struct aiMesh *mesh)
{
    return mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE;
}

static bool read_scene(model *made, const import *from)
{
    const struct aiScene *scene = from->scene;
    size_t corners = 0, faces = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (!has_triangles(scene->mMeshes[i])) continue;
        corners += scene->mMeshes[i]->mNumVertices;
        faces += scene->mMeshes[i]->mNumFaces;
    }
    if (faces == 0) return REPORT_FALSE("%s: it has no triangles", from->path);
    if (faces > MOST_FACES)
        return REPORT_FALSE("%s: %zu triangles is past the limit of %d", from->path, faces, MOST_FACES);
    made->corners = allocate(corners, sizeof *made->corners);
    made->faces = allocate(faces, sizeof *made->faces);
    made->coats = allocate(scene->mNumMaterials, sizeof *made->coats);
    bool good = made->corners && made->faces && made->coats;
    for (unsigned i = 0; good && i < scene->mNumMaterials; i++)
        good = read_coat(from, scene->mMaterials[i], &made->coats[made->coat_count++]);
    for (unsigned i = 0; good && i < scene->mNumMeshes; i++)
        good = !has_triangles(scene->mMeshes[i]) || add_mesh(made, from, scene->mMeshes[i]);
    return good;
}

bool model_load(model *made, const char *path, watch *sources)
{
    if (kind_of_file(path) != FILE_PLAIN) return REPORT_FALSE("%s: there is no such file", path);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_PreTransformVertices | aiProcess_GenNormals |
                           aiProcess_JoinIdenticalVertices | aiProcess_TransformUVCoords | aiProcess_FlipUVs;
    model_files files = model_files_open();
    const import from = {aiImportFileEx(path, steps, &files.io), path, is_gltf_file(path), sources};
    if (!from.scene) return REPORT_FALSE("%s: %s", path, aiGetErrorString());
    if (files.lost_materials[0])
        report("%s: %s is missing, so the model is baked without its materials", path, files.lost_materials);
    const bool read = read_scene(made, &from);
    aiReleaseImport(from.scene);
    return read;
}

void model_free(model *old)
{
    for (size_t i = 0; i < old->coat_count; i++) {
        mote_texture_release(old->coats[i].texture);
        mote_texture_release(old->coats[i].mask);
    }
    free(old->corners);
    free(old->faces);
    free(old->coats);
}
