// PRESENT and GIFT on bit slices.
//
// The state is too large for the registers. But in both ciphers the outputs of four neighbouring
// S-boxes make four whole nibbles, so sixteen slices can pass two rounds between load and store.
#pragma once

#include "simd/bitslice.h"
#include "simd/spn_ciphers.h"

namespace {

template <class Cipher, bool Inverse> struct SpnRounds {
  using Circuit = typename Cipher::Circuit;
  using Masks = uint32_t[Cipher::kSlots];
  static constexpr int kBits = Circuit::kBits;
  static constexpr bool kBigEndian = true;
  // With a key before the first round, that round stands alone. The others go in pairs.
  static constexpr int kAlone = -Cipher::kFirstKey, kPairs = Cipher::kRounds / 2;
  static_assert(kAlone + 2 * kPairs == Cipher::kRounds);
  alignas(kVectorBytes) Masks masks[kAlone + Cipher::kRounds];

  explicit SpnRounds(const schedule &keys) {
    ROLLED
    for (int round = Cipher::kFirstKey; round < Cipher::kRounds; ++round) {
      const uint128 key = Cipher::round_key(keys, round);
      UNROLL
      for (int slot = 0; slot < Cipher::kSlots; slot += 16)
        spread_bits<16>(uint32_t(key >> slot), masks[kAlone + round] + slot);
    }
  }

  OUTLINED Vec *run(Vec *from, Vec *to, Ahead &ahead) const {
    const auto exchange = [&] {
      Vec *written = to;
      to = from, from = written;
    };
    if constexpr (kAlone && !Inverse)
      first_round(from, to), exchange();
    ROLLED
    for (int done = 0; done < kPairs; ++done) {
      ahead.fetch<(kBits * kVectorBytes / 64 + kPairs - 1) / kPairs>();
      two_rounds(from, to, masks + 2 * (kAlone + (Inverse ? kPairs - 1 - done : done)));
      exchange();
    }
    if constexpr (kAlone && Inverse)
      first_round(from, to), exchange();
    return from;
  }

private:
  template <int N> CIRCUIT static void substitute(Vec (&x)[N], int first) {
    Vec &x0 = x[first], &x1 = x[first + 1], &x2 = x[first + 2], &x3 = x[first + 3];
#ifdef SIMD_TERNARY
    Signal y0 = {x0}, y1 = {x1}, y2 = {x2}, y3 = {x3};
    SpnLayer<Circuit, Inverse>::substitute(y0, y1, y2, y3);
    x0 = y0.bits, x1 = y1.bits, x2 = y2.bits, x3 = y3.bits;
#else
    Inverse ? Cipher::inverse_box(x0, x1, x2, x3) : Cipher::box(x0, x1, x2, x3);
#endif
  }

  CIRCUIT static Vec add_key(Vec slice, const Masks &key, int bit) {
    return Circuit::keyed(bit) ? slice ^ splat(key[Cipher::slot(bit)]) : slice;
  }

  CIRCUIT void first_round(const Vec *from, Vec *to) const {
    ROLLED
    for (int first = 0; first < kBits; first += 4) {
      Vec x[4];
      UNROLL
      for (int i = 0; i < 4; ++i) {
        const int bit = Inverse ? Circuit::destination(first + i) : first + i;
        x[i] = add_key(from[bit], masks[Inverse], bit);
      }
      substitute(x, 0);
      UNROLL
      for (int i = 0; i < 4; ++i) {
        const int bit = Inverse ? first + i : Circuit::destination(first + i);
        to[bit] = add_key(x[i], masks[!Inverse], bit);
      }
    }
  }

  // The way of a group's sixteen slices, in the order of the second round's nibbles.
  struct Route {
    int source[16] = {}, middle[16] = {}, end[16] = {};

    constexpr explicit Route(int first) {
      for (int i = 0; i < 16; ++i) {
        const int bit = Circuit::destination(first + i), rank = bit / (kBits / 4) * 4 + bit % 4;
        source[rank] = i, middle[rank] = bit, end[rank] = Circuit::destination(bit);
      }
    }
  };

  template <int First = 0>
  CIRCUIT static void two_rounds(const Vec *from, Vec *to, const Masks *keys) {
    constexpr Route kRoute(First);
    Vec x[16];
    UNROLL
    for (int nibble = 0; nibble < 16; nibble += 4) {
      Vec y[4];
      UNROLL
      for (int i = 0; i < 4; ++i) {
        const int bit = Inverse ? kRoute.end[nibble + i] : First + nibble + i;
        y[i] = Inverse ? add_key(from[bit], keys[1], bit) : in_register(from[bit]);
      }
      substitute(y, 0);
      UNROLL
      for (int i = 0; i < 4; ++i) {
        if constexpr (Inverse)
          x[kRoute.source[nibble + i]] =
              in_register(add_key(y[i], keys[0], kRoute.middle[nibble + i]));
        else
          x[nibble + i] = y[i];
      }
    }
    UNROLL
    for (int nibble = 0; nibble < 16; nibble += 4) {
      Vec y[4];
      UNROLL
      for (int i = 0; i < 4; ++i) {
        const int rank = nibble + i;
        y[i] = Inverse ? x[rank] : add_key(x[kRoute.source[rank]], keys[0], kRoute.middle[rank]);
      }
      substitute(y, 0);
      UNROLL
      for (int i = 0; i < 4; ++i) {
        const int bit = Inverse ? First + nibble + i : kRoute.end[nibble + i];
        to[bit] = Inverse ? y[i] : add_key(y[i], keys[1], bit);
      }
    }
    if constexpr (First + 16 < kBits)
      two_rounds<First + 16>(from, to, keys);
  }
};

} // namespace
