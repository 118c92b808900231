/* A Cocos2d .plist or a Starling .pex. They have one reader, which the root element steers. */
#include "foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_conversion(SOURCE_DIR "/tests/import/cocos/a.plist", data, size);
}
