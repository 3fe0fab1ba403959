/* GCM (SP 800-38D) over any variant of a cipher with 128-bit blocks. Arguments are trusted. */
#ifndef CIPHERLAB_GCM_H
#define CIPHERLAB_GCM_H

#include "ghash.h"
#include "variants.h"

/* Secret: wipe it after use. */
typedef struct gcm_key {
  const cipherlab_variant *variant;
  const schedule *keys; /* for encryption, in both directions */
  ghash_key hash;
} gcm_key;

typedef struct gcm_message {
  const uint8_t *iv, *aad, *source;
  uint8_t *target;
  size_t iv_length, aad_length, length;
} gcm_message;

/* A stretch of a message: counter mode, the hash of the ciphertext, or both in one pass. */
typedef struct gcm_piece {
  const gcm_key *key;
  bool hashes_source, hashes_target;
  uint128 counter;
  const uint8_t *source;
  uint8_t *target; /* NULL to hash only */
  size_t length;
} gcm_piece;

/* `length` is about how many bytes the key will see. */
void gcm_prepare(gcm_key *key, const cipherlab_variant *variant, const schedule *keys,
                 const ghash_method *method, size_t length);

/* Returns the hash's state after the piece. */
uint128 gcm_run(const gcm_piece *piece, uint128 state, size_t threads);

void gcm_seal(const gcm_key *key, const gcm_message *message, uint8_t *tag, size_t tag_length,
              size_t threads);

/* Writes nothing unless the tag is right. */
bool gcm_open(const gcm_key *key, const gcm_message *message, const uint8_t *tag, size_t tag_length,
              size_t threads);

#endif
