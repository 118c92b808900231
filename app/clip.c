#include "clip.h"

static const double SETTLING_SECONDS = 4;

bool clip_choose(stage *playing, double lasting_seconds, clip *chosen)
{
    const request *asked = playing->asked;
    double end;
    if (!stage_find_end(playing, &end)) return false;
    *chosen = (clip){asked->time, asked->duration, .lasting = end == 0};
    if (!(asked->given & OPTION_TIME)) chosen->start = chosen->lasting ? SETTLING_SECONDS : 0;
    if (!(asked->given & OPTION_DURATION))
        chosen->duration = chosen->lasting ? lasting_seconds : end - chosen->start;
    return chosen->duration > 0 || REPORT_FALSE("%s has ended by %.3g s, so --time %.9g shows nothing",
                                                asked->files[0], end, asked->time);
}
