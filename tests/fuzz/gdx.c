/* A libGDX file. */
#include "foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_conversion(SOURCE_DIR "/tests/import/gdx/a.p", data, size);
}
