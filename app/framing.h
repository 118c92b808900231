/* The camera for a stage: the file's own if its preview has one, else one that takes in the whole effect. */
#ifndef APP_FRAMING_H
#define APP_FRAMING_H

#include "clip.h"
#include "pose.h"

/* Takes in what the stage shows now. */
bool frame_moment(stage *playing, extent size, pose *framed);

/* Takes in the effect's first few seconds. The stage must be at its start, and is left there. */
bool frame_opening(stage *playing, extent size, pose *framed);

/* Takes in the whole clip, and leaves the stage at the clip's start with weather around that camera. */
bool frame_clip(stage *playing, const clip *span, extent size, pose *framed);

#endif
