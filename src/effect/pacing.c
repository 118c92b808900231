#include "effect/pacing.h"

bool mote_pacing_compile(mote_pacing *pacing, mote_curve curve, double duration, mote_arena *arena,
                         mote_error *error)
{
    if (curve.count == 0) return true;
    mote_pace *pieces = mote_arena_take(arena, (curve.count + 2) * sizeof *pieces, error);
    if (!pieces) return false;
    pieces[0].value = curve.keys[0].value;
    for (size_t i = 1; i <= curve.count + 1; i++) {
        mote_key key = i <= curve.count ? curve.keys[i - 1] : (mote_key){1, curve.keys[curve.count - 1].value};
        mote_pace *before = &pieces[i - 1];
        double start = key.t * duration, span = start - before->start;
        before->slope = span > 0 ? (key.value - before->value) / span : 0;
        pieces[i] = (mote_pace){start, key.value, 0, before->area + (before->value + key.value) / 2 * span};
    }
    *pacing = (mote_pacing){pieces, curve.count + 2};
    return true;
}

double mote_paced_time(const mote_pacing *pacing, double seconds)
{
    if (pacing->count == 0) return seconds;
    const mote_pace *piece = pacing->pieces, *last = piece + pacing->count - 1;
    if (seconds >= last->start) return last->area;
    while (piece[1].start <= seconds) piece++;
    double into = seconds - piece->start;
    return piece->area + (piece->value + piece->slope * into / 2) * into;
}

double mote_plain_time(const mote_pacing *pacing, double paced)
{
    if (pacing->count == 0) return paced;
    const mote_pace *piece = pacing->pieces;
    if (paced >= piece[pacing->count - 1].area) return MOTE_FOREVER;
    while (piece[1].area <= paced) piece++;
    /* The root of the quadratic, in the form that does not cancel where the slope is small. */
    double area = paced - piece->area;
    if (area <= 0) return piece->start;
    return piece->start +
           2 * area / (piece->value + sqrt(fmax(piece->value * piece->value + 2 * piece->slope * area, 0)));
}
