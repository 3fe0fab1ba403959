"""The ciphers on the CPU: a ctypes binding to the C library, which is loaded on first use."""

from cipherlab.native.binding import Buffer, compiler, crypt, round_keys, source_hash, variants
from cipherlab.native.library import NativeLibraryError

__all__ = [
    "Buffer",
    "NativeLibraryError",
    "compiler",
    "crypt",
    "round_keys",
    "source_hash",
    "variants",
]
