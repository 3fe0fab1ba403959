/* aes_hybrid.cu's HybridKeys: the round keys, and then the inner ones again, bitsliced. */
#include "kernel_keys.h"

#include "family.h"
#include "variants.h"

CIPHERLAB_API size_t cipherlab_aes_hybrid_keys(const kernel_settings *settings, const uint8_t *key,
                                               const uint8_t *iv, size_t iv_length, uint8_t *out) {
  (void)iv, (void)iv_length;
  schedule keys;
  fastest_expand_key(settings->cipher, key, 0, &keys);
  memcpy(out, keys.u8, keys.length);
  uint8_t *end = out + keys.length;
  /* A word for each bit of each row, with that bit of a column spread over the column's byte. */
  for (unsigned round = 1; round < keys.rounds; round++) {
    for (unsigned row = 0; row < 4; row++) {
      uint32_t columns = 0;
      for (unsigned column = 0; column < 4; column++)
        columns |= (uint32_t)keys.block[round][4 * column + row] << 8 * column;
      for (unsigned bit = 0; bit < 8; bit++, end += sizeof(uint32_t)) {
        const uint32_t slice = (columns >> bit & 0x01010101) * 0xff;
        memcpy(end, &slice, sizeof slice);
      }
    }
  }
  wipe(&keys, sizeof keys);
  return (size_t)(end - out);
}
