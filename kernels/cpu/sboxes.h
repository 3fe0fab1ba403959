/* The ciphers' substitution tables. */
#ifndef CIPHERLAB_SBOXES_H
#define CIPHERLAB_SBOXES_H

#include <stdint.h>

/* FIPS 197; also ARIA's SB1 and SB3. */
extern const uint8_t aes_sbox[256], aes_inverse_sbox[256];
/* SB2 and SB4 of RFC 5794. */
extern const uint8_t aria_sbox[256], aria_inverse_sbox[256];
extern const uint8_t present_sbox[16], gift_sbox[16];

#endif
