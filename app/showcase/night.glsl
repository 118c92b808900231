// What the sky and the solid things share. Light is linear until `develop`.

const int LIGHTS = 6;

uniform mat4 view, projection;
uniform vec3 lights[2 * LIGHTS]; // a position, then a colour
uniform vec3 to_moon;
uniform float time;

float hash(ivec2 cell)
{
    uint bits = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return float((bits ^ (bits >> 13)) * 0x297a2d39u >> 8) / 16777216.0;
}

// Smooth noise from 0 to 1 in x, with its slope in y and z.
vec3 sloped_noise(vec2 at)
{
    ivec2 cell = ivec2(floor(at));
    vec2 part = fract(at), eased = part * part * (3.0 - 2.0 * part);
    float a = hash(cell), b = hash(cell + ivec2(1, 0)), c = hash(cell + ivec2(0, 1)), d = hash(cell + 1);
    vec2 rise = vec2(b - a, c - a) + (a - b - c + d) * eased.yx;
    return vec3(a + (c - a) * eased.y + rise.x * eased.x, 6.0 * part * (1.0 - part) * rise);
}

float noise(vec2 at)
{
    return sloped_noise(at).x;
}

// The glow of the air, which is also the colour that distant things fade to.
vec3 air(vec3 way)
{
    float height = max(way.y, 0.0), moon = max(dot(way, to_moon), 0.0);
    return vec3(0.0012, 0.002, 0.009) + vec3(0.007, 0.018, 0.065) * exp(-4.5 * height) +
           vec3(0.03, 0.045, 0.075) * exp(-11.0 * height) + vec3(0.008, 0.017, 0.04) * pow(moon, 22.0);
}

#ifndef VERTEX
// Rolls off the highlights, and dithers so that the dark gradients show no bands.
vec4 develop(vec3 light)
{
    return vec4(pow(1.0 - exp(-light), vec3(1.0 / 2.2)) + (hash(ivec2(gl_FragCoord.xy)) - 0.5) / 255.0, 1.0);
}
#endif
