#include "base/random.h"

#include "base/maths.h"

float mote_random_float(uint32_t seed, uint32_t index, float low, float high)
{
    if (!(low < high)) return low;
    double share = (double)(hash_pair(seed, index) >> 8) * 0x1p-24;
    return (float)((double)low + share * ((double)high - (double)low));
}

mote_vec3 mote_random_vec3(uint32_t seed, uint32_t index, mote_vec3 low, mote_vec3 high)
{
    uint32_t own = hash_pair(seed, index);
    return (mote_vec3){mote_random_float(own, 0, low.x, high.x), mote_random_float(own, 1, low.y, high.y),
                       mote_random_float(own, 2, low.z, high.z)};
}
