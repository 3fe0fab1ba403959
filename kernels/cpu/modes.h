/* CTR, ECB and CBC over any variant's block functions. */
#ifndef CIPHERLAB_MODES_H
#define CIPHERLAB_MODES_H

#include "variants.h"

/* A stretch of a message, with everything needed to transform it. */
typedef struct span {
  cipherlab_mode mode;
  bool inverse; /* the block cipher runs backwards: ECB and CBC decryption */
  const cipherlab_variant *variant;
  const schedule *keys;
  size_t block_bytes;
  uint8_t iv[CIPHERLAB_MAX_BLOCK_BYTES]; /* the first counter, or the ciphertext block before */
  const uint8_t *source;                 /* NULL for keystream */
  uint8_t *target;
  size_t length;
} span;

void span_run(const span *work);

/* Whether parts of the span can run independently. */
bool span_splits(const span *work);

/* The part that starts at `offset`, a whole number of blocks. In CBC this reads the source, so
 * take every part before any of them runs. */
span span_part(const span *whole, size_t offset, size_t length);

#endif
