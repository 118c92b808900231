// The slow parts of the sky, painted once: the air, the aurora and the mountains. Alpha is 0 on the mountains.

#ifdef VERTEX

out vec2 spot;

void main()
{
    spot = screen_corner() * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(), 0.0, 1.0);
}

#else

in vec2 spot;
out vec4 pixel;

// A curtain with a sharp, wandering hem, and rays that fade upward from green to violet.
vec3 curtain(float bearing, float height, float hem, float seed)
{
    float above =
        height - hem - 0.1 * noise(vec2(bearing * 4.3, seed)) - 0.022 * noise(vec2(bearing * 13.0, seed));
    float along = bearing * (1.0 - 0.5 * height);
    float rays = 0.55 * noise(vec2(along * 34.0, seed)) + 0.3 * noise(vec2(along * 90.0, seed)) +
                 0.15 * noise(vec2(along * 230.0, seed));
    float rise = max(above, 0.0) / (0.022 + 0.06 * rays);
    return smoothstep(-0.03, 0.02, above) * (0.4 + rays) *
           (vec3(0.008, 0.26, 0.14) * exp(-rise * 1.3) + vec3(0.022, 0.003, 0.05) * rise * exp(-rise));
}

// It leaves the north dark, for the fireworks.
vec3 aurora(float bearing, float height)
{
    float west = smoothstep(-2.4, -1.2, bearing) * (1.0 - smoothstep(-0.55, 0.05, bearing));
    float east = smoothstep(0.1, 0.65, bearing) * (1.0 - smoothstep(1.2, 2.6, bearing));
    return (1.0 - smoothstep(0.6, 0.9, height)) *
           (west * curtain(bearing, height, 0.12 - 0.1 * bearing, 21.5) +
            0.8 * east * curtain(bearing, height, 0.36 - 0.2 * bearing, 3.5));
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

// Their light, and how much of the pixel they cover.
vec4 mountains(vec3 way, float bearing, float blur)
{
    const float TALLEST = 0.235, SEED = 12.4;
    // They sink toward the south, where the panorama has its seam.
    float skyline = TALLEST * (0.25 + 0.75 * crags(vec2(bearing * 3.3, SEED)).x) *
        (1.0 - smoothstep(2.2, 3.1, abs(bearing)));
    float depth = skyline - way.y;
    float wander = 0.9 * depth * (noise(vec2(bearing * 9.0, way.y * 40.0)) - 0.3);
    vec2 face = crags(vec2(bearing * 3.3 + wander, SEED + depth * 4.5));
    vec2 gullies = crags(vec2(bearing * 19.0 + face.x * 1.2, SEED + way.y * 23.0));
    float moonlit = smoothstep(-0.6, 1.1, 0.85 * face.y + 0.4 * gullies.y);
    float bare = 1.0 - smoothstep(0.39, 0.56, gullies.x + 0.1 * moonlit - 1.3 * depth);
    vec3 light = mix(vec3(0.022, 0.042, 0.115), vec3(0.15, 0.23, 0.42), moonlit) * (1.0 - 0.5 * bare);
    light = mix(air(0.085), light, 0.8 * smoothstep(0.04, 0.7 * TALLEST, way.y));
    return vec4(light, smoothstep(-blur, blur, depth));
}

void main()
{
    float bearing = bearing_at(spot.x), height = height_at(spot.y);
    vec3 way = vec3(sin(bearing), 0.0, -cos(bearing)) * sqrt(1.0 - height * height) + vec3(0.0, height, 0.0);
    float from_moon = distance(way, normalize(to_moon));
    vec3 halo = vec3(0.5, 0.68, 1.0) * (0.6 * exp(-from_moon * 55.0) + 0.07 * exp(-from_moon * 13.0));
    vec4 peaks = mountains(way, bearing, abs(dFdy(height)));
    pixel = vec4(tone_map(mix(air(height) + halo + aurora(bearing, height), peaks.rgb, peaks.a)), 1.0 - peaks.a);
}

#endif
