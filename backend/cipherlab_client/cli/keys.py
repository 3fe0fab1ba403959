"""Keys as a command is given them."""

import codecs

from cipherlab import InputError
from cipherlab.hexadecimal import parse_hex
from cipherlab_client.cli.files import reading

_LONGEST_KEY_FILE = 4096
_TYPED = frozenset(b"0123456789abcdefx:, \t\r\n")
"""A random key is made of these alone less than once in a billion."""


def read_key(text: str | None, file: str | None, size: int) -> str:
    """The key as hex, from --key or from a file of raw bytes or hex."""
    if text is not None and file is None:
        return text
    if text is not None or file is None:
        raise InputError("key", "give either --key or --key-file")
    with reading(file, "key-file", secret=True) as source:
        return key_from(source.read(_LONGEST_KEY_FILE + 1), size).hex()


def key_from(content: bytes, size: int) -> bytes:
    expected = f"expected {size} bytes, raw or as {2 * size} hex digits"
    if len(content) > _LONGEST_KEY_FILE:
        raise InputError("key-file", f"is too long to hold a key; {expected}")
    if len(content) == size:
        if set(content.removeprefix(codecs.BOM_UTF8).lower()) <= _TYPED:
            raise InputError("key-file", f"looks like hex for a shorter key; {expected}")
        return content
    # Windows PowerShell writes UTF-16 when output is redirected.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if wide else "utf-8", errors="replace")
    if not "".join(text.lstrip("\ufeff").split()).isascii():
        raise InputError("key-file", f"has {len(content)} bytes that are not hex; {expected}")
    return parse_hex(text, "key-file", size)
