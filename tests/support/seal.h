#ifndef TESTS_SUPPORT_SEAL_H
#define TESTS_SUPPORT_SEAL_H

#include <stdint.h>
#include <string.h>

/* Gives an edited snapshot its checksum, as docs/determinism.md describes that. */
static inline void seal(void *snapshot, size_t size)
{
    char *bytes = snapshot;
    uint64_t sum = size - 8;
    for (size_t at = 0; at < size - 8; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - 8 - at < 8 ? size - 8 - at : 8);
        sum = (sum ^ sum >> 32 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    memcpy(bytes + size - 8, &sum, 8);
}

#endif
