// Bitsliced CHAM.
#pragma once

#include "sliced/words.cuh"

#include "cham.h"

constexpr int kWordBits = kBlockBits / 4;
constexpr int kKeySlices = 16 * KEY_BYTES;

DEVICE void crypt_slices(u32 (&x)[kBlockBits], const u32 *key_slices) {
  constexpr int kKeyCount = kKeySlices / kWordBits;
  as_words<kWordBits>(x, [&](Slices<kWordBits>(&words)[4]) {
    // A pass of the loop uses every key once, so that their addresses are constants.
    constexpr int kGroups = ROUNDS / cham::kGroup, kPass = kKeyCount / cham::kGroup;
    ROLLED
    for (int pass = 0; pass < (kGroups + kPass - 1) / kPass; ++pass) {
      UNROLL
      for (int step = 0; step < kPass; ++step) {
        const int group = kInverse ? kGroups - 1 - (pass * kPass + step) : pass * kPass + step;
        const int key = (kInverse ? kGroups - 1 - step : step) % kPass * cham::kGroup;
        const SlicedKeys<kWordBits> keys{key_slices + key * kWordBits};
        if (step == 0 || (0 <= group && group < kGroups)) {
          if constexpr (kInverse) {
            cham::decrypt_group<kWordBits, cham::kGroup>(words, keys, cham::kGroup * group);
          } else {
            cham::encrypt_group<cham::kGroup>(words, keys, cham::kGroup * group);
          }
        }
      }
    }
  });
}
