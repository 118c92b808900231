mote_library(gl api.c backend.c depth_copy.c draw.c host_textures.c materials.c ownership.c programs.c scene_copy.c state.c textures.c)
