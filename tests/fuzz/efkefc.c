/* Effekseer's container. Few changes to compressed data get past zlib, so an input that does not start as a
 * container does is taken for the contents of an EDIT chunk, and packed into one. */
#include "import.h"

#include <string.h>
#include <zlib.h>

#define PATH SOURCE_DIR "/tests/import/effekseer/a.efkefc"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t header[] = {'E', 'F', 'K', 'E', 0, 0, 0, 0, 'E', 'D', 'I', 'T'};
    if (size >= 4 && memcmp(data, header, 4) == 0) return fuzz_import(PATH, data, size);
    uLongf packed = compressBound((uLong)size);
    uint8_t *file = malloc(sizeof header + 4 + packed);
    MUST(file && compress2(file + sizeof header + 4, &packed, data, (uLong)size, Z_NO_COMPRESSION) == Z_OK);
    memcpy(file, header, sizeof header);
    for (size_t i = 0; i < 4; i++) file[sizeof header + i] = (uint8_t)(packed >> 8 * i);
    fuzz_import(PATH, file, sizeof header + 4 + packed);
    free(file);
    return 0;
}
