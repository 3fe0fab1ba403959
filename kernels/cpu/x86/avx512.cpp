#include "x86/avx512.h"

#include "simd/portable.h"
#include "x86/aes.h"
#include "x86/aria.h"
#include "x86/cham_sliced.h"

namespace {

// HIGHT needs few registers beside its state, and a third set of blocks keeps both ports busier.
template <bool Inverse> using HightWide = LaneKernel<HightRounds, Inverse ? 2 : 3, Inverse>;
template <bool Inverse> using HightNarrow = ScalarKernel<HightRounds, Inverse>;
using HightAffineModes = Modes<HightWide, HightNarrow, 8>;

// CHAM is faster in bit slices on Sapphire Rapids, and in lanes on Zen 4.
template <template <bool> class Sliced, class InLanes>
using ChamTiers =
    Tiers<Sliced, InLanes, kChamFewestBatches * Sliced<false>::kBytes - 1, made_by_intel>;

} // namespace

const cipherlab_variant avx512_variants[] = {
    AesModes::entry("avx512", runs_avx512),
    aria_variant("avx512", runs_avx512),
    LeaModes::variant("avx512", FAMILY_LEA, runs_avx512),
    ChamTiers<Cham64Sliced, Cham64Modes>::variant("avx512", FAMILY_CHAM64, runs_avx512),
    ChamTiers<Cham128Sliced, Cham128Modes>::variant("avx512", FAMILY_CHAM128, runs_avx512),
    HightAffineModes::variant("avx512", FAMILY_HIGHT, runs_avx512),
    PresentModes::variant("avx512", FAMILY_PRESENT, runs_avx512),
    Gift64Modes::variant("avx512", FAMILY_GIFT64, runs_avx512),
    Gift128Modes::variant("avx512", FAMILY_GIFT128, runs_avx512),
    {},
};
