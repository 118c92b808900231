/* stb_image_write comes as a header, which one file must compile. */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#include <stb_image_write.h>
#endif
