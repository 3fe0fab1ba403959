/* What the x86 engine's files, each compiled for its own instruction set, share. */
#ifndef CIPHERLAB_X86_ENGINE_H
#define CIPHERLAB_X86_ENGINE_H

#include "variants.h"

#ifdef __cplusplus
extern "C" {
#endif

cpu_test runs_aes_ni, runs_avx2, runs_avx2_aes, runs_avx2_vaes, runs_avx512_bw, runs_avx512;
cpu_test made_by_intel;
key_function aes_ni_expand;
extern const cipherlab_variant aes_ni_variants[], avx2_variants[], avx2_vaes_variants[],
    avx512_bw_variants[], avx512_variants[];

#ifdef __cplusplus
}
#endif

#endif
