// The vertex stage of meshes. Each instance is a record, and each vertex fetches its whole triangle from the table
// that src/render/mesh_cache.c writes. So it can tell which side the eye sees from the geometry alone, whatever the
// record's handedness, the camera's and the API's winding. One draw can also show an instance's inside and then its
// outside, which is the order in which a convex mesh blends.

uvec4 table_words(const uint number)
{
    return texelFetch(mote_table, ivec2(number % uint(MOTE_MESH_WIDTH), number / uint(MOTE_MESH_WIDTH)), 0);
}

// The position and the colour of a vertex, `morph` of the way to their end.
vec3 morphed(const uint vertex, const float morph, out vec4 color)
{
    uint first = vertex * uint(MOTE_VERTEX_TEXELS);
    uvec4 start = table_words(first), end = table_words(first + 1u), shifts = uvec4(0u, 8u, 16u, 24u);
    color = mix(vec4(uvec4(start.w) >> shifts & 255u), vec4(uvec4(end.w) >> shifts & 255u), morph) / 255.0;
    return mix(uintBitsToFloat(start.xyz), uintBitsToFloat(end.xyz), morph);
}

// Returns false if the triangle is culled.
bool place_vertex()
{
    if (STYLE_HAS(MOTE_STYLE_HIDDEN)) return false;
    int triangles = int(mote_draw.triangle_count), triangle = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    bool second_pass = triangle >= triangles;
    uvec3 indices = table_words(uint(int(mote_draw.first_triangle) + triangle - (second_pass ? triangles : 0))).xyz;
    float morph = float(record.pose.x & 0xFFFFu) / 65535.0 * mote_draw.morph_count;
    float morph_step = min(floor(morph), mote_draw.morph_count - 1.0);
    morph -= morph_step;
    indices += uint(morph_step) * (uint(mote_draw.first_triangle) / uint(MOTE_VERTEX_TEXELS) / uint(mote_draw.morph_count));
    vec4 color_a, color_b, color_c;
    vec3 a = morphed(indices.x, morph, color_a), b = morphed(indices.y, morph, color_b),
         c = morphed(indices.z, morph, color_c);

    // The inverse transpose of the model's matrix, but for its scale. It also exists for a flattened mesh.
    mat3 model = mat3(record.right, record.up, record.tail_right);
    float radius = sqrt(dot(model[0], model[0]) + dot(model[1], model[1]) + dot(model[2], model[2]));
    mat3 unit = model / max(radius, 1e-30);
    mat3 to_normal = mat3(cross(unit[1], unit[2]), cross(unit[2], unit[0]), cross(unit[0], unit[1]));
    if (dot(unit[0], to_normal[0]) < 0.0) to_normal = -to_normal;
    bool outside = dot(to_normal * cross(b - a, c - a), mote_toward_eye(record.position + model * a)) >= 0.0;
    int sides = second_pass ? GLSL_SIDES_FRONT : int(mote_draw.sides);
    if (sides != GLSL_SIDES_BOTH && outside != (sides == GLSL_SIDES_FRONT)) return false;

    uvec4 rest = table_words((corner == 0 ? indices.x : corner == 1 ? indices.y : indices.z) *
                                 uint(MOTE_VERTEX_TEXELS) + 2u);
    vec3 normal = mote_normalize(to_normal * (vec3(rest.x & 0xFFFFu, rest.x >> 16, rest.y) / 32767.0 - 1.0));
    vec4 color = record.color * (corner == 0 ? color_a : corner == 1 ? color_b : color_c);
    mote_image = vec3(uintBitsToFloat(rest.zw), 1.0);
    pass_particle(find_cell(record.pose.x >> 16), false, record.position, radius * mote_draw.mesh_radius);
    gl_Position = shade_vertex(record.position, model * (corner == 0 ? a : corner == 1 ? b : c),
                               outside ? normal : -normal, color);
    return true;
}
