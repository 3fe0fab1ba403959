#include "x86/avx2.h"

#include "simd/portable.h"
#include "x86/aria.h"
#include "x86/engine.h"

const cipherlab_variant avx2_variants[] = {
    aria_variant("avx2", runs_avx2_aes),
    PORTABLE_VARIANTS("avx2", runs_avx2),
    {},
};
