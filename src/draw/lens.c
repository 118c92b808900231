#include "draw/lens.h"

static bool check_camera(const mote_camera *camera, mote_error *error)
{
    if (!camera) return FAIL(error, MOTE_ERROR_INVALID, "the camera is NULL");
    if (camera->width <= 0 || camera->height <= 0)
        return FAIL(error, MOTE_ERROR_INVALID, "the camera's viewport is empty: %d x %d", camera->width,
                    camera->height);
    if ((unsigned)camera->depth_range > MOTE_DEPTH_ONE_TO_MINUS_ONE)
        return FAIL(error, MOTE_ERROR_INVALID, "the camera's depth range is not a mote_depth_range");
    bool finite = dvec_within_limit(camera->origin);
    for (int i = 0; i < 16; i++)
        finite = finite && within_limit(camera->view[i]) && within_limit(camera->projection[i]);
    return finite || FAIL(error, MOTE_ERROR_INVALID, "the camera holds a number that is huge or not finite");
}

static mote_vec3 column_of(const double matrix[16], int column)
{
    return (mote_vec3){(float)matrix[4 * column], (float)matrix[4 * column + 1], (float)matrix[4 * column + 2]};
}

/* Where `weight` times one clip coordinate, plus `w_weight` times w, is not negative. */
static mote_half_space clip_side(const double matrix[16], int row, double weight, double w_weight)
{
    double terms[4];
    for (int i = 0; i < 4; i++) terms[i] = weight * matrix[4 * i + row] + w_weight * matrix[4 * i + 3];
    return (mote_half_space){{(float)terms[0], (float)terms[1], (float)terms[2]}, (float)terms[3]};
}

static void find_sides(mote_frustum *frustum, const double matrix[16], mote_depth_range depth_range)
{
    bool from_zero = depth_range == MOTE_DEPTH_ZERO_TO_ONE || depth_range == MOTE_DEPTH_ONE_TO_ZERO;
    for (int i = 0; i < 6; i++) {
        mote_half_space side = clip_side(matrix, i / 2, i % 2 ? -1 : 1, i == 4 && from_zero ? 0 : 1);
        float length = vec_dot(vec_unit(side.normal), side.normal);
        /* A far plane at infinity has no normal. */
        if (!(length * (float)MOTE_MAX_VALUE > fabsf(side.offset))) continue;
        frustum_set_side(frustum, frustum->side_count++,
                         (mote_half_space){vec_unit(side.normal), side.offset / length});
    }
    frustum->clip_w = clip_side(matrix, 0, 0, 1);
}

/* The world's step across one pixel along the view's X (0) or Y (1), where clip w is 1. */
static mote_vec3 pixel_step(const mote_camera *camera, const double to_world[16], int axis)
{
    double across = camera->projection[4 * axis] * (double)camera->width;
    double down = camera->projection[4 * axis + 1] * (double)camera->height;
    return vec_scale(column_of(to_world, axis), (float)(2 / sqrt(across * across + down * down)));
}

bool mote_lens_make(mote_lens *lens, const mote_camera *camera, mote_error *error)
{
    if (!check_camera(camera, error)) return false;
    *lens = (mote_lens){0};
    mote_view *view = &lens->view;
    double to_view[16], to_world[16], to_clip[16] = {0};
    for (int i = 0; i < 16; i++) {
        to_view[i] = camera->view[i];
        for (int k = 0; k < 4; k++)
            to_clip[i] += (double)camera->projection[4 * k + i % 4] * camera->view[i / 4 * 4 + k];
        view->view_projection[i] = (float)to_clip[i];
    }
    if (!mote_invert_matrix(to_view, to_world))
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the camera's view matrix is singular, as when the eye is at its target");
    if (!mote_invert_matrix(to_clip, lens->unproject))
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the camera's projection is singular, as with a field of view of 0 or 180");

    find_sides(&lens->frustum, to_clip, camera->depth_range);
    view->orthographic = vec_is_zero(lens->frustum.clip_w.normal);
    view->reversed_depth = camera->depth_range >= MOTE_DEPTH_ONE_TO_ZERO;
    view->eye = column_of(to_world, 3);
    view->forward = vec_unit(view->orthographic ? clip_side(to_clip, 2, view->reversed_depth ? -1 : 1, 0).normal
                                                : lens->frustum.clip_w.normal);
    /* A perspective projection that flips Y, as for Vulkan or a texture target, flips the whole picture. */
    lens->y_down = view->orthographic && camera->projection[5] < 0;
    view->pixel_right = pixel_step(camera, to_world, 0);
    view->pixel_up = vec_scale(pixel_step(camera, to_world, 1), lens->y_down ? -1.0f : 1.0f);
    if (!vec_within_limit(view->pixel_right) || !vec_within_limit(view->pixel_up) ||
        !vec_within_limit(view->eye))
        return FAIL(error, MOTE_ERROR_INVALID, "the camera's matrices are nearly singular");
    view->right = vec_unit(view->pixel_right);
    view->up = vec_unit(view->pixel_up);

    lens->frustum.eye = view->eye;
    lens->frustum.viewport_height = (float)camera->height;
    lens->frustum.pixel_radius = vec_length(vec_add(view->pixel_right, view->pixel_up)) / 2;
    return true;
}
