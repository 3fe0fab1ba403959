"""Keys as a command is given them."""

from cipherlab import InputError
from cipherlab.hexadecimal import parse_hex
from cipherlab_client.cli.files import reading

_LONGEST_KEY_FILE = 4096


def read_key(text: str | None, file: str | None, size: int) -> str:
    """The key as hex, from --key or from a file of raw bytes or hex."""
    if text is not None and file is None:
        return text
    if text is not None or file is None:
        raise InputError("key", "give either --key or --key-file")
    with reading(file, "key-file") as source:
        content = source.read(_LONGEST_KEY_FILE)
    if len(content) != size:
        return parse_hex(content.decode(errors="replace"), "key-file", size).hex()
    if set(content.lower()) <= set(b"0123456789abcdef\r\n"):
        reason = f"looks like hex for a shorter key; expected {size} bytes ({2 * size} hex digits)"
        raise InputError("key-file", reason)
    return content.hex()
