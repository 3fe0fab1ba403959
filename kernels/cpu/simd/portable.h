// The variants that need no more of an instruction set than vector.h lists.
#pragma once

#include "simd/arx.h"
#include "simd/lanes.h"
#include "simd/spn_narrow.h"
#include "simd/spn_wide.h"

namespace {

template <class Cipher> struct SpnKernels {
  template <bool Inverse> using Wide = BitslicedKernel<SpnRounds<Cipher, Inverse>>;
  template <bool Inverse> using Narrow = SpnNarrow<Cipher, Inverse>;
  using Serial = SpnNarrow<Cipher, false, Cipher::Circuit::kBits == 64>;
  using Type = Tiers<Wide, OneTier<Narrow, Serial>, 8 * kVectorBytes>;
};

// Each limit is about the length at which the narrow kernel takes as long as one wide batch.
using LeaModes = LaneModes<LeaRounds, kVectorBytes * 3 / 2>;
using Cham64Modes = LaneModes<ChamRounds<uint16_t>, kVectorBytes * 3 / 4>;
using Cham128Modes = LaneModes<ChamRounds<uint32_t>, kVectorBytes * 3 / 2>;
using HightModes = LaneModes<HightRounds, 8>;
using PresentModes = SpnKernels<PresentCipher>::Type;
using Gift64Modes = SpnKernels<GiftCipher<64>>::Type;
using Gift128Modes = SpnKernels<GiftCipher<128>>::Type;

} // namespace
