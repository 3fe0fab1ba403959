#include "aese.h"

const cipherlab_variant aria_aese_variants[] = {aese_variant("aese", has_aes), {}};
