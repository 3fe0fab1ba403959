"""Host memory to host memory through the GPU, with copies and kernels overlapped.

The transfer `data` sends the data there and back. `keystream` brings only keystream back and XORs
on the host. `plain` is one copy, one launch and one copy, which the others are measured against.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from cipherlab.engines import gcm
from cipherlab.engines.base import ByteArray, Task
from cipherlab.engines.cpu.host import logical_processors
from cipherlab.engines.cuda.ghash import DeviceHash
from cipherlab.engines.cuda.gpu import Buffer, Gpu
from cipherlab.engines.cuda.launcher import Launcher
from cipherlab.native.gcm import BLOCK_BYTES, ZERO, ghash, ghash_skip

DIRECT_STREAMS = 4
DIRECT_PIECE_BYTES = 8 << 20
STAGED_STREAMS = 16
"""At most: each has a host thread, because one core copies far slower than the link."""
STAGED_PIECE_BYTES = 4 << 20
SHARE_BYTES = 1 << 20
"""Less than this does not repay a stream of its own, unless the user asks for it."""
_PIECE_STEP = 4096
_MOST_STREAMS = 64


def kernel_task(task: Task, transfer: str = "data") -> Task:
    """What the cipher's kernel is built for."""
    if task.mode not in {"ctr", "gcm"}:
        return task
    operation = "keystream" if transfer == "keystream" else task.operation
    return replace(task, mode="ctr", operation=operation)


def usual_transfer(gpu: Gpu, task: Task, source: ByteArray, target: ByteArray) -> str:
    """From ordinary memory the host copies data twice, but XORs keystream once."""
    stages = len(target) > SHARE_BYTES and not (gpu.is_pinned(source) and gpu.is_pinned(target))
    return "keystream" if stages and task.mode == "ctr" else "data"


class Staging:
    """Pinned buffers and host threads, kept between calls because both are slow to make."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._buffers: list[ByteArray] = []
        self.threads = ThreadPoolExecutor(_MOST_STREAMS, "cipherlab-stream")
        self.lock = threading.Lock()
        """Held by the one call that is using them."""

    def buffers(self, count: int) -> list[ByteArray]:
        while len(self._buffers) < count:
            self._buffers.append(self._gpu.allocate_pinned(STAGED_PIECE_BYTES))
        return self._buffers[:count]


@dataclass(frozen=True)
class _Piece:
    task: Task
    start: int
    stop: int


@dataclass
class _Lane:
    """A stream with the memory that its pieces pass through."""

    stream: Any
    before: Buffer
    after: Buffer
    pinned: ByteArray | None
    device_hash: DeviceHash | None = None
    host_hash: bytes = ZERO


class Pipeline:
    """Deals pieces to several streams in turn. All memory is taken before any byte is written."""

    def __init__(
        self,
        launcher: Launcher,
        staging: Staging,
        task: Task,
        source: ByteArray,
        target: ByteArray,
        transfer: str = "data",
        streams: int | None = None,
    ) -> None:
        self._gpu = gpu = launcher.gpu
        self._launcher, self._staging, self._task = launcher, staging, task
        self._source, self._target = source, target
        self._xors = transfer == "keystream" and task.operation != "keystream"
        self._uploads = not self._xors and task.operation != "keystream"
        size = len(target)
        overlaps = transfer != "plain" and bool(streams or size > SHARE_BYTES)
        self._stages_in = overlaps and self._uploads and not gpu.is_pinned(source)
        self._stages_out = self._xors or (overlaps and not gpu.is_pinned(target))
        self._staged = self._stages_in or self._stages_out

        usual = min(STAGED_STREAMS, logical_processors()) if self._staged else DIRECT_STREAMS
        count = (streams or min(usual, -(-size // SHARE_BYTES))) if overlaps else 1
        self.piece_bytes = -(-size // (count * _PIECE_STEP)) * _PIECE_STEP
        if transfer != "plain":
            most = STAGED_PIECE_BYTES if self._staged else DIRECT_PIECE_BYTES
            self.piece_bytes = min(self.piece_bytes, most)
        self.streams = gpu.streams(min(count, -(-size // self.piece_bytes)))
        self._hash_key = gcm.hash_key(task) if task.mode == "gcm" else None
        with staging.lock if self._staged else nullcontext():
            pinned = staging.buffers(len(self.streams) if self._staged else 0)
        self._lanes = [
            self._lane(stream, pinned[i] if pinned else None)
            for i, stream in enumerate(self.streams)
        ]
        self._queueing = threading.Lock()
        self._stopped = False

    def _lane(self, stream: Any, pinned: ByteArray | None) -> _Lane:
        after = self._gpu.allocate(self.piece_bytes, stream)
        before = self._gpu.allocate(self.piece_bytes, stream) if self._uploads else after
        lane = _Lane(stream, before, after, pinned)
        if self._hash_key and not self._xors:
            lane.device_hash = DeviceHash(self._gpu, self._hash_key, stream)
        return lane

    def run(self) -> bytes:
        """Returns the ciphertext's hash in GCM."""
        # Listed beforehand: working in place overwrites the blocks that CBC chains from.
        pieces, count = list(self._pieces()), len(self._lanes)
        for lane in self._lanes:
            lane.host_hash = ZERO
            if lane.device_hash:
                lane.device_hash.clear()
        if self._staged:
            with self._staging.lock:
                self._on_threads([pieces[first::count] for first in range(count)])
        else:
            try:
                for number, piece in enumerate(pieces):
                    self._queue(self._lanes[number % count], piece)
            finally:
                for stream in self.streams:
                    stream.synchronize()
        parts = (n.device_hash.read() if n.device_hash else n.host_hash for n in self._lanes)
        return reduce(gcm.xor, parts)

    def _pieces(self) -> Iterator[_Piece]:
        task, size, block = self._task, len(self._target), self._task.cipher.block_bytes
        runs = gcm.counter_runs(task, size) if task.mode == "gcm" else [(task, 0, size)]
        for run, offset, length in runs:
            operation = "keystream" if self._xors else run.operation
            for start in range(0, length, self.piece_bytes):
                iv = run.iv
                if run.mode == "ctr":
                    iv = run.counter(start // block)
                elif run.mode == "cbc" and start:
                    iv = self._source[start - block : start].tobytes()
                stop = min(start + self.piece_bytes, length)
                yield _Piece(
                    replace(run, operation=operation, iv=iv), offset + start, offset + stop
                )

    def _on_threads(self, shares: list[list[_Piece]]) -> None:
        own, *others = zip(self._lanes, shares, strict=True)
        self._stopped = False
        running = [self._staging.threads.submit(self._work, *share) for share in others]
        try:
            self._work(*own)
            for future in running:
                future.result()
        finally:
            self._stopped = True  # after Ctrl-C or a fault, no thread may go on writing
            wait(running)

    def _work(self, lane: _Lane, pieces: list[_Piece]) -> None:
        assert lane.pinned is not None
        with self._gpu.current():
            for piece in pieces:
                if self._stopped:
                    return
                source = self._source[piece.start : piece.stop]
                target = self._target[piece.start : piece.stop]
                staged = lane.pinned[: len(target)]
                if self._stages_in:
                    staged[:] = source
                try:
                    with self._queueing:
                        self._queue(lane, piece)
                finally:
                    lane.stream.synchronize()
                if self._xors:
                    self._hash_on_host(lane, piece, source, "decrypt")
                    np.bitwise_xor(source, staged, out=target)
                    self._hash_on_host(lane, piece, target, "encrypt")
                elif self._stages_out:
                    target[:] = staged

    def _queue(self, lane: _Lane, piece: _Piece) -> None:
        gpu, stream, size = self._gpu, lane.stream, piece.stop - piece.start
        before, after = lane.before.address, lane.after.address
        staged = 0 if lane.pinned is None else lane.pinned.ctypes.data
        if self._uploads:
            source = staged if self._stages_in else self._source.ctypes.data + piece.start
            gpu.copy(before, source, size, stream)
        count = -(-size // piece.task.cipher.block_bytes)
        self._launcher.run_blocks(piece.task, before, after, count, stream)
        if lane.device_hash:
            ciphertext = after if piece.task.operation == "encrypt" else before
            lane.device_hash.add(ciphertext, size, self._blocks_after(piece))
        target = staged if self._stages_out else self._target.ctypes.data + piece.start
        gpu.copy(target, after, size, stream)

    def _hash_on_host(self, lane: _Lane, piece: _Piece, data: ByteArray, when: str) -> None:
        if (key := self._hash_key) and self._task.operation == when:
            part = ghash_skip(key, ghash(key, ZERO, data), self._blocks_after(piece))
            lane.host_hash = gcm.xor(lane.host_hash, part)

    def _blocks_after(self, piece: _Piece) -> int:
        return -(-(len(self._target) - piece.stop) // BLOCK_BYTES)
