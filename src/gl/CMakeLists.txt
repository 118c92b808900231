mote_library(gl api.c backend.c draw.c fields.c glsl.c glsl_fields.c glsl_impostors.c glsl_swarms.c ink.c materials.c pages.c shaders.c state.c stream.c swarms.c textures.c warm_up.c)
