/* Makes one call to the library for count.py to trace, or lists the variants to trace. */
#include <stdio.h>
#include <stdlib.h>

#include "cipherlab.h"

enum { MOST_BYTES = 1 << 16 };

int main(int argc, char **argv) {
  static uint8_t key[32], iv[CIPHERLAB_MAX_BLOCK_BYTES], source[MOST_BYTES], target[MOST_BYTES];
  const cipherlab_cipher *cipher = argc > 2 ? cipherlab_find_cipher(argv[1]) : NULL;
  if (cipher && argc == 3) {
    const cipherlab_variant *variant;
    for (size_t i = 0; (variant = cipherlab_variant_at(cipher, argv[2], i)); i++)
      puts(cipherlab_variant_name(variant));
    return 0;
  }
  size_t length = argc == 5 ? strtoul(argv[4], NULL, 10) : 0;
  if (!cipher || length == 0 || length > MOST_BYTES) {
    fputs("usage: probe CIPHER ENGINE [VARIANT BYTES]\n", stderr);
    return 2;
  }

  const cipherlab_variant *variant = cipherlab_find_variant(cipher, argv[2], argv[3]);
  size_t key_bytes = cipherlab_key_bytes(cipher), block = cipherlab_block_bytes(cipher);
  printf("%p\n", (void *)cipherlab_crypt); /* shows where the library was loaded */
  cipherlab_status status = cipherlab_crypt(cipher, variant, CIPHERLAB_CTR, CIPHERLAB_ENCRYPT, key,
                                            key_bytes, iv, block, source, target, length, 1);
  return status != CIPHERLAB_OK;
}
