#include "kernel_keys.h"

#include "bytes.h"
#include "variants.h"

size_t cipherlab_plain_keys(const kernel_settings *settings, const uint8_t *key, const uint8_t *iv,
                            size_t iv_length, uint8_t *out) {
  (void)iv, (void)iv_length;
  schedule keys;
  fastest_expand_key(settings->cipher, key, settings->inverse, &keys);
  const size_t length = keys.length;
  memcpy(out, keys.u8, length);
  wipe(&keys, sizeof keys);
  return length;
}
