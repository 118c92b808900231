#include "scene/bloom.h"

/* Halving stops below this height, so the widest glow is about the same share of any picture. */
enum { MIN_HALVED_HEIGHT = 24 };

static pass_def pass_between(screen_pass pass, const render_target *from, const render_target *to)
{
    return (pass_def){.pass = pass, .first = from->texture, .framebuffer = to->framebuffer, .size = to->size};
}

bool bloom_draw(bloom_chain *chain, screen_passes *passes, const gl_functions *gl, const render_target *picture,
                float strength, GLuint framebuffer)
{
    render_target *levels = chain->levels;
    const render_target *from = picture;
    int count = 0;
    do {
        const extent half = {(from->size.width + 1) / 2, (from->size.height + 1) / 2};
        if (!render_target_resize_as(&levels[count], gl, half, TARGET_FLOAT) ||
            !screen_pass_draw(passes, gl,
                              pass_between(count ? PASS_DOWNSAMPLE : PASS_BRIGHT, from, &levels[count])))
            return false;
        from = &levels[count++];
    } while (count < MAX_BLOOM_LEVELS && from->size.height >= MIN_HALVED_HEIGHT);

    for (int level = count - 1; level > 0; level--)
        if (!screen_pass_draw(passes, gl, pass_between(PASS_UPSAMPLE, &levels[level], &levels[level - 1])))
            return false;
    return screen_pass_draw(passes, gl,
                            (pass_def){PASS_TONE_MAP, picture->texture, levels[0].texture,
                                       strength / (float)count, framebuffer, picture->size});
}
