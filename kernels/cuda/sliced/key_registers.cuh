// The key schedules of PRESENT and GIFT, run on slices beside the rounds (Kim et al., 2022). Bits
// are counted from the least significant. `add` joins the current round key to the state, and
// `advance` moves to the next.
#pragma once

#include "sliced/tile.cuh"

#include "gift.h"
#include "present.h"

constexpr int kKeyBits = 8 * KEY_BYTES;

// Bit i of the register takes bit `from(i)`.
template <class From> DEVICE void move_bits(u32 (&bits)[kKeyBits], const From &from) {
  u32 moved[kKeyBits];
  UNROLL
  for (int i = 0; i < kKeyBits; ++i) {
    moved[i] = bits[from(i)];
  }
  UNROLL
  for (int i = 0; i < kKeyBits; ++i) {
    bits[i] = moved[i];
  }
}

template <class Cipher> struct KeyRegister;

template <> struct KeyRegister<Present> {
  static constexpr bool kWhitens = true;
  u32 bits[kKeyBits];
  u32 round = 1;

  DEVICE void add(u32 (&state)[64]) const {
    UNROLL
    for (int i = 0; i < 64; ++i) {
      state[i] ^= bits[kKeyBits - 64 + i];
    }
  }

  DEVICE void advance() {
    move_bits(bits, [](int i) { return (i + kKeyBits - 61) % kKeyBits; });
    UNROLL
    for (int nibble = 1; nibble <= (kKeyBits == 80 ? 1 : 2); ++nibble) {
      u32 *x = bits + kKeyBits - 4 * nibble;
      SpnLayer<Present>::substitute(x[0], x[1], x[2], x[3]);
    }
    UNROLL
    for (int i = 0; i < 5; ++i) {
      bits[(kKeyBits == 80 ? 15 : 62) + i] ^= spread_bit(round, i);
    }
    ++round;
  }
};

template <int Bits> DEVICE void add_gift_constant(u32 (&state)[Bits], u32 constant) {
  UNROLL
  for (int i = 0; i < 6; ++i) {
    state[4 * i + 3] ^= spread_bit(constant, i);
  }
  state[Bits - 1] = ~state[Bits - 1];
}

template <int Bits> struct KeyRegister<Gift<Bits>> {
  static constexpr bool kWhitens = false;
  u32 bits[kKeyBits];
  u32 constant = Gift<Bits>::next_constant(0);

  DEVICE void add(u32 (&state)[Bits]) const {
    UNROLL
    for (int i = 0; i < Bits / 4; ++i) {
      state[4 * i + Gift<Bits>::kKeyBit] ^= bits[i];
      state[4 * i + Gift<Bits>::kKeyBit + 1] ^= bits[(Bits == 64 ? 16 : 64) + i];
    }
    add_gift_constant(state, constant);
  }

  DEVICE void advance() {
    move_bits(bits, [](int i) { return i < 96 ? i + 32 : Gift<Bits>::turned_key_bit(i - 96); });
    constant = Gift<Bits>::next_constant(constant);
  }
};
