/* Which cell of its texture a quad shows, and which way round. */
#ifndef MOTE_BILLBOARD_POSE_H
#define MOTE_BILLBOARD_POSE_H

#include "base/maths.h"
#include "base/random.h"

#include <mote/draw.h>

/* Only then does look_pose read its `seed`. */
static inline bool look_needs_seed(const mote_look *look)
{
    return look->flipbook.random_start || look->mirror[0] > 0 || look->mirror[1] > 0;
}

static inline bool flipbook_wraps(const mote_flipbook *book)
{
    return book->fps > 0 ? book->loop : book->random_start;
}

/* For a settled look, with no turn. `start` is a frame. Particles have a kernel instead. */
static inline mote_pose look_pose(const mote_look *look, double age, uint32_t seed, uint32_t start)
{
    const mote_flipbook *book = &look->flipbook;
    uint64_t frames = (uint64_t)book->frames, frame = start;
    mote_pose pose = {0};
    if (look_needs_seed(look)) {
        /* The seed itself is behind the particle's other values. */
        uint32_t bits = mix_bits(seed ^ GOLDEN);
        if (book->random_start) frame += (bits >> 16) * frames >> 16;
        if ((float)(bits & 255) < look->mirror[0] * 256) pose.mirror |= MOTE_MIRROR_X;
        if ((float)(bits >> 8 & 255) < look->mirror[1] * 256) pose.mirror |= MOTE_MIRROR_Y;
    }
    double played = book->still ? 0 : age * book->fps;
    int64_t whole = (int64_t)played;
    frame += (uint64_t)whole;
    bool wraps = flipbook_wraps(book);
    if (frame >= frames) frame = wraps ? frame % frames : frames - 1;
    uint64_t next = frame + 1 < frames ? frame + 1 : wraps ? 0 : frame;
    pose.cell = (uint16_t)((uint64_t)book->first + frame);
    pose.next_cell = (uint16_t)((uint64_t)book->first + next);
    if (book->blend) pose.mix = (uint8_t)((played - (double)whole) * 255 + 0.5);
    return pose;
}

#endif
