/* An image file. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mote_load_def def = mote_default_load_def();
    def.data = data;
    def.size = size;
    mote_error error;
    mote_texture *texture = mote_texture_load_with(&def, &error);
    if (!texture) check_refusal(&error);
    mote_texture_release(texture);
    return 0;
}
