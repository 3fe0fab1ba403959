/* The contract between the modes and an implementation of a cipher family.
 *
 * An engine is an array of variants, fastest first within a family and ended by an entry without a
 * name. To add one, list its array in variants.c. */
#ifndef CIPHERLAB_VARIANTS_H
#define CIPHERLAB_VARIANTS_H

#include <stdbool.h>

#include "ciphers.h"

/* Transforms `blocks` independent blocks. `in` and `out` are the same or disjoint. */
typedef void block_function(const schedule *keys, const uint8_t *in, uint8_t *out, size_t blocks);

struct cipherlab_variant {
  const char *name;
  cipher_family family;
  block_function *encrypt;
  block_function *decrypt; /* given the decryption keys */
  bool (*supported)(void); /* asks the CPU at run time; NULL if every CPU can run the variant */
};

extern const cipherlab_variant reference_variants[];

bool variant_runs(const cipherlab_variant *variant, const cipherlab_cipher *cipher);

#endif
