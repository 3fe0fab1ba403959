/* The boundary: arguments are checked here, and trusted by everything below. */
#include "bytes.h"
#include "threads.h"

static cipherlab_status check_mode(cipherlab_mode mode, cipherlab_operation operation) {
  if (mode != CIPHERLAB_CTR && mode != CIPHERLAB_ECB && mode != CIPHERLAB_CBC)
    return CIPHERLAB_BAD_MODE;
  if (operation == CIPHERLAB_ENCRYPT || operation == CIPHERLAB_DECRYPT)
    return CIPHERLAB_OK;
  return operation == CIPHERLAB_KEYSTREAM && mode == CIPHERLAB_CTR ? CIPHERLAB_OK
                                                                   : CIPHERLAB_BAD_OPERATION;
}

static cipherlab_status check_lengths(const cipherlab_cipher *cipher, cipherlab_mode mode,
                                      size_t key_length, size_t iv_length, size_t length) {
  if (key_length != cipher->key_bytes)
    return CIPHERLAB_BAD_KEY_LENGTH;
  if (iv_length != (mode == CIPHERLAB_ECB ? 0 : cipher->block_bytes))
    return CIPHERLAB_BAD_IV_LENGTH;
  if (mode != CIPHERLAB_CTR && length % cipher->block_bytes != 0)
    return CIPHERLAB_BAD_LENGTH;
  return CIPHERLAB_OK;
}

static bool partly_overlap(const uint8_t *source, const uint8_t *target, size_t length) {
  uintptr_t a = (uintptr_t)source, b = (uintptr_t)target;
  return a != b && (a < b ? b - a : a - b) < length;
}

cipherlab_status cipherlab_crypt(const cipherlab_cipher *cipher, const cipherlab_variant *variant,
                                 cipherlab_mode mode, cipherlab_operation operation,
                                 const uint8_t *key, size_t key_length, const uint8_t *iv,
                                 size_t iv_length, const uint8_t *source, uint8_t *target,
                                 size_t length, int threads) {
  if (!cipher || !variant || !key || (!iv && iv_length > 0))
    return CIPHERLAB_NULL_ARGUMENT;
  if (!variant_runs(variant, cipher))
    return CIPHERLAB_BAD_VARIANT;
  cipherlab_status status = check_mode(mode, operation);
  if (status == CIPHERLAB_OK)
    status = check_lengths(cipher, mode, key_length, iv_length, length);
  if (status != CIPHERLAB_OK)
    return status;
  if (threads < 1 || threads > CIPHERLAB_MAX_THREADS)
    return CIPHERLAB_BAD_THREADS;
  if (length == 0)
    return CIPHERLAB_OK;
  bool reads = operation != CIPHERLAB_KEYSTREAM;
  if (!target || (reads && !source))
    return CIPHERLAB_NULL_ARGUMENT;
  if (reads && partly_overlap(source, target, length))
    return CIPHERLAB_OVERLAP;

  schedule keys;
  span work = {
      .mode = mode,
      .inverse = operation == CIPHERLAB_DECRYPT && mode != CIPHERLAB_CTR,
      .variant = variant,
      .keys = &keys,
      .block_bytes = cipher->block_bytes,
      .source = reads ? source : NULL,
      .target = target,
      .length = length,
  };
  if (iv_length > 0)
    memcpy(work.iv, iv, iv_length);
  variant_expand_key(variant, cipher, key, work.inverse, &keys);
  span_run_on_threads(&work, (size_t)threads);
  wipe(&keys, sizeof keys);
  return CIPHERLAB_OK;
}
