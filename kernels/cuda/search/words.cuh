// Key search with one key at a time in each thread, for ciphers with 128-bit keys and blocks.
//
// VARYING marks the key's words that differ within a group. Knowing it, the compiler works out
// whatever depends only on the others once per group.
#pragma once

#include "search/window.cuh"

struct Known {
  Block plaintext, ciphertext;
  Block members[32]; // what each key of a group adds to the first
};

template <class Fits>
DEVICE void scan_words(const Window &window, const Known &known, const Fits &fits) {
  window.scan([&](KeyNumber first) {
    u32 found = 0;
    ROLLED
    for (int member = 0; member < 32; ++member) {
      Block key;
      UNROLL
      for (int i = 0; i < 4; ++i) {
        key.w[i] =
            swap_bytes(first.word(3 - i)) | (VARYING >> i & 1 ? known.members[member].w[i] : 0);
      }
      found |= u32(fits(key)) << member;
    }
    return found;
  });
}
