#include "reference.h"

const cipherlab_variant reference_variants[] = {
    {"scalar", FAMILY_AES, .encrypt = aes_encrypt, .decrypt = aes_decrypt},
    {"scalar", FAMILY_ARIA, .encrypt = aria_crypt, .decrypt = aria_crypt},
    {"scalar", FAMILY_LEA, .encrypt = lea_encrypt, .decrypt = lea_decrypt},
    {"scalar", FAMILY_CHAM64, .encrypt = cham64_encrypt, .decrypt = cham64_decrypt},
    {"scalar", FAMILY_CHAM128, .encrypt = cham128_encrypt, .decrypt = cham128_decrypt},
    {"scalar", FAMILY_HIGHT, .encrypt = hight_encrypt, .decrypt = hight_decrypt},
    {"scalar", FAMILY_PRESENT, .encrypt = present_encrypt, .decrypt = present_decrypt},
    {"scalar", FAMILY_GIFT64, .encrypt = gift64_encrypt, .decrypt = gift64_decrypt},
    {"scalar", FAMILY_GIFT128, .encrypt = gift128_encrypt, .decrypt = gift128_decrypt},
    {0},
};
