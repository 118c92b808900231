// The figure. Each instance is one part, turned on a lathe from the vertex's number alone.
#ifdef VERTEX
out vec3 point, smooth_normal;
flat out int part;

const int SIDES = 20, CAP_RINGS = 6; // backdrop.c agrees
const float PI = 3.14159265;

void main()
{
    part = gl_InstanceID;
    int quad = gl_VertexID / 6, corner = gl_VertexID % 6;
    int ring = quad / SIDES + (0x34 >> corner & 1), side = (quad + (0x16 >> corner & 1)) % SIDES;
    vec4 from = part_from[part], to = part_to[part], end = ring > CAP_RINGS ? to : from;
    vec3 axis = normalize(to.xyz - from.xyz), wide = part_side[part].xyz, deep = normalize(cross(wide, axis));

    // The two caps end where the cone that joins them is tangent.
    float seam = asin(clamp((from.w - to.w) / distance(from.xyz, to.xyz), -0.9, 0.9));
    float latitude = ring > CAP_RINGS ? mix(seam, 0.5 * PI, float(ring - CAP_RINGS - 1) / float(CAP_RINGS))
                                      : mix(-0.5 * PI, seam, float(ring) / float(CAP_RINGS));
    float longitude = 2.0 * PI * float(side) / float(SIDES);
    vec3 on_ball = vec3(cos(latitude) * vec2(cos(longitude), sin(longitude)), sin(latitude));
    point = end.xyz + end.w * mat3(wide, deep, axis) * on_ball;
    smooth_normal = mat3(wide / dot(wide, wide), deep, axis) * on_ball;
    gl_Position = projection * vec4((point - eye) * mat3(right, up, -forward), 1.0);
}
#else
in vec3 point, smooth_normal;
flat in int part;
out vec4 color;

// Body, joint, steel and hilt. The fourth number is the strength of the highlight.
const vec4 MATERIALS[4] = vec4[](vec4(0.76, 0.73, 0.68, 0.1), vec4(0.36, 0.37, 0.41, 0.16),
                                 vec4(0.74, 0.79, 0.86, 0.6), vec4(0.52, 0.39, 0.18, 0.3));

void main()
{
    vec4 material = MATERIALS[int(part_side[part].w)];
    vec3 normal = normalize(smooth_normal), to_eye = normalize(eye - point);
    vec2 unshaded = unshaded_by_figure(point, normal, part);

    // Like the stone, it takes some tone from the background. A rim keeps its outline readable at night.
    vec3 sky = mix(vec3(0.13, 0.15, 0.2), vec3(0.4, 0.43, 0.5), daylight) + 0.3 * background;
    float rim = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 3.0);
    vec3 ambient = sky * (0.72 + 0.28 * normal.y + 0.55 * rim) * unshaded.x;
    vec3 sun = vec3(0.62, 0.57, 0.48) * daylight * mix(0.35, 1.0, unshaded.y);
    float facing = clamp((dot(normal, to_sun) + 0.25) / 1.25, 0.0, 1.0);
    float highlight = pow(max(dot(normal, normalize(to_sun + to_eye)), 1e-4), 28.0);
    vec3 shaded = material.rgb * (ambient + sun * facing) + material.a * highlight * sun;
    color = vec4(shaded + effect_light(point, normal) * material.rgb * 1.4 * (1.0 - shaded), 1.0);
}
#endif
