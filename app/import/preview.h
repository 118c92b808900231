/* A camera that frames a converted effect. */
#ifndef APP_IMPORT_PREVIEW_H
#define APP_IMPORT_PREVIEW_H

#include "import/job.h"

/* Plays the effect to see where its particles go. A flat one is seen square on. NULL if none is ever born. */
json_t *frame_effect(job *work, mote_effect *effect, bool flat);

#endif
