/* Compiles every kernel, and their table, for the instruction set whose file includes this. */
#include "kernel/maths.inl"
#include "kernel/sort_keys.inl"
#include "kernel/expiry.inl"
#include "kernel/closed_form.inl"
#include "kernel/sprites.inl"
#include "kernel/simple_sprites.inl"
#include "kernel/spawn.inl"
#include "kernel/quads.inl"
#include "kernel/strips.inl"
#include "kernel/easing.inl"
#include "kernel/transforms.inl"
#include "kernel/turned_shapes.inl"
#include "kernel/billboarding.inl"
#include "kernel/merging.inl"
#include "kernel/trails.inl"
#include "kernel/integration.inl"
#include "kernel/collision.inl"

const mote_kernels KERNELS = {
    .seed = seed_block,
    .spawn = spawn_block,
    .expire = expire_rows,
    .compact = compact_column,
    .first_behind = find_first_behind,
    .step = step_rows,
    .flag_outside = flag_outside,
    .flag_near = flag_near,
    .sweep_plane = sweep_plane,
    .impacts = measure_impacts,
    .bounce = bounce_rows,
    .move = move_rows,
    .differing = find_differing,
    .append = append_pool,
    .move_merged = move_merged,
    .size = size_rows,
    .tint = tint_rows,
    .cull = cull_sample,
    .pack_color = pack_colors,
    .tint_packed = tint_packed_colors,
    .sprites = write_sprites,
    .simple_sprites = write_simple_sprites,
    .pose = pose_rows,
    .stretch = stretch_heights,
    .face = face_rows,
    .orient = orient_rows,
    .centre = centre_rows,
    .morph = morph_rows,
    .billboard = billboard_rows,
    .roll = roll_rows,
    .detail = detail_rows,
    .records = write_records,
    .trails = write_trails,
    .strip_edges = write_strip_edges,
    .strip_segments = write_strip_segments,
    .strip_joints = write_strip_joints,
    .depth_keys = write_depth_keys,
};
