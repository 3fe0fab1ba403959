#include "variants.h"

#include <string.h>

static const struct {
  const char *name;
  const cipherlab_variant *variants;
} engines[] = {
    {"reference", reference_variants},
};

static const cipherlab_variant *variants_of(const char *engine) {
  for (size_t i = 0; engine && i < sizeof engines / sizeof *engines; i++)
    if (strcmp(engines[i].name, engine) == 0)
      return engines[i].variants;
  return NULL;
}

bool variant_runs(const cipherlab_variant *variant, const cipherlab_cipher *cipher) {
  return variant->family == cipher->family && (!variant->supported || variant->supported());
}

const cipherlab_variant *cipherlab_variant_at(const cipherlab_cipher *cipher, const char *engine,
                                              size_t index) {
  const cipherlab_variant *variant = variants_of(engine);
  if (!cipher || !variant)
    return NULL;
  for (; variant->name; variant++)
    if (variant_runs(variant, cipher) && index-- == 0)
      return variant;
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
