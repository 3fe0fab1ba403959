// LEA, CHAM and HIGHT, with the same word or byte of many blocks in each vector.
#include "neon.h"

#include "engine.h"
#include "simd/portable.h"

const cipherlab_variant lane_variants[] = {
    LeaModes::variant("lanes", FAMILY_LEA, nullptr),
    Cham64Modes::variant("lanes", FAMILY_CHAM64, nullptr),
    Cham128Modes::variant("lanes", FAMILY_CHAM128, nullptr),
    HightModes::variant("bytesliced", FAMILY_HIGHT, nullptr),
    {},
};
