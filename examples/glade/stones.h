/* The game's own meshes: the ground and a ring of stones, lit by a sun with a shadow map. */
#ifndef GLADE_STONES_H
#define GLADE_STONES_H

#include <mote/mote.h>

/* Compiles their shaders. 0 on failure. */
unsigned int stones_create(void);

/* The shadow map is on texture unit 0. With no `sun`, only depth matters. */
void stones_draw(unsigned int program, const mote_camera *camera, const mote_camera *sun,
                 const mote_draw_def *air);

#endif
