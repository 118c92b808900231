/* Every kernel, for the instruction set whose file includes this. */
#include "kernel/maths.inl"

#include "kernel/keys.inl"
#include "kernel/lives.inl"
#include "kernel/motion.inl"
#include "kernel/records.inl"
#include "kernel/plain.inl"
#include "kernel/looks.inl"
#include "kernel/spawn.inl"
#include "kernel/steps.inl"

#include "kernel/contacts.inl"

const mote_kernels KERNELS = {
    .seed = seed_block,
    .spawn = spawn_block,
    .expire = expire_rows,
    .compact = compact_column,
    .step = step_rows,
    .flag_outside = flag_outside,
    .flag_near = flag_near,
    .meet_plane = meet_plane,
    .impacts = measure_impacts,
    .bounce = bounce_rows,
    .move = move_rows,
    .size = size_rows,
    .tint = tint_rows,
    .cull = cull_sample,
    .paint = paint_rows,
    .sprites = write_sprites,
    .plain_sprites = write_plain_sprites,
    .pose = pose_rows,
    .face = face_rows,
    .join = join_strips,
    .depth_keys = write_depth_keys,
};
