/* Ways to make a camera, and the rays through one. */
#include "draw/lens.h"

#define NEAR_PLANE 0.1f
#define PIXEL_CAMERA_DEPTH 10000.0f

mote_camera mote_camera_look_at(mote_vec3 eye, mote_vec3 target, float fov_degrees, int width, int height)
{
    return mote_camera_look_at_up(eye, target, (mote_vec3){0, 1, 0}, fov_degrees, width, height);
}

mote_camera mote_camera_look_at_up(mote_vec3 eye, mote_vec3 target, mote_vec3 up, float fov_degrees, int width,
                                   int height)
{
    mote_vec3 forward = vec_unit(vec_sub(target, eye)), right = vec_cross(forward, vec_unit(up));
    if (vec_length(right) < 1e-6f)
        right = vec_cross(forward, fabsf(forward.z) < 0.9f ? (mote_vec3){0, 0, -1} : (mote_vec3){0, 1, 0});
    right = vec_unit(vec_flatten(vec_unit(right), forward));
    const mote_vec3 axes[3] = {right, vec_cross(right, forward), vec_scale(forward, -1)};

    mote_camera camera = {.view[15] = 1, .width = width, .height = height};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) camera.view[4 * column + row] = vec_axis(axes[row], column);
        camera.view[12 + row] = -vec_dot(axes[row], eye);
    }
    /* Left at zero, the projection is singular, and drawing says so. */
    if (!(fov_degrees > 0 && fov_degrees < 180) || width <= 0) return camera;
    mote_angle half = mote_angle_of(fov_degrees / 2);
    camera.projection[0] = (float)(half.cos / half.sin * height / width);
    camera.projection[5] = (float)(half.cos / half.sin);
    camera.projection[10] = camera.projection[11] = -1;
    camera.projection[14] = -2 * NEAR_PLANE;
    return camera;
}

mote_camera mote_camera_from_matrices(const float view[16], const float projection[16], mote_matrix_order order,
                                      mote_depth_range depth_range, int width, int height)
{
    mote_camera camera = {.width = width, .height = height, .depth_range = depth_range};
    for (int i = 0; i < 16 && view && projection; i++) {
        int from = order == MOTE_TRANSLATION_AT_3 ? i % 4 * 4 + i / 4 : i;
        camera.view[i] = view[from];
        camera.projection[i] = projection[from];
    }
    return camera;
}

mote_camera mote_camera_pixels(int width, int height)
{
    mote_camera camera = {.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                          .projection = {[10] = 1 / PIXEL_CAMERA_DEPTH, [12] = -1, [13] = 1, [15] = 1},
                          .width = width,
                          .height = height};
    if (width <= 0 || height <= 0) return camera;
    camera.projection[0] = 2.0f / (float)width;
    camera.projection[5] = -2.0f / (float)height;
    return camera;
}

mote_ray mote_camera_ray(const mote_camera *camera, float x, float y)
{
    mote_lens lens;
    if (!mote_lens_make(&lens, camera, NULL) || !within_limit(x) || !within_limit(y)) return (mote_ray){0};
    const double near_depths[] = {-1, 0, 1, 1};
    const double clip[4] = {2.0 * x / camera->width - 1, 1 - 2.0 * y / camera->height,
                            near_depths[camera->depth_range], 1};
    double point[4] = {0};
    for (int i = 0; i < 16; i++) point[i % 4] += lens.unproject[i] * clip[i / 4];
    mote_dvec3 on_near_plane = {point[0] / point[3], point[1] / point[3], point[2] / point[3]};
    if (lens.view.orthographic)
        return (mote_ray){{camera->origin.x + on_near_plane.x, camera->origin.y + on_near_plane.y,
                           camera->origin.z + on_near_plane.z},
                          lens.view.forward};
    /* The eye is where clip x, y and w are all zero. In double, since the near plane is so close to it. */
    const double *apex = lens.unproject + 8;
    mote_dvec3 eye = {apex[0] / apex[3], apex[1] / apex[3], apex[2] / apex[3]};
    return (mote_ray){dvec_add(camera->origin, lens.view.eye), vec_unit(vec_between(eye, on_near_plane))};
}
