"""The quick way for short messages, on which the general one would spend most of its time.

It answers only where the general way would give the same bytes. Anything unusual, and every
error, is left to that.
"""

from typing import Any

import numpy as np

from cipherlab.catalogue import CIPHERS
from cipherlab.crypt.arguments import ENGINE_CHOICES, PADDINGS
from cipherlab.crypt.arrays.base import NUMERIC
from cipherlab.crypt.routing import SHORT_BYTES, _route
from cipherlab.errors import UnsupportedError
from cipherlab.native.short import Call, bind_crypt, bind_gcm

_PROCESSORS = set(ENGINE_CHOICES) - {"cuda"}
_calls: dict[tuple[object, ...], Call] = {}


def try_short(
    choices: tuple[object, ...], key: Any, iv: Any, aad: Any, data: Any, out: Any = None
) -> Any:
    """The result, or None with `out` untouched.

    `choices` are the operation, cipher, mode, padding and engine.
    """
    if iv is None:
        iv = b""
    if not (type(key) is bytes and type(iv) is bytes and type(aad) is bytes):
        key, iv, aad = _copy(key), _copy(iv), _copy(aad)
        if key is None or iv is None or aad is None:
            return None
    kind, source = type(data), data
    if kind is np.ndarray:
        numeric = data.nbytes <= SHORT_BYTES and data.dtype.kind in NUMERIC
        source = data.tobytes() if numeric else None
    elif kind is not bytes:
        source = _copy(data)
    if source is None or len(source) > SHORT_BYTES or not (out is None or _is_room(out)):
        return None
    try:
        call = _calls[choices]
    except (KeyError, TypeError):
        if (found := _bind(*choices)) is None:
            return None
        call = _calls[choices] = found
    if (result := call(key, iv, aad, source)) is None:
        return None
    return result if kind is bytes and out is None else _deliver(result, data, out)


def _deliver(result: bytes, data: Any, out: Any) -> Any:
    if out is not None:
        if len(out) != len(result):
            return None
        memoryview(out)[:] = result
        return out
    if type(data) is not np.ndarray:
        return bytearray(result) if type(data) is bytearray else result
    if len(result) == data.nbytes:  # so there is no padding or tag
        return np.ndarray(data.shape, data.dtype, bytearray(result))
    return np.ndarray(len(result), np.uint8, bytearray(result))


def _copy(value: Any) -> bytes | None:
    if type(value) is bytes:
        return value
    return None if (buffer := _short_buffer(value)) is None else bytes(buffer)


def _is_room(out: Any) -> bool:
    buffer = _short_buffer(out)
    if isinstance(buffer, memoryview):
        return buffer.c_contiguous and not buffer.readonly
    return buffer is not None


def _short_buffer(value: Any) -> bytearray | memoryview | None:
    """If the value is a short, flat run of bytes."""
    if type(value) is np.ndarray and value.dtype.char == "B":
        value = value.data
    kind = type(value)
    flat = kind is bytearray or (kind is memoryview and value.ndim == 1 and value.format == "B")
    return value if flat and len(value) <= SHORT_BYTES else None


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
