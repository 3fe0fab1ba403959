#include "x86/avx512.h"

#include "simd/portable.h"
#include "x86/aes.h"
#include "x86/aria.h"

const cipherlab_variant avx512_variants[] = {
    AesModes::entry("avx512", runs_avx512),
    aria_variant("avx512", runs_avx512),
    PORTABLE_VARIANTS("avx512", runs_avx512),
    {},
};
