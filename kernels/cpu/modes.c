#include "modes.h"

#include "bytes.h"

/* Enough blocks for a variant to work on many at once, and few enough to stay in the L1 cache. */
enum { BATCH_BYTES = 4096 };

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

static uint128 load_counter(const uint8_t *block, size_t block_bytes) {
  return block_bytes == 16 ? load_be128(block) : load_be64(block);
}

static void store_counter(uint8_t *block, size_t block_bytes, uint128 counter) {
  if (block_bytes == 16)
    store_be128(block, counter);
  else
    store_be64(block, (uint64_t)counter);
}

static void run_ctr(const span *work) {
  const size_t block = work->block_bytes;
  uint128 counter = load_counter(work->iv, block);
  uint8_t keystream[BATCH_BYTES];

  for (size_t done = 0; done < work->length; done += BATCH_BYTES) {
    size_t length = smaller(work->length - done, BATCH_BYTES);
    size_t blocks = (length + block - 1) / block;
    for (size_t i = 0; i < blocks; i++)
      store_counter(keystream + i * block, block, counter++);
    work->variant->encrypt(work->keys, keystream, keystream, blocks);
    if (work->source)
      xor_bytes(work->target + done, work->source + done, keystream, length);
    else
      memcpy(work->target + done, keystream, length);
  }
  wipe(keystream, smaller(work->length + block, BATCH_BYTES));
}

static void run_ecb(const span *work) {
  block_function *transform = work->inverse ? work->variant->decrypt : work->variant->encrypt;
  transform(work->keys, work->source, work->target, work->length / work->block_bytes);
}

static void run_cbc_encrypt(const span *work) {
  const uint8_t *previous = work->iv;
  for (size_t done = 0; done < work->length; done += work->block_bytes) {
    uint8_t *block = work->target + done;
    xor_bytes(block, work->source + done, previous, work->block_bytes);
    work->variant->encrypt(work->keys, block, block, 1);
    previous = block;
  }
}

static void run_cbc_decrypt(const span *work) {
  const size_t block = work->block_bytes;
  /* The block before the batch, then a copy of the batch: the target may overwrite the source. */
  uint8_t chain[CIPHERLAB_MAX_BLOCK_BYTES + BATCH_BYTES];
  memcpy(chain, work->iv, block);

  for (size_t done = 0; done < work->length; done += BATCH_BYTES) {
    size_t length = smaller(work->length - done, BATCH_BYTES);
    uint8_t *plaintext = work->target + done;
    memcpy(chain + block, work->source + done, length);
    work->variant->decrypt(work->keys, chain + block, plaintext, length / block);
    xor_bytes(plaintext, plaintext, chain, length);
    memcpy(chain, chain + length, block);
  }
}

static mode_function *own_mode(const span *work) {
  if (work->mode == CIPHERLAB_CBC)
    return work->inverse ? work->variant->cbc_decrypt : work->variant->cbc_encrypt;
  return work->mode == CIPHERLAB_CTR ? work->variant->ctr : NULL;
}

void span_run(const span *work) {
  mode_function *own = own_mode(work);
  if (own)
    own(work->keys, work->iv, work->source, work->target, work->length);
  else if (work->mode == CIPHERLAB_CTR)
    run_ctr(work);
  else if (work->mode == CIPHERLAB_ECB)
    run_ecb(work);
  else if (work->inverse)
    run_cbc_decrypt(work);
  else
    run_cbc_encrypt(work);
}

bool span_splits(const span *work) {
  return work->mode != CIPHERLAB_CBC || work->inverse;
}

span span_part(const span *whole, size_t offset, size_t length) {
  const size_t block = whole->block_bytes;
  span part = *whole;
  part.source = whole->source ? whole->source + offset : NULL;
  part.target = whole->target + offset;
  part.length = length;
  if (whole->mode == CIPHERLAB_CTR)
    store_counter(part.iv, block, load_counter(whole->iv, block) + offset / block);
  else if (whole->mode == CIPHERLAB_CBC && offset > 0)
    memcpy(part.iv, whole->source + offset - block, block);
  return part;
}
