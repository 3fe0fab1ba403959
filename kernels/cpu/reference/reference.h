/* The scalar reference: each cipher as its specification states it, one block at a time. It checks
 * the fast paths, so it shares no round code with them. */
#ifndef CIPHERLAB_REFERENCE_H
#define CIPHERLAB_REFERENCE_H

#include "bytes.h"
#include "variants.h"

block_function aes_encrypt, aes_decrypt;
block_function aria_crypt; /* the round keys decide the direction */
block_function lea_encrypt, lea_decrypt;
block_function cham64_encrypt, cham64_decrypt, cham128_encrypt, cham128_decrypt;
block_function hight_encrypt, hight_decrypt;
block_function present_encrypt, present_decrypt;
block_function gift64_encrypt, gift64_decrypt, gift128_encrypt, gift128_decrypt;

#endif
