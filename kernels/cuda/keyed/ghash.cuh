// GHASH under a thread's own key (SP 800-38D, 6.3 and 6.4). A short message would not repay a
// table of the key's multiples, so the product is taken bit by bit, in constant time.
#pragma once

#include "keyed/bytes.cuh"

struct Ghash {
  Block key;

  __device__ __noinline__ static Block multiply(Block x, Block y) {
    u64 bits[2] = {big_endian(x.w), big_endian(x.w + 2)};
    u64 high = big_endian(y.w), low = big_endian(y.w + 2), sum_high = 0, sum_low = 0;
    UNROLL
    for (int half = 0; half < 2; ++half) {
#pragma unroll 4
      for (int i = 0; i < 64; ++i, bits[half] <<= 1) {
        const u64 taken = 0 - (bits[half] >> 63), reduced = 0 - (low & 1);
        sum_high ^= high & taken;
        sum_low ^= low & taken;
        low = low >> 1 | high << 63;
        high = high >> 1 ^ (reduced & 0xe1ull << 56);
      }
    }
    set_big_endian(x.w, sum_high);
    set_big_endian(x.w + 2, sum_low);
    return x;
  }

  DEVICE Block absorb(Block sum, const u8 *data, u64 length) const {
    ROLLED
    for (u64 done = 0; done < length; done += 16) {
      sum = multiply(sum ^ load_block(data + done, length - done), key);
    }
    return sum;
  }

  DEVICE Block digest(const u8 *aad, u64 aad_bytes, const u8 *text, u64 text_bytes) const {
    Block lengths;
    set_big_endian(lengths.w, 8 * aad_bytes);
    set_big_endian(lengths.w + 2, 8 * text_bytes);
    return multiply(absorb(absorb({}, aad, aad_bytes), text, text_bytes) ^ lengths, key);
  }
};
