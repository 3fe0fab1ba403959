"""What the user of a finished encryption or decryption should know."""

from collections.abc import Iterator

from cipherlab.crypt.message import Terms
from cipherlab.engines.gcm import USUAL_IV_BYTES

SMALL_BLOCK_LIMIT_BYTES = 8 << 20
"""2^20 blocks, which SP 800-67 Rev. 2 allows one key of a cipher with 64-bit blocks."""


def notes(terms: Terms, size: int, *, iv_drawn: bool) -> Iterator[str]:
    task, mode = terms.task, terms.task.mode
    if mode != "gcm":
        yield f"{mode.upper()} does not detect tampering: changed data can decrypt without error."
    if task.operation == "decrypt":
        return
    if mode == "ecb":
        yield "ECB encrypts equal blocks to equal blocks, so patterns in the data stay visible."
    elif iv_drawn:
        yield "The IV was drawn at random and is not in the output. Keep it: decryption needs it."
    elif mode != "cbc":
        yield "Never use this IV with this key again: two such outputs reveal each other's data."
    if mode == "gcm" and len(terms.iv) != USUAL_IV_BYTES:
        yield f"Many programs need a GCM IV of {USUAL_IV_BYTES} bytes; this has {len(terms.iv)}."
    if mode == "cbc":
        yield "CBC encryption is serial, so it ran on one processor core."
    if "gcm" not in task.cipher.modes and size > SMALL_BLOCK_LIMIT_BYTES:
        yield (
            f"{task.cipher.name} has 64-bit blocks, so one key should protect no more than "
            f"{SMALL_BLOCK_LIMIT_BYTES >> 20} MiB. Prefer a cipher with 128-bit blocks."
        )
