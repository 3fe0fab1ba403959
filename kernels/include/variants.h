/* The contract between the modes and an implementation of a cipher family. */
#ifndef CIPHERLAB_VARIANTS_H
#define CIPHERLAB_VARIANTS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "ciphers.h"

/* In all of these, `in` and `out` are the same or disjoint. */

/* Transforms `blocks` independent blocks. */
typedef void block_function(const schedule *keys, const uint8_t *in, uint8_t *out, size_t blocks);
/* A whole mode over `length` bytes. In CTR, a NULL `in` asks for the keystream. */
typedef void mode_function(const schedule *keys, const uint8_t *iv, const uint8_t *in, uint8_t *out,
                           size_t length);
/* Does what expand_key does. */
typedef void key_function(const cipherlab_cipher *cipher, const uint8_t *key, int decrypt,
                          schedule *keys);
/* Asks the CPU, so it must be compiled for the oldest one. Cheap enough for every call. */
typedef bool cpu_test(void);

struct cipherlab_variant {
  const char *name;
  const cipherlab_variant *reference; /* that of the ciphers it runs; a reference names itself */
  block_function *encrypt;
  block_function *decrypt; /* given the decryption keys */
  cpu_test *supported;     /* NULL if every CPU can run the variant */
  /* Each of these may be NULL: the modes are then built on the block functions. */
  mode_function *ctr, *cbc_encrypt, *cbc_decrypt;
  key_function *expand;
};

typedef struct cpu_feature {
  const char *name;
  cpu_test *present;
} cpu_feature;

typedef struct cpu_engine {
  const char *name;
  const cpu_feature *features; /* ends with an entry without a name */
} cpu_engine;

/* The engine of the architecture being built for, if CIPHERLAB_SIMD is defined. */
extern const cpu_engine simd_engine;

typedef struct variant_list {
  const cipherlab_variant *variant;
  int rank;
  struct variant_list *next;
} variant_list;

void add_simd_variant(variant_list *entry);

/* In C++: defines a variant of the SIMD engine, and makes it known as the library loads. Of a
 * cipher's variants, the one of lowest rank is the fastest. The value must be a constant, because
 * its file may be compiled for instructions that this processor lacks. */
#define SIMD_VARIANT(symbol, rank, ...)                                                            \
  extern constexpr cipherlab_variant symbol = __VA_ARGS__;                                         \
  static variant_list symbol##_entry = {&symbol, rank, nullptr};                                   \
  __attribute__((constructor)) static void register_##symbol() {                                   \
    add_simd_variant(&symbol##_entry);                                                             \
  }

bool variant_runs(const cipherlab_variant *variant, const cipherlab_cipher *cipher);

/* The same round keys as expand_key's, by the quickest way that the variant has. */
static inline void variant_expand_key(const cipherlab_variant *variant,
                                      const cipherlab_cipher *cipher, const uint8_t *key,
                                      int decrypt, schedule *keys) {
  (variant->expand ? variant->expand : expand_key)(cipher, key, decrypt, keys);
}

/* The same, by this processor's fastest variant. */
key_function fastest_expand_key;

#ifdef __cplusplus
}
#endif

#endif
