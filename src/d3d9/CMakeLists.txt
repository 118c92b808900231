mote_library(d3d9 backend.c draw.c looks.c sprites.c state.c textures.c upload.c)
