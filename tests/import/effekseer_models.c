/* Effekseer's model files and procedural models, and the OBJ files that they become. */
#include "base/maths.h"
#include "import/effekseer/model.h"
#include "import/effekseer_reading.h"

static importer *imp;

static void assert_vector(mote_vec3 found, double x, double y, double z, double tolerance)
{
    assert_near(found.x, x, tolerance);
    assert_near(found.y, y, tolerance);
    assert_near(found.z, z, tolerance);
}

/* ---- Files ---- */

static struct {
    uint8_t data[1024];
    size_t size;
} model;

static void put_word(uint32_t word)
{
    for (int i = 0; i < 4; i++) model.data[model.size++] = (uint8_t)(word >> 8 * i);
}

static void put_float(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    put_word(word);
}

/* Each frame is a triangle that faces +Z, at Z = the frame's number. */
static void write_model(uint32_t version, uint32_t frames)
{
    static const float corners[3][2] = {{0, 0}, {0, 2}, {3, 0}};
    model.size = 0;
    put_word(version);
    if (version == 2 || version >= 5) put_float(10);
    put_word(1);
    if (version >= 5) put_word(frames);
    for (uint32_t frame = 0; frame < frames; frame++) {
        put_word(3);
        for (int i = 0; i < 3; i++) {
            const float values[16] = {
                corners[i][0], corners[i][1], (float)frame, 0, 0, 1, [12] = 0.25f, (float)i, 9, 9};
            for (int k = 0; k < (version >= 6 ? 16 : 14); k++) put_float(values[k]);
            if (version >= 1) put_word(0x4080c0ff);
        }
        put_word(1);
        for (uint32_t i = 0; i < 3; i++) put_word(i);
    }
    if (version == 3) put_float(10);
}

static const void *open_model(const char *path, size_t *size, void *context)
{
    *size = model.size;
    return strcmp(path, FILES "effekseer/Model/a.efkmodel") == 0 ? model.data : NULL;
}

static const char *add_model(const char *path)
{
    imp = open_importer();
    imp->def.files.open = open_model;
    return mote_efk_model_file(imp, path);
}

static mote_mesh *load_mesh(const char *name)
{
    require(name);
    const mote_import_file *file = mote_find_mesh_file(imp, name);
    mote_load_def load = mote_default_load_def();
    load.data = file->data;
    load.size = file->size;
    mote_mesh *mesh = mote_mesh_load_with(&load, NULL);
    require(mesh);
    return mesh;
}

TEST(every_version_gives_its_vertices_anticlockwise)
{
    static const uint32_t versions[] = {0, 1, 2, 3, 5, 6};
    for (size_t i = 0; i < LENGTH(versions); i++) {
        write_model(versions[i], 1);
        mote_mesh *mesh = load_mesh(add_model("Model\\a.fbx"));
        const mote_mesh_data data = mote_mesh_get_data(mesh);
        assert_int_equal(data.index_count, 3);
        const mote_mesh_vertex second = data.vertices[data.indices[1]];
        assert_vector(second.position, 3, 0, 0, 0);
        assert_vector(data.vertices[data.indices[2]].position, 0, 2, 0, 0);
        assert_vector(second.normal, 0, 0, 1, 0);
        assert_true(second.uv.x == 0.25f && second.uv.y == 2);
        assert_memory_equal(second.color, versions[i] ? "\xff\xc0\x80\x40" : "\xff\xff\xff\xff", 4);
        assert_int_equal(imp->result.warning_count, 0);
        mote_mesh_release(mesh);
    }
}

TEST(a_model_is_written_once_and_an_animation_keeps_its_middle_frame)
{
    write_model(5, 3);
    mote_mesh *mesh = load_mesh(add_model("Model/a.efkmodel"));
    assert_near(mote_mesh_get_data(mesh).vertices[0].position.z, 1, 0);
    assert_contains(imp->warnings[0], "a.efkmodel: its animation of 3 frames is lost");
    assert_string_equal(mote_efk_model_file(imp, "./Model/a.mqo"), "imported_mesh.obj");
    mote_mesh_release(mesh);
}

static void assert_left_out(const char *path, const char *cause)
{
    assert_null(add_model(path));
    assert_false(has_failed(imp));
    require(imp->result.warning_count == 1);
    assert_contains(imp->warnings[0], cause);
}

TEST(a_missing_or_damaged_model_is_left_out_with_the_cause)
{
    assert_left_out("b.gltf", "b.efkmodel: no such file nearby (Effekseer's editor makes it from b.gltf)");
    for (write_model(6, 2); --model.size > 0;) assert_left_out("Model/a.efkmodel", "ends too soon");
    static const struct {
        size_t offset;
        uint32_t word;
        const char *cause;
    } cases[] = {
        {0, 7, "version"},      {12, UINT32_MAX, "ends too soon"}, {16, INT32_MAX, "ends too soon"},
        {12, 0, "no vertices"}, {20, 0x7fc00000, "a position"},    {204, 3, "a vertex that is not there"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_model(5, 1);
        const size_t size = model.size;
        model.size = cases[i].offset;
        put_word(cases[i].word);
        model.size = size;
        assert_left_out("Model/a.efkmodel", cases[i].cause);
    }
}

/* ---- Procedural models ---- */

static const mote_mesh_def *generate(const char *parameters)
{
    imp = open_importer();
    const element *project = read_project(imp, text_from("<Root/><Model>%s</Model>", parameters));
    return mote_efk_procedural_arrays(imp, mote_efk_find(project, "Model"));
}

TEST(the_default_is_a_unit_sphere_that_faces_outward)
{
    const mote_mesh_def *mesh = generate("");
    assert_int_equal(mesh->vertex_count, 100);
    assert_int_equal(mesh->triangle_count, 2 * 9 * 9);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const size_t row = i / 10;
        const double latitude = (20.0 * (double)row - 90) * DEGREE,
                     longitude = 40.0 * (double)(i % 10) * DEGREE;
        assert_vector(mesh->positions[i], cos(latitude) * sin(longitude), sin(latitude),
                      cos(latitude) * cos(longitude), 1e-6);
        assert_near(vec_dot(mesh->normals[i], mesh->positions[i]), 1, 0.02);
        assert_near(mesh->uvs[i].y, 1 - (double)row / 9, 1e-6);
    }
}

TEST(a_cylinder_has_its_arc_axis_colours_and_texture_rectangle)
{
    const mote_mesh_def *mesh =
        generate("<Mesh><AngleBeginEnd><Y>90</Y></AngleBeginEnd><Divisions><X>2</X><Y>5</Y></Divisions></Mesh>"
                 "<Shape><PrimitiveType>2</PrimitiveType><Radius2>3</Radius2><Depth>8</Depth><AxisType>2</"
                 "AxisType></Shape>"
                 "<VertexColor><ColorUpperRight><A>0</A></ColorUpperRight></VertexColor><UV><UVSize><X>4</X></"
                 "UVSize></UV>");
    assert_vector(mesh->positions[0], 0, 1, 0, 1e-6);
    assert_vector(mesh->positions[7], 2.5, 0, 6, 1e-6);
    assert_true(mesh->normals[7].x > 0.5f);
    assert_near(mesh->colors[7].a, 0.5, 1e-6);
    assert_near(mesh->colors[6].a, 1, 0);
    assert_near(mesh->uvs[7].x, 4, 0);
}

/* The expected values are those of Effekseer 1.80's own generator, whose sine is good to about 0.001. */
TEST(ribbons_on_a_spline_have_effekseers_noise)
{
    const mote_mesh_def *mesh = generate(
        "<Type>1</Type><Ribbon><Vertices>4</Vertices><RibbonNoises><X>0.5</X><Y>0.5</Y></RibbonNoises></Ribbon>"
        "<Shape><PrimitiveType>3</PrimitiveType><Point2><X>2</X></Point2></Shape><ShapeNoise>"
        "<TiltNoisePower><X>0.3</X><Y>0.2</Y></TiltNoisePower><WaveNoisePower><Z>0.5</Z></WaveNoisePower>"
        "<CurlNoisePower><X>0.2</X><Y>0.2</Y><Z>0.2</Z></CurlNoisePower></ShapeNoise>");
    assert_int_equal(mesh->vertex_count, 27);
    assert_int_equal(mesh->triangle_count, 28);
    assert_vector(mesh->positions[0], 1.58635, -0.00405, 0.67494, 0.01);
    assert_vector(mesh->positions[4], 1.18463, 0.24923, -1.33767, 0.01);
    assert_vector(mesh->positions[11], -0.59607, 0.66630, 0.36159, 0.01);
    assert_vector(mesh->positions[18], -1.33654, 0.66759, -0.06564, 0.01);
}

TEST(a_model_that_is_too_fine_is_left_out_before_it_is_made)
{
    assert_null(generate("<Mesh><Divisions><X>2000000000</X><Y>2000000000</Y></Divisions></Mesh>"));
    assert_contains(imp->warnings[0], "more vertices than a mesh can hold");
    assert_null(generate("<Type>1</Type><Ribbon><Count>2147483647</Count></Ribbon>"));
    assert_int_equal(imp->vertices.used, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_gives_its_vertices_anticlockwise),
        cmocka_unit_test(a_model_is_written_once_and_an_animation_keeps_its_middle_frame),
        cmocka_unit_test(a_missing_or_damaged_model_is_left_out_with_the_cause),
        cmocka_unit_test(the_default_is_a_unit_sphere_that_faces_outward),
        cmocka_unit_test(a_cylinder_has_its_arc_axis_colours_and_texture_rectangle),
        cmocka_unit_test(ribbons_on_a_spline_have_effekseers_noise),
        cmocka_unit_test(a_model_that_is_too_fine_is_left_out_before_it_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, close_importer);
}
