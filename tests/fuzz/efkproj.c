/* Effekseer's XML, with its migrations, its procedural models and its conversion. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_import(SOURCE_DIR "/tests/import/effekseer/a.efkproj", data, size);
}
