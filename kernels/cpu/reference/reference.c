#include "reference.h"

const cipherlab_variant reference_variants[] = {
    {"scalar", FAMILY_AES, aes_encrypt, aes_decrypt, NULL},
    {"scalar", FAMILY_ARIA, aria_crypt, aria_crypt, NULL},
    {"scalar", FAMILY_LEA, lea_encrypt, lea_decrypt, NULL},
    {"scalar", FAMILY_CHAM64, cham64_encrypt, cham64_decrypt, NULL},
    {"scalar", FAMILY_CHAM128, cham128_encrypt, cham128_decrypt, NULL},
    {"scalar", FAMILY_HIGHT, hight_encrypt, hight_decrypt, NULL},
    {"scalar", FAMILY_PRESENT, present_encrypt, present_decrypt, NULL},
    {"scalar", FAMILY_GIFT64, gift64_encrypt, gift64_decrypt, NULL},
    {"scalar", FAMILY_GIFT128, gift128_encrypt, gift128_decrypt, NULL},
    {0},
};
