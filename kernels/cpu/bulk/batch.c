#include "batch.h"

#include "gcm/gcm.h"
#include "modes.h"

static uint8_t *start_of(const batch_column *column, uint64_t i) {
  return column->bytes + (column->offsets ? column->offsets[i] : i * column->width);
}

static size_t length_of(const batch_column *column, uint64_t i) {
  return column->offsets ? column->offsets[i + 1] - column->offsets[i] : column->width;
}

static uint8_t padding_of(const uint8_t *block, size_t size) {
  const uint8_t count = block[size - 1];
  unsigned wrong = count - 1u >= size;
  for (size_t i = 0; i < size; i++)
    wrong |= size - i <= count ? block[i] ^ count : 0u;
  return wrong ? BATCH_REJECTED : count;
}

/* Returns the message's mark. */
static uint8_t run_span(span *part, bool padded) {
  const size_t block = part->block_bytes;
  if (padded && !part->inverse) {
    const size_t filler = block - part->length % block;
    memcpy(part->target, part->source, part->length);
    memset(part->target + part->length, (int)filler, filler);
    part->source = part->target;
    part->length += filler;
  }
  if (part->length > 0)
    span_run(part);
  return padded && part->inverse ? padding_of(part->target + part->length - block, block) : 0;
}

static uint8_t run_gcm(const span *part, const ghash_method *method, gcm_key *key,
                       const batch *work, uint64_t i) {
  const gcm_message message = {
      .iv = start_of(&work->ivs, i),
      .iv_length = length_of(&work->ivs, i),
      .aad = start_of(&work->aad, i),
      .aad_length = length_of(&work->aad, i),
      .source = part->source,
      .target = part->target,
      .length = part->length - (work->decrypt ? work->tag_bytes : 0),
  };
  gcm_prepare(key, part->variant, part->keys, method, message.length + message.aad_length);
  if (work->decrypt)
    return gcm_open(key, &message, part->source + message.length, work->tag_bytes, 1)
               ? 0
               : BATCH_REJECTED;
  gcm_seal(key, &message, part->target + message.length, work->tag_bytes, 1);
  return 0;
}

void cipherlab_batch(const cipherlab_cipher *cipher, const cipherlab_variant *variant,
                     const char *method, const batch *work) {
  const ghash_method *hashing = work->mode == BATCH_GCM ? ghash_find(method) : NULL;
  schedule keys;
  gcm_key hash_key;
  span part = {
      .mode = hashing ? CIPHERLAB_CTR : (cipherlab_mode)work->mode,
      .inverse = work->decrypt && !hashing && work->mode != CIPHERLAB_CTR,
      .variant = variant,
      .keys = &keys,
      .block_bytes = cipher->block_bytes,
  };
  for (uint64_t i = 0; i < work->count; i++) {
    if (work->marks[i])
      continue;
    variant_expand_key(variant, cipher, start_of(&work->keys, i), part.inverse, &keys);
    part.source = start_of(&work->source, i);
    part.target = start_of(&work->target, i);
    part.length = length_of(&work->source, i);
    if (hashing) {
      work->marks[i] = run_gcm(&part, hashing, &hash_key, work, i);
    } else {
      memcpy(part.iv, start_of(&work->ivs, i), length_of(&work->ivs, i));
      work->marks[i] = run_span(&part, work->padded);
    }
  }
  wipe(&keys, sizeof keys);
  wipe(&hash_key, sizeof hash_key);
}

void cipherlab_batch_pack(const uint8_t *source, const uint64_t *starts, uint8_t *target,
                          const uint64_t *offsets, uint64_t count) {
  for (uint64_t i = 0; i < count; i++)
    memcpy(target + offsets[i], source + starts[i], offsets[i + 1] - offsets[i]);
}
