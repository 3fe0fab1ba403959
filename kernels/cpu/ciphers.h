/* What the library knows about a cipher. */
#ifndef CIPHERLAB_CIPHERS_H
#define CIPHERLAB_CIPHERS_H

#include "cipherlab.h"
#include "schedules/schedules.h"

/* Ciphers of one family differ only in their key schedule and number of rounds. */
typedef enum cipher_family {
  FAMILY_AES,
  FAMILY_ARIA,
  FAMILY_LEA,
  FAMILY_CHAM64,
  FAMILY_CHAM128,
  FAMILY_HIGHT,
  FAMILY_PRESENT,
  FAMILY_GIFT64,
  FAMILY_GIFT128,
} cipher_family;

struct cipherlab_cipher {
  const char *name;
  cipher_family family;
  size_t block_bytes;
  size_t key_bytes;
  unsigned rounds;
  key_expansion *expand;
  key_inversion *invert; /* NULL where both directions use the same round keys */
};

void expand_key(const cipherlab_cipher *cipher, const uint8_t *key, int decrypt, schedule *keys);

#endif
