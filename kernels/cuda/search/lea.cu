// LEA-128 key search. Each key word has a schedule of its own, so those of the words that a group
// shares are worked out once. Only the ciphertext's last word is compared, which needs no last
// round.
#include "search/words.cuh"

#include "lea.h"

DEVICE u32 rotl_by(u32 x, int n) {
  return __funnelshift_l(x, x, n);
}

extern "C" __global__ void __launch_bounds__(512, 1)
    search_keys(const __grid_constant__ Window window, const __grid_constant__ Known known) {
  scan_words(window, known, [&](Block t) {
    constexpr u32 kConstants[4] = {0xc3efe9db, 0x44626b02, 0x79e27c8a, 0x78df30ec};
    constexpr int kTurns[4] = {1, 3, 6, 11}, kOrder[6] = {0, 1, 2, 1, 3, 1};
    Block state = known.plaintext;
    UNROLL
    for (int r = 0; r < ROUNDS; ++r) {
      u32 keys[6];
      UNROLL
      for (int i = 0; i < 4; ++i) {
        t.w[i] = rotl_by(t.w[i] + rotl_by(kConstants[r % 4], r + i), kTurns[i]);
      }
      UNROLL
      for (int i = 0; i < 6; ++i) {
        keys[i] = t.w[kOrder[i]];
      }
      u32(&x)[4] = state.w;
      lea::encrypt_round(x[r % 4], x[(r + 1) % 4], x[(r + 2) % 4], x[(r + 3) % 4], keys, 0);
    }
    return state.w[3] == known.ciphertext.w[3];
  });
}
