/* The Keys of tables/aria.cuh: the inner round keys go through its `diffuse`, which is its own
 * inverse. */
#include "kernel_keys.h"

#include "family.h"
#include "variants.h"

/* Each word becomes the XOR of three: all four, less the one that it leaves out. */
static void mix_words(uint32_t words[4]) {
  const uint32_t all = words[0] ^ words[1] ^ words[2] ^ words[3], first = words[0];
  words[0] = all ^ words[3];
  words[1] ^= all;
  words[2] ^= all;
  words[3] = all ^ first;
}

/* Byte i of the result is byte i ^ `pattern` of the word. */
static uint32_t permute_bytes(uint32_t word, unsigned pattern) {
  if (pattern & 1)
    word = (word & 0x00ff00ff) << 8 | (word >> 8 & 0x00ff00ff);
  return pattern & 2 ? rotl32(word, 16) : word;
}

CIPHERLAB_API size_t cipherlab_aria_table_keys(const kernel_settings *settings, const uint8_t *key,
                                               const uint8_t *iv, size_t iv_length, uint8_t *out) {
  (void)iv, (void)iv_length;
  schedule keys;
  fastest_expand_key(settings->cipher, key, settings->inverse, &keys);
  for (unsigned round = 1; round < keys.rounds; round++) {
    uint32_t *words = keys.u32 + 4 * round;
    mix_words(words);
    for (unsigned i = 0; i < 4; i++)
      words[i] = permute_bytes(words[i], round % 2 ? i : i ^ 2);
    mix_words(words);
  }
  const size_t length = keys.length;
  memcpy(out, keys.u8, length);
  wipe(&keys, sizeof keys);
  return length;
}
