// PRESENT and GIFT under a thread's own key, as ROUNDS layers between ROUNDS + 1 key additions.
// The S-box circuit runs on the eight nibbles of a word at once, so no secret chooses an address.
#pragma once

#include "keyed/bytes.cuh"

#include "gift.h"
#include "present.h"

#ifdef FAMILY_PRESENT
using Spn = Present;
#else
using Spn = Gift<8 * BLOCK_BYTES>;
#endif

constexpr u32 kNibbleOnes = 0x11111111;

template <bool Inverse> DEVICE u32 substitute_nibbles(u32 word) {
  u32 a = word, b = word >> 1, c = word >> 2, d = word >> 3;
  SpnLayer<Spn, Inverse>::substitute(a, b, c, d);
  return (a & kNibbleOnes) | (b & kNibbleOnes) << 1 | (c & kNibbleOnes) << 2 |
         (d & kNibbleOnes) << 3;
}

// Between a block's bytes and the integer they spell, least significant word first.
DEVICE Block reverse_bytes(const Block &x) {
  Block y;
  UNROLL
  for (int i = 0; i < kBlockWords; ++i) {
    y.w[i] = swap_bytes(x.w[kBlockWords - 1 - i]);
  }
  return y;
}

struct Keyed {
  Block added[ROUNDS + 1];

#ifdef FAMILY_PRESENT
  // `top` is the register's top 64 bits, and `rest` its other 16 or 64.
  DEVICE Keyed(const Workspace &, const Key &key) {
    constexpr bool kShort = KEY_BYTES == 10;
    constexpr u64 kSubstituted = ~0ull << (kShort ? 60 : 56);
    u64 top = big_endian(key.w);
    u64 rest = kShort ? swap_bytes(key.w[2]) >> 16 : big_endian(key.w + KEY_BYTES / 4 - 2);
    ROLLED
    for (u64 r = 1; r <= ROUNDS + 1; ++r) {
      added[r - 1] = {{u32(top), u32(top >> 32)}};
      const u64 turned = top << 61 | (kShort ? rest << 45 | top >> 19 : rest >> 3);
      rest = kShort ? (top >> 3 ^ r << 15) & 0xffff : (rest << 61 | top >> 3) ^ r << 62;
      top = (turned & ~kSubstituted) ^ r >> (kShort ? 1 : 2);
      top |= u64(substitute_nibbles<false>(turned >> 32)) << 32 & kSubstituted;
    }
  }
#else
  // Moves bit i of a byte to bit 4i.
  DEVICE static u32 spread(u32 x) {
    x = (x & 0xff) | (x & 0xff) << 12;
    x = (x & 0x000f000f) | (x & 0x000f000f) << 6;
    return ((x & 0x03030303) | (x & 0x03030303) << 3) & kNibbleOnes;
  }

  DEVICE Keyed(const Workspace &, const Key &key) {
    u64 high = big_endian(key.w), low = big_endian(key.w + 2);
    int constant = 0;
    added[0] = {};
    ROLLED
    for (int r = 1; r <= ROUNDS; ++r) {
      const u32 v = low, u = BLOCK_BYTES == 8 ? v >> 16 : u32(high);
      Block key_bits;
      UNROLL
      for (int i = 0; i < kBlockWords; ++i) {
        key_bits.w[i] = (spread(v >> 8 * i) | spread(u >> 8 * i) << 1) << Spn::kKeyBit;
      }
      constant = Spn::next_constant(constant);
      key_bits.w[0] |= spread(constant) << 3;
      key_bits.w[kBlockWords - 1] |= 1u << 31;
      added[r] = key_bits;
      const u32 k1 = __byte_perm(v, 0, 0x3232), k0 = __byte_perm(v, 0, 0x1010);
      low = high << 32 | low >> 32;
      high = u64(__byte_perm(k0 >> 12, k1 >> 2, 0x5410)) << 32 | high >> 32;
    }
  }
#endif

  DEVICE static Block substitute(Block x) {
    UNROLL
    for (int i = 0; i < kBlockWords; ++i) {
      x.w[i] = substitute_nibbles<kInverse>(x.w[i]);
    }
    return x;
  }

  DEVICE static Block permute(const Block &x) {
    Block y{};
    UNROLL
    for (int bit = 0; bit < Spn::kBits; ++bit) {
      const int moved = Spn::destination(bit);
      const int from = kInverse ? moved : bit, to = kInverse ? bit : moved;
      y.w[to / 32] |= (x.w[from / 32] >> from % 32 & 1) << to % 32;
    }
    return y;
  }

  DEVICE Block operator()(const Block &block) const {
    Block x = reverse_bytes(block) ^ added[kInverse ? ROUNDS : 0];
    ROLLED
    for (int r = 1; r <= ROUNDS; ++r) {
      x = kInverse ? substitute(permute(x)) ^ added[ROUNDS - r] : permute(substitute(x)) ^ added[r];
    }
    return reverse_bytes(x);
  }
};
