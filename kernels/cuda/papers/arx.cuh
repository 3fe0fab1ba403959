// LEA, CHAM and HIGHT, one block to a thread.
//
// A span's counters differ only in their last four bytes. With PRECOMPUTE, every step that those
// bytes have not yet reached takes its result from `ready`, which the host fills in order for each
// span (An, Kim, Kwon, Seo and Seo, 2020).
#pragma once

#include "papers/words.cuh"
#include "span.cuh"

#include "cham.h"
#include "hight.h"
#include "lea.h"

template <int Bits> struct BlockWords {
  static constexpr int kCount = 8 * BLOCK_BYTES / Bits, kPerRegister = 32 / Bits;
  Word<Bits> x[kCount];
  // Whether a word is still the same for every counter. The compiler resolves these.
  bool fixed[kCount];

  DEVICE explicit BlockWords(const Block &block) {
    UNROLL
    for (int i = 0; i < kCount; ++i) {
      x[i] = {block.w[i / kPerRegister] >> i % kPerRegister * Bits};
      fixed[i] = PRECOMPUTE && i < kCount - kPerRegister;
    }
  }

  DEVICE Block block() const {
    Block block{};
    UNROLL
    for (int i = 0; i < kCount; ++i) {
      block.w[i / kPerRegister] |= (x[i].value & ~0u >> (32 - Bits)) << i % kPerRegister * Bits;
    }
    return block;
  }

  // Follows a step that changed word `target` by word `source`. Where the host knows the result,
  // nothing uses the step's instructions, and the compiler drops them.
  DEVICE void settle(int target, int source, const u32 *&ready) {
    fixed[target] = fixed[target] && fixed[source];
    if (fixed[target]) {
      x[target] = {*ready++};
    }
  }
};

#if defined(LEA)
DEVICE Block encrypt(const Block &block, const u32 *key_words, const u32 *ready) {
  BlockWords<32> s(block);
  UNROLL
  for (int r = 0; r < ROUNDS; ++r) {
    lea::encrypt_round(s.x[r % 4], s.x[(r + 1) % 4], s.x[(r + 2) % 4], s.x[(r + 3) % 4],
                       WordKeys<32>{key_words}, r);
    UNROLL
    for (int step = 3; step > 0; --step) {
      s.settle((r + step) % 4, (r + step - 1) % 4, ready);
    }
  }
  return s.block();
}
#elif defined(CHAM)
DEVICE Block encrypt(const Block &block, const u32 *key_words, const u32 *ready) {
  constexpr int kBits = 2 * BLOCK_BYTES, kKeyCount = 16 * KEY_BYTES / kBits;
  const WordKeys<kBits> keys{key_words};
  BlockWords<kBits> s(block);
  UNROLL
  for (int r = 0; r < cham::kGroup; ++r) {
    const Word<kBits> a = s.x[r % 4] ^ keys.number(r), b = s.x[(r + 1) % 4];
    s.x[r % 4] = r % 2 ? rotl<1>(a + (rotl<8>(b) ^ keys[r])) : rotl<8>(a + (rotl<1>(b) ^ keys[r]));
    s.settle(r % 4, (r + 1) % 4, ready);
  }
  UNROLL
  for (int first = cham::kGroup; first < ROUNDS; first += cham::kGroup) {
    cham::encrypt_group<kKeyCount>(s.x, keys, first);
  }
  return s.block();
}
#else
// A fixed source also settles the term that HIGHT joins to a byte that varies.
DEVICE Block encrypt(const Block &block, const u32 *key_words, const u32 *ready) {
  const WordKeys<8> keys{key_words};
  BlockWords<8> s(block);
  hight::whiten<false>(s.x, keys, 0);
  UNROLL
  for (int step = 0; step < 4 * hight::kGroup; ++step) {
    const int source = (8 + 2 * step - step / 4) % 8, target = (source + 1) % 8;
    const Word<8> from = s.x[source], key = keys[8 + step];
    Word<8> term = step % 2 ? hight::f0(from) + key : hight::f1(from) ^ key;
    if (s.fixed[source] && !s.fixed[target]) {
      term = {*ready++};
    }
    s.x[target] = step % 2 ? s.x[target] ^ term : s.x[target] + term;
    s.settle(target, source, ready);
  }
  UNROLL
  for (int first = hight::kGroup; first < hight::kRounds; first += hight::kGroup) {
    hight::group<false>(s.x, keys, first);
  }
  hight::take_back_move<false>(s.x);
  hight::whiten<false>(s.x, keys, 4);
  return s.block();
}
#endif
