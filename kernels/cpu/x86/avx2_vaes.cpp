#include "x86/avx2.h"

#include "x86/aes.h"
#include "x86/aria.h"

const cipherlab_variant avx2_vaes_variants[] = {
    AesModes::entry("avx2-vaes", runs_avx2_vaes),
    aria_variant("avx2-vaes", runs_avx2_vaes),
    {},
};
