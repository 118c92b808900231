mote_library(gl api.c backend.c draw.c glsl.c materials.c shaders.c state.c stream.c textures.c)
