#include "x86/avx2.h"

#include "simd/portable.h"
#include "x86/aria.h"
#include "x86/engine.h"

const cipherlab_variant avx2_variants[] = {
    aria_variant("avx2", runs_avx2_aes),
    LeaModes::variant("avx2", FAMILY_LEA, runs_avx2),
    Cham64Modes::variant("avx2", FAMILY_CHAM64, runs_avx2),
    Cham128Modes::variant("avx2", FAMILY_CHAM128, runs_avx2),
    HightModes::variant("avx2", FAMILY_HIGHT, runs_avx2),
    PresentModes::variant("avx2", FAMILY_PRESENT, runs_avx2),
    Gift64Modes::variant("avx2", FAMILY_GIFT64, runs_avx2),
    Gift128Modes::variant("avx2", FAMILY_GIFT128, runs_avx2),
    {},
};
