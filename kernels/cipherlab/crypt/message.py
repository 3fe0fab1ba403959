"""Chaining and PKCS#7 padding, written once for host and device memory."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeAlias

import numpy as np

from cipherlab.catalogue import Mode, Padding
from cipherlab.engines.base import ByteArray, Engine, Task
from cipherlab.errors import InputError

Flat: TypeAlias = Any
"""Contiguous uint8 in one dimension, from NumPy, CuPy or PyTorch, which all slice alike."""


class Place(Protocol):
    """Where a message's bytes are, and what transforms them there."""

    def empty(self, size: int) -> Flat: ...

    def read(self, data: Flat) -> bytes: ...

    def crypt(self, task: Task, source: Flat, target: Flat) -> None:
        """The arrays are equally long, and may be empty."""


class OnHost:
    def __init__(self, engine: Engine, variant: str) -> None:
        self._engine = engine
        self._variant = variant

    def empty(self, size: int) -> ByteArray:
        return np.empty(size, np.uint8)

    def read(self, data: ByteArray) -> bytes:
        return data.tobytes()

    def crypt(self, task: Task, source: ByteArray, target: ByteArray) -> None:
        if len(source):
            self._engine.crypt(task, self._variant, source, target)


def is_padded(mode: Mode, padding: Padding) -> bool:
    return padding == "pkcs7" and mode in {"ecb", "cbc"}


def check_length(task: Task, padded: bool, size: int, field: str) -> None:
    """Raise InputError unless the task can take a message of `size` bytes."""
    if task.mode == "ctr" or (padded and task.operation == "encrypt"):
        return
    block = task.cipher.block_bytes
    if size % block:
        advice = (
            "use pkcs7 padding or ctr mode"
            if task.operation == "encrypt"
            else "it is cut short, or was made with another cipher or mode"
        )
        need = f"{task.mode} mode needs a whole number of {block}-byte blocks"
        raise InputError(field, f"has {size} bytes, but {need}; {advice}")
    if padded and not size:
        raise InputError(field, "is empty, but padded ciphertext has at least one block")


def resume(task: Task, place: Place, ciphertext: Flat) -> Task:
    """The task for what follows `ciphertext`, the whole blocks that `task` begins with."""
    block = task.cipher.block_bytes
    if task.mode == "ecb" or not len(ciphertext):
        return task
    if task.mode == "ctr":
        return replace(task, iv=task.counter(len(ciphertext) // block))
    return replace(task, iv=place.read(ciphertext[-block:]))


def finish(
    task: Task, padded: bool, place: Place, source: Flat, reserve: Callable[[int], Flat]
) -> Flat:
    """Transform a message, or its last piece, into the array that `reserve(size)` returns.

    The source's length has been checked. Nothing is written until its padding has been too, so a
    refused call leaves data that was to be decrypted in place intact.
    """
    if padded:
        step = _pad_and_encrypt if task.operation == "encrypt" else _decrypt_and_unpad
        return step(task, place, source, reserve)
    target = reserve(len(source))
    place.crypt(task, source, target)
    return target


def _pad_and_encrypt(
    task: Task, place: Place, source: Flat, reserve: Callable[[int], Flat]
) -> Flat:
    block = task.cipher.block_bytes
    kept = len(source) % block
    body = len(source) - kept
    last = place.empty(block)
    last[:kept] = source[body:]
    last[kept:] = block - kept
    target = reserve(body + block)
    place.crypt(task, source[:body], target[:body])
    place.crypt(resume(task, place, target[:body]), last, target[body:])
    return target


def _decrypt_and_unpad(
    task: Task, place: Place, source: Flat, reserve: Callable[[int], Flat]
) -> Flat:
    block = task.cipher.block_bytes
    body = len(source) - block
    last = place.empty(block)
    place.crypt(resume(task, place, source[:body]), source[body:], last)
    kept = _unpadded_length(place.read(last))
    target = reserve(body + kept)
    place.crypt(task, source[:body], target[:body])
    target[body:] = last[:kept]
    return target


def _unpadded_length(block: bytes) -> int:
    count = block[-1]
    if not count or not block.endswith(bytes([count]) * count):
        raise InputError(
            "padding",
            "the decrypted data does not end in PKCS#7 padding; the key, IV, cipher or mode is "
            "wrong, the data is damaged, or it was encrypted with padding none",
        )
    return len(block) - count
