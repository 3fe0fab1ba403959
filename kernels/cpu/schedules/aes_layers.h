/* The steps of AES that its key schedule needs too. A column is a word with row 0 in its low byte.
 */
#ifndef CIPHERLAB_AES_LAYERS_H
#define CIPHERLAB_AES_LAYERS_H

#include "bytes.h"

/* Substitutes row 0 of `a`, row 1 of `b`, row 2 of `c` and row 3 of `d` into one column. */
static inline uint32_t aes_substitute(const uint8_t sbox[256], uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t d) {
  return (uint32_t)sbox[a & 0xff] | (uint32_t)sbox[b >> 8 & 0xff] << 8 |
         (uint32_t)sbox[c >> 16 & 0xff] << 16 | (uint32_t)sbox[d >> 24] << 24;
}

/* Multiplies each byte by x in GF(2^8). */
static inline uint32_t aes_xtime(uint32_t bytes) {
  return (bytes & 0x7f7f7f7f) << 1 ^ (bytes >> 7 & 0x01010101) * 0x1b;
}

/* Row i becomes 2a[i] + 3a[i+1] + a[i+2] + a[i+3]. */
static inline uint32_t aes_mix_column(uint32_t column) {
  uint32_t next = rotr32(column, 8);
  uint32_t pairs = column ^ next;
  return aes_xtime(pairs) ^ next ^ rotr32(pairs, 16);
}

/* The inverse matrix is the forward one times the circulant (5, 0, 4, 0). */
static inline uint32_t aes_unmix_column(uint32_t column) {
  return aes_mix_column(column ^ aes_xtime(aes_xtime(column ^ rotr32(column, 16))));
}

#endif
