// PRESENT and GIFT on one vector of blocks as they lie in memory. Shuffles look up the S-box and
// move the bits, so no secret reaches an address.
#pragma once

#include "simd/modes.h"
#include "simd/spn_ciphers.h"

namespace {

// Any choice of bits within a lane: bit k of byte j comes from `masks[k][j]` of byte `bytes[k][j]`.
struct BitGather {
  Pattern<uint8_t> bytes[8], masks[8];

  // `source(byte, bit)` gives 8 * byte + bit of the input.
  template <class Function> constexpr explicit BitGather(Function source) {
    for (int place = 0; place < 128; ++place) {
      const int from = source(place / 8, place % 8);
      for (int byte = place / 8; byte < int(kVectorBytes); byte += 16) {
        bytes[place % 8].words[byte] = uint8_t(from / 8);
        masks[place % 8].words[byte] = uint8_t(1 << from % 8);
      }
    }
  }

  CIRCUIT Vec operator()(Vec v) const {
    const auto bit = [&](int k) {
      return has_bit(shuffle(v, bytes[k]), masks[k]) & splat(uint8_t(1 << k));
    };
    return ((bit(0) | bit(1)) | (bit(2) | bit(3))) | ((bit(4) | bit(5)) | (bit(6) | bit(7)));
  }
};

template <class Cipher, bool Inverse> struct SpnNarrow : Batch<Cipher::Circuit::kBits / 8, 1> {
  using Circuit = typename Cipher::Circuit;
  static constexpr int kBlock = Circuit::kBits / 8, kKeys = Cipher::kRounds - Cipher::kFirstKey;
  Vec keys[kKeys];

  explicit SpnNarrow(const schedule &expanded) {
    for (int i = 0; i < kKeys; ++i)
      keys[i] = lay_out(Cipher::round_key(expanded, Cipher::kFirstKey + i));
  }

  CIRCUIT void crypt(Vec (&x)[1], Ahead &) const {
    x[0] = blocks(x[0]);
  }

private:
  static constexpr int state_bit(int byte, int bit) {
    return 8 * (kBlock - 1 - byte % kBlock) + bit;
  }

  static constexpr int permutation_source(int byte, int bit) {
    const int to = state_bit(byte, bit);
    int from = Inverse ? Circuit::destination(to) : 0;
    while (!Inverse && Circuit::destination(from) != to)
      ++from;
    return 8 * (byte - byte % kBlock) + state_bit(from / 8, from % 8);
  }

  // No round key is long enough to have bit 127.
  static constexpr int key_source(int byte, int bit) {
    return Circuit::keyed(state_bit(byte, bit)) ? Cipher::slot(state_bit(byte, bit)) : 127;
  }

  CIRCUIT static Vec lay_out(uint128 key) {
    if constexpr (Cipher::kSlots == Circuit::kBits) {
      return splat(__builtin_bswap64(uint64_t(key)));
    } else {
      static constexpr BitGather kSpread(key_source);
      return kSpread(splat_128(key));
    }
  }

  OUTLINED Vec blocks(Vec v) const {
    static constexpr GateBox kBox = Inverse ? Circuit::inverse_box() : Circuit::box();
    static constexpr Pattern<uint8_t> kLow([](int i) { return kBox(i % 16); });
    static constexpr Pattern<uint8_t> kHigh([](int i) { return kBox(i % 16) << 4; });
    static constexpr BitGather kPermute(permutation_source);
    constexpr bool kWhitened = kKeys > Cipher::kRounds;
    if (kWhitened && !Inverse)
      v ^= keys[0];
    ROLLED
    for (int done = 0; done < Cipher::kRounds; ++done) {
      if constexpr (Inverse)
        v = look_up_nibbles(kPermute(v ^ keys[kKeys - 1 - done]), kLow, kHigh);
      else
        v = kPermute(look_up_nibbles(v, kLow, kHigh)) ^ keys[kWhitened + done];
    }
    return kWhitened && Inverse ? v ^ keys[0] : v;
  }
};

} // namespace
