mote_library(gl api.c backend.c draw.c fields.c glsl.c glsl_fields.c glsl_impostors.c glsl_swarms.c materials.c pages.c shaders.c state.c stream.c swarms.c textures.c)
