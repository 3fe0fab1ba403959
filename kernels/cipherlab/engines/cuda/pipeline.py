"""Host memory to host memory through the GPU, with copies and kernels overlapped."""

from dataclasses import replace

from cipherlab.engines.base import ByteArray, Task
from cipherlab.engines.cuda.launcher import Launcher

DEFAULT_STREAMS = 4
PIECE_BYTES = 8 << 20
_PIECE_STEP = 4096


class Pipeline:
    """Deals pieces to several streams in turn. They overlap only if the host memory is pinned."""

    def __init__(self, launcher: Launcher, size: int, streams: int | None = None) -> None:
        gpu = launcher.gpu
        self._launcher = launcher
        count = streams or DEFAULT_STREAMS
        self.piece_bytes = min(PIECE_BYTES, -(-size // (count * _PIECE_STEP)) * _PIECE_STEP)
        self.streams = gpu.streams(min(count, -(-size // self.piece_bytes)))
        self._buffers = [
            (gpu.allocate(self.piece_bytes, stream), gpu.allocate(self.piece_bytes, stream))
            for stream in self.streams
        ]

    def run(self, task: Task, source: ByteArray, target: ByteArray) -> None:
        gpu, block = self._launcher.gpu, task.cipher.block_bytes
        starts = range(0, len(target), self.piece_bytes)
        # Taken beforehand: working in place overwrites the blocks that CBC chains from.
        parts = [_from_offset(task, source, start) for start in starts]
        try:
            for number, (start, part) in enumerate(zip(starts, parts, strict=True)):
                stream = self.streams[number % len(self.streams)]
                before, after = self._buffers[number % len(self.streams)]
                size = min(self.piece_bytes, len(target) - start)
                if task.operation != "keystream":
                    gpu.copy(before.address, source.ctypes.data + start, size, stream)
                count = -(-size // block)
                self._launcher.run_blocks(part, before.address, after.address, count, stream)
                gpu.copy(target.ctypes.data + start, after.address, size, stream)
        finally:
            for stream in self.streams:
                stream.synchronize()


def _from_offset(task: Task, source: ByteArray, start: int) -> Task:
    block = task.cipher.block_bytes
    if task.mode == "ctr":
        return replace(task, iv=task.counter(start // block))
    if task.mode == "cbc" and start:
        return replace(task, iv=source[start - block : start].tobytes())
    return task
