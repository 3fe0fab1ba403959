#include "aese.h"

const cipherlab_variant aria_eor3_variants[] = {aese_variant("aese-eor3", has_aes_and_sha3), {}};
