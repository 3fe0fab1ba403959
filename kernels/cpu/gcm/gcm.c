#include "gcm.h"

#include "threads.h"

enum {
  /* Encrypted, then hashed while it is still in the cache. */
  STEP_BYTES = 16 * 1024,
  MIN_SHARE_BYTES = 64 * 1024,
  USUAL_IV_BYTES = 12,
};

/* Only the counter's low 32 bits count, and they wrap. */
static uint128 advance(uint128 counter, size_t blocks) {
  return counter >> 32 << 32 | (uint32_t)(counter + blocks);
}

static uint128 encrypt_block(const gcm_key *key, uint128 value) {
  uint8_t block[GHASH_BLOCK];
  store_be128(block, value);
  key->variant->encrypt(key->keys, block, block, 1);
  value = load_be128(block);
  wipe(block, sizeof block);
  return value;
}

void gcm_prepare(gcm_key *key, const cipherlab_variant *variant, const schedule *keys,
                 const ghash_method *method, size_t length) {
  key->variant = variant;
  key->keys = keys;
  ghash_prepare(&key->hash, method, encrypt_block(key, 0), length);
}

static uint128 run_serially(const gcm_piece *piece, uint128 state, size_t start, size_t stop) {
  const ghash_key *hash = &piece->key->hash;
  span work = {
      .mode = CIPHERLAB_CTR,
      .variant = piece->key->variant,
      .keys = piece->key->keys,
      .block_bytes = GHASH_BLOCK,
  };
  for (size_t length; start < stop; start += length) {
    const uint128 counter = advance(piece->counter, start / GHASH_BLOCK);
    const uint64_t before_wrap = (((uint64_t)1 << 32) - (uint32_t)counter) * GHASH_BLOCK;
    length = stop - start < STEP_BYTES ? stop - start : STEP_BYTES;
    length = length < before_wrap ? length : (size_t)before_wrap;
    if (piece->hashes_source)
      state = ghash_absorb(hash, state, piece->source + start, length);
    if (piece->target) {
      store_be128(work.iv, counter);
      work.source = piece->source + start;
      work.target = piece->target + start;
      work.length = length;
      span_run(&work);
    }
    if (piece->hashes_target)
      state = ghash_absorb(hash, state, piece->target + start, length);
  }
  return state;
}

typedef struct shares {
  const gcm_piece *piece;
  size_t step;
  uint128 hashes[CIPHERLAB_MAX_THREADS];
} shares;

/* Leaves the share's hash as it counts at the end of the piece. */
static void run_share(void *context, size_t index) {
  shares *all = context;
  const size_t length = all->piece->length, start = index * all->step;
  const size_t stop = length - start < all->step ? length : start + all->step;
  const uint128 hash = run_serially(all->piece, 0, start, stop);
  all->hashes[index] = ghash_skip(&all->piece->key->hash, hash, ghash_blocks(length - stop));
}

uint128 gcm_run(const gcm_piece *piece, uint128 state, size_t threads) {
  size_t count = piece->length / MIN_SHARE_BYTES;
  count = count < threads ? count : threads;
  if (count < 2)
    return run_serially(piece, state, 0, piece->length);

  shares all = {.piece = piece};
  all.step = ((piece->length - 1) / count / STEP_BYTES + 1) * STEP_BYTES;
  count = (piece->length - 1) / all.step + 1;
  run_in_parallel(count, run_share, &all);
  state = ghash_skip(&piece->key->hash, state, ghash_blocks(piece->length));
  for (size_t i = 0; i < count; i++)
    state ^= all.hashes[i];
  wipe(all.hashes, count * sizeof *all.hashes);
  return state;
}

static uint128 absorb_lengths(const gcm_key *key, uint128 state, size_t first, size_t second) {
  return ghash_skip(&key->hash, state ^ (uint128)first << 67 ^ (uint128)second << 3, 1);
}

/* J0 in the standard. */
static uint128 first_counter(const gcm_key *key, const gcm_message *message) {
  if (message->iv_length != USUAL_IV_BYTES) {
    const uint128 state = ghash_absorb(&key->hash, 0, message->iv, message->iv_length);
    return absorb_lengths(key, state, 0, message->iv_length);
  }
  uint8_t block[GHASH_BLOCK] = {[GHASH_BLOCK - 1] = 1};
  memcpy(block, message->iv, USUAL_IV_BYTES);
  return load_be128(block);
}

static gcm_piece piece_of(const gcm_key *key, const gcm_message *message) {
  return (gcm_piece){
      .key = key,
      .counter = advance(first_counter(key, message), 1),
      .source = message->source,
      .target = message->target,
      .length = message->length,
  };
}

static void run_for_tag(const gcm_piece *piece, const gcm_message *message, size_t threads,
                        uint8_t tag[GHASH_BLOCK]) {
  const gcm_key *key = piece->key;
  uint128 state = ghash_absorb(&key->hash, 0, message->aad, message->aad_length);
  state = absorb_lengths(key, gcm_run(piece, state, threads), message->aad_length, message->length);
  store_be128(tag, state ^ encrypt_block(key, advance(piece->counter, UINT32_MAX)));
}

void gcm_seal(const gcm_key *key, const gcm_message *message, uint8_t *tag, size_t tag_length,
              size_t threads) {
  gcm_piece piece = piece_of(key, message);
  piece.hashes_target = true;
  uint8_t whole[GHASH_BLOCK];
  run_for_tag(&piece, message, threads, whole);
  memcpy(tag, whole, tag_length);
  wipe(whole, sizeof whole);
}

bool gcm_open(const gcm_key *key, const gcm_message *message, const uint8_t *tag, size_t tag_length,
              size_t threads) {
  const gcm_piece decryption = piece_of(key, message);
  gcm_piece check = decryption;
  check.hashes_source = true;
  check.target = NULL;
  uint8_t expected[GHASH_BLOCK];
  run_for_tag(&check, message, threads, expected);
  volatile uint8_t difference = 0; /* volatile: the time must not tell where the tags differ */
  for (size_t i = 0; i < tag_length; i++)
    difference |= expected[i] ^ tag[i];
  wipe(expected, sizeof expected);
  if (difference)
    return false;
  gcm_run(&decryption, 0, threads);
  return true;
}
