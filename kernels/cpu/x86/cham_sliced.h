// CHAM on bit slices. With gates of three inputs a bit of a round costs three instructions, where
// lanes need five: rotations are free, and the adder takes in the key and the round's number.
#pragma once

#include "simd/bitslice.h"
#include "simd/portable.h"

namespace {

template <class T, bool Inverse> struct ChamSlices {
  static constexpr int kWord = 8 * sizeof(T), kBits = 4 * kWord;
  static constexpr bool kBigEndian = false;
  static constexpr int kMostRounds = ChamRounds<T>::kMostRounds, kNumberBits = 7;
  alignas(kVectorBytes) uint32_t masks[kMostRounds][kWord];
  int rounds;
  uint8_t numbers[kMostRounds + 4] = {}; // zero for the rounds after the last

  // While encrypting, each word is stored with the number of the round that will replace it
  // already added. The round that reads it before then takes that number off with its key.
  explicit ChamSlices(const schedule &keys) : rounds(int(keys.rounds)) {
    const ChamRounds<T> words(keys);
    for (int round = 0; round < rounds; ++round)
      numbers[round] = uint8_t(round);
    ROLLED
    for (int round = 0; round < rounds; ++round) {
      const Scalar<T> early = {T(Inverse ? 0 : numbers[round + 1])};
      const T rotated = (round % 2 ? rotl<8>(early) : rotl<1>(early)).value;
      spread_bits<kWord>(words.filled[round % words.kKeys] ^ rotated, masks[round]);
    }
  }

  // Two rounds replace half of the state. The halves go round a ring of four places, and every
  // CHAM's round count is a multiple of eight, so they end where they began.
  OUTLINED Vec *run(Vec *slices, Vec *scratch, Ahead &ahead) const {
    Vec *const ring[4] = {slices, slices + 2 * kWord, scratch, scratch + 2 * kWord};
    if constexpr (!Inverse) {
      constexpr int kFirstNumbers[] = {kWord, 2 * kWord + 1, 3 * kWord, 3 * kWord + 1};
      for (const int bit : kFirstNumbers)
        slices[bit] = ~slices[bit];
    }
    ROLLED
    for (int done = 0; done < rounds; done += 2) {
      const int round = Inverse ? rounds - 2 - done : done, place = round / 2;
      ahead.fetch<sizeof(T) == 4 ? 3 : 2>();
      if constexpr (Inverse)
        undo_pair(ring[place & 3], ring[(place + 1) & 3], ring[(place + 2) & 3], round);
      else
        do_pair(ring[place & 3], ring[(place + 1) & 3], ring[(place + 2) & 3], round);
    }
    return slices;
  }

private:
  struct Numbers {
    uint32_t masks[kMostRounds][8] = {};

    constexpr Numbers() {
      for (int bit = 0; bit < kMostRounds * 8; ++bit)
        masks[bit / 8][bit % 8] = bit / 8 >> bit % 8 & 1 ? ~0u : 0;
    }
  };
  static constexpr Numbers kNumbers = {};

  // One bit of a + (b ^ key) or a - (b ^ key), XORed with bit `place` of a round's number.
  CIRCUIT static Vec add_bit(Vec a, Vec b, uint32_t key, Vec &carry, int round, int place) {
    const Vec differ = xor3(splat(key), a, b), incoming = carry;
    // When adding, differing bits pass the carry on, and equal ones make it. Subtracting swaps
    // them.
    carry = ternary<Inverse ? 0x72 : 0xe4>(carry, a, differ);
    return place < kNumberBits ? xor3(splat(kNumbers.masks[round][place]), differ, incoming)
                               : differ ^ incoming;
  }

  static constexpr int up(int bit, int places) {
    return (bit + kWord + places) % kWord;
  }

  CIRCUIT void do_pair(const Vec *__restrict old, const Vec *__restrict next, Vec *__restrict made,
                       int round) const {
    const int even = numbers[round + 4], odd = numbers[round + 5];
    Vec first = {}, second = {}, shared = old[2 * kWord - 1];
    UNROLL
    for (int i = 0; i < kWord; ++i) {
      made[up(i, 8)] = add_bit(load_once(old[i]), shared, masks[round][i], first, even, up(i, 8));
      shared = load_once(old[kWord + i]);
      made[kWord + up(i, 1)] =
          add_bit(shared, next[up(i, -8)], masks[round + 1][i], second, odd, up(i, 1));
    }
  }

  CIRCUIT void undo_pair(Vec *__restrict old, const Vec *__restrict next,
                         const Vec *__restrict made, int round) const {
    Vec first = {}, second = {};
    UNROLL
    for (int i = 0; i < kWord; ++i)
      old[kWord + i] = add_bit(load_once(made[kWord + up(i, 1)]), next[up(i, -8)],
                               masks[round + 1][i], second, round + 1, i);
    UNROLL
    for (int i = 0; i < kWord; ++i)
      old[i] = add_bit(load_once(made[up(i, 8)]), old[kWord + up(i, -1)], masks[round][i], first,
                       round, i);
  }
};

// Below three batches, a partly empty one would cost more than slicing saves.
template <class T, class Shorter> struct ChamKernels {
  template <bool Inverse> using Wide = BitslicedKernel<ChamSlices<T, Inverse>>;
  using Type = Tiers<Wide, Shorter, 3 * Wide<false>::kBytes - 1>;
};

using Cham64SlicedModes = ChamKernels<uint16_t, Cham64Modes>::Type;
using Cham128SlicedModes = ChamKernels<uint32_t, Cham128Modes>::Type;

} // namespace
