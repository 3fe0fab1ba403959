// LEA, CHAM and HIGHT, with the same word or byte of many blocks in each vector.
//
// The rounds of simd/arx.h broadcast each key word as they go. On NEON that takes a vector pipe
// from the cipher, where a plain load does not, so the wide kernels here hold their keys as whole
// vectors.
#include "neon.h"

#include "engine.h"
#include "simd/portable.h"

namespace {

template <class Word> struct VectorKeys {
  const Vec *keys, *numbers = nullptr;

  CIRCUIT Word operator[](int i) const {
    return Word::gather(keys + i, 0);
  }
  CIRCUIT Word number(int round) const {
    return Word::gather(numbers + round, 0);
  }
};

struct Lea {
  using Narrow = LeaRounds;
  static constexpr int kGroup = 4, kGroupKeys = 6 * kGroup;
  Vec keys[6 * 32];
  int count;

  explicit Lea(const schedule &expanded) : count(6 * int(expanded.rounds)) {
    for (int i = 0; i < count; ++i)
      keys[i] = splat(expanded.u32[i]);
  }

  template <bool Inverse, class Word> CIRCUIT void run(Word (&x)[4]) const {
    ROLLED
    for (int done = 0; done < count; done += kGroupKeys) {
      if constexpr (Inverse)
        lea::decrypt<kGroup>(x, VectorKeys<Word>{keys + count - kGroupKeys - done});
      else
        lea::encrypt<kGroup>(x, VectorKeys<Word>{keys + done});
    }
  }
};

template <class T> struct Cham {
  using Narrow = ChamRounds<T>;
  static constexpr int kKeys = Narrow::kKeys;
  Vec keys[kKeys], numbers[Narrow::kMostRounds];
  int rounds;

  explicit Cham(const schedule &expanded) : rounds(int(expanded.rounds)) {
    const size_t last = expanded.length / sizeof(T) - 1;
    for (size_t i = 0; i < kKeys; ++i)
      keys[i] = splat(T(sizeof(T) == 4 ? expanded.u32[i & last] : expanded.u16[i & last]));
    for (int round = 0; round < rounds; ++round)
      numbers[round] = splat(T(round));
  }

  template <bool Inverse, class Word> CIRCUIT void run(Word (&x)[4]) const {
    ROLLED
    for (int done = 0; done < rounds; done += cham::kGroup) {
      const unsigned first = unsigned(Inverse ? rounds - cham::kGroup - done : done);
      const VectorKeys<Word> group = {keys + first % kKeys, numbers + first};
      if constexpr (Inverse)
        cham::decrypt_group<8 * sizeof(T), kKeys>(x, group, 0);
      else
        cham::encrypt_group<kKeys>(x, group, 0);
    }
  }
};

struct Hight {
  using Narrow = HightRounds;
  Vec keys[Narrow::kKeys];

  explicit Hight(const schedule &expanded) {
    for (int i = 0; i < Narrow::kKeys; ++i)
      keys[i] = splat(expanded.u8[i]);
  }

  template <bool Inverse, class Word> CIRCUIT void run(Word (&x)[8]) const {
    hight::crypt<Inverse>(x, VectorKeys<Word>{keys});
  }
};

template <class Cipher, size_t ShortBytes> struct Kernels {
  struct Rounds : Cipher {
    using Cipher::Cipher;
    using Type = typename Cipher::Narrow::Type;
    static constexpr int kWords = Cipher::Narrow::kWords;
  };
  template <bool Inverse> using Wide = LaneKernel<Rounds, kRegisters / 2 / Rounds::kWords, Inverse>;
  template <bool Inverse> using Narrow = ScalarKernel<typename Cipher::Narrow, Inverse>;

  static constexpr cipherlab_variant variant(const char *name, cipher_family family) {
    return Modes<Wide, Narrow, ShortBytes>::variant(name, family, nullptr);
  }
};

} // namespace

const cipherlab_variant lane_variants[] = {
    Kernels<Lea, 64>::variant("lanes", FAMILY_LEA),
    Kernels<Cham<uint16_t>, 32>::variant("lanes", FAMILY_CHAM64),
    Kernels<Cham<uint32_t>, 64>::variant("lanes", FAMILY_CHAM128),
    Kernels<Hight, 16>::variant("bytesliced", FAMILY_HIGHT),
    {},
};
