#include "variants.h"

#include <string.h>

static const cpu_feature no_features[] = {{0}};
static const cpu_engine reference_engine = {"reference", no_features};

static const cpu_engine *const engines[] = {
    &reference_engine,
#ifdef CIPHERLAB_SIMD
    &simd_engine,
#endif
};

static variant_list *simd_variants;

void add_simd_variant(variant_list *entry) {
  variant_list **place = &simd_variants;
  while (*place && (*place)->rank <= entry->rank)
    place = &(*place)->next;
  entry->next = *place;
  *place = entry;
}

static const cpu_engine *find_engine(const char *name) {
  for (size_t i = 0; name && i < sizeof engines / sizeof *engines; i++)
    if (strcmp(engines[i]->name, name) == 0)
      return engines[i];
  return NULL;
}

int cipherlab_has_engine(const char *engine) {
  return find_engine(engine) != NULL;
}

const char *cipherlab_feature_at(const char *engine, size_t index) {
  const cpu_engine *found = find_engine(engine);
  if (!found)
    return NULL;
  for (const cpu_feature *feature = found->features; feature->name; feature++)
    if (feature->present() && index-- == 0)
      return feature->name;
  return NULL;
}

bool variant_runs(const cipherlab_variant *variant, const cipherlab_cipher *cipher) {
  return variant->reference == cipher->reference && (!variant->supported || variant->supported());
}

void fastest_expand_key(const cipherlab_cipher *cipher, const uint8_t *key, int decrypt,
                        schedule *keys) {
  const variant_list *entry = simd_variants;
  while (entry && !variant_runs(entry->variant, cipher))
    entry = entry->next;
  variant_expand_key(entry ? entry->variant : cipher->reference, cipher, key, decrypt, keys);
}

const cipherlab_variant *cipherlab_variant_at(const cipherlab_cipher *cipher, const char *engine,
                                              size_t index) {
  const cpu_engine *found = find_engine(engine);
  if (!cipher || !found)
    return NULL;
  if (found == &reference_engine)
    return index == 0 ? cipher->reference : NULL;
  for (const variant_list *entry = simd_variants; entry; entry = entry->next)
    if (variant_runs(entry->variant, cipher) && index-- == 0)
      return entry->variant;
  return NULL;
}

const cipherlab_variant *cipherlab_find_variant(const cipherlab_cipher *cipher, const char *engine,
                                                const char *name) {
  if (!name)
    return NULL;
  for (size_t i = 0;; i++) {
    const cipherlab_variant *variant = cipherlab_variant_at(cipher, engine, i);
    if (!variant || strcmp(name, "best") == 0 || strcmp(name, variant->name) == 0)
      return variant;
  }
}

const char *cipherlab_variant_name(const cipherlab_variant *variant) {
  return variant ? variant->name : NULL;
}
