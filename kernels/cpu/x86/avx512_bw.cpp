// For Skylake and Cascade Lake servers. There, short messages and CBC encryption are faster on
// AVX2, and so is ARIA, for want of VAES and GFNI.
#define AVX512_BW_ONLY
#include "x86/avx512.h"

#include "simd/portable.h"
#include "x86/cham_sliced.h"
#include "x86/engine.h"

namespace {

// The lower tier of a family: its AVX2 variant.
template <cipher_family Family, size_t BlockBytes> struct OnAvx2 {
  static const cipherlab_variant &variant() {
    const cipherlab_variant *found = avx2_variants;
    while (found->family != Family)
      ++found;
    return *found;
  }

  static void ctr(const schedule *keys, const uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t length) {
    variant().ctr(keys, iv, in, out, length);
  }

  static void cbc_encrypt(const schedule *keys, const uint8_t *iv, const uint8_t *in, uint8_t *out,
                          size_t length) {
    variant().cbc_encrypt(keys, iv, in, out, length);
  }

  template <bool Inverse>
  static void blocks(const schedule *keys, const uint8_t *iv, const uint8_t *in, uint8_t *out,
                     size_t length) {
    if (iv)
      variant().cbc_decrypt(keys, iv, in, out, length);
    else
      (Inverse ? variant().decrypt : variant().encrypt)(keys, in, out, length / BlockBytes);
  }
};

// Messages shorter than this many whole batches stay on AVX2.
template <cipher_family Family, template <bool> class Wide, size_t Batches = 1>
constexpr cipherlab_variant above_avx2() {
  constexpr size_t kShortBytes = Batches * Wide<false>::kBytes - 1;
  using Shorter = OnAvx2<Family, Wide<false>::kBlockBytes>;
  return Tiers<Wide, Shorter, kShortBytes>::variant("avx512-bw", Family, runs_avx512_bw);
}

} // namespace

const cipherlab_variant avx512_bw_variants[] = {
    above_avx2<FAMILY_LEA, LaneKernels<LeaRounds, 0>::Wide>(),
    above_avx2<FAMILY_CHAM64, Cham64Sliced, kChamFewestBatches>(),
    above_avx2<FAMILY_CHAM128, Cham128Sliced, kChamFewestBatches>(),
    above_avx2<FAMILY_HIGHT, LaneKernels<HightRounds, 0>::Wide>(),
    above_avx2<FAMILY_PRESENT, SpnKernels<PresentCipher>::Wide>(),
    above_avx2<FAMILY_GIFT64, SpnKernels<GiftCipher<64>>::Wide>(),
    above_avx2<FAMILY_GIFT128, SpnKernels<GiftCipher<128>>::Wide>(),
    {},
};
