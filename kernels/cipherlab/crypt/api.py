"""`cipherlab.encrypt` and `cipherlab.decrypt`."""

from typing import Any

import numpy as np

from cipherlab.catalogue import EngineChoice, Mode, Padding
from cipherlab.crypt.arguments import ENGINE_CHOICES, PADDINGS, check_choice, make_task
from cipherlab.crypt.arrays import kind_of
from cipherlab.crypt.arrays.base import DeviceKind, Kind
from cipherlab.crypt.message import Flat, check_length, finish, is_padded
from cipherlab.crypt.routing import device_place, host_place
from cipherlab.engines.base import ByteArray, Task
from cipherlab.errors import InputError

BytesLike = bytes | bytearray | memoryview | ByteArray


def encrypt(
    cipher: str,
    mode: Mode,
    key: BytesLike,
    data: Any,
    *,
    iv: BytesLike | None = None,
    aad: BytesLike = b"",
    padding: Padding = "pkcs7",
    engine: EngineChoice = "auto",
    out: Any = None,
) -> Any:
    """Encrypt bytes, or a NumPy, CuPy or PyTorch array, into a result of the same kind.

    CTR, ECB and CBC do not detect tampering. CTR and CBC need an `iv` of one block, and a CTR IV
    must never be used twice with a key. `padding` applies to ECB and CBC.

    A numeric array keeps its dtype and shape unless padding applies; then the result is flat
    uint8. Device data is worked on in its library's current stream.

    `out` receives the result and may overlap `data`. It is returned if the result fills it, and
    otherwise a view of the bytes used. Bad input raises InputError before anything is written.
    """
    return _crypt(make_task("encrypt", cipher, mode, key, iv, aad), data, padding, engine, out)


def decrypt(
    cipher: str,
    mode: Mode,
    key: BytesLike,
    data: Any,
    *,
    iv: BytesLike | None = None,
    aad: BytesLike = b"",
    padding: Padding = "pkcs7",
    engine: EngineChoice = "auto",
    out: Any = None,
) -> Any:
    """Undo `encrypt`, given the same arguments. Bad padding raises InputError."""
    return _crypt(make_task("decrypt", cipher, mode, key, iv, aad), data, padding, engine, out)


def _crypt(task: Task, data: Any, padding: Padding, engine: EngineChoice, out: Any) -> Any:
    check_choice(padding, "padding", PADDINGS)
    check_choice(engine, "engine", ENGINE_CHOICES)
    padded = is_padded(task.mode, padding)
    kind = kind_of(data, "data")
    if isinstance(kind, DeviceKind):
        with kind.selected():
            return _transform(task, padded, engine, kind, data, out)
    return _transform(task, padded, engine, kind, data, out)


def _transform(
    task: Task, padded: bool, engine: EngineChoice, kind: Kind, data: Any, out: Any
) -> Any:
    source = kind.flatten(data, "data")
    check_length(task, padded, len(source), "data")
    if isinstance(kind, DeviceKind):
        place = device_place(engine, task, kind)
    else:
        place = host_place(engine, task, len(source))
    if out is None:
        return kind.result(finish(task, padded, place, source, place.empty), data, not padded)

    out_kind = kind_of(out, "out")
    if out_kind.home != kind.home:
        raise InputError("out", f"is in {out_kind.home}, but the data is in {kind.home}")
    if not out_kind.is_writable(out):
        raise InputError("out", "must be writable and contiguous in row-major order")
    room = out_kind.flatten(out, "out")
    if not isinstance(kind, DeviceKind) and _overlap_askew(source, room):
        source = source.copy()
    target = finish(task, padded, place, source, lambda size: _first(room, size))
    return out if len(target) == len(room) else out_kind.wrap(target)


def _first(room: Flat, size: int) -> Flat:
    if len(room) < size:
        raise InputError("out", f"has {len(room)} bytes, but the result has {size}")
    return room[:size]


def _overlap_askew(source: ByteArray, target: ByteArray) -> bool:
    """Engines take host arrays that are the same or apart, and nothing between."""
    return np.may_share_memory(source, target) and source.ctypes.data != target.ctypes.data
