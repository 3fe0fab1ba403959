"""Work on device memory, dealt to the streams that a recipe asks for."""

from dataclasses import replace

from cipherlab.engines.base import Task
from cipherlab.engines.cuda.launcher import Launcher

_SHARE_STEP = 4096


class Fan:
    """The work starts and ends on the library's first stream, so events there enclose all of it.

    Several streams suit only CTR and ECB, whose blocks do not depend on their neighbours.
    """

    def __init__(self, launcher: Launcher, size: int) -> None:
        gpu, count = launcher.gpu, launcher.recipe.streams or 1
        self._launcher = launcher
        self._size = size
        self.share_bytes = min(size, -(-size // (count * _SHARE_STEP)) * _SHARE_STEP)
        self.streams = gpu.streams(-(-size // self.share_bytes))
        self._events = [gpu.new_event() for _ in self.streams]

    def run(self, task: Task, source: int, target: int) -> None:
        first, *others = self.streams
        begun, *ends = self._events
        if others:
            begun.record(first)
        for stream in others:
            stream.wait_event(begun)
        for number, stream in enumerate(self.streams):
            start, part = number * self.share_bytes, task
            if task.mode == "ctr":
                part = replace(task, iv=task.counter(start // task.cipher.block_bytes))
            size = min(self.share_bytes, self._size - start)
            self._launcher.run(part, source + start, target + start, size, stream)
        for stream, end in zip(others, ends, strict=True):
            end.record(stream)
            first.wait_event(end)
