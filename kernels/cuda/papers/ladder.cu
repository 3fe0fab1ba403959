// An and Seo's (2020) steps from a plain kernel to their fastest, one block to a thread.
// AES, LEA, CHAM or HIGHT chooses the cipher.
//
//   HOST_COUNTERS   counters are read from memory, where the host put them
//   KEYS, TABLES    where round keys and AES's tables are read from
//   INLINE_PTX      see words.cuh
//   PRECOMPUTE      see arx.cuh
#define IN_GLOBAL 0
#define IN_SHARED 1
#define IN_CONSTANT 2
#define IN_REGISTERS 3

#include "papers/words.cuh"
#include "span.cuh"

struct alignas(16) RoundKeys {
  u32 words[KEY_WORDS];
};

// What the host copies to global memory.
struct Upload {
  RoundKeys keys;
  Block counters[1];
};

// Launch parameters lie in constant memory.
struct Parameters {
  const Upload *upload;
  alignas(16) u32 ready[8];
#if KEYS == IN_CONSTANT
  RoundKeys constant;
#endif
};

DEVICE const u32 *copy_to_shared(u32 *target, const u32 *source, u32 words) {
  for (u32 i = threadIdx.x; i < words; i += blockDim.x) {
    target[i] = source[i];
  }
  return target;
}

#ifdef AES
#include "tables/aes.cuh"

#if TABLES == IN_CONSTANT
__constant__ TableData kTableData = table_data<Aes>();
#else
__device__ const TableData kTableData = table_data<Aes>();
#endif

// A table's entry, which joins the state through words.cuh.
struct Entry {
  u32 value;

  DEVICE operator u32() const {
    return value;
  }

  friend DEVICE void operator^=(u32 &sum, Entry entry) {
    sum = xor32(sum, entry.value);
  }
};

struct Cipher {
  const u32 *tables = kTableData.at[0];

  DEVICE Cipher() {
    if constexpr (TABLES == IN_SHARED) {
      tables = copy_to_shared(shared_words + KEY_WORDS, tables, 4 * 256);
    }
  }

  DEVICE Entry get(int t, u32 word, int byte) const {
    const u32 *entry = tables + 256 * t + extract_byte(word, byte);
    TRACE_LOOKUP(entry);
    return {*entry};
  }

  DEVICE Block operator()(const Block &block, const u32 *key_words, const u32 *) const {
    const Keys &keys = *reinterpret_cast<const Keys *>(key_words);
    return Aes::finish<1>(*this, block ^ keys.round[0], keys);
  }
};
#else
#include "papers/arx.cuh"

struct Cipher {
  DEVICE Block operator()(const Block &block, const u32 *key_words, const u32 *ready) const {
    return encrypt(block, key_words, ready);
  }
};
#endif

extern "C" __global__ void __launch_bounds__(MAX_THREADS)
    crypt_blocks(const __grid_constant__ Span span, const __grid_constant__ Parameters keys) {
#if KEYS == IN_GLOBAL
  const u32 *words = keys.upload->keys.words;
#elif KEYS == IN_SHARED
  const u32 *words = copy_to_shared(shared_words, keys.upload->keys.words, KEY_WORDS);
#elif KEYS == IN_CONSTANT
  const u32 *words = keys.constant.words;
#else
  const RoundKeys own = keys.upload->keys;
  const u32 *words = own.words;
#endif
  const Cipher cipher;
  if constexpr (KEYS == IN_SHARED || TABLES == IN_SHARED) {
    __syncthreads();
  }
  const Block *counters = keys.upload->counters;
  ROLLED
  for (u32 i = thread_in_grid(); i < span.blocks; i += threads_in_grid()) {
    if constexpr (KEYS == IN_SHARED) {
      asm volatile("" ::: "memory"); // or the compiler loads every key before the loop, and spills
    }
    const Block mask = span.mask(i), input = HOST_COUNTERS ? counters[i] : span.input(i);
    span.out[i] = cipher(input, words, keys.ready) ^ mask;
  }
}
