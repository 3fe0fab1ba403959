/* Bogdanov et al., "PRESENT: An Ultra-Lightweight Block Cipher" (2007). */
#include <pthread.h>

#include "reference.h"
#include "sboxes.h"
#include "spn.h"

static spn tables;
static pthread_once_t tables_built = PTHREAD_ONCE_INIT;

static unsigned destination(unsigned bit) {
  return bit / 4 + 16 * (bit % 4);
}

static void build_tables(void) {
  spn_build(&tables, 8, present_sbox, destination);
}

void present_encrypt(const schedule *keys, const uint8_t *in, uint8_t *out, size_t blocks) {
  pthread_once(&tables_built, build_tables);
  for (; blocks > 0; blocks--, in += 8, out += 8) {
    uint64_t state = load_be64(in);
    for (unsigned round = 0; round < keys->rounds; round++)
      state = (uint64_t)spn_round(&tables, 8, state ^ keys->u64[round]);
    store_be64(out, state ^ keys->u64[keys->rounds]);
  }
}

void present_decrypt(const schedule *keys, const uint8_t *in, uint8_t *out, size_t blocks) {
  pthread_once(&tables_built, build_tables);
  for (; blocks > 0; blocks--, in += 8, out += 8) {
    uint64_t state = load_be64(in) ^ keys->u64[keys->rounds];
    for (unsigned round = keys->rounds; round-- > 0;)
      state = (uint64_t)spn_inverse_round(&tables, 8, state) ^ keys->u64[round];
    store_be64(out, state);
  }
}
