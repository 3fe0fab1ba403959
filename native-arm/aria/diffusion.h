// ARIA's diffusion layer (RFC 5794, section 2.4.3) on byte-sliced blocks: x[i] holds byte i of
// each.
//
// Written out, the layer takes 96 XORs. These programs take 48, or 28 with EOR3. They come from a
// randomised search by Boyar and Peralta's heuristic, and are ordered to keep few values live.
#pragma once

#include "../neon.h"

namespace {

#ifdef __ARM_FEATURE_SHA3
CIRCUIT void diffuse(const Vec (&x)[16], Vec (&y)[16]) {
  Vec t[12];
  t[0] = veor3q_u8(x[3], x[6], x[8]);
  t[1] = veor3q_u8(x[4], x[6], x[12]);
  t[2] = veor3q_u8(x[2], x[4], x[8]);
  t[3] = veor3q_u8(x[5], x[11], x[14]);
  t[4] = veor3q_u8(x[4], x[9], x[14]);
  t[5] = veor3q_u8(x[0], x[4], t[3]);
  t[6] = veor3q_u8(x[0], x[4], x[7]);
  t[7] = veor3q_u8(x[0], x[10], x[13]);
  t[8] = veor3q_u8(x[1], x[10], x[15]);
  y[3] = veor3q_u8(x[7], t[7], t[3]);
  y[13] = veor3q_u8(x[7], t[0], t[7]);
  t[9] = veor3q_u8(x[2], x[7], x[12]);
  y[6] = veor3q_u8(x[9], t[7], t[9]);
  y[0] = veor3q_u8(x[13], t[0], t[4]);
  y[14] = veor3q_u8(x[3], x[9], t[5]);
  y[11] = veor3q_u8(x[3], t[9], t[4]);
  t[10] = veor3q_u8(x[11], x[12], t[4]);
  t[11] = veor3q_u8(x[2], x[5], t[4]);
  y[2] = veor3q_u8(x[11], t[8], t[1]);
  y[9] = veor3q_u8(x[1], t[5], t[1]);
  y[4] = veor3q_u8(x[15], t[2], t[5]);
  y[15] = veor3q_u8(x[5], t[8], t[2]);
  y[8] = veor3q_u8(x[13], t[8], t[6]);
  y[5] = veor3q_u8(t[9], y[11], t[8]);
  y[7] = veor3q_u8(x[1], y[0], t[10]);
  y[10] = veor3q_u8(x[15], y[0], t[11]);
  y[12] = veor3q_u8(y[9], t[6], t[11]);
  y[1] = veor3q_u8(y[4], t[6], t[10]);
}
#else
CIRCUIT void diffuse(const Vec (&x)[16], Vec (&y)[16]) {
  Vec t[32];
  t[0] = x[7] ^ x[9];
  t[1] = x[0] ^ x[10];
  t[2] = x[7] ^ t[1];
  t[3] = x[13] ^ t[1];
  t[4] = x[8] ^ x[13];
  t[5] = x[13] ^ t[2];
  t[6] = x[2] ^ t[0];
  t[7] = x[2] ^ x[5];
  t[8] = x[15] ^ t[7];
  t[9] = x[8] ^ t[8];
  t[10] = t[0] ^ t[9];
  y[1] = x[12] ^ t[10];
  t[11] = x[3] ^ t[4];
  t[12] = x[6] ^ t[4];
  t[13] = x[3] ^ x[4];
  t[14] = x[9] ^ t[13];
  t[15] = x[14] ^ t[13];
  t[16] = x[6] ^ t[11];
  y[13] = t[2] ^ t[16];
  y[10] = t[8] ^ t[16];
  t[17] = x[1] ^ x[6];
  t[18] = x[12] ^ t[17];
  t[19] = x[12] ^ t[6];
  y[11] = t[19] ^ t[15];
  y[6] = t[19] ^ t[3];
  t[20] = x[14] ^ t[14];
  t[21] = x[11] ^ x[14];
  y[0] = t[20] ^ t[12];
  t[22] = x[11] ^ t[18];
  t[23] = x[0] ^ t[21];
  t[24] = x[5] ^ t[21];
  t[25] = x[5] ^ t[23];
  y[9] = t[18] ^ t[25];
  y[14] = t[14] ^ t[25];
  y[4] = t[23] ^ t[9];
  y[7] = t[22] ^ t[11];
  y[12] = t[6] ^ t[22];
  t[26] = x[4] ^ t[22];
  t[27] = x[1] ^ x[4];
  t[28] = t[9] ^ t[27];
  t[29] = x[15] ^ t[27];
  t[30] = x[10] ^ x[15];
  y[15] = x[10] ^ t[28];
  y[3] = t[5] ^ t[24];
  y[8] = t[5] ^ t[29];
  t[31] = t[30] ^ t[20];
  y[2] = t[30] ^ t[26];
  y[5] = x[1] ^ t[31];
}
#endif

CIRCUIT void diffuse(Vec (&x)[16]) {
  Vec y[16];
  diffuse(x, y);
  UNROLL
  for (int i = 0; i < 16; ++i)
    x[i] = y[i];
}

} // namespace
