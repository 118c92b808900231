/* Instances of one effect are drawn through shared blocks, and must look as each does in a world of its own. */
#ifndef TESTS_PROPERTY_MERGING_H
#define TESTS_PROPERTY_MERGING_H

#include "property/random.h"

/* Plays a few instances, together and alone, and fails the test if their records differ. Returns how many
 * records it compared. */
size_t compare_together_with_alone(mote_effect *effect, uint64_t seed);

#endif
