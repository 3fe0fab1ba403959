// Bytes through a table of 256, by TBL and TBX, which reach 64 entries at a time.
//
// The table is loaded whole, so no address depends on the data. This is assembly because the
// instructions need four adjacent registers, which GCC arranges by way of the stack.
#pragma once

#include "neon.h"

namespace {

#define LOAD_QUARTER "ld1 {v28.16b-v31.16b}, [%[table]], #64\n"
#define FIND(op, x) op " %[" #x "_found].16b, {v28.16b-v31.16b}, %[" #x "].16b\n"
#define FIND_FIRST(x) FIND("tbl", x)
#define FIND_NEXT(x) "sub %[" #x "].16b, %[" #x "].16b, %[step].16b\n" FIND("tbx", x)
#define OPERANDS(x) [x] "+&w"(x), [x##_found] "=&w"(x##_found)

CIRCUIT void look_up(const uint8_t *table, Vec &a) {
  Vec a_found;
  __asm__(LOAD_QUARTER FIND_FIRST(a) ".rept 3\n" LOAD_QUARTER FIND_NEXT(a) ".endr"
          : OPERANDS(a), [table] "+r"(table)
          : [step] "w"(vdupq_n_u8(64))
          : "v28", "v29", "v30", "v31");
  a = a_found;
}

CIRCUIT void look_up(const uint8_t *table, Vec &a, Vec &b, Vec &c, Vec &d) {
  Vec a_found, b_found, c_found, d_found;
  __asm__(LOAD_QUARTER FIND_FIRST(a) FIND_FIRST(b) FIND_FIRST(c)
              FIND_FIRST(d) ".rept 3\n" LOAD_QUARTER FIND_NEXT(a) FIND_NEXT(b) FIND_NEXT(c)
                  FIND_NEXT(d) ".endr"
          : OPERANDS(a), OPERANDS(b), OPERANDS(c), OPERANDS(d), [table] "+r"(table)
          : [step] "w"(vdupq_n_u8(64))
          : "v28", "v29", "v30", "v31");
  a = a_found, b = b_found, c = c_found, d = d_found;
}

// x[0], x[Stride], ...: one vector or four.
template <int Count, int Stride = 1> CIRCUIT void substitute(const uint8_t *table, Vec *x) {
  if constexpr (Count == 1)
    look_up(table, x[0]);
  else
    look_up(table, x[0], x[Stride], x[2 * Stride], x[3 * Stride]);
}

} // namespace
