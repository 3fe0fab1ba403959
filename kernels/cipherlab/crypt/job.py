"""Running an encryption or decryption job on a stream of any length."""

import os
from collections.abc import Iterator
from time import perf_counter
from typing import BinaryIO

import numpy as np

from cipherlab.catalogue import CIPHERS
from cipherlab.crypt.message import OnHost, check_length, finish, is_padded, resume
from cipherlab.crypt.streams import pieces, remaining_bytes, write_all
from cipherlab.engines.base import Engine, Task
from cipherlab.events import Event, ProgressEvent, ResultEvent
from cipherlab.planning import require_variant
from cipherlab.results import CryptResult
from cipherlab.specs import CryptSpec

CPU_PIECE_BYTES = 1 << 20
"""Small enough that the slowest cipher still reports progress about once a second."""

GPU_PIECE_BYTES = 32 << 20
"""Large enough to hide the cost of starting copies and a launch."""

PROGRESS_SECONDS = 0.2
"""The least time between progress events, each of which a server stores."""


def run_crypt(spec: CryptSpec, engine: Engine, source: BinaryIO, sink: BinaryIO) -> Iterator[Event]:
    """Progress in bytes read, then the result. Only a few pieces are ever in memory."""
    device = engine.device
    variant = require_variant(device, spec.cipher, spec.mode, spec.kind).name
    place = OnHost(engine, variant)
    task = first = _task(spec)
    padded = is_padded(spec.mode, spec.padding)
    total = remaining_bytes(source)

    start = reported = perf_counter()
    read = written = 0
    yield ProgressEvent(done=0, total=total, unit="bytes")
    piece_bytes = GPU_PIECE_BYTES if device.engine == "cuda" else CPU_PIECE_BYTES
    for piece, is_last in pieces(source, piece_bytes):
        read += len(piece)
        data = np.frombuffer(piece, np.uint8)
        if is_last:
            check_length(task, padded, read, "input")
        output = finish(task, padded and is_last, place, data, place.empty)
        write_all(sink, output.data)
        written += len(output)
        if not is_last:
            task = resume(task, place, output if spec.kind == "encrypt" else data)
            if perf_counter() - reported >= PROGRESS_SECONDS:
                reported = perf_counter()
                yield ProgressEvent(done=read, total=total, unit="bytes")
    sink.flush()

    yield ProgressEvent(done=read, total=read, unit="bytes")
    yield ResultEvent(
        result=CryptResult(
            engine=device.engine,
            variant=variant,
            device=device,
            iv=first.iv.hex() or None,
            input_bytes=read,
            output_bytes=written,
            seconds=perf_counter() - start,
            notes=tuple(_notes(spec)),
        )
    )


def _task(spec: CryptSpec) -> Task:
    cipher = CIPHERS[spec.cipher]
    iv = b"" if spec.mode == "ecb" else spec.iv_bytes() or os.urandom(cipher.block_bytes)
    return Task(cipher, spec.mode, spec.kind, spec.key_bytes(), iv)


def _notes(spec: CryptSpec) -> Iterator[str]:
    yield f"{spec.mode.upper()} does not detect tampering: changed data can decrypt without error."
    if spec.kind == "decrypt":
        return
    if spec.mode == "ecb":
        yield "ECB encrypts equal blocks to equal blocks, so patterns in the data stay visible."
    elif spec.iv is None:
        yield "The IV was drawn at random and is not in the output. Keep it: decryption needs it."
    elif spec.mode == "ctr":
        yield "Never use this IV with this key again: two such outputs reveal each other's data."
    if spec.mode == "cbc":
        yield "CBC encryption is serial, so it ran on one processor core."
