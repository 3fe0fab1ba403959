// PRESENT and GIFT in one shape: every round substitutes, permutes and adds a key.
//
// `round_key` gives a round's key as a string of bits, and `slot(bit)` is the place there of what
// is added to a bit of the state. The S-boxes here use gates of two inputs, for processors that
// have no others.
#pragma once

// The circuits must see `lop3` first.
#include "simd/gates.h"

#include "circuits/gift.h"
#include "circuits/present.h"
#include "variants.h"

namespace {

struct PresentCipher {
  using Circuit = Present;
  static constexpr int kRounds = 31, kSlots = 64;
  // Key -1 is added before the first round.
  static constexpr int kFirstKey = -1;

  static constexpr int slot(int bit) {
    return bit;
  }

  CIRCUIT static uint128 round_key(const schedule &keys, int round) {
    return keys.u64[round + 1];
  }

  // Courtois, Hulme and Mourouzis, "Solving circuit optimisation problems" (2011).
  CIRCUIT static void box(Vec &x0, Vec &x1, Vec &x2, Vec &x3) {
    const Vec a = x1 ^ x2, b = x3 ^ (x2 & a), y0 = x0 ^ b, c = x2 ^ (a & b), d = a ^ y0;
    const Vec y1 = d ^ (x0 | c), e = c ^ ~x0;
    x0 = y0, x1 = y1, x2 = b ^ (e | d), x3 = y1 ^ e;
  }

  CIRCUIT static void inverse_box(Vec &x0, Vec &x1, Vec &x2, Vec &x3) {
    const Vec odd = x1 ^ x3, both = x1 & x3, a = (x0 ^ odd) | both, b = x2 ^ both, y0 = ~(x0 ^ b);
    const Vec c = x3 ^ (~odd & (x3 ^ y0));
    x0 = y0, x1 = a ^ (x2 & c), x2 = a ^ (x2 | c), x3 = ~(c ^ (a & (b ^ c)));
  }
};

template <int Bits> struct GiftCipher {
  using Circuit = Gift<Bits>;
  static constexpr int kRounds = Bits == 64 ? 28 : 40, kSlots = Bits / 2 + 16;
  static constexpr int kFirstKey = 0;

  // V, then U, then the constant and a one.
  static constexpr int slot(int bit) {
    if (bit % 4 == 3)
      return Bits / 2 + (bit == Bits - 1 ? 6 : bit / 4);
    return (bit % 4 - Circuit::kKeyBit) * (Bits / 4) + bit / 4;
  }

  CIRCUIT static uint128 round_key(const schedule &keys, int round) {
    static constexpr Constants kConstants;
    return keys.u32[2 * round + 1] | uint64_t(keys.u32[2 * round]) << Bits / 4 |
           uint128(kConstants.values[round]) << Bits / 2;
  }

  // The designers' circuit.
  CIRCUIT static void box(Vec &x0, Vec &x1, Vec &x2, Vec &x3) {
    x1 ^= x0 & x2;
    const Vec y3 = x0 ^ (x1 & x3);
    x2 ^= y3 | x1;
    x3 ^= x2;
    x1 ^= x3;
    x2 ^= y3 & x1;
    x0 = ~x3, x3 = y3;
  }

  CIRCUIT static void inverse_box(Vec &x0, Vec &x1, Vec &x2, Vec &x3) {
    const Vec y3 = x3;
    x2 ^= y3 & x1;
    x3 = ~x0;
    x1 ^= x3;
    x3 ^= x2;
    x2 ^= y3 | x1;
    x0 = y3 ^ (x1 & x3);
    x1 ^= x0 & x2;
  }

private:
  struct Constants {
    uint8_t values[kRounds] = {};

    constexpr Constants() {
      for (int round = 0, constant = 0; round < kRounds; ++round) {
        constant = Circuit::next_constant(constant);
        values[round] = uint8_t(constant | 1 << 6);
      }
    }
  };
};

} // namespace
