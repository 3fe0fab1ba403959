"""Declaring a family that is a description.py. Nothing is traced until its graph is needed."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from cipherlab.ciphers.family import Family
from cipherlab.ciphers.toolkit.variants import (
    MOST_SEARCH_KEY_BYTES,
    NEON_LANES,
    interpreter,
    peer,
    search,
    variant,
    x86,
)
from cipherlab.core.cipher import Cipher

if TYPE_CHECKING:
    from cipherlab.describe.definition import Definition

_LANES = "Generated: the same word of many blocks in each vector."
_PEERS = {
    "openssl": "OpenSSL, if installed.",
    "libgcrypt": "Libgcrypt, if installed.",
    "cryptopp": "Crypto++, if installed.",
}


def described_family(
    package: str,
    ciphers: tuple[Cipher, ...],
    *,
    gpu_forms: tuple[str, ...],
    peers: tuple[str, ...] = (),
    cryptopp_classes: Mapping[str, str] | None = None,
    name_is_a_word: bool = False,
) -> Family:
    """A family has `tables` among its `gpu_forms` if, and only if, it has S-boxes of bytes.

    Those are taken to be inverses in GF(2^8), for which processors have the AES instructions.
    """

    @cache
    def definition(name: str) -> "Definition":
        from cipherlab.describe import Description

        found = vars(import_module(f"{package}.description")).values()
        return next(d for d in found if isinstance(d, Description) and d.name == name).definition

    boxes = "tables" in gpu_forms
    short_keys = tuple(each.name for each in ciphers if each.key_bytes <= MOST_SEARCH_KEY_BYTES)
    return Family(
        ciphers=ciphers,
        variants=(
            search("one at a time", ciphers=short_keys, secret_indexed=boxes),
            x86("avx512", _LANES),
            *(x86("avx2-vaes", _LANES),) * boxes,
            x86("avx2", _LANES, also=("aes",) * boxes),
            *(variant("neon", "aese", _LANES, needs=("aes",)),) * boxes,
            NEON_LANES,
            interpreter(secret_indexed=boxes),
            *(each for name in peers for each in peer(name, _PEERS[name])),
        ),
        drbg=True,
        definition=definition,
        gpu_forms=gpu_forms,
        cryptopp_classes=cryptopp_classes or {},
        name_is_a_word=name_is_a_word,
    )
