// Snow, ice, and the things that stand on them.

const int SHADOW = 0, REFLECTION = 1, VIEW = 2;
uniform int pass;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
out vec3 place, facing, paint, from_eye;

void main()
{
    // The lake's bed is drawn at the level of the ice. `place` keeps its depth.
    vec4 seen = view * vec4(position.x, max(position.y, 0.0), position.z, 1.0);
    place = position;
    facing = normal;
    paint = color;
    from_eye = seen.xyz * mat3(view);
    gl_Position = projection * seen;
}

#else

uniform sampler2D shadows, reflection;
uniform mat4 moon_view, moon_projection;
uniform vec3 snowman;
in vec3 place, facing, paint, from_eye;
out vec4 pixel;

// The map holds coverage and no depth, which is enough for ground that lies under everything.
float moon_shadow(vec3 at)
{
    vec2 spot = (moon_projection * moon_view * vec4(at, 1.0)).xy;
    vec2 centre = spot * 0.5 + 0.5, texel = 0.7 / vec2(textureSize(shadows, 0));
    float covered = 0.5 * (texture(shadows, centre + texel).a + texture(shadows, centre - texel).a);
    return 1.0 - 0.9 * covered * (1.0 - smoothstep(0.85, 1.0, max(abs(spot.x), abs(spot.y))));
}

// How much of the fire gets past the snowman, taken as an upright post.
float fire_shadow(vec3 at)
{
    vec2 way = normalize(at.xz - lights[0].xz), post = snowman.xz - lights[0].xz;
    float beyond = distance(at.xz, lights[0].xz) - dot(post, way), miss = length(post - way * max(dot(post, way), 0.0));
    return 1.0 - 0.85 * smoothstep(0.0, 0.5, beyond) * (1.0 - smoothstep(0.3, 0.55 + 0.03 * abs(beyond), miss));
}

vec3 light_on(vec3 at, vec3 normal, float moonlit)
{
    vec3 sum = vec3(0.03, 0.056, 0.145) * (0.7 + 0.3 * normal.y) + vec3(0.17, 0.27, 0.48) * moonlit * max(dot(normal, to_moon), 0.0);
    for (int each = 0; each < LIGHTS; each++) {
        vec3 to_light = lights[2 * each] - at;
        float squared = dot(to_light, to_light);
        // Snow scatters light a little way past the edge of its shadow.
        float lit = max(dot(normal, to_light) * inversesqrt(squared) + 0.12, 0.0) / (squared + 0.5);
        sum += lights[2 * each + 1] * lit * (each == 0 ? fire_shadow(at) : 1.0);
    }
    return sum;
}

vec3 snow(vec3 at, vec3 normal, float moonlit, float range)
{
    vec2 flat_at = at.xz + at.y * vec2(0.3, 0.9);
    float near = 1.0 / (1.0 + range * range / 150.0);
    vec2 ripples = 0.09 * sloped_noise(flat_at * vec2(1.7, 4.3)).yz + 0.045 * sloped_noise(flat_at * 13.0).yz + 0.05 * sloped_noise(flat_at * 47.0).yz;
    float glint = pow(hash(ivec2(floor(flat_at * 75.0))), 420.0) * 3.5 * near;
    return light_on(at, normalize(normal - near * vec3(ripples.x, 0.0, ripples.y)), moonlit) * (1.0 + glint * moonlit);
}

// A mirror that frost smears up and down.
vec3 ice(vec3 at, vec3 way, float frost)
{
    vec4 clip = projection * view * vec4(at, 1.0);
    vec2 spot = clip.xy / clip.w * 0.5 + 0.5 + sloped_noise(at.xz * vec2(0.9, 2.6)).yz * vec2(0.0008, 0.003);
    vec3 mirrored = vec3(0.0);
    for (int tap = -3; tap <= 3; tap++)
        mirrored += pow(texture(reflection, spot + vec2(0.0, float(tap) * (0.0011 + 0.003 * frost))).rgb, vec3(2.2));
    return vec3(0.002, 0.007, 0.018) + mirrored / 7.0 * vec3(0.85, 0.95, 1.0) * mix(0.3, 1.0, pow(1.0 + way.y, 2.0));
}

void main()
{
    if (pass == REFLECTION && place.y < 0.0) discard;
    float range = length(from_eye);
    vec3 at = vec3(place.x, max(place.y, 0.0), place.z), way = from_eye / range;
    vec3 normal = normalize(mix(vec3(0.0, 1.0, 0.0), facing, smoothstep(-0.03, 0.03, place.y)));
    float moonlit = pass == SHADOW ? 1.0 : moon_shadow(at);
    vec3 light = paint * snow(at, normal, moonlit, range);

    // Soot under the fire, and the shade round the snowman's foot.
    light *= mix(0.1, 1.0, smoothstep(0.25, 0.62, distance(at, lights[0] - vec3(0.0, 0.68, 0.0))));
    light *= mix(0.45, 1.0, smoothstep(0.3, 0.75, distance(at, snowman)));

    if (pass == VIEW && place.y < 0.02) {
        vec2 blown = vec2(at.x * 0.16 + at.z * 0.05, at.z * 0.42);
        float frost = 0.55 * noise(blown) + 0.27 * noise(blown * 3.1) + 0.12 * noise(blown * 9.7) + 0.06 * noise(at.xz * 14.0);
        float cover = 0.035 + 0.5 * smoothstep(0.52, 0.85, frost) + smoothstep(-0.1, 0.02, place.y + 0.16 * (frost - 0.6));
        light = mix(ice(at, way, frost), light, min(cover + smoothstep(-0.01, 0.02, place.y), 1.0));
    }
    pixel = develop(mix(air(vec3(way.x, 0.045, way.z)), light, exp(-range / 170.0)));
}

#endif
