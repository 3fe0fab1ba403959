"""Wake-ups within one server process. They only save time: every waiter also polls."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


class Signals:
    def __init__(self) -> None:
        self.queued = threading.Event()
        """A job awaits a worker, or a worker a job."""
        self.ready = threading.Event()
        """The local worker has registered, or none is expected."""
        self.closing = False
        self._watchers: dict[Callable[[], object], str] = {}

    @contextmanager
    def watch(self, job_id: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        self._watchers[wake] = job_id
        try:
            yield changed
        finally:
            del self._watchers[wake]

    def watched(self) -> list[str]:
        """A job's id for each open stream."""
        return list(self._watchers.copy().values())

    def changed(self, job_id: str) -> None:
        for wake, watched in self._watchers.copy().items():
            if watched == job_id:
                wake()

    def close(self) -> None:
        """End the event streams, which would otherwise hold up a shutdown."""
        self.closing = True
        for wake in self._watchers.copy():
            wake()
