/* The neon engine's variant tables, and the tests for the extensions that some of them need. */
#ifndef CIPHERLAB_NEON_ENGINE_H
#define CIPHERLAB_NEON_ENGINE_H

#include "variants.h"

#ifdef __cplusplus
extern "C" {
#endif

cpu_test has_aes, has_aes_and_sha3;

extern const cipherlab_variant aes_aese_variants[], aes_tbl_variants[], aria_aese_variants[],
    aria_eor3_variants[], aria_tbl_variants[], lane_variants[], bitsliced_variants[];

#ifdef __cplusplus
}
#endif

#endif
