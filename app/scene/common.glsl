// What the backdrop's and the figure's shaders share. Y is up, and the floor's centre is the origin.
uniform vec3 eye, forward, right, up;
uniform mat4 projection;

// The figure's tapered capsules: each end, and its radius in w. The side stretches the part by its length, and
// its w is the material.
uniform int part_count;
uniform vec4 part_from[26], part_to[26], part_side[26];

#ifndef VERTEX
uniform vec3 background, to_sun;
uniform float daylight;
uniform int light_count;
uniform vec3 light_positions[16], light_colors[16];
uniform float light_radii[16];

// From 0 to 1 in each channel.
vec3 effect_light(vec3 point, vec3 normal)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 to_light = (light_positions[i] - point) / light_radii[i];
        float squared = dot(to_light, to_light), reach = max(1.0 - squared, 0.0);
        float facing = max(dot(normal, to_light), 0.0) * inversesqrt(squared + 1e-6);
        sum += light_colors[i] * reach * reach * mix(0.15, 1.0, facing);
    }
    return 1.0 - exp(-0.6 * sum);
}

// How far along `span` is nearest to `point`, from 0 to 1.
float nearest_along(vec3 point, vec3 span)
{
    return clamp(dot(point, span) / max(dot(span, span), 1e-9), 0.0, 1.0);
}

// The share of the sky's light (x) and of the sun's (y) that gets past the figure, other than part `own`.
vec2 unshaded_by_figure(vec3 point, vec3 normal, int own)
{
    vec2 lit = vec2(1.0);
    for (int i = 0; i < part_count; i++) {
        if (i == own) continue;
        vec3 from = point - part_from[i].xyz, span = part_to[i].xyz - part_from[i].xyz;
        float along = nearest_along(from, span), radius = mix(part_from[i].w, part_to[i].w, along);
        vec3 away = span * along - from;
        float squared = max(dot(away, away), radius * radius);
        lit.x *= 1.0 - 0.7 * radius * radius / squared * max(dot(normal, away) * inversesqrt(squared), 0.0);

        // As the sun sees them, with a penumbra that widens with distance.
        along = nearest_along(from - to_sun * dot(from, to_sun), span - to_sun * dot(span, to_sun));
        away = span * along - from;
        radius = mix(part_from[i].w, part_to[i].w, along) * sqrt(length(part_side[i].xyz));
        float sunward = dot(away, to_sun), penumbra = 0.012 + 0.03 * sunward;
        if (sunward > 0.0)
            lit.y = min(lit.y, smoothstep(-penumbra, penumbra, length(away - to_sun * sunward) - radius));
    }
    return lit;
}
#endif
