/* An Ogre script, which may hold its materials too. */
#include "foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_conversion(SOURCE_DIR "/tests/import/ogre/a.particle", data, size);
}
