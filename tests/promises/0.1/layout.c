/* Every public struct and constant, as a 64-bit program that was compiled against release 0.1 has them. */
#include <mote/d3d9.h>
#include <mote/gl.h>
#include <mote/io.h>
#include <mote/mote.h>

#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)
#define MAY_GROW(type, bytes) _Static_assert(sizeof(type) >= (bytes), #type)
#define FIELD(type, name, offset, bytes) \
    _Static_assert(offsetof(type, name) == (offset) && sizeof((type *)0)->name == (bytes), #type "." #name)
#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define LIMIT(name, least) _Static_assert((name) >= (least), #name)

/* NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers */

LIMIT(MOTE_MAX_TEXTURE_SIDE, 8192);
LIMIT(MOTE_MAX_EMITTERS, 4096);
LIMIT(MOTE_MAX_BILLBOARDS, 1048576);
LIMIT(MOTE_MAX_MEMBERS, 67108864);
LIMIT(MOTE_MAX_SPECIES, 256);
LIMIT(MOTE_MAX_MEMBER_SIZE, 65000);
LIMIT(MOTE_MAX_CHILDREN, 4096);
LIMIT(MOTE_MAX_CHILD_DEPTH, 16);
LIMIT(MOTE_MAX_BURSTS, 4096);
LIMIT(MOTE_MAX_CURVE_KEYS, 64);
VALUE(MOTE_MAX_PLANES, 16);
LIMIT(MOTE_MAX_IMPOSTOR_VIEWS, 32);
LIMIT(MOTE_MAX_TRAIL_SEGMENTS, 64);
LIMIT(MOTE_MAX_FORCES, 16);
LIMIT(MOTE_MAX_OCTAVES, 4);
LIMIT(MOTE_MAX_COLLIDERS, 1024);
LIMIT(MOTE_MAX_HEIGHTS, 16777216);
LIMIT(MOTE_MAX_MESH_SIZE, 1048576);
LIMIT(MOTE_MAX_SUB_EMITTERS, 16);
LIMIT(MOTE_MAX_SUB_EMITTER_DEPTH, 8);
LIMIT(MOTE_MAX_PARAMETERS, 64);
LIMIT(MOTE_MAX_BINDINGS, 64);
LIMIT(MOTE_MAX_THREADS, 64);
LIMIT(MOTE_MAX_PREWARM, 600);
LIMIT(MOTE_MAX_PARTICLES, 16777216);
LIMIT(MOTE_MAX_SECONDS, 1000000);
LIMIT(MOTE_MAX_VALUE, 1000000000);

VALUE(MOTE_OK, 0);
VALUE(MOTE_ERROR_MEMORY, 1);
VALUE(MOTE_ERROR_INVALID, 2);
VALUE(MOTE_ERROR_STALE, 3);
VALUE(MOTE_ERROR_LIMIT, 4);
VALUE(MOTE_ERROR_FILE, 5);
VALUE(MOTE_ERROR_SYNTAX, 6);
VALUE(MOTE_ERROR_UNSUPPORTED, 7);
VALUE(MOTE_ERROR_GRAPHICS, 8);

SIZE(mote_error, 1024);
FIELD(mote_error, code, 0, 4);
FIELD(mote_error, message, 4, 1020);

SIZE(mote_allocator, 24);
FIELD(mote_allocator, allocate, 0, 8);
FIELD(mote_allocator, free, 8, 8);
FIELD(mote_allocator, context, 16, 8);

SIZE(mote_jobs, 24);
FIELD(mote_jobs, start, 0, 8);
FIELD(mote_jobs, finish, 8, 8);
FIELD(mote_jobs, context, 16, 8);

SIZE(mote_vec2, 8);
FIELD(mote_vec2, x, 0, 4);
FIELD(mote_vec2, y, 4, 4);

SIZE(mote_vec3, 12);
FIELD(mote_vec3, x, 0, 4);
FIELD(mote_vec3, y, 4, 4);
FIELD(mote_vec3, z, 8, 4);

SIZE(mote_dvec3, 24);
FIELD(mote_dvec3, x, 0, 8);
FIELD(mote_dvec3, y, 8, 8);
FIELD(mote_dvec3, z, 16, 8);

SIZE(mote_quat, 16);
FIELD(mote_quat, x, 0, 4);
FIELD(mote_quat, y, 4, 4);
FIELD(mote_quat, z, 8, 4);
FIELD(mote_quat, w, 12, 4);

SIZE(mote_color, 16);
FIELD(mote_color, r, 0, 4);
FIELD(mote_color, g, 4, 4);
FIELD(mote_color, b, 8, 4);
FIELD(mote_color, a, 12, 4);

SIZE(mote_range, 16);
FIELD(mote_range, min, 0, 8);
FIELD(mote_range, max, 8, 8);

SIZE(mote_color_range, 32);
FIELD(mote_color_range, min, 0, 16);
FIELD(mote_color_range, max, 16, 16);

SIZE(mote_key, 8);
FIELD(mote_key, t, 0, 4);
FIELD(mote_key, value, 4, 4);

SIZE(mote_curve, 16);
FIELD(mote_curve, keys, 0, 8);
FIELD(mote_curve, count, 8, 8);

SIZE(mote_color_key, 20);
FIELD(mote_color_key, t, 0, 4);
FIELD(mote_color_key, value, 4, 16);

SIZE(mote_color_curve, 16);
FIELD(mote_color_curve, keys, 0, 8);
FIELD(mote_color_curve, count, 8, 8);

SIZE(mote_transform, 48);
FIELD(mote_transform, position, 0, 24);
FIELD(mote_transform, rotation, 24, 16);
FIELD(mote_transform, scale, 40, 4);

VALUE(MOTE_Y_UP, 0);
VALUE(MOTE_Z_UP, 1);

VALUE(MOTE_SIMD_BEST, 0);
VALUE(MOTE_SIMD_SCALAR, 1);
VALUE(MOTE_SIMD_SSE2, 2);
VALUE(MOTE_SIMD_AVX2, 3);
VALUE(MOTE_SIMD_AVX512, 4);
VALUE(MOTE_SIMD_NEON, 5);
VALUE(MOTE_SIMD_WASM, 6);

VALUE(MOTE_BLEND_ALPHA, 0);
VALUE(MOTE_BLEND_ADDITIVE, 1);
VALUE(MOTE_BLEND_CUTOUT, 2);
VALUE(MOTE_BLEND_MULTIPLY, 3);

VALUE(MOTE_FACING_CAMERA, 0);
VALUE(MOTE_FACING_UPRIGHT, 1);
VALUE(MOTE_FACING_CROSS, 2);
VALUE(MOTE_FACING_CROSS_CAP, 3);
VALUE(MOTE_FACING_FIXED, 4);
VALUE(MOTE_FACING_VELOCITY, 5);
VALUE(MOTE_FACING_POINT, 6);
VALUE(MOTE_FACING_SURFACE, 7);
VALUE(MOTE_FACING_RIBBON, 8);
VALUE(MOTE_FACING_IMPOSTOR, 9);

SIZE(mote_cap, 16);
FIELD(mote_cap, enabled, 0, 1);
FIELD(mote_cap, height, 4, 4);
FIELD(mote_cap, texture, 8, 8);

SIZE(mote_impostor, 16);
FIELD(mote_impostor, normals, 0, 8);
FIELD(mote_impostor, views, 8, 4);

SIZE(mote_impostor_view, 36);
FIELD(mote_impostor_view, right, 0, 12);
FIELD(mote_impostor_view, up, 12, 12);
FIELD(mote_impostor_view, front, 24, 12);

LIMIT(MOTE_MAX_FLIPBOOK_SIDE, 256);

SIZE(mote_flipbook, 40);
FIELD(mote_flipbook, columns, 0, 4);
FIELD(mote_flipbook, rows, 4, 4);
FIELD(mote_flipbook, first, 8, 4);
FIELD(mote_flipbook, frames, 12, 4);
FIELD(mote_flipbook, fps, 16, 4);
FIELD(mote_flipbook, loop, 20, 1);
FIELD(mote_flipbook, random_start, 21, 1);
FIELD(mote_flipbook, still, 22, 1);
FIELD(mote_flipbook, blend, 23, 1);
FIELD(mote_flipbook, per_plane, 24, 1);

SIZE(mote_look, 264);
FIELD(mote_look, struct_size, 0, 4);
FIELD(mote_look, blend, 4, 4);
FIELD(mote_look, texture, 8, 8);
FIELD(mote_look, facing, 16, 4);
FIELD(mote_look, planes, 20, 4);
FIELD(mote_look, cap, 24, 16);
FIELD(mote_look, turn, 40, 1);
FIELD(mote_look, face_eye, 41, 1);
FIELD(mote_look, depth_test, 42, 1);
FIELD(mote_look, sort, 43, 1);
FIELD(mote_look, layer, 44, 4);
FIELD(mote_look, point_scale, 48, 12);
FIELD(mote_look, point_limits, 60, 8);
FIELD(mote_look, flipbook, 68, 40);
FIELD(mote_look, mirror, 108, 8);
FIELD(mote_look, stretch, 116, 4);
FIELD(mote_look, normal, 120, 12);
FIELD(mote_look, gap, 132, 4);
FIELD(mote_look, brightness, 136, 4);
FIELD(mote_look, lit, 140, 4);
FIELD(mote_look, soft, 144, 4);
FIELD(mote_look, near_fade, 148, 8);
FIELD(mote_look, depth_bias, 156, 4);
FIELD(mote_look, material, 160, 4);
FIELD(mote_look, fog, 164, 1);
FIELD(mote_look, hand_over, 168, 4);
FIELD(mote_look, impostor, 176, 16);

SIZE(mote_trail, 128);
FIELD(mote_trail, time, 0, 8);
FIELD(mote_trail, segments, 8, 4);
FIELD(mote_trail, head, 12, 1);
FIELD(mote_trail, texture, 16, 8);
FIELD(mote_trail, width, 24, 4);
FIELD(mote_trail, width_along, 32, 16);
FIELD(mote_trail, color_along, 48, 16);

SIZE(mote_placement, 80);
FIELD(mote_placement, position, 0, 12);
FIELD(mote_placement, width, 12, 4);
FIELD(mote_placement, height, 16, 4);
FIELD(mote_placement, color, 20, 16);
FIELD(mote_placement, pivot, 36, 8);
FIELD(mote_placement, yaw, 44, 4);
FIELD(mote_placement, direction, 48, 12);
FIELD(mote_placement, rotation, 60, 4);
FIELD(mote_placement, frame, 64, 4);
FIELD(mote_placement, flip_x, 68, 1);
FIELD(mote_placement, flip_y, 69, 1);

SIZE(mote_burst, 40);
FIELD(mote_burst, time, 0, 8);
FIELD(mote_burst, count, 8, 4);
FIELD(mote_burst, repeats, 12, 4);
FIELD(mote_burst, interval, 16, 8);

VALUE(MOTE_SHAPE_POINT, 0);
VALUE(MOTE_SHAPE_BOX, 1);
VALUE(MOTE_SHAPE_SPHERE, 2);
VALUE(MOTE_SHAPE_HEMISPHERE, 3);
VALUE(MOTE_SHAPE_DISC, 4);
VALUE(MOTE_SHAPE_RING, 5);
VALUE(MOTE_SHAPE_CONE, 6);
VALUE(MOTE_SHAPE_LINE, 7);
VALUE(MOTE_SHAPE_MESH, 8);

SIZE(mote_triangle, 12);
FIELD(mote_triangle, a, 0, 4);
FIELD(mote_triangle, b, 4, 4);
FIELD(mote_triangle, c, 8, 4);

SIZE(mote_shape, 216);
FIELD(mote_shape, type, 0, 4);
FIELD(mote_shape, min, 4, 12);
FIELD(mote_shape, max, 16, 12);
FIELD(mote_shape, radius, 28, 4);
FIELD(mote_shape, inner_radius, 32, 4);
FIELD(mote_shape, length, 36, 4);
FIELD(mote_shape, axis, 40, 12);
FIELD(mote_shape, from, 52, 12);
FIELD(mote_shape, to, 64, 12);
FIELD(mote_shape, surface, 76, 1);
FIELD(mote_shape, vertices, 80, 8);
FIELD(mote_shape, vertex_count, 88, 8);
FIELD(mote_shape, triangles, 96, 8);
FIELD(mote_shape, triangle_count, 104, 8);
FIELD(mote_shape, thickness, 112, 4);
FIELD(mote_shape, arc, 116, 8);
FIELD(mote_shape, scale, 124, 12);
FIELD(mote_shape, rotation, 136, 16);

SIZE(mote_velocity, 112);
FIELD(mote_velocity, min, 0, 12);
FIELD(mote_velocity, max, 12, 12);
FIELD(mote_velocity, direction, 24, 12);
FIELD(mote_velocity, spread, 36, 4);
FIELD(mote_velocity, speed, 40, 16);
FIELD(mote_velocity, radial, 56, 16);
FIELD(mote_velocity, inherit, 72, 4);
FIELD(mote_velocity, normal, 76, 12);

VALUE(MOTE_OUTSIDE_IGNORE, 0);
VALUE(MOTE_OUTSIDE_RESPAWN, 1);
VALUE(MOTE_OUTSIDE_KILL, 2);
VALUE(MOTE_OUTSIDE_WRAP, 3);

SIZE(mote_bounds, 48);
FIELD(mote_bounds, outside, 0, 4);
FIELD(mote_bounds, min, 4, 12);
FIELD(mote_bounds, max, 16, 12);
FIELD(mote_bounds, follow_camera, 28, 1);

VALUE(MOTE_FORCE_ATTRACTOR, 0);
VALUE(MOTE_FORCE_RADIAL, 1);
VALUE(MOTE_FORCE_TANGENTIAL, 2);
VALUE(MOTE_FORCE_VORTEX, 3);
VALUE(MOTE_FORCE_TURBULENCE, 4);
VALUE(MOTE_FORCE_DRIFT, 5);
VALUE(MOTE_FORCE_VEER, 6);

SIZE(mote_force, 112);
FIELD(mote_force, type, 0, 4);
FIELD(mote_force, strength, 4, 4);
FIELD(mote_force, position, 8, 12);
FIELD(mote_force, axis, 20, 12);
FIELD(mote_force, radius, 32, 4);
FIELD(mote_force, pull, 36, 4);
FIELD(mote_force, size, 40, 4);
FIELD(mote_force, change, 44, 4);
FIELD(mote_force, octaves, 48, 4);
FIELD(mote_force, variance, 52, 4);
FIELD(mote_force, over_life, 56, 16);

VALUE(MOTE_COLLIDER_PLANE, 0);
VALUE(MOTE_COLLIDER_SPHERE, 1);
VALUE(MOTE_COLLIDER_BOX, 2);
VALUE(MOTE_COLLIDER_HEIGHT_FIELD, 3);

SIZE(mote_collider, 120);
FIELD(mote_collider, type, 0, 4);
FIELD(mote_collider, id, 4, 4);
FIELD(mote_collider, position, 8, 12);
FIELD(mote_collider, normal, 20, 12);
FIELD(mote_collider, radius, 32, 4);
FIELD(mote_collider, size, 36, 12);
FIELD(mote_collider, rotation, 48, 16);
FIELD(mote_collider, columns, 64, 4);
FIELD(mote_collider, heights, 72, 8);
FIELD(mote_collider, height_count, 80, 8);

VALUE(MOTE_RESPONSE_NONE, 0);
VALUE(MOTE_RESPONSE_BOUNCE, 1);
VALUE(MOTE_RESPONSE_STICK, 2);
VALUE(MOTE_RESPONSE_DIE, 3);

SIZE(mote_collision, 72);
FIELD(mote_collision, response, 0, 4);
FIELD(mote_collision, bounce, 4, 4);
FIELD(mote_collision, friction, 8, 4);
FIELD(mote_collision, radius, 12, 4);
FIELD(mote_collision, world, 16, 1);
FIELD(mote_collision, colliders, 24, 8);
FIELD(mote_collision, collider_count, 32, 8);

VALUE(MOTE_TRIGGER_BIRTH, 0);
VALUE(MOTE_TRIGGER_ALONG, 1);
VALUE(MOTE_TRIGGER_COLLISION, 2);
VALUE(MOTE_TRIGGER_DEATH, 3);

SIZE(mote_sub_emitter, 64);
FIELD(mote_sub_emitter, on, 0, 4);
FIELD(mote_sub_emitter, emitter, 8, 8);
FIELD(mote_sub_emitter, count, 16, 4);
FIELD(mote_sub_emitter, chance, 20, 4);
FIELD(mote_sub_emitter, rate, 24, 4);
FIELD(mote_sub_emitter, inherit_color, 28, 1);

VALUE(MOTE_PROPERTY_RATE, 0);
VALUE(MOTE_PROPERTY_SIZE, 1);
VALUE(MOTE_PROPERTY_SPEED, 2);
VALUE(MOTE_PROPERTY_LIFETIME, 3);
VALUE(MOTE_PROPERTY_FORCES, 4);
VALUE(MOTE_PROPERTY_RED, 5);
VALUE(MOTE_PROPERTY_GREEN, 6);
VALUE(MOTE_PROPERTY_BLUE, 7);
VALUE(MOTE_PROPERTY_ALPHA, 8);

SIZE(mote_binding, 48);
FIELD(mote_binding, parameter, 0, 8);
FIELD(mote_binding, scales, 8, 4);
FIELD(mote_binding, factor, 12, 8);

MAY_GROW(mote_particles, 256);
FIELD(mote_particles, count, 0, 8);
FIELD(mote_particles, step, 8, 4);
FIELD(mote_particles, origin, 16, 24);
FIELD(mote_particles, user, 40, 8);
FIELD(mote_particles, id, 48, 8);
FIELD(mote_particles, seed, 56, 8);
FIELD(mote_particles, x, 64, 8);
FIELD(mote_particles, y, 72, 8);
FIELD(mote_particles, z, 80, 8);
FIELD(mote_particles, vx, 88, 8);
FIELD(mote_particles, vy, 96, 8);
FIELD(mote_particles, vz, 104, 8);
FIELD(mote_particles, ax, 112, 8);
FIELD(mote_particles, ay, 120, 8);
FIELD(mote_particles, az, 128, 8);
FIELD(mote_particles, age, 136, 8);
FIELD(mote_particles, lifetime, 144, 8);
FIELD(mote_particles, width, 152, 8);
FIELD(mote_particles, height, 160, 8);
FIELD(mote_particles, r, 168, 8);
FIELD(mote_particles, g, 176, 8);
FIELD(mote_particles, b, 184, 8);
FIELD(mote_particles, a, 192, 8);
FIELD(mote_particles, fade_r, 200, 8);
FIELD(mote_particles, fade_g, 208, 8);
FIELD(mote_particles, fade_b, 216, 8);
FIELD(mote_particles, fade_a, 224, 8);
FIELD(mote_particles, alive, 232, 8);
FIELD(mote_particles, rotation, 240, 8);
FIELD(mote_particles, spin, 248, 8);

VALUE(MOTE_SPACE_WORLD, 0);
VALUE(MOTE_SPACE_LOCAL, 1);

MAY_GROW(mote_emitter_def, 1392);
FIELD(mote_emitter_def, struct_size, 0, 4);
FIELD(mote_emitter_def, max_particles, 4, 4);
FIELD(mote_emitter_def, name, 8, 8);
FIELD(mote_emitter_def, position, 16, 12);
FIELD(mote_emitter_def, space, 28, 4);
FIELD(mote_emitter_def, loop, 32, 1);
FIELD(mote_emitter_def, rate, 40, 8);
FIELD(mote_emitter_def, duration, 48, 8);
FIELD(mote_emitter_def, bursts, 56, 8);
FIELD(mote_emitter_def, burst_count, 64, 8);
FIELD(mote_emitter_def, rate_over_time, 72, 16);
FIELD(mote_emitter_def, rate_over_distance, 88, 8);
FIELD(mote_emitter_def, delay, 96, 8);
FIELD(mote_emitter_def, prewarm, 104, 8);
FIELD(mote_emitter_def, lifetime, 112, 16);
FIELD(mote_emitter_def, shape, 128, 216);
FIELD(mote_emitter_def, velocity, 344, 112);
FIELD(mote_emitter_def, acceleration, 456, 12);
FIELD(mote_emitter_def, drag, 468, 4);
FIELD(mote_emitter_def, wind, 472, 12);
FIELD(mote_emitter_def, world_wind, 484, 4);
FIELD(mote_emitter_def, speed_limit, 488, 4);
FIELD(mote_emitter_def, speed_over_life, 496, 16);
FIELD(mote_emitter_def, forces, 512, 8);
FIELD(mote_emitter_def, force_count, 520, 8);
FIELD(mote_emitter_def, collision, 528, 72);
FIELD(mote_emitter_def, bounds, 600, 48);
FIELD(mote_emitter_def, size, 648, 16);
FIELD(mote_emitter_def, width, 664, 16);
FIELD(mote_emitter_def, height, 680, 16);
FIELD(mote_emitter_def, growth, 696, 16);
FIELD(mote_emitter_def, size_over_life, 712, 16);
FIELD(mote_emitter_def, width_over_life, 728, 16);
FIELD(mote_emitter_def, height_over_life, 744, 16);
FIELD(mote_emitter_def, rotation, 760, 16);
FIELD(mote_emitter_def, spin, 776, 16);
FIELD(mote_emitter_def, color, 792, 32);
FIELD(mote_emitter_def, color_fade, 824, 16);
FIELD(mote_emitter_def, color_over_life, 840, 16);
FIELD(mote_emitter_def, has_end_size, 856, 1);
FIELD(mote_emitter_def, has_end_rotation, 857, 1);
FIELD(mote_emitter_def, has_end_color, 858, 1);
FIELD(mote_emitter_def, end_size, 864, 16);
FIELD(mote_emitter_def, end_rotation, 880, 16);
FIELD(mote_emitter_def, end_color, 896, 32);
FIELD(mote_emitter_def, pivot, 928, 8);
FIELD(mote_emitter_def, look, 936, 264);
FIELD(mote_emitter_def, trail, 1200, 128);
FIELD(mote_emitter_def, sub_emitters, 1328, 8);
FIELD(mote_emitter_def, sub_emitter_count, 1336, 8);
FIELD(mote_emitter_def, bindings, 1344, 8);
FIELD(mote_emitter_def, binding_count, 1352, 8);
FIELD(mote_emitter_def, report_collisions, 1360, 1);
FIELD(mote_emitter_def, report_deaths, 1361, 1);
FIELD(mote_emitter_def, spawn, 1368, 8);
FIELD(mote_emitter_def, update, 1376, 8);
FIELD(mote_emitter_def, rule_context, 1384, 8);

LIMIT(MOTE_MAX_TEXT, 4096);
LIMIT(MOTE_MAX_LABELS, 65536);

VALUE(MOTE_LABEL_PIXELS, 0);
VALUE(MOTE_LABEL_METRES, 1);

VALUE(MOTE_ALIGN_LEFT, 0);
VALUE(MOTE_ALIGN_CENTER, 1);
VALUE(MOTE_ALIGN_RIGHT, 2);

SIZE(mote_icon, 64);
FIELD(mote_icon, texture, 0, 8);
FIELD(mote_icon, width, 8, 4);
FIELD(mote_icon, height, 12, 4);
FIELD(mote_icon, color, 16, 16);
FIELD(mote_icon, uv, 32, 16);

SIZE(mote_bar, 80);
FIELD(mote_bar, enabled, 0, 1);
FIELD(mote_bar, value, 4, 4);
FIELD(mote_bar, width, 8, 4);
FIELD(mote_bar, height, 12, 4);
FIELD(mote_bar, color, 16, 16);
FIELD(mote_bar, background, 32, 16);

MAY_GROW(mote_label_def, 392);
FIELD(mote_label_def, struct_size, 0, 4);
FIELD(mote_label_def, position, 4, 12);
FIELD(mote_label_def, pivot, 16, 8);
FIELD(mote_label_def, offset, 24, 8);
FIELD(mote_label_def, size, 32, 4);
FIELD(mote_label_def, unit, 36, 4);
FIELD(mote_label_def, pixel_limits, 40, 8);
FIELD(mote_label_def, text, 48, 8);
FIELD(mote_label_def, font, 56, 8);
FIELD(mote_label_def, fallback, 64, 8);
FIELD(mote_label_def, color, 72, 16);
FIELD(mote_label_def, outline_color, 88, 16);
FIELD(mote_label_def, outline, 104, 4);
FIELD(mote_label_def, wrap, 108, 4);
FIELD(mote_label_def, align, 112, 4);
FIELD(mote_label_def, background, 116, 16);
FIELD(mote_label_def, icon, 136, 64);
FIELD(mote_label_def, bar, 200, 80);
FIELD(mote_label_def, depth_test, 280, 1);
FIELD(mote_label_def, fog, 281, 1);
FIELD(mote_label_def, layer, 284, 4);
FIELD(mote_label_def, depth_bias, 288, 4);
FIELD(mote_label_def, range, 292, 4);
FIELD(mote_label_def, spread, 296, 1);
FIELD(mote_label_def, priority, 300, 4);
FIELD(mote_label_def, glide, 304, 4);
FIELD(mote_label_def, tether, 308, 16);
FIELD(mote_label_def, delay, 328, 8);
FIELD(mote_label_def, lifetime, 336, 8);
FIELD(mote_label_def, velocity, 344, 8);
FIELD(mote_label_def, acceleration, 352, 8);
FIELD(mote_label_def, size_over_life, 360, 16);
FIELD(mote_label_def, color_over_life, 376, 16);

SIZE(mote_label, 8);
FIELD(mote_label, index, 0, 4);
FIELD(mote_label, generation, 4, 4);

SIZE(mote_rect, 16);
FIELD(mote_rect, left, 0, 4);
FIELD(mote_rect, top, 4, 4);
FIELD(mote_rect, right, 8, 4);
FIELD(mote_rect, bottom, 12, 4);

VALUE(MOTE_GLYPH_EM, 96);
LIMIT(MOTE_MAX_GLYPH_SIDE, 384);

SIZE(mote_glyph, 32);
FIELD(mote_glyph, advance, 0, 4);
FIELD(mote_glyph, left, 4, 4);
FIELD(mote_glyph, top, 8, 4);
FIELD(mote_glyph, width, 12, 4);
FIELD(mote_glyph, height, 16, 4);

MAY_GROW(mote_font_def, 72);
FIELD(mote_font_def, struct_size, 0, 4);
FIELD(mote_font_def, measure, 8, 8);
FIELD(mote_font_def, draw, 16, 8);
FIELD(mote_font_def, kern, 24, 8);
FIELD(mote_font_def, close, 32, 8);
FIELD(mote_font_def, context, 40, 8);
FIELD(mote_font_def, allocator, 48, 24);

SIZE(mote_scatter, 120);
FIELD(mote_scatter, enabled, 0, 1);
FIELD(mote_scatter, count, 4, 4);
FIELD(mote_scatter, seed, 8, 4);
FIELD(mote_scatter, min, 12, 12);
FIELD(mote_scatter, max, 24, 12);
FIELD(mote_scatter, spacing, 36, 4);
FIELD(mote_scatter, density, 40, 8);
FIELD(mote_scatter, columns, 48, 4);
FIELD(mote_scatter, heights, 56, 8);
FIELD(mote_scatter, height_count, 64, 8);
FIELD(mote_scatter, height_at, 72, 8);
FIELD(mote_scatter, context, 80, 8);

SIZE(mote_variety, 96);
FIELD(mote_variety, scale, 0, 16);
FIELD(mote_variety, width, 16, 16);
FIELD(mote_variety, height, 32, 16);
FIELD(mote_variety, yaw, 48, 16);
FIELD(mote_variety, tint, 64, 16);

SIZE(mote_foliage, 96);
FIELD(mote_foliage, range, 0, 4);
FIELD(mote_foliage, thin_from, 4, 4);
FIELD(mote_foliage, fade, 8, 4);
FIELD(mote_foliage, edge_fade, 12, 1);
FIELD(mote_foliage, sway, 16, 4);
FIELD(mote_foliage, frequency, 20, 4);
FIELD(mote_foliage, breeze, 24, 12);

MAY_GROW(mote_billboard_def, 664);
FIELD(mote_billboard_def, struct_size, 0, 4);
FIELD(mote_billboard_def, placement, 4, 80);
FIELD(mote_billboard_def, look, 88, 264);
FIELD(mote_billboard_def, scatter, 352, 120);
FIELD(mote_billboard_def, vary, 472, 96);
FIELD(mote_billboard_def, foliage, 568, 96);

SIZE(mote_child, 64);
FIELD(mote_child, effect, 0, 8);
FIELD(mote_child, position, 8, 12);

SIZE(mote_parameter, 48);
FIELD(mote_parameter, name, 0, 8);
FIELD(mote_parameter, value, 8, 4);

SIZE(mote_detail, 32);
FIELD(mote_detail, radius, 0, 4);
FIELD(mote_detail, thin_from, 4, 4);
FIELD(mote_detail, thin_to, 8, 4);

MAY_GROW(mote_effect_def, 152);
FIELD(mote_effect_def, struct_size, 0, 4);
FIELD(mote_effect_def, up, 4, 4);
FIELD(mote_effect_def, emitters, 8, 8);
FIELD(mote_effect_def, emitter_count, 16, 8);
FIELD(mote_effect_def, billboards, 24, 8);
FIELD(mote_effect_def, billboard_count, 32, 8);
FIELD(mote_effect_def, children, 40, 8);
FIELD(mote_effect_def, child_count, 48, 8);
FIELD(mote_effect_def, allocator, 56, 24);
FIELD(mote_effect_def, parameters, 80, 8);
FIELD(mote_effect_def, parameter_count, 88, 8);
FIELD(mote_effect_def, detail, 96, 32);
FIELD(mote_effect_def, priority, 128, 4);
FIELD(mote_effect_def, essential, 132, 1);
FIELD(mote_effect_def, labels, 136, 8);
FIELD(mote_effect_def, label_count, 144, 8);

SIZE(mote_swarm_verdict, 32);
FIELD(mote_swarm_verdict, obstacle, 0, 8);
FIELD(mote_swarm_verdict, particles, 8, 8);

SIZE(mote_instance, 8);
FIELD(mote_instance, index, 0, 4);
FIELD(mote_instance, generation, 4, 4);

SIZE(mote_billboard_set, 8);
FIELD(mote_billboard_set, index, 0, 4);
FIELD(mote_billboard_set, generation, 4, 4);

SIZE(mote_billboard, 16);
FIELD(mote_billboard, set, 0, 8);
FIELD(mote_billboard, index, 8, 4);
FIELD(mote_billboard, generation, 12, 4);

MAY_GROW(mote_world_def, 104);
FIELD(mote_world_def, struct_size, 0, 4);
FIELD(mote_world_def, seed, 4, 4);
FIELD(mote_world_def, up, 8, 4);
FIELD(mote_world_def, simd, 12, 4);
FIELD(mote_world_def, max_particles, 16, 8);
FIELD(mote_world_def, step, 24, 8);
FIELD(mote_world_def, max_steps, 32, 4);
FIELD(mote_world_def, max_events, 36, 4);
FIELD(mote_world_def, swarm_from, 40, 8);
FIELD(mote_world_def, allocator, 48, 24);
FIELD(mote_world_def, threads, 72, 4);
FIELD(mote_world_def, jobs, 80, 24);

SIZE(mote_world_stats, 136);
FIELD(mote_world_stats, time, 0, 8);
FIELD(mote_world_stats, dropped, 8, 8);
FIELD(mote_world_stats, evicted, 16, 8);
FIELD(mote_world_stats, events_lost, 24, 8);
FIELD(mote_world_stats, particles, 32, 8);
FIELD(mote_world_stats, instances, 40, 8);
FIELD(mote_world_stats, swarming, 48, 8);
FIELD(mote_world_stats, dozing, 56, 8);
FIELD(mote_world_stats, billboards, 64, 8);
FIELD(mote_world_stats, bytes, 72, 8);
FIELD(mote_world_stats, simd, 80, 4);

SIZE(mote_ray_hit, 20);
FIELD(mote_ray_hit, fraction, 0, 4);
FIELD(mote_ray_hit, normal, 4, 12);
FIELD(mote_ray_hit, collider, 16, 4);

MAY_GROW(mote_ray_batch, 64);
FIELD(mote_ray_batch, count, 0, 8);
FIELD(mote_ray_batch, origin, 8, 24);
FIELD(mote_ray_batch, user, 32, 8);
FIELD(mote_ray_batch, from, 40, 8);
FIELD(mote_ray_batch, to, 48, 8);
FIELD(mote_ray_batch, hits, 56, 8);

VALUE(MOTE_EVENT_COLLISION, 0);
VALUE(MOTE_EVENT_DEATH, 1);

SIZE(mote_event, 128);
FIELD(mote_event, type, 0, 4);
FIELD(mote_event, emitter, 4, 4);
FIELD(mote_event, particle, 8, 4);
FIELD(mote_event, collider, 12, 4);
FIELD(mote_event, instance, 16, 8);
FIELD(mote_event, user, 24, 8);
FIELD(mote_event, position, 32, 24);
FIELD(mote_event, velocity, 56, 12);
FIELD(mote_event, normal, 68, 12);

SIZE(mote_events, 16);
FIELD(mote_events, at, 0, 8);
FIELD(mote_events, count, 8, 8);

MAY_GROW(mote_play_def, 80);
FIELD(mote_play_def, struct_size, 0, 4);
FIELD(mote_play_def, keep, 4, 1);
FIELD(mote_play_def, seeded, 5, 1);
FIELD(mote_play_def, seed, 8, 4);
FIELD(mote_play_def, transform, 16, 48);
FIELD(mote_play_def, user, 64, 8);
FIELD(mote_play_def, priority, 72, 4);
FIELD(mote_play_def, essential, 76, 1);

SIZE(mote_particle, 128);
FIELD(mote_particle, position, 0, 24);
FIELD(mote_particle, velocity, 24, 12);
FIELD(mote_particle, acceleration, 36, 12);
FIELD(mote_particle, id, 48, 4);
FIELD(mote_particle, age, 52, 4);
FIELD(mote_particle, lifetime, 56, 4);
FIELD(mote_particle, width, 60, 4);
FIELD(mote_particle, height, 64, 4);
FIELD(mote_particle, color, 68, 16);
FIELD(mote_particle, color_fade, 84, 16);
FIELD(mote_particle, rotation, 100, 4);

MAY_GROW(mote_billboard_set_def, 296);
FIELD(mote_billboard_set_def, struct_size, 0, 4);
FIELD(mote_billboard_set_def, origin, 8, 24);
FIELD(mote_billboard_set_def, look, 32, 264);

VALUE(MOTE_TRANSLATION_AT_12, 0);
VALUE(MOTE_TRANSLATION_AT_3, 1);

VALUE(MOTE_DEPTH_MINUS_ONE_TO_ONE, 0);
VALUE(MOTE_DEPTH_ZERO_TO_ONE, 1);
VALUE(MOTE_DEPTH_ONE_TO_ZERO, 2);
VALUE(MOTE_DEPTH_ONE_TO_MINUS_ONE, 3);

SIZE(mote_camera, 256);
FIELD(mote_camera, view, 0, 64);
FIELD(mote_camera, projection, 64, 64);
FIELD(mote_camera, origin, 128, 24);
FIELD(mote_camera, width, 152, 4);
FIELD(mote_camera, height, 156, 4);
FIELD(mote_camera, depth_range, 160, 4);

SIZE(mote_ray, 40);
FIELD(mote_ray, origin, 0, 24);
FIELD(mote_ray, direction, 24, 12);

VALUE(MOTE_MAX_LIGHTS, 8);

SIZE(mote_light, 48);
FIELD(mote_light, position, 0, 12);
FIELD(mote_light, radius, 12, 4);
FIELD(mote_light, color, 16, 12);

SIZE(mote_lighting, 480);
FIELD(mote_lighting, ambient, 0, 12);
FIELD(mote_lighting, sun_color, 12, 12);
FIELD(mote_lighting, sun_direction, 24, 12);
FIELD(mote_lighting, light_count, 36, 4);
FIELD(mote_lighting, lights, 40, 384);

VALUE(MOTE_FOG_NONE, 0);
VALUE(MOTE_FOG_LINEAR, 1);
VALUE(MOTE_FOG_EXPONENTIAL, 2);
VALUE(MOTE_FOG_EXPONENTIAL_SQUARED, 3);

SIZE(mote_fog, 64);
FIELD(mote_fog, type, 0, 4);
FIELD(mote_fog, color, 4, 12);
FIELD(mote_fog, start, 16, 4);
FIELD(mote_fog, end, 20, 4);
FIELD(mote_fog, density, 24, 4);
FIELD(mote_fog, by_depth, 28, 1);

LIMIT(MOTE_MAX_VIEWS, 4);

MAY_GROW(mote_draw_def, 584);
FIELD(mote_draw_def, struct_size, 0, 4);
FIELD(mote_draw_def, linear, 4, 1);
FIELD(mote_draw_def, facing, 8, 8);
FIELD(mote_draw_def, depth_from, 16, 4);
FIELD(mote_draw_def, depth_to, 20, 4);
FIELD(mote_draw_def, fog, 24, 64);
FIELD(mote_draw_def, lighting, 88, 480);
FIELD(mote_draw_def, depth_only, 568, 1);
FIELD(mote_draw_def, records_only, 569, 1);
FIELD(mote_draw_def, no_labels, 570, 1);
FIELD(mote_draw_def, label_scale, 572, 4);
FIELD(mote_draw_def, view, 576, 4);

VALUE(MOTE_GEOMETRY_SPRITE, 0);
VALUE(MOTE_GEOMETRY_POINT, 1);
VALUE(MOTE_GEOMETRY_QUAD, 2);
VALUE(MOTE_GEOMETRY_STRIP, 3);

SIZE(mote_style, 128);
FIELD(mote_style, geometry, 0, 4);
FIELD(mote_style, blend, 4, 4);
FIELD(mote_style, texture, 8, 4);
FIELD(mote_style, point_scale, 12, 12);
FIELD(mote_style, point_limits, 24, 8);
FIELD(mote_style, depth_test, 32, 1);
FIELD(mote_style, posed, 33, 1);
FIELD(mote_style, blend_frames, 34, 1);
FIELD(mote_style, rounded, 35, 1);
FIELD(mote_style, columns, 36, 4);
FIELD(mote_style, rows, 40, 4);
FIELD(mote_style, inset, 44, 8);
FIELD(mote_style, brightness, 52, 4);
FIELD(mote_style, lit, 56, 4);
FIELD(mote_style, soft, 60, 4);
FIELD(mote_style, near_fade, 64, 8);
FIELD(mote_style, depth_bias, 72, 4);
FIELD(mote_style, depth_bias_share, 76, 4);
FIELD(mote_style, material, 80, 4);
FIELD(mote_style, fog, 84, 1);
FIELD(mote_style, impostor, 85, 1);
FIELD(mote_style, normals, 88, 4);
FIELD(mote_style, swarm, 92, 4);
FIELD(mote_style, contour, 96, 4);
FIELD(mote_style, hole, 100, 4);

VALUE(MOTE_CONTOUR_TEXELS, 16);

VALUE(MOTE_MIRROR_X, 1);
VALUE(MOTE_MIRROR_Y, 2);

SIZE(mote_pose, 8);
FIELD(mote_pose, turn, 0, 2);
FIELD(mote_pose, cell, 2, 2);
FIELD(mote_pose, next_cell, 4, 2);
FIELD(mote_pose, mix, 6, 1);
FIELD(mote_pose, mirror, 7, 1);

SIZE(mote_record, 80);
FIELD(mote_record, position, 0, 12);
FIELD(mote_record, size, 12, 4);
FIELD(mote_record, color, 16, 4);
FIELD(mote_record, style, 20, 4);
FIELD(mote_record, pose, 24, 8);
FIELD(mote_record, right, 32, 12);
FIELD(mote_record, up, 44, 12);
FIELD(mote_record, tail, 44, 12);
FIELD(mote_record, uv, 56, 8);
FIELD(mote_record, tail_right, 64, 12);
FIELD(mote_record, front, 64, 12);
FIELD(mote_record, tail_color, 76, 4);

VALUE(MOTE_LAYOUT_SPRITE, 0);
VALUE(MOTE_LAYOUT_STYLED, 1);
VALUE(MOTE_LAYOUT_POSED, 2);
VALUE(MOTE_LAYOUT_QUAD, 3);
VALUE(MOTE_LAYOUT_STRIP, 4);

SIZE(mote_batch, 64);
FIELD(mote_batch, records, 0, 8);
FIELD(mote_batch, count, 8, 8);
FIELD(mote_batch, stride, 16, 8);
FIELD(mote_batch, layout, 24, 4);
FIELD(mote_batch, style, 28, 4);
FIELD(mote_batch, layer, 32, 4);
FIELD(mote_batch, cutout, 36, 1);
FIELD(mote_batch, depth_test, 37, 1);
FIELD(mote_batch, multiply, 38, 1);
FIELD(mote_batch, material, 40, 4);
FIELD(mote_batch, swarm, 44, 4);

SIZE(mote_view, 192);
FIELD(mote_view, view_projection, 0, 64);
FIELD(mote_view, eye, 64, 12);
FIELD(mote_view, right, 76, 12);
FIELD(mote_view, up, 88, 12);
FIELD(mote_view, forward, 100, 12);
FIELD(mote_view, pixel_right, 112, 12);
FIELD(mote_view, pixel_up, 124, 12);
FIELD(mote_view, orthographic, 136, 1);
FIELD(mote_view, reversed_depth, 137, 1);

MAY_GROW(mote_draw_list, 1112);
FIELD(mote_draw_list, camera, 0, 256);
FIELD(mote_draw_list, view, 256, 192);
FIELD(mote_draw_list, batches, 448, 8);
FIELD(mote_draw_list, batch_count, 456, 8);
FIELD(mote_draw_list, styles, 464, 8);
FIELD(mote_draw_list, style_count, 472, 8);
FIELD(mote_draw_list, textures, 480, 8);
FIELD(mote_draw_list, texture_count, 488, 8);
FIELD(mote_draw_list, quad_count, 496, 8);
FIELD(mote_draw_list, sorted_count, 504, 8);
FIELD(mote_draw_list, linear, 512, 1);
FIELD(mote_draw_list, fog, 516, 64);
FIELD(mote_draw_list, lighting, 580, 480);
FIELD(mote_draw_list, depth_only, 1060, 1);
FIELD(mote_draw_list, fields, 1064, 8);
FIELD(mote_draw_list, field_count, 1072, 8);
FIELD(mote_draw_list, handed, 1080, 8);
FIELD(mote_draw_list, handed_count, 1088, 8);
FIELD(mote_draw_list, swarm_quad_count, 1096, 8);
FIELD(mote_draw_list, swarms, 1104, 8);

SIZE(mote_vertex, 28);
FIELD(mote_vertex, position, 0, 12);
FIELD(mote_vertex, u, 12, 4);
FIELD(mote_vertex, v, 16, 4);
FIELD(mote_vertex, color, 20, 4);
FIELD(mote_vertex, haze, 24, 4);

SIZE(mote_image, 16);
FIELD(mote_image, rgba, 0, 8);
FIELD(mote_image, width, 8, 4);
FIELD(mote_image, height, 12, 4);

SIZE(mote_ring, 24);
FIELD(mote_ring, capacity, 0, 8);
FIELD(mote_ring, batch_limit, 8, 8);
FIELD(mote_ring, offset, 16, 8);

SIZE(mote_ring_span, 24);
FIELD(mote_ring_span, offset, 0, 8);
FIELD(mote_ring_span, count, 8, 8);
FIELD(mote_ring_span, discard, 16, 1);

SIZE(mote_field, 8);
FIELD(mote_field, index, 0, 4);
FIELD(mote_field, generation, 4, 4);

SIZE(mote_field_member, 16);
FIELD(mote_field_member, field, 0, 8);
FIELD(mote_field_member, index, 8, 4);
FIELD(mote_field_member, generation, 12, 4);

MAY_GROW(mote_species, 544);
FIELD(mote_species, struct_size, 0, 4);
FIELD(mote_species, placement, 4, 80);
FIELD(mote_species, look, 88, 264);
FIELD(mote_species, vary, 352, 96);
FIELD(mote_species, foliage, 448, 96);

MAY_GROW(mote_field_def, 56);
FIELD(mote_field_def, struct_size, 0, 4);
FIELD(mote_field_def, origin, 8, 24);
FIELD(mote_field_def, species, 32, 8);
FIELD(mote_field_def, species_count, 40, 8);
FIELD(mote_field_def, cell_size, 48, 4);

SIZE(mote_pick, 136);
FIELD(mote_pick, hit, 0, 1);
FIELD(mote_pick, distance, 4, 4);
FIELD(mote_pick, position, 8, 24);
FIELD(mote_pick, uv, 32, 8);
FIELD(mote_pick, member, 40, 16);
FIELD(mote_pick, billboard, 56, 16);
FIELD(mote_pick, instance, 72, 8);
FIELD(mote_pick, number, 80, 8);

SIZE(mote_handed, 152);
FIELD(mote_handed, position, 0, 12);
FIELD(mote_handed, axes, 12, 36);
FIELD(mote_handed, color, 48, 16);
FIELD(mote_handed, distance, 64, 4);
FIELD(mote_handed, material, 68, 4);
FIELD(mote_handed, member, 72, 16);
FIELD(mote_handed, billboard, 88, 16);
FIELD(mote_handed, instance, 104, 8);
FIELD(mote_handed, number, 112, 8);

SIZE(mote_cell_member, 28);
FIELD(mote_cell_member, position, 0, 12);
FIELD(mote_cell_member, width, 12, 2);
FIELD(mote_cell_member, height, 14, 2);
FIELD(mote_cell_member, color, 16, 4);
FIELD(mote_cell_member, yaw, 20, 2);
FIELD(mote_cell_member, image, 22, 2);
FIELD(mote_cell_member, serial, 24, 4);

VALUE(MOTE_TURNING_YAW, 0);
VALUE(MOTE_TURNING_NONE, 1);
VALUE(MOTE_TURNING_TO_EYE, 2);

SIZE(mote_field_batch, 360);
FIELD(mote_field_batch, cells, 0, 8);
FIELD(mote_field_batch, cell_count, 8, 8);
FIELD(mote_field_batch, member_count, 16, 8);
FIELD(mote_field_batch, min, 24, 12);
FIELD(mote_field_batch, max, 36, 12);
FIELD(mote_field_batch, style, 48, 4);
FIELD(mote_field_batch, cap_style, 52, 4);
FIELD(mote_field_batch, origin, 56, 12);
FIELD(mote_field_batch, axes, 68, 36);
FIELD(mote_field_batch, size_scale, 104, 4);
FIELD(mote_field_batch, tint, 108, 16);
FIELD(mote_field_batch, pivot, 124, 8);
FIELD(mote_field_batch, planes, 132, 4);
FIELD(mote_field_batch, cap, 136, 1);
FIELD(mote_field_batch, edge_fade, 137, 1);
FIELD(mote_field_batch, cap_height, 140, 4);
FIELD(mote_field_batch, turning, 144, 4);
FIELD(mote_field_batch, right, 148, 12);
FIELD(mote_field_batch, up, 160, 12);
FIELD(mote_field_batch, cap_right, 172, 12);
FIELD(mote_field_batch, handedness, 184, 4);
FIELD(mote_field_batch, viewer, 188, 12);
FIELD(mote_field_batch, thin_from, 200, 4);
FIELD(mote_field_batch, range, 204, 4);
FIELD(mote_field_batch, fade, 208, 4);
FIELD(mote_field_batch, lean, 212, 12);
FIELD(mote_field_batch, phase, 224, 4);
FIELD(mote_field_batch, near_limit, 228, 4);
FIELD(mote_field_batch, plane_step, 232, 4);

VALUE(MOTE_MAX_MEMBER_QUADS, 17);

SIZE(mote_field_cursor, 16);
FIELD(mote_field_cursor, cell, 0, 8);
FIELD(mote_field_cursor, member, 8, 8);

LIMIT(MOTE_MAX_PATH, 1024);
LIMIT(MOTE_MAX_FILES, 4096);
LIMIT(MOTE_MAX_NESTING, 32);
LIMIT(MOTE_MAX_EFFECT_BYTES, 67108864);
LIMIT(MOTE_MAX_FONT_BYTES, 268435456);
LIMIT(MOTE_MAX_JSON_VALUES, 2097152);
LIMIT(MOTE_MAX_IMAGE_BYTES, 536870912);

SIZE(mote_preview, 256);
FIELD(mote_preview, has_eye, 0, 1);
FIELD(mote_preview, has_target, 1, 1);
FIELD(mote_preview, has_up, 2, 1);
FIELD(mote_preview, has_fov, 3, 1);
FIELD(mote_preview, has_background, 4, 1);
FIELD(mote_preview, axis, 8, 4);
FIELD(mote_preview, eye, 12, 12);
FIELD(mote_preview, target, 24, 12);
FIELD(mote_preview, up, 36, 12);
FIELD(mote_preview, fov, 48, 4);
FIELD(mote_preview, background, 52, 16);

SIZE(mote_files, 24);
FIELD(mote_files, open, 0, 8);
FIELD(mote_files, close, 8, 8);
FIELD(mote_files, context, 16, 8);

MAY_GROW(mote_load_def, 104);
FIELD(mote_load_def, struct_size, 0, 4);
FIELD(mote_load_def, path, 8, 8);
FIELD(mote_load_def, data, 16, 8);
FIELD(mote_load_def, size, 24, 8);
FIELD(mote_load_def, files, 32, 24);
FIELD(mote_load_def, allocator, 56, 24);
FIELD(mote_load_def, on_file, 80, 8);
FIELD(mote_load_def, on_file_context, 88, 8);
FIELD(mote_load_def, preview, 96, 8);

MAY_GROW(mote_gl_def, 48);
FIELD(mote_gl_def, struct_size, 0, 4);
FIELD(mote_gl_def, keep_scissor, 4, 1);
FIELD(mote_gl_def, keep_stencil, 5, 1);
FIELD(mote_gl_def, reset_state, 6, 1);
FIELD(mote_gl_def, ring_bytes, 8, 8);
FIELD(mote_gl_def, batch_limit, 16, 8);
FIELD(mote_gl_def, allocator, 24, 24);

VALUE(MOTE_GL_PREMULTIPLIED, 1);
VALUE(MOTE_GL_FLIPPED, 2);
VALUE(MOTE_GL_LINEAR, 4);

VALUE(MOTE_GL_DEPTH_BUFFER, 0);
VALUE(MOTE_GL_DEPTH_ZERO_TO_ONE, 1);
VALUE(MOTE_GL_DEPTH_METRES, 2);

VALUE(MOTE_GL_FIRST_HOST_UNIT, 14);

SIZE(mote_gl_stats, 128);
FIELD(mote_gl_stats, draw_calls, 0, 8);
FIELD(mote_gl_stats, quads, 8, 8);
FIELD(mote_gl_stats, textures, 16, 8);
FIELD(mote_gl_stats, texture_bytes, 24, 8);
FIELD(mote_gl_stats, field_bytes, 32, 8);

LIMIT(MOTE_D3D9_MAX_VERTICES, 16777216);

MAY_GROW(mote_d3d9_def, 48);
FIELD(mote_d3d9_def, struct_size, 0, 4);
FIELD(mote_d3d9_def, keep_scissor, 4, 1);
FIELD(mote_d3d9_def, keep_stencil, 5, 1);
FIELD(mote_d3d9_def, sprites_as_quads, 6, 1);
FIELD(mote_d3d9_def, shift_half_pixel, 7, 1);
FIELD(mote_d3d9_def, ring_vertices, 8, 8);
FIELD(mote_d3d9_def, batch_vertices, 16, 8);
FIELD(mote_d3d9_def, allocator, 24, 24);

VALUE(MOTE_D3D9_PREMULTIPLIED, 1);

VALUE(MOTE_D3D9_NO_POINT_SPRITES, 0);
VALUE(MOTE_D3D9_SCALED_VIEW, 1);
VALUE(MOTE_D3D9_SPRITE_SIZE, 2);
VALUE(MOTE_D3D9_SPRITE_AT_EDGE, 3);
VALUE(MOTE_D3D9_SHORT_RUN, 4);
VALUE(MOTE_D3D9_SPRITE_LOOK, 5);
VALUE(MOTE_D3D9_TEXTURE_RESIZED, 6);
VALUE(MOTE_D3D9_NO_MIP_LEVELS, 7);
VALUE(MOTE_D3D9_DARK_CUTOUT, 8);
VALUE(MOTE_D3D9_NO_FRAME_BLEND, 9);
VALUE(MOTE_D3D9_NOT_SOFT, 10);
VALUE(MOTE_D3D9_CLAMPED_COLOR, 11);
VALUE(MOTE_D3D9_BLACK_FOG, 12);
VALUE(MOTE_D3D9_COARSE_LINEAR, 13);
VALUE(MOTE_D3D9_NO_MATERIAL, 14);
VALUE(MOTE_D3D9_STREAMED_FIELD, 15);
VALUE(MOTE_D3D9_NO_DISSOLVE, 16);
VALUE(MOTE_D3D9_TRACED_GLYPHS, 17);
VALUE(MOTE_D3D9_NEAREST_VIEW, 18);

SIZE(mote_d3d9_stats, 384);
FIELD(mote_d3d9_stats, draw_calls, 0, 8);
FIELD(mote_d3d9_stats, quads, 8, 8);
FIELD(mote_d3d9_stats, sprites, 16, 8);
FIELD(mote_d3d9_stats, textures, 24, 8);
FIELD(mote_d3d9_stats, texture_bytes, 32, 8);
FIELD(mote_d3d9_stats, fallbacks, 40, 256);
/* NOLINTEND(bugprone-sizeof-expression) */

/* The compiler has done the checking. */
int main(void)
{
    return 0;
}
