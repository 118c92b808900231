// The panorama, with the stars and the moon, on one triangle behind everything.

#ifdef VERTEX

out vec3 ray;

void main()
{
    vec2 corner = screen_corner();
    ray = vec3(corner / vec2(projection[0][0], projection[1][1]), -1.0) * mat3(view);
    gl_Position = vec4(corner, 1.0, 1.0);
}

#else

uniform sampler2D panorama;
in vec3 ray;
out vec4 pixel;

// `blur` is the angle across a pixel. Stars widen and dim with it, so that they do not flicker.
vec3 stars(vec3 way, float blur)
{
    vec2 at = way.xz / (1.0 + way.y) * 75.0;
    ivec2 cell = ivec2(floor(at));
    vec2 offset = fract(at) - 0.25 - 0.5 * vec2(hash(cell + 911), hash(cell - 577));
    float radius = clamp(blur * 50.0, 0.045, 0.14), chance = hash(cell);
    float power = 0.006 / (1.006 - chance) * 0.07 / radius * (0.85 + 0.15 * sin(time * 3.0 + chance * 9000.0));
    float core = max(1.0 - dot(offset, offset) / (3.0 * radius * radius), 0.0);
    return vec3(0.85, 0.9, 1.0) * power * core * core * smoothstep(0.05, 0.4, way.y);
}

void main()
{
    const float MOON_RADIUS = 0.023;
    // The disc is measured on the screen, where it stays round even at the edge of a wide view.
    vec3 way = normalize(ray), seen = mat3(view) * way, moon_seen = mat3(view) * to_moon;
    vec2 off_moon = seen.xy / seen.z - moon_seen.xy / min(moon_seen.z, -0.001);
    float blur = 0.7 * length(dFdy(way));
    vec4 painted = textureLod(panorama, spot_of(atan(way.x, -way.z), way.y), 0.0);
    float seas = smoothstep(0.3, 0.9, noise(clamp(off_moon, -1.0, 1.0) * 105.0 + 3.0));
    float disc = 1.0 - smoothstep(-blur, blur, length(off_moon) - MOON_RADIUS);
    vec3 moon = mix(vec3(1.0, 0.99, 0.94), vec3(0.84, 0.86, 0.88), seas);
    pixel = vec4(mix(painted.rgb + painted.a * stars(way, blur), moon, disc), 1.0);
}

#endif
