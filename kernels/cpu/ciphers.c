#include "ciphers.h"

#include "bytes.h"

static const cipherlab_cipher ciphers[] = {
    {"aes-128", FAMILY_AES, 16, 16, 10, aes_expand, aes_invert},
    {"aes-192", FAMILY_AES, 16, 24, 12, aes_expand, aes_invert},
    {"aes-256", FAMILY_AES, 16, 32, 14, aes_expand, aes_invert},
    {"aria-128", FAMILY_ARIA, 16, 16, 12, aria_expand, aria_invert},
    {"aria-192", FAMILY_ARIA, 16, 24, 14, aria_expand, aria_invert},
    {"aria-256", FAMILY_ARIA, 16, 32, 16, aria_expand, aria_invert},
    {"lea-128", FAMILY_LEA, 16, 16, 24, lea_expand, NULL},
    {"lea-192", FAMILY_LEA, 16, 24, 28, lea_expand, NULL},
    {"lea-256", FAMILY_LEA, 16, 32, 32, lea_expand, NULL},
    {"cham-64-128", FAMILY_CHAM64, 8, 16, 88, cham64_expand, NULL},
    {"cham-128-128", FAMILY_CHAM128, 16, 16, 112, cham128_expand, NULL},
    {"cham-128-256", FAMILY_CHAM128, 16, 32, 120, cham128_expand, NULL},
    {"hight", FAMILY_HIGHT, 8, 16, 32, hight_expand, NULL},
    {"present-80", FAMILY_PRESENT, 8, 10, 31, present80_expand, NULL},
    {"present-128", FAMILY_PRESENT, 8, 16, 31, present128_expand, NULL},
    {"gift-64", FAMILY_GIFT64, 8, 16, 28, gift64_expand, NULL},
    {"gift-128", FAMILY_GIFT128, 16, 16, 40, gift128_expand, NULL},
};

const cipherlab_cipher *cipherlab_find_cipher(const char *name) {
  for (size_t i = 0; name && i < sizeof ciphers / sizeof *ciphers; i++)
    if (strcmp(ciphers[i].name, name) == 0)
      return &ciphers[i];
  return NULL;
}

size_t cipherlab_key_bytes(const cipherlab_cipher *cipher) {
  return cipher ? cipher->key_bytes : 0;
}

size_t cipherlab_block_bytes(const cipherlab_cipher *cipher) {
  return cipher ? cipher->block_bytes : 0;
}

void expand_key(const cipherlab_cipher *cipher, const uint8_t *key, int decrypt, schedule *keys) {
  keys->rounds = cipher->rounds;
  cipher->expand(keys, key, cipher->key_bytes);
  if (decrypt && cipher->invert)
    cipher->invert(keys);
}

cipherlab_status cipherlab_round_keys(const cipherlab_cipher *cipher, int decrypt,
                                      const uint8_t *key, size_t key_length, uint8_t *out,
                                      size_t capacity, size_t *written) {
  if (!cipher || !key || !out || !written)
    return CIPHERLAB_NULL_ARGUMENT;
  if (key_length != cipher->key_bytes)
    return CIPHERLAB_BAD_KEY_LENGTH;

  schedule keys;
  expand_key(cipher, key, decrypt, &keys);
  cipherlab_status status = CIPHERLAB_BAD_LENGTH;
  if (keys.length <= capacity) {
    memcpy(out, keys.u8, keys.length);
    *written = keys.length;
    status = CIPHERLAB_OK;
  }
  wipe(&keys, sizeof keys);
  return status;
}
