/* A quad's pose: which flipbook cell it shows, and whether it is mirrored. */
#ifndef MOTE_BILLBOARD_POSE_H
#define MOTE_BILLBOARD_POSE_H

#include "base/maths.h"
#include "base/random.h"

#include <mote/draw.h>

/* Whether look_pose reads its `seed`. */
static inline bool look_needs_seed(const mote_look *look)
{
    return look->flipbook.random_start || look->mirror[0] > 0 || look->mirror[1] > 0;
}

static inline bool flipbook_wraps(const mote_flipbook *book)
{
    return book->fps > 0 ? book->loop : book->random_start;
}

/* How many frames a resolved flipbook picks its start from at random. */
static inline uint32_t flipbook_choices(const mote_flipbook *book)
{
    if (!book->random_start) return 0;
    return (uint32_t)(book->random_frames ? book->random_frames : book->frames);
}

/* For a resolved look. `start` is a frame, and the rotation is left at 0. Particles use a kernel instead. */
static inline mote_pose look_pose(const mote_look *look, double age, uint32_t seed, uint32_t start)
{
    const mote_flipbook *book = &look->flipbook;
    uint64_t frames = (uint64_t)book->frames, frame = start;
    mote_pose pose = {0};
    if (look_needs_seed(look)) {
        /* Rehashed, since the particle's other random values come from the seed itself. */
        uint32_t bits = mix_bits(seed ^ GOLDEN);
        frame += (uint64_t)(bits >> 16) * flipbook_choices(book) >> 16;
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
