// The floor and the wall, ray-traced in one triangle that covers the screen. The wall is flat, or a round arcade.
// Either shows only from the effect's side, so that it never hides the effect.
#ifdef VERTEX
out vec3 ray;

void main()
{
    vec2 corner = screen_corner();
    ray = forward + corner.x / projection[0][0] * right + corner.y / projection[1][1] * up;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
uniform float radius, tile, wall_z;
uniform bool has_arcade, has_wall;
in vec3 ray; // one metre long in depth
out vec4 color;

const float BAYS = 22.0, TAU = 6.2831853, NO_HIT = 1e30;

// 1 up to `from`, and 0 from `to`.
float fade_out(float from, float to, float value)
{
    return 1.0 - smoothstep(from, to, value);
}

float hash(vec2 cell)
{
    uvec2 n = uvec2(ivec2(cell) + 32768);
    uint h = n.x * 0x9e3779b1u ^ n.y * 0x85ebca6bu;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    return float(h >> 16) / 65535.0;
}

// The brightness of blocks in staggered rows, around 1. `pixel` is the size of a pixel, in blocks.
float masonry(vec2 at, vec2 pixel, vec2 joint)
{
    at.x += 0.5 * mod(floor(at.y), 2.0);
    vec2 to_edge = 0.5 - abs(fract(at) - 0.5), blur = max(pixel, joint);
    vec2 in_joint = (1.0 - smoothstep(vec2(0.0), blur * 1.5, to_edge)) * joint / blur;
    float block = (0.86 + 0.28 * hash(floor(at))) * (1.0 - 0.55 * max(in_joint.x, in_joint.y));
    return mix(block, 0.97, smoothstep(0.15, 0.6, max(pixel.x, pixel.y)));
}

// The brightness of the arcade. `at` and `pixel` are in bays.
float arcade(vec2 at, float pixel)
{
    vec2 in_bay = vec2(fract(at.x) - 0.5, max(at.y - 0.85, 0.0));
    float from_arch = length(in_bay) - 0.3;
    float recess = fade_out(-pixel, pixel, from_arch);
    float frame = fade_out(-pixel, pixel, from_arch - 0.06);
    const vec2 BLOCKS = vec2(4.0, 8.0);
    float blocks = masonry(at * BLOCKS, pixel * BLOCKS, vec2(0.02, 0.04));
    float shadow = mix(0.45, 0.7, fade_out(-0.15, 0.0, from_arch));
    return mix(mix(blocks, 1.15, frame), blocks * shadow, recess) * mix(0.6, 0.9, smoothstep(0.0, 0.3, at.y));
}

void main()
{
    // Every surface is found for every pixel, since derivatives are undefined inside a branch.
    float to_floor = eye.y / max(-ray.y, 1e-6);
    vec2 paving = (eye.xz + ray.xz * to_floor) / tile + 0.25, paving_pixel = fwidth(paving);
    if (eye.y <= 0.0 || ray.y >= 0.0) to_floor = NO_HIT;

    float a = max(dot(ray.xz, ray.xz), 1e-9), b = dot(eye.xz, ray.xz);
    float discriminant = b * b - a * (dot(eye.xz, eye.xz) - radius * radius);
    float to_arcade = (sqrt(max(discriminant, 0.0)) - b) / a, bay = radius * TAU / BAYS;
    vec3 on_arcade = eye + ray * to_arcade;
    float arcade_pixel = max(length(dFdx(on_arcade)), length(dFdy(on_arcade))) / bay;
    if (!has_arcade || discriminant < 0.0 || to_arcade <= 0.0 || on_arcade.y < 0.0 || on_arcade.y > 3.0 * bay)
        to_arcade = NO_HIT;

    float to_wall = (eye.z - wall_z) / max(-ray.z, 1e-6);
    vec2 blocks = (eye.xy + ray.xy * to_wall) / tile * vec2(1.0, 2.0), blocks_pixel = fwidth(blocks);
    if (!has_wall || eye.z <= wall_z || ray.z >= 0.0 || blocks.y < 0.0) to_wall = NO_HIT;

    float depth = min(to_floor, min(to_arcade, to_wall));
    if (depth == NO_HIT) discard;
    vec3 point = eye + ray * depth, normal = vec3(0.0, 1.0, 0.0);
    float outward = length(point.xz) / radius, pattern, visible;
    if (to_wall < to_floor) {
        normal = vec3(0.0, 0.0, 1.0);
        pattern = masonry(blocks, blocks_pixel, vec2(0.014, 0.028)) * mix(0.6, 0.95, smoothstep(0.0, tile, point.y));
        visible = fade_out(0.4, 2.6, length(point * vec3(1.0, 2.0, 1.0)) / radius);
    } else if (to_arcade < to_floor) {
        normal = vec3(-point.x, 0.0, -point.z) / radius;
        pattern = arcade(vec2(atan(point.x, -point.z) * BAYS / TAU, point.y / bay), arcade_pixel);
        visible = 0.75 * fade_out(0.8, 3.0, point.y / bay);
    } else {
        pattern = masonry(paving, paving_pixel, vec2(0.014));
        if (has_arcade) pattern *= mix(1.0, 0.65, smoothstep(0.75, 1.0, outward));
        if (has_wall) pattern *= mix(0.65, 1.0, smoothstep(0.0, 1.5 * tile, abs(point.z - wall_z)));
        visible = fade_out(0.4, 2.6, outward);
    }

    // The stone takes its tone from the background, so that an effect keeps the contrast that it was made for.
    vec3 tone = background * 0.8 + vec3(0.03, 0.034, 0.045) + vec3(0.11, 0.1, 0.085) * daylight;
    vec2 unshaded = unshaded_by_figure(point, normal, -1);
    tone *= unshaded.x * mix(1.0 - 0.45 * daylight, 1.0, unshaded.y);
    vec3 lit = effect_light(point, normal);
    color = vec4(mix(background, pattern * (tone + lit * (1.0 - tone) * 0.8), visible), 1.0);
    gl_FragDepth = 0.5 + 0.5 * (projection[3][2] / depth - projection[2][2]);
}
#endif
