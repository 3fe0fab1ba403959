"""The quick way for short messages, on which the general one would spend most of its time.

It answers only where the general way would give the same bytes. Anything unusual, and every
error, is left to that.
"""

from typing import Any

import numpy as np

from cipherlab.catalogue import CIPHERS
from cipherlab.crypt.arguments import ENGINE_CHOICES, PADDINGS
from cipherlab.crypt.routing import SHORT_BYTES, _route
from cipherlab.errors import UnsupportedError
from cipherlab.native.short import Call, bind_crypt, bind_gcm

_PROCESSORS = set(ENGINE_CHOICES) - {"cuda"}
_calls: dict[tuple[object, ...], Call] = {}


def try_short(
    choices: tuple[object, ...], key: object, iv: object, aad: object, data: object
) -> Any:
    """The result, or None. `choices` are the operation, cipher, mode, padding and engine."""
    if iv is None:
        iv = b""
    if not (
        type(data) is bytes and type(key) is bytes and type(iv) is bytes and type(aad) is bytes
    ):
        return _try_copies(choices, key, iv, aad, data)
    if len(data) > SHORT_BYTES:
        return None
    try:
        call = _calls[choices]
    except (KeyError, TypeError):
        if (found := _bind(*choices)) is None:
            return None
        call = _calls[choices] = found
    return call(key, iv, aad, data)


def try_short_into(
    choices: tuple[object, ...], key: object, iv: object, aad: object, data: object, out: Any
) -> Any:
    """`out`, if the result fills it exactly. Otherwise None, and it is untouched."""
    if not _is_short_and_flat(out) or (source := _copy(data)) is None:
        return None
    room, result = memoryview(out), try_short(choices, key, iv, aad, source)
    if result is None or len(result) != len(room) or room.readonly or not room.c_contiguous:
        return None
    room[:] = result
    return out


def _try_copies(choices: tuple[object, ...], *arguments: object) -> Any:
    """For the other flat runs of bytes. The last argument is the data, whose kind is kept."""
    copies = [_copy(argument) for argument in arguments]
    if None in copies or (result := try_short(choices, *copies)) is None:
        return None
    kind = type(arguments[-1])
    if kind is np.ndarray:
        return np.frombuffer(bytearray(result), np.uint8)
    return bytearray(result) if kind is bytearray else result


def _copy(value: Any) -> bytes | None:
    if type(value) is bytes:
        return value
    return bytes(value) if _is_short_and_flat(value) else None


def _is_short_and_flat(value: Any) -> bool:
    kind = type(value)
    flat = (
        kind is bytearray
        or (kind is memoryview and value.ndim == 1 and value.format == "B")
        or (kind is np.ndarray and value.ndim == 1 and value.dtype.char == "B")
    )
    return flat and len(value) <= SHORT_BYTES


def _bind(*choices: Any) -> Call | None:
    operation, cipher, mode, padding, choice = choices
    if not all(isinstance(value, str) for value in choices) or cipher not in CIPHERS:
        return None
    if mode not in CIPHERS[cipher].modes or padding not in PADDINGS or choice not in _PROCESSORS:
        return None
    try:
        engine, variant = _route(choice, cipher, mode, operation, None)
    except UnsupportedError:
        return None
    if mode == "gcm":
        return bind_gcm(cipher, operation, engine.device.engine, variant)
    call = bind_crypt(cipher, mode, operation, engine.device.engine, variant)
    if mode == "ctr" or padding == "none":
        return call
    return (_padding if operation == "encrypt" else _unpadding)(call, CIPHERS[cipher].block_bytes)


def _padding(call: Call, block: int) -> Call:
    fillers = [bytes([block - kept]) * (block - kept) for kept in range(block)]
    return lambda key, iv, aad, data: call(key, iv, aad, data + fillers[len(data) % block])


def _unpadding(call: Call, block: int) -> Call:
    def unpad(key: bytes, iv: bytes, aad: bytes, data: bytes) -> bytes | None:
        padded = call(key, iv, aad, data)
        if padded and 0 < (count := padded[-1]) <= block and padded.endswith(padded[-1:] * count):
            return padded[:-count]
        return None

    return unpad
