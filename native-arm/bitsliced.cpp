// PRESENT and GIFT, with the same bit of 128 blocks in each vector.
#include "neon.h"

#include "engine.h"
#include "simd/portable.h"

const cipherlab_variant bitsliced_variants[] = {
    PresentModes::variant("bitsliced", FAMILY_PRESENT, nullptr),
    Gift64Modes::variant("bitsliced", FAMILY_GIFT64, nullptr),
    Gift128Modes::variant("bitsliced", FAMILY_GIFT128, nullptr),
    {},
};
