// PRESENT (Bogdanov et al., 2007). A round adds its key to every bit and applies the layer; one
// more key addition ends the cipher. The S-box circuits were found by computer search.
#pragma once

#include "spn.h"

struct Present {
  static constexpr int kBits = 64;

  CIRCUIT static constexpr GateBox box() {
    return {7,
            {{1, 2, 3, 0x9a}, {1, 2, 3, 0xa6}, {0, 1, 5, 0x5a}, {1, 2, 3, 0xe8}, {0, 4, 7, 0xc6}, {0, 4, 7, 0x63}, {5, 8, 9, 0x87}},
            {6, 8, 10, 9}};
  }

  CIRCUIT static constexpr GateBox inverse_box() {
    return {7,
            {{1, 2, 3, 0xb4}, {1, 2, 3, 0xe8}, {0, 2, 5, 0x36}, {3, 4, 6, 0xa9}, {0, 5, 7, 0x69}, {1, 6, 8, 0x96}, {0, 4, 8, 0x39}},
            {9, 8, 10, 7}};
  }

  CIRCUIT static constexpr int destination(int bit) { return bit % 4 * 16 + bit / 4; }

  CIRCUIT static constexpr bool keyed(int) { return true; }
};
