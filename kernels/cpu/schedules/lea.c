/* Hong et al., "LEA: A 128-Bit Block Cipher for Fast Encryption on Common Processors" (2013). */
#include "bytes.h"
#include "schedules.h"

static const uint32_t constants[8] = {0xc3efe9db, 0x44626b02, 0x79e27c8a, 0x78df30ec,
                                      0x715ea49e, 0xc785da0a, 0xe04ef22a, 0xe5c40957};
static const unsigned rotations[6] = {1, 3, 6, 11, 13, 17};

static uint32_t step(uint32_t word, uint32_t constant, unsigned round, unsigned position) {
  return rotl32(word + rotl32(constant, round + position), rotations[position]);
}

void lea_expand(schedule *keys, const uint8_t *key, size_t key_bytes) {
  const size_t key_words = key_bytes / 4;
  uint32_t t[8];
  memcpy(t, key, key_bytes);
  keys->length = 24 * keys->rounds;

  for (unsigned round = 0; round < keys->rounds; round++) {
    uint32_t *out = keys->u32 + 6 * round;
    uint32_t constant = constants[round % key_words];
    if (key_words == 4) {
      for (unsigned j = 0; j < 4; j++)
        t[j] = step(t[j], constant, round, j);
      out[0] = t[0];
      out[2] = t[2];
      out[4] = t[3];
      out[1] = out[3] = out[5] = t[1];
    } else {
      for (unsigned j = 0; j < 6; j++) {
        uint32_t *word = &t[(6 * round + j) % key_words];
        out[j] = *word = step(*word, constant, round, j);
      }
    }
  }
  wipe(t, sizeof t);
}
