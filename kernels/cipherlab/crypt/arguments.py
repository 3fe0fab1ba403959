"""Checking the arguments of `encrypt` and `decrypt`, without pydantic's cost per call."""

from collections.abc import Collection
from typing import Any, get_args

from cipherlab.catalogue import CIPHERS, EngineChoice, Mode, Operation, Padding
from cipherlab.engines.base import Task
from cipherlab.errors import InputError

PADDINGS = get_args(Padding)
ENGINE_CHOICES = get_args(EngineChoice)


def check_choice(value: object, field: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(field, f"unknown {field}; choose from {', '.join(choices)}")


def _as_bytes(value: Any, field: str) -> bytes:
    if isinstance(value, bytes):
        return value
    try:
        return memoryview(value).tobytes()
    except TypeError:
        advice = "; read hex with bytes.fromhex" if isinstance(value, str) else ""
        raise InputError(field, f"must be bytes-like, not {type(value).__name__}{advice}") from None


def _sized(value: object, field: str, cipher: str, size: int) -> bytes:
    data = _as_bytes(value, field)
    if len(data) != size:
        raise InputError(field, f"has {len(data)} bytes; {cipher} needs {size}")
    return data


def make_task(
    operation: Operation, name: str, mode: Mode, key: object, iv: object, aad: object
) -> Task:
    check_choice(name, "cipher", CIPHERS)
    cipher = CIPHERS[name]
    check_choice(mode, "mode", cipher.modes)
    key = _sized(key, "key", name, cipher.key_bytes)
    if _as_bytes(aad, "aad"):
        raise InputError(
            "aad", f"{mode} mode authenticates nothing, so it takes no associated data"
        )
    if mode == "ecb":
        if iv is not None and _as_bytes(iv, "iv"):
            raise InputError("iv", "ecb mode takes no IV")
        return Task(cipher, mode, operation, key, b"")
    if iv is None:
        advice = (
            f"draw one with os.urandom({cipher.block_bytes}) and keep it for decryption"
            if operation == "encrypt"
            else "pass the one that the data was encrypted with"
        )
        raise InputError("iv", f"{mode} mode needs an IV; {advice}")
    return Task(cipher, mode, operation, key, _sized(iv, "iv", name, cipher.block_bytes))
