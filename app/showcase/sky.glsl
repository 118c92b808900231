// Stars, the moon, the aurora and the mountains, on one triangle behind everything.

#ifdef VERTEX

out vec3 ray;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = vec3(corner / vec2(projection[0][0], projection[1][1]), -1.0) * mat3(view);
    gl_Position = vec4(corner, 1.0, 1.0);
}

#else

in vec3 ray;
out vec4 pixel;

// `blur` is the angle across a pixel. Stars widen and dim with it, so that they do not flicker.
vec3 stars(vec3 way, float blur)
{
    vec2 at = way.xz / (1.0 + way.y) * 75.0;
    ivec2 cell = ivec2(floor(at));
    vec2 offset = fract(at) - 0.25 - 0.5 * vec2(hash(cell + 911), hash(cell - 577));
    float radius = clamp(blur * 50.0, 0.045, 0.14), chance = hash(cell);
    float power = (pow(chance, 40.0) * 1.3 + pow(chance, 5.0) * 0.09) * 0.002 / (radius * radius);
    vec3 tint = mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.85, 0.7), hash(cell + 31));
    return tint * power * exp(-dot(offset, offset) / (radius * radius)) * smoothstep(0.05, 0.4, way.y);
}

vec3 moon(vec3 way, float blur)
{
    const float RADIUS = 0.021;
    vec3 offset = way - normalize(to_moon);
    float away = length(offset);
    vec3 halo = vec3(0.5, 0.68, 1.0) * (0.45 * exp(-away * 55.0) + 0.05 * exp(-away * 13.0));
    if (away > 2.0 * RADIUS) return halo;
    float seas = smoothstep(0.35, 0.75, 0.65 * noise(offset.xy * 105.0 + 3.0) + 0.35 * noise(offset.xy * 290.0));
    return halo + vec3(1.0, 0.97, 0.86) * mix(3.2, 1.0, seas) * (1.0 - smoothstep(-blur, blur, away - RADIUS));
}

// A curtain with a sharp, wandering hem, and rays that fade upward from green to violet.
vec3 curtain(float bearing, float height, float hem, float seed)
{
    float drift = time * 0.03;
    float above = height - hem - 0.11 * noise(vec2(bearing * 3.1 + drift, seed)) - 0.022 * noise(vec2(bearing * 11.0 - drift, seed));
    float along = bearing * (1.0 + 0.55 * height);
    float rays = 0.55 * noise(vec2(along * 26.0, seed + 4.0 * drift)) + 0.3 * noise(vec2(along * 70.0, seed - 6.0 * drift)) +
                 0.15 * noise(vec2(along * 170.0, seed + 9.0 * drift));
    float rise = max(above, 0.0) / (0.04 + 0.075 * rays);
    float strength = smoothstep(0.15, 0.9, noise(vec2(bearing * 2.2 - drift, seed + 7.0)));
    return strength * smoothstep(-0.025, 0.02, above) * (0.45 + rays) *
           (vec3(0.008, 0.2, 0.095) * exp(-rise * 1.25) + vec3(0.022, 0.006, 0.05) * rise * exp(-rise * 0.9));
}

// Noise with sharp crests, and its slope along x.
vec2 crags(vec2 at)
{
    vec2 sum = vec2(0.0);
    float weight = 0.5, steepness = 1.0;
    for (int octave = 0; octave < 5; octave++) {
        vec3 value = sloped_noise(at);
        sum += vec2(weight * (1.0 - abs(2.0 * value.x - 1.0)), -steepness * sign(value.x - 0.5) * value.y);
        at = at * 2.13 + vec2(5.3, 1.7) + 0.35 * value.x;
        weight *= 0.46;
        steepness *= 0.8;
    }
    return sum;
}

vec3 mountains(vec3 behind, vec3 way, float bearing, float blur, float tallest, float haze, float seed)
{
    if (way.y > tallest) return behind;
    // They sink toward the south, where the bearing wraps round.
    float skyline = tallest * (0.25 + 0.75 * crags(vec2(bearing * 3.3, seed)).x) * (1.0 - smoothstep(2.2, 3.1, abs(bearing)));
    float depth = skyline - way.y;
    if (depth < -blur) return behind;
    vec2 face = crags(vec2(bearing * 3.3, seed + depth * 4.5));
    vec2 gullies = crags(vec2(bearing * 17.0 + face.x * 2.0, seed + way.y * 21.0));
    float moonlit = smoothstep(-0.5, 1.3, 0.8 * face.y + 0.45 * gullies.y);
    vec3 snow = mix(vec3(0.011, 0.021, 0.06), vec3(0.075, 0.12, 0.23), moonlit);
    vec3 color = mix(snow, air(vec3(way.x, 0.045, way.z)), mix(1.0, haze, smoothstep(0.02, 0.8 * tallest, way.y)));
    return mix(behind, color, smoothstep(-blur, blur, depth));
}

void main()
{
    vec3 way = normalize(ray);
    float bearing = atan(way.x, -way.z), blur = 0.7 * length(dFdy(way));
    vec3 light = air(way) + stars(way, blur) + moon(way, blur);
    float northern = (1.0 - smoothstep(1.2, 2.4, abs(bearing))) * (1.0 - smoothstep(0.6, 0.95, way.y));
    light += northern * (curtain(bearing, way.y, 0.2 + 0.17 * bearing, 3.5) + 0.6 * curtain(bearing, way.y, 0.19 - 0.06 * bearing, 21.5));
    light = mountains(light, way, bearing, blur, 0.225, 0.2, 12.4);
    pixel = develop(light);
}

#endif
