// The rounds of LEA, CHAM and HIGHT, for the kernels of lanes.h.
#pragma once

// The circuits must see `rotl` first.
#include "simd/words.h"

#include "circuits/cham.h"
#include "circuits/hight.h"
#include "circuits/lea.h"
#include "variants.h"

namespace {

struct LeaRounds {
  using Type = uint32_t;
  static constexpr int kWords = 4;
  const uint32_t *first, *end;

  explicit LeaRounds(const schedule &keys) : first(keys.u32), end(keys.u32 + 6 * keys.rounds) {}

  template <bool Inverse, class Word> CIRCUIT void run(Word (&x)[4]) const {
    constexpr int kGroupKeys = 4 * 6;
    if constexpr (Inverse) {
      ROLLED
      for (const uint32_t *at = end; at != first; at -= kGroupKeys)
        lea::decrypt<4>(x, KeyWords<Word>{at - kGroupKeys});
    } else {
      // Outside the loop, the compiler can share the steps that are the same for all counters.
      lea::encrypt<4>(x, KeyWords<Word>{first});
      ROLLED
      for (const uint32_t *at = first + kGroupKeys; at != end; at += kGroupKeys)
        lea::encrypt<4>(x, KeyWords<Word>{at});
    }
  }
};

template <class T> struct ChamRounds {
  using Type = T;
  static constexpr int kWords = 4;
  static constexpr int kKeys = 16, kMostRounds = 120;
  uint32_t filled[kKeys];
  int rounds;

  // The eight round keys of CHAM-128/128 are simply held twice.
  explicit ChamRounds(const schedule &keys) : rounds(int(keys.rounds)) {
    const size_t last = keys.length / sizeof(T) - 1;
    for (size_t i = 0; i < kKeys; ++i)
      filled[i] = sizeof(T) == 4 ? keys.u32[i & last] : fill_32_bits(keys.u16[i & last]);
  }

  template <bool Inverse, class Word> CIRCUIT void run(Word (&x)[4]) const {
    if constexpr (Inverse) {
      ROLLED
      for (int first = rounds - cham::kGroup; first >= 0; first -= cham::kGroup)
        cham::decrypt_group<8 * sizeof(T), kKeys>(x, group<Word>(first), 0);
    } else {
      // As in LEA, the steps that no counter has reached yet can be shared.
      cham::encrypt_group<kKeys>(x, group<Word>(0), 0);
      ROLLED
      for (int first = cham::kGroup; first < rounds; first += cham::kGroup)
        cham::encrypt_group<kKeys>(x, group<Word>(first), 0);
    }
  }

private:
  // Loading a round's number costs no vector instruction, as counting would.
  struct Numbers {
    uint32_t filled[kMostRounds] = {};

    constexpr Numbers() {
      for (int round = 0; round < kMostRounds; ++round)
        filled[round] = fill_32_bits(T(round));
    }
  };
  static constexpr Numbers kNumbers = {};

  template <class Word> struct Group : KeyWords<Word> {
    const uint32_t *numbers;

    CIRCUIT Word number(int round) const {
      return Word::everywhere(numbers[round]);
    }
  };

  template <class Word> CIRCUIT Group<Word> group(unsigned first) const {
    return {{filled + first % kKeys}, kNumbers.filled + first};
  }
};

// The circuit finds these in place of its own F0 and F1, which would take three rotations each.
constexpr Affine kHightF0 = Affine::circulant(1 << 1 | 1 << 2 | 1 << 7);
constexpr Affine kHightF1 = Affine::circulant(1 << 3 | 1 << 4 | 1 << 6);

template <int Ways> CIRCUIT Lanes<uint8_t, Ways> f0(const Lanes<uint8_t, Ways> &x) {
  return x.template each<apply<kHightF0>>();
}

template <int Ways> CIRCUIT Lanes<uint8_t, Ways> f1(const Lanes<uint8_t, Ways> &x) {
  return x.template each<apply<kHightF1>>();
}

struct HightRounds {
  using Type = uint8_t;
  static constexpr int kWords = 8, kKeys = 8 + 128;
  uint32_t filled[kKeys];

  explicit HightRounds(const schedule &keys) {
    for (int i = 0; i < kKeys; ++i)
      filled[i] = fill_32_bits(keys.u8[i]);
  }

  template <bool Inverse, class Word> CIRCUIT void run(Word (&x)[8]) const {
    const KeyWords<Word> keys = {filled};
    if constexpr (Inverse) {
      hight::crypt<true>(x, keys);
    } else {
      // A counter's low bytes take seven rounds to reach all others. Outside the loop, the steps
      // that they miss can be shared.
      hight::whiten<false>(x, keys, 0);
      hight::group<false>(x, keys, 0);
      ROLLED
      for (int done = hight::kGroup; done < hight::kRounds; done += hight::kGroup)
        hight::group<false>(x, keys, done);
      hight::take_back_move<false>(x);
      hight::whiten<false>(x, keys, 4);
    }
  }
};

} // namespace
