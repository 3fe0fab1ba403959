"""Calls on short `bytes`, with everything but the message looked up beforehand.

Each returns None if the C library refuses, and leaves the explanation to the ordinary call.
"""

from collections.abc import Callable
from ctypes import byref, c_char, c_size_t, c_void_p
from functools import lru_cache
from typing import Any

from cipherlab.native.binding import _find_cipher, _find_variant
from cipherlab.native.gcm import BLOCK_BYTES, method_of
from cipherlab.native.library import MODES, OPERATIONS, load

Call = Callable[[bytes, bytes, bytes, bytes], bytes | None]
"""Takes the key, the IV, the associated data and the message."""


@lru_cache(maxsize=1024)
def _size(count: int) -> tuple[c_size_t, Any]:
    """A length as an argument, and the type of a buffer that long."""
    return c_size_t(count), c_char * count


def _handles(cipher: str, engine: str, variant: str) -> tuple[c_void_p, c_void_p]:
    return c_void_p(_find_cipher(cipher).handle), c_void_p(_find_variant(cipher, engine, variant))


# Indexing the library gives a function without argument types. Converting by those would take
# longer than the cipher does, so every argument below already has its C type.


def bind_crypt(cipher: str, mode: str, operation: str, engine: str, variant: str) -> Call:
    function = load()["cipherlab_crypt"]
    handle, chosen = _handles(cipher, engine, variant)
    how, which = MODES[mode], OPERATIONS[operation]

    def call(key: bytes, iv: bytes, aad: bytes, data: bytes) -> bytes | None:
        length, buffer = _size(len(data))
        out = buffer()
        key_length, iv_length = _size(len(key))[0], _size(len(iv))[0]
        refused = aad or function(
            handle, chosen, how, which, key, key_length, iv, iv_length, data, out, length, 1
        )
        return None if refused else out.raw

    return call


def bind_gcm(cipher: str, operation: str, engine: str, variant: str) -> Call:
    """The whole tag follows the ciphertext."""
    function = load()["cipherlab_gcm"]
    head = (*_handles(cipher, engine, variant), method_of(engine), OPERATIONS[operation])
    tag_length = _size(BLOCK_BYTES)[0]
    encrypts = operation == "encrypt"

    def call(key: bytes, iv: bytes, aad: bytes, data: bytes) -> bytes | None:
        count = len(data) if encrypts else len(data) - BLOCK_BYTES
        if count < 0:
            return None
        out = _size(count + BLOCK_BYTES if encrypts else count)[1]()
        tag = byref(out, count) if encrypts else data[count:]
        terms = (key, _size(len(key))[0], iv, _size(len(iv))[0], aad, _size(len(aad))[0])
        refused = function(*head, *terms, tag, tag_length, data, out, _size(count)[0], 1)
        return None if refused else out.raw

    return call
