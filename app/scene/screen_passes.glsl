// The passes of screen_pass.h, each one triangle that covers the target. The bloom's two filters are from Marius
// Bjorge, "Bandwidth-Efficient Rendering" (SIGGRAPH 2015).
#ifdef VERTEX
out vec2 uv;

void main()
{
    uv = screen_corner() * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(), 0.0, 1.0);
}
#else
uniform highp sampler2D first, second;
uniform float amount;
in vec2 uv;
out vec4 color;

float peak_of(vec3 light)
{
    return max(light.r, max(light.g, light.b));
}

// A sum of half floats may have reached infinity.
vec3 finite(vec3 light)
{
    return clamp(light, 0.0, 1000.0);
}

// The light at an offset in texels.
vec3 tap(float x, float y)
{
    return texture(first, uv + vec2(x, y) / vec2(textureSize(first, 0))).rgb;
}

// The part of a texel's light that is above 1. Filtering first would lose that of a thin spark.
vec3 excess(ivec2 texel)
{
    vec3 light = finite(texelFetch(first, min(texel, textureSize(first, 0) - 1), 0).rgb);
    return light * (1.0 - 1.0 / max(peak_of(light), 1.0));
}

vec3 from_srgb(vec3 c)
{
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 to_srgb(vec3 c)
{
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// Leaves light below the knee alone. Brighter light approaches 1, and pales toward white as film does.
vec3 tone_map(vec3 light)
{
    const float KNEE = 0.8, HEADROOM = 1.0 - KNEE;
    float peak = peak_of(light);
    if (peak <= KNEE) return light;
    float mapped = 1.0 - HEADROOM * HEADROOM / (peak - KNEE + HEADROOM);
    return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.15 * (peak - mapped)));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    color = vec4(1.0);
#if defined(COPY)
    color = texelFetch(first, pixel, 0);
    gl_FragDepth = texelFetch(second, pixel, 0).r;
#ifdef DECODE
    color.rgb = from_srgb(color.rgb);
#endif
#elif defined(BRIGHT)
    pixel *= 2;
    color.rgb = (excess(pixel) + excess(pixel + ivec2(1, 0)) + excess(pixel + ivec2(0, 1)) + excess(pixel + 1)) / 4.0;
#elif defined(DOWNSAMPLE)
    color.rgb = (4.0 * tap(0.0, 0.0) + tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) / 8.0;
#elif defined(UPSAMPLE)
    color.rgb = (tap(-1.0, 0.0) + tap(1.0, 0.0) + tap(0.0, -1.0) + tap(0.0, 1.0) +
                 2.0 * (tap(-0.5, -0.5) + tap(0.5, -0.5) + tap(-0.5, 0.5) + tap(0.5, 0.5))) / 12.0;
#elif defined(TONE_MAP)
    color.rgb = to_srgb(tone_map(finite(texelFetch(first, pixel, 0).rgb) + amount * texture(second, uv).rgb));
#elif defined(HEAT_MAP)
    color.rgb = min(texelFetch(first, pixel, 0).r * vec3(64.0, 16.0, 4.0) / 255.0, 1.0);
#endif
}
#endif
