/* The public GCM and GHASH functions: arguments are checked here. */
#include "gcm.h"

static bool tag_length_allowed(size_t length) {
  return length == 4 || length == 8 || (length >= 12 && length <= GHASH_BLOCK);
}

static cipherlab_status check(const cipherlab_cipher *cipher, const cipherlab_variant *variant,
                              const char *method, cipherlab_operation operation, const uint8_t *key,
                              size_t key_length, const uint8_t *source, const uint8_t *target,
                              size_t length, int threads) {
  if (!cipher || !variant || !key || (length && (!source || !target)))
    return CIPHERLAB_NULL_ARGUMENT;
  if (!variant_runs(variant, cipher) || !ghash_find(method))
    return CIPHERLAB_BAD_VARIANT;
  if (cipher->block_bytes != GHASH_BLOCK)
    return CIPHERLAB_BAD_MODE;
  if (operation != CIPHERLAB_ENCRYPT && operation != CIPHERLAB_DECRYPT)
    return CIPHERLAB_BAD_OPERATION;
  if (key_length != cipher->key_bytes)
    return CIPHERLAB_BAD_KEY_LENGTH;
  if (length > CIPHERLAB_GCM_MAX_BYTES)
    return CIPHERLAB_BAD_LENGTH;
  if (threads < 1 || threads > CIPHERLAB_MAX_THREADS)
    return CIPHERLAB_BAD_THREADS;
  const uintptr_t a = (uintptr_t)source, b = (uintptr_t)target;
  return a != b && (a < b ? b - a : a - b) < length ? CIPHERLAB_OVERLAP : CIPHERLAB_OK;
}

cipherlab_status cipherlab_gcm(const cipherlab_cipher *cipher, const cipherlab_variant *variant,
                               const char *method, cipherlab_operation operation,
                               const uint8_t *key, size_t key_length, const uint8_t *iv,
                               size_t iv_length, const uint8_t *aad, size_t aad_length,
                               uint8_t *tag, size_t tag_length, const uint8_t *source,
                               uint8_t *target, size_t length, int threads) {
  cipherlab_status status =
      check(cipher, variant, method, operation, key, key_length, source, target, length, threads);
  if (status != CIPHERLAB_OK)
    return status;
  if (!iv_length)
    return CIPHERLAB_BAD_IV_LENGTH;
  if (!tag_length_allowed(tag_length))
    return CIPHERLAB_BAD_LENGTH;
  if (!iv || !tag || (aad_length && !aad))
    return CIPHERLAB_NULL_ARGUMENT;

  const gcm_message message = {iv, aad, source, target, iv_length, aad_length, length};
  schedule keys;
  gcm_key prepared;
  variant_expand_key(variant, cipher, key, 0, &keys);
  gcm_prepare(&prepared, variant, &keys, ghash_find(method), aad_length + length);
  if (operation == CIPHERLAB_ENCRYPT)
    gcm_seal(&prepared, &message, tag, tag_length, (size_t)threads);
  else if (!gcm_open(&prepared, &message, tag, tag_length, (size_t)threads))
    status = CIPHERLAB_BAD_TAG;
  wipe(&keys, sizeof keys);
  wipe(&prepared, sizeof prepared);
  return status;
}

cipherlab_status cipherlab_gcm_piece(const cipherlab_cipher *cipher,
                                     const cipherlab_variant *variant, const char *method,
                                     cipherlab_operation operation, const uint8_t *key,
                                     size_t key_length, const uint8_t counter[16],
                                     uint8_t state[16], const uint8_t *source, uint8_t *target,
                                     size_t length, int threads) {
  const cipherlab_status status =
      check(cipher, variant, method, operation, key, key_length, source, target, length, threads);
  if (status != CIPHERLAB_OK)
    return status;
  if (!counter || !state)
    return CIPHERLAB_NULL_ARGUMENT;

  schedule keys;
  gcm_key prepared;
  variant_expand_key(variant, cipher, key, 0, &keys);
  gcm_prepare(&prepared, variant, &keys, ghash_find(method), length);
  const bool decrypts = operation == CIPHERLAB_DECRYPT;
  const gcm_piece piece = {&prepared, decrypts, !decrypts, load_be128(counter),
                           source,    target,   length};
  store_be128(state, gcm_run(&piece, load_be128(state), (size_t)threads));
  wipe(&keys, sizeof keys);
  wipe(&prepared, sizeof prepared);
  return CIPHERLAB_OK;
}

cipherlab_status cipherlab_ghash(const char *method, const uint8_t key[16], uint8_t state[16],
                                 const uint8_t *data, size_t length, int threads) {
  if (!key || !state)
    return CIPHERLAB_NULL_ARGUMENT;
  if (!ghash_find(method))
    return CIPHERLAB_BAD_VARIANT;
  if (threads < 1 || threads > CIPHERLAB_MAX_THREADS)
    return CIPHERLAB_BAD_THREADS;

  gcm_key prepared = {0};
  ghash_prepare(&prepared.hash, ghash_find(method), load_be128(key), data ? length : 0);
  const gcm_piece piece = {
      .key = &prepared, .hashes_source = true, .source = data, .length = length};
  store_be128(state, data ? gcm_run(&piece, load_be128(state), (size_t)threads)
                          : ghash_skip(&prepared.hash, load_be128(state), ghash_blocks(length)));
  wipe(&prepared, sizeof prepared);
  return CIPHERLAB_OK;
}
